from itertools import combinations

import numpy as np
import pytest

from regbench.corpora.catalogue import known_corpus
from regbench.evaluation.anova import add_grec_analysis
from regbench.evaluation.comparison import compare
from regbench.evaluation.metric import Metric, ratio
from regbench.evaluation.results import Comparison, PairTest, Result
from regbench.evaluation.scores import Scores
from regbench.report.blocks import grid
from regbench.report.leaders import leader, leaders
from regbench.report.section import Section
from regbench.report.tables.ranks import Ranking
from regbench.report.tables.tukey import TUKEY


def section(protocol="same", **fields):
    return Section(
        corpus="c",
        known=known_corpus("c"),
        split="test",
        preset="default",
        titles={s: s for s in "abc"},
        protocol=protocol,
        has_test_set=True,
        **fields,
    )


def comparison(values, p_values, metric="accuracy"):
    """`p_values` are for the pairs ab, ac and bc; a pair with None was not tested."""
    results = [
        Result(system=system, metric=metric, value=value) for system, value in values.items()
    ]
    tests = [
        PairTest(subset="all", metric=metric, system=a, other=b, difference=1, p=p, p_corrected=p)
        for (a, b), p in zip(combinations(values, 2), p_values, strict=True)
        if p is not None
    ]
    notes = ["Systems that share a letter do not differ in a paired randomisation test."]
    return Comparison(results=results, tests=tests, alpha=0.05, notes=notes)


@pytest.mark.parametrize(
    ("p_values", "standing"),
    [
        ((0.01, 0.9, 0.05), "ahead of c and a"),
        ((0.01, 0.9, 0.06), "tied with c"),
        ((1, 1, 1), "tied with c and a"),
        ((0.01, 0.01, None), "not tested against all others"),
    ],
)
def test_the_best_system_is_tied_unless_it_is_significantly_ahead(p_values, standing):
    best = leader(section(), comparison({"a": 1, "b": 3, "c": 2}, p_values), "accuracy")
    assert (best.system, best.score, best.standing) == ("b", "3.00", standing)


def test_the_best_has_the_lowest_distance_and_is_never_the_corpus_itself():
    scores = comparison({"human": 0, "a": 0.4, "b": 0.3}, (0, 0, 0), "jsd")
    assert leader(section(), scores, "jsd")[1:3] == ("b", "0.300")


def test_a_networks_lead_says_that_it_is_of_one_seed():
    with_network = section(networks=["b"])
    with_network.comparison = comparison({"a": 1, "b": 3, "c": 2}, (0, 0, 0))
    best = leader(with_network, with_network.comparison, "accuracy")
    assert best.standing == "ahead of c and a, with one seed"


def test_grecs_letters_are_the_paired_tests_and_tukeys_subsets_have_their_own_table():
    """On every text b is a little ahead, which only a paired test can see."""
    texts, by_text = list(map(str, range(40))), np.arange(40.0)
    systems = {
        system: [Scores(texts, [""] * 40, ["right", "all"], np.c_[by_text + lead, [50] * 40])]
        for system, lead in (("a", 0), ("b", 1))
    }
    metrics = {"string_accuracy": Metric(ratio("right", "all"), "", has_tukey_subsets=True)}
    grec = section("geval")
    grec.comparison = compare(systems, metrics)
    add_grec_analysis(grec.comparison, systems, metrics)
    assert [result.letters for result in grec.comparison.results] == ["B", "A"]
    (block,) = TUKEY.chapter_blocks(grec)
    assert [(row[1].text, row[1].letters) for row in block.rows] == [("39.00", "A"), ("41.00", "A")]
    assert "Belz et al. (2010)" in block.notes[0]


@pytest.mark.parametrize(
    ("metric", "values", "bold"),
    [
        ("accuracy", [0, 0, 0], []),
        ("accuracy", [50.001, 50.002], []),
        ("accuracy", [7], []),
        ("accuracy", [9, 10.001, 10.002], ["10.00", "10.00"]),
        ("sed", [0, 2, 0], ["0.00", "0.00"]),
        ("jsd", [0.301, 0.304], ["0.301"]),
    ],
)
def test_the_best_printed_figure_is_bold_unless_all_are_equal(metric, values, bold):
    results = [Result(system=str(n), metric=metric, value=v) for n, v in enumerate(values)]
    assert [row[1].text for row in grid("", results, {}).rows if row[1].bold] == bold


def test_no_rank_is_bold_if_all_share_it():
    assert not Ranking("", "", {"a": 1, "b": 1}).leads("a")
    assert Ranking("", "", {"a": 2, "b": 1}).leads("a")


def test_the_first_screen_names_no_best_system_by_cra():
    scores = comparison({"a": 1, "b": 3, "c": 2}, (0, 0, 0))
    scores.results += comparison({"a": 9, "b": 1, "c": 2}, (0, 0, 0), "cra").results
    assert [(best.measure, best.system) for best in leaders(section(), scores)] == [
        ("Accuracy", "b")
    ]
