"""The files and settings of the rules that resolve coreference."""

from regbench.coreference.registry import ResolverEntry
from regbench.pipeline.config.plugins import source_files
from regbench.pipeline.config.project import Project
from regbench.pipeline.config.resolvers import has_cra, resolver_entries, resolvers_of
from regbench.pipeline.receipts.digests import Digests


def in_use(project: Project) -> dict[str, ResolverEntry]:
    """Return the resolvers that read some corpus."""
    used = {name for corpus in project.available for name in resolvers_of(project, corpus)}
    return {name: entry for name, entry in resolver_entries(project).items() if name in used}


def code(project: Project, name: str, digests: Digests) -> list[str]:
    """List a built-in resolver's module, or a plugin's files, for the job's receipt."""
    if name in project.config.resolvers:
        return list(map(str, source_files(project.config.resolvers[name].source, digests)))
    return [resolver_entries(project)[name].target.rpartition(":")[0]]


def handed_in(project: Project, corpus: str) -> list[str]:
    """List the folders of `corpora.NAME.resolved`."""
    return list(project.corpus(corpus).resolved.values())


def names(project: Project, corpus: str) -> list[str]:
    """Name the resolvers that run here, and then those whose output is handed in."""
    return [*resolvers_of(project, corpus), *project.corpus(corpus).resolved]


def is_resolved(project: Project, corpus: str, split: str) -> bool:
    """Say whether a split gets `cra`. Train never does, since a resolver may have learned it."""
    return split != "train" and has_cra(project, corpus)
