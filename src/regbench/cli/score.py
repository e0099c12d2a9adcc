"""The command `regbench score`, which chooses a way of scoring from its arguments."""

from pathlib import Path

import click

from regbench.cli.output import json_option, show
from regbench.cli.score_slots import score_on_corpus, score_on_grec_xml
from regbench.coreference.key_scoring import COREF, score_response
from regbench.corpora.handed_in import is_xml
from regbench.evaluation.pairs import score_pairs, score_pairs_as_grec
from regbench.evaluation.protocols import PROTOCOLS
from regbench.storage.pairs import read_pairs, read_text_pairs


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.argument("gold", type=click.Path(path_type=Path), required=False)
@click.option("--corpus", help="Score predictions, by id, against this corpus's dataset.")
@click.option(
    "--split",
    type=click.Choice(["dev", "test"]),
    help="The split of the corpus. By default evaluation.split of the config.",
)
@click.option(
    "--results",
    type=click.Path(path_type=Path),
    default="results",
    show_default=True,
    help="Where the corpus's dataset was built.",
)
@click.option(
    "--protocol",
    type=click.Choice([*(n for n, kind in PROTOCOLS.items() if kind.has_words), COREF]),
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
    split: str | None,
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

    A table may have tabs, commas or semicolons, or be Markdown. Each line of TEXTS is compared with
    the same line of GOLD alone. Pairs and texts that already look lower-cased and tokenised are
    compared as they stand, which reproduces the scores of other papers' released outputs.
    """
    if corpus and gold:
        raise click.UsageError("Give either GOLD or --corpus.")
    if protocol == COREF:
        if not gold:
            raise click.UsageError("--protocol coref takes two files: KEY and RESPONSE.")
        figures = score_response(key_file=file, response_file=gold)
    elif corpus:
        figures = score_on_corpus(file, results, corpus, split, protocol)
    elif gold and (protocol == "geval" or is_xml(gold)):
        figures = score_on_grec_xml(file, gold, protocol)
    elif gold:
        figures = score_pairs(read_text_pairs(file, gold), tokenise, whole_texts=True)
    elif protocol == "geval":
        figures = score_pairs_as_grec(read_pairs(file))
    else:
        figures = score_pairs(read_pairs(file), tokenise)
    show(figures, as_json)
