import pytest
from helpers import cli, cli_json
from standoff import read, shown, text_of, webanno

from regbench.discourse import Word
from regbench.errors import InputError


def tsv(text):
    """Rows are written with spaces, and ~ is an empty cell."""
    lines = map(str.strip, text.strip().split("\n"))
    rows = (s if s.startswith("#") else "\t".join(s.split()).replace("~", "") for s in lines)
    return {"d.tsv": "\n".join(["#FORMAT=WebAnno TSV 3.3", *rows])}


RELATIONS = r"""
    #T_SP=webanno.custom.Referent|entity|note
    #T_SP=webanno.custom.Frame|ROLE_webanno.custom.Frame:roles_Link|webanno.custom.Referent
    #T_RL=webanno.custom.Coref|type|BT_webanno.custom.Referent

    #Sentence.id=s1
    #Text=Ann sold
    #Text=her boat.
    1-1 0-3 Ann person a\|b\[7\] _ _ ana 1-3[2_0]
    1-2 4-8 sold _ _ seller;goods 1-1;1-3[1] _ _
    1-3 9-12 her object[1]|person[2] *[1]|*[2] _ _ bridge|ana 2-1[3_1]|2-5[0_2]
    1-4 13-17 boat object[1] *[1] _ _ _ _
    1-5 17-18 . _ _ _ _ _ _

    #Text=The mast fell on her\t.
    2-1 20-23 The object[3] *[3] _ _ _ _
    2-2 24-28 mast object[3] *[3] _ _ _ _
    2-3 29-33 fell _ *[4] _ _ _ _
    2-4 34-36 on _ _ _ _ _ _ _ _
    2-5 37-40 her person * _ _ _ _
    2-6 41-42 . _ _ _ _ _ _
"""
CHAINS = """
    #T_SP=de.tudarmstadt.ukp.dkpro.core.api.lexmorph.type.pos.POS|PosValue|coarseValue
    #T_SP=de.tudarmstadt.ukp.dkpro.core.api.ner.type.NamedEntity|identifier|value
    #T_CH=de.tudarmstadt.ukp.dkpro.core.api.coref.type.CoreferenceLink|referenceType|referenceRelation

    #Text=\N{ROWBOAT}Oslo-based firms love it.
    1-1 0-12 \N{ROWBOAT}Oslo-based JJ * _ _ _ _
    1-1.1 2-6 Oslo _ _ * LOC nam[1] anaphoric->1-1
    1-1.2 2-4 Os _ _ _ _ *[2] *->2-1
    1-2 13-18 firms * NOUN _ _ _ _
    1-2.1 18-18 ~ _ _ _ _ *[2] *->2-2
    1-3 19-23 love VBP * _ _ _ _
    1-4 24-26 it PRP * _ _ pron[1] bridging->1-2
    1-5 26-27 . . * _ _ *[3] *->3-1

    #Text=The port grew.
    2-1 28-31 The DT * _ _ *[1]|*[3] *->1-3|*->3-1
    2-2 32-36 port NN * _ _ *[1] *->1-3
    2-3 37-41 grew VBD * _ _ _ _
    2-4 41-42 . . * _ _ _ _
"""
STORY = "[1 Ann] sang \N{ROWBOAT}, in a café.\nThen [1 she] left."


@pytest.mark.parametrize("name", ["Coref", "Relation"])
def test_relations_between_stacked_spans(name):
    reading = read("webanno", tsv(RELATIONS.replace("Coref", name)))
    (document,) = reading.documents
    assert shown(document) == "[1 Ann] sold [1 her] boat.\n[2 The mast] fell on [1 her]."
    assert [entity.type for entity in document.entities.values()] == ["person", "object"]
    assert [sentence.paragraph for sentence in document.sentences] == [0, 0]
    assert reading.skipped == {"nested": 1, "half_deleted": 1}
    assert (reading.counts["entities"], reading.counts["links_that_are_not_coreference"]) == (4, 1)


def test_chains_with_sub_tokens_tags_and_names():
    reading = read("webanno", tsv(CHAINS))
    (document,) = reading.documents
    assert shown(document) == "\N{ROWBOAT}[1 Oslo]-based firms love [1 it].\n[2 The port] grew."
    assert document.entities[document.targets()[0].entity].type == "place"
    tags = {token.text: token.tag for token in document.tokens() if isinstance(token, Word)}
    assert (tags["firms"], tags["love"], tags["grew"]) == ("NNS", "VBP", "VBD")
    assert reading.skipped == {"part_of_word": 1, "zero": 1, "across_sentences": 1}


def test_relations_may_join_bare_tokens():
    files = tsv("""
        #T_RL=webanno.custom.Coreference|BT_de.tudarmstadt.ukp.dkpro.core.api.segmentation.type.Token
        1-1 0-3 Ann _
        1-2 4-8 hurt _
        1-3 9-16 herself 1-1""")
    assert text_of("webanno", files) == "[1 Ann] hurt [1 herself]"


def test_a_wider_gap_between_sentences_is_a_paragraph():
    (document,) = read("webanno", webanno(f"{STORY}\n\nIt was late.\nSo it was.")).documents
    assert [sentence.paragraph for sentence in document.sentences] == [0, 0, 1, 1]


def test_escapes_in_the_text_and_in_the_tokens_of_earlier_versions():
    (text,) = webanno("[1 Ann] wrote a_b \\ to [1 herself].").values()
    text = text.replace("a_b \\", r"a_b \\").replace("\ta_b", "\ta\\_b")
    expected = "[1 Ann] wrote a_b \\ to [1 herself]."
    assert text_of("webanno", {"d.tsv": text}) == expected
    assert text_of("webanno", {"d.tsv": text.replace("=Ann", r"=\u0041nn")}) == expected


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\t\n", "\n").replace("\n\n", "\n"),
        lambda text: text.replace("#Text=Ann", '"#Text=Ann').replace("café.\n", 'café."\t\t\t\n'),
    ],
    ids=["Windows", "UTF-16", "trimmed", "spreadsheet"],
)
def test_a_file_as_it_may_be_saved(saved):
    assert text_of("webanno", {"d.tsv": saved(webanno(STORY)["d.tsv"])}) == STORY


def test_joined_files_are_documents_of_their_own():
    both = webanno(STORY)["d.tsv"] + tsv(RELATIONS)["d.tsv"]
    assert [d.id for d in read("webanno", {"d.tsv": both}).documents] == ["d", "d-2"]


def test_an_exported_project_gives_each_document_once(tmp_path):
    def add(name, marked):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(webanno(marked)["d.tsv"])

    other = STORY.replace("a café", "[2 a café]")
    add("annotation/a.txt/kim.tsv", other)
    add("curation/a.txt/CURATION_USER.tsv", STORY)
    add("annotation/b.txt/kim.tsv", STORY)
    add("annotation/b.txt/INITIAL_CAS.tsv", "Ann sang.")
    counts = cli_json("inspect", tmp_path)
    assert (counts["documents"], counts["mentions"]) == (2, 4)
    assert counts["skipped_file_before_curation"] == counts["skipped_file_without_annotation"] == 1
    add("annotation/b.txt/lee.tsv", other)
    assert "lee.tsv, line 1: annotates b otherwise than" in cli("inspect", tmp_path).stderr


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (RELATIONS.replace("2-5[0_2]", "2-4[0_2]"), "line 11: has a relation with the span 2-4"),
        (RELATIONS.replace("2-5[0_2]", "her"), "line 11: 'her' should be where a relation starts"),
        (RELATIONS.replace("Coref|", "Link|").replace("ana", "x"), "only links of the types x, br"),
        (CHAINS.replace("->1-1", ""), "line 8: 'anaphoric' should be a link of a chain"),
        (CHAINS.replace("2-6 Oslo", "2-6 Rome"), "line 8: 'Rome' is no part of the token"),
        (
            CHAINS.replace("VBP * _", "VBP *"),
            "line 12: has 8 columns, where the #T_ lines declare 9",
        ),
        (CHAINS.replace("1-3 19", "3-Jan 19"), "line 12: '3-Jan.* should start with a token's"),
        (CHAINS.replace("1-3 19", "1-4 19"), "line 12: is token 1-4, where 1-3 is due"),
        (CHAINS.partition("2-3 37")[0], "line 16: .* is the file cut short"),
    ],
    ids=range(9),
)
def test_refusals(text, message):
    with pytest.raises(InputError, match=message):
        read("webanno", tsv(text))


def test_an_earlier_version_is_refused():
    with pytest.raises(InputError, match=r"d\.tsv, line 1: .* export it as WebAnno TSV v3"):
        read("webanno", {"d.tsv": " # webanno.custom.Span | value\n#id=1\n#text=Hi\n1-1\tHi\tO\n"})
