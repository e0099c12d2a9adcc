import pytest
from helpers import cli, raw

from regbench.corpora.formats.webnlg.entities import read_attributes, read_profiles
from regbench.corpora.formats.webnlg.reader import is_constant, read_webnlg
from regbench.corpora.reading import Reading
from regbench.errors import InputError

XML = """<?xml version="1.0" encoding="utf-8"?>
<benchmark><entries><entry category="Artist" eid="Id1">
<lex lid="Id1"><references>
<reference entity="Zoë Venn" number="1" tag="AGENT-1" type="name">Zoë Venn</reference>
<reference entity="1984" number="2" tag="PATIENT-2" type="name">1984</reference>
<reference entity="Zoë Venn" number="4" tag="AGENT-1" type="pronoun">her</reference>
<reference entity="Quarn" number="9" tag="PATIENT-1" type="demonstrative">that town</reference>
</references><text>Zoë Venn (1984) sings. She loves her home, that town.</text>
<template>AGENT-1 (PATIENT-2) @ sings . AGENT-1 loves AGENT-1 home , PATIENT-1.</template></lex>
<lex lid="Id2"><text>No template.</text></lex>
</entry></entries></benchmark>"""


def test_slots_are_placed_by_number_then_by_count():
    reading = read_webnlg([raw(XML)], "test")
    first = reading.documents[0]
    assert first.filled(first.gold_texts()) == (
        "Zoë Venn (1984) sings. Zoë Venn loves her home, that town."
    )
    assert [slot.gold[0].form for slot in first.targets()] == ["name", "pronoun", "description"]
    assert (first.id, first.group, first.subset) == ("test/file/Id1/Id1", "test/file/Id1", "unseen")
    assert len(first.sentences) == 2
    assert +reading.skipped == {
        "constant": 1,
        "tag_without_reference": 1,
        "text_without_template": 1,
    }


@pytest.mark.parametrize("entity", ["", '"Quarn"', "'a'", "3.50", "born_1923-11-18"])
def test_constants(entity):
    assert is_constant(entity)
    assert not is_constant("3.5_(metres)")


@pytest.mark.parametrize(
    "content",
    [
        b"\xef\xbb\xbf" + XML.replace("\n", "\r\n").encode(),
        XML.encode("utf-16"),
        XML.replace("utf-8", "iso-8859-1").encode("latin-1"),
        ("\n" + XML).encode(),
    ],
)
def test_how_it_was_saved_changes_nothing(content):
    assert read_webnlg([raw(content)]).documents == read_webnlg([raw(XML)]).documents


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (XML[:300], "line 6: is not well-formed XML"),
        ("", "line 1: is empty"),
        ("<html/>", "line 1: has no <entry>"),
        (XML.replace(' eid="Id1"', ""), "line 2: <entry> has no eid"),
        (XML.replace('number="2"', 'number="two"'), "line 5: number='two'"),
        (XML.replace('lid="Id2"', 'lid="Id1"'), "line 10: repeats the text id"),
    ],
)
def test_faults_name_the_file_and_the_line(tmp_path, content, message):
    (tmp_path / "a.xml").write_text(content)
    result = cli("inspect", tmp_path / "a.xml")
    assert result.exit_code == 1
    assert f"a.xml, {message}" in result.stderr


@pytest.mark.parametrize("place", [">her<", '"Quarn"'])
def test_entities_are_never_expanded(tmp_path, place):
    (tmp_path / "secret").write_text("private")
    value = f'SYSTEM "{(tmp_path / "secret").as_uri()}"' if place == ">her<" else '"private"'
    content = XML.replace("<benchmark>", f"<!DOCTYPE benchmark [<!ENTITY e {value}>]><benchmark>")
    with pytest.raises(InputError, match="never expanded"):
        read_webnlg([raw(content.replace(place, f"{place[0]}&e;{place[-1]}"))])


def test_entity_files():
    fields = read_attributes(raw('{"Zoë_Venn": " Person."}'), raw('{"Zoë_Venn": "female"}'))
    assert fields == {"zoë_venn": {"type": "person", "gender": "female"}}
    cut_off = '[{"entity": "quarn", "profile": "eos A town . eos"'
    assert read_profiles(raw(cut_off)) == {"quarn": {"profile": "A town ."}}
    with pytest.raises(InputError, match="line 1: is not valid JSON"):
        read_profiles(raw(cut_off[:-9]))


@pytest.mark.xdist_group("webnlg")
def test_the_real_corpus_has_the_papers_counts(webnlg):
    counts = [Reading(documents).summary() for documents in webnlg.values()]
    assert [split["references"] for split in counts] == [67027, 8278, 19210]
    assert [split["documents"] for split in counts] == [18102, 2268, 4928]
    assert (counts[2]["references_seen"], counts[2]["references_unseen"]) == (9644, 9566)
