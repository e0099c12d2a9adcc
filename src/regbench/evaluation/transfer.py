"""The folder in which one corpus's models are scored on another corpus."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import msgspec

from regbench.discourse import Document, Prediction
from regbench.evaluation.across_languages import count_forms
from regbench.evaluation.protocols import count
from regbench.storage.files import atomic, read_record, write_record

BySystem = Mapping[str, Mapping[str, Prediction]]


def write_transfer(
    folder: Path,
    documents: Sequence[Document],
    shared: Sequence[str],
    written: BySystem,
    protocol: str,
    is_foreign: bool,
    is_stored: bool = False,
) -> None:
    """Write each system's scores and choices. `shared` names the texts that were left out."""
    chosen = {
        system: {
            slot: Prediction(" ".join(p.text.split()), p.form, p.alternative)
            for slot, p in predictions.items()
        }
        for system, predictions in written.items()
    }
    with atomic(folder) as aside:
        write_record(aside / "shared.json", "shared", {"documents": shared, "is_stored": is_stored})
        write_record(aside / "chosen.json", "chosen", {"systems": msgspec.to_builtins(chosen)})
        for system, choices in chosen.items():
            counts = (
                count_forms(documents, choices)
                if is_foreign
                else count(protocol, documents, choices)
            )
            counts.save(aside / "scores" / f"{system}.json")


def shared_texts(folder: Path) -> list[str]:
    """Name the texts that were left out, since the models were trained on them."""
    return list(read_record(folder / "shared.json", "shared")["documents"])


def is_from_stored_runs(folder: Path) -> bool:
    """Say whether the choices were taken from the stored runs."""
    return bool(read_record(folder / "shared.json", "shared")["is_stored"])


def read_choices(folder: Path) -> BySystem:
    """Read what each system chose."""
    systems = read_record(folder / "chosen.json", "chosen")["systems"]
    return msgspec.convert(systems, dict[str, dict[str, Prediction]])
