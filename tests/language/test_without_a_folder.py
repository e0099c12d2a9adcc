"""A language that regbench knows only from its corpus's UD tags, and its zeros."""

import random
from collections import Counter

import pytest
import spanish
from helpers import ROOT, SAMPLE, cli, make, raw, texts

from regbench.corpora.checks import check_forms
from regbench.corpora.formats.conll2012.reader import read_conll2012
from regbench.corpora.formats.conllu.reader import read_conllu
from regbench.corpora.formats.jsonl.reader import document_line, read_jsonl
from regbench.discourse import Entity, Prediction
from regbench.errors import InputError
from regbench.evaluation.protocols import PROTOCOLS, count, score_slots
from regbench.generation.filling import generate
from regbench.language.registry import language_for
from regbench.pipeline.config.loading import load_config
from regbench.pipeline.config.project import Project
from regbench.pipeline.config.resolvers import resolvers_of
from regbench.systems.base import load_model, save_model
from regbench.systems.blind import predict_blind

QUICK = {
    "ml-s": {"iterations": 20},
    "ml-l": {"iterations": 20},
    "ranker": {"iterations": 30, "depth": 3, "folds": 2, "passes": 20, "context_models": 1},
}


def read(text):
    return read_conllu([raw(text, "es.conllu")], language=language_for("es"))


@pytest.fixture(scope="module")
def documents():
    return read("".join(map(spanish.document, range(24)))).documents


def values(documents, predictions):
    return count("same", documents, predictions, True).values(PROTOCOLS["same"].metrics)


def test_a_zero_is_a_slot_and_an_entity_has_its_labels_gender(documents):
    text = documents[0]
    assert list(text.entities.values()) == [
        Entity("Lucía", "person", "female", "singular"),
        Entity("la mesa", "object", "female", "singular"),
    ]
    forms = Counter((s.role, s.gold[0].form) for d in documents for s in d.targets())
    assert forms["subject", "empty"] == "".join(map(spanish.document, range(24))).count(".1\t_")
    assert (forms["object", "pronoun"], forms["object", "description"]) == (96, 48)


@pytest.mark.parametrize("seed", range(3))
def test_a_system_is_given_the_same_text_wherever_a_subject_stood_or_if_it_was_dropped(
    seed, documents
):
    other = read("".join(spanish.document(n, random.Random(seed + n)) for n in range(24))).documents
    assert [d.gold_texts() for d in other] != [d.gold_texts() for d in documents]
    assert [d.without_answers() for d in other] == [d.without_answers() for d in documents]


def test_the_answers_score_100_and_a_wrong_zero_costs_every_metric_of_form(documents):
    answers = {key: Prediction(text) for d in documents for key, text in d.gold_texts().items()}
    scored = values(documents, answers)
    assert scored.pop("sed") == 0
    assert {"form_f1", "f1", "bleu"} <= scored.keys()
    assert scored == pytest.approx(dict.fromkeys(scored, 100))
    zeros = sum(not answer.text for answer in answers.values())
    spoken = {key: answer if answer.text else Prediction("él") for key, answer in answers.items()}
    expected = 100 * (1 - zeros / len(answers))
    assert values(documents, spoken)["form_accuracy"] == pytest.approx(expected)
    assert values(documents, spoken)["form_f1"] < 75
    rows = score_slots("same", documents, spoken)
    assert 100 * sum(row["form_correct"] for row in rows) / len(rows) == pytest.approx(expected)


@pytest.mark.parametrize("name", ["rreg-l", "ferreira", "ml-s", "ml-l", "ranker"])
def test_systems_drop_subjects_and_write_the_pronouns_of_training(name, documents, tmp_path):
    system = make(name, QUICK.get(name, {}))
    system.fit(documents[1:], [])
    save_model(system, name, tmp_path / "model")
    system = load_model(type(system), tmp_path / "model")
    written = texts(system, documents[0])
    assert written[:2] == ["Lucía", "la mesa"]
    assert written[2:6] == ["", "la", "", "la"] or name == "ml-s"  # which knows no roles
    predictions = predict_blind(system, documents[:1]).values()
    assert all((p.text == "") == (p.form == "empty") for p in predictions)


def test_a_zero_that_leaves_no_choice_is_counted_under_its_reason():
    def clause(features, relation):
        verb = ("verb", "come", "VERB", features, "", "root", "")
        return spanish.sentence(
            [verb, ("zero", "_", "PRON", "_", "verb", relation, "(e1-person-1)")]
        )

    cases = [("Person=1", "nsubj"), ("VerbForm=Inf", "nsubj"), ("Person=3", "obl:arg")]
    reading = read(spanish.document(0) + "".join(clause(*case) for case in cases))
    reasons = ["first_or_second_person", "subject_of_infinitive", "zero_of_another_role"]
    assert +reading.skipped == dict.fromkeys(reasons, 1)


def test_a_text_without_tags_is_counted_but_not_run_and_an_export_must_name_its_language(documents):
    conll = "#begin document (d); part 0\nd 0 0 Ana (1)\nd 0 1 come -\n\n#end document\n"
    reading = read_conll2012([raw(conll, "d.conll")], language=language_for("es"))
    assert reading.counts["mentions"] == 1
    with pytest.raises(InputError, match="needs the tags of Universal Dependencies"):
        check_forms(reading, ROOT, "es")
    exported = read_jsonl([raw(document_line(documents[0], ""), "a.jsonl")])
    with pytest.raises(InputError, match="texto0 is in es; give the corpus that `language`"):
        check_forms(exported, ROOT, "en")


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("en", "is not English"),
        ("de", "is not German"),
        ("nl", "is not Dutch"),
        ("hu", "is not Hung"),
    ],
)
def test_spanish_is_refused_as_another_language(code, message, tmp_path):
    folder = spanish.write_corpus(tmp_path / "es")
    assert message in cli("inspect", folder, "--language", code).stderr
    assert cli("inspect", folder, "--language", "es").exit_code == 0


@pytest.mark.parametrize("code", ["es", "de", "nl", "hu"])
def test_english_is_refused_as_another_language(code):
    assert " is not " in cli("inspect", SAMPLE / "gum", "--language", code).stderr


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"language": "German"}, "the code of German is de, not German"),
        ({"language": "en-GB"}, "the code of English is en"),
        ({"language": "Spanish"}, "'Spanish' is no language's code"),
        ({"language": "es", "format": "onf"}, "the format onf is only for English"),
        ({"language": "es", "resolvers": ["rules"]}, "the resolver rules knows only English"),
    ],
)
def test_a_faulty_language_is_refused_in_the_config(settings, message):
    with pytest.raises(InputError, match=message):
        load_config(ROOT, [], {"corpora": {"gum": settings}})


def test_what_knows_only_english_says_so_and_does_not_run():
    systems = ["rreg-s", "udel", "hybrid", "plm"]
    project = Project(
        load_config(ROOT, [], {"corpora": {"gum": {"language": "es", "systems": systems}}})
    )
    assert (project.running("gum"), resolvers_of(project, "gum")) == (["rreg-s"], [])
    assert project.why_absent("gum", "udel") == "it knows only English"
    assert "needs a `model`" in project.why_absent("gum", "hybrid")


def test_generate_refuses_a_text_that_is_not_english():
    text = (
        "[[Ana Ruiz]] nació en una aldea del norte, donde sus padres tenían un molino. Después de "
        "estudiar química en la capital, [[Ana Ruiz]] volvió para abrir "
        "la primera farmacia del valle."
    )
    with pytest.raises(InputError, match="is not English"):
        generate(text, make("rreg-s"), parser="none")
