"""Erasing a rater from a study, from its pilot, and from the results that were made from it."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from regbench.errors import InputError
from regbench.human.storage.prolific import PARTICIPANT_ID
from regbench.human.storage.raters import PSEUDONYM, remember_erased
from regbench.human.storage.study_store import StudyStore
from regbench.storage.files import MAX_FILE_BYTES

_BULKY = ("downloads", "dataset", "models")  # folders that were not made from ratings


def _result_files(study_folder: Path) -> Iterator[Path]:
    """Yield the results and logs of this working folder, and of the one that holds the study."""
    homes = [folder.parent for folder in study_folder.resolve().parents if folder.name == "studies"]
    roots = [home / name for home in (Path(), *homes) for name in ("results", ".snakemake/log")]
    # A preset's results, or the outdated files, may be a link to another disk.
    roots += [path for root in roots for path in (root / "outdated", *root.glob("*/outdated"))]
    roots += [path.parent for root in roots for path in root.glob("*/tables")]
    for root in roots:
        for folder, subfolders, names in os.walk(root):
            subfolders[:] = [name for name in subfolders if name not in _BULKY]
            paths = (Path(folder, name) for name in names)
            yield from (path for path in paths if path.is_file() and not path.is_symlink())


def _blank(name: re.Match[bytes]) -> bytes:
    """Return a stand-in of the same length, so that a file can be overwritten in place."""
    return b"erased".ljust(len(name[0]), b"x")


def scrub_results(study_folder: Path, of_rater: list[str]) -> list[Path]:
    """Overwrite a rater's names wherever the results hold them, and list the changed files.

    Earlier releases named raters in tables and reports, of which outdated copies are kept. An id
    that is not Prolific's could be any word, so it is not looked for.
    """
    names = [n.encode() for n in of_rater if re.fullmatch(f"{PSEUDONYM}|{PARTICIPANT_ID}", n)]
    changed = []
    for path in _result_files(study_folder) if names else ():
        try:
            content = path.read_bytes() if path.stat().st_size <= MAX_FILE_BYTES else b""
            if any(name in content for name in names):
                with path.open("r+b") as stream:
                    stream.write(re.sub(b"|".join(names), _blank, content))
                changed.append(path)
        except OSError as error:
            raise InputError(f"cannot be cleared of the rater: {error.strerror}", path) from None
    return changed


def erase_participant(store: StudyStore, participant: str) -> list[Path]:
    """Delete a participant from the study and its pilot, and list the results that named them."""
    found = [(s, rater) for s in (store.other(), store) if (rater := s.by_participant(participant))]
    # The files come first, since a failure could not be made good once the pseudonym is gone.
    changed = scrub_results(store.folder, [participant, *(rater.pseudonym for _, rater in found)])
    with store.transaction(writing=True) as sql:
        remember_erased(sql, [participant, *(rater.token for _, rater in found)])
    for holder, rater in found:
        with holder.transaction(writing=True) as sql:
            sql.execute("DELETE FROM raters WHERE pseudonym = ?", (rater.pseudonym,))
    return changed
