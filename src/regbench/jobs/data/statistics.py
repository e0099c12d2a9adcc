from collections.abc import Sequence
from pathlib import Path

from regbench.corpora.reading import Reading
from regbench.evaluation.unrevealed import revealed_slots
from regbench.features.mentions import Mention, targets
from regbench.language.forms import FORMS, gold_form
from regbench.storage.datasets import read_dataset
from regbench.storage.exports import export_digest
from regbench.storage.files import read_record, write_record


def run(
    datasets: list[Path], summaries: list[Path], layers: list[Path], repeats: Path, statistics: Path
) -> None:
    """Count each split, and digest all that systems see."""
    splits, trained_on = {}, set()
    known_titles: set[str | None] = set()
    paragraphs = {
        name for path in layers for name in read_record(path, "layer").get("paragraphs", ())
    }
    read = {path.stem: read_dataset(path, layers) for path in datasets}
    counted = {path.stem: read_record(path, "summary") for path in summaries}
    for split, documents in read.items():
        mentions = targets(documents)
        titles = [document.metadata.get("title") for document in documents]
        if split != "test":
            known_titles |= set(titles) - {None, ""}
        if split == "train":
            trained_on = {mention.entity.label for mention in mentions}
        splits[split] = {
            "singleton_references": sum(mention.chain_length == 1 for mention in mentions),
            **counted[split],  # a reader of chains also knows of the mentions that are no slots
            **Reading(documents).summary(),  # without the repeats that were dropped
            "sentences": sum(len(document.sentences) for document in documents),
            "revealed_references": sum(len(revealed_slots(d)) for d in documents),
            "first_mentions": sum(mention.is_first for mention in mentions),
            "seen_entities": sum(mention.entity.label in trained_on for mention in mentions),
            **{
                f"{form}s": sum(
                    gold_form(m.gold, m.language, m.document.has_words) == form for m in mentions
                )
                for form in FORMS
            },
            "titles_in_train": sum(title in known_titles for title in titles),
            "paragraph_files": sum(document.id in paragraphs for document in documents),
            "profile_coverage": _profile_coverage(mentions),
        }
    splits["test"]["export"] = export_digest(read)
    splits["test"]["repeats"] = read_record(repeats, "repeats")
    write_record(statistics, "statistics", splits)


def _profile_coverage(mentions: Sequence[Mention]) -> dict[str, float]:
    covered: dict[str, list[bool]] = {}
    for mention in mentions:
        covered.setdefault(mention.document.subset or "all", []).append(
            bool(mention.entity.profile)
        )
    return {subset: 100 * sum(hits) / len(hits) for subset, hits in sorted(covered.items())}
