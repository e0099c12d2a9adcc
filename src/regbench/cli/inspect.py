from pathlib import Path

import click

from regbench.cli.output import json_option, show


@click.command()
@click.argument("path", type=click.Path(path_type=Path))
@json_option
def inspect(path: Path, as_json: bool) -> None:
    """Count the documents and references of a corpus.

    PATH is a file, a folder or an archive in any format that regbench reads, or a dataset.
    """
    from regbench.corpora.formats.registry import detect
    from regbench.corpora.reading import Reading

    if path.suffix == ".parquet":
        from regbench.storage.datasets import read_dataset

        show(Reading(read_dataset(path, layers=[])).summary(), as_json)
        return
    kind, files = detect(path)
    parts = {split: own for split, own in kind.split(files).items() if own}
    placed = {file.name for own in parts.values() for file in own}
    if rest := [f for f in files if f.name not in placed and not f.name.endswith(".md")]:
        parts[""] = rest
    whole = Reading()
    by_split: dict[str, int] = {}
    for split, own in parts.items():
        reading = kind.read(own, split)
        whole.documents += reading.documents
        whole.counts.update(reading.counts)
        whole.skipped.update(reading.skipped)
        if split and len(parts) > 1:
            by_split |= {f"{n}_{split}": reading.summary()[n] for n in ("documents", "references")}
    show(whole.summary() | by_split, as_json)
