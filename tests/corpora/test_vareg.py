import re

import pytest
from helpers import SAMPLE, cli_json, document, raw
from msgspec.structs import replace

from regbench.corpora.formats.vareg.reader import read_vareg
from regbench.corpora.splits.repeats import shared_texts
from regbench.errors import InputError
from regbench.systems.writers import one_text_for_each_writer


def gap(form, text, *writers, role="np-subj"):
    answers = "".join(
        f'<REFEX PARTICIPANT-ID="{n}" TYPE="{kind}">{kind} {n}</REFEX>'
        for n, kind in enumerate(writers or ["name"], 1)
    )
    return (
        f'\n<REFERENCE SYNCAT="{role}"><ORIGINAL-REFEX><REFEX TYPE="{form}">{text}</REFEX>'
        f"</ORIGINAL-REFEX><PARTICIPANTS-REFEX>{answers}</PARTICIPANTS-REFEX></REFERENCE>"
    )


def text(*parts):
    inside = "".join(p if p.startswith("\n") else f"<STRING>{p}</STRING>" for p in parts)
    return raw(f'<TEXT ID="1"><PARAGRAPH><SENTENCE>{inside}</SENTENCE></PARAGRAPH></TEXT>')


def test_the_original_comes_first_and_answers_of_no_form_are_counted():
    first, second = gap("name", "Vell", "pronoun", "other", "empty"), gap("pronoun", "it")
    reading = read_vareg([text(first, " fell (  ", second, " did) and so did  ", second, ". ")])
    (read,) = reading.documents
    assert [answer.form for answer in read.targets()[0].gold] == ["name", "pronoun", "empty"]
    assert read.text == "Vell fell (it did) and so did it."
    assert (reading.counts["answers"], reading.skipped["answer_of_no_form"]) == (4, 1)


@pytest.mark.parametrize(
    ("originals", "label"),
    [
        ([("description", "the lake"), ("name", "The Vell"), ("name", "Vell's")], "Vell"),
        ([("demonstrative", "This"), ("demonstrative", "this lamp")], "the lamp"),
        ([("pronoun", "it")], "the thing"),
    ],
)
def test_the_label(originals, label):
    (read,) = read_vareg([text(*(gap(*original) for original in originals))]).documents
    assert read.entities["topic"].label == label


def test_systems_learn_from_each_writer_and_never_from_the_original():
    gaps = gap("name", "Vell", "pronoun", "other"), gap("name", "Vell", "empty", "description")
    versions = one_text_for_each_writer(read_vareg([text(*gaps)]).documents[0])
    assert [[[a.form for a in slot.gold] for slot in v.targets()] for v in versions] == [
        [["pronoun"], ["empty"]],
        [["description"]],
    ]
    assert {version.group_id for version in versions} == {"1"}
    assert len({slot.id for version in versions for slot in version.targets()}) == 3


@pytest.mark.parametrize(
    ("faulty", "cause"),
    [
        (gap("name", "Vell", "noun"), "TYPE is 'noun'"),
        (gap("name", "Vell", "other"), "no <REFEX> of a known form"),
        (gap("other", "Vell"), "needs one <REFEX> of a known form"),
        (gap("name", "Vell", role="verb"), "SYNCAT is 'verb'"),
        (re.sub('PARTICIPANT-ID="1"', "", gap("name", "Vell")), "no PARTICIPANT-ID"),
    ],
)
def test_a_faulty_gap_is_refused_with_its_line(faulty, cause):
    with pytest.raises(InputError, match=rf"file\.xml, line 2: .*{cause}"):
        read_vareg([text(faulty)])


def test_two_files_cannot_be_one_text():
    with pytest.raises(InputError, match="is text 1, as"):
        read_vareg([text(gap("name", "Vell"))] * 2)


def test_a_text_is_shared_by_its_title_or_by_its_words():
    def titled(name, title, words):
        return replace(document(f"[Vell:s] {words} .", name), metadata={"title": title})

    tested = [titled("t", "São Vell", "flows north past three towns")]
    training = [
        titled("title", "Sao vell (river)", "is long"),
        titled("words", "", "flows north past three towns"),
        titled("other", "Vell", "is short"),
    ]
    assert shared_texts(training, tested) == {"title", "words"}


def test_inspect_tells_it_from_grec():
    assert cli_json("inspect", SAMPLE / "vareg")["answers"] > 100
    assert "answers" not in cli_json("inspect", SAMPLE / "grec-msr")
