"""Where the workflow lies, and where it writes."""

from pathlib import Path

DOWNLOADS = Path("results/downloads")  # the presets share these


class Download(str):
    """A folder that a rule fetches, as against a path of the user's."""


def workflow_home() -> Path:
    """Return the Snakefile's folder: inside an installed package, or the root of a checkout."""
    package = Path(__file__).parent.parent
    return package / "_workflow" if (package / "_workflow").is_dir() else package.parent.parent


def snakefile() -> str:
    """Return the path of regbench's Snakefile, for another workflow's `include:` or `module`."""
    return str(workflow_home() / "Snakefile")


def for_preset(folder: str, preset: str) -> Path:
    return Path(folder) if preset == "default" else Path(folder, preset)
