"""Faults in the rows of `llm`, found before anything runs.

The schema cannot check these rows: a plugin may have the same name, and settings of its own.
No message repeats a value, since a key may have been pasted into it.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from regbench.errors import InputError
from regbench.pipeline.config.layer import Keys, suggestion
from regbench.pipeline.config.project import Project
from regbench.systems.llm.address import address_fault, is_loopback
from regbench.systems.llm.prompt import read_prompt
from regbench.systems.llm.settings import LlmSettings

Faults = Iterator[tuple[Keys, str]]
_SECRET = re.compile("(?i)(api[-_]?)?(key|token)|authorization")
_NO_KEY = "a key does not belong in the config; api_key_env names its environment variable"
_SET_BY_US = ("model", "messages", "response_format", "stream", "n")
_SET_BY_ANOTHER_KEY = ("max_tokens", "max_completion_tokens")


def prompted_faults(project: Project) -> Faults:
    """Yield the faults of the prompted rows. Each check can rely on those before it."""
    config = project.config
    rows = [name for name, entry in project.systems.items() if entry.is_prompted]
    for row in rows:
        yield from _shape(["systems", row], config.systems.get(row, {}))
        for name, corpus in config.corpora.items():
            yield from _shape(["corpora", name, "settings", row], corpus.settings.get(row, {}))
        if row in config.transfer:
            yield ["transfer", config.transfer.index(row)], f"{row} cannot be transferred"
    for name in project.available:
        trials = project.trials(name)
        for row in (row for row in [*project.running(name), *trials] if row in rows):
            yield from _row(project, name, row)
        if trials and not project.rows(name):
            cause = "a trial is scored beside other systems, so add one, such as only-name"
            yield ["corpora", name, "systems"], cause


def _shape(place: Keys, values: dict[str, Any]) -> Faults:
    known = LlmSettings.__struct_fields__
    for key, value in values.items():
        if _SECRET.fullmatch(key):
            yield [*place, key], _NO_KEY
        if key not in known:
            yield [*place, key], f"there is no such key{suggestion(key, known)}"
        try:
            msgspec.convert({key: value}, LlmSettings)
        except msgspec.ValidationError as error:
            cause = str(error).removesuffix(f" - at `$.{key}`")
            yield [*place, key], cause[0].lower() + cause[1:]
    settings = msgspec.convert(values, LlmSettings)
    if "base_url" in values and (cause := address_fault(settings.base_url)):
        yield [*place, "base_url"], cause
    if not re.fullmatch("auto|[A-Z_][A-Z0-9_]*", settings.api_key_env or "auto"):
        cause = "should be the name of an environment variable, in capitals, and not the key itself"
        yield [*place, "api_key_env"], cause
    for key in settings.parameters:
        if _SECRET.fullmatch(key):
            yield [*place, "parameters", key], _NO_KEY
        if key in _SET_BY_US:
            yield [*place, "parameters", key], "regbench sets this itself"
        if key in _SET_BY_ANOTHER_KEY:
            yield [*place, "parameters", key], "set answer_tokens and answer_tokens_as instead"


def _row(project: Project, corpus: str, row: str) -> Faults:
    settings = msgspec.convert(project.settings(corpus, row), LlmSettings)

    def place(key: str) -> Keys:
        is_for_corpus = key in project.corpus(corpus).settings.get(row, {})
        return ["corpora", corpus, "settings", row, key] if is_for_corpus else ["systems", row, key]

    if not (settings.base_url and settings.model):
        guide = "docs/guides/language-models.md"
        cause = f"{row} needs a base_url and a model under systems.{row}; see {guide}"
        yield ["corpora", corpus, "systems", project.corpus(corpus).systems.index(row)], cause
    sources = [corpus, project.format(corpus).also_trained_on]  # the second gives examples
    licensed = [
        name for name in sources if name in project.available and not project.may_share(name)
    ]
    if licensed and not is_loopback(settings.base_url):
        cause = (
            f"the text of {licensed[0]} is licensed, and this server is not on loopback "
            "(127.0.0.1 or localhost); if your licence allows it, set share_licensed"
        )
        yield place("base_url"), cause
    if Path(settings.cache).expanduser().resolve().is_relative_to(Path("results").resolve()):
        yield place("cache"), "should be outside results/, which may be deleted and rebuilt"
    try:
        read_prompt(settings.prompt)
    except InputError as error:
        yield place("prompt"), str(error)
