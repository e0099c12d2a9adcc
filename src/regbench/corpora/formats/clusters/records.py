"""One document of a file of clusters, under the keys that the usual tools give its parts."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate, chain, pairwise
from typing import Annotated, Literal

import msgspec

from regbench.corpora.reading import RawFile
from regbench.corpora.standoff.marked import Stretch
from regbench.errors import InputError
from regbench.storage.files import parse_json

Index = Annotated[int, msgspec.Meta(ge=0)]
Clusters = list[list[Annotated[list[Index], msgspec.Meta(min_length=2, max_length=3)]]]
Tokens = list[str | list[str]]  # of the whole text, or of each sentence

GOLD_KEYS = ("clusters", "mention_clusters", "span_clusters")
PREDICTED_KEYS = ("predicted_clusters", "clusters_token_offsets")
_ADDED_PIECES = ("[CLS]", "[SEP]", "[PAD]", "<s>", "</s>")
_PIECE_MARK = re.compile("^(##|\u2581)(?=.)|^\u2581")


class Record(msgspec.Struct):
    doc_key: str | int | None = None
    document_id: str | int | None = None
    doc_id: str | int | None = None
    id: str | int | None = None

    sentences: Tokens | None = None
    tokens: Tokens | None = None
    cased_words: Tokens | None = None  # wl-coref
    document: Tokens | str | None = None  # AllenNLP
    text: str | Tokens | None = None  # fastcoref, whose offsets then count characters
    subtoken_map: list[Index] | None = None  # the word of each piece of `sentences`
    sentence_map: list[Index] | None = None  # the sentence of each
    sent_id: list[int | str] | None = None  # the same in wl-coref
    paragraphs: object = None  # each one's first and last token, in cofr
    pos: object = None

    clusters: Clusters | None = None
    mention_clusters: Clusters | None = None  # PreCo: a mention starts with its sentence
    span_clusters: Clusters | None = None  # wl-coref
    predicted_clusters: Clusters | None = None
    clusters_token_offsets: Clusters | None = None  # Maverick
    clusters_strings: list[list[str]] | None = None  # fastcoref: each mention's words
    ends: Literal["inclusive", "exclusive"] | None = None  # regbench's own, to settle a doubt

    @property
    def name(self) -> str:
        names = (self.doc_key, self.document_id, self.doc_id, self.id)
        return next((str(name).strip() for name in names if name is not None), "")


class Units(msgspec.Struct):
    """What a record's offsets count, which is tokens or pieces of them."""

    words: list[str]
    word_of: list[int]  # for each unit
    sentence_starts: list[int]  # words; none if the record does not give them
    tags: list[str]  # of each word, or none


def records_of(file: RawFile) -> Iterator[tuple[int | None, Record]]:
    """Yield each record with its line. A file may also be one JSON value over many lines."""
    if not (lines := file.lines()):
        raise InputError("is empty", file.place, 1)
    values: list[tuple[int | None, object]] = []
    if lines[0][1] == "{" or lines[0][1].startswith("["):
        whole = parse_json(file.text(), file.place)
        values += [(None, value) for value in (whole if isinstance(whole, list) else [whole])]
    else:
        for number, line in lines:
            try:
                values.append((number, parse_json(line, "")))
            except InputError as error:
                raise InputError(error.cause, file.place, number) from None
    for count, (at, value) in enumerate(values, 1):
        try:
            yield at, msgspec.convert(value, Record, strict=False)  # pandas writes 3 as 3.0
        except msgspec.ValidationError as error:
            cause = f"{'is' if at else f'document {count} is'} no text with clusters: {error}"
            raise InputError(cause, file.place, at) from None


def _nested(tokens: Tokens) -> list[list[str]]:
    if all(isinstance(token, str) for token in tokens):
        return [list(map(str, tokens))]
    return [[token] if isinstance(token, str) else token for token in tokens]


def units_of(record: Record) -> Units | None:
    """Return the record's tokens, or None if it has only raw text."""
    sources = (record.sentences, record.tokens, record.cased_words, record.document, record.text)
    if record.sentences and isinstance(record.sentences[0], str):  # not tokenised
        if not (record.tokens or record.text):
            raise InputError("`sentences` should be a list of tokens for each sentence")
        sources = (None, *sources[1:])
    given = next((source for source in sources if source and isinstance(source, list)), None)
    if given is None:
        return None
    nested = _nested(given)
    pieces = list(chain.from_iterable(nested))
    numbers = record.sentence_map or record.sent_id
    for key, values in (("subtoken_map", record.subtoken_map), ("sentence_map", numbers)):
        if values and len(values) != len(pieces):
            raise InputError(f"has {len(pieces):,} tokens, but {len(values):,} in its `{key}`")
    if record.subtoken_map:
        words, word_of = _whole_words(pieces, record.subtoken_map, record.tokens)
    elif pieces[:1] == ["[CLS]"] or pieces[:1] == ["<s>"]:
        raise InputError("has pieces of words for its tokens, but no `subtoken_map`")
    else:
        words, word_of = pieces, list(range(len(pieces)))
    if numbers:
        real = [n for n, piece in enumerate(pieces) if piece not in _ADDED_PIECES]
        starts = [0, *(word_of[n] for before, n in pairwise(real) if numbers[before] != numbers[n])]
    elif record.subtoken_map or isinstance(given[0], str):  # segments are no sentences
        starts = []
    else:
        starts = list(accumulate(map(len, nested[:-1]), initial=0))
    return Units(words, word_of, starts, _tags(record.pos, len(words)))


def _whole_words(
    pieces: list[str], word_of: list[int], tokens: Tokens | None
) -> tuple[list[str], list[int]]:
    if max(word_of) >= len(pieces):
        raise InputError("has more words in its `subtoken_map` than it has tokens")
    given = list(chain.from_iterable(_nested(tokens or [])))
    if len(given) == max(word_of) + 1:
        return given, word_of
    words = [""] * (max(word_of) + 1)
    for piece, index in zip(pieces, word_of, strict=True):
        if piece.startswith("\u0120") or piece in ("[UNK]", "<unk>"):
            cause = f"has the piece {piece!r}, whose word is lost; add the words as `tokens`"
            raise InputError(cause)
        words[index] += "" if piece in _ADDED_PIECES else _PIECE_MARK.sub("", piece)
    return words, word_of


def _tags(pos: object, count: int) -> list[str]:
    with suppress(msgspec.ValidationError):  # some tools have numbers or spans under this key
        tags = list(chain.from_iterable(_nested(msgspec.convert(pos, Tokens))))
        return tags if len(tags) == count else []
    return []


def paragraphs_of(record: Record) -> list[Stretch]:
    with suppress(msgspec.ValidationError):
        return msgspec.convert(record.paragraphs, list[tuple[Index, Index]])
    return []
