"""What a run that has succeeded prints last."""

from pathlib import Path

from regbench.pipeline.rule_inputs.tables import scores_plan
from regbench.pipeline.run import Run
from regbench.report.headline import headline


def outcome(run: Run) -> str:
    """Give the main scores of the corpora that this run compared, and where to find the rest."""
    project, results = run.project, run.results
    # A run that stops short, as with --until, may have planned a comparison and not made it.
    planned = {Path(call.outputs.get("comparison", "")) for call in run.calls.values()}
    split = project.config.evaluation.split
    paths = {corpus: results / corpus / f"comparison/{split}.json" for corpus in project.available}
    compared = {corpus: path for corpus, path in paths.items() if path in planned and path.exists()}
    lines = []
    if compared:
        lines.append(f"\n{headline(scores_plan(project, compared, run.digests).sections)}\n")
    lines.append(f"The results are in {results}/.")
    if (report := results / "report.html").exists():
        lines.append(f"Open the report in a browser: {report.absolute()}")
    return "\n".join(lines)
