"""Write down what each result was made from, and with what."""

from pathlib import Path
from typing import Any

from regbench.storage.files import file_digest, write_record
from regbench.storage.receipts import Receipt, read_receipts
from regbench.systems.base import describe_model


def _receipts_behind(files: list[Path], results: Path) -> dict[Path, Receipt]:
    """Return the receipts of the jobs that made these files, and of all the jobs before those."""
    receipts = read_receipts(results)
    oldest_first = sorted(receipts, key=lambda path: path.stat().st_mtime_ns)
    makers = {output: path for path in oldest_first for output in receipts[path].outputs}
    reached: dict[Path, Receipt] = {}
    waiting = list(map(str, files))
    while waiting:
        if (path := makers.get(waiting.pop())) and path not in reached:
            reached[path] = receipts[path]
            waiting += [name for inputs in receipts[path].inputs.values() for name in inputs]
    return reached


def run(
    software: dict[str, Any],
    config: dict[str, Any],
    sources: dict[str, Any],
    targets: list[Path],
    provenance: Path,
) -> list[Path]:
    """Write `provenance.json`, and return the receipts that it was made from."""
    receipts = _receipts_behind(targets, provenance.parent)
    made_by = dict(sorted((name, r) for r in receipts.values() for name in r.outputs))
    steps = {name: receipt.job.rpartition(".")[2] for name, receipt in made_by.items()}
    models = {name: describe_model(Path(name)) for name in made_by if steps[name] == "train"}
    content = {
        "config": config,
        "sources": sources,
        "data": {
            name: file_digest(Path(name)) for name in made_by if Path(name).parent.name == "dataset"
        },
        "models": {
            name: {key: model[key] for key in ("seed", "settings", "versions")}
            for name, model in models.items()
        },
        "results": {name: r.tools() | {"libraries": r.libraries} for name, r in made_by.items()},
    }
    write_record(provenance, "provenance", software | content, indent=1)
    return list(receipts)
