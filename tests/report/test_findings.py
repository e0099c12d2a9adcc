from itertools import combinations

import pytest
from msgspec.structs import replace

from regbench.corpora.catalogue import known_corpus
from regbench.evaluation.results import Comparison, PairTest, Result, Seeds
from regbench.report.pages.findings import Claim, findings, judge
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


def judged(values, ahead, behind, p_values=(), networks=(), seeds=(), metric="f1", unconverged=()):
    """Every pair has p = 0.001, but for those of `p_values`."""
    tests = [
        PairTest(subset="all", metric=metric, system=a, other=b, difference=1, p=p, p_corrected=p)
        for a, b in combinations(values, 2)
        for p in [dict(p_values).get((a, b), 0.001)]
    ]
    comparison = Comparison(
        results=[Result(system=s, metric=metric, value=value) for s, value in values.items()],
        tests=tests,
        seeds=[Seeds("all", metric, s, [values[s]] * 3) for s in seeds],
        alpha=0.05,
    )
    claim = Claim("", ("c",), "all", metric, tuple(ahead), tuple(behind))
    return judge(claim, replace(SECTION, networks=list(networks)), comparison, unconverged)


@pytest.mark.parametrize("network", ["a", "b", "c"])
def test_one_seed_of_any_network_in_a_claim_decides_nothing(network):
    values = {"a": 1, "b": 3, "c": 2}
    finding = judged(values, "ab", "c", networks=[network])
    assert finding.verdict == "undecided"
    assert "seeds: [1, 2, 3]" in finding.evidence
    assert judged(values, "ab", "c", networks=[network], seeds=[network]).verdict == "supported"


def test_a_network_that_has_not_converged_can_win_a_claim_but_not_lose_one():
    values = {"a": 2, "b": 1}
    assert judged(values, "a", "b", unconverged="a").verdict == "supported"
    for sides in ("ab", "ba"):
        finding = judged(values, *sides, unconverged="b")
        assert finding.verdict == "undecided"
        assert "Not shown to have converged: b" in finding.evidence


def test_a_network_outside_the_claim_does_not_matter_and_raters_see_one_seed():
    assert judged({"a": 1, "b": 3, "c": 2}, "a", "c", networks="b").verdict == "contradicted"
    rated = judged({"a": 2, "b": 1}, "a", "b", networks="b", metric="fluency")
    assert rated.verdict == "undecided"
    assert "Raters saw one seed" in rated.evidence


def test_the_best_must_differ_from_every_system_of_the_other_side():
    finding = judged({"a": 1, "b": 3, "c": 2}, "b", "ac", {("a", "b"): 0.3})
    assert finding.verdict == "undecided"
    assert finding.evidence.endswith("corrected p = 0.001, but p = 0.300 against a 1.00")


def test_the_fair_cases_are_given_together_and_change_no_verdict():
    values = {"ml-l": 2, "att-meta": 3, "ml-l-plus": 4, "att-meta-plus": 5, "a": 0, "b": 1}
    finding = judged(values, ["ml-l"], ["att-meta"], seeds=["att-meta"])
    assert finding.verdict == "contradicted"
    assert finding.evidence.endswith("Not in the paper: ml-l-plus 4.00 and att-meta-plus 5.00")
    assert "plus" not in judged(values, "a", "b").evidence


@pytest.mark.parametrize(
    ("corpus", "protocol", "metrics"),
    [("pcc", "same", ("accuracy", "f1")), ("korkor", "form-choice", ("form_accuracy", "form_f1"))],
)
def test_another_language_gets_the_non_neural_claims_by_the_metrics_it_has(
    corpus, protocol, metrics
):
    systems = ["rreg-l", "rreg-s", "ml-s", "ml-l"]  # from the worst to the best
    section = replace(SECTION, corpus=corpus, known=known_corpus(corpus), protocol=protocol)
    section.models = {}
    section.comparison = Comparison(
        results=[
            Result(system=s, metric=m, value=systems.index(s)) for s in systems for m in metrics
        ],
        tests=[
            PairTest(subset="all", metric=m, system=a, other=b, difference=1, p=0, p_corrected=0)
            for a, b in combinations(systems, 2)
            for m in metrics
        ],
        alpha=0.05,
    )
    verdicts = [finding.verdict for finding in findings({corpus: section})]
    assert verdicts == ["supported", "supported", "contradicted"]


def test_a_claim_with_one_seed_quotes_the_stored_verdict(tmp_path, monkeypatch):
    (tmp_path / "verdicts").write_text('[["It is so.", "c", "c (whole)", "supported"]]')
    monkeypatch.setattr("regbench.report.pages.findings.STORED_VERDICTS", tmp_path / "verdicts")
    results = [Result(system=s, metric="f1", value=v) for s, v in (("att-meta", 4), ("b", 2))]
    test = PairTest(
        subset="all", metric="f1", system="att-meta", other="b", difference=2, p=0, p_corrected=0
    )
    comparison = Comparison(results=results, tests=[test], alpha=0.05)
    claim = Claim("It is so.", ("c",), "all", "f1", ("att-meta",), ("b",))
    finding = judge(claim, SECTION, comparison)
    assert finding.verdict == "undecided"
    assert finding.evidence.endswith(
        "The stored runs of c (whole) have several seeds, and there it is supported"
    )
    assert "stored" not in judge(claim._replace(text="Else."), SECTION, comparison).evidence
