"""The words around a slot."""

from collections.abc import Mapping

from regbench.discourse import Document, Reference, Token, Word
from regbench.features.mentions import Mention

EDGE, SLOT = "<edge>", "<slot>"


def _token(mention: Mention, offset: int) -> Token | None:
    tokens = mention.document.sentences[mention.sentence].tokens
    return tokens[mention.index + offset] if 0 <= mention.index + offset < len(tokens) else None


def word(mention: Mention, offset: int) -> str:
    """Return the word so many places from the slot in its sentence, in lower case."""
    token = _token(mention, offset)
    return token.text.lower() if isinstance(token, Word) else SLOT if token else EDGE


def tag(mention: Mention, offset: int) -> str:
    token = _token(mention, offset)
    return token.tag if isinstance(token, Word) else SLOT if token else EDGE


def texts_around(
    document: Document, texts: Mapping[str, str], tokens: int
) -> dict[str, tuple[str, str]]:
    """Return so many tokens before and after each target, with the others filled from `texts`."""
    all_tokens = list(document.tokens())
    written = [document.written(token, texts) + token.space for token in all_tokens]
    return {
        token.id: (
            "".join(written[max(0, place - tokens) : place]),
            (token.space + "".join(written[place + 1 : place + 1 + tokens])).rstrip(),
        )
        for place, token in enumerate(all_tokens)
        if isinstance(token, Reference) and token.scored
    }


def main_verb(mention: Mention) -> str:
    """Return the first verb of the sentence."""
    tokens = mention.document.sentences[mention.sentence].tokens
    return next((t.text.lower() for t in tokens if isinstance(t, Word) and t.tag[:2] == "VB"), "")


def since_antecedent(mention: Mention) -> list[Token]:
    """Return what stands between the antecedent and the slot, or nothing for a first mention."""
    if mention.antecedent is None:
        return []
    sentences = mention.document.sentences[mention.antecedent.sentence : mention.sentence + 1]
    tokens = [token for sentence in sentences for token in sentence.tokens]
    return tokens[mention.antecedent.index + 1 :][
        : mention.position - mention.antecedent.position - 1
    ]


def is_proper_noun(token: Token) -> bool:
    """Tell a proper noun by its tag, or without tags by its capital."""
    if isinstance(token, Reference):
        return False
    return token.tag.startswith("NNP") if token.tag else token.text.istitle()


def other_names(mention: Mention) -> int:
    """Count the words of other names between the antecedent and the slot."""
    label = mention.entity.label.split()
    between = (token for token in since_antecedent(mention) if isinstance(token, Word))
    return sum(is_proper_noun(token) and token.text not in label for token in between)


def competitors(mention: Mention) -> int:
    """Count the other entities nearby that take the same pronoun."""
    pronoun_for = mention.language.pronouns.for_entity
    its_pronoun, entity = pronoun_for(mention.entity), mention.reference.entity
    nearby = mention.preceding(1)
    return len(
        {
            m.reference.entity
            for m in nearby
            if m.reference.entity != entity and pronoun_for(m.entity) == its_pronoun
        }
    )


def opens_paragraph(mention: Mention) -> bool:
    return mention.previous is None or mention.previous.paragraph != mention.paragraph


def capped(value: int | None, most: int) -> str:
    """Turn a count into a category, of which `most` is the last."""
    return "none" if value is None else str(min(value, most))
