# Functions from a job's wildcards to what the config says about its coreference resolvers.

from regbench.pipeline.config.resolvers import resolver_entries

RESOLVERS = {
    name: entry
    for name, entry in resolver_entries(project).items()
    if any(name in project.resolvers(corpus) for corpus in project.available)
}


def resolvers_of_corpus(wildcards):
    """`corpora.{corpus}.resolvers` of the config."""
    return project.resolvers(wildcards.corpus)


def handed_in_chains(wildcards):
    """`corpora.{corpus}.resolved` of the config."""
    return users_files(project.corpus(wildcards.corpus).resolved.values())


def names_of_resolvers(wildcards):
    """Those that run here, and then those whose output is handed in."""
    return [*project.resolvers(wildcards.corpus), *project.corpus(wildcards.corpus).resolved]


def is_resolved(wildcards):
    """Never on train, from which a resolver may have learned."""
    return wildcards.split != "train" and project.has_cra(wildcards.corpus)


def resolvers_get_tagger(wildcards):
    return project.tags_for_resolvers(wildcards.corpus)


def training_sets(wildcards):
    return project.trained_on(wildcards.corpus)


def resolver_code(name):
    if name in project.config.resolvers:
        with plain_errors():
            return list(map(str, source_files(project.config.resolvers[name], DIGESTS)))
    return [RESOLVERS[name].target.rpartition(":")[0]]
