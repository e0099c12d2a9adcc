"""One run of the workflow: which jobs are due, and what becomes of the rest of `results/`."""

import os
import re
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path

from regbench import __version__
from regbench.errors import InputError
from regbench.pipeline.config.in_use import asks_for, named_paths
from regbench.pipeline.config.project import Project
from regbench.pipeline.receipts import raw_files
from regbench.pipeline.receipts.call import Call
from regbench.pipeline.receipts.checking import altered_outputs, code_of, holds, upgraded_libraries
from regbench.pipeline.receipts.code import code_digest
from regbench.pipeline.receipts.digests import Digests
from regbench.pipeline.receipts.keeping import OUTDATED, Keeper
from regbench.pipeline.receipts.libraries import installed_version
from regbench.pipeline.receipts.outdated import set_aside
from regbench.storage.receipts import Receipt, read_receipt

# Every start rewrites this file, so it is newer than every output. Due jobs have it as an input.
STARTED = Path(".snakemake/regbench-started")
CallOf = Callable[[str, dict[str, str]], Call | None]  # from a rule's name and its wildcards


def say(text: str) -> None:
    """Tell the user something, where Snakemake tells them its own."""
    print(text, file=sys.stderr, flush=True)


class Run:
    def __init__(self, project: Project, digests: Digests) -> None:
        self.project, self.digests, self.results = project, digests, project.results
        self.calls: dict[str, Call] = {}  # the jobs that Snakemake has considered, by receipt
        self._due: list[Call] = []
        self._keeper = Keeper(self.results, digests)
        self._started_at = 0.0

    def start(self) -> None:
        """Start a round of planning. Nothing under `results/` changes."""
        STARTED.parent.mkdir(exist_ok=True)
        STARTED.write_text(str(time.time_ns()))  # Snakemake also compares checksums
        self._started_at = STARTED.stat().st_mtime
        self._due, self._keeper = [], Keeper(self.results, self.digests)

    def is_due(self, call: Call) -> bool:
        """Say whether a job's receipt is missing, or no longer holds."""
        if holds(call, self.digests):
            return False
        self._due.append(call)
        times = [os.path.getmtime(path) for path in call.outputs.values() if os.path.exists(path)]
        if times and min(times) >= self._started_at:
            cause = "is out of date, but is dated in the future, so Snakemake would keep it"
            raise InputError(
                f"{cause}; delete it, or set the clock", next(iter(call.outputs.values()))
            )
        return True

    def reasons(self) -> list[str]:
        """Explain the jobs that are due although the user has changed no data and no setting."""
        notes = []
        upgrades: dict[str, Counter[str]] = defaultdict(Counter)
        for call in self._due:
            if not (receipt := read_receipt(Path(call.receipt))):
                continue
            for path in altered_outputs(receipt, self.digests):
                notes.append(f"Note: {path} was changed after it was made, so it is due again.")
            for name, old in upgraded_libraries(receipt).items():
                upgrades[f"{name} was {old} and is now {installed_version(name) or 'gone'}"][
                    call.rule_name
                ] += 1
            old = receipt.made_with.get("regbench", "an earlier version")
            is_other = old != __version__ and not call.is_download
            if is_other and receipt.code != code_digest(code_of(call), self.digests):
                upgrades[f"regbench was {old} and is now {__version__}"][call.rule_name] += 1
        for change, rules in upgrades.items():
            jobs = ", ".join(f"{rule} ({count})" for rule, count in sorted(rules.items()))
            notes.append(
                f"Note: {change}, so these jobs are due, with all that follows them: {jobs}."
            )
        return notes

    def _inputs_among_results(self) -> dict[Path, str]:
        """Return the config's paths that lead into the results folder, each with its key."""
        root = self.results.resolve()
        named = {Path(path).expanduser(): key for path, key in named_paths(self.project).items()}
        return {
            self.results / real.relative_to(root): key
            for path, key in named.items()
            for real in (path.resolve(), path.parent.resolve() / path.name)  # a link, and its goal
            if real.is_relative_to(root)
        }

    def check_inputs(self, is_output: Callable[[Path], bool]) -> None:
        """Refuse an input that lies where a job would replace it."""
        for path, key in self._inputs_among_results().items():
            if any(map(is_output, [path, *path.parents])):
                cause = (
                    f"the config names it in {key}, but the workflow writes its own output there"
                )
                raise InputError(f"{cause}; move it out of {self.results}/", path)

    def check_writable(self) -> None:
        """Refuse a results folder in which no job could write."""
        self.results.mkdir(parents=True, exist_ok=True)
        if not os.access(self.results, os.W_OK | os.X_OK):
            raise InputError("is read-only, so no result can be written", self.results)

    def before_removal(self, path: str) -> None:
        """Keep whatever is the user's at a path that Snakemake is about to delete for a job."""
        self._keeper.clear_the_way(Path(path))
        if (call := self.calls.get(path)) and call.benchmark:  # which is overwritten, not deleted
            self._keeper.clear_the_way(Path(call.benchmark))

    def needs_second_pass(self) -> bool:
        """Say whether a change to test has altered which texts the training sets must drop."""
        return bool(self._due) and any(
            self.digests.path(Path(path)) != digest
            for call in self.calls.values()
            if call.inputs.get("dropped") and (receipt := read_receipt(Path(call.receipt)))
            for path, digest in receipt.inputs.get("dropped", {}).items()
        )

    def tidy_up(self, call_of: CallOf) -> None:
        """Set outdated results aside. Fail if the code or the data changed during the run."""
        raw_files.forget_listings()  # downloads may have arrived since

        def is_current(path: Path, receipt: Receipt) -> bool:
            try:
                if call := self.calls.get(str(path)):
                    return not self._due or holds(call, self.digests)
                is_wanted = asks_for(self.project, receipt.wildcards)
                call = call_of(receipt.rule_name, receipt.wildcards) if is_wanted else None
                return call is not None and holds(call, self.digests)
            except InputError:
                return False

        moved = set_aside(self.results, is_current, self._inputs_among_results())
        self.digests.save()
        if moved:
            say(
                f"Note: {len(moved)} files are not of today's config, data and code, and were "
                f"moved to {self.results / OUTDATED}/."
            )
        if any(self._started_at <= path.lstat().st_mtime <= time.time() for path in moved):
            raise InputError(
                "the code or the data changed during the run, so some of its results are already "
                "out of date. Run the workflow again to finish."
            )

    def failures(self) -> list[str]:
        """Return the error of each job that failed in this run, from its log."""
        logs = sorted((self.results / "logs").rglob("*.log"))
        return [
            f"\n{error[0]}\n(The log is {log}.)"
            for log in logs
            if log.is_file() and log.stat().st_mtime >= self._started_at
            if (error := re.search("(?m)^Error: .*(\n  .*)*", log.read_text(errors="replace")))
        ]
