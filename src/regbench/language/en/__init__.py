"""English. `language.toml` has its data, and this module what cannot be data."""

import re
from pathlib import Path

from regbench.discourse import Entity
from regbench.language.data import Section, Words
from regbench.language.record import Language, SpacyModel

_GENITIVE = re.compile(r"(['\u2019]s|s ?['\u2019])$", re.IGNORECASE)
_COMMON_PLURAL = re.compile(r"(^| )[a-z-]*[^\Wsui]s$")
_NAME_IN_THE_PLURAL = re.compile(r" \S*[^\Wsuiao]s$")


class Published(Section, frozen=True, kw_only=True):
    """Variants that a published scorer or system needs, to give the results of its paper."""

    corenlp_abbreviations: Words
    profilereg_leaves_out: Words
    udel_cues: tuple[str, ...]
    wlv_cues: tuple[str, ...]


class ResolverWords(Section, frozen=True, kw_only=True):
    """What the built-in resolvers, which know only English, need besides."""

    copulas: Words
    places: Words
    name_joiners: Words
    male_nouns: Words
    female_nouns: Words
    after_head: Words


class English(Language, frozen=True, kw_only=True):
    spacy_model: SpacyModel
    published: Published
    resolvers: ResolverWords

    def possessive(self, text: str, entity: Entity) -> str:
        """Give a plural in -s a bare apostrophe, and also one thing such as the Pirates."""
        if _GENITIVE.search(text):
            return text
        is_thing = entity.type not in ("person", "unknown") or text.lower().startswith("the ")
        is_plural = (
            _COMMON_PLURAL.search(text)
            or (entity.number == "plural" and re.search("[^s]s$", text))
            or (is_thing and _NAME_IN_THE_PLURAL.search(text))
        )
        return f"{text}'" if is_plural else f"{text}'s"

    def plural(self, noun: str) -> str:
        if not re.search("[a-z]$", noun) or noun.endswith("s"):
            return noun
        ending = "es" if noun.endswith(("to", "ch", "x")) else "s"
        return re.sub("(?<=[^aeiou])y$", "ie", noun) + ending

    def indefinite_article(self, phrase: str) -> str:
        return "an" if phrase[0].lower() in "aeiou" else "a"


LANGUAGE = English.read(Path(__file__).parent)
