"""Fetching a pretrained model, named NAME@REVISION, from the mirror or the Hugging Face hub."""

import logging
import re
import shutil
from pathlib import Path

from regbench.errors import InputError
from regbench.storage.files import atomic

HUB_NAME = r"\w[\w.-]*(/\w[\w.-]*)?(@\w[\w.-]*(/\w[\w.-]*)*)?"
# The tokeniser, the config and the safetensors weights: no pickle, and no code.
_WANTED = ["*.json", "*.model", "*.safetensors", "merges.txt", "vocab.txt"]


def is_hub_name(model: str) -> bool:
    return re.fullmatch(HUB_NAME, model) is not None


def place_in_mirror(mirror: Path, model: str) -> Path:
    return mirror / "models" / model


def _from_hub(model: str) -> Path:
    from huggingface_hub import snapshot_download
    from huggingface_hub.utils.tqdm import disable_progress_bars

    disable_progress_bars()  # they would run into other jobs' lines
    name, _, revision = model.partition("@")
    try:
        return Path(
            snapshot_download(
                name, revision=revision or "main", allow_patterns=_WANTED, ignore_patterns="*/*"
            )
        )
    except Exception as error:  # the hub's client raises those of its HTTP library, too
        raise InputError(
            f"{model} is not a folder, and could not be fetched from the Hugging Face hub: "
            f"{' '.join(str(error).split())}"
        ) from None


def fetch_model(model: str, folder: Path, mirror: Path | None) -> None:
    mirrored = place_in_mirror(mirror, model) if mirror else None
    source = mirrored if mirrored and mirrored.is_dir() else _from_hub(model)
    with atomic(folder) as aside:
        shutil.copytree(source, aside, copy_function=shutil.copyfile)
    logging.getLogger(__name__).info("%s: from %s", model, source)
