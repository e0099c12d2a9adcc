"""Penn Treebank trees: reading them, and finding a mention's head and grammatical role."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, takewhile
from typing import NamedTuple

from regbench.discourse import Role
from regbench.errors import InputError

MAX_NESTING = 200
TRACE = "-NONE-"
_NOMINAL = ("NP", "NML", "NX", "NAC", "WHNP")


@dataclass(eq=False)
class Node:
    label: str
    parent: "Node | None"
    start: int  # the leaves that it covers, traces included; `end` is exclusive
    end: int = 0
    word: str = ""
    children: list["Node"] = field(default_factory=list)

    @property
    def category(self) -> str:
        return self.label if self.label.startswith("-") else re.split("[-=]", self.label)[0]

    def walk(self) -> Iterator["Node"]:
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting += reversed(node.children)

    def leaves(self) -> list["Node"]:
        return [node for node in self.walk() if node.word]


def parse_tree(lines: Sequence[tuple[int, str]], place: str) -> Node:
    """Parse a tree from numbered lines. It may be wrapped anywhere, so only brackets count."""
    node = top = Node("", None, 0)
    leaves = depth = 0
    for number, line in lines:
        for token in re.findall(r"[()]|[^ \t()]+", line):
            if node is top and (token != "(" or top.children):
                raise InputError("the tree is unbalanced: it goes on after its end", place, number)
            if token == "(":
                node.children.append(Node("", node, leaves))
                node, depth = node.children[-1], depth + 1
                if depth > MAX_NESTING:
                    raise InputError(
                        f"the tree is over the limit of {MAX_NESTING} levels", place, number
                    )
            elif token == ")":
                node.end = leaves
                node, depth = node.parent or top, depth - 1
            elif not node.label:
                node.label = token
            elif node.word or node.children:
                raise InputError(f"the tree is unbalanced at {token!r}", place, number)
            else:
                node.word, leaves = token, leaves + 1
    if node is not top or not top.children:
        raise InputError(f"the tree is unbalanced: {depth} brackets stay open", place, lines[0][0])
    return top.children[0]


def mark_subjects(tree: Node) -> None:
    """Mark each subject by its place in the clause, if the tree has no function tags."""
    if any("-SBJ" in node.label for node in tree.walk()):
        return
    for clause in tree.walk():
        phrases = [child for child in clause.children if child.label == "NP"]
        if clause.label in ("SINV", "SQ"):  # "said Venn", "is she"
            subjects = phrases[-1:] if clause.label == "SINV" else phrases[:1]
        elif clause.label == "S":
            verbs = [child.start for child in clause.children if child.label == "VP"]
            subjects = [p for p in phrases if p.start < verbs[0]][-1:] if verbs else phrases[:1]
        else:
            continue
        for subject in subjects:
            subject.label = "NP-SBJ"


def _parts(tree: Node, start: int, end: int) -> tuple[Node, list[Node]]:
    """Return the lowest node over these leaves, and the largest nodes that make them up."""
    node = tree
    while inner := [c for c in node.children if c.start <= start and end <= c.end]:
        node = inner[0]

    def within(parent: Node) -> Iterator[Node]:
        for child in parent.children:
            if start <= child.start and child.end <= end:
                yield child
            elif child.start < end and start < child.end:
                yield from within(child)

    return node, list(within(node)) or [node]


def _spoken(nodes: list[Node]) -> list[Node]:
    return [node for node in nodes if any(leaf.label != TRACE for leaf in node.leaves())]


def _is_possessor(node: Node) -> bool:
    return _spoken(node.leaves())[-1].label in ("POS", "PRP$")


def _head(parts: list[Node]) -> Node:
    """Return the last noun of a flat phrase, or the head of a nested one's first noun phrase."""
    spoken = _spoken(parts)
    spoken = [part for part in spoken if not _is_possessor(part)] or spoken
    nouns = [part for part in spoken if part.word and part.label.startswith(("NN", "PRP"))]
    phrases = [part for part in spoken if part.category in ("NP", "WHNP")]
    phrases += [part for part in reversed(spoken) if part.category in _NOMINAL]
    content = [part for part in spoken if part.label[0].isalpha()]
    chosen = (nouns[-1:] or phrases[:1] or content[-1:] or spoken)[0]
    return chosen if chosen.word else _head(chosen.children)


def _conjunctions(parts: list[Node]) -> list[int]:
    """Return the leaves that join heads, but not modifiers as in "the oil and gas firm"."""
    parts = [part for part in _spoken(parts) if part.label != "POS"]
    matching = [
        part.start
        for place, part in enumerate(parts[1:-1], 1)
        if part.category in ("CC", "CONJP")
        and (
            parts[place + 1].category == "NP"
            or len(parts) == place + 2
            or all(rest.label.startswith("NNP") for rest in parts[place + 1 :])
        )
    ]
    is_wrapped = len(parts) > 0 and (parts[-1].category in ("NML", "NX") or len(parts) == 1)
    return matching or (_conjunctions(parts[-1].children) if is_wrapped else [])


class Analysis(NamedTuple):
    head: int
    role: Role
    conjunctions: list[int]
    appositive_heads: list[int]  # of the noun phrases that follow its first one after a comma


def analyse(tree: Node, start: int, end: int) -> Analysis:
    """Find the head, role and conjunctions of the mention from leaf `start` up to leaf `end`."""
    node, parts = _parts(tree, start, end)
    appositives = [b for a, b in pairwise(_spoken(parts)) if (a.label, b.category) == (",", "NP")]
    heads = [_head([phrase]).start for phrase in appositives]
    whole = not node.word and (node.start, node.end) == (start, end)
    role = _role(node if whole else _spoken(parts)[-1])
    return Analysis(_head(parts).start, role, _conjunctions(parts), heads)


def _role(last: Node) -> Role:
    """Find the role by climbing from the mention through the noun phrases around it."""
    node = last
    while node.parent and "SBJ" not in node.label and node.parent.category in _NOMINAL:
        later = [s for s in _spoken(node.parent.children) if s.start >= last.end]
        if _is_possessor(last) and later and later[0].label[0].isalpha():
            return "possessive"  # but in "Moody's said", nothing follows in its phrase
        nouns = takewhile(lambda sibling: sibling.category not in ("CC", ","), later)
        if any(sibling.label.startswith("NN") for sibling in nouns):
            return "other"  # it modifies a noun
        node = node.parent
    if "SBJ" in node.label:
        return "subject"
    governed = node.parent is not None and node.parent.category in ("VP", "PP")
    is_adverbial = re.search("-(TMP|LOC|ADV|PRD|EXT)", node.label)
    return "object" if governed and node.category in _NOMINAL and not is_adverbial else "other"
