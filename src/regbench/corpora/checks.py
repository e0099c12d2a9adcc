"""What a corpus must be like, in any format, for its scores to mean something."""

from collections import defaultdict
from pathlib import Path

from regbench.corpora.reading import WITHOUT_FORMS, Reading
from regbench.discourse import Document
from regbench.errors import InputError
from regbench.language.detection import is_foreign
from regbench.language.record import Language
from regbench.language.registry import shared_language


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
        if is_foreign(documents, language):
            raise InputError(why_foreign(documents[0].id, language), file)


def check_forms(reading: Reading, place: Path, code: str) -> None:
    """Refuse texts that state another language, or whose pronouns cannot be told from nouns."""
    for document in (document for document in reading.documents if document.language != code):
        cause = f"{document.id} is in {document.language}; give the corpus that `language`"
        raise InputError(cause, reading.places[document.id])
    if reading.counts[WITHOUT_FORMS]:
        cause = f"needs the tags of Universal Dependencies, since regbench has no words of {code}"
        raise InputError(cause, place)


def why_foreign(text: str, language: Language) -> str:
    """Word the refusal of a text that is not in its corpus's language."""
    name = language.name if language.name != language.code else f"in the language {language.code}"
    return f"{text} is not {name}; give its code as `language`, or with --language"
