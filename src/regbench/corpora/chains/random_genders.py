"""A control for what genders give away: that a person has one shows that a pronoun is used."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from regbench.discourse import Document, Entity


def with_random_genders(documents: Sequence[Document], seed: int = 1) -> list[Document]:
    """Give a gender to each single person who has none.

    It is drawn in the proportions of the known ones, or else the rarer would still be a sign.
    """
    known = [e.gender for d in documents for e in d.entities.values() if e.type == "person"]
    male, female = known.count("male") + 1, known.count("female") + 1  # there may be none

    def dealt(document: Document, key: str, entity: Entity) -> Entity:
        if (entity.type, entity.gender, entity.number) != ("person", "unknown", "singular"):
            return entity
        is_male = Random(f"{seed} {document.id} {key}").random() < male / (male + female)
        return replace(entity, gender="male" if is_male else "female")

    return [
        replace(d, entities={key: dealt(d, key, entity) for key, entity in d.entities.items()})
        for d in documents
    ]
