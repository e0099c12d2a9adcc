from pathlib import Path

from regbench.evaluation.comparison import compare
from regbench.evaluation.metrics import METRICS
from regbench.evaluation.scores import Scores
from regbench.report.render.plots import add_title, panels, save_plot, system_styles
from regbench.storage.files import write_text
from regbench.storage.tables import csv_text


def run(
    title: str,
    preset: str,
    lengths: list[int],
    scores: list[Path],
    csv: Path,
    pdf: Path,
    png: Path,
) -> None:
    """Plot and list ATT+Meta's scores on dev for each context length K."""
    title += " (sample)" if preset == "sample" else ""
    metrics = {name: metric for name, metric in METRICS.items() if metric.is_main}
    by_length = {str(k): [Scores.load(path)] for k, path in zip(lengths, scores, strict=True)}
    results = [r for r in compare(by_length, metrics).results if r.subset == "all"]
    colour, marker = system_styles()["att-meta"]
    figure, axes = panels(len(metrics))
    for axis, metric in zip(axes, metrics, strict=True):
        curve = [result for result in results if result.metric == metric]
        low, value, high = ([getattr(r, n) for r in curve] for n in ("ci_low", "value", "ci_high"))
        axis.fill_between(lengths, low, high, color=colour, alpha=0.2, linewidth=0)
        axis.plot(lengths, value, color=colour, marker=marker)
        axis.set(xlabel="K, sentences on each side", ylabel=METRICS[metric].title, xticks=lengths)
    add_title(figure, f"ATT+Meta on {title} dev, with 95% intervals", preset == "sample")
    save_plot(figure, pdf)
    save_plot(figure, png)
    rows = [[title, r.system, r.metric, r.value, r.ci_low, r.ci_high, r.letters] for r in results]
    write_text(
        csv, csv_text(["corpus", "k", "metric", "value", "ci_low", "ci_high", "letters"], rows)
    )
