"""Which raw files a job reads, so that a change to one split leaves the others alone."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from regbench.corpora.contents import read_contents
from regbench.corpora.download.sources import MANIFEST
from regbench.corpora.folders import is_archive, list_folder, read_files
from regbench.corpora.formats.base import format_module, load_format
from regbench.pipeline.receipts.code import code_digest
from regbench.pipeline.receipts.digests import Digests
from regbench.storage.files import digest, read_record

_listed = cache(list_folder)
forget_listings = _listed.cache_clear


def raw_digest(root: Path, settings: Mapping[str, Any], digests: Digests) -> str:
    """Digest the files with the job's `endings`, or else those that its `plan` reads."""
    if not root.exists() or is_archive(root):
        return digests.path(root)
    if "endings" in settings:
        endings = tuple(settings["endings"])
        return digest({n: digests.file(p) for n, p in _listed(root).items() if n.endswith(endings)})
    plan = settings["plan"]
    kind = load_format(plan["format"])
    files = {name: digests.file(path) for name, path in _listed(root).items() if kind.wanted(name)}
    if not plan["parts"]:
        return digest([files, sorted(filter(kind.why_unread, _listed(root)))])

    def split_names() -> dict[str, list[str]]:
        splits, _ = read_contents(root, kind).splits()
        return {split: [file.name for file in members] for split, members in splits.items()}

    code = code_digest([format_module(plan["format"]), read_contents.__module__], digests)
    key = f"splits:{plan['format']}:{root}"
    names = digests.remembered(key, digest([files, code]), split_names)
    in_parts = {name: files[name] for part in plan["parts"] for name in names[part]}
    if "train" not in plan["parts"]:
        return digest(in_parts)
    # The files that are skipped are counted with train.
    unread = {*files, *filter(kind.why_unread, _listed(root))}.difference(*names.values())
    return digest([in_parts, sorted(unread)])


def holds_paragraph_files(root: Path, digests: Digests) -> bool:
    if is_archive(root):
        return bool(digests.about(root, _archived_paragraph_files))
    return any(name.endswith(".para") for name in _listed(root))


def _archived_paragraph_files(archive: Path) -> int:
    return len(read_files(archive, lambda name: name.endswith(".para")))


@cache
def edited_by_hand(download: Path, digests: Digests) -> list[str]:
    """List the files of a download that are no longer as they arrived."""
    if not (download / MANIFEST).exists():
        return []
    arrived = read_record(download / MANIFEST, "manifest")["files"]
    now = {name: digests.file(path) for name, path in _listed(download).items()}
    return [name for name in now | arrived if now.get(name) != arrived.get(name)]
