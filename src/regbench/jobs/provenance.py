from pathlib import Path
from typing import Any

from regbench.storage.files import file_digest, write_record
from regbench.systems.base import describe_model


def run(
    software: dict[str, Any],
    config: dict[str, Any],
    sources: dict[str, Any],
    datasets: list[Path],
    layers: list[Path],
    models: list[Path],
    provenance: Path,
) -> None:
    described = {
        path.as_posix(): {key: model[key] for key in ("seed", "settings", "versions")}
        for path in models
        if (model := describe_model(path))
    }
    digests = {path.as_posix(): file_digest(path) for path in datasets + layers}
    content = {"config": config, "sources": sources, "data": digests, "models": described}
    write_record(provenance, "provenance", software | content, indent=1)
