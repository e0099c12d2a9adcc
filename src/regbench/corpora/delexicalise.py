"""From a text with coreference to a document with slots (appendix A of Same et al. 2022)."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from regbench.corpora.annotated import Annotated, Span, joined
from regbench.corpora.chains import entity_of, form_of
from regbench.corpora.reading import Reading
from regbench.discourse import (
    Document,
    Entity,
    Expression,
    Reference,
    Sentence,
    Token,
    with_stable_ids,
)

_FIRST_AND_SECOND_PERSON = frozenset(
    "i me my mine myself we us our ours ourselves you your yours yourself yourselves "
    "thou thee thy 's \u2019s".split()  # 's is the "us" of "let's"
)


@dataclass(frozen=True)
class Options:
    nested: str = "innermost"  # or outermost
    gender: bool = True
    keep_unannotated: bool = True  # documents that have no chains


def add_document(reading: Reading, text: Annotated, options: Options, place: str) -> None:
    if not text.spans and not options.keep_unannotated:
        reading.skipped["document_without_chains"] += 1
        return
    reading.counts.update(
        mentions=len(text.spans),
        sentences=len(text.sentences),
        tokens=sum(map(len, text.sentences)),
    )
    chains: defaultdict[str, list[Span]] = defaultdict(list)
    for span in sorted(text.spans, key=lambda s: (s.sentence, s.start, -s.end)):
        chains[span.chain].append(span)
    entities = {
        chain: entity
        for chain, spans in chains.items()
        if (entity := entity_of(text, spans, options.gender))
    }
    candidates: defaultdict[int, list[Span]] = defaultdict(list)
    for span in (span for spans in chains.values() for span in spans):
        if reason := _why_left_out(text, span, entities):
            reading.skipped[reason] += 1
        else:
            candidates[span.sentence].append(span)
    slots = [
        _side_by_side(candidates[number], options.nested, reading.skipped)
        for number in range(len(text.sentences))
    ]
    sentences = tuple(_sentence(text, number, spans) for number, spans in enumerate(slots))
    used = {span.chain: entities[span.chain] for spans in slots for span in spans}
    document = Document(text.id, sentences, used, text=text.text, metadata=text.metadata)
    reading.add(with_stable_ids(document), place)


def _why_left_out(text: Annotated, span: Span, entities: dict[str, Entity]) -> str:
    head = text.head(span)
    if head.tag.startswith("PRP") and head.text.lower() in _FIRST_AND_SECOND_PERSON:
        return "first_or_second_person"
    if span.coordinated:
        return "union"
    if head.tag.startswith(("VB", "MD")):
        return "verb"
    return "" if span.chain in entities else "chain_without_label"


def _side_by_side(spans: list[Span], nested: str, skipped: Counter[str]) -> list[Span]:
    """Slots cannot overlap. Of two mentions that merely cross, the same preference decides."""
    sign = 1 if nested == "innermost" else -1
    kept: list[Span] = []
    for span in sorted(spans, key=lambda s: (sign * (s.end - s.start), s.start)):
        rival = next((other for other in kept if other.overlaps(span)), None)
        if rival is None:
            kept.append(span)
        elif rival.contains(span) and span.contains(rival):
            skipped["duplicate"] += 1
        else:
            skipped[
                "nested" if rival.contains(span) or span.contains(rival) else "overlapping"
            ] += 1
    return sorted(kept, key=lambda span: span.start)


def _sentence(text: Annotated, number: int, slots: list[Span]) -> Sentence:
    words = text.sentences[number]
    tokens: list[Token] = []
    done = 0
    for span in slots:
        form = form_of(text, span)
        # The 's belongs to the mention, so a name that fills this slot must bring its own.
        genitive = span.role == "possessive" and (
            form == "pronoun" or words[span.end - 1].tag == "POS"
        )
        slot = Reference(
            id="",
            entity=span.chain,
            role=span.role,
            space=words[span.end - 1].space,
            gold=(Expression(joined(text.words(span)), form),),
            attributes={"case": "genitive"} if genitive else {},
        )
        tokens += [*words[done : span.start], slot]
        done = span.end
    return Sentence((*tokens, *words[done:]), text.paragraphs[number])
