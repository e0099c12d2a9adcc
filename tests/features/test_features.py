from helpers import document

from regbench.corpora.download.fetch import fetch
from regbench.features.mentions import mentions
from regbench.language.parsing import parse
from regbench.language.registry import ENGLISH
from regbench.language.roles import roles_by_rule

UNMARKED = "[Ada:x] was born in [Quarn:x] . [Ada:x] mother met [Bo:x] ."


def roles(documents):
    return [slot.role for slot in documents[0].targets()]


def test_recency_status_and_competition():
    found = mentions(
        document("[A:s] met [B:o] and [B:p] dog .\n\nThen [A:s] fed [A:p] cat [A:x] .")
    )
    assert [m.is_first for m in found] == [True, True, False, False, False, False]
    assert [m.word_distance for m in found] == [None, None, 2, 8, 2, 2]
    assert [m.paragraph_distance for m in found] == [None, None, 0, 1, 0, 0]
    assert [m.has_intervening for m in found] == [False, False, False, True, False, False]
    assert [m.place_in_chain for m in found if m.entity.label == "A"] == [
        *("first", "second", "middle", "last")
    ]
    assert found[4].preceding(0) == [found[3]]


def test_roles_by_rule():
    assert roles(roles_by_rule([document(UNMARKED)])) == [
        "subject",
        "object",
        "possessive",
        "object",
    ]


def test_the_parser_gives_roles_without_seeing_the_answers(data, tmp_path):
    fetch(ENGLISH.spacy_model.name, ENGLISH.spacy_model, tmp_path / "model", data)
    versions = [document(UNMARKED), document(UNMARKED.replace(":x]", ":x:him]"))]
    plain, scrambled = parse(versions, tmp_path / "model" / ENGLISH.spacy_model.folder)
    assert roles([plain]) == roles([scrambled]) == ["subject", "object", "possessive", "object"]
