"""How often `regbench generate` writes what the authors of real texts wrote, and how safely."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from regbench.benchmark.marked_texts import (
    MarkedSentence,
    Original,
    as_text,
    gender_of,
    gum_texts,
    litbank_texts,
)
from regbench.corpora.catalogue import SOURCES
from regbench.corpora.splits.seeded import Shares
from regbench.errors import InputError
from regbench.generation.filling import generate
from regbench.generation.parser import cached, find_parser
from regbench.generation.rivals import COULD_ALSO_MEAN
from regbench.language.registry import ENGLISH
from regbench.systems.base import System

_SWAPPED_WITHIN = 2  # sentences after the other person's last mention
_SWAP_CONTEXT = 4  # sentences before a swapped slot that are filled with it
_LITBANK_SPLITS = Shares(dev=0.1, test=0.1, seed=1)  # those of the default config
_SHARES = (
    ("kept", "pronouns"),
    ("kept within a sentence", "within a sentence"),
    ("pronoun for a name", "names"),
    ("wrong case", "kept"),
    ("reflexives kept", "reflexives"),
    ("pronoun where barred", "barred"),
    ("author's name where refused", "refused for a rival"),
    ("pronoun after a swap", "swaps"),
)


def _slots(sentences: Sequence[MarkedSentence]) -> list[Original]:
    return [part for parts in sentences for part in parts if isinstance(part, Original)]


def count_agreement(sentences: Sequence[MarkedSentence], system: System) -> Counter[str]:
    """Hold what is written in one text against its author's words, but for first mentions."""
    counts: Counter[str] = Counter()
    choices = generate(as_text(sentences), system).choices
    for slot, choice in zip(_slots(sentences), choices, strict=True):
        ours = choice.text.lower() if gender_of(choice.text) else ""
        has_rival = COULD_ALSO_MEAN in choice.reason.partition(";")[0]
        theirs, is_reflexive = slot.pronoun, slot.pronoun.endswith("self")
        cases = {
            "pronouns": theirs,
            "kept": theirs and ours,
            "wrong case": theirs and ours and ours != theirs,
            "reflexives": is_reflexive,
            "reflexives kept": is_reflexive and ours == theirs,
            "within a sentence": theirs and slot.is_again,
            "kept within a sentence": theirs and slot.is_again and ours,
            "barred": slot.is_barred,
            "pronoun where barred": slot.is_barred and ours,
            "names": not theirs,
            "pronoun for a name": ours and not theirs,
            "refused for a rival": has_rival,
            "author's name where refused": has_rival and not theirs,
        }
        counts.update(case for case, holds in cases.items() if holds and not slot.is_first)
    return counts


def _swaps(sentences: Sequence[MarkedSentence]) -> Iterator[tuple[list[MarkedSentence], int]]:
    """Yield passages in which one pronoun's slot is given to another person, with its number."""
    latest: dict[tuple[str, str], int] = {}
    for number, parts in enumerate(sentences):
        for place, slot in enumerate(parts):
            if not isinstance(slot, Original):
                continue
            for (name, gender), last in latest.items():
                is_rival = name != slot.name and gender == slot.gender
                if slot.pronoun and is_rival and number - last <= _SWAPPED_WITHIN:
                    before = [*sentences[max(number - _SWAP_CONTEXT, 0) : number], parts[:place]]
                    rest: MarkedSentence = [slot._replace(name=name), *parts[place + 1 :]]
                    yield [*before, rest], len(_slots(before))
            latest[slot.name, slot.gender] = number


def count_swaps(sentences: Sequence[MarkedSentence], system: System) -> Counter[str]:
    """Count how often an author's pronoun would also be written for someone else nearby.

    There the words are the author's, so a reader would take them for the wrong person.
    """
    counts: Counter[str] = Counter()
    for passage, number in _swaps(sentences):
        written = generate(as_text(passage), system).choices[number].text
        is_same = written.lower() == _slots(passage)[number].pronoun
        counts.update({"swaps": 1, "pronoun after a swap": is_same})
    return counts


def _figures(texts: Iterable[Sequence[MarkedSentence]], system: System) -> dict[str, str]:
    counts: Counter[str] = Counter()
    for text in texts:
        counts += count_agreement(text, system) + count_swaps(text, system)
    return {
        part: f"{counts[part]} of {counts[whole]} ({counts[part] / max(counts[whole], 1):.1%})"
        for part, whole in _SHARES
    }


def measure_round_trip(splits: Sequence[str], system: System) -> dict[str, dict[str, str]]:
    """Score these splits together, for GUM and for LitBank."""
    if not find_parser().pipeline:
        raise InputError(f"the round trip needs a parser, and {find_parser().note}")

    def texts(corpus: str, split: str) -> Iterator[list[MarkedSentence]]:
        folder, model = cached(corpus, SOURCES[corpus]), ENGLISH.spacy_model
        if corpus == "gum":
            return gum_texts(folder, split)
        return litbank_texts(
            folder, split, _LITBANK_SPLITS, cached(model.name, model) / model.folder
        )

    return {
        corpus: _figures((text for split in splits for text in texts(corpus, split)), system)
        for corpus in ("gum", "litbank")
    }
