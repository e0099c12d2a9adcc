"""What a comparison of systems finds, as the tables read it."""

from pathlib import Path

import msgspec

from regbench.storage.files import read_record, write_record


class Result(msgspec.Struct, kw_only=True):
    """One row of a results table's CSV."""

    corpus: str = ""
    split: str = ""
    subset: str = "all"
    system: str
    metric: str
    value: float | None = None
    sd: float | None = None
    ci_low: float | None = None
    ci_high: float | None = None
    letters: str = ""
    published: float | None = None
    published_on: str = ""
    source: str = ""  # "stored" for a row that is taken from the stored runs


class PairTest(msgspec.Struct, kw_only=True):
    subset: str
    metric: str
    system: str
    other: str
    difference: float
    p: float
    p_corrected: float


class Anova(msgspec.Struct):
    subset: str
    metric: str
    f: float
    between: int  # degrees of freedom
    within: int
    p: float


class Correlation(msgspec.Struct):
    metric: str
    other: str
    r: float
    p: float


class Detectable(msgspec.Struct):
    """The power of the test of the best two neighbours in a ranking that do not differ."""

    subset: str
    metric: str
    system: str
    other: str
    difference: float  # the smallest that this pair's test would show four times in five


class Seeds(msgspec.Struct):
    subset: str
    metric: str
    system: str
    values: list[float]


class ResolverScore(msgspec.Struct):
    system: str
    resolver: str
    metric: str
    value: float
    texts: int  # that have anything to resolve


class Comparison(msgspec.Struct, kw_only=True):
    results: list[Result] = []
    tests: list[PairTest] = []
    anovas: list[Anova] = []
    tukey: list[Result] = []  # means over texts, with Tukey's homogeneous subsets as letters
    correlations: list[Correlation] = []
    detectable: list[Detectable] = []
    seeds: list[Seeds] = []  # of the systems that have several
    resolvers: list[ResolverScore] = []  # what `identified` and `cra` are the means of
    by_topic: bool = False  # whether the unit of resampling was the topic
    focus: str = ""  # the system that was tested against the rest, if not all pairs were
    alpha: float
    resamples: int = 0
    signature: str = ""
    notes: list[str] = []
    system_notes: list[str] = []  # on single rows, such as answers that could not be used
    # Where a subset is a way of training rather than a part of the texts: what it is, in words.
    headings: dict[str, str] = {}
    titles: dict[str, str] = {}  # of the rows that are no systems
    shared_texts: list[str] = []  # titles that training on another corpus leaves out

    def is_bound(self, test: PairTest) -> bool:
        """Say whether no resample reached a test's difference, so that its p is an upper bound."""
        return self.resamples > 0 and test.p == 1 / (self.resamples + 1)

    def seed_count(self, system: str) -> int:
        """Count the seeds, or the handed-in files, that a system's scores are the mean of."""
        return next((len(row.values) for row in self.seeds if row.system == system), 1)

    def save(self, path: Path) -> None:
        write_record(path, "comparison", msgspec.to_builtins(self))

    @classmethod
    def load(cls, path: Path) -> "Comparison":
        return msgspec.convert(read_record(path, "comparison"), cls)
