"""Finding the noun phrases and pronouns of a text, from its words and their tags."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from regbench.coreference.resolver import Text, WordRange
from regbench.language.parsing import tags_of
from regbench.language.registry import ENGLISH
from regbench.language.tagging import tags_by_rule, with_name_tags

NAME, DESCRIPTION, PERSONAL, RELATIVE, POINTING = "name", "description", "personal", "wh", "this"
_POINTING = ENGLISH.determiners.demonstrative | ENGLISH.resolvers.places
_JOINERS = ENGLISH.names.particles | ENGLISH.resolvers.name_joiners
_SUBJECTS = {p.subject for p in ENGLISH.pronouns.third_person if p.subject != p.object}
_MODIFIER_TAGS = ("NN", "JJ", "CD", "HYPH")
_MALE_WORDS = ENGLISH.names.male_titles | ENGLISH.resolvers.male_nouns
_FEMALE_WORDS = ENGLISH.names.female_titles | ENGLISH.resolvers.female_nouns


@dataclass(frozen=True, slots=True)
class Phrase:
    """A noun phrase or a pronoun. Places count the words of its sentence; words are lower case."""

    start: int
    end: int
    kind: str
    head: str
    head_tag: str
    words: tuple[str, ...]  # without a determiner, a possessor or a possessive ending
    determiner: str  # its word, or "possessor"
    role: str  # subject, possessive, modifier, predicate, prepositional or other
    pronoun: str  # he, she, it or they, where the words themselves tell
    before: str
    after: str
    tag_before: str
    tag_after: str


class Candidate(NamedTuple):
    """A phrase that may refer, with its place in the whole text."""

    phrase: Phrase
    sentence: int
    span: WordRange


def _noun_runs(words: Sequence[str], tags: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Yield the start and the end of each run of modifiers and nouns, up to its last noun."""
    place = 0
    while place < len(words):
        start, end = place, place
        while place < len(words):
            tag, following = tags[place], tags[place + 1] if place + 1 < len(tags) else ""
            follows_name = place > start and tags[place - 1].startswith("NNP")
            joins_name = follows_name and words[place] in _JOINERS and following.startswith("NNP")
            is_participle = tag in ("VBN", "VBG") and tags[place - 1] in ("DT", "PRP$", "HYPH")
            if tag.startswith("NN"):
                end = place + 1
            elif tag.startswith("JJ") and end == place > start:
                break  # as in "made the town famous"
            elif not (tag.startswith(_MODIFIER_TAGS) or joins_name or is_participle):
                break
            place += 1
        if end > start:
            yield start, end
        place = max(place, start + 1)


def _role(words: Sequence[str], tags: Sequence[str], start: int, end: int) -> str:
    """Guess a phrase's grammatical role from the tags around it."""
    if tags[end - 1] in ("POS", "PRP$", "WP$"):
        return "possessive"
    if start and words[start - 1] in ENGLISH.resolvers.copulas:
        return "predicate"
    following = next((tag for tag in tags[end : end + 3] if not tag.startswith("RB")), "")
    has_verb = following in ("VBD", "VBZ", "VBP", "MD")
    if words[start] in _SUBJECTS or not start:
        return "subject"
    if tags[start - 1] in ("IN", "TO") and not (has_verb and words[start - 1] != "of"):
        return "prepositional"
    return "subject" if has_verb else "other"


def _pronoun_for(core: Sequence[str], head: str, kind: str, tag: str) -> str:
    """Return the pronoun that the phrase's own words call for, or nothing."""
    if kind == PERSONAL:
        return ENGLISH.pronouns.nominatives[head]
    if tag == "NNS":
        return "they"
    telling = core[0].rstrip(".") if kind == NAME else head
    return "he" if telling in _MALE_WORDS else "she" if telling in _FEMALE_WORDS else ""


def _pronoun_kind(word: str, tag: str) -> str:
    word = ENGLISH.pronouns.folded(word) if tag.startswith("NN") else word.lower()
    if word in ENGLISH.pronouns.nominatives:
        return PERSONAL
    return RELATIVE if word in ENGLISH.pronouns.relative or (word, tag) == ("that", "WDT") else ""


def phrases_of(sentence: Sequence[str], tagged: Sequence[str]) -> list[Phrase]:
    """List a sentence's phrases by their start, and then by their length."""
    words, tags = [word.lower() for word in sentence], with_name_tags(sentence, tagged, ENGLISH)
    phrases: dict[WordRange, Phrase] = {}

    def add(start: int, end: int, core: slice, head: int, kind: str, role: str = "") -> None:
        determiner = words[start] if start < core.start else ""
        if determiner and tags[core.start - 1] in ("POS", "PRP$", "WP$"):
            determiner = "possessor"
        phrases[start, end] = Phrase(
            start,
            end,
            kind,
            words[head],
            tags[head],
            tuple(words[core]),
            determiner,
            role or _role(words, tags, start, end),
            _pronoun_for(words[core], words[head], kind, tags[head]),
            words[start - 1] if start else "",
            words[end] if end < len(words) else "",
            tags[start - 1] if start else "",
            tags[end] if end < len(words) else "",
        )

    for place, word in enumerate(words):
        is_alone = not "".join(tags[place + 1 : place + 2]).startswith(_MODIFIER_TAGS)
        points = word in _POINTING and tags[place] in ("DT", "RB") and is_alone
        if kind := _pronoun_kind(sentence[place], tags[place]) or (POINTING if points else ""):
            add(place, place + 1, slice(place, place + 1), place, kind)
            tags[place] = "PRP" if tags[place].startswith(_MODIFIER_TAGS) else tags[place]
    runs = dict(_noun_runs(words, tags))
    possessors: dict[int, int] = {}  # where each starts, by the place after its ending
    for first, last in runs.items():
        has_determiner = first > 0 and tags[first - 1] in ("DT", "PRP$", "WP$")
        start = possessors.get(first, first - 1 if has_determiner else first)
        kind, head = NAME if tags[last - 1].startswith("NNP") else DESCRIPTION, last - 1
        if kind == DESCRIPTION:  # a name may modify it, as in "the Ohio border"
            names = [place for place in range(first, last) if tags[place].startswith("NNP")]
            if names:
                name = slice(names[0], names[-1] + 1)
                add(name.start, name.stop, name, names[-1], NAME, "modifier")
        elif words[last : last + 1] == ["of"]:  # as in "the Republic of Chile"
            owner = last + 2 if words[last + 1 : last + 2] == ["the"] else last + 1
            if owner in runs and tags[runs[owner] - 1].startswith("NNP"):
                last = runs[owner]
        end = last
        if last < len(words) and words[last] in ENGLISH.possessive_endings and tags[last] == "POS":
            end = last + 1
            possessors.setdefault(end, start)
        add(start, end, slice(first, last), head, kind)
    return [phrases[span] for span in sorted(phrases)]


def find_candidates(texts: Sequence[Text], spacy_model: Path | None) -> Iterator[list[Candidate]]:
    """Yield each text's candidates. A sentence that texts share is tagged only once."""
    sentences = list(dict.fromkeys(sentence for text in texts for sentence in text))
    by_rule = (tags_by_rule(sentence, ENGLISH) for sentence in sentences)
    tagged = tags_of(sentences, spacy_model) if spacy_model else by_rule
    phrases = dict(zip(sentences, map(phrases_of, sentences, tagged), strict=True))
    for text in texts:
        candidates, offset = [], 0
        for number, sentence in enumerate(text):
            candidates += [
                Candidate(phrase, number, (offset + phrase.start, offset + phrase.end))
                for phrase in phrases[sentence]
            ]
            offset += len(sentence)
        yield candidates
