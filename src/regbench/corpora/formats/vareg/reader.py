"""VaREG (Castro Ferreira, Krahmer and Wubben 2016): texts whose gaps many writers filled.

A slot's first answer is the original author's, and the others are the writers'. The attributes
that were computed from answers, such as ENTROPY and the positions, are not read.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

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
from regbench.language.data import any_of
from regbench.language.forms import EMPTY
from regbench.language.probabilities import DEMONSTRATIVE, FIVE_FORMS
from regbench.language.registry import ENGLISH
from regbench.language.tokens import running_words

_TOPIC = "topic"
_NO_FORM = "other"  # an answer that does not refer to the topic
_ROLES: dict[str, Role] = {"np-subj": "subject", "np-obj": "object", "subj-det": "possessive"}
_CLOSERS = frozenset([*".,;:!?)]", "'s"])
_DETERMINER = re.compile(f"{any_of(ENGLISH.determiners.all)}( |$)", re.IGNORECASE)
_POSSESSIVE = re.compile(r"['\u2019]s$|(?<=s)['\u2019]$")


def read_vareg(files: Iterable[RawFile], split: str = "") -> Reading:
    reading = Reading()
    for file in files:
        document = _text(file, reading)
        if other := reading.places.get(document.id):
            raise InputError(f"is text {document.id}, as {other} is", file.place)
        reading.counts["mentions"] += len(document.targets())
        reading.counts["answers"] += sum(len(slot.gold) - 1 for slot in document.targets())
        reading.add(document, file.place)
    return reading


def _text(file: RawFile, reading: Reading) -> Document:
    root = parse_xml(file)
    if root.tag != "TEXT" or root.find("PARAGRAPH/SENTENCE") is None:
        cause = "has no <TEXT> of <PARAGRAPH> and <SENTENCE>, so it is not VaREG"
        raise InputError(cause, file.place, line_of(root))
    sentences = tuple(
        Sentence(tokens, number)
        for number, paragraph in enumerate(root.iterfind("PARAGRAPH"))
        for sentence in paragraph.iterfind("SENTENCE")
        if (tokens := _tokens(sentence, file, reading))
    )
    metadata = {
        "title": text_of(root.find("TITLE")),
        "domain": root.get("GENRE", "").strip(),
        "scored_by": "variation",
    }
    document = Document(required(root, "ID", file).strip(), sentences, {}, metadata=metadata)
    label = _label([slot.gold[0] for slot in document.targets()])
    # A person's gender could only come from the original pronouns, which are answers.
    topic = (
        Entity(label or "the person", "person", "unknown", "singular")
        if root.get("TOPIC-ANIMACY", "").strip().lower() == "animate"
        else Entity(label or "the thing", "thing", "neutral", "singular")
    )
    return with_original_text(with_stable_ids(replace(document, entities={_TOPIC: topic})))


def _tokens(sentence: Element, file: RawFile, reading: Reading) -> tuple[Token, ...]:
    """Read a sentence, without the space that the files put between a gap and punctuation."""
    tokens: list[Token] = []
    for child in sentence:
        if child.tag == "REFERENCE":
            if tokens and isinstance(tokens[-1], Word) and tokens[-1].text in "([":
                tokens[-1] = replace(tokens[-1], space="")
            tokens.append(_slot(child, file, reading))
        elif child.tag == "STRING" and (following := running_words(text_of(child) + " ", ENGLISH)):
            if tokens and following[0].text in _CLOSERS:
                tokens[-1] = replace(tokens[-1], space="")
            tokens += following
    return tuple(tokens)


def _slot(element: Element, file: RawFile, reading: Reading) -> Reference:
    category = required(element, "SYNCAT", file).strip().lower()
    if category not in _ROLES:
        cause = f"SYNCAT is {category!r}; it can be {', '.join(_ROLES)}"
        raise InputError(cause, file.place, line_of(element))
    originals = [_answer(answer, file) for answer in element.iterfind("ORIGINAL-REFEX/REFEX")]
    if len(originals) != 1 or originals[0].form == _NO_FORM:
        cause = "this gap needs one <REFEX> of a known form in its <ORIGINAL-REFEX>"
        raise InputError(cause, file.place, line_of(element))
    answers = [
        replace(
            _answer(answer, file),
            attributes={"writer": required(answer, "PARTICIPANT-ID", file).strip()},
        )
        for answer in element.iterfind("PARTICIPANTS-REFEX/REFEX")
    ]
    kept = [answer for answer in answers if answer.form != _NO_FORM]
    reading.skipped["answer_of_no_form"] += len(answers) - len(kept)
    if not kept:
        cause = "this gap has no <REFEX> of a known form in its <PARTICIPANTS-REFEX>"
        raise InputError(cause, file.place, line_of(element))
    attributes = {"syncat": category}
    if _ROLES[category] == "possessive":
        attributes["case"] = "genitive"
    return Reference("", _TOPIC, _ROLES[category], gold=(*originals, *kept), attributes=attributes)


def _answer(element: Element, file: RawFile) -> Expression:
    form = required(element, "TYPE", file).strip().lower()
    if form not in (*FIVE_FORMS, _NO_FORM):
        cause = f"TYPE is {form!r}; it can be {', '.join(FIVE_FORMS)} or {_NO_FORM}"
        raise InputError(cause, file.place, line_of(element))
    return Expression("_" if form == EMPTY else text_of(element) or "_", form)


def _label(originals: Sequence[Expression]) -> str:
    """Return the commonest name, or else "the" and the commonest noun phrase, or else nothing."""
    for forms, article in ((["name"], ""), (["description", DEMONSTRATIVE], "the ")):
        phrases = (_POSSESSIVE.sub("", o.text) for o in originals if o.form in forms)
        bare = (p[m.end() :] if (m := _DETERMINER.match(p)) else p for p in phrases)
        if counts := Counter(filter(None, bare)):
            return article + counts.most_common(1)[0][0]
    return ""
