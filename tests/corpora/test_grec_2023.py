import shutil

import pytest
from helpers import SAMPLE

from regbench.corpora.folders import read_files
from regbench.corpora.formats.grec_2023.reader import (
    published_forms,
    published_predictions,
    read_grec_2023,
)
from regbench.discourse import Prediction
from regbench.errors import InputError
from regbench.evaluation.errors import error_counts
from regbench.evaluation.forms import FORM_METRICS, form_counts
from regbench.evaluation.protocols import count
from regbench.storage.predictions import read_predictions, write_predictions

LISTS = SAMPLE / "grec-msr-2023"


def read(lists=LISTS):
    return read_grec_2023(read_files(SAMPLE / "grec-msr"), "test", lists)


@pytest.mark.parametrize(
    ("model", "accuracy", "f1"), [("bert", 71.68, 66.71), ("roberta", 70.91, 67.53)]
)
def test_the_published_predictions_give_the_published_scores(data, model, accuracy, f1):
    chosen = published_forms(data / "grec-msr-2023.tar.xz", model)
    counts = form_counts([(listed.form, form) for listed, form in chosen])
    assert counts["forms"] == 1038
    assert [round(metric(counts), 2) for metric in FORM_METRICS.values()] == [accuracy, f1]


def test_our_copy_has_their_test_references_with_their_forms(data):
    lists = data / "grec-msr-2023.tar.xz"
    reading = read_grec_2023(read_files(data / "grec-msr.tar.xz"), "test", lists)
    ours = {s.attributes["ref"]: s.gold[0].form for d in reading.documents for s in d.targets()}
    theirs = {listed.reference: listed.form for listed, _ in published_forms(lists, "bert")}
    assert len(ours) == 1023
    assert ours.items() <= theirs.items()


def test_it_has_no_empty_references_and_no_alternatives():
    documents = read().documents
    slots = [slot for document in documents for slot in document.targets()]
    assert {s.attributes["ref"] for s in slots} == {"1.1", "1.3", "1.4", "2.1", "2.3", "2.4"}
    assert not any(slot.alternatives for slot in slots)
    assert not any("_" in document.text for document in documents)


def test_predictions_go_by_their_row_and_not_their_order():
    documents = read().documents
    predictions = published_predictions(LISTS, "bert", documents)
    forms = {s.attributes["ref"]: predictions[s.id].form for d in documents for s in d.targets()}
    assert [ref for ref in sorted(forms) if forms[ref] == "pronoun"] == ["1.3", "2.3"]


def test_a_chosen_form_counts_where_only_other_slots_have_words():
    documents = read().documents
    predictions = {
        slot.id: Prediction("" if slot.gold[0].form == "pronoun" else "Ada", slot.gold[0].form)
        for document in documents
        for slot in document.targets()
    }
    assert {prediction.text for prediction in predictions.values()} == {"", "Ada"}
    assert count("form-choice", documents, predictions).values(FORM_METRICS)["form_accuracy"] == 100
    assert all(wanted == chosen for wanted, chosen in error_counts(documents, predictions)[0])


def test_a_misspelt_form_is_refused_even_beside_words(tmp_path):
    documents = read().documents
    slots = [slot for document in documents for slot in document.targets()]
    write_predictions(tmp_path / "p.tsv", {s.id: Prediction("Ada", "descripton") for s in slots})
    with pytest.raises(InputError, match="line 2: the form is 'descripton'"):
        read_predictions(tmp_path / "p.tsv", documents)


def changed(tmp_path, file, old, new):
    path = shutil.copytree(LISTS, tmp_path / "lists") / file
    path.write_text(path.read_text().replace(old, new, 1))
    return tmp_path / "lists"


def test_what_the_lists_and_the_copy_do_not_share_is_counted(tmp_path):
    summary = read(changed(tmp_path, "test/ref_id.txt", "2__4", "77__1")).summary()
    assert (summary["references"], summary["listed_references"]) == (5, 6)
    assert summary["skipped_listed_text_not_in_copy"] == 1
    assert summary["skipped_reference_not_listed"] == 1


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        ("test/ref_id.txt", "1__3", "1-3", "line 2: '1-3' is not an id"),
        ("test/ref_id.txt", "1__3", "1__1", "line 2: 1__1 is repeated"),
        ("test/ref_form.txt", "pronoun", "zero", "line 2: the form is 'zero'"),
        ("test/ref_form.txt", "pronoun\n", "", "has 5 forms for the 6 ids"),
        ("bert_msrn0.predict", "4,0", "4,3", "line 2: '4,3' is not a row from 0 to 5"),
        ("bert_msrn0.predict", "4,0", "2,0", "line 2: row 2 is repeated"),
        ("bert_msrn0.predict", "4,0\n", "", "has 5 rows for 6 references"),
    ],
)
def test_faulty_lists_are_refused(tmp_path, file, old, new, cause):
    with pytest.raises(InputError, match=f"{file}.*{cause}"):
        published_forms(changed(tmp_path, file, old, new), "bert")
