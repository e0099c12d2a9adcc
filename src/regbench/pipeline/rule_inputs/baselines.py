"""The files and settings of the rules that store runs and restore them."""

from pathlib import Path
from typing import Any

from regbench.coreference.registry import RESOLVERS
from regbench.errors import InputError
from regbench.pipeline.config import transfer
from regbench.pipeline.config.project import Project, whole_corpus
from regbench.pipeline.config.resolvers import resolvers_of, tags_for_resolvers
from regbench.pipeline.paths import workflow_home
from regbench.pipeline.rule_inputs.systems import layers_needed, runs_of_rows
from regbench.storage.data_digests import data_difference
from regbench.storage.stored_chains import StoredChains
from regbench.storage.stored_runs import advice, read_origin
from regbench.storage.stored_transfer import StoredTransfer
from regbench.systems.probes import is_slow
from regbench.systems.runs import system_of, with_first_seed

# An input that does not exist has Snakemake try the next rule for that output, which trains.
_NONE = ["no stored run fits"]


def restored_files(project: Project, corpus: str, run: str) -> list[str]:
    """List the stored files of a run, unless it is to be trained."""
    if not project.stored.takes(corpus, run):
        return _NONE
    if cause := project.stored.why_not(corpus, run):
        targets = (project.results / p / f"store/{run}.txt" for p in project.trained_on(corpus))
        raise InputError(
            f"the preset stored trains no built-in system, and cannot give {run} on {corpus}, "
            f"since {cause}. {advice(*targets)}"
        )
    return list(map(str, project.stored.files(corpus, run)))


def in_signature(project: Project, corpus: str) -> str:
    """Return what a signature says of the baselines, which is nothing if all are trained."""
    has_stored = any(project.stored.takes(corpus, row) for row in project.running(corpus))
    return "stored" if has_stored else ""


def seeds_in_signature(project: Project, corpus: str) -> list[int]:
    """Return the config's seeds, or none if every row is stored and so has its own."""
    is_all_stored = all(project.stored.takes(corpus, row) for row in project.running(corpus))
    return [] if is_all_stored and project.running(corpus) else list(project.config.seeds)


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
    fits = fits and record.has_tagger == tags_for_resolvers(project, corpus)
    return (
        [str(file)] if fits and not data_difference(record.data, digests or record.data) else _NONE
    )


def chains_to_store(project: Project, corpus: str, split: str, resolver: str) -> str:
    """Return the path under which a resolver's chains are stored."""
    check_storable(project, corpus)
    return str(_chains_file(project, corpus, split, resolver))


def first_fold(project: Project, corpus: str) -> str:
    """Name the corpus, or its first fold, whose digests cover all its texts."""
    return project.trained_on(corpus)[0]


def _transfer_file(project: Project, corpus: str, trained_on: str) -> Path:
    scored = "folds" if project.folds(corpus) else project.config.evaluation.split
    source = transfer.first_training_set(project, trained_on).replace("/", ".")
    return project.stored.file(corpus, f"transfer/{scored}/{source}")


def _transfer_fits(project: Project, corpus: str, trained_on: str) -> bool:
    stored, file = project.stored, _transfer_file(project, corpus, trained_on)
    if not file.is_file():
        return False
    record, digests = read_origin(file, StoredTransfer), stored.digests(first_fold(project, corpus))
    return not (digests and data_difference(record.data, digests)) and all(
        stored.takes(trained_on, system)
        and not stored.why_not(trained_on, system)
        and stored.record(stored.files(trained_on, system)[0]).answers["test"]
        == record.models.get(system)
        for system in transfer.transferred(project, trained_on)
    )


def restored_transfer(project: Project, corpus: str, trained_on: str) -> list[str]:
    """Return what a corpus's stored models wrote on another, if they and its texts still fit."""
    if _transfer_fits(project, corpus, trained_on):
        return [str(_transfer_file(project, corpus, trained_on))]
    if project.stored.is_required:
        target = project.results / corpus / f"store_transfer/{trained_on}.txt"
        raise InputError(
            f"the preset stored trains no built-in system, and has no fitting run of "
            f"{trained_on}'s models on {corpus}. {advice(target)}"
        )
    return _NONE


def transfer_to_store(project: Project, corpus: str, trained_on: str) -> str:
    """Return the path under which what a corpus's models wrote on another is stored."""
    check_storable(project, corpus)
    for system in transfer.transferred(project, trained_on):
        file_to_store(project, trained_on, system)  # which refuses what cannot be stored
    if project.config.seeds[0] != 1:
        raise InputError("only the transfer of seed 1 is stored, so `seeds` must start with 1")
    return str(_transfer_file(project, corpus, trained_on))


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
            for resolver in resolvers_of(project, corpus)
            if resolver in RESOLVERS and not project.folds(corpus)
            if restored_chains(project, corpus, split, resolver) == _NONE
        ]
    runs = [
        project.results / part / f"store/{run}.txt"
        for corpus in corpora
        for part in [*project.trained_on(corpus), *project.borrowed(corpus)]
        for system in filter(project.stored.is_built_in, project.running(corpus))
        for run in project.runs(corpus, system)
    ]
    extra = project.config.extra_tables
    ablated = [
        project.results / corpus / f"store/{point.run}.txt"
        for corpus in corpora
        for sweep in project.sweeps(corpus)
        if sweep.table in extra and not project.folds(corpus)
        for point in sweep.points
        if project.stored.is_built_in(system_of(point.run))
    ]
    transfers = [
        project.results / corpus / f"store_transfer/{source}.txt"
        for table, foreign in (("transfer", False), ("language-transfer", True))
        if table in extra and all(map(project.stored.is_built_in, project.config.transfer))
        for corpus in corpora
        for source in transfer.sources(project, corpus, foreign)
        if source in corpora
    ]
    return list(dict.fromkeys([*runs, *ablated, *transfers]))
