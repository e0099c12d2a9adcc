"""Variants and sweeps in the config, and what their training jobs are given."""

import json
from pathlib import Path

import pytest
from helpers import ROOT, document
from msgspec.structs import replace

from regbench.corpora.splits.held_out import with_held_out
from regbench.corpora.splits.seeded import seeded_share
from regbench.errors import InputError
from regbench.jobs.data import lend
from regbench.jobs.systems import train
from regbench.pipeline.config.in_use import asks_for
from regbench.pipeline.config.loading import load_config
from regbench.pipeline.config.project import Project
from regbench.pipeline.receipts.digests import Digests
from regbench.pipeline.rule_inputs import systems
from regbench.pipeline.rule_inputs.sections import configured_section
from regbench.pipeline.rule_inputs.tables import default_tables, table_plan, why_missing
from regbench.report.notes import setting_notes
from regbench.storage.datasets import read_dataset, write_dataset


@pytest.fixture(autouse=True)
def folder_with_a_feature(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    Path("feat.py").write_text("def rival(mention):\n    return mention.has_intervening\n")


def project(text):
    Path("config.yaml").write_text(text)
    return Project(load_config(ROOT, [], {}))


@pytest.mark.parametrize("base", ["ml-l", "ranker", "att-meta", "rreg-s", "hybrid"])
def test_a_variant_with_no_change_is_its_base_on_every_corpus(base):
    planned = project(f"preset: full\nseeds: [3, 4]\nsystems: {{same: {{base: {base}}}}}")
    for corpus in planned.available:
        assert ("same" in planned.running(corpus)) == (base in planned.running(corpus))
        for ask in (planned.settings, planned.needs):
            assert ask(corpus, "same") == ask(corpus, base)
    assert planned.seed("same") == planned.seed(base)
    assert len(planned.runs("gum", "same")) == len(planned.runs("gum", base))


def test_a_variant_changes_its_base_and_the_notes_say_how():
    planned = project(
        """
        only: [webnlg]
        systems:
          first: {base: ml-l, title: First, without: [gender], depth: 4, train_share: 0.5}
          second: {base: first, without: [role], add_features: ["feat.py:rival"],
                   also_train_on: [gum, webnlg]}
        corpora: {webnlg: {systems: [second], settings: {first: {depth: 5}}}}
        """
    )
    assert planned.rows("webnlg") == ["second"]
    assert planned.settings("webnlg", "second") == planned.settings("webnlg", "ml-l") | {
        "without": ["gender", "role"],
        "depth": 5,
        "add_features": ["feat.py:rival"],
    }
    assert (planned.available, planned.readable) == (["webnlg"], ["webnlg", "gum"])
    assert "feat.py" in systems.code(planned, "webnlg", "second", Digests())
    assert setting_notes(configured_section(planned, "webnlg")) == [
        "On WebNLG, second is ML-L with the added feature rival; without gender, role; with tree "
        "depth 5 (not 6); trained on 50% of the training documents; also trained on GUM."
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("systems:\n  v:\n    base: ml-ll", "line 3: systems.v.base: .* did you mean ml-l"),
        ("systems: {a: {base: b}, b: {base: a}}", "the bases of a lead to no system"),
        ("systems: {v: {base: [ml-l]}}", "systems.v.base: there is no system"),
        ("systems:\n  v:\n    base: ml-l\n    dept: 4", "line 4: .* did you mean depth"),
        ("systems: {v: {base: ml-l, without: [gendre]}}", "'gendre' is not one of .*gender"),
        ("systems: {v: {base: rreg-s, add_features: ['feat.py:rival']}}", "no such key"),
        ("systems: {v: {base: ml-l, add_features: ['no.py:f']}}", "no.py does not exist"),
        ("systems: {v: {base: ml-l, add_features: [rival]}}", "'rival' must name a file and its"),
        ("systems: {v: {base: ml-l, without: gender}}", r"write a list, as in \[gender\]"),
        ("systems: {v: {base: ML-L}}", "did you mean ml-l"),
        ("systems: {v: {bse: ml-l}}", "a variant needs the key base"),
        ("systems: {ML+rivals: {base: ml-l}}", "must be of small letters"),
        ("sweeps: {ml-l: {without: [[], gendre]}}", "'gendre' is not one of .*gender"),
        ("systems: {v: {base: ml-l, train_share: 50}}", "50 is greater than"),
        ("systems: {v: {base: only-name, train_share: 0.5}}", "learns nothing"),
        ("systems: {v: {base: ml-l, also_train_on: [litbnk]}}", "did you mean litbank"),
        ("systems: {v: {base: ml-l, also_train_on: [wsj]}}", "wsj has no data"),
        ("systems: {v: {base: ml-l, also_train_on: [gum]}}\ntransfer: [v]", "be transferred"),
        ("systems: {ml-l: {without: [gender]}}", "give it a name, and base: ml-l"),
        ("sweeps:\n  ml-l:\n    dept: [4]", "line 3: sweeps.ml-l.dept: .* did you mean depth"),
        ("sweeps: {ml-l: {depth: 4}}", "4 is not of type 'array'"),
        ("sweeps: {ml-l: {depth: [4, 4]}}", "non-unique"),
        ("sweeps: {ml-l: {train_share: [0, 1]}}", "0 is less than or equal"),
        ("sweeps: {ml-l: {depth: [4, 20]}}", "20 is greater than the maximum of 16"),
        ("sweeps: {ranker: {iterations: [0]}}", "0 is less than the minimum"),
        ("systems: {v: {base: ml-s, learning_rate: 0}}", "0 is less than or equal"),
        ("sweeps: {ml-x: {depth: [4]}}", "there is no system ml-x"),
        ("sweeps: {ml-l: {depth: [4]}}\nonly: vareg", "a sweep needs a dev set"),
        ("evaluation: {metrics: [acuracy]}", "did you mean accuracy"),
        ("corpora: {grec-msr: {hold_out: [People]}}", "has no effect"),
    ],
)
def test_a_fault_is_named_with_its_place(text, message):
    with pytest.raises(InputError, match=message):
        project(text)


def test_a_sweep_has_a_table_of_dev_scores_and_adds_no_row():
    planned = project(
        "only: webnlg\nseeds: [1, 2]\nsweeps: {ml-l: {depth: [4, 6], train_share: [0.1, 1]}}"
    )
    assert planned.rows("webnlg") == project("only: webnlg").rows("webnlg")
    assert "webnlg-sweep-ml-l" in default_tables(planned)
    points = ["ml-l.depth-4.train_share-0.1", "ml-l.depth-4", "ml-l.train_share-0.1", "ml-l"]
    runs = [point + seed for point in points for seed in ("", ".seed-2")]
    files = table_plan(planned, "webnlg-sweep-ml-l", Digests()).files()
    assert files[1:] == [f"results/webnlg/scores/dev/{run}.json" for run in runs]
    assert all(asks_for(planned, {"corpus": "webnlg", "run": run}) for run in runs)
    assert not asks_for(planned, {"corpus": "webnlg", "run": "ml-l.depth-5"})
    usual = planned.settings("webnlg", "ml-l")
    assert planned.settings("webnlg", runs[1]) == usual | {"depth": 4}
    assert (systems.train_share(planned, "webnlg", runs[1]), planned.seed(runs[1])) == (0.1, 2)
    with pytest.raises(InputError, match="is for dev"):
        systems.refuse_sweep_on_test(runs[0], "test")


def test_the_sweep_of_k_and_the_ablations_keep_their_run_names():
    planned = project(
        "seeds: [1, 2]\ncorpora: {gum: {settings: {att-meta: {context_sentences: 2}}}}"
    )

    def runs(table):
        return [Path(file).stem for file in table_plan(planned, table, Digests()).files()[1:]]

    assert runs("gum-sweep") == ["att-meta.k-1", "att-meta", *(f"att-meta.k-{k}" for k in "345")]
    assert runs("gum-ablation")[:2] == ["ranker", "ranker.without-memory"]
    assert planned.settings("gum", "att-meta.k-3")["context_sentences"] == 3
    assert planned.settings("gum", "ranker.without-memory")["without"] == ["memory"]


def run_training(**arguments):
    usual = dict.fromkeys(["dev", "pretrained", "checkpoint"])
    usual |= dict.fromkeys(["seed", "threads", "train_share"], 1)
    usual |= {"lent": [], "layers": [], "hold_out": [], "settings": {}, "inheritable": {}}
    usual |= {"gpu": False, "code_digest": "", "train": Path("train.parquet")}
    train.run(**usual | arguments, base="mine", model=Path("model"))


SUBCLASS = """
from regbench.systems.ml_l import MlL, MlLSettings

class Fewer(MlLSettings, frozen=True):
    iterations: int = 3

class Mine(MlL):
    settings_type = Fewer
"""


def test_a_subclass_of_a_built_in_system_keeps_the_corpuss_settings():
    Path("subclass.py").write_text(SUBCLASS)
    planned = project("plugins: {mine: {source: 'subclass.py:Mine'}}\nsystems: {mine: {depth: 2}}")
    write_dataset(Path("train.parquet"), [document("[Ada:s] left . [Ada:s:She] stayed .")])
    run_training(
        target="subclass.py:Mine",
        settings=planned.settings("webnlg", "mine"),
        inheritable=systems.inheritable(planned, "webnlg", "mine", Digests()),
    )
    used = json.loads(Path("model/model.json").read_text())["settings"]
    assert (used["unmatched_pronoun"], used["long_documents"]) == ("label", False)
    assert (used["iterations"], used["depth"]) == (3, 2)


def texts(count):
    return [document(f"[Ada{n}:s] saw w{n} .", f"d{n}") for n in range(count)]


def test_shares_are_seeded_and_nested():
    documents = texts(40)
    tenth, half, other = (
        {d.id for d in seeded_share(documents, *draw)} for draw in ((0.1, 1), (0.5, 1), (0.5, 2))
    )
    assert (len(tenth), len(half)) == (4, 20)
    assert tenth < half != other
    assert seeded_share(documents, 1, 1) == documents


COUNTER = """
from regbench import System

class Counter(System):
    def fit(self, train, dev):
        self.details = {"train": len(train), "dev": [d.id for d in dev]}

    def predict(self, documents):
        return {}
"""


FORGETFUL = """
from collections import defaultdict
from sklearn.dummy import DummyClassifier
from regbench import System

class Attribute(System):
    def fit(self, train, dev):
        self.counts = defaultdict(lambda: 0)

    def predict(self, documents):
        return {}

class Learner(Attribute):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.model = DummyClassifier()

    def fit(self, train, dev):
        self.model.fit([[0]], [1])
"""


@pytest.mark.parametrize("kind", ["Attribute", "Learner"])
def test_a_class_that_learns_and_cannot_load_is_refused(kind):
    Path("forgetful.py").write_text(FORGETFUL)
    write_dataset(Path("train.parquet"), texts(2))
    with pytest.raises(InputError, match="learns something in `fit`, but has no `load`"):
        run_training(target=f"forgetful.py:{kind}")


def test_training_gets_its_share_and_the_lent_texts_and_no_held_out_domain():
    Path("counter.py").write_text(COUNTER)
    dev = [replace(d, metadata={"domain": x}) for d, x in zip(texts(2), "AB", strict=True)]
    for name, documents in (("train", texts(20)), ("lent", texts(3)), ("dev", dev)):
        write_dataset(Path(f"{name}.parquet"), documents)
    files = {"lent": [Path("lent.parquet")], "dev": Path("dev.parquet")}
    run_training(target="counter.py:Counter", train_share=0.25, hold_out=["A"], **files)
    given = json.loads(Path("model/model.json").read_text())["details"]
    assert given == {"train": 5 + 3, "dev": ["d1"]}


def test_a_lent_training_set_loses_the_texts_of_dev_and_test():
    offered = texts(4)
    paths = {name: Path(f"{name}.parquet") for name in ("train", "dev", "test", "lent")}
    write_dataset(paths["train"], offered)
    write_dataset(paths["dev"], [replace(offered[0], id="another-name")])
    write_dataset(paths["test"], [offered[2]])
    lend.run("other", paths["train"], [], [paths["dev"], paths["test"]], False, paths["lent"])
    assert [d.id for d in read_dataset(paths["lent"])] == ["other/d1", "other/d3"]


def test_held_out_domains_leave_train_and_are_unseen_elsewhere():
    documents = [replace(d, metadata={"domain": x}) for d, x in zip(texts(3), "ABC", strict=True)]
    assert with_held_out(documents, "train", ["A"]) == documents[1:]
    assert [d.subset for d in with_held_out(documents, "dev", ["A"])] == ["unseen", "seen", "seen"]
    documents[2] = replace(documents[2], subset="unseen")
    tested = with_held_out(documents, "test", ["A"])
    assert [d.subset for d in tested] == ["unseen", "seen", "unseen"]
    with pytest.raises(InputError, match="train set has no domain a; choose from A, B, C"):
        with_held_out(documents, "train", ["a"])
    section = configured_section(project("corpora: {webnlg: {hold_out: [Airport]}}"), "webnlg")
    assert not section.published_as


def test_a_variant_or_a_swept_run_is_never_taken_for_its_bases_stored_run():
    planned = project(
        "baselines: stored\nsystems: {same: {base: ml-l}}\nsweeps: {ml-l: {train_share: [0.5]}}"
    )
    runs = ["ml-l", "same", "ml-l.train_share-0.5"]
    assert [planned.stored.takes("gum", run) for run in runs] == [True, False, False]
    only_stored = project("preset: stored\nonly: [gum-default]")
    assert "stored runs" in why_missing(only_stored, "gum-default-ablation")
