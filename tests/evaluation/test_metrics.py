from collections import Counter

import pytest
import sacrebleu
from helpers import cli, cli_json, document
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import precision_recall_fscore_support

from regbench.discourse import Prediction
from regbench.evaluation.metrics import METRICS, document_counts, pair_counts, text_counts


@pytest.mark.parametrize(
    ("name", "rows", "sed", "others"),
    [
        ("att-meta-seen.tsv", 9644, 2.4962, [72.59, 88.61, 84.72, 86.55]),
        ("neuralreg-unseen.tsv", 9566, 16.7075, [6.89, 81.36, 76.28, 78.52]),
    ],
)
def test_outside_outputs_get_their_known_scores(checks, name, rows, sed, others):
    found = cli_json("score", checks / "webnlg" / name)
    assert (found["references"], round(found["sed"], 4)) == (rows, sed)
    assert [round(found[m], 2) for m in ("accuracy", "precision", "recall", "f1")] == others


def test_outside_texts_get_their_known_scores(checks):
    found = cli_json(
        "score", checks / "webnlg/texts-att-meta.txt", checks / "webnlg/texts-gold.txt"
    )
    assert (found["texts"], found["correct_texts"], round(found["bleu"], 2)) == (1862, 305, 66.14)


@pytest.mark.parametrize(
    "pair", ["Abilene, Texas\tabilene , texas", "abilene , texas\tabilene, texas"]
)
def test_case_and_tokenisation_do_not_count(tmp_path, pair):
    (tmp_path / "f").write_text(f"gold\tprediction\n{pair}\n")
    assert cli_json("score", tmp_path / "f")["accuracy"] == 100
    assert cli_json("score", tmp_path / "f", "--no-tokenise")["accuracy"] == 0


def test_files_of_unequal_length_are_refused(tmp_path):
    (tmp_path / "a").write_text("one\n")
    (tmp_path / "b").write_text("one\ntwo\n")
    assert "line 2: has 1 texts" in cli("score", tmp_path / "a", tmp_path / "b").stderr


def total(count, pairs):
    sums = Counter()
    for pair in pairs:
        sums.update(count(*pair))
    return sums


texts = st.lists(st.sampled_from("ab"), min_size=1, max_size=9).map(" ".join)


@given(st.lists(st.tuples(texts, texts), min_size=1, max_size=5))
def test_bleu_from_summed_counts_is_sacrebleus(pairs):
    gold, ours = zip(*pairs, strict=True)
    expected = sacrebleu.corpus_bleu(ours, [gold], smooth_method="none", tokenize="none").score
    assert METRICS["bleu"](total(text_counts, pairs)) == pytest.approx(expected)


@given(st.lists(st.tuples(*[st.sampled_from(["he", "it", "ada"])] * 2), min_size=1))
def test_pronominalisation_is_scikit_learns_macro_average(pairs):
    gold, ours = ([text != "ada" for text in side] for side in zip(*pairs, strict=True))
    expected = precision_recall_fscore_support(
        gold, ours, labels=[False, True], average="macro", zero_division=0
    )
    counts = total(pair_counts, [(a, b, (a != "ada", b != "ada")) for a, b in pairs])
    found = [METRICS[name](counts) / 100 for name in ("precision", "recall", "f1")]
    assert found == pytest.approx(expected[:3])


def test_a_document_by_hand():
    item = document("[Ada:s] met [Bo:o] . [Ada:s:She] left . It rained .")
    answers = map(Prediction, ["ada", "Bo", "Ada"])
    counts = document_counts(item, dict(zip(item.gold_texts(), answers, strict=True)))
    found = [METRICS[m](counts) for m in ("accuracy", "sed", "sentence_accuracy", "text_accuracy")]
    assert found == pytest.approx([200 / 3, 1, 200 / 3, 0])
