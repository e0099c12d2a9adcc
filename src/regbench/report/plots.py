"""What all plots share: their look, and files that are the same from run to run."""

from pathlib import Path

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from regbench.storage.files import atomic

matplotlib.rcParams.update(
    {
        "font.size": 9,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "pdf.fonttype": 42,  # publishers refuse Type 3 fonts
        "svg.hashsalt": "regbench",
        "text.parse_math": False,  # a $ in a system's name is text
    }
)


def panels(count: int, width: float = 3.2, height: float = 2.6) -> tuple[Figure, list[Axes]]:
    figure = Figure((count * width, height), layout="constrained")
    return figure, list(figure.subplots(1, count, squeeze=False)[0])


def save_plot(figure: Figure, path: Path) -> None:
    kind = path.suffix[1:]
    undated = {"pdf": {"CreationDate": None}, "svg": {"Date": None}}.get(kind)
    with atomic(path) as aside:
        figure.savefig(aside, format=kind, dpi=200, metadata=undated)
