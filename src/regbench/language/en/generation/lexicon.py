"""What a noun stands for, and which words are given names and surnames."""

import re
from functools import cache
from importlib.resources import files
from typing import Literal

from regbench.language.en.generation import words

Kind = Literal["person", "organisation", "place", "thing", "unknown"]
_SYLLABLE = r"(?:[zcs]h|ng|[ptk]h|tr|[b-df-hj-np-tw-z])?[yw]?[aeiou]{1,3}(?:ng|nh|[nklmp])?"
_EAST_ASIAN_GIVEN_NAME = re.compile(rf"{_SYLLABLE}(?:-?{_SYLLABLE})?", re.IGNORECASE)


@cache
def listed(heading: str) -> frozenset[str]:
    """Return the list under a heading of nouns.txt or names.txt."""
    texts = (files(__package__).joinpath(f).read_text("utf-8") for f in ("nouns.txt", "names.txt"))
    _, section = "[".join(texts).split(f"[{heading}]\n")
    return frozenset(section.partition("[")[0].split())


def is_person(noun: str) -> bool:
    """Say whether a noun in the singular usually stands for a person."""
    if noun in words.NOT_PEOPLE:
        return False
    if noun in listed("people") or noun in words.MORE_PEOPLE or pronoun_of(noun):
        return True
    return "-" in noun and (noun.endswith("-old") or is_person(noun.rpartition("-")[2]))


def may_be_person(noun: str) -> bool:
    """Say whether a noun in the singular stands for a person in any usual sense."""
    is_doubtful = noun in listed("sometimes people") and noun not in words.NOT_PEOPLE
    return is_doubtful or noun in words.OFTEN_PEOPLE or is_person(noun)


def pronoun_of(noun: str) -> str | None:
    """Return he or she, where the noun for a person says which."""
    if noun in words.WOMEN or noun.endswith("woman"):
        return "she"
    return "he" if noun in words.MEN else None


def kind_of(noun: str) -> Kind:
    """Say what a noun, or the value of `type=`, stands for. In doubt it is never a thing."""
    if noun in words.THINGS:
        return "thing"
    if noun in words.PLACES:
        return "place"
    if is_person(noun):
        return "person"
    is_body = noun in words.ORGANISATIONS or noun in listed("organisations")
    if is_body and noun not in ("party", "staff", "personnel", "enemy", "crew"):
        return "organisation"
    return "place" if noun in listed("places") else "unknown"


def singular(noun: str) -> str:
    """Return the singular of a noun of a known kind, and any other word as it is."""
    stems = (re.sub("ies$", "y", noun), noun.removesuffix("s"), noun.removesuffix("es"))
    is_plural = noun.endswith("s") and not noun.endswith("ss")
    return next((stem for stem in stems if is_plural and kind_of(stem) != "unknown"), noun)


def is_given_name(word: str) -> bool:
    """Say whether a word is a given name. Jean-Luc is one if Jean is."""
    name = word.partition("-")[0].title()
    return any(name in listed(f"{kind} names") for kind in ("men's", "women's", "other given"))


def is_surname(word: str) -> bool:
    return word.title() in listed("surnames")


def may_lead_with_surname(first: str, last: str) -> bool:
    """Say whether a name may be East Asian: Lu and Kim are no given names in Lu Wenhai."""
    if first in listed("Japanese surnames") and not is_surname(last):
        return True
    is_leading = first in listed("Chinese surnames") or first in words.LEADING_SURNAMES
    return is_leading and bool(_EAST_ASIAN_GIVEN_NAME.fullmatch(last))


def pronoun_of_given_name(name: str) -> str | None:
    """Return he or she. This only ever rules out a rival: no slot gets its gender from it."""
    if name in words.NAMES_OF_EITHER_GENDER:
        return None
    return (
        "he"
        if name in listed("men's names")
        else "she"
        if name in listed("women's names")
        else None
    )
