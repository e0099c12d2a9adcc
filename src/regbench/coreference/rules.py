"""A resolver of rules: words that match join nouns, and a pronoun takes the most salient entity.

It reads from left to right and decides on whole entities, so "she" cannot join one that has had
"he". Salience follows the idea of Lappin and Leass (1994): each mention adds to it by its role,
and it fades with each sentence.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from regbench.coreference.candidates import (
    DESCRIPTION,
    NAME,
    PERSONAL,
    RELATIVE,
    Candidate,
    Phrase,
    find_candidates,
)
from regbench.coreference.resolver import Chains, Resolver, Text
from regbench.language.registry import ENGLISH

_WEIGHTS = {"subject": 4.0, "possessive": 2.0, "other": 1.0, "prepositional": 0.4, "predicate": 0.2}
_FADING = 0.5
_RECENT_MENTIONS = 60  # among whose entities a pronoun looks
_NAMESAKES = 20  # the most entities with one word that a noun is compared with
_DEFINITE = (*ENGLISH.determiners.definite, *ENGLISH.determiners.demonstrative)


@dataclass(eq=False)
class _Entity:
    mentions: list[Candidate] = field(default_factory=list)
    names: set[tuple[str, ...]] = field(default_factory=set)
    words: set[str] = field(default_factory=set)  # of its mentions, and of what it is said to be
    pronoun: str = ""
    salience: float = 0.0

    def salience_in(self, sentence: int) -> float:
        return self.salience * _FADING ** (sentence - self.mentions[-1].sentence)

    def add(self, mention: Candidate) -> None:
        earlier = self.salience_in(mention.sentence) if self.mentions else 0.0
        self.salience = earlier + _WEIGHTS.get(mention.phrase.role, 0.0)
        self.mentions.append(mention)
        self.pronoun = self.pronoun or mention.phrase.pronoun

    def agrees_with(self, phrase: Phrase) -> bool:
        return not (self.pronoun and phrase.pronoun) or self.pronoun == phrase.pronoun

    def fit_for(self, pronoun: str) -> float:
        """Rate how readily it takes a pronoun. Only a name without an article may be a person's."""
        first = self.mentions[0].phrase
        if self.pronoun:
            return 2.0 if self.pronoun == pronoun else 0.0
        if pronoun == "they":
            return 1.0 if first.head_tag == "NNPS" else 0.05
        if pronoun == "it":
            return 1.0
        return 1.0 if first.kind == NAME and not first.determiner else 0.2


def _initials(name: Sequence[str]) -> str:
    return "".join(word[0] for word in name if word not in ("of", "the", "&"))


def _is_same_name(name: Sequence[str], other: Sequence[str]) -> bool:
    """Tell whether the shorter name is the initials of the longer, or only leaves words out."""
    shorter, longer = sorted([name, other], key=len)
    if len(longer) > 1 and "".join(shorter).replace(".", "") == _initials(longer):
        return True
    return set(shorter) <= set(longer) and (shorter[-1] == longer[-1] or shorter[0] == longer[0])


def _untitled(phrase: Phrase) -> tuple[str, ...]:
    has_title = phrase.pronoun and len(phrase.words) > 1
    return phrase.words[1:] if has_title else phrase.words


class _Reader:
    """Groups the mentions of one text into entities, from left to right."""

    def __init__(self) -> None:
        self.entities: list[_Entity] = []
        self.recent: list[tuple[Candidate, _Entity]] = []
        self.by_word: defaultdict[str, list[_Entity]] = defaultdict(list)

    def _index(self, entity: _Entity, words: Sequence[str]) -> None:
        for word in words:
            if entity not in self.by_word[word][-_NAMESAKES:]:
                self.by_word[word].append(entity)

    def _namesakes(self, phrase: Phrase, words: Sequence[str]) -> list[_Entity]:
        entities = (entity for word in words for entity in self.by_word[word][-_NAMESAKES:])
        return [entity for entity in dict.fromkeys(entities) if entity.agrees_with(phrase)]

    def _for_name(self, phrase: Phrase) -> list[_Entity]:
        name = _untitled(phrase)
        namesakes = self._namesakes(phrase, [name[0].replace(".", ""), name[0], name[-1]])
        return [entity for entity in namesakes if name in entity.names] or [
            entity
            for entity in namesakes
            if entity.names and _is_same_name(name, max(sorted(entity.names), key=len))
        ]

    def _for_description(self, phrase: Phrase) -> list[_Entity]:
        is_new = phrase.determiner not in (*_DEFINITE, "possessor") or phrase.after == "of"
        namesakes = [] if is_new else self._namesakes(phrase, [phrase.head])
        return [entity for entity in namesakes if entity.words.issuperset(phrase.words)]

    def _for_pronoun(self, mention: Candidate) -> _Entity | None:
        def strength(entity: _Entity) -> float:
            return entity.salience_in(mention.sentence) * entity.fit_for(mention.phrase.pronoun)

        entities = dict.fromkeys(entity for _, entity in reversed(self.recent[-_RECENT_MENTIONS:]))
        best = max(entities, key=strength, default=None)
        return best if best and strength(best) else None

    def _ending_at(self, place: int) -> _Entity | None:
        """Return the entity of the widest recent phrase that ends at `place`."""
        return next((entity for m, entity in self.recent[-5:] if m.span[1] == place), None)

    def _antecedent(self, mention: Candidate) -> _Entity | None:
        phrase = mention.phrase
        if phrase.kind == PERSONAL:
            return self._for_pronoun(mention)
        if phrase.kind == RELATIVE:
            return self._ending_at(mention.span[0] - 1)
        matching = self._for_name(phrase) if phrase.kind == NAME else self._for_description(phrase)
        return max(matching, key=lambda entity: entity.salience_in(mention.sentence), default=None)

    def _describe_subject(self, predicate: Candidate) -> None:
        """Give a predicate's words to its subject, as "volcano" in "Etna is a volcano"."""
        for mention, entity in self.recent[-_RECENT_MENTIONS:]:
            if mention.sentence == predicate.sentence and mention.phrase.role == "subject":
                entity.words.update(predicate.phrase.words)
                self._index(entity, [predicate.phrase.head])
                return

    def read(self, mention: Candidate) -> None:
        phrase = mention.phrase
        if phrase.kind == DESCRIPTION and phrase.role == "predicate":
            self._describe_subject(mention)
            return
        if not (entity := self._antecedent(mention)):
            self.entities.append(entity := _Entity())
        entity.add(mention)
        self.recent.append((mention, entity))
        if phrase.kind == NAME:
            entity.names.add(name := _untitled(phrase))
            self._index(entity, [name[0], name[-1], *([_initials(name)] if name[1:] else [])])
        if phrase.kind in (NAME, DESCRIPTION):
            entity.words.update(phrase.words)
            self._index(entity, [phrase.head])


def _may_refer(phrase: Phrase) -> bool:
    if phrase.kind == RELATIVE:  # without a comma, its clause is a part of the mention before it
        return phrase.before == ","
    return phrase.kind in (NAME, DESCRIPTION, PERSONAL) and phrase.role != "modifier"


class RuleResolver(Resolver):
    """The resolver `rules`, which needs no training."""

    def resolve(self, texts: Sequence[Text]) -> list[Chains]:
        resolved = []
        for candidates in find_candidates(texts, self.spacy_model):
            reader = _Reader()
            for candidate in candidates:
                if _may_refer(candidate.phrase):
                    reader.read(candidate)
            linked = (entity.mentions for entity in reader.entities if len(entity.mentions) > 1)
            resolved.append([[mention.span for mention in mentions] for mentions in linked])
        return resolved
