import shutil
import zipfile

from helpers import SAMPLE
from workflows import configure, rows, run


def test_a_test_set_with_versions_and_the_row_of_the_corpus_texts(tmp_path):
    shutil.copytree(SAMPLE / "grec-msr/dev", tmp_path / "c2/a")
    for file in (tmp_path / "c2/a").iterdir():  # under their own ids they would be refused
        file.write_bytes(file.read_bytes().replace(b'<TEXT ID="', b'<TEXT ID="9'))
    shutil.copytree(tmp_path / "c2/a", tmp_path / "c2/b")
    corpus = {"path": str(SAMPLE / "grec-msr"), "test": "c2", "systems": ["base-1st"]}
    corpus["predictions"] = {"human": "c2/a"}
    configure(tmp_path, {"grec-msr": corpus, "grec-neg": {}}, roles="rule")
    run(tmp_path, "results/tables/grec-msr.csv", "results/tables/grec-neg.csv")
    figures = {
        (r["system"], r["metric"], r["subset"]): r
        for r in rows(tmp_path / "results/tables/grec-msr.csv")
    }
    human = figures["human", "string_accuracy", "all"]
    assert (human["value"], human["split"], human["published_on"]) == ("100.0", "test", "C-2")
    assert [figures["junlg", "nist", "all"][key] for key in ("value", "published")] == ["", "4.69"]
    assert (
        "waiting for the GREC-People corpus"
        in (tmp_path / "results/tables/grec-neg.md").read_text()
    )

    run(tmp_path, "results/tables/grec-neg.csv", "--report", "snakemake.zip")
    packed = {
        name.rpartition("/")[2] for name in zipfile.ZipFile(tmp_path / "snakemake.zip").namelist()
    }
    assert {"grec-neg.md", "grec-neg.tex", "grec-neg.csv"} <= packed
