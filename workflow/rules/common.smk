# Functions from a job's wildcards to what the config says about it. The rules name the files.

import re
from inspect import signature

from snakemake.io import flag
from snakemake.iocontainers import Wildcards

from regbench import __version__
from regbench.corpora.catalogue import SOURCES, known_corpus
from regbench.corpora.download.hub import HUB_NAME
from regbench.corpora.download.sources import SPACY_MODEL
from regbench.corpora.formats.webnlg import ENTITY_FILES
from regbench.discourse import SPLITS
from regbench.pipeline.config.fix_files import fixes_for
from regbench.pipeline.config.plugins import source_files
from regbench.pipeline.rule_inputs import data as data_inputs
from regbench.pipeline.rule_inputs.tables import (
    SWEPT_LENGTHS,
    default_tables,
    report_plan,
    scores_plan,
    swept_runs,
    table_names,
    table_plan,
)
from regbench.pipeline.software import software
from regbench.pipeline.rule_inputs.studies import drawable_design, resolved_splits, shown_outputs
from regbench.systems.runs import RUN_SUFFIX, further_seed, system_of

# A fold, such as gum/fold-1, stands for {corpus} in the rules that train, predict and score.
IN_FOLDS = [corpus for corpus in project.available if project.folds(corpus)]
FOLDS = [fold for corpus in IN_FOLDS for fold in project.folds(corpus)]
# So does a corpus that is trained on another's texts, such as vareg/from-grec-msr.
BORROWED = [name for corpus in project.available for name in project.borrowed(corpus)]
TRAINABLE = [name for corpus in project.available for name in project.trained_on(corpus)] + BORROWED
TRANSFERABLE = [corpus for corpus in project.available if project.format(corpus).is_transferable]


def one_of(names):
    return "|".join(map(re.escape, names)) or "(?!)"


wildcard_constraints:
    corpus=one_of([*project.available, *FOLDS, *BORROWED]),
    split=one_of(SPLITS),
    run=f"[a-z0-9_-]+{RUN_SUFFIX}",


def for_each(pattern, cases):
    """Like `expand`, for values that go together: `cases` gives a dict for each file."""
    return lambda wildcards: list(
        dict.fromkeys(str(pattern).format(**case) for case in cases(wildcards))
    )


def users_files(paths):
    """Their receipts see any change of content, so their modification times need not count."""
    names = [str(Path(path).expanduser()) for path in paths]
    # Snakemake would take braces for a wildcard, so only the job and its receipt get such a path.
    return [ancient(flag(str(STARTED), "stands_for", n) if "{" in n else n) for n in names]


def per_job(function):
    """A function of regbench.pipeline.rule_inputs, as one of a job's wildcards.

    Its parameters are filled by name, from the wildcards, the project and the digests.
    """
    names = signature(function).parameters

    def of_wildcards(wildcards):
        offered = {"self": project, "project": project, "digests": DIGESTS, **wildcards}
        with plain_errors():
            return function(*(offered[name] for name in names))

    return of_wildcards


def sources(function):
    """Like `per_job`, for paths that are either downloads or the user's own."""
    return lambda wildcards: [
        file
        for path in per_job(function)(wildcards)
        for file in ([str(path)] if isinstance(path, data_inputs.Download) else users_files([path]))
    ]


# Corpora

splits_of_corpus = per_job(Project.splits)
folds_of_corpus = per_job(Project.folds)
borrowed_sets = per_job(Project.borrowed)


def corpus_setting(key):
    return lambda wildcards: config["corpora"][whole_corpus(wildcards.corpus)][key]


def of_format(field):
    """A field of the record of the corpus's format, in regbench.corpora.formats."""
    return lambda wildcards: getattr(project.format(wildcards.corpus), field)


def corpora_with_example():
    return [
        c for c in project.available if project.format(c).has_long_texts and project.may_share(c)
    ]


def corpora_with_xml():
    return [
        c for c in project.available if project.format(c).has_alternatives and project.running(c)
    ]


def corpus_itself(wildcards):
    """A fold shares the layers of its corpus."""
    return whole_corpus(wildcards.corpus)


def fixes_of(part):
    """The files in fixes/{corpus}/{part}/."""
    return lambda wildcards: users_files(
        fixes_for(project, wildcards.corpus, part.format(**wildcards))
    )


def layers_among(*names):
    """Those of these layers that the corpus has."""
    return lambda wildcards: [n for n in project.format(wildcards.corpus).layers if n in names]


# Systems


def system_settings(wildcards):
    """`systems.NAME` of the config, and over it `corpora.{corpus}.settings.NAME`."""
    return project.settings(wildcards.corpus, wildcards.run)


def seed_of_run(wildcards):
    """One of the config's `seeds`."""
    return project.seed(wildcards.run)


def system_code(system):
    if system in project.plugins:
        with plain_errors():
            return list(map(str, source_files(project.plugins[system], DIGESTS)))
    return [project.systems[system].target.rpartition(":")[0]]


def layers_needed(wildcards):
    return layers_among(*project.needs(wildcards.corpus, wildcards.run))(wildcards)


def training_corpus(split):
    """The corpus itself, for all systems but one; and none if the system does not read the split."""

    def corpora(wildcards):
        other = project.systems[system_of(wildcards.run)].trained_on
        is_elsewhere = other not in ("", whole_corpus(wildcards.corpus))
        corpus = project.trained_on(other)[0] if is_elsewhere else wildcards.corpus
        return [corpus] if split in project.needs(wildcards.corpus, wildcards.run) else []

    return corpora


def files_in_settings(wildcards):
    return users_files(project.named_files(wildcards.corpus, wildcards.run))


def plugin_files(system):
    return users_files(project.plugins[system].files if system in project.plugins else [])


def pretrained_or(download):
    """The folder that the system's settings name, or else the download of the model."""

    def folders(wildcards):
        model = project.pretrained_model(wildcards.corpus, wildcards.run)
        if model and Path(model).expanduser().is_dir():
            return users_files([model])
        return expand(download, model=[model] if model else [])

    return folders


def checkpoint_of(wildcards):
    """No output, since it must outlive a job that is killed."""
    return str(RESULTS / wildcards.corpus / "checkpoints" / f"{wildcards.run}.safetensors")


def handed_in_names():
    return [name for corpus in project.corpora.values() for name in corpus.predictions]


def handed_in_file(wildcards):
    """`corpora.{corpus}.predictions.NAME` of the config."""
    files = project.corpora[wildcards.corpus].handed_in(system_of(wildcards.run))
    return users_files([files[(further_seed(wildcards.run) or 1) - 1]])


def running_systems(wildcards):
    return project.running(wildcards.corpus)


def table_rows(wildcards):
    """The systems that run on the corpus, and the predictions that are handed in."""
    return project.rows(wildcards.corpus)


def row_titles(wildcards):
    return project.titles(wildcards.corpus)


def runs_of_rows(wildcards):
    """Each row with each of its seeds."""
    return [run for row in table_rows(wildcards) for run in project.runs(wildcards.corpus, row)]


def runs_of_systems(wildcards):
    """Each system that runs here with each of its seeds."""
    corpus = wildcards.corpus
    return [run for system in project.running(corpus) for run in project.runs(corpus, system)]


# Each function that takes `corpora_of` gives the cases of a `for_each`.


def all_corpora(wildcards):
    return project.available


def splits_of(corpora_of):
    return lambda wildcards: [
        {"corpus": corpus, "split": split}
        for corpus in corpora_of(wildcards)
        for split in project.splits(corpus)
    ]


def models_of(corpora_of, every_one=False):
    """By default only those of the first seed and the first fold, which the notes describe."""
    return lambda wildcards: [
        {"corpus": trained_on, "run": run}
        for corpus in corpora_of(wildcards)
        for trained_on in [*project.trained_on(corpus), *project.borrowed(corpus)][
            : None if every_one else 1
        ]
        for system in project.running(corpus)
        for run in (project.runs(corpus, system) if every_one else [system])
    ]


def layers_of(corpora_of, *names):
    return lambda wildcards: [
        {"corpus": corpus, "layer": layer}
        for corpus in corpora_of(wildcards)
        for layer in project.format(corpus).layers
        if layer in names or not names
    ]


# Transfer


def first_training_set(wildcards):
    """Of a corpus in folds, the first fold's models are the ones that are tried elsewhere."""
    return project.trained_on(wildcards.trained_on)[0]


def transferred_systems(wildcards):
    """`transfer` of the config."""
    return project.transferred(wildcards.trained_on)


# Studies


def study_design(wildcards):
    """`studies.{study}` of the config."""
    return msgspec.to_builtins(drawable_design(project, wildcards.study))


def corpus_of_study(wildcards):
    with plain_errors():
        return [drawable_design(project, wildcards.study).corpus]


def of_studied_corpus(function):
    return lambda wildcards: function(Wildcards(fromdict={"corpus": corpus_of_study(wildcards)[0]}))


def splits_of_study(wildcards):
    return project.config.studies[wildcards.study].splits


def outputs_in_study(wildcards):
    return shown_outputs(project, project.config.studies[wildcards.study])


def resolved_splits_of_study(wildcards):
    with plain_errors():
        return resolved_splits(project, drawable_design(project, wildcards.study))
