"""How text becomes a network's words: as each network's authors did it, or in regbench's way."""

import re
from functools import lru_cache

from regbench.discourse import Entity
from regbench.language.registry import ENGLISH
from regbench.language.tokens import normalise, tokenise_as_corenlp

BOUNDARY = "<eos>"
Words = tuple[str, ...]


@lru_cache(maxsize=2**16)
def normalised_words(text: str) -> Words:
    return tuple(normalise(text, ENGLISH).split())


@lru_cache(maxsize=2**16)
def cased_words(text: str) -> Words:
    """Much as CoreNLP splits, which leaves its full stop on an initial or an abbreviation."""
    return tuple(tokenise_as_corenlp(text, ENGLISH))


class Wording:
    """Regbench's way: a label, a profile and an expression are split as they are when scored."""

    boundary = BOUNDARY  # opens the pre-context and closes the post-context
    keeps_case = False
    max_characters: int | None = 20  # of a word that is read by its spelling
    skips_unknown_characters = False

    def __init__(self, limit: int | None, end_marker: bool, reads_profiles: bool = False) -> None:
        self.limit, self.reads_profiles = limit, reads_profiles
        self.ending = (BOUNDARY,) if end_marker else ()

    def mention(self, key: str, entity: Entity) -> str:
        """The one word that stands for an entity in a context."""
        return entity.label.lower().replace(" ", "_")

    def contexts(self, before: Words, after: Words) -> tuple[Words, Words]:
        nearest = before if self.limit is None else before[-self.limit :]
        return (self.boundary, *nearest), (*after[: self.limit], self.boundary)

    def source(self, entity: Entity) -> Words:
        """What the decoder may copy from."""
        text = entity.profile if self.reads_profiles and entity.profile else entity.label
        return (*normalised_words(text)[: self.limit], *self.ending) or (BOUNDARY,)

    def expression(self, text: str) -> Words:
        return normalised_words(text)

    def entry(self, word: str) -> str | None:
        """The vocabulary entry whose vector a word is read with, if it may have one."""
        return word


class AttWording(Wording):
    """Cunha et al.'s: names keep their case, and a label is split only between its words."""

    keeps_case = True

    def mention(self, key: str, entity: Entity) -> str:
        name = entity.label.replace(" ", "_")
        return key if key.strip("'\"") == name else name  # a constant keeps its quotation marks

    def source(self, entity: Entity) -> Words:
        words = re.sub("[\"',]", "", entity.label).split()
        return (*words[: self.limit], *self.ending) or (BOUNDARY,)

    def expression(self, text: str) -> Words:
        return cased_words(text)


class ProfileWording(AttWording):
    """Cao and Cheung's, on the data as Cunha et al. prepared it.

    Expressions are in lower case and profiles are not, so a name in a profile never counts as a
    word of the answer. The network learns to write names from its vocabulary instead.
    """

    boundary = "eos"  # an ordinary word: copying it does not end an expression
    keeps_case = False
    max_characters = None
    skips_unknown_characters = True

    def mention(self, key: str, entity: Entity) -> str:
        return super().mention(key, entity).lower()

    def contexts(self, before: Words, after: Words) -> tuple[Words, Words]:
        return (self.boundary, *before)[: self.limit], (*after, self.boundary)[: self.limit]

    def source(self, entity: Entity) -> Words:
        words = (entity.profile or entity.label.lower()).split()
        return (*(self.boundary, *words, self.boundary)[: self.limit], *self.ending)

    def expression(self, text: str) -> Words:
        return tuple(word.lower() for word in cased_words(text))

    def entry(self, word: str) -> str | None:
        # The original knows only GloVe's words, and a label joined by underscores is none of them.
        if "_" in word:
            return None
        return "<number>" if word.isdigit() else word.lower()
