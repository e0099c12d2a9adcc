import json

import pytest

from regbench.errors import InputError
from regbench.human.storage.ratings_file import COLUMNS, CRITERIA, read_ratings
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


def test_an_unanswered_rating_of_a_batch_is_counted(tmp_path):
    answers = {"fluency": 6, "clarity": "", "grammar.5": "false", "grammar.6": "false", "age": ""}
    ratings, notes = read_batch(tmp_path, answers)
    assert (len(ratings), notes) == (1, "2 ratings are empty, and are left out.")


@pytest.mark.parametrize(
    ("scores", "scale", "expected"),
    [
        ("1.250 62,5", "magnitude", None),
        ("1.250 80", "magnitude", None),
        ("1,250 62.5", None, None),
        ("1.250 62.5", "magnitude", [1.25, 62.5]),
        ("66,667 62,5", "magnitude", [66.667, 62.5]),
        ("1,250 3", "slider", [1.25, 3]),
    ],
)
def test_thousands_are_never_taken_for_decimals(tmp_path, scores, scale, expected):
    rows = [f"p;{item};s;fluency;{score}" for item, score in enumerate(scores.split())]
    (file := tmp_path / "f.csv").write_text("\n".join([";".join(COLUMNS), *rows]))
    if expected:
        assert [rating.score for rating in read_ratings(file, scale)[0]] == expected
    else:
        with pytest.raises(InputError, match=r"line 2: .* could be a decimal or thousands"):
            read_ratings(file, scale)


def test_an_id_that_was_saved_as_a_number_is_the_same_id(tmp_path):
    rows = [("p", item, "s", "fluency", 3, "W") for item in ("9.0", "1.10")]
    ratings, _ = read(tmp_path, [*COLUMNS, "WorkerId"], rows)
    assert [rating.item for rating in ratings] == ["9", "1.10"]
