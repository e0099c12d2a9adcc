"""Which trained model and which spaCy model `regbench generate` uses."""

import os
from importlib.util import find_spec
from pathlib import Path

from regbench.errors import InputError
from regbench.language.registry import ENGLISH

MODEL_VARIABLE, PARSER_VARIABLE = "REGBENCH_MODEL", "REGBENCH_SPACY_MODEL"
_NONE = "none"
# GUM is running text, as a user's is; WebNLG's texts are a sentence or two.
_MODELS = [Path("results", corpus, "models/ranker") for corpus in ("gum", "gum/fold-1", "webnlg")]


def find_model() -> Path | None:
    """The one that the environment names, or else a ranker that was trained in this folder."""
    named = os.environ.get(MODEL_VARIABLE)
    if not named:
        return next((folder for folder in _MODELS if folder.is_dir()), None)
    if named == _NONE:
        return None
    if not Path(named, "model.json").expanduser().is_file():
        raise InputError(f"{MODEL_VARIABLE} is {named}, which is not the folder of a model")
    return Path(named).expanduser()


def find_spacy_model() -> Path | str | None:
    """The one that the environment names, an installed copy, or one fetched into this folder."""
    if named := os.environ.get(PARSER_VARIABLE):
        return None if named == _NONE else os.path.expanduser(named)
    if find_spec(ENGLISH.spacy_model.name):
        return ENGLISH.spacy_model.name
    fetched = Path("results/downloads", ENGLISH.spacy_model.name, ENGLISH.spacy_model.folder)
    return fetched if fetched.is_dir() else None
