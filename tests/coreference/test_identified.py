"""Whether a slot's resolved chain names the right entity, and no other."""

import pytest
from control_texts import control_text
from helpers import SAMPLE, document, read_splits

from regbench import Entity, Prediction
from regbench.coreference.finished_texts import finish, words_in
from regbench.coreference.identification import are_identified
from regbench.coreference.naming import Names, wording_of
from regbench.coreference.registry import RESOLVERS
from regbench.coreference.resolver import new_resolver, words_of
from regbench.coreference.scoring import count_run
from regbench.corpora.folders import read_files
from regbench.corpora.formats.registry import FORMATS
from regbench.evaluation.coreference import RESOLVER_METRICS

CAST = document(
    "[Ada_Venn:s] met [Bo_Venn:o] , [Cy_Lind:o] and [the_old_dog:o] by [the_Osk_River:o] in "
    "[the_United_States:o] . [the_United_States:s:US] hired [Ada_Venn:o:the captain] ."
)
PAIR = document("[Ada:s] met [Bo:o] in Oslo . Then [Ada:s:she] paid [Bo:o:him] . Prices rose .")


@pytest.mark.parametrize(
    ("written", "label"),
    [
        ("Ada Venn's", "ada venn"),
        ("Ada", "ada venn"),
        ("Dr. Lind", "cy lind"),
        ("Lind himself", "cy lind"),
        ("the sailor Cy Lind", "cy lind"),
        ("the U.S.", "united states"),  # as the author has it
        ("US", "united states"),
        ("the Osk", "osk river"),
        ("his dog", "old dog"),
        ("Venn", None),  # there are two
        ("Eve Lind", None),
        ("Lind Lind", None),
        ("Cy Lind's hat", None),
        ("the River", None),
        ("the old", None),
        ("the captain", None),  # the author's description is no name
        ("us", None),
        ("she herself", None),
    ],
)
def test_what_names_an_entity(written, label):
    wording = wording_of(tuple(words_in(written)))
    assert (wording and Names(CAST).named(wording)) == (label and tuple(label.split()))


def identified(story, texts, *chains):
    """A chain is given as its words, each of which occurs once."""
    written = zip(story.targets(), texts, strict=True)
    finished = finish(story, {slot.id: Prediction(text) for slot, text in written})
    places = {word: (n, n + 1) for n, word in enumerate(words_of(finished.text))}
    linked = [[places[word] for word in chain.split()] for chain in chains]
    return sum(are_identified(finished, linked, Names(story)))


@pytest.mark.parametrize(
    ("texts", "chains", "count"),
    [
        ("Ada Bo she him", ["Ada she", "Bo him"], 4),
        ("Ada Bo she him", [], 2),  # a name needs no link
        ("Ada Bo she him", ["Ada him", "Bo she"], 2),
        ("Ada Bo she him", ["Ada Bo she him"], 0),
        ("Ada Bo she him", ["Ada she Oslo", "Bo him"], 2),  # a name that has no slot
        ("Ada Bo she him", ["Ada she Prices", "Bo him"], 4),  # this capital opens a sentence
        ("Her his she him", ["Her she", "his him"], 0),
        ("Zed Kip she him", ["Zed she", "Kip him"], 0),
        ("Bo Ada she him", ["Bo she", "Ada him"], 0),
        ("Ada Bo Zed him", ["Ada Zed", "Bo him"], 2),
        ("Ada Bo _ him", ["Bo him"], 3),
    ],
)
def test_a_chain_must_name_its_entity_and_no_other(texts, chains, count):
    assert identified(PAIR, texts.split(), *chains) == count


def test_entities_with_one_label_cannot_be_told_apart():
    story = document("[a:s] met [b:o] .", a=Entity("Byron"), b=Entity("Byron"))
    assert sum(are_identified(finish(story), [[(0, 1), (2, 3)]], Names(story))) == 2


def test_only_a_slot_that_the_author_left_empty_too_is_not_counted():
    story = document("[Ada:s] came and [Ada:s:_] left . [Ada:s:She] slept .")
    silent = finish(story, {slot.id: Prediction("") for slot in story.targets()})
    assert len(silent.targets) == len(finish(story).targets) == 2


def test_slots_inside_an_expression_are_not_counted():
    for story in read_splits("grec", SAMPLE / "grec-neg")["test"]:
        finished = finish(story)
        written = [slot for slot in story.targets() if slot.gold[0].text != "_"]
        assert sum(are_identified(finished, finished.chains, Names(story))) == len(written)


def scores_of_controls(documents):
    resolver, scores = new_resolver(RESOLVERS["rules"].target), {}
    for control in ("originals", "pronouns", "invented"):
        texts = {d.id: control_text(d, control) for d in documents}
        chains = dict(zip(texts, resolver.resolve([t.text for t in texts.values()]), strict=True))
        counts, by_slot = count_run(documents, texts, {"rules": chains, "again": chains})
        scores[control] = counts.values(RESOLVER_METRICS)
        assert 100 * sum(by_slot.values()) / len(by_slot) == pytest.approx(
            scores[control]["identified"]
        )
    return scores


def assert_only_cra_is_fooled(scores, by):
    assert scores["originals"]["identified"] > 45
    assert max(scores[control]["identified"] for control in ("pronouns", "invented")) < 5
    assert scores[by]["cra"] > scores["originals"]["cra"]


@pytest.mark.xdist_group("grec")
def test_pronouns_and_invented_names_identify_nobody_in_grec_msr(grec_msr):
    assert_only_cra_is_fooled(scores_of_controls(grec_msr["dev"][::3]), by="pronouns")


def test_pronouns_and_invented_names_identify_nobody_in_gum(data):
    conllu = FORMATS["conllu"]
    dev = conllu.split(read_files(data / "gum.tar.xz", conllu.wanted))["dev"]
    assert_only_cra_is_fooled(scores_of_controls(conllu.read(dev).documents[::2]), by="invented")
