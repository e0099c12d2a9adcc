"""The versions of the libraries that a job's result depends on."""

import sys
from collections.abc import Iterable, Mapping
from functools import cache
from importlib import metadata

# These carry, store or check data, and decide nothing about a result.
_PLUMBING = {
    *("click", "huggingface_hub", "jsonschema", "msgspec", "requests", "psutil", "pyarrow"),
    *("safetensors", "snakemake", "yaml"),
}
# Libraries that have others do their computing, which a plugin need not import itself.
_ENGINES = {
    "sklearn": ("numpy", "scipy"),
    "spacy": ("numpy", "thinc"),
    "transformers": ("tokenizers", "torch"),
}
# Looking these up would read the file list of every installed package.
_DISTRIBUTIONS = {"pycrfsuite": "python-crfsuite", "sklearn": "scikit-learn"}

distributions_by_package = cache(metadata.packages_distributions)


@cache
def installed_version(distribution: str) -> str | None:
    """Return the version of a distribution, or None if it is not installed."""
    try:
        return metadata.version(distribution)
    except metadata.PackageNotFoundError:
        return None


def library_versions(packages: Iterable[str]) -> dict[str, str]:
    """Return the versions of those of these imported packages that can change a result."""
    names = set(packages) - _PLUMBING - sys.stdlib_module_names
    names |= {engine for name in names for engine in _ENGINES.get(name, ())}
    distributions = set()
    for name in names:
        if installed_version(usual := _DISTRIBUTIONS.get(name, name)):
            distributions.add(usual)
        elif name in sys.modules:
            distributions.update(distributions_by_package().get(name, ()))
    return {name: version for name in sorted(distributions) if (version := installed_version(name))}


def changed_libraries(recorded: Mapping[str, str]) -> dict[str, str]:
    """Return the recorded versions that are no longer the installed ones."""
    return {name: old for name, old in recorded.items() if installed_version(name) != old}
