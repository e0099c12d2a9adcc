"""Scoring pairs of an answer and a prediction, for which no corpus is needed."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import partial

from regbench.discourse import Expression, Prediction
from regbench.evaluation import geval, metrics
from regbench.evaluation.signature import signature
from regbench.language.registry import ENGLISH
from regbench.language.spacing import respaced
from regbench.language.tokens import normalise
from regbench.storage.files import digest

Pairs = Sequence[tuple[str, str]]
Figures = dict[str, object]


def score_pairs(pairs: Pairs, tokenise: bool | None, whole_texts: bool = False) -> Figures:
    """Compute the metrics of Same et al. By default, pairs are tokenised unless they look it."""
    tokenise = not _look_tokenised(pairs) if tokenise is None else tokenise
    pronouns = [metrics.which_are_pronouns(Expression(a), Prediction(b), ENGLISH) for a, b in pairs]
    if tokenise:
        pairs = [
            (normalise(wanted, ENGLISH), respaced(ours, wanted, ENGLISH)) for wanted, ours in pairs
        ]
    totals: Counter[str] = Counter()
    for pair, kinds in zip(pairs, pronouns, strict=True):
        totals.update(
            metrics.text_counts(*pair) if whole_texts else metrics.pair_counts(*pair, kinds)
        )
    sizes = ["texts", "correct_texts"] if whole_texts else ["references"]
    chosen = metrics.TEXT_METRICS if whole_texts else metrics.PAIR_METRICS
    return {
        **{name: int(totals[name]) for name in sizes},
        **{name: float(metric(totals)) for name, metric in chosen.items()},
        "signature": signature(
            data=_gold_digest(pairs), protocol="same", tokenise=str(tokenise).lower()
        ),
    }


def _gold_digest(pairs: Pairs) -> str:
    return digest(sorted(wanted for wanted, _ in pairs))[:8]


def score_pairs_as_grec(pairs: Pairs) -> Figures:
    """Compute GREC's string metrics, with the answers as the only set of references."""
    wanted, ours = zip(*pairs, strict=True)
    totals = geval.string_counts([wanted], ours, geval.information(wanted))
    chosen = {f"bleu{order}": partial(metrics.bleu, order=order) for order in (1, 2, 3, 4)}
    figures: Figures = {"references": len(pairs), "matches": int(totals["correct"])}
    for formulas in (chosen, geval.STRING_METRICS):
        figures |= {name: float(formula(totals)) for name, formula in formulas.items()}
    return figures | {"signature": signature(data=_gold_digest(pairs), protocol="geval")}


def _look_tokenised(pairs: Pairs) -> bool:
    """Tell whether both sides are in lower case and mostly set their punctuation apart."""
    for side in zip(*pairs, strict=True):
        text = "\n".join(side)
        glued = len(re.findall(r"\w[,)](?!\w)|\(\w|\w's\b|[^\W\d]{5}\.$", text, re.MULTILINE))
        apart = len(re.findall(r" (?:[,().]|'s)(?!\S)", text))
        if text != text.lower() or glued > apart:
            return False
    return True
