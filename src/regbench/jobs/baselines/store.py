from pathlib import Path
from typing import Any

from regbench.errors import InputError
from regbench.storage.datasets import read_dataset
from regbench.storage.files import read_record, write_text
from regbench.storage.predictions import read_predictions
from regbench.storage.receipts import Receipt, read_receipt
from regbench.storage.stored_runs import StoredRun, answers_digest, packed, write_stored
from regbench.systems.base import describe_model


def origin_of(receipt: Path) -> dict[str, Any]:
    """Return the versions, the processor and the time that a job's receipt records."""
    found: Receipt | None = read_receipt(receipt)
    if found is None or "processor_seconds" not in found.made_with:
        raise InputError("lacks the job's time; delete it, and the job runs again", receipt)
    made_with = {key: value for key, value in found.made_with.items() if key != "commit"}
    seconds = made_with.pop("processor_seconds")
    return {"made_with": made_with, "libraries": found.libraries, "processor_seconds": seconds}


def _rounded(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _rounded(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_rounded, value))
    return round(value, 3) if isinstance(value, float) else value


def run(
    model: Path,
    training: Path,
    datasets: list[Path],
    predictions: list[Path],
    digests: Path,
    depends_on: list[str],
    coverage: list[Path],
    probe: Path | None,
    settings: dict[str, Any],
    file: Path,
    mark: Path,
) -> list[Path]:
    """Write a trained run into the folder of stored runs. Its receipt watches that file."""
    described, marks = describe_model(model), read_record(digests, "digests")
    lines, answers = [], {}
    for dataset, path in zip(datasets, predictions, strict=True):
        documents = read_dataset(dataset, layers=[])
        written = read_predictions(path, documents)
        lines.append(packed(dataset.stem, documents, written))
        answers[dataset.stem] = answers_digest(written)
    record = StoredRun(
        system=described["system"],
        seed=described["seed"],
        settings=settings,
        data={name: marks[name] for name in depends_on},
        details=_rounded(described["details"]),
        coverage={path.stem: read_record(path, "coverage") for path in coverage},
        probe=read_record(probe, "probe")["numbers"] if probe else [],
        answers=answers,
        **origin_of(training),
    )
    write_stored(file, record, lines)
    write_text(mark, f"{file}\n")
    return [file]
