"""What a system would write in each slot, best first, and why."""

from typing import Any

from regbench.discourse import Document
from regbench.features.mentions import Mention, targets
from regbench.systems.base import System
from regbench.systems.rule_based import RuleBased


def _status(mention: Mention) -> str:
    if mention.sentence_distance is None:
        return "first mention"
    ago = {0: "in this sentence", 1: "in the last sentence"}
    return (
        "mentioned "
        f"{ago.get(mention.sentence_distance, f'{mention.sentence_distance} sentences ago')}"
    )


def options(system: System, document: Document) -> dict[str, list[tuple[str, str]]]:
    ranker: Any = system  # known by what it can do: importing it would load CatBoost
    if hasattr(ranker, "rank"):
        return {
            mention.reference.id: [
                (
                    c.text,
                    (
                        f"{c.origin}, p = {chance:.2f}; role {mention.reference.role}, "
                        f"{_status(mention)}"
                    ),
                )
                for c, chance in ranking
            ]
            for mention, ranking in ranker.rank([document])
        }
    predicted = system.predict([document])
    return {
        m.reference.id: [
            (
                predicted[m.reference.id].text,
                system.pronominalise(m)[1]
                if isinstance(system, RuleBased)
                else f"the model's choice; {_status(m)}",
            )
        ]
        for m in targets([document])
    }
