"""What the guides' snippets for a system and a corpus lead to, and what goes wrong with them."""

import json
import re
import shutil

import pytest
import yaml
from helpers import ROOT, SAMPLE, cli, cli_json, raw
from manual_pages import texts
from tiny_bert import tiny_bert
from tiny_t5 import tiny_t5
from workflows import configure, rows, run

from regbench.corpora.formats.jsonl.reader import read_jsonl
from regbench.errors import InputError
from regbench.pipeline.config.loading import merged

HANDED_IN, CLASS = map(yaml.safe_load, texts("guides/your-system.md", "yaml"))
(CORPUS,) = map(yaml.safe_load, texts("guides/your-corpus.md", "yaml"))
(SCRIPT,) = texts("guides/your-system.md", "python")
WEBNLG = {"path": "webnlg", "entities": str(SAMPLE / "webnlg-entities"), "systems": ["rreg-s"]}
LINE = texts("files.md", "json")[0].strip()


def test_a_system_each_way_and_a_corpus_reach_the_tables_and_the_report(tmp_path, monkeypatch):
    shutil.copytree(SAMPLE / "webnlg", tmp_path / "webnlg")
    shutil.copytree(SAMPLE / "gum", tmp_path / "my-corpus")
    shutil.copy(ROOT / "examples/last_name.py", tmp_path)
    configure(tmp_path, {"webnlg": WEBNLG}, roles="rule")
    run(tmp_path, "results/webnlg/export")
    exported = (tmp_path / "results/webnlg/export/test.jsonl").read_text()
    assert '"gold"' not in exported
    assert not any("text" in json.loads(line) for line in exported.splitlines())
    monkeypatch.chdir(tmp_path)
    exec(SCRIPT, {})
    answers = [tuple(row.values()) for row in rows(tmp_path / "mine.csv")]
    other = "".join(f"{text.upper().replace(',', ' ,')}\t{i}\r\n" for i, text, _ in answers[::-1])
    (tmp_path / "mine.tsv").write_text("\ufeffprediction\tid\r\n" + other, newline="")
    scored = cli_json("score", "mine.tsv", "--corpus", "webnlg")
    assert cli_json("score", "mine.csv", "--corpus", "webnlg") == scored
    (tmp_path / "results/webnlg/dataset/profiles.json").unlink()
    unchecked = cli("score", "mine.csv", "--corpus", "webnlg")
    assert (unchecked.exit_code, "export:" in unchecked.stdout) == (0, False)
    assert "only partly built" in unchecked.stderr
    (tmp_path / "part.tsv").write_text("id\tprediction\nNA\tnull\n" + f"{answers[0][0]}\tx\n" * 2)
    refusal = cli("score", "part.tsv", "--corpus", "webnlg").stderr
    assert re.search(
        r"59 ids are missing .*; 1 id is not in this split \(NA\); 1 id is repeated", refusal
    )

    site = tmp_path / "site/theirs-1.dist-info"
    site.mkdir(parents=True)
    (site / "METADATA").write_text("Name: theirs\nVersion: 1\n")
    (site / "entry_points.txt").write_text("[regbench.systems]\ntheirs = theirs:LastName\n")
    shutil.copy(ROOT / "examples/last_name.py", site.parent / "theirs.py")
    settings = merged(merged(merged({"corpora": {"webnlg": WEBNLG}}, HANDED_IN), CLASS), CORPUS)
    settings |= {"only": ["webnlg", "mine"], "evaluation": {}}
    settings["corpora"]["webnlg"]["systems"] = ["last-name", "theirs", "plm", "hybrid"]
    small = {"iterations": 10, "context_models": 1, "components": 8}
    settings["systems"]["hybrid"] = small | {"model": str(tiny_bert(tmp_path / "bert"))}
    settings["systems"]["plm"] = {"model": str(tiny_t5(tmp_path / "t5")), "max_length": 3}
    settings["corpora"]["webnlg"]["predictions"]["bare"] = "mine.tsv"
    settings["corpora"]["mine"] |= {"systems": ["rreg-s"], "licensed": True}
    settings["plugins"]["last-name"]["title"] = "<b>Last</b> & name"
    configure(tmp_path, **settings, roles="rule")
    path = {"PYTHONPATH": str(site.parent)}
    run(
        tmp_path,
        "results/tables/table2.csv",
        "results/tables/mine.csv",
        "results/method.tex",
        "results/report.html",
        **path,
    )
    found = {
        r["system"]: float(r["value"])
        for r in rows(tmp_path / "results/tables/table2.csv")
        if r["metric"] == "accuracy"
    }
    assert found["mine"] == found["bare"] == pytest.approx(scored["accuracy"], abs=1e-3)
    assert {"plm", "hybrid"} <= set(found)
    for file in ("tables/table2.md", "method.tex", "report.html"):
        said = (tmp_path / "results" / file).read_text()
        assert all(f"{title} has a pretrained model" in said for title in ("PLM", "Hybrid")), file
    assert found["last-name"] == found["theirs"] != found["mine"]
    assert (
        scored["signature"].partition("|regbench")[0]
        in (tmp_path / "results/report.html").read_text()
    )
    page = (tmp_path / "results/report.html").read_text()
    assert ('id="corpus-mine"' in page, "weavers" in page, "<b>Last</b>" in page) == (
        True,
        False,
        False,
    )
    assert "set share_licensed" in run(tmp_path, "results/mine/export", succeeds=False, **path)

    file = tmp_path / "webnlg/train/sample.xml"
    file.write_text(file.read_text().replace(">Brellin<", ">Odo<"))
    output = run(tmp_path, "results/webnlg/predictions/test/bare.tsv", succeeds=False, **path)
    assert "mine.tsv: was handed in before the data changed" in output
    monkeypatch.syspath_prepend(site.parent)
    assert "the data has changed" in cli("score", "mine.csv", "--corpus", "webnlg").stderr


def test_the_documented_json_line():
    (document,) = read_jsonl([raw("\ufeff" + LINE + "\r\n\r\n")]).documents
    assert document.filled(document.gold_texts()).strip() == "She left."


@pytest.mark.parametrize(
    ("second", "message"),
    [
        (LINE.replace("Ada Venn", "Bo Venn"), "the document id 'd1' must be"),
        (
            LINE.replace("d1", "d2").replace('"entity": "ada"', '"entity": "bo"'),
            "slot d2:1 names bo",
        ),
        (LINE.replace('"role"', '"roll"'), "unknown field `roll`"),
        (LINE.replace("d1", "d2").replace("Ada Venn", " "), "ada has an empty label"),
        (LINE[:40], "is not valid JSON"),
        ('{"version": 2}', "format version 2"),
    ],
)
def test_faults_in_json_lines(second, message):
    with pytest.raises(InputError, match=f"^a.jsonl, line 2: .*{message}"):
        read_jsonl([raw(f"{LINE}\n{second}", "a.jsonl")])
