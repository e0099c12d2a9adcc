"""What could fill a slot: its alternatives, or else pronouns and rewrites of the label."""

from collections.abc import Sequence
from typing import NamedTuple

from regbench.discourse import Entity, Role
from regbench.features.mentions import Mention
from regbench.language.alternatives import choose
from regbench.language.forms import EMPTY, form_of, has_determiner
from regbench.language.record import Language
from regbench.language.tokens import normalise
from regbench.systems.ranker.edits import variants
from regbench.systems.ranker.rewrites import Rewrite
from regbench.systems.realise import as_pronoun

_MOST_REWRITES = 20
_CASES: tuple[Role, ...] = ("subject", "object", "possessive")


class Candidate(NamedTuple):
    text: str
    key: str  # normalised
    form: str
    origin: str  # in words
    traits: tuple[str, ...] = ()  # all that the context model knows of it
    alternative: tuple[int, ...] = ()


def pronouns(entity: Entity, language: Language) -> list[Candidate]:
    """Offer every case of each pronoun that the entity's gender allows."""
    by_text: dict[str, Candidate] = {}
    for paradigm in language.pronouns.allowed_for(entity):
        for role in _CASES:
            text = paradigm.in_role(role)
            first = ("pronoun", paradigm.subject, f"word {text}")
            traits = (*(by_text[text].traits if text in by_text else first), f"{role} pronoun")
            by_text[text] = Candidate(text, text, "pronoun", "a pronoun", traits)
    return list(by_text.values())


def short_forms(mention: Mention, seen: Sequence[str]) -> list[Candidate]:
    """Offer the pronoun that agrees with the slot, and the pronouns and the zero of training."""
    language = mention.language
    nominative = language.pronouns.for_entity(mention.entity)
    agreeing = as_pronoun(mention, nominative)
    agreeing_text = [agreeing.text] if agreeing.form == "pronoun" else []
    return [
        Candidate(
            text,
            normalise(text, language),
            "pronoun",
            "a pronoun",
            (
                "pronoun",
                f"word {text}",
                f"agrees {text in agreeing_text}",
                f"of its pronoun {language.pronouns.nominatives.get(text) == nominative}",
            ),
        )
        if text
        else Candidate("", "", EMPTY, "a zero", (EMPTY,))
        for text in dict.fromkeys([*agreeing_text, *seen])
    ]


def described(noun: str, origin: str, language: Language) -> Candidate:
    """Offer the noun as a definite description."""
    text = language.determiners.with_definite(noun)
    traits = (origin, f"noun {noun}")
    return Candidate(text, normalise(text, language), "description", origin, traits)


def in_case(candidate: Candidate, mention: Mention) -> Candidate:
    language = mention.language
    text = language.inflected(candidate.text, mention.entity, mention.case)
    return candidate._replace(text=text, key=normalise(text, language))


def rewritten(mention: Mention, rewrites: Sequence[Rewrite]) -> list[Candidate]:
    """Offer what the most useful of the rewrites make of the entity's label."""
    entity, language = mention.entity, mention.language
    cores = {edits: text for text, edits in variants(entity.label, language).items()}
    by_text: dict[str, Candidate] = {}
    for number, rewrite in enumerate(rewrites):
        if rewrite.edits not in cores or (
            rewrite.before and has_determiner(cores[rewrite.edits], language)
        ):
            continue
        text = rewrite.around(cores[rewrite.edits], language)
        text = language.inflected(text, entity, mention.case)
        traits = (
            f"rewrite {number}",
            f"before {rewrite.before}",
            f"after {bool(rewrite.after)}",
            *(rewrite.edits or ["whole"]),
        )
        key = normalise(text, language)
        if key not in language.pronouns.nominatives or not rewrite.edits:
            form = form_of(text, language, entity.label)
            by_text.setdefault(key, Candidate(text, key, form, str(rewrite), traits))
        if len(by_text) == _MOST_REWRITES:
            break
    return list(by_text.values())


def alternatives(mention: Mention) -> list[Candidate]:
    """Offer each of the slot's own alternatives."""
    slot, language = mention.reference, mention.language
    label = normalise(mention.entity.label, language)
    ending = "".join(language.possessive_endings[:1])
    definite = tuple(f"{article} " for article in language.determiners.definite)
    proposed = []
    for index, option in enumerate(slot.alternatives):
        chosen = choose(mention.document, slot, index)
        key, attributes = (
            normalise(chosen.text, language),
            " ".join(sorted(option.attributes.values())),
        )
        traits = [option.form, f"{option.form} {attributes}", option.attributes.get("head", "")]
        if option.form == "name":
            like = [
                len(o.text)
                for o in slot.alternatives
                if (o.form, o.attributes) == ("name", option.attributes)
            ]
            size = len(option.text)
            core = key.removesuffix(f" {ending}")
            traits += [
                f"longest {size == max(like)}, shortest {size == min(like)}",
                f"is the label {core == label}, in it {core in label}, {key.startswith(definite)}",
            ]
        else:
            traits.append(f"word {key}")
        proposed.append(
            Candidate(
                chosen.text, key, option.form, "an alternative", tuple(traits), chosen.alternative
            )
        )
    return proposed
