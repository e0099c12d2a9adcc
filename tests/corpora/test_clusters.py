import json

import pytest
from helpers import cli_json
from standoff import lines_of, read, record, text_of

from regbench.discourse import Word
from regbench.errors import InputError

STORY = "[1 Ann Leith] sold [2 a boat].\n[1 She] left [2 it] there."
USUAL = record(STORY)
SENTENCES = USUAL["sentences"]
TOKENS = [token for sentence in SENTENCES for token in sentence]
EXCLUSIVE = record(STORY, past=1)["clusters"]
RAW = "Ann Leith sold a boat. She left it there."
CHARACTERS = [[[0, 9], [23, 26]], [[15, 21], [32, 34]]]
PIECES = {
    "sentences": [
        "[CLS] Ann Le ##ith sold a boat . She left [SEP]".split(),
        "[CLS] it there . [SEP]".split(),
    ],
    "subtoken_map": [0, 0, 1, 1, 2, 3, 4, 5, 6, 7, 7, 7, 8, 9, 10, 10],
    "sentence_map": [0] * 8 + [1] * 7 + [2],
    "clusters": [[[1, 3], [8, 8]], [[5, 6], [12, 12]]],
}
UNKNOWN = [[piece.replace("Le", "[UNK]") for piece in part] for part in PIECES["sentences"]]
DIALECTS = {
    "e2e-coref": USUAL | {"speakers": [["-"] * 6, ["-"] * 5], "ner": [], "clusters_strings": []},
    "pandas": USUAL | {"clusters": [[[0.0, 1.0], [6, 6]], [["3", "4"], [8, 8]]]},
    "exclusive": USUAL | {"clusters": EXCLUSIVE},
    "tokens": {"tokens": TOKENS, "clusters": USUAL["clusters"]},
    "nested tokens": {"tokens": SENTENCES, "clusters": USUAL["clusters"], "id": 7},
    "AllenNLP": {"document": TOKENS, "clusters": USUAL["clusters"]},
    "Maverick": {"tokens": TOKENS, "clusters_token_offsets": USUAL["clusters"]},
    "wl-coref": {"cased_words": TOKENS, "sent_id": [0] * 6 + [1] * 5, "span_clusters": EXCLUSIVE},
    "PreCo": {
        "sentences": [SENTENCES[0], [" "], SENTENCES[1]],
        "mention_clusters": [[[0, 0, 2], [2, 0, 1]], [[0, 3, 5], [2, 2, 3]]],
    },
    "BERT": PIECES,
    "BERT with words": PIECES | {"sentences": UNKNOWN, "tokens": TOKENS},
    "characters": {"text": RAW, "clusters": CHARACTERS},
    "inclusive characters": {
        "text": RAW,
        "clusters": [[[s, e - 1] for s, e in c] for c in CHARACTERS],
    },
    "fastcoref": {
        "text": RAW,
        "clusters": CHARACTERS,
        "clusters_strings": [["Ann Leith", "She"], ["a boat", "it"]],
    },
}


@pytest.mark.parametrize("dialect", DIALECTS)
def test_each_tool_gives_the_same_text(dialect):
    assert text_of("clusters", lines_of(DIALECTS[dialect])) == STORY


@pytest.mark.parametrize("whole", [USUAL, [USUAL]])
def test_a_file_may_be_one_json_value(whole):
    assert text_of("clusters", {"d.json": json.dumps(whole, indent=2)}) == STORY


def test_clusters_are_told_from_our_own_json_lines(tmp_path):
    (tmp_path / "d.jsonl").write_text(json.dumps(record(STORY.replace("there", "entities"))))
    assert cli_json("inspect", tmp_path)["mentions_in_chains"] == 4


def test_predicted_clusters_are_taken_only_where_the_file_has_no_others():
    guessed = USUAL | {"doc_key": "e", "clusters": [], "predicted_clusters": [[[6, 6], [0, 1]]]}
    alone = read("clusters", lines_of(guessed)).counts
    assert (alone["mentions"], alone["documents_with_predicted_chains"]) == (2, 1)
    beside = read("clusters", lines_of(guessed, USUAL)).counts
    assert (beside["mentions"], beside["documents_with_predicted_chains"]) == (4, 0)


def test_ids_are_made_distinct_and_give_the_genre():
    keys = ["nw", "nw", None, "bc/cnn/00/cnn_0001_2", "(a b); part 003"]
    records = [record(f"{STORY}\nIt was {n}.") | {"doc_key": key} for n, key in enumerate(keys)]
    documents = read("clusters", lines_of(*records)).documents
    assert [d.id for d in documents] == ["nw", "nw#2", "d-3", keys[3], "a_b_3"]
    assert documents[3].metadata == {"domain": "bc"}


def test_tags_paragraphs_and_the_escapes_of_the_treebank():
    tokens = ["Ann", "-LRB-", "30", "-RRB-", "\n", "sang", ".", "She", "left", "."]
    tags = ["PROPN", "-LRB-", "CD", "-RRB-", "_SP", "VBD", ".", "PRP", "VBD", "."]
    given = {"tokens": tokens, "pos": tags, "paragraphs": [[0, 6], [7, 9]]}
    (document,) = read("clusters", lines_of(given | {"clusters": [[[0, 0], [7, 7]]]})).documents
    assert document.text == "Ann (30) sang. She left."
    assert [sentence.paragraph for sentence in document.sentences] == [0, 1]
    assert [t.tag for t in document.tokens() if isinstance(t, Word)].count("VBD") == 2


@pytest.mark.parametrize("past", [0, 1])
def test_the_phrases_show_the_ends_where_no_mention_is_one_token(past):
    marked = "[1 Ann Leith] saw [2 the boat].\n[1 The singer] sold [2 the wreck] to a friend."
    assert text_of("clusters", lines_of(record(marked, past))) == marked


def test_a_doubt_about_the_ends_is_refused_until_a_record_settles_it():
    doubtful = record("[1 Ann] sold [2 the old] boat.", past=1)
    with pytest.raises(InputError, match=r"may be 'Ann sold' or 'Ann'; add .ends"):
        read("clusters", lines_of(doubtful))
    assert "[1 Ann] sold" in text_of("clusters", lines_of(doubtful | {"ends": "exclusive"}))


def test_offsets_that_count_from_one_are_refused():
    shifted = record("We saw [1 Ann].\n" * 10 + "So it was.")
    shifted["clusters"] = [[[start + 1, end + 1] for start, end in shifted["clusters"][0]]]
    with pytest.raises(InputError, match=r"many mentions are no phrases, such as \[3, 3\], '\.'"):
        read("clusters", lines_of(shifted))


@pytest.mark.parametrize(
    ("second", "message"),
    [
        ({"sentences": SENTENCES}, "d-2 has no `clusters`"),
        ({"clusters": []}, "d-2 has no `sentences`, `tokens` or `text`"),
        ({"sentences": [[]], "clusters": []}, "d-2 has no words"),
        ({"sentences": [RAW], "clusters": []}, "should be a list of tokens"),
        (USUAL | {"clusters": [[[9, 11]]]}, r"the mention \[9, 11\] is empty or goes past"),
        (USUAL | {"clusters": [[[3, 2]]]}, r"the mention \[3, 2\] is empty"),
        (USUAL | {"clusters": [[[-1, 2]]]}, r"Expected `int` >= 0 - at `\$.clusters\[0\]"),
        (USUAL | {"clusters": [["Ann", "She"]]}, "Expected `array`, got `str`"),
        (PIECES | {"subtoken_map": None}, "has pieces of words .* no `subtoken_map`"),
        (PIECES | {"subtoken_map": [0]}, "has 16 tokens, but 1 in its `subtoken_map`"),
        (PIECES | {"sentences": UNKNOWN}, r"'\[UNK\]', whose word is lost"),
    ],
    ids=range(11),
)
def test_refusals(second, message):
    with pytest.raises(InputError, match=rf"^d\.jsonlines, line 2: .*{message}"):
        read("clusters", lines_of(USUAL, second))


def test_quoted_words_must_be_those_of_the_text():
    with pytest.raises(InputError, match="line 1: marks 'Ann Leith' where its text has"):
        read("clusters", lines_of(DIALECTS["fastcoref"] | {"text": f"So {RAW}"}))
