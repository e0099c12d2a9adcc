"""The object behind regbench's Snakefile: its config, its receipts, and the course of a run."""

import json
import os
import shlex
import sys
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec
from snakemake.io import ancient
from snakemake.iocontainers import Wildcards

from regbench.errors import InputError
from regbench.pipeline import fork_server, locks, machine
from regbench.pipeline.config.fix_files import check_fixes
from regbench.pipeline.config.loading import check_file_name, load_config, merged
from regbench.pipeline.config.project import Project
from regbench.pipeline.config.shape import Config
from regbench.pipeline.expected_times import Planned, described_jobs
from regbench.pipeline.outcome import outcome
from regbench.pipeline.paths import Download, workflow_home
from regbench.pipeline.placement import Placement
from regbench.pipeline.progress import Progress
from regbench.pipeline.receipts.call import Call
from regbench.pipeline.receipts.code import PACKAGE
from regbench.pipeline.receipts.digests import CACHE, Digests
from regbench.pipeline.rule_inputs.data import language_code
from regbench.pipeline.run import STARTED, Run, say
from regbench.pipeline.snakemake import internals
from regbench.pipeline.snakemake.directives import (
    OfWildcards,
    bound,
    files_of,
    plain_errors,
    unrecorded,
    users_files,
)
from regbench.pipeline.software import current_commit
from regbench.systems.progress import SHOWN_BY_WORKFLOW

_FEWEST_FORKED_JOBS = 30  # with fewer, the server's own imports cost more than they save


def _layered_config(engine: internals.Engine, config: dict[str, Any]) -> Config:
    if engine.is_module:
        if engine.has_prefix:
            raise InputError("regbench takes no `prefix`: its paths start from the working folder")
        return load_config(workflow_home(), [], config, as_module=True)
    check_file_name(workflow_home(), engine.read_config_files)
    overrides = merged(engine.profile_config(), engine.overrides(config))
    return load_config(workflow_home(), engine.config_files, overrides)


class Workflow:
    def __init__(self, workflow: Any, rules: Any, config: dict[str, Any]) -> None:
        """Load the config and hook into the run. The arguments are the Snakefile's globals."""
        self._engine, self._rules = (engine := internals.Engine(workflow)), rules
        self._jobs: dict[str, tuple[str, bool]] = {}  # by rule: its module, and if it downloads
        self._due_inputs: dict[Any, Any] = {}
        self._until_the_end = ExitStack()
        self._shows_progress = engine.is_main_process and bool(os.environ.get(SHOWN_BY_WORKFLOW))
        self.digests = Digests(CACHE)
        with plain_errors():
            self.project = Project(_layered_config(engine, config))
            check_fixes(self.project)
            self._run = Run(self.project, self.digests)
            if engine.is_main_process:
                self._run.start()
        self.settings = json.loads(json.dumps(msgspec.to_builtins(self.project.config)))

        memory_limit = sys.maxsize
        if engine.is_main_process and not engine.on_cluster:
            memory_limit = engine.limit_resource("mem_mb", lambda: max(machine.memory_mb(), 1000))
            engine.limit_resource("gpu", lambda: len(machine.gpus()))
        self.placement = Placement(
            self.project, engine.on_cluster, memory_limit, engine.cluster_options
        )
        if engine.is_main_process:
            engine.around_execution(self._execute)
            engine.look_past_ancient_inputs()
            engine.after_planning(self._explain_plan)
            engine.before_removal(self._before_removal)
        if self._shows_progress:
            engine.hide_counting()

    # For the rules

    def of(self, function: Callable[..., Any], **fixed: Any) -> OfWildcards:
        """Make a function of wildcards from one whose arguments are named after them.

        It may also ask for `project` and `digests`, and for what is `fixed`.
        """
        return bound(function, {"project": self.project, "digests": self.digests} | fixed)

    def sources(self, function: Callable[..., Iterable[str]], **fixed: Any) -> OfWildcards:
        """Do as `of` does, for an input whose paths are downloads or the user's own."""
        paths = self.of(function, **fixed)
        return lambda wildcards: [
            str(path) if isinstance(path, Download) else users_files([path])[0]
            for path in paths(wildcards)
        ]

    def unless_current(
        self, rule_name: str, job: str = "", is_download: bool = False
    ) -> OfWildcards:
        """Make an input that is newer than the job's outputs, unless the job's receipt holds.

        `job` is a module of regbench.jobs, which by default is named as the rule is.
        """
        self._jobs[rule_name] = job or rule_name, is_download

        def due(wildcards: Any) -> Any:
            key = rule_name, *wildcards.items()
            if key not in self._due_inputs:
                with plain_errors():
                    call = self._call_of(rule_name, dict(wildcards.items()))
                    self._run.calls[call.receipt] = call
                    # In a job on a cluster, the main process has decided already.
                    is_due = self._engine.is_main_process and self._run.is_due(call)
                self._due_inputs[key] = str(STARTED) if is_due else ancient(str(STARTED))
            return self._due_inputs[key]

        return due

    def command(self, wildcards: Any, output: Any) -> str:
        """Make the command that runs a job on the rule's inputs, outputs and params."""
        call = self._run.calls[output.receipt]
        params = getattr(self._rules, call.rule_name).params.items()
        options = {
            n: value(wildcards, output) for n, value in params if isinstance(value, unrecorded)
        }
        line = msgspec.structs.replace(call, options=options, commit=current_commit()).line()
        python = "python" if self._engine.uses_conda else sys.executable
        return shlex.join([python, str(workflow_home() / "scripts/job.py"), str(PACKAGE), line])

    def show_progress(self) -> None:
        """Start the line of progress, if `regbench run` has asked for it."""
        if not self._shows_progress:
            return
        planned = {
            job.jobid: Planned(
                job.rule.name,
                job.wildcards_dict,
                Path(job.log[0]) if job.log else None,
                self._run.calls.get(str(job.output.get("receipt"))),
            )
            for job in self._engine.jobs_to_run()
        }
        progress = Progress(described_jobs(planned, self.placement), self._engine.jobs_at_once())
        say(f"Jobs to run: {len(planned)}. Their logs are in {self.project.results}/logs/.")
        self._until_the_end.enter_context(self._engine.following(progress))
        self._until_the_end.callback(progress.stop)
        progress.show(sys.stderr)

    def _call_of(self, rule_name: str, values: dict[str, str]) -> Call:
        """Read off a rule which job it makes of these wildcards."""
        declared, wildcards = getattr(self._rules, rule_name), Wildcards(fromdict=values)
        job, is_download = self._jobs[rule_name]
        outputs = {name: files_of(item, wildcards)[0] for name, item in declared.output.items()}
        in_conda = self._engine.uses_conda
        settings = {
            name: value(wildcards) if callable(value) else value
            for name, value in declared.params.items()
            if name != "command" and not isinstance(value, unrecorded)
        }
        if not is_download and (languages := language_code(self.project, values)):
            settings["code"] = [*settings.get("code", ()), *languages]
        return Call(
            rule_name=rule_name,
            wildcards=values,
            job=job,
            inputs={
                n: files_of(item, wildcards) for n, item in declared.input.items() if n != "due"
            },
            receipt=outputs.pop("receipt"),
            outputs=outputs,
            settings=settings,
            results=str(self.project.results),
            benchmark="".join(files_of(declared.benchmark or (), wildcards)),
            environment=self.digests.path(internals.conda_env_of(self._declared[rule_name]))
            if in_conda
            else "",
            is_download=is_download,
        )

    # The course of a run

    def _execute(self, run_jobs: Callable[[], None]) -> None:
        with plain_errors(), ExitStack() as held:
            self._run.check_inputs(self._is_output)
            if not self._engine.is_real_run:
                run_jobs()
                return
            self._run.check_writable()
            is_locked = held.enter_context(locks.claim(self.project.results))
            if not self._engine.on_cluster:
                self._engine.prepare_local_run(is_locked)
            if self.project.stored.is_wanted and not self.project.stored.is_required:
                self._check_data_for_stored_runs(run_jobs)
            self._run_explaining_failures(run_jobs)
            if self._run.needs_second_pass():
                say("Note: other texts now repeat between the splits, so training is due.")
                self._plan_anew()
                self._run_explaining_failures(run_jobs)
            self._run.tidy_up(self._call_if_declared)
            if not (self._engine.is_quiet or self._engine.is_module):
                say(outcome(self._run))

    def _plan_anew(self) -> None:
        self._due_inputs.clear()
        self._run.start()

    def _check_data_for_stored_runs(self, run_jobs: Callable[[], None]) -> None:
        """Build the datasets first, since only they can show which stored runs still fit."""
        stored = self.project.stored
        stored.check_data(False)
        with self._engine.only_until(self._declared["digest"]):
            self._run_explaining_failures(run_jobs)
            if self._run.needs_second_pass():
                self._plan_anew()
                self._run_explaining_failures(run_jobs)
        stored.check_data(True)
        self._run.calls.clear()
        self._plan_anew()

    def _run_explaining_failures(self, run_jobs: Callable[[], None]) -> None:
        try:
            with self._until_the_end:
                run_jobs()
        except Exception:
            for failure in self._run.failures():  # last, where the user looks
                say(failure)
            raise

    def _call_if_declared(self, rule_name: str, values: dict[str, str]) -> Call | None:
        try:
            return self._call_of(rule_name, values) if rule_name in self._declared else None
        except SystemExit:  # from `plain_errors`: today's config refuses this job
            return None

    @cached_property
    def _declared(self) -> dict[str, Any]:
        """Our rules by their own names, less any that a module's user has left out."""
        rules = internals.rules_by_name(self._rules)
        return {name: rules[name] for name in self._jobs if name in rules}

    def _explain_plan(self) -> None:
        for reason in self._run.reasons():
            say(reason)
        self.digests.save()  # for the jobs
        if self._is_worth_forking():
            address = self._until_the_end.enter_context(fork_server.started())
            os.environ[fork_server.ADDRESS] = address
            self._until_the_end.callback(os.environ.pop, fork_server.ADDRESS)

    def _is_worth_forking(self) -> bool:
        """Say whether this is the sample, run here. Real jobs keep their own memory and threads."""
        engine = self._engine
        return (
            self.project.config.preset == "sample"
            and sys.platform == "linux"  # elsewhere, the libraries do not survive a fork
            and engine.is_real_run
            and not (engine.on_cluster or engine.uses_conda or fork_server.ADDRESS in os.environ)
            and len(engine.jobs_to_run()) >= _FEWEST_FORKED_JOBS
        )

    def _before_removal(self, path: str, rule: Any) -> None:
        if rule in self._declared.values():
            self._run.before_removal(path)

    def _is_output(self, path: Path) -> bool:
        rules = (rule for name, rule in self._declared.items() if not self._jobs[name][1])
        return any(internals.writes(rule, path) for rule in rules)
