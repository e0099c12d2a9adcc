"""What a table says about its corpus's data, from the counts of `statistics.json`."""

from collections.abc import Mapping
from typing import Any

from regbench.errors import first_few

Counts = Mapping[str, Mapping[str, Any]]  # by split


def _total(counts: Counts, name: str) -> int:
    return sum(split.get(name, 0) for split in counts.values())


def wsj_notes(counts: Counts, stands_in: bool) -> list[str]:
    documents = _total(counts, "documents")
    references = " / ".join(f"{split['references']:,}" for split in counts.values())
    read = f"Read {documents:,} documents with {references} references in {' / '.join(counts)}"
    if formless := _total(counts, "skipped_row_without_form"):
        read += f", and {formless} that have no form and are not scored"
    notes = [f"{read}. The paper has 582 with 20,186 / 2,362 / 2,781."]
    if stands_in:
        notes[0] += " So these figures are not results on the WSJ."
    found, missed, added = (_total(counts, f"published_{n}") for n in ("found", "missed", "added"))
    if found or missed:
        notes.append(
            f"Of the {found + missed:,} published references, {found:,} were found and {missed:,} "
            f"missed, and {added:,} others were added. A reference is known by its first word."
        )
    if _total(counts, "split_by_section"):
        notes.append(
            "These files lack a whole split of the paper, so they have CoNLL-2012's split."
        )
    if without := documents - _total(counts, "paragraph_files"):
        notes.append(f"{without:,} documents have no paragraph file; each counts as one paragraph.")
    return notes


def list_notes(counts: Counts) -> list[str]:
    """For a corpus whose splits are published lists of references."""
    if not _total(counts, "listed_references"):
        return []
    ours, listed = (
        " / ".join(f"{split.get(name, 0):,}" for split in counts.values())
        for name in ("references", "listed_references")
    )
    note = (
        f"The lists have {listed} references in {' / '.join(counts)}, and {ours} of them are used."
    )
    if lacking := _total(counts, "skipped_listed_text_not_in_copy"):
        note += f" This copy of the corpus lacks {lacking:,} of the listed texts."
    if not counts["test"]["repeats"]["pairs"]:
        note += " No text of one split is the same or nearly the same as one of another."
    return [note]


def repeated_texts(counts: Counts) -> int:
    """How many texts are also in an earlier split."""
    return len({(split, name) for *_, split, name in counts["test"]["repeats"]["pairs"]})


def repeat_notes(title: str, counts: Counts) -> list[str]:
    repeats = counts["test"]["repeats"]
    if not repeats["pairs"]:
        return []
    dropped = sum(map(len, repeats["dropped"].values()))
    pairs = [f"{b} in {later} is {a} in {split}" for split, a, later, b in repeats["pairs"]]
    outcome = (
        f"{dropped:,} copies were dropped from training and tuning" if dropped else "All are kept"
    )
    if dropped and len(counts) == 1:
        outcome = "No fold trains or tunes on a copy of its test texts"
    return [
        f"{repeated_texts(counts):,} texts of {title} are the same or nearly the same as one of "
        f"another split ({first_few(pairs, 8 if len(pairs) <= 8 else 1)}). {outcome}."
    ]


def singleton_notes(split: Mapping[str, Any]) -> list[str]:
    if left_out := split.get("skipped_singleton"):
        return [f"{left_out:,} mentions are their entity's only one, and are left out."]
    share = 100 * split["singleton_references"] / split["references"]
    return [
        f"{share:.1f}% of the references are their entity's only mention, whose answer is usually "
        "its label. Setting the corpus's singletons to false leaves those out."
    ]
