from pathlib import Path

from regbench.coreference.conll import SUFFIX, format_conll, parse_conll
from regbench.jobs.baselines.restore import check_data
from regbench.storage.files import atomic, write_text
from regbench.storage.stored_chains import read_chains


def run(stored: Path, texts: Path, digests: Path, chains: Path) -> None:
    """Add a resolver's stored chains to the stored runs' texts."""
    check_data(stored, digests, "Delete it, and the resolver runs instead")
    by_run = read_chains(stored)
    with atomic(chains) as aside:
        for path in sorted(texts.glob(f"*{SUFFIX}")):
            parts = parse_conll(path.read_text("utf-8"), path)
            for part, found in zip(parts.values(), by_run[path.stem], strict=True):
                part.chains = found
            write_text(aside / path.name, format_conll(parts))
