"""Using a trained system from a program."""

from pathlib import Path

from regbench.discourse import Document, Prediction, Reference
from regbench.errors import InputError
from regbench.language.roles import with_genitives
from regbench.systems.base import System, describe_model, load_model, system_class
from regbench.systems.blind import predict_blind
from regbench.systems.registry import SYSTEMS, built_in


def load(model: Path | str | None = None) -> System:
    """Load the system in a folder such as results/gum/models/ranker, or else untrained RREG-S."""
    if model is None:
        return system_class(SYSTEMS["rreg-s"].target)()
    description = describe_model(Path(model))
    name = description["system"]
    if not (entry := built_in(name)):
        cause = f"is a model of {name}, which is not built in; only the workflow loads a plugin's"
        raise InputError(cause, model)
    for source in description["settings"].get("add_features", ()):
        if not source.startswith("regbench.features."):  # a model must not choose code to run
            cause = f"needs the feature {source}, which only the workflow loads"
            raise InputError(cause, model)
    return load_model(system_class(entry.target), Path(model))


def predict(system: System, document: Document) -> dict[str, Prediction]:
    """Return the expression for each scored slot, by its id. Any answers are hidden first."""
    for slot in document.tokens():
        if isinstance(slot, Reference) and slot.entity not in document.entities:
            raise InputError(
                f"slot {slot.id} names {slot.entity}, which is not among the entities", document.id
            )
    return predict_blind(system, [with_genitives(document)])
