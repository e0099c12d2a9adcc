"""The names of runs. A run is one trained model of a system.

`att-meta` has the first seed, and `att-meta.seed-2` a further one. The sweep has `att-meta.k-3` for
a context of three sentences, and the ablation has `ranker.without-memory`.
"""

from typing import Any

RUN_SUFFIX = r"(\.seed-\d+|\.k-\d+|\.without-[a-z]+)?"


def system_of(run: str) -> str:
    return run.partition(".")[0]


def further_seed(run: str) -> int | None:
    seed = run.partition(".seed-")[2]
    return int(seed) if seed else None


def varied_settings(run: str) -> dict[str, Any]:
    if ablated := run.partition(".without-")[2]:
        return {"without": [ablated]}
    if swept := run.partition(".k-")[2]:
        return {"context_sentences": int(swept)}
    return {}
