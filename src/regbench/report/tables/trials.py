"""The table of a trial: every system on the same few texts, with no published figure beside it."""

from collections.abc import Mapping

from msgspec.structs import replace

from regbench.discourse import Prediction
from regbench.evaluation.protocols import count
from regbench.evaluation.scores import Scores
from regbench.evaluation.trials import trial_documents
from regbench.report.blocks import grid, intervals
from regbench.report.notes import (
    change_notes,
    detectable_notes,
    pretraining_notes,
    setting_notes,
)
from regbench.report.record import TableRecord, each_corpus
from regbench.report.section import DATASET, Section
from regbench.report.table import Table
from regbench.storage.datasets import read_dataset
from regbench.storage.predictions import read_predictions
from regbench.systems.llm.usage import usage_notes
from regbench.systems.runs import system_of

_FOLDS = "{fold}/dataset/{split}.parquet"
_TRIED = "{fold}/trials/{split}/{tried}.tsv"
_TRIED_USAGE = "{fold}/trials/{split}/{tried}.json"
_OTHERS = "{corpus}/predictions/{split}/{run}.tsv"
_OTHERS_USAGE = "{fold}/usage/{split}/{prompted}.json"
ByRun = Mapping[str, Mapping[str, Prediction]]


def _predictions(section: Section) -> ByRun:
    """Read every run's predictions. A row that is being tried has a share in each fold."""
    documents, seed = section.documents, section.evaluation["seed"]
    by_run = {path.stem: read_predictions(path, documents) for path in section.files[_OTHERS]}
    for row, limit in section.trials.items():
        by_run[row] = {}
        files = (path for path in section.files[_TRIED] if path.stem == row)
        for fold, path in zip(section.files[_FOLDS], files, strict=True):
            if share := trial_documents(documents, limit, seed, read_dataset(fold, [])):
                by_run[row] |= read_predictions(path, share)
    return by_run


def _add_trial(table: Table, section: Section, by_run: ByRun, limit: int) -> None:
    seed = section.evaluation["seed"]
    documents = [replace(d, subset="") for d in trial_documents(section.documents, limit, seed)]
    slots = [slot.id for document in documents for slot in document.targets()]
    systems: dict[str, list[Scores]] = {}
    for run, predicted in by_run.items():
        if section.trials.get(run, limit) >= limit:  # a larger trial has these texts too
            written = {slot: predicted[slot] for slot in slots}
            scores = count(section.protocol, documents, written, section.has_chains)
            systems.setdefault(system_of(run), []).append(scores)
    comparison = section.compare(systems, section.scoring.metrics)
    results = section.labelled(
        (r for r in comparison.results if r.subset == "all" and section.shows(r.metric)),
        subset=f"trial-{len(documents)}",
    )
    usage = (*section.files[_TRIED_USAGE], *section.files[_OTHERS_USAGE])
    pretrained = {*section.pretrained, *section.trials}
    heading = (
        f"{section.title} {section.set_title}, {len(documents):,} of "
        f"{section.counts[section.split]['documents']:,} texts ({len(slots):,} references)"
    )
    block = grid(heading, results, section.titles, section.columns)
    block.notes += [
        f"This is a trial on texts that were drawn with seed {seed}. Every system is scored on "
        "those texts alone, so its figures cannot be compared with those of another table. "
        "The counts of a prompted row are for all the texts that it answered.",
        *usage_notes([path for path in usage if path.stem in systems], section.titles),
        *pretraining_notes(section.titles[s] for s in systems if s in pretrained),
        *detectable_notes(section, comparison, ["all"]),
        *comparison.notes,
        *setting_notes(section),
        *change_notes(section),
    ]
    table.add_results(results)
    table.blocks += [block, intervals(heading, results, section.titles, section.columns)]


def _add(table: Table, section: Section) -> None:
    by_run = _predictions(section)
    for limit in sorted(set(section.trials.values())):
        _add_trial(table, section, by_run, limit)


TRIAL = TableRecord(
    description="A prompted model that has a `limit`, beside every other system on the same texts.",
    name="{corpus}-trial",
    caption="Trial on a part of {section.title}",
    fill=each_corpus(_add),
    reads=(DATASET, _FOLDS, _TRIED, _TRIED_USAGE, _OTHERS, _OTHERS_USAGE),
    covers=lambda section: bool(section.trials),
    needs="a prompted row with a limit on {corpus}",
)
