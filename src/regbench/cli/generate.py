import json
import re
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

import click

from regbench.errors import InputError
from regbench.generation.filling import Generated, find_spacy_model
from regbench.generation.filling import generate as fill
from regbench.storage.decoding import encoding_of
from regbench.storage.files import read_bytes
from regbench.systems.library import load

# GUM is running text, as a user's is; WebNLG's texts are a sentence or two.
_MODELS = [Path("results", corpus, "models/ranker") for corpus in ("gum", "gum/fold-1", "webnlg")]


@click.command()
@click.argument("file", type=click.Path(path_type=Path, allow_dash=True), default="-")
@click.option(
    "--model",
    type=click.Path(path_type=Path),
    help="A model's folder. By default the ranker in results/, if there is one.",
)
@click.option(
    "--jsonl", is_flag=True, help='Each line is {"text": ...}. A FILE named *.jsonl needs no flag.'
)
@click.option("--explain", is_flag=True, help="Say why each expression was chosen.")
def generate(file: Path, model: Path | None, jsonl: bool, explain: bool) -> None:
    """Fill the slots of your own text, from FILE or standard input.

    \b
    [[Marie Curie | gender=female]] won twice. [[Marie Curie]]'s daughter won once.
    """
    source = "standard input" if str(file) == "-" else str(file)
    data = sys.stdin.buffer.read() if str(file) == "-" else read_bytes(file)
    encoding = encoding_of(data)  # so that the bytes outside the slots come back as they were
    text = data.decode(encoding)
    if "\0" in text and not encoding.startswith("utf"):
        raise InputError("is not text, or is cut short in the middle of a character", source)

    model = model or next((folder for folder in _MODELS if folder.is_dir()), None)
    system, parser = load(model), find_spacy_model()
    chooser = (
        f"the model {model}" if model else "the rule-based RREG-S, as there is no trained model"
    )
    roles = "spaCy" if parser else "a simple rule, as there is no spaCy model"
    click.echo(f"Using {chooser}. Roles come from {roles}.", err=True)

    if jsonl or file.suffix.lower() == ".jsonl":
        output = "".join(
            _lines(text, source, explain, lambda marked, place: fill(marked, system, parser, place))
        )
    else:
        output, choices = fill(text, system, parser, source)
        for choice in choices if explain else ():
            click.echo(
                f"line {choice.line}: {choice.label} -> {choice.text} ({choice.reason})", err=True
            )
    sys.stdout.buffer.write(output.encode(encoding))


def _lines(
    text: str, source: str, explain: bool, fill_in: Callable[[str, str], Generated]
) -> Iterator[str]:
    for number, line in enumerate(re.split(r"\r\n?|\n", text.lstrip("\ufeff")), 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
        except json.JSONDecodeError as error:
            raise InputError(f"is not valid JSON: {error.msg}", source, number) from None
        if not isinstance(record, dict) or not isinstance(record.get("text"), str):
            raise InputError('should be an object with a "text"', source, number)
        record["text"], choices = fill_in(record["text"], f"{source}, line {number}, its text")
        if explain:
            record["choices"] = [choice._asdict() for choice in choices]
        yield json.dumps(record) + "\n"
