"""The stored sentences and questions of a reading study, with their times."""

from typing import NamedTuple

from regbench.human.storage.raters import COMPLETE
from regbench.human.storage.study_store import StudyStore


class ScreenRow(NamedTuple):
    """A row of the table `screens`."""

    pseudonym: str
    step: int
    part: int
    item: int
    question: str  # its digest; empty for a sentence
    characters: int
    visit: str
    done: bool = False
    milliseconds: float | None = None
    void: str = ""  # why there is no time: reload or hidden
    answer: str = ""
    is_right: bool | None = None


class ReadScreen(NamedTuple):
    """A row of the export."""

    participant: str
    item: str
    system: str
    kind: str  # sentence or question
    number: int
    characters: int
    milliseconds: float | None
    void: str
    answer: str
    right: int | None


def read_screens(store: StudyStore, statuses: tuple[str, ...] = COMPLETE) -> list[ReadScreen]:
    """List every sentence and question of the texts that these raters read to the end."""
    query = (
        "SELECT status, digest, screens.* FROM screens JOIN answers USING (pseudonym, step) "
        "JOIN raters USING (pseudonym) WHERE screens.item >= 0 "
        "ORDER BY pseudonym, screens.item, part"
    )
    with store.transaction() as sql:
        stored = [(row[1], ScreenRow(*row[2:])) for row in sql.execute(query) if row[0] in statuses]
    items = {key: store.rated_item(*key) for key in {(row.item, digest) for digest, row in stored}}
    screens = []
    for digest, row in stored:
        item = items[row.item, digest]
        screens.append(
            ReadScreen(
                participant=row.pseudonym,
                item=item.text,
                system=item.system,
                kind="question" if row.question else "sentence",
                number=row.part + 1 - (len(item.paragraphs) if row.question else 0),
                characters=row.characters,
                milliseconds=row.milliseconds,
                void=row.void,
                answer=row.answer,
                right=row.is_right,
            )
        )
    return screens
