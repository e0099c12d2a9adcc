"""The files and settings of the rules that train, predict and compare."""

from pathlib import Path
from typing import Any

from regbench.errors import InputError
from regbench.pipeline.config.plugins import source_files
from regbench.pipeline.config.project import Project, whole_corpus
from regbench.pipeline.paths import DOWNLOADS, Download
from regbench.pipeline.receipts.code import closure, imports_of
from regbench.pipeline.receipts.digests import Digests
from regbench.systems.registry import SYSTEMS
from regbench.systems.runs import further_seed, system_of, with_first_seed


def _own_code(project: Project, system: str, digests: Digests) -> list[str]:
    if system in project.plugins:
        return list(map(str, source_files(project.plugins[system].source, digests)))
    return [project.systems[system].target.rpartition(":")[0]]


def code(project: Project, corpus: str, run: str, digests: Digests) -> list[str]:
    """List a built-in system's module, or a plugin's files, and those of any added features."""
    names = _own_code(project, system_of(run), digests)
    for source in project.added_features(corpus, run):
        module = source.rpartition(":")[0]
        is_ours = module.startswith("regbench.")
        names += [module] if is_ours else map(str, source_files(source, digests))
    return list(dict.fromkeys(names))


def transferred_code(project: Project, trained_on: str, digests: Digests) -> list[str]:
    """List the code of the systems that are tried on other corpora."""
    systems = project.config.transfer
    return [name for system in systems for name in code(project, trained_on, system, digests)]


def inheritable(project: Project, corpus: str, run: str, digests: Digests) -> dict[str, Any]:
    """Return the corpus's settings of each built-in class that a plugin may be a subclass of.

    The plugin cannot be imported here, so these are all the classes that its files bring in.
    """
    if system_of(run) not in project.plugins:
        return {}
    files = map(Path, _own_code(project, system_of(run), digests))
    imported = closure(tuple(name for file in files for name in imports_of(file, digests)), digests)
    return {
        entry.target: project.settings(corpus, name)
        for name, entry in reversed(SYSTEMS.items())  # ml-l, and not ml-l-plus, speaks for MlL
        if entry.target.partition(":")[0] in imported and project.systems.get(name) is entry
    }


def train_share(project: Project, corpus: str, run: str) -> float:
    """Return the share of the corpus's training documents that the run learns from."""
    return project.training(corpus, run).train_share


def lenders(project: Project, corpus: str, run: str) -> list[str]:
    """Name the other corpora whose training sets the run also learns from."""
    return list(project.training(corpus, run).also_train_on)


def lent_layers(project: Project, trained_on: str) -> list[str]:
    """List the layers of a corpus that lends its training set."""
    return list(project.format(trained_on).layers)


def refuse_sweep_on_test(run: str, split: str) -> None:
    if split == "test" and with_first_seed(run) != system_of(run):
        raise InputError(f"{run} is of a sweep, which is for dev; to test it, make it a variant")


def plugin_files(project: Project, system: str) -> tuple[str, ...]:
    """List what a plugin says that it reads besides its code."""
    return project.plugins[system].files if system in project.plugins else ()


def layers_needed(project: Project, corpus: str, run: str) -> list[str]:
    """List the corpus's layers that the system reads."""
    return [name for name in project.format(corpus).layers if name in project.needs(corpus, run)]


def training_corpus(project: Project, corpus: str, run: str, split: str) -> list[str]:
    """Name the corpus whose split the system learns from, or none if it does not read it."""
    other = project.systems[system_of(run)].trained_on
    source = corpus if other in ("", whole_corpus(corpus)) else project.trained_on(other)[0]
    return [source] if split in project.needs(corpus, run) else []


def pretrained(project: Project, corpus: str, run: str) -> list[str]:
    """Return the folder that the system's settings name, or else the download of that model."""
    if not (model := project.pretrained_model(corpus, run)):
        return []
    return [model if Path(model).expanduser().is_dir() else Download(DOWNLOADS / "models" / model)]


def checkpoint(project: Project, corpus: str, run: str) -> str:
    """Return the path of a checkpoint. It is no output, since it must outlive a killed job."""
    return str(project.results / corpus / "checkpoints" / f"{run}.safetensors")


def handed_in_names(project: Project) -> list[str]:
    """Name the rows of all corpora whose predictions were made elsewhere."""
    return [name for corpus in project.corpora.values() for name in corpus.predictions]


def handed_in_rows(project: Project, corpus: str) -> list[str]:
    """Name the corpus's rows whose predictions were made elsewhere."""
    return project.handed_in_rows(corpus, project.config.evaluation.split)


def handed_in_runs(project: Project, corpus: str) -> list[str]:
    """List each of those rows with each of its seeds."""
    return [run for row in handed_in_rows(project, corpus) for run in project.runs(corpus, row)]


def handed_in_file(project: Project, corpus: str, run: str, split: str) -> list[str]:
    """Return the file in `corpora.NAME.predictions` for the run's row, split and seed."""
    if (row := system_of(run)) not in project.handed_in_rows(corpus, split):
        raise InputError(f"corpora.{corpus}.predictions has no file of {row} for {split}")
    return [project.handed_in(corpus, row)[split][(further_seed(run) or 1) - 1]]


def runs_of_rows(project: Project, corpus: str) -> list[str]:
    """List each row of the corpus's table with each of its seeds."""
    return [run for row in project.rows(corpus) for run in project.runs(corpus, row)]


def runs_of_systems(project: Project, corpus: str) -> list[str]:
    """List each system that runs on the corpus with each of its seeds."""
    return [run for system in project.running(corpus) for run in project.runs(corpus, system)]
