"""BLEU and text accuracy on WebNLG as the scorer of Cunha et al. (2020) computes them.

It leaves constants such as dates untokenised, though the reference is tokenised, so a text with
one can seldom match. Its references keep the full stop of an initial or an abbreviation, which an
expression loses if it ends in one. And it skips the texts that have no target.
"""

import re
from collections.abc import Mapping
from typing import Any

from regbench.discourse import Document, Word
from regbench.evaluation.metric import Counts, Metric, ratio
from regbench.evaluation.metrics import bleu, text_counts
from regbench.language.registry import ENGLISH
from regbench.language.tokens import normalise_as_corenlp

_PREFIX = "published_"


def as_reference(text: str) -> str:
    """Normalise a text much as CoreNLP did for the scorer's references."""
    return normalise_as_corenlp(
        text.replace("@", " "), ENGLISH, ENGLISH.published.corenlp_abbreviations
    )


def _output(document: Document, written: Mapping[str, str]) -> str:
    parts = []
    for token in document.tokens():
        if isinstance(token, Word):
            parts.append(token.text)
        elif token.scored:  # NLTK splits off the full stop that ends an expression
            parts.append(re.sub(r"(?<=\w)\.$", " .", as_reference(written[token.id])))
        else:
            parts.append(token.entity.replace("_", " ").replace('"', ""))
    return " ".join(" ".join(parts).lower().split())


def published_counts(document: Document, written: Mapping[str, str]) -> dict[str, int]:
    """Count as that scorer does. A text that was not written for triples gets no counts."""
    if "triples" not in document.metadata:
        return {}
    original = document.text or document.filled(document.gold_texts())
    counts = text_counts(as_reference(original), _output(document, written))
    return {_PREFIX + name: count if written else 0 for name, count in counts.items()}


def _bleu(counts: Counts) -> Any:
    prefixed = (name for name in counts if name.startswith(_PREFIX))
    return 100 * bleu({name.removeprefix(_PREFIX): counts[name] for name in prefixed})


AS_PUBLISHED_METRICS = {
    "bleu_as_published": Metric(_bleu, "BLEU as publ.", "BLEU as published", stands_for="bleu"),
    "text_accuracy_as_published": Metric(
        ratio(f"{_PREFIX}correct_texts", f"{_PREFIX}texts"),
        "Text acc. as publ.",
        "Text accuracy as published",
        stands_for="text_accuracy",
    ),
}
