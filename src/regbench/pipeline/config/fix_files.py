"""Where the user's data fixes lie. None is passed over in silence."""

import re
from pathlib import Path

from regbench.discourse import SPLITS
from regbench.errors import InputError
from regbench.pipeline.config.project import Project
from regbench.storage.files import read_bytes

_SUFFIXES = (".yaml", ".yml")


def _in_folder(project: Project, corpus: str, part: str) -> list[Path]:
    folder = Path(project.config.fixes, corpus, part).expanduser()
    return sorted(path for path in folder.glob("[!.]*") if path.suffix.lower() in _SUFFIXES)


def _parts(project: Project, corpus: str) -> list[str]:
    return [*SPLITS, *project.format(corpus).layers]


def fixes_for(project: Project, corpus: str, part: str) -> list[Path]:
    """List a part's fixes. Splits that share their files, as random ones do, share their fixes."""
    sharing = [split for split in SPLITS if project.shares_files(corpus, split)]
    return [
        fix
        for p in (sharing if part in sharing else [part])
        for fix in _in_folder(project, corpus, p)
    ]


def fix_names(project: Project, corpus: str) -> list[str]:
    parts = _parts(project, corpus)
    return [f"{part}/{fix.name}" for part in parts for fix in _in_folder(project, corpus, part)]


def _looks_like_a_fix(path: Path) -> bool:
    is_backup = path.name.endswith(("~", "#"))  # an editor's
    if is_backup or path.stem.lower() == "readme" or not path.is_file():
        return False
    return bool(re.search(rb"(?m)^find *:", read_bytes(path).replace(b"\0", b"")))


def check_fixes(project: Project) -> None:
    root = Path(project.config.fixes).expanduser()
    for path in sorted(root.rglob("[!.]*")):
        corpus, *rest = path.relative_to(root).parts
        if (
            corpus.startswith(".")
            or corpus in project.config.corpora.keys() - project.corpora.keys()
        ):
            continue
        if path.suffix.lower() not in _SUFFIXES:
            if _looks_like_a_fix(path):
                cause = "looks like a fix, but its name does not end in .yaml"
                raise InputError(f"{cause}; rename it, or move it out of {root}", path)
            continue
        parts = _parts(project, corpus) if corpus in project.corpora else []
        if len(rest) != 2 or rest[0] not in parts:
            known = ", ".join(parts or project.corpora)
            raise InputError(f"a fix belongs in {root}/CORPUS/PART/; choose from {known}", path)
