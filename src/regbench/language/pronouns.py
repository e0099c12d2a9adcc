"""A language's pronouns: which words they are, and which of them an entity takes."""

from functools import cached_property

from regbench.discourse import Entity, Gender, Number, Reference, Role
from regbench.language.data import Section, Words


class Paradigm(Section, frozen=True, kw_only=True):
    """The forms of one third-person pronoun. Its subject form, the nominative, is its name."""

    name: str = ""  # only where another pronoun has the same nominative
    subject: str
    object: str
    possessive: str
    dative: str = ""
    elsewhere: str = ""  # in the role `other`, if that does not take the object form
    independent: str = ""  # as in "a friend of hers"
    reflexive: str = ""
    variants: Words = Words()  # weak, inflected or old forms, which no rule writes
    gender: Gender = "neutral"
    number: Number = "singular"

    def in_role(self, role: Role) -> str:
        forms = {"subject": self.subject, "possessive": self.possessive, "other": self.elsewhere}
        return forms.get(role) or self.object

    def in_slot(self, slot: Reference) -> str:
        """Return the form that agrees with a slot, or nothing if no pronoun can stand there."""
        case = slot.attributes.get("case")
        if slot.role == "possessive":
            return self.possessive + slot.attributes.get("ending", "")
        if self.dative and case:  # then the case says more than the role
            forms = {"nominative": self.subject, "accusative": self.object, "dative": self.dative}
            return forms.get(case, "")
        return self.in_role(slot.role)

    @property
    def key(self) -> str:
        return self.name or self.subject

    @property
    def is_gendered(self) -> bool:
        return self.gender in ("male", "female")


class Pronouns(Section, frozen=True, kw_only=True):
    third_person: tuple[Paradigm, ...] = ()
    other_third_person: Words = Words()  # such as demonstratives that count as pronouns
    other_persons: Words = Words()  # a mention that is one of these is no slot
    polite: Words = Words()  # as written; of the second person, unless they open a sentence
    relative: Words = Words()
    reflexive: Words = Words()  # and reciprocal; a mention that is one of these is no slot
    pro_forms: Words = Words()  # other words that stand for a noun phrase, so label no entity
    acronyms: Words = Words()  # names that would be pronouns in lower case
    scored: tuple[str, ...] = ()  # what the metrics count; by default, all of the third person

    @cached_property
    def paradigms(self) -> dict[str, Paradigm]:
        """Map each nominative to its forms."""
        return {paradigm.key: paradigm for paradigm in self.third_person}

    @cached_property
    def nominatives(self) -> dict[str, str]:
        """Map each form of the third person to its nominative."""
        groups = (("subject", "object", "possessive"), ("dative", "independent"), ("reflexive",))
        nominatives: dict[str, str] = {}
        for fields in groups:
            for paradigm in self.third_person:
                for form in filter(None, (getattr(paradigm, field) for field in fields)):
                    nominatives.setdefault(form, paradigm.key)
        for paradigm in self.third_person:
            for form in sorted(paradigm.variants):
                nominatives.setdefault(form, paradigm.key)
        return nominatives

    def is_listed(self, word: str) -> bool:
        """Say whether a word in lower case can be a pronoun of the third person."""
        return word in self.nominatives or word in self.other_third_person

    def folded(self, word: str) -> str:
        """Lower-case a word, unless that would turn a name such as "US" into a pronoun."""
        return word if word in self.acronyms else word.lower()

    def nominative_of(self, text: str, label: str = "") -> str | None:
        """Return the nominative of a third-person pronoun. An entity's own label is none."""
        return None if text == label else self.nominatives.get(self.folded(text.strip()))

    def is_scored(self, text: str) -> bool:
        """Say whether the metrics count these words as a pronoun."""
        word = self.folded(text.strip())
        return word in self.scored if self.scored else self.is_listed(word)

    def is_gendered(self, nominative: str | None) -> bool:
        """Say whether this is a pronoun such as "he", which tells a person's gender."""
        return nominative in self.paradigms and self.paradigms[nominative].is_gendered

    def for_entity(self, entity: Entity) -> str | None:
        """Return the nominative that the attributes give, or none if a gender is lacking."""
        if entity.number == "plural":
            return next((p.key for p in self.third_person if p.number == "plural"), None)
        if _may_have_any_gender(entity):
            return None
        return next((paradigm.key for paradigm in self.allowed_for(entity)), None)

    def allowed_for(self, entity: Entity) -> list[Paradigm]:
        """List the pronouns that the entity's gender allows, whatever its number."""
        if entity.gender in ("male", "female"):
            return [p for p in self.third_person if p.gender == entity.gender]
        if _may_have_any_gender(entity):
            return [p for p in self.third_person if p.number == "plural"]
        return [p for p in self.third_person if not p.is_gendered]


def _may_have_any_gender(entity: Entity) -> bool:
    return entity.gender == "unknown" and entity.type in ("person", "unknown")
