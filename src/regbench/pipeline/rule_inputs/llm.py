"""The files and settings of the rules for prompted models."""

from regbench.errors import InputError
from regbench.pipeline.config.project import Project


def names(project: Project) -> list[str]:
    """Name the prompted rows of all corpora."""
    return [name for name, entry in project.systems_in_use().items() if entry.is_prompted]


def rows(project: Project, corpus: str) -> list[str]:
    """Name the prompted rows that answer the whole of the corpus's split."""
    return [row for row in project.running(corpus) if project.systems[row].is_prompted]


def limit(project: Project, corpus: str, run: str, is_trial: bool) -> int | None:
    """Return a row's `limit`. No target may make a row that is being tried answer a whole split."""
    texts = project.trials(corpus).get(run)
    if is_trial and not texts:
        raise InputError(f"{run} has no limit on {corpus}, so it has no trial")
    if texts and not is_trial:
        raise InputError(f"{run} has a limit on {corpus}, so it is only tried")
    return texts


def runs(project: Project) -> list[dict[str, str]]:
    """List each prompted row, tried or not, on each corpus or fold."""
    scored = project.config.evaluation.split
    return [
        {"corpus": name, "whole": corpus, "run": row, "split": split}
        for corpus in project.available
        for sets, tried, split in (
            (project.trained_on(corpus), project.trials(corpus), scored),
            (project.borrowed(corpus), (), "test"),
        )
        for name in sets
        for row in [*rows(project, corpus), *tried]
    ]


def layers(project: Project) -> list[dict[str, str]]:
    """List the layers that those rows read."""
    return [
        {"whole": case["whole"], "layer": layer}
        for case in runs(project)
        for layer in project.format(case["whole"]).layers
        if layer in ("attributes", "paragraphs")
    ]


def say_estimate(project: Project, log: str) -> None:
    """Print the requests and tokens that a run would send, and write them to the log."""
    from regbench.pipeline.estimate import estimate_lines  # which loads the datasets' libraries

    text = "\n".join(estimate_lines(project, runs(project)))
    with open(log, "w", encoding="utf-8") as file:
        print(text, file=file)
    print(text, flush=True)
