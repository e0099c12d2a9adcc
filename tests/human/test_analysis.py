import random
import re

import pytest
from helpers import cli, cli_json

from regbench.human.analysis.agreement import kendall_w, krippendorff_alpha
from regbench.human.analysis.exclusions import apply_exclusions
from regbench.human.design.study import Rating

SYSTEMS = ["original", "catt", "hieratt", "seq2seq", "ferreira", "only"]
KNOWN = {  # means, then letters by item and by rating
    "fluency": ([5.412, 5.225, 5.071, 4.954, 4.742, 4.737], "A AB ABC BC C C", "A AB BC BC C C"),
    "grammar": ([5.171, 4.946, 4.896, 4.817, 4.579, 4.683], "A A A A A A", "A AB AB AB B B"),
    "clarity": ([5.421, 5.263, 5.129, 4.971, 4.929, 4.900], "A A A A A A", "A AB AB B B B"),
}


@pytest.mark.parametrize(("pairing", "column"), [("item", 1), ("rating", 2)])
def test_the_study_of_castro_ferreira_et_al(checks, pairing, column):
    file = checks / "ratings/castro-ferreira-2018.csv"
    rows = cli_json("ratings", file, "--no-exclusions", "--alpha", 0.05, "--pairing", pairing)
    found = {(row["metric"], row["system"]): row for row in rows}
    for criterion, known in KNOWN.items():
        assert [found[criterion, s]["value"] for s in SYSTEMS] == pytest.approx(known[0], abs=6e-4)
        assert " ".join(found[criterion, s]["letters"] for s in SYSTEMS) == known[column]


def test_the_rankme_study(checks):
    rows = cli_json(
        "ratings", checks / "ratings/rankme-2018.csv", "--no-exclusions", "--scale", "magnitude"
    )
    assert [
        (r["system"], round(r["value"], 3), r["letters"]) for r in rows if r["metric"] == "quality"
    ] == [
        ("slug2slug", 99.193, "A"),
        ("baseline", 97.960, "A"),
        ("sheffield_v2", 93.543, "B"),
    ]


@pytest.mark.parametrize(
    ("name", "dropped"), [("castro-ferreira-2018", "1 of 60"), ("rankme-2018", "5 of 23")]
)
def test_exclusions_in_the_real_studies(checks, name, dropped):
    assert f"Excluded {dropped} raters" in cli("ratings", checks / f"ratings/{name}.csv").stderr


def test_the_rules_that_the_real_studies_do_not_trip():
    harsh = [Rating("p", "", str(n), "human", "f", 1 if n < 4 else 7) for n in range(8)]
    assert apply_exclusions(harsh, "likert")[0] == []
    assert len(apply_exclusions(harsh[1:], "likert")[0]) == 7
    scores = [
        Rating(f"p{n}", "", item, "s", "f", base + n % 2)
        for n in range(10)
        for item, base in (("a", 60), ("b", 90))
    ]
    scores[0] = scores[0]._replace(score=600)
    assert apply_exclusions(scores, "magnitude")[0] == scores[1:]


@pytest.mark.parametrize("raters", [1, 2, 3, 8, 9, 10, 20])
@pytest.mark.parametrize("typos", [[600], [1e6], [1e6, 1e6], [1e9, 800]])
def test_no_typo_reaches_a_mean_however_few_the_raters(raters, typos):
    draw = random.Random(raters)
    honest = [
        Rating(f"p{n}", "", item, system, "f", draw.choice([60, 75, 90, 100, 110]))
        for n in range(raters)
        for item in "abcdefgh"
        for system in "st"
    ]
    # Two typos on one text hide each other from the paper's rule. Among few, they are the verdict.
    places = (honest[0], honest[16 if raters > 3 else 2])
    wrong = [rating._replace(score=typo) for rating, typo in zip(places, typos, strict=False)]
    rest = [r for r in honest if r[:5] not in [w[:5] for w in wrong]]
    kept, notes = apply_exclusions(rest + wrong, "magnitude")
    assert max(rating.score for rating in kept) == 110
    assert {r for r in rest if r.item not in "ab"} & set(
        apply_exclusions(honest, "magnitude")[0]
    ) <= set(kept)
    assert ("needs 10 scores" in notes[1]) == (raters < 10)


def test_high_scores_that_others_share_are_no_outliers():
    rated = {("usual", item): [90, 100, 200] for item in "abcde"}
    rated |= {("usual", "superb"): [600, 700, 900], ("usual", "awful"): [5, 10, 100]}
    rated |= {("superb", item): [800] for item in "abc"}
    ratings = [
        Rating(f"p{n}", "", item, system, "f", score)
        for (system, item), scores in rated.items()
        for n, score in enumerate(scores)
    ]
    assert apply_exclusions(ratings, "magnitude")[0] == ratings


def test_a_long_break_does_not_count_as_a_reading_time():
    scores = {"sentence_time": [900, 1500, 3000, 600_000], "q3_accuracy": [0, 0, 0, 100]}
    ratings = [
        Rating("p", "", str(item), "s", measure, score)
        for measure in scores
        for item, score in enumerate(scores[measure])
    ]
    kept, notes = apply_exclusions(ratings, "reading")
    assert [rating.score for rating in ratings if rating not in kept] == [600_000]
    assert re.fullmatch("Excluded 1 scores .* the highest was 600,000.", *notes)


def test_agreement():
    # Krippendorff's own example with four observers and missing values; interval alpha is 0.849.
    units = [
        [1, 1, 1],
        [2, 2, 3, 2],
        [3] * 4,
        [3] * 4,
        [2] * 4,
        [1, 2, 3, 4],
        [4] * 4,
        [1, 1, 2, 1],
        [2] * 4,
        [5] * 3,
        [1, 1],
        [3],
    ]
    assert krippendorff_alpha(units) == pytest.approx(0.849, abs=5e-4)
    ranks = {"p": [1, 2, 3], "q": [1, 3, 2]}
    ratings = [
        Rating(p, "", "", s, "f", x)
        for p, own in ranks.items()
        for s, x in zip("abc", own, strict=True)
    ]
    assert kendall_w(ratings) == pytest.approx(12 * 6 / (2**2 * (3**3 - 3)))


ROWS = ["p,1,a,fluency,3.5", "p,1,b,fluency,2", "p,2,a,fluency,4.5", "p,2,b,fluency,1"]
CLEAN = "\n".join(["participant,item,system,criterion,score", *ROWS, ""])
SPREADSHEET = "\r\n;;;;\r\n".join(
    ["\ufeffMy study;;;;", "Participant;Item;System;Criterion;SCORE"]
    + [row.replace(",", ";").replace(".", ",") for row in ROWS]
)
MTURK = """"WorkerId","AssignmentStatus","Input.item","Input.system_1","Input.system_2","Answer.fluency_1","Answer.fluency_2","Answer.comment"
p,Approved,1,a,b,3.5,2,"fine, I
think"
p,Submitted,2,a,b,4.5,1,
p,Submitted,2,a,b,1,1,
q,Rejected,1,a,b,1,5,
"""  # noqa: E501


@pytest.mark.parametrize("content", [SPREADSHEET, MTURK])
def test_other_ways_of_saving_give_the_same_result(tmp_path, content):
    (tmp_path / "clean.csv").write_text(CLEAN)
    (tmp_path / "other.csv").write_text(content, newline="")
    clean, other = (
        cli_json("ratings", tmp_path / f"{n}.csv", "--scale", "slider") for n in ("clean", "other")
    )
    assert other == clean
    assert [row["value"] for row in clean] == [4, 1.5]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("p,3,a,fluency,9", "line 6: the score 9 is off the slider scale"),
        ("p,2,b,Fluency,2", "line 6: repeats line 5"),
        ("p,3,a,fluency,good", "line 6: the score 'good' is not a number"),
        ("p,,a,fluency,2", "line 6: has no item"),
    ],
)
def test_faults_name_the_line(tmp_path, line, message):
    (tmp_path / "r.csv").write_text(CLEAN + line)
    assert f"r.csv, {message}" in cli("ratings", tmp_path / "r.csv", "--scale", "slider").stderr
