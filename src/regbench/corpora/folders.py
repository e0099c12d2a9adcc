"""The files of a corpus, whether it is a folder, an archive or a single file."""

import lzma
import os
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path, PurePosixPath

from regbench.corpora.reading import RawFile
from regbench.errors import InputError
from regbench.storage.files import check_size, read_bytes

MAX_ARCHIVE_BYTES = 4 * 2**30  # of the files that are read from it
_ARCHIVES = (".tar", ".tar.gz", ".tgz", ".tar.xz", ".tar.bz2", ".zip", ".whl")
_PARTNERS = {".ann": ".txt", ".txt": ".ann"}  # brat keeps one text in two files
_DAMAGE = (tarfile.TarError, zipfile.BadZipFile, EOFError, OSError, lzma.LZMAError, zlib.error)


def is_archive(path: Path) -> bool:
    return path.name.lower().endswith(_ARCHIVES) and not path.is_dir()


def _is_hidden(name: str) -> bool:
    return any(part.startswith(".") or part == "__MACOSX" for part in PurePosixPath(name).parts)


def list_folder(root: Path) -> dict[str, Path]:
    """Return the files under `root`, sorted by their names within it."""
    if root.is_file():
        partner = root.with_suffix(_PARTNERS.get(root.suffix, root.suffix))
        return {path.name: path for path in sorted({root, partner}) if path.is_file()}
    if not root.is_dir():
        raise InputError("does not exist", root)
    listed = {}
    for folder, subfolders, names in os.walk(root, followlinks=True):
        subfolders[:] = [name for name in subfolders if not _is_hidden(name)]
        prefix = Path(folder).relative_to(root).as_posix() + "/"
        for name in names:
            if not name.startswith("."):
                listed[(prefix + name).removeprefix("./")] = Path(folder, name)
    return dict(sorted(listed.items()))


def read_files(root: Path, wanted: Callable[[str], bool] = lambda _: True) -> list[RawFile]:
    """Read the wanted files. An archive is read in memory, so none of it is written to disk."""
    if not is_archive(root) or not root.exists():
        listed = list_folder(root).items()
        return [RawFile(name, str(path), read_bytes(path)) for name, path in listed if wanted(name)]
    try:
        return sorted(_members(root, wanted), key=lambda file: file.name)
    except _DAMAGE as error:
        raise InputError(f"is damaged or cut short: {str(error).splitlines()[0]}", root) from None


def only_file(files: Sequence[RawFile], ending: str, place: Path | str) -> RawFile:
    """Return the one file whose path ends with `ending`, whatever its capitals."""
    matching = [file for file in files if f"/{file.name.lower()}".endswith(f"/{ending}")]
    if len(matching) != 1:
        raise InputError(f"should hold one file named {ending}, and holds {len(matching)}", place)
    return matching[0]


def _members(root: Path, wanted: Callable[[str], bool]) -> Iterator[RawFile]:
    sizes = [0]

    def admitted(member: str, size: int) -> str | None:
        name = PurePosixPath(member)
        if name.is_absolute() or ".." in name.parts:
            raise InputError(f"holds {member}, which points outside the archive", root)
        if _is_hidden(str(name)) or not wanted(str(name)):
            return None
        check_size(size, f"{root}:{name}")
        sizes.append(sizes[-1] + size)
        if sizes[-1] > MAX_ARCHIVE_BYTES:
            raise InputError(
                f"unpacks to more than the limit of {MAX_ARCHIVE_BYTES >> 30} GB", root
            )
        return str(name)

    if root.suffix.lower() in (".zip", ".whl"):
        with zipfile.ZipFile(root) as zipped:
            for info in zipped.infolist():
                if not info.is_dir() and (name := admitted(info.filename, info.file_size)):
                    yield RawFile(name, f"{root}:{name}", zipped.read(info))
        return
    with tarfile.open(root) as archive:
        for member in archive:
            if member.isfile() and (name := admitted(member.name, member.size)):
                stream = archive.extractfile(member)
                assert stream is not None
                yield RawFile(name, f"{root}:{name}", stream.read())
