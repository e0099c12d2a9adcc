import random

import pytest
from helpers import document
from hypothesis import given
from hypothesis import strategies as st

from regbench.corpora.splits.repeats import Repeat, find_repeats, to_drop
from regbench.corpora.splits.seeded import Shares, fold_split


def article(name, subject, seed=1, words=80, changed=0):
    body = [f"w{number}" for number in random.Random(seed).sample(range(999), 200)[:words]]
    body[:changed] = ["other"] * changed
    return document(f"[{subject}:s] {' '.join(body)} . [{subject}:s:It] ends .", name)


def repeated(train, test):
    return [r.document for r in find_repeats({"train": train, "test": [test]})]


def test_the_same_or_nearly_the_same_text_is_a_repeat_and_boilerplate_is_not():
    train = [
        article("same", "Marl_Peak"),
        article("edited", "Marl_Peak", changed=8),
        article("longer", "Marl_Peak", words=200),
        article("boilerplate", "Tarn_Peak", changed=8),
        article("rewritten", "Marl_Peak", seed=2),
    ]
    assert repeated(train, article("test", "Marl_Peak")) == ["same", "edited", "longer"]


def test_an_excerpt_is_a_repeat_whatever_its_subject():
    whole = article("whole", "Marl_Peak", words=200)
    assert repeated([whole], article("excerpt", "Tarn_Peak", words=120)) == ["whole"]


def test_a_short_text_must_be_all_but_the_same():
    train = [
        document("[Ada:s] LEFT .", "same"),
        document("[Ada:s] left for the far hills .", "more"),
    ]
    assert repeated(train, document("[Ada:s] left .")) == ["same"]


def test_the_earlier_copy_is_dropped_unless_its_split_would_be_empty():
    splits = {"train": [article("a", "A"), article("b", "B", 2)], "dev": [article("c", "A")]}
    splits["test"] = [article("d", "A")]
    repeats = find_repeats(splits)
    assert Repeat("dev", "c", "test", "d") in repeats
    assert to_drop(repeats, splits) == {"train": ["a"]}


@pytest.mark.xdist_group("grec")
def test_grec_msrs_six_repeats(grec_msr):
    dropped = {"train": ["1443", "1597", "1679", "1742", "1781"], "dev": ["1787"]}
    assert to_drop(find_repeats(grec_msr), grec_msr) == dropped


@given(st.integers(12, 60), st.integers(2, 6), st.integers(0, 9))
def test_every_document_is_tested_in_one_fold_and_is_in_one_split_of_each(size, folds, seed):
    groups = [f"d{number}" for number in range(size)]
    drawn = [fold_split(groups, Shares(0.1, 0.1, seed, folds), n) for n in range(1, folds + 1)]
    assert sorted(group for fold in drawn for group in fold["test"]) == sorted(groups)
    for fold in drawn:
        assert sorted(group for split in fold.values() for group in split) == sorted(groups)
        assert len(fold["dev"]) == max(1, round((size - len(fold["test"])) / 10))
