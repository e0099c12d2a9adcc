"""From marked texts to documents, which get their syntax as CoNLL-2012 without trees does."""

import unicodedata
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise

from regbench.corpora.chains.annotated import Annotated, Span, joined
from regbench.corpora.chains.delexicalise import Options, add_documents
from regbench.corpora.chains.ontonotes import genre_of, treebank_words
from regbench.corpora.formats.file_ids import tell_namesakes_apart
from regbench.corpora.reading import MAX_DOCUMENT_TOKENS, RawFile, Reading
from regbench.corpora.standoff.marked import Markable, MarkedText, Piece, Stretch
from regbench.corpora.standoff.segments import pieces_of, starts_of
from regbench.discourse import Word
from regbench.errors import InputError, first_few
from regbench.language.record import Language
from regbench.language.tagging import penn_tag


def read_marked(texts: Iterable[MarkedText], language: Language, options: Options) -> Reading:
    reading = Reading()
    annotated = [(_annotate(marked, language), marked.file) for marked in texts]
    add_documents(reading, _distinct(annotated, reading), options)
    return reading


def require_links(texts: Sequence[MarkedText], expected: str) -> None:
    """Refuse texts that have mentions or links but no chain, since all would be singletons."""
    marked = [text for text in texts if text.mentions or text.other_links]
    if marked and not any(text.links for text in marked):
        labels = sum((text.other_links for text in marked), Counter[str]())
        found = first_few((label for label, _ in labels.most_common()), 8)
        cause = "has no coreference" + (", nor has any file with it" if len(texts) > 1 else "")
        cause += f", only links of the types {found}" if found else ""
        raise InputError(f"{cause}; expected {expected}", marked[0].file.place)


def _distinct(
    texts: Sequence[tuple[Annotated, RawFile]], reading: Reading
) -> Iterator[tuple[Annotated, str]]:
    """Yield each text once, under an id of its own, and refuse two annotations of one text."""
    firsts: dict[tuple[str, str], tuple[Annotated, RawFile]] = {}
    for text, file in texts:
        first, its_file = firsts.setdefault((text.id, text.text), (text, file))
        if (set(first.spans), sorted(first.unusable)) != (set(text.spans), sorted(text.unusable)):
            cause = f"annotates {text.id} otherwise than {its_file.place} does; keep one of them"
            raise InputError(cause, file.place, text.line)
        if first is not text:
            reading.skipped["document_repeated"] += 1
    tell_namesakes_apart(list(firsts.values()))
    uses: Counter[str] = Counter()
    for text, file in firsts.values():
        uses[text.id] += 1  # some resolvers take a genre for an id, or one id for all parts
        text.id += f"#{uses[text.id]}" if uses[text.id] > 1 else ""
        yield text, file.place


def is_within_word(text: str, index: int) -> bool:
    """Tell whether an index parts two letters or digits, in a script that spaces its words."""
    pair = text[max(0, index - 1) : index + 1]
    return len(pair) == 2 and all(c.isdigit() or c.lower() != c.upper() for c in pair)


def _stretch(text: str, mention: Markable) -> tuple[Stretch, str]:
    """Return a mention without the spaces at its ends, and any reason why it can be no slot."""
    parts = sorted(mention.parts)
    words = text[parts[0][0] : parts[-1][1]]
    start = parts[0][0] + len(words) - len(words.lstrip())
    stretch = start, start + len(words.strip())
    if not words.strip():
        return stretch, "zero"
    # brat cuts a mention into parts at each end of a line.
    if any(text[end:start].strip() for (_, end), (start, _) in pairwise(parts)):
        return stretch, "discontinuous"
    # The rest of the word would give the answer away.
    is_partial = any(is_within_word(text, edge) for edge in stretch)
    return stretch, mention.left_out or ("part_of_word" if is_partial else "")


def _words(text: str, pieces: Sequence[Piece], language: Language) -> list[Word]:
    words = []
    for start, end, tag in pieces:
        word = unicodedata.normalize("NFC", text[start:end])
        space = "" if text[end : end + 1].strip() else " "
        words.append(Word(word, space, tag and penn_tag(word, tag, language)))
    return words


def _respaced(words: Sequence[Word], language: Language) -> list[Word]:
    """Space a sentence that was tokenised as a person would write it."""
    spaced = treebank_words([w.text for w in words], [w.tag for w in words], language)
    pairs = zip(words, spaced, strict=True)
    return [Word(new.text, old.space and new.space, new.tag) for old, new in pairs]


def _annotate(marked: MarkedText, language: Language) -> Annotated:
    if len(marked.tokens or marked.text.split()) > MAX_DOCUMENT_TOKENS:
        cause = f"document {marked.id} is over the limit of {MAX_DOCUMENT_TOKENS:,} tokens"
        raise InputError(cause, marked.file.place, marked.line)
    marked.text = marked.text.replace("\ufeff", " ")
    if not marked.text.strip():
        raise InputError(f"{marked.id} has no words", marked.file.place, marked.line)
    judged = [_stretch(marked.text, mention) for mention in marked.mentions]
    usable = [stretch for stretch, reason in judged if not reason]
    pieces = pieces_of(marked, usable, language)
    offsets = [piece.start for piece in pieces]

    def in_words(stretch: Stretch) -> Stretch:
        return bisect_left(offsets, stretch[0]), bisect_left(offsets, stretch[1])

    words = _words(marked.text, pieces, language)
    for _, end in usable:  # no space after a slot would show that it is elided, as in "l'aime"
        if marked.text[end : end + 1].islower() or marked.text[end : end + 1].isupper():
            last = bisect_left(offsets, end) - 1
            words[last] = Word(words[last].text, " ", words[last].tag)
    starts, paragraphs = starts_of(marked, pieces, words, list(map(in_words, usable)))

    text = Annotated("_".join(marked.id.split()), language, has_syntax=False, line=marked.line)
    is_tokenised = marked.is_tokenised()
    for start, end in pairwise([*starts, len(words)]):
        sentence = [*words[start : end - 1], Word(words[end - 1].text, " ", words[end - 1].tag)]
        text.sentences.append(_respaced(sentence, language) if is_tokenised else sentence)
    text.paragraphs = list(accumulate(int(start > 0 and start in paragraphs) for start in starts))
    text.text = " ".join(map(joined, text.sentences))
    text.has_tags = text.has_tags_throughout()
    if genre := genre_of(marked.id):
        text.metadata["domain"] = genre

    def place(index: int) -> tuple[int, int]:
        number = bisect_right(starts, index) - 1
        return number, index - starts[number]

    for mention, chain, (stretch, reason) in zip(
        marked.mentions, map(str, marked.chains()), judged, strict=True
    ):
        start, end = in_words(stretch)
        (number, first), (last_number, last) = place(start), place(end - 1)
        if reason or number != last_number:
            text.unusable.append((chain, reason or "across_sentences"))
        else:
            span = Span(
                chain, number, first, last + 1, last, "other", mention.type, form=mention.form
            )
            text.spans.append(span)
    for name in marked.names:
        text.names |= dict.fromkeys(map(place, range(*in_words(name.parts[0]))), name.type)
    text.counts.update(links_that_are_not_coreference=marked.other_links.total())
    text.counts.update(documents_with_predicted_chains=marked.is_predicted)
    return text
