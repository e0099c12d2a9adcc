"""The layout of CoNLL-2012, with tags and trees as OntoNotes has them, or without as LitBank."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from regbench.corpora.chains.annotated import ENTITY_TYPES, Annotated, Parse, Span, joined
from regbench.corpora.chains.delexicalise import Options, add_documents
from regbench.corpora.chains.missing_syntax import with_head
from regbench.corpora.chains.ontonotes import (
    Annotation,
    annotate,
    genre_of,
    treebank_words,
)
from regbench.corpora.chains.treebank import Node, mark_subjects, parse_tree
from regbench.corpora.formats.conll2012.alpino import FINITE_CLAUSES, alpino_role
from regbench.corpora.formats.conll2012.litbank import add_types_and_forms
from regbench.corpora.formats.conll2012.openboek import add_types_and_genders
from regbench.corpora.formats.conll2012.parser import Part, Row, parse_conll2012
from regbench.corpora.reading import WITHOUT_ID, RawFile, Reading
from regbench.discourse import IN_PASSAGES
from regbench.errors import InputError
from regbench.language.record import Language
from regbench.language.registry import ENGLISH
from regbench.language.tagging import from_tagset, penn_tag

_OF_WSJ = re.compile(r"(?:.*/)?(wsj_\d{4})")


def read_conll2012(
    files: Iterable[RawFile],
    split: str = "",
    wsj_only: bool = False,
    by_author: bool = False,
    language: Language = ENGLISH,
    **options: Any,
) -> Reading:
    """Read the files. With `wsj_only`, pass over the other parts of OntoNotes.

    With `by_author`, the texts are long and few, and their ids start with their author and "_".
    """
    reading = Reading()
    texts = list(_texts(list(files), wsj_only, reading, language))
    for text, _ in texts if by_author else ():
        text.group = text.id.partition("_")[0]
        text.metadata |= IN_PASSAGES
    add_documents(reading, texts, Options(**options))
    return reading


def _texts(
    files: Sequence[RawFile], wsj_only: bool, reading: Reading, language: Language
) -> Iterator[tuple[Annotated, str]]:
    skipped = reading.skipped
    tables = {f.path.stem: f for f in files if f.name.lower().endswith(".ann")}
    entities = {f.path.stem: f for f in files if f.name.lower().endswith(".tsv")}
    spread: defaultdict[str, list[Part]] = defaultdict(list)
    for file in (file for file in files if not file.name.lower().endswith((".ann", ".tsv"))):
        for part in parse_conll2012(file):
            of_wsj = _OF_WSJ.fullmatch(part.document)
            spread[of_wsj[1] if of_wsj else "_".join(part.document.split())].append(part)
    for name in list(spread):
        parts = spread.pop(name)
        if wsj_only and not _OF_WSJ.fullmatch(name):
            skipped["document_outside_wsj"] += 1
            continue
        text = _annotate(name, _distinct(parts, skipped), language)
        if not parts[0].has_id:
            reading.counts[WITHOUT_ID] += 1
        if name in tables:
            add_types_and_forms(text, tables.pop(name))
        if name in entities:
            add_types_and_genders(text, entities.pop(name))
        yield text, parts[0].place
    skipped.update("file_of_mentions_without_text" for _ in (*tables, *entities))


def _distinct(parts: list[Part], skipped: Counter[str]) -> list[Part]:
    """Return a document's parts in order, each once, and refuse two versions of one."""

    def content(part: Part) -> object:
        return [[row[1:] for row in rows] for rows in part.sentences], part.links

    by_number: dict[int, Part] = {}
    for part in parts:
        first = by_number.setdefault(part.number, part)
        if first is not part and content(first) != content(part):
            cause = (
                f"repeats part {part.number} of {part.document} in {first.place}, "
                "with other content"
            )
            raise InputError(cause, part.place, part.line)
    if len(by_number) < len(parts):
        skipped["document_repeated"] += 1
    return [by_number[number] for number in sorted(by_number)]


def _annotate(name: str, parts: list[Part], language: Language) -> Annotated:
    """Join the parts into one text. Each keeps its own chains, as it was annotated alone."""
    whole = Annotation()
    sentences: list[list[Row]] = []
    places: list[str] = []
    for part in parts:
        before = len(sentences)
        whole.links += [link._replace(sentence=before + link.sentence) for link in part.links]
        whole.names += [name._replace(sentence=before + name.sentence) for name in part.names]
        sentences += part.sentences
        places += [part.place] * len(part.sentences)
    text = Annotated(name, language, paragraphs=[0] * len(sentences), has_syntax=False)
    for rows in sentences:
        text.sentences.append(
            treebank_words(
                [r.word for r in rows], [penn_tag(r.word, r.tag, language) for r in rows], language
            )
        )
    text.has_tags = text.has_tags_throughout()
    # OntoNotes gives a sentence that it did not parse the tree (TOP *).
    parsed = sum("".join(row.tree for row in rows).count("(") > 1 for rows in sentences)
    if text.has_tags and 2 * parsed >= len(sentences):
        whole.trees = [
            _tree(rows, place, language) for rows, place in zip(sentences, places, strict=True)
        ]
    if not whole.trees:
        _add_bare_spans(text, whole)
    elif any(node.label in FINITE_CLAUSES for tree in whole.trees for node in tree.walk()):
        _add_bare_spans(text, whole)
        text.spans = [
            replace(with_head(text, s), role=alpino_role(whole.trees[s.sentence], s))
            for s in text.spans
        ]
        text.has_syntax = True
    else:
        text = annotate(name, whole, language)
    text.unusable += [(chain, "across_sentences") for p in parts for chain in p.across_sentences]
    text.parses = {
        (number, index): Parse(features)
        for number, rows in enumerate(sentences if language.tagset else ())
        for index, row in enumerate(rows)
        if (features := from_tagset(row.word, row.tag, language)[1])
    }
    text.line = parts[0].line
    if genre := genre_of(parts[0].document):
        text.metadata["domain"] = genre
    return text


def _tree(rows: list[Row], place: str, language: Language) -> Node:
    pieces = [(row.line, (row.tree or "*").replace("*", " (X x) ")) for row in rows]
    tree = parse_tree([(rows[0].line, "(TOP"), *pieces, (rows[-1].line, ")")], place)
    leaves = tree.leaves()
    if len(leaves) != len(rows):
        raise InputError("the tree does not have one * for each word", place, rows[0].line)
    for leaf, row in zip(leaves, rows, strict=True):
        leaf.label, leaf.word = penn_tag(row.word, row.tag, language) or "XX", row.word
    mark_subjects(tree)
    return tree


def _add_bare_spans(text: Annotated, whole: Annotation) -> None:
    text.text = " ".join(map(joined, text.sentences))
    text.spans = [
        Span(f"{s.section}-{s.chain}", s.sentence, s.first, s.last + 1, s.last, "other")
        for s in whole.links
    ]
    text.names = {
        (name.sentence, index): ENTITY_TYPES.get(name.type, "abstract")
        for name in whole.names
        for index in range(name.first, name.last + 1)
    }
