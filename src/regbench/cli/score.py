import re
from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import click

from regbench.cli.output import json_option, show
from regbench.corpora.grec import read_grec
from regbench.corpora.handed_in import is_xml, read_handed_in
from regbench.corpora.store import read_files
from regbench.discourse import SPLITS, Document
from regbench.errors import InputError
from regbench.evaluation import geval, metrics
from regbench.evaluation.protocols import METRICS_OF, Protocol, count
from regbench.evaluation.signature import signature
from regbench.language.spacing import respaced
from regbench.language.tokens import normalise
from regbench.storage.datasets import read_dataset
from regbench.storage.decoding import read_text
from regbench.storage.exports import as_exported, check_stated_export, export_digest
from regbench.storage.files import digest
from regbench.storage.tables import read_table

Pairs = list[tuple[str, str]]
Figures = dict[str, object]


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.argument("gold", type=click.Path(path_type=Path), required=False)
@click.option("--corpus", help="Score predictions, by id, against this corpus's dataset.")
@click.option("--split", type=click.Choice(["dev", "test"]), default="test", show_default=True)
@click.option(
    "--results",
    type=click.Path(path_type=Path),
    default="results",
    show_default=True,
    help="Where the corpus's dataset was built.",
)
@click.option(
    "--protocol",
    type=click.Choice(["same", "geval"]),
    help="The metrics of Same et al., or GREC's. A corpus has its own by default.",
)
@click.option(
    "--tokenise/--no-tokenise",
    default=None,
    help="Lower-case and tokenise pairs and texts. The default is to, unless they are.",
)
@json_option
def score(
    file: Path,
    gold: Path | None,
    corpus: str | None,
    split: str,
    results: Path,
    protocol: Protocol | None,
    tokenise: bool | None,
    as_json: bool,
) -> None:
    """Score a system's output.

    \b
    regbench score PAIRS                        a table with the columns gold and prediction
    regbench score TEXTS GOLD                   two files of whole texts, one on each line
    regbench score PREDICTIONS --corpus NAME    a table with the columns id and prediction
    regbench score OUTPUT GOLD --protocol geval GREC XML: files, folders or archives
    """
    if corpus and gold:
        raise click.UsageError("Give either GOLD or --corpus.")
    if corpus:
        dataset = results / corpus / "dataset" / f"{split}.parquet"
        if not dataset.exists():
            raise InputError(f"does not exist yet; build it with: regbench run {dataset}", dataset)
        documents = read_dataset(dataset, layers=[])
        export = _checked_export(file, dataset, corpus)
        figures = _against(file, documents, protocol, export, corpus=corpus, split=split)
    elif gold and (protocol == "geval" or is_xml(gold)):
        documents = read_grec(
            read_files(gold, lambda name: name.lower().endswith(".xml"))
        ).documents
        slots = [slot for document in documents for slot in document.targets()]
        if not slots or not all(slot.gold for slot in slots):
            raise InputError("should be GREC XML with a REFEX in every slot", gold)
        figures = _against(file, documents, protocol)
    elif gold:
        figures = _of_pairs(_text_pairs(file, gold), tokenise, whole_texts=True)
    else:
        pairs = [
            (row["gold"], row["prediction"]) for row in read_table(file, ["gold", "prediction"])
        ]
        figures = (
            _geval_of_pairs(pairs) if protocol == "geval" else _of_pairs(pairs, tokenise, False)
        )
    show(figures, as_json)


def _layer_names(corpus: str) -> list[str]:
    """As far as the config says. Scoring itself needs none, so a faulty one does not stop it."""
    from regbench.pipeline.loading import load_config
    from regbench.pipeline.paths import workflow_home
    from regbench.pipeline.plan import Plan

    try:
        plan = Plan(load_config(workflow_home(), [], {}))
    except InputError:
        return []
    return plan.layer_names(corpus) if corpus in plan.corpora else []


def _checked_export(file: Path, dataset: Path, corpus: str) -> str:
    """Today's digest of what a system sees. A file that states another is refused."""
    datasets = {name: dataset.with_stem(name) for name in SPLITS}
    layers = [dataset.with_name(f"{name}.json") for name in _layer_names(corpus)]
    if not all(path.exists() for path in (*datasets.values(), *layers)):
        click.echo(
            "The dataset is only partly built, so whether the predictions are of today's data is "
            f"not checked. To build the rest: regbench run {dataset.parent.with_name('export')}",
            err=True,
        )
        return ""
    export = export_digest(splits := as_exported(datasets, None))
    if not is_xml(file):
        check_stated_export(file, export, splits)
    return export


def _against(
    file: Path,
    documents: Sequence[Document],
    protocol: Protocol | None,
    export: str = "",
    **place: str,
) -> Figures:
    slots = [slot for document in documents for slot in document.targets()]
    chooses = all(slot.alternatives for slot in slots)
    if protocol == "geval" and not chooses:
        raise InputError("geval needs a corpus whose slots have alternatives")
    protocol = protocol or ("geval" if chooses else "same")
    scores = count(protocol, documents, read_handed_in(file, documents))
    figures: Figures = {"references": len(slots), **scores.values(METRICS_OF[protocol])}
    for subset in sorted(set(scores.subsets) - {""}):
        values = scores.values(METRICS_OF[protocol], subset)
        figures |= {f"{name}_{subset}": value for name, value in values.items()}
    named = signature(**place, data=scores.data, protocol=protocol, export=export)
    return figures | {"signature": named}


def _of_pairs(pairs: Pairs, tokenise: bool | None, whole_texts: bool) -> Figures:
    tokenise = not _look_tokenised(pairs) if tokenise is None else tokenise
    if tokenise:
        pairs = [(normalise(wanted), respaced(ours, wanted)) for wanted, ours in pairs]
    totals: Counter[str] = Counter()
    for pair in pairs:
        totals.update((metrics.text_counts if whole_texts else metrics.pair_counts)(*pair))
    sizes = ["texts", "correct_texts"] if whole_texts else ["references"]
    chosen = metrics.TEXT_METRICS if whole_texts else metrics.PAIR_METRICS
    return {
        **{name: int(totals[name]) for name in sizes},
        **{name: float(metric(totals)) for name, metric in chosen.items()},
        "signature": signature(
            data=_gold_digest(pairs), protocol="same", tokenise=str(tokenise).lower()
        ),
    }


def _gold_digest(pairs: Pairs) -> str:
    return digest(sorted(wanted for wanted, _ in pairs))[:8]


def _geval_of_pairs(pairs: Pairs) -> Figures:
    wanted, ours = zip(*pairs, strict=True)
    totals = geval.string_counts([wanted], ours, geval.information(wanted))
    chosen = {f"bleu{order}": partial(metrics.bleu, order=order) for order in (1, 2, 3, 4)}
    figures: Figures = {"references": len(pairs), "matches": int(totals["correct"])}
    figures |= {name: float(m(totals)) for name, m in (chosen | geval.STRING_METRICS).items()}
    return figures | {"signature": signature(data=_gold_digest(pairs), protocol="geval")}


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
