"""What a system is: `fit`, `predict`, `save` and `load`."""

import platform
import sys
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any, ClassVar

import msgspec

from regbench.discourse import Document, Prediction
from regbench.errors import InputError
from regbench.storage.files import atomic, read_record, write_record

MODEL_VERSION = 1
_OWN_FILES = "saved"
_LIBRARIES = ("regbench", "numpy", "torch", "catboost", "sklearn", "transformers")


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """Subclass this to give a system settings, with their types and defaults."""


@dataclass(frozen=True)
class Runtime:
    """Where a system runs. Nothing here is part of a model."""

    threads: int = 1
    gpu: bool | None = None  # true: fail without one; none: use one if there is one
    checkpoint: Path | None = None  # a file that outlives the job
    code_digest: str = ""
    cpu_fallback: bool = False  # whether a GPU that cannot be used is only worth a note
    pretrained: Path | None = None  # the folder into which its pretrained model was fetched


class System(ABC):
    """The base of every system. Only `predict` is required, but `fit` needs `save` and `load`.

    An instance has its `settings`, its `seed`, and `runtime.threads`. For training curves in the
    report, set `details["history"]` to a list with a dict for each epoch, holding any of `loss`,
    `dev_accuracy` and `dev_f1`.
    """

    # The subclass of `Settings` that holds its settings.
    settings_type: ClassVar[type[Settings]] = Settings

    def __init__(
        self,
        settings: Mapping[str, Any] | None = None,
        seed: int = 1,
        runtime: Runtime | None = None,
    ) -> None:
        try:
            self.settings: Any = msgspec.convert(dict(settings or {}), self.settings_type)
        except msgspec.ValidationError as error:
            raise InputError(f"in the settings of {type(self).__name__}: {error}") from None
        self.seed = seed
        self.runtime = runtime or Runtime()
        self.details: dict[str, Any] = {}  # for reports: training curves, feature importances

    def fit(self, train: Sequence[Document], dev: Sequence[Document]) -> None:  # noqa: B027
        """Learn from documents that have their answers. Rule-based systems need not."""

    @abstractmethod
    def predict(self, documents: Sequence[Document]) -> dict[str, Prediction]:
        """Return an expression for each target, by its id. The documents have no answers.

        Each may carry the `probabilities` of the forms.
        """

    def predict_forms(self, documents: Sequence[Document]) -> dict[str, Prediction]:
        """Return the form that it decides on before it looks for words, where only forms count."""
        return self.predict(documents)

    def save(self, folder: Path) -> None:  # noqa: B027
        """Write what `fit` learned into an empty folder."""

    def load(self, folder: Path) -> None:  # noqa: B027
        """Read what `save` wrote."""


def system_class(target: str) -> type[System]:
    module, _, name = target.rpartition(":")
    try:
        kind = getattr(import_module(module), name)
    except (ImportError, AttributeError) as error:
        raise InputError(f"the system {target} cannot be loaded: {error}") from None
    if not (isinstance(kind, type) and issubclass(kind, System)):
        raise InputError(f"{target} is not a subclass of regbench.System")
    return kind


def _versions() -> dict[str, str]:
    """Return the versions of the libraries that training has loaded."""
    loaded = {name: sys.modules[name] for name in _LIBRARIES if name in sys.modules}
    versions = {name: str(getattr(module, "__version__", "")) for name, module in loaded.items()}
    return {"python": platform.python_version(), **versions}


def _plain(value: Any) -> Any:
    """Convert NumPy's values to Python's, and anything else to text rather than lose the model."""
    return value.tolist() if hasattr(value, "tolist") else str(value)


def save_model(system: System, name: str, folder: Path) -> None:
    with atomic(folder) as aside:
        (saved := aside / _OWN_FILES).mkdir(parents=True)
        system.save(saved)
        # The files lie beside our description, unless one has a name that we use.
        if not any((saved / taken).exists() for taken in ("model.json", _OWN_FILES)):
            for file in list(saved.iterdir()):
                file.rename(aside / file.name)
            saved.rmdir()
            saved = aside
        description = {
            "system": name,
            "settings": msgspec.to_builtins(system.settings),
            "seed": system.seed,
            "details": msgspec.to_builtins(system.details, enc_hook=_plain),
            **({} if saved == aside else {"folder": _OWN_FILES}),
            "versions": _versions(),
        }
        write_record(aside / "model.json", "model", description, MODEL_VERSION)


def describe_model(folder: Path) -> dict[str, Any]:
    return read_record(folder / "model.json", "model", MODEL_VERSION)


def load_model(kind: type[System], folder: Path, runtime: Runtime | None = None) -> System:
    description = describe_model(folder)
    system = kind(description["settings"], description["seed"], runtime)
    system.details = description["details"]
    system.load(folder / description.get("folder", ""))
    return system
