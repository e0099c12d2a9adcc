from collections.abc import Sequence
from pathlib import Path

from regbench.coreference.conll import SUFFIX, Part, conll_name, format_conll, parse_conll
from regbench.coreference.resolver import Resolver, checked_chains, new_resolver
from regbench.jobs.systems.runtime import Gpu, importable, runtime
from regbench.storage.datasets import read_dataset
from regbench.storage.files import atomic, write_text


def _add_chains(resolver: Resolver, parts: Sequence[tuple[str, Part]]) -> None:
    """Add a resolver's chains to the texts. One that several systems wrote is resolved once."""
    names = {part.text: name for name, part in parts}
    resolved = checked_chains(resolver, list(names), list(names.values()))
    by_text = dict(zip(names, resolved, strict=True))
    for _, part in parts:
        part.chains = by_text[part.text]


def run(
    target: str,
    texts: Path,
    models: list[Path],
    folds: list[Path],
    spacy_model: Path | None,
    spacy_folder: str,
    threads: int,
    gpu: Gpu,
    chains: Path,
) -> None:
    """Have a resolver find the chains in every system's texts."""
    files = {
        path.name: parse_conll(path.read_text("utf-8"), path)
        for path in sorted(texts.glob(f"*{SUFFIX}"))
    }
    parts = [named for file in files.values() for named in file.items()]
    shares = [parts]
    if folds and models:  # each text goes to the model that was not trained on it
        tested = ({conll_name(d.id) for d in read_dataset(fold, layers=[])} for fold in folds)
        shares = [[(name, part) for name, part in parts if name in names] for names in tested]
    tagger = spacy_model and spacy_model / spacy_folder
    with runtime(threads, gpu):
        for number, share in enumerate(shares):
            model = models[number] if models else None
            _add_chains(new_resolver(importable(target), tagger, model), share)
    with atomic(chains) as aside:
        for name, file in files.items():
            write_text(aside / name, format_conll(file))
