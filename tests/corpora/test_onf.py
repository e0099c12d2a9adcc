import json

import pytest
from helpers import cli_json, make, raw

from regbench.corpora.chains.treebank import parse_tree
from regbench.corpora.formats.onf.parser import parse_onf
from regbench.corpora.formats.onf.reader import read_onf
from regbench.corpora.formats.paragraph_files import read_paragraphs
from regbench.errors import InputError


def onf(*sentences):
    """A sentence is a tree, its mentions (chain, first, last) and names (type, first, last)."""
    lines, chains = [], {}
    for number, (tree, mentions, names) in enumerate(sentences):
        lines += ["-" * 120, "", "Tree:", "-----", f"    (TOP {tree})", "", "Leaves:", "-------"]
        for index, leaf in enumerate(parse_tree([(1, tree)], "").leaves()):
            lines.append(f"    {index:<3} {leaf.word}")
            lines += [
                f"{'':11}coref: IDENT  {c} {a}-{b} text" for c, a, b in mentions if a == index
            ]
            lines += [f"{'':11}name:  {kind} {a}-{b} text" for kind, a, b in names if a == index]
        for chain, first, last in mentions:
            chains.setdefault(chain, []).append(f"{'':15}{number}.{first}-{last} text")
    lines += ["=" * 120, "Coreference chains for section 0:", "-" * 33]
    for chain, members in chains.items():
        lines += [f"    Chain {chain} (IDENT)", *members]
    return "\n".join(lines) + "\n"


# Invented, in the shape of table 7 of Same et al. (2022).
STORY = onf(
    (
        "(S (NP-SBJ-1 (NP (NNP Odo) (NNP T.) (NNP Brellin)) (, ,) (ADJP (NP (CD 61) (NNS years)) "
        "(JJ old)) (, ,)) (VP (VBD was) (VP (VBN hired) (NP (-NONE- *-1)) (PP (IN by) "
        "(NP (NNP Marl) (CC &) (NNP Co.))))) (. .))",
        [(1, 0, 7), (2, 12, 14)],
        [("PERSON", 0, 2), ("ORG", 12, 14)],
    ),
    (
        "(S (NP-SBJ (NNP Mr.) (NNP Brellin)) (VP (MD will) (VP (VB run) (NP (NP (DT the) (NN firm) "
        "(POS 's)) (NML (NN boat) (HYPH -) (NN hire)) (NN arm)))) (. .))",
        [(1, 0, 1), (2, 4, 6)],
        [("PERSON", 1, 1)],
    ),
    (
        "(S (NP-SBJ (PRP He)) (VP (VBZ succeeds) (NP (NNP Ms.) (NNP Sandoe))) (. .))",
        [(1, 0, 0), (3, 2, 3)],
        [("PERSON", 3, 3)],
    ),
    (
        "(S (NP-SBJ (NP (NNP Sandoe)) (CC and) (NP (PRP he))) (VP (VBD met) (NP (PRP us))) (. .))",
        [(3, 0, 0), (1, 2, 2), (4, 0, 2), (5, 4, 4)],
        [("PERSON", 0, 0)],
    ),
)


def test_labels_and_contexts_of_a_story_like_table_7():
    reading = read_onf([raw(STORY, "wsj_0200.onf")])
    (story,) = reading.documents
    assert [(e.label, e.type, e.gender) for e in story.entities.values()] == [
        ("Odo T. Brellin", "person", "male"),  # a modified full name comes before Mr. Brellin
        ("Marl & Co.", "organization", "neutral"),
        ("Ms. Sandoe", "person", "female"),  # a title and a last name come before the last name
    ]
    assert +reading.skipped == {"union": 1, "first_or_second_person": 1}
    assert [slot.role for slot in story.targets()[:4]] == [
        "subject",
        "object",
        "subject",
        "possessive",
    ]
    first, *_, last = make("att-meta-plus", {"context_sentences": 2}).instances([story])
    assert " ".join(first.pre + first.post) == (
        "<eos> was hired by marl_&_co. . odo_t._brellin will run marl_&_co. boat - hire arm . "
        "odo_t._brellin succeeds ms._sandoe . <eos>"
    )
    assert last.pre[1:4] == ("odo_t._brellin", "will", "run")
    assert "the firm's boat-hire arm. He succeeds" in story.filled(story.gold_texts())


def test_a_byte_order_mark_and_crlf_change_nothing():
    windows = b"\xef\xbb\xbf" + STORY.replace("\n", "\r\n").encode()
    assert read_onf([raw(windows)]).documents == read_onf([raw(STORY)]).documents


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (STORY.replace("(NNP Odo)", "(NNP Odo"), "line 5: the tree is unbalanced"),
        (STORY.replace("(NNP Odo)", "(NNP Odo))"), "line 5: the tree is unbalanced"),
        (
            STORY.replace("2 12-14", "2 12-44"),
            "line 24: the span 12-44 points outside its sentence",
        ),
        (STORY.replace("3.4-4", "7.4-4"), r"line \d+: there is no sentence 7"),
        (STORY[: STORY.index("====")], "line 10: chain 1 is in no chain block"),
        (STORY[: STORY.index("    Chain 5")], r"line \d+: .* is missing from the chain block"),
        (STORY[: STORY.index("    7   ,")], "line 17: only 7 of the tree's 16 leaves"),
        (STORY[:200], "line 5: .* cut short"),
        ("", "line 1: is empty"),
        (
            STORY.replace("(NNP Odo)", "(X " * 300),
            "line 5: the tree is over the limit of 200 levels",
        ),
    ],
)
def test_faults_name_the_line(content, message):
    with pytest.raises(InputError, match=f"^a.onf, {message}"):
        read_onf([raw(content, "a.onf")])


def test_paragraph_files():
    assert read_paragraphs([raw("0\r\n2\n2\n\n5\n", "02/wsj_0200.para")]) == {"wsj_0200": [0, 2, 5]}
    with pytest.raises(InputError, match="line 2: 'two' is not a sentence number"):
        read_paragraphs([raw("0\ntwo\n")])
    with pytest.raises(InputError, match=r"^b/x.para: differs from another x.para"):
        read_paragraphs([raw("0", "a/x.para"), raw("1", "b/x.para")])


@pytest.mark.parametrize("name", ["basic", "wrapping", "multi-part", "no-coref"])
def test_the_outside_examples(checks, name):
    path = checks / f"onf/{name}.onf"
    expected = json.loads(path.with_suffix(".expected.json").read_text())
    found = parse_onf(path.read_text(), name)
    assert [[[leaf.word, leaf.label] for leaf in t.leaves()] for t in found.trees] == expected[
        "leaves"
    ]
    assert sorted(map(list, found.links)) == sorted(expected["mentions"])
    assert sorted(map(list, found.names)) == sorted(expected["names"])
    assert cli_json("inspect", path)["mentions"] == len(expected["mentions"])


def subject(phrase):
    return f"(S (NP-SBJ {phrase}) (VP (VBD left)))"


@pytest.mark.parametrize(
    ("phrase", "span", "names", "expected"),
    [
        (
            "(DT The) (NNPS Democrats)",
            (0, 1),
            [("NORP", 1, 1)],
            "the Democrats, person, plural, subject",
        ),
        (
            "(NP (NNP Odo) (NNP Aske)) (PP (IN of) (NP (NNP Marl)))",
            (0, 3),
            [("PERSON", 0, 1)],
            "Odo Aske, person, singular, subject",
        ),
        (
            "(NML (NNP Port) (NNP Averil)) (NNS officials)",
            (0, 1),
            [("GPE", 0, 1)],
            "Port Averil, place, singular, other",
        ),
        (
            "(NNP Port) (NNP Averil) (NNS officials)",
            (0, 1),
            [],
            "Port Averil, other, singular, other",
        ),
        (
            "(NP (DT A) (NN clerk)) (, ,) (NP (NNP Odo) (NNP Aske)) (, ,)",
            (0, 5),
            [("PERSON", 3, 4)],
            "Odo Aske, person, singular, subject",
        ),
        (
            "(NP (PRP$ Its) (NN parent)) (, ,) (NP (NNP Marl) (NNP Corp.))",
            (0, 4),
            [("ORG", 3, 4)],
            "Marl Corp., organization, singular, subject",
        ),
        (
            "(NNP Moody) (POS 's)",
            (0, 1),
            [("ORG", 0, 1)],
            "Moody's, organization, singular, subject",
        ),
        (
            "(NP (NNP Marl) (POS 's)) (CD 747)",
            (0, 1),
            [("ORG", 0, 1)],
            "Marl, organization, singular, possessive",
        ),
        (
            "(NP (NNP Marl) (POS 's)) (CD 747)",
            (0, 2),
            [("ORG", 0, 1)],
            "the 747, other, singular, subject",
        ),
        (
            "(DT the) (NN firm) (NNP Aske) (CC &) (NNP Day)",
            (0, 4),
            [("ORG", 2, 4)],
            "the firm Aske & Day, organization, singular, subject",
        ),
        (
            "(DT the) (NN oil) (CC and) (NN gas) (NN firm)",
            (0, 4),
            [],
            "the oil and gas firm, other, singular, subject",
        ),
        (
            "(NML (NNP Port) (NNP Averil)) (CC and) (NML (NNP Wick) (NNP Hollow))",
            (0, 4),
            [],
            "union",
        ),
        ("(NNP Mr.) (CC and) (NNP Mrs.) (NNP Aske)", (0, 3), [("PERSON", 3, 3)], "union"),
        ("(NNPS Messrs.) (NML (NNP Aske) (CC and) (NNP Day))", (0, 3), [], "union"),
        ("(NP (NNP Marl)) (CONJP (RB as) (RB well) (IN as)) (NP (NNP Teal))", (0, 4), [], "union"),
    ],
)
def test_constructions_of_newspaper_text(phrase, span, names, expected):
    reading = read_onf([raw(onf((subject(phrase), [(1, *span)], names)))])
    (story,) = reading.documents
    found = [
        f"{entity.label}, {entity.type}, {entity.number}, {slot.role}"
        for slot, entity in zip(story.targets(), story.entities.values(), strict=True)
    ]
    assert (found or list(+reading.skipped)) == [expected]


@pytest.mark.parametrize("word", ["x" * 130, "7" * 130])
def test_a_word_that_is_longer_than_its_line(word):
    text = onf((f"(S (NP-SBJ (NNP Odo)) (VP (VBD read) (NP (NN {word}))))", [(1, 0, 0)], []))
    wrapped = text.replace(f"    2   {word}", f"    2  \n    {word}")
    assert wrapped != text
    assert read_onf([raw(wrapped)]).documents[0].text == f"Odo read {word}"


def test_the_genre_comes_from_the_path():
    files = [raw(STORY, "bc/cnn/00/cnn_0001.onf"), raw(STORY, "wsj_0200.onf"), raw(STORY, "a.onf")]
    assert [d.metadata.get("domain") for d in read_onf(files).documents] == ["bc", "nw", None]
