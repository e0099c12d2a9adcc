"""What brat, WebAnno and clusters share."""

import random
import re

import pytest
from helpers import cli, cli_json
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from standoff import WRITERS, read, shown, text_of

from regbench.corpora.formats.registry import FORMATS, detect
from regbench.corpora.selection import Plan, read_split
from regbench.corpora.splits.seeded import Shares
from regbench.errors import InputError

KINDS = ["brat", "webanno", "clusters"]
STORY = """[1 Ann Leith] sold [2 the boat] to a friend, and then [1 she] left.
[2 It] sank in [3 the harbour] (as [1 Leith's] brother had feared).
In the end [1 she] raised [2 the wreck]."""


def write(root, files, folder=""):
    (root / folder).mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (root / folder / name).write_text(text)
    return root


def seen(document):
    """What a system is given, apart from the entities, which come from their own mentions."""
    numbers = {name: str(number) for number, name in enumerate(document.entities)}
    hidden = document.without_answers()
    return hidden.map_references(lambda s: replace(s, id="", entity=numbers[s.entity])).sentences


@pytest.mark.parametrize("kind", KINDS)
def test_a_text_is_read_as_from_conll_without_trees(kind):
    (document,), (expected,) = (read(k, WRITERS[k](STORY)).documents for k in (kind, "conll2012"))
    assert shown(document) == STORY
    assert (seen(document), document.text) == (seen(expected), expected.text)
    assert [s.gold for s in document.targets()] == [s.gold for s in expected.targets()]
    assert list(document.entities.values()) == list(expected.entities.values())


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("kind", [*KINDS, "conll2012"])
def test_other_answers_in_the_raw_files_change_nothing_that_a_system_sees(kind, seed):
    draw = random.Random(seed)
    nouns = ["Quill", "the thing", "Dr. J. Quill", "Yahoo! Inc.", "eBay", "Quill's"]
    # A chain's first mention is no pronoun, since a chain of pronouns alone has no slots.
    other = re.sub(
        r"(\[\d) ([^]]+)",
        lambda m: f"{m[1]} {draw.choice(nouns if ' ' in m[2] else [*nouns, 'it', 'Her', 'its'])}",
        STORY,
    )
    (true,), (scrambled,) = (read(kind, WRITERS[kind](text)).documents for text in (STORY, other))
    assert list(scrambled.gold_texts().values()) != list(true.gold_texts().values())
    assert seen(scrambled) == seen(true)
    assert list(scrambled.entities) == list(true.entities)
    assert {e.type for e in scrambled.entities.values()} <= {"person", "other"}
    assert replace(scrambled.without_answers(), sentences=(), entities={}) == replace(
        true.without_answers(), sentences=(), entities={}
    )


@given(st.sampled_from(KINDS), st.lists(st.tuples(*[st.integers(0, 12)] * 3), max_size=12))
def test_each_mention_is_a_slot_or_is_counted_under_a_reason(kind, drawn):
    words = "Ann and I saw the dog . It ran to her and Bo".split()
    for chain, first, last in drawn:
        first, last = sorted((first, last))
        words[first], words[last] = (
            (f"[{chain % 3} {words[first]}", f"{words[last]}]")
            if first < last
            else [f"[{chain % 3} {words[first]}]"] * 2
        )
    marked = "[a Cy] left , and so did [a he] , at the end of a day .\n" + " ".join(words)
    marked = re.sub(r" \.(\]*) ", r" .\1\n", marked)
    files = WRITERS[kind](marked)
    files = {n: text.replace('{"doc', '{"ends": "inclusive", "doc') for n, text in files.items()}
    reading = read(kind, files)
    counts = reading.summary()
    assert counts["mentions"] == len(drawn) + 2 == counts["references"] + reading.skipped.total()


@given(
    st.sampled_from(KINDS),
    st.integers(0, 2000),
    st.integers(0, 9),
    st.text("1-\t|[]_ ,\n", max_size=2),
)
def test_a_damaged_file_is_read_or_refused(kind, place, length, junk):
    files = WRITERS[kind](STORY)
    name, text = files.popitem()
    place %= len(text)
    try:
        assert read(kind, files | {name: text[:place] + junk + text[place + length :]}).documents
    except InputError as error:
        assert error.path == name


@pytest.mark.parametrize("kind", KINDS)
def test_the_format_is_found_among_other_files(kind, tmp_path):
    others = {"README.txt": "Hello\tthere", "model.json": "{}", "scores.tsv": "id\tscore"}
    root = write(write(tmp_path, others), WRITERS[kind](STORY), "train")
    write(root, WRITERS[kind](STORY.replace("friend", "stranger")), "test")
    assert detect(root).format is FORMATS[kind]
    counts = cli_json("inspect", root)
    assert (counts["documents"], counts["references_train"], counts["entities"]) == (2, 8, 6)
    assert cli_json("inspect", min((root / "test").iterdir()))["references"] == 8


def test_an_unknown_format_lists_these_too(tmp_path):
    result = cli("inspect", write(tmp_path, {"a.txt": "Hello", "b.json": "{}", "c.tsv": "a\tb"}))
    assert result.exit_code == 1
    assert all(word in result.stderr for word in ["holds nothing in a format", *KINDS])


@pytest.mark.parametrize("kind", KINDS)
def test_a_run_splits_one_folder_and_the_counts_add_up(kind, tmp_path):
    for number in range(10):
        write(tmp_path, WRITERS[kind](STORY.replace("a friend", f"{number} friends")), str(number))
    plan = Plan(format=kind, shares=Shares(dev=0.2, test=0.2, seed=1))
    splits = [read_split(plan, split, tmp_path, []) for split in ("train", "dev", "test")]
    assert [split.counts["mentions"] for split in splits] == [48, 16, 16]
    assert len({document.id for split in splits for document in split.documents}) == 10


@pytest.mark.parametrize("kind", KINDS)
def test_a_copy_is_skipped_and_another_annotation_refused(kind):
    def with_copy(marked):
        return WRITERS[kind](STORY) | {f"b/{n}": t for n, t in WRITERS[kind](marked).items()}

    assert read(kind, with_copy(STORY)).skipped == {"document_repeated": 1}
    with pytest.raises(InputError, match=r"^b/d\.\w+.*: annotates d otherwise than d\."):
        read(kind, with_copy(STORY.replace("[2 It]", "[3 It]")))


@pytest.mark.parametrize("kind", KINDS)
def test_another_language_is_counted_once_it_is_named(kind, tmp_path):
    french = (
        "[1 Anne] a vendu [2 le bateau] parce que [1 elle] voulait partir très loin de chez nous."
    )
    root = write(tmp_path, WRITERS[kind](french))
    assert "is not English" in cli("inspect", root).stderr
    counts = cli_json("inspect", root, "--language", "fr")
    assert (counts["documents"], counts["mentions"]) == (1, 3)


@pytest.mark.parametrize("kind", KINDS)
def test_inspect_says_when_a_run_would_refuse_the_language(kind, tmp_path):
    root = write(
        tmp_path, WRITERS[kind]("[1 Anna] verkaufte [2 das Boot], weil [1 sie] es wollte.")
    )
    assert "refuses" not in cli("inspect", root, "--language", "de").stderr
    mistyped = cli("inspect", root, "--language", "ed").stderr
    assert "no words of the language ed" in mistyped and "a run refuses" in mistyped
    assert "word rules" not in mistyped


@pytest.mark.parametrize("kind", KINDS)
def test_an_ending_outside_its_mention_joins_it(kind):
    marked = "[1 Ann]'s dog saw [1 her] in the yard."
    assert text_of(kind, WRITERS[kind](marked)) == "[1 Ann's] dog saw [1 her] in the yard."
