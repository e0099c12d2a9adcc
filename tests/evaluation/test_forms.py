import pytest
from helpers import SAMPLE, document, read_splits
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import accuracy_score, f1_score

from regbench.discourse import Expression, Prediction
from regbench.errors import InputError
from regbench.evaluation.comparison import compare
from regbench.evaluation.forms import FORM_METRICS, form_counts
from regbench.evaluation.protocols import PROTOCOLS, count
from regbench.language.forms import FORMS, gold_form, predicted_form
from regbench.language.registry import ENGLISH
from regbench.storage.predictions import read_predictions

TEXT = document("[Ada:s] left . [Ada:s:She] met [Bo:o:the cook] . [Bo:s:He] waved .")
IDS = [slot.id for slot in TEXT.targets()]
WITH_EMPTY = st.sampled_from([*FORMS, "empty"])


def scores(tmp_path, header, *values):
    lines = [header, *(f"{slot},{value}" for slot, value in zip(IDS, values, strict=True))]
    (tmp_path / "mine.csv").write_text("\n".join(lines))
    return count("same", [TEXT], read_predictions(tmp_path / "mine.csv", [TEXT]))


@given(st.lists(st.tuples(WITH_EMPTY, WITH_EMPTY)))
def test_the_metrics_are_those_of_scikit_learn_on_the_slots_that_have_an_answer(pairs):
    pairs.append(("name", "name"))
    gold, ours = zip(*(pair for pair in pairs if pair[0] != "empty"), strict=True)
    macro = f1_score(gold, ours, labels=FORMS, average="macro", zero_division=0)
    computed = [metric(form_counts(pairs)) / 100 for metric in FORM_METRICS.values()]
    assert computed == pytest.approx([accuracy_score(gold, ours), macro])


@pytest.mark.parametrize(
    ("prediction", "form"),
    [
        (Prediction("Quarn", "pronoun"), "pronoun"),
        (Prediction("this town", "Demonstrative"), "description"),
        (Prediction("Its"), "pronoun"),
        (Prediction("The town"), "description"),
        (Prediction("THE  Marl Isles"), "name"),  # the answer's words, so the answer's form
        (Prediction("", "name"), "empty"),
    ],
)
def test_a_predicted_form_is_declared_or_read_from_the_words(prediction, form):
    assert predicted_form(prediction, Expression("the Marl Isles", "name"), ENGLISH) == form


def test_a_gold_form_is_the_corpuss_or_else_read_from_the_words():
    golds = [Expression("the Marl Isles", "name"), Expression("the isles"), Expression("_")]
    assert [gold_form(gold, ENGLISH) for gold in golds] == ["name", "description", "empty"]


def test_forms_without_words_are_scored_on_what_they_have(tmp_path):
    forms = scores(tmp_path, "ID,Form", "name", "Pronoun", "name", "")
    values = forms.values(PROTOCOLS["same"].metrics)
    assert set(values) == {"precision", "recall", "f1", "form_accuracy", "form_f1"}
    assert (values["form_accuracy"], values["recall"]) == (50, 75)

    words = scores(tmp_path, "id,prediction", "Ada", "she", "", "Bo")
    results = compare({"forms": [forms], "words": [words]}, PROTOCOLS["same"].metrics)
    having = {(result.metric, result.system) for result in results.results}
    assert ("accuracy", "words") in having and ("accuracy", "forms") not in having
    assert {test.metric for test in results.tests} == set(values)


def test_a_form_that_is_all_there_is_must_be_known(tmp_path):
    with pytest.raises(InputError, match=r"mine\.csv, line 3: the form is 'pronon'"):
        scores(tmp_path, "id,form", "name", "pronon", "name", "name")


def test_on_grec_forms_alone_give_the_type_accuracy():
    documents = read_splits("grec", SAMPLE / "grec-msr")["test"]
    right = {s.id: Prediction("", s.gold[0].form) for d in documents for s in d.targets()}
    values = count("geval", documents, right).values(PROTOCOLS["geval"].metrics)
    assert (values["type_accuracy"], values["form_accuracy"]) == (100, 100)
    assert "string_accuracy" not in values


def test_an_empty_answer_is_empty_whatever_its_label_unless_there_are_no_words():
    assert (
        gold_form(Expression("", "name"), ENGLISH)
        == gold_form(Expression("_", "name"), ENGLISH)
        == "empty"
    )
    assert gold_form(Expression("", "name"), ENGLISH, has_words=False) == "name"


def test_an_underscore_is_no_word_and_a_form_column_needs_a_form(tmp_path):
    forms = scores(tmp_path, "id,prediction,form", "_,name", ",pronoun", ",description", ",pronoun")
    assert forms.values(PROTOCOLS["same"].metrics)["form_accuracy"] == 100
    with pytest.raises(InputError, match="has no column prediction"):
        scores(tmp_path, "id,form", "", "", "empty", "")
