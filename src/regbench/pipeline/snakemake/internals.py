"""Everything that regbench needs of Snakemake and that its documented interface does not offer.

`tests/pipeline/test_snakemake_internals.py` tests each assumption that is made here, and
`pyproject.toml` allows only the versions of Snakemake that pass.
"""

import io
import json
import logging
import os
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, redirect_stderr, suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from snakemake import cli
from snakemake.io import _IOFile
from snakemake.logging import logger

from regbench.pipeline.progress import Progress

_PROFILE_CONFIG = "REGBENCH_PROFILE_CONFIG"
_COUNTING = {"job_started", "job_finished", "progress", "resources_info", "run_info"}
_CHATTER = (
    "Select jobs",
    "Assuming unrestricted",
    "Using shell",
    "Config file",
    "Conda environments: ignored",
)


class Engine:
    """Snakemake's `workflow`. Make it while the Snakefile is being read."""

    def __init__(self, workflow: Any) -> None:
        self._workflow, self._modifier = workflow, workflow.modifier
        self.is_module: bool = not workflow.modifier.is_main_snakefile()
        self.has_prefix = bool(workflow.modifier.path_modifier.prefix)
        self.is_main_process: bool = workflow.is_main_process  # and not a job on a cluster
        self.uses_conda = any(
            m.name == "CONDA" for m in workflow.deployment_settings.deployment_method
        )
        self.is_quiet = any(level.name == "ALL" for level in workflow.output_settings.quiet or ())
        self.config_files: list[Path] = list(
            workflow.config_settings.configfiles
        )  # of --configfile
        self.read_config_files = list(map(Path, workflow.configfiles))  # by any directive too

    # What a Snakefile is not told

    @cached_property
    def _command_line(self) -> Any:
        """Snakemake's options with those of its profiles, or None if it was called as a library."""
        with redirect_stderr(io.StringIO()), suppress(SystemExit):
            return cli.parse_args(sys.argv[1:])[1]
        return None

    @cached_property
    def on_cluster(self) -> bool:
        """Whether an executor submits the jobs. On one machine, --jobs only limits their number."""
        if self._workflow.remote_exec or self._workflow.resource_settings.nodes is None:
            return bool(self._workflow.remote_exec)
        return getattr(self._command_line, "executor", "") not in (None, "local", "dryrun", "touch")

    def profile_config(self) -> dict[str, Any]:
        """Return a profile's `config:`, which Snakemake drops whole if there is a --config."""
        if self.is_main_process:
            values = {}
            has_profile = "SNAKEMAKE_PROFILE" in os.environ or any("--prof" in w for w in sys.argv)
            if has_profile and (profiles := getattr(self._command_line, "profile", None)):
                values = cli.parse_config(cli.get_argument_parser(profiles).parse_args([]).config)
            os.environ[_PROFILE_CONFIG] = json.dumps(values)  # for the jobs on a cluster
        return dict(json.loads(os.environ.get(_PROFILE_CONFIG, "{}")))

    def overrides(self, config: Mapping[str, Any]) -> Mapping[str, Any]:
        """Return --config alone, or the whole `config` if an including Snakefile added to it."""
        settings = self._workflow.config_settings
        return settings.config if config == settings.overwrite_config else config

    def cluster_options(self, rule_name: str) -> list[str]:
        """Return the `gres` and `slurm_extra` that the profile gives a rule, as they were typed."""
        limits = self._workflow.resource_settings
        for_rule = limits.overwrite_resources.get(self._modifier.modify_rulename(rule_name), {})
        asked = dict(limits.default_resources or {}) | dict(for_rule)
        return [
            str(getattr(asked[k], "raw", asked[k])) for k in ("gres", "slurm_extra") if k in asked
        ]

    def limit_resource(self, name: str, default: Callable[[], int]) -> int:
        """Limit a resource unless the user has, and return the limit. A default of 0 sets none."""
        if name not in self._workflow.resource_settings.resources:
            if not (amount := default()):
                return 0
            self._workflow.register_resource(name, amount)
        return int(self._workflow.global_resources[name].value)

    @property
    def is_real_run(self) -> bool:
        """Whether jobs are really run. It is known once execution has begun."""
        return not (self._workflow.dryrun or self._workflow.touch)

    # Hooks. `onstart` and `onsuccess` are not called in a module, beside a user's own, in a dry
    # run or with nothing to do.

    def around_execution(self, wrapper: Callable[[Callable[[], None]], None]) -> None:
        """Have `wrapper` called with a function that plans and runs the jobs whenever called."""
        execute = self._workflow.execute

        def wrapped(executor_plugin: Any, *arguments: Any, **options: Any) -> None:
            self._workflow._executor_plugin = executor_plugin  # as `execute` is about to
            wrapper(lambda: execute(executor_plugin, *arguments, **options))

        self._workflow.execute = wrapped

    @contextmanager
    def only_until(self, rule: Any) -> Iterator[None]:
        """Have a run stop at the jobs of one rule, as --until does, and not call `onsuccess`."""
        workflow, settings = self._workflow, self._workflow.dag_settings
        usual = settings.until, workflow._onstart, workflow._onsuccess
        settings.until = frozenset([rule.name])
        workflow._onstart = workflow._onsuccess = lambda log: None
        try:
            yield
        finally:
            settings.until, workflow._onstart, workflow._onsuccess = usual

    def after_planning(self, callback: Callable[[], None]) -> None:
        """Have `callback` called once the jobs are known, and before any is started."""
        build = self._workflow._build_dag

        def wrapped() -> None:
            build()
            callback()

        self._workflow._build_dag = wrapped

    def look_past_ancient_inputs(self) -> None:
        """Have Snakemake check the jobs that follow a due job through an `ancient` input.

        To save time it checks no job downstream of a due one, since all of those will run. But
        one whose input is ancient will not, so its own reasons to run would go unseen.
        """
        prepare = self._workflow._prepare_dag

        def prepared(*arguments: Any, **options: Any) -> None:
            prepare(*arguments, **options)
            dag = self._workflow.dag
            update, search = dag.update_needrun, dag.bfs

            async def updated(*arguments: Any, **options: Any) -> None:
                sure_to_follow = defaultdict[Any, Any](dict) | {
                    job: {
                        j: files
                        for j, files in dag.depending[job].items()
                        if not all(f.is_ancient for f in files)
                    }
                    for job in dag.jobs
                }
                dag.bfs = lambda _, job: search(sure_to_follow, job)
                try:
                    await update(*arguments, **options)
                finally:
                    dag.bfs = search

            dag.update_needrun = updated

        self._workflow._prepare_dag = prepared

    def before_removal(self, callback: Callable[[str, Any], None]) -> None:
        """Have `callback` called with each output or log, and its rule, before it is deleted."""
        remove = _IOFile.remove

        async def wrapped(file: Any, *arguments: Any, **options: Any) -> None:
            if file.rule is not None and file.rule.workflow is self._workflow:
                callback(str(file), file.rule)
            await remove(file, *arguments, **options)

        _IOFile.remove = wrapped

    def prepare_local_run(self, is_locked: bool) -> None:
        """Turn off two of Snakemake's defaults that only cost time on one machine."""
        if is_locked:  # its own lock would outlive a kill
            self._workflow.execution_settings.lock = False
        # It would plan anew once a second for each finished job, to enforce a rate never reached.
        limit = self._workflow.scheduling_settings.max_jobs_per_timespan
        if limit and (limit.max_jobs, limit.timespan) == (100, 1):
            self._workflow.scheduling_settings.max_jobs_per_timespan = None

    # Progress

    def jobs_to_run(self) -> list[Any]:
        """List the jobs that this run will start."""
        return [job for job in self._workflow.dag.needrun_jobs() if job.output]

    def jobs_at_once(self) -> int:
        """Return how many jobs can run side by side."""
        limits = self._workflow.resource_settings
        return int((limits.nodes if self.on_cluster else limits.cores) or 1)

    @contextmanager
    def following(self, progress: Progress) -> Iterator[None]:
        """Tell `progress` of each job that starts, ends or fails."""

        def follow(record: Any) -> bool:
            match str(getattr(record, "event", "")):
                case "job_started":
                    for number in record.jobs:
                        progress.start(number)
                case "job_finished":
                    progress.finish(record.job_id)
                case "job_error":
                    progress.fail(record.jobid)
            return True

        logger.addFilter(follow)
        try:
            yield
        finally:
            logger.removeFilter(follow)

    def hide_counting(self) -> None:
        """Keep Snakemake's count of jobs off the screen. Its log file keeps every line."""

        def is_worth_showing(record: logging.LogRecord) -> bool:
            is_counting = str(getattr(record, "event", "")) in _COUNTING
            return not (is_counting or str(record.msg).startswith(_CHATTER))

        for handler in logger.handlers:
            if handler.name == "DefaultStreamHandler":
                handler.addFilter(is_worth_showing)


def rules_by_name(rules: Any) -> dict[str, Any]:
    """Return the rules behind a Snakefile's `rules`, by the names that it gave them."""
    return {name: proxy.rule for name, proxy in rules._rules.items()}


def conda_env_of(rule: Any) -> Path:
    """Return the file of a rule's conda env."""
    return Path(str(rule.conda_env))


def writes(rule: Any, path: Path) -> bool:
    """Say whether a rule has this path as an output, a log or a benchmark."""
    return bool(rule.is_producer(str(path)))
