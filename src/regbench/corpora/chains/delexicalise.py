"""From a text with coreference to a document with slots (appendix A of Same et al. 2022)."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from regbench.corpora.chains.annotated import Annotated, Span, joined
from regbench.corpora.chains.entities import entity_of, form_of
from regbench.corpora.chains.missing_syntax import analyse_mentions, with_blind_syntax
from regbench.corpora.chains.random_genders import with_random_genders
from regbench.corpora.chains.universal import refine_mentions, split_contractions
from regbench.corpora.chains.zeros import Zeros, roles_with_zeros
from regbench.corpora.checks import why_foreign
from regbench.corpora.reading import WITHOUT_FORMS, Choice, Reading, with_original_text
from regbench.discourse import (
    BY_FORM,
    Document,
    Entity,
    Expression,
    Reference,
    Role,
    Sentence,
    Word,
    with_stable_ids,
)
from regbench.errors import InputError
from regbench.language.detection import is_written_in


@dataclass(frozen=True)
class Options:
    nested: str = "innermost"  # or outermost
    gender: bool | Literal["random"] = True  # random: a person who has none is dealt one
    keep_unannotated: bool = True  # documents that have no chains
    singletons: bool = True  # whether an entity's only mention is a slot
    spacy_model: Path | None = None  # for texts without tags or trees; else word rules stand in
    choose: Choice | None = None  # which documents to build


def add_documents(
    reading: Reading, texts: Iterable[tuple[Annotated, str]], options: Options
) -> None:
    """Add a document for each usable text. Each text comes with the place that messages name."""
    usable, masked = [], []
    for text, place in texts:
        words = [word for sentence in text.sentences for word in sentence]
        if _is_masked(words):
            masked.append((text, place))
        elif not text.spans and not options.keep_unannotated:
            reading.skipped["document_without_chains"] += 1
        elif text.spans and not is_written_in(text.language, words):
            raise InputError(why_foreign(text.id, text.language), place, text.line)
        else:
            usable.append((text, place))
    if masked and not usable:
        text, place = masked[0]
        cause = f"{text.id} has placeholders for its words, so its mentions have no forms or labels"
        raise InputError(cause, place, text.line)
    reading.skipped.update("document_without_words" for _ in masked)
    ids = sorted({text.group or text.id for text, _ in usable})
    chosen = set(options.choose(ids) if options.choose else ids)
    dropped = roles_with_zeros(text for text, _ in usable)
    for text, place in usable:
        if (text.group or text.id) in chosen:
            reading.add(_document(text, options, reading, dropped), place)
    if options.gender == "random":
        reading.documents[:] = with_random_genders(reading.documents)


def _is_masked(words: list[Word]) -> bool:
    """Say whether the words were taken out, as a licence may demand."""
    return 2 * sum(w.text == "[WORD]" or not w.text.strip("_") for w in words) > len(words)


def _document(text: Annotated, options: Options, reading: Reading, dropped: set[Role]) -> Document:
    reading.counts.update(
        +text.counts,
        mentions=len(text.spans) + len(text.unusable),
        sentences=len(text.sentences),
        tokens=sum(map(len, text.sentences)),
    )
    reading.skipped.update(reason for _, reason in text.unusable)
    language = text.language
    is_reworded = split_contractions(text, options.singletons) or bool(dropped)
    if not (text.has_tags or language.pronouns.third_person):
        reading.counts[WITHOUT_FORMS] += 1
    analyse_mentions(text, options.spacy_model)
    if not language.has_papers_slots:
        refine_mentions(text)
    zeros = Zeros(text, dropped)
    # A span that is marked twice is still one mention.
    sizes = Counter(
        chain
        for chain, *_ in {
            (s.chain, s.sentence, s.start, s.end, s.is_zero and s.role) for s in text.spans
        }
    )
    sizes.update(chain for chain, _ in text.unusable)
    marked = Counter([s.chain for s in text.spans] + [chain for chain, _ in text.unusable if chain])
    reading.counts.update(
        entities=len(marked), mentions_in_chains=sum(n for n in marked.values() if n > 1)
    )
    chains: defaultdict[str, list[Span]] = defaultdict(list)
    for span in sorted(text.spans, key=lambda s: (s.sentence, s.start, -s.end)):
        chains[span.chain].append(span)
    entities = {
        chain: entity
        for chain, spans in chains.items()
        if (entity := entity_of(text, spans, bool(options.gender)))
    }
    candidates: defaultdict[int, list[Span]] = defaultdict(list)
    for span in (span for spans in chains.values() for span in spans):
        if reason := _why_left_out(text, span, entities):
            reading.skipped[reason] += 1
        elif sizes[span.chain] == 1 and not options.singletons:
            reading.skipped["singleton"] += 1
        else:
            candidates[span.sentence].append(span)
    slots = [
        _side_by_side(
            zeros.apart(candidates[number], options.nested, reading.skipped),
            options.nested,
            reading.skipped,
        )
        for number in range(len(text.sentences))
    ]
    sentences = tuple(_sentence(text, number, spans, zeros) for number, spans in enumerate(slots))
    reading.starts.update((text.id, span.sentence, span.start) for spans in slots for span in spans)
    used = {span.chain: entities[span.chain] for spans in slots for span in spans}
    document = Document(
        text.id,
        sentences,
        used,
        group=text.group,
        text=text.text,
        metadata=text.metadata | ({"scored_by": BY_FORM} if language.grammar.names_inflect else {}),
        language=language.code,
    )
    reading.counts["singleton_references"] += sum(sizes[chain] == 1 for chain in used)
    if not text.has_syntax:
        reading.counts["documents_without_syntax"] += 1
        document = with_blind_syntax(document, text.has_tags, options.spacy_model)
    document = with_stable_ids(document)
    return with_original_text(document) if is_reworded else document


def _why_left_out(text: Annotated, span: Span, entities: dict[str, Entity]) -> str:
    head = text.head(span)
    if span.left_out:
        return span.left_out
    if span.is_zero:
        return "" if span.chain in entities else "chain_without_label"
    # A clitic that is a pronoun is the "us" of "let's".
    word = head.text.lower().replace("\u2019", "'")
    is_clitic = word in text.language.clitics and word not in text.language.pronouns.nominatives
    if head.tag.startswith("PRP") and (word in text.language.pronouns.other_persons or is_clitic):
        return "first_or_second_person"
    if span.coordinated:
        return "union"
    if head.tag.startswith(("VB", "MD")):
        return "verb"
    return "" if span.chain in entities else "chain_without_label"


def _side_by_side(spans: list[Span], nested: str, skipped: Counter[str]) -> list[Span]:
    """Choose mentions that do not overlap, preferring the shorter or the longer by `nested`."""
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


def _sentence(text: Annotated, number: int, slots: list[Span], zeros: Zeros) -> Sentence:
    words = text.sentences[number]
    made = {}
    for span in slots:
        # A name that fills a possessive slot brings its own 's, unless one follows in the text.
        has_ending = span.end < len(words) and words[span.end].tag == "POS"
        role = zeros.role(span)
        made[span] = Reference(
            id="",
            entity=span.chain,
            role=role,
            space=words[span.end - 1].space,
            gold=(Expression(joined(text.words(span)), form_of(text, span)),),
            attributes={"case": "genitive"} if role == "possessive" and not has_ending else {},
        )
    return Sentence(zeros.tokens(number, made), text.paragraphs[number])
