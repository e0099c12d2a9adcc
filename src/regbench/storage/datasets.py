"""The per-split Parquet datasets, and the layers that lie beside them.

A layer holds what comes from other files than the split's own: entity attributes, profiles and
paragraph boundaries. Kept apart, a fix to one reruns only the systems that read it.
"""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import msgspec
import pyarrow as pa
import pyarrow.parquet as pq
from msgspec.structs import replace

from regbench.discourse import Document, Reference, Sentence
from regbench.errors import InputError
from regbench.storage.files import atomic, check_version, read_record

VERSION = 1
LAYERS = ("attributes", "profiles", "paragraphs")
_VERSION_KEY = b"regbench.dataset.version"
_REFERENCE = pa.struct(
    [(name, pa.string()) for name in ("id", "entity", "label", "role", "gold", "form")]
)
_SCHEMA = pa.schema(
    [(name, pa.string()) for name in ("id", "group", "subset", "text", "template")]
    + [("references", pa.list_(_REFERENCE)), ("document", pa.large_string())],
    metadata={_VERSION_KEY: str(VERSION)},
)


def _row(document: Document) -> dict[str, Any]:
    """Make a document's row. `document` is the record; the other columns are a view for pandas."""

    def label(slot: Reference) -> str:
        return document.entities[slot.entity].label

    return {
        "id": document.id,
        "group": document.group_id,
        "subset": document.subset,
        "text": document.text,
        "template": " ".join(
            label(token).replace(" ", "_") if isinstance(token, Reference) else token.text
            for token in document.tokens()
        ),
        "references": [
            {
                "id": slot.id,
                "entity": slot.entity,
                "label": label(slot),
                "role": slot.role,
                "gold": slot.gold[0].text if slot.gold else None,
                "form": slot.gold[0].form if slot.gold else None,
            }
            for slot in document.targets()
        ],
        "document": msgspec.json.encode(document).decode(),
    }


def write_dataset(path: Path, documents: Iterable[Document]) -> None:
    table = pa.Table.from_pylist([_row(document) for document in documents], _SCHEMA)
    with atomic(path) as aside:
        pq.write_table(table, aside, compression="zstd")


def read_dataset(path: Path | str, layers: Sequence[Path] | None = None) -> list[Document]:
    """Read one split with the given layer files; by default, with all that lie beside it."""
    path = Path(path)
    try:
        with pq.ParquetFile(path) as file:
            version = (file.schema_arrow.metadata or {}).get(_VERSION_KEY)
            check_version(version and int(version), VERSION, "dataset", path)
            records = file.read(["document"], use_threads=False).column(0).to_pylist()
        documents = list(map(msgspec.json.Decoder(Document).decode, records))
    except (OSError, pa.ArrowException, msgspec.DecodeError) as error:
        raise InputError(f"cannot be read as a dataset: {error}", path) from None
    if layers is None:
        layers = [file for name in LAYERS if (file := path.with_name(f"{name}.json")).exists()]
    for layer in layers:
        content = read_record(layer, "layer")
        documents = [with_layer(document, content) for document in documents]
    return documents


def with_layer(document: Document, layer: dict[str, Any]) -> Document:
    """Apply a layer's `entities`, by lower-cased entity id, or `paragraphs`, by document id."""
    if fields := layer.get("entities"):
        entities = {
            name: replace(entity, **fields.get(name.lower(), {}))
            for name, entity in document.entities.items()
        }
        document = replace(document, entities=entities)
    if openers := set(layer.get("paragraphs", {}).get(document.id, ())):
        sentences, paragraph = [], 0
        for index, sentence in enumerate(document.sentences):
            paragraph += index > 0 and index in openers
            sentences.append(Sentence(sentence.tokens, paragraph))
        document = replace(document, sentences=tuple(sentences))
    return document
