"""A target as the networks see it: pre-context, entity and post-context, all as words."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from regbench.discourse import Document, Entity, Reference, Word
from regbench.language.tokens import normalise
from regbench.systems.neural.settings import NeuralSettings

BOUNDARY = "<eos>"
Words = tuple[str, ...]


class Instance(NamedTuple):
    id: str
    group: str
    passage: str  # instances of one passage share most of their context
    pre: Words
    post: Words
    source: Words  # what the decoder may copy from: the label, or the profile
    entity: Entity
    expression: Words  # empty where the answer is hidden


@lru_cache(maxsize=2**16)
def words_of(text: str) -> Words:
    return tuple(normalise(text).split())


def instances(
    documents: Iterable[Document], settings: NeuralSettings, profiles: bool
) -> Iterator[Instance]:
    limit = settings.context_tokens
    for document in documents:
        # In a context an entity is one token: its label.
        words = tuple(
            token.text.lower()
            if isinstance(token, Word)
            else document.entities[token.entity].label.lower().replace(" ", "_")
            for token in document.tokens()
        )
        count = len(document.sentences)
        starts = [0, *accumulate(len(sentence.tokens) for sentence in document.sentences)]
        reach = count if settings.context_sentences is None else settings.context_sentences
        for number, sentence in enumerate(document.sentences):
            start, end = starts[max(number - reach, 0)], starts[min(number + reach + 1, count)]
            for place, token in enumerate(sentence.tokens, starts[number]):
                if not (isinstance(token, Reference) and token.scored):
                    continue
                entity = document.entities[token.entity]
                source = words_of(entity.profile if profiles and entity.profile else entity.label)
                first = start if limit is None else max(start, place - limit)
                last = end if limit is None else min(end, place + 1 + limit)
                yield Instance(
                    id=token.id,
                    group=document.group_id,
                    passage=f"{document.id}:{start}:{end}",
                    pre=(BOUNDARY, *words[first:place]),
                    post=(*words[place + 1 : last], BOUNDARY),
                    source=(*source[:limit], BOUNDARY),
                    entity=entity,
                    expression=words_of(token.gold[0].text) if token.gold else (),
                )
