from pathlib import Path
from typing import Any

from regbench.storage.files import file_digest, write_record
from regbench.systems.base import describe_model


def run(run: dict[str, Any], data: list[Path], models: list[Path], provenance: Path) -> None:
    described = {
        path.as_posix(): {key: model[key] for key in ("seed", "settings", "versions")}
        for path in models
        if (model := describe_model(path))
    }
    digests = {path.as_posix(): file_digest(path) for path in data}
    write_record(provenance, "provenance", {**run, "data": digests, "models": described}, indent=1)
