import pickle
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from msgspec.structs import fields

from regbench.corpora.splits.held_out import domain_of
from regbench.corpora.splits.seeded import seeded_share
from regbench.discourse import Document
from regbench.errors import InputError
from regbench.jobs.systems.runtime import Gpu, importable, runtime
from regbench.pipeline.receipts.digests import Digests
from regbench.pipeline.receipts.plugin_modules import users_modules
from regbench.storage.datasets import read_dataset
from regbench.storage.files import digest
from regbench.systems.base import System, save_model, system_class
from regbench.systems.writers import one_text_for_each_writer


def _texts(documents: Iterable[Document]) -> list[Document]:
    return [text for document in documents for text in one_text_for_each_writer(document)]


def _inherited(kind: type[System], inheritable: dict[str, dict[str, Any]]) -> dict[str, Any]:
    """Return the settings of the built-in system that a plugin's class is a subclass of.

    A setting that the subclass has dropped, or has given another default, is left out.
    """
    for parent in (parent for parent in kind.__mro__ if issubclass(parent, System)):
        if (settings := inheritable.get(f"{parent.__module__}:{parent.__name__}")) is not None:
            theirs, ours = (
                [(field.name, field.default) for field in fields(each.settings_type)]
                for each in (parent, kind)
            )
            shared = {name for name, default in theirs if (name, default) in ours}
            return {key: value for key, value in settings.items() if key in shared}
    return {}


def _unkept_state(system: System) -> bytes | str:
    """Return what a system that has no `load` would lose between training and predicting."""
    if type(system).load is not System.load:
        return ""
    state = {k: v for k, v in vars(system).items() if k not in ("details", "settings", "seed")}
    try:
        return pickle.dumps(state)
    except (pickle.PicklingError, AttributeError, TypeError):  # such as a defaultdict's lambda
        return repr(state)


def run(
    base: str,
    target: str,
    settings: dict[str, Any],
    inheritable: dict[str, dict[str, Any]],
    seed: int,
    train: Path | None,
    train_share: float,
    lent: list[Path],
    dev: Path | None,
    hold_out: list[str],
    layers: list[Path],
    threads: int,
    pretrained: Path | None,
    gpu: Gpu,
    checkpoint: Path,
    code_digest: str,
    model: Path,
) -> None:
    """Train one system with one seed, and save its model."""
    with runtime(threads, gpu, checkpoint, code_digest, pretrained) as place:
        kind = system_class(importable(target))
        if modules := users_modules(Digests()):  # which a plugin's checkpoint must not outlive
            place = replace(place, code_digest=digest([code_digest, modules]))
        trained = kind(_inherited(kind, inheritable) | settings, seed, place)
        own = seeded_share(read_dataset(train, layers), train_share, seed) if train else []
        others = [document for path in lent for document in read_dataset(path, layers=[])]
        tuning = read_dataset(dev, layers) if dev else []
        seen = (document for document in tuning if domain_of(document) not in hold_out)
        untrained = _unkept_state(trained)
        trained.fit(_texts([*own, *others]), _texts(seen))
        if _unkept_state(trained) != untrained:
            raise InputError(
                "learns something in `fit`, but has no `load`. Predicting is a separate job, so "
                "give it the methods `save` and `load`",
                target,
            )
        save_model(trained, base, model)
