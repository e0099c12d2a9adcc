"""One CoNLL-U file: its documents, with their words, dependencies and mentions."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from regbench.corpora.formats.conllu.brackets import Brackets, Node, declared_fields
from regbench.corpora.reading import RawFile
from regbench.discourse import Word
from regbench.errors import InputError
from regbench.language.record import Language
from regbench.language.tagging import PENN_TAGS, from_tagset, from_universal, ud_features
from regbench.storage.tables import unquoted_cells

# Neither udapi nor the `conllu` package gives line numbers, which every error here has to have.
Lines = list[tuple[int, str]]
_MULTIWORD = re.compile(r"\d+-(\d{1,9})")
_EMPTY_NODE = re.compile(r"\d+\.[1-9]\d*")
_HEAD = re.compile(r"\d{1,9}|_")


class Row(NamedTuple):
    line: int
    word: Word
    head: int  # from 0; the root has -1
    relation: str
    features: dict[str, str]  # with its lemma


class EmptyNode(NamedTuple):
    head: int  # as in `Row`; also -1 if it depends on another empty node
    relation: str
    features: dict[str, str]


@dataclass
class ConlluDocument:
    id: str
    has_id: bool  # if not, it is named after its file
    line: int
    comments: dict[str, str]  # of its first sentence
    brackets: Brackets
    sentences: list[list[Row]] = field(default_factory=list)
    paragraphs: list[int] = field(default_factory=list)
    empty_nodes: dict[int, EmptyNode] = field(default_factory=dict)  # by line


def parse_conllu(file: RawFile, language: Language) -> Iterator[ConlluDocument]:
    document, count, has_words = None, 0, False
    fields: list[str] | None = None
    comments: dict[str, str] = {}
    for block in _blocks(file.text()):
        for number, line in (item for item in block if item[1].startswith("#")):
            key, _, value = (" ".join(part.split()) for part in line[1:].partition("="))
            comments[key.replace("newdoc_id", "newdoc id")] = value
            if key == "global.Entity":
                fields = declared_fields(value, file.place, number)
        lines = [item for item in block if not item[1].startswith("#")]
        if not lines and "text" in comments:
            cause = "the sentence has no words, so the file is cut short"
            raise InputError(cause, file.place, block[-1][0])
        if not lines:
            continue
        if document is None or "newdoc" in comments or "newdoc id" in comments:
            if document:
                document.brackets.finish()
                yield document
            count += 1
            given = comments.get("newdoc id")
            name = given or file.path.stem + (f"-{count}" if count > 1 else "")
            document = ConlluDocument(
                name, bool(given), block[0][0], comments, Brackets(file.place)
            )
        if rows := _rows(lines, document, fields, file.place, language):
            paragraph = document.paragraphs[-1] if document.paragraphs else 0
            opens = document.paragraphs and ("newpar" in comments or "newpar id" in comments)
            document.paragraphs.append(paragraph + 1 if opens else paragraph)
            document.sentences.append(rows)
            has_words = True
        comments = {}
    if document is None or not has_words:
        raise InputError("is empty", file.place, 1)
    document.brackets.finish()
    yield document


def _blocks(text: str) -> Iterator[Lines]:
    block: Lines = []
    for number, line in enumerate([*unquoted_cells(text.split("\n")), ""], 1):
        if line.strip():
            # A spreadsheet pads short lines with tabs, and an editor may leave blanks.
            block.append((number, line.strip(" \t")))
        elif block:
            yield block
            block = []


def _rows(
    lines: Lines, document: ConlluDocument, fields: list[str] | None, place: str, language: Language
) -> list[Row]:
    rows: list[Row] = []
    glued_until, space_after_glued = 0, " "  # the words of one written token, as in "Byron's"
    for number, line in lines:
        columns = line.split("\t")
        if len(columns) != 10:
            hint = "is it cut short?" if "\t" in line else "they must be separated by tabs"
            raise InputError(f"has {len(columns)} columns, not 10; {hint}", place, number)
        name, form, lemma, universal, tag, features, head, relation, enhanced, misc = columns
        items = dict(item.partition("=")[::2] for item in misc.split("|"))
        space = "" if items.get("SpaceAfter") == "No" else " "
        if multiword := _MULTIWORD.fullmatch(name):
            glued_until, space_after_glued = int(multiword[1]), space
            continue
        node = Node(len(document.sentences), len(rows), bool(_EMPTY_NODE.fullmatch(name)), number)
        document.brackets.add(node, items.get("Entity", ""), fields)
        if node.is_empty:
            if enhanced != "_":
                head, _, relation = enhanced.partition("|")[0].partition(":")
            governor = int(head) - 1 if head != "_" and _HEAD.fullmatch(head) else -1
            document.empty_nodes[number] = EmptyNode(governor, relation, ud_features(features))
            continue
        if name != str(len(rows) + 1) or not _HEAD.fullmatch(head):
            cause = f"should be word {len(rows) + 1}, with a number as its head"
            raise InputError(cause, place, number)
        if not form.strip():
            raise InputError("has no word in its second column", place, number)
        if int(name) <= glued_until:
            # Only clitics are written as they are listed: "del" is not "de" and "el" in a row.
            inner_space = "" if language.clitics else " "
            space = space_after_glued if int(name) == glued_until else inner_space
        # Outside English, a tag such as NN may only look like the Penn Treebank's.
        if tag not in PENN_TAGS or not (language.has_papers_slots or universal == "_"):
            tag = (
                from_universal(
                    form, tag if universal == "_" else universal, features, relation, language
                )
                or from_tagset(form, tag, language)[0]
            )
        governor = -1 if head == "_" else int(head) - 1
        described = {} if language.has_papers_slots else ud_features(features)
        described |= {"Lemma": lemma} if described and lemma != "_" else {}
        rows.append(Row(number, Word(form, space, tag), governor, relation, described))
    for row in rows:
        if row.head >= len(rows):
            raise InputError("has a head outside its sentence; is it cut short?", place, row.line)
    return rows
