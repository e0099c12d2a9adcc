import numpy as np
import pytest
from helpers import make
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import jensenshannon

from regbench.corpora.folders import read_files
from regbench.corpora.formats.vareg.reader import read_vareg
from regbench.corpora.splits.repeats import shared_texts
from regbench.corpora.splits.seeded import Shares, fold_split
from regbench.discourse import Document, Entity, Expression, Prediction, Reference, Sentence
from regbench.evaluation.protocols import count
from regbench.evaluation.scores import Scores
from regbench.evaluation.variation import VARIATION_METRICS, YARDSTICKS, js_distance
from regbench.systems.blind import predict_blind
from regbench.systems.writers import one_text_for_each_writer

SHARES = st.lists(st.integers(0, 20), min_size=5, max_size=5).filter(any)


def gap(*forms, original="name"):
    answers = [Expression("x", form, {"writer": str(n)}) for n, form in enumerate(forms)]
    slot = Reference("1", "e", gold=(Expression("x", original), *answers))
    return [Document("d", (Sentence((slot,)),), {"e": Entity("E")})]


def jsd(documents, predictions):
    return count("variation", documents, predictions).values(VARIATION_METRICS)["jsd"]


def yardstick(name, documents):
    return Scores.of(YARDSTICKS[name].distances(documents)).values(VARIATION_METRICS)["jsd"]


@given(SHARES, SHARES)
def test_the_distance_is_scipys(first, second):
    first, second = (np.array(counts) / sum(counts) for counts in (first, second))
    squared = np.nan_to_num(jensenshannon(first, second, base=2)) ** 2
    assert js_distance(first, second) ** 2 == pytest.approx(squared, abs=1e-12)


@pytest.mark.parametrize(
    ("prediction", "form"),
    [
        (Prediction("", "demonstrative"), "demonstrative"),
        (Prediction("This book"), "demonstrative"),
        (Prediction("this book", "description"), "description"),
        (Prediction("the book"), "description"),
        (Prediction("Thistle"), "name"),
        (Prediction("it"), "pronoun"),
        (Prediction("_"), "empty"),
    ],
)
def test_a_system_without_probabilities_is_certain_of_its_choice(prediction, form):
    assert jsd(gap(form, form), {"1": prediction}) == 0
    assert jsd(gap("pronoun" if form == "name" else "name"), {"1": prediction}) == 1


def test_the_probabilities_count_rather_than_the_choice_and_the_original_does_not():
    hedged = Prediction("E", "name", probabilities={"pronoun": 0.75, "empty": 0.25})
    assert jsd(gap("pronoun", "empty", "pronoun", "pronoun"), {"1": hedged}) == 0


def test_the_floor_of_two_writers_who_disagree():
    """Half of the draws of two split as they did, and the others agree."""
    expected = jensenshannon([0.5, 0.5], [1, 0], base=2) / 2
    assert yardstick("sampling-floor", gap("name", "pronoun")) == pytest.approx(expected, abs=0.02)
    assert yardstick("sampling-floor", gap("name", "name")) == 0


@pytest.fixture(scope="module")
def vareg(data):
    reading = read_vareg(read_files(data / "vareg.tar.xz"))
    assert (len(reading.documents), reading.counts["mentions"]) == (36, 563)
    assert reading.counts["answers"] == 9588
    return reading.documents


def test_the_published_yardsticks(vareg):
    assert yardstick("uniform", vareg) == pytest.approx(0.607, abs=0.0005)
    assert yardstick("original-author", vareg) == pytest.approx(0.493, abs=0.0005)
    assert yardstick("sampling-floor", vareg) == pytest.approx(0.11, abs=0.01)


def bayes(train, test):
    system = make("variation-bayes")
    system.fit([text for d in train for text in one_text_for_each_writer(d)], [])
    return predict_blind(system, test)


def test_the_authors_model_in_folds(vareg):
    predictions = {}
    for fold in (1, 2, 3):
        drawn = fold_split((d.id for d in vareg), Shares(0.1, 0.1, 1, 3), fold)
        predictions |= bayes(*([d for d in vareg if d.id in drawn[s]] for s in ("train", "test")))
    assert jsd(vareg, predictions) == pytest.approx(0.307, abs=0.02)


@pytest.mark.xdist_group("grec")
def test_the_authors_model_trained_on_grec(vareg, grec_msr):
    shared = shared_texts([d for documents in grec_msr.values() for d in documents], vareg)
    assert len(shared) == 13
    predictions = bayes([d for d in grec_msr["train"] if d.id not in shared], vareg)
    assert jsd(vareg, predictions) == pytest.approx(0.363, abs=0.02)
    assert not any("demonstrative" in p.probabilities for p in predictions.values())
