from types import SimpleNamespace

from regbench.report.pages.figures import _training_seconds
from regbench.report.section import MODELS


def test_a_damaged_or_missing_time_is_left_out(tmp_path):
    files = {
        "whole": "s\th:m:s\n2.5\t0:00:02\n",
        "empty": "",
        "notes": "my\nnotes\n",
        "cut": "s\nx",
    }
    (tmp_path / "benchmarks/c/train").mkdir(parents=True)
    for name, text in files.items():
        (tmp_path / f"benchmarks/c/train/{name}.tsv").write_text(text)
    models = [tmp_path / "c/models" / name for name in (*files, "none")]
    section = SimpleNamespace(files={MODELS: models}, stored_runs={})
    assert _training_seconds(section, tmp_path / "benchmarks") == {"whole": 2.5}
