"""The tables of docs/results.md and the README, which are made from the preset `stored`.

A page asks for a table with a comment such as `<!-- scores webnlg seen accuracy f1 -->`, and what
stands between that and `<!-- end -->` is replaced.
"""

import json
import re
from collections.abc import Callable, Sequence
from pathlib import Path

from regbench.corpora.catalogue import known_corpus
from regbench.pipeline.config.loading import load_config
from regbench.pipeline.config.project import Project
from regbench.pipeline.paths import workflow_home
from regbench.pipeline.receipts.digests import Digests
from regbench.pipeline.rule_inputs.sections import configured_section, section_on_disk
from regbench.pipeline.rule_inputs.tables import planned_tables, table_plan
from regbench.reference.markdown import table
from regbench.report.blocks import grid
from regbench.report.pages.findings import STORED_VERDICTS, Finding, findings
from regbench.report.render.files import markdown_cell
from regbench.report.section import COMPARISON, MODELS, Section
from regbench.report.table import Block
from regbench.report.tables.grec import grec_results
from regbench.report.tables.scores import results_of

PAGES = ("docs/results.md", "README.md")
_REQUEST = re.compile(r"(?s)(<!-- (scores|table|claims|times)\b(.*?)-->\n).*?(?=<!-- end -->)")


def _markdown(block: Block) -> str:
    return table(block.header, ([markdown_cell(cell) for cell in row] for row in block.rows))


class Results:
    """The preset's results in the working folder."""

    def __init__(self) -> None:
        self._project = Project(load_config(workflow_home(), [], {"preset": "stored"}, True))
        self._digests = Digests()
        self._sections = {
            corpus: section_on_disk(
                self._project,
                configured_section(self._project, corpus),
                [COMPARISON, MODELS],
                self._digests,
            )
            for corpus in self._project.available
        }

    def targets(self) -> list[str]:
        """List the files that the workflow must have made before the pages can be written."""
        files = [
            str(path)
            for s in self._sections.values()
            for paths in s.files.values()
            for path in paths
        ]
        for page in PAGES:
            for _, kind, words in _REQUEST.findall((workflow_home() / page).read_text("utf-8")):
                if kind == "table":
                    files += table_plan(self._project, words.split()[0], self._digests).files()
        return list(dict.fromkeys(files))

    def _scores(self, corpus: str, subset: str, *metrics: str) -> str:
        section = self._sections[corpus]
        results = grec_results(section) if section.scoring.is_grec else results_of(section)
        shown = [
            result
            for result in results
            if result.subset == subset and result.metric in metrics and result.value is not None
        ]
        titles = {"human": "Corpus texts"} | section.comparison.titles | section.titles
        return f"{_markdown(grid('', shown, titles))}\n\n`{section.comparison.signature}`"

    def _table(self, name: str, block: str = "1") -> str:
        sections = table_plan(self._project, name, self._digests).sections
        built = planned_tables(self._project)[name].record.build(name, sections)
        return _markdown(built.blocks[int(block) - 1])

    def _tested(self) -> list[Finding]:
        return [found for found in findings(self._sections) if found.verdict != "not tested"]

    def _claims(self) -> str:
        rows = [(f.claim, f.corpus, f"**{f.verdict}**", f"{f.evidence}.") for f in self._tested()]
        return table(["Claim", "Corpus", "Verdict", "Evidence"], rows)

    def _times(self, *corpora: str) -> str:
        sections: Sequence[Section] = [self._sections[corpus] for corpus in corpora]
        minutes: dict[str, dict[str, str]] = {}
        for section in sections:
            for row, run in section.stored_runs.items():
                if run.probe:  # which only the slow systems have
                    on_gpu = " on a GPU" * run.made_with["device"].startswith("cuda")
                    figure = f"{run.processor_seconds / 60:.1f}{on_gpu}"
                    minutes.setdefault(section.titles[row], {})[section.corpus] = figure
        rows = [[title, *(row.get(c, "") for c in corpora)] for title, row in minutes.items()]
        return table(["System", *(section.title for section in sections)], rows)

    def files(self) -> dict[Path, str]:
        """Return the text that each page should have, and the verdicts that the report quotes."""
        makers: dict[str, Callable[..., str]] = {
            "scores": self._scores,
            "table": self._table,
            "claims": self._claims,
            "times": self._times,
        }

        def filled(request: re.Match[str]) -> str:
            return f"{request[1]}\n{makers[request[2]](*request[3].split())}\n\n"

        pages = [workflow_home() / page for page in PAGES]
        # The report knows a corpus by its own title, and not by that of its copy in this preset.
        titles = {
            s.title: known_corpus(s.known.stored_as or c).title for c, s in self._sections.items()
        }
        verdicts = [
            [f.claim, titles[f.corpus], f.corpus, f.verdict] for f in self._tested() if f.has_seeds
        ]
        texts = {page: _REQUEST.sub(filled, page.read_text("utf-8")) for page in pages}
        return texts | {STORED_VERDICTS: json.dumps(verdicts, indent=1) + "\n"}


if __name__ == "__main__":
    import subprocess
    import sys

    command = [sys.executable, "-m", "regbench", "run", "--config", "preset=stored", "--"]
    if subprocess.run([*command, *Results().targets()]).returncode:
        sys.exit(1)
    for path, text in Results().files().items():
        path.write_text(text, "utf-8")
