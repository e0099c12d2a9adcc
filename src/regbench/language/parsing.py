"""Tags and grammatical roles from spaCy, for corpora that have no syntax of their own.

The parser reads a neutral name in every slot, since "his" or "him" would give the answer away.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from regbench.discourse import Document, Sentence, Token, Word
from regbench.errors import InputError
from regbench.language.record import Language
from regbench.language.registry import shared_language
from regbench.language.tagging import from_tagset


class Tagged(NamedTuple):
    tag: str
    features: dict[str, str]  # those of UD, and `Lemma`
    name_type: str  # such as PER, if it is part of a name


_FOR_LABELS = ("ner", "lemmatizer")


@cache
def _pipeline(model: Path | str, *wanted: str) -> Any:
    import spacy

    optional = (*_FOR_LABELS, "parser", "attribute_ruler", "senter")
    unused = [name for name in optional if name not in wanted]
    try:
        return spacy.load(model, exclude=unused)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot be loaded as a spaCy model: {error}", model) from None


def tags_of(sentences: Sequence[Sequence[str]], model: Path | str) -> list[list[str]]:
    """Tag the words as they stand. A system must not be given the tags around an answer."""
    from spacy.tokens import Doc

    pipeline = _pipeline(model)
    inputs = (Doc(pipeline.vocab, list(words)) for words in sentences)
    return [[token.tag_ for token in tagged] for tagged in pipeline.pipe(inputs, batch_size=128)]


def analyses_of(
    sentences: Sequence[Sequence[str]], model: Path | str, language: Language
) -> list[list[Tagged]]:
    """Give the words tags as `tags_of` does, with what it takes to make labels of them."""
    from spacy.tokens import Doc

    pipeline = _pipeline(model, *_FOR_LABELS)
    inputs = (Doc(pipeline.vocab, list(words)) for words in sentences)
    return [
        [
            Tagged(_tag(t, language), t.morph.to_dict() | {"Lemma": t.lemma_}, t.ent_type_)
            for t in doc
        ]
        for doc in pipeline.pipe(inputs, batch_size=128)
    ]


def _tag(token: Any, language: Language) -> str:
    if not language.tagset:
        return str(token.tag_)
    tag, _ = from_tagset(token.text, token.tag_, language)
    return tag + "S" if tag.startswith("NN") and "Number=Plur" in token.morph else tag


def parse(documents: Sequence[Document], model: Path | str, roles: bool = True) -> list[Document]:
    """Tag the words with spaCy, and unless the corpus has its own, give the slots their roles."""
    from spacy.tokens import Doc

    pipeline, language = _pipeline(model, *["parser"] * roles), shared_language(documents)

    def words(sentence: Sentence) -> tuple[tuple[str, bool], ...]:
        """List what the parser reads, and of each word whether it stands in a slot."""
        return tuple(
            (token.text, False)
            if isinstance(token, Word)
            else (language.stand_in(sentence.tokens[index + 1 :]), True)
            for index, token in enumerate(sentence.tokens)
        )

    distinct = list(dict.fromkeys(words(s) for document in documents for s in document.sentences))
    inputs = (
        Doc(
            pipeline.vocab,
            [word for word, _ in item],
            sent_starts=[i == 0 for i in range(len(item))],
        )
        for item in distinct
    )
    analyses = {
        item: [
            (_tag(t, language), language.parsed_slot(t) if roles and is_slot else None)
            for t, (_, is_slot) in zip(parsed, item, strict=True)
        ]
        for item, parsed in zip(distinct, pipeline.pipe(inputs, batch_size=128), strict=True)
    }

    def annotated(sentence: Sentence) -> Sentence:
        tokens: list[Token] = []
        for token, (tag, as_slot) in zip(sentence.tokens, analyses[words(sentence)], strict=True):
            if isinstance(token, Word):
                tokens.append(Word(token.text, token.space, tag))
            elif as_slot:
                role, attributes = as_slot
                tokens.append(replace(token, role=role, attributes=token.attributes | attributes))
            else:
                tokens.append(token)
        return Sentence(tuple(tokens), sentence.paragraph)

    return [replace(d, sentences=tuple(map(annotated, d.sentences))) for d in documents]
