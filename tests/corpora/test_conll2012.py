import csv
import io
import re
import tarfile
from pathlib import PurePosixPath

import pytest
from helpers import cli, raw

from regbench.corpora.chains.ontonotes import annotate
from regbench.corpora.folders import read_files
from regbench.corpora.formats.conll2012.parser import parse_conll2012
from regbench.corpora.formats.conll2012.reader import read_conll2012
from regbench.corpora.formats.onf.parser import parse_onf
from regbench.corpora.formats.onf.reader import read_onf
from regbench.discourse import Reference
from regbench.errors import InputError
from regbench.language.registry import ENGLISH

STORY = """#begin document (nw/wsj/02/wsj_0200); part 000
x 0 0 Ada NNP (TOP(S(NP* - - - - (PERSON* (0
x 0 1 Venn NNP *) - - - - *) 0)
x 0 2 sold VBD (VP* - - - - * -
x 0 3 her PRP$ (NP* - - - - * (1|(0)
x 0 4 boat NN *)) - - - - * 1)
x 0 5 . . *)) - - - - * -

#end document
#begin document (nw/wsj/02/wsj_0200); part 001
x 1 0 Marl NNP (TOP(S(NP*) - - - - (ORG) (0)
x 1 1 sold VBD (VP* - - - - * -
x 1 2 itself PRP (NP*)) - - - - * (0)
x 1 3 . . *)) - - - - * -

#end document
"""


def read(text, **options):
    return read_conll2012([raw(text, "a.conll")], **options)


def described(document):
    return [
        (s.gold[0].text, s.gold[0].form, s.role, (e := document.entities[s.entity]).label, e.type)
        for s in document.targets()
    ]


@pytest.mark.parametrize(
    "text",
    [
        STORY,
        re.sub(r"(?m)^x.*", lambda line: line[0].replace(" ", "\t"), STORY),
        re.sub(r"(?m)^x.*", lambda line: line[0].replace(" ", "\t").removesuffix("\t-"), STORY),
        re.sub(r"(?m) \(TOP\S* | \S*\*\S* (?=- - -)", " - ", STORY),
    ],
    ids=["spaces", "tabs", "no dashes", "no trees"],
)
def test_parts_are_joined_and_keep_their_own_chains(text):
    (document,) = read(text).documents
    assert (document.id, document.metadata) == ("wsj_0200", {"domain": "nw"})
    assert described(document) == [
        ("Ada Venn", "name", "subject", "Ada Venn", "person"),
        ("her", "pronoun", "possessive", "Ada Venn", "person"),
        ("Marl", "name", "subject", "Marl", "organization"),
        ("itself", "pronoun", "object", "Marl", "organization"),
    ]


def test_other_genres_keep_their_path_as_id_and_can_be_passed_over():
    both = STORY + STORY.replace("nw/wsj/02/wsj_0200", "bc/cnn/00/cnn_0001")
    assert [(d.id, d.metadata["domain"]) for d in read(both).documents] == [
        ("wsj_0200", "nw"),
        ("bc/cnn/00/cnn_0001", "bc"),
    ]
    assert read(both, wsj_only=True).skipped["document_outside_wsj"] == 1
    assert [d.id for d in read(both, choose=lambda ids: ids[-1:]).documents] == ["wsj_0200"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (STORY.removesuffix("#end document\n"), "line 10: .* cut short"),
        (STORY.replace("* 1)", "* -"), "line 5: opens a mention of 1 that is never closed"),
        (STORY.replace("x 0 4 boat", "\nx 0 4 boat"), "line 5: the mention of 1 .* its sentence"),
        (STORY.replace("* 1)", "* 7)"), "line 6: closes a mention of 7"),
        (STORY.replace("* 1)", "*"), "line 6: the last column should be coreference"),
        (STORY.replace("(VP*", "(VP(VP*"), "line 2: the tree is unbalanced"),
        (STORY.replace("part 001", "part 000"), "line 10: repeats part 0"),
        (STORY.partition("\n")[2], "line 1: has words that come after no line"),
        ("# only a comment", "line 1: is not CoNLL-2012"),
        (re.sub(r"(x \d \d) \S+", r"\1 [WORD]", STORY), "line 1: .* placeholders"),
        ("", "line 1: is empty"),
    ],
    ids=range(11),
)
def test_faults_name_the_line(text, message):
    with pytest.raises(InputError, match=f"^a.conll, {message}"):
        read(text)


def bare(*sentences):
    """As LitBank has it. A token is its word, and after a slash its brackets."""
    lines = ["#begin document (tale); part 0"]
    for sentence in sentences:
        for number, token in enumerate(sentence.split()):
            word, _, brackets = token.partition("/")
            lines.append("\t".join(["tale", "0", str(number), word, *"_" * 8, brackets]))
        lines.append("")
    return "\n".join([*lines, "#end document\n"])


TALE = bare("The/(1 Heron/1) left the/(2 old quay of Marl/2) .", "It/(1) left .")
QUOTING = bare('Eva/(1) cried , " Stop ; now ! "', "She/(1) left .", "Yes", "Yes")


def as_a_spreadsheet(text, quoting):
    rows = [line.split("\t") for line in text.splitlines()]
    stream = io.StringIO()
    writer = csv.writer(stream, delimiter="\t", quoting=quoting)
    writer.writerows(row + [""] * (13 - len(row)) for row in rows)
    return stream.getvalue()


@pytest.mark.parametrize(
    "saved",
    [
        as_a_spreadsheet(QUOTING, csv.QUOTE_MINIMAL).replace("\t,\t", '\t","\t'),
        as_a_spreadsheet(QUOTING, csv.QUOTE_ALL),
        QUOTING.replace("\n\n", "\n"),
        f"Converted.\n{QUOTING}1 document\n",
    ],
    ids=["some cells quoted", "all cells quoted", "no blank lines", "lines around a document"],
)
def test_a_file_that_other_programs_have_handled(saved):
    (document,) = read(QUOTING).documents
    assert len(document.sentences) == 4 and document.text.count('"') == 2
    assert read(saved).documents == [document]


MENTIONS = (
    "MENTION\tT1\t0\t0\t0\t1\tThe Heron\tVEH\tNOM\n"
    "MENTION\tT2\t0\t3\t0\t7\tthe old quay of Marl\tFAC\tNOM\n"
    "MENTION\tT3\t1\t0\t1\t0\tIt\tVEH\tPRON\n"
    "COREF\tT1\tHeron-1\n"
)


def test_litbanks_own_types_and_forms_are_taken():
    (document,) = read_conll2012([raw(TALE, "tale.conll"), raw(MENTIONS, "tale.ann")]).documents
    assert described(document) == [
        ("The Heron", "description", "subject", "the Heron", "object"),
        ("the old quay of Marl", "description", "object", "the old quay", "place"),
        ("It", "pronoun", "subject", "the Heron", "object"),
    ]


@pytest.mark.parametrize(
    ("mentions", "message"),
    [
        (MENTIONS.replace("0\t7", "0\t6"), "line 2: describes a mention that tale lacks"),
        (MENTIONS.partition("MENTION\tT3")[0], "line 2: lacks 1 of the mentions"),
        (MENTIONS.replace("PRON", "PR"), "line 3: should give"),
    ],
)
def test_an_ann_file_must_fit_its_text(mentions, message):
    with pytest.raises(InputError, match=f"^tale.ann, {message}"):
        read_conll2012([raw(TALE, "tale.conll"), raw(mentions, "tale.ann")])


@pytest.fixture(params=["rules", "spacy"])
def model(request, tmp_path):
    if request.param == "rules":
        return None
    with tarfile.open(request.getfixturevalue("data") / "en_core_web_sm.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path / ENGLISH.spacy_model.folder


def test_what_a_system_sees_does_not_depend_on_the_answers(model):
    def seen(subject, owner, target):
        text = bare("Odo/(1) came .", f"{subject} sold {owner} boat to {target} .")
        (document,) = read(text, spacy_model=model).documents
        tokens = document.without_answers().sentences[1].tokens
        return tokens, [(t.role, t.attributes) for t in tokens if isinstance(t, Reference)]

    tokens, roles = seen("He/(1)", "his/(1)", "himself/(1)")
    assert roles == [("subject", {}), ("possessive", {"case": "genitive"}), ("object", {})]
    assert seen("Odo/(1)", "Odo/(1) 's", "the/(1 man/1)")[0] == tokens
    assert seen("His/(1)", "he/(1)", "his/(1)")[0] == tokens


def test_inspect_says_what_it_did_without_a_model(tmp_path):
    (tmp_path / "tale.conll").write_text(TALE)
    assert "--spacy-model" in cli("inspect", tmp_path).stderr
    result = cli("inspect", tmp_path, "--spacy-model", tmp_path / "none")
    assert (result.exit_code, "cannot be loaded as a spaCy model" in result.stderr) == (1, True)


def test_the_counts_of_litbank(data):
    files = read_files(data / "litbank.tar.xz")
    parts = [part for f in files if f.name.endswith(".conll") for part in parse_conll2012(f)]
    tokens = sum(len(rows) for part in parts for rows in part.sentences)
    assert (len(parts), sum(len(part.links) for part in parts), tokens) == (100, 29103, 210532)
    names = {part.document for part in parts[::10]}
    reading = read_conll2012(file for file in files if file.path.stem in names)
    assert len(reading.documents) == 10
    assert reading.summary()["references"] + reading.skipped.total() == reading.counts["mentions"]


def as_conll2012(name, onf):
    """As the shared task made its files: no traces, and no function tags."""
    text = annotate(name, onf, ENGLISH)
    lines = [f"#begin document (nw/wsj/{name[4:6]}/{name}); part 000"]
    for number, tree in enumerate(onf.trees):
        leaves = [leaf for leaf in tree.leaves() if leaf.label != "-NONE-"]

        def written(node):
            if node.word:
                return "" if node.label == "-NONE-" else "*"
            inside = "".join(map(written, node.children))
            return inside and f"({node.category}{inside})"

        pieces = re.findall(r"[^*)]*\*\)*", written(tree))
        spans = [span for span in text.spans if span.sentence == number]
        for index, (leaf, piece) in enumerate(zip(leaves, pieces, strict=True)):
            cell = [f"{s.chain[2:]})" for s in spans if s.start < index == s.end - 1]
            cell += [f"({s.chain[2:]}" for s in spans if s.start == index < s.end - 1]
            cell += [f"({s.chain[2:]})" for s in spans if s.start == index == s.end - 1]
            names = [n for n in onf.names if n.sentence == number]
            named = "".join(f"({n.type}" for n in names if n.first == leaf.start) + "*"
            named += "".join(")" for n in names if n.last == leaf.start)
            columns = [leaf.word, leaf.label, piece, "- - - -", named, "|".join(cell) or "-"]
            lines.append(f"x 0 {index} {' '.join(columns)}")
        lines.append("")
    return raw("\n".join([*lines, "#end document"]), f"{name}.v4_gold_conll")


def test_both_routes_to_the_wsj_give_the_same_slots(checks):
    files = read_files(checks / "onf/gum-as-onf.tar.xz", lambda name: name.endswith(".onf"))[::9]
    converted = [
        as_conll2012(PurePosixPath(file.name).stem, parse_onf(file.data.decode(), ""))
        for file in files
    ]
    pairs = []
    for ours, theirs in zip(
        read_conll2012(converted).documents, read_onf(files).documents, strict=True
    ):
        assert (ours.id, ours.metadata) == (theirs.id, theirs.metadata)
        assert (ours.gold_texts(), ours.entities) == (theirs.gold_texts(), theirs.entities)
        pairs += zip(ours.targets(), theirs.targets(), strict=True)
    assert sum(ours.role == theirs.role for ours, theirs in pairs) > 0.95 * len(pairs)
