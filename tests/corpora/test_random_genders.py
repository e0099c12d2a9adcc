"""The control that deals a gender to people who have none."""

from collections import Counter

from msgspec.structs import replace

from regbench import Document, Entity
from regbench.corpora.chains.random_genders import with_random_genders

NOBODY = Entity("the clerk", "person", "unknown", "singular")


def test_genders_are_dealt_in_the_known_proportions_and_only_to_single_people():
    known = {str(n): replace(NOBODY, gender="male" if n % 5 else "female") for n in range(200)}
    kept = known | {"many": replace(NOBODY, number="plural"), "thing": Entity("Osk", "place")}
    unknown = [Document(f"d{n}", (), {"a": NOBODY}) for n in range(500)]
    first, *others = dealt = with_random_genders([Document("known", (), kept), *unknown])
    assert first.entities == kept
    genders = Counter(document.entities["a"].gender for document in others)
    assert genders["male"] + genders["female"] == 500 and 75 < genders["female"] < 125
    assert dealt == with_random_genders([first, *unknown])
    assert dealt != with_random_genders([first, *unknown], seed=2)
