import re

from helpers import document
from msgspec.structs import replace

from regbench.corpora.folders import read_files
from regbench.corpora.formats.safe_xml import parse_xml, text_of
from regbench.discourse import CONSTANT, Entity, Prediction
from regbench.evaluation.as_published import as_reference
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


def test_an_expression_keeps_the_full_stop_of_an_initial_but_not_its_last():
    assert text_accuracies("[Ada:s:A. Venn] left .", "A. Venn left.") == (100, 100)
    assert text_accuracies("[us:s:The U.S.] agreed .", "The U.S. agreed.") == (100, 0)


def test_references_are_tokenised_as_the_authors_released_them(data, checks):
    def letters(text):
        return re.sub("[^a-z0-9]", "", text.lower())

    files = read_files(data / "webnlg.tar.xz", lambda name: "/test/" in name)
    written = [text_of(text) for file in files for text in parse_xml(file).iter("text")]
    texts = {letters(text): text for text in reversed(written)}
    released = (checks / "webnlg/texts-gold.txt").read_text().splitlines()
    same = [as_reference(texts[letters(line)]) == line.strip() for line in released]
    assert sum(same) / len(same) > 0.95


def test_other_corpora_have_no_such_metric():
    text = document("[Ada:s] left .")
    scores = count("same", [text], {text.targets()[0].id: Prediction("Ada")})
    assert "bleu_as_published" not in scores.values(PROTOCOLS["same"].metrics)
