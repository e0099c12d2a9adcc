from pathlib import Path

from regbench.evaluation.protocols import Protocol
from regbench.human.design import design_study
from regbench.human.evidence import Sources
from regbench.human.study import Design
from regbench.storage.datasets import read_dataset
from regbench.storage.predictions import read_predictions


def run(
    name: str,
    design: Design,
    sources: Sources,
    protocol: Protocol,
    sample: bool,
    licensed: bool,
    draft: Path,
) -> None:
    splits = {split: read_dataset(path, sources.layers) for split, path in sources.datasets.items()}
    predictions = {
        system: {
            slot: prediction
            for split, path in files.items()
            for slot, prediction in read_predictions(path, splits[split]).items()
        }
        for system, files in sources.predictions.items()
    }
    study = design_study(name, design, splits, predictions, protocol)
    study.sample, study.licensed = sample, licensed
    study.save(draft)
