"""Predictions that were made elsewhere: a table, or GREC XML."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from regbench.corpora.folders import is_archive, read_files
from regbench.corpora.formats.grec.output import read_choices
from regbench.discourse import Document, Prediction
from regbench.errors import InputError
from regbench.language.alternatives import chosen_expression, indices_of
from regbench.storage.predictions import has_words, read_predictions


def is_xml(path: Path) -> bool:
    return path.is_dir() or is_archive(path) or path.suffix.lower() == ".xml"


def read_handed_in(path: Path, documents: Sequence[Document]) -> dict[str, Prediction]:
    """Read the predictions, and match each to an alternative where its slot lists some."""
    if is_xml(path):
        files = read_files(path, lambda name: name.lower().endswith(".xml"))
        return read_choices(files, documents, str(path))
    predictions = read_predictions(path, documents)
    for document in documents if has_words(predictions) else ():
        for slot in (slot for slot in document.targets() if slot.alternatives):
            try:
                chosen = chosen_expression(document, slot, predictions[slot.id])
            except InputError as error:
                raise InputError(error.cause, path) from None
            indices = indices_of(document, slot, chosen) or ()
            predictions[slot.id] = replace(
                predictions[slot.id], text=chosen.text, form=chosen.form, alternative=indices
            )
    return predictions
