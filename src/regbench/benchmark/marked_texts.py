"""Real texts marked up as a user would: a slot for each he, she and bare name of a person."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from regbench.corpora.chains.ontonotes import treebank_words
from regbench.corpora.folders import read_files
from regbench.corpora.formats.conll2012.parser import parse_conll2012
from regbench.corpora.formats.conllu.parser import Row, parse_conllu
from regbench.corpora.selection import Selection
from regbench.corpora.splits.seeded import Shares, random_split
from regbench.discourse import Word
from regbench.language.parsing import tags_of
from regbench.language.registry import ENGLISH

# Every person gets an invented name, so that no real one can be recognised or shared.
_GIVEN = {
    "male": "Peter Martin Simon Victor Oscar Henry Daniel Robert".split(),
    "female": "Anna Clara Helen Laura Maria Susan Alice Emma".split(),
}
_FAMILY = (
    "Varnock Sandoe Tolvik Brellin Hulme Corvane Irwell Denholt Aske Leith Ellery Marlow Quarrie "
    "Fenwick Dunmore Pellow"
).split()
_BARRING = ("appos", "acl", "amod", "det", "nmod:desc", "compound")


class Span(NamedTuple):
    """The words that a slot replaces: a pronoun, or a name without its modifiers."""

    chain: str
    first: int
    last: int
    is_barred: bool = False  # whether the grammar allows no pronoun in its place


class Passage(NamedTuple):
    paragraph: int
    words: Sequence[Word]
    spans: Sequence[Span]


class Original(NamedTuple):
    """A slot, and what its author wrote there."""

    name: str
    gender: str
    pronoun: str  # empty for a name
    ending: str
    is_barred: bool
    is_first: bool
    is_again: bool  # whether its entity has an earlier slot in the sentence

    def __str__(self) -> str:
        return f"[[{self.name} | gender={self.gender}]]{self.ending}"


MarkedSentence = list[str | Original]


def gender_of(word: str) -> str:
    """Return the gender of a form of he or she, and nothing for any other word."""
    paradigm = ENGLISH.pronouns.paradigms.get(ENGLISH.pronouns.nominatives.get(word.lower(), ""))
    return paradigm.gender if paradigm and paradigm.is_gendered else ""


def _marked(passages: Sequence[Passage]) -> list[MarkedSentence]:
    """Put slots in for the first people whose pronouns all have one gender."""
    genders: dict[str, set[str]] = defaultdict(set)
    for _, words, spans in passages:
        for mention in spans:
            if gender := gender_of(words[mention.first].text):
                genders[mention.chain].add(gender)
    people = [(chain, *found) for chain, found in genders.items() if len(found) == 1]
    cast = {
        chain: (f"{_GIVEN[gender][number % 8]} {family}", gender)
        for number, ((chain, gender), family) in enumerate(zip(people, _FAMILY, strict=False))
    }
    sentences: list[MarkedSentence] = []
    latest: dict[str, int] = {}
    for number, (paragraph, words, spans) in enumerate(passages):
        parts: MarkedSentence = ["\n\n"] if paragraph != passages[number - 1].paragraph else []
        starts, place = {span.first: span for span in spans if span.chain in cast}, 0
        while place < len(words):
            word = words[place]
            if span := starts.get(place):
                pronoun = word.text.lower() if gender_of(word.text) else ""
                is_owner = pronoun in ("his", "hers") or (pronoun and word.tag == "PRP$")
                history = (span.chain not in latest, latest.get(span.chain) == number)
                ending = "'s" if is_owner else ""
                parts.append(Original(*cast[span.chain], pronoun, ending, span.is_barred, *history))
                latest[span.chain], place = number, span.last
            else:
                parts.append(word.text.replace("[", "(").replace("]", ")"))
            parts.append(words[place].space)
            place += 1
        sentences.append(parts)
    return sentences


def as_text(sentences: Sequence[MarkedSentence]) -> str:
    paragraphs = "".join(str(part) for parts in sentences for part in parts).split("\n\n")
    return "\n\n".join(filter(None, map(str.strip, paragraphs)))


def _span_in_tree(rows: Sequence[Row], chain: str, first: int, last: int) -> Span | None:
    if first == last and gender_of(rows[first].word.text):
        return Span(chain, first, last)
    head = next((n for n in range(first, last + 1) if not first <= rows[n].head <= last), first)
    if not rows[head].word.tag.startswith("NNP"):
        return None
    rest = list(takewhile(lambda row: row.relation == "flat", rows[head + 1 : last + 1]))
    is_barred = rows[head].relation in ("appos", "compound", "vocative") or any(
        row.head == head and row.relation.startswith(_BARRING) for row in rows
    )
    return Span(chain, head, head + len(rest), is_barred)


def gum_texts(folder: Path, split: str) -> Iterator[list[MarkedSentence]]:
    """Mark up the texts of one split by GUM's own trees and chains."""
    for file in Selection(folder, "conllu", [split], []).files():
        if not file.name.startswith("dep/"):  # OntoGUM lacks many of the mentions
            continue
        (document,) = parse_conllu(file, ENGLISH)
        spans: dict[int, list[Span]] = defaultdict(list)
        for mention in document.brackets.mentions:
            nodes = [node for node in document.brackets.nodes_of(mention) if not node.is_empty]
            for first, last in zip(nodes[:1], nodes[-1:], strict=True):
                rows = document.sentences[first.sentence]
                if span := _span_in_tree(rows, mention.chain, first.word, last.word):
                    spans[first.sentence].append(span)
        yield _marked(
            [
                Passage(document.paragraphs[number], [row.word for row in rows], spans[number])
                for number, rows in enumerate(document.sentences)
            ]
        )


def _span_in_words(words: Sequence[Word], chain: str, first: int, last: int) -> Span | None:
    """Take the capitalised end of a mention for the name, as LitBank has no trees."""
    if first == last and gender_of(words[first].text):
        return Span(chain, first, last)
    start = last + 1
    while start > first and words[start - 1].tag == "NNP" and words[start - 1].text[0].isupper():
        start -= 1
    is_name = start <= last and all(w.tag in ("DT", "JJ", "PRP$", "NN") for w in words[first:start])
    return Span(chain, start, last, start > first) if is_name else None


def litbank_texts(
    folder: Path, split: str, shares: Shares, tagger: Path | str
) -> Iterator[list[MarkedSentence]]:
    """Mark up the texts of one split by LitBank's chains, and by spaCy's tags of their words."""
    files = {PurePosixPath(f.name).stem: f for f in read_files(folder, lambda n: "/conll/" in n)}
    for name in random_split(files, shares)[split]:
        (part,) = parse_conll2012(files[name])
        tokens = [[row.word for row in rows] for rows in part.sentences]
        sentences = [
            treebank_words(*pair, ENGLISH)
            for pair in zip(tokens, tags_of(tokens, tagger), strict=True)
        ]
        spans: dict[int, list[Span]] = defaultdict(list)
        for link in part.links:
            if span := _span_in_words(sentences[link.sentence], link.chain, link.first, link.last):
                spans[link.sentence].append(span)
        yield _marked([Passage(0, words, spans[n]) for n, words in enumerate(sentences)])
