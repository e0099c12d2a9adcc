"""German. `language.toml` has its data, and this module the cases of its noun phrases."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from regbench.discourse import Entity, Role, Token, Word
from regbench.language.data import Words
from regbench.language.record import Language

_CASES = ("nominative", "accusative", "dative", "genitive")
# For each gender and for the plural, in the order of the cases.
_DEFINITE = {
    "Masc": ("der", "den", "dem", "des"),
    "Fem": ("die", "die", "der", "der"),
    "Neut": ("das", "das", "dem", "des"),
    "Plur": ("die", "die", "den", "der"),
}
_ENDINGS = {  # of "ein" and of the possessives
    "Masc": ("", "en", "em", "es"),
    "Fem": ("e", "e", "er", "er"),
    "Neut": ("", "", "em", "es"),
    "Plur": ("e", "e", "en", "er"),
}
_BY_RELATION = {"oa": "accusative", "oa2": "accusative", "da": "dative", "ag": "genitive"}
_BY_FEATURE = dict(zip(("Nom", "Acc", "Dat", "Gen"), _CASES, strict=True))
_ADJECTIVE = re.compile(r"[a-zäöü]\w{2,}e[mnrs]?")
_WEAK_NOUN = re.compile(r".*(ent|ant|ist|at|e|ensch)")  # a masculine such as "Präsident"


def _class_of(features: Mapping[str, str]) -> str:
    """Return the row of the tables above that a noun with these features takes."""
    gender = features.get("Gender", "")
    return "Plur" if features.get("Number") == "Plur" else gender if gender in _ENDINGS else "Masc"


def _noun_in_case(noun: str, kind: str, case: str) -> str:
    if kind == "Masc" and _WEAK_NOUN.fullmatch(noun) and not noun.lower().endswith(("rat", "aat")):
        return noun + ("n" if noun.endswith("e") else "en")
    if kind in ("Masc", "Neut") and case == "genitive":
        return noun + ("es" if noun.endswith(("s", "ß", "x", "z", "d")) else "s")
    needs_n = kind == "Plur" and case == "dative" and not noun.endswith(("n", "s"))
    return noun + "n" * needs_n


class German(Language, frozen=True, kw_only=True):
    possessor: str  # a neutral name in the genitive
    prepositions: dict[str, Words]  # by the case that they govern; any other takes the dative

    def possessive(self, text: str, entity: Entity) -> str:
        return self.inflected(text, entity, "genitive")

    def inflected(self, text: str, entity: Entity, case: str) -> str:
        """Inflect a phrase that is in the nominative. Any other is left as it is."""
        genders = {"male": "Masc", "female": "Fem"}
        kind = "Plur" if entity.number == "plural" else genders.get(entity.gender, "Neut")
        first, *rest = text.split() or [""]
        indefinite = tuple("ein" + ending for ending in _ENDINGS[kind])
        articles = {forms[0]: forms for forms in (_DEFINITE[kind], indefinite)}
        if case not in _CASES:
            return text
        if first not in articles or not rest:
            is_name = case == "genitive" and first.istitle() and kind != "Plur"
            return text + "s" if is_name and not text.endswith(("s", "ß", "x", "z")) else text
        article = articles[first][_CASES.index(case)]
        if article == first:
            return text
        words = [re.sub(r"(?<=\w\w)e[rs]?$", "en", w) if w.islower() else w for w in rest]
        if sum(not word.islower() for word in rest) == 1:  # else it is unclear which is the noun
            words[-1] = _noun_in_case(rest[-1], kind, case)
        return " ".join([article, *words])

    def as_label(self, words: Sequence[Word], head: int, features: Mapping[str, str]) -> list[Word]:
        """Put the article, the adjectives and the noun into the nominative."""
        kind, first = _class_of(features), words[0].text.lower()
        label = super().as_label(words, head, features)
        if first in self.determiners.indefinite and head:
            label[0] = Word("ein" + _ENDINGS[kind][0], words[0].space, "DT")
        is_bare = label[0].tag == "JJ"
        if is_bare or (label[0].text != words[0].text and kind != "Plur"):
            strong = {"Masc": "er", "Neut": "es"} if is_bare or label[0].text == "ein" else {}
            for index, word in enumerate(label[:head]):
                if word.tag == "JJ" and (word.text.islower() or word.text.endswith(("em", "en"))):
                    text = re.sub("e[mnrs]$", strong.get(kind, "e"), word.text)
                    label[index] = Word(text, word.space, word.tag)
        noun = words[head]
        has_ending = noun.text.endswith(("s", "n")) and noun.text.startswith(label[head].text)
        if kind == "Fem" or not has_ending:
            label[head] = noun  # it has no ending, whatever the lemmatiser says
        if kind == "Plur" and features.get("Case") == "Dat" and features.get("Gender") != "Fem":
            label[head] = Word(re.sub("(?<=e[lr])n$", "", noun.text), noun.space, noun.tag)
        return label

    def stand_in(self, following: Sequence[Token]) -> str:
        """Put a genitive before a bare noun, or the parser would take that for a surname."""
        words = [token.text if isinstance(token, Word) else "." for token in following[:2]]
        is_adjective = (
            len(words) > 1 and words[0] not in self.tags and _ADJECTIVE.fullmatch(words[0])
        )
        is_before_noun = words and words[bool(is_adjective)][0].isupper()
        return self.possessor if is_before_noun else self.names.neutral

    def parsed_slot(self, token: Any) -> tuple[Role, dict[str, str]]:
        """Find the slot's case, or for a possessor the ending that the possessed noun demands."""
        before, after = token.doc[: token.i], token.doc[token.i + 1 :]
        governed = self._governed_case(before[-1]) if before else ""
        noun = next((word for word in after if word.tag_ not in ("ADJA", "CARD", "TRUNC")), None)
        if noun is not None and noun.tag_ == "NN" and token.dep_ not in ("sb", "oa", "da"):
            features = noun.morph.to_dict()
            case = _BY_FEATURE.get(features.get("Case", ""), "nominative")
            case = governed or ("genitive" if before and before[-1].tag_ == "NN" else case)
            ending = _ENDINGS[_class_of(features)][_CASES.index(case)]
            return "possessive", {"case": "genitive", "ending": ending}
        if governed:
            return "object", {"case": governed}
        while token.dep_ in ("cj", "cd") and token.head.tag_ in ("KON", "NN", "NE"):
            token = token.head
        follows_noun = (
            token.dep_ in ("nk", "pnc", "app") and token.i and token.nbor(-1).tag_ == "NN"
        )
        case = "genitive" if follows_noun else _BY_RELATION.get(token.dep_, "nominative")
        return self.role_of(token.dep_), {"case": case}

    def _governed_case(self, token: Any) -> str:
        """Return the case that a word governs, or nothing if it is no preposition."""
        if token.tag_ != "APPR" or token.lower_ == "als":
            return ""
        cases = self.prepositions.items()
        return next((case for case, words in cases if token.lower_ in words), "dative")


LANGUAGE = German.read(Path(__file__).parent)
