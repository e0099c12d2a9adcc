"""CoNLL-U with coreference in `Entity=`, as GUM and CorefUD have it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from regbench.corpora.annotated import Annotated, Span, joined
from regbench.corpora.delexicalise import Options, add_document
from regbench.corpora.reading import RawFile, Reading
from regbench.discourse import Role, Word
from regbench.errors import InputError
from regbench.storage.decoding import decode

# The `conllu` package gives no line numbers, which every error here has to have.
_BRACKET = re.compile(r"\(([^()]+)(\))?|([^()]+)\)")
_ROLES: dict[str, Role] = {
    "nsubj": "subject",
    "csubj": "subject",
    **dict.fromkeys(["obj", "iobj", "obl", "nmod"], "object"),
    "nmod:poss": "possessive",
    **dict.fromkeys(["obl:unmarked", "nmod:unmarked", "nmod:desc"], "other"),
}
_PENN_TAGS = {"PROPN": "NNP", "NOUN": "NN", "PRON": "PRP", "VERB": "VB", "NUM": "CD", "DET": "DT"}


class _Row(NamedTuple):
    line: int
    word: Word
    head: int  # from 0; the root has -1
    relation: str
    entities: str


def read_conllu(files: Iterable[RawFile], split: str = "", **options: Any) -> Reading:
    reading = Reading()
    for text, place in annotated_texts(files):
        add_document(reading, text, Options(**options), place)
    return reading


def annotated_texts(files: Iterable[RawFile]) -> Iterator[tuple[Annotated, str]]:
    """GUM has each text twice: OntoGUM's has the chains, and the one in dep/ the entity types."""
    versions: defaultdict[str, list[tuple[Annotated, RawFile]]] = defaultdict(list)
    for file in files:
        for text in _parse(file) if file.name.lower().endswith(".conllu") else ():
            versions[text.id].append((text, file))
    for name, found in versions.items():
        found.sort(key=lambda version: "dep" in version[1].name.split("/"))
        (text, file), *others = found
        for typed, other in others:
            if len(others) > 1 or "dep" not in other.name.split("/"):
                raise InputError(f"repeats the document {name} of {file.place}", other.place)
            types = {(s.sentence, s.head): s.type for s in typed.spans}
            exact = {(s.sentence, s.start, s.end): s.type for s in typed.spans}
            text.spans = [
                replace(
                    s,
                    type=exact.get((s.sentence, s.start, s.end))
                    or types.get((s.sentence, s.head), ""),
                )
                for s in text.spans
            ]
        yield text, file.place


def _parse(file: RawFile) -> list[Annotated]:
    texts: list[Annotated] = []
    block: list[tuple[int, str]] = []
    for number, line in enumerate([*decode(file.data, file.place).split("\n"), ""], 1):
        if line.strip():
            block.append((number, line))
        if line.strip() or not block:
            continue
        comments = dict(_comment(line) for _, line in block if line.startswith("#"))
        if not texts or "newdoc" in comments or "newdoc id" in comments:
            unnamed = PurePosixPath(file.name).stem + (f"-{len(texts) + 1}" if texts else "")
            metadata = {
                "domain": comments.get("meta::genre", ""),
                "title": comments.get("meta::title", ""),
            }
            texts.append(Annotated(comments.get("newdoc id") or unnamed, metadata=metadata))
        if rows := _rows([item for item in block if not item[1].startswith("#")], file.place):
            _add_sentence(texts[-1], rows, comments, file.place)
        elif "text" in comments:
            raise InputError(
                "the sentence has no words, so the file is cut short", file.place, number - 1
            )
        block = []
    if not any(text.sentences for text in texts):
        raise InputError("is empty", file.place, 1)
    for text in texts:
        text.text = " ".join(map(joined, text.sentences))
    return texts


def _comment(line: str) -> tuple[str, str]:
    key, _, value = line[1:].partition("=")
    return key.strip(), value.strip()


def _rows(lines: list[tuple[int, str]], place: str) -> list[_Row]:
    rows: list[_Row] = []
    glued_until, space_after_glued = 0, " "  # the words of one written token, as in "Byron's"
    for number, line in lines:
        columns = line.rstrip(" ").split("\t")
        if len(columns) != 10:
            raise InputError(f"has {len(columns)} columns, not 10; is it cut short?", place, number)
        name, form, _, universal, tag, features, head, relation, _, misc = columns
        items = dict(item.partition("=")[::2] for item in misc.split("|"))
        space = "" if items.get("SpaceAfter") == "No" else " "
        if span := re.fullmatch(r"\d+-(\d+)", name):
            glued_until, space_after_glued = int(span[1]), space
            continue
        if re.fullmatch(r"\d+\.\d+", name):  # an empty node
            if rows and items.get("Entity", "").count("(") != items.get("Entity", "").count(")"):
                rows[-1] = rows[-1]._replace(entities=rows[-1].entities + items["Entity"])
            continue
        if name != str(len(rows) + 1) or not head.isdecimal():
            raise InputError(
                f"should be word {len(rows) + 1}, with a number as its head", place, number
            )
        if int(name) <= glued_until:
            space = space_after_glued if int(name) == glued_until else ""
        if tag == "_":
            plural = universal in ("NOUN", "PROPN") and "Number=Plur" in features
            tag = _PENN_TAGS.get(universal, universal) + "S" * plural
        rows.append(
            _Row(number, Word(form, space, tag), int(head) - 1, relation, items.get("Entity", ""))
        )
    for row in rows:
        if row.head >= len(rows):
            raise InputError("has a head outside its sentence; is it cut short?", place, row.line)
    return rows


def _add_sentence(text: Annotated, rows: list[_Row], comments: dict[str, str], place: str) -> None:
    opens = bool(text.sentences) and ("newpar" in comments or "newpar id" in comments)
    text.paragraphs.append((text.paragraphs or [0])[-1] + opens)
    opened: defaultdict[str, list[tuple[int, str]]] = defaultdict(list)
    for index, row in enumerate(rows):
        for opening, closes_at_once, closing in _BRACKET.findall(row.entities):
            chain, *fields = (opening or closing).split("-")
            if opening:
                opened[chain].append((index, fields[0] if fields else ""))
            if closing or closes_at_once:
                if not opened[chain]:
                    raise InputError(
                        f"closes a mention of {chain} that is not open", place, row.line
                    )
                start, kind = opened[chain].pop()
                text.spans.append(_span(chain, kind, len(text.sentences), rows, start, index + 1))
    for chain, unclosed in opened.items():
        if unclosed:
            cause = f"the mention of {chain} that opens here does not close in its sentence"
            raise InputError(cause, place, rows[unclosed[0][0]].line)
    words = [row.word for row in rows]
    text.sentences.append([*words[:-1], Word(words[-1].text, " ", words[-1].tag)])


def _span(chain: str, kind: str, sentence: int, rows: list[_Row], start: int, end: int) -> Span:
    roots = [i for i in range(start, end) if not start <= rows[i].head < end] or [start]
    head = next(
        (i for i in roots if rows[i].relation not in ("punct", "case", "det", "cc")), roots[0]
    )
    governor = rows[rows[head].head] if rows[head].relation in ("conj", "appos") else rows[head]
    role = _ROLES.get(governor.relation) or _ROLES.get(governor.relation.partition(":")[0], "other")
    if rows[end - 1].word.tag in ("POS", "PRP$"):
        role = "possessive"
    conjuncts = [row for row in rows[start:end] if row.head == head and row.relation == "conj"]
    in_one_name = any(row.word.text == "&" for row in rows[start:end])
    chain = chain.partition("[")[0]  # CorefUD numbers the parts of a discontinuous mention
    return Span(chain, sentence, start, end, head, role, kind, bool(conjuncts) and not in_one_name)
