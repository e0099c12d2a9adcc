"""XML parsing that fetches nothing and expands no entity."""

import re

from lxml import etree

from regbench.corpora.reading import RawFile
from regbench.errors import InputError

Element = etree._Element
_DECLARED_ENCODING = re.compile(rb"""\s*<\?xml[^>]*encoding\s*=\s*["'](?!utf)""", re.IGNORECASE)


def parse_xml(file: RawFile) -> Element:
    data, encoding = file.data, None
    if not _DECLARED_ENCODING.match(data):
        # Editors convert a file and leave its declaration, so "utf-8" there proves nothing.
        data, encoding = file.text().encode(), "utf-8"
    if not data.strip():
        raise InputError("is empty", file.place, 1)
    skipped_lines = data[: len(data) - len(data.lstrip())].count(b"\n")
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, load_dtd=False, encoding=encoding
    )
    try:
        root = etree.fromstring(data.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        cause = re.sub(r", line \d+, column \d+$", "", error.msg or "")
        line = (error.lineno or 1) + skipped_lines
        raise InputError(f"is not well-formed XML: {cause}", file.place, line) from None
    for entity in root.iter(etree.Entity):
        cause = f"uses the XML entity {entity.text}, which is never expanded; write its text out"
        raise InputError(cause, file.place, line_of(entity))
    declarations = root.getroottree().docinfo.internalDTD
    # libxml2 substitutes entities inside attribute values whatever it is told.
    if declarations is not None and declarations.entities():  # type: ignore[union-attr]
        cause = "declares an XML entity, and entities are never expanded; write their text out"
        raise InputError(cause, file.place, data[: data.find(b"<!ENTITY")].count(b"\n") + 1)
    return root


def line_of(element: Element) -> int | None:
    return element.sourceline  # type: ignore[return-value]


def text_of(element: Element | None) -> str:
    """Return all the text inside an element, on one line."""
    return "" if element is None else " ".join("".join(map(str, element.itertext())).split())


def required(element: Element, attribute: str, file: RawFile) -> str:
    value = element.get(attribute)
    if value is None:
        cause = f"<{element.tag}> has no {attribute} attribute"
        raise InputError(cause, file.place, line_of(element))
    return value
