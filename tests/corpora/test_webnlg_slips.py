import pytest
from helpers import raw

from regbench.corpora.formats.webnlg.reader import read_webnlg
from regbench.discourse import Word
from regbench.errors import InputError

ENTITIES = {"AGENT-1": "Mira_Holt", "PATIENT-1": "Osk", "PATIENT-2": "Brae", "BRIDGE-1": "Ullen"}


def read(template, *references):
    """A reference is its number, tag, entity and words."""
    listed = "".join(
        f'<reference number="{number}" tag="{tag}" entity="{entity}">{words}</reference>'
        for number, tag, entity, words in references
    )
    entities = "".join(f"<entity>{tag} | {entity}</entity>" for tag, entity in ENTITIES.items())
    lex = f'<lex lid="Id1"><references>{listed}</references><template>{template}</template></lex>'
    return read_webnlg([raw(f'<entry eid="Id1">{lex}<entitymap>{entities}</entitymap></entry>')])


def outline(reading):
    return " | ".join(
        " ".join(t.text if isinstance(t, Word) else f"[{t.entity}]" for t in sentence.tokens)
        for sentence in reading.documents[0].sentences
    )


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        ("She rows. AGENT-1 swims.", "She rows . | [Mira_Holt] swims ."),
        ("She rows.Then she swims! Why? So .", "She rows . | Then she swims ! | Why ? | So ."),
        ("She left in 1984. The rest stayed", "She left in 1984 . | The rest stayed"),
        ("She rows .Then swims", "She rows . | Then swims"),
        ("She rows (often). AGENT-1 won", "She rows (often) . | [Mira_Holt] won"),
    ],
)
def test_a_glued_stop_ends_its_sentence(template, expected):
    assert outline(read(template)) == expected


@pytest.mark.parametrize(
    "template",
    [
        "Dr. Venn met J. Holt in St. Osk",
        "the U.S. Navy (a.k.a. Fleet) gave an Sc.D .",
        "it is 3.5 km. above the sea",
        "she rows. .",
    ],
)
def test_other_stops_end_nothing(template):
    assert outline(read(template)) == template


@pytest.mark.parametrize(
    ("tag", "entity"),
    [
        *((tag, "Mira_Holt") for tag in ("AGETN-1", "PAGENT-1", "agent-1", "AGENT1")),
        ("PATEINT-2", "Brae"),
        ("RIDGE-1", "Ullen"),
    ],
)
def test_a_misspelt_tag_is_counted_and_becomes_an_unscored_slot(tag, entity):
    reading = read(f"{tag} is known in PATIENT-1 .", (2, "PATIENT-1", "Osk", "the town"))
    assert outline(reading) == f"[{entity}] is known in [Osk] ."
    assert reading.skipped["tag_misspelt"] == 1
    assert list(reading.documents[0].gold_texts().values()) == ["the town"]


def test_a_name_with_a_number_is_no_tag():
    template = "the COVID-19 ward and an AC-130 and APOLLO-11"
    assert outline(read(template)) == template


@pytest.mark.parametrize("first", [1, 2])
def test_numbers_may_count_a_misspelt_tag_or_not(first):
    references = (first, "PATIENT-1", "Osk", "Osk"), (first + 1, "PATIENT-1", "Osk", "its")
    document = read("AGETN-1 loves PATIENT-1 and PATIENT-1 quay", *references).documents[0]
    assert document.filled(document.gold_texts()) == "Mira Holt loves Osk and its quay"


@pytest.mark.parametrize(
    ("tag", "words", "expected", "count"),
    [
        ("PATIENT-7", None, "near now", "tag_unknown"),
        ("PATIENT-x", "a lake", "near a lake now", "tag_unknown"),
        ("PATIENT", "a lake", "near a lake now", "tag_unknown"),
        ("AGENT", "her", "near [Mira_Holt] now", "tag_misspelt"),
        ("PATIENT-2.AGENT-1", "Brae.She", "near [Brae] . | [Mira_Holt] now", "tag_misspelt"),
        ("BRIDGE-1", "it", "near [Ullen] now", "reference_without_entity"),
    ],
)
def test_no_slot_has_an_empty_label(tag, words, expected, count):
    reading = read(f"near {tag} now", *([(1, tag, "", words)] if words else []))
    assert outline(reading) == expected
    assert reading.skipped[count] == 1
    assert all(entity.label for entity in reading.documents[0].entities.values())


def test_a_corpus_that_only_looks_like_webnlg_is_refused():
    with pytest.raises(InputError, match="line 2: has no <lex>"):
        read_webnlg([raw('<entries>\n<entry eid="Id1"><target>A pub.</target></entry></entries>')])
