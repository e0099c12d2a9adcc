"""Texts about one entity are resampled together."""

import numpy as np
import pytest
from helpers import document
from msgspec.structs import replace

from regbench.evaluation.comparison import compare
from regbench.evaluation.metrics import METRICS
from regbench.evaluation.scores import Scores, topic_of

ACCURACY = {"accuracy": METRICS["accuracy"]}
TEXT = document("[Ada:s] came .")


def entry(name, triples, subset=""):
    return replace(TEXT, id=name, subset=subset, metadata={"triples": triples})


@pytest.mark.parametrize(
    ("triples", "topic"),
    [
        ("Oslo | country | Norway\nAda | birthPlace | Oslo", "Ada"),
        ("Ada | spouse | Bo\nBo | spouse | Ada", "Ada"),
        ("not a triple", ""),
        ("", ""),
    ],
)
def test_the_topic_is_the_root_of_the_triples(triples, topic):
    assert topic_of(entry("e", triples)) == topic


def test_more_entries_about_the_same_topics_add_no_certainty(tmp_path):
    chances = np.random.default_rng(1).integers(0, 11, (2, 30))

    def compared(copies):
        systems = {}
        for system, correct in zip("ab", chances.tolist(), strict=True):
            Scores.of(
                (entry(f"{t}/{copy}", f"t{t} | p | o"), {"correct": right, "references": 10})
                for copy in range(copies)
                for t, right in enumerate(correct)
            ).save(tmp_path / "scores.json")
            systems[system] = [Scores.load(tmp_path / "scores.json")]
        return compare(systems, ACCURACY)

    once, often = compared(1), compared(9)
    assert often.tests[0].p == once.tests[0].p
    assert often.results[0].ci_low == pytest.approx(once.results[0].ci_low)
    assert "topics, each with all texts about one entity (30 here)" in often.notes[0]


def test_a_topic_in_two_subsets_is_one_unit_of_the_whole_and_a_text_without_one_stands_alone():
    texts = [
        entry("1", "A | p | o", "seen"),
        entry("2", "A | q | o", "unseen"),
        entry("A", "", "seen"),
    ]
    scores = Scores.of((text, {"n": 10**power}) for power, text in enumerate(texts))
    assert scores.groups == ["1", "2", "A"]
    assert sorted(scores.by_unit("all").ravel()) == [11, 100]
    assert sorted(scores.by_unit("seen").ravel()) == [1, 100]
