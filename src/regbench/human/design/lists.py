"""Dealing a study's items into balanced lists, and refusing a design that cannot work."""

import math
from statistics import NormalDist

from regbench.errors import InputError
from regbench.human.design.scales import SCALES
from regbench.human.design.study import Design


def deal(texts: int, systems: int, lists: int) -> list[list[tuple[int, int]]]:
    """Deal each (text, system) to one list, so that no list has a text twice.

    Lists differ by at most one in size, and in how often they have a system. With as many lists
    as systems, this is a repeated Latin square.
    """
    dealt: list[list[tuple[int, int]]] = [[] for _ in range(lists)]
    # Each system starts where the last one stopped, and one further when that start was used.
    cycle = lists // math.gcd(texts, lists)
    for system in range(systems):
        for text in range(texts):
            dealt[(text + system * texts + system // cycle) % lists].append((text, system))
    return dealt


def _smallest_corrected_p(design: Design, texts: int) -> float:
    """Return the signed-rank test's p if one system won every pair by the same amount."""
    pairs = texts * (design.raters if design.pairing == "rating" else 1)
    z = (pairs * (pairs + 1) / 4 - 0.5) / (math.sqrt(pairs) * (pairs + 1) / 4)
    return 2 * NormalDist().cdf(-z) * math.comb(len(design.systems), 2)


def _fault(design: Design) -> str:
    """Say why a design cannot work, or return nothing if it can."""
    texts, scale = design.text_count, SCALES[design.scale]
    if not texts or (design.texts and design.sizes):
        return "it needs either `texts` or `sizes`"
    if scale.measures and design.criteria:
        return f"the scale {design.scale} has measures of its own, so leave out `criteria`"
    if not scale.measures and not design.criteria:
        return "it needs `criteria`, each with the question that raters are asked"
    if scale.self_paced and design.highlight:
        return "highlighting would change the reading times, so leave out `highlight`"
    if len(set(design.systems)) < len(design.systems):
        return "it names a system twice"
    if design.lists < len(design.systems):
        return (
            f"with {design.lists} lists for {len(design.systems)} systems, a rater would see a "
            "text twice; give it at least as many lists as systems"
        )
    if design.lists > texts:
        return (
            f"its {texts} texts are too few for each of {design.lists} lists to have every system"
        )
    if scale.analysis.by_ranks and _smallest_corrected_p(design, texts) > design.alpha:
        return (
            f"with {texts} texts and {len(design.systems)} systems no difference could ever reach "
            f"alpha {design.alpha:g}; give it more texts or fewer systems"
        )
    return ""


def check_design(name: str, design: Design) -> None:
    """Refuse a design that contradicts itself, or that could never show a difference."""
    if fault := _fault(design):
        raise InputError(f"the study {name} is refused: {fault}")
