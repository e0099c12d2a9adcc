"""Each slot's own share of the metrics that are means over slots, for each way of scoring."""

from collections.abc import Mapping
from math import nan

from regbench.discourse import Document, Expression, Prediction
from regbench.evaluation import geval, metrics, variation
from regbench.evaluation.forms import form_pairs
from regbench.language.alternatives import chosen_expression
from regbench.language.forms import EMPTY, gold_form, predicted_form
from regbench.language.registry import language_of

Predictions = Mapping[str, Prediction]
Rows = list[dict[str, str | float]]  # one for each of a document's targets


def _forms(document: Document, predictions: Predictions, has_words: bool) -> Rows:
    """Score the forms. Form accuracy leaves out an empty answer, unless it is a dropped pronoun."""
    unscored = () if language_of(document).grammar.drops_pronouns else (EMPTY,)
    pairs = form_pairs(document, predictions, has_words)
    return [
        {
            "answer": slot.gold[0].text,
            "form": gold,
            "prediction": predictions[slot.id].text,
            "predicted_form": ours,
            "form_correct": nan if gold in unscored else int(gold == ours),
        }
        for slot, (gold, ours) in zip(document.targets(), pairs, strict=True)
    ]


def by_words(document: Document, predictions: Predictions) -> Rows:
    rows, written = _forms(document, predictions, True), metrics.as_scored(document, predictions)
    for row, slot in zip(rows, document.targets(), strict=True):
        counts = metrics.slot_counts(document, slot, predictions[slot.id], written[slot.id])
        row.update(correct=int(counts["correct"]), sed=counts["distance"])
    return rows


def by_forms(document: Document, predictions: Predictions) -> Rows:
    """Score a corpus in which only the form counts, so that the right form is `correct`."""
    return [row | {"correct": row["form_correct"]} for row in _forms(document, predictions, False)]


def without_words(document: Document, predictions: Predictions, is_grec: bool) -> Rows:
    """Score a system that gives only forms where others give words. It has no `correct`."""
    rows = _forms(document, predictions, False)
    for row in rows if is_grec else ():
        row["type_correct"] = int(row["form"] == row["predicted_form"])
    return rows


def by_geval(document: Document, predictions: Predictions) -> Rows:
    """Score as GREC does: matches by the text's best version, and distances by the mean of all."""
    slots = document.targets()
    ours = [chosen_expression(document, slot, predictions[slot.id]) for slot in slots]
    versions = list(zip(*(slot.gold for slot in slots), strict=False))
    chosen = {slot.id: Prediction(e.text, e.form) for slot, e in zip(slots, ours, strict=True)}
    rows = _forms(document, chosen, True)
    pairs = [list(zip(version, ours, strict=True)) for version in versions]
    strings = [[(geval.is_same(a.text, b.text), a.text) for a, b in each] for each in pairs]
    best = max(strings, key=lambda version: sum(is_same for is_same, _ in version), default=[])
    types = max(([a.form == b.form for a, b in each] for each in pairs), key=sum, default=[])
    for number, row in enumerate(rows):
        gold = [version[number].text for version in versions]
        sed, normalised = geval.distances(gold, ours[number].text)
        row.update(correct=int(best[number][0]), answer=best[number][1])
        row.update(sed=sed, normalised_sed=normalised, type_correct=int(types[number]))
    return rows


def by_variation(document: Document, predictions: Predictions) -> Rows:
    """Give each slot's distance from the writers. A form is `correct` if the author chose it."""
    rows, language = Rows(), language_of(document)
    for slot in document.targets():
        ours, gold = predictions[slot.id], gold_form(slot.gold[0], language)
        chosen = predicted_form(ours, Expression(""), language, has_words=False)
        rows.append(
            {
                "answer": slot.gold[0].text,
                "form": gold,
                "prediction": ours.text,
                "predicted_form": chosen,
                "correct": int(gold == chosen),
                variation.JSD: float(variation.slot_distance(slot, ours, language)),
            }
        )
    return rows
