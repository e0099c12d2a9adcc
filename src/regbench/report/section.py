"""One corpus as the tables see it: what the config says of it, and its files of results."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from regbench.corpora.record import KnownCorpus
from regbench.discourse import Document, Prediction
from regbench.evaluation.comparison import compare
from regbench.evaluation.coreference import RESOLVER_METRICS
from regbench.evaluation.metric import Metric
from regbench.evaluation.protocols import ALL_METRICS, PROTOCOLS, Protocol
from regbench.evaluation.results import Comparison, Result
from regbench.evaluation.scores import Scores
from regbench.human.design.study import Design
from regbench.storage.datasets import read_dataset
from regbench.storage.files import read_record
from regbench.storage.predictions import read_predictions
from regbench.storage.stored_runs import StoredRun, read_origin
from regbench.systems.base import describe_model

# The files that a section can open, under results/.
# `regbench.pipeline.rule_inputs.sections` lists what the names in braces stand for.
STATISTICS = "{corpus}/statistics.json"  # every section with data has this one
COMPARISON = "{corpus}/comparison/{split}.json"
DATASET = "{corpus}/dataset/{split}.parquet"
ATTRIBUTES = "{corpus}/dataset/{attributes}.json"
PARAGRAPHS = "{corpus}/dataset/{paragraphs}.json"
PREDICTIONS = "{corpus}/predictions/{split}/{row}.tsv"
MODELS = "{first_fold}/models/{trained}"


class StudySection(Struct, kw_only=True):
    """A study of the section's corpus, with today's files of the texts that it shows."""

    name: str
    table: str
    position: int  # among the config's studies
    design: Design
    folder: Path | None = None  # once the study has begun
    ratings_digest: str = ""  # the folder is no input of a rule, so this stands for what it holds
    datasets: list[Path] = []
    layers: list[Path] = []
    predictions: list[Path] = []


class SweptRun(Struct):
    """One point of a sweep."""

    name: str
    title: str  # of its system
    values: dict[str, Any]  # of the swept settings
    scores: list[Path]  # on dev, for each seed
    is_stored: bool = False


class SweepSection(Struct):
    table: str
    is_configured: bool  # under `sweeps`
    runs: list[SweptRun]


class Section(Struct, kw_only=True, dict=True):
    corpus: str
    known: KnownCorpus
    split: str
    preset: str
    titles: dict[str, str]  # of its rows
    protocol: str
    has_test_set: bool  # of its own in the config
    has_data: bool = True  # false while the corpus waits for its path
    has_chains: bool = False  # so its entities are described from the answers
    has_control: bool = False  # it is a copy of another corpus of this run, with random genders
    has_genres: bool = False
    has_resolvers: bool = False
    is_transferable: bool = False
    has_transfer_pairs: bool = False  # among all the corpora
    crosses_languages: bool = False  # it is in the table of transfer between languages
    may_share: bool = False  # whether its text may be shown
    folds: int = 0
    absent: dict[str, str] = {}  # systems that cannot run, and why
    networks: list[str] = []  # the systems whose scores depend much on their seed
    pretrained: list[str] = []  # the systems with a pretrained model, prompted ones too
    changed_settings: dict[str, list[str]] = {}  # by system, in words
    variants: dict[str, str] = {}  # how each differs from its base, in words
    hold_out: list[str] = []  # domains that are kept out of training
    columns: list[str] = []  # the metrics that the config chooses for the tables
    trials: dict[str, int] = {}  # prompted rows that answer only so many texts
    transferred: dict[str, str] = {}  # the titles of the systems that are tried on other corpora
    roles_by_rule: bool = False
    resolvers_lack_tagger: bool = False
    evaluation: dict[str, Any] = {}  # the config's alpha, resamples, seed and focus
    studies: list[StudySection] = []
    sweeps: list[SweepSection] = []  # only the one that the table shows
    stored: dict[str, Path] = {}  # the rows that are stored runs, with their first seed and fold
    stored_digest: str = ""  # those files are no inputs of a table, so this stands for them
    not_stored: dict[str, str] = {}  # the rows that were to be taken from there, and why not
    fixes: list[str] = []
    edited: list[str] = []  # downloaded files that differ from the pinned ones
    files: dict[str, list[Path]] = {}  # by pattern; only those that the table's record `reads`

    @cached_property
    def counts(self) -> dict[str, dict[str, Any]]:
        """The corpus's statistics by split, which are empty while it has no data."""
        return read_record(self.files[STATISTICS][0], "statistics") if self.has_data else {}

    @cached_property
    def comparison(self) -> Comparison:
        return Comparison.load(self.files[COMPARISON][0])

    @cached_property
    def documents(self) -> list[Document]:
        layers = [*self.files.get(ATTRIBUTES, ()), *self.files.get(PARAGRAPHS, ())]
        return read_dataset(self.files[DATASET][0], layers)

    @cached_property
    def predictions(self) -> dict[str, dict[str, Prediction]]:
        """Each row's predictions with its first seed, by slot."""
        return {p.stem: read_predictions(p, self.documents) for p in self.files[PREDICTIONS]}

    @cached_property
    def models(self) -> dict[str, dict[str, Any]]:
        """The settings and details of each system's model, with the first seed and fold."""
        found = {folder.name: describe_model(folder) for folder in self.files[MODELS]}
        for row, run in self.stored_runs.items():
            found[row] = {"settings": run.settings, "details": run.details}
        return {row: found[row] for row in self.titles if row in found}

    @cached_property
    def stored_runs(self) -> dict[str, StoredRun]:
        return {row: read_origin(file, StoredRun) for row, file in self.stored.items()}

    @property
    def scoring(self) -> Protocol:
        return PROTOCOLS[self.protocol]

    @property
    def sample(self) -> bool:
        return self.preset == "sample"

    @property
    def stands_in(self) -> bool:
        """Whether other data than the whole corpus lies where the corpus should."""
        if (whole := self.known.whole) is None:
            return False
        documents = sum(counts["documents"] for counts in self.counts.values())
        return documents > 0 and not whole.least_documents <= documents <= whole.most_documents

    @property
    def name(self) -> str:
        return f"not-{self.corpus}" if self.stands_in else self.corpus

    @property
    def published_as(self) -> str:
        """The corpus whose published figures may stand beside ours, if there is one."""
        is_split_otherwise = bool(self.folds) != self.known.is_published_in_folds
        if self.hold_out or (self.known.lists and self.has_test_set):
            is_split_otherwise = True
        if self.stands_in or is_split_otherwise or (self.sample and self.has_data):
            return ""
        return self.known.published_as or self.corpus

    @property
    def title(self) -> str:
        if self.known.whole and self.stands_in:
            return f"Files that are not the whole {self.known.whole.title}"
        return self.known.title + (" (sample)" if self.sample and self.has_data else "")

    @property
    def split_title(self) -> str:
        on_official_dev = self.scoring.is_grec and not self.has_test_set
        return "official dev" if on_official_dev and self.split == "test" else self.split

    @property
    def set_title(self) -> str:
        return f"test sets of {self.folds} folds" if self.folds else f"{self.split_title} set"

    def shows(self, metric: str) -> bool:
        """Tell whether a metric says anything on a corpus of this kind."""
        record = ALL_METRICS[metric]
        if self.known.has_long_documents and not record.for_long_documents:
            return False
        return self.known.has_embedded_slots or not record.needs_embedded_slots

    def has_column(self, metric: str) -> bool:
        """Tell whether `evaluation.metrics` leaves a metric in the corpus's table of scores."""
        scored = {*self.scoring.metrics, *(RESOLVER_METRICS if self.has_resolvers else ())}
        return metric in self.columns or not scored.intersection(self.columns)

    def compare(
        self, systems: Mapping[str, Sequence[Scores]], metrics: Mapping[str, Metric]
    ) -> Comparison:
        """Compare systems with the config's settings for tests."""
        return compare(systems, metrics, titles=self.titles, **self.evaluation)

    def labelled(self, results: Iterable[Result], **changes: Any) -> list[Result]:
        """Return copies of the results that name this corpus and split, as the CSV wants them."""
        fields = {"corpus": self.name, "split": self.split_title} | changes
        return [
            replace(result, **{"source": "stored" * (result.system in self.stored)} | fields)
            for result in results
        ]


def is_numbers_by_name(value: object) -> bool:
    """Tell whether a model's detail can be shown. A user's system may keep anything there."""
    return isinstance(value, dict) and all(isinstance(item, int | float) for item in value.values())
