"""scikit-learn's learners, kept as plain numbers so that no model is a pickle.

A row maps a feature to a category (a string) or to a number.
"""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from msgspec import Struct

Row = Mapping[str, str | float]


def _columns(row: Row) -> dict[str, float]:
    return {
        f"{name}={value}" if isinstance(value, str) else name: 1.0
        if isinstance(value, str)
        else value
        for name, value in row.items()
    }


def _fit(learner: Any, rows: Iterable[Row], labels: Sequence[str]) -> list[str]:
    """Fit the learner to the rows, and return the names of its columns."""
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.feature_extraction import DictVectorizer

    encoder = DictVectorizer()
    matrix = encoder.fit_transform(map(_columns, rows))
    matrix.indices, matrix.indptr = matrix.indices.astype("int32"), matrix.indptr.astype("int32")
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        learner.fit(matrix, labels)
    return list(encoder.feature_names_)


class Network(Struct):
    """A softmax over a linear model, or over one hidden layer."""

    labels: list[str]
    weights: dict[str, list[float]]  # by column
    bias: list[float]
    output: list[list[float]] = []  # from the hidden layer, if there is one; the last row is a bias

    @classmethod
    def maximum_entropy(cls, rows: Iterable[Row], labels: Sequence[str]) -> "Network":
        from sklearn.linear_model import LogisticRegression

        learner = LogisticRegression(max_iter=300)
        weights = dict(zip(_fit(learner, rows, labels), learner.coef_.T.tolist(), strict=True))
        return cls(learner.classes_.tolist(), weights, learner.intercept_.tolist())

    @classmethod
    def perceptron(
        cls, rows: Iterable[Row], labels: Sequence[str], size: int, seed: int
    ) -> "Network":
        from sklearn.neural_network import MLPClassifier

        learner = MLPClassifier([size], "tanh", learning_rate_init=0.01, random_state=seed)
        weights = dict(zip(_fit(learner, rows, labels), learner.coefs_[0].tolist(), strict=True))
        output = [*learner.coefs_[1].tolist(), learner.intercepts_[1].tolist()]
        return cls(learner.classes_.tolist(), weights, learner.intercepts_[0].tolist(), output)

    def chances(self, row: Row) -> dict[str, float]:
        scores = np.array(self.bias)
        for column, value in _columns(row).items():
            scores += value * np.array(self.weights.get(column, 0))
        if self.output:
            scores = np.append(np.tanh(scores), 1) @ self.output
        if len(scores) < len(self.labels):  # two classes have one score between them
            scores = np.append(0, scores)
        odds = np.exp(scores - scores.max())
        return dict(zip(self.labels, (odds / odds.sum()).tolist(), strict=False))


class Tree(Struct):
    """A decision tree split by information gain, as C4.5 and its successors are."""

    labels: list[str]
    # For each node: the column, the threshold, the two children (-1 at a leaf), and the chances.
    nodes: list[tuple[str, float, int, int, list[float]]]

    @classmethod
    def fit(
        cls,
        rows: Iterable[Row],
        labels: Sequence[str],
        min_leaf: int,
        costs: Mapping[str, float] | None = None,
    ) -> "Tree":
        from sklearn.tree import DecisionTreeClassifier

        learner = DecisionTreeClassifier(
            criterion="entropy", min_samples_leaf=min_leaf, class_weight=costs, random_state=0
        )
        names, tree = _fit(learner, rows, labels), learner.tree_
        columns = [names[index] if index >= 0 else "" for index in tree.feature]
        fields = (tree.threshold, tree.children_left, tree.children_right, tree.value[:, 0])
        nodes = zip(columns, *(field.tolist() for field in fields), strict=True)
        return cls(learner.classes_.tolist(), list(nodes))

    def chances(self, row: Row) -> dict[str, float]:
        values = _columns(row)
        column, threshold, left, right, shares = self.nodes[0]
        while left >= 0:
            child = left if values.get(column, 0) <= threshold else right
            column, threshold, left, right, shares = self.nodes[child]
        return dict(zip(self.labels, shares, strict=True))
