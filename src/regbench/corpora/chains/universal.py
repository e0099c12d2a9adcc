"""Which mentions can be slots in a language other than English, by UD's tags and features.

A slot is a whole noun phrase or a pronoun of the third person, without its preposition. A mention
whose words the grammar dictates, such as a relative pronoun, is left out under a reason.
"""

from collections import Counter
from dataclasses import replace

from regbench.corpora.chains.annotated import Annotated, Span
from regbench.discourse import Word

NO_NOUN = "adjective_or_number"
_QUOTES = frozenset('"\u201c\u201d\u201e\u00ab\u00bb')
_OTHER_PERSON = "first_or_second_person"
_PRONOUN_TAGS = ("PRP", "W")


def split_contractions(text: Annotated, singletons: bool) -> bool:
    """Part a word such as "im" where it opens or precedes a mention, and say whether any was.

    The article goes into the mention. Left outside, it would show that the slot is no pronoun.
    """
    contractions = text.language.grammar.contractions
    sizes, places = Counter(span.chain for span in text.spans), set()
    for span in (span for span in text.spans if singletons or sizes[span.chain] > 1):
        words = text.sentences[span.sentence]
        after_adverb = text.language.tags.get(words[span.start].text.lower()) == "RB"  # "auch im"
        near = range(max(0, span.start - 1), min(span.start + 1 + after_adverb, span.end - 1))
        places |= {(span.sentence, i) for i in near if words[i].text.lower() in contractions}
    for sentence, index in sorted(places, reverse=True):
        fused = text.sentences[sentence][index]
        preposition, article = contractions[fused.text.lower()].split()
        preposition = preposition.title() if fused.text.istitle() else preposition
        parts = [Word(preposition, " ", fused.tag), Word(article, " ", fused.tag and "DT")]
        text.sentences[sentence][index : index + 1] = parts
        _make_room(text, sentence, index)
    return bool(places)


def _make_room(text: Annotated, sentence: int, index: int) -> None:
    """Renumber what follows a word after which another has been put in."""

    def moved(number: int, place: int) -> int:
        return place + (number == sentence and place > index)

    text.spans = [
        replace(
            span,
            start=index + 1 if span.start in (index, index + 1) else moved(sentence, span.start),
            end=moved(sentence, span.end),
            head=max(moved(sentence, span.head), index + 1 if span.start == index else 0),
        )
        if span.sentence == sentence
        else span
        for span in text.spans
    ]
    text.names = {(n, moved(n, i)): kind for (n, i), kind in text.names.items()}
    text.parses = {
        (n, moved(n, i)): parse._replace(head=moved(n, parse.head))
        for (n, i), parse in text.parses.items()
    }


def refine_mentions(text: Annotated) -> None:
    """Trim each mention, mark the pronouns, and say why any cannot be a slot."""
    names = {text.head(s).text for s in text.spans if text.head(s).tag.startswith("NNP")}
    text.spans = [span if span.is_zero else _trimmed(text, span) for span in text.spans]
    for span in (span for span in text.spans if not span.is_zero):
        _mend_tags(text, span, names)
    text.spans = [span if span.is_zero else _with_form(text, span) for span in text.spans]


def _mend_tags(text: Annotated, span: Span, names: set[str]) -> None:
    """Correct a tagger that has not known an article or a name."""
    words, word = text.sentences[span.sentence], text.head(span)
    if span.start < span.head and words[span.start].text.lower() in text.language.determiners.all:
        words[span.start] = Word(words[span.start].text, words[span.start].space, "DT")
    is_doubtful = span.end - span.start == 1 or not word.tag.startswith("NN")
    is_name = word.text.istitle() and (word.text in names or not _opens_sentence(text, span))
    is_telling = not (text.language.grammar.capitalises_nouns or _is_listed(text, span))
    if is_doubtful and is_name and is_telling and not word.tag.startswith(("NNP", *_PRONOUN_TAGS)):
        text.retag(span, "NNP")


def _is_listed(text: Annotated, span: Span) -> bool:
    """Say whether the head is among the language's pronouns of any kind."""
    word, pronouns = text.head(span).text.lower(), text.language.pronouns
    others = (pronouns.other_persons, pronouns.reflexive, pronouns.pro_forms)
    return pronouns.is_listed(word) or any(word in words for words in others)


def _with_form(text: Annotated, span: Span) -> Span:
    word = text.head(span)
    is_function_word = _is_listed(text, span) or word.tag in ("DT", "RB")
    if word.tag.startswith(_PRONOUN_TAGS) or (span.end - span.start == 1 and is_function_word):
        reason = span.left_out or _why_no_choice(text, span)
        if word.tag.startswith(("VB", "MD")):  # as a tagger may take the Dutch "zij" to be
            text.retag(span, "PRP")
        return replace(span, form="pronoun", left_out=reason)
    if word.tag in ("JJ", "CD") and span.end - span.start == 1:
        return replace(span, left_out=span.left_out or NO_NOUN)
    return span


def _trimmed(text: Annotated, span: Span) -> Span:
    """Take off a mention's ends what is no part of its noun phrase, such as "auch bei"."""
    words, start, end = text.sentences[span.sentence], span.start, span.end
    while start < span.head:
        is_particle = words[start].tag == "RB" and words[start + 1].tag.startswith(
            ("IN", "DT", "NN")
        )
        if not (is_particle or words[start].tag in ("IN", "CC") or words[start].text in ",.;:"):
            break
        start += 1
    while end - 1 > span.head and (words[end - 1].tag == "IN" or words[end - 1].text in ",.;:"):
        end -= 1
    if sum(word.text in _QUOTES for word in words[start:end]) % 2:
        if words[start].text in _QUOTES and start < span.head:
            start += 1
        elif words[end - 1].text in _QUOTES and end - 1 > span.head:
            end -= 1
        elif end < len(words) and words[end].text in _QUOTES:
            end += 1
    return replace(span, start=start, end=end)


def _opens_sentence(text: Annotated, span: Span) -> bool:
    before = text.sentences[span.sentence][: span.head]
    return not before or not (before[-1].text[0].isalnum() or before[-1].text == ",")


def _why_no_choice(text: Annotated, span: Span) -> str:
    """Say why a pronoun or a word like one is no slot, or return nothing if it is one."""
    word, features, pronouns = text.head(span), text.features(span), text.language.pronouns
    lower, kinds = word.text.lower(), set(features.get("PronType", "").split(","))
    is_polite = word.text in pronouns.polite and not _opens_sentence(text, span)
    if lower in pronouns.other_persons or features.get("Person") in ("1", "2") or is_polite:
        return _OTHER_PERSON
    before = text.sentences[span.sentence][max(0, span.start - 2) : span.start]
    before = before[:-1] if before and before[-1].tag == "IN" else before
    opens_clause = bool(before) and before[-1].text == "," and lower in pronouns.relative
    if word.tag.startswith("W") or kinds & {"Rel", "Int"} or opens_clause:
        return "relative_pronoun"
    if lower in pronouns.reflexive or "Reflex" in features or "Rcp" in kinds:
        return "reflexive"
    if word.tag == "RB":
        return "adverb"
    if lower in pronouns.pro_forms or kinds & {"Ind", "Tot", "Neg"}:
        return "indefinite_pronoun"
    return "modified_pronoun" if span.end - span.start > 1 else ""
