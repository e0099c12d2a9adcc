"""Questions about the config: which corpora there are, and what runs on each, and how."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from regbench.coreference.registry import RESOLVERS
from regbench.corpora.catalogue import known_corpus
from regbench.corpora.formats.base import Format, load_format
from regbench.discourse import SPLITS
from regbench.language.record import Language
from regbench.language.registry import ENGLISH, language_for
from regbench.pipeline.config.plugins import entry_of, plugins
from regbench.pipeline.config.shape import PATH_KEYS, Config, Corpus
from regbench.pipeline.paths import for_preset
from regbench.systems.registry import SYSTEMS, SystemEntry, built_in
from regbench.systems.runs import further_seed, system_of, varied_settings

_HANDED_IN_TITLES = {"human": "Corpus texts"}


def whole_corpus(corpus: str) -> str:
    """Return the corpus that a fold, such as gum/fold-1, belongs to."""
    return corpus.partition("/")[0]


def _prompted_rows(config: Config) -> dict[str, SystemEntry]:
    """Return the rows of `llm` that the config names, which leaves the name free otherwise."""
    of_corpora = (name for c in config.corpora.values() for name in (*c.systems, *c.settings))
    return {
        name: replace(entry, title=str(config.systems.get(name, {}).get("title") or name))
        for name in (*config.systems, *of_corpora)
        if (entry := built_in(name)) and entry.is_prompted
    }


class Project:
    def __init__(self, config: Config) -> None:
        self.config = config
        self.results = for_preset("results", config.preset)
        self.corpora = {name: corpus for name, corpus in config.corpora.items() if corpus.enabled}
        self.plugins = plugins(config)
        handed_in = {name for corpus in config.corpora.values() for name in corpus.predictions}
        self.systems = {n: e for n, e in SYSTEMS.items() if n not in handed_in}
        self.systems |= _prompted_rows(config)
        self.systems |= {name: entry_of(name, p) for name, p in self.plugins.items()}

    # Corpora

    @cached_property
    def available(self) -> list[str]:
        """The enabled corpora that are not waiting for a path."""
        return [
            name
            for name, corpus in self.corpora.items()
            if known_corpus(name).source or corpus.path or all(getattr(corpus, s) for s in SPLITS)
        ]

    def corpus(self, name: str) -> Corpus:
        """Return a corpus's settings, which its folds, such as gum/fold-1, share."""
        return self.corpora[whole_corpus(name)]

    def format(self, corpus: str) -> Format:
        return load_format(self.corpus(corpus).format)

    def language(self, corpus: str) -> Language:
        return language_for(self.corpus(corpus).language)

    def folds(self, corpus: str) -> list[str]:
        """Name a corpus's folds. Each is trained on like a corpus, which itself has only `test`."""
        split = self.corpora[corpus].split if corpus in self.corpora else None
        count = split.folds if split and split.folds else 0
        return [f"{corpus}/fold-{number}" for number in range(1, count + 1)]

    def splits(self, corpus: str) -> tuple[str, ...]:
        return ("test",) if self.folds(corpus) else SPLITS

    def trained_on(self, corpus: str) -> list[str]:
        """Name the folders of the corpus's models: its folds, or else itself."""
        return self.folds(corpus) or [corpus]

    def borrowed(self, corpus: str) -> list[str]:
        """Name the folders of the corpus's models that are trained on another corpus's texts."""
        source = self.format(corpus).also_trained_on
        return [f"{corpus}/from-{source}"] if source in self.available else []

    def has_lists(self, corpus: str) -> bool:
        """Say whether published lists of ids make the corpus's splits."""
        settings = self.corpus(corpus)
        is_split_otherwise = settings.split or any(getattr(settings, split) for split in SPLITS)
        has_source = bool(settings.lists or known_corpus(corpus).lists)
        return self.format(corpus).takes_lists and has_source and not is_split_otherwise

    def has_paper_split(self, corpus: str) -> bool:
        settings = self.corpus(corpus)
        is_split_otherwise = settings.split or any(getattr(settings, split) for split in SPLITS)
        return (
            settings.wsj_split == "paper"
            and self.format(corpus).has_chains
            and not is_split_otherwise
        )

    def path(self, corpus: str, split: str) -> str | None:
        """Return the user's path of a split, or None if it is downloaded."""
        return getattr(self.corpora[corpus], split) or self.corpora[corpus].path

    def is_drawn(self, corpus: str, split: str) -> bool:
        """Say whether a split is drawn at random from all the files of the corpus."""
        return bool(self.corpora[corpus].split) and not getattr(self.corpora[corpus], split)

    def shares_files(self, corpus: str, split: str) -> bool:
        """Say whether a split is taken from the same files as the others."""
        is_published = self.has_paper_split(corpus) or self.has_lists(corpus)
        return is_published or self.is_drawn(corpus, split)

    def parts(self, corpus: str, split: str) -> list[str]:
        """List the format's own splits that make up this one, or none if all its files do."""
        settings = self.corpora[corpus]
        if getattr(settings, split) or self.shares_files(corpus, split):
            return []
        if self.format(corpus).tests_on_official_dev and settings.test:
            return {"train": ["train", "dev"], "dev": ["test"]}[split]  # the official dev is dev
        return [split]

    def may_share(self, corpus: str) -> bool:
        return self.config.share_licensed or not self.corpus(corpus).licensed

    # Systems

    def systems_in_use(self) -> dict[str, SystemEntry]:
        listed = {name for corpus in self.corpora.values() for name in corpus.systems}
        return {name: entry for name, entry in self.systems.items() if name in listed}

    def settings(self, corpus: str, run: str) -> dict[str, Any]:
        name = system_of(run)
        for_corpus = self.corpus(corpus).settings.get(name, {})
        settings = self.config.systems.get(name, {}) | for_corpus | varied_settings(run)
        key = self.systems[name].pretrained_setting if name in self.systems else ""
        if key and not settings.get(key):
            settings[key] = self.language(corpus).models.get(name, "")
        return settings

    def seed(self, run: str) -> int:
        if not self.systems[system_of(run)].seeded:
            return 1
        seed = further_seed(run)
        return self.config.seeds[0] if seed is None else seed

    def needs(self, corpus: str, run: str) -> set[str]:
        return self.systems[system_of(run)].needs(self.settings(corpus, run))

    def pretrained_model(self, corpus: str, run: str) -> str:
        """Return a system's pretrained model, as a folder or a name on the hub, or else nothing."""
        key = self.systems[system_of(run)].pretrained_setting
        return str(self.settings(corpus, run)[key]) if key else ""

    def named_files(self, corpus: str, run: str) -> list[str]:
        """List what training reads besides the data, such as word vectors."""
        name, settings = system_of(run), self.settings(corpus, run)
        if name not in self.plugins:
            return [settings[key] for key in self.systems[name].file_settings if settings.get(key)]
        vectors = settings.get("vectors")  # by which a plugin may also mean something else
        is_file = isinstance(vectors, str) and Path(vectors).is_file()
        return [*self.plugins[name].files, *([str(vectors)] if is_file else [])]

    def why_absent(self, corpus: str, system: str) -> str:
        """Say why a listed system cannot run on this corpus, or return nothing if it can."""
        needs, kind = self.needs(corpus, system), self.format(corpus)
        if self.systems[system].needs_words and not kind.has_words:
            return "it needs words, which this corpus does not have"
        if "profiles" in needs and "profiles" not in kind.layers:
            return "it needs entity profiles, which this corpus does not have"
        if "alternatives" in needs and not kind.has_alternatives:
            return "it chooses among alternatives, which only GREC's slots have"
        if (source := self.systems[system].trained_on) and source not in self.available:
            return f"it is trained on {source}, which is not enabled"
        return ""

    def _able_to_run(self, corpus: str) -> list[str]:
        listed = dict.fromkeys(self.corpus(corpus).systems)
        return [system for system in listed if not self.why_absent(corpus, system)]

    def trials(self, corpus: str) -> dict[str, int]:
        """Return the prompted rows that answer only so many texts, each with that number."""
        prompted = (row for row in self._able_to_run(corpus) if self.systems[row].is_prompted)
        limits = {row: self.settings(corpus, row).get("limit") for row in prompted}
        return {row: limit for row, limit in limits.items() if limit}

    def running(self, corpus: str) -> list[str]:
        trials = self.trials(corpus)
        return [system for system in self._able_to_run(corpus) if system not in trials]

    def rows(self, corpus: str) -> list[str]:
        """Name the systems that run here, and the rows that are published or handed in."""
        return [
            *self.running(corpus),
            *self.published_rows(corpus),
            *self.corpus(corpus).predictions,
        ]

    def published_rows(self, corpus: str) -> list[str]:
        """Name the rows that came with the lists of ids, which are only for their test set."""
        settings = self.corpus(corpus)
        if not self.has_lists(corpus) or self.config.evaluation.split != "test":
            return []
        taken = [*settings.systems, *settings.predictions]  # by a user's own
        return [name for name in dict.fromkeys(settings.published) if name not in taken]

    def runs(self, corpus: str, system: str) -> list[str]:
        if system in self.published_rows(corpus):
            return [system]
        if system in self.systems:
            further = list(self.config.seeds[1:]) if self.systems[system].seeded else []
        else:
            further = list(range(2, len(self.corpus(corpus).handed_in(system)) + 1))
        return [system, *(f"{system}.seed-{seed}" for seed in further)]

    def titles(self, corpus: str) -> dict[str, str]:
        settings = self.corpora[corpus]
        theirs = known_corpus(corpus).published_titles
        return (
            {name: self.systems[name].title for name in settings.systems}
            | {name: theirs.get(name, name) for name in self.published_rows(corpus)}
            | {name: _HANDED_IN_TITLES.get(name, name) for name in settings.predictions}
        )

    # Coreference

    def resolvers(self, corpus: str) -> list[str]:
        """Name the resolvers that run here: by default, ours on GREC and long English texts."""
        kind, listed = self.format(corpus), self.corpus(corpus).resolvers
        has_texts = kind.has_chains or kind.has_alternatives
        by_default = RESOLVERS if has_texts and self.language(corpus) is ENGLISH else ()
        return list(dict.fromkeys(by_default if listed is None else listed))

    def tags_for_resolvers(self, corpus: str) -> bool:
        """Say whether our resolvers get spaCy, which is not fetched unasked for a local corpus."""
        kind = self.format(corpus)
        is_parsed = kind.may_need_parser or not (kind.has_roles and kind.has_tags)
        is_fetched = not self.path(whole_corpus(corpus), "train")
        is_asked = self.corpus(corpus).resolvers is not None
        return self.config.roles == "spacy" and (is_parsed or is_fetched or is_asked)

    def has_cra(self, corpus: str) -> bool:
        return bool(self.resolvers(corpus) or self.corpus(corpus).resolved)

    # Tables

    def transferred(self, trained_on: str) -> list[str]:
        """Name the systems of tables/transfer that are trained on this corpus."""
        return [system for system in self.config.transfer if system in self.running(trained_on)]

    def with_words(self) -> list[str]:
        """Name the corpora of tables/transfer."""
        kinds = {corpus: self.format(corpus) for corpus in self.available}
        return [corpus for corpus, kind in kinds.items() if kind.has_words and kind.is_transferable]

    def study_table(self, study: str) -> str:
        """Name the table that shows a study's ratings."""
        return self.config.studies[study].table or f"{study}-human"

    # The run

    def named_paths(self) -> dict[str, str]:
        """Return every file and folder that the config names as an input, with its key."""
        config = self.config
        named: list[tuple[str, Iterable[str | None]]] = [
            ("fixes", [config.fixes]),
            ("mirror", [config.mirror]),
        ]
        for name, corpus in config.corpora.items():
            place = f"corpora.{name}"
            named += [(f"{place}.{key}", [getattr(corpus, key)]) for key in PATH_KEYS]
            named += [
                (f"{place}.predictions.{row}", corpus.handed_in(row)) for row in corpus.predictions
            ]
            named += [(f"{place}.resolved.{key}", [path]) for key, path in corpus.resolved.items()]
        for name in self.available:
            for system in self._able_to_run(name):
                model = self.pretrained_model(name, system)
                named.append((f"systems.{system}", [model, *self.named_files(name, system)]))
        for kind, plugins_ in (("plugins", self.plugins), ("resolvers", config.resolvers)):
            for name, plugin in plugins_.items():
                paths = [plugin.source.rpartition(":")[0], plugin.env, *plugin.files]
                named.append((f"{kind}.{name}", paths))
        named += [
            (f"studies.{name}.ratings", study.ratings) for name, study in config.studies.items()
        ]
        return {path: key for key, paths in named for path in paths if path}

    def asks_for(self, wildcards: dict[str, str]) -> bool:
        """Say whether the config still has the corpus, run or study that a job was for."""
        corpus, run = (wildcards.get(name, "") for name in ("corpus", "run"))
        for name in filter(None, [corpus, wildcards.get("trained_on")]):
            whole = whole_corpus(name)
            if whole not in self.available:
                return False
            if name not in (whole, *self.folds(whole), *self.borrowed(whole)):
                return False
        if run and system_of(run) not in [*self.rows(corpus), *self.trials(corpus)]:
            return False
        if further_seed(run) is not None and run not in self.runs(corpus, system_of(run)):
            return False
        return "study" not in wildcards or wildcards["study"] in self.config.studies
