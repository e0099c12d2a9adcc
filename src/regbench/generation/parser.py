"""Finding, fetching and loading the spaCy model that `regbench generate` parses with."""

import logging
import os
import sys
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from platformdirs import user_cache_path

from regbench.corpora.download.fetch import fetch, is_fetched
from regbench.corpora.download.sources import GitSource, mirror_folder
from regbench.errors import InputError
from regbench.language.record import SpacyModel
from regbench.language.registry import ENGLISH

PARSER_VARIABLE, NONE = "REGBENCH_SPACY_MODEL", "none"


class Parser(NamedTuple):
    pipeline: Any  # None if there is no parser
    note: str  # which it is, or why there is none
    dictionary: frozenset[str] = frozenset()  # the base forms that it knows


def cached(name: str, source: GitSource | SpacyModel) -> Path:
    """Return a download's folder in the user's cache, and fetch it the first time."""
    folder = user_cache_path("regbench") / name
    if not is_fetched(source, folder):
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            mirror = mirror_folder(os.environ.get("REGBENCH_MIRROR"))
            fetch(name, source, Path(scratch, name), mirror)
            if not is_fetched(source, folder):  # another process may have been quicker
                with suppress(FileNotFoundError):
                    folder.rename(Path(scratch, "outdated"))
                Path(scratch, name).rename(folder)
    return folder


def _spacy() -> Any:
    """Import spaCy without torch, which it would otherwise load and a small model never uses."""
    is_hidden = "torch" not in sys.modules
    if is_hidden:
        sys.modules["torch"] = None  # type: ignore[assignment]
    try:
        import spacy
    finally:
        if is_hidden:
            del sys.modules["torch"]
    return spacy


@cache
def tokeniser() -> Any:
    """Return spaCy's tokeniser, whose tokens the parser was trained on. It needs no model."""
    return _spacy().blank(ENGLISH.code).tokenizer


@cache
def _load(model: str) -> Parser:
    if ENGLISH.spacy_model.name not in model:
        import spacy  # noqa: F401  # with torch, which another model may need
    try:
        pipeline = _spacy().load(model, exclude=["senter"])
    except (OSError, ValueError) as error:
        raise InputError(f"cannot be loaded as a spaCy model: {error}", model) from None
    if pipeline.lang != ENGLISH.code or not {"parser", "lemmatizer"} <= set(pipeline.pipe_names):
        raise InputError("is not an English spaCy model with a parser and a lemmatizer", model)
    index = pipeline.get_pipe("lemmatizer").lookups.get_table("lemma_index", {})
    known = frozenset(w for part in ("noun", "verb", "adj", "adv") for w in index.get(part, ()))
    return Parser(pipeline, f"spaCy's en_{pipeline.meta['name']}", known)


@cache
def _default() -> Parser:
    model = ENGLISH.spacy_model
    folder = Path("results/downloads", model.name).absolute()
    try:
        folder = folder if is_fetched(model, folder) else cached(model.name, model)
    except (InputError, OSError) as error:
        logging.getLogger(__name__).warning(
            "There is no parser, so names are written in place of pronouns: %s\n"
            "Install %s, or set REGBENCH_MIRROR or %s.",
            *(error, model.name, PARSER_VARIABLE),
        )
        return Parser(None, f"{model.name} could not be fetched")
    return _load(str(folder / model.folder))


def find_parser(named: Path | str | None = None) -> Parser:
    """Load the model that is named here or in the environment, or else the default one."""
    named = str(named or os.environ.get(PARSER_VARIABLE, ""))
    if named == NONE:
        return Parser(None, f"the parser is set to {NONE}")
    return _load(os.path.expanduser(named)) if named else _default()
