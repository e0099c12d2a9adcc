"""The files and settings of the rules that turn downloads into datasets."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import msgspec

from regbench.corpora.catalogue import SOURCES, WEBNLG_ENTITIES, WSJ_TABLES, known_corpus
from regbench.corpora.download.sources import GitSource
from regbench.corpora.formats.base import format_module
from regbench.corpora.formats.webnlg import ENTITY_FILES
from regbench.corpora.formats.wsj_tables import PAPER_SPLITTER
from regbench.errors import InputError
from regbench.evaluation.protocols import PROTOCOLS
from regbench.language.registry import ENGLISH
from regbench.pipeline.config.fix_files import fixes_for
from regbench.pipeline.config.project import Project, whole_corpus
from regbench.pipeline.paths import DOWNLOADS, Download
from regbench.pipeline.receipts.digests import Digests
from regbench.pipeline.receipts.raw_files import holds_paragraph_files


def _configured_or(path: str | None, source: GitSource | None) -> list[str]:
    if path:
        return [path]
    return [Download(DOWNLOADS / source.name)] if source else []


def raw_corpus(project: Project, corpus: str, split: str) -> list[str]:
    """Return the user's copy of the split if the config names one, and otherwise the download."""
    return _configured_or(project.path(corpus, split), known_corpus(corpus).source)


def published_split(project: Project, corpus: str) -> list[str]:
    """Return the folder of published ids that make the corpus's splits, if any do."""
    if project.has_paper_split(corpus):
        return _configured_or(None, WSJ_TABLES)
    lists = _configured_or(project.corpus(corpus).lists, known_corpus(corpus).lists)
    return lists if project.has_lists(corpus) else []


def raw_entities(project: Project, corpus: str) -> list[str]:
    return _configured_or(project.corpus(corpus).entities, WEBNLG_ENTITIES)


def raw_paragraphs(project: Project, corpus: str, digests: Digests) -> list[str]:
    """Return `paragraphs` of the config, else the corpus's own files, else its record's source."""
    path, known = project.path(corpus, "train"), known_corpus(corpus)
    if configured := project.corpus(corpus).paragraphs:
        return [configured]
    if known.paragraphs and not (path and holds_paragraph_files(Path(path).expanduser(), digests)):
        return _configured_or(None, known.paragraphs)
    return _configured_or(path, known.source)


def downloads_in_use(project: Project, corpus: str) -> list[Path]:
    """List the downloads that give the corpus its texts, entities and lists of references."""
    folders = _configured_or(project.corpus(corpus).path, known_corpus(corpus).source)
    if set(project.format(corpus).layers) & set(ENTITY_FILES):
        folders += raw_entities(project, corpus)
    if project.has_lists(corpus):
        folders += published_split(project, corpus)
    return [Path(folder) for folder in folders if isinstance(folder, Download)]


def pin(source: str) -> dict[str, Any]:
    """Return the commit and digest, or the version, that a download must have."""
    return dict(msgspec.to_builtins(SOURCES[source]))


def reading_plan(project: Project, corpus: str, split: str) -> dict[str, Any]:
    """Return the fields of a `regbench.corpora.selection.Plan`."""
    settings = project.corpus(corpus)
    options = known_corpus(corpus).reader_options.get(settings.format, {})
    if project.format(corpus).has_chains:
        options = {"nested": settings.nested, "gender": settings.gender} | options
    return {
        "format": settings.format,
        "language": settings.language,
        "parts": project.parts(corpus, split),
        "shares": msgspec.to_builtins(settings.split) if project.is_drawn(corpus, split) else None,
        "singletons": settings.singletons,
        "options": options,
        "splitter": PAPER_SPLITTER if project.has_paper_split(corpus) else "",
    }


def reader_code(project: Project, corpus: str) -> list[str]:
    """List the modules that reading the corpus loads by name, for the job's receipt."""
    loaded = [format_module(project.corpus(corpus).format), project.format(corpus).reader]
    loaded += [PAPER_SPLITTER] if project.has_paper_split(corpus) else []
    return [name.partition(":")[0] for name in loaded]


def language_code(project: Project, wildcards: Mapping[str, str]) -> list[str]:
    """List the folders of the languages that a job loads by their codes, for its receipt.

    A job that is not of one corpus may load that of any. English is imported by all.
    """
    named = [whole_corpus(wildcards[key]) for key in ("corpus", "trained_on") if key in wildcards]
    corpora = project.config.corpora
    codes = {corpora[name].language for name in named or project.available if name in corpora}
    return [f"regbench.language.{code}" for code in sorted(codes - {ENGLISH.code})]


def drops_repeats(project: Project, corpus: str, split: str) -> bool:
    """Tell whether the split loses the texts that a later one repeats. Test never does."""
    return split != "test" and project.corpus(corpus).repeats == "drop"


def infers_unseen_domains(project: Project, corpus: str, split: str) -> bool:
    """Tell whether the unseen domains must be found by comparing test with train."""
    is_published = known_corpus(corpus).has_published_splits and not project.corpus(corpus).split
    has_domains = project.format(corpus).has_unseen_domains
    return split == "test" and has_domains and not (is_published or project.folds(corpus))


def _parser(project: Project, corpus: str) -> list[str]:
    model = project.language(corpus).spacy_model
    return [str(DOWNLOADS / model.name)] if model and project.config.roles == "spacy" else []


def reader_parser(project: Project, corpus: str) -> list[str]:
    """Return the download of the language's spaCy model, if reading the corpus may need it."""
    return _parser(project, corpus) if project.format(corpus).may_need_parser else []


def dataset_parser(project: Project, corpus: str) -> list[str]:
    """Return the download of the language's spaCy model, if the corpus lacks roles or tags."""
    kind = project.format(corpus)
    return [] if kind.has_roles and kind.has_tags else _parser(project, corpus)


def refuse_licensed_export(project: Project, corpus: str) -> None:
    if not project.may_share(corpus):
        raise InputError(f"{corpus} is licensed; to export its text, set share_licensed")


def setting(project: Project, corpus: str, key: str) -> Any:
    """Return a key of `corpora.NAME` in the config."""
    return msgspec.to_builtins(getattr(project.corpus(corpus), key))


def format_field(project: Project, corpus: str, field: str) -> Any:
    """Return a field of the record of the corpus's format."""
    return getattr(project.format(corpus), field)


def layers(project: Project, corpus: str, among: Sequence[str] = ()) -> list[str]:
    """List the corpus's layers, or those of them that are `among` some names."""
    return [name for name in project.format(corpus).layers if name in among or not among]


def title_of_other_source(project: Project, corpus: str) -> str:
    """Return the title of the corpus that this one's systems are also trained on."""
    return known_corpus(project.format(corpus).also_trained_on).title


def entity_files(layer: str) -> tuple[str, ...]:
    """Return the endings of the files that a layer of WebNLG is made from."""
    return tuple(ENTITY_FILES[layer])


def with_example(project: Project) -> list[str]:
    """Name the corpora that get an example page: those whose words are scored and may be shown."""
    worded = (c for c in project.available if PROTOCOLS[project.format(c).protocol].has_words)
    return list(filter(project.may_share, worded))


def with_xml(project: Project) -> list[str]:
    """Name the corpora whose predictions are also written as GREC's XML."""
    return [
        c for c in project.available if project.format(c).has_alternatives and project.running(c)
    ]


def fixes(project: Project, corpus: str, split: str = "", layer: str = "") -> list[str]:
    """List the fixes of a split or a layer."""
    return list(map(str, fixes_for(project, corpus, split or layer)))
