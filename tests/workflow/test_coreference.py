"""Users' own resolvers in the workflow, and `cra` in the tables."""

import pytest
import tiny_project
from helpers import ROOT
from workflows import rows, run

from regbench.coreference.conll import Part, format_conll, parse_conll
from regbench.errors import InputError
from regbench.pipeline.config.loading import load_config
from regbench.pipeline.config.project import Project
from regbench.pipeline.config.resolvers import has_cra, tags_for_resolvers
from regbench.systems.registry import SYSTEMS

PLUGIN = """\
from regbench import Resolver


class Subjects(Resolver):
    def fit(self, texts, chains):
        self.seen = [text[0][1] for text in texts]

    def save(self, folder):
        (folder / "seen.txt").write_text(" ".join(self.seen))

    def load(self, folder):
        self.seen = (folder / "seen.txt").read_text().split()

    def resolve(self, texts):
        assert self.seen and not any(text[0][1] in self.seen for text in texts)
        return [[[(0, len(a) - 1), (len(a), len(a) + len(b) - 1)]] for a, b in texts]
"""


def parse(path):
    return {name: part.text for name, part in parse_conll(path.read_text(), path).items()}


def test_a_plugin_in_folds_and_output_that_is_handed_in(tmp_path):
    corpus = {"split": {"folds": 2}, "resolvers": ["subjects"], "resolved": {"idle": "theirs"}}
    resolvers = {"subjects": {"source": "subjects.py:Subjects", "trained": True}}
    tiny_project.set_up(tmp_path, corpus, resolvers=resolvers)
    (tmp_path / "subjects.py").write_text(PLUGIN)
    (tmp_path / "theirs").mkdir()  # the output of a resolver that linked nothing
    for system, name in (("_original", "Ada Venn{}"), ("echo", "She")):
        texts = {
            f"d{n}": Part(text=((*name.format(n).split(), f"left{n}"), ("She", f"stayed{n}")))
            for n in range(20)
        }
        (tmp_path / f"theirs/{system}.conll").write_text(format_conll(texts))

    texts, table = "results/mine/coreference/test/texts", "results/tables/coreference.csv"
    run(tmp_path, texts, tiny_project.TABLE, table)
    for theirs in (tmp_path / "theirs").iterdir():
        assert parse(tmp_path / texts / theirs.name) == parse(theirs)
    means = [row for row in rows(tmp_path / table) if row["metric"] == "cra"]
    assert {(r["system"], r["resolver"], r["value"], r["texts"]) for r in means} == {
        (system, *figure, "20")
        for system in ("_original", "echo")
        for figure in (("subjects", "100.0"), ("idle", "0.0"))
    }
    scores = rows(tmp_path / tiny_project.TABLE)
    assert [row["value"] for row in scores if row["metric"] == "cra"] == ["50.0"]
    # It always writes "She". In the originals, only the resolver that links gets from that to Ada.
    assert [row["value"] for row in scores if row["metric"] == "identified"] == ["0.0"]
    for name in ("mine", "coreference"):
        text = (tmp_path / f"results/tables/{name}.md").read_text()
        assert "original texts have 75.00 (subjects 100.00, idle 50.00)" in text


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"corpora": {"gum": {"resolvers": ["rule"]}}}, "no resolver rule; did you mean rules"),
        ({"corpora": {"gum": {"resolved": {"mine": "nowhere"}}}}, "nowhere is not a folder"),
        ({"corpora": {"gum": {"resolved": {"rules": "."}}}}, "has this name already"),
        ({"corpora": {"wsj-forms": {"resolvers": ["rules"]}}}, "a resolver needs words"),
        ({"corpora": {"vareg": {"resolvers": ["rules"]}}}, "systems choose only forms here"),
        ({"corpora": {"grec-msr-2023": {"resolved": {"a": "."}}}}, "choose only forms here"),
        ({"resolvers": {"mine": {"source": "mine.py:Mine"}}}, "mine.py does not exist"),
    ],
)
def test_a_fault_in_the_config(tmp_path, monkeypatch, settings, message):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match=message):
        load_config(ROOT, [], settings)


@pytest.mark.parametrize(
    ("gum", "fetches"),
    [({}, True), ({"path": "."}, False), ({"path": ".", "resolvers": ["rules"]}, True)],
)
def test_a_corpus_that_needed_no_download_needs_the_tagger_only_if_asked(
    tmp_path, monkeypatch, gum, fetches
):
    monkeypatch.chdir(tmp_path)
    project = Project(load_config(ROOT, [], {"corpora": {"gum": gum}}))
    assert has_cra(project, "gum")
    assert tags_for_resolvers(project, "gum") == fetches


@pytest.mark.xdist_group("sample")
def test_every_system_of_the_sample_has_cra_and_all_but_the_networks_a_rank(sample):
    tables = sample / "results/sample/tables"
    ranks = rows(tables / "ranks.csv")
    for table, corpus in (("table4", "gum"), ("grec-msr", "grec-msr"), ("grec-neg", "grec-neg")):
        scored = [r for r in rows(tables / f"{table}.csv") if r["ci_low"]]
        systems = {r["system"] for r in scored}
        assert {r["system"] for r in scored if r["metric"] == "cra"} == systems
        ranked = [r for r in ranks if (r["corpus"], r["metric"]) == (f"{corpus} (sample)", "cra")]
        networks = {name for name, entry in SYSTEMS.items() if entry.is_network}
        assert {r["system"] for r in ranked} == systems - networks
    assert "ranks by each measure" in (sample / "results/sample/report.html").read_text()
