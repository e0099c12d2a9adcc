"""A target as the networks see it: pre-context, entity and post-context, all as words."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from regbench.discourse import Document, Entity, Reference, Word
from regbench.systems.neural.settings import NeuralSettings
from regbench.systems.neural.wording import Wording, Words


class Instance(NamedTuple):
    id: str
    group: str
    passage: str  # instances of one passage share most of their context
    pre: Words
    post: Words
    source: Words  # what the decoder may copy from: the label, or the profile
    entity: Entity
    expression: Words  # empty where the answer is hidden
    roles: Words = ()  # the slot's and its antecedent's, if the network is told them

    def attributes(self) -> dict[str, str]:
        """Return what ATT+Meta's decoder is told at every step, by name."""
        entity = self.entity
        roles = dict(zip(("role", "antecedent_role"), self.roles, strict=False))
        return {"type": entity.type, "gender": entity.gender, "number": entity.number, **roles}


def instances(
    documents: Iterable[Document], settings: NeuralSettings, wording: Wording
) -> Iterator[Instance]:
    source_of = cache(wording.source)
    for document in documents:
        tokens = list(document.tokens())
        keys = [None if isinstance(token, Word) else token.entity for token in tokens]
        words = tuple(
            token.text.lower()
            if isinstance(token, Word)
            else wording.mention(token.entity, document.entities[token.entity])
            for token in tokens
        )
        count = len(document.sentences)
        starts = [0, *accumulate(len(sentence.tokens) for sentence in document.sentences)]
        reach = count if settings.context_sentences is None else settings.context_sentences
        for number, sentence in enumerate(document.sentences):
            start, end = starts[max(number - reach, 0)], starts[min(number + reach + 1, count)]
            for place, token in enumerate(sentence.tokens, starts[number]):
                if not (isinstance(token, Reference) and token.scored):
                    continue
                before = words[start:place]
                if not settings.earlier_mentions and token.entity in keys[start:place]:
                    before = tuple(words[i] for i in range(start, place) if keys[i] != token.entity)
                pre, post = wording.contexts(before, words[place + 1 : end])
                entity = document.entities[token.entity]
                yield Instance(
                    id=token.id,
                    group=document.group_id,
                    passage=f"{document.id}:{start}:{end}",
                    pre=pre,
                    post=post,
                    source=source_of(entity),
                    entity=entity,
                    expression=wording.expression(token.gold[0].text) if token.gold else (),
                )
