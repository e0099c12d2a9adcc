"""The built-in resolvers. Planning a run imports none of them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ResolverEntry:
    """What the workflow needs to know of a resolver in order to plan its jobs."""

    target: str  # module:Class or FILE.py:Class
    env: str
    is_trained: bool = False  # on the train split of the corpus that it reads
    uses_tagger: bool = False
    gpu: bool = False
    threads: int = 1


RESOLVERS = {
    "rules": ResolverEntry("regbench.coreference.rules:RuleResolver", "parse", uses_tagger=True),
    "learned": ResolverEntry(
        "regbench.coreference.learned:LearnedResolver", "parse", is_trained=True, uses_tagger=True
    ),
}
