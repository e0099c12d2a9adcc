"""KorKor marks only heads, so each mention's words are found from the dependencies."""

from collections.abc import Iterable
from typing import Any

from regbench.corpora.chains.annotated import Annotated, Parse, Span, joined
from regbench.corpora.chains.delexicalise import Options, add_documents
from regbench.corpora.chains.ontonotes import treebank_words
from regbench.corpora.chains.zeros import why_no_slot, zero_role
from regbench.corpora.formats.file_ids import tell_namesakes_apart
from regbench.corpora.formats.korkor.parser import Row, chains_of, parse_korkor, why_in_no_chain
from regbench.corpora.reading import RawFile, Reading
from regbench.language.forms import EMPTY
from regbench.language.record import Language
from regbench.language.registry import ENGLISH
from regbench.language.tagging import from_universal, ud_features

# Those of the Szeged Treebank's relations that matter here, as UD calls them.
_RELATIONS = {"SUBJ": "nsubj", "OBJ": "obj", "POSS": "nmod:poss", "PUNCT": "punct", "CONJ": "cc"}
_IN_A_NOUN_PHRASE = ("DET", "ATT", "NE", "POSS", "NUM")
_GENRES = {"globv": "news", "huwiki": "encyclopaedia"}


def read_korkor(
    files: Iterable[RawFile], split: str = "", language: Language = ENGLISH, **options: Any
) -> Reading:
    reading = Reading()
    texts = []
    for file in files:
        sentences = parse_korkor(file)
        reading.counts["rows"] += sum(map(len, sentences))
        texts.append((_annotate(file.path.stem, sentences, language), file))
    tell_namesakes_apart(texts)
    distinct = {text.id: (text, file.place) for text, file in texts}
    reading.skipped["document_repeated"] += len(texts) - len(distinct)
    add_documents(reading, distinct.values(), Options(**options))
    return reading


def _annotate(name: str, sentences: list[list[Row]], language: Language) -> Annotated:
    text = Annotated("_".join(name.split()), language, line=1)
    text.metadata["domain"] = _GENRES.get(name.partition("_")[0], "")
    chains = chains_of([row for rows in sentences for row in rows])
    for rows in (rows for rows in sentences if any(row.is_spoken for row in rows)):
        _add_sentence(text, rows, chains)
    text.paragraphs = [0] * len(text.sentences)
    text.text = " ".join(map(joined, text.sentences))
    return text


def _places(rows: list[Row]) -> dict[str, int]:
    """Map ids to places among the words. A supplied verb has that of its predicate, if any."""
    places = {row.id: place for place, row in enumerate(r for r in rows if r.is_spoken)}
    for verb in (row for row in rows if not (row.is_spoken or row.is_zero)):
        predicates = [row.id for row in rows if (row.head, row.deprel) == (verb.id, "PRED")]
        if (word := next(iter(predicates), verb.id.partition(".")[0])) in places:
            places[verb.id] = places[word]
    return places


def _tags(words: list[Row], language: Language) -> list[str]:
    """Convert the tags, which have many a name as a noun, and the determiner "e" as an adverb."""
    tags = []
    for before, row in zip([None, *words], words, strict=False):
        is_name = (
            row.upostag == "NOUN" and row.form[0].isupper() and before and before.form.isalnum()
        )
        is_determiner = (row.upostag, row.deprel) == ("ADV", "DET")
        universal = "PROPN" if is_name else "DET" if is_determiner else row.upostag
        tags.append(from_universal(row.form, universal, row.feats, "dep", language))
    return tags


def _add_sentence(text: Annotated, rows: list[Row], chains: dict[str, str]) -> None:
    number, places = len(text.sentences), _places(rows)
    spoken, by_id = [row for row in rows if row.is_spoken], {row.id: row for row in rows}
    tags = _tags(spoken, text.language)
    text.sentences.append(treebank_words([row.form for row in spoken], tags, text.language))
    for place, row in enumerate(spoken):
        head = places.get(row.head, -1)
        if head == place:  # it stands in for a supplied verb
            head = places.get(by_id[row.head].head, -1)
        sentence, _, antecedent = row.corefhead.partition(":")
        if row.coreftype == "rel" and sentence == row.sent_id:
            head = places.get(antecedent, head)  # the treebank hangs its clause on the verb
        features = ud_features(row.feats) | {"Lemma": row.lemma}
        text.parses[number, place] = Parse(features, head, _RELATIONS.get(row.deprel, "dep"))
    for row in rows:
        chain, role = chains.get(row.key, ""), zero_role(_RELATIONS.get(row.deprel, ""))
        if not chain:
            if reason := why_in_no_chain(row):
                text.unusable.append(("", reason))
        elif row.is_spoken:
            head = next(place for place, other in enumerate(spoken) if other is row)
            start, end = _extent(spoken, head)
            text.spans.append(Span(chain, number, start, end, head, role or "other"))
        elif not row.is_zero:
            text.unusable.append((chain, "verb"))
        elif role and (at := places.get(row.id.rpartition(".")[0])) is not None:
            reason = why_no_slot(role, {}, text.parses[number, at].features)
            text.spans.append(Span(chain, number, at, at, at, role, form=EMPTY, left_out=reason))
        else:
            text.unusable.append((chain, "zero_without_head"))


def _extent(words: list[Row], head: int) -> tuple[int, int]:
    """Find the noun phrase, which in Hungarian ends with its head or with the rest of its name."""
    by_id = {word.id: word for word in words}

    def link_to_head(word: Row) -> str:
        """Return the relation by which the word's branch hangs on the head, or else nothing."""
        for _ in words:
            if word.head == words[head].id:
                return word.deprel
            if word.head not in by_id:
                break
            word = by_id[word.head]
        return ""

    links = [link_to_head(word) for word in words]
    start, end = head, head + 1
    for place in reversed(range(head)):
        if links[place] in _IN_A_NOUN_PHRASE:
            start = place
        elif links[place] != "PUNCT":
            break
    while words[end - 1].deprel == "NE" and end < len(words) and words[end].upostag != "PUNCT":
        end += 1
    return start, end
