from pathlib import Path

from regbench.corpora.fixes import apply_fixes
from regbench.corpora.folders import only_file, read_files
from regbench.corpora.formats.webnlg.entities import read_attributes, read_profiles
from regbench.storage.files import write_record


def run(raw: Path, endings: list[str], fixes: list[Path], layer: Path) -> None:
    """Write WebNLG's attributes or profiles, from the files that `endings` names."""
    files = apply_fixes(read_files(raw, lambda name: Path(name).name in endings), fixes)
    ordered = [only_file(files, name, raw) for name in endings]
    fields = read_attributes(*ordered) if layer.stem == "attributes" else read_profiles(*ordered)
    write_record(layer, "layer", {"entities": fields})
