import pytest
from hypothesis import given
from hypothesis import strategies as st

from regbench.language.registry import ENGLISH
from regbench.language.tokens import detokenise, normalise, tokenise

PIECES = [
    "Ada",
    "U.S.",
    "4,349",
    "12:30",
    "Venn's",
    "didn't",
    "(",
    ")",
    ",",
    ".",
    "co-op",
    '"',
    "é",
]
phrases = st.lists(st.sampled_from(PIECES), max_size=8).map(" ".join)


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("Abilene, Texas", "abilene , texas"),
        ("Martyrs\u2019 Memorial (Baku)", "martyrs ' memorial ( baku )"),
        ("It's 4,349.5 m.", "it 's 4,349.5 m ."),
        ("Schneider - Ammann", "schneider-ammann"),
        ("``NA''", '" na "'),
    ],
)
def test_normalise(written, expected):
    assert normalise(written, ENGLISH) == expected


@given(phrases)
def test_tokenising_or_detokenising_first_changes_nothing(text):
    assert normalise(" ".join(tokenise(text, ENGLISH)), ENGLISH) == normalise(text, ENGLISH)
    assert normalise(text.upper(), ENGLISH) == normalise(text, ENGLISH)


def test_detokenise():
    assert (
        detokenise("He said `` no '' ( twice ) , did n't he ?", ENGLISH)
        == 'He said "no" (twice), didn\'t he?'
    )
