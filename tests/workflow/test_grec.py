import shutil

from helpers import SAMPLE
from workflows import configure, rows, run


def test_a_test_set_with_versions_and_the_row_of_the_corpus_texts(tmp_path):
    for version in ("a", "b"):
        shutil.copytree(SAMPLE / "grec-msr/dev", tmp_path / "c2" / version)
    corpus = {"path": str(SAMPLE / "grec-msr"), "test": "c2", "systems": ["base-1st"]}
    corpus["predictions"] = {"human": str(SAMPLE / "grec-msr/dev")}
    configure(tmp_path, {"grec-msr": corpus, "grec-neg": {}}, roles="rule")
    run(tmp_path, "results/tables/grec-msr.csv", "results/tables/grec-neg.csv")
    found = {
        (r["system"], r["metric"], r["subset"]): r
        for r in rows(tmp_path / "results/tables/grec-msr.csv")
    }
    human = found["human", "string_accuracy", "all"]
    assert (human["value"], human["split"], human["published_on"]) == ("100.0", "test", "C-2")
    assert [found["junlg", "nist", "all"][key] for key in ("value", "published")] == ["", "4.69"]
    assert (
        "waiting for the GREC-People corpus"
        in (tmp_path / "results/tables/grec-neg.md").read_text()
    )
