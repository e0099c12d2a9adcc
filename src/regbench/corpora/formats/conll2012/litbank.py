"""LitBank's `.ann` files, which give each mention's type and form."""

import re
from dataclasses import replace

from regbench.corpora.chains.annotated import ENTITY_TYPES, LITBANK_FORMS, Annotated
from regbench.corpora.reading import RawFile
from regbench.errors import InputError

_MENTION = re.compile(
    r"MENTION\s+\S+\s+(\d{1,9})\s+(\d{1,9})\s+\d+\s+(\d{1,9})\s.*\s(\S+)\s+(PROP|NOM|PRON)"
)


def add_types_and_forms(text: Annotated, file: RawFile) -> None:
    places = {(span.sentence, span.start, span.end) for span in text.spans}
    described = {}
    lines = file.text().rstrip().split("\n")
    for number, line in enumerate(map(str.strip, lines), 1):
        if not line.startswith("MENTION"):
            continue
        if not (mention := _MENTION.fullmatch(line)):
            cause = "should give a mention's place, words, type and form (PROP, NOM or PRON)"
            raise InputError(cause, file.place, number)
        place = (int(mention[1]), int(mention[2]), int(mention[3]) + 1)
        if place not in places:
            raise InputError(f"describes a mention that {text.id} lacks", file.place, number)
        kind = ENTITY_TYPES.get(mention[4], mention[4].lower())
        described[place] = kind, LITBANK_FORMS[mention[5]]
    if lacking := len(places) - len(described):
        cause = f"lacks {lacking:,} of the mentions of {text.id}; is it cut short?"
        raise InputError(cause, file.place, len(lines))
    for index, span in enumerate(text.spans):
        kind, form = described[span.sentence, span.start, span.end]
        text.spans[index] = replace(span, type=kind, form=form)
