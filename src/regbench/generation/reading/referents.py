"""What the slots refer to, and what follows from the author's attributes."""

from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from regbench.discourse import Entity
from regbench.language.en.generation import lexicon, names, words
from regbench.language.en.generation.lexicon import Kind


@dataclass(eq=False)
class Referent:
    """One entity of a text. `stated` is complete before any property is read."""

    key: str
    name: str
    stated: dict[str, str]
    verb_number: str = ""  # "singular" if any of its verbs is, or else "plural" if any is

    @cached_property
    def kind(self) -> Kind:
        """As far as the author has said, or a legal form shows."""
        if self.stated.get("type", "unknown") != "unknown":
            kind = lexicon.kind_of(self._type)
            if self._type == "party" and self.apparent_kind == "organisation":
                return "organisation"  # and not a party to a contract
            if kind != "unknown":
                is_firm = kind == "person" and self.apparent_kind == "organisation"
                return "organisation" if is_firm and self.stated["type"] != "person" else kind
        if self.stated.get("pronoun") == "it":
            return (
                self.apparent_kind if self.apparent_kind in ("organisation", "place") else "thing"
            )
        if self.stated.get("gender") in ("male", "female") or self._stated_pronoun in ("he", "she"):
            return "person"
        if self._stated_pronoun == "they" and self.apparent_kind == "person":
            return "person"
        is_neuter = self.stated.get("gender") == "neutral" and self.apparent_kind != "person"
        has_legal_form = names.without_legal_form(self.name) != self.name
        if is_neuter or (has_legal_form and self.apparent_kind == "organisation"):
            return self.apparent_kind
        return "unknown"

    @property
    def _type(self) -> str:
        """The last word, as in "law firm"."""
        return lexicon.singular(self.stated.get("type", "unknown").split()[-1])

    @property
    def apparent_kind(self) -> Kind:
        return names.kind_of_name(self.name)

    @property
    def _stated_pronoun(self) -> str | None:
        return self.stated.get("pronoun")

    @property
    def is_plural(self) -> bool:
        if self.stated.get("number", "unknown") != "unknown":
            return self.stated["number"] == "plural"
        head = self.name.split()[-1]
        return head.islower() and lexicon.singular(head) != head

    @property
    def is_singular_they(self) -> bool:
        is_one = not self.is_plural and self.kind != "organisation"
        return is_one and self._stated_pronoun == "they"

    @property
    def pronoun(self) -> str | None:
        """In the nominative. A gender is never guessed, and a person is never "it"."""
        if self._stated_pronoun:
            return None if self._stated_pronoun == "none" else self._stated_pronoun
        if self.is_plural:
            return "they"
        if gendered := {"male": "he", "female": "she"}.get(self.stated.get("gender", "")):
            return gendered
        if self.kind in ("person", "unknown"):
            return None
        if "number" not in self.stated and self.verb_number == "plural":
            return "they" if self.kind == "organisation" else None
        # A team can be "they" in any English, unless its verbs are singular.
        is_open = not (self.verb_number or "number" in self.stated)
        return "they" if self._type in words.TEAMS and is_open else "it"

    @property
    def entity(self) -> Entity:
        """As a system is shown it."""
        gender = {"he": "male", "she": "female", "it": "neutral"}.get(self.pronoun or "", "unknown")
        types = {"person": "person", "organisation": "organization", "place": "place"}
        number = "plural" if self.pronoun == "they" else self.stated.get("number", "unknown")
        entity = Entity(self.name, types.get(self.kind) or self.stated.get("type", "unknown"))
        return replace(entity, gender=gender, number=number)
