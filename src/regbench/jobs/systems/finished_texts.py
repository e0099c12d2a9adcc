from pathlib import Path

from regbench.coreference.conll import SUFFIX, Part, conll_name, format_conll
from regbench.coreference.finished_texts import finished_runs
from regbench.storage.datasets import read_dataset
from regbench.storage.files import atomic, write_text


def run(dataset: Path, predictions: list[Path], texts: Path) -> None:
    """Write each system's texts, and the original ones, for the resolvers."""
    with atomic(texts) as aside:
        for name, by_id in finished_runs(read_dataset(dataset, layers=[]), predictions):
            parts = {conll_name(key): Part(text=finished.text) for key, finished in by_id.items()}
            write_text(aside / f"{name}{SUFFIX}", format_conll(parts))
