"""From a table's record to its name, its inputs, its files and its part of the report."""

import subprocess
import sys

import pytest
from helpers import ROOT

from regbench.errors import InputError
from regbench.evaluation.results import Comparison, Result
from regbench.jobs.tables import table as table_job
from regbench.pipeline.config.loading import load_config
from regbench.pipeline.config.project import Project
from regbench.pipeline.receipts.digests import Digests
from regbench.pipeline.rule_inputs.tables import (
    default_tables,
    planned_tables,
    report_plan,
    table_plan,
)
from regbench.report import tables
from regbench.report.notes import setting_notes
from regbench.report.record import table_records

TOY = """
from regbench.report.record import TableRecord, each_corpus
from regbench.report.section import COMPARISON
from regbench.report.table import Block, Cell

def _add(table, section):
    rows = [[Cell(r.system), Cell(str(r.value))] for r in section.comparison.results]
    table.blocks.append(Block("Values", ["System", "Value"], rows, ["A note."]))
    table.add_results(section.labelled(section.comparison.results))

TOY = TableRecord(
    name="{corpus}-toy",
    caption="A toy on {section.title}",
    fill=each_corpus(_add),
    reads=(COMPARISON, "{corpus}/scores/dev/{run}.json"),
    covers=lambda section: section.corpus == "webnlg",
    chapter="Toys",
)
"""


def project(**overrides):
    return Project(load_config(ROOT, [], overrides))


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def toy_table(tmp_path, monkeypatch):
    (tmp_path / "toy.py").write_text(TOY)
    monkeypatch.setattr(tables, "__path__", [*tables.__path__, str(tmp_path)])
    table_records.cache_clear()
    yield
    table_records.cache_clear()
    del sys.modules["regbench.report.tables.toy"]


@pytest.mark.usefixtures("toy_table")
def test_one_new_file_gives_a_table_its_inputs_its_files_and_a_place_in_the_report(tmp_path):
    configured = project(seeds=[1, 7], corpora={"webnlg": {"systems": ["rreg-s", "ml-l"]}})
    assert [name for name in default_tables(configured) if "toy" in name] == ["webnlg-toy"]
    plan = table_plan(configured, "webnlg-toy", Digests())
    scores = [f"results/webnlg/scores/dev/{run}.json" for run in ("rreg-s", "ml-l", "ml-l.seed-7")]
    assert plan.files() == [
        "results/webnlg/statistics.json",
        "results/webnlg/comparison/test.json",
        *scores,
    ]
    assert [f for f in report_plan(configured, Digests()).files() if "/scores/" in f] == scores

    (section,) = plan.sections
    section.comparison = Comparison(
        alpha=0.05, results=[Result(system="ml-l", metric="f1", value=1.5)]
    )
    md, tex, csv = (tmp_path / f"toy.{suffix}" for suffix in ("md", "tex", "csv"))
    table_job.run("webnlg-toy", plan.targets[0], plan.sections, md, tex, csv)
    assert md.read_text().startswith("# A toy on WebNLG\n")
    assert r"\label{tab:webnlg-toy}" in tex.read_text()
    assert "webnlg,test,all,ml-l,f1,1.5" in csv.read_text()
    (block,) = table_records()[plan.targets[0]].chapter_blocks(section)
    assert block.notes == ["A note."]


def test_tables_that_take_further_runs_are_made_only_on_request():
    optional = {"transfer", "gum-ablation"}
    assert optional <= set(planned_tables(project())) - set(default_tables(project()))
    assert optional <= set(default_tables(project(extra_tables=sorted(optional))))


def test_a_table_has_its_corpora_and_no_other_tables_studies():
    planned = planned_tables(project())
    assert [s.corpus for s in planned["table4"].sections] == ["gum", "wsj", "wsj-forms"]
    assert [study.name for s in planned["grec-msr-human"].sections for study in s.studies] == [
        "grec-msr"
    ]
    assert not any(section.studies for section in planned["grec-msr"].sections)


@pytest.mark.parametrize("name", ["ranks", "coreference", "transfer", "gum-genres"])
def test_a_users_corpus_keeps_the_table_of_its_own_name(name):
    mine = {"path": ".", "format": "jsonl", "systems": ["rreg-s"]}
    table = planned_tables(project(corpora={name: mine}))[name]
    assert [section.corpus for section in table.sections] == [name]
    assert table.target.endswith(":SCORES")


@pytest.mark.parametrize(
    ("overrides", "cause"),
    [
        ({"extra_tables": ["transfr"]}, "there is no table transfr.*transfer"),
        ({"extra_tables": ["vareg-ablation"]}, "needs the data of vareg, in one split"),
        ({"only": ["wsj-forms"], "extra_tables": ["wsj-forms-ablation"]}, "and ranker among"),
        ({"only": ["litbank"], "extra_tables": ["litbank-sweep"]}, "and att-meta among"),
        ({"studies": {"gum": {"table": "table2"}}}, "a table of scores has this name"),
        ({"studies": {"gum": {"table": "gum-errors"}}}, "a table of scores has this name"),
    ],
)
def test_a_table_that_cannot_be_made_is_refused_with_the_config(overrides, cause):
    with pytest.raises(InputError, match=cause):
        project(**overrides)


def test_finding_the_tables_loads_no_slow_library():
    """Every start of the workflow does it."""
    program = (
        "import sys; from regbench.report.record import table_records; table_records();"
        "print([name for name in ('matplotlib', 'scipy.stats', 'pandas') if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "[]\n"


def test_every_setting_that_a_corpus_changes_is_named_and_no_other():
    settings = {"ml-s": {"depth": 6, "iterations": 7}, "ranker": {"without": ["memory"]}}
    webnlg = {"systems": ["rreg-s", "ml-s", "ml-l", "ml-l-plus", "ranker"], "settings": settings}
    configured = project(corpora={"webnlg": webnlg})
    (note,) = setting_notes(planned_tables(configured)["table2"].sections[0])
    label = "the label where training has no pronoun for the entity"
    assert f"for ML-S, {label}, iterations 7 (not 300);" in note
    assert f"for ML-L, {label}, no features for long documents;" in note
    assert "for ML-L+, no features for long documents;" in note
    assert "without memory (not none)" in note
    assert "_" not in note
    assert not any(word in note for word in ("depth", "RREG", "Hybrid"))
    plain, fair = (configured.settings("webnlg", system) for system in ("ml-l", "ml-l-plus"))
    assert fair == plain | {"unmatched_pronoun": "realise"}


def test_a_servers_address_is_named_as_changed_but_not_printed():
    row = {"base_url": "http://127.0.0.1:1/v1", "model": "m"}
    changed = {"llm": {"base_url": "http://127.0.0.1:2/private", "examples": 2}}
    configured = project(
        systems={"llm": row}, corpora={"webnlg": {"systems": ["llm"], "settings": changed}}
    )
    (note,) = setting_notes(planned_tables(configured)["table2"].sections[0])
    assert note == "WebNLG changes these settings: for llm, its own server, examples 2."


def test_a_row_counts_as_pretrained_if_it_has_a_model():
    webnlg = {"systems": ["ranker", "hybrid", "plm"]}

    def pretrained(**settings):
        configured = project(corpora={"webnlg": webnlg | {"settings": settings}})
        return planned_tables(configured)["table2"].sections[0].pretrained

    assert pretrained() == ["hybrid", "plm"]
    assert pretrained(hybrid={"without": ["pretrained"]}) == ["plm"]
