"""The pages of one rater. Their order and sides follow from the rater's token, and never change."""

import hashlib
from typing import NamedTuple

from regbench.human.design.scales import SCALES, Check
from regbench.human.design.study import Item, Study
from regbench.human.storage.raters import Rater
from regbench.language.display import Piece

PRACTICE, ATTENTION_CHECK = -1, -2  # instead of an item's number


class Page(NamedTuple):
    item: Item
    number: int  # in Study.items
    original_on_left: bool = True
    check: Check | None = None


def rater_hash(rater: Rater, purpose: str) -> bytes:
    """Return random bytes that are always the same for this rater and purpose."""
    return hashlib.sha256(f"{rater.token} {purpose}".encode()).digest()


def pages_of(study: Study, rater: Rater) -> list[Page]:
    """List the practice pages and then the rater's list, with the checks spread through it."""
    scale = SCALES[study.design.scale]

    def page(item: Item, number: int) -> Page:
        on_left = not scale.swaps_sides or rater_hash(rater, f"side {item.text}")[0] < 128
        return Page(item, number, on_left)

    order = sorted(study.lists[rater.list], key=lambda number: rater_hash(rater, f"order {number}"))
    pages, checks = [page(study.items[n], n) for n in order], study.design.attention_checks
    for count in range(checks, 0, -1):
        check = scale.checks[count % len(scale.checks)]
        item = Item(text="", system="", paragraphs=[[Piece(check.instruction)]])
        pages.insert(count * len(order) // (checks + 1), Page(item, ATTENTION_CHECK, check=check))
    return [page(item, PRACTICE) for item in study.practice] + pages
