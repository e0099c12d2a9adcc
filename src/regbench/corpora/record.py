"""What regbench knows of a corpus.

A job is handed its corpus's record and never imports the catalogue, so that a new record reruns
nothing of other corpora.
"""

from dataclasses import dataclass, field
from typing import Any, Literal

from regbench.corpora.download.sources import GitSource

Claims = Literal["webnlg", "long documents", "pronouns", "non-neural", "grec"]
_USUAL_SYSTEMS = ("only-name", "ferreira", "rreg-s", "rreg-l", "ml-s", "ml-l", "ranker")


@dataclass(frozen=True)
class Whole:
    """How to tell that a user's copy is all of a corpus, and not other data in its place."""

    title: str
    least_documents: int
    most_documents: int


@dataclass(frozen=True, kw_only=True)
class KnownCorpus:
    # What it is.
    title: str
    description: str = ""  # a sentence or two for the report
    is_built_in: bool = True
    language: str = "en"
    licence: str = ""
    citation: tuple[str, ...] = ()  # keys of report/references.bib

    # Where it comes from. Each download is used unless the config gives a folder in its place.
    source: GitSource | None = None
    lists: GitSource | None = None  # published ids that say which split has each reference
    paragraphs: GitSource | None = None  # for a copy that has no paragraph files of its own
    waiting: str = ""  # without a source: what the user must do to get figures

    # How it is read.
    format: str = ""
    defaults: dict[str, Any] = field(default_factory=dict)  # keys of `corpora.NAME` in the config
    reader_options: dict[str, dict[str, Any]] = field(default_factory=dict)  # by format
    has_published_splits: bool = False  # so its unseen domains and test set are not inferred
    stored_as: str = ""  # another corpus, whose stored runs are this one's too
    control_of: str = ""  # the corpus of which it is a copy with random genders

    # How it is reported.
    tables: tuple[str, ...] = ()  # those that it stands in; by default it gets one of its own
    claims: Claims | None = None  # which of the papers' claims the report judges on it
    note: str = ""  # for under its tables
    whole: Whole | None = None
    has_embedded_slots: bool = True
    has_one_genre: bool = False
    is_in_passages: bool = False  # its reader marks its texts to be resampled in those
    has_long_documents: bool = False  # no system gets a whole one right, so that is not shown
    published_as: str = ""  # another corpus, whose published figures are for this one too
    published_sizes: dict[str, int | float] = field(
        default_factory=dict
    )  # by row of tables/corpora
    published_titles: dict[str, str] = field(default_factory=dict)  # of other people's rows
    published_note: str = "In brackets: the figure published by Same et al. (2022)."
    is_published_in_folds: bool = False  # so its published figures stand beside pooled ones

    @property
    def is_copy(self) -> bool:
        """Whether it has another built-in corpus's texts."""
        return bool(self.stored_as or self.control_of)

    def settings(self) -> dict[str, Any]:
        """Return the defaults of `corpora.NAME`, over which config.yaml is laid."""
        usual = {"format": self.format, "language": self.language, "systems": list(_USUAL_SYSTEMS)}
        return usual | self.defaults
