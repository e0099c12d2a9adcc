import pytest

from regbench.corpora.catalogue import known_corpus
from regbench.evaluation.results import Comparison, PairTest, Result, Seeds
from regbench.report.pages.findings import Claim, judge
from regbench.report.section import Section

SECTION = Section(
    corpus="c",
    known=known_corpus("c"),
    split="test",
    preset="default",
    titles={s: s for s in "abc"},
    protocol="same",
    has_test_set=False,
)


@pytest.mark.parametrize(
    ("ahead", "behind", "p", "verdict"),
    [
        ("ab", "c", 0.01, "supported"),
        ("c", "ab", 0.01, "contradicted"),
        ("ab", "c", 0.2, "undecided"),
        ("ab", "z", 0.01, "not tested"),
        ("ab", "cz", 0.01, "not tested"),
    ],
)
def test_a_verdict_follows_from_the_best_of_each_side(ahead, behind, p, verdict):
    results = [Result(system=s, metric="f1", value=v) for s, v in (("a", 1), ("b", 3), ("c", 2))]
    test = PairTest(
        subset="all", metric="f1", system="b", other="c", difference=1, p=p, p_corrected=p
    )
    claim = Claim("", ("c",), "all", "f1", tuple(ahead), tuple(behind))
    assert (
        judge(claim, SECTION, Comparison(results=results, tests=[test], alpha=0.05)).verdict
        == verdict
    )


@pytest.mark.parametrize(
    ("seeds", "verdict", "count"), [([3, 4, 5], "supported", 3), ([1, 5, 6], "undecided", 2)]
)
def test_a_claim_is_supported_only_if_it_holds_in_every_seed(seeds, verdict, count):
    comparison = Comparison(
        results=[Result(system=s, metric="f1", value=v) for s, v in (("a", 4), ("b", 2))],
        tests=[
            PairTest(
                subset="all", metric="f1", system="a", other="b", difference=2, p=0, p_corrected=0
            )
        ],
        seeds=[Seeds("all", "f1", "a", seeds)],
        alpha=0.05,
    )
    finding = judge(Claim("", ("c",), "all", "f1", ("a",), ("b",)), SECTION, comparison)
    assert finding.verdict == verdict
    assert finding.evidence.endswith(f"it holds in {count} of 3 seeds")
