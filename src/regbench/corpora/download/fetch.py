"""Fetching a source from the mirror or from upstream. Only a checked copy reaches its place."""

import hashlib
import http.client
import importlib.util
import logging
import shutil
import tempfile
import urllib.error
import urllib.request
from collections.abc import Callable
from pathlib import Path

from regbench.corpora.download.git import from_git
from regbench.corpora.download.sources import (
    MANIFEST,
    TIMEOUT_SECONDS,
    GitSource,
    upstream,
)
from regbench.corpora.folders import read_files
from regbench.corpora.reading import RawFile
from regbench.errors import InputError
from regbench.language.record import SpacyModel
from regbench.storage.files import atomic, file_digest, parse_json, read_record, write_record

log = logging.getLogger(__name__)


def fetch(name: str, source: GitSource | SpacyModel, folder: Path, mirror: Path | None) -> None:
    """Put the source into `folder`, from the first route that gives a copy that checks out."""
    routes: list[tuple[str, Callable[[], list[RawFile]]]] = []
    if isinstance(source, SpacyModel) and (installed := _installed(source)):
        routes.append(("the installed copy", lambda: read_files(installed)))
    if mirror is not None:
        copy = mirror / name if (mirror / name).is_dir() else mirror / f"{name}.tar.xz"
        routes.append(("the mirror", lambda: read_files(copy)))
    url = f"{upstream()}/{source.repository}"
    if isinstance(source, GitSource):
        routes.append((url, lambda: from_git(url, source)))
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


def is_fetched(source: GitSource | SpacyModel, folder: Path) -> bool:
    """Tell whether the pinned files arrived in this folder, even if they were edited since."""
    try:
        digests = read_record(folder / MANIFEST, "manifest")["files"]
    except InputError:
        return False
    if isinstance(source, GitSource):
        return _listing_digest(digests) == source.digest
    return f"{source.folder}/meta.json" in digests


def _digests(files: list[RawFile]) -> dict[str, str]:
    return {file.name: hashlib.sha256(file.data).hexdigest() for file in files}


def tree_digest(files: list[RawFile]) -> str:
    return _listing_digest(_digests(files))


def _listing_digest(digests: dict[str, str]) -> str:
    listing = "".join(f"{digest}  {name}\n" for name, digest in sorted(digests.items()))
    return hashlib.sha256(listing.encode()).hexdigest()


def _checked(files: list[RawFile], source: GitSource | SpacyModel) -> list[RawFile]:
    if isinstance(source, GitSource):
        if (digest := tree_digest(files)) != source.digest:
            raise InputError(f"its digest is {digest}, and should be {source.digest}")
        return files
    # Only the wheel has a digest. An installed or mirrored copy may be conda-forge's build.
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


def _from_release(url: str, model: SpacyModel) -> list[RawFile]:
    wheel = f"{model.folder}-py3-none-any.whl"
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, wheel)
        try:
            address = f"{url}/releases/download/{model.folder}/{wheel}"
            with (
                urllib.request.urlopen(address, timeout=TIMEOUT_SECONDS) as response,
                path.open("wb") as file,
            ):
                shutil.copyfileobj(response, file)
        except (OSError, http.client.HTTPException) as error:
            raise InputError(f"the download failed: {error}") from None
        if (digest := file_digest(path)) != model.wheel_digest:
            raise InputError(f"its digest is {digest}, and should be {model.wheel_digest}")
        return read_files(path)


def upstream_answers() -> bool:
    """Tell whether the network can be reached. An error page counts as an answer."""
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
