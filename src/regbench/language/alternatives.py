"""Choosing among a slot's alternatives, as in the GREC tasks, and filling embedded slots."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace
from rapidfuzz.distance import Levenshtein

from regbench.discourse import Document, Expression, Prediction, Reference
from regbench.errors import InputError
from regbench.language.registry import language_of
from regbench.language.spacing import pieces
from regbench.language.tokens import normalise

UNFILLED = -1  # in Prediction.alternative: an embedded slot that was left empty
_CASES = {
    "subject": ("nominative", "plain"),
    "possessive": ("genitive",),
    "object": ("accusative", "plain"),
    "other": ("plain", "accusative"),
}


def embedded(expression: Expression) -> list[Reference]:
    return [part for part in expression.parts if isinstance(part, Reference)]


def text_of_parts(parts: Sequence[str | Reference]) -> str:
    """Join an expression's parts with spaces, but put none before a clitic or a closing mark."""
    text = ""
    for part in parts:
        piece = part if isinstance(part, str) else part.gold[0].text if part.gold else ""
        text += piece if piece.lstrip()[:1] in ("'", "\u2019", ",", ")") else f" {piece}"
    return " ".join(text.split())


def options(document: Document, slot: Reference) -> tuple[Expression, ...]:
    return slot.alternatives or document.alternatives.get(slot.entity, ())


def fits_case(expression: Expression, slot: Reference) -> bool:
    if expression.form == "empty":
        return slot.role == "subject"
    return expression.attributes.get("case", "plain") in _CASES[slot.role]


def resolve(document: Document, slot: Reference, indices: Sequence[int]) -> Expression:
    """Return the expression that `Prediction.alternative` stands for, with its slots filled."""
    remaining = iter(indices)

    def chosen(inner: Reference) -> tuple[Expression, ...]:
        index, offered = next(remaining, UNFILLED), options(document, inner)
        if index == UNFILLED and inner is not slot:
            return ()
        if not 0 <= index < len(offered):
            raise InputError(f"{describe(document, slot)} has no alternative {index}")
        if not offered[index].parts:
            return (offered[index],)
        parts = tuple(
            p if isinstance(p, str) else replace(p, gold=chosen(p)) for p in offered[index].parts
        )
        return (replace(offered[index], text=text_of_parts(parts), parts=parts),)

    return chosen(slot)[0]


def describe(document: Document, slot: Reference) -> str:
    return f"text {document.id}, slot {slot.attributes.get('ref', slot.id)}"


def choose(document: Document, slot: Reference, index: int) -> Prediction:
    """Choose an alternative. A slot inside it gets a pronoun if it can, and otherwise a name."""

    def for_embedded(inner: Reference) -> int:
        before = document.targets()[: document.targets().index(slot)]
        known = any(earlier.entity == inner.entity for earlier in before)
        order = ("pronoun", "name") if known else ("name", "pronoun")
        ranked = [
            (not fits_case(option, inner), order.index(option.form), number)
            for number, option in enumerate(options(document, inner))
            if option.form in order and not option.parts
        ]
        return min(ranked)[-1] if ranked else UNFILLED

    indices = (index, *map(for_embedded, embedded(slot.alternatives[index])))
    expression = resolve(document, slot, indices)
    return Prediction(expression.text, expression.form, indices)


def nearest(document: Document, slot: Reference, prediction: Prediction) -> Prediction:
    """Turn freely written words into the alternative of their form that is most like them."""
    language = language_of(document)
    wanted = normalise(prediction.text, language)
    filled = [choose(document, slot, index) for index in range(len(slot.alternatives))]

    def remoteness(index: int) -> tuple[bool, bool, float]:
        option = slot.alternatives[index]
        return (
            bool(prediction.form) and option.form != prediction.form,
            not fits_case(option, slot) and normalise(filled[index].text, language) != wanted,
            Levenshtein.normalized_distance(wanted, normalise(filled[index].text, language)),
        )

    return filled[min(range(len(filled)), key=remoteness)]


def indices_of(document: Document, slot: Reference, chosen: Expression) -> tuple[int, ...] | None:
    """Reverse `resolve`. Return none if the expression is not among the alternatives."""
    language = language_of(document)

    def outline(expression: Expression) -> list[str]:
        parts = expression.parts or (expression.text,)
        written = (normalise(p, language) if isinstance(p, str) else f"<{p.entity}>" for p in parts)
        return list(filter(None, written))

    same = [
        (option.attributes != chosen.attributes, option.text != chosen.text, index)
        for index, option in enumerate(options(document, slot))
        if option.form == chosen.form and outline(option) == outline(chosen)
    ]
    if not same:
        return None
    indices = [min(same)[-1]]
    for inner in embedded(chosen):
        inside = indices_of(document, inner, inner.gold[0]) if inner.gold else (UNFILLED,)
        if inside is None:
            return None
        indices += inside
    return tuple(indices)


def _expansions(document: Document, slot: Reference, depth: int) -> Iterator[tuple[int, ...]]:
    for index, option in enumerate(options(document, slot)):
        ways: list[tuple[int, ...]] = [(index,)]
        for inner in embedded(option):
            inside = list(_expansions(document, inner, depth - 1)) if depth else []
            ways = [way + more for way in ways for more in inside]
        yield from ways


def chosen_expression(document: Document, slot: Reference, prediction: Prediction) -> Expression:
    """Return what a prediction chose. Without indices, its words must be an alternative's."""
    language = language_of(document)
    wanted = pieces(prediction.text or "_", language)
    if prediction.alternative:
        expression = resolve(document, slot, prediction.alternative)
        if prediction.text and pieces(expression.text, language) != wanted:
            cause = (
                f"the prediction is {prediction.text!r}, but its alternative is {expression.text!r}"
            )
            raise InputError(f"{describe(document, slot)}: {cause}")
        return expression
    for depth in range(3):
        expanded = [resolve(document, slot, way) for way in _expansions(document, slot, depth)]
        if same := [option for option in expanded if pieces(option.text, language) == wanted]:
            return min(same, key=lambda e: (e.form != prediction.form, not fits_case(e, slot)))
    raise InputError(
        f"{describe(document, slot)}: {prediction.text!r} is not among its alternatives"
    )
