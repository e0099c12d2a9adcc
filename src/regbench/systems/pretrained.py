"""Loading the pretrained model of `hybrid` or `plm`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import transformers

from regbench.discourse import Document
from regbench.errors import InputError
from regbench.language.registry import shared_language
from regbench.systems.base import System


def model_source(system: System, name: str, train: Sequence[Document]) -> str:
    """Return the folder that was fetched, else the setting `model`, else the language's model."""
    language = shared_language(train)
    source = system.runtime.pretrained or system.settings.model or language.models.get(name)
    if not source:
        raise InputError(f"{name} has no model for {language.name}; give it the setting `model`")
    return str(source)


def load_pretrained(name: str, source: str, kind: Any, wanted: str, **options: Any) -> Any:
    """Return the tokeniser and the model in a folder, or on the hub as NAME@REVISION.

    `kind` is the class of transformers that loads it, and `wanted` describes that in words.
    """
    folder = Path(source).expanduser()
    place, _, revision = (str(folder), "", "") if folder.is_dir() else source.partition("@")
    transformers.logging.disable_progress_bar()
    # Neither a pickle nor code from the hub is ever run.
    safely = {"revision": revision or "main", "trust_remote_code": False}
    try:
        return (
            transformers.AutoTokenizer.from_pretrained(place, **safely),
            kind.from_pretrained(place, **safely, use_safetensors=True, dtype="float32", **options),
        )
    except (OSError, ValueError) as error:
        raise InputError(
            f"{name} cannot load {source}, which should be a folder or NAME@REVISION on the "
            f"Hugging Face hub, with {wanted} as safetensors: {' '.join(str(error).split())[:300]}"
        ) from None
