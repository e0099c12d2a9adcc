"""The metrics of section 4.1 of Same et al. (2022)."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import numpy as np
from rapidfuzz.distance import Levenshtein
from sacrebleu.metrics.bleu import BLEU

from regbench.discourse import Document, Expression, Prediction, Reference
from regbench.evaluation.metric import Counts, Formula, Metric, ratio
from regbench.language.forms import declared_form
from regbench.language.record import Language
from regbench.language.registry import language_of
from regbench.language.spacing import pieces, respaced
from regbench.language.tokens import normalise

_BLEU = BLEU(tokenize="none", effective_order=True, force=True)


def pair_counts(gold: str, prediction: str, pronouns: tuple[bool, bool]) -> dict[str, int]:
    """Compare two strings as they stand. `pronouns` says of each whether it is one."""
    return {
        "references": 1,
        "correct": gold == prediction,
        "distance": Levenshtein.distance(gold, prediction),
        "gold_pronouns": pronouns[0],
        "predicted_pronouns": pronouns[1],
        "both_pronouns": all(pronouns),
    }


def which_are_pronouns(
    gold: Expression, prediction: Prediction, language: Language, label: str = ""
) -> tuple[bool, bool]:
    """Say of an answer and of a prediction whether it is a pronoun, and not a name such as "US".

    The corpus's form settles that for the answer, and for a prediction that has the same words.
    """
    is_pronoun, form = language.pronouns.is_scored, declared_form(gold)
    if not language.pronouns.third_person:  # then only the forms say what a pronoun is
        is_chosen = declared_form(prediction) == "pronoun" and prediction.text != label
        is_right = pieces(prediction.text, language) == pieces(gold.text, language)
        return form == "pronoun", form == "pronoun" if is_right else is_chosen
    wanted = form == "pronoun" and is_pronoun(gold.text.lower()) if form else is_pronoun(gold.text)
    written = pieces(prediction.text, language)
    if written == pieces(gold.text, language):
        return wanted, wanted
    if declared_form(prediction) == "pronoun" and prediction.text != label:
        return wanted, is_pronoun(prediction.text.lower())
    return wanted, is_pronoun(prediction.text) and written != pieces(label, language)


def slot_counts(
    document: Document, slot: Reference, prediction: Prediction, written: str
) -> dict[str, int]:
    gold, language = slot.gold[0], language_of(document)
    answer, is_pronoun = normalise(gold.text, language), language.pronouns.is_scored
    if "triples" in document.metadata:  # WebNLG's published scorer reads "US" as "us"
        return pair_counts(answer, written, (is_pronoun(answer), is_pronoun(written)))
    label = document.entities[slot.entity].label
    return pair_counts(answer, written, which_are_pronouns(gold, prediction, language, label))


def bleu_counts(score: Any) -> dict[str, int]:
    """Take the counts out of one of sacrebleu's sentence scores."""
    return {
        "length": score.sys_len,
        "gold_length": score.ref_len,
        **{f"matches_{n}": count for n, count in enumerate(score.counts, 1)},
        **{f"ngrams_{n}": count for n, count in enumerate(score.totals, 1)},
    }


@lru_cache(maxsize=64)  # the published scorer often asks for the same pair again
def text_counts(gold: str, prediction: str) -> Mapping[str, int]:
    counts = bleu_counts(_BLEU.sentence_score(prediction, [gold]))
    return {"texts": 1, "correct_texts": gold == prediction, **counts}


def as_scored(document: Document, predictions: Mapping[str, Prediction]) -> dict[str, str]:
    """Return each target's prediction, normalised and spaced as its answer is."""
    return {
        slot.id: respaced(
            predictions[slot.id].text,
            slot.gold[0].text,
            language_of(document),
            document.entities[slot.entity].label,
        )
        for slot in document.targets()
    }


def document_counts(document: Document, predictions: Mapping[str, Prediction]) -> Counter[str]:
    counts: Counter[str] = Counter()
    written = as_scored(document, predictions)
    for sentence in document.sentences:
        pairs = [
            slot_counts(document, slot, predictions[slot.id], written[slot.id])
            for slot in sentence.tokens
            if isinstance(slot, Reference) and slot.scored
        ]
        for pair in pairs:
            counts.update(pair)
        counts.update(sentences=1, correct_sentences=all(pair["correct"] for pair in pairs))
    original = document.text or document.filled(document.gold_texts())
    texts = (normalise(t, language_of(document)) for t in (original, document.filled(written)))
    counts.update(text_counts(*texts))
    return counts


def bleu(counts: Counts, order: int = 4) -> Any:
    """Compute corpus BLEU from 0 to 1, without smoothing."""
    precisions = [ratio(f"matches_{n}", f"ngrams_{n}", 1)(counts) for n in range(1, order + 1)]
    brevity = np.exp(np.minimum(0, 1 - ratio("gold_length", "length", 1)(counts)))
    return brevity * np.prod(precisions, axis=0) ** (1 / order)


def pronominalisation_scores(both: Any, gold: Any, predicted: Any, total: Any) -> tuple[Any, ...]:
    """Return precision, recall and F1 in percent, as means over pronouns and non-pronouns.

    The arguments count pronouns, as numbers or arrays. A class that never occurs scores 0.
    """

    def share(part: Any, whole: Any) -> Any:
        return part / (whole + (whole == 0))

    neither = total - gold - predicted + both
    classes = [(both, gold, predicted), (neither, total - gold, total - predicted)]
    return (
        50 * sum(share(right, chosen) for right, _, chosen in classes),
        50 * sum(share(right, wanted) for right, wanted, _ in classes),
        50 * sum(share(2 * right, wanted + chosen) for right, wanted, chosen in classes),
    )


def _pronominalisation(which: int) -> Formula:
    names = ("both_pronouns", "gold_pronouns", "predicted_pronouns", "references")
    return lambda counts: pronominalisation_scores(*(counts[name] for name in names))[which]


PAIR_METRICS = {
    "accuracy": Metric(ratio("correct", "references"), "RE acc.", "Accuracy", is_main=True),
    "sed": Metric(ratio("distance", "references", 1), "SED", lower_is_better=True),
    "precision": Metric(_pronominalisation(0), "Precision", column_group=1),
    "recall": Metric(_pronominalisation(1), "Recall", column_group=1),
    "f1": Metric(_pronominalisation(2), "F1", "Pronoun F1", column_group=1, is_main=True),
}
TEXT_METRICS = {
    "bleu": Metric(lambda counts: 100 * bleu(counts), "BLEU"),
    # No system gets a whole long document right.
    "text_accuracy": Metric(ratio("correct_texts", "texts"), "Text acc.", for_long_documents=False),
}
METRICS = {
    **PAIR_METRICS,
    **TEXT_METRICS,
    "sentence_accuracy": Metric(ratio("correct_sentences", "sentences"), "Sent. acc."),
}
