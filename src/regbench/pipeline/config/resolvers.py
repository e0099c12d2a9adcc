"""Which coreference resolvers read each corpus: the built-in ones, and users' own."""

from collections.abc import Iterator
from pathlib import Path

from regbench.coreference.registry import RESOLVERS, ResolverEntry
from regbench.corpora.formats.base import Format
from regbench.language.registry import ENGLISH
from regbench.pipeline.config.layer import Keys, suggestion
from regbench.pipeline.config.project import Project, whole_corpus

_TAKEN = "a resolver has this name already; choose another"


def resolver_entries(project: Project) -> dict[str, ResolverEntry]:
    return RESOLVERS | {
        name: ResolverEntry(
            plugin.source,
            plugin.env or "base",
            is_trained=plugin.trained,
            gpu=plugin.gpu,
            threads=plugin.threads,
        )
        for name, plugin in project.config.resolvers.items()
    }


def resolvers_of(project: Project, corpus: str) -> list[str]:
    """Name the resolvers that run here: by default, ours on GREC and long English texts."""
    kind, listed = project.format(corpus), project.corpus(corpus).resolvers
    has_texts = kind.has_chains or kind.has_alternatives
    by_default = RESOLVERS if has_texts and project.language(corpus) is ENGLISH else ()
    return list(dict.fromkeys(by_default if listed is None else listed))


def tags_for_resolvers(project: Project, corpus: str) -> bool:
    """Say whether our resolvers get spaCy, which is not fetched unasked for a local corpus."""
    kind = project.format(corpus)
    is_parsed = kind.may_need_parser or not (kind.has_roles and kind.has_tags)
    is_fetched = not project.path(whole_corpus(corpus), "train")
    is_asked = project.corpus(corpus).resolvers is not None
    return project.config.roles == "spacy" and (is_parsed or is_fetched or is_asked)


def has_cra(project: Project, corpus: str) -> bool:
    return bool(resolvers_of(project, corpus) or project.corpus(corpus).resolved)


def _scores_only_forms(kind: Format) -> bool:
    if kind.has_chains or kind.has_alternatives:
        return False
    from regbench.evaluation.protocols import PROTOCOLS  # slow, and the default config needs none

    return not PROTOCOLS[kind.protocol].has_words


def resolver_faults(project: Project) -> Iterator[tuple[Keys, str]]:
    for name, plugin in project.config.resolvers.items():
        if name in RESOLVERS:
            yield ["resolvers", name], _TAKEN
        module = plugin.source.rpartition(":")[0]
        paths = [("source", module)] if module.endswith(".py") else []
        for key, path in (*paths, ("env", plugin.env), *(("files", f) for f in plugin.files)):
            if path and not Path(path).expanduser().exists():
                yield ["resolvers", name, key], f"{path} does not exist"
    known = list(resolver_entries(project))
    rules: dict[str, str] = {}
    for name in known:
        if (other := rules.setdefault(name.replace("-", "_"), name)) != name:
            yield ["resolvers", name], f"its rules would be named as those of {other}; rename it"
    for title, corpus in project.corpora.items():
        place = ["corpora", title]
        for key in ("resolvers", "resolved"):
            if getattr(corpus, key) and _scores_only_forms(project.format(title)):
                yield [*place, key], "a resolver needs words, and systems choose only forms here"
        for number, name in enumerate(corpus.resolvers or ()):
            if name not in known:
                cause = f"there is no resolver {name}{suggestion(name, known)}"
                yield [*place, "resolvers", number], cause
            if name in RESOLVERS and project.language(title) is not ENGLISH:
                yield [*place, "resolvers", number], f"the resolver {name} knows only English"
        for name, folder in corpus.resolved.items():
            if name in known:
                yield [*place, "resolved", name], _TAKEN
            if not Path(folder).expanduser().is_dir():
                yield [*place, "resolved", name], f"{folder} is not a folder"
