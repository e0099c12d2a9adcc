# Loads the config and the plan, and adapts the plan's jobs to Snakemake's directives.
#
# The plan (`regbench.pipeline`) says what each job reads and stamps it with a digest of that. The
# rules say what it writes, and where and with which resources it runs.

import atexit
import os
import re
import shlex
import sys
import time
from pathlib import Path

from msgspec.structs import replace

from regbench.pipeline import locks, machine
from regbench.errors import InputError
from regbench.pipeline import resources as costs
from regbench.pipeline.digests import PACKAGE, Digests
from regbench.pipeline.loading import load_config
from regbench.pipeline.plan import Plan
from regbench.pipeline.systems import RUN_SUFFIX

HOME = Path(str(workflow.current_basedir)).resolve().parent.parent
STARTED = time.time()
SHELL = "{params.command} {threads} {log:q}"
ON_CLUSTER = workflow.resource_settings.nodes is not None or workflow.remote_exec
USES_CONDA = any(m.name == "CONDA" for m in workflow.deployment_settings.deployment_method)


def stop(error):
    print(f"Error: {error}", file=sys.stderr)
    sys.exit(1)


try:
    digests = Digests(Path(".snakemake/regbench-digests.json"))
    given = workflow.config_settings
    settings = load_config(HOME, given.configfiles, given.config)
    if ON_CLUSTER and settings.gpu == "auto":  # the submit host says nothing about the nodes
        settings = replace(settings, gpu=True)
    plan = Plan(settings, digests)
    plan.check()
except InputError as error:
    stop(error)
atexit.register(digests.save)
paths = plan.paths

IS_LOCAL = not ON_CLUSTER and workflow.is_main_process
RUNNING = locks.announce(clear_stale_locks=IS_LOCAL)
if plan.config.gpu is True:
    # Lets conda solve for the CUDA build on a host that has no GPU.
    os.environ.setdefault("CONDA_OVERRIDE_CUDA", "12.9")

# On one machine, start no more jobs than its memory and its GPUs allow.
MEMORY_LIMIT = sys.maxsize
if IS_LOCAL:
    if "mem_mb" not in workflow.resource_settings.resources:
        workflow.register_resource("mem_mb", max(machine.memory_mb(), 1000))
    MEMORY_LIMIT = workflow.global_resources["mem_mb"].value
    if "gpu" not in workflow.resource_settings.resources and (count := len(machine.gpus())):
        workflow.register_resource("gpu", count)


def one_of(names):
    return "|".join(map(re.escape, names)) or "(?!)"


wildcard_constraints:
    corpus=one_of(filter(plan.is_available, plan.corpora)),
    split="train|dev|test",
    run=f"[a-z0-9_-]+{RUN_SUFFIX}",


def inputs(job):
    def files(wildcards):
        try:
            planned = job(**wildcards)
        except InputError as error:
            stop(error)
        # Snakemake keeps a job's parameters in a record that a kill or a full disk can lose. As
        # a file, the stamp also makes an outdated output older than one of its inputs.
        mark = Path(paths.root, ".stamps", "@".join([job.__name__, *wildcards]))
        if job == plan.fetch:
            mark = Path(paths.download.format(source=f".{wildcards.source}.stamp"))
        mark /= "stamp"  # in its own folder: Snakemake may have listed a shared one already
        if workflow.is_main_process and not (mark.exists() and mark.read_text() == planned.stamp):
            mark.parent.mkdir(parents=True, exist_ok=True)
            mark.write_text(planned.stamp)
        return [*planned.inputs, str(mark)]

    return files


def stamp(job):
    return lambda wildcards: job(**wildcards).stamp


def command(job):
    # Snakemake does not track a parameter that is made from the outputs; the stamp stands for it.
    def line(wildcards, output):
        planned = job(**wildcards)
        python = "python" if USES_CONDA else sys.executable
        call = planned.call({name: str(path) for name, path in output.items()})
        return shlex.join([python, str(HOME / "scripts/job.py"), str(PACKAGE), planned.kind, call])

    return line


def env(name):
    own = name.endswith((".yaml", ".yml"))  # a plugin's
    return str(Path(name).resolve() if own else HOME / "envs" / f"{name}.yaml")


def log_file(name):
    return f"{paths.logs}/{name}.log"


def benchmark_file(name):
    return f"{paths.benchmarks}/{name}.tsv"


def input_mb(files):
    return sum(os.path.getsize(file) for file in files if os.path.isfile(file)) / 1e6


def memory(cost):
    def megabytes(wildcards, input, attempt):
        return min(costs.memory_mb(cost, input_mb(input), attempt), MEMORY_LIMIT)

    return megabytes


def minutes(cost, training=False):
    def runtime(wildcards, input, attempt):
        is_ours = training and isinstance(cost, str)
        settings = plan.settings(wildcards.corpus, wildcards.run) if is_ours else {}
        return costs.minutes(cost, input_mb(input), attempt, settings)

    return runtime


def finish():
    start = ": start with report.html" if Path(paths.report).exists() else ""
    print(f"The results are in {paths.root}/{start}.", file=sys.stderr)


def explain_failure():
    """Repeat each job's own error last, where the user looks."""
    for file in sorted(Path(paths.logs).rglob("*.log")):
        found = re.search("^Error: .*(\n  .*)*", file.read_text(errors="replace"), re.MULTILINE)
        if found and file.stat().st_mtime >= STARTED:
            print(f"\n{found[0]}\n(The log is {file}.)", file=sys.stderr)
