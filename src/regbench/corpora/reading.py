"""What a reader takes, and what it gives back."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from msgspec.structs import replace

from regbench.discourse import Document
from regbench.errors import InputError
from regbench.storage.decoding import decode

MAX_DOCUMENT_TOKENS = 1_000_000
WITHOUT_ID = "documents_without_id"  # a count of those that are named after their files
WITHOUT_FORMS = "documents_without_forms"  # a count of those with no tags and no known pronouns

Choice = Callable[[list[str]], Collection[str]]  # from the ids of all documents to the wanted ones


@dataclass(frozen=True)
class RawFile:
    name: str  # its path within the corpus, with forward slashes
    place: str  # how a message names it
    data: bytes

    @property
    def path(self) -> PurePosixPath:
        return PurePosixPath(self.name)

    def text(self) -> str:
        """Decode the file, and compose its accents, at which words would otherwise be split."""
        return unicodedata.normalize("NFC", decode(self.data, self.place))

    def lines(self) -> list[tuple[int, str]]:
        """Return the lines that are not blank, each stripped and with its number."""
        numbered = enumerate(map(str.strip, self.text().split("\n")), 1)
        return [(number, line) for number, line in numbered if line]

    def searchable(self) -> bytes:
        """Return bytes in which ASCII can be found without decoding, even in a UTF-16 file."""
        return self.data.replace(b"\0", b"")


@dataclass
class Reading:
    """A reader gives the documents that it found, and counts what it left out.

    `regbench inspect` prints each count as `skipped_REASON`, and files of no format as
    `other_files_skipped`. The reasons are these:

    - `file_in_no_split`: the file is in no split, and the corpus has no `split`. `inspect` counts
      its texts as `documents_in_no_split` instead.
    - `file_in_build_folder`: it lies under `_build/` or `not-to-release/`.
    - `file_copy`: a better file has its documents, one with coreference, in a split, or with gold
      annotation.
    - `file_outside_wsj`, `document_outside_wsj`, `file_in_another_language`: it is from another
      part of OntoNotes.
    - `file_of_other_xml`: it is another kind of XML, outside the folders of the splits.
    - `file_of_other_annotation`, `file_of_mentions_without_text`: an `.ann` file has no mention, or
      no document of its name.
    - `file_of_other_json`, `file_of_other_table`: it has the format's suffix, but other content.
    - `file_without_annotation`, `file_before_curation`: a text has no `.ann` file, or INCEpTION
      exported a later version of it.
    - `document_repeated`: it occurs twice with the same content. Other content is refused.
    - `document_without_chains`, `document_without_words`: it has no mention, or only placeholders
      for its words.
    - `document_not_in_paper`: it is from the WSJ, but not in the split of Same et al. (2022).
    - `zero`, `trace`, `elliptical`: the mention has no words, or its head is an empty node.
    - `discontinuous`, `across_sentences`: it has a gap, or ends in a later sentence.
    - `part_of_word`: it starts or ends inside a word, whose rest would give the answer away.
    - `event_trigger`, `half_deleted`: it is in no chain, and is an event of brat's, or a span of
      WebAnno's that its layer's first column lacks.
    - `first_or_second_person`, `union`, `verb`, `part_of_apposition`: Same et al. leave its kind
      out. A union is a phrase such as "Ann and Bo".
    - `relative_pronoun`, `reflexive`, `indefinite_pronoun`, `modified_pronoun`, `adverb`: outside
      English, it is a word that leaves no choice of form, such as "sich", "man" or "dort".
    - `adjective_or_number`: outside English, it is one such word, and so no noun phrase.
    - `subject_of_infinitive`, `zero_of_another_role`, `zero_without_head`: it is a zero where no
      words could stand, or not the subject, object or possessor of a word.
    - `without_antecedent`, `link_to_nowhere`, `part_of_its_antecedent`: in KorKor, it is in no
      chain.
    - `file_without_coreference`: it is in KorKor's folder `dependency`.
    - `chain_without_label`: its chain has nothing but pronouns and verbs.
    - `nested`, `overlapping`, `duplicate`: it shares words with another slot.
    - `singleton`, `text_of_singletons`: with `singletons: false`, it is its entity's only mention,
      or a text has no other slots.
    - `row_without_form`: a row of `wsj-forms` has no form.
    """

    documents: list[Document] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)  # of the source, before any filter
    skipped: Counter[str] = field(default_factory=Counter)  # by reason
    places: dict[str, str] = field(default_factory=dict)  # each document's file, by its id
    # The document, sentence and word at which each slot starts, if it was made from a mention.
    starts: set[tuple[str, int, int]] = field(default_factory=set)

    def add(self, document: Document, place: str) -> None:
        if sum(len(sentence.tokens) for sentence in document.sentences) > MAX_DOCUMENT_TOKENS:
            cause = f"document {document.id} is over the limit of {MAX_DOCUMENT_TOKENS:,} tokens"
            raise InputError(cause, place)
        self.documents.append(document)
        self.places[document.id] = place

    def summary(self) -> dict[str, int]:
        """Return every count, under the names that `regbench inspect` prints."""
        subsets: Counter[str] = Counter()
        for document in self.documents:
            subsets[document.subset] += len(document.targets())
        return {
            "documents": len(self.documents),
            "references": subsets.total(),
            **self.counts,
            **{f"references_{name}": count for name, count in sorted(subsets.items()) if name},
            **{f"skipped_{reason}": n for reason, n in sorted(self.skipped.items()) if n},
        }


def with_original_text(document: Document) -> Document:
    """Set the document's text to its words, with the first answer in each slot."""
    return replace(document, text=document.filled(document.gold_texts()).strip())
