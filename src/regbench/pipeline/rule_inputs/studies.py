"""The config's studies: whether one can be drawn, and what its folder holds."""

from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from regbench.errors import InputError
from regbench.human.design.study import HUMAN, Design
from regbench.human.storage.study_store import STUDY_FILE, StudyStore
from regbench.pipeline.config.project import Project
from regbench.pipeline.config.resolvers import has_cra
from regbench.pipeline.paths import for_preset
from regbench.pipeline.receipts.digests import Digests
from regbench.storage.files import digest


def study_folder(project: Project, name: str) -> Path:
    return for_preset("studies", project.config.preset) / name


@cache
def started_study(project: Project, name: str) -> StudyStore | None:
    folder = study_folder(project, name)
    return StudyStore(folder) if (folder / STUDY_FILE).exists() else None


@cache
def ratings_digest(store: StudyStore, digests: Digests) -> str:
    excluded = [(r.pseudonym, r.reason) for r in store.raters() if r.status == "excluded"]
    return digest([digests.file(store.folder / STUDY_FILE), store.ratings(), excluded])


def shown_outputs(project: Project, design: Design) -> list[dict[str, str]]:
    """List the corpus, split and system of each set of predictions that a design shows."""
    if design.corpus not in project.available:
        return []
    return [
        {"corpus": design.corpus, "split": split, "system": system}
        for system in design.systems
        if system != HUMAN and system in project.rows(design.corpus)
        for split in design.splits
        if split in project.splits(design.corpus)
    ]


def resolved_splits(project: Project, study: str) -> list[dict[str, str]]:
    """List the corpus and splits whose `cra` a study records. A text that is cut short has none."""
    design = drawable_design(project, study)
    corpus = project.corpora[design.corpus]
    # What was made elsewhere is for the scored split alone.
    is_complete = design.splits == (project.config.evaluation.split,) or not (
        corpus.predictions or corpus.resolved
    )
    if design.sentences or not has_cra(project, design.corpus) or not is_complete:
        return []
    return [{"corpus": design.corpus, "split": split} for split in design.splits]


def _why_refused(project: Project, design: Design) -> str:
    corpus = design.corpus
    if corpus not in project.available:
        return f"the corpus {corpus} is not enabled, or has no path"
    if not project.format(corpus).has_words:
        return f"{corpus} has no words to show"
    if set(design.splits) - set(project.splits(corpus)):
        return f"{corpus} is in folds, so all its documents are in the split test"
    if not project.may_share(corpus):
        return f"raters would see the licensed text of {corpus}; if they may, set share_licensed"
    for system in design.systems:
        if system != HUMAN and system not in project.rows(corpus):
            return f"{system} does not run on {corpus}"
        if system in project.corpora[corpus].predictions:
            splits = project.handed_in(corpus, system)
            if set(design.splits) - splits.keys():
                return f"the predictions of {system} are for {' and '.join(splits)} alone"
    return ""


def drawable_design(project: Project, name: str) -> Design:
    studies = project.config.studies
    if name not in studies:
        raise InputError(f"there is no study {name}; the config has {', '.join(studies)}")
    if cause := _why_refused(project, studies[name]):
        raise InputError(f"the study {name} is refused: {cause}")
    return studies[name]


def design(project: Project, study: str) -> dict[str, Any]:
    """Return `studies.NAME` of the config, if such a study can be drawn."""
    return dict(msgspec.to_builtins(drawable_design(project, study)))


def datasets(project: Project, study: str) -> list[dict[str, str]]:
    """List the corpus and splits that a study draws its texts from."""
    drawn = drawable_design(project, study)
    return [{"corpus": drawn.corpus, "split": split} for split in drawn.splits]


def layers(project: Project, study: str) -> list[dict[str, str]]:
    """List the layer of paragraphs of a study's corpus, if it has one."""
    corpus = drawable_design(project, study).corpus
    return [
        {"corpus": corpus, "layer": n} for n in project.format(corpus).layers if n == "paragraphs"
    ]


def outputs(project: Project, study: str) -> list[dict[str, str]]:
    """List the predictions that a study shows to raters."""
    return shown_outputs(project, drawable_design(project, study))


def protocol(project: Project, study: str) -> str:
    """Return how a study's corpus is scored."""
    return project.format(drawable_design(project, study).corpus).protocol


def is_licensed(project: Project, study: str) -> bool:
    """Say whether a study shows licensed text."""
    return project.corpus(drawable_design(project, study).corpus).licensed
