"""The record that describes a format, and what several formats' records share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from regbench.corpora.reading import RawFile, Reading
from regbench.corpora.splits.by_path import Splits, by_name, split_in_name
from regbench.errors import InputError
from regbench.language.record import Language
from regbench.language.registry import ENGLISH, language_for

OTHER_FILES = "other_files_skipped"  # such as a licence, which are no part of the corpus
_BUILD_FOLDERS = frozenset(["_build", "not-to-release"])  # GUM's, and Universal Dependencies'


def with_suffix(suffix: str) -> Callable[[str], bool]:
    return lambda name: name.lower().endswith(suffix)


def in_build_folders(files: Sequence[RawFile]) -> dict[str, str]:
    """Pass over a checkout's working copies, unless there is nothing else."""
    inside = [f.name for f in files if _BUILD_FOLDERS.intersection(f.name.split("/")[:-1])]
    return dict.fromkeys(inside, "file_in_build_folder") if len(inside) < len(files) else {}


def stray_xml(mark: bytes) -> Callable[[Sequence[RawFile]], dict[str, str]]:
    """Pass over XML that lacks `mark`, unless it lies in a split: there the reader refuses it."""

    def passed_over(files: Sequence[RawFile]) -> dict[str, str]:
        contents = ((file.name, file.searchable()) for file in files)
        strays = [
            name
            for name, data in contents
            if mark not in data and data.rstrip().endswith(b">") and not split_in_name(name)
        ]
        reasons = dict.fromkeys(strays, "file_of_other_xml") if len(strays) < len(files) else {}
        return reasons | in_build_folders(files)

    return passed_over


@dataclass(frozen=True)
class Format:
    reader: str  # module:function, so that planning a run imports no reader
    wanted: Callable[[str], bool]  # by the file's name
    layout: str  # where its splits are looked for, in words
    split: Callable[[Sequence[RawFile]], Splits] = by_name
    mark: bytes = b""  # tells it from other formats with the same suffix
    has_common_suffix: bool = False  # such as .txt, so it is looked for only after the others
    protocol: str = "same"  # how it is scored
    layers: tuple[str, ...] = ()  # what comes from other files than the split's own
    has_roles: bool = False
    has_tags: bool = False
    has_words: bool = True  # false: only the forms of its slots can be scored
    has_genres: bool = False  # its documents may name one, as their `domain`
    has_alternatives: bool = False  # each slot lists what may fill it
    has_chains: bool = False  # its slots are made from coreference, by delexicalise.Options
    has_unseen_domains: bool = False  # test domains that train lacks are scored apart
    tests_on_official_dev: bool = False  # unless the corpus is given a test set
    has_files_without_chains: bool = False  # each is one document, and some are not annotated
    has_local_ids: bool = False  # another set of files may use the same ids for other texts
    may_need_parser: bool = False  # its reader should be given `spacy_model`
    takes_language: bool = False  # its reader does; the other formats are only for English
    takes_lists: bool = False  # published lists of ids say which references each split has
    also_trained_on: str = ""  # another corpus, whose models are scored here too
    is_transferable: bool = True  # false: tables/transfer neither trains nor tests on it
    is_index: Callable[[str], bool] = lambda name: False  # a wanted file that holds no text
    why_unread: Callable[[str], str] = lambda name: ""  # for a file of its kind that is not wanted
    # The wanted files that are not read after all, each with the reason.
    passed_over: Callable[[Sequence[RawFile]], dict[str, str]] = in_build_folders

    def read(self, files: Sequence[RawFile], split: str = "", **options: Any) -> Reading:
        reading: Reading = resolve_name(self.reader)(files, split, **options)
        return reading

    def language_option(self, code: str, place: Path) -> dict[str, Language]:
        """Return the option that tells the reader its language, or refuse one it cannot read."""
        language = language_for(code)
        if not self.takes_language and language is not ENGLISH:
            raise InputError("is in a format that is only for English", place)
        return {"language": language} if self.takes_language else {}


def format_module(name: str) -> str:
    return f"regbench.corpora.formats.{name.replace('-', '_')}"


def load_format(name: str) -> Format:
    record: Format = import_module(format_module(name)).FORMAT
    return record
