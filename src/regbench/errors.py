"""The one kind of error that users see without a traceback."""

from collections.abc import Iterable
from pathlib import Path


class InputError(Exception):
    """Something that the user can fix. The message names the file, the place and the cause."""

    def __init__(self, cause: str, path: Path | str | None = None, line: int | None = None) -> None:
        self.cause, self.path, self.line = cause, path, line
        place = ", ".join(filter(None, [str(path or ""), f"line {line}" if line else ""]))
        super().__init__(f"{place}: {cause}" if place else cause)


def first_few(names: Iterable[object], limit: int = 3) -> str:
    shown = [str(name) for name in names]
    return ", ".join(shown[:limit]) + (", ..." if len(shown) > limit else "")
