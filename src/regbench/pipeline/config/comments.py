"""Reading the comments on a class's fields, which describe them in the schema and the manual."""

import ast
import inspect
from functools import cache
from itertools import takewhile


@cache
def _own_comments(kind: type) -> dict[str, str]:
    """Return the comment above each field that the class itself declares, or else beside it."""
    lines = inspect.getsourcelines(kind)[0]
    (definition,) = ast.parse("".join(lines)).body
    found = {}
    for field in ast.iter_child_nodes(definition):
        if isinstance(field, ast.AnnAssign):
            before = map(str.strip, reversed(lines[: field.lineno - 1]))
            above = [line[2:] for line in takewhile(lambda line: line.startswith("# "), before)]
            beside = lines[field.lineno - 1].partition("  # ")[2].strip()
            text = " ".join(reversed(above)) or ("" if beside.startswith("type:") else beside)
            if text:
                found[ast.unparse(field.target)] = text[0].upper() + text[1:].rstrip(".") + "."
    return found


def field_comments(kind: type) -> dict[str, str]:
    """Return the comment on each field of a class. A field without one has its base class's."""
    ours = [base for base in reversed(kind.__mro__) if base.__module__.startswith("regbench.")]
    return {name: text for base in ours for name, text in _own_comments(base).items()}
