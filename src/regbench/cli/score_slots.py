"""The forms of `regbench score` that match predictions to the slots of a corpus."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import click

from regbench.corpora.catalogue import known_corpus
from regbench.corpora.folders import read_files
from regbench.corpora.formats.grec.reader import read_grec
from regbench.corpora.formats.registry import FORMATS
from regbench.corpora.handed_in import is_xml, read_handed_in
from regbench.discourse import SPLITS, Document
from regbench.errors import InputError
from regbench.evaluation.pairs import Figures
from regbench.evaluation.protocols import PROTOCOLS, count, protocol_for
from regbench.evaluation.signature import signature
from regbench.evaluation.variation import JSD
from regbench.storage.datasets import read_dataset
from regbench.storage.exports import check_stated_export, export_digest, read_splits


class _Configured(NamedTuple):
    splits: tuple[str, ...]
    layers: tuple[str, ...]
    scored_split: str  # empty if the config is faulty
    has_chains: bool


def score_on_corpus(
    file: Path, results: Path, corpus: str, split: str | None, protocol: str | None
) -> Figures:
    """Score a file against a dataset that a run has built; by default, the config's split."""
    configured = _configured(results, corpus)
    if not (split := split or configured.scored_split):
        cause = "is faulty, so it cannot say which split to score"
        raise InputError(
            f"{cause}; give --split, or see the fault with: regbench run -n", "config.yaml"
        )
    dataset = results / corpus / "dataset" / f"{split}.parquet"
    if not dataset.exists() and split not in configured.splits:
        raise InputError(f"{corpus} is in folds, so it has no {split} set; leave --split out")
    if not dataset.exists():
        raise InputError(f"does not exist yet; build it with: regbench run {dataset}", dataset)
    documents = read_dataset(dataset, layers=[])
    state = _outdated_mark(results, corpus)
    export = _checked_export(file, dataset, configured)
    place = {"corpus": corpus, "split": split, "dataset": state}
    return _figures(file, documents, protocol, export, configured.has_chains, **place)


def score_on_grec_xml(file: Path, gold: Path, protocol: str | None) -> Figures:
    """Score a file against GREC's XML with the answers."""
    documents = read_grec(read_files(gold, lambda name: name.lower().endswith(".xml"))).documents
    slots = [slot for document in documents for slot in document.targets()]
    if not slots or not all(slot.gold for slot in slots):
        raise InputError("should be GREC XML with a REFEX in every slot", gold)
    return _figures(file, documents, protocol)


def _configured(results: Path, corpus: str) -> _Configured:
    from regbench.pipeline.receipts.dataset_check import configured_project, preset_of, read_format

    project = configured_project(preset_of(results))
    if project and corpus in project.corpora:
        splits, layers = project.splits(corpus), project.format(corpus).layers
        kind = project.corpus(corpus).format
    else:  # as when a --configfile enabled it
        splits, layers = ("test",) if (results / corpus / "fold-1").is_dir() else SPLITS, ()
        kind = read_format(results, corpus) or known_corpus(corpus).format
    scored = project.config.evaluation.split if project else ""
    has_chains = kind in FORMATS and FORMATS[kind].has_chains
    return _Configured(splits, layers, scored if "dev" in splits else "test", has_chains)


def _outdated_mark(results: Path, corpus: str) -> str:
    """Warn if the dataset is out of date, and return a mark that says so in the signature."""
    from regbench.pipeline.receipts.dataset_check import why_outdated

    if not (cause := why_outdated(results, corpus)):
        return ""
    click.echo(
        f"Warning: the dataset of {corpus} is out of date, since {cause}. The scores are against "
        f"it as it stands. To rebuild it: regbench run {results / corpus / 'statistics.json'}",
        err=True,
    )
    return "outdated"


def _checked_export(file: Path, dataset: Path, configured: _Configured) -> str:
    """Return the digest of today's export, and refuse a file that states another one."""
    datasets = {name: dataset.with_stem(name) for name in configured.splits}
    layers = [dataset.with_name(f"{name}.json") for name in configured.layers]
    if not all(path.exists() for path in (*datasets.values(), *layers)):
        click.echo(
            "The dataset is only partly built, so whether the predictions are of today's data is "
            f"not checked. To build the rest: regbench run {dataset.parent.with_name('export')}",
            err=True,
        )
        return ""
    export = export_digest(splits := read_splits(datasets, None))
    if not is_xml(file):
        for note in check_stated_export(file, export, splits):
            click.echo(f"Note: {note}", err=True)
    return export


def _figures(
    file: Path,
    documents: Sequence[Document],
    protocol: str | None,
    export: str = "",
    has_chains: bool = False,
    **place: str,
) -> Figures:
    """Score a file against the slots of `documents`. `place` goes into the signature."""
    slots = [slot for document in documents for slot in document.targets()]
    natural = protocol_for(documents)
    if protocol and PROTOCOLS[protocol].has_words and not PROTOCOLS[natural].has_words:
        lack = "is scored by its forms alone" if PROTOCOLS[natural].has_texts else "has no words"
        cause = f"{place['corpus']} {lack}, and the protocol {protocol} has string metrics"
        raise InputError(f"{cause}; leave --protocol out to score the forms")
    if protocol and PROTOCOLS[protocol].is_grec and not PROTOCOLS[natural].is_grec:
        raise InputError("geval needs a corpus whose slots have alternatives")
    protocol = protocol or natural
    predictions = read_handed_in(file, documents)
    scores = count(protocol, documents, predictions, labels_from_mentions=has_chains)
    figures: Figures = {"references": len(slots), **scores.values(PROTOCOLS[protocol].metrics)}
    has_string_metrics = any(PROTOCOLS[name].headline in figures for name in ("same", "geval"))
    if not (has_string_metrics or "scored_by" in documents[0].metadata):
        click.echo("There are no words to compare, so no string metric is given.", err=True)
    if JSD in figures and (certain := sum(not p.probabilities for p in predictions.values())):
        click.echo(
            f"{certain:,} of the {len(slots):,} rows have no probabilities in columns such as "
            "p_name and p_pronoun, so each counts as certain of its form.",
            err=True,
        )
    for subset in sorted(set(scores.subsets) - {""}):
        values = scores.values(PROTOCOLS[protocol].metrics, subset)
        figures |= {f"{name}_{subset}": value for name, value in values.items()}
    named = signature(**place, data=scores.data, protocol=protocol, export=export)
    return figures | {"signature": named}
