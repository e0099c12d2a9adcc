"""A chain's entity: its label (section 2.3 of Same et al. 2022), type, gender and number.

All four come from the chain's own gold mentions. docs/method/corpora.md says what they reveal.

The paper's table 7 has Mr._Koenig where the order of its section 2.3 gives the full name. This
follows the section.
"""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from regbench.corpora.chains.annotated import Annotated, Span, joined
from regbench.corpora.chains.universal import NO_NOUN
from regbench.discourse import Entity, Gender, Word
from regbench.language.data import any_of

Item = TypeVar("Item")
_PRONOUN_TAGS = ("PRP", "PRP$", "WP", "WP$", "WDT", "EX")
# A noun of the common gender takes the masculine pronoun, as in Dutch.
_GRAMMATICAL: dict[str, Gender] = {
    "Masc": "male",
    "Com": "male",
    "Fem": "female",
    "Neut": "neutral",
}
_RARE_NAME = 0.05  # as a share of the names and descriptions of a chain
_QUOTES = '"\u201c\u201d\u201e'
_PERSON_ORDER = (
    "firstname-lastname",
    "title-firstname-lastname",
    "modified firstname-lastname",
    "title-lastname",
    "lastname",
    "modified lastname",
    "firstname",
)


def _commonest(items: Iterable[Item]) -> Item | None:
    """Return the most frequent item, and the first of those that tie."""
    return next((item for item, _ in Counter(items).most_common(1)), None)


def _is_proper(word: Word) -> bool:
    return word.tag.startswith("NNP")


def _title(word: Word) -> str:
    return word.text.lower().rstrip(".")


def form_of(text: Annotated, span: Span) -> str:
    if span.form:
        return span.form
    if span.end - span.start == 1 and text.head(span).tag in _PRONOUN_TAGS:
        return "pronoun"
    return "name" if _is_proper(text.head(span)) else "description"


def _can_label(text: Annotated, span: Span) -> bool:
    head = text.head(span)
    is_name = _is_proper(head) and head.text[0].isupper()  # as the "He" of "Mr. He"
    pronouns, word = text.language.pronouns, head.text.lower()
    is_pro_form = word in pronouns.pro_forms or word in text.language.determiners.demonstrative
    is_pro_form = is_pro_form or (pronouns.nominative_of(head.text) is not None and not is_name)
    if span.left_out == NO_NOUN:
        return False
    is_pronoun = head.tag in _PRONOUN_TAGS or is_pro_form or span.form == "pronoun"
    return not is_pronoun and not head.tag.startswith(("VB", "MD"))


def _agreeing_noun(text: Annotated, span: Span) -> int:
    """Find the noun that the mention's article goes with, as "Stadt" in "die Stadt Nauen"."""
    words = text.sentences[span.sentence]
    has_article = text.language.grammar.articles and words[span.start].tag == "DT"
    nouns = (i for i in range(span.start, span.head) if words[i].tag in ("NN", "NNS"))
    return next(nouns, span.head) if has_article else span.head


def _core(text: Annotated, span: Span) -> list[Word]:
    """Return the mention up to the end of its head, without a possessor, which may be a slot."""
    words, head = text.words(span), span.head - span.start
    joiners, article = text.language.names.joiners, text.language.determiners.definite[:1]
    end = len(words) if span.coordinated else head + 1
    for index, word in enumerate(words[end:], end):
        continues_name = _is_proper(words[head]) and word.text[0].isupper()
        is_glued = not words[index - 1].space and word.text[0].isalnum() and word.tag != "POS"
        if continues_name or is_glued or (word.tag == "CD" and index == end):
            end = index + 1
        elif word.text.lower() not in (joiners if _is_proper(words[head]) else ("-", "/")):
            break
    end -= end > head + 1 and words[end - 1].tag == "POS"
    is_genitive = span.in_genitive or span.role == "possessive"
    if not is_genitive and end == len(words) - 1 and words[end].tag == "POS":
        end += 1  # as in Moody's
    if _is_proper(words[head]) and not span.coordinated:  # drop "its parent," before the name
        commas = [i for i in range(1, head) if words[i].tag == "," and not _is_proper(words[i - 1])]
        words, end, head = (
            (words[commas[-1] + 1 :], end - commas[-1] - 1, head - commas[-1] - 1)
            if commas
            else (words, end, head)
        )
    if not _is_proper(words[head]):
        for index in reversed(range(head)):
            if words[index].tag in ("POS", "PRP$"):
                words = [*(Word(the, " ", "DT") for the in article), *words[index + 1 :]]
                end -= index + 1 - len(article)
                break
    core = [
        Word(article[0], w.space, "DT") if w.tag == "PRP$" and article else w for w in words[:end]
    ]
    noun = text.sentences[span.sentence][at := _agreeing_noun(text, span)]
    if not text.language.has_papers_slots and noun in core:
        features = text.parse(span.sentence, at).features
        if core[0] != noun and core[0].text != text.words(span)[0].text:  # it replaced a possessor
            core[0] = Word(core[0].text, core[0].space)
        core = text.language.as_label(core, core.index(noun), features)
    if sum(word.text in _QUOTES for word in core) % 2:
        core = [word for word in core if word.text not in _QUOTES] or core
    # A capital that comes from starting the sentence is not part of the label.
    first = core[0]
    has_own_capital = first.tag.startswith(
        "NN" if text.language.grammar.capitalises_nouns else "NNP"
    )
    if first.text.istitle() and (first.tag == "DT" or (span.start == 0 and not has_own_capital)):
        core[0] = Word(first.text.lower(), first.space, first.tag)
    return core


def _person_name(text: Annotated, span: Span) -> tuple[str, list[Word]]:
    """Return which of the paper's patterns a mention has, and the words of its label."""
    core, names = _core(text, span), text.language.names
    for index, word in enumerate(core):  # Jack Smith of Acme; but the Duke of York
        if word.text in names.prepositions and sum(map(_is_proper, core[:index])) > 1:
            core = core[:index]
            break
    start = len(core)
    while start and (_is_proper(core[start - 1]) or core[start - 1].text.lower() in names.joiners):
        start -= 1
    while start < len(core) - 1 and not _is_proper(core[start]):
        start += 1
    titled = core[start:] or core
    last_title = max(
        (i for i, w in enumerate(titled[:-1]) if _title(w) in names.titles), default=-1
    )
    pattern = "firstname-lastname" if len(titled) - last_title > 2 else "lastname"
    if last_title >= 0:
        return f"title-{pattern}", titled
    whole = [word for word in text.words(span) if word.tag != "POS"]
    return (f"modified {pattern}" if len(whole) > len(titled) else pattern), titled


def _name_in_apposition(text: Annotated, span: Span) -> Span | None:
    """Return a mention such as "the defender Kyle Walker" with its name as the head."""
    after = text.sentences[span.sentence][span.head + 1 : span.end]
    name = [word for word in after if word.tag not in (",", "POS")]
    if not name or not all(map(_is_proper, name)):
        return None
    return replace(span, head=span.head + 1 + after.index(name[-1]))


def _is_plural(text: Annotated, span: Span) -> bool:
    return span.coordinated or text.head(span).tag in ("NNS", "NNPS")


def _description(text: Annotated, spans: list[Span]) -> tuple[str, bool]:
    """Return the most frequent description, with "the" if any has it, and whether it is plural."""
    labels = [(joined(_core(text, span)), _is_plural(text, span)) for span in spans]
    determiners = text.language.determiners
    # "this" points back, but not in "this year".
    if not (any(span.type == "time" for span in spans) or text.language.grammar.articles):
        pointing, the = f"^{any_of(determiners.demonstrative)} ", determiners.with_definite("")
        labels = [(re.sub(pointing, the, label), plural) for label, plural in labels]
    articles = tuple(f"{article} " for article in determiners.definite)
    definite = [(label, plural) for label, plural in labels if label.startswith(articles)]
    return Counter(definite or labels).most_common(1)[0][0]


def _person_label(text: Annotated, names: list[Span]) -> str:
    labels = [_person_name(text, span) for span in names]
    surnames = {words[-1].text for pattern, words in labels if pattern == "modified lastname"}
    ranked: dict[int, list[str]] = {}
    for pattern, words in labels:
        is_first_name = pattern == "lastname" and surnames and words[-1].text not in surnames
        rank = _PERSON_ORDER.index("firstname" if is_first_name else pattern)
        ranked.setdefault(rank, []).append(joined(words))
    return _commonest(ranked[min(ranked)]) or ""


def _gender(text: Annotated, spans: list[Span]) -> Gender | None:
    signs: list[Gender] = []
    pronouns = text.language.pronouns
    for span in spans:
        first, form = _title(text.words(span)[0]), form_of(text, span)
        if form == "pronoun" and pronouns.is_gendered(pronouns.nominatives.get(first)):
            signs.append(pronouns.paradigms[pronouns.nominatives[first]].gender)
        elif form == "name" and span.end - span.start > 1:
            signs += filter(None, [text.language.names.gender_of_title(first)])
    return _commonest(signs)


def _fit_to_label(text: Annotated, spans: list[Span]) -> list[Span]:
    """Prefer single noun phrases that need no change of case, since a change can go wrong."""
    if text.language.has_papers_slots:
        return spans
    spans = [span for span in spans if not span.coordinated] or spans
    has_articles, definite = text.language.grammar.articles, text.language.determiners.definite

    def is_ready(span: Span) -> bool:
        case = text.features(span).get("Case")
        if not has_articles:
            return case == "Nom"
        return case in ("Nom", "Acc") and text.words(span)[0].text.lower() in definite

    return list(filter(is_ready, spans)) or spans


def _usual_names(text: Annotated, names: list[Span], mentions: int) -> list[Span]:
    """Leave out a name that is rare in its chain: with automatic tags, it may well be none."""
    if text.language.has_papers_slots:
        return names
    counts = Counter(joined(_core(text, span)) for span in names)
    return [span for span in names if counts[joined(_core(text, span))] >= _RARE_NAME * mentions]


def _gender_of_label(text: Annotated, label: str, nominal: list[Span]) -> Gender | None:
    """Return the grammatical gender that the label's title, its article or its noun has."""
    first = label.lower().split()[0].rstrip(".")
    articles = text.language.grammar.articles.items()
    by_article = next((_GRAMMATICAL.get(g) for g, article in articles if article == first), None)
    if known := text.language.names.gender_of_title(first) or by_article:
        return known
    nouns = (
        text.parse(span.sentence, _agreeing_noun(text, span))
        for span in nominal
        if joined(_core(text, span)).lower().endswith(label.lower())
    )
    genders = (_GRAMMATICAL.get(noun.features.get("Gender", "")) for noun in nouns)
    return _commonest(filter(None, genders))


def entity_of(text: Annotated, spans: list[Span], with_gender: bool) -> Entity | None:
    """Describe a chain's entity, or return None if the chain has only pronouns and verbs."""
    spans = [span for span in spans if not span.is_zero]
    nominal = [span for span in spans if _can_label(text, span)]
    if not nominal:
        return None
    has_noun_gender = text.language.grammar.has_noun_gender
    pronominal = [span for span in spans if not _can_label(text, span)]
    by_pronoun = None if has_noun_gender else _gender(text, pronominal)
    kind = _commonest(span.type for span in spans if span.type) or (
        "person" if by_pronoun else "other"
    )
    names = [span for span in nominal if form_of(text, span) == "name"]
    if kind == "person" and not _commonest(_is_plural(text, span) for span in nominal):
        described = [span for span in nominal if form_of(text, span) != "name"]
        names += filter(None, (_name_in_apposition(text, span) for span in described))
    names = _fit_to_label(text, _usual_names(text, names, len(nominal)))
    if not names:
        label, plural = _description(text, _fit_to_label(text, nominal))
    elif kind == "person" and not _commonest(_is_plural(text, span) for span in names):
        label, plural = _person_label(text, names), False
    else:
        # A place, a firm or a work is one thing whatever its name: the United States.
        countable = has_noun_gender or kind not in ("place", "organization", "object")
        matching = (
            (joined(_core(text, s)), s.coordinated or (countable and _is_plural(text, s)))
            for s in names
        )
        label, plural = Counter(matching).most_common(1)[0][0]
    gender: Gender = "neutral"  # whatever its pronouns: "it" would give them away
    if has_noun_gender:
        known = text.genders.get(spans[0].chain) or _gender_of_label(text, label, nominal)
        gender = (known if with_gender or kind != "person" else None) or (
            "unknown" if kind == "person" else "neutral"
        )
    elif kind == "person":
        gender = (_gender(text, spans) if with_gender and not plural else None) or "unknown"
    return Entity(label, kind, gender, "plural" if plural else "singular")
