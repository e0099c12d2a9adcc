from itertools import combinations

import numpy as np
import pytest
from helpers import SAMPLE, cli_json, raw
from scipy import stats

from regbench.corpora.formats.grec.reader import read_text
from regbench.evaluation.anova import correlation, tukey
from regbench.evaluation.geval import GEVAL_METRICS, STRING_METRICS, information, string_counts
from regbench.evaluation.protocols import count
from regbench.language.alternatives import choose


def test_the_official_scorers_figures(checks):
    found = cli_json("score", "--protocol", "geval", checks / "grec/neg-dev-pairs.tsv")
    assert (found["references"], found["matches"], round(found["nist"], 4)) == (907, 742, 6.0349)
    assert round(found["edit_distance"], 6) == 0.449835
    assert round(found["normalised_edit_distance"], 6) == 0.170409
    assert [round(found[f"bleu{n}"], 4) for n in (1, 2, 3, 4)] == [0.8191, 0.8555, 0.8716, 0.8817]


def test_several_versions_give_the_best_match_and_the_mean_distance():
    versions = [["Ada Venn", "she"], ["Venn", "Venn"], ["Ada Venn", "_"]]
    counts = string_counts(versions, ["Venn", "She"], information(t for v in versions for t in v))
    assert (
        STRING_METRICS["string_accuracy"](counts) == 50
    )  # each slot matches, but in no one version
    assert STRING_METRICS["edit_distance"](counts) == pytest.approx((1 + 2 + 3) / 3 / 2)


def test_precision_and_recall_count_embedded_references():
    document = read_text(raw((SAMPLE / "grec-neg/train/Chefs/Ilse_Varnock.xml").read_text()))
    # Right but for "Bram" in place of "her brother", which has two references.
    chosen = {
        s.id: choose(document, s, n)
        for s, n in zip(document.targets(), [2, 5, 2, 0, 2, 1], strict=True)
    }
    values = count("geval", [document], chosen).values(GEVAL_METRICS)
    assert [
        values[f"type_{name}"] for name in ("accuracy", "precision", "recall")
    ] == pytest.approx([500 / 6, 500 / 6, 500 / 7])


@pytest.mark.parametrize("seed", range(3))
def test_tukey_and_anova_agree_with_scipy(seed):
    draw = np.random.default_rng(seed)
    samples = {name: draw.normal(0.4 * n, 1, 20 + 3 * n) for n, name in enumerate("abcde")}
    anova, marks = tukey(samples, 0.05, "all", "m")
    expected = stats.tukey_hsd(*samples.values()).pvalue
    for (i, a), (j, b) in combinations(enumerate(samples), 2):
        assert bool(set(marks[a]) & set(marks[b])) == (expected[i, j] > 0.05)
    assert len(set(marks.values())) > 1
    assert anova.p == pytest.approx(stats.f.sf(anova.f, anova.between, anova.within))


def test_the_chapters_correlation_follows_from_its_table_4():
    types = [79.30, 77.71, 75.40, 75.16, 62.50, 51.04, 50.32, 48.09]
    strings = [71.58, 70.22, 64.57, 63.69, 57.01, 40.21, 39.65, 26.99]
    found = correlation("a", "b", types, strings)
    assert round(found.r, 3) == 0.971
    assert (found.r, found.p) == pytest.approx(tuple(stats.pearsonr(types, strings)))
