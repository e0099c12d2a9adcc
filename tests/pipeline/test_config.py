import json
from importlib.metadata import EntryPoint

import pytest
from helpers import ROOT, make

from regbench.errors import InputError
from regbench.pipeline.config.loading import check_file_name, load_config
from regbench.pipeline.config.project import Project
from regbench.pipeline.config.schema import config_schema
from regbench.pipeline.rule_inputs.tables import default_tables
from regbench.report.glossary import system_entry
from regbench.systems.registry import SYSTEMS


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_schema_is_in_step_with_the_code():
    stored = json.loads((ROOT / "workflow/schemas/config.schema.json").read_text())
    assert stored == json.loads(json.dumps(config_schema())), "run `python -m regbench.reference`"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("seeds: [1]\nmiror: x", "line 2: miror: there is no such key; did you mean mirror?"),
        ("systems:\n  att-meta:\n    epoch: 2", "line 3: systems.att-meta.epoch: .* mean epochs?"),
        ("systems:\n  att-mata: {}", "line 2: .* no system att-mata; did you mean att-meta?"),
        (
            "corpora:\n  webnlg:\n    systems:\n      - ml-s\n      - ml-x",
            "line 5: .* no system ml-x",
        ),
        ("corpora:\n  webnl:\n    systems: [ml-s]", "line 2: .* did you mean webnlg?"),
        ("corpora:\n  webnlg:\n    path: nowhere", "line 3: .* nowhere does not exist"),
        ("evaluation:\n  alpha: 5", "line 2: evaluation.alpha: 5 is greater"),
        ("gpu: true\ngpu: false", "line 2: .* given twice"),
        ("seeds: [1\ngpu: true", "line 2: is not valid YAML"),
        ("corpora:\n  gum: {example: 2024-13-45}", "line 2: .* 2024-13-45 is no date"),
        ("only: [webnlg, gun]", "line 1: only: there is no corpus gun; did you mean gum?"),
        (
            "corpora:\n  webnlg:\n    published: [att-meta]",
            "line 3: .* has no effect in the format",
        ),
        ("corpora:\n  grec-msr:\n    gender: false", "line 3: .* has no effect in the format grec"),
        ("corpora:\n  gum:\n    entities: .", "line 3: .* has no effect"),
        (
            "corpora:\n  grec-msr-2023:\n    published: [berta]",
            "line 3: .* no predictions of berta",
        ),
        ("transfer: [udel]", "line 1: .* udel cannot be transferred"),
        ("extra_tables: [wsj-ablation]", "line 1: .* needs the data of wsj"),
        ("evaluation: {focus: wlv-bias}", "line 1: .* no corpus has wlv-bias"),
        ("gpu: true\nfixes: mended", "line 2: fixes: mended is not a folder"),
        ("corpora:\n  gum:\n    systems: [profilereg]", "line 3: .* none of them can run here"),
        ("corpora:\n  receipts: {path: ., systems: [rreg-s]}", "line 2: .* has this name"),
        ("studies:\n  gum: {table: table4}", "line 2: .* a table of scores has this name"),
        ("systems:\n  profilereg: {vectors: no.txt}", "line 2: .* no.txt does not exist"),
        (
            "plugins:\n  rreg_s: {source: 'a:B'}\ncorpora: {gum: {systems: [rreg_s]}}",
            "line 2: .* named as those of rreg-s",
        ),
        ("plugins:\n  x:\n    files: [no.txt]", "line 3: .* no.txt does not exist"),
    ],
)
def test_faults_name_the_file_the_line_and_the_cause(tmp_path, text, message):
    (tmp_path / "config.yaml").write_text(text)
    with pytest.raises(InputError, match=f"^config.yaml, {message}"):
        load_config(ROOT, [], {})


def test_a_plugins_settings_may_have_dates_and_numbers_as_keys(tmp_path):
    (tmp_path / "config.yaml").write_text(
        "plugins: {x: {source: 'a:B'}}\nsystems: {x: {since: 2024-01-31, names: {1: a, b: c}}}"
    )
    expected = {"since": "2024-01-31", "names": {"1": "a", "b": "c"}}
    assert load_config(ROOT, [], {}).systems["x"] == expected


def test_later_layers_win(tmp_path):
    mine = "\ufeffsystems:\r\n  att-meta: {clip: 1e-1, epochs: 2, patience: 2}\r\n"
    (tmp_path / "config.yaml").write_text(mine)
    given = {"preset": "paper", "systems": {"att-meta": {"patience": "7"}}}
    settings = load_config(ROOT, [], given).systems["att-meta"]
    assert (settings["clip"], settings["epochs"], settings["patience"]) == (0.1, 60, 7)


@pytest.mark.parametrize("name", ["att-copy", "att-meta", "profilereg"])
@pytest.mark.parametrize("corpus", ["webnlg", "gum", "grec-msr"])
def test_the_paper_preset_has_the_published_settings(name, corpus):
    preset = Project(load_config(ROOT, [], {"preset": "paper"})).settings(corpus, name)
    preset |= {"context_sentences": None, "earlier_mentions": False}  # these depend on the corpus
    assert make(name, preset).settings == make(name).settings


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ({"only": ["webnlg", "mine"]}, ["webnlg", "mine"]),
        ({"only": "gum"}, ["gum"]),
        ({"only": ["vareg", "gum"], "preset": "sample"}, ["gum", "vareg"]),
    ],
)
def test_only_runs_just_those_corpora(values, expected):
    mine = {"mine": {"format": "jsonl", "path": ".", "systems": ["rreg-s"]}}
    assert Project(load_config(ROOT, [], values | {"corpora": mine})).available == expected


def test_disabling_some_corpora_disables_no_others():
    off = {name: {"enabled": False} for name in ("webnlg", "gum", "wsj", "grec-msr", "grec-neg")}
    enabled = list(Project(load_config(ROOT, [], {"corpora": off})).corpora)
    assert enabled == ["wsj-forms", "litbank", "grec-msr-2023", "vareg"]


@pytest.mark.parametrize(
    "name", ["config.yml", "Config.yaml", "config.yaml.txt", "config/config.yaml"]
)
def test_a_config_under_another_name_is_not_passed_over(tmp_path, name):
    (tmp_path / "config").mkdir()
    (tmp_path / name).write_text("only: [gum]")
    with pytest.raises(
        InputError, match=f"^{name}: is not read; put its settings into config.yaml"
    ):
        check_file_name(ROOT, [])
    check_file_name(ROOT, [tmp_path / name])


def test_a_users_corpus_with_a_built_in_ones_name_is_not_split_as_that_one():
    mine = {"litbank": {"format": "jsonl", "path": ".", "systems": ["rreg-s"]}}
    corpus = load_config(ROOT, [], {"corpora": mine}).corpora["litbank"]
    assert (corpus.split, corpus.singletons) == (None, True)


def test_a_preset_makes_only_the_extra_tables_that_the_chosen_corpora_allow():
    project = Project(load_config(ROOT, [], {"preset": "full", "only": ["webnlg"]}))
    extra = set(default_tables(project)) & set(project.config.extra_tables)
    assert extra == {"webnlg-ablation"}


@pytest.mark.parametrize("preset", ["default", "full"])
@pytest.mark.parametrize("name", ["hybrid", "ranker", "rreg-s"])
@pytest.mark.parametrize("kind", ["plugin", "package", "predictions"])
def test_a_users_row_keeps_a_name_that_a_built_in_system_has(
    kind, name, preset, tmp_path, monkeypatch
):
    source, title = f"{ROOT}/examples/last_name.py:LastName", SYSTEMS[name].title
    values = {"systems": {name: {"words": 2}}, "corpora": {"webnlg": {"systems": [name]}}}
    if kind == "plugin":
        values["plugins"] = {name: {"source": source, "title": title}}
    elif kind == "package":
        point = EntryPoint(name, source, "regbench.systems")
        monkeypatch.setattr("regbench.pipeline.config.plugins.entry_points", lambda group: [point])
    else:
        (tmp_path / "mine.csv").write_text("id,prediction")
        values = {"corpora": {"webnlg": {"predictions": {name: "mine.csv"}}}}
    project = Project(load_config(ROOT, [], values | {"preset": preset}))
    assert [corpus for corpus in project.available if name in project.rows(corpus)] == ["webnlg"]
    assert "Added in this run's config" in system_entry(name, project.titles("webnlg")[name]).text
    if kind == "predictions":
        assert name not in project.systems
    else:
        assert project.systems[name].target == source
        assert project.settings("webnlg", name) == {"words": 2}


def test_the_full_preset_adds_hybrid_to_every_corpus_with_words_and_drops_no_system():
    default, full = (Project(load_config(ROOT, [], {"preset": p})) for p in ("default", "full"))
    for corpus in default.corpora:
        added = set(full.running(corpus)) - set(default.running(corpus))
        assert ("hybrid" in added) == full.format(corpus).has_words, corpus
        assert set(default.running(corpus)) <= set(full.running(corpus))
