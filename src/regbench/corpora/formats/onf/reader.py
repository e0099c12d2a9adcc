"""OntoNotes files, and the PDTB parser's paragraph files, as annotated texts."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from pathlib import PurePosixPath
from typing import Any

from regbench.corpora.chains.annotated import ENTITY_TYPES, Annotated, Span, joined
from regbench.corpora.chains.delexicalise import Options, add_documents
from regbench.corpora.chains.treebank import TRACE, analyse
from regbench.corpora.formats.onf.parser import OnfFile, parse_onf
from regbench.corpora.reading import RawFile, Reading
from regbench.discourse import Word
from regbench.errors import InputError
from regbench.language.tokens import plain_quotes, spaces_after
from regbench.storage.decoding import decode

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
_STRAIGHT = str.maketrans({"\u201c": "``", "\u2018": "``", "\u201d": "''", "\u2019": "'"})
_GENRE = re.compile(r"(?:^|[/:])(bc|bn|mz|nw|pt|tc|wb)/[^/]+/\d\d/[^/]+$")


def read_onf(files: Iterable[RawFile], split: str = "", **options: Any) -> Reading:
    reading = Reading()

    def texts() -> Iterator[tuple[Annotated, str]]:
        firsts: dict[str, RawFile] = {}
        for file in files:
            name = PurePosixPath(file.name).stem
            first = firsts.setdefault(name, file)
            if first is not file and first.data != file.data:
                raise InputError(f"is a second, different copy of {first.place}", file.place)
            if first is not file:
                reading.skipped["document_repeated"] += 1
                continue
            text = annotate(name, parse_onf(decode(file.data, file.place), file.place))
            if genre := genre_of(file.place) or genre_of(name):
                text.metadata["domain"] = genre
            yield text, file.place

    add_documents(reading, texts(), Options(**options))
    return reading


def genre_of(path: str) -> str:
    """OntoNotes' two letters for it, as in nw/wsj/00/wsj_0001."""
    if genre := _GENRE.search(path):
        return genre[1]
    return "nw" if re.fullmatch(r"wsj_\d{4}", path) else ""


def treebank_words(escaped: Sequence[str], tags: Sequence[str]) -> list[Word]:
    """A sentence's tokens as words, with the spaces that a person would put between them."""
    tokens = [_ESCAPE.sub(lambda escape: _ESCAPES[escape[0]], token) for token in escaped]
    spaces = spaces_after([token.translate(_STRAIGHT) for token in tokens])
    spaces[-1:] = [" "] if spaces else []
    for index, tag in enumerate(tags[1:-1], 1):
        if tag == "HYPH":
            spaces[index - 1] = spaces[index] = ""
    triples = zip(tokens, spaces, tags, strict=True)
    return [Word(plain_quotes(token), space, tag) for token, space, tag in triples]


def annotate(name: str, file: OnfFile) -> Annotated:
    text = Annotated(name, paragraphs=[0] * len(file.trees))
    spoken_before = []  # for each leaf, how many words precede it
    for tree in file.trees:
        leaves = tree.leaves()
        spoken = [leaf for leaf in leaves if leaf.label != TRACE]
        text.sentences.append(treebank_words([s.word for s in spoken], [s.label for s in spoken]))
        spoken_before.append([0, *accumulate(leaf.label != TRACE for leaf in leaves)])
    text.text = " ".join(filter(None, map(joined, text.sentences)))
    names = {
        (name.sentence, leaf): name
        for name in file.names
        for leaf in range(name.first, name.last + 1)
    }
    for link in file.links:
        surface = spoken_before[link.sentence]
        start, end = surface[link.first], surface[link.last + 1]
        if link.chain_type != "IDENT" or start == end:
            is_ident = link.chain_type == "IDENT"
            chain = f"{link.section}-{link.chain}" if is_ident else ""
            text.unusable.append((chain, "trace" if is_ident else "part_of_apposition"))
            continue
        head, role, conjunctions, appositives = analyse(
            file.trees[link.sentence], link.first, link.last + 1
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


def read_paragraphs(files: Iterable[RawFile]) -> dict[str, list[int]]:
    """By document: the sentences, counted from 0, that open a paragraph."""
    collected = {}
    for file in files:
        lines = decode(file.data, file.place).split("\n")
        for number, line in enumerate(lines, 1):
            if line.strip() and not re.fullmatch(r"\d{1,9}", line.strip()):
                cause = f"{line.strip()[:40]!r} is not a sentence number"
                raise InputError(cause, file.place, number)
        collected[PurePosixPath(file.name).stem] = sorted(
            {int(line) for line in lines if line.strip()}
        )
    return collected
