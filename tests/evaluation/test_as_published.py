from helpers import document
from msgspec.structs import replace

from regbench.discourse import CONSTANT, Entity, Prediction
from regbench.evaluation.protocols import PROTOCOLS, count


def text_accuracies(template, text, constant=""):
    """Ours, and as published. The slot `date` is not scored."""
    written = replace(document(template), text=text, metadata={"triples": ""})
    written = written.map_references(
        lambda slot: replace(slot, entity=constant, scored=False) if slot.entity == "date" else slot
    )
    label = constant.replace("_", " ").strip('"')
    written = replace(written, entities=written.entities | {constant: Entity(label, CONSTANT)})
    right = {slot: Prediction(words) for slot, words in written.gold_texts().items()}
    values = count("same", [written], right).values(PROTOCOLS["same"].metrics)
    return values["text_accuracy"], values["text_accuracy_as_published"]


def test_a_constant_with_punctuation_never_matches_as_published():
    template = "[Ada:s] left on [date:o] ."
    assert text_accuracies(template, "Ada left on May 5, 1950.", '"May_5,_1950"') == (100, 0)
    assert text_accuracies(template, "Ada left on May 5.", '"May_5"') == (100, 100)


def test_an_abbreviation_keeps_its_full_stop_and_may_end_the_text():
    assert text_accuracies("[Ada:s:A. Venn] left [us:o:the U.S.] .", "A. Venn left the U.S.") == (
        0,
        100,
    )


def test_other_corpora_have_no_such_metric():
    text = document("[Ada:s] left .")
    scores = count("same", [text], {text.targets()[0].id: Prediction("Ada")})
    assert "bleu_as_published" not in scores.values(PROTOCOLS["same"].metrics)
