"""OntoNotes' annotation, as both ONF and CoNLL-2012 give it: trees, names and coreference."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

from regbench.corpora.chains.annotated import ENTITY_TYPES, Annotated, Span, joined
from regbench.corpora.chains.treebank import TRACE, Node, analyse
from regbench.discourse import Word
from regbench.language.record import Language
from regbench.language.tokens import plain_quotes, spaces_after

_ESCAPES = {
    "-LRB-": "(",
    "-RRB-": ")",
    "-LSB-": "[",
    "-RSB-": "]",
    "-LCB-": "{",
    "-RCB-": "}",
    "-LAB-": "<",
    "-RAB-": ">",
    "-AMP-": "&",
    "\\/": "/",
    "\\*": "*",
}
_ESCAPE = re.compile("|".join(map(re.escape, _ESCAPES)))
_STRAIGHT = str.maketrans(
    {"\u201c": "``", "\u201e": "``", "\u2018": "``", "\u201d": "''", "\u2019": "'"}
)
_GENRE = re.compile(r"(?:^|[/:])(bc|bn|mz|nw|pt|tc|wb)/[^/]+/\d\d/[^/]+$")


class Link(NamedTuple):
    """A mention. Leaves count traces, and `last` is included."""

    section: int
    chain_type: str
    chain: str
    role: str
    sentence: int
    first: int
    last: int


class Name(NamedTuple):
    sentence: int
    type: str
    first: int
    last: int


@dataclass
class Annotation:
    """The three layers of one document's annotation."""

    trees: list[Node] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    names: list[Name] = field(default_factory=list)


def genre_of(path: str) -> str:
    """Return OntoNotes' two letters for a text's genre, as in nw/wsj/00/wsj_0001."""
    if genre := _GENRE.search(path):
        return genre[1]
    return "nw" if re.fullmatch(r"wsj_\d{4}", path) else ""


def treebank_words(escaped: Sequence[str], tags: Sequence[str], language: Language) -> list[Word]:
    """Return a sentence's tokens as words, spaced as a person would write them."""
    tokens = [_ESCAPE.sub(lambda escape: _ESCAPES[escape[0]], token) for token in escaped]
    spaces = spaces_after([token.translate(_STRAIGHT) for token in tokens], language)
    spaces[-1:] = [" "] if spaces else []
    for index, tag in enumerate(tags[1:-1], 1):
        if tag == "HYPH":
            spaces[index - 1] = spaces[index] = ""
    triples = zip(tokens, spaces, tags, strict=True)
    return [Word(plain_quotes(token), space, tag) for token, space, tag in triples]


def annotate(name: str, annotation: Annotation, language: Language) -> Annotated:
    """Drop the traces, and find each mention's head, role and type in its tree."""
    text = Annotated(name, language, paragraphs=[0] * len(annotation.trees))
    spoken_before = []  # for each leaf, how many words precede it
    for tree in annotation.trees:
        leaves = tree.leaves()
        spoken = [leaf for leaf in leaves if leaf.label != TRACE]
        text.sentences.append(
            treebank_words([s.word for s in spoken], [s.label for s in spoken], language)
        )
        spoken_before.append([0, *accumulate(leaf.label != TRACE for leaf in leaves)])
    text.text = " ".join(filter(None, map(joined, text.sentences)))
    names = {
        (name.sentence, leaf): name
        for name in annotation.names
        for leaf in range(name.first, name.last + 1)
    }
    for link in annotation.links:
        surface = spoken_before[link.sentence]
        start, end = surface[link.first], surface[link.last + 1]
        if link.chain_type != "IDENT" or start == end:
            is_ident = link.chain_type == "IDENT"
            chain = f"{link.section}-{link.chain}" if is_ident else ""
            text.unusable.append((chain, "trace" if is_ident else "part_of_apposition"))
            continue
        head, role, conjunctions, appositives = analyse(
            annotation.trees[link.sentence], link.first, link.last + 1
        )
        # A conjunction inside a name, as in "Marl & Co.", joins no mentions.
        coordinated = any((link.sentence, leaf) not in names for leaf in conjunctions)
        # "A spokesman, Jack Smith," is known by the name.
        heads = [head] if coordinated else [head, *appositives]
        head = next((leaf for leaf in heads if (link.sentence, leaf) in names), head)
        named = names.get((link.sentence, head))
        kind = ENTITY_TYPES.get(named.type, "abstract") if named else ""
        if (
            named
            and named.type == "NORP"
            and text.sentences[link.sentence][surface[head]].tag == "NNPS"
        ):
            kind = "person"  # the Democrats
        text.spans.append(
            Span(
                chain=f"{link.section}-{link.chain}",
                sentence=link.sentence,
                start=start,
                end=end,
                head=surface[head],
                role=role,
                type=kind,
                coordinated=coordinated,
            )
        )
    return text
