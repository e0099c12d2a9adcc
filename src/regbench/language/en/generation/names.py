"""Proper names: what they stand for, how they are shortened, and which of them take "the"."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import dropwhile

from cleanco import basename
from nameparser import parse

from regbench.language.en.generation import lexicon, words
from regbench.language.en.generation.lexicon import Kind

_PATRONYMIC = re.compile(r"\b(bin|binti|bint|ibn|ben|ap|[sd]/o)\b|d[oó]ttir$")
_INITIALS = re.compile(r"(?:[^\W\d_]\.-?)+|[A-Z]{1,2}")
_NUMERAL = re.compile(r"[IVX]+\.?")
_EPITHET = re.compile(r"(\S+) (?:the|of) [A-Z]")
_NOT_LEGAL_FORMS = frozenset("company corporation uk private unlimited at as".split())


def bare(word: str) -> str:
    """Return a word as the word lists have it."""
    return word.lower().rstrip(".,")


@lru_cache(maxsize=2**14)
def is_title(word: str) -> bool:
    return bare(word) in words.TITLES or bool(parse(f"{word} Ann Leith").title)


def without_qualifier(name: str) -> str:
    return name.partition(" (")[0]


@lru_cache(maxsize=2**14)
def without_legal_form(name: str) -> str:
    short: str = basename(re.sub(r"(?<= Co)\.?,? (?:Ltd|Inc)\.?$", "", name))
    dropped = name.removeprefix(short).strip(" ,.").lower()
    is_legal_form = name.startswith(short) and dropped[:1].isalpha()
    is_whole = bool(short) and short.split()[-1].lower() not in ("the", "and", "of")
    return short if is_legal_form and is_whole and dropped not in _NOT_LEGAL_FORMS else name


def _split_titles(parts: Sequence[str]) -> tuple[list[str], list[str]]:
    """Part the titles from the name. A given name, as in Earl Smith, is no title."""
    count = 0
    while count < len(parts) - 1 and is_title(parts[count]):
        is_ambiguous = lexicon.is_given_name(parts[count]) and count == len(parts) - 2
        if is_ambiguous and bare(parts[count]) not in words.TITLES:
            break
        count += 1
    return list(parts[:count]), list(parts[count:])


@lru_cache(maxsize=2**14)
def short_personal_name(name: str, title_before: str = "") -> str:
    """Shorten a name to Mrs Ellery, von der Marl, Sir Tom or Maud. In doubt it stays whole.

    `title_before` is a title that the text itself puts before the name.
    """
    name = without_qualifier(name)
    unstyled = list(dropwhile(lambda word: bare(word) in words.STYLES, name.split()))
    if len(name.split()) - len(unstyled) == 1 and name.lower().startswith("the "):
        return name  # "the Marl Twins" has no style
    titles, parts = _split_titles(unstyled)
    last_title = bare(titles[-1] if titles else title_before)
    if epithet := _EPITHET.match(" ".join(parts)):
        return " ".join([*titles, epithet[1]]) if lexicon.is_given_name(epithet[1]) else name
    if len(parts) < 2 or not parts[0][0].isupper() or {"and", "&", "of"} & set(parts):
        return name
    if last_title in ("sir", "dame"):
        return " ".join([*titles, parts[0]])
    if last_title in words.TITLES_OF_GIVEN_NAMES or _PATRONYMIC.search(name):
        return name
    parsed = parse(" ".join(parts))
    given, family = parsed.given, parsed.family
    if not given or len(family.rstrip(".")) < 2 or _NUMERAL.fullmatch(parsed.suffix):
        return name
    is_known = lexicon.is_given_name(given) or ("." in given and _INITIALS.fullmatch(given))
    if not (is_known or last_title) or lexicon.may_lead_with_surname(given, parts[-1]):
        return name
    is_surname = re.fullmatch(r"[^\W\d][^\d]*", family) and not family.islower()
    if not is_surname or not all(map(_is_middle_name, parsed.middle.split())):
        return name
    return " ".join([*titles, family])


def _is_middle_name(word: str) -> bool:
    """Tell a middle name from half a surname, as in García Márquez, Lloyd George or Ben David."""
    is_only_given = lexicon.is_given_name(word) and not lexicon.is_surname(word)
    return bool(_INITIALS.fullmatch(word)) or (is_only_given and bare(word) not in words.PARTICLES)


@lru_cache(maxsize=2**14)
def kind_of_name(name: str) -> Kind:
    """Say what a name stands for, where its own words show that."""
    parts = without_qualifier(name).split() or [name]
    head = bare(re.split(r" (?:of|for) ", " ".join(parts))[0].split()[-1])
    if len(parts) > 1 and without_legal_form(name) != name and not _is_credential(parts):
        return "organisation"
    if head.lower() == parts[-1]:  # a common noun, as in "the tenant"
        return lexicon.kind_of(lexicon.singular(head))
    if len(parts) > 1 and bare(parts[0]) in words.TITLES - {"st", "mt", "general"}:
        return "person"
    is_personal = lexicon.is_given_name(parts[0])
    if "_".join(parts) in lexicon.listed("place names"):
        is_also_personal = len(parts) == 1 and (is_personal or lexicon.is_surname(name))
        return "unknown" if is_also_personal else "place"
    kind = lexicon.kind_of(head)
    if is_personal:  # Victoria Station may be either, but Hill is a surname
        is_doubtful = len(parts) > 1 and not lexicon.is_surname(head) and kind != "person"
        return (
            (kind if len(parts) > 2 else "unknown")
            if is_doubtful and kind != "unknown"
            else "person"
        )
    if lexicon.is_surname(head) and len(parts) < 3 and head not in ("street", "road"):
        return "unknown"
    return "organisation" if kind == "unknown" and re.fullmatch(r"[A-Z]{3,5}", name) else kind


def _is_credential(parts: Sequence[str]) -> bool:
    """Say whether it is as in Ann Leith BA or Ben Sa, whose last word is no legal form."""
    return lexicon.is_given_name(parts[0]) and len(parts[-1]) == 2


def usual_pronoun(name: str) -> str | None:
    """Return he or she, if a title or the given name says which."""
    for part in name.split():
        if bare(part) in words.MALE_TITLES | words.MEN:
            return "he"
        if bare(part) in words.FEMALE_TITLES | words.WOMEN:
            return "she"
        if bare(part) not in words.TITLES and part.lower() != "the":
            is_surname = part == name.split()[-1] and (part != name or lexicon.is_surname(part))
            return None if is_surname else lexicon.pronoun_of_given_name(part)
    return None
