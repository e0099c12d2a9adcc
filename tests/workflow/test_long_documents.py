import tarfile

from helpers import SAMPLE, TINY
from workflows import configure, rows, run


def test_the_wsj_branch_runs_from_the_archive_and_never_passes_for_the_wsj(checks, tmp_path):
    systems = ["rreg-s", "ml-l", "profilereg"]
    configure(
        tmp_path, {"wsj": {"path": str(checks / "onf/gum-as-onf.tar.xz"), "systems": systems}}
    )
    run(tmp_path, "results/tables/table4.md")
    text = (tmp_path / "results/tables/table4.md").read_text()
    assert "Read 108 documents" in text
    assert "not results on the WSJ" in text
    assert "ProfileREG is not run: it needs entity profiles" in text
    assert "no paragraph file" not in text
    found = rows(tmp_path / "results/tables/table4.csv")
    assert {(row["corpus"], row["published"]) for row in found} == {("not-wsj", "")}
    assert all(row["letters"] and row["ci_low"] for row in found)
    assert sorted(path.name for path in tmp_path.iterdir()) == [
        ".snakemake",
        "config.yaml",
        "results",
    ]


def test_a_release_with_no_wsj_part(tmp_path):
    with tarfile.open(tmp_path / "release.tgz", "w:gz") as archive:
        archive.add(SAMPLE / "gum/dev.conllu", "data/english/annotations/bc/cnn/00/cnn_0001.onf")
    configure(tmp_path, {"wsj": {"path": "release.tgz"}})
    output = run(tmp_path, "results/wsj/dataset/test.parquet", succeeds=False)
    assert "release.tgz: has no test split; expected the WSJ part of OntoNotes" in output


def test_the_sweep_over_k(tmp_path):
    configure(tmp_path, {"gum": {"path": str(SAMPLE / "gum")}}, systems={"att-meta": TINY})
    run(tmp_path, "results/gum/sweep.pdf")
    assert {row["k"] for row in rows(tmp_path / "results/gum/sweep.csv")} == set("12345")
    assert (tmp_path / "results/gum/sweep.pdf").read_bytes().startswith(b"%PDF")
    assert not (tmp_path / "results/gum/predictions/test").exists()
