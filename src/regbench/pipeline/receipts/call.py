"""One job as its rule declares it. The workflow hands this to `scripts/job.py`."""

import json
from typing import Any

import msgspec


class Call(msgspec.Struct, frozen=True, kw_only=True):
    rule_name: str
    wildcards: dict[str, str]
    job: str  # a module of regbench.jobs
    inputs: dict[str, list[str]]
    outputs: dict[str, str]
    settings: dict[str, Any]  # the rule's params
    options: dict[str, Any] = {}  # the params that no receipt records, such as the mirror
    receipt: str
    results: str  # the folder of the run's preset
    benchmark: str = ""
    environment: str = ""  # a digest of its conda env's file, if it runs in one
    commit: str | None = None
    is_download: bool = False  # then its pin alone says what arrives, whatever the code

    def line(self) -> str:
        return json.dumps(msgspec.structs.asdict(self), separators=(",", ":"))

    @classmethod
    def parse(cls, line: str) -> "Call":
        return msgspec.convert(json.loads(line), cls)
