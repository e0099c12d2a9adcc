"""The page on the library, from the docstrings and comments of its public names."""

import inspect
from abc import ABCMeta
from collections.abc import Callable, Iterator
from typing import Any

import regbench
from regbench.discourse import Document, Expression
from regbench.features.mentions import Mention
from regbench.pipeline.config.comments import field_comments
from regbench.reference.markdown import page, table

# Every method of an abstract class is public. Of the other classes' methods, only these are,
# and those properties of a Mention that have a docstring.
_METHODS: dict[type, list[str]] = {Document: ["targets"], Mention: ["preceding"]}


def _call(name: str, function: Callable[..., Any]) -> str:
    """Write a function's parameters with their defaults. The docstring says what they take."""
    parameters = inspect.signature(function).parameters.values()
    bare = [p.replace(annotation=p.empty) for p in parameters if p.name != "self"]
    return f"`{name}{inspect.Signature(bare)}`"


def _members(kind: type) -> Iterator[list[str]]:
    """Yield a row for each of a class's described fields, properties and methods."""
    comments = field_comments(kind)
    for name in inspect.get_annotations(kind):
        if name in comments and not name.startswith("_"):
            yield [f"`{name}`", comments[name]]
    for name, member in vars(kind).items():
        if kind is Mention and isinstance(member, property) and member.__doc__:
            yield [f"`{name}`", member.__doc__]
        is_public = isinstance(kind, ABCMeta) or name in _METHODS.get(kind, ())
        if is_public and inspect.isfunction(member) and not name.startswith("_"):
            yield [_call(name, member), inspect.getdoc(member) or ""]


def _entry(name: str, value: Any) -> Iterator[str]:
    yield f"## `{name}`"
    if not inspect.isclass(value):
        yield _call(name, value)
    yield inspect.cleandoc(value.__doc__ or "")
    if inspect.isclass(value) and (rows := list(_members(value))):
        yield table(["Member", "Meaning"], rows)


def library_page() -> str:
    public = {name: getattr(regbench, name) for name in regbench.__all__}
    entries = sorted((public | {"Expression": Expression}).items())
    return page(
        "The library",
        "the docstrings and comments of the public names",
        "These names of `regbench` are public, and everything else may change. An `Expression` "
        "is not imported, but read from a slot. [Extending regbench](../guides/extending.md) has "
        "examples.",
        *(part for name, value in entries for part in _entry(name, value)),
    )
