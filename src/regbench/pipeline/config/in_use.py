"""What a config still uses, so that a run knows what to protect and what to set aside."""

from collections.abc import Iterable

from regbench.pipeline.config.project import Project, whole_corpus
from regbench.pipeline.config.shape import PATH_KEYS
from regbench.systems.runs import system_of, with_first_seed


def named_paths(project: Project) -> dict[str, str]:
    """Return every file and folder that the config names as an input, with its key."""
    config = project.config
    named: list[tuple[str, Iterable[str | None]]] = [
        ("fixes", [config.fixes]),
        ("mirror", [config.mirror]),
    ]
    for name, corpus in config.corpora.items():
        place = f"corpora.{name}"
        named += [(f"{place}.{key}", [getattr(corpus, key)]) for key in PATH_KEYS]
        named += [
            (f"{place}.predictions.{row}", files)
            for row in corpus.predictions
            for files in project.handed_in(name, row).values()
        ]
        named += [(f"{place}.resolved.{key}", [path]) for key, path in corpus.resolved.items()]
    for name in project.available:
        for system in project.able_to_run(name):
            model = project.pretrained_model(name, system)
            files = [source.rpartition(":")[0] for source in project.added_features(name, system)]
            files += [model, *project.named_files(name, system)]
            named.append((f"systems.{system}", files))
    for kind, plugins_ in (("plugins", project.plugins), ("resolvers", config.resolvers)):
        for name, plugin in plugins_.items():
            paths = [plugin.source.rpartition(":")[0], plugin.env, *plugin.files]
            named.append((f"{kind}.{name}", paths))
    named += [(f"studies.{name}.ratings", study.ratings) for name, study in config.studies.items()]
    return {path: key for key, paths in named for path in paths if path}


def asks_for(project: Project, wildcards: dict[str, str]) -> bool:
    """Say whether the config still has the corpus, run or study that a job was for."""
    corpus, run = (wildcards.get(name, "") for name in ("corpus", "run"))
    for name in filter(None, [corpus, wildcards.get("trained_on")]):
        whole = whole_corpus(name)
        if whole not in project.readable:
            return False
        if name not in (whole, *project.folds(whole), *project.borrowed(whole)):
            return False
    if run:
        wanted = [
            *project.rows(corpus),
            *project.trials(corpus),
            *project.corpus(corpus).predictions,
        ]
        if system_of(run) not in wanted:
            return False
        if (first := with_first_seed(run)) not in [*wanted, *project.swept_runs(corpus)]:
            return False
        if run not in project.runs(corpus, first):
            return False
    return "study" not in wildcards or wildcards["study"] in project.config.studies
