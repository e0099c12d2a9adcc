from pathlib import Path

import click

from regbench.cli.output import json_option, show
from regbench.corpora.checks import check_language, check_references
from regbench.corpora.formats.registry import FORMATS, detect
from regbench.corpora.reading import WITHOUT_FORMS, WITHOUT_ID, Reading
from regbench.corpora.splits.overlap import identities, refuse_shared_documents
from regbench.errors import InputError, first_few
from regbench.language.registry import language_for


@click.command()
@click.argument("path", type=click.Path(path_type=Path))
@click.option(
    "--format",
    "kind",
    type=click.Choice(list(FORMATS)),
    help="By default, the one that most of the files have.",
)
@click.option(
    "--language",
    metavar="CODE",
    default="en",
    show_default=True,
    help="The language of the texts, such as de.",
)
@click.option(
    "--spacy-model",
    type=click.Path(path_type=Path),
    help="The folder of a spaCy model, for coreference that comes without tags or trees.",
)
@json_option
def inspect(
    path: Path, kind: str | None, language: str, spacy_model: Path | None, as_json: bool
) -> None:
    """Count the documents and references of a corpus.

    PATH is a file, a folder or an archive in any format that regbench reads, or a dataset.
    """
    if path.suffix == ".parquet":
        from regbench.storage.datasets import read_dataset

        show(Reading(read_dataset(path, layers=[])).summary(), as_json)
        return
    contents = detect(path, [kind] if kind else FORMATS)
    splits, unplaced = contents.splits()
    options: dict[str, object] = {"spacy_model": spacy_model} if contents.format.has_chains else {}
    options |= contents.format.language_option(language, path)
    readings = {
        split: contents.format.read(files, split, **options)
        for split, files in (splits | {"": unplaced}).items()
        if files
    }
    local = contents.format.has_local_ids or any(r.counts[WITHOUT_ID] for r in readings.values())
    placed = [d for split, reading in readings.items() if split for d in reading.documents]
    if (
        unplaced
        and placed
        and identities(readings[""].documents, local) <= identities(placed, local)
    ):
        contents.skip(unplaced, "file_copy")
        del readings[""]
    by_name = {split or "a file of no split": r.documents for split, r in readings.items()}
    refuse_shared_documents(by_name, local, path)
    whole = Reading()
    by_split: dict[str, int] = {}
    for split, reading in readings.items():
        check_language(reading, path)
        whole.documents += reading.documents
        whole.counts.update(reading.counts)
        whole.skipped.update(reading.skipped)
        if len(readings) > 1:
            summary, suffix = reading.summary(), split or "in_no_split"
            by_split |= {f"{n}_{suffix}": summary[n] for n in ("documents", "references")}
    if not whole.documents:
        raise InputError(f"holds no document; expected {contents.format.layout}", path)
    if len(contents.files) > 1 or not contents.format.has_files_without_chains:
        check_references(whole, path)
    skipped = contents.count_skipped(whole)
    show(whole.summary() | by_split, as_json)

    for line in skipped:
        click.echo(line, err=True)
    if "" in readings and len(readings) > 1:
        click.echo(
            f"These files are in no split: {first_few(file.name for file in unplaced)}. A run "
            "skips them, unless the corpus has the setting `split`.",
            err=True,
        )
    if whole.counts[WITHOUT_FORMS]:
        click.echo(
            f"regbench has no words of the language {language}, and some documents have no tags. "
            "The counts of documents and mentions are exact, but pronouns cannot be told from "
            "nouns, so a run refuses this corpus. Check the code, or add the tags of Universal "
            "Dependencies.",
            err=True,
        )
    elif whole.counts["documents_without_syntax"] and not spacy_model:
        model = language_for(language).spacy_model
        advice = model and (
            " To find them with spaCy, add "
            f"--spacy-model results/downloads/{model.name}/{model.folder}"
        )
        click.echo(
            "Some documents lack tags or trees. The counts of documents and mentions are exact, "
            f"but the references were found by word rules.{advice or ''}",
            err=True,
        )
