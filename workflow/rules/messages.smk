# What a run says when it ends.


def say_where_results_are():
    start = ": start with report.html" if (RESULTS / "report.html").exists() else ""
    print(f"The results are in {RESULTS}/{start}.", file=sys.stderr)


def explain_failure():
    """Repeat each job's own error last, where the user looks."""
    for file in sorted((RESULTS / "logs").rglob("*.log")):
        error = re.search("^Error: .*(\n  .*)*", file.read_text(errors="replace"), re.MULTILINE)
        if error and file.stat().st_mtime >= STARTED_AT:
            print(f"\n{error[0]}\n(The log is {file}.)", file=sys.stderr)
