"""GREC-2.0 (task MSR) and GREC-People (task NEG), as Belz et al. (2010) describe them."""

from collections.abc import Iterable
from itertools import pairwise

from msgspec.structs import replace

from regbench.corpora.formats.safe_xml import Element, line_of, parse_xml, required, text_of
from regbench.corpora.reading import RawFile, Reading, with_original_text
from regbench.discourse import (
    Document,
    Entity,
    Expression,
    Reference,
    Role,
    Sentence,
    Token,
    Word,
    with_stable_ids,
)
from regbench.errors import InputError
from regbench.language.alternatives import embedded, text_of_parts
from regbench.language.registry import ENGLISH
from regbench.language.sentences import sentences
from regbench.language.tokens import running_words

MAIN_SUBJECT = "0"
_FORMS = {"name": "name", "common": "description", "pronoun": "pronoun", "empty": "empty"}


def read_grec(files: Iterable[RawFile], split: str = "") -> Reading:
    """Read the files, taking those with the same text id for human versions of one text."""
    by_id: dict[str, tuple[Document, RawFile]] = {}
    for file in files:
        document = read_text(file)
        if document.id in by_id:
            document = _with_version(*by_id[document.id], document, file)
        by_id[document.id] = document, file
    reading = Reading()
    for document, file in by_id.values():
        slots = document.targets()
        inner = sum(_count_embedded(slot.gold[0]) for slot in slots if slot.gold)
        reading.counts["mentions"] += len(slots) + inner
        reading.add(document, file.place)
    return reading


def without_alternatives(document: Document) -> Document:
    """Remove the lists of alternatives, for a task in which systems write freely."""
    document = document.map_references(lambda slot: replace(slot, alternatives=()))
    return replace(document, alternatives={})


def _count_embedded(expression: Expression) -> int:
    return sum(1 + sum(map(_count_embedded, slot.gold)) for slot in embedded(expression))


def _with_version(first: Document, source: RawFile, other: Document, file: RawFile) -> Document:
    def outline(document: Document) -> list[tuple[str, bool]]:
        return [(slot.attributes["ref"], bool(slot.gold)) for slot in document.targets()]

    if outline(first) != outline(other):
        raise InputError(
            f"is text {first.id}, as {source.place} is, but has other slots", file.place
        )
    answers = iter(other.targets())
    return first.map_references(lambda slot: replace(slot, gold=slot.gold + next(answers).gold))


def read_text(file: RawFile) -> Document:
    root = parse_xml(file)
    text = root if root.tag == "TEXT" else root.find("TEXT")
    if text is None:
        raise InputError("has no <TEXT>, so it is not GREC", file.place, line_of(root))
    is_neg = root.tag != "TEXT"
    listed: dict[str, tuple[Expression, ...]] = {}
    for option in root.iterfind("ALT-REFEX/REFEX"):
        entity = required(option, "ENTITY", file)
        listed[entity] = (*listed.get(entity, ()), _expression(option, file))

    so_far: list[Sentence] = []
    for number, paragraph in enumerate(text.iter("PARAGRAPH")):
        tokens = _words(paragraph.text)
        for child in paragraph:
            if child.tag == "REF":
                slot = _slot(child, file)
                offered = tuple(_expression(e, file) for e in child.iterfind("ALT-REFEX/REFEX"))
                if not (offered := offered or listed.get(slot.entity, ())):
                    cause = f"slot {slot.attributes['ref']} has no alternatives"
                    raise InputError(cause, file.place, line_of(child))
                tokens.append(replace(slot, alternatives=offered))
            tokens += _words(child.tail)
        so_far += sentences(_spaced(tokens), number)

    title = text_of(text.find("TITLE"))
    document = Document(required(text, "ID", file).strip(), tuple(so_far), {}, alternatives=listed)
    slots = document.targets()
    entities = {
        name: _entity(name, [s for s in slots if s.entity == name], listed, "" if is_neg else title)
        for name in dict.fromkeys([*(slot.entity for slot in slots), *listed])
    }
    folder = file.path.parent.name.lower()
    if is_neg:
        domain = "" if folder in ("train", "dev", "test") else folder
    else:
        domain = slots[0].attributes.get("semcat", "") if slots else ""
    metadata = {"title": title, "task": "neg" if is_neg else "msr"}
    document = with_stable_ids(
        replace(document, entities=entities, subset=domain, metadata=metadata)
    )
    return with_original_text(document) if all(slot.gold for slot in slots) else document


def _words(text: str | None) -> list[Token]:
    return [
        Word(word.text, word.space and " ") for word in running_words((text or "") + " ", ENGLISH)
    ]


def _spaced(tokens: list[Token]) -> list[Token]:
    """Remove the line break that the files put between a slot and punctuation."""
    for index, (token, following) in enumerate(pairwise(list(tokens))):
        if isinstance(token, Reference):
            glued = isinstance(following, Word) and following.text in (*".,;:!?)]", "'s")
        else:
            glued = isinstance(following, Reference) and token.text in "(["
        if glued:
            tokens[index] = replace(token, space="")
    return tokens


def _slot(element: Element, file: RawFile) -> Reference:
    attributes = {
        name.lower(): value.strip()
        for name in ("SEMCAT", "SYNCAT", "SYNFUNC")
        if (value := element.get(name)) is not None
    }
    entity = element.get("ENTITY", MAIN_SUBJECT).strip()
    if "ENTITY" in element.attrib:
        attributes["ref"] = f"{entity}/{element.get('MENTION', '?').strip()}"
    else:
        attributes["ref"] = required(element, "ID", file).strip()
    function = attributes.get("synfunc") or attributes.get("syncat", "")
    role: Role = "subject" if "subj" in function else "object" if "obj" in function else "other"
    if "subj-det" in function:
        role, attributes["case"] = "possessive", "genitive"
    gold = tuple(_expression(answer, file) for answer in element.iterfind("REFEX"))
    return Reference("", entity, role, gold=gold, attributes=attributes)


def _expression(element: Element, file: RawFile) -> Expression:
    kind = required(element, "REG08-TYPE", file).strip()
    if kind not in _FORMS:
        cause = f"REG08-TYPE is {kind!r}; it can be {', '.join(_FORMS)}"
        raise InputError(cause, file.place, line_of(element))
    attributes = {
        name.lower(): value.strip()
        for name in ("HEAD", "CASE", "EMPHATIC")
        if (value := element.get(name)) is not None
    }
    if element.find("REF") is None:
        return Expression(text_of(element) or "_", _FORMS[kind], attributes)
    parts: list[str | Reference] = [element.text or ""]
    for child in element:
        parts += [*([_slot(child, file)] if child.tag == "REF" else []), child.tail or ""]
    kept = tuple(" ".join(p.split()) if isinstance(p, str) else p for p in parts)
    kept = tuple(part for part in kept if part != "")
    return Expression(text_of_parts(kept), _FORMS[kind], attributes, kept)


def _entity(
    name: str, slots: list[Reference], listed: dict[str, tuple[Expression, ...]], title: str
) -> Entity:
    """Describe an entity from the title and the alternatives, and never from the answers."""
    offered = [*listed.get(name, ()), *(option for slot in slots for option in slot.alternatives)]
    pronouns = {o.text.lower() for o in offered if o.form == "pronoun"}
    used = [
        p for p in ENGLISH.pronouns.third_person if pronouns & {p.subject, p.object, p.possessive}
    ]
    genders = {paradigm.gender for paradigm in used if paradigm.number == "singular"}
    plural = "," in name or (bool(used) and not genders)
    plain = [o for o in offered if o.form in ("name", "description") and o.text]
    plain.sort(
        key=lambda o: (o.attributes.get("case") == "genitive", o.form != "name", -len(o.text))
    )
    return Entity(
        label=title.partition(" (")[0] or (plain[0].text if plain else "the person"),
        type=slots[0].attributes.get("semcat", "unknown") if slots else "person",
        gender=genders.pop() if len(genders) == 1 else "unknown",
        number="plural" if plural else "singular",
    )
