"""For commands and functions that read results: the workflow first makes sure they are current."""

import json
import subprocess
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from regbench.errors import InputError
from regbench.pipeline.config.layer import suggestion
from regbench.pipeline.config.loading import check_file_name, load_config
from regbench.pipeline.config.project import Project
from regbench.pipeline.paths import workflow_home


class Workspace:
    """The working folder with its config, over which `config` and `configfiles` are laid."""

    def __init__(self, config: Mapping[str, Any], configfiles: Sequence[Path | str]) -> None:
        files = list(map(Path, configfiles))
        check_file_name(workflow_home(), files)
        self.project = Project(load_config(workflow_home(), files, config))
        # Snakemake would keep the quotation marks of a string.
        settings = [f"{k}={v if isinstance(v, str) else json.dumps(v)}" for k, v in config.items()]
        self._options = ["--configfile", *map(str, files)] if files else []
        self._options += ["--config", *settings] if settings else []

    def check_corpus(self, corpus: str) -> None:
        available = self.project.available
        if corpus in self.project.config.corpora and corpus not in available:
            raise InputError(f"the corpus {corpus} is not enabled, or has no path")
        if corpus not in available:
            raise InputError(f"there is no corpus {corpus}{suggestion(corpus, available)}")

    def build(self, targets: Iterable[Path]) -> None:
        """Bring files up to date. If they are so already, nothing is printed or changed."""
        command = [sys.executable, "-P", "-m", "regbench", "run", *self._options]
        wanted = ["--", *map(str, targets)]
        plan = subprocess.run([*command, "--dry-run", *wanted], capture_output=True, text=True)
        if plan.returncode == 0 and "Nothing to be done" in plan.stdout + plan.stderr:
            return
        if subprocess.run([*command, *wanted], stdout=2).returncode:  # ours may be a table
            raise InputError("the workflow could not build what is needed; its error is above")
