from pathlib import Path

from regbench.evaluation.comparison import compare
from regbench.evaluation.metrics import METRICS
from regbench.evaluation.scores import Scores
from regbench.report import names
from regbench.report.plots import panels, save_plot
from regbench.storage.files import write_text
from regbench.storage.tables import csv_text


def run(title: str, scores: dict[str, Path], csv: Path, pdf: Path, png: Path) -> None:
    """`scores` are ATT+Meta's on dev, by the context length K."""
    metrics = {name: METRICS[name] for name in ("accuracy", "f1")}
    results = compare({k: [Scores.load(path)] for k, path in scores.items()}, metrics).results
    figure, axes = panels(len(metrics))
    for axis, metric in zip(axes, metrics, strict=True):
        own = [result for result in results if result.metric == metric]
        lengths = [int(result.system) for result in own]
        low, value, high = ([getattr(r, n) for r in own] for n in ("ci_low", "value", "ci_high"))
        axis.fill_between(lengths, low, high, alpha=0.2, linewidth=0)
        axis.plot(lengths, value, marker="o")
        axis.set(xlabel="K, sentences on each side", ylabel=names.METRICS[metric], xticks=lengths)
    figure.suptitle(f"ATT+Meta on {title} dev, with 95% intervals")
    save_plot(figure, pdf)
    save_plot(figure, png)
    rows = [[title, r.system, r.metric, r.value, r.ci_low, r.ci_high, r.letters] for r in results]
    write_text(
        csv, csv_text(["corpus", "k", "metric", "value", "ci_low", "ci_high", "letters"], rows)
    )
