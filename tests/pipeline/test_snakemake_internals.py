"""What `regbench.pipeline.snakemake.internals` assumes of Snakemake, tried on a toy workflow.

Run this under a new version of Snakemake before `pyproject.toml` allows that version.
"""

import json
import os
import re

import pytest
from workflows import run

pytestmark = pytest.mark.xdist_group("internals")
SNAKEFILE = """
import atexit, json, os
from pathlib import Path
from regbench.pipeline.progress import Job, Progress
from regbench.pipeline.snakemake import internals

engine, seen, events = internals.Engine(workflow), {}, []
atexit.register(lambda: Path("seen.json").write_text(json.dumps(seen | {"events": events})))
progress = Progress({}, 1)
seen.update(
    is_module=engine.is_module,
    has_prefix=engine.has_prefix,
    is_main_process=engine.is_main_process,
    uses_conda=engine.uses_conda,
    is_quiet=engine.is_quiet,
    on_cluster=engine.on_cluster,
    config_files=[path.name for path in engine.config_files],
    profile_config=engine.profile_config(),
    overrides=dict(engine.overrides(config)),
    cluster_options=engine.cluster_options("make"),
    limits=[engine.limit_resource(name, lambda: 7) for name in ("mem_mb", "gpu")],
)
engine.hide_counting()

def twice(run_jobs):
    seen["is_real_run"] = engine.is_real_run
    made = internals.rules_by_name(rules)["make"]
    seen["writes"] = [internals.writes(made, Path(name)) for name in ("a.txt", "a.log", "b.txt")]
    seen["env"] = internals.conda_env_of(made).name
    engine.prepare_local_run(is_locked=True)
    with engine.following(progress):
        run_jobs()
    seen["has_rate_limit"] = workflow.scheduler.job_rate_limiter is not None
    seen["finished"] = [job.seconds is not None for job in progress.jobs.values()]
    if engine.is_real_run:
        run_jobs()
        events.append("idle run has ended")
        Path("a.txt").unlink()
        run_jobs()

engine.around_execution(twice)
engine.after_planning(lambda: events.append("planned"))
engine.before_removal(lambda p, rule: events.append(f"{p} of {rule.name}: {os.path.exists(p)}"))

onstart:
    progress.jobs = {job.jobid: Job("", "", lambda: 1) for job in engine.jobs_to_run()}
    seen["at_once"] = engine.jobs_at_once()

rule make:
    output: "a.txt"
    log: "a.log"
    conda: "env.yaml"
    shell: "ls .snakemake/locks >{log}; touch {output}"
"""


def started(folder, *options, name="Snakefile"):
    (folder / name).write_text(SNAKEFILE)
    (folder / "env.yaml").write_text("dependencies: []")
    output = run(folder, *options, module=["snakemake"])
    return json.loads((folder / "seen.json").read_text()) | {"output": output}


@pytest.fixture(scope="module")
def local(tmp_path_factory):
    folder = tmp_path_factory.mktemp("local")
    (folder / "mine.yaml").write_text("from_file: 1")
    options = "--cores 2 --jobs 2 --resources mem_mb=500 --configfile mine.yaml --config key=1"
    return started(folder, *options.split()) | {"locks": (folder / "a.log").read_text()}


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cluster")
    (folder / "profile").mkdir()
    (folder / "profile/config.yaml").write_text(
        "executor: slurm\njobs: 5\nconfig: [gpu=true]\nset-resources: {make: {gres: 'gpu:1'}}"
    )
    return started(folder, *"--dry-run --profile profile --config key=1 --quiet all".split())


def test_what_the_command_line_and_a_profile_say(local, cluster):
    assert (local["on_cluster"], cluster["on_cluster"]) == (False, True)
    assert (local["is_quiet"], cluster["is_quiet"]) == (False, True)
    assert (local["is_main_process"], local["uses_conda"]) == (True, False)
    assert (local["config_files"], local["overrides"]) == (["mine.yaml"], {"key": 1})
    assert (local["profile_config"], cluster["profile_config"]) == ({}, {"gpu": "true"})
    assert (local["cluster_options"], cluster["cluster_options"]) == ([], ["gpu:1"])


def test_a_resource_is_limited_only_if_the_user_has_not(local):
    assert local["limits"] == [500, 7]


def test_execution_can_be_wrapped_and_repeated_and_tells_a_dry_run(local, cluster):
    assert (local["is_real_run"], cluster["is_real_run"]) == (True, False)
    assert cluster["events"] == ["planned"]
    assert [event for event in local["events"] if " of " not in event] == [
        *("planned", "planned", "idle run has ended", "planned")
    ]


def test_each_output_and_log_is_shown_before_it_is_deleted(local):
    assert local["events"][:3] == ["planned", "a.txt of make: False", "a.log of make: False"]
    assert local["events"][-1] == "a.log of make: True"


def test_its_lock_and_its_rate_limit_can_be_turned_off(local):
    assert (local["locks"], local["has_rate_limit"]) == ("", False)


def test_its_log_tells_of_each_job_and_its_counting_can_be_hidden(local):
    assert (local["finished"], local["at_once"]) == ([True], 2)
    assert "rule make:" in local["output"]
    assert not any(line in local["output"] for line in ("steps (100%)", "Select jobs", "Job stats"))


def test_a_rule_knows_its_files_and_its_env(local):
    assert (local["writes"], local["env"]) == ([True, True, False], "env.yaml")


def test_a_module_its_prefix_and_its_rules_own_names(tmp_path, local):
    (tmp_path / "Snakefile").write_text(
        "module m:\n    snakefile: 'm.smk'\n    prefix: 'out'\n\nuse rule * from m as m_*\n"
    )
    seen = started(tmp_path, "--dry-run", "m_make", name="m.smk")
    assert (seen["is_module"], seen["has_prefix"], seen["env"]) == (True, True, "env.yaml")
    assert (local["is_module"], local["has_prefix"]) == (False, False)


ANCIENT = """
from regbench.pipeline.snakemake.internals import Engine

if config["mended"]:
    Engine(workflow).look_past_ancient_inputs()

rule last:
    input: "middle", "setting"
    output: touch("last")

rule middle:
    input: ancient("first")
    output: touch("middle")

rule first:
    input: "source"
    output: touch("first")
"""


@pytest.mark.parametrize("mended", [False, True])
def test_a_due_job_behind_an_ancient_input_is_missed_unless_that_is_mended(tmp_path, mended):
    (tmp_path / "Snakefile").write_text(ANCIENT)
    for age, name in enumerate(["source", "setting", "last", "middle", "first"]):
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (1e9 - age, 1e9 - age))
    plan = run(tmp_path, "--dry-run", "--config", f"mended={mended}", module=["snakemake"])
    assert sorted(re.findall(r"rule (\w+):", plan)) == ["first", "last"][: 1 + mended]
