"""What stands in for tags and trees in a text with coreference that has none.

A mention's head, form and label come from its own words, which are gold anyway. What a system is
given, the roles and the tags around the slots, comes from the text with its slots hidden.
"""

from dataclasses import replace
from pathlib import Path

import msgspec

from regbench.corpora.chains.annotated import (
    ENTITY_TYPES,
    Annotated,
    Parse,
    Span,
    with_possessive_endings,
)
from regbench.discourse import Document, Reference, Role, Sentence, Token, Word
from regbench.language.parsing import analyses_of, parse, tags_of
from regbench.language.record import Language
from regbench.language.registry import language_of
from regbench.language.roles import roles_by_rule
from regbench.language.tagging import pronoun_tag, tags_by_rule, with_name_tags

_ENDS_PHRASE = ("IN", "TO", "W", "V", "MD", "RB", "DT", "PRP", "CC", ",", ":", ".", "-LRB-")


def analyse_mentions(text: Annotated, spacy_model: Path | None) -> None:
    """Give the words their tags, and each mention its head."""
    _fill_tags(text, spacy_model)
    if text.has_syntax:
        return
    for span in text.spans:
        if not text.has_tags and span.form != "pronoun":
            _mend_names(text, span)
        if span.end - span.start == 1:
            word = text.head(span)
            tag = pronoun_tag(word.text, text.language) if span.form in ("", "pronoun") else ""
            if tag and not word.tag.startswith("PRP"):
                text.retag(span, tag)
    text.spans = with_possessive_endings(text, [with_head(text, span) for span in text.spans])


def _mend_names(text: Annotated, span: Span) -> None:
    """Tag the "I" of "Elizabeth I" as a name: the mention's end shows that it starts no clause."""
    words = text.words(span)
    tags = with_name_tags(
        [word.text for word in words], [word.tag for word in words], text.language
    )
    mended = [Word(word.text, word.space, tag) for word, tag in zip(words, tags, strict=True)]
    text.sentences[span.sentence][span.start : span.end] = mended


def _tag_with_features(text: Annotated, spacy_model: Path) -> None:
    """Tag the sentences that have mentions, and note the features and the names in them."""
    numbers = sorted({span.sentence for span in text.spans})
    sentences = [[word.text for word in text.sentences[number]] for number in numbers]
    for number, tagged in zip(
        numbers, analyses_of(sentences, spacy_model, text.language), strict=True
    ):
        words = text.sentences[number]
        for index, (tag, features, name_type) in enumerate(tagged):
            words[index] = Word(words[index].text, words[index].space, tag)
            text.parses[number, index] = Parse(features)
            if name_type in ENTITY_TYPES and tag.startswith("NNP"):
                text.names.setdefault((number, index), ENTITY_TYPES[name_type])


def _fill_tags(text: Annotated, spacy_model: Path | None) -> None:
    if spacy_model and not (text.has_tags or text.language.has_papers_slots):
        _tag_with_features(text, spacy_model)
        return
    if text.has_tags:
        numbers = [n for n, words in enumerate(text.sentences) if not all(w.tag for w in words)]
    else:
        # A lone pronoun needs no tagger, which spares many sentences.
        nominal = (
            s
            for s in text.spans
            if s.end - s.start > 1 or not pronoun_tag(text.head(s).text, text.language)
        )
        numbers = sorted({span.sentence for span in nominal})
    sentences = [[word.text for word in text.sentences[number]] for number in numbers]
    if spacy_model and not text.has_tags:
        tagged = tags_of(sentences, spacy_model)
    else:
        tagged = [tags_by_rule(words, text.language) for words in sentences]
    for number, tags in zip(numbers, tagged, strict=True):
        pairs = zip(text.sentences[number], tags, strict=True)
        text.sentences[number] = [Word(w.text, w.space, w.tag or tag) for w, tag in pairs]


def with_head(text: Annotated, span: Span) -> Span:
    """Take the last noun of the mention's first phrase as its head, once any possessor is past."""
    words = text.sentences[span.sentence]
    head, coordinated = None, False
    # The object "her" may as well be a possessive.
    paradigms = text.language.pronouns.third_person
    possessives = {p.possessive for p in paradigms if p.possessive == p.object}

    def is_genitive(index: int) -> bool:
        return text.parse(span.sentence, index).features.get("Case") == "Gen"

    for index in range(span.start, span.end):
        word, is_last = words[index], index == span.end - 1
        is_joined = word.text == "&" or words[index - 1].tag == "HYPH"
        if head is not None and is_genitive(index) and not is_genitive(head):
            break  # as in "die Politik Deutschlands"
        if word.tag.startswith("NN") or (
            word.tag == "PRP" and word.text.lower() not in possessives
        ):
            head = index
        elif word.tag == "POS" and not is_last:
            head = None
        elif head is not None and word.tag.startswith(_ENDS_PHRASE) and not is_joined:
            coordinated = _goes_on_as_list(words[index : span.end])
            break
    if head is None:  # as in "the poor" or "those who came"
        tags = [words[index].tag for index in range(span.start + 1, span.end)]
        ends = (n for n, tag in enumerate(tags) if tag.startswith(("IN", "W", ",", "POS")))
        head = span.start + next(ends, len(tags))
    _agree_with_form(words, head, span.form)
    return replace(
        span,
        head=head,
        role="possessive" if words[span.end - 1].tag in ("POS", "PRP$") else "other",
        type=span.type or text.names.get((span.sentence, head), ""),
        coordinated=coordinated,
    )


def _goes_on_as_list(rest: list[Word]) -> bool:
    """Tell whether "and" or "or" comes before any preposition or clause, and a noun after it."""
    for index, word in enumerate(rest):
        if word.tag == "CC":
            return any(later.tag.startswith(("NN", "PRP")) for later in rest[index:])
        if not word.tag.startswith(("NN", "DT", "PRP", "CD", ",")):
            break
    return False


def _agree_with_form(words: list[Word], head: int, form: str) -> None:
    """Correct the head's tag where the corpus gives the mention's form."""
    word = words[head]
    noun = {"name": "NNP", "description": "NN"}.get(form)
    if noun and word.tag not in (noun, noun + "S"):
        words[head] = Word(word.text, word.space, noun + ("S" if word.tag.endswith("S") else ""))


def _role(slot: Reference, following: tuple[Token, ...]) -> Role:
    """Correct the parser's role: it read a bare name, so only the next word shows a possessive."""
    tag = following[0].tag if following and isinstance(following[0], Word) else ""
    if tag.startswith(("NN", "JJ", "CD", "RBS")):
        return "possessive"
    return "other" if slot.role == "possessive" and tag not in ("VBG", "VBN", "RB") else slot.role


def _role_by_rule(slot: Reference, following: tuple[Token, ...], language: Language) -> Role:
    """Correct the rule's role: a slot holds its own ending, so an 's after it is mostly a verb."""
    word = following[0].text.lower() if following and isinstance(following[0], Word) else ""
    return "subject" if word in language.possessive_endings[:1] else slot.role


def with_blind_syntax(document: Document, has_tags: bool, spacy_model: Path | None) -> Document:
    """Add roles, and tags unless the corpus has its own, that owe nothing to any slot's answer."""
    document = document.map_references(lambda slot: msgspec.structs.replace(slot, attributes={}))
    (parsed,) = parse([document], spacy_model) if spacy_model else roles_by_rule([document])
    sentences = []
    for before, after in zip(document.sentences, parsed.sentences, strict=True):
        tokens = list(after.tokens)
        for index, token in enumerate(tokens):
            if isinstance(token, Reference) and token.attributes:
                continue  # its language has settled its role and case
            if isinstance(token, Reference):
                following = after.tokens[index + 1 : index + 2]
                if spacy_model:
                    role = _role(token, following)
                else:
                    role = _role_by_rule(token, following, language_of(document))
                case = {"case": "genitive"} if role == "possessive" else {}
                tokens[index] = msgspec.structs.replace(token, role=role, attributes=case)
            elif has_tags:
                tokens[index] = before.tokens[index]
            elif not spacy_model:
                tokens[index] = Word(token.text, token.space)
        sentences.append(Sentence(tuple(tokens), after.paragraph))
    return msgspec.structs.replace(document, sentences=tuple(sentences))
