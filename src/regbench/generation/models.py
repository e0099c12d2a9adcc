"""Which trained model `regbench generate` uses."""

import os
from pathlib import Path

from regbench.errors import InputError
from regbench.generation.parser import NONE

MODEL_VARIABLE = "REGBENCH_MODEL"
# GUM is running text, as a user's is; WebNLG's texts are a sentence or two.
_MODELS = [Path("results", corpus, "models/ranker") for corpus in ("gum", "gum/fold-1", "webnlg")]


def find_model() -> Path | None:
    """Return the model that the environment names, or else a ranker trained in this folder."""
    named = os.environ.get(MODEL_VARIABLE)
    if not named:
        return next((folder for folder in _MODELS if folder.is_dir()), None)
    if named == NONE:
        return None
    if not Path(named, "model.json").expanduser().is_file():
        raise InputError(f"{MODEL_VARIABLE} is {named}, which is not the folder of a model")
    return Path(named).expanduser()
