"""Whether the time of `regbench generate` grows in step with the number of slots."""

import random
import time
from statistics import mean

from regbench.generation.filling import generate
from regbench.generation.models import find_model
from regbench.generation.parser import find_parser
from regbench.systems.base import System
from regbench.systems.library import load

_SENTENCES = (
    "{a} met {b} in Hull on Monday.",
    "{a} said that {a}'s firm would buy {firm}.",
    "{firm} expects {firm}'s sales to grow.",
    '"It went well," {a} told John Askel.',
    "A tired {b}, 41, blamed {b}.",
)


def long_text(slots: int) -> str:
    """Write one paragraph, with a new entity for every ten slots or so."""
    draw, sentences, count = random.Random(1), [], 0
    while count < slots:
        surname = "".join(draw.choices("bdklmnrst", k=5)).title()
        cast = {
            "a": f"[[Ann {surname}a | gender=female]]",
            "b": f"[[Tom {surname}o | gender=male]]",
            "firm": f"[[{surname} Ltd | type=company]]",
        }
        for sentence in draw.choices(_SENTENCES, k=15):
            if count < slots:
                sentences.append(sentence.format(**cast))
                count += sentence.count("{")
    return " ".join(sentences)


def _measure(system: System) -> dict[str, float]:
    """Give the processor seconds for 5,000 and 50,000 slots, once everything is loaded.

    A machine's speed drifts. A long run averages that out, so short runs around it must too.
    """

    def seconds(slots: int) -> float:
        text, began = long_text(slots), time.process_time()
        generate(text, system)
        return time.process_time() - began

    seconds(100)
    before, long, after = seconds(5_000), seconds(50_000), seconds(5_000)
    short = mean([before, after])
    return {"seconds_5000": short, "seconds_50000": long, "ratio": long / short}


def measure_lengths() -> dict[str, dict[str, float]]:
    """Time the system and the parser that the command would use in this folder."""
    model = find_model()
    return {f"{model or 'RREG-S'}; {find_parser().note}": _measure(load(model))}
