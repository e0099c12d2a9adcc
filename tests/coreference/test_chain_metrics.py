"""MUC, B-cubed and CEAF, the CoNLL files that they are read from, and `--protocol coref`."""

import json
import re
import tarfile
from itertools import permutations
from pathlib import Path

import pytest
from helpers import cli, cli_json
from hypothesis import given
from hypothesis import strategies as st

from regbench.coreference.conll import Part, conll_name, format_conll, parse_conll
from regbench.evaluation.coreference import chain_counts, chain_scores

OFFICIAL_NAMES = {"muc": "muc", "bcub": "b_cubed", "ceafe": "ceaf"}
partitions = st.dictionaries(st.integers(0, 11), st.integers(0, 4)).map(
    lambda chain_of: [{m for m in chain_of if chain_of[m] == c} for c in set(chain_of.values())]
)


def conll(*cells, name="story"):
    rows = [f"{name} 0 {number} w{number} {cell}" for number, cell in enumerate(cells)]
    return "\n".join([f"#begin document ({name}); part 000", *rows, "", "#end document", ""])


KEY = conll("(1", "1)", "(2)", "(1)", "(2)", "(1)")
RESPONSE = conll("(7", "7)", "(8)", "(7)", "(8)", "(8)")


def files(folder, key, response):
    for name, content in (("key.conll", key), ("response.conll", response)):
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return "score", folder / "key.conll", folder / "response.conll", "--protocol", "coref"


def test_the_official_scorers_cases(checks, tmp_path):
    with tarfile.open(checks / "coref/scorer-cases.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    cases, only_blanc = json.loads((tmp_path / "expected.json").read_text()), []
    for case in cases:
        paths = (tmp_path / case[file] for file in ("key_file", "response_file"))
        ours = cli_json("score", *paths, "--protocol", "coref")
        expected = case["expected_metrics"]
        if not OFFICIAL_NAMES.keys() & expected:
            only_blanc.append(case["id"])
        for official in OFFICIAL_NAMES.keys() & expected:
            figures = [
                ours[OFFICIAL_NAMES[official] + end] for end in ("_recall", "_precision", "")
            ]
            assert figures == pytest.approx([100 * f for f in expected[official]], abs=1e-3), case
    assert (len(cases), only_blanc) == (36, "B1 C1 M3 M4 M6 N3 N5 N6".split())


@given(partitions, partitions)
def test_ceaf_takes_the_best_of_all_pairings(key, response):
    fewer, more = sorted([key, response], key=len)
    best = max(
        sum(2 * len(a & b) / (len(a) + len(b)) for a, b in zip(fewer, order, strict=False))
        for order in permutations(more)
    )
    assert chain_counts(key, response)["ceaf_recall_part"] == pytest.approx(best)


@given(partitions, partitions)
def test_swapping_key_and_response_swaps_recall_and_precision(key, response):
    forth, back = (chain_scores(chain_counts(*pair)) for pair in ((key, response), (response, key)))
    for metric in OFFICIAL_NAMES.values():
        assert forth[f"{metric}_recall"] == pytest.approx(back[f"{metric}_precision"])
        assert 0 <= forth[metric] <= 100 + 1e-9


def test_the_command_on_a_case_worked_by_hand(tmp_path):
    figures = cli_json(*files(tmp_path, KEY, RESPONSE))
    wanted = {"muc": 200 / 3, "b_cubed": 220 / 3, "ceaf": 80, "cra": 220 / 3}
    assert {name: figures[name] for name in wanted} == pytest.approx(wanted)
    printed = cli(*files(tmp_path, KEY, RESPONSE)).output.splitlines()
    assert [line.split()[0] for line in printed[1:5]] == list(wanted)


@pytest.mark.parametrize(
    ("key", "response", "official"),
    [
        ("(1) (2) (1) (2) (2) -", "(1) (2) (1) (2) (2) (1)|(2)", [74.99, 67.71, 82.85]),
        ("(1) (2) (1) (2) (2) -", "(1) (2) (1) (1)|(2) (2) -", [66.66, 73.33, 80.0]),
        ("(1) (2) (1)|(2) (1) (2) (2)", "(1) (2) (1) (1) (2) (2)", [66.66, 74.61, 92.85]),
        ("(1) (1)|(1) (2) (1) (2) -", "(1) (1) (2) (2) (2) -", [57.14, 62.3, 90.0]),
        ("(1) - (1) (2) (2) (2)", "(2|(1) 2) (1)|(2) (2) (2) -", [66.66, 66.66, 83.33]),
    ],
)
def test_repeated_mentions_count_as_in_the_official_scorer(tmp_path, key, response, official):
    figures = cli_json(*files(tmp_path, conll(*key.split()), conll(*response.split())))
    assert [figures[name] for name in OFFICIAL_NAMES.values()] == pytest.approx(official, abs=0.011)


def test_counts_add_up_over_documents_in_any_order(tmp_path):
    other = conll("(1)", "(1)", name="other")
    assert cli_json(*files(tmp_path, KEY + other, other + RESPONSE))["muc"] == pytest.approx(75)


@pytest.mark.parametrize(
    "saved",
    [
        RESPONSE.replace("\n", "\r\n").encode("utf-8-sig"),
        RESPONSE.encode("utf-16"),
        RESPONSE.replace("story 0", "story\t0").replace(")\n", ")\t \n"),
        "# made on Monday\n\n" + RESPONSE.replace("; part 000", ";").rstrip(),
        f"Resolving...\n{RESPONSE}done in 3 s\n",
        re.sub(r"(?m)^story.*", lambda row: row[0].replace(" ", "\t"), RESPONSE)
        .replace("w1", '","')
        .replace("#begin document (story); part 000", '"#begin document (story); part 000"\t\t'),
    ],
)
def test_a_file_as_people_save_it(tmp_path, saved):
    assert cli_json(*files(tmp_path, KEY, saved))["cra"] == pytest.approx(220 / 3)


@pytest.mark.parametrize(
    ("response", "message"),
    [
        (conll("-", "(1", *"----"), "line 3: opens a mention of 1 that is never closed"),
        (conll("(1", "2)", *"----"), "line 3: closes a mention of 2 that is not open"),
        (conll("(1))", *"-----"), "line 2: the last column should be coreference"),
        (conll("1", *"-----"), "line 2: the last column should be coreference"),
        (conll(*"-----"), "line 1: the document story has 5 words here and 6 in"),
        (conll(*"------", name="tale"), "line 1: the document tale is not in"),
        (RESPONSE + RESPONSE, "line 10: the document story has begun already, on line 1"),
        (RESPONSE.replace("#end document", ""), "so the file is cut short"),
        (RESPONSE.replace("#end document", "") + KEY, "line 10: the document story has no '#end"),
        ("Ada left.\n", "line 1: is not CoNLL-2012"),
        ("", "line 1: is empty"),
        (RESPONSE + KEY.partition("\n")[2], "line 10: has words that come after no line"),
    ],
)
def test_a_bad_response_is_refused_with_its_place_and_cause(tmp_path, response, message):
    result = cli(*files(tmp_path, KEY, response))
    assert result.exit_code == 1
    assert "response.conll, line" in result.output
    assert message in result.output


def test_a_missing_document_an_empty_key_and_a_missing_file(tmp_path):
    more = KEY + KEY.replace("part 000", "part 001")
    assert "key.conll (story (part 1))" in cli(*files(tmp_path, more, RESPONSE)).output
    assert "marks no mention" in cli(*files(tmp_path, conll(*"------"), RESPONSE)).output
    assert cli_json(*files(tmp_path, KEY, conll(*"------")))["cra"] == 0
    assert "KEY and RESPONSE" in cli("score", tmp_path / "key.conll", "--protocol", "coref").output


@given(
    st.text(min_size=1),
    st.dictionaries(st.tuples(st.integers(0, 5), st.integers(1, 3)), st.integers(0, 2)),
)
def test_what_is_written_is_read_back(document_id, chain_of):
    chains = {}
    for (start, length), chain in chain_of.items():
        chains.setdefault(chain, []).append((start, start + length))
    # Brackets cannot tell two crossing mentions of one chain from two nested ones.
    for chain in chains.values():
        chain[:] = [m for m in chain if not any(a < m[0] < b - 1 < m[1] - 1 for a, b in chain)]
    part = Part(text=(("#", "(", "-"), ("a", "*", "_", "(1)", "b")), chains=list(chains.values()))
    name = conll_name(document_id)
    back = parse_conll(format_conll({name: part}), Path("written"))[name]
    assert back.text == part.text
    assert set(map(frozenset, back.chains)) == set(map(frozenset, part.chains))
