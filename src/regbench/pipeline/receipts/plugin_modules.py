"""Which of the user's modules a job has loaded, wherever they lie and however they were loaded."""

import json
import os
import site
import sys
import sysconfig
import tempfile
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from regbench.pipeline.receipts.code import PACKAGE, code_digest
from regbench.pipeline.receipts.digests import Digests
from regbench.pipeline.receipts.libraries import distributions_by_package

_executed: dict[str, str | None] = {}  # by file; the digest of an installed one is left for later


def digest_of_read_file(path: Path, digests: Digests) -> str:
    """Digest a module without its comments, and any other file whole."""
    is_module = path.suffix == ".py" and path.is_file()
    return code_digest([str(path)], digests) if is_module else digests.path(path)


def _site_folder(file: str) -> str | None:
    folders = [*site.getsitepackages(), site.getusersitepackages()]
    return next((folder for folder in folders if file.startswith(folder + os.sep)), None)


def _is_pythons_or_ours(file: str) -> bool:
    folders = (sysconfig.get_path("stdlib") + os.sep, str(PACKAGE) + os.sep)
    return file.startswith(folders[1]) or (file.startswith(folders[0]) and not _site_folder(file))


def _is_generated(file: str) -> bool:
    """Say whether a library is loading a temporary file, as torch does with code that it writes."""
    if not file.startswith(tempfile.gettempdir() + os.sep):
        return False
    frame = sys._getframe()
    while frame.f_back and (
        frame.f_code.co_filename.startswith("<") or _is_pythons_or_ours(frame.f_code.co_filename)
    ):
        frame = frame.f_back
    return bool(_site_folder(frame.f_code.co_filename))


def watch(digests: Digests) -> None:
    """Note each file that this process executes from now on, as it is at that moment."""

    def note(event: str, arguments: tuple[Any, ...]) -> None:
        if event != "exec" or (file := getattr(arguments[0], "co_filename", "")) in _executed:
            return
        if os.path.isfile(file) and not _is_pythons_or_ours(file):
            if _site_folder(file):
                _executed[file] = None
            elif not _is_generated(file):
                _executed[file] = digest_of_read_file(Path(file), digests)

    # Bytecode is trusted by its source's size and second, so it could hide an edit.
    sys.dont_write_bytecode = True
    sys.addaudithook(note)


def _is_built_locally(name: str) -> bool:
    """Say whether a distribution came from a folder or repository, so its version says little."""
    installed = distribution(name)
    origin = json.loads(installed.read_text("direct_url.json") or "{}")
    is_condas = (installed.read_text("INSTALLER") or "").strip() == "conda"
    return bool(origin.keys() & {"dir_info", "vcs_info"}) and not is_condas


def users_modules(digests: Digests) -> dict[str, str]:
    """Return the digests of the user's modules that were loaded since `watch`, by relative path."""
    if not _executed:
        return {}
    files = (
        getattr(module, "__dict__", {}).get("__file__") for module in list(sys.modules.values())
    )
    compiled = [f for f in files if isinstance(f, str) and f.endswith(".so")]
    if not any(map(_site_folder, _executed)):  # then it has loaded no installed package
        compiled = [file for file in compiled if not _site_folder(file)]
    loaded = dict.fromkeys(f for f in compiled if not _is_pythons_or_ours(f)) | _executed
    is_users: dict[str, bool] = {}
    modules = {}
    for file, digest in sorted(loaded.items()):
        if folder := _site_folder(file):
            package = Path(file).relative_to(folder).parts[0].partition(".")[0]
            if package not in is_users:
                owners = distributions_by_package().get(package, [])
                is_stray = not owners and file.endswith(".py")  # compiled parts list no owner
                is_users[package] = is_stray or any(map(_is_built_locally, owners))
            if not is_users[package]:
                continue
        modules[file if folder else os.path.relpath(file)] = digest or digest_of_read_file(
            Path(file), digests
        )
    return modules
