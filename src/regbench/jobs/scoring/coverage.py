from pathlib import Path
from typing import Any

from regbench.language.registry import language_of
from regbench.language.tokens import normalise
from regbench.storage.datasets import read_dataset
from regbench.storage.files import write_record
from regbench.systems.base import load_model, system_class


def run(target: str, model: Path, dataset: Path, layers: list[Path], coverage: Path) -> None:
    """Count how often the right answer is on the ranker's shortlist."""
    documents = read_dataset(dataset, layers)
    gold = {
        slot: normalise(text, language_of(d))
        for d in documents
        for slot, text in d.gold_texts().items()
    }
    ranker: Any = load_model(system_class(target), model)
    listed: dict[str, list[bool]] = {}
    for mention, ranking in ranker.rank([document.without_answers() for document in documents]):
        is_listed = any(candidate.key == gold[mention.reference.id] for candidate, _ in ranking)
        for subset in filter(None, ["all", mention.document.subset]):
            listed.setdefault(subset, []).append(is_listed)
    write_record(
        coverage, "coverage", {s: 100 * sum(hits) / len(hits) for s, hits in sorted(listed.items())}
    )
