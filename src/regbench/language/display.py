"""A filled document as a person would write it, with its references marked."""

from collections.abc import Mapping
from typing import NamedTuple

from regbench.discourse import Document, Reference
from regbench.language.registry import language_of
from regbench.language.tokens import detokenise


class Piece(NamedTuple):
    text: str
    slot: str = ""  # the id of the target that it fills
    entity: str = ""


Paragraphs = list[list[Piece]]


def capitalised(text: str) -> str:
    """Give a text the capital that starts a sentence, but leave iPhone and eBay as they are."""
    first = text.partition(" ")[0]
    return text[:1].upper() + text[1:] if first == first.lower() else text


def paragraphs(
    document: Document,
    texts: Mapping[str, str],
    sentences: int | None = None,
    keep_empty: bool = False,
) -> Paragraphs:
    """Lay out the first so many sentences, with `texts` in the targets.

    With `keep_empty`, an empty reference is a piece without text, so that its place can be marked.
    """
    by_paragraph: dict[int, list[Piece]] = {}
    for sentence in document.sentences[:sentences]:
        pieces = by_paragraph.setdefault(sentence.paragraph, [])
        opening = True
        for token in sentence.tokens:
            text = document.written(token, texts)
            if isinstance(token, Reference):
                if token.scored and text in ("_", ""):
                    if keep_empty:
                        pieces.append(Piece("", token.id, token.entity))
                    continue  # an empty reference
                text = detokenise(text, language_of(document))
                text = capitalised(text) if opening else text
                pieces.append(Piece(text, token.id, token.entity) if token.scored else Piece(text))
                _add(pieces, token.space)
            else:
                _add(pieces, text + token.space)
            opening = opening and not any(character.isalnum() for character in text)
    return [pieces for pieces in by_paragraph.values() if any(piece.text for piece in pieces)]


def _add(pieces: list[Piece], text: str) -> None:
    if pieces and not pieces[-1].slot:
        pieces[-1] = Piece(pieces[-1].text + text)
    elif text:
        pieces.append(Piece(text))


def plain(shown: Paragraphs) -> str:
    return "\n\n".join("".join(piece.text for piece in pieces).strip() for pieces in shown)
