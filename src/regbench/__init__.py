"""Referring expression generation in context. The names in `__all__` are the public ones."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from regbench.coreference.resolver import Resolver
    from regbench.discourse import Document, Entity, Prediction, Reference, Sentence, Word
    from regbench.errors import InputError
    from regbench.features.mentions import Mention
    from regbench.generation.filling import generate
    from regbench.pipeline.paths import snakefile
    from regbench.pipeline.slots import slots
    from regbench.storage.datasets import read_dataset
    from regbench.systems.base import Settings, System
    from regbench.systems.library import load, predict

__version__ = "1.0.0"
__all__ = [
    "Document",
    "Entity",
    "InputError",
    "Mention",
    "Prediction",
    "Reference",
    "Resolver",
    "Sentence",
    "Settings",
    "System",
    "Word",
    "generate",
    "load",
    "predict",
    "read_dataset",
    "slots",
    "snakefile",
]
# Each is imported when it is first used, so that a job loads only what it needs.
_HOMES = {
    **dict.fromkeys(__all__, "discourse"),
    "InputError": "errors",
    "Mention": "features.mentions",
    "Resolver": "coreference.resolver",
    "Settings": "systems.base",
    "System": "systems.base",
    "generate": "generation.filling",
    "load": "systems.library",
    "predict": "systems.library",
    "read_dataset": "storage.datasets",
    "slots": "pipeline.slots",
    "snakefile": "pipeline.paths",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'regbench' has no attribute {name!r}")
    return getattr(import_module(f"regbench.{_HOMES[name]}"), name)
