from pathlib import Path

from regbench.coreference.conll import SUFFIX, parse_conll
from regbench.jobs.baselines.store import origin_of
from regbench.storage.datasets import read_dataset
from regbench.storage.files import read_record, write_text
from regbench.storage.predictions import read_predictions
from regbench.storage.stored_chains import StoredChains, write_chains
from regbench.storage.stored_runs import answers_digest


def run(
    chains: Path,
    resolving: Path,
    dataset: Path,
    predictions: list[Path],
    digests: Path,
    has_tagger: bool,
    file: Path,
    mark: Path,
) -> list[Path]:
    """Write a resolver's chains, without the words, into the folder of stored runs."""
    documents = read_dataset(dataset, layers=[])
    by_run = {
        path.stem: [part.chains for part in parse_conll(path.read_text("utf-8"), path).values()]
        for path in sorted(chains.glob(f"*{SUFFIX}"))
    }
    record = StoredChains(
        data=read_record(digests, "digests"),
        has_tagger=has_tagger,
        answers={p.stem: answers_digest(read_predictions(p, documents)) for p in predictions},
        **origin_of(resolving),
    )
    write_chains(file, record, by_run)
    write_text(mark, f"{file}\n")
    return [file]
