"""A study's folder. Nothing here ever replaces what is already there."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from regbench.errors import InputError
from regbench.human.design.consent import CONSENT_FILE, default_consent
from regbench.human.design.questions import QUESTIONS_FILE, draft_questions
from regbench.human.design.scales import SCALES
from regbench.human.design.study import Study
from regbench.human.storage.database import Database
from regbench.human.storage.study_store import PILOT_FILE, RATINGS_FILE, STUDY_FILE, StudyStore
from regbench.storage.files import atomic


def refuse_existing(folder: Path) -> None:
    if folder.exists():
        raise InputError(
            "exists already, and a study is never overwritten; use another name", folder
        )


@contextmanager
def _new_folder(folder: Path) -> Iterator[Path]:
    """Yield a hidden folder to fill, which takes the given name once it is complete."""
    refuse_existing(folder)
    try:
        with atomic(folder) as aside:
            aside.mkdir(mode=0o700)  # it will hold participants' ids
            yield aside
            refuse_existing(folder)
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror}", folder) from None


def freeze(draft: Path, folder: Path) -> None:
    """Make a study's folder from its draft, with the files that the researcher is to edit."""
    study = Study.load(draft)
    scale = SCALES[study.design.scale]
    with _new_folder(folder) as aside:
        shutil.copyfile(draft, aside / STUDY_FILE)
        (aside / CONSENT_FILE).write_text(default_consent(scale), encoding="utf-8")
        if scale.self_paced:
            # Excel needs the byte-order mark to read the accents.
            (aside / QUESTIONS_FILE).write_text(draft_questions(study), encoding="utf-8-sig")


def back_up(store: StudyStore, folder: Path) -> None:
    """Copy a study into a new folder, even while it is live."""
    with _new_folder(folder) as aside:
        for name in (STUDY_FILE, CONSENT_FILE, QUESTIONS_FILE):
            if (store.folder / name).exists():
                shutil.copyfile(store.folder / name, aside / name)
        for name in (RATINGS_FILE, PILOT_FILE):
            if (store.folder / name).exists():
                Database(store.folder / name).copy_to(aside / name)
