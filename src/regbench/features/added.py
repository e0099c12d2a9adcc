"""The features that a variant adds: functions of a `Mention`, which never see an answer."""

import math
import sys
import traceback
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Sequence
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct

from regbench.discourse import Document
from regbench.errors import InputError
from regbench.features.mentions import Mention, targets

Source = Annotated[str, Meta(pattern="^.+:[A-Za-z_][A-Za-z_0-9]*$")]  # FILE.py:function
Value = str | float | None  # a bool is a number
Feature = Callable[[Mention], object]
_MOST_BINS = 8


def feature_name(source: str) -> str:
    return source.rpartition(":")[2]


def _module(place: str) -> ModuleType:
    """Import a module, or a file by its path, so that its name may be that of another module."""
    if not place.endswith(".py"):
        return import_module(place)
    file = Path(place).expanduser().resolve()
    spec = spec_from_file_location(f"_features_{file.stem}", file)
    assert spec and spec.loader
    if str(file.parent) not in sys.path:  # for the modules beside it
        sys.path.append(str(file.parent))
    module = sys.modules[spec.name] = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _fault(source: str, what: str, error: Exception) -> InputError:
    """Describe an exception in the user's code, with the last line of their file that it passed."""
    place = source.rpartition(":")[0]
    frames = traceback.extract_tb(error.__traceback__)
    lines = [f.lineno for f in frames if Path(f.filename) == Path(place).expanduser().resolve()]
    return InputError(f"{what}: {type(error).__name__}: {error}", place, (lines or [None])[-1])


def _load(sources: Sequence[str]) -> list[Feature]:
    modules: dict[str, ModuleType] = {}
    functions = []
    for source in sources:
        place, _, name = source.rpartition(":")
        try:
            modules[place] = modules.get(place) or _module(place)
        except Exception as error:
            raise _fault(source, "cannot be imported", error) from None
        if not callable(function := getattr(modules[place], name, None)):
            raise InputError(f"has no function {name}", place)
        functions.append(function)
    return functions


def _value(source: str, function: Feature, mention: Mention) -> Value:
    try:
        value = function(mention)
        value = value.item() if isinstance(value, np.generic) else value
        if not isinstance(value, str | int | float | None):
            kind = type(value).__name__
            raise TypeError(f"it must return a string, a number, a bool or None, and not a {kind}")
    except Exception as error:
        what = f"{feature_name(source)} failed on slot {mention.reference.id}"
        raise _fault(source, what, error) from None
    return None if isinstance(value, float) and math.isnan(value) else value


def feature_values(
    sources: Sequence[str], documents: Sequence[Document], name: Callable[[str], str] = feature_name
) -> dict[str, list[Value]]:
    """Return each feature's value for each target, by `name`. The answers are taken out first."""
    if not sources:
        return {}
    mentions = targets(document.without_answers() for document in documents)
    return {
        name(source): [_value(source, function, mention) for mention in mentions]
        for source, function in zip(sources, _load(sources), strict=True)
    }


class Scale(Struct):
    """How one feature's values are given to a model, as the training set has settled it."""

    edges: list[float] | None  # between the bins of a number; none if its values are categories
    ranks: dict[str, int] = {}  # of the categories, the commonest first

    @classmethod
    def fit(cls, name: str, values: Sequence[Value]) -> "Scale":
        known = [value for value in values if value is not None]
        if values and not known:  # or a slip would pass for a feature that does not help
            raise InputError(
                f"the feature {name} is None for every slot of the training set; "
                "does its function lack a return?"
            )
        numbers = [float(value) for value in known if not isinstance(value, str)]
        if len(numbers) < len(known):
            commonest = Counter(map(str, known)).most_common()
            return cls(None, {kind: rank for rank, (kind, _) in enumerate(commonest)})
        edges = sorted(set(numbers))[:-1]
        if len(edges) >= _MOST_BINS:
            quantiles = np.quantile(numbers, np.arange(1, _MOST_BINS) / _MOST_BINS, method="lower")
            edges = np.unique(quantiles).tolist()
        return cls([min(max(edge, -sys.float_info.max), sys.float_info.max) for edge in edges])

    def category(self, value: Value) -> str:
        if self.edges is None or value is None or isinstance(value, str):
            return repr(value)
        return f"bin {bisect_left(self.edges, value)}"

    def number(self, value: Value) -> float:
        if self.edges is None or value is None or isinstance(value, str):
            return math.nan if value is None else self.ranks.get(str(value), len(self.ranks))
        return float(value)
