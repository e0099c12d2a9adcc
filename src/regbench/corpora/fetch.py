"""Fetching a source from the mirror or from upstream. Only a checked copy reaches its place."""

import hashlib
import http.client
import importlib.util
import logging
import os
import shutil
import subprocess
import tempfile
import urllib.error
import urllib.request
from collections.abc import Callable
from pathlib import Path

from regbench.corpora.reading import RawFile
from regbench.corpora.sources import MANIFEST, GitSource, SpacyModel, upstream
from regbench.corpora.store import read_files
from regbench.errors import InputError
from regbench.storage.files import atomic, parse_json, write_record

log = logging.getLogger(__name__)
_TIMEOUT_SECONDS = 60


def fetch(name: str, source: GitSource | SpacyModel, folder: Path, mirror: Path | None) -> None:
    routes: list[tuple[str, Callable[[], list[RawFile]]]] = []
    if isinstance(source, SpacyModel) and (installed := _installed(source)):
        routes.append(("the installed copy", lambda: read_files(installed)))
    if mirror is not None:
        copy = mirror / name if (mirror / name).is_dir() else mirror / f"{name}.tar.xz"
        routes.append(("the mirror", lambda: read_files(copy)))
    url = f"{upstream()}/{source.repository}"
    if isinstance(source, GitSource):
        routes.append((url, lambda: _from_git(url, source)))
    else:
        routes.append((url, lambda: _from_release(url, source)))

    failures = []
    for route, get in routes:
        try:
            files = _checked(get(), source)
        except InputError as error:
            log.warning("%s: could not use %s: %s", name, route, error)
            failures.append(f"\n  {route}: {error}")
            continue
        with atomic(folder) as aside:
            for file in files:
                (aside / file.name).parent.mkdir(parents=True, exist_ok=True)
                (aside / file.name).write_bytes(file.data)
            write_record(aside / MANIFEST, "manifest", {"files": _digests(files)})
        log.info("%s: %d files from %s", name, len(files), route)
        return
    raise InputError(f"{name} could not be fetched.{''.join(failures)}")


def _digests(files: list[RawFile]) -> dict[str, str]:
    return {file.name: hashlib.sha256(file.data).hexdigest() for file in files}


def tree_digest(files: list[RawFile]) -> str:
    listing = "".join(f"{digest}  {name}\n" for name, digest in sorted(_digests(files).items()))
    return hashlib.sha256(listing.encode()).hexdigest()


def _checked(files: list[RawFile], source: GitSource | SpacyModel) -> list[RawFile]:
    if isinstance(source, GitSource):
        if (digest := tree_digest(files)) != source.digest:
            raise InputError(f"its digest is {digest}, and should be {source.digest}")
        return files
    # The wheel and conda-forge's build were not compared, so the model has no digest to check.
    prefix = f"{source.folder}/"
    model_files = [
        RawFile(prefix + file.name.partition(prefix)[2], file.place, file.data)
        for file in files
        if prefix in file.name
    ]
    metas = [
        parse_json(f.data.decode(), f.place) for f in model_files if f.name == f"{prefix}meta.json"
    ]
    if [f"{m.get('lang')}_{m.get('name')}-{m.get('version')}" for m in metas] != [source.folder]:
        raise InputError(f"it has no meta.json of {source.folder}")
    return model_files


def _installed(model: SpacyModel) -> Path | None:
    spec = importlib.util.find_spec(model.name)
    return Path(spec.origin).parent if spec and spec.origin else None


def _from_git(url: str, source: GitSource) -> list[RawFile]:
    """Only the pinned paths of the pinned commit: the repositories are hundreds of megabytes."""
    steps = [
        ["init", "--quiet"],
        ["remote", "add", "origin", url],
        ["config", "core.sparseCheckout", "true"],
        ["fetch", "--quiet", "--depth=1", "--filter=blob:none", "origin", source.commit],
        ["checkout", "--quiet", source.commit],
    ]
    stalled = ["-c", "http.lowSpeedLimit=100", "-c", f"http.lowSpeedTime={_TIMEOUT_SECONDS}"]
    environment = {**os.environ, "GIT_TERMINAL_PROMPT": "0"}
    with tempfile.TemporaryDirectory() as scratch:
        info = Path(scratch, ".git", "info")
        info.mkdir(parents=True)
        (info / "sparse-checkout").write_text("\n".join(source.paths) + "\n")
        (info / "attributes").write_text("* -text -filter -ident\n")  # the bytes as committed
        for step in steps:
            command = ["git", "-C", scratch, "-c", "core.sparseCheckoutCone=false", *stalled, *step]
            try:
                done = subprocess.run(command, capture_output=True, text=True, env=environment)
            except FileNotFoundError:
                raise InputError("git is not installed") from None
            if done.returncode:
                raise InputError(f"git {step[0]} failed: {' '.join(done.stderr.split())}")
        return read_files(Path(scratch))


def _from_release(url: str, model: SpacyModel) -> list[RawFile]:
    wheel = f"{model.folder}-py3-none-any.whl"
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, wheel)
        try:
            address = f"{url}/releases/download/{model.folder}/{wheel}"
            with (
                urllib.request.urlopen(address, timeout=_TIMEOUT_SECONDS) as response,
                path.open("wb") as file,
            ):
                shutil.copyfileobj(response, file)
        except (OSError, http.client.HTTPException) as error:
            raise InputError(f"the download failed: {error}") from None
        return read_files(path)  # a wheel that is cut short or altered fails its own checksums


def upstream_answers() -> bool:
    """False only if the network cannot be reached: an error page is still an answer."""
    if not upstream().startswith("http"):
        return True
    try:
        urllib.request.urlopen(
            urllib.request.Request(upstream(), method="HEAD"), timeout=10
        ).close()
    except urllib.error.HTTPError:
        return True
    except OSError as error:
        return "CERTIFICATE" in str(error)
    return True
