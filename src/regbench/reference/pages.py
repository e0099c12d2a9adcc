"""All the generated pages."""

import json
from pathlib import Path

import yaml

from regbench.reference import records
from regbench.reference.commands import commands_page
from regbench.reference.config import config_page
from regbench.reference.library import library_page

SCHEMA = "workflow/schemas/config.schema.json"


def reference_pages(checkout: Path) -> dict[Path, str]:
    """Return the text that each file of docs/reference/ should have."""
    schema = json.loads((checkout / SCHEMA).read_text("utf-8"))
    defaults = yaml.safe_load((checkout / "config.yaml").read_text("utf-8"))
    pages = {
        "config": config_page(schema, defaults),
        "commands": commands_page(),
        "library": library_page(),
        "corpora": records.corpora_page(defaults),
        "formats": records.formats_page(),
        "systems": records.systems_page(),
        "metrics": records.metrics_page(),
        "tables": records.tables_page(),
    }
    return {checkout / f"docs/reference/{name}.md": text for name, text in pages.items()}
