"""The files of `baselines/`: a system's predictions with one seed, and what they were made from.

A file is JSON lines, compressed with xz. The first line is the record, and each further line holds
the predictions of one split as columns, in the order of the dataset's slots.
"""

import lzma
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, TypeVar

import msgspec

from regbench.discourse import Document, Prediction, Reference
from regbench.errors import InputError
from regbench.storage.files import atomic, check_version, digest

SUFFIX = ".jsonl.xz"
VERSION = 1
_LABEL = "\t"  # stands for the entity's label, which is most of what systems write


class Origin(msgspec.Struct, frozen=True, kw_only=True):
    """What a stored file was made from, and with what."""

    version: int = VERSION
    data: dict[str, str]  # the digests of the splits and layers that it depends on
    made_with: dict[str, Any]  # the versions of regbench and Python, the processor and the threads
    libraries: dict[str, str]
    processor_seconds: float  # of the training


class StoredRun(Origin, frozen=True, kw_only=True):
    system: str
    seed: int
    settings: dict[str, Any]
    details: dict[str, Any] = {}  # the model's own summary, such as its importances
    coverage: dict[str, dict[str, float]] = {}  # of a ranker's shortlists, by split and subset
    probe: list[float] = []  # see `regbench.systems.probes`
    answers: dict[str, str]  # by split, the digest of what it wrote


class _Columns(msgspec.Struct, omit_defaults=True):
    split: str  # or in a transfer, the system
    texts: list[str] = []
    alternatives: list[tuple[int, ...]] = []
    forms: list[str] = []
    probabilities: dict[str, list[int]] = {}  # by form, in parts of `whole`
    whole: int = 100


class _Answers(Origin, frozen=True, kw_only=True):
    answers: dict[str, str]


Record = TypeVar("Record", bound=Origin)


@contextmanager
def opened(path: Path) -> Iterator[IO[bytes]]:
    """Open a stored file, and report any damage to it as bad input."""
    try:
        with lzma.open(path) as file:
            yield file
    except (OSError, EOFError, lzma.LZMAError, msgspec.DecodeError) as error:
        raise InputError(f"cannot be read as a stored run: {error}", path) from None


def read_origin(path: Path, kind: type[Record]) -> Record:
    """Read the record on a stored file's first line."""
    with opened(path) as file:
        line = file.readline()
        check_version(msgspec.json.decode(line).get("version"), VERSION, "stored run", path)
        return msgspec.json.decode(line, type=kind)


def write_stored(path: Path, record: Origin, lines: Sequence[object]) -> None:
    """Write a stored file, unless it would differ only in how and where it was made."""

    def encoded(first: Origin) -> bytes:
        return b"".join(
            msgspec.json.encode(item, order="deterministic") + b"\n" for item in (first, *lines)
        )

    if path.exists():
        earlier = read_origin(path, type(record))
        incidental = ("made_with", "libraries", "processor_seconds")
        as_before = msgspec.structs.replace(record, **{n: getattr(earlier, n) for n in incidental})
        with opened(path) as file:
            if file.read() == encoded(as_before):
                return
    with atomic(path) as aside:
        aside.write_bytes(lzma.compress(encoded(record), preset=6 | lzma.PRESET_EXTREME))


def advice(*targets: Path) -> str:
    """Say what to do about a stored run that does not fit. `targets` store all its files."""
    return (
        "Under another preset, `baselines: stored` trains the rows that do not fit. If regbench "
        f"itself has changed, refresh the run with: regbench run {' '.join(map(str, targets))} "
        "--config preset=stored baselines=trained"
    )


def _slots(documents: Sequence[Document]) -> list[tuple[Reference, str]]:
    return [
        (s, " ".join(d.entities[s.entity].label.split())) for d in documents for s in d.targets()
    ]


def answers_digest(predictions: Mapping[str, Prediction]) -> str:
    """Digest the words, forms and alternatives that were chosen, without their probabilities."""
    return digest(sorted((name, p.text, p.form, p.alternative) for name, p in predictions.items()))


def _offered(slot: Reference, choice: tuple[int, ...], otherwise: str) -> str:
    """Return the words of the alternative that was chosen, if the slot lists it."""
    is_listed = len(choice) == 1 and 0 <= choice[0] < len(slot.alternatives)
    return " ".join(slot.alternatives[choice[0]].text.split()) if is_listed else otherwise


def packed(split: str, documents: Sequence[Document], by_id: Mapping[str, Prediction]) -> object:
    """Lay out a split's predictions as a line of a stored file."""
    slots = _slots(documents)
    predictions = [by_id[slot.id] for slot, _ in slots]
    # Probabilities are scored only against many writers. Elsewhere they would fill the files.
    whole = 10**6 if any(slot.by_writers() for slot, _ in slots) else 100
    names = dict.fromkeys(form for p in predictions for form in p.probabilities)
    known = [
        _offered(s, p.alternative, label) for (s, label), p in zip(slots, predictions, strict=True)
    ]
    texts = [
        p.text.replace(words, _LABEL) if words else p.text
        for words, p in zip(known, predictions, strict=True)
    ]
    alternatives, forms = [p.alternative for p in predictions], [p.form for p in predictions]
    return _Columns(
        split,
        texts if any(texts) else [],
        alternatives if any(alternatives) else [],
        forms if any(forms) else [],
        {n: [round(p.probabilities.get(n, 0) * whole) for p in predictions] for n in names},
        whole,
    )


def read_stored_predictions(
    path: Path, split: str, documents: Sequence[Document]
) -> dict[str, Prediction]:
    """Read one split's predictions. `documents` must be the ones that they were made for."""
    with opened(path) as file:
        lines = (msgspec.json.decode(line, type=_Columns) for line in list(file)[1:])
        columns = next((line for line in lines if line.split == split), None)
    if columns is None:
        raise InputError(f"has no predictions for {split}", path)
    predictions = {}
    try:
        for row, (slot, label) in enumerate(_slots(documents)):
            choice = columns.alternatives[row] if columns.alternatives else ()
            text = columns.texts[row] if columns.texts else ""
            chances = {form: c[row] / columns.whole for form, c in columns.probabilities.items()}
            predictions[slot.id] = Prediction(
                text.replace(_LABEL, _offered(slot, choice, label)),
                columns.forms[row] if columns.forms else "",
                choice,
                chances if any(chances.values()) else {},
            )
    except IndexError:
        predictions = {}
    if answers_digest(predictions) != read_origin(path, _Answers).answers[split]:
        raise InputError(f"has predictions for other slots than today's, under {split}", path)
    return predictions
