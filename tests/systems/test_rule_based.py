import pytest
from helpers import document, make, texts

from regbench.discourse import Entity

PEOPLE = {
    "Ada": Entity("Ada", "person", "female"),
    "Eva": Entity("Eva", "person", "female"),
    "Bo": Entity("Bo", "person", "male"),
    "Kim": Entity("Kim", "person"),
    "Heron": Entity("Heron", "other", "neutral"),
}


def last(system, text):
    return texts(make(system), document(text, **PEOPLE))[-1]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[Ada:s] sang .", "Ada"),
        ("[Ada:s] met [Bo:o] . [Ada:s] sang .", "she"),
        ("[Bo:s] sang . We met [Bo:o] .", "him"),
        ("[Heron:s] lost [Heron:p] mast .", "its"),
        ("[Ada:s] met [Eva:o] . [Ada:s] sang .", "Ada"),
        ("[Ada:s] met [Eva:o] . Time passed . [Ada:s] sang .", "she"),
        ("[Kim:s] sang . [Kim:s] left .", "Kim"),
    ],
)
def test_rreg_s(text, expected):
    assert last("rreg-s", text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[Ada:s] met [Eva:o] . [Ada:s] sang .", "she"),  # line 3
        ("[Ada:s] met [Eva:o] . We saw [Ada:o] .", "her"),  # line 7
        ("[Ada:s] met [Bo:o] . [Bo:s] sang .", "Bo"),  # line 9: out of focus
        ("[Eva:s] sang . [Ada:s] met [Eva:o] . We saw [Ada:o] .", "Ada"),  # line 9: a competitor
        ("[Ada:s] sang . Time passed . [Ada:s] left .", "Ada"),  # line 11
        ("[Ada:s] lost [Ada:p] hat .", "Ada"),  # line 11
    ],
)
def test_rreg_l_takes_each_branch_of_algorithm_1(text, expected):
    assert last("rreg-l", text) == expected


def test_the_pronoun_of_a_seen_entity_comes_from_training():
    system = make("rreg-s")
    system.fit([document("[Heron:s:She] lost [Heron:p:her] mast and [Heron:p:its] flag .")], [])
    assert texts(system, document("[Heron:s] sailed . [Heron:s] sank .", **PEOPLE)) == [
        "Heron",
        "she",
    ]
