"""No answer reaches a system or its probabilities, in the two corpora that score only forms."""

import random
import re
from dataclasses import replace as changed
from functools import cache

import pytest
from helpers import ROOT, SAMPLE, TINY_RANKER, make
from msgspec.structs import replace
from tiny_bert import tiny_bert

from regbench.corpora.folders import read_files
from regbench.corpora.formats.grec.output import write_choices
from regbench.corpora.formats.grec.reader import read_text
from regbench.corpora.formats.grec_2023.reader import read_grec_2023
from regbench.corpora.formats.vareg.reader import read_vareg
from regbench.language.alternatives import choose
from regbench.language.probabilities import FIVE_FORMS
from regbench.pipeline.config.loading import load_config
from regbench.pipeline.config.project import Project
from regbench.systems.base import load_model, save_model
from regbench.systems.blind import predict_blind
from regbench.systems.writers import one_text_for_each_writer

CORPORA = ("grec-msr-2023", "vareg")
ENABLED = {"preset": "sample", "corpora": {corpus: {"enabled": True} for corpus in CORPORA}}
PROJECT = Project(load_config(ROOT, [], ENABLED))
WITH_PROBABILITIES = ("variation-bayes", "ferreira", "ml-s", "ml-l")


def grec(files, split):
    return read_grec_2023(files, split, SAMPLE / "grec-msr-2023").documents


@cache
def splits(corpus):
    if corpus == "vareg":
        texts = read_vareg(read_files(SAMPLE / "vareg")).documents
        return [text for d in texts[::2] for text in one_text_for_each_writer(d)], texts[1::2]
    return [grec(read_files(SAMPLE / "grec-msr"), split) for split in ("train", "test")]


def other_grec(file, draw):
    """Which references are empty is part of the text here, so that stays."""
    text = read_text(file)

    def other(slot):
        is_empty = slot.gold[0].form == "empty"
        options = [n for n, o in enumerate(slot.alternatives) if (o.form == "empty") == is_empty]
        return choose(text, slot, draw.choice(options))

    return changed(file, data=write_choices(file, {s.id: other(s) for s in text.targets()}))


def other_vareg(file, draw):
    def answer(_):
        return f'TYPE="{draw.choice(FIVE_FORMS)}">{draw.choice(["she", "Quarn", "these two"])}<'

    def statistics(_):
        names = ("ENTROPY", "PARAGRAPH-POSITION", "SENTENCE-RECENCY")
        return "<REFERENCE " + "".join(f'{name}="{draw.randrange(9)}" ' for name in names)

    text = re.sub(r'TYPE="\w+">[^<]*<', answer, file.data.decode())
    return changed(file, data=re.sub("<REFERENCE ", statistics, text).encode())


@cache
def scrambled(corpus, seed=1):
    """The known exception: VaREG's label comes from the original mentions, so it is put back."""
    draw = random.Random(seed)
    if corpus != "vareg":
        return grec([other_grec(file, draw) for file in read_files(SAMPLE / "grec-msr")], "test")
    texts = read_vareg(other_vareg(file, draw) for file in read_files(SAMPLE / "vareg")).documents
    labels = {d.id: d.entities["topic"].label for d in splits(corpus)[1]}
    return [
        replace(d, entities={"topic": replace(d.entities["topic"], label=labels[d.id])})
        for d in texts[1::2]
    ]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("corpus", CORPORA)
def test_other_answers_in_the_raw_files_change_nothing_that_a_system_sees(corpus, seed):
    test, other = splits(corpus)[1], scrambled(corpus, seed)
    assert [d.gold_texts() for d in other] != [d.gold_texts() for d in test]
    assert [d.without_answers() for d in other] == [d.without_answers() for d in test]


@pytest.mark.parametrize(
    ("corpus", "name"),
    [(c, s) for c in CORPORA for s in sorted({*PROJECT.running(c), "ranker", "hybrid"})],
)
def test_other_answers_and_a_saved_model_change_no_probability(corpus, name, tmp_path):
    settings = PROJECT.settings(corpus, name)
    settings |= TINY_RANKER if name in ("ranker", "hybrid") else {}
    if name == "hybrid":
        settings |= {"components": 8, "model": str(tiny_bert(tmp_path / "bert"))}
    (train, test), system = splits(corpus), make(name, settings)
    system.fit(train, [])
    predictions = predict_blind(system, test)
    assert predict_blind(system, scrambled(corpus)) == predictions
    save_model(system, name, tmp_path / "model")
    assert predict_blind(load_model(type(system), tmp_path / "model"), test) == predictions

    for prediction in predictions.values() if name in WITH_PROBABILITIES else ():
        shares = prediction.probabilities
        assert sum(shares.values()) == pytest.approx(1, abs=1e-5)
        assert shares[prediction.form] == max(shares.values())
