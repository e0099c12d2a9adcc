"""A study's ratings from all sources, and whether they are still about today's output.

A table flags any system whose output has changed since it was rated.
"""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from regbench.errors import InputError
from regbench.human.analysis.exclusions import inattentive_raters, tally
from regbench.human.design.sampling import make_item, shown_part
from regbench.human.design.scales import SCALES
from regbench.human.design.study import HUMAN, Design, Rating, Study
from regbench.human.storage.ratings_file import read_ratings
from regbench.human.storage.screens import read_screens
from regbench.human.storage.study_store import StudyStore
from regbench.storage.datasets import read_dataset
from regbench.storage.predictions import read_predictions


class Sources(Struct):
    """The files that a study's texts are made from, by split."""

    datasets: dict[str, Path] = {}
    layers: list[Path] = []
    predictions: dict[str, dict[str, Path]] = {}  # by system, then split

    @classmethod
    def of(
        cls, datasets: Sequence[Path], layers: Sequence[Path], predictions: Sequence[Path]
    ) -> "Sources":
        """Sort the files of one corpus, which are named after their splits and systems."""
        by_system: dict[str, dict[str, Path]] = {}
        for path in predictions:
            by_system.setdefault(path.stem, {})[path.parent.name] = path
        return cls({path.stem: path for path in datasets}, list(layers), by_system)


def changed_systems(study: Study, current: Sources) -> list[str]:
    """List the systems whose output today is not what the raters saw."""
    changed = []
    for split, path in current.datasets.items():
        documents = read_dataset(path, current.layers)
        now = {document.id: shown_part(document, study.design) for document in documents}
        predictions = {
            system: read_predictions(files[split], documents)
            for system, files in current.predictions.items()
            if split in files
        }
        for item in study.items:
            if study.texts[item.text].split == split and item.system in (HUMAN, *predictions):
                document = now.get(item.text)
                if (
                    not document
                    or make_item(document, study.design, item.system, predictions).digest
                    != item.digest
                ):
                    changed.append(item.system)
    return list(dict.fromkeys(changed))


def stored_ratings(store: StudyStore, exclusions: bool) -> tuple[list[Rating], list[str]]:
    """Return the ratings of those who finished and were attentive, and notes on the rest."""
    notes = []
    if reasons := [rater.reason for rater in store.raters() if rater.status == "excluded"]:
        notes.append(f"Raters whom the researcher excluded: {tally(reasons)}.")
    if failed := inattentive_raters(store) if exclusions else {}:
        notes.append(f"Raters who are left out as inattentive: {tally(failed.values())}.")
    ratings = [rating for rating in store.ratings() if rating.participant not in failed]
    if screens := [screen for screen in read_screens(store) if screen.participant not in failed]:
        void = sum(screen.milliseconds is None for screen in screens)
        notes.append(
            f"{void:,} of {len(screens):,} times are void, after a reload or a hidden tab, and "
            "are left out."
        )
    return ratings, notes


def gather(
    folder: Path | None, now: Design
) -> tuple[Study | None, Design, list[Rating], list[str]]:
    """Return the study, its design, its ratings from the server and from files, and notes."""
    store = StudyStore(folder) if folder else None
    design = store.study.design.analysed_as(now) if store else now
    ratings, notes = stored_ratings(store, design.exclusions) if store else ([], [])
    criteria = SCALES[design.scale].criteria(design)
    items = {(item.text, item.system): item for item in store.study.items} if store else {}
    for file in (Path(name).expanduser() for name in now.ratings):
        of_file, _, passed_over = read_ratings(file, design.scale, criteria)
        notes += [f"Ratings from {file.name} are included.", *passed_over]
        known = {rating[:1] + rating[2:5] for rating in ratings}
        for rating in of_file:
            what = f"{rating.item} by {rating.system}"
            if rating[:1] + rating[2:5] in known:
                raise InputError(f"has a rating of {what} that the study has already", file)
            if store:
                item = items.get((rating.item, rating.system))
                if item is None or rating.digest not in ("", item.digest):
                    raise InputError(
                        f"rates {what}, which is not a text of the study {store.study.name}", file
                    )
                rating = rating._replace(subset=store.study.texts[rating.item].subset)
            ratings.append(rating)
    return store.study if store else None, design, ratings, notes
