"""Digests of the files and the code that a job depends on.

Snakemake compares modification times and does not follow imports. These digests go into each
job's parameters instead, so a job reruns when, and only when, something that it reads differs.
"""

import ast
import hashlib
import json
import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from regbench.errors import InputError
from regbench.storage.files import digest, file_digest

PACKAGE = Path(__file__).parent.parent


class Digests:
    def __init__(self, cache: Path | None = None) -> None:
        self._cache_path = cache
        self._cache: dict[str, Any] = {}
        self._changed = False
        self._closures: dict[str, dict[str, str]] = {}
        if cache is not None:
            with suppress(OSError, ValueError):
                self._cache = json.loads(cache.read_text())

    def save(self) -> None:
        if self._cache_path is not None and self._changed:
            aside = self._cache_path.with_suffix(f".{os.getpid()}")
            with suppress(OSError):  # the cache only saves time
                aside.write_text(json.dumps(self._cache))
                aside.replace(self._cache_path)
            self._changed = False

    def remembered(self, key: str, mark: Any, compute: Callable[[], Any]) -> Any:
        """What `compute` gave the last time, if `mark` is the same as it was then."""
        if self._cache.get(key, [None])[0] != mark:
            self._cache[key], self._changed = [mark, compute()], True
        return self._cache[key][1]

    def _cached(self, path: Path, compute: Callable[[Path], Any]) -> Any:
        try:
            status = path.stat()
            # The change time, unlike the modification time, cannot be set back by cp -p or tar.
            mark = [status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino]
            return self.remembered(f"{compute.__name__}:{path}", mark, lambda: compute(path))
        except OSError as error:
            raise InputError(f"cannot be read: {error.strerror}", path) from None

    def file(self, path: Path) -> str:
        return str(self._cached(path, file_digest))

    def imports(self, path: Path) -> list[str]:
        """The modules that a Python file imports."""
        return list(self._cached(path, _analyse)[1])

    def code(self, modules: Iterable[str]) -> str:
        """Of these modules and all that they import from their own package, comments aside."""
        return digest([self._closure(module) for module in modules])

    def _closure(self, start: str) -> dict[str, str]:
        if start not in self._closures:
            found: dict[str, str] = {}
            waiting = [start]
            while waiting:
                module = waiting.pop()
                if module not in found and (path := _source(module)):
                    found[module], imports = self._cached(path, _analyse)
                    waiting += [name for name in imports if name.startswith("regbench.")]
            self._closures[start] = found
        return self._closures[start]


@cache
def _source(module: str) -> Path | None:
    path = PACKAGE.joinpath(*module.split(".")[1:]).with_suffix(".py")
    return path if path.is_file() else None


def _analyse(path: Path) -> tuple[str, list[str]]:
    try:
        tree = ast.parse(path.read_bytes())
    except SyntaxError as error:
        raise InputError(f"is not valid Python: {error.msg}", path, error.lineno) from None
    imports = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            imports += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            base = "." * node.level + (node.module or "")
            imports += [base, *(f"{base.removesuffix('.')}.{alias.name}" for alias in node.names)]
        elif isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            node.body = [line for line in node.body if not _is_docstring(line)]
    return hashlib.sha256(ast.unparse(tree).encode()).hexdigest(), imports


def _is_docstring(line: ast.stmt) -> bool:
    return isinstance(line, ast.Expr) and isinstance(line.value, ast.Constant)
