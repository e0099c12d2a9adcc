"""The table of slots of a configured corpus."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from regbench.coreference.scoring import ChainScores
from regbench.errors import InputError
from regbench.evaluation.slot_table import Run, slot_table
from regbench.pipeline.config.layer import suggestion
from regbench.pipeline.config.project import Project
from regbench.pipeline.config.resolvers import has_cra
from regbench.pipeline.on_demand import Workspace
from regbench.storage.datasets import read_dataset
from regbench.storage.predictions import read_predictions
from regbench.systems.runs import further_seed, system_of


def _rows(project: Project, corpus: str, split: str, chosen: Sequence[str] | None) -> list[str]:
    """Name the rows that have predictions for a split, or those of them that are chosen."""
    published = project.published_rows(corpus) if split == "test" else []
    rows = [*project.running(corpus), *published, *project.handed_in_rows(corpus, split)]
    for name in (name for name in chosen or () if name not in rows):
        raise InputError(
            f"{name} has no row on the {split} set of {corpus}{suggestion(name, rows)}"
        )
    if not rows:
        raise InputError(f"no system has predictions for the {split} set of {corpus}")
    return list(dict.fromkeys(chosen or rows))


def _seed(project: Project, corpus: str, run: str) -> int:
    """Return a run's seed. Stored runs and handed-in files count from 1, whatever `seeds` says."""
    is_trained = system_of(run) in project.systems and not project.stored.takes(corpus, run)
    return project.seed(run) if is_trained else further_seed(run) or 1


def slots_in(
    workspace: Workspace,
    corpus: str,
    split: str | None,
    systems: Sequence[str] | None,
    with_resolvers: bool,
) -> pd.DataFrame:
    """Build what is due, and make the table. The resolvers read all systems' texts, or none."""
    workspace.check_corpus(corpus)
    project, scored_split = workspace.project, workspace.project.config.evaluation.split
    splits = [name for name in project.splits(corpus) if name != "train"]
    if (split := split or scored_split) not in splits:
        raise InputError(f"{corpus} has no scored set {split}; choose from {', '.join(splits)}")
    rows, kind = _rows(project, corpus, split, systems), project.format(corpus)
    if project.stored.is_wanted and not project.stored.is_required:
        # Only the data can say which stored runs fit, and so which seeds each row has.
        workspace.build(project.results / p / "digests.json" for p in project.trained_on(corpus))
        project.stored.check_data(True)
    folder = project.results / corpus
    dataset = folder / f"dataset/{split}.parquet"
    layers = [folder / f"dataset/{name}.json" for name in kind.layers]
    files = {
        run: folder / f"predictions/{split}/{run}.tsv"
        for row in rows
        for run in project.runs(corpus, row)
    }
    is_resolved = with_resolvers and split == scored_split and has_cra(project, corpus)
    chains = [folder / f"coreference/{split}/scores.json"] if is_resolved else []
    workspace.build([dataset, *layers, *files.values(), *chains])

    documents = read_dataset(dataset, layers)
    identified = ChainScores.load(chains[0]).identified if chains else {}
    runs = (
        Run(
            system_of(run),
            _seed(project, corpus, run),
            read_predictions(file, documents),
            identified.get(run, {}),
        )
        for run, file in files.items()
    )
    trained = project.running(corpus)
    added = [source for row in trained for source in project.added_features(corpus, row)]
    return slot_table(
        kind.protocol,
        documents,
        runs,
        kind.has_chains,
        list(dict.fromkeys(added)),
        project.may_share(corpus),
    )


def slots(
    corpus: str,
    split: str | None = None,
    systems: Sequence[str] | None = None,
    config: Mapping[str, Any] | None = None,
    configfiles: Sequence[Path | str] = (),
) -> pd.DataFrame:
    """Return a pandas DataFrame with a row for each slot, system and seed.

    It is for the config in the working folder, over which `configfiles` and then the dict `config`
    are laid. By default it has the scored split and every row of the corpus's table. The workflow
    first builds whatever is missing or out of date, so that may take as long as a run.
    """
    chosen = [systems] if isinstance(systems, str) else systems
    return slots_in(Workspace(config or {}, configfiles), corpus, split, chosen, not chosen)
