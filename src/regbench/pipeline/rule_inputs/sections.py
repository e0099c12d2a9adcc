"""What a table is told about a corpus: its settings, its studies and where its files are."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from pathlib import Path
from string import Formatter
from typing import Any

from msgspec.structs import asdict, replace

from regbench.corpora.catalogue import known_corpus
from regbench.pipeline.config.fix_files import fix_names
from regbench.pipeline.config.project import Project
from regbench.pipeline.config.resolvers import has_cra, tags_for_resolvers
from regbench.pipeline.config.sweeps import Point
from regbench.pipeline.config.transfer import across_languages, has_pairs, sources, with_words
from regbench.pipeline.receipts.digests import Digests
from regbench.pipeline.receipts.raw_files import edited_by_hand
from regbench.pipeline.rule_inputs.data import downloads_in_use
from regbench.pipeline.rule_inputs.studies import (
    ratings_digest,
    shown_outputs,
    started_study,
    study_folder,
)
from regbench.report.section import (
    PARAGRAPHS,
    STATISTICS,
    Section,
    StudySection,
    SweepSection,
    SweptRun,
)
from regbench.report.settings import UNSAID, setting_in_words
from regbench.storage.files import digest
from regbench.systems.runs import system_of

_OF_TESTS = ("alpha", "resamples", "seed", "focus")


def _changes(
    project: Project, system: str, usual: Mapping[str, Any], changed: Mapping[str, Any]
) -> list[str]:
    """Describe each of a system's `changed` settings that does not have its usual value.

    The strings of a plugin or a prompted row could be private, so their values are left out.
    """
    is_ours = system not in project.plugins
    is_public = is_ours and not project.systems[system].is_prompted

    def shown(value: object) -> object:
        return value if is_public or value is None or isinstance(value, int | float) else UNSAID

    return [
        setting_in_words(key, shown(value), shown(usual.get(key, UNSAID)), is_ours)
        for key, value in changed.items()
        if key not in usual or usual[key] != value
    ]


def _changed_settings(project: Project, corpus: str, system: str) -> list[str]:
    """Describe what the corpus changes for a system. A variant is described by `_variant`."""
    here = {} if project.systems[system].base else project.corpus(corpus).settings.get(system, {})
    return _changes(project, system, project.config.systems.get(system, {}), here)


def _variant(project: Project, corpus: str, system: str) -> str:
    """Say how a variant differs, on this corpus, from the first of its bases."""
    root, training = project.lineage(system)[0], project.training(corpus, system)
    usual, settings = project.settings(corpus, root), project.settings(corpus, system)
    added = [source.rpartition(":")[2] for source in project.added_features(corpus, system)]
    without = [] if system in project.plugins else settings.pop("without", [])
    settings.pop("add_features", None)
    changes, others = _changes(project, system, usual, settings), training.also_train_on
    parts = [
        added and f"with the added feature{'s' * (len(added) > 1)} {', '.join(added)}",
        without and f"without {', '.join(without)}",
        changes and f"with {', '.join(changes)}",
        training.train_share < 1
        and f"trained on {100 * training.train_share:g}% of the training documents",
        others and f"also trained on {', '.join(known_corpus(c).title for c in others)}",
    ]
    difference = "; ".join(part for part in parts if isinstance(part, str)) or "with no change"
    return f"{project.systems[root].title} {difference}"


def swept_sections(project: Project, corpus: str) -> list[SweepSection]:
    """List the corpus's sweeps, each with the files of its runs' scores."""

    def swept(point: Point, has_all_seeds: bool) -> SweptRun:
        runs = project.runs(corpus, point.run) if has_all_seeds else [point.run]
        scores = [project.results / corpus / f"scores/dev/{run}.json" for run in runs]
        title = project.systems[system_of(point.run)].title
        return SweptRun(
            point.run, title, point.values, scores, project.stored.takes(corpus, point.run)
        )

    in_use = project.systems_in_use()  # no other system has rules
    return [
        SweepSection(
            table,
            is_configured,
            [swept(p, is_configured) for p in points if system_of(p.run) in in_use],
        )
        for table, points, is_configured in project.sweeps(corpus)
    ]


def _is_pretrained(project: Project, corpus: str, system: str) -> bool:
    entry = project.systems[system]
    if not entry.pretrained_setting:
        return entry.is_prompted
    return "pretrained" not in project.settings(corpus, system).get("without", ())


def _has_control(project: Project, corpus: str) -> bool:
    """Say whether the corpus is a control of another, which has the same split and its rows."""
    usual = known_corpus(corpus).control_of
    return (
        usual in project.available
        and project.corpus(usual).split == project.corpus(corpus).split
        and set(project.rows(corpus)) <= set(project.rows(usual))
    )


def configured_section(project: Project, corpus: str) -> Section:
    """Describe a corpus from the config alone, without looking at the disk."""
    config, settings, kind = project.config, project.corpora[corpus], project.format(corpus)
    section = Section(
        corpus=corpus,
        known=known_corpus(corpus),
        split=config.evaluation.split,
        preset=config.preset,
        titles=project.titles(corpus),
        protocol=kind.protocol,
        has_test_set=bool(settings.test or settings.split),
        columns=list(dict.fromkeys(config.evaluation.metrics)),
        has_data=corpus in project.available,
        studies=[
            StudySection(name=name, table=project.study_table(name), position=n, design=design)
            for n, (name, design) in enumerate(config.studies.items())
            if design.corpus == corpus
        ],
    )
    if not section.has_data:
        return section
    return replace(
        section,
        has_chains=kind.has_chains,
        has_control=_has_control(project, corpus),
        has_genres=kind.has_genres and not known_corpus(corpus).has_one_genre,
        has_resolvers=has_cra(project, corpus),
        is_transferable=corpus in with_words(project),
        has_transfer_pairs=has_pairs(project),
        crosses_languages=corpus in across_languages(project),
        may_share=project.may_share(corpus),
        folds=len(project.folds(corpus)),
        absent={s: why for s in settings.systems if (why := project.why_absent(corpus, s))}
        | {
            row: f"it has no predictions for {section.split}"
            for row in settings.predictions
            if section.split not in project.handed_in(corpus, row)
        },
        networks=[s for s in project.running(corpus) if project.systems[s].is_network],
        pretrained=[s for s in project.running(corpus) if _is_pretrained(project, corpus, s)],
        changed_settings={
            system: changes
            for system in [*project.running(corpus), *project.trials(corpus)]
            if (changes := _changed_settings(project, corpus, system))
        },
        variants={
            system: _variant(project, corpus, system)
            for system in project.running(corpus)
            if project.systems[system].base
        },
        hold_out=settings.hold_out,
        trials=project.trials(corpus),
        transferred={system: project.systems[system].title for system in config.transfer},
        roles_by_rule=config.roles == "rule",
        resolvers_lack_tagger=not tags_for_resolvers(project, corpus),
        evaluation={k: v for k, v in asdict(config.evaluation).items() if k in _OF_TESTS},
    )


def _placeholders(project: Project, corpus: str) -> dict[str, Sequence[str]]:
    """List what each name in the braces of a table's `reads` stands for on one corpus."""
    entries, running, rows = project.systems, project.running(corpus), project.rows(corpus)
    trained = [system for system in running if not project.stored.takes(corpus, system)]
    has_shortlists = any(entries[system].has_shortlist for system in trained)

    return {
        "corpus": [corpus],
        "split": [project.config.evaluation.split],
        "fold": project.trained_on(corpus),  # the corpus itself, unless it is in folds
        "first_fold": project.trained_on(corpus)[:1],
        "row": rows,
        "run": [run for row in rows for run in project.runs(corpus, row)],  # with every seed
        "system": running,  # the rows that are not published or handed in
        "trained": trained,  # those of them that are no stored runs
        "control_of": [known_corpus(corpus).control_of],
        "prompted": [system for system in running if entries[system].is_prompted],
        "tried": list(project.trials(corpus)),
        "other_corpus": sources(project, corpus, foreign=False),
        "foreign_corpus": sources(project, corpus, foreign=True),
        # These stand for nothing where the corpus has no such file.
        "shortlisted": [corpus] if has_shortlists and not project.folds(corpus) else [],
        "attributes": [name for name in project.format(corpus).layers if name == "attributes"],
        "paragraphs": [name for name in project.format(corpus).layers if name == "paragraphs"],
    }


def _files(project: Project, corpus: str, patterns: Iterable[str]) -> dict[str, list[Path]]:
    """Expand each pattern with every combination of its placeholders' values."""
    values, files = _placeholders(project, corpus), {}
    for pattern in patterns:
        names = [name for _, name, _, _ in Formatter().parse(pattern) if name]
        files[pattern] = [
            project.results / pattern.format_map(dict(zip(names, case, strict=True)))
            for case in product(*(values[name] for name in names))
        ]
    return files


def _study_on_disk(project: Project, study: StudySection, digests: Digests) -> StudySection:
    """Add the folder of a study that has begun, and today's files of the texts that it shows."""
    if not (store := started_study(project, study.name)):
        return study
    folder, design = study_folder(project, study.name), store.study.design
    study = replace(study, folder=folder, ratings_digest=ratings_digest(store, digests))
    if design.corpus != study.design.corpus or design.corpus not in project.available:
        return study
    place, splits = project.results / design.corpus, project.splits(design.corpus)
    return replace(
        study,
        datasets=[place / f"dataset/{split}.parquet" for split in design.splits if split in splits],
        layers=_files(project, design.corpus, [PARAGRAPHS])[PARAGRAPHS],
        predictions=[
            place / "predictions/{split}/{system}.tsv".format_map(shown)
            for shown in shown_outputs(project, design)
        ],
    )


def section_on_disk(
    project: Project, section: Section, reads: Iterable[str], digests: Digests
) -> Section:
    """Add the files that a table reads, the corpus's fixes and edits, and its studies' ratings."""
    corpus = section.corpus
    section = replace(
        section, studies=[_study_on_disk(project, study, digests) for study in section.studies]
    )
    if not section.has_data:
        return section
    shown = [sweep.table for sweep in section.sweeps]
    stored, wanted = project.stored, project.stored.wanted(corpus)
    taken = {row: stored.files(corpus, row)[0] for row in wanted if stored.takes(corpus, row)}
    return replace(
        section,
        # Which of their runs are stored is known only once the data has been checked.
        sweeps=[s for s in swept_sections(project, corpus) if s.table in shown] if shown else [],
        stored=taken,
        stored_digest=digest([digests.path(file) for file in taken.values()]) if taken else "",
        not_stored={row: stored.why_not(corpus, row) for row in wanted if row not in taken},
        fixes=fix_names(project, corpus),
        edited=[
            n for root in downloads_in_use(project, corpus) for n in edited_by_hand(root, digests)
        ],
        files=_files(project, corpus, [STATISTICS, *reads]),
    )
