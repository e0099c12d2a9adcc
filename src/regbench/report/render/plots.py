"""What all plots share: their look, each system's colour, and files that never vary."""

import io
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import matplotlib
from lxml import etree
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, get_font

from regbench.storage.files import atomic
from regbench.systems.registry import SYSTEMS

INK = "#1c2330"  # of text and axes; a page replaces it with the colour of its own text
# Okabe and Ito's colours for colour-blind readers, less the black and the yellow, each of which
# is lost on one of the report's two backgrounds.
COLOURS = ("#0072b2", "#e69f00", "#009e73", "#d55e00", "#56b4e9", "#cc79a7")
_MARKERS = "osD^vP*<>phX"
SAMPLE_MARK = "Invented sample data: these are not results"

matplotlib.rcParams.update(
    {
        "font.size": 9,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "pdf.fonttype": 42,  # publishers refuse Type 3 fonts
        "svg.hashsalt": "regbench",
        "text.parse_math": False,  # a $ in a system's name is text
        "text.color": INK,
        "axes.labelcolor": INK,
        "axes.edgecolor": INK,
        "xtick.color": INK,
        "ytick.color": INK,
    }
)


class Style(NamedTuple):
    colour: str
    marker: str


def system_styles(systems: Iterable[str] = ()) -> dict[str, Style]:
    """Give each system a colour and a marker. A built-in one has the same in every run."""
    ordered = dict.fromkeys([*SYSTEMS, *sorted(systems)])
    styles = {}
    for number, system in enumerate(ordered):
        turn, colour = divmod(number, len(COLOURS))
        styles[system] = Style(COLOURS[colour], _MARKERS[(number + turn) % len(_MARKERS)])
    return styles


def can_draw(text: str) -> bool:
    """Tell whether the plots' font has every character. It lacks Chinese, for example."""
    font = get_font(findfont(FontProperties()))
    return all(font.get_char_index(ord(c)) for c in unicodedata.normalize("NFC", text))


def label_of(system: str, title: str) -> str:
    """Return a system's title for a plot, or its name if the title cannot be drawn."""
    return unicodedata.normalize("NFC", title) if can_draw(title) else system


def panels(count: int, width: float = 3.2, height: float = 2.6) -> tuple[Figure, list[Axes]]:
    figure = Figure((count * width, height), layout="constrained")
    return figure, list(figure.subplots(1, count, squeeze=False)[0])


def add_title(figure: Figure, title: str, is_sample: bool) -> None:
    """Title a figure, so that its file says by itself what it shows."""
    lines = [title, SAMPLE_MARK] if is_sample else [title]
    figure.set_figheight(figure.get_figheight() + 0.17 * len(lines))
    figure.suptitle("\n".join(lines), fontsize=9, wrap=True)


def _lay_out(figure: Figure) -> None:
    """Fix the layout. With a layout engine, each saving would first draw the figure for nothing."""
    if engine := figure.get_layout_engine():
        engine.execute(figure)
        figure.set_layout_engine(None)


def save_plot(figure: Figure, path: Path) -> None:
    kind = path.suffix[1:]
    undated = {"pdf": {"CreationDate": None}, "svg": {"Date": None}}.get(kind)
    _lay_out(figure)
    with atomic(path) as aside:
        figure.savefig(aside, format=kind, dpi=200, metadata=undated)


def inline_svg(figure: Figure, name: str) -> str:
    """Draw a plot for a page: with no background, and with the page's colour and font for text."""
    written = io.BytesIO()
    _lay_out(figure)
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": name}):
        figure.savefig(written, format="svg", transparent=True, metadata={"Date": None})
    svg = etree.fromstring(written.getvalue(), etree.XMLParser(remove_blank_text=True))
    etree.strip_elements(svg, "{*}metadata", "{*}style")
    for group in svg.iter("{*}g"):
        group.attrib.pop("id", "")  # which would repeat on the page
    for element in svg.iter("{*}*"):
        if style := element.get("style"):
            kept = (rule for rule in style.split("; ") if not rule.startswith("font-family"))
            element.set("style", "; ".join(kept).replace(INK, "currentColor"))
    return " ".join(etree.tostring(svg, encoding="unicode").split())
