import re

import pytest
from helpers import document
from hypothesis import given
from hypothesis import strategies as st
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

from regbench.discourse import Entity, Prediction
from regbench.evaluation.metrics import document_counts
from regbench.language.registry import ENGLISH
from regbench.language.spacing import respaced
from regbench.language.tokens import normalise

WORDS = (
    "the U.S. A.S. AT&T Inc. 1,000 3.5 O'Neil Ada's Ada (band) F.C. Texas, Saint-Denis km/h".split()
)
expressions = st.lists(st.sampled_from(WORDS), min_size=1, max_size=4).map(" ".join)


def treebank(text):
    return text.replace("(", "-LRB- ").replace(")", " -RRB-").replace("'s", " 's")


def split_everywhere(text):
    return " ".join(re.findall(r"\w+|\S", text))


@given(expressions, expressions, expressions, st.booleans())
def test_no_count_depends_on_the_tokeniser_or_the_case(gold, other, label, is_right):
    text = document(f"then [e:s:{gold}] left .", e=Entity(label))
    (slot,) = text.targets()
    written = gold if is_right else other
    counts = document_counts(text, {slot.id: Prediction(written)})
    assert counts["correct"] == counts["correct_texts"] == (written == gold)
    for tokenise in (Tokenizer13a(), treebank, split_everywhere, str.upper):
        assert document_counts(text, {slot.id: Prediction(tokenise(written))}) == counts


@pytest.mark.parametrize("text", ["the U.S. Navy", "Ada's", "Saint-Denis", "AT&T Inc."])
def test_a_wrong_label_is_spaced_as_it_always_is(text):
    assert respaced(split_everywhere(text), "it", ENGLISH, text) == normalise(text, ENGLISH)


def test_spaces_between_words_count():
    assert respaced("Jet Blue", "JetBlue", ENGLISH) == "jet blue"
