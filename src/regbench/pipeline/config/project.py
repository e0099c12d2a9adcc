"""Questions about the config: which corpora there are, and what runs on each, and how."""

from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec

from regbench.corpora.catalogue import known_corpus
from regbench.corpora.formats.base import Format, load_format
from regbench.discourse import BY_FORM, SPLITS
from regbench.errors import InputError
from regbench.language.record import Language
from regbench.language.registry import ENGLISH, language_for
from regbench.pipeline.config.plugins import entry_of, plugins
from regbench.pipeline.config.shape import Config, Corpus, Variant
from regbench.pipeline.config.stored import NOT_STORED, Stored
from regbench.pipeline.config.sweeps import CONTEXT_LENGTHS, Point, Sweep, points
from regbench.pipeline.config.variants import VARIANT_KEYS, laid_over, variant_entries
from regbench.pipeline.paths import for_preset
from regbench.systems.registry import SYSTEMS, SystemEntry, built_in
from regbench.systems.runs import further_seed, system_of, with_first_seed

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
        for name, entry in variant_entries(config, self.systems).items():
            self.systems[name] = entry
            if entry.base in self.plugins:
                self.plugins[name] = self.plugins[entry.base]
        self._sweeps: dict[str, list[Sweep]] = {}
        self.stored = Stored(self)

    # Corpora

    @cached_property
    def available(self) -> list[str]:
        """The enabled corpora that are not waiting for a path."""
        return list(filter(self._has_data, self.corpora))

    @cached_property
    def readable(self) -> list[str]:
        """The available corpora, and those that only lend their training set to a variant."""
        lenders = (
            other
            for corpus in self.available
            for run in [*self.corpus(corpus).systems, *self.swept_runs(corpus)]
            for other in self.training(corpus, run).also_train_on
            if other in self.config.corpora and self._has_data(other)
        )
        return list(dict.fromkeys([*self.available, *lenders]))

    def _has_data(self, name: str) -> bool:
        corpus = self.corpus(name)
        has_own_splits = all(getattr(corpus, split) for split in SPLITS)
        return bool(known_corpus(name).source or corpus.path or has_own_splits)

    def corpus(self, name: str) -> Corpus:
        """Return a corpus's settings, which its folds, such as gum/fold-1, share."""
        return self.config.corpora[whole_corpus(name)]

    def format(self, corpus: str) -> Format:
        kind = load_format(self.corpus(corpus).format)
        by_form = kind.has_chains and self.language(corpus).grammar.names_inflect
        return replace(kind, protocol=BY_FORM) if by_form else kind

    def language(self, corpus: str) -> Language:
        return language_for(self.corpus(corpus).language)

    def folds(self, corpus: str) -> list[str]:
        """Name a corpus's folds. Each is trained on like a corpus, which itself has only `test`."""
        split = self.corpus(corpus).split if corpus in self.config.corpora else None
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
        return getattr(self.corpus(corpus), split) or self.corpus(corpus).path

    def is_drawn(self, corpus: str, split: str) -> bool:
        """Say whether a split is drawn at random from all the files of the corpus."""
        return bool(self.corpus(corpus).split) and not getattr(self.corpus(corpus), split)

    def shares_files(self, corpus: str, split: str) -> bool:
        """Say whether a split is taken from the same files as the others."""
        is_published = self.has_paper_split(corpus) or self.has_lists(corpus)
        return is_published or self.is_drawn(corpus, split)

    def parts(self, corpus: str, split: str) -> list[str]:
        """List the format's own splits that make up this one, or none if all its files do."""
        settings = self.corpus(corpus)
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

    def lineage(self, system: str) -> list[str]:
        """Name a variant's bases, the first of which is no variant, and then the system itself."""
        base = self.systems[system].base if system in self.systems else ""
        return [*(self.lineage(base) if base else []), system]

    def _values(self, corpus: str, run: str) -> tuple[dict[str, Any], dict[str, Any]]:
        """Return the settings that a run's system is given, and the keys of `Variant`."""
        root, *variants = self.lineage(system_of(run))
        usual, here = self.config.systems, self.corpus(corpus).settings
        settings, ours = usual.get(root, {}) | here.get(root, {}), dict[str, Any]()
        layers = [usual.get(name, {}) | here.get(name, {}) for name in variants]
        for changes in [*layers, self._swept_changes(corpus, run)]:
            ours |= {key: value for key, value in changes.items() if key in VARIANT_KEYS}
            settings = laid_over(settings, {k: v for k, v in changes.items() if k not in ours})
        return settings, ours

    def settings(self, corpus: str, run: str) -> dict[str, Any]:
        name, settings = self.lineage(system_of(run))[0], self._values(corpus, run)[0]
        key = self.systems[name].pretrained_setting if name in self.systems else ""
        if key and not settings.get(key):
            settings[key] = self.language(corpus).models.get(name, "")
        return settings

    def training(self, corpus: str, run: str) -> Variant:
        """Say what a run learns from. A corpus is not added to itself."""
        values = self._values(corpus, run)[1]
        others = [c for c in values.get("also_train_on", ()) if c != whole_corpus(corpus)]
        return msgspec.convert(values | {"also_train_on": list(dict.fromkeys(others))}, Variant)

    def added_features(self, corpus: str, run: str) -> list[str]:
        """List a run's feature functions, as FILE.py:function."""
        sources = self.settings(corpus, run).get("add_features")
        listed = sources if isinstance(sources, list) else []  # a plugin may mean something else
        return [source for source in listed if isinstance(source, str) and ":" in source]

    def seed(self, run: str) -> int:
        if (seed := further_seed(run)) is not None:
            return seed
        return self.config.seeds[0] if self._is_seeded(run) else 1

    def _is_seeded(self, run: str) -> bool:
        return self.systems[system_of(run)].seeded or ".train_share-" in run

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
        entry, language = self.systems[system], self.language(corpus)
        if "alternatives" in needs and language is not ENGLISH:
            return "it knows only English"
        if entry.pretrained_setting and not self.pretrained_model(corpus, system):
            return f"it needs a `{entry.pretrained_setting}` that knows this corpus's language"
        if "profiles" in needs and "profiles" not in kind.layers:
            return "it needs entity profiles, which this corpus does not have"
        if "alternatives" in needs and not kind.has_alternatives:
            return "it chooses among alternatives, which only GREC's slots have"
        if (source := self.systems[system].trained_on) and source not in self.available:
            return f"it is trained on {source}, which is not enabled"
        for other in self.training(corpus, system).also_train_on:
            if other in self.config.corpora and not self._can_lend(other, corpus, needs):
                return f"it is also trained on {other}, whose texts are of another kind or language"
        return NOT_STORED if self.stored.lacks(corpus, system) else ""

    def _can_lend(self, other: str, corpus: str, needs: set[str]) -> bool:
        theirs, ours = self.format(other), self.format(corpus)
        languages = {self.corpus(name).language for name in (other, corpus)}
        has_choices = theirs.has_alternatives or "alternatives" not in needs
        return len(languages) == 1 and theirs.has_words == ours.has_words and has_choices

    def able_to_run(self, corpus: str) -> list[str]:
        listed = dict.fromkeys(self.corpus(corpus).systems)
        return [system for system in listed if not self.why_absent(corpus, system)]

    def trials(self, corpus: str) -> dict[str, int]:
        """Return the prompted rows that answer only so many texts, each with that number."""
        prompted = (row for row in self.able_to_run(corpus) if self.systems[row].is_prompted)
        limits = {row: self.settings(corpus, row).get("limit") for row in prompted}
        return {row: limit for row, limit in limits.items() if limit}

    def running(self, corpus: str) -> list[str]:
        trials = self.trials(corpus)
        return [system for system in self.able_to_run(corpus) if system not in trials]

    def rows(self, corpus: str) -> list[str]:
        """Name the systems that run here, and the rows that are published or handed in."""
        return [
            *self.running(corpus),
            *self.published_rows(corpus),
            *self.handed_in_rows(corpus, self.config.evaluation.split),
        ]

    def handed_in(self, corpus: str, row: str) -> dict[str, list[str]]:
        """List by split the files of a row that was made elsewhere, with one for each seed."""
        return self.corpus(corpus).handed_in(row, self.config.evaluation.split)

    def handed_in_rows(self, corpus: str, split: str) -> list[str]:
        """Name the rows that were made elsewhere, and have predictions for this split."""
        return [r for r in self.corpus(corpus).predictions if split in self.handed_in(corpus, r)]

    def published_rows(self, corpus: str) -> list[str]:
        """Name the rows that came with the lists of ids, which are only for their test set."""
        settings = self.corpus(corpus)
        if not self.has_lists(corpus) or self.config.evaluation.split != "test":
            return []
        taken = [*settings.systems, *settings.predictions]  # by a user's own
        return [name for name in dict.fromkeys(settings.published) if name not in taken]

    def runs(self, corpus: str, system: str) -> list[str]:
        """Name the runs of a row, or of a point of a sweep, with each of its seeds."""
        if system in self.published_rows(corpus):
            return [system]
        if self.stored.takes(corpus, system):
            return self.stored.runs(corpus, system)
        if system_of(system) in self.systems:
            further = list(self.config.seeds[1:]) if self._is_seeded(system) else []
        else:
            further = list(range(2, max(map(len, self.handed_in(corpus, system).values())) + 1))
        return [system, *(f"{system}.seed-{seed}" for seed in further)]

    def titles(self, corpus: str) -> dict[str, str]:
        settings = self.corpus(corpus)
        theirs = known_corpus(corpus).published_titles
        return (
            {name: self.systems[name].title for name in settings.systems}
            | {name: theirs.get(name, name) for name in self.published_rows(corpus)}
            | {name: _HANDED_IN_TITLES.get(name, name) for name in settings.predictions}
        )

    # Sweeps

    def sweeps(self, corpus: str) -> list[Sweep]:
        """List the config's sweeps on a corpus, then those of K and of the rankers' parts."""

        def swept(system: str, grid: dict[str, Any]) -> list[Point]:
            settings, ours = self._values(corpus, system)
            return points(system, grid, settings | ours)

        if corpus not in self._sweeps:
            running = self.running(corpus)
            ablated = [
                point
                for system in dict.fromkeys(["ranker", *running])
                if system in self.systems and (parts := self.systems[system].ablations)
                for point in [*swept(system, {}), *swept(system, {"without": parts})]
                if not self.stored.lacks(corpus, point.run)
            ]
            self._sweeps[corpus] = [
                *(
                    Sweep(f"{corpus}-sweep-{system}", swept(system, grid), is_configured=True)
                    for system, grid in self.config.sweeps.items()
                    if system in running and not self.folds(whole_corpus(corpus))
                ),
                Sweep(f"{corpus}-sweep", swept("att-meta", CONTEXT_LENGTHS)),
                Sweep(f"{corpus}-ablation", ablated),
            ]
        return self._sweeps[corpus]

    def swept_runs(self, corpus: str) -> dict[str, Point]:
        """Map the name of each run of the corpus's sweeps, with its first seed, to its point."""
        return {point.run: point for sweep in self.sweeps(corpus) for point in sweep.points}

    def _swept_changes(self, corpus: str, run: str) -> dict[str, Any]:
        if (name := with_first_seed(run)) == system_of(run):
            return {}
        if name not in (swept := self.swept_runs(corpus)):
            raise InputError(f"no sweep on {corpus} has the run {name}; add it under `sweeps`")
        return swept[name].changes

    def study_table(self, study: str) -> str:
        """Name the table that shows a study's ratings."""
        return self.config.studies[study].table or f"{study}-human"
