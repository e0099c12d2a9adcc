"""For commands that read a dataset without running the workflow: is it still of today's data?"""

from contextlib import chdir
from pathlib import Path

import msgspec

from regbench.discourse import SPLITS
from regbench.errors import InputError
from regbench.pipeline.config.fix_files import fixes_for
from regbench.pipeline.config.loading import load_config
from regbench.pipeline.config.project import Project
from regbench.pipeline.paths import workflow_home
from regbench.pipeline.receipts.checking import code_of, input_digest, upgraded_libraries
from regbench.pipeline.receipts.code import code_digest
from regbench.pipeline.receipts.digests import CACHE, MISSING, Digests
from regbench.storage.receipts import Receipt, read_receipt


def configured_project(preset: str | None = None) -> Project | None:
    """Load the config, or return None if it is faulty, which need not stop such a command."""
    try:
        return Project(load_config(workflow_home(), [], {"preset": preset} if preset else {}))
    except InputError:
        return None


def preset_of(results: Path) -> str | None:
    """Name the preset of a results folder, or return None for results/ itself."""
    folder = results.absolute()
    return folder.name if folder.parent.name == "results" else None


def read_format(results: Path, corpus: str) -> str:
    """Return the format in which a corpus was read, or nothing if no receipt says so."""
    receipt = read_receipt(results / "receipts" / corpus / "read" / "test.json")
    return str(receipt.settings.get("plan", receipt.settings).get("format", "")) if receipt else ""


def _changed_files(receipt: Receipt, digests: Digests) -> str:
    # First, since other code may have recorded its settings in another shape.
    if code_digest(code_of(receipt), digests) != receipt.code:
        return "the code that built it has changed"
    for name, files in receipt.inputs.items():
        for path, recorded in files.items():
            now = input_digest(name, Path(path), receipt.settings, digests)
            if now != recorded:
                return f"{path} {'is gone' if now == MISSING else 'has changed'}"
    for path, recorded in receipt.outputs.items():
        if digests.path(Path(path)) not in (recorded, MISSING):
            return f"{path} was changed after it was made"
    upgraded = upgraded_libraries(receipt)
    return f"it was built with another version of {', '.join(upgraded)}" if upgraded else ""


def _changed_config(receipt: Receipt, project: Project | None) -> str:
    corpus, part = receipt.wildcards["corpus"], receipt.wildcards.get("split")
    if project is None or corpus not in project.corpora:
        return ""
    if "fixes" not in receipt.inputs:
        is_same = receipt.settings.get("hold_out", []) == project.corpus(corpus).hold_out
        return "" if is_same else "its setting hold_out has changed"
    fixes = fixes_for(project, corpus, part or Path(next(iter(receipt.outputs))).stem)
    if added := [fix for fix in fixes if str(fix) not in receipt.inputs["fixes"]]:
        return f"the fix {added[0]} is new"
    path = project.path(corpus, part) if part else None
    if path and str(Path(path).expanduser()) not in receipt.inputs["raw"]:
        return f"the corpus is now read from {path}"
    configured = msgspec.to_builtins(project.corpora[corpus])
    if part and project.is_drawn(corpus, part):
        configured["shares"] = configured["split"]
    plan = receipt.settings.get("plan", {})
    recorded = receipt.settings | plan | plan.get("options", {})
    changed = [key for key in configured if recorded.get(key, configured[key]) != configured[key]]
    return f"its setting {changed[0].replace('shares', 'split')} has changed" if changed else ""


def why_outdated(results: Path, corpus: str) -> str:
    """Say why a corpus's dataset is out of date, or return nothing if its receipts hold."""
    results = results.absolute()
    preset = preset_of(results)
    receipts = results / "receipts" / corpus
    with chdir(results.parent.parent if preset else results.parent):
        project, digests = configured_project(preset), Digests(CACHE)
        splits = project.splits(corpus) if project and corpus in project.corpora else SPLITS
        unused = set(SPLITS).difference(splits)  # left from before the corpus was put in folds
        for split in splits:
            is_built = (results / corpus / "dataset" / f"{split}.parquet").exists()
            steps = (receipts / step / f"{split}.json" for step in ("read", "dataset"))
            if is_built and not all(map(read_receipt, steps)):
                return "no receipt says what it was made from"
        for step in ("read", "dataset", "layer"):
            paths = sorted(p for p in (receipts / step).glob("*.json") if p.stem not in unused)
            for receipt in filter(None, map(read_receipt, paths)):
                if cause := _changed_files(receipt, digests) or _changed_config(receipt, project):
                    return cause
    return ""
