import numpy as np
import pytest
from helpers import cli, cli_json
from studies import design, finish, join, new_study

from regbench.evaluation.anova import tukey
from regbench.human.analysis.comparison import signed_rank_p
from regbench.human.design.power import detectable_difference, simulated_scores
from regbench.human.server.app import create_app
from regbench.human.storage.study_store import PILOT_FILE, StudyStore

SIZE = {"systems": ["a", "b", "c"], "texts": 15, "lists": 3, "raters": 2, "alpha": 0.05}


@pytest.mark.parametrize("scale", ["likert", "slider"])
def test_the_analysis_finds_the_detectable_difference_four_times_in_five(scale):
    planned = design(scale, **SIZE)
    studies = simulated_scores(planned, 300, seed=2)
    assert studies.var() == pytest.approx(1, abs=0.05)
    studies[:, :, 0] += detectable_difference(planned)

    def is_significant(scores):
        if scale == "likert":
            return 3 * signed_rank_p((scores[:, 0] - scores[:, 1]).mean(axis=1)) < 0.05
        samples = {name: scores[:, number].ravel() for number, name in enumerate("abc")}
        letters = tukey(samples, 0.05, "all", "fluency")[1]
        return not set(letters["a"]) & set(letters["b"])

    assert np.mean(list(map(is_significant, studies))) == pytest.approx(0.8, abs=0.07)


def test_a_study_is_planned_before_it_exists(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    options = ["--hourly-rate", 9, "--minutes", 40, "--fee", 25]
    plan = cli_json("study", "plan", "grec-msr-reading", *options)
    assert (plan["raters"], plan["pay"], plan["cost"]) == (21, 6, 157.5)
    wider = cli_json("study", "plan", "grec-msr-reading", "--sd", 2 * plan["sd"])
    assert wider["detectable_difference"] == pytest.approx(2 * plan["detectable_difference"], 1e-3)
    assert "assumed" in wider["minutes_basis"]
    assert "the config has webnlg" in cli("study", "plan", "other").stderr
    assert list(tmp_path.iterdir()) == []


def test_a_frozen_study_is_planned_with_the_alpha_that_its_table_will_use(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    new_study(tmp_path / "studies/grec-msr", "slider", **SIZE)
    (tmp_path / "config.yaml").write_text("studies: {grec-msr: {alpha: 0.001, raters: 9}}")
    told = cli("study", "plan", "grec-msr").stdout
    assert ("at alpha 0.001" in told, "6, on 3 lists" in told) == (True, True)


def test_a_pilot_replaces_the_estimate_of_the_minutes(tmp_path):
    pilot = StudyStore(new_study(tmp_path / "s").folder, PILOT_FILE)
    assert "(counted)" in cli("study", "plan", pilot.folder).stdout
    client = create_app(pilot).test_client()
    finish(client, join(client, "me"))
    with pilot.transaction(writing=True) as sql:
        sql.execute("UPDATE raters SET started = active - 30 * 60")
    plan = cli_json("study", "plan", pilot.folder, "--hourly-rate", 10)
    assert (plan["minutes"], plan["cost"]) == (30, 10)
