"""The readers of OpenBoek, the PCC and KorKor, on invented texts and on the real ones."""

import random

import numpy as np
import pytest
from helpers import ROOT, cli, cli_json, make, raw, texts
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict

from regbench.corpora.catalogue import CORPORA
from regbench.corpora.download.fetch import fetch
from regbench.corpora.folders import read_files
from regbench.corpora.formats.conll2012.reader import read_conll2012
from regbench.corpora.formats.korkor.reader import read_korkor
from regbench.corpora.splits.seeded import Shares, fold_documents
from regbench.discourse import Entity, Prediction, Word
from regbench.errors import InputError
from regbench.evaluation.protocols import PROTOCOLS, count, protocol_for
from regbench.features.mentions import targets
from regbench.features.surroundings import tag
from regbench.language.registry import language_for
from regbench.pipeline.config.loading import load_config
from regbench.pipeline.config.project import Project
from regbench.systems.blind import predict_blind

DUTCH, GERMAN, HUNGARIAN = map(language_for, ("nl", "de", "hu"))


def slots(document):
    return [(s.gold[0].text, s.gold[0].form, s.role) for s in document.targets()]


def outline(document):
    return document.filled(dict.fromkeys(document.gold_texts(), "X")).strip()


def dutch(subject="Zij VNW[pers,pron,nomin,vol,3v,ev,fem]", owner="haar VNW[bez,det,stan,vol]"):
    rows = f"""Anna N[eigen,ev,basis,zijd,stan] (TOP(SMAIN* (1)
        kocht WW[pv,verl,ev] * -
        den LID[bep,dat,evmo] (NP* (2
        hoed N[soort,ev,basis,zijd,stan] *))) 2)

        {subject} (TOP(SMAIN* (1)
        legde WW[pv,verl,ev] * -
        hem VNW[pers,pron,obl,vol,3,ev,masc] * (2)
        naast VZ[init] (PP* -
        zich VNW[refl,pron,obl,red,3,getal] *) (1)
        op VZ[init] (PP* -
        {owner} (NP* (1)
        bed N[soort,ev,basis,onz,stan] *)))) -"""
    lines = [
        "\t".join(["A_b", "0", "-", *r.split()]) if r.strip() else "" for r in rows.split("\n")
    ]
    text = "\n".join(["#begin document (A_b); part 000", *lines, "", "#end document"])
    header = "filename\tsentno\tbegin\tend\tgender\tnumber\tcategory\tmentions\n"
    table = f"{header}A_b\t0\t0\t1\tf\tsg\tPER.fic\t{subject}\nA_b\t0\t2\t4\tn\tsg\tOBJ\them\n"
    return [raw(text, "coref/A_b.conll"), raw(table, "features/A_b.tsv")]


def test_dutch_has_roles_by_place_and_pronouns_by_the_gender_of_the_label():
    reading = read_conll2012(dutch(), language=DUTCH)
    (document,) = reading.documents
    assert list(document.entities.values()) == [
        Entity("Anna", "person", "female", "singular"),
        Entity("de hoed", "object", "male", "singular"),
    ]
    assert [role for *_, role in slots(document)] == [*["subject", "object"] * 2, "possessive"]
    assert +reading.skipped == {"reflexive": 1}
    assert texts(make("rreg-s"), document) == ["Anna", "de hoed", "zij", "hem", "haar"]


def test_other_dutch_answers_give_a_system_the_same_text():
    name = "Anna N[eigen,ev,basis,zijd,stan]"
    versions = [dutch(), dutch(name, name), dutch("Hem VNW[pers,pron,obl,vol,3,ev,masc]")]
    first, *others = (read_conll2012(v, language=DUTCH).documents[0] for v in versions)
    assert all(other.without_answers() == first.without_answers() for other in others)


def test_a_table_of_entities_must_fit_its_text():
    text, table = dutch()
    with pytest.raises(InputError, match="line 3: describes a mention that A_b lacks"):
        read_conll2012(
            [text, raw(table.text().replace("2\t4", "1\t4"), table.name)], language=DUTCH
        )


@pytest.fixture(scope="module")
def german_model(data, tmp_path_factory):
    folder = tmp_path_factory.mktemp("german") / "model"
    fetch(GERMAN.spacy_model.name, GERMAN.spacy_model, folder, data)
    return GERMAN.spacy_folder(folder)


def german(model, minister="Er:(1)", place="im:(2 Rathaus:2)", owner="seinem:(1)"):
    sentences = [
        "Der:(1 neue:1 Minister:1) baut das:(2 Rathaus:2) .",
        f"{minister} arbeitet gern {place} .",
        f"Die Stadt spricht mit {owner} Sohn .",
        "Die Bürger warten auf den Plan des:(1 Ministers:1) .",
        "Er:(3 kam:3 .",
        "Er:3 ging:3) .",
    ]
    lines = ["#begin document (__); __"]
    for sentence in sentences:
        for number, (word, _, mark) in enumerate((w.partition(":") for w in sentence.split()), 1):
            lines.append("\t".join([str(number), word, *"_" * 12, mark or "_"]))
        lines.append("")
    file = raw("\n".join([*lines, "#end document"]), "a/maz-1.conll")
    return read_conll2012([file], language=GERMAN, spacy_model=model)


def test_german_labels_and_pronouns_take_the_case_of_the_slot(german_model):
    reading = german(german_model)
    (document,) = reading.documents
    assert (document.id, +reading.skipped) == ("maz-1", {"across_sentences": 1})
    assert [(e.label, e.gender) for e in document.entities.values()] == [
        ("der neue Minister", "male"),
        ("das Rathaus", "neutral"),
    ]
    assert "X arbeitet gern in X." in outline(document)
    assert slots(document)[3][0] == "dem Rathaus"
    assert texts(make("only-name"), document) == [
        *("der neue Minister", "das Rathaus", "der neue Minister", "dem Rathaus"),
        *("des neuen Ministers", "des neuen Ministers"),
    ]
    # No pronoun can follow a noun as its genitive.
    assert texts(make("rreg-s"), document)[2:] == ["er", "ihm", "seinem", "des neuen Ministers"]


def test_other_german_answers_give_a_system_the_same_text(german_model):
    (usual,) = german(german_model).documents
    (other,) = german(german_model, "Dieser:(1)", "in:(2 ihm:2)", "dessen:(1)").documents
    assert other.gold_texts() != usual.gold_texts()
    assert other.without_answers() == usual.without_answers()


HEADER = "id form lemma xpostag upostag feats deprel head sent_id corefhead coreftype"
FIRST = """1 Péter Péter _ PROPN Case=Nom SUBJ 2 1 _ _
    2 jött jön _ VERB Person=3 ROOT 0 1 _ _
    3 . . _ PUNCT _ PUNCT 0 1 _ _"""
ZEROS = """1 Eladta elad _ VERB Person=3 ROOT 0 2 _ _
    1.SUBJ DROP _ _ _ _ SUBJ 1 2 1:1 prs
    2 a a _ DET Definite=Def|PronType=Art DET 3 2 _ _
    3 házát ház _ NOUN Case=Acc|Person[psor]=3 OBJ 1 2 _ _
    3.POSS DROP _ _ _ _ POSS 3 2 2:1.SUBJ prs
    4 . . _ PUNCT _ PUNCT 0 2 _ _"""
SPOKEN = """1 A a _ DET Definite=Def|PronType=Art DET 2 2 _ _
    2 fiú fiú _ NOUN Case=Nom SUBJ 3 2 1:1 coref
    3 eladta elad _ VERB Person=3 ROOT 0 2 _ _
    4 Péter Péter _ PROPN Case=Nom POSS 5 2 2:2 coref
    5 házát ház _ NOUN Case=Acc|Person[psor]=3 OBJ 3 2 _ _
    6 . . _ PUNCT _ PUNCT 0 2 _ _"""
SPOKEN_LATE = """1 Eladta elad _ VERB Person=3 ROOT 0 2 _ _
    2 az a _ DET Definite=Def|PronType=Art DET 4 2 _ _
    3 ő ő _ PRON Person=3|PronType=Prs POSS 4 2 1:1 prs
    4 házát ház _ NOUN Case=Acc|Person[psor]=3 OBJ 1 2 _ _
    5 Péter Péter _ PROPN Case=Nom SUBJ 1 2 1:1 coref
    6 . . _ PUNCT _ PUNCT 0 2 _ _"""


def xtsv(second, name="a.xtsv"):
    lines = "\n".join([HEADER, FIRST, "", second]).split("\n")
    return raw("\n".join("\t".join(line.split()) for line in lines), name)


def hungarian(second):
    """Another file has zeros, as some text of the corpus does."""
    return read_korkor([xtsv(second), xtsv(ZEROS, "b.xtsv")], language=HUNGARIAN)


def test_a_hungarian_system_is_given_the_same_text_whether_or_not_a_slot_is_a_zero():
    zeros, spoken, late = (hungarian(rows).documents[0] for rows in (ZEROS, SPOKEN, SPOKEN_LATE))
    assert outline(zeros) == "X jött. X eladta X házát."
    assert slots(zeros)[1:] == [("", "empty", "subject"), ("", "empty", "possessive")]
    assert slots(spoken)[1:] == [
        ("A fiú", "description", "subject"),
        ("Péter", "name", "possessive"),
    ]
    assert slots(late)[1:] == [("Péter", "name", "subject"), ("ő", "pronoun", "possessive")]
    assert spoken.without_answers() == late.without_answers() == zeros.without_answers()


def test_an_entitys_id_does_not_show_that_its_first_mention_is_a_zero():
    assert all(name.isdecimal() for name in hungarian(ZEROS).documents[0].entities)


def test_the_rules_drop_the_hungarian_pronouns_that_training_drops():
    documents = hungarian(ZEROS).documents
    system = make("rreg-s")
    system.fit(documents[1:], [])
    forms = [prediction.form for prediction in predict_blind(system, documents[:1]).values()]
    assert (protocol_for(documents), forms) == ("form-choice", ["name", "empty", "empty"])


@pytest.mark.parametrize(
    ("link", "reason"),
    [
        ("9:9 prs", "link_to_nowhere"),
        ("1:1 holo", "part_of_its_antecedent"),
        ("_ arb", "without_antecedent"),
    ],
)
def test_a_link_that_is_no_coreference_is_counted_under_its_reason(link, reason):
    assert +hungarian(ZEROS.replace("2:1.SUBJ prs", link)).skipped == {reason: 1}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: text.replace("\t", ","), "line 1: should start with KorKor's header"),
        (lambda text: text[:-8], "line 11: should fill the 11 columns"),
        (lambda text: text + "\n" + text, "line 12: should have its sentence's number"),
        (lambda text: text.replace("SUBJ\t2", "SUBJ\t2,0"), "line 2: should have numbers"),
        (lambda text: "", "line 1: has no words"),
    ],
)
def test_a_faulty_file_of_korkor_is_named_with_its_line(change, message):
    with pytest.raises(InputError, match=message):
        read_korkor([raw(change(xtsv(ZEROS).text()), "a.xtsv")], language=HUNGARIAN)


def test_they_run_only_on_request_and_hungarian_is_scored_by_form():
    names = ["openboek", "pcc", "korkor"]
    assert not set(names) & set(Project(load_config(ROOT, [], {})).corpora)
    project = Project(load_config(ROOT, [], {"only": names}))
    assert [len(project.folds(name)) for name in names] == [5, 5, 5]
    assert [project.format(name).protocol for name in names] == ["same", "same", "form-choice"]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("pcc", {"documents": 176, "tokens": 33182, "mentions": 5528, "mentions_in_chains": 2540}),
        ("korkor", {"documents": 94, "rows": 26487}),
    ],
)
def test_real_corpora_have_the_counts_of_their_files(name, expected, data):
    path = data / f"{name}.tar.xz"
    counts = cli_json("inspect", path, "--language", CORPORA[name].language)
    assert {key: counts[key] for key in expected} == expected
    skipped = sum(n for key, n in counts.items() if key.startswith("skipped_"))
    assert counts["references"] + skipped == counts["mentions"]
    assert "is not Dutch" in cli("inspect", path, "--language", "nl").stderr


def test_real_czech_needs_only_its_code(checks):
    counts = cli_json("inspect", checks / "corefud/czech-faust.tar.xz", "--language", "cs")
    skipped = sum(n for key, n in counts.items() if key.startswith("skipped_"))
    assert (counts["documents"], counts["references"] + skipped) == (48, counts["mentions"])


def answers_score(documents):
    protocol = protocol_for(documents)
    answers = {s.id: Prediction(s.gold[0].text) for d in documents for s in d.targets()}
    scores = count(protocol, documents, answers, labels_from_mentions=True)
    return scores, scores.values(PROTOCOLS[protocol].metrics)


def test_real_openboek_keeps_an_author_in_one_fold_and_is_resampled_in_passages(data):
    files = read_files(data / "openboek.tar.xz")
    reading = read_conll2012(files, by_author=True, language=DUTCH, singletons=False)
    assert [reading.counts[key] for key in ("tokens", "mentions", "mentions_in_chains")] == [
        *(103522, 23633, 16995)
    ]
    tested = [
        fold_documents(reading.documents, Shares(0.1, 0.1, 2, 5), n)["test"] for n in range(1, 6)
    ]
    assert ["Nescio"] * 3 in [[document.group for document in fold] for fold in tested]
    scores, values = answers_score(reading.documents)
    assert 90 < len(scores.groups) < 110
    assert values.pop("sed") == 0
    assert values == pytest.approx(dict.fromkeys(values, 100))


def surroundings(mention):
    before = mention.tokens[mention.index - 1] if mention.index else Word("x")
    return {
        **{f"tag {offset}": tag(mention, offset) for offset in (-2, -1, 1, 2)},
        "place": str(min(mention.index, 5)),
        "spaces": f"{before.space}|{mention.reference.space}",
    }


def test_place_spacing_and_tags_find_real_zeros_no_better_than_the_grammar_does(data):
    documents = read_korkor(read_files(data / "korkor.tar.xz"), language=HUNGARIAN).documents
    assert list(answers_score(documents)[1].values()) == [100, 100]
    mentions = targets(documents)
    is_zero = np.array([mention.gold.form == "empty" for mention in mentions])

    def accuracy(rows):
        groups = [mention.document.id for mention in mentions]
        features = DictVectorizer(sparse=False).fit_transform(rows)
        model = LogisticRegression(max_iter=300)
        guessed = cross_val_predict(model, features, is_zero, groups=groups, cv=GroupKFold(5))
        return (guessed == is_zero).mean()

    # Only some roles have zeros, and a subject is dropped more often in a later clause.
    by_grammar = accuracy([{"role": f"{m.role} {m.index == 0}"} for m in mentions])
    assert accuracy(list(map(surroundings, mentions))) < by_grammar + 0.01
    # The classifier would find a leak: here half of the zeros have no space after them.
    draw = random.Random(1)
    leaky = [
        surroundings(m) | ({"spaces": "||"} if zero and draw.random() < 0.5 else {})
        for m, zero in zip(mentions, is_zero, strict=True)
    ]
    assert accuracy(leaky) > by_grammar + 0.05
