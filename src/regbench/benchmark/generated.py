"""Generated documents and studies, for benchmarks and tests. They mean nothing."""

import random
from pathlib import Path

from regbench.discourse import (
    Document,
    Entity,
    Expression,
    Prediction,
    Reference,
    Sentence,
    Token,
    Word,
    with_stable_ids,
)
from regbench.human.design.sampling import design_study
from regbench.human.design.study import HUMAN, Design, Study
from regbench.human.storage.folder import freeze


def generated_document(number: int, sentences: int, subset: str = "", size: int = 1) -> Document:
    draw = random.Random(number)
    entities = {name: Entity(f"Name{draw.randrange(500)} {name}") for name in "ABCD"}

    def words(count: int) -> list[Token]:
        return [Word(f"w{int(draw.paretovariate(0.35)) % 4000}") for _ in range(count)]

    def slot() -> Reference:
        name = draw.choice("ABCD")
        gold = draw.choice([entities[name].label] * 3 + [f"the {entities[name].label}", "it"])
        return Reference("", name, gold=(Expression(gold, "pronoun" if gold == "it" else "name"),))

    built = tuple(
        Sentence(
            (slot(), *words(draw.randint(2, 6)), slot(), *words(draw.randint(0, 6)), Word("."))
        )
        for _ in range(sentences)
    )
    return with_stable_ids(
        Document(f"d{number}", built, entities, subset=subset, metadata={"size": str(size)})
    )


def generated_study(design: Design, folder: Path | None = None) -> Study:
    """Make a study of this design on generated texts, and freeze it in `folder` if given."""
    kinds = [(subset, size) for subset in ("seen", "unseen") for size in range(1, 8)]
    documents = [
        generated_document(n, (design.sentences or 0) + 2, *kinds[n % len(kinds)])
        for n in range(98)
    ]
    predictions = {
        system: {s.id: Prediction(f"{s.entity}{place}") for d in documents for s in d.targets()}
        for place, system in enumerate(design.systems)
        if system != HUMAN
    }
    study = design_study("generated", design, {"test": documents, "dev": []}, predictions, "same")
    study.sample = True
    if folder is not None:
        study.save(draft := folder.with_suffix(".json"))
        freeze(draft, folder)
    return study
