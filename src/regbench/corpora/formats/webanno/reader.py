"""Reads the coreference of WebAnno TSV 3, from chain layers or from relations between spans."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise, zip_longest
from typing import Any

from regbench.corpora.chains.delexicalise import Options
from regbench.corpora.formats.webanno import document_of
from regbench.corpora.formats.webanno.parser import Layer, Row, Table, parse_webanno, unescaped
from regbench.corpora.reading import RawFile, Reading
from regbench.corpora.standoff.marked import (
    Markable,
    MarkedText,
    Piece,
    entity_type,
    is_coreference,
    is_other_relation,
)
from regbench.corpora.standoff.reading import read_marked, require_links
from regbench.errors import InputError
from regbench.language.record import Language
from regbench.language.registry import ENGLISH

_STACKED = re.compile(r"(?:\\.|[^|\\])+")
_NUMBERED = re.compile(r"((?:\\.|[^\\])*?)(?:\[(\d{1,9})\])?")
_CHAIN_LINK = re.compile(r"(.*)->(\d{1,9})-(\d{1,9})")
_SOURCE = re.compile(r"([\d.-]+)(?:\[(\d{1,9})(?:_(\d{1,9}))?\])?")
_OF_EVERY_WORD = ("Token", "POS", "Lemma")  # layers whose spans are no mentions until linked


@dataclass
class _Span:
    rows: list[Row] = field(default_factory=list)
    values: list[str] = field(default_factory=list)
    first_column: int = 0  # the first that has it

    def markable(self, left_out: str = "") -> Markable:
        kind = next(filter(None, map(entity_type, self.values)), "")
        return Markable(tuple(row.stretch for row in self.rows), kind, left_out=left_out)


def read_webanno(
    files: Iterable[RawFile], split: str = "", language: Language = ENGLISH, **options: Any
) -> Reading:
    texts = [
        _marked(document_of(file) + (f"-{number}" if number > 1 else ""), file, table)
        for file in files
        for number, table in enumerate(parse_webanno(file), 1)
    ]
    require_links(texts, "a chain layer, or relations with a name such as Coreference or Coref")
    return read_marked(texts, language, Options(**options))


def _stacked(row: Row, column: int) -> list[str]:
    return [] if row.cells[column] == "_" else _STACKED.findall(row.cells[column])


def _marked(name: str, file: RawFile, table: Table) -> MarkedText:
    marked = MarkedText(name, file, table.text, table.line, sentence_starts=set(table.gaps))
    # What stands between sentences is not saved, but a paragraph leaves a wider gap.
    usual = max(1, min(list(table.gaps.values())[1:], default=1))
    marked.paragraph_starts = {start for start, gap in table.gaps.items() if gap > usual}
    layers = {layer.short_name: layer for layer in table.layers}
    columns = layers["POS"].columns if "POS" in layers else {}
    tags = [columns[feature] for feature in ("coarseValue", "PosValue") if feature in columns]
    for row in (row for row in table.rows if row.is_token):
        values = (unescaped(row.cells[n]) for n in tags if row.cells[n] not in ("_", "*"))
        marked.tokens.append(Piece(*row.stretch, next(values, "")))
    if "NamedEntity" in layers:
        names = (span.markable() for span in _spans(table, layers["NamedEntity"]).values())
        marked.names = [name for name in names if name.type]

    chains = [layer for layer in table.layers if layer.kind == "CH"]
    named = [layer for layer in chains if is_coreference(layer.short_name)]
    _add_relations(marked, table)
    for layer in named or ([] if marked.links else chains):
        _add_chains(marked, table, layer)
    return marked


def _add_chains(marked: MarkedText, table: Table, layer: Layer) -> None:
    """Add a chain layer's mentions. Each has the label of its link to the next."""
    if not {"referenceRelation", "referenceType"} <= layer.columns.keys():
        cause = f"the chain layer {layer.short_name} lacks referenceType or referenceRelation"
        raise InputError(cause, marked.file.place, table.line)
    spans: dict[tuple[int, int], _Span] = {}
    labels = {}
    for row in table.rows:
        cells = (_stacked(row, layer.columns[f]) for f in ("referenceRelation", "referenceType"))
        for cell, kind in zip_longest(*cells, fillvalue=""):
            if not (link := _CHAIN_LINK.fullmatch(cell)):
                cause = f"{cell or '_'!r} should be a link of a chain, such as '*->1-2'"
                raise InputError(cause, marked.file.place, row.line)
            key = int(link[2]), int(link[3])
            labels[key] = unescaped(link[1])
            spans.setdefault(key, _Span([], [kind.partition("[")[0]])).rows.append(row)
    indices = {key: index for index, key in enumerate(sorted(spans), len(marked.mentions))}
    marked.mentions += [spans[key].markable() for key in indices]
    for first, second in pairwise(indices):
        if first[0] == second[0] and is_other_relation(labels[first]):
            marked.other_links[labels[first]] += 1
        elif first[0] == second[0]:
            marked.links.append((indices[first], indices[second]))


def _spans(table: Table, layer: Layer) -> dict[str, _Span]:
    """Return a span layer's annotations, each under its number or else under its row's id."""
    features = list(layer.columns)
    roles = {n for n, feature in enumerate(features) if feature.startswith("ROLE_")}
    # A slot feature has two columns, whose numbers are those of other annotations.
    plain = [layer.columns[f] for n, f in enumerate(features) if not {n, n - 1} & roles]
    spans: dict[str, _Span] = {}
    for row in table.rows:
        for column in plain or [min(layer.columns.values())]:
            for value in filter(None, map(_NUMBERED.fullmatch, _stacked(row, column))):
                span = spans.setdefault(value[2] or row.id, _Span(first_column=column))
                span.rows += [] if span.rows and span.rows[-1] is row else [row]
                span.values.append(value[1])
    return spans


def _relations(table: Table, layer: Layer, place: str) -> Iterator[tuple[list[str], str, str, Row]]:
    """Yield each relation's labels, the keys of its two spans, and its row."""
    *features, base = layer.columns.values()
    for row in table.rows:
        values = [_stacked(row, column) for column in features]
        for n, cell in enumerate(_stacked(row, base)):
            if not (source := _SOURCE.fullmatch(cell)):
                cause = f"{cell!r} should be where a relation starts, such as '1-2' or '1-2[3_4]'"
                raise InputError(cause, place, row.line)
            labels = [unescaped(v[n].partition("[")[0]) for v in values if v[n:] and v[n] != "*"]
            start, end = ((number or "").lstrip("0") for number in source.groups()[1:])
            yield labels, start or source[1], end or row.id, row


def _add_relations(marked: MarkedText, table: Table) -> None:
    """Add the relations that are coreference, with all spans of the layers that they join."""
    indices: dict[str, dict[str, int]] = {}  # of the mentions, by their layer and key
    for layer in (layer for layer in table.layers if layer.kind == "RL"):
        is_named, links = is_coreference(layer.short_name), []
        for labels, start, end, row in _relations(table, layer, marked.file.place):
            is_identity = is_named or any(map(is_coreference, labels))
            if is_identity and not any(map(is_other_relation, labels)):
                links.append((start, end, row))
            elif layer.short_name != "Dependency":
                marked.other_links[labels[0] if labels else layer.short_name] += 1
        # A text may have only singletons. But beside chains, such a layer is merely not in use.
        if not links and (not is_named or any(other.kind == "CH" for other in table.layers)):
            continue
        base = list(layer.columns)[-1].removeprefix("BT_")
        declared = next((other for other in table.layers if other.name == base), None)
        linked = {key for start, end, _ in links for key in (start, end)}
        if declared is None or declared.short_name in _OF_EVERY_WORD:
            spans = {row.id: _Span([row]) for row in table.rows if row.id in linked}
        else:
            spans = _spans(table, declared)
        known = indices.setdefault(base, {})
        first_column = min((span.first_column for span in spans.values()), default=0)
        for key in (key for key in spans if key not in known):
            # OntoGUM deletes a mention from the first columns, and leaves it in the others.
            is_remnant = spans[key].first_column > first_column and key not in linked
            known[key] = len(marked.mentions)
            marked.mentions.append(spans[key].markable("half_deleted" if is_remnant else ""))
        for start, end, row in links:
            for key in (key for key in (start, end) if key not in known):
                cause = f"has a relation with the span {key}, which no row marks"
                raise InputError(cause, marked.file.place, row.line)
            marked.links.append((known[start], known[end]))
