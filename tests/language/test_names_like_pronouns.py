"""US, IT, WHO and the I of Elizabeth I are names, to metrics, readers and systems alike."""

import pytest
from helpers import cli_json, document, make, raw, texts
from msgspec.structs import replace

from regbench.coreference.candidates import find_candidates
from regbench.coreference.matching import head_of
from regbench.corpora.formats.conll2012.reader import read_conll2012
from regbench.discourse import Entity, Expression, Prediction
from regbench.evaluation.metrics import document_counts
from regbench.language.forms import gold_form
from regbench.language.registry import ENGLISH


def one_slot(gold, label, **metadata):
    text = document("[e:s] grew .", e=Entity(label))
    return replace(text.map_references(lambda s: replace(s, gold=(gold,))), metadata=metadata)


def pronoun_counts(text, written):
    counts = document_counts(text, {text.targets()[0].id: Prediction(written)})
    return counts["gold_pronouns"], counts["predicted_pronouns"]


@pytest.mark.parametrize(
    ("gold", "label", "written", "expected"),
    [
        (Expression("US", "name"), "America", "us", (0, 0)),
        (Expression("US"), "America", "it", (0, 1)),
        (Expression("it", "pronoun"), "America", "US", (1, 0)),
        (Expression("the country"), "US", "us", (0, 0)),
        (Expression("Them", "name"), "the band", "Them", (0, 0)),
        (Expression("IT", "pronoun"), "the mill", "it", (1, 1)),
        (Expression("Ada", "name"), "Ada", "SHE", (0, 1)),
    ],
)
def test_the_metrics_tell_a_name_from_a_pronoun(gold, label, written, expected):
    assert pronoun_counts(one_slot(gold, label), written) == expected


def test_webnlg_is_scored_as_its_published_scorer_does():
    assert pronoun_counts(one_slot(Expression("US", "name"), "America", triples=""), "US") == (1, 1)


def test_pairs_keep_their_capitals_until_pronouns_are_counted(tmp_path):
    (tmp_path / "pairs.csv").write_text("gold,prediction\nUS,America\nShe,she\n")
    assert cli_json("score", tmp_path / "pairs.csv")["f1"] == 100


def test_a_form_is_read_from_the_words_as_written():
    assert [gold_form(Expression(text), ENGLISH) for text in ("IT", "It")] == ["name", "pronoun"]


@pytest.mark.parametrize("name", ["US", "IT", "WHO", "Elizabeth I"])
def test_a_reader_without_tags_makes_a_slot_of_the_name(name):
    words = name.split()
    marks = ["(1)"] if len(words) == 1 else ["(1", "1)"]
    rest = [(word, "-") for word in "was in the news , and".split()]
    rows = [*zip(words, marks, strict=True), *rest, ("it", "(1)"), ("grew", "-"), (".", "-")]
    body = "".join(f"d 0 {n} {word} {mark}\n" for n, (word, mark) in enumerate(rows))
    file = raw(f"#begin document (d); part 0\n{body}\n#end document\n", "d.conll")
    (text,) = read_conll2012([file]).documents
    assert [slot.gold[0] for slot in text.targets()] == [
        Expression(name, "name"),
        Expression("it", "pronoun"),
    ]
    assert [entity.label for entity in text.entities.values()] == [name]


def test_the_resolvers_find_names():
    sentence = tuple("Then the WHO questioned IT about Elizabeth I , who had it .".split())
    (found,) = find_candidates([(sentence,)], None)
    assert [(" ".join(sentence[slice(*c.span)]), c.phrase.kind) for c in found] == [
        ("the WHO", "name"),
        ("IT", "name"),
        ("Elizabeth I", "name"),
        ("who", "wh"),
        ("it", "personal"),
    ]
    assert head_of((1, 3), sentence) == 2


def test_the_rules_learn_no_pronoun_from_a_name():
    staff = Entity("the IT staff", "organization", "neutral", "plural")
    text = document("[staff:s:IT] came . [staff:s:IT] left .", staff=staff)
    system = make("rreg-s")
    system.fit([text], [])
    assert texts(system, text) == ["the IT staff", "they"]
