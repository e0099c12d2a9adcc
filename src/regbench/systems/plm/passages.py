"""Documents as passages short enough for the model, each with the slots that it is to fill.

With <n> for the model's markers, it reads and writes:

    <0> male person: Alan Bean | was born in <1> location: Texas |. <2> Alan Bean | retired.
    <0> Alan Bean <1> Texas <2> he
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from regbench.discourse import Document, Entity
from regbench.features.mentions import Mention, mentions, short_runs
from regbench.language.tokens import detokenise, plain_quotes
from regbench.systems.plm.settings import PlmSettings
from regbench.systems.realise import as_name, citation_form


class Passage(NamedTuple):
    ids: tuple[str, ...]  # of its slots
    labels: tuple[str, ...]
    pieces: tuple[str, ...]  # the text before the first marker, and after each marker
    expressions: tuple[str, ...]  # empty where the answers are hidden


def passages(documents: Iterable[Document], settings: PlmSettings) -> Iterator[Passage]:
    for document in documents:
        slots = [mention for mention in mentions(document) if mention.reference.scored]
        labels = {slot.reference.id: slot.entity.label for slot in slots}
        words = [plain_quotes(document.written(t, labels)) + t.space for t in document.tokens()]
        for run in short_runs(slots, settings.passage_slots, settings.passage_words):
            yield _passage(run, words, settings.context_words)


def _passage(run: list[Mention], words: list[str], context: int) -> Passage:
    """Make a passage of a run of slots. In the words around it, other slots read as labels."""
    ends = [slot.position for slot in run[1:]] + [run[-1].position + 1 + context]
    pieces = ["".join(words[max(run[0].position - context, 0) : run[0].position])]
    described: set[str] = set()
    for slot, end in zip(run, ends, strict=True):
        is_described = slot.reference.entity in described
        described.add(slot.reference.entity)
        about = "" if is_described else _description(slot.entity, is_given=not slot.is_first)
        following = "".join(words[slot.position + 1 : end])
        pieces.append(f"{about}{as_name(slot).text} |{slot.reference.space}{following}")
    return Passage(
        ids=tuple(slot.reference.id for slot in run),
        labels=tuple(slot.entity.label for slot in run),
        pieces=tuple(" ".join(piece.split()) for piece in pieces),
        expressions=tuple(
            detokenise(citation_form(s), s.language) for s in run if s.reference.gold
        ),
    )


def _description(entity: Entity, is_given: bool) -> str:
    told = [
        "given" if is_given else "",  # it was mentioned before this passage
        entity.gender if entity.gender in ("male", "female") else "",
        entity.number if entity.number == "plural" else "",
        entity.type,
    ]
    return " ".join(filter(None, told)) + ": "
