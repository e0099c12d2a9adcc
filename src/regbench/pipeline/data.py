"""The plan from downloads to datasets."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import msgspec

from regbench.corpora.formats.registry import FORMATS
from regbench.corpora.sources import ENTITY_FILES, MANIFEST, SOURCES, SPACY_MODEL
from regbench.corpora.store import is_archive, list_folder, read_files
from regbench.discourse import SPLITS
from regbench.errors import InputError
from regbench.pipeline.job import Given, Job, Made
from regbench.pipeline.planner import Planner, once
from regbench.storage.files import read_record


class DataPlan(Planner):
    @once
    def fetch(self, source: str) -> Job:
        # The pin alone says what arrives, whatever the code or the route.
        pinned = Given(source, asdict(SOURCES[source]))
        return Job("fetch", "", {"source": pinned, "mirror": Given(self.config.mirror)})

    def download(self, source: str) -> Made:
        return self.fetch(source).makes(self.paths.download.format(source=source))

    def is_available(self, corpus: str) -> bool:
        settings = self.corpora.get(corpus)
        if settings is None:
            return False
        return corpus in SOURCES or bool(settings.path or all(getattr(settings, s) for s in SPLITS))

    def _raw(self, path: str | None, source: str) -> tuple[Made | Given, Path]:
        if path:
            root = Path(path).expanduser()
            return Given(str(root)), root
        return self.download(source), Path(self.download(source).path)

    @once
    def _differences(self, root: Path, fetched: bool) -> dict[str, str]:
        """Each file's digest; of a download, only of those that were changed since it arrived."""
        if fetched and not (root / MANIFEST).exists():
            return {}
        pinned = read_record(root / MANIFEST, "manifest")["files"] if fetched else {}
        now = {name: self.digests.file(path) for name, path in list_folder(root).items()}
        changed = {name: mark for name, mark in now.items() if pinned.get(name) != mark}
        return changed | {name: "deleted" for name in pinned if name not in now}

    def _parts(self, corpus: str, split: str) -> list[str]:
        """Which of the format's own splits make up this one."""
        settings = self.corpora[corpus]
        if getattr(settings, split) or settings.split:
            return []
        if settings.format == "grec" and settings.test:  # the official dev set is dev again
            return {"train": ["train", "dev"], "dev": ["test"]}[split]
        return [split]

    def _own_differences(
        self, root: Path, fetched: bool, kind: str, parts: list[str]
    ) -> dict[str, str]:
        changed = self._differences(root, fetched)
        if not changed or not parts or is_archive(root) or "deleted" in changed.values():
            return changed
        form = FORMATS[kind]

        def split_names() -> dict[str, list[str]]:
            splits = form.split(read_files(root, form.wanted))
            return {split: [file.name for file in files] for split, files in splits.items()}

        mark = [changed, self.digests.code([f"regbench.corpora.formats.{kind}"])]
        names = self.digests.remembered(f"splits:{kind}:{root}", mark, split_names)
        own = {name for part in parts for name in names[part]}
        return {n: digest for n, digest in changed.items() if n in own or n.endswith("splits.md")}

    def selection(self, corpus: str, split: str) -> dict[str, Any]:
        """A `regbench.corpora.selection.Selection`, which counts by its own files' digests."""
        settings, parts = self.corpora[corpus], self._parts(corpus, split)
        path = getattr(settings, split) or settings.path
        raw, root = self._raw(path, corpus)
        return {
            "root": raw,
            "kind": settings.format,
            "parts": Given(
                parts, [parts, self._own_differences(root, not path, settings.format, parts)]
            ),
            "fixes": self._fixes(corpus, split),
        }

    def fix_files(self, corpus: str, part: str) -> list[Path]:
        folder = Path(self.config.fixes, corpus, part)
        return sorted(path for path in folder.glob("[!.]*") if path.suffix in (".yaml", ".yml"))

    def _fixes(self, corpus: str, part: str) -> list[Given]:
        return [self.given(path) for path in self.fix_files(corpus, part)]

    def check_fixes(self) -> None:
        """A fix in a place where none is looked for must not be passed over in silence."""
        root = Path(self.config.fixes)
        for path in sorted(root.rglob("[!.]*.y*ml")):
            corpus, *rest = path.relative_to(root).parts
            if corpus in self.config.corpora and corpus not in self.corpora:
                continue
            parts = [*SPLITS, *self.layer_names(corpus)] if corpus in self.corpora else []
            if len(rest) != 2 or rest[0] not in parts:
                known = ", ".join(parts or self.corpora)
                raise InputError(f"a fix belongs in {root}/CORPUS/PART/; choose from {known}", path)

    def edited_downloads(self, corpus: str) -> list[str]:
        settings = self.corpora[corpus]
        sources = [] if settings.path else [corpus]
        if settings.format == "webnlg" and not settings.entities:
            sources.append("webnlg-entities")
        roots = [Path(self.download(source).path) for source in sources if source in SOURCES]
        return [name for root in roots for name in self._differences(root, True)]

    def reader_options(self, corpus: str) -> dict[str, Any]:
        settings = self.corpora[corpus]
        if settings.format not in ("onf", "conllu"):
            return {}
        return {"nested": settings.nested, "gender": settings.gender, "keep_unannotated": False}

    @once
    def read(self, corpus: str, split: str) -> Job:
        settings = self.corpora[corpus]
        # Only for WebNLG in its own splits does the reader know which domains are unseen.
        has_own_domains = settings.format == "webnlg" and (corpus != "webnlg" or settings.split)
        return self.job(
            "read",
            [FORMATS[settings.format].reader.partition(":")[0]],
            selection=self.selection(corpus, split),
            split=split,
            options=self.reader_options(corpus),
            shares=None if getattr(settings, split) else msgspec.to_builtins(settings.split),
            seen=self.documents_file(corpus, "train")
            if has_own_domains and split == "test"
            else None,
        )

    def documents_file(self, corpus: str, split: str) -> Made:
        return self.read(corpus, split).makes(
            self.paths.documents.format(corpus=corpus, split=split)
        )

    def summary_file(self, corpus: str, split: str) -> Made:
        return self.read(corpus, split).makes(self.paths.summary.format(corpus=corpus, split=split))

    @once
    def dataset(self, corpus: str, split: str) -> Job:
        kind = FORMATS[self.corpora[corpus].format]
        parses = self.config.roles == "spacy" and not (kind.has_roles and kind.has_tags)
        return self.job(
            "dataset",
            documents=self.documents_file(corpus, split),
            needs_roles=not kind.has_roles,
            spacy_model=self.download(SPACY_MODEL.name) if parses else None,
        )

    def dataset_file(self, corpus: str, split: str) -> Made:
        path = self.paths.dataset.format(corpus=corpus, split=split)
        return self.dataset(corpus, split).makes(path)

    def all_datasets(self, corpus: str) -> dict[str, Made]:
        return {split: self.dataset_file(corpus, split) for split in SPLITS}

    def layer_names(self, corpus: str) -> list[str]:
        layers = {"webnlg": list(ENTITY_FILES), "onf": ["paragraphs"]}
        return layers.get(self.corpora[corpus].format, [])

    @once
    def layer(self, corpus: str, layer: str) -> Job:
        if layer == "paragraphs":
            return self._paragraphs(corpus)
        path = self.corpora[corpus].entities
        raw, root = self._raw(path, "webnlg-entities")
        own = {
            name: mark
            for name, mark in self._differences(root, not path).items()
            if is_archive(root) or Path(name).name in ENTITY_FILES[layer]
        }
        names = Given(ENTITY_FILES[layer], own)
        return self.job("entities", root=raw, names=names, fixes=self._fixes(corpus, layer))

    def _paragraphs(self, corpus: str) -> Job:
        """Without a setting of their own, paragraph files are looked for in the corpus."""
        settings = self.corpora[corpus]
        root = self._raw(settings.paragraphs or settings.path or settings.train, corpus)[1]
        files = self._differences(root, False).items()
        own = {name: mark for name, mark in files if is_archive(root) or name.endswith(".para")}
        return self.job(
            "paragraphs",
            root=Given(str(root), own),
            required=bool(settings.paragraphs),
            fixes=self._fixes(corpus, "paragraphs"),
        )

    def layer_files(self, corpus: str, wanted: set[str] | None = None) -> list[Made]:
        return [
            self.layer(corpus, name).makes(self.paths.layer.format(corpus=corpus, layer=name))
            for name in self.layer_names(corpus)
            if wanted is None or name in wanted
        ]

    @once
    def statistics(self, corpus: str) -> Job:
        return self.job(
            "statistics",
            datasets=self.all_datasets(corpus),
            summaries={split: self.summary_file(corpus, split) for split in SPLITS},
            layers=self.layer_files(corpus),
        )

    def statistics_file(self, corpus: str) -> Made:
        return self.statistics(corpus).makes(self.paths.statistics.format(corpus=corpus))
