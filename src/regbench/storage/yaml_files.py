"""Reading users' YAML files: the config and the data fixes."""

import re
from pathlib import Path
from typing import Any

import yaml

from regbench.errors import InputError

_Safe: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)  # the same, ten times as fast
_SLIPS = {
    r"^ *\t": "it is indented with a tab; use spaces",
    r"^ *\xa0|^[^#\"':]*:\xa0": "it has a no-break space, as pasted text may; type an ordinary one",
    r"^```": "it has the fence of a block of code; remove that line",
}


class _Strict:
    """A loader that refuses a repeated key, and a value that holds itself through an alias."""

    def construct_object(self, node: yaml.Node, deep: bool = False) -> Any:
        return super().construct_object(node, deep=True)  # type: ignore[misc]

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        seen = set()
        for key, _ in node.value:
            if isinstance(key.value, str) and key.value in seen:
                problem = f"the key {key.value} is given twice"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)  # type: ignore[misc]


class TextLoader(_Strict, yaml.BaseLoader):
    """A loader that keeps every value as text, so that `find: 1959` and `replace: no` work."""


class TypedLoader(_Strict, _Safe):  # type: ignore[misc]
    """A loader that also reads 1e-3 as a number. Dates stay text, as settings travel as JSON."""

    def date_as_text(self, node: yaml.ScalarNode) -> str:
        try:
            self.construct_yaml_timestamp(node)
        except ValueError as error:
            problem = f"{node.value} is no date ({error}); put it in quotation marks"
            raise yaml.MarkedYAMLError(problem=problem, problem_mark=node.start_mark) from None
        return str(node.value)


TypedLoader.add_constructor("tag:yaml.org,2002:timestamp", TypedLoader.date_as_text)
TypedLoader.add_implicit_resolver(
    "tag:yaml.org,2002:float", re.compile(r"^\d+(\.\d*)?[eE][-+]?\d+$"), list("0123456789")
)


def _slip_near(text: str, line: int) -> tuple[str, int] | None:
    """Name a slip that is hard to see, and its line. The parser may stumble a line later."""
    for number, content in list(enumerate(text.split("\n"), 1))[max(line - 2, 0) : line]:
        for pattern, cause in _SLIPS.items():
            if re.search(pattern, content):
                return cause, number
    return None


def parse_yaml(text: str, path: Path | str, loader: Any = TypedLoader) -> Any:
    """Parse YAML, or refuse it with the line and the cause."""
    try:
        return yaml.load(text, loader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        cause = " ".join(filter(None, [error.context, error.problem]))
        cause, line = _slip_near(text, line or 0) or (cause, line)
        raise InputError(f"is not valid YAML: {cause}", path, line) from None
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise InputError(f"is not valid YAML: {error}", path) from None
