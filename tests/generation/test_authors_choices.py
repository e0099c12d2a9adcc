import json
import re

import pytest
from helpers import cli
from manual_pages import texts

import regbench

TABLE = "id,name,gender,short\np1,Lu Wenhai,male,Lu\np2,Ann Leith,female,\n"


def fill(text, **options):
    return regbench.generate(text, regbench.load(), **options).text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('[[Lu Wenhai|short="Old Lu"]] won. [[Lu Wenhai]] left.', "Lu Wenhai won. Old Lu left."),
        ("[[Ian McRae|SHORT=McRae]] won. [[Ian McRae]] left.", "Ian McRae won. McRae left."),
        ("[[A B|short=\u201cC, D|E\u201d]] won. [[A B]] left.", "A B won. C, D|E left."),
        ("[[Vega|type=ship pronoun=She/Her]] sank. [[Vega]] was old.", "Vega sank. She was old."),
        ("[[Bo|gender=male pronoun=none]] won. [[Bo]] left.", "Bo won. Bo left."),
        ("[[Bo|gender=male]] won. [[Bo|form=name]] left.", "Bo won. Bo left."),
        ("[[Bo|gender=male]] met Joe. We saw [[Bo|form=pronoun]].", "Bo met Joe. We saw him."),
        (
            "[[Bo|gender=male]] won. We met Joe and [[Bo|form=pronoun]].",
            "Bo won. We met Joe and him.",
        ),
        (
            "[[Lu Wenhai|type=person short=Lu]] met Lu Mei. [[Lu Wenhai]] left.",
            "Lu Wenhai met Lu Mei. Lu Wenhai left.",
        ),
        (
            "[[Lu Wenhai|short=Lu]] agrees.\n\nSigned: [[Lu Wenhai]]",
            "Lu Wenhai agrees.\n\nSigned: Lu Wenhai",
        ),
        ("[[Bo|gender=male]] did it [[Bo|form=reflexive]].", "Bo did it himself."),
        ("[[Tom Brack|type=person form=short]] won.", "Brack won."),
        ('[[Bo|description="the NHS chief" form=description]]\'s car', "The NHS chief's car"),
        ("[[Bo|gender=male]] won. Zorbling [[Bo|role=possessive]] dog", "Bo won. Zorbling his dog"),
        (
            '[[Zentra|type=firm description="the lender"]] grew.'
            "\n\n[[Zentra]] hired.\n\n[[Zentra]] won.",
            "Zentra grew.\n\nThe lender hired.\n\nZentra won.",
        ),
        (
            '[[Bo|gender=male description="the striker"]] met Joe. [[Bo]] was arrested.',
            "Bo met Joe. Bo was arrested.",
        ),
        (
            '[[Jo Ash|id=a gender=male description="the father"]] met [[Jo Ash|id=b gender=male '
            "short=Joey]]. [[Jo Ash|id=a]] smiled. [[b]] left.",
            "Jo Ash met Jo Ash. The father smiled. Joey left.",
        ),
    ],
)
def test_the_author_has_the_last_word(parser, text, expected):
    assert fill(text) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[[A|gender=male pronoun=she]]", "column 1: pronoun=she contradicts gender=male"),
        ("[[A|type=person]] [[A|pronoun=it]]", "column 19: pronoun=it contradicts type=person"),
        ("[[A|number=plural pronoun=he]]", "contradicts number=plural"),
        ("[[A|form=name form=short]]", "form is both name and short"),
        ("[[A|form=pronoun]]", "form=pronoun needs a pronoun"),
        ("[[A|form=description]]", "needs a description"),
        ("[[A|description=the boss]]", "write a value that has spaces in quotation marks"),
        ('[[A|description="the boss]]', "quotation mark after description= is not closed"),
        ("[[A|id=x]] [[B|id=x]]", "the id x belongs to A, not to B"),
        ("[[A|id=x]] [[A|id=y]] [[A]]", "write id=x or id=y"),
    ],
)
def test_contradictions_are_refused(text, message):
    with pytest.raises(regbench.InputError, match=re.escape(message)):
        fill(text)


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_a_table_serves_every_text_of_a_batch(parser, tmp_path, separator):
    (table := tmp_path / "cast.csv").write_text(TABLE.replace(",", separator), "utf-8-sig")
    texts = ["[[p1]] met Joe. [[Lu Wenhai]] left.", "[[Ann Leith]] won. [[p2]] left."]
    batch = "".join(json.dumps({"text": text}) + "\n" for text in texts)
    lines = cli("generate", "--jsonl", "--entities", table, stdin=batch).stdout.splitlines()
    expected = ["Lu Wenhai met Joe. Lu left.", "Ann Leith won. She left."]
    assert [json.loads(line)["text"] for line in lines] == expected
    assert [fill(text, entities=table) for text in texts] == expected


@pytest.mark.parametrize(
    "entities", [[{"name": "Bo", "gender": "Male", "short": None}], {"Bo": {"gender": "male"}}]
)
def test_the_library_takes_rows_or_a_mapping(parser, entities):
    assert fill("[[Bo]] won. [[Bo]] left.", entities=entities) == "Bo won. He left."


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (
            "name,gendre\nA,male\n",
            "cast.csv: its header has the unknown column gendre; write gender",
        ),
        (TABLE + "p1,Bo,male,\n", "cast.csv, line 4: repeats the id p1"),
        ("name\nBo\nBo\n", "line 3: repeats the name Bo; give each row an id"),
        ("name,gender\nBo,m\n", "line 2: gender is m; it can be male"),
        ("name,gender,pronoun\nBo,male,she\n", "line 2: pronoun=she contradicts"),
        ("name,gender\n,male\n", "line 2: has neither a name nor an id"),
        ("id,name\np1,\n", "line 2: has no name for the id p1"),
        ("name,gender\nAnn,male\n", "the gender of Ann was male in the table"),
    ],
)
def test_faults_of_a_table(tmp_path, table, message):
    (file := tmp_path / "cast.csv").write_text(table)
    result = cli("generate", "--entities", file, stdin="[[Ann|gender=female]]")
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr


def test_a_mistyped_id_never_reaches_the_reader():
    entities = [{"id": "p1", "name": "Bo"}, {"id": 0, "name": "Al"}]
    assert fill("[[p1]] gave [[0]] [[B12]].", entities=entities) == "Bo gave Al B12."
    with pytest.raises(regbench.InputError, match="column 5: the table of entities has no id p19"):
        fill("See [[p19]].", entities=entities)


@pytest.mark.parametrize("entities", [["Bo"], {"Bo": "male"}])
def test_a_row_that_is_no_mapping(entities):
    with pytest.raises(regbench.InputError, match="row 1: should be a mapping"):
        fill("[[Bo]]", entities=entities)


def test_the_examples_in_the_manual(parser):
    text, expected = texts("guides/your-text.md", "text")[:2]
    assert fill(text) == expected
