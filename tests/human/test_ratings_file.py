import json

import pytest

from regbench.errors import InputError
from regbench.human.storage.ratings_file import CRITERIA, read_ratings
from regbench.storage.tables import csv_text


def read(folder, header, rows, criteria=CRITERIA):
    (folder / "f.csv").write_text(csv_text(header, rows))
    ratings, _, notes = read_ratings(folder / "f.csv", "likert", criteria)
    return ratings, " ".join(notes)


def test_two_spellings_are_one_name(tmp_path):
    rows = [
        ("Zo\u00eb", "t1", "Human", "clart\u00e9", 3),
        ("Zoe\u0308", "t2", "human", "Clarte\u0301", 4),
        ("zo\u00eb", "T1", "my  system", "clart\u00e9", 5),
        ("zo\u00eb", "t2", "my\u00a0system", "clart\u00e9.", 6),
    ]
    ratings, notes = read(tmp_path, ["participant", "item", "system", "criterion", "score"], rows)
    sizes = [len({getattr(r, name) for r in ratings}) for name in ("participant", "item", "system")]
    assert (sizes, {r.criterion for r in ratings}) == ([1, 2, 2], {"clart\u00e9"})
    assert "'Human' and 'human' are taken to be one system, human." in notes


TASK = {"WorkerId": "W", "AssignmentStatus": "Approved", "Input.item": "t", "Input.system": "s"}


def read_batch(folder, answers, **options):
    cells = TASK | {f"Answer.{name}": value for name, value in answers.items()}
    return read(folder, list(cells), [list(cells.values())], **options)


@pytest.mark.parametrize(
    "answers",
    [
        {"fluency": 6, "age": 5},
        {"taskAnswers": json.dumps([{"fluency": "6", "age": 5}])},
        {"taskAnswers": json.dumps([{"Fluency": {"5": False, "6": True}, "age": 5}])},
        {"fluency.5": "false", "fluency.6": "true", "age": 5},
    ],
)
def test_mturks_forms_and_the_answers_that_are_not_ratings(tmp_path, answers):
    ratings, notes = read_batch(tmp_path, answers)
    assert [(r.criterion, r.score) for r in ratings] == [("fluency", 6)]
    assert "The answers to age are not read" in notes
    assert [r.score for r in read_batch(tmp_path, answers, criteria=["Age"])[0]] == [5]


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ({"style": 6}, "holds no answers .* The answers to style"),
        ({"taskAnswers": "[{"}, "line 2: Answer.taskAnswers is not valid JSON"),
        ({"fluency.5": "true", "fluency.6": "true"}, "line 2: has both 5 and 6"),
    ],
)
def test_faults_of_a_batch(tmp_path, answers, message):
    with pytest.raises(InputError, match=message):
        read_batch(tmp_path, answers)
