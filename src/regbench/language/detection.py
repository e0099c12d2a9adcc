"""Telling by its function words whether a text is in a language.

One that lists none takes any text that is not plainly in a language that does.

`is_written_in` judges one text of chains by its tags, before slots are made of its mentions.
`is_foreign` judges the documents of a whole file in any format, and trusts no tags.
"""

import re
from collections.abc import Sequence

from regbench.discourse import Document, Word
from regbench.language.record import Language
from regbench.language.registry import ENGLISH, language_folders, language_for

_SHARE_OF_ANOTHER = 0.33  # of function words, at which a text is plainly in their language
_ENOUGH_WORDS = 20  # different ones; a text with fewer may lack function words by chance
_ENOUGH_PRONOUNS = 3
_SAMPLE = 2000  # words
_FEW_WORDS = 6  # too few to tell the language by


def is_written_in(language: Language, words: Sequence[Word]) -> bool:
    """Tell by the words that are tagged as function words, or else by how many words are such."""
    if not language.function_words:
        return True
    spelt = [word for word in words if word.text.isalpha()]
    closed = [word for word in spelt if word.tag in ("PRP", "PRP$", "DT", "IN", "CC")]
    if len(closed) > 1 or any(word.tag.startswith("PRP") for word in closed):
        return 2 * sum(word.text.lower() in language.tags for word in closed) >= len(closed)
    known = sum(word.text.lower() in language.tags for word in spelt)
    others = sum(not w.text[0].isupper() and w.text not in language.tags for w in spelt)
    if known + others < _FEW_WORDS or all(word.tag for word in spelt):
        return 2 * sum(bool(re.fullmatch(language.spelling, w.text)) for w in spelt) >= len(spelt)
    return known >= language.function_share * (known + others)


def is_foreign(documents: Sequence[Document], language: Language) -> bool:
    """Tell whether the documents are plainly not in this language.

    Either their pronouns are not function words of it, or few of all their words are. A short
    text without pronouns must give itself away by its letters too.
    """
    function_words = language.tags
    words: list[str] = []
    pronouns: list[str] = []
    for document in documents:
        answers = [slot.gold[0] for slot in document.targets() if slot.gold]
        pronouns += [answer.text.lower() for answer in answers if answer.form == "pronoun"]
        words += [word for answer in answers for word in answer.text.split()]
        words += [token.text for token in document.tokens() if isinstance(token, Word)]
        if len(words) > _SAMPLE:
            break
    if language is not ENGLISH and _is_in_another(words, language):
        return True
    if not language.function_words:
        return False
    known = sum(
        text in language.pronouns.other_third_person
        or any(word in function_words for word in re.findall(r"\w+", text))
        for text in pronouns
    )
    if len(pronouns) >= _ENOUGH_PRONOUNS and 4 * known < len(pronouns):
        return True
    # A word with a capital may be a name, which says nothing of the language.
    words = [w.lower() for w in words if w.lower() in function_words or _is_common_word(w)]
    if sum(word in function_words for word in words) >= language.function_share * len(words):
        return False
    if pronouns:
        return 2 * known < len(pronouns)
    return len(set(words)) >= _ENOUGH_WORDS or sum(map(str.isascii, words)) < 0.9 * len(words)


def lacks_function_words(words: Sequence[str], language: Language) -> bool:
    """Tell whether prose has so few function words that it cannot be in the language."""
    common = [word for word in words if _is_common_word(word)]
    known = sum(word in language.tags for word in common)
    return len(set(common)) >= _ENOUGH_WORDS and 2 * known < language.function_share * len(common)


def _is_in_another(words: Sequence[str], language: Language) -> bool:
    """Tell whether another language's function words, with its article, are far commoner."""
    words = [word for word in words if _is_common_word(word)]

    def share(candidate: Language) -> float:
        return sum(word in candidate.tags for word in words) / len(words)

    return len(set(words)) >= _ENOUGH_WORDS and any(
        share(other) >= max(_SHARE_OF_ANOTHER, 1.5 * share(language))
        and set(other.determiners.definite[:1]) <= set(words)
        for other in map(language_for, language_folders())
    )


def _is_common_word(word: str) -> bool:
    return word[:1].isalpha() and not word[0].isupper() and not any(map(str.isdigit, word))
