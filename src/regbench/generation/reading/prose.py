"""The prose of a document as sentences of tokens, each in its paragraph and its quotation."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice

from regbench.discourse import Word
from regbench.generation.parser import tokeniser
from regbench.generation.reading.markup import APOSTROPHE, Piece
from regbench.generation.reading.slots import Slot
from regbench.language.en.generation import words
from regbench.language.registry import ENGLISH
from regbench.language.sentences import sentences as split_sentences

# Anything longer is cut, so that no work grows with its square.
_LONGEST_SENTENCE, _LONG_WORD = 150, re.compile(r"(\S{40})\S+(\S{10})")
_SHORT_LINE = 40  # letters; a line that was wrapped is longer
_CODE = "code"  # the word that is read in place of a span of code
_AS_MEANT = str.maketrans("\x91\x92\x93\x94\u02bc", "\u2018\u2019\u201c\u201d\u2019")
_UNREAD = re.compile(
    r"\[\d{1,3}\]|(?<=[.!?,)\"] )\(\d{1,3}\)|[\ud800-\udfff]"
)  # footnotes, and halves of characters
_OPENING_QUOTES = {'"': '"', "\u201c": '"', "\u00ab": '"', "'": "'", "\u2018": "'"}
_CLOSING_QUOTES = {'"': '"', "\u201d": '"', "\u00bb": '"', "'": "'", "\u2019": "'"}


@dataclass(eq=False, slots=True)
class Token:
    text: str
    space: str = ""
    slot: Slot | None = None
    quotation: int = 0  # a number for each quotation, and 0 outside any
    mark: str = ""  # opening, closing or genitive, for a quotation mark or an apostrophe


@dataclass(eq=False, slots=True)
class Sentence:
    tokens: list[Token]
    paragraph: int
    is_heading: bool


def is_abbreviation(text: str) -> bool:
    """Say whether a word with its full stop is an abbreviation that hardly ends a sentence."""
    is_listed = text.lower()[:-1] in words.ABBREVIATIONS | words.ABBREVIATED_TITLES
    return text.endswith(".") and is_listed


def _add_prose(tokens: list[Token], prose: str) -> None:
    prose = unicodedata.normalize("NFC", _UNREAD.sub("", prose)).translate(_AS_MEANT)
    prose = _LONG_WORD.sub(r"\1\2", re.sub(r"\u2019(?=[^\W_])", "'", prose))
    for word in tokeniser()(prose):
        is_glued = tokens and not (tokens[-1].space or tokens[-1].slot)
        if word.is_space:
            for last in tokens[-1:]:
                last.space += word.text_with_ws
        elif word.text == "." and is_glued and is_abbreviation(f"{tokens[-1].text}."):
            tokens[-1].text, tokens[-1].space = f"{tokens[-1].text}.", word.whitespace_
        else:
            tokens.append(Token(word.text, word.whitespace_))


def _blocks(pieces: Sequence[Piece], slots: Sequence[Slot]) -> Iterator[tuple[list[Token], bool]]:
    """Yield the tokens of each block, and whether it is a heading."""
    shown = [piece for piece in pieces if piece.kind != "prose" or piece.text]
    remaining, is_heading = iter(slots), False
    tokens: list[Token] = []
    prose: list[str] = []
    for number, piece in enumerate([*shown, Piece("paragraph", 0, 0)]):
        if piece.kind in ("prose", "code"):
            prose.append(piece.text or _CODE)
        elif piece.kind not in ("tag", "escape"):
            _add_prose(tokens, "".join(prose))
            prose.clear()
        if piece.kind == "slot":
            slot = next(remaining)
            around = [*shown[max(number - 1, 0) : number], *shown[number + 1 : number + 2]]
            slot.is_wrapped = [neighbour.kind for neighbour in around] == ["tag", "tag"]
            tokens.append(Token(slot.referent.name, slot=slot))
        elif piece.kind in ("paragraph", "heading"):
            if tokens:
                yield tokens, is_heading
            tokens, is_heading = [], piece.kind == "heading"


def _lines(tokens: list[Token]) -> Iterator[list[Token]]:
    """Make a short line without a stop, such as a title or a greeting, a block of its own."""
    start = letters = 0
    for index, token in enumerate(tokens[:-1]):
        letters += len(token.text) + 1
        if "\n" in token.space:
            is_greeting = tokens[start].text.lower() in words.GREETINGS
            is_open = token.text in (*'.!?;"\u201d', *("" if is_greeting else ","))
            is_open |= token.text in ENGLISH.tags or token.text.endswith("ed")
            following = tokens[index + 1]
            if (
                letters < _SHORT_LINE
                and not is_open
                and (following.slot or following.text[0].isupper())
            ):
                yield tokens[start : index + 1]
                start = index + 1
            letters = 0
    yield tokens[start:]


def _is_genitive(tokens: Sequence[Token], index: int, is_quoted: bool) -> bool:
    """Tell the apostrophe of "the Askes' car" from one that closes a quotation."""
    owner, endings = tokens[index - 1], ("s", "x", "z", "S")
    if not is_quoted:  # the author may have a slot's plural or its short name in mind
        referent = owner.slot.referent if owner.slot else None
        return owner.text.endswith(endings) or bool(
            referent and (referent.is_plural or referent.stated.get("short", "").endswith(endings))
        )
    later = range(index + 1, min(index + _LONGEST_SENTENCE, len(tokens)))
    mark = next((n for n in later if tokens[n].text in ("'", "\u2018", "\u2019")), 0)
    closes_later = mark and not tokens[mark - 1].space
    return bool(owner.text.endswith(endings) and tokens[index].space and closes_later)


def _mark_quotations(tokens: list[Token], numbers: Iterator[int]) -> None:
    opened: list[tuple[str, int]] = []
    interrupted = 0  # a quotation that goes on after "he said,"
    for index, token in enumerate(tokens):
        last = tokens[index - 1] if index else Token("", " ")
        is_glued = not (last.space or last.mark == "opening" or last.text in ("(", "[", ":"))
        follows_dash = last.text in ("\u2014", "--")
        style, token.quotation = opened[-1] if opened else ("", 0)
        closes = "" if token.slot else _CLOSING_QUOTES.get(token.text)
        opens = "" if token.slot else _OPENING_QUOTES.get(token.text)
        if closes == "'" and is_glued and _is_genitive(tokens, index, style == "'"):
            token.mark = "genitive"
        elif closes and closes == style and (is_glued or token.space or not opens):
            token.mark, interrupted = "closing", opened.pop()[1]
        elif opens and (not is_glued or follows_dash):
            number = interrupted if interrupted and last.text in ",;" else next(numbers)
            opened = [*(entry for entry in opened if entry[0] != opens), (opens, number)]
            token.mark = "opening"
        elif closes == '"':
            token.mark = "closing"
        elif token.text in ".!?" and not opened:
            interrupted = 0


def _with_bare_apostrophes(tokens: list[Token], text: str) -> list[Token]:
    """Make the apostrophe of [[the Askes]]' car the ending of its slot."""
    kept: list[Token] = []
    for token in tokens:
        slot = kept[-1].slot if kept and token.mark == "genitive" else None
        if slot and not slot.ending and (typed := re.compile(APOSTROPHE).match(text, slot.end)):
            slot.ending, slot.end, kept[-1].space = typed[0], typed.end(), token.space
        else:
            kept.append(token)
    return kept


def read_prose(text: str, pieces: Sequence[Piece], slots: Sequence[Slot]) -> list[Sentence]:
    sentences: list[Sentence] = []
    paragraphs, quotations = count(), count(1)
    for block, is_heading in _blocks(pieces, slots):
        for paragraph, tokens in zip(paragraphs, _lines(block), strict=False):
            _mark_quotations(tokens, quotations)
            tokens = _with_bare_apostrophes(tokens, text)
            shown = (Word("Slot" if token.slot else token.text, token.space) for token in tokens)
            remaining = iter(tokens)
            for sentence in split_sentences(shown, paragraph):
                run = list(islice(remaining, len(sentence.tokens)))
                for start in range(0, len(run), _LONGEST_SENTENCE):
                    part = run[start : start + _LONGEST_SENTENCE]
                    sentences.append(Sentence(part, paragraph, is_heading))
    return sentences
