"""What a corpus must be like, in any format, for its scores to mean something."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from pathlib import Path

from regbench.corpora.reading import Reading
from regbench.discourse import Document, Word
from regbench.errors import InputError
from regbench.language.record import Language
from regbench.language.registry import language_folders, shared_language

_FUNCTION_SHARE = 0.2  # English prose has about twice this share of function words
_ENOUGH_WORDS = 20  # different ones; a text with fewer may lack function words by chance
_ENOUGH_PRONOUNS = 3
_SAMPLE = 2000  # words


def check_references(reading: Reading, place: Path, split: str = "") -> None:
    """Refuse documents that have no slot to fill, and say what was left out of them."""
    if any(document.targets() for document in reading.documents):
        return
    skipped = ", ".join(f"{count:,} as {why}" for why, count in reading.skipped.items() if count)
    why = f"skipped were {skipped}" if skipped else "no mention is marked in its texts"
    raise InputError(f"has no references{split and f' in its {split} split'}: {why}", place)


def check_answers(reading: Reading) -> None:
    """Refuse a slot without an answer, such as those in the test set of an export."""
    for document in reading.documents:
        if not all(slot.gold for slot in document.targets()):
            cause = "has a slot with no answer, so it cannot be learned or scored"
            raise InputError(f"text {document.id} {cause}", reading.places[document.id])


def check_language(reading: Reading, place: Path) -> None:
    """Refuse a file that is plainly not in its language, or a corpus of short files that is not."""
    worded = [document for document in reading.documents if document.has_words]
    by_file: defaultdict[Path | str, list[Document]] = defaultdict(list)
    for document in worded:
        by_file[reading.places[document.id]].append(document)
    for file, documents in [*by_file.items(), (place, worded)]:
        language = shared_language(documents)
        if is_foreign(documents, language.tags):
            raise InputError(why_foreign(documents[0].id, language), file)


def why_foreign(text: str, language: Language) -> str:
    """Word the refusal of a text that is not in its corpus's language."""
    if len(language_folders()) == 1:
        return f"{text} is not {language.name}, and only {language.name} is supported"
    return f"{text} is not {language.name}, the language of the corpus"


def is_foreign(documents: Sequence[Document], function_words: Collection[str]) -> bool:
    """Tell whether the documents are plainly not in the language that has these function words.

    Either their pronouns are not among those words, or few of all their words are. A short text
    without pronouns must give itself away by its letters too.
    """
    words: list[str] = []
    pronouns: list[str] = []
    for document in documents:
        answers = [slot.gold[0] for slot in document.targets() if slot.gold]
        pronouns += [answer.text.lower() for answer in answers if answer.form == "pronoun"]
        words += [word for answer in answers for word in answer.text.split()]
        words += [token.text for token in document.tokens() if isinstance(token, Word)]
        if len(words) > _SAMPLE:
            break
    known = sum(any(w in function_words for w in re.findall(r"\w+", text)) for text in pronouns)
    if len(pronouns) >= _ENOUGH_PRONOUNS and 4 * known < len(pronouns):
        return True
    # A word with a capital may be a name, which says nothing of the language.
    words = [w.lower() for w in words if w.lower() in function_words or _is_common_word(w)]
    if sum(word in function_words for word in words) >= _FUNCTION_SHARE * len(words):
        return False
    if pronouns:
        return 2 * known < len(pronouns)
    return len(set(words)) >= _ENOUGH_WORDS or sum(map(str.isascii, words)) < 0.9 * len(words)


def _is_common_word(word: str) -> bool:
    return word[:1].isalpha() and not word[0].isupper() and not any(map(str.isdigit, word))
