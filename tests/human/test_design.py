from collections import Counter
from functools import cache

import pytest
from helpers import ROOT, document
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from studies import design

from regbench.benchmark.generated import generated_study
from regbench.errors import InputError
from regbench.human.design.lists import deal
from regbench.language.display import paragraphs, plain
from regbench.pipeline.config.loading import load_config
from regbench.pipeline.config.project import Project
from regbench.pipeline.rule_inputs.studies import drawable_design

DESIGNS = load_config(ROOT, [], {}).studies


@cache
def default_study(name):
    return generated_study(DESIGNS[name])


@pytest.mark.parametrize(
    ("name", "items", "lists", "judgements"),
    [
        ("webnlg", 384, [32] * 12, 11520),
        ("wsj", 180, [15] * 12, 5400),
        ("grec-msr", 192, [24] * 8, 576),
        ("grec-neg", 300, [30] * 10, 600),
    ],
)
def test_the_default_designs_have_the_papers_sizes(name, items, lists, judgements):
    study = default_study(name)
    assert (len(study.items), list(map(len, study.lists)), study.judgements) == (
        items,
        lists,
        judgements,
    )
    assert not {item.text for item in study.practice} & {item.text for item in study.items}


@pytest.mark.parametrize("size", [{}, {"texts": None, "sizes": {"seen": [2, 1], "unseen": [1]}}])
def test_the_seed_decides_which_texts_are_drawn(size):
    study = generated_study(design(**size))
    assert study == generated_study(design(**size))
    assert study.texts != generated_study(design(**size, seed=2)).texts


def test_texts_are_drawn_by_subset_and_cut_to_length():
    texts = default_study("webnlg").texts.values()
    assert Counter(text.subset for text in texts) == {"seen": 24, "unseen": 24}
    assert {plain(item.paragraphs).count(".") for item in default_study("wsj").items} == {20}


@given(st.integers(1, 60), st.integers(2, 10), st.integers(0, 14))
def test_lists_are_balanced(texts, systems, spare):
    dealt = deal(texts, systems, systems + spare)
    assert sorted(item for own in dealt for item in own) == [
        (t, s) for t in range(texts) for s in range(systems)
    ]
    assert max(map(len, dealt)) - min(map(len, dealt)) <= 1
    assert all(len({text for text, _ in own}) == len(own) for own in dealt)
    shares = [sum(s == system for _, s in own) for own in dealt for system in range(systems)]
    assert max(shares) - min(shares) <= 1


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"texts": 500}, "needs 500 texts, and there are only 98"),
        ({"texts": 8, "lists": 6}, "no difference could ever reach alpha 0.01"),
        ({"lists": 5}, "would see a text twice"),
    ],
)
def test_hopeless_designs_are_refused(change, message):
    with pytest.raises(InputError, match=message):
        generated_study(replace(DESIGNS["wsj"], **change))


def test_licensed_text_needs_the_setting(tmp_path):
    (tmp_path / "wsj_2300.onf").write_text("")
    wsj = {"corpora": {"wsj": {"path": str(tmp_path)}}}
    with pytest.raises(InputError, match="set share_licensed"):
        drawable_design(Project(load_config(ROOT, [], wsj)), "wsj")
    assert drawable_design(Project(load_config(ROOT, [], wsj | {"share_licensed": True})), "wsj")


def test_texts_are_shown_as_a_person_would_write_them():
    item = document("[Ada:s:the singer ( b. 1990 )] left and [Ada:s:_] came . [Ada:p:Venn 's] iPod")
    assert (
        plain(paragraphs(item, item.gold_texts()))
        == "The singer (b. 1990) left and came . Venn's iPod"
    )
