import json

from helpers import ROOT

from regbench.reference.markdown import COMMAND
from regbench.reference.pages import SCHEMA, reference_pages
from regbench.report.record import table_records


def test_the_reference_is_what_the_source_gives():
    stored = {path: path.read_text() for path in (ROOT / "docs/reference").iterdir()}
    pages = reference_pages(ROOT)
    outdated = [path.name for path in stored | pages if stored.get(path) != pages.get(path)]
    assert outdated == [], f"run `{COMMAND}`"


def test_every_key_and_table_is_described():
    definitions = json.loads((ROOT / SCHEMA).read_text())["$defs"]
    del definitions["SettingsBySystem"]  # its keys are systems, which the glossary describes
    keys = [
        f"{name}.{key}"
        for name, definition in definitions.items()
        for key, schema in definition["properties"].items()
        if "description" not in schema
    ]
    assert keys == [], f"put a comment above each field, and run `{COMMAND}`"
    assert [name for name, record in table_records().items() if not record.description] == []


def test_a_default_is_that_of_the_config_rather_than_the_class():
    page = reference_pages(ROOT)[ROOT / "docs/reference/config.md"]
    section = page.partition("### `att-copy`, `att-meta`\n")[2].partition("###")[0]
    assert "| `optimiser` | `adadelta`, `adam` | `adam` |" in section
