# Receipts decide what runs again. A job writes its own, and a dry run writes nothing under
# results/. docs/architecture.md explains the method.

import re
import shlex
import time

from regbench.pipeline.receipts import outdated as leftovers
from regbench.pipeline.receipts import checking as receipts
from regbench.pipeline.receipts.call import Call
from regbench.pipeline.receipts.code import PACKAGE
from regbench.pipeline.receipts.digests import CACHE, Digests

DIGESTS = Digests(CACHE)
JOB = "{params.command} {threads} {log:q}"
CALLS = {}  # the jobs of this run, by their receipts
DUE = {}  # those of them whose receipts did not hold
JOB_OF_RULE = {}

# Newer than every output, and with new content, since Snakemake also compares checksums.
STARTED = Path(".snakemake/regbench-started")
if workflow.is_main_process:
    STARTED.parent.mkdir(exist_ok=True)
    STARTED.write_text(str(time.time_ns()))
    STARTED_AT = STARTED.stat().st_mtime


class unrecorded:
    """A param that reruns nothing: the mirror, or the device, though that can alter the rounding.

    Snakemake does not track a param that asks for `output`.
    """

    def __init__(self, value):
        self.value = value

    def __call__(self, wildcards, output):
        with plain_errors():
            return self.value(wildcards) if callable(self.value) else self.value


def files_of(item, wildcards):
    if callable(item):
        return files_of(item(wildcards), wildcards)
    if stood_for := getattr(item, "flags", {}).get("stands_for"):
        return [stood_for]
    if isinstance(item, str | Path):
        return [re.sub(r"{(\w+)}", lambda match: wildcards.get(match[1]), str(item))]
    return [file for part in item for file in files_of(part, wildcards)]


def call_of(rule_name, values):
    """The job that a rule makes of these wildcards, read off the rule itself."""
    declared, wildcards = getattr(rules, rule_name), Wildcards(fromdict=values)
    job, is_download = JOB_OF_RULE[rule_name]
    outputs = {name: files_of(item, wildcards)[0] for name, item in declared.output.items()}
    return Call(
        rule_name=rule_name,
        wildcards=values,
        job=job,
        inputs={n: files_of(item, wildcards) for n, item in declared.input.items() if n != "due"},
        receipt=outputs.pop("receipt"),
        outputs=outputs,
        settings={
            name: value(wildcards) if callable(value) else value
            for name, value in declared.params.items()
            if value is not command and not isinstance(value, unrecorded)
        },
        is_download=is_download,
    )


def is_real_run():
    """Not a dry run, a job on a cluster, or a command such as --lint."""
    return bool(workflow.executor_plugin) and workflow.is_main_process and not workflow.dryrun


def is_due(call):
    if not workflow.is_main_process:  # which has decided already
        return False
    if receipts.holds(call, DIGESTS):
        return False
    DUE[call.receipt] = call
    for path in receipts.altered_outputs(call, DIGESTS):
        note = f"Note: {path} was changed after it was made, so it is due again."
        if is_real_run():
            note += f" The changed one is kept as {leftovers.keep_copy(path, RESULTS)}."
        print(note, file=sys.stderr)
    times = [os.path.getmtime(path) for path in call.outputs.values() if os.path.exists(path)]
    if times and min(times) >= STARTED_AT:
        cause = "is out of date, but is dated in the future, so Snakemake would keep it"
        raise InputError(f"{cause}; delete it, or set the clock", next(iter(call.outputs.values())))
    return True


def unless_current(rule_name, job=None, is_download=False):
    """An input that is newer than the job's outputs, unless its receipt holds.

    The job is the module regbench.jobs.NAME, which by default is named as the rule is.
    """
    JOB_OF_RULE[rule_name] = job or rule_name, is_download

    @cache
    def due(values):
        with plain_errors():
            call = call_of(rule_name, dict(values))
            CALLS[call.receipt] = call
            return str(STARTED) if is_due(call) else ancient(str(STARTED))

    return lambda wildcards: due(tuple(wildcards.items()))


def command(wildcards, output):
    """Runs the job with the rule's inputs, outputs and params as its arguments."""
    call = CALLS[output.receipt]
    params = getattr(rules, call.rule_name).params.items()
    options = {n: value(wildcards, output) for n, value in params if isinstance(value, unrecorded)}
    line = msgspec.structs.replace(call, options=options).line()
    python = "python" if USES_CONDA else sys.executable
    return shlex.join([python, str(HOME / "scripts/job.py"), str(PACKAGE), line])
