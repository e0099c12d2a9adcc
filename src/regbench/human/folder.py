"""A study's folder. Nothing here ever replaces what is already there."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from regbench.errors import InputError
from regbench.human.store import RATINGS_FILE, STUDY_FILE, Store
from regbench.storage.decoding import read_text
from regbench.storage.files import atomic

CONSENT_FILE = "consent.txt"
_CONSENT = """\
In this study you will read short texts and rate how well they are written.

Taking part is voluntary, and you can stop at any time by closing this page. We store your ratings,
any comments and optional details that you give, and your participant id. The id is used to pay you
and to let you resume. Ratings may be published under a pseudonym, without your id or your details.

To have your data erased, send the researcher a message through the site that brought you here.
"""


def study_folder(name: str) -> Path:
    """A folder, or the name of one in `studies`."""
    return (
        Path(name) if (Path(name) / STUDY_FILE).exists() or "/" in name else Path("studies", name)
    )


def refuse_existing(folder: Path) -> None:
    if folder.exists():
        raise InputError(
            "exists already, and a study is never overwritten; use another name", folder
        )


@contextmanager
def _new(folder: Path) -> Iterator[Path]:
    refuse_existing(folder)
    with atomic(folder) as aside:
        aside.mkdir(mode=0o700)  # it will hold participants' ids
        yield aside
        refuse_existing(folder)


def freeze(draft: Path, folder: Path) -> None:
    with _new(folder) as aside:
        shutil.copyfile(draft, aside / STUDY_FILE)
        (aside / CONSENT_FILE).write_text(_CONSENT, encoding="utf-8")


def back_up(store: Store, folder: Path) -> None:
    with _new(folder) as aside:
        for name in (STUDY_FILE, CONSENT_FILE):
            shutil.copyfile(store.folder / name, aside / name)
        store.copy_to(aside / RATINGS_FILE)


def consent_paragraphs(folder: Path) -> list[str]:
    return [part for part in read_text(folder / CONSENT_FILE).split("\n\n") if part.strip()]
