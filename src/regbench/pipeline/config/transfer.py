"""Which corpora's models are tried on which other corpora."""

from regbench.corpora.catalogue import known_corpus
from regbench.discourse import BY_FORM
from regbench.language.registry import ENGLISH
from regbench.pipeline.config.project import Project


def transferred(project: Project, trained_on: str) -> list[str]:
    """Name the systems that are trained on this corpus and tried on others."""
    return [system for system in project.config.transfer if system in project.running(trained_on)]


def first_training_set(project: Project, trained_on: str) -> str:
    """Name the corpus, or its first fold, whose models are the ones that are tried elsewhere."""
    return project.trained_on(trained_on)[0]


def _transferable(project: Project) -> list[str]:
    kinds = {c: project.format(c) for c in project.available if not known_corpus(c).is_copy}
    return [corpus for corpus, kind in kinds.items() if kind.has_words and kind.is_transferable]


def with_words(project: Project) -> list[str]:
    """Name the corpora of tables/transfer. One that is not English needs a partner."""
    scored = [c for c in _transferable(project) if project.format(c).protocol != BY_FORM]
    languages = [project.language(corpus) for corpus in scored]
    pairs = zip(scored, languages, strict=True)
    return [c for c, its in pairs if its is ENGLISH or languages.count(its) > 1]


def across_languages(project: Project) -> list[str]:
    """Name the corpora of chains for tables/language-transfer, if their languages differ."""
    corpora = [corpus for corpus in _transferable(project) if project.format(corpus).has_chains]
    return corpora if len(set(map(project.language, corpora))) > 1 else []


def is_foreign(project: Project, corpus: str, trained_on: str) -> bool:
    """Say whether two corpora differ in language."""
    return project.language(corpus) is not project.language(trained_on)


def has_pairs(project: Project) -> bool:
    """Say whether any model is tried on another corpus of its language."""
    return any(sources(project, corpus, foreign=False) for corpus in with_words(project))


def sources(project: Project, corpus: str, foreign: bool) -> list[str]:
    """Name the corpora of the same language, or of others, whose models are tried on this one."""
    corpora = across_languages(project) if foreign else with_words(project)
    others = (c for c in corpora if corpus in corpora and c != corpus and transferred(project, c))
    return [other for other in others if is_foreign(project, corpus, other) == foreign]
