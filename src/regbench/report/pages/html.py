"""HTML pages. Jinja escapes every value."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from regbench.report.pages.printing import printed_parts


def script_data(data: object) -> str:
    """Write JSON that can stand inside a <script>, which only a "<" could end."""
    return json.dumps(data, separators=(",", ":"), ensure_ascii=False).replace("<", "\\u003c")


@cache
def _environment() -> Environment:
    loader = FileSystemLoader(Path(__file__).with_name("templates"))
    environment = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    environment.filters |= {"script_data": script_data, "printed_parts": printed_parts}
    return environment


def render_page(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(**values)
