"""OntoNotes files, and the PDTB parser's paragraph files, as annotated texts."""

import re
from collections.abc import Iterable
from itertools import accumulate
from pathlib import PurePosixPath
from typing import Any

from regbench.corpora.annotated import Annotated, Span, joined
from regbench.corpora.delexicalise import Options, add_document
from regbench.corpora.onf_file import OnfFile, parse_onf
from regbench.corpora.reading import RawFile, Reading
from regbench.corpora.treebank import TRACE, Node, analyse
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
_TYPES = {
    "PERSON": "person",
    "ORG": "organization",
    "EVENT": "event",
    **dict.fromkeys(["GPE", "LOC", "FAC"], "place"),
    **dict.fromkeys(["DATE", "TIME"], "time"),
    **dict.fromkeys(["PRODUCT", "WORK_OF_ART"], "object"),
}


def read_onf(files: Iterable[RawFile], split: str = "", **options: Any) -> Reading:
    reading = Reading()
    places: dict[str, str] = {}
    for file in files:
        name = PurePosixPath(file.name).stem
        if places.setdefault(name, file.place) != file.place:
            raise InputError(f"is a second copy of {places[name]}", file.place)
        parsed = parse_onf(decode(file.data, file.place), file.place)
        text = annotate(name, parsed)
        appositions = sum(link.chain_type == "APPOS" for link in parsed.links)
        reading.counts["mentions"] += len(parsed.links) - len(text.spans)
        reading.skipped["part_of_apposition"] += appositions
        reading.skipped["trace"] += len(parsed.links) - len(text.spans) - appositions
        add_document(reading, text, Options(**options), file.place)
    return reading


def _words(leaves: list[Node]) -> list[Word]:
    tokens = [_ESCAPE.sub(lambda escape: _ESCAPES[escape[0]], leaf.word) for leaf in leaves]
    spaces = [
        space if index < len(tokens) - 1 else " "
        for index, space in enumerate(spaces_after(tokens))
    ]
    for index, leaf in enumerate(leaves[1:-1], 1):
        if leaf.label == "HYPH":
            spaces[index - 1] = spaces[index] = ""
    triples = zip(tokens, spaces, leaves, strict=True)
    return [Word(plain_quotes(token), space, leaf.label) for token, space, leaf in triples]


def annotate(name: str, file: OnfFile) -> Annotated:
    text = Annotated(name, paragraphs=[0] * len(file.trees))
    spoken_before = []  # for each leaf, how many words precede it
    for tree in file.trees:
        leaves = tree.leaves()
        text.sentences.append(_words([leaf for leaf in leaves if leaf.label != TRACE]))
        spoken_before.append([0, *accumulate(leaf.label != TRACE for leaf in leaves)])
    text.text = " ".join(filter(None, map(joined, text.sentences)))
    names = {
        (found.sentence, leaf): found
        for found in file.names
        for leaf in range(found.first, found.last + 1)
    }
    for link in file.links:
        surface = spoken_before[link.sentence]
        start, end = surface[link.first], surface[link.last + 1]
        if link.chain_type != "IDENT" or start == end:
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
        kind = _TYPES.get(named.type, "abstract") if named else ""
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
    found = {}
    for file in files:
        lines = decode(file.data, file.place).split("\n")
        for number, line in enumerate(lines, 1):
            if line.strip() and not line.strip().isdecimal():
                raise InputError(f"{line.strip()!r} is not a sentence number", file.place, number)
        found[PurePosixPath(file.name).stem] = sorted({int(line) for line in lines if line.strip()})
    return found
