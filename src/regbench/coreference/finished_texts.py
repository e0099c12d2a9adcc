"""Filling a document's slots, to get the text that a resolver reads and its true chains."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from regbench.coreference.resolver import Chains, Text, WordRange
from regbench.discourse import Document, Expression, Prediction, Reference, Word
from regbench.evaluation.coreference import ORIGINAL
from regbench.language.alternatives import chosen_expression
from regbench.language.display import capitalised
from regbench.language.registry import ENGLISH
from regbench.language.spacing import pieces
from regbench.language.tokens import detokenise, running_words
from regbench.storage.predictions import has_words, read_predictions


@dataclass(frozen=True)
class FinishedText:
    """The words of a document whose slots are filled, and the true chains of those slots."""

    text: Text
    # A slot that was wrongly left empty is a mention at a negative place, which nobody can find.
    chains: Chains
    # The scored slots with their entities, but not those that are empty as an author's was.
    targets: Sequence[tuple[str, WordRange]] = ()
    target_ids: Sequence[str] = ()


def words_in(text: str) -> list[str]:
    """Split an expression into words. GREC writes an empty one as an underscore."""
    return (
        []
        if text.strip() == "_"
        else [word.text for word in running_words(detokenise(text, ENGLISH), ENGLISH)]
    )


def _with_capitals(text: str, label: str) -> str:
    """Restore the label's case and spacing, since no other metric makes a system get them right."""
    if pieces(text, ENGLISH) == pieces(label, ENGLISH):
        return label
    if not text.islower() or text.strip() in ENGLISH.pronouns.nominatives:
        return text
    usual = {word.lower(): word for word in re.findall(r"\w+", label)}
    return re.sub(r"\w+", lambda word: usual.get(word[0], word[0]), text)


def _expression(
    document: Document, slot: Reference, predictions: Mapping[str, Prediction] | None
) -> Expression:
    label = document.entities[slot.entity].label
    if not slot.scored:
        return Expression(label)
    if slot.alternatives:
        return (
            chosen_expression(document, slot, predictions[slot.id]) if predictions else slot.gold[0]
        )
    written = predictions[slot.id] if predictions else slot.gold[0]
    return Expression(_with_capitals(written.text, label))


def finish(document: Document, predictions: Mapping[str, Prediction] | None = None) -> FinishedText:
    """Fill the slots with the predictions, or without any, with what the author wrote."""
    written: list[str] = []
    chains: dict[str, list[WordRange]] = {}
    nowhere = count(-1, -1)

    def write(slot: Reference, expression: Expression) -> WordRange | None:
        start = len(written)
        for part in expression.parts or (expression.text,):
            if isinstance(part, str):
                written.extend(words_in(part))
            elif part.gold:
                write(part, part.gold[0])
        place = start, len(written)
        if len(written) == start:
            if not all(words_in(gold.text) for gold in slot.gold):
                return None
            place = (missing := next(nowhere)), missing
        chains.setdefault(slot.entity, []).append(place)
        return place

    sentences, targets, ids = [], [], []
    for sentence in document.sentences:
        first = len(written)
        for token in sentence.tokens:
            if isinstance(token, Word):
                written.extend(token.text.split())
                continue
            start = len(written)
            if (place := write(token, _expression(document, token, predictions))) and token.scored:
                targets.append((token.entity, place))
                ids.append(token.id)
            is_opening = not any(map(_has_letters, written[first:start]))
            if is_opening and len(written) > start:
                written[start] = capitalised(written[start])
        if len(written) > first:
            sentences.append(tuple(written[first:]))
    return FinishedText(tuple(sentences), list(chains.values()), targets, ids)


def finished_runs(
    documents: Sequence[Document], predictions: Sequence[Path]
) -> Iterator[tuple[str, dict[str, FinishedText]]]:
    """Yield the original texts by document id, and then those of each run that gives words."""
    yield ORIGINAL, {document.id: finish(document) for document in documents}
    for path in predictions:
        if has_words(written := read_predictions(path, documents)):
            yield path.stem, {document.id: finish(document, written) for document in documents}


def _has_letters(word: str) -> bool:
    return any(map(str.isalnum, word))
