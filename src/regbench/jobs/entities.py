from pathlib import Path

from regbench.corpora.fixes import apply_fixes
from regbench.corpora.folders import read_files
from regbench.corpora.formats.webnlg.entities import read_attributes, read_profiles
from regbench.errors import InputError
from regbench.storage.files import write_record


def run(raw: Path, endings: list[str], fixes: list[Path], layer: Path) -> None:
    files = apply_fixes(read_files(raw, lambda name: Path(name).name in endings), fixes)
    ordered = []
    for name in endings:
        matching = [file for file in files if Path(file.name).name == name]
        if len(matching) != 1:
            raise InputError(f"should hold one file named {name}, and holds {len(matching)}", raw)
        ordered += matching
    fields = read_attributes(*ordered) if layer.stem == "attributes" else read_profiles(*ordered)
    write_record(layer, "layer", {"entities": fields})
