"""Storing runs of the sample's GUM, and using them from another folder."""

import shutil

import pytest
from helpers import SAMPLE, cli
from workflows import configure, logs, rows, run

pytestmark = pytest.mark.xdist_group("stored-sample")
TABLE = "results/tables/mine.csv"
SYSTEMS = {"ml-s": {"iterations": 5}}


def set_up(folder, stored, corpus=(), **settings):
    if not (folder / "corpus").exists():
        shutil.copytree(SAMPLE / "gum", folder / "corpus")
    mine = {"format": "conllu", "path": "corpus", "systems": ["only-name", "rreg-s", "ml-s"]}
    settings = {"roles": "rule", "systems": SYSTEMS, "stored_runs": str(stored)} | settings
    configure(folder, {"mine": mine | {"resolvers": ["rules"]} | dict(corpus)}, **settings)


def scores(folder):
    return [row | {"source": ""} for row in rows(folder / TABLE)]


def sources(folder):
    return {row["system"]: row["source"] for row in rows(folder / TABLE)}


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("trained")
    set_up(folder, folder / "kept", seeds=[1, 2])
    run(folder, "store", TABLE)
    return folder


def test_stored_rows_give_the_trained_table_and_changed_ones_are_trained(trained, tmp_path):
    shutil.copytree(trained / "kept", kept := tmp_path / "kept")
    set_up(tmp_path, kept, baselines="stored")
    run(tmp_path, "store", TABLE, "results/method.tex")  # which adds the resolver's chains
    assert not (tmp_path / "results/mine/models").exists()
    assert scores(tmp_path) == scores(trained)
    assert set(sources(tmp_path).values()) == {"stored"}
    assert "Every row is a stored run" in (tmp_path / TABLE).with_suffix(".md").read_text()
    assert r"and ML-S (2 seeds)" in (tmp_path / "results/method.tex").read_text()

    run(tmp_path, TABLE)
    assert "mine/restore_chains/test/rules" in logs(tmp_path)
    assert scores(tmp_path) == scores(trained)

    # OnlyName learns nothing, so only it still fits once the training set has changed.
    train = tmp_path / "corpus/train.conllu"
    train.write_text(train.read_text().replace("\tthe\t", "\tthat\t", 1))
    set_up(tmp_path, kept, baselines="stored", systems={"ml-s": {"iterations": 6}})
    run(tmp_path, TABLE)
    assert sources(tmp_path) == {"only-name": "stored", "rreg-s": "", "ml-s": ""}
    table = (tmp_path / TABLE).with_suffix(".md").read_text()
    assert r"| OnlyName\* |" in table
    assert "since the data differs in train from that of the stored run: RREG-S." in table
    assert "iterations is 6 and not 5: ML-S." in table

    stored = ["--config", "preset=stored", "only=mine"]
    target = "results/stored/mine/predictions/test/{}.tsv"
    assert "iterations is 6" in run(tmp_path, target.format("ml-s"), *stored, succeeds=False)
    assert "differs in train" in run(tmp_path, target.format("rreg-s"), *stored, succeeds=False)


def test_verify_tells_the_same_from_different(trained, monkeypatch):
    monkeypatch.chdir(trained)
    assert cli("verify").output.splitlines() == [
        f"mine {system}: the same" for system in ("ml-s", "only-name", "rreg-s")
    ]
    (trained / "other.yaml").write_text("systems: {ml-s: {depth: 2}}")
    result = cli("verify", "--configfile", "other.yaml")
    assert result.exit_code == 1
    assert "mine ml-s: different (depth is 2 and not 6)" in result.output

    path = trained / "results/mine/predictions/test/rreg-s.tsv"
    before, (header, *lines) = path.read_text(), path.read_text().splitlines(keepends=True)

    def outcome_with(change):
        changed = ["\t".join([(cells := line.split("\t"))[0], *change(cells)]) for line in lines]
        path.write_text("".join([header, *changed]))
        try:
            return run(trained, module=("regbench", "verify"), succeeds=change is shouted)
        finally:
            path.write_text(before)

    def shouted(cells):
        return [cells[1].upper(), *cells[2:]]

    assert "rreg-s: within chance (accuracy" in outcome_with(shouted)
    assert "rreg-s: different (accuracy 0.00" in outcome_with(lambda cells: ["zzz", *cells[2:]])


def test_compare_builds_the_dataset_and_takes_files_and_stored_names(trained, tmp_path):
    set_up(tmp_path, trained / "kept")
    shutil.copy(trained / "results/mine/predictions/test/rreg-s.tsv", tmp_path / "my.tsv")
    command = {"module": ("regbench", "compare")}
    output = run(tmp_path, "my.tsv", "rreg-s", "ml-s", "--corpus", "mine", **command)
    lines = [" ".join(line.split()) for line in output.splitlines()]
    (accuracy,) = (
        float(row["value"])
        for row in rows(trained / TABLE)
        if (row["system"], row["metric"], row["subset"]) == ("rreg-s", "accuracy", "all")
    )
    assert any(line.startswith(f"my.tsv {accuracy:.2f} ") for line in lines)
    assert any(line.startswith("my.tsv - rreg-s 0.00 1.0") for line in lines)
    assert "ml-s (stored, 2 seeds)" in output
    output = run(tmp_path, "my.tsv", "ml-x", "--corpus", "mine", succeeds=False, **command)
    assert "ml-x: is neither a file nor a stored system; mine has ml-s, only-name, rreg-s" in output


def test_transfer_and_ablations_are_stored_until_the_model_no_longer_fits(tmp_path):
    tables = [f"results/tables/{name}.csv" for name in ("transfer", "whole-ablation")]

    def project(name, **settings):
        (folder := tmp_path / name).mkdir(exist_ok=True)
        gum = {"format": "conllu", "path": str(SAMPLE / "gum"), "resolvers": []}
        corpora = {
            "whole": gum | {"systems": ["ml-s", "ranker"]},
            "folded": gum | {"systems": ["ml-s"], "split": {"folds": 2}},
        }
        ranker = {"iterations": 5, "hidden_size": 8, "passes": 1, "context_models": 1, "folds": 2}
        systems = SYSTEMS | {"ranker": ranker}
        usual = {"systems": systems, "transfer": ["ml-s"], "stored_runs": str(tmp_path / "kept")}
        extra = ["transfer", "whole-ablation"]
        configure(folder, corpora, roles="rule", extra_tables=extra, **usual | settings)
        return folder

    run(trained := project("trained"), "store", *tables)
    run(stored := project("stored", baselines="stored"), *tables)
    assert not list(stored.rglob("models"))
    for table in tables:
        assert [r["value"] for r in rows(stored / table)] == [
            r["value"] for r in rows(trained / table)
        ]
        assert {row["source"] for row in rows(stored / table)} == {"stored"}
        assert "rom stored runs" in (stored / table).with_suffix(".md").read_text()
        assert "rom stored runs" not in (trained / table).with_suffix(".md").read_text()

    run(project("stored", baselines="stored", systems={"ml-s": {"iterations": 6}}), tables[0])
    assert "folded/transfer/whole" in logs(stored)
    assert "rom stored runs" not in (stored / tables[0]).with_suffix(".md").read_text()
    assert "source" not in rows(stored / tables[0])[0]

    target = "results/stored/folded/predictions/test/ml-s.tsv"
    said = run(stored, target, "--config", "preset=stored", "only=folded", succeeds=False)
    assert all(f"results/stored/folded/fold-{n}/store/ml-s.txt" in said for n in (1, 2))


def test_a_licensed_corpus_is_not_stored(tmp_path):
    set_up(tmp_path, tmp_path / "kept", {"licensed": True})
    assert "is licensed" in run(tmp_path, "results/mine/store/rreg-s.txt", succeeds=False)
