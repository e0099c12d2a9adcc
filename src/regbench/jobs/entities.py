from pathlib import Path

from regbench.corpora.fixes import apply_fixes
from regbench.corpora.store import read_files
from regbench.corpora.webnlg_entities import read_attributes, read_profiles
from regbench.errors import InputError
from regbench.storage.files import write_record


def run(root: Path, names: list[str], fixes: list[Path], layer: Path) -> None:
    files = apply_fixes(read_files(root, lambda name: Path(name).name in names), fixes)
    ordered = []
    for name in names:
        own = [file for file in files if Path(file.name).name == name]
        if len(own) != 1:
            raise InputError(f"should hold one file named {name}, and holds {len(own)}", root)
        ordered += own
    fields = read_attributes(*ordered) if layer.stem == "attributes" else read_profiles(*ordered)
    write_record(layer, "layer", {"entities": fields})
