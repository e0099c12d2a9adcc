"""CoNLL-U with coreference in `Entity=`, as GUM and CorefUD have it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from typing import Any

from regbench.corpora.chains.annotated import (
    ENTITY_TYPES,
    Annotated,
    Parse,
    Span,
    joined,
    with_possessive_endings,
)
from regbench.corpora.chains.delexicalise import Options, add_documents
from regbench.corpora.chains.zeros import why_no_slot, zero_role
from regbench.corpora.formats.conllu.brackets import Bracketed, Node
from regbench.corpora.formats.conllu.parser import ConlluDocument, Row, parse_conllu
from regbench.corpora.formats.file_ids import tell_namesakes_apart
from regbench.corpora.reading import WITHOUT_ID, RawFile, Reading
from regbench.discourse import Role, Word
from regbench.errors import InputError
from regbench.language.forms import EMPTY
from regbench.language.record import Language
from regbench.language.registry import ENGLISH

_ROLES: dict[str, Role] = {
    "nsubj": "subject",
    "csubj": "subject",
    **dict.fromkeys(["obj", "iobj", "obl", "nmod"], "object"),
    **dict.fromkeys(["nmod:poss", "det:poss"], "possessive"),
    **dict.fromkeys(["obl:unmarked", "nmod:unmarked", "nmod:desc"], "other"),
}


def read_conllu(
    files: Iterable[RawFile], split: str = "", language: Language = ENGLISH, **options: Any
) -> Reading:
    reading = Reading()
    add_documents(reading, annotated_texts(files, reading, language), Options(**options))
    return reading


def annotated_texts(
    files: Iterable[RawFile], reading: Reading, language: Language
) -> Iterator[tuple[Annotated, str]]:
    """Yield each text once. Of GUM's two versions, OntoGUM's has the chains and dep/ the types."""
    parsed = [
        (_annotate(document, language), file, document.has_id)
        for file in files
        if file.name.lower().endswith(".conllu")
        for document in parse_conllu(file, language)
    ]
    if unnamed := [(text, file) for text, file, has_id in parsed if not has_id]:
        tell_namesakes_apart(unnamed)
        reading.counts[WITHOUT_ID] = len({text.id for text, _ in unnamed})
    versions: defaultdict[str, dict[bool, tuple[Annotated, str]]] = defaultdict(dict)
    for text, file, _ in parsed:
        first, place = versions[text.id].setdefault("dep" in file.path.parts, (text, file.place))
        if (first.sentences, first.spans) != (text.sentences, text.spans):
            cause = f"repeats the document {text.id} of {place}, with other content"
            raise InputError(cause, file.place, text.line)
        if first is not text:
            reading.skipped["document_repeated"] += 1
    for by_folder in versions.values():
        text, place = by_folder[min(by_folder)]
        if len(by_folder) > 1:
            _take_types(text, by_folder[True][0])
        yield text, place


def _take_types(text: Annotated, typed: Annotated) -> None:
    by_head = {(s.sentence, s.head): s.type for s in typed.spans}
    by_span = {(s.sentence, s.start, s.end): s.type for s in typed.spans}
    text.spans = [
        replace(
            s,
            type=by_span.get((s.sentence, s.start, s.end))
            or by_head.get((s.sentence, s.head), s.type),
        )
        for s in text.spans
    ]


def _annotate(document: ConlluDocument, language: Language) -> Annotated:
    of_gum = re.match(r"(?:GUM|GENTLE)_([a-z]+)_", document.id)
    metadata = {
        "domain": document.comments.get("meta::genre", of_gum[1] if of_gum else ""),
        "title": document.comments.get("meta::title", ""),
    }
    text = Annotated(
        document.id, language, [], document.paragraphs, metadata=metadata, line=document.line
    )
    for rows in document.sentences:
        *words, last = (row.word for row in rows)
        text.sentences.append([*words, Word(last.text, " ", last.tag)])
    if not language.has_papers_slots:
        text.parses = {
            (number, index): Parse(row.features, row.head, row.relation)
            for number, rows in enumerate(document.sentences)
            for index, row in enumerate(rows)
        }
    text.text = " ".join(map(joined, text.sentences))
    text.has_tags = text.has_tags_throughout()
    text.has_syntax = text.has_tags and any(
        row.head >= 0 and row.relation != "_" for rows in document.sentences for row in rows
    )
    for mention in document.brackets.mentions:
        _add_mention(text, document, mention)
    endings = (word.tag for span in text.spans for word in text.words(span)[-1:])
    if text.has_syntax and "POS" not in endings:
        text.spans = with_possessive_endings(text, text.spans)
    return text


def _add_mention(text: Annotated, document: ConlluDocument, mention: Bracketed) -> None:
    nodes = document.brackets.nodes_of(mention)
    head = nodes[mention.head - 1] if 0 < mention.head <= len(nodes) else None
    spoken = [node for node in nodes if not node.is_empty]
    if not spoken and text.language.grammar.drops_pronouns and text.has_syntax:
        _add_zero(text, document, mention, head or nodes[0])
        return
    if not spoken or (head and head.is_empty):
        text.unusable.append((mention.chain, "elliptical" if spoken else "zero"))
        return
    if spoken[0].sentence != spoken[-1].sentence:
        text.unusable.append((mention.chain, "across_sentences"))
        return
    indices = sorted({node.word for node in spoken})
    runs = [
        [index for _, index in run]
        for _, run in groupby(enumerate(indices), lambda pair: pair[1] - pair[0])
    ]
    # Of a discontinuous mention, the part with the head may still give the chain its label.
    run = next((run for run in runs if head and head.word in run), runs[0])
    sentence = spoken[0].sentence
    span = _span(mention, sentence, document.sentences[sentence], run[0], run[-1] + 1)
    text.spans.append(replace(span, left_out="discontinuous") if len(runs) > 1 else span)


def _add_zero(text: Annotated, document: ConlluDocument, mention: Bracketed, node: Node) -> None:
    at, relation, features = document.empty_nodes[node.line]
    role, governor = zero_role(relation), text.parses.get((node.sentence, at))
    if role is None or governor is None:
        text.unusable.append((mention.chain, "zero_of_another_role"))
        return
    reason = why_no_slot(role, features, governor.features)
    kind = ENTITY_TYPES.get(mention.type, mention.type)
    text.spans.append(
        Span(mention.chain, node.sentence, at, at, at, role, kind, form=EMPTY, left_out=reason)
    )


def _span(mention: Bracketed, sentence: int, rows: list[Row], start: int, end: int) -> Span:
    roots = [i for i in range(start, end) if not start <= rows[i].head < end] or [start]
    head = next(
        (i for i in roots if rows[i].relation not in ("punct", "case", "det", "cc")), roots[0]
    )
    governor = rows[rows[head].head] if rows[head].relation in ("conj", "appos") else rows[head]
    role = _ROLES.get(governor.relation) or _ROLES.get(governor.relation.partition(":")[0], "other")
    in_genitive = rows[end - 1].word.tag in ("POS", "PRP$")
    # Not every corpus has nmod:poss. But the 's of "Moody's said" must not show in its role.
    if in_genitive and governor.relation in ("nmod", "det", "poss") and governor.head >= end:
        role = "possessive"
    has_conjunct = any(row.head == head and row.relation == "conj" for row in rows[start:end])
    in_one_name = any(row.word.text == "&" for row in rows[start:end])
    kind = ENTITY_TYPES.get(mention.type, mention.type)
    coordinated = has_conjunct and not in_one_name
    return Span(mention.chain, sentence, start, end, head, role, kind, coordinated, in_genitive)
