"""Whether this run supports each claim of the papers, computed from the results."""

import json
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import NamedTuple

from regbench.corpora.record import Claims
from regbench.evaluation.forms import FORM_ACCURACY
from regbench.evaluation.p_values import p_in_words
from regbench.evaluation.protocols import ALL_METRICS
from regbench.evaluation.results import Comparison
from regbench.report import names
from regbench.report.section import Section
from regbench.report.tables.human import analysed
from regbench.systems.registry import SYSTEMS

# The stored runs' verdicts on the claims for which they have several seeds of each network.
STORED_VERDICTS = Path(__file__).with_name("stored_verdicts.json")
NEURAL = ("att-copy", "att-meta", "profilereg")
FAIR_CASES = {"ml-l": "ml-l-plus", "att-meta": "att-meta-plus"}  # beside the paper's systems
RULES, FEATURES = ("rreg-s", "rreg-l"), ("ml-s", "ml-l")
ATT = ("att-copy", "att-meta")  # long documents have no profiles


class Claim(NamedTuple):
    """A claim that the best of `ahead` scores higher than the best of `behind`."""

    text: str
    kinds: tuple[Claims, ...]  # it is judged on each corpus whose record has one as its `claims`
    subset: str
    metric: str
    ahead: tuple[str, ...]
    behind: tuple[str, ...]


WEBNLG: tuple[Claims, ...] = ("webnlg",)
LONG: tuple[Claims, ...] = ("long documents",)
_BY_FORM = {"accuracy": FORM_ACCURACY, "f1": "form_f1"}  # where no strings are scored
CLAIMS = (
    Claim(
        "The non-neural systems are more accurate than the neural ones.",
        WEBNLG,
        "all",
        "accuracy",
        RULES + FEATURES,
        NEURAL,
    ),
    Claim("The neural systems pronominalise best.", WEBNLG, "all", "f1", NEURAL, RULES + FEATURES),
    Claim(
        "The simple rules beat the linguistic ones.",
        WEBNLG,
        "all",
        "accuracy",
        ("rreg-s",),
        ("rreg-l",),
    ),
    Claim(
        "On seen domains the neural systems are the most accurate.",
        WEBNLG,
        "seen",
        "accuracy",
        NEURAL,
        RULES + FEATURES,
    ),
    Claim(
        "On unseen domains rules beat the neural systems.",
        WEBNLG,
        "unseen",
        "accuracy",
        RULES,
        NEURAL,
    ),
    Claim(
        "On long documents ML-L is the most accurate.",
        LONG,
        "all",
        "accuracy",
        ("ml-l",),
        (*RULES, "ml-s", *ATT),
    ),
    Claim(
        "On long documents ML-L is the most accurate of the non-neural systems.",
        ("non-neural", *LONG),
        "all",
        "accuracy",
        ("ml-l",),
        (*RULES, "ml-s"),
    ),
    Claim(
        "On long documents ML-L pronominalises best of the non-neural systems.",
        ("pronouns", "non-neural", *LONG),
        "all",
        "f1",
        ("ml-l",),
        (*RULES, "ml-s"),
    ),
    Claim(
        "On long documents the linguistic rules beat the simple ones.",
        ("non-neural", *LONG),
        "all",
        "accuracy",
        ("rreg-l",),
        ("rreg-s",),
    ),
    Claim(
        "On long documents meta-information helps the network.",
        LONG,
        "all",
        "accuracy",
        ("att-meta",),
        ("att-copy",),
    ),
    Claim(
        "On unseen domains raters find RREG-S more grammatical than ATT+Meta and ProfileREG.",
        WEBNLG,
        "unseen",
        "grammar",
        ("rreg-s",),
        ("att-meta", "profilereg"),
    ),
    Claim(
        "On long documents raters find ML-S and ML-L more fluent than ATT+Meta.",
        LONG,
        "all",
        "fluency",
        FEATURES,
        ("att-meta",),
    ),
    Claim(
        "On long documents raters find ML-L more grammatical than RREG-L and ATT+Meta.",
        LONG,
        "all",
        "grammar",
        ("ml-l",),
        ("rreg-l", "att-meta"),
    ),
    Claim(
        "Resolvers understand a text best if it always has the name (Belz et al. 2010).",
        ("grec",),
        "all",
        "cra",
        ("base-name",),
        ("base-rand", "base-freq", "base-1st", "udel", "icsi-crf"),
    ),
)


class Finding(NamedTuple):
    claim: str
    corpus: str
    verdict: str  # supported, contradicted, undecided or not tested
    evidence: str
    has_seeds: bool = False  # it is about networks, each of which has several


def _holds_by_seed(claim: Claim, means: Mapping[str, float], comparison: Comparison) -> list[bool]:
    """Tell for each seed of the sides' best whether the claim holds. Who lacks it has its mean."""
    seeds = {
        row.system: row.values
        for row in comparison.seeds
        if (row.subset, row.metric) == (claim.subset, claim.metric)
        and row.system in (*claim.ahead, *claim.behind)
    }

    def best(side: tuple[str, ...], seed: int) -> float:
        return max(seeds[s][seed] if seed < len(seeds.get(s, ())) else means[s] for s in side)

    leaders = (max(side, key=means.__getitem__) for side in (claim.ahead, claim.behind))
    count = max(len(seeds.get(system, ())) for system in leaders)
    return [best(claim.ahead, seed) > best(claim.behind, seed) for seed in range(count)]


def _what_would_decide(claim: Claim, section: Section, comparison: Comparison) -> str:
    """Say what is missing if the claim is about a network of which one seed was scored or rated."""
    networks = [
        system for system in (*claim.ahead, *claim.behind) if system in (*section.networks, *NEURAL)
    ]
    if not any(comparison.seed_count(system) == 1 for system in networks):
        return ""
    if claim.metric in ALL_METRICS:
        trained = " and baselines: trained" if section.stored.keys() & networks else ""
        return f"That is one seed of each network; it needs seeds: [1, 2, 3] or more{trained}"
    return "Raters saw one seed of each network, so this holds only for that model"


def _stored_verdict(claim: Claim, section: Section) -> str:
    """Quote the stored runs' verdict on a claim, if they have the seeds for one."""
    listed = json.loads(STORED_VERDICTS.read_text("utf-8"))
    for text, corpus, tested_on, verdict in listed:
        if (text, corpus) == (claim.text, section.title):
            return f"The stored runs of {tested_on} have several seeds, and there it is {verdict}"
    return ""


def _unconverged(section: Section) -> list[str]:
    """Name the networks that were not shown to have stopped improving on dev."""
    return [s for s, model in section.models.items() if model["details"].get("converged") is False]


def judge(
    claim: Claim, section: Section, comparison: Comparison, unconverged: Collection[str] = ()
) -> Finding:
    """Decide a claim if the best system differs significantly from all of the other side.

    Longer training could help a network that has not converged, so its losing decides nothing.
    """

    def untested(why: str) -> Finding:
        return Finding(claim.text, section.title, "not tested", why)

    measure = names.in_a_sentence(claim.metric)
    values = {
        result.system: result.value
        for result in comparison.results
        if (result.subset, result.metric) == (claim.subset, claim.metric)
        and result.value is not None
    }
    if not values:
        return untested(f"The {section.split} set has no {measure} on {claim.subset} texts.")
    if missing := [system for system in (*claim.ahead, *claim.behind) if system not in values]:
        titles = (SYSTEMS[system].title if system in SYSTEMS else system for system in missing)
        return untested(f"It needs {', '.join(titles)} too.")
    ahead, behind = (max(side, key=values.__getitem__) for side in (claim.ahead, claim.behind))
    holds, by_seed = values[ahead] > values[behind], _holds_by_seed(claim, values, comparison)
    best, second, losers = (ahead, behind, claim.behind) if holds else (behind, ahead, claim.ahead)
    tests = {
        loser: test
        for loser in losers
        for test in comparison.tests
        if (test.subset, test.metric, {test.system, test.other})
        == (claim.subset, claim.metric, {best, loser})
    }
    p_values = {loser: test.p_corrected for loser, test in tests.items()}
    if len(p_values) < len(losers):
        if comparison.focus:
            focus = section.titles.get(comparison.focus, comparison.focus)
            return untested(f"Only the pairs with {focus} were tested.")
        return untested("The study has another scale than the paper's.")
    closest = max(p_values, key=p_values.__getitem__)
    missing_seeds = _what_would_decide(claim, section, comparison)
    unfinished = [section.titles.get(loser, loser) for loser in losers if loser in unconverged]
    verdict = "supported" if holds else "contradicted"
    is_unsure = p_values[closest] > comparison.alpha or (not holds) in by_seed
    if is_unsure or missing_seeds or unfinished:
        verdict = "undecided"

    def scored(system: str) -> str:
        return f"{section.titles.get(system, system)} {values[system]:.2f}"

    split = " on dev" if section.split == "dev" and claim.metric in ALL_METRICS else ""
    evidence = f"{names.spelt_out(claim.metric)}{split}: {scored(ahead)} against {scored(behind)}"
    is_bound = comparison.is_bound(tests[second])
    evidence += f"; corrected {p_in_words(p_values[second], comparison.alpha, is_bound)}"
    if p_values[closest] > comparison.alpha >= p_values[second]:
        closest_p = p_in_words(p_values[closest], comparison.alpha)
        evidence += f", but {closest_p} against {scored(closest)}"
    if by_seed:
        evidence += f"; it holds in {sum(by_seed)} of {len(by_seed)} seeds"
    sentences = [evidence, missing_seeds, missing_seeds and _stored_verdict(claim, section)]
    if unfinished:
        sentences.append(f"Not shown to have converged: {', '.join(unfinished)}")
    sides = (*claim.ahead, *claim.behind)
    # Both are given if either's system is in the claim, so that neither side alone is improved.
    if FAIR_CASES.keys() & sides and (fair := [s for s in FAIR_CASES.values() if s in values]):
        sentences.append(f"Not in the paper: {' and '.join(map(scored, fair))}")
    has_seeds = not missing_seeds and any(system in NEURAL for system in sides)
    return Finding(
        claim.text, section.title, verdict, ". ".join(filter(None, sentences)), has_seeds
    )


def _as_measured(claim: Claim, section: Section) -> Claim:
    """Return the claim with a metric of forms in place of one that the corpus cannot have."""
    is_lacking = claim.metric in _BY_FORM and claim.metric not in section.scoring.metrics
    if not is_lacking:
        return claim
    text = claim.text.replace("pronominalises", "chooses forms")
    return claim._replace(text=text, metric=_BY_FORM[claim.metric])


def findings(sections: Mapping[str, Section]) -> list[Finding]:
    """Judge every claim on each of its corpora, from the scores or from the first rated study."""
    scored = {corpus: s.comparison for corpus, s in sections.items() if s.has_data}
    rated = {
        corpus: ratings
        for corpus, section in sections.items()
        if (ratings := next(filter(None, map(analysed, section.studies)), None))
    }
    judged = []
    for claim in CLAIMS:
        evidence, wanted = (scored, "data") if claim.metric in ALL_METRICS else (rated, "ratings")
        for corpus, section in sections.items():
            if section.known.claims not in claim.kinds:
                continue
            judged.append(
                judge(
                    _as_measured(claim, section),
                    section,
                    evidence[corpus],
                    _unconverged(section) if section.has_data else (),
                )
                if corpus in evidence
                else Finding(
                    claim.text, section.title, "not tested", f"It is waiting for {wanted}."
                )
            )
    return judged
