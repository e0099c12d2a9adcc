import re
from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import click

from regbench.cli.output import json_option, show
from regbench.coreference.conll import check_same_documents, count_response, parse_conll
from regbench.corpora.folders import read_files
from regbench.corpora.formats.grec.reader import read_grec
from regbench.corpora.handed_in import is_xml, read_handed_in
from regbench.discourse import SPLITS, Document, Expression, Prediction
from regbench.errors import InputError
from regbench.evaluation import geval, metrics
from regbench.evaluation.coreference import chain_scores
from regbench.evaluation.protocols import PROTOCOLS, count, protocol_for
from regbench.evaluation.signature import signature
from regbench.evaluation.variation import JSD
from regbench.language.spacing import respaced
from regbench.language.tokens import normalise
from regbench.storage.datasets import read_dataset
from regbench.storage.decoding import read_text
from regbench.storage.exports import check_stated_export, export_digest, read_splits
from regbench.storage.files import digest
from regbench.storage.text_files import read_pairs, read_text_pairs

Pairs = list[tuple[str, str]]
Figures = dict[str, object]
_COREF = "coref"  # it scores chains and not slots, so no corpus has it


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
    type=click.Choice([*(n for n, kind in PROTOCOLS.items() if kind.has_words), _COREF]),
    help="The metrics of Same et al., GREC's, or those of coreference. A corpus has its own by "
    "default.",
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
    protocol: str | None,
    tokenise: bool | None,
    as_json: bool,
) -> None:
    """Score a system's output.

    \b
    regbench score PAIRS                          a table with the columns gold and prediction
    regbench score TEXTS GOLD                     two files of whole texts, one on each line
    regbench score PREDICTIONS --corpus NAME      a table with the columns id and prediction
    regbench score OUTPUT GOLD --protocol geval   GREC XML: files, folders or archives
    regbench score KEY RESPONSE --protocol coref  two CoNLL-2012 files, the true one first
    """
    if corpus and gold:
        raise click.UsageError("Give either GOLD or --corpus.")
    if protocol == _COREF:
        if not gold:
            raise click.UsageError("--protocol coref takes two files: KEY and RESPONSE.")
        figures = _of_chains(key_file=file, response_file=gold)
    elif corpus:
        dataset = results / corpus / "dataset" / f"{split}.parquet"
        if not dataset.exists() and split not in _parts(results, corpus)[0]:
            raise InputError(f"{corpus} is in folds, so it has no {split} set; leave --split out")
        if not dataset.exists():
            raise InputError(f"does not exist yet; build it with: regbench run {dataset}", dataset)
        documents = read_dataset(dataset, layers=[])
        state = _outdated_mark(results, corpus)
        export = _checked_export(file, dataset, corpus)
        figures = _against(
            file, documents, protocol, export, corpus=corpus, split=split, dataset=state
        )
    elif gold and (protocol == "geval" or is_xml(gold)):
        documents = read_grec(
            read_files(gold, lambda name: name.lower().endswith(".xml"))
        ).documents
        slots = [slot for document in documents for slot in document.targets()]
        if not slots or not all(slot.gold for slot in slots):
            raise InputError("should be GREC XML with a REFEX in every slot", gold)
        figures = _against(file, documents, protocol)
    elif gold:
        figures = _of_pairs(read_text_pairs(file, gold), tokenise, whole_texts=True)
    else:
        pairs = read_pairs(file)
        figures = (
            _geval_of_pairs(pairs) if protocol == "geval" else _of_pairs(pairs, tokenise, False)
        )
    show(figures, as_json)


def _parts(results: Path, corpus: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Its splits and its layers, as far as the config says."""
    from regbench.pipeline.receipts.dataset_check import configured_project, preset_of

    project = configured_project(preset_of(results))
    if project is None or corpus not in project.corpora:  # as when a --configfile enabled it
        return ("test",) if (results / corpus / "fold-1").is_dir() else SPLITS, ()
    return project.splits(corpus), project.format(corpus).layers


def _outdated_mark(results: Path, corpus: str) -> str:
    """For the signature, so that the warning stays with the figures."""
    from regbench.pipeline.receipts.dataset_check import why_outdated

    if not (cause := why_outdated(results, corpus)):
        return ""
    click.echo(
        f"Warning: the dataset of {corpus} is out of date, since {cause}. The scores are against "
        f"it as it stands. To rebuild it: regbench run {results / corpus / 'statistics.json'}",
        err=True,
    )
    return "outdated"


def _checked_export(file: Path, dataset: Path, corpus: str) -> str:
    """Today's digest of what a system sees. A file that states another is refused."""
    split_names, layer_names = _parts(dataset.parents[2], corpus)
    datasets = {name: dataset.with_stem(name) for name in split_names}
    layers = [dataset.with_name(f"{name}.json") for name in layer_names]
    if not all(path.exists() for path in (*datasets.values(), *layers)):
        click.echo(
            "The dataset is only partly built, so whether the predictions are of today's data is "
            f"not checked. To build the rest: regbench run {dataset.parent.with_name('export')}",
            err=True,
        )
        return ""
    export = export_digest(splits := read_splits(datasets, None))
    if not is_xml(file):
        check_stated_export(file, export, splits)
    return export


def _against(
    file: Path,
    documents: Sequence[Document],
    protocol: str | None,
    export: str = "",
    **place: str,
) -> Figures:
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
    scores = count(protocol, documents, predictions)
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


def _of_chains(key_file: Path, response_file: Path) -> Figures:
    """As the official scorer does it: exact mentions, singletons too, and counts summed."""
    key, response = (parse_conll(read_text(path), path) for path in (key_file, response_file))
    check_same_documents(key, response, str(key_file), response_file)
    if not any(part.chains for part in key.values()):
        raise InputError("marks no mention in its last column, so it cannot be a key", key_file)
    totals = count_response(key, response)
    data = digest(sorted((name, sorted(map(sorted, p.chains))) for name, p in key.items()))[:8]
    named = signature(data=data, protocol=_COREF)
    return {"documents": len(key), **chain_scores(totals), "signature": named}


def _of_pairs(pairs: Pairs, tokenise: bool | None, whole_texts: bool) -> Figures:
    tokenise = not _look_tokenised(pairs) if tokenise is None else tokenise
    pronouns = [metrics.which_are_pronouns(Expression(a), Prediction(b)) for a, b in pairs]
    if tokenise:
        pairs = [(normalise(wanted), respaced(ours, wanted)) for wanted, ours in pairs]
    totals: Counter[str] = Counter()
    for pair, kinds in zip(pairs, pronouns, strict=True):
        totals.update(
            metrics.text_counts(*pair) if whole_texts else metrics.pair_counts(*pair, kinds)
        )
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
    for formulas in (chosen, geval.STRING_METRICS):
        figures |= {name: float(formula(totals)) for name, formula in formulas.items()}
    return figures | {"signature": signature(data=_gold_digest(pairs), protocol="geval")}


def _look_tokenised(pairs: Sequence[tuple[str, str]]) -> bool:
    """Whether there are no capitals, and punctuation mostly stands apart on both sides."""
    for side in zip(*pairs, strict=True):
        text = "\n".join(side)
        glued = len(re.findall(r"\w[,)](?!\w)|\(\w|\w's\b|[^\W\d]{5}\.$", text, re.MULTILINE))
        apart = len(re.findall(r" (?:[,().]|'s)(?!\S)", text))
        if text != text.lower() or glued > apart:
            return False
    return True
