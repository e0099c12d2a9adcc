# What happens when a run ends: outdated files are set aside, and the user is told the outcome.

import atexit
from contextlib import chdir

from regbench.pipeline import raw_files


def holds_now(call):
    try:
        return receipts.holds(call, DIGESTS)
    except InputError:
        return False


def is_current(path, receipt):
    if call := CALLS.get(str(path)):
        return not DUE or holds_now(call)
    if not (receipt.rule_name in JOB_OF_RULE and project.asks_for(receipt.wildcards)):
        return False
    try:
        return holds_now(call_of(receipt.rule_name, receipt.wildcards))
    except InputError:
        return False


@cache
def set_leftovers_aside():
    raw_files.forget_listings()  # downloads may have arrived since
    if moved := leftovers.set_aside(RESULTS, is_current):
        print(
            f"Note: {len(moved)} files are not of today's config, data and code, and were moved to "
            f"{RESULTS}/outdated/.",
            file=sys.stderr,
        )


def say_where_results_are():
    start = ": start with report.html" if (RESULTS / "report.html").exists() else ""
    print(f"The results are in {RESULTS}/{start}.", file=sys.stderr)


def explain_failure():
    """Repeat each job's own error last, where the user looks."""
    for file in sorted((RESULTS / "logs").rglob("*.log")):
        error = re.search("^Error: .*(\n  .*)*", file.read_text(errors="replace"), re.MULTILINE)
        if error and file.stat().st_mtime >= STARTED_AT:
            print(f"\n{error[0]}\n(The log is {file}.)", file=sys.stderr)


def second_pass():
    """A change to test that alters what training must drop shows only once test has been read."""
    print("Note: other texts now repeat between the splits, so training is due.", file=sys.stderr)
    if Path(sys.argv[0]).stem not in ("snakemake", "__main__"):  # it was called through its API
        print("Error: run the workflow again to finish.", file=sys.stderr)
        os._exit(1)
    os.execv(sys.executable, [sys.executable, *sys.orig_argv[1:]])


@atexit.register
def at_the_very_end(folder=Path.cwd()):
    """Our `onsuccess` is not called in a module, beside a user's own, or with nothing to do."""
    with chdir(folder):  # Snakemake has left its --directory by now
        raw_files.forget_listings()
        has_succeeded = is_real_run() and CALLS and all(map(holds_now, DUE.values()))
        if has_succeeded:
            set_leftovers_aside()
        datasets = [call for call in CALLS.values() if call.inputs.get("dropped")]
        is_overtaken = has_succeeded and DUE and not all(map(holds_now, datasets))
        DIGESTS.save()
    if is_overtaken:
        second_pass()
