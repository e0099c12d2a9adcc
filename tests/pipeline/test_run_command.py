"""What `regbench run` hands to Snakemake. No workflow is started."""

from helpers import cli
from snakemake.cli import get_argument_parser

from regbench.systems.progress import SHOWN_BY_WORKFLOW


def test_a_target_after_two_dashes_is_not_taken_for_a_config_file(tmp_path, monkeypatch):
    calls = []
    monkeypatch.setattr("regbench.cli.run._snakemake", calls.append)
    monkeypatch.setenv(SHOWN_BY_WORKFLOW, "")  # so that what the command sets is undone
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.yaml").write_text("preset: sample\n")
    target = "results/sample/tables/webnlg.md"

    assert cli("run", "--configfile", "mine.yaml", "--", target).exit_code == 0
    [arguments] = calls
    parsed = get_argument_parser().parse_args(arguments)
    assert (list(map(str, parsed.configfile)), parsed.targets) == (["mine.yaml"], [target])


def test_a_configfile_that_snakemake_cannot_decode_is_refused(tmp_path, monkeypatch):
    monkeypatch.setenv(SHOWN_BY_WORKFLOW, "")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.yaml").write_text("seeds: [1]\n", "utf-16")
    result = cli("run", "--configfile", "mine.yaml")
    assert (result.exit_code, "mine.yaml: is not in UTF-8" in result.output) == (1, True)


def test_a_target_that_would_be_taken_for_a_setting_is_refused(tmp_path, monkeypatch):
    monkeypatch.setenv(SHOWN_BY_WORKFLOW, "")
    monkeypatch.chdir(tmp_path)
    result = cli("run", "--config", "preset=sample", "results/a.md")
    assert (result.exit_code, "results/a.md is not KEY=VALUE" in result.output) == (1, True)
