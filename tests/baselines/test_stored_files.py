import lzma

import msgspec
import pytest
from helpers import SAMPLE, read_splits
from hypothesis import given
from hypothesis import strategies as st

from regbench import Prediction
from regbench.benchmark.generated import generated_document
from regbench.errors import InputError
from regbench.evaluation.chance import chance_interval
from regbench.language.probabilities import check_probabilities
from regbench.pipeline.config.whole_settings import settings_difference
from regbench.storage.stored_chains import StoredChains, read_chains, write_chains
from regbench.storage.stored_runs import (
    StoredRun,
    answers_digest,
    packed,
    read_stored_predictions,
    write_stored,
)

TEXTS = [generated_document(number, 2) for number in range(2)]
IDS = [slot.id for text in TEXTS for slot in text.targets()]
LABELS = [entity.label for text in TEXTS for entity in text.entities.values()]
ORIGIN = {"data": {}, "made_with": {}, "libraries": {}, "processor_seconds": 1.0}


def store(path, predictions, documents=TEXTS, **changes):
    answers = {"test": answers_digest(predictions)}
    record = StoredRun(system="x", seed=1, settings={}, answers=answers, **ORIGIN | changes)
    write_stored(path, record, [packed("test", documents, predictions)])


words = st.lists(st.sampled_from([*LABELS, "the", "'s", "é", '"', "{}", "\\t"]), max_size=3)
weights = st.lists(st.floats(0.001, 1), min_size=4, max_size=4)


@given(st.lists(st.tuples(words, weights), min_size=len(IDS), max_size=len(IDS)))
def test_predictions_come_back_as_they_were(tmp_path_factory, drawn):
    forms = ("name", "pronoun", "description", "empty")
    written = {
        slot: Prediction(
            " ".join(text), "name", (), {f: w / sum(ws) for f, w in zip(forms, ws, strict=True)}
        )
        for slot, (text, ws) in zip(IDS, drawn, strict=True)
    }
    store(path := tmp_path_factory.mktemp("stored") / "run", written)
    for slot, found in read_stored_predictions(path, "test", TEXTS).items():
        assert (found.text, found.form) == (written[slot].text, "name")
        assert found.probabilities == pytest.approx(written[slot].probabilities, abs=0.0051)
        check_probabilities(found.probabilities)


def test_of_grec_only_the_chosen_alternative_is_stored(tmp_path):
    documents = read_splits("grec", SAMPLE / "grec-msr")["train"]
    slots = [slot for document in documents for slot in document.targets()]
    chosen = {s.id: Prediction(s.alternatives[0].text, "name", (0,)) for s in slots}
    store(tmp_path / "run", chosen, documents)
    content = lzma.decompress((tmp_path / "run").read_bytes()).splitlines()[1]
    assert set(msgspec.json.decode(content)["texts"]) == {"\t"}
    assert read_stored_predictions(tmp_path / "run", "test", documents) == chosen


def test_the_same_run_on_another_machine_leaves_the_file_alone(tmp_path):
    path, she = tmp_path / "run", dict.fromkeys(IDS, Prediction("she"))
    store(path, she)
    before = path.read_bytes()
    store(path, she, processor_seconds=9, libraries={"numpy": "9"})
    assert path.read_bytes() == before
    store(path, she | {IDS[0]: Prediction("he")})
    assert path.read_bytes() != before


def test_other_slots_and_a_damaged_file_are_refused(tmp_path):
    store(path := tmp_path / "run", dict.fromkeys(IDS, Prediction("she")))
    for others in (TEXTS[:1], [*TEXTS, generated_document(5, 2)]):
        with pytest.raises(InputError, match="predictions for other slots"):
            read_stored_predictions(path, "test", others)
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(InputError, match="cannot be read as a stored run"):
        read_stored_predictions(path, "test", TEXTS)


def test_chains_come_back_as_they_were(tmp_path):
    by_run = {"a": [[[(4, 6), (0, 1)], [(2, 3)]], []], "b": [[], [[(7, 9)]]]}
    write_chains(tmp_path / "c", StoredChains(has_tagger=True, answers={}, **ORIGIN), by_run)
    assert read_chains(tmp_path / "c") == by_run


def test_a_new_setting_counts_only_away_from_its_default():
    recorded, defaults = {"depth": 6, "gone": 1}, {"depth": 4, "new": False}
    assert settings_difference(recorded, {"depth": 6}, defaults) == ""
    assert settings_difference(recorded, {"depth": 6, "new": True}, defaults).startswith("new is")
    assert settings_difference(recorded, {}, defaults) == "depth is 4 and not 6"


def test_chance_is_students_prediction_interval():
    # From a table of t: 4.604 for four degrees of freedom at 0.01, and 8.610 at 0.001.
    scores, spread = [1, 2, 3, 4, 5], 2.5**0.5 * 1.2**0.5
    assert chance_interval(scores, 1, 1, 0.5)[1] == pytest.approx(3 + 4.604 * spread, abs=0.01)
    assert chance_interval(scores, 1, 10, 0.5)[0] == pytest.approx(3 - 8.610 * spread, abs=0.01)
    assert chance_interval([50], 1, 10, 0.5) == (49.5, 50.5)
