"""The names of runs. A run is one trained model of a system.

`att-meta` has the first seed, and `att-meta.seed-2` a further one. A run of a sweep also names what
it changes, as `att-meta.k-3`, `ranker.without-memory` and `ml-l.depth-4.train_share-0.5` do.
"""

import re

RUN_SUFFIX = r"(\.[a-z0-9_.-]+)?"
_SEED = re.compile(r"\.seed-(\d+)$")


def system_of(run: str) -> str:
    return run.partition(".")[0]


def further_seed(run: str) -> int | None:
    return int(found[1]) if (found := _SEED.search(run)) else None


def with_first_seed(run: str) -> str:
    return _SEED.sub("", run)
