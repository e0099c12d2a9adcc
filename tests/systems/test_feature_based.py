import pytest
from helpers import document, make, texts

from regbench.discourse import Entity
from regbench.features.mentions import mentions
from regbench.systems.backoff import BackOff

TRAIN = [document("[Ada:s:Ada Venn] sang . [Ada:s:She] left .", f"d{n}") for n in range(20)]
UNSEEN = document("[Bo:s] sang . [Bo:s] left .", Bo=Entity("Bo", "person", "male"))


@pytest.mark.parametrize("name", ["ml-s", "ml-l", "ferreira"])
def test_form_and_content_are_learned(name):
    system = make(name, {} if name == "ferreira" else {"iterations": 30})
    system.fit(TRAIN, [])
    assert texts(system, TRAIN[0]) == ["Ada Venn", "she"]


@pytest.mark.parametrize(("setting", "expected"), [("label", "Bo"), ("realise", "he")])
def test_a_pronoun_that_training_cannot_supply(setting, expected):
    system = make("ml-s", {"unmatched_pronoun": setting, "iterations": 30})
    system.fit(TRAIN, [])
    assert texts(system, UNSEEN) == ["Bo", expected]


def test_back_off_drops_the_least_important_feature_first():
    a, b, c, d = mentions(document("[Ada:s:Venn] [Ada:s:Ada] [Ada:s:Ada] [Ada:s:Ms Venn]"))
    content = BackOff.learn([(a, "xp"), (b, "yq"), (c, "yq"), (d, "yp")], a.language)
    assert [content.find(a, "name", key) for key in ("yp", "xq", "zp")] == [
        "Ms Venn",
        "Venn",
        "Ada",
    ]
    assert content.find(a, "pronoun", "xp") is None
