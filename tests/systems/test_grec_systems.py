import numpy as np
import pytest
from helpers import make
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier
from sklearn.tree import DecisionTreeClassifier

from regbench.evaluation.geval import GEVAL_METRICS
from regbench.evaluation.protocols import count
from regbench.systems.blind import predict_blind
from regbench.systems.grec.learners import Network, Tree

pytestmark = pytest.mark.xdist_group("grec")


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("classes", [2, 3])
def test_stored_learners_answer_as_scikit_learn_does(classes):
    matrix = np.random.default_rng(0).normal(size=(90, 2))
    rows = [{"a": a, "b": b} for a, b in matrix.tolist()]
    labels = [str(int(abs(3 * a + b)) % classes) for a, b in matrix]
    for ours, theirs in [
        (Network.maximum_entropy(rows, labels), LogisticRegression()),
        (
            Network.perceptron(rows, labels, 4, 1),
            MLPClassifier([4], "tanh", learning_rate_init=0.01, random_state=1),
        ),
        (
            Tree.fit(rows, labels, 5),
            DecisionTreeClassifier(criterion="entropy", min_samples_leaf=5, random_state=0),
        ),
    ]:
        found = [list(ours.chances(row).values()) for row in rows]
        np.testing.assert_allclose(
            found, theirs.fit(matrix, labels).predict_proba(matrix), atol=1e-3
        )


def accuracies(name, splits, every=1):
    """Of type and string on the official dev set, when trained on one text in `every`."""
    system = make(name)
    system.fit(splits["train"][::every], splits["dev"][::every])
    found = count("geval", splits["test"], predict_blind(system, splits["test"]))
    return [found.values(GEVAL_METRICS)[f"{kind}_accuracy"] for kind in ("type", "string")]


@pytest.mark.parametrize(
    ("name", "expected", "margin"),
    [
        ("base-1st", [39.33, 28.96], 0.5),
        ("base-name", [39.48, 30.49], 0.5),
        ("base-freq", [53.20, 45.88], 0.5),
        ("icsi-crf", [75.46, 67.53], 3),
    ],
)
def test_known_scores(grec_msr, name, expected, margin):
    assert accuracies(name, grec_msr) == pytest.approx(expected, abs=margin)


@pytest.mark.parametrize(
    "name", ["cnts-type-g", "cnts-prop-s", "osu-b-nonre", "osu-n-nonre", "is-g", "udel"]
)
def test_learned_systems_beat_the_most_frequent_type(grec_msr, name):
    assert accuracies(name, grec_msr, every=10)[0] > 53.20 + 5
