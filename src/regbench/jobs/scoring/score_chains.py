from pathlib import Path

from regbench.coreference.conll import SUFFIX
from regbench.coreference.finished_texts import finished_runs
from regbench.coreference.scoring import ChainScores, count_run, read_chains
from regbench.storage.datasets import read_dataset


def run(
    dataset: Path,
    predictions: list[Path],
    texts: Path,
    chains: list[Path],
    handed_in: list[Path],
    resolvers: list[str],
    scores: Path,
) -> None:
    documents = read_dataset(dataset, layers=[])
    folders = dict(zip(resolvers, [*chains, *handed_in], strict=True))
    runs, identified = {}, {}
    for name, finished in finished_runs(documents, predictions):
        file = f"{name}{SUFFIX}"
        by_resolver = {
            resolver: read_chains(folder / file, finished, texts / file)
            for resolver, folder in folders.items()
        }
        runs[name], identified[name] = count_run(documents, finished, by_resolver)
    ChainScores(resolvers, runs, identified).save(scores)
