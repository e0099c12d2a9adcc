"""What could fill a slot: its alternatives, or else pronouns and rewrites of the label."""

from collections.abc import Sequence
from typing import NamedTuple

from regbench.discourse import Entity
from regbench.features.mentions import Mention
from regbench.language.alternatives import choose
from regbench.language.forms import form_of, has_determiner
from regbench.language.pronouns import NOMINATIVE, PARADIGMS
from regbench.language.tokens import normalise
from regbench.systems.ranker.edits import variants
from regbench.systems.ranker.rewrites import Rewrite
from regbench.systems.realise import possessive

_MOST_REWRITES = 20


class Candidate(NamedTuple):
    text: str
    key: str  # normalised
    form: str
    origin: str  # in words
    traits: tuple[str, ...] = ()  # all that the context model knows of it
    alternative: tuple[int, ...] = ()


def is_genitive(mention: Mention) -> bool:
    return mention.reference.attributes.get("case") == "genitive"


def pronouns(entity: Entity) -> list[Candidate]:
    """He and she only where the gender is known."""
    paradigms = {"male": ["he"], "female": ["she"]}.get(entity.gender, ["it", "they"])
    if entity.gender == "unknown" and entity.type in ("person", "unknown"):
        paradigms = ["they"]
    by_text: dict[str, Candidate] = {}
    for paradigm in paradigms:
        for case, text in zip(
            ("subject", "object", "possessive"), PARADIGMS[paradigm], strict=True
        ):
            known = (
                by_text[text].traits if text in by_text else ("pronoun", paradigm, f"word {text}")
            )
            by_text[text] = Candidate(
                text, text, "pronoun", "a pronoun", (*known, f"{case} pronoun")
            )
    return list(by_text.values())


def described(noun: str, origin: str) -> Candidate:
    text = f"the {noun}"
    return Candidate(text, normalise(text), "description", origin, (origin, f"noun {noun}"))


def in_genitive(candidate: Candidate, entity: Entity) -> Candidate:
    text = possessive(candidate.text, entity)
    return candidate._replace(text=text, key=normalise(text))


def rewritten(entity: Entity, rewrites: Sequence[Rewrite], genitive: bool) -> list[Candidate]:
    cores = {edits: text for text, edits in variants(entity.label).items()}
    by_text: dict[str, Candidate] = {}
    for number, rewrite in enumerate(rewrites):
        if rewrite.edits not in cores or (rewrite.before and has_determiner(cores[rewrite.edits])):
            continue
        text = rewrite.around(cores[rewrite.edits])
        text = possessive(text, entity) if genitive else text
        traits = (
            f"rewrite {number}",
            f"before {rewrite.before}",
            f"after {bool(rewrite.after)}",
            *(rewrite.edits or ["whole"]),
        )
        key = normalise(text)
        if key not in NOMINATIVE or not rewrite.edits:
            by_text.setdefault(
                key, Candidate(text, key, form_of(text, entity.label), str(rewrite), traits)
            )
        if len(by_text) == _MOST_REWRITES:
            break
    return list(by_text.values())


def alternatives(mention: Mention) -> list[Candidate]:
    slot, label = mention.reference, normalise(mention.entity.label)
    proposed = []
    for index, option in enumerate(slot.alternatives):
        chosen = choose(mention.document, slot, index)
        key, attributes = normalise(chosen.text), " ".join(sorted(option.attributes.values()))
        traits = [option.form, f"{option.form} {attributes}", option.attributes.get("head", "")]
        if option.form == "name":
            like = [
                len(o.text)
                for o in slot.alternatives
                if (o.form, o.attributes) == ("name", option.attributes)
            ]
            size = len(option.text)
            core = key.removesuffix(" 's")
            traits += [
                f"longest {size == max(like)}, shortest {size == min(like)}",
                f"is the label {core == label}, in it {core in label}, {key[:4] == 'the '}",
            ]
        else:
            traits.append(f"word {key}")
        proposed.append(
            Candidate(
                chosen.text, key, option.form, "an alternative", tuple(traits), chosen.alternative
            )
        )
    return proposed
