import json
import re
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import click

from regbench.errors import InputError
from regbench.generation.filling import Generated
from regbench.generation.filling import generate as fill
from regbench.generation.models import MODEL_VARIABLE, find_model
from regbench.generation.parser import find_parser
from regbench.generation.reading.entity_table import entity_table
from regbench.generation.reading.markup import MARKUPS, markup_of
from regbench.storage.decoding import decode, decode_verbatim
from regbench.storage.files import MAX_FILE_BYTES, check_size, read_bytes
from regbench.systems.library import load

_LINE_END = r"\r\n?|\n"


@click.command()
@click.argument("file", type=click.Path(path_type=Path, allow_dash=True), default="-")
@click.option(
    "--model",
    type=click.Path(path_type=Path),
    help=f"A model's folder. By default ${MODEL_VARIABLE}, or else the ranker in results/.",
)
@click.option(
    "--entities",
    type=click.Path(path_type=Path),
    help="A table with a row for each entity: its name, and attributes such as gender or short.",
)
@click.option(
    "--markup",
    type=click.Choice(list(MARKUPS), case_sensitive=False),
    help="How the text is written. By default the name of FILE says, or else it is text.",
)
@click.option(
    "--jsonl", is_flag=True, help='Each line is {"text": ...}. A FILE named *.jsonl needs no flag.'
)
@click.option("--explain", is_flag=True, help="Say why each expression was chosen.")
def generate(
    file: Path,
    model: Path | None,
    entities: Path | None,
    markup: str | None,
    jsonl: bool,
    explain: bool,
) -> None:
    """Fill the slots of your own text, from FILE or standard input.

    \b
    [[Marie Curie | gender=female]] won twice. [[Marie Curie]]'s daughter won once.
    """
    source = "standard input" if str(file) == "-" else str(file)
    data = _standard_input(source) if str(file) == "-" else read_bytes(file)
    is_batch = jsonl or file.suffix.lower() == ".jsonl"
    if is_batch:
        lines, encoding = _batch_lines(data, source)
    else:  # verbatim, so that the bytes outside the slots come back as they were
        text, encoding = decode_verbatim(data, source)
    table, markup = entity_table(entities), markup or markup_of(file)

    model = model or find_model()
    system, parser = load(model), find_parser()
    chooser = (
        f"the model {model}" if model else "the rule-based RREG-S, as there is no trained model"
    )
    grammar = (
        f"The text is parsed by {parser.note}"
        if parser.pipeline
        else f"Only a slot with a role or a form can get a pronoun, as {parser.note}"
    )
    click.echo(f"Using {chooser}. {grammar}.", err=True)
    fill_in = partial(fill, system=system, entities=table, markup=markup)

    if is_batch:
        _fill_batch(lines, encoding, source, explain, fill_in)
        return
    output, choices = fill_in(text, source=source)
    for choice in choices if explain else ():
        click.echo(
            f"line {choice.line}: {choice.label} -> {choice.text} ({choice.reason})", err=True
        )
    try:
        sys.stdout.buffer.write(output.encode(encoding, MARKUPS[markup].unencodable))
    except UnicodeEncodeError as error:
        letter = error.object[error.start]
        cause = f"a name has the letter {letter}, which {encoding} lacks; save the text as UTF-8"
        raise InputError(cause, source, output.count("\n", 0, error.start) + 1) from None


def _standard_input(source: str) -> bytes:
    data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
    check_size(len(data), source)
    return data


def _batch_lines(data: bytes, source: str) -> tuple[Sequence[str | bytes], str]:
    """Return the lines and their encoding. Those of a mixed batch are left to be decoded singly."""
    try:
        text, encoding = decode_verbatim(data, source)
    except InputError as error:
        if not error.line:
            raise
        return data.splitlines(), "utf-8"
    return [line.lstrip("\ufeff") for line in re.split(_LINE_END, text)], encoding


def _filled_line(line: str, explain: bool, fill_in: Callable[..., Generated]) -> str:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise InputError(f"is not valid JSON: {getattr(error, 'msg', error)}") from None
    if not isinstance(record, dict) or not isinstance(record.get("text"), str):
        raise InputError('should be an object with a "text"')
    record["text"], choices = fill_in(record["text"], source="its text")
    if explain:
        record["choices"] = [choice._asdict() for choice in choices]
    return json.dumps(record) + "\n"


def _fill_batch(
    lines: Sequence[str | bytes],
    encoding: str,
    source: str,
    explain: bool,
    fill_in: Callable[..., Generated],
) -> None:
    texts = failures = 0
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        texts += 1
        try:
            record = decode(line, "its text") if isinstance(line, bytes) else line
            filled = _filled_line(record, explain, fill_in)
        except InputError as error:
            failures += 1
            click.echo(
                f"Error: {source}, line {number}{',' if error.path else ':'} {error}", err=True
            )
        else:
            sys.stdout.buffer.write(filled.encode(encoding))
    if failures:
        raise InputError(f"{failures} of its {texts} lines could not be filled", source)
