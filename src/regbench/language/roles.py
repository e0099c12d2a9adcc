"""Grammatical roles by a simple rule, for runs without a parser, and the case that they imply."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from regbench.discourse import Document, Reference, Role, Sentence, Token, Word
from regbench.language.record import Language
from regbench.language.registry import language_of

_BEFORE_A_CLAUSE = frozenset(',;:("\u201c')


def _role(tokens: Sequence[Token], index: int, language: Language) -> Role:
    def word(place: int) -> str:
        token = tokens[place] if 0 <= place < len(tokens) else Word(".")
        return token.text.lower() if isinstance(token, Word) else "."

    rules, before, following = language.rules, word(index - 1), word(index + 1)
    if following in language.possessive_endings[:1]:
        return "possessive"
    opens_clause = index == 0 or before in rules.clause_openers or before in _BEFORE_A_CLAUSE
    if following in rules.verbs or (opens_clause and following.endswith(rules.finite_endings)):
        return "subject"
    is_function_word = following in rules.clause_openers or following in rules.never_possessed
    if following.isalpha() and not is_function_word:
        return "possessive"
    return "subject" if index == 0 else "object"


def roles_by_rule(documents: Sequence[Document]) -> list[Document]:
    """Make a slot the subject before a verb, possessive before another content word, else object.

    A verb is a word from a short list, or one with a verb's ending where the slot opens a clause.
    """

    def annotated(sentence: Sentence, language: Language) -> Sentence:
        tokens = tuple(
            replace(token, role=_role(sentence.tokens, index, language))
            if isinstance(token, Reference)
            else token
            for index, token in enumerate(sentence.tokens)
        )
        return Sentence(tokens, sentence.paragraph)

    return [
        replace(d, sentences=tuple(annotated(s, language_of(d)) for s in d.sentences))
        for d in documents
    ]


def with_genitives(document: Document) -> Document:
    """Put each possessive slot without a case in the genitive, unless its ending follows it."""
    endings = language_of(document).possessive_endings
    before_endings = {
        slot.id
        for sentence in document.sentences
        for slot, word in pairwise(sentence.tokens)
        if isinstance(slot, Reference) and isinstance(word, Word) and word.text.lower() in endings
        if word.text[-1].isalpha() or word.space or not slot.space  # and no opening quotation mark
    }

    def cased(slot: Reference) -> Reference:
        if slot.role != "possessive" or slot.id in before_endings:
            return slot
        return replace(slot, attributes={"case": "genitive"} | slot.attributes)

    # WebNLG's published systems never add an ending, and a corpus without words needs none.
    is_exempt = "triples" in document.metadata or not document.has_words
    return document if is_exempt else document.map_references(cased)
