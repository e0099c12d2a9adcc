import random
import re

import pytest
from helpers import SAMPLE, cli, cli_json, raw

from regbench.corpora.folders import read_files
from regbench.corpora.formats.grec.output import read_choices, write_choices
from regbench.corpora.formats.grec.reader import read_grec, read_text
from regbench.corpora.reading import Reading
from regbench.discourse import Prediction
from regbench.errors import InputError
from regbench.language.alternatives import choose, indices_of

MSR = (SAMPLE / "grec-msr/train/Ilse_Varnock.xml").read_text()
NEG = (SAMPLE / "grec-neg/train/Chefs/Ilse_Varnock.xml").read_text()


def as_they_are(document):
    return {
        slot.id: Prediction("", alternative=indices_of(document, slot, slot.gold[0]))
        for slot in document.targets()
    }


def test_msr():
    document = read_text(raw(MSR))
    assert document.text.startswith(
        "Ilse Varnock was a weaver and _ lived in Quarn. her tapestries"
    )
    assert [(s.role, s.gold[0].form, len(s.alternatives)) for s in document.targets()] == [
        ("subject", "name", 4),
        ("subject", "empty", 4),
        ("possessive", "pronoun", 2),
        ("subject", "name", 4),
    ]
    assert [sentence.paragraph for sentence in document.sentences] == [0, 0, 1]
    assert (document.entities["0"].gender, document.subset) == ("female", "person")


def test_neg_embeds_references_with_a_space_after_them():
    document = read_text(raw(NEG, "train/Chefs/a.xml"))
    slot = document.targets()[2]
    assert (slot.gold[0].text, document.subset) == ("her brother", "chefs")
    assert choose(document, slot, 0) == Prediction("her brother", "description", (0, 4))
    assert not any(
        inner.gold for inner in document.without_answers().targets()[2].alternatives[0].parts[:1]
    )


@pytest.mark.parametrize(
    "content",
    [
        MSR.replace("Quarn", "Qu\xe4rn").replace("utf-8", "ISO-8859-1").encode("latin-1"),
        b"\xef\xbb\xbf" + MSR.replace("Quarn", "Qu\xe4rn").replace("\n", "\r\n").encode(),
        MSR.replace("Quarn", "Qu\xe4rn").replace(">her<", "> her\n<").encode("utf-16"),
    ],
)
def test_any_encoding_is_read_and_written_back_as_it_was(content):
    document = read_text(raw(content))
    assert document == read_text(raw(MSR.replace("Quarn", "Qu\xe4rn")))
    assert write_choices(raw(content), as_they_are(document)) == content
    first = {slot.id: choose(document, slot, 0) for slot in document.targets()}
    assert "Qu\xe4rn. Ilse Varnock's tap" in read_text(raw(write_choices(raw(content), first))).text


def check_round_trip(files):
    draw = random.Random(1)
    for file in files:
        document = read_text(file)
        assert write_choices(file, as_they_are(document)) == file.data
        chosen = {
            s.id: choose(document, s, draw.randrange(len(s.alternatives)))
            for s in document.targets()
        }
        output = write_choices(file, chosen)
        found = read_choices([raw(output)], [document], "output")
        assert [(p.text.lower(), p.form) for p in found.values()] == [
            (p.text.lower(), p.form) for p in chosen.values()
        ]
        assert without_choices(output) == without_choices(file.data)


def without_choices(data):
    text = data.decode()
    if "<GREC-ITEM>" not in text:
        return re.sub(r"(<REF [^>]*>\s*)<REFEX.*?</REFEX>", r"\1", text, flags=re.DOTALL)
    body, alternatives = text.split("</TEXT>")
    while "<REFEX" in body:
        body = re.sub(r"<REFEX[^>]*>(?:(?!<REFEX).)*?</REFEX>", "", body, flags=re.DOTALL)
    return body + alternatives


def test_writing_changes_nothing_but_the_chosen_expressions():
    check_round_trip(read_files(SAMPLE / "grec-msr") + read_files(SAMPLE / "grec-neg"))


def test_writing_real_files(data, checks):
    check_round_trip(read_files(data / "grec-msr.tar.xz")[::30])
    check_round_trip(read_files(checks / "grec/neg-test-system-output.tar.xz")[::3])


def test_writing_into_a_test_file_that_has_no_answers():
    document = read_text(raw(NEG))
    blank = without_choices(NEG.encode()).replace("<ALT-REFEX>", "</TEXT><ALT-REFEX>")
    output = write_choices(raw(blank.replace('"obj"></REF>', '"obj"/>')), as_they_are(document))
    assert read_text(raw(output)).text == document.text
    assert b'"?"' not in output.split(b"</TEXT>")[0]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: text.replace('TEXT ID="2"', 'TEXT ID="77"'), "1 texts are missing: 2"),
        (
            lambda text: re.sub(r'(?s)<REF ID="2.2".*?</REF>', "", text),
            "text 2, slot 2.2 is missing",
        ),
        (lambda text: text.replace(">her<", ">hers<", 1), "text 2, slot 2.3: 'hers' is not among"),
        (lambda text: text.replace('"name"', '"pronoun"', 1), "slot 2.1: 'Ilse Varnock' is not"),
    ],
)
def test_a_faulty_output_is_reported_with_its_text_and_slot(tmp_path, change, message):
    (tmp_path / "gold.xml").write_text(MSR)
    (tmp_path / "ours.xml").write_text(change(MSR))
    result = cli("score", tmp_path / "ours.xml", tmp_path / "gold.xml")
    assert message in result.stderr


def test_versions_of_a_text_must_have_the_same_slots():
    (merged,) = read_grec([raw(MSR), raw(MSR.replace(">her<", ">Ilse Varnock's<", 1))]).documents
    assert [gold.text for gold in merged.targets()[2].gold] == ["her", "Ilse Varnock's"]
    with pytest.raises(InputError, match="has other slots"):
        read_grec([raw(MSR), raw(MSR.replace('"2.2"', '"2.9"'))])


@pytest.mark.xdist_group("grec")
def test_the_real_counts(grec_msr, checks):
    whole = Reading([document for split in grec_msr.values() for document in split]).summary()
    test = Reading(grec_msr["test"]).summary()
    assert (whole["documents"], whole["references"]) == (1731, 12207)
    assert (test["documents"], test["references"]) == (97, 656)
    neg = cli_json("inspect", checks / "grec/neg-test-system-output.tar.xz")
    assert (neg["documents"], neg["references"]) == (100, 1387)
