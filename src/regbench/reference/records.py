"""The pages on the corpora, formats, systems, metrics and tables, from their records."""

import inspect
from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import Any

from regbench.corpora.catalogue import CORPORA
from regbench.corpora.formats.base import format_module
from regbench.corpora.formats.registry import FORMATS
from regbench.corpora.reading import Reading
from regbench.corpora.record import KnownCorpus
from regbench.evaluation.protocols import ALL_METRICS, PROTOCOLS
from regbench.reference.markdown import cited, code, page, table
from regbench.report.glossary import glossary
from regbench.report.record import table_records
from regbench.systems.registry import LLM, SYSTEMS


def _corpus(name: str, corpus: KnownCorpus, settings: Mapping[str, Any]) -> Iterator[str]:
    sources = filter(None, (corpus.source, corpus.lists, corpus.paragraphs))
    fetched = "; ".join(f"`{s.name}` from {s.repository} at {s.commit[:7]}" for s in sources)
    facts = {
        "Language": code([corpus.language]),
        "Format": f"[`{corpus.format}`](formats.md#{corpus.format})",
        "Licence": corpus.licence,
        "Cite": cited(corpus.citation),
        "Fetched from GitHub": fetched,
        "Tables": code(corpus.tables or [name]),
        "Systems": code({**corpus.settings(), **settings}["systems"]),
    }
    yield f"## `{name}`"
    yield f"{corpus.description} {corpus.waiting}".strip()
    yield "\n".join(f"- {fact}: {text}" for fact, text in facts.items() if text)


def corpora_page(defaults: Mapping[str, Any]) -> str:
    parts = (_corpus(n, corpus, defaults["corpora"].get(n, {})) for n, corpus in CORPORA.items())
    return page(
        "The corpora",
        "corpora/catalogue.py",
        "regbench ships no real corpus. Check a corpus's terms before you share its text, or a "
        "model that was trained on it. [The method](../method/corpora.md) says how each is read.",
        *(part for corpus in parts for part in corpus),
    )


def formats_page() -> str:
    def entry(name: str) -> str:
        text = inspect.getdoc(import_module(format_module(name)))
        return f"## `{name}`\n\n{text}\n\nA folder should hold {FORMATS[name].layout}."

    return page(
        "The formats of corpora",
        "the docstring and the record of each format",
        "[Bring your corpus](../guides/your-corpus.md) says how to use them.",
        *map(entry, sorted(FORMATS)),
        "## What is skipped",
        inspect.getdoc(Reading) or "",
    )


def systems_page() -> str:
    rows = []
    for name, system in (SYSTEMS | {"llm": LLM}).items():
        entry = glossary().systems[name]
        uses = [word for word, used in (("a seed", system.seeded), ("a GPU", system.gpu)) if used]
        rows.append([f"`{name}`", system.title, entry.text, ", ".join(uses), cited(entry.cite)])
    return page(
        "The systems",
        "systems/registry.py and report/glossary.toml",
        "[The config](config.md#systemsname) has their settings, and "
        "[the method](../method/systems.md) says how they were rebuilt.",
        table(["Name", "In tables", "What it does", "Can use", "Follows"], rows),
    )


def metrics_page() -> str:
    rows = []
    for name, entry in glossary().measures.items():
        if name in ALL_METRICS:
            protocols = code(p for p, protocol in PROTOCOLS.items() if name in protocol.metrics)
            heading = ALL_METRICS[name].title
            rows.append([f"`{name}`", heading, entry.text, protocols, cited(entry.cite)])
    return page(
        "The metrics",
        "the metrics' records and report/glossary.toml",
        "A protocol is the set of metrics that a corpus is scored by. "
        "[The method](../method/scoring.md) has the details.",
        table(["Name", "In tables", "Meaning", "Protocols", "Follows"], rows),
    )


def tables_page() -> str:
    rows = [
        [
            f"`{r.name.format(corpus='CORPUS') if isinstance(r.name, str) else 'NAME'}`",
            r.description,
        ]
        for r in table_records().values()
    ]
    return page(
        "The tables",
        "the records in report/tables/",
        "Each is written to `results/tables/` as `.md`, `.tex` and `.csv`. To build one alone, or "
        "one that is made on request, name it: `regbench run results/tables/transfer.md`.",
        table(["Table", "Content"], rows),
    )
