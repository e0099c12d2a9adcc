"""The enriched WebNLG corpus (Castro Ferreira et al. 2018): one document for each <lex>."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import PurePosixPath

from msgspec.structs import replace

from regbench.corpora.reading import RawFile, Reading
from regbench.corpora.safe_xml import Element, line_of, parse_xml, required, text_of
from regbench.discourse import (
    CONSTANT,
    Document,
    Entity,
    Expression,
    Reference,
    Sentence,
    Token,
    Word,
    with_stable_ids,
)
from regbench.errors import InputError
from regbench.language.tokens import plain_quotes, spaces_after, tokenise

UNSEEN_DOMAINS = ("Artist", "Athlete", "CelestialBody", "MeanOfTransportation", "Politician")
_TAG = r"(?:AGENT|PATIENT|BRIDGE)-\d+"
_FORMS = {"name": "name", "pronoun": "pronoun"}  # demonstratives count as descriptions


def read_webnlg(files: Iterable[RawFile], split: str = "") -> Reading:
    reading = Reading()
    reading.counts["mentions"] = 0
    ids: set[str] = set()
    for file in files:
        root = parse_xml(file)
        entries = list(root.iter("entry"))
        if not entries:
            raise InputError("has no <entry>, so it is not WebNLG", file.place, line_of(root))
        for entry in entries:
            group = f"{PurePosixPath(file.name).with_suffix('')}/{required(entry, 'eid', file)}"
            for number, lex in enumerate(entry.iter("lex"), 1):
                name = f"{group}/{lex.get('lid', number)}"
                if name in ids:
                    raise InputError(f"repeats the text id {name}", file.place, line_of(lex))
                ids.add(name)
                document = _document(name, entry, lex, file, reading)
                unseen = document.metadata["domain"] in UNSEEN_DOMAINS
                subset = ("unseen" if unseen else "seen") if split == "test" else ""
                reading.add(replace(document, group=group, subset=subset), file.place)
    return reading


def is_constant(entity: str) -> bool:
    return (
        not entity
        or entity[0] in "'\""
        or entity.replace(".", "").isdigit()
        or re.search(r"\d{4}-\d\d-\d\d", entity) is not None
    )


def _document(name: str, entry: Element, lex: Element, file: RawFile, reading: Reading) -> Document:
    references = list(lex.iter("reference"))
    reading.counts["mentions"] += len(references)
    template = text_of(lex.find("template"))
    text = text_of(lex.find("text")) or " ".join((lex.text or "").split())
    reading.skipped["text_without_template"] += not template
    # A text with no template has no slots, so it reads the same under every system.
    tags = {required(reference, "tag", file) for reference in references}
    pieces = _split_template(template or " ".join(tokenise(text)), tags)
    placed = _place([piece for piece, is_tag in pieces if is_tag], references, file)
    reading.skipped["reference_without_slot"] += len(references) - len(placed)

    known = dict(text_of(item).partition(" | ")[::2] for item in entry.iterfind("entitymap/entity"))
    known |= {r.get("tag", ""): r.get("entity", "") for r in references}
    entities: dict[str, Entity] = {}
    tokens: list[Token] = []
    slot_number = 0
    for (piece, is_tag), space in zip(pieces, spaces_after([p for p, _ in pieces]), strict=True):
        if not is_tag:
            tokens.append(Word(plain_quotes(piece), space))
            continue
        reference = placed.get(slot_number)
        slot_number += 1
        entity = known.get(piece, "") if reference is None else required(reference, "entity", file)
        entity = "_".join(entity.split())
        constant = is_constant(entity)
        label = entity.replace("_", " ")
        entities[entity] = Entity(label.strip("'\""), CONSTANT) if constant else Entity(label)
        if reference is None or constant:
            reading.skipped["tag_without_reference" if reference is None else "constant"] += 1
            tokens.append(Reference("", entity, space=space, scored=False))
        else:
            form = _FORMS.get(reference.get("type", "name"), "description")
            gold = Expression(text_of(reference), form)
            tokens.append(Reference("", entity, space=space, gold=(gold,)))

    triples = [text_of(triple) for triple in entry.iter("mtriple")]
    metadata = {
        "domain": entry.get("category", ""),
        "size": entry.get("size", str(len(triples))),
        "triples": "\n".join(triples),
    }
    return with_stable_ids(
        Document(name, _sentences(tokens), entities, text=text, metadata=metadata)
    )


def _split_template(template: str, tags: set[str]) -> list[tuple[str, bool]]:
    """Words and tags. A tag may be glued to its neighbours, or misspelt as its reference is."""
    misspelt = sorted((tag for tag in tags if tag and not re.fullmatch(_TAG, tag)), reverse=True)
    pattern = "|".join([*(re.escape(tag) + r"(?![-\w])" for tag in misspelt), _TAG])
    pieces: list[tuple[str, bool]] = []
    for index, piece in enumerate(re.split(f"({pattern})", template)):
        if index % 2:
            pieces.append((piece, True))
        else:
            pieces += [(word, False) for word in piece.split() if word != "@"]
    return pieces


def _place(tags: list[str], references: list[Element], file: RawFile) -> dict[int, Element]:
    """Match references to tags by `number`, and where that points elsewhere, by counting."""
    placed: dict[int, Element] = {}
    astray: list[tuple[Element, int]] = []
    seen: Counter[str] = Counter()
    for reference in references:
        tag, number = required(reference, "tag", file), reference.get("number", "0").strip()
        if not number.isdecimal():
            raise InputError(f"number={number!r} is not a number", file.place, line_of(reference))
        index = int(number) - 1
        if 0 <= index < len(tags) and tags[index] == tag and index not in placed:
            placed[index] = reference
        else:
            astray.append((reference, seen[tag]))
        seen[tag] += 1
    for reference, count in astray:
        same = [index for index, tag in enumerate(tags) if tag == reference.get("tag")]
        free = [index for index in same[count:] + same[:count] if index not in placed]
        if free:
            placed[free[0]] = reference
    return placed


def _sentences(tokens: list[Token]) -> tuple[Sentence, ...]:
    sentences, start = [], 0
    for end, token in enumerate(tokens, 1):
        if end == len(tokens) or (isinstance(token, Word) and token.text in (".", "!", "?")):
            sentences.append(Sentence(tuple(tokens[start:end])))
            start = end
    return tuple(sentences)
