# What the config says about the rows of llm, for the rules of llm.smk.

import time

from regbench.systems.registry import LLM

RUN_STARTED = str(time.time_ns())  # the jobs of a row that have the same start share its budget
PROMPTED = [name for name, entry in project.systems_in_use().items() if entry.is_prompted]


def trial_limit(wildcards):
    """`limit` of the row's settings."""
    if wildcards.run not in project.trials(wildcards.corpus):
        raise InputError(f"{wildcards.run} has no limit on {wildcards.corpus}, so it has no trial")
    return project.trials(wildcards.corpus)[wildcards.run]


def no_limit(wildcards):
    """A target must not make a row that is being tried answer a whole split."""
    if wildcards.run in project.trials(wildcards.corpus):
        raise InputError(f"{wildcards.run} has a limit on {wildcards.corpus}, so it is only tried")


def training_sets(wildcards):
    """The corpus itself, or each of its folds."""
    return project.trained_on(wildcards.corpus)


def prompted_rows(wildcards):
    return [row for row in running_systems(wildcards) if row in PROMPTED]


def prompted_titles(wildcards):
    return {row: project.systems[row].title for row in prompted_rows(wildcards)}


def prompted_runs(wildcards):
    """Each row of llm, tried or not, on each corpus or fold."""
    cases = [
        {"corpus": name, "whole": corpus, "run": row, "split": SCORED_SPLIT}
        for corpus in project.available
        for name in project.trained_on(corpus)
        for row in [*project.running(corpus), *project.trials(corpus)]
    ]
    cases += [
        {"corpus": name, "whole": corpus, "run": row, "split": "test"}
        for corpus in project.available
        for name in project.borrowed(corpus)
        for row in project.running(corpus)
    ]
    return [case for case in cases if case["run"] in PROMPTED]


def prompted_corpora(wildcards):
    return [case["whole"] for case in prompted_runs(wildcards)]


def say_estimate(log_file):
    from regbench.pipeline.estimate import estimate_lines

    with plain_errors():
        text = "\n".join(estimate_lines(project, prompted_runs(None)))
    Path(log_file).write_text(f"{text}\n")
    print(text, flush=True)
