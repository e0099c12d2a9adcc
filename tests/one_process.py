"""Making targets with all their jobs in one process, which saves each job its imports.

Snakemake plans the jobs, so the rules are tested too. What it does while it runs is not.
"""

import shlex
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

from workflows import ENVIRONMENT, run

from regbench.jobs.entry import perform
from regbench.pipeline.receipts.call import Call


def make(folder, *arguments):
    plan = run(folder, *arguments, "--dry-run", "--printshellcmds")
    subprocess.run(
        [sys.executable, __file__], input=plan, text=True, cwd=folder, env=ENVIRONMENT, check=True
    )


def perform_all(plan):
    commands = [shlex.split(line) for line in plan.splitlines() if "scripts/job.py" in line]
    jobs = [(Call.parse(words[-3]), Path(words[-1])) for words in commands]
    makers = {path: n for n, (call, _) in enumerate(jobs) for path in call.outputs.values()}
    needs = {
        n: {makers[path] for paths in call.inputs.values() for path in paths if path in makers}
        for n, (call, _) in enumerate(jobs)
    }
    for call, log in (jobs[n] for n in TopologicalSorter(needs).static_order()):
        log.parent.mkdir(parents=True, exist_ok=True)
        log.touch()
        perform(call, 1, log)


if __name__ == "__main__":
    perform_all(sys.stdin.read())
