import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import click

from regbench.cli.output import json_option, show
from regbench.errors import InputError
from regbench.files import read_text
from regbench.tabular import read_table
from regbench.text import normalise

Pairs = list[tuple[str, str]]


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.argument("gold", type=click.Path(path_type=Path), required=False)
@click.option(
    "--tokenise/--no-tokenise",
    default=None,
    help="Lower-case and tokenise both sides. The default is to, unless both already are.",
)
@json_option
def score(file: Path, gold: Path | None, tokenise: bool | None, as_json: bool) -> None:
    """Score a system's output.

    FILE is a table with the columns `gold` and `prediction`. With GOLD, the two files hold whole
    texts, one on each line: the system's first, then the originals.
    """
    from regbench.evaluation import metrics

    if gold is None:
        pairs = [
            (row["gold"], row["prediction"]) for row in read_table(file, ["gold", "prediction"])
        ]
        count, chosen, sizes = metrics.pair_counts, metrics.PAIR_METRICS, ["references"]
    else:
        pairs = _text_pairs(file, gold)
        count, chosen, sizes = metrics.text_counts, metrics.TEXT_METRICS, ["texts", "correct_texts"]
    if tokenise or (tokenise is None and not _look_tokenised(pairs)):
        pairs = [(normalise(wanted), normalise(ours)) for wanted, ours in pairs]
    totals: Counter[str] = Counter()
    for pair in pairs:
        totals.update(count(*pair))
    figures = {name: float(metric(totals)) for name, metric in chosen.items()}
    show({**{name: int(totals[name]) for name in sizes}, **figures}, as_json)


def _text_pairs(file: Path, gold: Path) -> Pairs:
    ours, wanted = (read_text(path).rstrip().split("\n") for path in (file, gold))
    for path, lines in ((file, ours), (gold, wanted)):
        if lines == [""]:
            raise InputError("is empty", path, 1)
    if len(ours) != len(wanted):
        cause = f"has {len(ours):,} texts, but {gold} has {len(wanted):,}"
        raise InputError(cause, file, min(len(ours), len(wanted)) + 1)
    return [(" ".join(a.split()), " ".join(b.split())) for a, b in zip(wanted, ours, strict=True)]


def _look_tokenised(pairs: Sequence[tuple[str, str]]) -> bool:
    """Whether there are no capitals, and punctuation mostly stands apart on both sides."""
    for side in zip(*pairs, strict=True):
        text = "\n".join(side)
        glued = len(re.findall(r"\w[,)](?!\w)|\(\w|\w's\b|[^\W\d]{5}\.$", text, re.MULTILINE))
        apart = len(re.findall(r" (?:[,().]|'s)(?!\S)", text))
        if text != text.lower() or glued > apart:
            return False
    return True
