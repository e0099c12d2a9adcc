"""The metrics of section 6.1 of Belz et al. (2010), as the organisers' scorer computes them.

Letter case does not count, and BLEU treats each slot as a segment. NIST's weights come from the
whole set even for a subdomain, so that the subdomains' counts add up.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from rapidfuzz.distance import Indel
from sacrebleu.metrics.bleu import BLEU
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

from regbench.discourse import Document, Expression, Prediction
from regbench.evaluation.forms import FORM_METRICS, form_counts, form_pairs
from regbench.evaluation.metric import Counts, Metric, ratio
from regbench.evaluation.metrics import bleu, bleu_counts
from regbench.language.alternatives import chosen_expression, embedded

_BLEU = BLEU(lowercase=True, effective_order=True, force=True)
_MTEVAL = Tokenizer13a()
_NIST_BETA = math.log(0.5) / math.log(1.5) ** 2  # a text of 2/3 the length loses half


def _tokens(text: str) -> list[str]:
    return str(_MTEVAL(text.lower())).split()


def information(gold: Iterable[str]) -> dict[str, float]:
    """Return NIST's weight of each word, from all the gold expressions of a set."""
    counts = Counter(word for text in gold for word in _tokens(text))
    total = counts.total()
    return {word: math.log2(total / count) for word, count in counts.items()}


def is_same(gold: str, ours: str) -> bool:
    return gold.lower().split() == ours.lower().split()


def distances(gold: Sequence[str], ours: str) -> tuple[float, float]:
    """Return the edit distance in words and its normalised form, as means over the versions."""
    # Indel: inserting or deleting a word costs 1, so substituting one costs 2.
    pairs = [(wanted.lower().split(), ours.lower().split()) for wanted in gold]
    return (
        sum(Indel.distance(*pair) for pair in pairs) / len(gold),
        sum(Indel.normalized_distance(*pair) for pair in pairs) / len(gold),
    )


def string_counts(
    versions: Sequence[Sequence[str]], ours: Sequence[str], weights: Mapping[str, float]
) -> dict[str, float]:
    """Count for one text's slots. Matches go by the best version, and distances by the mean."""
    counts: defaultdict[str, float] = defaultdict(float, references=len(ours))
    counts["correct"] = max(sum(map(is_same, version, ours)) for version in versions)
    for text, *gold in zip(ours, *versions, strict=True):
        allowed: Counter[str] = Counter()
        distance, normalised = distances(gold, text)
        counts["distance"] += distance
        counts["normalised"] += normalised
        for wanted in gold:
            counts["mean_gold_length"] += len(_tokens(wanted)) / len(gold)
            allowed |= Counter(_tokens(wanted))
        matched = Counter(_tokens(text)) & allowed
        counts["information"] += sum(weights[word] * n for word, n in matched.items())
        for name, count in bleu_counts(_BLEU.sentence_score(text, gold)).items():
            counts[name] += count
    return counts


def _size(expression: Expression) -> int:
    return 1 + sum(_size(inner) for slot in embedded(expression) for inner in slot.gold[:1])


def _type_matches(gold: Expression, ours: Expression) -> int:
    """Count the matching types, also of embedded slots that have the same place and entity."""
    inner = zip(embedded(gold), embedded(ours), strict=False)
    pairs = [(a.gold[0], b.gold[0]) for a, b in inner if a.entity == b.entity and a.gold and b.gold]
    return (gold.form == ours.form) + sum(_type_matches(*pair) for pair in pairs)


def count_documents(
    documents: Sequence[Document], predictions: Mapping[str, Prediction]
) -> Iterator[tuple[Document, dict[str, float]]]:
    weights = information(e.text for d in documents for slot in d.targets() for e in slot.gold)
    for document in documents:
        if not (slots := document.targets()):
            continue
        ours = [chosen_expression(document, slot, predictions[slot.id]) for slot in slots]
        versions = list(zip(*(slot.gold for slot in slots), strict=False))
        texts = [[expression.text for expression in version] for version in versions]
        counts = string_counts(texts, [expression.text for expression in ours], weights)
        best = max(versions, key=lambda version: sum(map(_type_matches, version, ours)))
        counts.update(
            correct_types=max(
                sum(a.form == b.form for a, b in zip(version, ours, strict=True))
                for version in versions
            ),
            matched_types=sum(map(_type_matches, best, ours)),
            our_types=sum(map(_size, ours)),
            gold_types=sum(map(_size, best)),
        )
        chosen = {slot.id: Prediction(e.text, e.form) for slot, e in zip(slots, ours, strict=True)}
        yield document, counts | form_counts(form_pairs(document, chosen, has_words=True))


def nist(counts: Counts) -> Any:
    """Compute NIST over single words only, as geval does."""
    shortness = np.clip(ratio("length", "mean_gold_length", 1)(counts), 1e-9, 1)
    return ratio("information", "length", 1)(counts) * np.exp(_NIST_BETA * np.log(shortness) ** 2)


STRING_METRICS = {
    "string_accuracy": Metric(
        ratio("correct", "references"),
        "String acc.",
        "String accuracy",
        is_main=True,
        has_tukey_subsets=True,
    ),
    "bleu3": Metric(lambda counts: bleu(counts, 3), "BLEU-3"),
    "nist": Metric(nist, "NIST"),
    "edit_distance": Metric(ratio("distance", "references", 1), "Edit dist.", lower_is_better=True),
    "normalised_edit_distance": Metric(
        ratio("normalised", "references", 1), "Norm. dist.", lower_is_better=True
    ),
}
GEVAL_METRICS = {
    "type_accuracy": Metric(
        ratio("correct_types", "references"),
        "Type acc.",
        "Type accuracy",
        is_main=True,
        has_tukey_subsets=True,
    ),
    "type_precision": Metric(
        ratio("matched_types", "our_types"),
        "Type prec.",
        has_tukey_subsets=True,
        needs_embedded_slots=True,
    ),
    "type_recall": Metric(
        ratio("matched_types", "gold_types"),
        "Type recall",
        has_tukey_subsets=True,
        needs_embedded_slots=True,
    ),
    **STRING_METRICS,
    **FORM_METRICS,
}
