"""One OntoNotes Normal Form file: its sentences, trees, leaves, names and coreference chains."""

import re
from collections import Counter

from regbench.corpora.chains.ontonotes import (
    Annotation,
    Link,
    Name,
)
from regbench.corpora.chains.treebank import parse_tree
from regbench.errors import InputError

Lines = list[tuple[int, str]]
# Wrapped text can look like anything, so these go by the column in which a line starts.
_LEAF = re.compile(r" {4}(\d{1,9})(?: +(\S.*?))? *")
_ANNOTATION = re.compile(r" {8}[! ][* ] (coref|name): +(.*)")
_COREF = re.compile(r"(IDENT|APPOS) +(?:(HEAD|ATTRIB) +)?(\S+) +(\d{1,9})-(\d{1,9}).*")
_NAME = re.compile(r"(\S+) +(\d{1,9})-(\d{1,9}).*")
_CHAIN = re.compile(r" {4}Chain (\S+) \((\w+)\) *")
_MEMBER = re.compile(r" {8}(?:(HEAD|ATTRIB) +| {7})(\d{1,9})\.(\d{1,9})-(\d{1,9}).*")


def parse_onf(text: str, place: str) -> Annotation:
    blocks: list[Lines] = []
    for number, line in enumerate(text.rstrip().split("\n"), 1):
        if line.rstrip() in ("-" * 120, "=" * 120):
            blocks.append([])
        if blocks:
            blocks[-1].append((number, line))
        elif line.strip():
            raise InputError("is not ONF, which starts with a rule of 120 dashes", place, number)
    if not blocks:
        raise InputError("is empty", place, 1)
    parser = _Parser(place)
    for block in blocks:
        (parser.sentence if block[0][1].startswith("-") else parser.chains)(block)
    for link, number in parser.pending:
        cause = f"chain {link.chain} is in no chain block, so the file is cut short"
        raise InputError(cause, place, number)
    return parser.annotation


def _last_leaf(first: str, last: str) -> int:
    """Read a span's end. A span that fills its column runs into text that may start with digits."""
    return int(last[:3] if len(first) == 3 else last)


class _Parser:
    def __init__(self, place: str) -> None:
        self.place = place
        self.annotation = Annotation()
        self.pending: list[tuple[Link, int]] = []  # coref lines since the last chain block

    def sentence(self, block: Lines) -> None:
        fields: dict[str, Lines] = {}
        body: Lines = []
        for number, line in block[1:]:
            if line[:1].strip() and line.rstrip().endswith(":"):
                body = fields[line.rstrip()] = []
            elif not line.startswith("-") and line.strip():
                body.append((number, line))
        for heading in ("Tree:", "Leaves:"):
            if not fields.get(heading):
                cause = f"the sentence has nothing under {heading!r}, so the file is cut short"
                raise InputError(cause, self.place, block[-1][0])
        tree = parse_tree(fields["Tree:"], self.place)
        self.annotation.trees.append(tree)
        words = [leaf.word for leaf in tree.leaves()]
        count = 0
        is_wrapped = False  # a word too long for its line stands alone on the next
        for number, line in fields["Leaves:"]:
            if is_wrapped and line.strip() == words[count - 1]:
                is_wrapped = False
            elif leaf := _LEAF.fullmatch(line):
                is_wrapped = leaf[2] is None
                if int(leaf[1]) != count or count == len(words):
                    cause = f"leaf {leaf[1]} does not match the tree, which has {len(words)} leaves"
                    raise InputError(cause, self.place, number)
                count += 1
            elif annotation := _ANNOTATION.fullmatch(line):
                self._annotation(annotation[1], annotation[2], number)
        if count < len(words):
            cause = f"only {count} of the tree's {len(words)} leaves are listed; is it cut short?"
            raise InputError(cause, self.place, block[-1][0])

    def _annotation(self, kind: str, value: str, number: int) -> None:
        sentence = len(self.annotation.trees) - 1
        match = (_COREF if kind == "coref" else _NAME).fullmatch(value)
        if match is None:
            raise InputError(f"cannot read this {kind} line", self.place, number)
        first, last = int(match.groups()[-2]), _last_leaf(*match.groups()[-2:])
        self._check_span(sentence, first, last, number)
        if kind == "coref":
            link = Link(-1, match[1], match[3], match[2] or "IDENT", sentence, first, last)
            self.pending.append((link, number))
        else:
            self.annotation.names.append(Name(sentence, match[1], first, last))

    def _check_span(self, sentence: int, first: int, last: int, number: int) -> None:
        if sentence >= len(self.annotation.trees):
            raise InputError(f"there is no sentence {sentence}", self.place, number)
        if not first <= last < (size := self.annotation.trees[sentence].end):
            cause = f"the span {first}-{last} points outside its sentence of {size} leaves"
            raise InputError(cause, self.place, number)

    def chains(self, block: Lines) -> None:
        heading = (
            re.match(r"Coreference chains for section (\d{1,9}):", block[1][1])
            if block[1:]
            else None
        )
        if heading is None:
            raise InputError("the chain block has no heading", self.place, block[0][0])
        listed: list[tuple[Link, int]] = []
        chain = kind = ""
        for number, line in block[2:]:
            if header := _CHAIN.fullmatch(line):
                chain, kind = header.groups()
            elif member := _MEMBER.fullmatch(line):
                sentence, first = int(member[2]), int(member[3])
                last = _last_leaf(member[3], member[4])
                self._check_span(sentence, first, last, number)
                link = Link(-1, kind, chain, member[1] or "IDENT", sentence, first, last)
                listed.append((link, number))
        for this, other, cause in (
            (listed, self.pending, "has no coref line under its leaf"),
            (self.pending, listed, "is missing from the chain block; is the file cut short?"),
        ):
            unmatched = Counter(link for link, _ in this) - Counter(link for link, _ in other)
            for link, number in this:
                if link in unmatched:
                    raise InputError(
                        f"this mention of chain {link.chain} {cause}", self.place, number
                    )
        self.annotation.links += [link._replace(section=int(heading[1])) for link, _ in listed]
        self.pending = []
