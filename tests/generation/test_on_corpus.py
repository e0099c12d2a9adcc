"""The round trip on real texts, against the outside definition of that measure."""

import runpy

import pytest

import regbench
from regbench.benchmark.marked_texts import Original, as_text, gum_texts
from regbench.benchmark.round_trip import count_agreement, count_swaps
from regbench.corpora.catalogue import SOURCES
from regbench.generation.parser import cached


def test_two_biographies_keep_most_of_their_authors_pronouns(parser, data, checks, monkeypatch):
    monkeypatch.setenv("REGBENCH_MIRROR", str(data))
    folder, outside = cached("gum", SOURCES["gum"]), runpy.run_path(checks / "roundtrip.py")
    marked = {as_text(text): text for text in gum_texts(folder, "dev")}
    for name in ("byron", "emperor"):
        text, slots = outside["marked_up"](folder / f"dep/GUM_bio_{name}.conllu")
        counts = count_agreement(marked[text], regbench.load())
        assert counts["kept"] >= 0.6 * counts["pronouns"] > 0
        assert counts["pronoun for a name"] < counts["names"] / 2
        assert (counts["wrong case"], counts["pronoun where barred"]) == (0, 0)
    written = [choice.text for choice in regbench.generate(text, regbench.load()).choices]
    expected = outside["figures"](slots, written)
    assert {figure: counts[figure] for figure in expected} == expected


@pytest.mark.parametrize(("between", "misread"), [(" left. ", 1), (" met Joe. ", 0)])
def test_a_swap_counts_if_the_authors_pronoun_is_written_for_another(parser, between, misread):
    def slot(name, pronoun):
        return Original(name, "male", pronoun, "", False, True, False)

    text = [[slot("Tom Brack", ""), between], [slot("Carl Mend", "he"), " wept."]]
    counts = count_swaps(text, regbench.load())
    assert (counts["swaps"], counts["pronoun after a swap"]) == (1, misread)
