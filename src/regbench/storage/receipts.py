"""A receipt: what a job that succeeded was made from, and what it made.

Only a job writes its receipt, so a dry run changes nothing under results/.
"""

from pathlib import Path
from typing import Any

import msgspec

from regbench.errors import InputError
from regbench.storage.files import read_record, write_record

VERSION = 1


class Receipt(msgspec.Struct, frozen=True, kw_only=True):
    rule_name: str
    wildcards: dict[str, str]
    job: str  # a module of regbench.jobs
    settings: dict[str, Any]
    code: str  # a digest, as the values of the next two are
    inputs: dict[str, dict[str, str]]  # by the input's name, then by path
    environment: str = ""  # a digest of its conda env's file, if it ran in one
    # The rest is known only once the job has run.
    outputs: dict[str, str] = {}
    also_read: dict[str, str] = {}  # files that no rule names, such as a plugin's modules
    libraries: dict[str, str] = {}  # the versions of those that its result depends on
    made_with: dict[str, Any] = {}  # the device and the like, whose change reruns nothing
    logs: dict[str, str] = {}  # to tell them from a file of the user's

    def tools(self) -> dict[str, Any]:
        """Return the versions and the device, which are the same each time that a job runs."""
        return {key: value for key, value in self.made_with.items() if key != "processor_seconds"}

    def save(self, path: Path) -> None:
        write_record(path, "receipt", msgspec.structs.asdict(self), VERSION, indent=1)


def read_receipt(path: Path) -> Receipt | None:
    """Read a receipt, or return None if it is missing, damaged or of a later version."""
    try:
        return msgspec.convert(read_record(path, "receipt", VERSION), Receipt)
    except (InputError, msgspec.ValidationError):
        return None


def read_receipts(results: Path) -> dict[Path, Receipt]:
    """Read every receipt of a results folder, by its path."""
    paths = sorted((results / "receipts").rglob("*.json"))
    return {path: receipt for path in paths if (receipt := read_receipt(path))}
