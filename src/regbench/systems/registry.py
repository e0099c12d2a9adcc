"""The built-in systems and what each needs. Listing them imports none."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

Needs = Callable[[Mapping[str, Any]], set[str]]


def needs(*names: str) -> Needs:
    return lambda _: set(names)


@dataclass(frozen=True)
class SystemEntry:
    title: str
    target: str  # module:Class
    # From its settings: which of train, dev, attributes, profiles and paragraphs it is given.
    needs: Needs
    env: str = "base"
    seeded: bool = False  # whether the seed matters
    gpu: bool = False
    threads: int = 1


def _ml_s_needs(settings: Mapping[str, Any]) -> set[str]:
    return {"train"} if settings.get("unmatched_pronoun") == "label" else {"train", "attributes"}


def _neural(title: str, target: str, *layers: str) -> SystemEntry:
    target = f"regbench.systems.neural.{target}"
    return SystemEntry(
        title, target, needs("train", "dev", *layers), "neural", seeded=True, gpu=True
    )


SYSTEMS = {
    "only-name": SystemEntry("OnlyName", "regbench.systems.only_name:OnlyName", needs()),
    "ferreira": SystemEntry("Ferreira", "regbench.systems.ferreira:Ferreira", needs("train")),
    "rreg-s": SystemEntry("RREG-S", "regbench.systems.rreg_s:RregS", needs("train", "attributes")),
    "rreg-l": SystemEntry("RREG-L", "regbench.systems.rreg_l:RregL", needs("train", "attributes")),
    "ml-s": SystemEntry("ML-S", "regbench.systems.ml_s:MlS", _ml_s_needs, "ml", seeded=True),
    "ml-l": SystemEntry(
        "ML-L",
        "regbench.systems.ml_l:MlL",
        needs("train", "attributes", "paragraphs"),
        "ml",
        seeded=True,
    ),
    "att-copy": _neural("ATT+Copy", "att:AttCopy"),
    "att-meta": _neural("ATT+Meta", "att:AttMeta", "attributes"),
    "profilereg": _neural("ProfileREG", "profilereg:ProfileReg", "profiles"),
}
