# Receipts decide what runs again. A job writes its own; nothing here writes under results/ before
# the jobs start. docs/architecture.md explains the method.

import atexit
import re
import shlex
import time
from contextlib import chdir

from regbench.pipeline import leftovers, receipts
from regbench.pipeline.call import Call
from regbench.pipeline.code import PACKAGE
from regbench.pipeline.digests import CACHE, Digests

DIGESTS = Digests(CACHE)
JOB = "{params.command} {threads} {log:q}"
CALLS = {}  # the jobs of this run, by their receipts
DUE = []  # those of them whose receipts do not hold
ALTERED = []  # outputs that were changed after they were made
JOB_OF_RULE = {}

# Newer than every output, and with new content, since Snakemake also compares checksums.
STARTED = Path(".snakemake/regbench-started")
if workflow.is_main_process:
    STARTED.parent.mkdir(exist_ok=True)
    STARTED.write_text(str(time.time_ns()))
    STARTED_AT = STARTED.stat().st_mtime


class unrecorded:
    """A param that changes no result. Snakemake does not track one that asks for `output`."""

    def __init__(self, value):
        self.value = value

    def __call__(self, wildcards, output):
        with plain_errors():
            return self.value(wildcards) if callable(self.value) else self.value


def files_of(item, wildcards):
    if callable(item):
        return files_of(item(wildcards), wildcards)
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


def is_due(call):
    if not workflow.is_main_process:  # which has decided already
        return False
    if receipts.holds(call, DIGESTS):
        return False
    DUE.append(call)
    for path in receipts.altered_outputs(call, DIGESTS):
        ALTERED.append(path)
        print(f"Note: {path} was changed after it was made, so it is due again.", file=sys.stderr)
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


def keep_altered_outputs():
    DIGESTS.save()  # for the jobs
    leftovers.keep_copies(ALTERED, RESULTS)
    if ALTERED:
        print(f"Note: the changed files are kept in {RESULTS}/outdated/.", file=sys.stderr)


def overtaken():
    """The datasets that were current when the run began, but whose repeats have changed since."""
    return [
        call
        for call in CALLS.values()
        if call.inputs.get("dropped") and call not in DUE and not receipts.holds(call, DIGESTS)
    ]


def is_current(path, receipt):
    if str(path) in CALLS and not receipt.inputs.get("dropped"):  # this run has just seen to it
        return True
    if not (receipt.rule_name in JOB_OF_RULE and project.asks_for(receipt.wildcards)):
        return False
    try:
        return receipts.holds(call_of(receipt.rule_name, receipt.wildcards), DIGESTS)
    except InputError:
        return False


def set_leftovers_aside():
    if moved := leftovers.set_aside(RESULTS, is_current):
        print(
            f"Note: {len(moved)} files are not of today's config, data and code, and were moved to "
            f"{RESULTS}/outdated/.",
            file=sys.stderr,
        )


def second_pass():
    """A change to test that alters what training must drop shows only once test has been read."""
    print("Note: other texts now repeat between the splits, so training is due.", file=sys.stderr)
    if Path(sys.argv[0]).stem not in ("snakemake", "__main__"):  # it was called through its API
        print("Error: run the workflow again to finish.", file=sys.stderr)
        os._exit(1)
    os.execv(sys.executable, [sys.executable, *sys.orig_argv[1:]])


@atexit.register
def at_the_very_end(folder=Path.cwd()):
    """Snakemake calls no `onsuccess` in a module, or if nothing was to be done."""
    was_real_run = workflow.executor_plugin and workflow.is_main_process and not workflow.dryrun
    with chdir(folder):  # it has left its --directory by now
        if was_real_run and CALLS and not DUE and not IS_MODULE:
            set_leftovers_aside()
        is_unfinished = was_real_run and DUE and overtaken()
        has_succeeded = is_unfinished and all(receipts.holds(call, DIGESTS) for call in DUE)
        DIGESTS.save()
    if is_unfinished and has_succeeded:
        second_pass()
