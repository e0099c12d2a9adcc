"""Reads brat's standoff format (https://brat.nlplab.org/standoff.html)."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from regbench.corpora.chains.annotated import LITBANK_FORMS
from regbench.corpora.chains.delexicalise import Options
from regbench.corpora.formats.brat import is_annotation
from regbench.corpora.reading import RawFile, Reading
from regbench.corpora.standoff.marked import (
    Markable,
    MarkedText,
    Stretch,
    entity_type,
    is_coreference,
)
from regbench.corpora.standoff.offsets import Quote, locate
from regbench.corpora.standoff.reading import read_marked, require_links
from regbench.errors import InputError
from regbench.language.record import Language
from regbench.language.registry import ENGLISH
from regbench.storage.decoding import decode_verbatim
from regbench.storage.tables import unquoted_cells

_PART = r"\d{1,9} +\d{1,9}"
_SPAN = re.compile(rf"(T\d\S*)\s+(\S+) +({_PART}(?:; ?{_PART})*)(?:\s+(.*))?")
_RELATION = re.compile(r"R\d\S*\s+(\S+)\s+\S+:(\S+)\s+\S+:(\S+)(?:\t.*)?")
_EQUIVALENCE = re.compile(r"\*\s+(\S+)((?: +\S+)+)(?:\t.*)?")
_EVENT = re.compile(r"(E\d\S*)\s+\S+:(\S+).*")
_UNUSED = re.compile(r"([AMN]\d\S*\s|#).*")  # attributes, normalisations and notes
_NAMED_ENTITY = re.compile(r".+-\d+")  # LitBank's, as in Harry-1


@dataclass
class _Annotation:
    labels: dict[str, str] = field(default_factory=dict)  # of each span, by its id
    quotes: dict[str, Quote] = field(default_factory=dict)  # likewise
    triggers: dict[str, str] = field(default_factory=dict)  # each event's span, by its id
    links: list[tuple[str, list[str], int]] = field(default_factory=list)  # label, ids and line


def read_brat(
    files: Iterable[RawFile], split: str = "", language: Language = ENGLISH, **options: Any
) -> Reading:
    texts = [_marked(annotation, text) for annotation, text in _pairs(list(files))]
    require_links(texts, "R or * lines of a type such as Coreference, Coref or Equiv")
    return read_marked(texts, language, Options(**options))


def _pairs(files: list[RawFile]) -> Iterator[tuple[RawFile, RawFile]]:
    """Pair each .ann file with the text beside it, or else with the only text of its name."""
    texts = defaultdict(list)
    for file in (file for file in files if not is_annotation(file)):
        texts[file.path.stem].append(file)
    for file in filter(is_annotation, files):
        namesakes = texts[file.path.stem]
        fitting = [text for text in namesakes if text.path.parent == file.path.parent] or namesakes
        if len(fitting) != 1:
            raise InputError(f"needs its text, {file.path.stem}.txt, beside it", file.place)
        yield file, fitting[0]


def _parse(file: RawFile) -> _Annotation:
    found = _Annotation()
    for number, line in enumerate(map(str.strip, unquoted_cells(file.text().split("\n"))), 1):
        if span := _SPAN.fullmatch(line):
            offsets = [int(offset) for offset in re.findall(r"\d+", span[3])]
            parts = tuple(zip(offsets[::2], offsets[1::2], strict=True))
            if span[1] in found.quotes and found.quotes[span[1]].parts != parts:
                cause = f"{span[1]} is already the id of line {found.quotes[span[1]].line}"
                raise InputError(cause, file.place, number)
            if any(start > end for start, end in parts):
                raise InputError(f"{span[1]} ends before it starts", file.place, number)
            found.labels[span[1]] = span[2]
            found.quotes[span[1]] = Quote(parts, span[4] or "", number)
        elif relation := _RELATION.fullmatch(line):
            found.links.append((relation[1], [relation[2], relation[3]], number))
        elif equivalence := _EQUIVALENCE.fullmatch(line):
            found.links.append((equivalence[1], equivalence[2].split(), number))
        elif event := _EVENT.fullmatch(line):
            found.triggers[event[1]] = event[2]
        elif line and not _UNUSED.fullmatch(line):
            cause = (
                f"{line[:40]!r} is not one of brat's lines, such as 'T1<tab>PER 0 3<tab>Ann' or "
                "'R1<tab>Coreference Arg1:T2 Arg2:T1'"
            )
            raise InputError(cause, file.place, number)
    return found


def _marked(file: RawFile, source: RawFile) -> MarkedText:
    found = _parse(file)
    verbatim, _ = decode_verbatim(source.data, source.place)
    text, located = locate(verbatim, list(found.quotes.values()), file.place, source.path.name)
    marked = MarkedText(file.path.stem, file, text)
    indices = _add_mentions(marked, found.labels, dict(zip(found.quotes, located, strict=True)))
    for label, ids, line in found.links:
        if not is_coreference(label):
            marked.other_links[label] += 1
            continue
        spans = [found.triggers.get(name, name) for name in ids]
        for name in (name for name in spans if name not in indices):
            raise InputError(f"links {name}, which no line marks", file.place, line)
        marked.links += pairwise(indices[name] for name in spans)
    linked = {index for link in marked.links for index in link}
    for index in {indices[name] for name in found.triggers.values() if name in indices} - linked:
        marked.mentions[index] = marked.mentions[index]._replace(left_out="event_trigger")
    return marked


def _add_mentions(
    marked: MarkedText, labels: dict[str, str], places: dict[str, tuple[Stretch, ...]]
) -> dict[str, int]:
    """Add the spans as mentions, and return the index of each id.

    LitBank has no links. It marks each mention twice: with its form and type, and with its entity.
    """
    typed = {places[name]: name for name in labels if not _NAMED_ENTITY.fullmatch(labels[name])}
    seconds = [n for n in labels if _NAMED_ENTITY.fullmatch(labels[n]) and places[n] in typed]
    indices = {}
    for name in sorted(labels.keys() - seconds, key=lambda name: (places[name], labels[name])):
        form, _, kind = labels[name].partition("_")
        indices[name] = len(marked.mentions)
        marked.mentions.append(
            Markable(places[name], entity_type(kind), LITBANK_FORMS[form])
            if kind and form in LITBANK_FORMS
            else Markable(places[name], entity_type(labels[name]))
        )
    entities = defaultdict(list)
    for name in seconds:
        indices[name] = indices[typed[places[name]]]
        entities[labels[name]].append(indices[name])
    marked.links += [link for members in entities.values() for link in pairwise(members)]
    return indices
