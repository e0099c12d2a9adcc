"""Where the workflow lies, and where it writes."""

from pathlib import Path

DOWNLOADS = Path("results/downloads")  # the presets share these


def workflow_home() -> Path:
    """The folder of the Snakefile: inside an installed package, or the root of a checkout."""
    package = Path(__file__).parent.parent
    return package / "_workflow" if (package / "_workflow").is_dir() else package.parent.parent


def snakefile() -> str:
    """The path of regbench's Snakefile, for the `include:` or `module` of another workflow."""
    return str(workflow_home() / "Snakefile")


def for_preset(folder: str, preset: str) -> Path:
    return Path(folder) if preset == "default" else Path(folder, preset)
