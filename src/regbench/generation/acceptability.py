"""Which of a system's options a reader would accept in a user's own text."""

import re
from collections.abc import Iterator

from regbench.discourse import Word
from regbench.features.mentions import Mention
from regbench.language.pronouns import NOMINATIVE, inflect, pronoun_for

_REFLEXIVES = {"he": "himself", "she": "herself", "it": "itself", "they": "themselves"}
_DETERMINERS = frozenset("the a an this that these those his her its their our my your".split())


def _neighbour(mention: Mention, offset: int) -> Word:
    tokens = mention.document.sentences[mention.sentence].tokens
    token = tokens[mention.index + offset] if 0 <= mention.index + offset < len(tokens) else None
    return token if isinstance(token, Word) else Word("")


def _pronoun_fault(mention: Mention, text: str) -> str:
    nominative, last = pronoun_for(mention.entity), mention.antecedent
    if last is None or mention.sentence - last.sentence > 2 or mention.paragraph != last.paragraph:
        return "nothing near it for a pronoun to point to"
    if NOMINATIVE[text] != nominative:
        return "not known to be its pronoun"
    if mention.reference.role == "other" or _neighbour(mention, -1).text.lower() in _DETERMINERS:
        return "no pronoun can stand here"
    nearby = [m for m in mention.preceding(1) if m.entity is not mention.entity]
    rivals = [m for m in nearby if pronoun_for(m.entity) == nominative]
    # People are mistaken for one another wherever they stand; things only for a subject.
    since = [m for m in rivals if m.rank > last.rank or m.sentence == last.sentence]
    if any(
        nominative != "it" or (m.reference.role == "subject") or last.reference.role != "subject"
        for m in since
    ):
        return f"could also mean {since[0].entity.label}"
    return ""


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text)


def _short_name(mention: Mention) -> str | None:
    """A person's last name, or a place without its region; none if it could be another entity."""
    short = re.split(r", | \(", mention.entity.label)[0]
    if mention.entity.type == "person" and re.fullmatch(r"[A-Z].* [A-Z][^\W\dA-Z][\w'-]+", short):
        short = short.split()[-1]
    others = (e.label for e in mention.document.entities.values() if e is not mention.entity)
    return None if any(set(_words(short)) <= set(_words(other)) for other in others) else short


def _name_fault(mention: Mention, text: str) -> str:
    """A model may know other words for an entity, but the user has said what it is called."""
    label = mention.entity.label
    if text.startswith("the ") and not label.lower().startswith("the "):
        text = text.removeprefix("the ")
        follows_determiner = _neighbour(mention, -1).text.lower() in _DETERMINERS
        if (
            follows_determiner
            or mention.entity.type == "person"
            or "," in label
            or " " not in label
        ):
            return "it takes no article here"
    if text in (label, label.partition(" (")[0]):
        return ""
    if mention.is_first:
        return "a first mention is the whole name"
    return "" if text == _short_name(mention) else "not a safe short form"


def _shortened(mention: Mention, name: str) -> str:
    """A whole name is not said twice in a paragraph."""
    last = mention.antecedent
    is_repeat = last is not None and last.paragraph == mention.paragraph
    return (is_repeat and name == mention.entity.label and _short_name(mention)) or name


def _is_reflexive(mention: Mention) -> bool:
    """The object of the very verb whose subject is the same entity."""
    last = mention.antecedent
    if last is None or (last.reference.role, mention.reference.role) != ("subject", "object"):
        return False
    tokens = mention.document.sentences[mention.sentence].tokens[last.index + 1 : mention.index]
    tags = [token.tag if isinstance(token, Word) else "slot" for token in tokens]
    is_verb_group = all(tag[:2] in ("VB", "RB", "MD") for tag in tags) or tags == [""]
    return last.sentence == mention.sentence and bool(tags) and is_verb_group


def acceptable(mention: Mention, offered: list[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """The system's options that pass, best first, and last of all the label."""
    nominative = pronoun_for(mention.entity)
    if nominative and _is_reflexive(mention):
        yield _REFLEXIVES[nominative], "it is the subject of the same verb"
    passed_over = ""
    for text, reason in offered:
        is_pronoun = text.lower() in NOMINATIVE and text != mention.entity.label
        if not is_pronoun and not mention.entity.label.endswith("'s"):
            text = text.removesuffix("'s")
        fault = _pronoun_fault(mention, text.lower()) if is_pronoun else _name_fault(mention, text)
        if not fault and is_pronoun:
            yield inflect(NOMINATIVE[text.lower()], mention.reference.role), reason + passed_over
        elif not fault:
            yield _shortened(mention, text), reason + passed_over
        passed_over = passed_over or (fault and f'; not "{text}": {fault}')
    yield _shortened(mention, mention.entity.label), f"its name{passed_over}"
