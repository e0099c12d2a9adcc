"""Predictions that were made from the exports of earlier releases."""

import tarfile

import pytest
from helpers import make, read_splits, texts
from msgspec.structs import replace

from regbench.corpora.folders import read_files
from regbench.corpora.formats.webnlg.entities import read_attributes, read_profiles
from regbench.discourse import Expression, Word
from regbench.errors import InputError
from regbench.storage.datasets import with_layer
from regbench.storage.exports import (
    check_first_use,
    check_stated_export,
    export_digest,
    without_test_answers,
)
from regbench.storage.predictions import read_predictions

WITH_SPACY, BY_RULE, TODAY = "412731f033edbdb6", "34b13b992c405c93", "today"
pytestmark = pytest.mark.xdist_group("webnlg")


@pytest.fixture(scope="module")
def splits(data, webnlg):
    """With no tags, as with `roles: rule`."""
    files = {f.name.rpartition("/")[2]: f for f in read_files(data / "webnlg-entities.tar.xz")}
    attributes = {"entities": read_attributes(files["entity_types.json"], files["gender.json"])}
    profiles = {"entities": read_profiles(files["profile.json"])}
    return without_test_answers(
        {
            split: [with_layer(with_layer(d, attributes), profiles) for d in documents]
            for split, documents in webnlg.items()
        }
    )


def tagged(document):
    sentences = [
        replace(s, tokens=[replace(t, tag="X") if isinstance(t, Word) else t for t in s.tokens])
        for s in document.sentences
    ]
    return replace(document, sentences=sentences)


@pytest.mark.xdist_group("webnlg")
def test_the_released_example_is_accepted_whatever_spacy_says(splits, data, tmp_path):
    with tarfile.open(data.with_name("released") / "3525690.tar.xz") as archive:
        name = next(name for name in archive.getnames() if name.endswith("webnlg-rreg-s.tsv"))
        (file := tmp_path / "p.tsv").write_bytes(archive.extractfile(name).read())
    assert len(read_predictions(file, splits["test"])) == 19_210
    assert check_stated_export(file, TODAY, {s: list(map(tagged, d)) for s, d in splits.items()})
    with pytest.raises(InputError, match=f"was made from the export {WITH_SPACY}"):
        check_stated_export(file, TODAY, splits)


@pytest.mark.xdist_group("webnlg")
def test_an_earlier_lock_holds_unless_the_data_was_edited(splits, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    check_first_use(tmp_path, "p.tsv", BY_RULE)
    first, *rest = splits["train"]
    edited = first.map_references(lambda s: replace(s, gold=(Expression("it", "pronoun"),)))
    with pytest.raises(InputError, match="before the data changed"):
        check_first_use(tmp_path, "p.tsv", TODAY, splits | {"train": [edited, *rest]})
    assert "slips in its templates" in check_first_use(tmp_path, "p.tsv", TODAY, splits)[0]
    # The record stays, so the next run has the note too.
    assert (tmp_path / "predictions.lock/p.tsv").read_text() == f"{BY_RULE}\n"


@pytest.mark.xdist_group("grec")
def test_grec_msr_as_exported_with_its_repeats_is_refused(grec_msr, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    released = export_digest(grec_msr)
    (file := tmp_path / "p.csv").write_text(f"id,prediction,export\n1,it,{released}\n")
    with pytest.raises(InputError, match="five of the scored texts in its training set"):
        check_stated_export(file, TODAY)
    check_first_use(file, "p.csv", released)
    with pytest.raises(InputError, match="five of the scored texts in its training set"):
        check_first_use(file, "p.csv", TODAY)
    assert check_stated_export(file, released) == []  # as with `repeats: keep`


def test_gum_as_exported_with_case_from_the_answers_is_scored_with_a_note(data, tmp_path):
    released = "1a4a6209680ff3d7"  # what version 0.2.0 gives for these splits
    gum = read_splits("conllu", data / "gum.tar.xz", keep_unannotated=False)
    (file := tmp_path / "p.csv").write_text(f"id,prediction,export\n1,it,{released}\n")
    assert export_digest(gum) != released
    (note,) = check_stated_export(file, export_digest(gum), gum)
    assert "a slot's case depended on its answer" in note
    with pytest.raises(InputError, match="the data has changed"):
        check_stated_export(file, TODAY, gum | {"train": gum["train"][1:]})


def test_a_slot_before_an_ending_is_no_genitive_and_its_earlier_export_counts(tmp_path):
    released = "60e437a41e7d4d23"  # what version 0.2.0 gives for these splits
    marked = "The/(1 king/- of/- Spain/(2)|1) 's/- horse/- fell/- ./- Spain/(2) 's/- far/- ./-"
    for split in ("train", "dev", "test"):
        rows = [f"{split} 0 {n} {word.replace('/', ' ')}" for n, word in enumerate(marked.split())]
        lines = [f"#begin document ({split}); part 000", *rows, "", "#end document", ""]
        (tmp_path / f"{split}.conll").write_text("\n".join(lines))
    splits = read_splits("conll2012", tmp_path)
    assert texts(make("only-name"), *splits["test"]) == ["Spain", "Spain's"]
    (file := tmp_path / "p.csv").write_text(f"id,prediction,export\n1,it,{released}\n")
    (note,) = check_stated_export(file, export_digest(splits), splits)
    assert "a slot before an 's was a genitive" in note
