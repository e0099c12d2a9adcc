"""Digests of files and folders, remembered for as long as the files stay untouched."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from regbench.errors import InputError
from regbench.storage.files import digest, file_digest

CACHE = Path(".snakemake/regbench-digests-2.json")
MISSING = "missing"
# A second edit within one tick of the file system's clock would leave the same times behind.
_SETTLED_NS = 2 * 10**9


class Digests:
    def __init__(self, cache: Path | None = None) -> None:
        self._cache_path = cache
        self._cache: dict[str, Any] = {}
        self._unsettled: set[str] = set()
        self._changed = False
        if cache is not None:
            with suppress(OSError, ValueError):
                self._cache = msgspec.json.decode(cache.read_bytes(), type=dict[str, list[Any]])

    def save(self) -> None:
        if self._cache_path is not None and self._changed:
            settled = {key: v for key, v in self._cache.items() if key not in self._unsettled}
            aside = self._cache_path.with_suffix(f".{os.uname().nodename}-{os.getpid()}")
            with suppress(OSError):  # the cache only saves time
                aside.write_bytes(msgspec.json.encode(settled))
                aside.replace(self._cache_path)
            self._changed = False

    def remembered(self, key: str, mark: Any, compute: Callable[[], Any]) -> Any:
        """Return what `compute` gives, from the cache if `mark` is as it was the last time."""
        if self._cache.get(key, [None])[0] != mark:
            self._cache[key], self._changed = [mark, compute()], True
        return self._cache[key][1]

    def about(self, path: Path, compute: Callable[[Path], Any]) -> Any:
        """Return what `compute` says of a file, which it is asked again only after a change."""
        key = f"{compute.__name__}:{path}"
        try:
            status = path.stat()
            # The change time, unlike the modification time, cannot be set back by cp -p or tar.
            mark = [status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino]
            if time.time_ns() - status.st_ctime_ns < _SETTLED_NS:
                self._unsettled.add(key)
            return self.remembered(key, mark, lambda: compute(path))
        except OSError as error:
            raise InputError(f"cannot be read: {error.strerror}", path) from None

    def file(self, path: Path) -> str:
        return str(self.about(path, file_digest))

    def path(self, path: Path) -> str:
        """Digest a file, or the names and contents of a folder's files, hidden ones aside."""
        if path.is_file():
            return self.file(path)
        if not path.is_dir():
            return MISSING
        files = {}
        for folder, subfolders, names in os.walk(path, followlinks=True):
            subfolders[:] = [name for name in subfolders if not name.startswith((".", "__pycache"))]
            place = os.path.relpath(folder, path)
            for name in (name for name in names if not name.startswith(".")):
                files[f"{place}/{name}"] = self.file(Path(folder, name))
        return digest(files)
