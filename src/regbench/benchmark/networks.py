"""Our networks against the plain ones, and both against the machine's rate of multiplication."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from statistics import fmean
from typing import Any

import numpy as np
import torch
from msgspec.structs import replace

from regbench.discourse import Document
from regbench.systems.neural.batches import Batch, Examples, Ids
from regbench.systems.neural.kernels import product
from regbench.systems.neural.optimiser import Optimiser
from regbench.systems.neural.system import NeuralSystem

_PLAIN_POOL_BATCHES = 50


def seconds(work: Callable[[], object]) -> float:
    """Measure the work's processor time, which other programs disturb less than wall time."""
    began = time.process_time()
    work()
    return time.process_time() - began


def multiplication_rates() -> dict[str, float]:
    """GFLOP/s on one thread: of `torch.mm`, and of the best product that PyTorch has."""
    torch.set_num_threads(1)
    square = torch.randn(1024, 1024)
    rates = {}
    for name, multiply in (("torch_mm_gflops", torch.mm), ("limit_gflops", product)):
        rates[name] = (
            2 * 1024**3 / 1e9 / min(seconds(partial(multiply, square, square)) for _ in range(5))
        )
    return rates | {"limit_gflops": max(rates.values())}


def plain_batches(examples: Examples, size: int, random: np.random.Generator) -> list[Ids]:
    """Batch examples by the lengths of both contexts, as a careful plain version would."""
    lengths = np.array([(len(item.pre), len(item.post)) for item in examples.items])
    batches = []
    order = random.permutation(len(lengths))
    for pool in np.split(
        order, range(size * _PLAIN_POOL_BATCHES, len(order), size * _PLAIN_POOL_BATCHES)
    ):
        pool = pool[np.lexsort((lengths[pool, 1], lengths[pool, 0] // 4))]
        batches += np.split(pool, range(size, len(pool), size))
    return [batches[index] for index in random.permutation(len(batches))]


def _plain_gigaflops(network: Any, batch: Batch) -> float:
    """Count the operations of one plain training step, with padding: two per weight and use."""

    def weights(*modules: torch.nn.Module) -> int:
        return sum(p.numel() for module in modules for p in module.parameters() if p.dim() == 2)

    if batch.characters is None:
        inputs = (batch.pre, batch.post, batch.source)
        reading = zip(network.encoders, network.attentions, inputs, strict=True)
        uses = sum(
            weights(encoder, attention.key) * words.size for encoder, attention, words in reading
        )
        queries = [attention.query for attention in network.attentions]
    else:
        uses = (
            weights(network.spelling) * batch.characters.size
            + weights(network.pre) * batch.pre.size
        )
        uses += weights(network.post) * batch.post.size
        uses += weights(network.profile, network.attention.key) * batch.source.size
        queries = [network.attention.query]
    uses += weights(network.decoder, network.output, *queries) * network.targets(batch).numel()
    return float(3 * 2 * uses / 1e9)  # the backward pass has two products for each forward one


def measure_network(
    system: NeuralSystem,
    train: Sequence[Document],
    dev: Sequence[Document],
    warm_up: int,
    batches: int,
    decodings: int,
) -> dict[str, float]:
    """Targets a second. The two versions take turns, and train the same weights."""
    examples, settings = system.set_up(train), system.settings
    network, random = system.network, np.random.default_rng(1)
    versions: dict[str, Any] = {"ours": network, "plain": network.plain()}
    orders = {
        "ours": examples.epoch(settings.batch_size, random),
        "plain": plain_batches(examples, settings.batch_size, random),
    }
    optimiser = Optimiser(network, replace(settings, optimiser="adam"))
    spent, targets, gigaflops = dict.fromkeys(versions, 0.0), dict.fromkeys(versions, 0), 0.0

    def step(name: str, rows: Ids) -> None:
        optimiser.update(versions[name].loss(examples.batch(rows)), rate=0.004)

    # The first batches are not timed: oneDNN compiles a kernel for each new shape, and only a
    # network that has learned a little writes expressions of a realistic length.
    for number in range(warm_up + batches):
        for name, order in orders.items():
            rows = order[number % len(order)]
            if name == "ours" or number >= warm_up - 2:
                took = seconds(partial(step, name, rows))
            if number >= warm_up:
                spent[name], targets[name] = spent[name] + took, targets[name] + len(rows)
                if name == "plain":
                    gigaflops += _plain_gigaflops(network, examples.batch(rows))

    items = system.instances(dev)
    network.eval()

    def decode_plainly() -> None:
        held_out = system.examples(items)
        for rows in plain_batches(held_out, settings.batch_size, random):
            versions["plain"].search(held_out.batch(rows), settings.max_length)

    system.decode(items)  # not timed either
    turns = [
        {"ours": seconds(partial(system.decode, items)), "plain": seconds(decode_plainly)}
        for _ in range(decodings)
    ]
    decoding = {name: fmean(turn[name] for turn in turns) for name in versions}
    training = {name: targets[name] / spent[name] for name in versions}
    return {
        "train_ratio": training["ours"] / training["plain"],
        "decode_ratio": decoding["plain"] / decoding["ours"],
        **{f"train_{name}": rate for name, rate in training.items()},
        **{f"decode_{name}": len(items) / took for name, took in decoding.items()},
        "plain_gflops": gigaflops / spent["plain"],
    }
