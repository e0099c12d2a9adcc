import csv
import re

import pytest
from helpers import SAMPLE, raw

from regbench.corpora.chains.annotated import Annotated, Span
from regbench.corpora.chains.delexicalise import Options, add_documents
from regbench.corpora.chains.entities import entity_of
from regbench.corpora.chains.ontonotes import annotate
from regbench.corpora.folders import read_files
from regbench.corpora.formats.conllu.reader import annotated_texts, read_conllu
from regbench.corpora.formats.onf.parser import parse_onf
from regbench.corpora.reading import Reading
from regbench.discourse import Word
from regbench.errors import InputError
from regbench.evaluation.unrevealed import revealed_slots
from regbench.language.registry import ENGLISH

NESTED = """# newdoc id = d
1-2\tVenn's\t_\t_\t_\t_\t_\t_\t_\t_
1\tVenn\t_\tPROPN\tNNP\t_\t3\tnmod:poss\t_\tEntity=(2-object(1-person
2\t's\t_\tPART\tPOS\t_\t1\tcase\t_\tEntity=1)
3\tboat\t_\tNOUN\tNN\t_\t4\tnsubj\t_\tEntity=2)
4\tsank\t_\tVERB\tVBD\t_\t0\troot\t_\t_

# newpar
1\tShe\t_\tPRON\tPRP\t_\t2\tnsubj\t_\tEntity=(1-person)
2\traised\t_\tVERB\tVBD\t_\t0\troot\t_\t_
3\tit\t_\tPRON\tPRP\t_\t2\tobj\t_\tEntity=(2-object)|SpaceAfter=No
4\t#\t_\tPUNCT\t.\t_\t2\tpunct\t_\t_
"""


def read(text, **options):
    return read_conllu([raw(text, "a.conllu")], **options)


@pytest.mark.parametrize(
    ("nested", "first"), [("innermost", "Venn's"), ("outermost", "Venn's boat")]
)
def test_nested_mentions(nested, first):
    reading = read(NESTED, nested=nested)
    (document,) = reading.documents
    assert list(document.gold_texts().values()) == [first, "She", "it"]
    assert reading.skipped == {"nested": 1}
    assert document.filled(document.gold_texts()).strip() == "Venn's boat sank She raised it#"
    assert [sentence.paragraph for sentence in document.sentences] == [0, 1]
    assert document.entities["2"].label == "the boat"


def test_gender_can_be_withheld():
    assert read(NESTED).documents[0].entities["1"].gender == "female"
    assert read(NESTED, gender=False).documents[0].entities["1"].gender == "unknown"


def test_a_random_gender_goes_only_to_a_person_who_has_none():
    assert read(NESTED, gender="random").documents == read(NESTED).documents
    unsaid = NESTED.replace("She", "Venn").replace("PRON\tPRP\t_\t2\tn", "PROPN\tNNP\t_\t2\tn")
    (usual,), (dealt,) = (read(unsaid, gender=setting).documents for setting in (True, "random"))
    assert usual.entities["1"].gender == "unknown" and usual.sentences == dealt.sentences
    assert dealt.entities["1"].gender in ("male", "female")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (NESTED[:-9], "line 12: has 8 columns"),
        (NESTED.replace("Entity=2)", "_"), "line 3: the mention of 2 .* does not close"),
        (NESTED.replace("Entity=1)", "Entity=7)"), "line 4: closes a mention of 7"),
        (NESTED[: NESTED.index("2\traised")], "line 9: has a head outside its sentence"),
        ("", "line 1: is empty"),
    ],
)
def test_faults_name_the_line(content, message):
    with pytest.raises(InputError, match=f"^a.conllu, {message}"):
        read(content)


def test_a_byte_order_mark_and_crlf_change_nothing():
    text = (SAMPLE / "gum/dev.conllu").read_text()
    assert read("\ufeff" + text.replace("\n", "\r\n")).documents == read(text).documents


PATTERNS = [
    ("Ada Venn", "Ada Venn"),
    ("Dr. Ada Venn", "Dr. Ada Venn"),
    ("young Ada M. Venn", "Ada M. Venn"),
    ("Ms. Venn", "Ms. Venn"),
    ("Venn", "Venn"),
    ("old Venne", "Venne"),
]


@pytest.mark.parametrize("best", range(len(PATTERNS)))
def test_a_persons_label_follows_the_order_of_section_2_3(best):
    mentions = ["Ada", "young Venn"][: 1 + (best == 4)] + [m for m, _ in reversed(PATTERNS[best:])]
    sentences = [
        [Word(w, " ", "NNP" if w.istitle() else "JJ") for w in m.split()] for m in mentions
    ]
    spans = [
        Span("1", n, 0, len(s), len(s) - 1, "subject", "person") for n, s in enumerate(sentences)
    ]
    assert entity_of(Annotated("d", ENGLISH, sentences), spans, True).label == PATTERNS[best][1]


def chains(text):
    found = {}
    for span in text.spans:
        words = tuple(word.text.replace(" ", "_") for word in text.words(span))
        found.setdefault(span.chain, []).append((span.sentence, span.start, words))
    return sorted(map(sorted, found.values()))


def test_gum_gives_its_texts_back_and_the_same_mentions_as_through_onf(data, checks):
    gum = read_files(data / "gum.tar.xz", lambda name: name.endswith(".conllu"))
    files = {
        f.path.stem: f
        for f in read_files(checks / "onf/gum-as-onf.tar.xz", lambda n: n[-4:] != "para")
    }
    as_onf = [
        (annotate(row["gum_document"], parse_onf(files[row["file"]].text(), ""), ENGLISH), "")
        for row in csv.DictReader(files["index"].text().splitlines(), delimiter="\t")
    ]
    as_conllu = list(annotated_texts(gum, Reading(), ENGLISH))
    assert {t.id: chains(t) for t, _ in as_conllu} == {t.id: chains(t) for t, _ in as_onf}

    direct, through_onf = Reading(), Reading()
    add_documents(direct, as_conllu, Options())
    add_documents(through_onf, as_onf, Options())
    originals = {f.path.stem: " ".join(re.findall("(?m)^# text = (.*)", f.text())) for f in gum}
    assert {d.id: d.filled(d.gold_texts()).strip() for d in direct.documents} == originals
    assert sum(len(revealed_slots(document)) for document in direct.documents) == 927
    assert all(d.filled(d.gold_texts()).strip() == d.text for d in through_onf.documents)
    labels = [
        e.label for d in direct.documents + through_onf.documents for e in d.entities.values()
    ]
    assert all(label and not ENGLISH.pronouns.is_scored(label) for label in labels)

    counts = through_onf.summary()
    names = ("documents", "mentions", "sentences", "tokens")
    assert [counts[name] for name in names] == [108, 11668, 4636, 98363]
    assert counts["references"] + through_onf.skipped.total() == counts["mentions"]
