import unicodedata

import pytest
from helpers import cli_json
from standoff import brat, read, shown, text_of

from regbench.corpora.folders import read_files
from regbench.discourse import Word
from regbench.errors import InputError
from regbench.language.registry import language_for

TEXT = "Ann and Bo met a mayor. She left the town hall. The roof fell."
SPANS = """T1\tPER 0 3\tAnn
T2\tPerson 8 10\tBo
T3\tPER 24 28\tShe 
T4\tFAC 33 46\tthe town hall
T5\tFAC 48 56\tThe roof
"""  # noqa: W291
LINKED = SPANS + "R1\tCoreference Arg1:T3 Arg2:T1\t\n"


def annotated(lines, text=TEXT):
    return read("brat", {"d.txt": text, "d.ann": lines})


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Jean-Christophe-2", (1035, 199, 896)),
        ("Le_capitaine_Fracasse", (1090, 309, 871)),
        ("La_morte_amoureuse", (1204, 362, 937)),
    ],
)
def test_the_french_litbank(checks, tmp_path, name, expected):
    for file in read_files(checks / "brat/fr-litbank.tar.xz", lambda path: name in path):
        (tmp_path / file.path.name).write_bytes(file.data)
    counts = cli_json("inspect", tmp_path, "--language", "fr")
    assert (counts["mentions"], counts["entities"], counts["mentions_in_chains"]) == expected
    skipped = sum(count for key, count in counts.items() if key.startswith("skipped_"))
    assert counts["references"] + skipped == counts["mentions"]


@pytest.mark.parametrize(
    "link",
    [
        "R1\tCoref Arg1:T1 Arg2:T3",
        "R1\tCo-référence Anaphor:T3 Antecedent:T1",
        "R1 IDENTITY Arg1:T1 Arg2:T3 ",
        "*\tEquiv T1 T3",
        "*\tCoreference T3 T1\r",
    ],
)
def test_only_coreference_makes_chains(link):
    others = "R2\tBridging Arg1:T5 Arg2:T4\nR3\tCoref-Part Arg1:T5 Arg2:T4\n*\tFamily T1 T2\n"
    notes = "A1\tPlural T1\nN1\tReference T1 Wiki:5\tAnn\n#1\tAnnotatorNotes T1\tsure?\n"
    reading = annotated(f"{link}\n{SPANS}{others}{notes}")
    (document,) = reading.documents
    assert shown(document) == (
        "[1 Ann] and [2 Bo] met a mayor.\n[1 She] left [3 the town hall].\n[4 The roof] fell."
    )
    assert [e.type for e in document.entities.values()] == ["person", "person", "place", "place"]
    assert reading.counts["links_that_are_not_coreference"] == 3


def test_spans_that_are_no_slots_are_counted():
    more = [
        "T6\tPER 0 3;17 22\tAnn mayor",
        "T7\tPER 17 20\tmay",
        "T8\tPER 28 28\t",
        "T9\tMeeting 11 14\tmet",
        "E1\tMeeting:T9 Agent:T1",
    ]
    reasons = ["discontinuous", "part_of_word", "zero", "event_trigger"]
    assert annotated(LINKED + "\n".join(more)).skipped == dict.fromkeys(reasons, 1)


def test_a_mention_that_brat_cut_at_the_end_of_a_line_is_whole():
    lines = "T1\tPER 0 3;4 9\tAnn Leith\nT2\tPER 19 22\tshe\n*\tCoref T1 T2"
    (document,) = annotated(lines, "Ann\nLeith sang and she left.").documents
    assert shown(document) == "[1 Ann Leith] sang and [1 she] left."


def test_litbank_names_the_entity_in_a_second_span():
    lines = ["PROP_PER 0 3", "Ann-0 0 3", "Ann-0 24 27", "PRON_PER 24 27", "NOM_PER 8 10"]
    reading = annotated("\n".join(f"T{n}\t{line}" for n, line in enumerate(lines)))
    slots = [(slot.entity, slot.gold[0].form) for slot in reading.documents[0].targets()]
    assert slots == [("1", "name"), ("2", "description"), ("1", "pronoun")]
    assert reading.counts["mentions"] == 3


COUNTS = {
    "characters": len,
    "with CRLF": lambda text: len(text.replace("\n", "\r\n")),
    "with a mark": lambda text: len(text) + 1,
    "UTF-16": lambda text: len(text.encode("utf-16-le")) // 2,
    "bytes": lambda text: len(text.encode()),
    "decomposed": lambda text: len(unicodedata.normalize("NFD", text)),
}
SAVED = {
    "plain": str.encode,
    "Windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "macOS": lambda text: unicodedata.normalize("NFD", text).encode(),
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("count", COUNTS)
def test_offsets_are_read_however_they_count(count, saved):
    marked = "[1 Zoë] sang \N{ROWBOAT} in a café.\nThen [1 she] left.\nAt the end [1 Zoë] slept."
    files = brat(marked, COUNTS[count])
    assert text_of("brat", files | {"d.txt": SAVED[saved](files["d.txt"])}) == marked


@pytest.mark.parametrize(
    ("marked", "paragraphs", "lengths"),
    [
        ("The End\n[1 Ann] sang. [1 She] left. It was late.", [0, 1, 1, 1], [2, 3, 3, 4]),
        ("The End\n[1 Ann] sang.\n\n[1 She] left.", [0, 0, 1], [2, 3, 3]),
        ("We saw\n[1 Ann] and\nwe saw [1 her]\nleave. So it was.\n\nYes.", [0, 0, 1], [9, 4, 2]),
        ("[1 Ann] sang .\n[1 She] did . So did I .\nIt was .\nIt is .", [0] * 4, [3, 7, 3, 3]),
    ],
    ids=["a paragraph a line", "a sentence a line", "wrapped", "tokenised"],
)
def test_lines_are_sentences_or_paragraphs_or_neither(marked, paragraphs, lengths):
    (document,) = read("brat", brat(marked)).documents
    assert [sentence.paragraph for sentence in document.sentences] == paragraphs
    assert [len(sentence.tokens) for sentence in document.sentences] == lengths


def test_words_are_cut_as_the_parser_expects():
    (document,) = read("brat", brat("[1 Ann] didn't see O'Brien's [1 Ann]-like dog.")).documents
    words = [token.text for token in document.tokens() if isinstance(token, Word)]
    assert words == ["did", "n't", "see", "O'Brien", "'s", "-", "like", "dog", "."]


def test_the_space_after_a_slot_does_not_show_an_elided_pronoun():
    files = brat("[1 Anne] chante et Paul [1 l']aime.")
    assert "[1 l'] aime" in text_of("brat", files, language=language_for("fr"))


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (LINKED.replace("8 10", "9 11"), r"d\.ann, line 2: marks 'Bo' where d\.txt has 'o '"),
        (LINKED + "T9\tPER 60 99\tx", r"line 7: has the offset 99, past the end of d\.txt"),
        (LINKED + "T9\tPER 9 3\tx", "line 7: T9 ends before it starts"),
        (LINKED + "T2\tPER 0 3\tAnn", "line 7: T2 is already the id of line 2"),
        (LINKED + "R2\tCoref Arg1:T1 Arg2:T9", "line 7: links T9, which no line marks"),
        (LINKED + "R2\tCoref Arg1:T1", "line 7: .* is not one of brat's lines"),
        (SPANS, "has no coreference; expected R or"),
        (SPANS + "R1\tRefersTo Arg1:T3 Arg2:T1", "only links of the types RefersTo"),
    ],
    ids=range(8),
)
def test_refusals(lines, message):
    with pytest.raises(InputError, match=message):
        annotated(lines)


def test_the_text_may_lie_in_another_folder_but_must_be_there():
    assert read("brat", {"txt/d.txt": TEXT, "ann/d.ann": LINKED}).counts["mentions"] == 5
    with pytest.raises(InputError, match=r"d\.ann: needs its text, d\.txt"):
        read("brat", {"d.ann": LINKED})
