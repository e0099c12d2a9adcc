"""From a system's predictions to its finished text, the resolvers' chains, and their score."""

import random
from statistics import fmean

import numpy as np
import pytest
from helpers import SAMPLE, document, read_splits

from regbench import InputError, Prediction, Resolver
from regbench.coreference.candidates import find_candidates
from regbench.coreference.conll import Part, format_conll
from regbench.coreference.finished_texts import finish
from regbench.coreference.matching import score_text
from regbench.coreference.registry import RESOLVERS
from regbench.coreference.resolver import checked_chains, new_resolver, words_of
from regbench.coreference.scoring import ChainScores, count_run, read_chains
from regbench.corpora.catalogue import known_corpus
from regbench.evaluation.coreference import RESOLVER_METRICS
from regbench.evaluation.results import Comparison, Result
from regbench.evaluation.scores import Scores
from regbench.report.section import Section
from regbench.report.tables.ranks import rank_blocks

STORY = document(
    "[Ada_Venn:s] crossed a bridge . It was old . [Ada_Venn:s:She] lost [Ada_Venn:p:her] hat and "
    "[Ada_Venn:s:_] left ."
)
ADA = [(0, 2), (10, 11), (12, 13)]


class LinksEverything(Resolver):
    def resolve(self, texts):
        return [[[c.span for c in candidates]] for candidates in find_candidates(texts, None)]


def filled(story, *texts):
    return finish(story, {s.id: Prediction(t) for s, t in zip(story.targets(), texts, strict=True)})


def spelt(text, chains):
    return [[" ".join(words_of(text)[slice(*mention)]) for mention in chain] for chain in chains]


def mean_cra(resolver, finished):
    resolved = resolver.resolve([item.text for item in finished])
    return fmean(scores["cra"] for scores in map(score_text, finished, resolved) if scores)


def test_a_finished_text_has_the_systems_words_and_the_true_chains():
    assert finish(STORY).chains == [ADA]
    finished = filled(STORY, "ada venn", "the captain", "venn 's", "she")
    assert " ".join(finished.text[2]) == "The captain lost Venn 's hat and she left ."
    assert spelt(finished.text, finished.chains) == [["Ada Venn", "The captain", "Venn 's", "she"]]


def test_leaving_a_reference_out_costs_unless_the_author_did():
    assert score_text(filled(STORY, "Ada Venn", "she", "her", ""), [ADA])["cra"] == 100
    dropped = filled(STORY, "Ada Venn", "she", "", "_")
    assert score_text(dropped, [ADA[:2]])["muc_recall"] == 50
    assert score_text(filled(STORY, "", "", "", ""), [])["cra"] == 0


def test_a_slot_inside_an_expression_is_a_mention_too():
    originals = list(map(finish, read_splits("grec", SAMPLE / "grec-neg")["test"]))
    for finished in originals:
        assert score_text(finished, finished.chains)["cra"] == pytest.approx(100)
    mentions = [mention for chain in originals[0].chains for mention in chain]
    assert any(a == c and b < d for a, b in mentions for c, d in mentions)


@pytest.mark.parametrize(
    ("chains", "recall", "precision"),
    [
        ([ADA, [(3, 5), (6, 7)]], 100, 100),  # a chain that touches no slot is not scored
        ([[*ADA, (6, 7)]], 100, 200 / 3),  # but one that does is scored whole
        ([[(1, 2), *ADA[1:]]], 100, 100),  # the head is enough
        ([[*ADA, (0, 1)]], 100, 100),  # a further mention inside a slot
        ([[*ADA[:2], (12, 14)]], 50, 50),  # "her hat" is not "her"
        ([ADA[:2], ADA[2:]], 50, 100),
    ],
)
def test_which_of_a_resolvers_mentions_count(chains, recall, precision):
    scores = score_text(finish(STORY), chains)
    assert (scores["muc_recall"], scores["muc_precision"]) == pytest.approx((recall, precision))


def test_singletons_change_nothing():
    assert score_text(finish(STORY), [ADA[:2], ADA[2:]]) == score_text(finish(STORY), [ADA[:2]])
    assert score_text(finish(document("[Ada:s] left .")), [[(0, 1)]]) is None


def test_the_rules_use_names_gender_and_what_a_thing_is_said_to_be():
    sentences = [
        "Mrs. Ada Venn is with Mr. Bo Lind .",
        "He has her hat .",
        "Lind is in Norway .",
        "Mount Osk is a volcano .",
        "Venn is on the volcano .",
    ]
    text = tuple(tuple(sentence.split()) for sentence in sentences)
    (chains,) = new_resolver(RESOLVERS["rules"].target).resolve([text])
    assert spelt(text, chains) == [
        ["Mrs. Ada Venn", "her", "Venn"],
        ["Mr. Bo Lind", "He", "Lind"],
        ["Mount Osk", "the volcano"],
    ]


@pytest.mark.parametrize("meant", [0, 1])
def test_the_learned_resolver_learns_whom_a_pronoun_means(tmp_path, meant):
    seeded = random.Random(1)

    def story():
        names = seeded.sample(["Ada", "Bea", "Cleo", "Dot", "Eve", "Fay"], 2)
        return finish(
            document(
                "[{}:s] is with [{}:o] . [{}:s:She] is in a hurry .".format(*names, names[meant])
            )
        )

    train, target = [story() for _ in range(60)], RESOLVERS["learned"].target
    resolver = new_resolver(target)
    resolver.fit([item.text for item in train], [item.chains for item in train])
    resolver.save(tmp_path)
    assert mean_cra(new_resolver(target, model=tmp_path), [story() for _ in range(10)]) == 100


@pytest.mark.parametrize("name", RESOLVERS)
def test_odd_texts_give_valid_chains(name):
    seeded, words = (
        random.Random(1),
        "she it 's of the The Ada & - , who that this is 7 ' (".split(),
    )
    texts = [(), (("of",),)] + [
        tuple(tuple(seeded.choices(words, k=seeded.randint(1, 12))) for _ in range(12))
        for _ in range(40)
    ]
    resolver = new_resolver(RESOLVERS[name].target)
    resolver.fit(texts[:9], [[] for _ in range(9)])
    for chains in checked_chains(resolver, texts, ["odd"] * len(texts)):
        mentions = [mention for chain in chains for mention in chain]
        assert len(set(mentions)) == len(mentions)


@pytest.mark.xdist_group("grec")
def test_linking_everything_does_badly_on_grec_msr(grec_msr):
    """Were only its slots scored, all of which mean one entity, this would be perfect."""
    originals = list(map(finish, grec_msr["train"][:60]))
    assert mean_cra(LinksEverything(), originals) < 25
    assert mean_cra(new_resolver(RESOLVERS["rules"].target), originals) > 50


def test_linking_everything_does_badly_where_one_entity_is_marked():
    story = document(
        "[Osk:s] is a hill by the sea , with a fort on the top . [Osk:s:It] has a road to a farm ."
    )
    assert mean_cra(LinksEverything(), [finish(story)]) < 35


@pytest.mark.parametrize(
    ("output", "message"),
    [
        ([], "one item for each"),
        (None, "one item for each"),
        ([[(0, 1), (1, 2)]], r"on story, should give a list of chains"),
        ([[[(0, 1), (1, 1)]]], r"on story, gave the mention \(1, 1\)"),
        ([[[(0, 3)]]], "no slice of 2 words"),
    ],
)
def test_a_resolver_that_breaks_the_protocol(output, message):
    class Broken(Resolver):
        def resolve(self, texts):
            return output

    with pytest.raises(InputError, match=message):
        checked_chains(Broken(), [(("Ada", "left"),)], ["story"])


def test_handed_in_chains_must_be_of_todays_texts(tmp_path):
    path, source, original = tmp_path / "mine.conll", tmp_path / "texts.conll", finish(STORY)
    with pytest.raises(InputError, match=r"should be the resolver's output on .*texts.conll"):
        read_chains(path, {"a story": original}, source)
    path.write_text(format_conll({"a%20story": Part(text=original.text, chains=[ADA])}))
    assert read_chains(path, {"a story": original}, source) == {"a story": [ADA]}
    with pytest.raises(InputError, match="word 11 of a%20story is 'She' here and 'Ada' in"):
        read_chains(path, {"a story": filled(STORY, "Ada Venn", "Ada", "her", "")}, source)


def test_cra_is_the_mean_over_resolvers_and_over_the_texts_with_something_to_resolve(tmp_path):
    documents = [STORY, document("[B:s] left .", "lone"), document("[B:s] saw [B:o:him] .", "pair")]
    texts = {item.id: finish(item) for item in documents}
    right = {name: finished.chains for name, finished in texts.items()}
    counts, _ = count_run(documents, texts, {"right": right, "partly": right | {"pair": []}})
    ChainScores(["right", "partly"], {"mine": counts}).save(tmp_path / "scores.json")
    scores = ChainScores.load(tmp_path / "scores.json")
    assert scores.by_resolver("mine")["partly", "muc"] == 50
    assert scores.by_resolver("mine")["partly", "identified"] == pytest.approx(100 * 5 / 6)
    others = Scores(["pair", "d"], ["", ""], ["references"], np.array([[2.0], [4.0]]))
    assert scores.joined("mine", others).counts.tolist() == [[2, 1.5, 2, 50, 1], [4, 3, 3, 100, 1]]
    assert scores.joined("mine", others).values(RESOLVER_METRICS) == {"identified": 90, "cra": 75}
    assert scores.joined("forms-only", others).values(RESOLVER_METRICS) == {}


def test_ranks_by_each_measure():
    figures = {"a": (50, 70, 40), "b": (60, 70, 30), "c": (40, 60, 80), "forms-only": (None, 90)}
    results = [
        Result(system=system, metric=metric, value=value)
        for system, values in figures.items()
        for metric, value in zip(["accuracy", "form_accuracy", "cra"], values, strict=False)
    ]
    titles = {system: system.upper() for system in figures}
    section = Section(
        corpus="gum",
        known=known_corpus("gum"),
        split="test",
        preset="default",
        titles=titles,
        protocol="same",
        has_test_set=True,
    )
    (block,) = rank_blocks(section, Comparison(results=results, alpha=0.05))
    assert [[cell.text for cell in row] for row in block.rows] == [
        ["B", "1", "1", "3", "2"],
        ["A", "2", "1", "2", "1"],
        ["C", "3", "3", "1", "2"],
    ]
    assert "strings and forms 0.87; strings and CRA -1.00" in block.notes[1]

    section.networks = ["a"]
    (block,) = rank_blocks(section, Comparison(results=results, alpha=0.05))
    assert [[cell.text for cell in row] for row in block.rows] == [
        ["B", "1", "1", "2", "1"],
        ["C", "2", "2", "1", "1"],
    ]
