"""How well a system chooses between a name, a description and a pronoun, whatever its words.

A slot whose answer is empty does not count in GREC, whose type accuracy covers those, and an empty
prediction for any other slot is wrong. Of several human versions, the one that agrees most counts.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from regbench.discourse import Document, Prediction
from regbench.evaluation.metric import Counts, Metric, ratio
from regbench.language.forms import EMPTY, FORMS, gold_form, predicted_form
from regbench.language.registry import language_of

FORM_ACCURACY = "form_accuracy"  # what stands in for accuracy where there are no words
FormPairs = list[tuple[str, str]]  # the gold form and the predicted one


def form_pairs(
    document: Document, predictions: Mapping[str, Prediction], has_words: bool
) -> FormPairs:
    """Pair each slot's gold and predicted form, by the human version that agrees most."""
    slots, language = document.targets(), language_of(document)
    versions = (
        [
            (
                gold_form(gold, language, document.has_words),
                predicted_form(predictions[slot.id], gold, language, has_words),
            )
            for slot, gold in zip(slots, version, strict=True)
        ]
        for version in zip(*(slot.gold for slot in slots), strict=False)
    )
    return max(versions, key=lambda pairs: sum(a == b for a, b in pairs), default=[])


def with_pronouns_declared(
    documents: Sequence[Document], predictions: Mapping[str, Prediction]
) -> Mapping[str, Prediction]:
    """In a language that lists no pronouns, give that form to words that have it in the answers."""
    pronouns = {
        slot.gold[0].text.lower()
        for document in documents
        if not language_of(document).pronouns.third_person
        for slot in document.targets()
        if slot.gold[0].form == "pronoun"
    }
    return {
        key: replace(p, form="pronoun") if not p.form and p.text.lower() in pronouns else p
        for key, p in predictions.items()
    }


def form_counts(pairs: FormPairs, with_zeros: bool = False) -> dict[str, int]:
    """Count the pairs. An empty answer counts only `with_zeros`."""
    forms = (*FORMS, EMPTY) if with_zeros else FORMS
    confusion = Counter(pair for pair in pairs if pair[0] in forms)
    counts = {"forms": confusion.total(), "correct_forms": sum(confusion[f, f] for f in forms)}
    for form in forms:
        counts[f"{form}_right"] = confusion[form, form]
        counts[f"{form}_gold"] = sum(n for (gold, _), n in confusion.items() if gold == form)
        counts[f"{form}_chosen"] = sum(n for (_, ours), n in confusion.items() if ours == form)
    return counts


def counts_without_words(pairs: FormPairs) -> dict[str, int]:
    """Read the counts of pronouns off the forms, where there are no words to go by."""
    pronouns = Counter((gold == "pronoun", ours == "pronoun") for gold, ours in pairs)
    return {
        "references": len(pairs),
        "both_pronouns": pronouns[True, True],
        "gold_pronouns": pronouns[True, True] + pronouns[True, False],
        "predicted_pronouns": pronouns[True, True] + pronouns[False, True],
        "correct_types": sum(gold == ours for gold, ours in pairs),
    }


def _macro_f1(counts: Counts) -> Any:
    """Average the forms' F1 scores, with that of `empty` if any answer is a zero.

    Another form that is neither wanted nor chosen scores 0.
    """

    def f1(form: str) -> Any:
        both = counts[f"{form}_gold"] + counts[f"{form}_chosen"]
        return ratio("right", "all")({"right": 2 * counts[f"{form}_right"], "all": both})

    if f"{EMPTY}_gold" not in counts:
        return sum(map(f1, FORMS)) / len(FORMS)
    return sum(map(f1, (*FORMS, EMPTY))) / (len(FORMS) + (counts[f"{EMPTY}_gold"] > 0))


FORM_METRICS = {
    FORM_ACCURACY: Metric(
        ratio("correct_forms", "forms"), "Form acc.", "Form accuracy", column_group=2
    ),
    "form_f1": Metric(_macro_f1, "Form F1", column_group=2),
}
