"""Placing slots so that nothing around one shows whether it is a zero.

A corpus puts a zero wherever its annotators agreed to, while a spoken subject stands anywhere, and
may take the sentence's capital or an article with it. So in a corpus with zeros, every slot that
could be one is taken out of the text, and put at the start of the phrase that it depends on.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from msgspec.structs import replace

from regbench.corpora.chains.annotated import Annotated, Span
from regbench.discourse import Reference, Role, Token, Word

# The relations of Universal Dependencies that a zero can have, in the order in which slots stand.
_ROLES: dict[str, Role] = {
    "nsubj": "subject",
    "obj": "object",
    "nmod:poss": "possessive",
    "det:poss": "possessive",
}
_OUTSIDE_A_PHRASE = ("punct", "cc", "mark")


def zero_role(relation: str) -> Role | None:
    """Return the role of a zero with this relation, or None if such a zero is no slot."""
    return _ROLES.get(relation) or _ROLES.get(relation.partition(":")[0])


def why_no_slot(role: Role, own: Mapping[str, str], governor: Mapping[str, str]) -> str:
    """Say why a zero is no slot, given its own features and its governor's, or return nothing."""
    agreement = {"subject": "Person", "possessive": "Person[psor]"}.get(role, "")
    if own.get("Person", governor.get(agreement)) in ("1", "2"):
        return "first_or_second_person"
    # The grammar allows no words there.
    return (
        "subject_of_infinitive" if role == "subject" and governor.get("VerbForm") == "Inf" else ""
    )


def roles_with_zeros(texts: Iterable[Annotated]) -> set[Role]:
    return {
        span.role for text in texts for span in text.spans if span.is_zero and not span.left_out
    }


@dataclass(frozen=True)
class Zeros:
    """Places the slots of one text. Without `roles`, each stays where it is."""

    text: Annotated
    roles: set[Role]  # those in which the corpus has zeros

    def governor(self, span: Span) -> int | None:
        """Return the word that a mention depends on, if the mention is a zero or could be one."""
        if span.is_zero:
            return span.head
        if span.role not in self.roles:
            return None
        parse = self.text.parse(span.sentence, span.head)
        if zero_role(parse.relation) != span.role or parse.head < 0:
            return None
        if why_no_slot(span.role, {}, self.text.parse(span.sentence, parse.head).features):
            return None
        # A zero has no conjunct, apposition or relative clause, which would be left behind.
        outside = (*range(span.start), *range(span.end, len(self.text.sentences[span.sentence])))
        others = (self.text.parse(span.sentence, index) for index in outside)
        is_whole = all(p.relation == "punct" or not span.start <= p.head < span.end for p in others)
        return parse.head if is_whole and not span.start <= parse.head < span.end else None

    def role(self, span: Span) -> Role:
        """Return the mention's role. In the roles that have zeros, every slot could be one."""
        return "other" if span.role in self.roles and self.governor(span) is None else span.role

    def apart(self, spans: list[Span], nested: str, skipped: Counter[str]) -> list[Span]:
        """Settle what is nested in a sentence once its mentions stand beside their governors."""
        governors = {span: at for span in spans if (at := self.governor(span)) is not None}
        pairs = [
            (inner, s) for inner, at in governors.items() for s in spans if s.start <= at < s.end
        ]
        left_out = {pair[nested == "innermost"] for pair in pairs}
        kept: list[Span] = []
        taken = set()
        for span in sorted(spans, key=lambda span: span.is_zero):
            place = (governors.get(span), span.role)
            if span in left_out or (span.is_zero and place in taken):
                skipped["nested" if span in left_out else "duplicate"] += 1
            else:
                kept.append(span)
                taken.add(place)
        return kept

    def tokens(self, number: int, slots: Mapping[Span, Reference]) -> tuple[Token, ...]:
        """Return a sentence's words, with these slots in place of their mentions."""
        tokens: dict[int, Token] = dict(enumerate(self.text.sentences[number]))
        if self.roles and tokens:
            tokens |= _without_capital(tokens)
        governors = {span: at for span in slots if (at := self.governor(span)) is not None}
        for span in (span for span in slots if span not in governors):
            for index in range(span.start, span.end):
                del tokens[index]
            tokens[span.head] = slots[span]
        for span in governors:
            _take_out(tokens, range(span.start, span.end))
        for span, governor in governors.items():
            if span.role == "possessive":  # "a háza" has an article, and "Péter háza" none
                _take_out(tokens, self._articles(number, governor, tokens))
        order = list(_ROLES.values())
        placed: list[tuple[tuple[int, int, int], Token]] = [
            (
                (self._edge(number, at, tokens), order.index(s.role), -at),
                replace(slots[s], space=" "),
            )
            for s, at in governors.items()
        ]
        placed += [((index, len(order), 0), token) for index, token in tokens.items()]
        ordered = [token for _, token in sorted(placed, key=lambda item: item[0])]
        return tuple(_with_capital(ordered) if self.roles else ordered)

    def _articles(self, number: int, noun: int, tokens: Mapping[int, Token]) -> list[int]:
        parses = {i: self.text.parse(number, i) for i, t in tokens.items() if isinstance(t, Word)}
        return [
            i
            for i, p in parses.items()
            if p.head == noun
            and p.features.get("Definite") == "Def"
            and p.features.get("PronType") == "Art"
        ]

    def _edge(self, number: int, governor: int, tokens: Mapping[int, Token]) -> int:
        """Find where the governor's phrase starts, short of any punctuation or other clause."""
        edge = governor
        for index in sorted((index for index in tokens if index < governor), reverse=True):
            token, parse = tokens[index], self.text.parse(number, index)
            if not self._depends(number, index, governor):
                break
            if isinstance(token, Word) and (
                parse.relation in _OUTSIDE_A_PHRASE
                or "Rel" in parse.features.get("PronType", "")
                or (parse.relation == "case" and parse.head == governor)
                or (token.tag == "VB" and not parse.relation.startswith(("aux", "cop")))
            ):
                break
            edge = index
        return edge

    def _depends(self, number: int, index: int, governor: int) -> bool:
        for _ in self.text.sentences[number]:  # no more steps than words, in case of a cycle
            if (index := self.text.parse(number, index).head) in (governor, -1):
                break
        return index == governor


def _take_out(tokens: dict[int, Token], indices: Iterable[int]) -> None:
    """Remove tokens, and space what is on either side as if they had never been there."""
    for index in indices:
        space = tokens.pop(index).space
        if (last := max((i for i in tokens if i < index), default=None)) is not None:
            before = tokens[last]
            is_opening = isinstance(before, Word) and not (
                before.space or before.text[-1].isalnum()
            )
            tokens[last] = replace(before, space="" if is_opening else space)


def _first_word(tokens: Mapping[int, Token]) -> tuple[int, Word] | None:
    """Return the first token that is no punctuation, if it is a word."""
    for index, token in tokens.items():
        if not isinstance(token, Word):
            return None
        if token.text[0].isalnum():
            return index, token
    return None


def _without_capital(tokens: Mapping[int, Token]) -> dict[int, Token]:
    if (first := _first_word(tokens)) is None:
        return {}
    index, word = first
    is_common = not word.tag.startswith("NNP") and word.text[1:] == word.text[1:].lower()
    return {index: replace(word, text=word.text.lower())} if is_common else {}


def _with_capital(tokens: list[Token]) -> list[Token]:
    if first := _first_word(dict(enumerate(tokens))):
        index, word = first
        tokens[index] = replace(word, text=word.text[0].upper() + word.text[1:])
    return tokens
