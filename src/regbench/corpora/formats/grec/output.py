"""System output as GREC XML: writing ours, and reading a participant's."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count

from regbench.corpora.formats.grec.reader import read_text
from regbench.corpora.reading import RawFile
from regbench.discourse import Document, Expression, Prediction
from regbench.errors import InputError, first_few
from regbench.language.alternatives import (
    UNFILLED,
    chosen_expression,
    describe,
    indices_of,
    resolve,
)
from regbench.storage.decoding import encoding_of

_MARKUP = re.compile(
    r"""<!--.*?-->|<!\[CDATA\[.*?]]>|<[?!][^>]*>|<(/?)([\w-]+)((?:[^>"']|"[^"]*"|'[^']*')*?)(/?)>""",
    re.DOTALL,
)


@dataclass
class _Element:
    """Where an element lies in the file. Splicing there leaves every other byte as it was."""

    name: str
    attributes: str
    start: int
    inside: int
    end: int = 0
    children: list["_Element"] = field(default_factory=list)

    def all(self, *path: str) -> list["_Element"]:
        matching = [child for child in self.children if child.name == path[0]]
        return (
            [last for child in matching for last in child.all(*path[1:])] if path[1:] else matching
        )

    def get(self, attribute: str) -> str:
        match = re.search(rf"""\b{attribute}\s*=\s*["']([^"']*)""", self.attributes)
        return match[1].strip() if match else ""


def _locate(source: str) -> _Element:
    stack = [_Element("", "", 0, 0)]
    for tag in _MARKUP.finditer(source):
        closes, name, attributes, is_empty = tag.groups()
        if name and not closes:
            stack.append(_Element(name, attributes, tag.start(), tag.end()))
            stack[-2].children.append(stack[-1])
        if closes or is_empty:
            stack.pop().end = tag.end()
    return stack[0].children[0]


def write_choices(file: RawFile, predictions: Mapping[str, Prediction]) -> bytes:
    """Return the file with each slot's REFEX replaced by the chosen one."""
    document = read_text(file)
    encoding = encoding_of(file.data)  # in which every other byte is written back as it was
    source = file.data.decode(encoding, "surrogateescape")
    root = _locate(source)
    elements = root.all(*(["TEXT"] * (root.name != "TEXT")), "PARAGRAPH", "REF")
    mentions = count(
        1 + max(map(int, re.findall(r"""MENTION\s*=\s*["'](\d+)""", source)), default=0)
    )

    def refex(slot: _Element, indices: Iterator[int]) -> str:
        if (index := next(indices, UNFILLED)) == UNFILLED:
            return ""
        listed = [
            e for e in root.all("ALT-REFEX", "REFEX") if e.get("ENTITY") == slot.get("ENTITY")
        ]
        chosen = (slot.all("ALT-REFEX", "REFEX") or listed)[index]
        text, done = "", chosen.start
        for inner in chosen.all("REF"):
            attributes = re.sub(r"""(?<=["'])\?(?=["'])""", str(next(mentions)), inner.attributes)
            text += f"{source[done : inner.start]}<REF{attributes}>{refex(inner, indices)}</REF>"
            done = inner.end
        return text + source[done : chosen.end]

    output, done = "", 0
    for element, slot in zip(elements, document.targets(), strict=True):
        indices = indices_of(
            document, slot, chosen_expression(document, slot, predictions[slot.id])
        )
        assert indices is not None
        if slot.gold and indices_of(document, slot, slot.gold[0]) == indices:
            continue
        text = refex(element, iter(indices))
        if old := element.all("REFEX"):
            start, end = old[0].start, old[-1].end
        elif element.inside < element.end:
            start = end = element.inside
        else:
            start, end, text = element.start, element.end, f"<REF{element.attributes}>{text}</REF>"
        output, done = output + source[done:start] + text, end
    return (output + source[done:]).encode(encoding, "surrogateescape")


def read_choices(
    files: Iterable[RawFile], documents: Sequence[Document], place: str
) -> dict[str, Prediction]:
    """Return what a participant's XML chose for each slot of `documents`."""
    outputs: dict[str, tuple[Document, RawFile]] = {}
    for file in files:
        output = read_text(file)
        if outputs.setdefault(output.id, (output, file))[1] is not file:
            raise InputError(
                f"repeats text {output.id} of {outputs[output.id][1].place}", file.place
            )
    wanted = [document.id for document in documents]
    for fault, names in (
        ("are missing", [name for name in wanted if name not in outputs]),
        ("are not in this split", sorted(outputs.keys() - set(wanted))),
    ):
        if names:
            raise InputError(f"{len(names)} texts {fault}: {first_few(names)}", place)
    predictions = {}
    for document in documents:
        output, file = outputs[document.id]
        chosen: dict[str, list[Expression]] = {}
        for slot in output.targets():
            chosen.setdefault(slot.attributes["ref"], []).extend(slot.gold[:1])
        for slot in document.targets():
            if not chosen.get(slot.attributes["ref"]):
                raise InputError(f"{describe(document, slot)} is missing or empty", file.place)
            expression = chosen[slot.attributes["ref"]].pop(0)
            if (indices := indices_of(document, slot, expression)) is None:
                cause = f"{expression.text!r} is not among its alternatives of that type"
                raise InputError(f"{describe(document, slot)}: {cause}", file.place)
            resolved = resolve(document, slot, indices)
            predictions[slot.id] = Prediction(resolved.text, resolved.form, indices)
    return predictions
