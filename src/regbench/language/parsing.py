"""Tags and grammatical roles from spaCy, for corpora that have no syntax of their own.

The parser reads a neutral name in every slot, since "his" or "him" would give the answer away.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from regbench.discourse import Document, Role, Sentence, Token, Word
from regbench.errors import InputError
from regbench.language.record import Language
from regbench.language.registry import shared_language


@cache
def _pipeline(model: Path | str, roles: bool) -> Any:
    import spacy

    unused = ["ner", "lemmatizer", "attribute_ruler", "senter", *([] if roles else ["parser"])]
    try:
        return spacy.load(model, exclude=unused)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot be loaded as a spaCy model: {error}", model) from None


def tags_of(sentences: Sequence[Sequence[str]], model: Path | str) -> list[list[str]]:
    """Tag the words as they stand. A system must not be given the tags around an answer."""
    from spacy.tokens import Doc

    pipeline = _pipeline(model, False)
    inputs = (Doc(pipeline.vocab, list(words)) for words in sentences)
    return [[token.tag_ for token in tagged] for tagged in pipeline.pipe(inputs, batch_size=128)]


def parse(documents: Sequence[Document], model: Path | str, roles: bool = True) -> list[Document]:
    """Tag the words with spaCy, and unless the corpus has its own, give the slots their roles."""
    from spacy.tokens import Doc

    pipeline, language = _pipeline(model, roles), shared_language(documents)

    def words(sentence: Sentence) -> tuple[str, ...]:
        neutral = language.names.neutral
        return tuple(t.text if isinstance(t, Word) else neutral for t in sentence.tokens)

    distinct = list(dict.fromkeys(words(s) for document in documents for s in document.sentences))
    inputs = (
        Doc(pipeline.vocab, list(item), sent_starts=[i == 0 for i in range(len(item))])
        for item in distinct
    )
    analyses = {
        item: [(token.tag_, _role(token, language)) for token in parsed]
        for item, parsed in zip(distinct, pipeline.pipe(inputs, batch_size=128), strict=True)
    }

    def annotated(sentence: Sentence) -> Sentence:
        tokens: list[Token] = []
        for token, (tag, role) in zip(sentence.tokens, analyses[words(sentence)], strict=True):
            if isinstance(token, Word):
                tokens.append(Word(token.text, token.space, tag))
            else:
                tokens.append(replace(token, role=role) if roles else token)
        return Sentence(tuple(tokens), sentence.paragraph)

    return [replace(d, sentences=tuple(map(annotated, d.sentences))) for d in documents]


def _role(token: Any, language: Language) -> Role:
    while token.dep_ == "conj" and token.head.tag_.startswith("NN"):
        token = token.head
    roles = language.spacy_roles
    return next((role for role, relations in roles.items() if token.dep_ in relations), "other")
