"""Documents as passages with numbered gaps, and what a prompt's fields say about each."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from regbench.discourse import Document
from regbench.features.mentions import Mention, mentions, short_runs
from regbench.language.alternatives import choose
from regbench.language.tokens import plain_quotes
from regbench.systems.llm.settings import LlmSettings
from regbench.systems.realise import as_name


@dataclass(frozen=True)
class Passage:
    document: Document
    gaps: Sequence[Mention]  # numbered from 1
    text: str

    def choices(self) -> list[tuple[str, ...]]:
        """List the wordings of each gap's alternatives. Only GREC has any."""
        slots = (gap.reference for gap in self.gaps)
        wordings = (
            [choose(self.document, slot, index).text for index in range(len(slot.alternatives))]
            for slot in slots
        )
        return [tuple(dict.fromkeys(texts)) for texts in wordings]

    def fields(self) -> dict[str, str]:
        return {
            "passage": self.text,
            "entities": _entity_lines(self.gaps),
            "choices": _choice_lines(self.choices()),
            "facts": self.document.metadata.get("triples", ""),
            "count": str(len(self.gaps)),
        }


def passages(document: Document, settings: LlmSettings) -> Iterator[Passage]:
    """Cut a document into passages. In the words around one, slots are written as labels."""
    slots = [mention for mention in mentions(document) if mention.reference.scored]
    labels = {slot.reference.id: as_name(slot).text for slot in slots}
    words, spaces = _words_and_spaces(document, labels)
    for gaps in short_runs(slots, settings.passage_slots, settings.passage_words):
        marks = {
            gap.position: f"[{number}: {labels[gap.reference.id]}]"
            for number, gap in enumerate(gaps, 1)
        }
        start = max(gaps[0].position - settings.context_words, 0)
        end = min(gaps[-1].position + 1 + settings.context_words, len(words))
        text = "".join(marks.get(n, words[n]) + spaces[n] for n in range(start, end)).strip()
        before, after = "... " if start else "", " ..." if end < len(words) else ""
        yield Passage(document, gaps, before + text + after)


def _words_and_spaces(document: Document, labels: dict[str, str]) -> tuple[list[str], list[str]]:
    words: list[str] = []
    spaces: list[str] = []
    paragraph = None
    for sentence in document.sentences:
        if spaces and sentence.paragraph != paragraph:
            spaces[-1] = "\n\n"
        paragraph = sentence.paragraph
        words += [plain_quotes(document.written(token, labels)) for token in sentence.tokens]
        spaces += [" " if token.space else "" for token in sentence.tokens]
    return words, spaces


def _entity_lines(gaps: Sequence[Mention]) -> str:
    """Describe each entity after its gaps' numbers, which tell two with one label apart."""
    numbers: dict[str, list[int]] = {}
    for number, gap in enumerate(gaps, 1):
        numbers.setdefault(gap.reference.entity, []).append(number)
    lines = []
    for of_entity in numbers.values():
        first = gaps[of_entity[0] - 1]
        entity = first.entity
        traits = [
            entity.gender if entity.gender in ("male", "female") else "",
            entity.number if entity.number == "plural" else "",
            entity.type if entity.type not in ("unknown", "other") else "",
            "" if first.is_first else "mentioned earlier",
        ]
        about = f" ({', '.join(filter(None, traits))})" if any(traits) else ""
        lines.append(f"{_listed(of_entity)}: {entity.label}{about}")
    return "\n".join(lines)


def _choice_lines(choices: Sequence[tuple[str, ...]]) -> str:
    numbers: dict[tuple[str, ...], list[int]] = {}
    for number, wordings in enumerate(choices, 1):
        if wordings:
            numbers.setdefault(wordings, []).append(number)
    return "\n".join(
        f"Choices for {_listed(gaps)}: {json.dumps(wordings, ensure_ascii=False)}"
        for wordings, gaps in numbers.items()
    )


def _listed(numbers: Sequence[int]) -> str:
    return ", ".join(map(str, numbers))
