"""Whether this run supports each claim of Same et al. (2022), computed from the results."""

from collections.abc import Mapping
from typing import NamedTuple

from regbench.evaluation.results import Comparison
from regbench.report import names
from regbench.report.section import NEURAL, Section

RULES, FEATURES = ("rreg-s", "rreg-l"), ("ml-s", "ml-l")


class Claim(NamedTuple):
    """The best of `ahead` scores higher than the best of `behind`."""

    text: str
    corpora: tuple[str, ...]
    subset: str
    metric: str
    ahead: tuple[str, ...]
    behind: tuple[str, ...]


WEBNLG, LONG = ("webnlg",), ("wsj", "gum")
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
        (*RULES, "ml-s", *NEURAL),
    ),
    Claim(
        "On long documents the linguistic rules beat the simple ones.",
        LONG,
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
)


class Finding(NamedTuple):
    claim: str
    corpus: str
    verdict: str  # supported, contradicted, undecided or not tested
    evidence: str


def judge(claim: Claim, section: Section, comparison: Comparison) -> Finding:
    values = {
        result.system: result.value
        for result in comparison.results
        if (result.subset, result.metric) == (claim.subset, claim.metric)
        and result.value is not None
    }
    sides = [
        [system for system in side if system in values] for side in (claim.ahead, claim.behind)
    ]
    if not all(sides):
        return Finding(claim.text, section.title, "not tested", "Its systems were not all run.")
    ahead, behind = (max(side, key=values.__getitem__) for side in sides)
    (p,) = (
        test.p_corrected
        for test in comparison.tests
        if (test.subset, test.metric, {test.system, test.other})
        == (claim.subset, claim.metric, {ahead, behind})
    )
    verdict = "supported" if values[ahead] > values[behind] else "contradicted"
    scores = " against ".join(f"{section.titles[s]} {values[s]:.2f}" for s in (ahead, behind))
    evidence = f"{names.METRICS[claim.metric]}: {scores}; corrected p = {p:.3f}"
    return Finding(
        claim.text, section.title, verdict if p <= comparison.alpha else "undecided", evidence
    )


def findings(sections: Mapping[str, Section]) -> list[Finding]:
    found = []
    for claim in CLAIMS:
        for section in (sections[corpus] for corpus in claim.corpora if corpus in sections):
            if section.comparison is None:
                found.append(
                    Finding(claim.text, section.title, "not tested", "It is waiting for data.")
                )
            else:
                found.append(judge(claim, section, Comparison.load(section.comparison)))
    return found
