# What happens when a run ends: outdated files are set aside, and the user is told the outcome.

import atexit
import threading
from contextlib import chdir

from regbench.pipeline.receipts import raw_files
from regbench.report.headline import headline  # now, since its code may change during the run

HAS_ENDED_WELL = threading.Event()
SET_ASIDE = []  # by this run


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
        SET_ASIDE.extend(RESULTS / leftovers.OUTDATED / path.relative_to(RESULTS) for path in moved)
        print(
            f"Note: {len(moved)} files are not of today's config, data and code, and were moved to "
            f"{RESULTS}/outdated/.",
            file=sys.stderr,
        )


def notice_idle_run(record):
    """A filter on Snakemake's logger. With nothing to do, Snakemake calls no `onsuccess`."""
    if str(record.msg).startswith("Nothing to be done") and not IS_MODULE:
        HAS_ENDED_WELL.set()
    return True


logger.addFilter(notice_idle_run)


def compared_in_this_run():
    """A run that stops short, as with --until, may have planned a comparison and not made it."""
    comparisons = [
        Path(c.outputs["comparison"]) for c in CALLS.values() if "comparison" in c.outputs
    ]
    for corpus in project.available:
        comparison = RESULTS / corpus / f"comparison/{SCORED_SPLIT}.json"
        if comparison in comparisons and comparison.exists():
            yield corpus, comparison


def show_outcome():
    """The headline scores, and last where to find the rest."""
    if compared := dict(compared_in_this_run()):
        sections = scores_plan(project, compared, DIGESTS).sections
        print(f"\n{headline(sections)}\n", file=sys.stderr)
    print(f"The results are in {RESULTS}/.", file=sys.stderr)
    if (report := RESULTS / "report.html").exists():
        print(f"Open the report in a browser: {report.absolute()}", file=sys.stderr)


def fail_if_made_in_vain():
    """What this very run made is outdated only if something changed under it."""
    if any(STARTED_AT <= path.stat().st_mtime <= time.time() for path in SET_ASIDE):
        print(
            "Error: the code or the data changed during the run, so some of its results are "
            "already out of date. Run the workflow again to finish.",
            file=sys.stderr,
        )
        os._exit(1)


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
        is_quiet = any(level.name == "ALL" for level in workflow.output_settings.quiet or ())
        DIGESTS.save()
        if HAS_ENDED_WELL.is_set() and is_real_run() and not is_overtaken:
            fail_if_made_in_vain()
            if not is_quiet:
                show_outcome()
    if is_overtaken:
        second_pass()
