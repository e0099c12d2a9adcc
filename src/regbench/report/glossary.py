"""What each corpus, system and measure is, and what to cite for it."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec

from regbench.corpora.catalogue import CORPORA
from regbench.evaluation.protocols import ALL_METRICS
from regbench.evaluation.variation import YARDSTICKS
from regbench.report import names
from regbench.systems.registry import built_in_titled


class Entry(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The head of glossary.toml describes the fields."""

    text: str
    cite: tuple[str, ...] = ()
    name: str = ""
    title: str = ""  # of a row that only a published table has
    reference: bool = False
    ours: bool = False


_ADDED = Entry(
    "Added in this run's config, as a system, a file of predictions or a variant. "
    "The notes under its table say how a variant differs from its base."
)


class Glossary(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    corpora: dict[str, Entry]
    systems: dict[str, Entry]
    measures: dict[str, Entry]


@cache
def glossary() -> Glossary:
    text = Path(__file__).with_name("glossary.toml").read_text(encoding="utf-8")
    corpora = {name: {"text": c.description, "cite": c.citation} for name, c in CORPORA.items()}
    return msgspec.convert(tomllib.loads(text) | {"corpora": corpora}, Glossary)


@cache
def _other_rows() -> dict[str, str]:
    """Return the titles of the rows that regbench shows but does not run."""
    titles = {name: entry.title for name, entry in glossary().systems.items() if entry.title}
    titles |= {name: yardstick.title for name, yardstick in YARDSTICKS.items()}
    for corpus in CORPORA.values():
        titles |= corpus.published_titles
    return titles


def system_entry(system: str, title: str = "") -> Entry:
    """Look up a row. A user's own, even one named bert, is told apart by its title."""
    if built_in_titled(system, title):  # llm-large is a further row of llm
        return glossary().systems.get(system) or glossary().systems[system.partition("-")[0]]
    is_known = system in _other_rows() and title in ("", _other_rows()[system])
    return glossary().systems[system] if is_known else _ADDED


def measure_name(measure: str) -> str:
    """Name a measure as it stands inside a sentence."""
    entry = glossary().measures.get(measure)
    return entry.name if entry and entry.name else names.in_a_sentence(measure)


class Term(NamedTuple):
    anchor: str
    title: str
    entry: Entry


class Terms:
    """The systems and measures of one page. It keeps track of those that have been explained."""

    def __init__(self, titles: Iterable[tuple[str, str]]) -> None:
        """Index every measure, and each system of `titles` by its title."""
        self._by_spelling: dict[str, Term] = {}
        self._explained: set[str] = set()
        for system, title in [*_other_rows().items(), *titles]:
            entry = system_entry(system, title)
            kind = "added" if entry is _ADDED else "system"
            self._by_spelling[title] = Term(f"{kind}-{system}", title, entry)
        for measure, entry in glossary().measures.items():
            name = measure_name(measure)
            name = name[0].upper() + name[1:]
            heading = names.heading(measure) if measure in ALL_METRICS else name
            short = heading.removesuffix(" ↓")
            title = name if short.rstrip(".") in name else f"{name} ({short})"
            term = Term(f"measure-{measure}", title, entry)
            self._by_spelling |= dict.fromkeys([name, heading, names.spelt_out(measure)], term)
        longest_first = sorted(self._by_spelling, key=len, reverse=True)
        self._pattern = re.compile(
            rf"(?<![\w+-])({'|'.join(map(re.escape, longest_first))})(?![\w+-])"
        )

    def split(self, text: str) -> list[tuple[str, Term | None]]:
        """Split a text into parts, each with its term if it is one."""
        return [(part, self._by_spelling.get(part)) for part in self._pattern.split(text) if part]

    def first_met(self, texts: Iterable[str]) -> list[Term]:
        """List the terms of these texts that no earlier call has: systems, then measures."""
        met = dict.fromkeys(term for text in texts for _, term in self.split(text) if term)
        new = [term for term in met if term.anchor not in self._explained]
        self._explained.update(term.anchor for term in new)
        return sorted(new, key=lambda term: term.anchor.startswith("measure"))
