"""The enriched WebNLG corpus (Castro Ferreira et al. 2018): one document for each <lex>."""

import re
from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from regbench.corpora.formats.safe_xml import Element, line_of, parse_xml, required, text_of
from regbench.corpora.formats.webnlg.slips import TAG, Mender, is_misspelt_tag
from regbench.corpora.reading import RawFile, Reading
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
from regbench.language.registry import ENGLISH
from regbench.language.sentences import sentences_at_every_stop
from regbench.language.tokens import plain_quotes, spaces_after, tokenise

UNSEEN_DOMAINS = ("Artist", "Athlete", "CelestialBody", "MeanOfTransportation", "Politician")
_FORMS = {"name": "name", "pronoun": "pronoun"}  # demonstratives count as descriptions


def read_webnlg(files: Iterable[RawFile], split: str = "") -> Reading:
    reading = Reading()
    reading.counts["mentions"] = 0
    for file in files:
        root = parse_xml(file)
        entries = list(root.iter("entry"))
        if not entries:
            raise InputError("has no <entry>, so it is not WebNLG", file.place, line_of(root))
        if root.find(".//lex") is None:
            cause = "has no <lex>, so it holds no text of WebNLG"
            raise InputError(cause, file.place, line_of(entries[0]))
        if root.find(".//lex/template") is None:
            cause = (
                "has no <template>, so no reference is marked in it; regbench needs the enriched "
                "release of WebNLG (github.com/ThiagoCF05/webnlg)"
            )
            raise InputError(cause, file.place, line_of(entries[0]))
        for entry in entries:
            group = f"{file.path.with_suffix('')}/{required(entry, 'eid', file)}"
            for number, lex in enumerate(entry.iter("lex"), 1):
                name = f"{group}/{lex.get('lid', number)}"
                if name in reading.places:
                    raise InputError(f"repeats the text id {name}", file.place, line_of(lex))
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
    pieces = _split_template(template or " ".join(tokenise(text, ENGLISH)), tags)
    placed = _place(pieces, references, file)
    reading.skipped["reference_without_slot"] += len(references) - len(placed)

    mapped = dict(
        text_of(item).partition(" | ")[::2] for item in entry.iterfind("entitymap/entity")
    )
    referred = {r.get("tag", ""): r.get("entity", "") for r in references}
    tokens: list[Token] = []
    sources: list[tuple[str, str]] = []  # for each slot, its tag and the words of its reference
    for piece, is_tag in pieces:
        if not is_tag:
            tokens.append(Word(plain_quotes(piece)))
            continue
        reference = placed.get(len(sources))
        sources.append((piece, text_of(reference)))
        if reference is None:
            reading.skipped["tag_without_reference"] += 1
            tokens.append(_unscored((mapped | referred).get(piece, "")))
        elif is_constant((slot := _unscored(required(reference, "entity", file))).entity):
            reading.skipped["constant"] += 1
            tokens.append(slot)
        else:
            form = _FORMS.get(reference.get("type", "name"), "description")
            tokens.append(Reference("", slot.entity, gold=(Expression(text_of(reference), form),)))

    # The ids come from the template as it is written, so that mending a slip retires none.
    as_written = list(with_stable_ids(Document(name, (Sentence(tuple(tokens)),), {})).tokens())
    pairs = (*mapped.items(), *referred.items())
    mender = Mender({tag: _unscored(e) for tag, e in pairs if _label(e).strip()}, reading.skipped)
    tokens = mender.mended(name, template, as_written, sources) if template else as_written
    # Only the template's own words tell an opening quotation mark from a closing one.
    words = (token.text if isinstance(token, Word) else "slot" for token in tokens)
    spaces = spaces_after(
        [piece for piece, _ in pieces] if tokens == as_written else list(words), ENGLISH
    )
    tokens = [replace(token, space=space) for token, space in zip(tokens, spaces, strict=True)]
    entities = {t.entity: _entity(t.entity) for t in tokens if isinstance(t, Reference)}

    triples = [text_of(triple) for triple in entry.iter("mtriple")]
    metadata = {
        "domain": entry.get("category", ""),
        "size": entry.get("size", str(len(triples))),
        "triples": "\n".join(triples),
    }
    return Document(name, sentences_at_every_stop(tokens), entities, text=text, metadata=metadata)


def _unscored(entity: str) -> Reference:
    return Reference("", "_".join(entity.split()), scored=False)


def _label(entity: str) -> str:
    label = entity.replace("_", " ")
    return label.strip("'\"") if is_constant(entity) else label


def _entity(name: str) -> Entity:
    return Entity(_label(name), CONSTANT) if is_constant(name) else Entity(_label(name))


def _split_template(template: str, tags: set[str]) -> list[tuple[str, bool]]:
    """Split a template into words and tags. A tag may be glued to a word, or be misspelt."""
    misspelt = sorted((tag for tag in tags if tag and not re.fullmatch(TAG, tag)), reverse=True)
    pattern = "|".join([*(re.escape(tag) + r"(?![-\w])" for tag in misspelt), TAG])
    pieces: list[tuple[str, bool]] = []
    for index, piece in enumerate(re.split(f"({pattern})", template)):
        if index % 2:
            pieces.append((piece, True))
        else:
            pieces += [(word, False) for word in piece.split() if word != "@"]
    return pieces


def _place(
    pieces: list[tuple[str, bool]], references: list[Element], file: RawFile
) -> dict[int, Element]:
    """Match references to tags by `number`, and where that points elsewhere, by counting."""
    tags = [piece for piece, is_tag in pieces if is_tag]
    slots = iter(range(len(tags)))
    # The numbers may count misspelt tags too, which have no slot yet.
    with_misspelt = [
        (p, next(slots) if is_tag else -1) for p, is_tag in pieces if is_tag or is_misspelt_tag(p)
    ]
    numbered = {(str(n), tag): slot for n, (tag, slot) in enumerate(with_misspelt, 1)}
    placed = {numbered.get((r.get("number", ""), r.get("tag", "")), -1): r for r in references}
    if len(with_misspelt) > len(tags) and len(placed) == len(references) and -1 not in placed:
        return placed
    placed = {}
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
