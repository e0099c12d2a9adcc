"""The interface of a resolver, which reads words and gives chains of mentions."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from importlib import import_module
from operator import index
from pathlib import Path

from regbench.errors import InputError

Text = tuple[tuple[str, ...], ...]  # sentences of words
WordRange = tuple[int, int]  # a slice of the text's words, counted from 0 across its sentences
Chains = list[list[WordRange]]


class Resolver(ABC):
    """A coreference resolver. A subclass needs `resolve`, and the other methods if it learns."""

    spacy_model: Path | None = None  # the folder of en_core_web_sm, for the built-in resolvers

    @abstractmethod
    def resolve(self, texts: Sequence[Text]) -> list[Chains]:
        """Return, for each text, the mentions that it has, grouped by what they refer to."""

    def fit(self, texts: Sequence[Text], chains: Sequence[Chains]) -> None:  # noqa: B027
        """Learn from human texts and the true chains of their slots."""

    def save(self, folder: Path) -> None:  # noqa: B027
        """Write what `fit` learned into an empty folder."""

    def load(self, folder: Path) -> None:  # noqa: B027
        """Read what `save` wrote."""


def words_of(text: Text) -> list[str]:
    return [word for sentence in text for word in sentence]


def new_resolver(
    target: str, spacy_model: Path | None = None, model: Path | None = None
) -> Resolver:
    """Create the resolver `target`, given as module:Class, and load the folder `model`, if any."""
    module, _, name = target.rpartition(":")
    try:
        kind = getattr(import_module(module), name)
    except (ImportError, AttributeError) as error:
        raise InputError(f"the resolver {target} cannot be loaded: {error}") from None
    if not (isinstance(kind, type) and issubclass(kind, Resolver)):
        raise InputError(f"{target} is not a subclass of regbench.Resolver")
    resolver = kind()
    resolver.spacy_model = spacy_model
    if model:
        resolver.load(model)
    return resolver


def checked_chains(resolver: Resolver, texts: Sequence[Text], names: Sequence[str]) -> list[Chains]:
    """Run a resolver, and name the text on which its output breaks the protocol, if any."""
    place = f"the resolver {type(resolver).__name__}"
    resolved = resolver.resolve(texts)
    if not isinstance(resolved, Sequence) or len(resolved) != len(texts):
        raise InputError(f"{place} should give a list with one item for each of its texts")
    checked = []
    for name, text, chains in zip(names, texts, resolved, strict=True):
        try:
            checked.append([[(index(a), index(b)) for a, b in chain] for chain in chains])
        except (TypeError, ValueError):
            cause = "should give a list of chains, and each as a list of (start, end)"
            raise InputError(f"{place}, on {name}, {cause}") from None
        length = sum(map(len, text))
        for start, end in (mention for chain in checked[-1] for mention in chain):
            if not 0 <= start < end <= length:
                cause = f"gave the mention ({start}, {end}), which is no slice of {length} words"
                raise InputError(f"{place}, on {name}, {cause}; the end is exclusive")
    return checked
