from pathlib import Path

from regbench.coreference.scoring import ChainScores
from regbench.errors import InputError
from regbench.human.analysis.sources import Sources
from regbench.human.design.sampling import add_resolver_counts, design_study
from regbench.human.design.study import Design
from regbench.storage.datasets import read_dataset
from regbench.storage.predictions import has_words, read_predictions


def run(
    study: str,
    design: Design,
    datasets: list[Path],
    layers: list[Path],
    predictions: list[Path],
    chain_scores: list[Path],
    protocol: str,
    preset: str,
    licensed: bool,
    draft: Path,
) -> None:
    """Draw a study's texts and lists, for `regbench study create` to freeze."""
    sources = Sources.of(datasets, layers, predictions)
    splits = {split: read_dataset(path, layers) for split, path in sources.datasets.items()}
    written = {
        system: {
            slot: prediction
            for split, path in files.items()
            for slot, prediction in read_predictions(path, splits[split]).items()
        }
        for system, files in sources.predictions.items()
    }
    for system in (system for system in written if not has_words(written[system])):
        raise InputError(f"the study {study} is refused: {system} has forms, but no words to show")
    drafted = design_study(study, design, splits, written, protocol)
    for path in chain_scores:
        add_resolver_counts(drafted, path.parent.name, ChainScores.load(path).runs)
    drafted.sample, drafted.licensed = preset == "sample", licensed
    drafted.save(draft)
