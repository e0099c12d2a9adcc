"""How each stage's time and memory grow with ten times as many, or as long, documents."""

import gc
import multiprocessing
import resource
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

from regbench.benchmark.generated import generated_document
from regbench.benchmark.generated_files import generated_corpora
from regbench.corpora.formats.registry import FORMATS
from regbench.discourse import Document, Prediction
from regbench.evaluation.comparison import compare
from regbench.evaluation.metrics import METRICS
from regbench.evaluation.protocols import count
from regbench.language.roles import roles_by_rule
from regbench.pipeline.paths import workflow_home
from regbench.storage.datasets import read_dataset, write_dataset
from regbench.storage.decoding import decode
from regbench.systems.base import system_class
from regbench.systems.blind import predict_blind
from regbench.systems.registry import SYSTEMS

Stage = Callable[[], object]
Growth = dict[str, dict[str, float]]
_NOISE_MB = 10  # growth below this counts as this
_BRIEF_SECONDS, _TURNS = 0.3, 5  # a brief stage is measured several times


def _cost(stage: Stage) -> tuple[float, float]:
    """Processor seconds, and megabytes of growth, in a process of its own."""
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)

    def measure() -> None:
        unit = 1e6 if sys.platform == "darwin" else 1e3
        before, began = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.process_time()
        stage()
        grown = (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / unit
        sender.send((time.process_time() - began, max(grown, _NOISE_MB)))

    process = context.Process(target=measure)
    process.start()
    sender.close()
    cost: tuple[float, float] = receiver.recv()
    process.join()
    return cost


def _reading(copies: int, length: int) -> Iterator[tuple[str, Stage]]:
    sample = workflow_home() / "workflow/sample"
    for name, files in generated_corpora(sample, copies, length):
        yield f"read {name}", partial(FORMATS[name.split()[0]].read, files)


def _stages(
    copies: int, length: int, settings: Mapping[str, dict[str, Any]]
) -> Iterator[tuple[str, Stage]]:
    documents = [generated_document(n, 25 * length) for n in range(100 * copies)]
    answers = {s.id: Prediction("it") for document in documents for s in document.targets()}
    scores = count("same", documents, answers)

    def store() -> None:
        with tempfile.TemporaryDirectory() as scratch:
            write_dataset(Path(scratch, "a.parquet"), roles_by_rule(documents))
            read_dataset(Path(scratch, "a.parquet"))

    def learn(name: str, training: Sequence[Document]) -> None:
        system = system_class(SYSTEMS[name].target)(settings[name])
        system.fit(training, [generated_document(-1, 5)])
        predict_blind(system, training)

    yield "dataset", store
    for name in settings:
        system_class(SYSTEMS[name].target)  # importing is no part of the stage
        yield (
            f"train and predict {name}",
            partial(learn, name, documents[: len(documents) // (10 if SYSTEMS[name].gpu else 1)]),
        )
    yield "score", partial(count, "same", documents, answers)
    yield "compare", partial(compare, {name: [scores] for name in "abcdef"}, METRICS)


def _growth(base: Stage, larger: Stage) -> tuple[float, float]:
    """Return the ratios of time and memory. The two take turns, as a machine's speed varies."""
    small, large = [_cost(base)], []
    for _ in range(_TURNS if small[0][0] < _BRIEF_SECONDS else 1):
        large.append(_cost(larger))
        small.append(_cost(base))
    seconds, megabytes = np.median(large, axis=0) / np.median(small, axis=0)
    return float(seconds), float(megabytes)


def _measure(stages: Callable[[int, int], Iterator[tuple[str, Stage]]]) -> Growth:
    """Measure each stage's cost at larger sizes, as a multiple of its cost at the base size."""
    base = dict(stages(1, 1))
    growth: Growth = {name: {} for name in base}
    for way, sizes in (("corpus", (10, 1)), ("length", (1, 10))):
        for name, stage in stages(*sizes):
            gc.freeze()  # a job has no other stage's data for the collector to walk
            seconds, megabytes = _growth(base[name], stage)
            growth[name] |= {f"{way}_time": seconds, f"{way}_memory": megabytes}
    return growth


def measure_readers() -> Growth:
    for form in FORMATS.values():
        import_module(form.reader.partition(":")[0])  # importing is no part of the stage
    decode(b"", "")
    return _measure(_reading)


def measure_scaling(settings: Mapping[str, dict[str, Any]]) -> Growth:
    return measure_readers() | _measure(partial(_stages, settings=settings))
