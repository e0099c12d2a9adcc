"""Penn Treebank trees: reading them, and finding a mention's head and grammatical role."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from regbench.corpora.reading import MAX_NESTING
from regbench.discourse import Role
from regbench.errors import InputError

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
    """`lines` are numbered. A deep tree is wrapped anywhere, so only brackets count."""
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


def _parts(tree: Node, start: int, end: int) -> tuple[Node, list[Node]]:
    """The lowest node over these leaves, and the largest nodes that make them up."""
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


def _head(parts: list[Node]) -> Node:
    """The last noun of a flat phrase; of a nested one, the head of its first noun phrase."""
    spoken = [part for part in parts if any(leaf.label != TRACE for leaf in part.leaves())]
    nouns = [part for part in spoken if part.word and part.label.startswith(("NN", "PRP"))]
    phrases = [part for part in spoken if part.category in _NOMINAL]
    content = [part for part in spoken if part.label[0].isalpha() and part.label != "POS"]
    chosen = (nouns[-1:] or phrases[:1] or content[-1:] or spoken)[0]
    return chosen if chosen.word else _head(chosen.children)


def analyse(tree: Node, start: int, end: int) -> tuple[int, Role, bool]:
    """The head leaf, the role, and whether the mention is a coordination."""
    node, parts = _parts(tree, start, end)
    last = [leaf for part in parts for leaf in part.leaves() if leaf.label != TRACE][-1]
    joins = [i for i, part in enumerate(parts) if part.label == "CC" and 0 < i < len(parts) - 1]
    # In "the hotel and gaming company" only the modifiers are joined.
    coordinated = any(
        parts[i + 1].category == "NP" or (len(parts) == i + 2 and parts[i + 1].label[:2] == "NN")
        for i in joins
    )
    role = "possessive" if last.label in ("POS", "PRP$") else _role(node, start, end)
    return _head(parts).start, role, coordinated


def _role(node: Node, start: int, end: int) -> Role:
    if node.word and node.parent and node.parent.children[-1] is not node:
        return "other"  # a modifier
    if not node.word and end < node.end and start > node.start:
        return "other"
    while node.parent and "SBJ" not in node.label and node.parent.category in _NOMINAL:
        node = node.parent
    if "SBJ" in node.label:
        return "subject"
    governed = node.parent is not None and node.parent.category in ("VP", "PP")
    is_adverbial = re.search("-(TMP|LOC|ADV|PRD|EXT)", node.label)
    return "object" if governed and node.category in _NOMINAL and not is_adverbial else "other"
