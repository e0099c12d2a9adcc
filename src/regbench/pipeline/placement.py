"""Where jobs run: their conda envs, threads, memory, time and GPUs."""

import os
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, Protocol

from regbench.pipeline import resources
from regbench.pipeline.config.project import Project
from regbench.pipeline.paths import workflow_home
from regbench.pipeline.resources import Cost

Resource = Callable[..., int]  # of a job's wildcards, its input and its attempt


class Placed(Protocol):
    """A system or a resolver."""

    @property
    def env(self) -> str: ...
    @property
    def gpu(self) -> bool: ...
    @property
    def threads(self) -> int: ...


@dataclass(frozen=True)
class Placement:
    project: Project
    on_cluster: bool
    memory_limit: int
    # The `gres` and `slurm_extra` that the profile gives a rule.
    cluster_options: Callable[[str], Iterable[str]]

    @property
    def gpu(self) -> bool | Literal["auto"]:
        """The setting `gpu`. On a cluster `auto` means yes: the nodes cannot be seen from here."""
        setting = self.project.config.gpu
        return True if self.on_cluster and setting == "auto" else setting

    def env(self, name: str) -> str:
        """Return the path of an env of envs/, or of a plugin's own."""
        if name.endswith((".yaml", ".yml")):
            return str(Path(name).expanduser().resolve())
        for_cuda = workflow_home() / "envs" / f"{name}-gpu.yaml"
        if self.gpu is True and for_cuda.exists():
            # Lets conda solve for the CUDA build on a host that has no GPU.
            os.environ.setdefault("CONDA_OVERRIDE_CUDA", "12.9")
            return str(for_cuda)
        return str(for_cuda.with_stem(name))

    def gpu_request(self, entry: Placed, rule_name: str) -> dict[str, int]:
        """Ask for a GPU, unless the profile does: the Slurm plugin would pass --gres and --gpus."""
        pattern = r"""(^['"]*|gres[= ]|,)gpu\b|--gpus"""
        has_asked = any(re.search(pattern, text) for text in self.cluster_options(rule_name))
        return {"gpu": 1} if entry.gpu and self.gpu and not has_asked else {}

    def threads(self, entry: Placed) -> int:
        """Return the threads of a system's jobs."""
        return self.project.config.neural_threads if entry.env == "neural" else entry.threads

    def _input_mb(self, files: Iterable[str]) -> float:
        made = [file for file in map(Path, files) if file.is_relative_to(self.project.results)]
        return sum(file.stat().st_size for file in made if file.is_file()) / 1e6

    def memory(self, cost: str | Cost) -> Resource:
        """Make a rule's `mem_mb`, which grows with the job's inputs and attempts."""
        return lambda wildcards, input, attempt: min(
            resources.memory_mb(cost, self._input_mb(input), attempt), self.memory_limit
        )

    def minutes(self, cost: str | Cost, training: bool = False) -> Resource:
        """Make a rule's `runtime`, which for a built-in system's training follows its schedule."""

        def runtime(wildcards: Any, input: Iterable[str], attempt: int) -> int:
            has_schedule = training and isinstance(cost, str)
            settings = (
                self.project.settings(wildcards.corpus, wildcards.run) if has_schedule else {}
            )
            return resources.minutes(cost, self._input_mb(input), attempt, settings)

        return runtime

    def cost_of(self, system: str) -> str | Cost:
        """Return what a plugin says that it needs, or else a built-in system's kind of cost."""
        plugin = self.project.plugins.get(system)
        return (
            Cost(plugin.mem_mb, 0, 0, plugin.minutes)
            if plugin
            else self.project.systems[system].cost
        )
