"""What the schema cannot check: names that must be known or free, and paths that must exist."""

import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from regbench.corpora.catalogue import CORPORA, known_corpus
from regbench.corpora.download.hub import is_hub_name
from regbench.discourse import SPLITS
from regbench.errors import InputError
from regbench.evaluation.protocols import ALL_METRICS
from regbench.language.registry import ENGLISH, language_for
from regbench.pipeline.config.layer import Keys, suggestion
from regbench.pipeline.config.llm_faults import prompted_faults
from regbench.pipeline.config.project import Project
from regbench.pipeline.config.resolvers import resolver_faults
from regbench.pipeline.config.shape import PATH_KEYS, Config, Corpus
from regbench.pipeline.config.variant_faults import base_faults, variant_faults
from regbench.pipeline.rule_inputs.tables import planned_tables, why_missing
from regbench.report.tables.human import RATINGS
from regbench.systems.registry import SYSTEMS

Faults = Iterator[tuple[Keys, str]]
_RESERVED = (
    r"table\d|significance|corpora|downloads|logs|plots|tables|receipts|outdated"
    r"|.*-(errors|human|ablation|sweep(-.*)?)"
)


def _missing(keys: Keys, *paths: str | None) -> Faults:
    for path in paths:
        if path and not Path(path).expanduser().exists():
            yield keys, f"{path} does not exist"


def _unknown_systems(project: Project) -> Faults:
    named: list[tuple[Keys, str]] = [(["systems", name], name) for name in project.config.systems]
    named += [(["transfer", n], name) for n, name in enumerate(project.config.transfer)]
    for title, corpus in project.config.corpora.items():
        named += [(["corpora", title, "settings", name], name) for name in corpus.settings]
        named += [(["corpora", title, "systems", n], name) for n, name in enumerate(corpus.systems)]
    for keys, name in named:
        if name in SYSTEMS and name not in project.systems:
            yield keys, f"{name} is the name of your handed-in predictions; rename those to run it"
        if name not in project.systems:
            cause = f"there is no system {name}{suggestion(name, list(project.systems))}"
            yield keys, cause + (" (a variant needs the key base)" if keys[0] == "systems" else "")


def _without_effect(project: Project, title: str) -> Faults:
    """Refuse a corpus's settings that its format would pass over in silence."""
    corpus, kind, unset = project.corpora[title], project.format(title), Corpus()
    takes = {
        "published": kind.takes_lists,
        "lists": kind.takes_lists,
        "entities": "attributes" in kind.layers,
        "paragraphs": "paragraphs" in kind.layers,
        "nested": kind.has_chains,
        "gender": kind.has_chains,
        "hold_out": kind.has_genres or kind.has_unseen_domains,
    }
    for key, is_taken in takes.items():
        if not is_taken and getattr(corpus, key) != getattr(unset, key):
            yield ["corpora", title, key], f"has no effect in the format {corpus.format}; remove it"
    offered = list(known_corpus(title).published_titles)
    for name in (name for name in corpus.published if name not in offered and not corpus.lists):
        cause = f"no predictions of {name} were published{suggestion(name, offered)}"
        yield ["corpora", title, "published"], cause


def _languages(project: Project) -> Faults:
    for title, corpus in project.corpora.items():
        keys = ["corpora", title, "language"]
        try:
            language_for(corpus.language)
        except InputError as error:
            yield keys, error.cause
        if corpus.language != ENGLISH.code and not project.format(title).takes_language:
            yield keys, f"the format {corpus.format} is only for English"


def _chosen_corpora(project: Project) -> Faults:
    known = list(project.config.corpora)
    for name in (name for name in project.config.only or () if name not in known):
        yield ["only"], f"there is no corpus {name}{suggestion(name, known)}"


def _corpora(project: Project) -> Faults:
    for title, corpus in project.corpora.items():
        place = ["corpora", title]
        if re.fullmatch(_RESERVED, title):
            yield place, "a table or a folder of the results has this name already; choose another"
        has_data = title in CORPORA or title in project.available
        if (
            not (corpus.systems or corpus.predictions or project.published_rows(title))
            or not has_data
        ):
            hint = "" if title in CORPORA else suggestion(title, list(CORPORA))
            yield place, f"a corpus needs a path and a list of systems{hint}"
        yield from _without_effect(project, title)
        for name in corpus.predictions:
            if name in project.systems:
                yield [*place, "predictions", name], "a system has this name too; choose another"
            by_split = project.handed_in(title, name).values()
            yield from _missing([*place, "predictions", name], *chain.from_iterable(by_split))
            if len(set(map(len, by_split))) > 1:
                yield [*place, "predictions", name], "each split needs a file for each seed"
        if project.folds(title) and any(getattr(corpus, split) for split in SPLITS):
            yield [*place, "split"], "folds are drawn from `path`, so no split can have its own"
        if project.folds(title) and project.config.evaluation.split != "test":
            yield (
                [*place, "split"],
                "folds pool their test sets; to tune on dev, use a single split",
            )
        if project.folds(title) and corpus.hold_out:
            yield [*place, "hold_out"], "it is for tuning on dev, so use a single split"
        for key in PATH_KEYS:
            yield from _missing([*place, key], getattr(corpus, key))


def _plugins(project: Project) -> Faults:
    for name, plugin in project.config.plugins.items():
        module = plugin.source.rpartition(":")[0]
        yield from _missing(["plugins", name, "source"], module if module.endswith(".py") else None)
        yield from _missing(["plugins", name, "env"], plugin.env)
        yield from _missing(["plugins", name, "files"], *plugin.files)
    rules: dict[str, str] = {}
    for name in project.systems_in_use():
        if (other := rules.setdefault(name.replace("-", "_"), name)) != name:
            yield ["plugins", name], f"its rules would be named as those of {other}; rename it"


def _runs(project: Project) -> Faults:
    for corpus in project.available:
        if not (project.rows(corpus) or project.corpora[corpus].systems):
            split = project.config.evaluation.split
            yield ["corpora", corpus, "predictions"], f"none is for {split}, which is scored"
        if not project.rows(corpus):
            system = project.corpora[corpus].systems[0]
            why = f"{system} cannot, since {project.why_absent(corpus, system)}"
            yield ["corpora", corpus, "systems"], f"none of them can run here: {why}"
        for system in project.running(corpus):
            keys, model = ["systems", system], project.pretrained_model(corpus, system)
            yield from _missing(keys, *project.named_files(corpus, system))
            yield from _missing(keys, None if is_hub_name(model) else model)


def _studies(project: Project) -> Faults:
    corpora = list(project.config.corpora)
    for title, design in project.config.studies.items():
        if design.corpus not in corpora:
            cause = f"there is no corpus {design.corpus}{suggestion(design.corpus, corpora)}"
            yield ["studies", title, "corpus"], cause
        yield from _missing(["studies", title, "ratings"], *design.ratings)


def _top_level(project: Project) -> Faults:
    config = project.config
    if len(set(config.seeds)) < len(config.seeds):
        yield ["seeds"], "a seed is given twice"
    rows = [row for corpus in project.available for row in project.rows(corpus)]
    if (focus := config.evaluation.focus) and focus not in rows:
        yield (
            ["evaluation", "focus"],
            f"no corpus has {focus}{suggestion(focus, sorted(set(rows)))}",
        )
    for number, metric in enumerate(config.evaluation.metrics):
        if metric not in ALL_METRICS:
            cause = f"there is no metric {metric}{suggestion(metric, list(ALL_METRICS))}"
            yield ["evaluation", "metrics", number], cause
    for number, system in enumerate(config.transfer):
        root = project.lineage(system)[0]
        if root in SYSTEMS and SYSTEMS[root].needs({}) & {"alternatives", "dev"}:
            cause = f"{system} cannot be transferred, since it needs a dev set or GREC's choices"
            yield ["transfer", number], cause
    if config.fixes != Config().fixes and not Path(config.fixes).expanduser().is_dir():
        yield ["fixes"], f"{config.fixes} is not a folder"


def _tables(project: Project) -> Faults:
    for title, design in project.config.studies.items():
        table = planned_tables(project).get(project.study_table(title))
        if design.corpus in project.corpora and not (table and table.record is RATINGS):
            yield ["studies", title, "table"], "a table of scores has this name; choose another"
    for name in project.config.extra_tables:
        if cause := why_missing(project, name):
            yield ["extra_tables"], cause


def first_fault(config: Config) -> tuple[Keys, str] | None:
    """Return the keys and the cause of the first fault. Each check can rely on those before it."""
    checks = (
        _chosen_corpora,
        _languages,
        base_faults,
        _unknown_systems,
        _corpora,
        prompted_faults,
        _plugins,
        resolver_faults,
        variant_faults,
        _runs,
        _studies,
        _top_level,
        _tables,  # last, since a preset's extra table that cannot be made is passed over
    )
    project = Project(config)
    return next(chain.from_iterable(check(project) for check in checks), None)
