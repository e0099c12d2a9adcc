"""Cutting a marked text into words, sentences and paragraphs.

No cut outside a mention depends on the mention's words, which are the answer.
"""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate, pairwise

from regbench.corpora.standoff.marked import MarkedText, Piece, Stretch
from regbench.discourse import Reference, Token, Word
from regbench.language.record import Language
from regbench.language.sentences import sentences
from regbench.language.tokens import running_words

_APOSTROPHES = "'\u2019"
_LONGEST_PHRASE = 30  # words; a longer mention may be a passage of several sentences
_LINE_END = re.compile(r"\r\n?|[\n\u2028\x85]")


@cache
def _clitic(language: Language) -> re.Pattern[str]:
    endings = (c for c in sorted(language.clitics) if "'" in c and c[-1].isalpha())
    either = "|".join(re.escape(c).replace("'", f"[{_APOSTROPHES}]") for c in endings)
    return re.compile(rf"(?:{either or '(?!)'})\b", re.IGNORECASE)


def _running_words(text: str, start: int, end: int, language: Language) -> Iterator[Piece]:
    """Split a stretch of raw text, and keep a word such as "O'Brien" whole."""
    start = end - len(text[start:end].lstrip())
    first = start
    for word in running_words(text[start:end], language):
        last = start + len(word.text)
        around = (text[max(first, index - 1) : min(end, index + 2)] for index in (last - 1, last))
        if not any(re.fullmatch(rf"\w[{_APOSTROPHES}]\w", three) for three in around):
            yield Piece(first, last)
            first = last + len(word.space)
        start = last + len(word.space)


def pieces_of(marked: MarkedText, mentions: Sequence[Stretch], language: Language) -> list[Piece]:
    """Return the words: the file's tokens if it has any, cut where a mention or a clitic starts."""
    # An accent that is a character of its own must not end its word.
    accents = {ord(c): "a" for c in set(marked.text) if unicodedata.category(c) in ("Mn", "Mc")}
    text = marked.text.translate(accents)
    clitics = {match.span() for match in _clitic(language).finditer(text)}
    cuts = sorted({edge for stretch in (*mentions, *clitics) for edge in stretch})
    pieces: list[Piece] = []
    for token in marked.tokens or [Piece(0, len(text))]:
        inside = cuts[bisect_right(cuts, token.start) : bisect_left(cuts, token.end)]
        for start, end in pairwise([token.start, *inside, token.end]):
            if not marked.tokens and (start, end) not in clitics:
                pieces += _running_words(text, start, end, language)
            elif word := text[start:end].strip():
                first = text.index(word, start)
                pieces.append(Piece(first, first + len(word), "" if inside else token.tag))
    return pieces


def starts_of(
    marked: MarkedText, pieces: Sequence[Piece], words: Sequence[Word], mentions: Sequence[Stretch]
) -> tuple[list[int], set[int]]:
    """Return the words that start a sentence, and those that start a paragraph.

    `mentions` are slices of the words.
    """
    offsets = [piece.start for piece in pieces]
    given, paragraphs = (
        {bisect_left(offsets, start) for start in starts} - {len(words)}
        for starts in (marked.sentence_starts, marked.paragraph_starts)
    )
    if given:
        return sorted({0, *given}), paragraphs
    gaps = (marked.text[before.end : piece.start] for before, piece in pairwise(pieces))
    line_ends = [0, *(len(_LINE_END.findall(gap)) for gap in gaps)]
    paragraphs |= {index for index, count in enumerate(line_ends) if count > 1}
    opening = {start for start, _ in mentions}
    within = {i for s, e in mentions if e - s <= _LONGEST_PHRASE for i in range(s + 1, e)}
    hidden: dict[int, Token] = {
        index: Reference("", "", space=word.space) if index in opening else word
        for index, word in enumerate(words)
        if index not in within or index in paragraphs
    }
    lines = {index for index in hidden if line_ends[index]}
    # In a text that is wrapped, many lines go on in lower case.
    firsts = [token for index in lines if isinstance(token := hidden[index], Word)]
    is_wrapped = 3 * sum(word.text[0].islower() for word in firsts) > len(firsts)
    breaks = sorted({0, *paragraphs, *(() if is_wrapped else lines)})
    starts = []
    for first, last in pairwise([*breaks, len(words)]):
        indices = [index for index in range(first, last) if index in hidden]
        lengths = (len(s.tokens) for s in sentences([hidden[index] for index in indices], 0))
        starts += [indices[n] for n in accumulate(lengths, initial=0) if n < len(indices)]
    if 2 * len(starts) >= 3 * len(breaks):  # most lines hold several sentences
        return starts, set(breaks)
    return breaks if marked.is_tokenised() and not is_wrapped else starts, paragraphs
