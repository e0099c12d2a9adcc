"""regbench as a Snakemake module, as docs/guides/extending.md has it, and the graph of rules."""

import re
from collections import defaultdict

from helpers import ROOT
from manual_pages import texts
from workflows import rows, run

AS_MODULE = texts("guides/extending.md", "python")[-1]
SNAKEMAKE = ("snakemake", "--cores", "2")


def test_regbench_as_a_module(tmp_path):
    (tmp_path / "Snakefile").write_text(AS_MODULE)
    (tmp_path / "config.yaml").write_text("samples: [of, another, workflow]")
    assert "regbench_train_rreg_l" in run(tmp_path, module=SNAKEMAKE)
    table = tmp_path / "results/sample/tables/table2.csv"
    assert {row["system"] for row in rows(table)} == {"rreg-s", "rreg-l"}
    assert "Nothing to be done" in run(tmp_path, module=SNAKEMAKE)

    (tmp_path / "Snakefile").write_text(AS_MODULE.replace(', "rreg-l"', ""))
    run(tmp_path, module=SNAKEMAKE)
    assert {row["system"] for row in rows(table)} == {"rreg-s"}
    assert (tmp_path / "results/sample/outdated/webnlg/scores/test/rreg-l.json").exists()


def test_the_architectures_graph_has_every_rule_and_implies_every_arrow(tmp_path):
    (graph,) = re.findall(r"(?s)```mermaid\n(.*?)```", (ROOT / "docs/architecture.md").read_text())
    drawn = defaultdict(set)
    for sources, targets in re.findall(r"(\w.*) --> (.*)", graph):
        for source in sources.split(" & "):
            drawn[source].update(targets.split(" & "))

    def downstream(name):
        return drawn[name].union(*map(downstream, drawn[name]))

    rule_files = "".join(path.read_text() for path in (ROOT / "workflow/rules").glob("*.smk"))
    assert set(re.findall(r"(?m)^rule (\w+):", rule_files)) <= set(re.findall(r"\w+", graph))
    dot = run(tmp_path, "--rulegraph", "--dry-run")
    names = dict(re.findall(r'(\d+)\[label = "(train|predict|fit|resolve|\w+)', dot))
    arrows = {(names[a], names[b]) for a, b in re.findall(r"(\d+) -> (\d+)", dot)}
    assert ("train", "predict") in arrows
    assert {(a, b) for a, b in arrows if b not in {"all", *downstream(a)}} == set()
