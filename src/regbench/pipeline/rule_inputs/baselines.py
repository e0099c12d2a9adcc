"""The files and settings of the rules that store runs and restore them."""

from pathlib import Path
from typing import Any

from regbench.coreference.registry import RESOLVERS
from regbench.errors import InputError
from regbench.pipeline.config.project import Project, whole_corpus
from regbench.pipeline.paths import workflow_home
from regbench.pipeline.rule_inputs.systems import layers_needed, runs_of_rows
from regbench.storage.data_digests import data_difference
from regbench.storage.stored_chains import StoredChains
from regbench.storage.stored_runs import advice, read_origin
from regbench.systems.probes import is_slow
from regbench.systems.runs import system_of, with_first_seed

# An input that does not exist has Snakemake try the next rule for that output, which trains.
_NONE = ["no stored run fits"]


def restored_files(project: Project, corpus: str, run: str) -> list[str]:
    """List the stored files of a run, unless it is to be trained."""
    if not project.stored.takes(corpus, run):
        return _NONE
    if cause := project.stored.why_not(corpus, run):
        raise InputError(
            f"the preset stored trains no built-in system, and cannot give {run} on {corpus}, "
            f"since {cause}. {advice(project.results / project.trained_on(corpus)[0], run)}"
        )
    return list(map(str, project.stored.files(corpus, run)))


def in_signature(project: Project, corpus: str) -> str:
    """Return what a signature says of the baselines, which is nothing if all are trained."""
    has_stored = any(project.stored.takes(corpus, row) for row in project.running(corpus))
    return "stored" if has_stored else ""


def _chains_file(project: Project, corpus: str, split: str, resolver: str) -> Path:
    return project.stored.file(corpus, f"chains/{split}/{resolver}")


def restored_chains(project: Project, corpus: str, split: str, resolver: str) -> list[str]:
    """Return a resolver's stored chains, if it would read just the texts that it read for them."""
    stored, file = project.stored, _chains_file(project, corpus, split, resolver)
    if project.folds(corpus) or resolver in project.config.resolvers or not file.is_file():
        return _NONE
    record, digests = read_origin(file, StoredChains), stored.digests(corpus)
    fits = all(
        stored.takes(corpus, run)
        and stored.record(stored.file(corpus, run)).answers[split] == record.answers.get(run)
        for run in runs_of_rows(project, corpus)
    )
    fits = fits and record.has_tagger == project.tags_for_resolvers(corpus)
    return (
        [str(file)] if fits and not data_difference(record.data, digests or record.data) else _NONE
    )


def chains_to_store(project: Project, corpus: str, split: str, resolver: str) -> str:
    """Return the path under which a resolver's chains are stored."""
    check_storable(project, corpus)
    return str(_chains_file(project, corpus, split, resolver))


def stored_splits(project: Project, corpus: str, run: str) -> list[str]:
    """Name the splits whose predictions are stored. A run with varied settings is only tuned on."""
    if "/" in corpus:
        return ["test"]
    return ["dev", "test"] if with_first_seed(run) == system_of(run) else ["dev"]


def depends_on(project: Project, corpus: str, run: str) -> list[str]:
    """Name the splits and layers that a run's predictions were made from."""
    learned = [split for split in ("train", "dev") if split in project.needs(corpus, run)]
    names = [*learned, *stored_splits(project, corpus, run), *layers_needed(project, corpus, run)]
    return list(dict.fromkeys(names))


def covered_splits(project: Project, corpus: str, run: str) -> list[str]:
    """Name the splits for which the error analysis says what the ranker's shortlists hold."""
    return stored_splits(project, corpus, run) if run == "ranker" and "/" not in corpus else []


def probe_file(project: Project, corpus: str, run: str) -> list[str]:
    """Return the probe of a slow system, which all its seeds and folds share."""
    is_fold = corpus in project.folds(whole_corpus(corpus))
    first = project.trained_on(whole_corpus(corpus))[0] if is_fold else corpus
    name = with_first_seed(run)
    return [str(project.results / first / f"probes/{name}.json")] if is_slow(system_of(run)) else []


def check_storable(project: Project, corpus: str) -> None:
    """Refuse to store what may not be shared, or to write into an installed package."""
    if project.corpus(corpus).licensed:
        raise InputError(f"{corpus} is licensed, and a stored run would hold its words")
    if not (project.config.stored_runs or (workflow_home() / "pyproject.toml").exists()):
        raise InputError("set `stored_runs` to the folder into which your runs are to be stored")


def file_to_store(project: Project, corpus: str, run: str) -> str:
    """Return the path under which a run is stored, which names its seed unless that is 1."""
    check_storable(project, corpus)
    if project.stored.is_wanted:
        raise InputError("only a trained run can be stored; add baselines=trained to --config")
    if not project.stored.is_built_in(system_of(run)):
        raise InputError(f"{run} is not a built-in system, and only those are stored")
    name, seed = with_first_seed(run), project.seed(run)
    return str(project.stored.file(corpus, name if seed == 1 else f"{name}.seed-{seed}"))


def whole_settings(project: Project, corpus: str, run: str) -> dict[str, Any]:
    """Return a run's settings with the defaults of its class."""
    return project.stored.settings(corpus, run)


def all_to_store(project: Project) -> list[Path]:
    """List the targets that store the trained runs, or else the stored runs' missing chains."""
    corpora = [corpus for corpus in project.available if not project.corpus(corpus).licensed]
    if project.stored.is_wanted:
        split = project.config.evaluation.split
        return [
            project.results / corpus / f"coreference/{split}/store/{resolver}.txt"
            for corpus in corpora
            for resolver in project.resolvers(corpus)
            if resolver in RESOLVERS and not project.folds(corpus)
            if restored_chains(project, corpus, split, resolver) == _NONE
        ]
    return [
        project.results / part / f"store/{run}.txt"
        for corpus in corpora
        for part in [*project.trained_on(corpus), *project.borrowed(corpus)]
        for system in filter(project.stored.is_built_in, project.running(corpus))
        for run in project.runs(corpus, system)
    ]
