"""Users' own resolvers in the workflow, and `cra` in the tables."""

import shutil

import pytest
import tiny_project
from helpers import ROOT
from workflows import rows, run

from regbench.errors import InputError
from regbench.pipeline.config.loading import load_config
from regbench.pipeline.config.project import Project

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


def test_a_plugin_in_folds_and_output_that_is_handed_in(tmp_path):
    corpus = {"split": {"folds": 2}, "resolvers": ["subjects"]}
    resolvers = {"subjects": {"source": "subjects.py:Subjects", "trained": True}}
    tiny_project.set_up(tmp_path, corpus, resolvers=resolvers)
    (tmp_path / "subjects.py").write_text(PLUGIN)
    run(tmp_path, texts := "results/mine/coreference/test/texts")
    shutil.copytree(tmp_path / texts, tmp_path / "theirs")  # as if a resolver had linked nothing

    corpus["resolved"] = {"idle": "theirs"}
    tiny_project.set_up(tmp_path, corpus, resolvers=resolvers)
    run(tmp_path, tiny_project.TABLE, table := "results/tables/coreference.csv")
    means = [row for row in rows(tmp_path / table) if row["metric"] == "cra"]
    assert {(r["system"], r["resolver"], r["value"], r["texts"]) for r in means} == {
        (system, *figure, "20")
        for system in ("_original", "echo")
        for figure in (("subjects", "100.0"), ("idle", "0.0"))
    }
    scores = rows(tmp_path / tiny_project.TABLE)
    assert [row["value"] for row in scores if row["metric"] == "cra"] == ["50.0"]
    warning = "entities: echo 100% (the original texts 0%)"  # it always writes "She"
    for name in ("mine", "coreference"):
        assert warning in (tmp_path / f"results/tables/{name}.md").read_text()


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
    assert project.has_cra("gum")
    assert project.tags_for_resolvers("gum") == fetches


@pytest.mark.xdist_group("sample")
def test_every_system_of_the_sample_has_cra_and_a_rank(sample):
    tables = sample / "results/sample/tables"
    ranks = rows(tables / "ranks.csv")
    for table, corpus in (("table4", "gum"), ("grec-msr", "grec-msr"), ("grec-neg", "grec-neg")):
        scored = [r for r in rows(tables / f"{table}.csv") if r["ci_low"]]
        systems = {r["system"] for r in scored}
        assert {r["system"] for r in scored if r["metric"] == "cra"} == systems
        ranked = [r for r in ranks if (r["corpus"], r["metric"]) == (f"{corpus} (sample)", "cra")]
        assert {r["system"] for r in ranked} == systems
    assert "ranks by each measure" in (sample / "results/sample/report.html").read_text()
