"""The record `Language`. Its fields are the keys of `language.toml` in a language's folder.

Words are in lower case unless a field says otherwise. Tags are the Penn Treebank's in every
language. Whatever a language lacks can be left out.
"""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import msgspec

from regbench.discourse import Entity, Gender, Role, Token, Word
from regbench.errors import InputError
from regbench.language.data import Section, Words, any_of, read_words
from regbench.language.pronouns import Pronouns

DATA_FILE = "language.toml"


class Determiners(Section, frozen=True, kw_only=True):
    definite: tuple[str, ...] = ()  # the first is the one that regbench writes
    indefinite: tuple[str, ...] = ()  # the first stands for all
    demonstrative: Words = Words()

    @cached_property
    def articles(self) -> frozenset[str]:
        return frozenset([*self.definite, *self.indefinite])

    @cached_property
    def all(self) -> frozenset[str]:
        return self.articles | self.demonstrative

    def with_definite(self, phrase: str) -> str:
        """Put the definite article before a phrase, if the language has one."""
        return " ".join([*self.definite[:1], phrase])


class Names(Section, frozen=True, kw_only=True):
    neutral: str = "Jordan"  # as it is written; a parser reads it in every slot
    male_titles: Words = Words()
    female_titles: Words = Words()
    other_titles: Words = Words()
    particles: Words = Words()  # as in "Ludwig van Beethoven"
    of: str = ""  # the word that follows the head of "the Duke of York"
    prepositions: Words = Words()  # it and others that may do so
    other_joiners: Words = Words()  # whatever else may stand between the words of a name
    numerals: Words = Words()  # as written; those that look like pronouns, as in "Elizabeth I"
    after_a_numeral: Words = Words()  # words that show it to be no pronoun

    @cached_property
    def titles(self) -> frozenset[str]:
        return self.male_titles | self.female_titles | self.other_titles

    @cached_property
    def joiners(self) -> frozenset[str]:
        return self.particles | self.prepositions | self.other_joiners

    def gender_of_title(self, title: str) -> Gender | None:
        if title in self.male_titles:
            return "male"
        return "female" if title in self.female_titles else None


class Grammar(Section, frozen=True, kw_only=True):
    """What sets the language's referring expressions apart from English ones."""

    drops_pronouns: bool = False  # so a zero is a slot, and `empty` is a form that is scored
    has_noun_gender: bool = False  # so an entity has the gender of its label, even if it is a thing
    names_inflect: bool = False  # in ways that no system here can write, so only forms are scored
    capitalises_nouns: bool = False
    articles: dict[str, str] = {}  # definite and nominative, by UD's `Gender` or for `Plur`
    contractions: dict[str, str] = {}  # each with its preposition and article


class Rules(Section, frozen=True, kw_only=True):
    """What stands in for a tagger and a parser."""

    plural: str = "(?!)"  # a regular expression for a plural noun
    participle: str = "(?!)"  # and one for a word that is a verb if it follows a noun
    finite_endings: tuple[str, ...] = ()  # of a verb, after a slot that opens a clause
    verbs: Words = Words()  # these show that the slot before them is the subject
    clause_openers: Words = Words()
    never_possessed: Words = Words()  # with the openers: a slot before one is not possessive


@dataclass(frozen=True)
class SpacyModel:
    name: str
    version: str
    wheel_digest: str  # SHA-256
    repository: str = "explosion/spacy-models"  # on GitHub

    @property
    def folder(self) -> str:
        return f"{self.name}-{self.version}"


class Cloze(Section, frozen=True, kw_only=True):
    """What `hybrid` asks its model. In a prompt, {mask} is the word that is asked for."""

    kind_prompt: str = ""  # asks for a noun that describes {label}
    origin_prompt: str = ""  # asks for an adjective such as "Dutch"
    watched: Words = Words()  # besides articles and pronouns: their chances are always kept


class Language(Section, frozen=True, kw_only=True):
    """A folder overrides these methods in a subclass where data is not enough."""

    code: str  # the name of its folder, and no key of the file
    name: str  # in English, for messages
    aliases: Words = Words()  # its other codes and names, which are refused in favour of `code`
    spelling: str = r"\w+"  # a regular expression for a word in its alphabet
    abbreviations: Words = Words()  # as written; their full stops end no sentence
    clitics: Words = Words()  # endings that are tokens of their own
    possessive_endings: tuple[str, ...] = ()  # the first is the one that regbench writes
    months: tuple[str, ...] = ()  # as written
    function_words: dict[str, Words] = {}  # by tag; personal pronouns are listed once, below
    function_share: float = 0.2  # about half of their share of the words of its prose
    # True: the slots are those of Same et al. (2022), and chains/universal.py leaves none out.
    has_papers_slots: bool = False
    grammar: Grammar = Grammar()
    # From a pattern for the start of another tagset's tag to a Penn tag, or to a feature of UD.
    # The first tag that matches counts, and every feature.
    tagset: dict[str, str] = {}
    pronouns: Pronouns = Pronouns()
    determiners: Determiners = Determiners()
    names: Names = Names()
    rules: Rules = Rules()
    label_edits: dict[str, tuple[str, str]] = {}  # for `ranker`: a pattern and its replacement
    spacy_model: SpacyModel | None = None
    spacy_roles: dict[Role, Words] = {}  # that model's relations which give each role
    models: dict[str, str] = {}  # for `hybrid` and `plm`: NAME@REVISION on the Hugging Face hub
    cloze: Cloze = Cloze()

    @classmethod
    def read(cls, folder: Path) -> Self:
        """Read the language's data from its folder."""
        file = folder / DATA_FILE
        try:
            data = tomllib.loads(file.read_text("utf-8")) | {"code": folder.name}
            return msgspec.convert(data, cls, dec_hook=read_words)
        except (tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
            raise InputError(str(error), file) from None

    @cached_property
    def tags(self) -> dict[str, str]:
        """Map each function word, pronouns included, to its tag."""
        personal = dict.fromkeys([*self.pronouns.nominatives, *self.pronouns.other_persons], "PRP")
        return personal | {w: tag for tag, words in self.function_words.items() for w in words}

    def spacy_folder(self, download: Path | None) -> Path | None:
        """Return the folder that spaCy loads, inside the download of the language's model."""
        return download / self.spacy_model.folder if download and self.spacy_model else None

    def possessive(self, text: str, entity: Entity) -> str:
        """Put a name or a description of the entity in the genitive, unless it is in it already."""
        endings = self.possessive_endings
        return text if not endings or text.endswith(endings) else text + endings[0]

    def inflected(self, text: str, entity: Entity, case: str) -> str:
        """Put a name or a description of the entity into the case of a slot."""
        return self.possessive(text, entity) if case == "genitive" else text

    def as_label(self, words: Sequence[Word], head: int, features: Mapping[str, str]) -> list[Word]:
        """Put a mention into the nominative, given the place and the features of its noun.

        A determiner that is to become the definite article comes without a tag.
        """
        label, noun, articles = list(words), words[head], self.grammar.articles
        is_plural, case = noun.tag in ("NNS", "NNPS"), features.get("Case", "Nom")
        loses_more = "Person[psor]" in features or (is_plural and articles)
        if case != "Nom" and not loses_more and (lemma := features.get("Lemma")):
            label[head] = Word(lemma, noun.space, noun.tag)
        first, determiners = words[0].text.lower(), self.determiners
        if articles and head and first in (*determiners.definite, *determiners.demonstrative):
            usual = first if first in articles.values() else determiners.definite[0]
            is_right = words[0].tag and first == usual and case in ("Nom", "Acc")
            by_gender = articles.get("Plur" if is_plural else features.get("Gender", ""), usual)
            label[0] = Word(first if is_right else by_gender, words[0].space, "DT")
        # A demonstrative before the article, as in the Hungarian "ezt a házat".
        is_doubled = not articles and head > 1 and words[1].text in determiners.definite
        return label[1:] if is_doubled and self.pronouns.is_listed(first) else label

    def stand_in(self, following: Sequence[Token]) -> str:
        """Return the name that a parser reads in a slot, given the tokens after the slot."""
        return self.names.neutral

    def role_of(self, relation: str) -> Role:
        """Return the role that a relation of the spaCy model stands for."""
        return next((role for role, ours in self.spacy_roles.items() if relation in ours), "other")

    def parsed_slot(self, token: Any) -> tuple[Role, dict[str, str]]:
        """Return a slot's role and attributes, from spaCy's token for the neutral name in it."""
        while token.dep_ == "conj" and token.head.tag_.startswith("NN"):
            token = token.head
        return self.role_of(token.dep_), {}

    def without_possessive(self, text: str) -> str:
        """Take the possessive ending off an expression, also where a tokeniser has parted it."""
        return re.sub(f" ?{any_of(self.possessive_endings)}$", "", text)

    def plural(self, noun: str) -> str:
        """Return the plural of a noun phrase, or the phrase itself if that is not known."""
        return noun

    def indefinite_article(self, phrase: str) -> str:
        """Return the indefinite article that fits before the phrase."""
        return self.determiners.indefinite[0]
