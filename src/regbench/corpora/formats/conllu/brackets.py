"""CorefUD's `Entity=` brackets: from what each node opens and closes to whole mentions."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from regbench.errors import InputError

_BRACKET = re.compile(r"\(([^()]+)(\))?|([^()]+)\)")
_PART = re.compile(r"(.+)\[(\d{1,9})/(\d{1,9})\]")
_NAMES = {"GRP": "eid", "entity": "etype"}  # as older releases of GUM call them


class Node(NamedTuple):
    """A word, or an empty node, which stands before the word with its index."""

    sentence: int
    word: int
    is_empty: bool
    line: int


@dataclass
class Bracketed:
    """A mention as the brackets give it, which may be in several parts."""

    chain: str
    type: str
    head: int  # among its nodes, from 1; 0 if the file does not say
    parts_expected: int
    line: int
    parts: list[range] = field(default_factory=list)  # of `Brackets.nodes`


def declared_fields(declaration: str, place: str, line: int) -> list[str]:
    """Return the fields of an opening bracket, as `# global.Entity` declares them."""
    fields = [_NAMES.get(name, name) for name in declaration.split("-")]
    if "eid" not in fields:
        raise InputError("global.Entity names no field eid or GRP for the chain", place, line)
    return fields


def _undeclared_fields(values: list[str]) -> list[str]:
    """Tell the fields by their values: GUM once wrote the type first, as in (person-1."""
    type_is_first = len(values) > 1 and values[0].isalpha() and values[1].isdecimal()
    return ["etype", "eid"] if type_is_first else ["eid", "etype"]


class Brackets:
    """The mentions of one document, in the order in which they close."""

    def __init__(self, place: str) -> None:
        self.place = place
        self.nodes: list[Node] = []
        self.mentions: list[Bracketed] = []
        # A mention may hold another of its own chain, so each id has a stack.
        self._open: defaultdict[str, list[tuple[Bracketed, int]]] = defaultdict(list)
        self._between_parts: defaultdict[str, list[Bracketed]] = defaultdict(list)

    def add(self, node: Node, brackets: str, fields: list[str] | None) -> None:
        self.nodes.append(node)
        if not brackets:
            return
        if _BRACKET.sub("", brackets):
            raise InputError(
                f"cannot read the brackets of Entity={brackets}", self.place, node.line
            )
        for opening, closes_at_once, closing in _BRACKET.findall(brackets):
            values = (opening or closing).split("-")
            named = dict(zip(fields or _undeclared_fields(values), values, strict=False))
            name = values[0] if closing and len(values) == 1 else named.get("eid")
            if not name:
                cause = f"Entity={brackets} lacks the chain's id, by the order of global.Entity"
                raise InputError(cause, self.place, node.line)
            if opening:
                self._open[name].append((self._opened(name, named, node), len(self.nodes) - 1))
            if closing or closes_at_once:
                self._close(name, node)

    def _opened(self, name: str, named: dict[str, str], node: Node) -> Bracketed:
        part = _PART.fullmatch(name)
        chain, number, total = (part[1], int(part[2]), int(part[3])) if part else (name, 1, 1)
        if number == 1:
            head = int(named["head"]) if re.fullmatch(r"\d{1,9}", named.get("head", "")) else 0
            return Bracketed(chain, named.get("etype", ""), head, total, node.line)
        waiting = self._between_parts[chain]
        for index in reversed(range(len(waiting))):
            if (len(waiting[index].parts) + 1, waiting[index].parts_expected) == (number, total):
                return waiting.pop(index)
        cause = f"opens part {number} of a mention of {chain} that has no part {number - 1}"
        raise InputError(cause, self.place, node.line)

    def _close(self, name: str, node: Node) -> None:
        if not self._open[name]:
            raise InputError(f"closes a mention of {name} that is not open", self.place, node.line)
        mention, start = self._open[name].pop()
        mention.parts.append(range(start, len(self.nodes)))
        is_whole = len(mention.parts) >= mention.parts_expected
        (self.mentions if is_whole else self._between_parts[mention.chain]).append(mention)

    def finish(self) -> None:
        for mention, start in (item for stack in self._open.values() for item in stack):
            cause = f"the mention of {mention.chain} that opens here does not close"
            raise InputError(cause, self.place, self.nodes[start].line)
        for mention in (item for waiting in self._between_parts.values() for item in waiting):
            cause = (
                f"the mention of {mention.chain} that opens here has only {len(mention.parts)} "
                f"of its {mention.parts_expected} parts"
            )
            raise InputError(cause, self.place, mention.line)

    def nodes_of(self, mention: Bracketed) -> list[Node]:
        return [self.nodes[index] for part in mention.parts for index in part]
