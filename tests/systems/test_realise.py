import pytest
from helpers import document, make, texts
from msgspec.structs import replace

from regbench.discourse import Entity


@pytest.mark.parametrize(
    ("label", "kind", "number", "genitive"),
    [
        ("Saudis", "person", "plural", "Saudis'"),
        ("the Venns", "person", "plural", "the Venns'"),
        ("the taxis", "object", "plural", "the taxis'"),
        ("the towns", "unknown", "unknown", "the towns'"),
        ("the United States", "place", "singular", "the United States'"),
        ("Marl Motors", "organization", "singular", "Marl Motors'"),
        ("the children", "person", "plural", "the children's"),
        ("Ada Jones", "person", "singular", "Ada Jones's"),
        ("Ada", "unknown", "unknown", "Ada's"),
        ("James", "unknown", "unknown", "James's"),
        ("the boss", "unknown", "unknown", "the boss's"),
        ("Moody's", "unknown", "unknown", "Moody's"),
        ("Athens", "place", "singular", "Athens's"),
        ("the Congress", "organization", "singular", "the Congress's"),
        ("the US", "place", "singular", "the US's"),
        ("Curie\u2019s", "person", "singular", "Curie\u2019s"),
        ("MOODY'S", "organization", "singular", "MOODY'S"),
        ("the Venns\u2019", "person", "plural", "the Venns\u2019"),
    ],
)
def test_a_genitive_has_one_ending(label, kind, number, genitive):
    text = document("[e:p] fame grew .", e=Entity(label, kind, number=number))
    text = text.map_references(lambda slot: replace(slot, attributes={"case": "genitive"}))
    assert texts(make("only-name"), text) == [genitive]
