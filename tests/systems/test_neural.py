import copy
import random
from functools import partial

import numpy as np
import pytest
import torch
from helpers import TINY, document, make, texts
from hypothesis import given
from hypothesis import strategies as st

from regbench.discourse import Entity
from regbench.errors import InputError
from regbench.language.registry import language_for
from regbench.systems.base import Runtime
from regbench.systems.neural.batches import PAD, Ragged
from regbench.systems.neural.checkpoint import Progress
from regbench.systems.neural.kernels import Dropout, add_product, product, summed_outer
from regbench.systems.neural.optimiser import Optimiser
from regbench.systems.neural.prefix_lstm import PrefixTree
from regbench.systems.neural.settings import PLUS, Schedule
from regbench.systems.neural.training import dev_scores

# Each network as its authors released it, and with every departure.
VARIANTS = [
    pytest.param(name, departures, id=f"{name}-{label}")
    for name in ("att-copy", "att-meta", "profilereg")
    for label, departures in (("authors", {}), ("plus", PLUS))
]


def toy(task, count, seed):
    """Every document has an entity of its own, so nothing can be learned by heart."""
    draw = random.Random(seed)

    def word():
        return "".join(draw.choices("bdfgklmnprstaeiou", k=6))

    return [task(draw, word, f"d{seed}-{n}") for n in range(count)]


def copying(draw, word, name):
    words = " ".join(word() for _ in range(draw.randint(1, 2)))
    return document(f"[e:s:{words}] sang .", name, e=Entity(f"{words} ({word()})"))


def copying_one_word(draw, word, name):
    label = word()
    return document(f"[e:s:{label}] sang .", name, e=Entity(f"{label} ({word()})"))


def attributes(draw, word, name):
    gender, pronoun = draw.choice([("male", "he"), ("female", "she"), ("neutral", "it")])
    return document(f"then [e:s:{pronoun}] left .", name, e=Entity(word(), "thing", gender))


def profile(draw, word, name):
    job = word()
    text = " ".join([*(word() for _ in range(draw.randint(1, 3))), "is a", job, word()])
    return document(f"then [e:s:the {job}] left .", name, e=Entity(word(), profile=text))


def roles(draw, word, name):
    """Only the role tells the answers apart, and the label is longer than the decoder may write."""
    label = " ".join(word() for _ in range(6))
    role, answer = draw.choice([("s", "it"), ("o", label), ("p", f"{label}'s")])
    return document(f"then [e:{role}:{answer}] left .", name, e=Entity(label))


def accuracy(name, task, departures=None, epochs=7):
    brief = {"epochs": epochs, "patience": epochs, "min_groups": 2, "max_length": 4}
    system = make(name, TINY | (departures or {}) | brief)
    system.fit(toy(task, 160, 1), toy(task, 20, 2))
    test = toy(task, 40, 3)
    gold = [slot.gold[0].text for item in test for slot in item.targets()]
    return np.mean([a == b for a, b in zip(gold, texts(system, *test), strict=True)])


def test_att_copies_words_that_it_has_never_seen():
    assert accuracy("att-meta", copying, PLUS) > 0.95
    assert accuracy("att-copy", copying_one_word) > 0.95


def test_only_att_meta_can_use_entity_attributes():
    assert accuracy("att-meta", attributes) > 0.95
    assert accuracy("att-copy", attributes) < 0.6


def test_only_profilereg_can_copy_from_the_profile():
    assert accuracy("profilereg", profile) > 0.95
    assert accuracy("att-meta", profile) == 0


def test_att_meta_plus_can_be_told_the_role_and_can_write_a_label_whole():
    told = {"slot_roles": True, "whole_label": True}
    assert accuracy("att-meta-plus", roles, told, epochs=3) == 1
    assert accuracy("att-meta-plus", roles, told | {"slot_roles": False}, epochs=3) < 0.7


MIXED = [*toy(copying, 9, 1), *toy(attributes, 6, 2), *toy(profile, 6, 3)]
# A label that repeats a word, an answer that is too long, a number, and a name in a profile.
MIXED += [
    document(
        "[e:s:Bora Bora] is warm . [e:s:it] lies by [f:o:the 3 big old green wet isles] .",
        name,
        e=Entity("Bora Bora", profile="Bora Bora is an isle"),
        f=Entity("Isles"),
    )
    for name in "ab"
]


@pytest.mark.parametrize(("name", "departures"), VARIANTS)
@pytest.mark.parametrize(("precision", "tolerance"), [(torch.float64, 1e-9), (torch.float32, 1e-4)])
def test_same_loss_and_gradients_as_the_plain_version(name, departures, precision, tolerance):
    system = make(name, TINY | departures | {"min_groups": 2, "max_length": 6})
    examples = system.set_up(MIXED)
    batch = examples.batch(np.tile(np.arange(len(examples.items)), 3))
    network = system.network.to(precision)
    found = []
    for version in (network, network.plain()):
        loss = version.loss(batch)
        found.append([loss, *torch.autograd.grad(loss, list(network.parameters()))])
    for ours, plain in zip(*found, strict=True):
        torch.testing.assert_close(ours, plain, atol=tolerance, rtol=tolerance)


@pytest.mark.parametrize(("name", "departures"), VARIANTS)
def test_same_output_as_the_plain_version(name, departures):
    system = make(name, TINY | departures | {"min_groups": 2})
    examples = system.set_up(MIXED)
    batch = examples.batch(np.arange(len(examples.items)))
    optimiser = Optimiser(system.network, system.settings)
    for _ in range(15):
        optimiser.update(system.network.loss(batch), rate=0.03)
    network = system.network.double().eval()
    outputs = network.search(batch, 6)
    assert outputs == network.plain().search(batch, 6)
    assert len({len(output) for output in outputs}) > 1


@given(st.lists(st.lists(st.integers(0, 2), min_size=1, max_size=5), min_size=1, max_size=12))
def test_the_tree_has_each_prefix_once(rows):
    padded = Ragged(rows).padded(np.arange(len(rows)))
    tree = PrefixTree.of(padded)
    spelled = [()]
    for token, parent in zip(tree.tokens, tree.parents, strict=True):
        spelled.append((*spelled[parent], token))
    assert len(set(spelled)) == len(spelled) == sum(tree.level_sizes) + 1
    for row, place in zip(*np.nonzero(padded != PAD), strict=True):
        assert spelled[tree.nodes[row, place]] == tuple(rows[row][: place + 1])


@pytest.mark.parametrize("rows", [1, 5, 64, 131, 1100])
def test_the_quick_products(rows, monkeypatch):
    monkeypatch.setattr("regbench.systems.neural.kernels._ONEDNN_FROM_SIZE", 0)
    left, right, weight = torch.randn(rows, 7), torch.randn(rows, 9), torch.randn(9, 7)
    torch.testing.assert_close(product(left, weight), left @ weight.T)
    torch.testing.assert_close(add_product(right.clone(), left, weight), right + left @ weight.T)
    torch.testing.assert_close(summed_outer(left, right), left.T @ right, atol=1e-3, rtol=1e-4)


@pytest.mark.parametrize(("name", "from_dev"), [("att-meta", 2), ("att-meta-plus", 0)])
def test_only_the_authors_vocabulary_has_words_of_dev(name, from_dev):
    system = make(name, TINY | {"epochs": 1, "wording": "regbench"})
    system.fit([document("[Ada:s] sang .")], [document("[Bo:s] danced .")])
    assert {"ada", "sang"} <= set(system.vocabulary.words)
    assert len({"bo", "danced"} & set(system.vocabulary.words)) == from_dev


def test_training_stops_early_and_keeps_the_best_epoch(monkeypatch):
    system, weights = make("att-copy", TINY | {"epochs": 9, "patience": 2, "batch_size": 32}), []

    def scores(*_):
        weights.append(system.network.output.bias.clone())
        return {"dev_accuracy": [10, 30, 20, 25][len(weights) - 1], "dev_f1": 0}

    monkeypatch.setattr(system, "_scores", scores)
    system.fit(MIXED, MIXED)
    assert (len(weights), system.details["best_epoch"]) == (4, 2)
    assert torch.equal(system.network.output.bias, weights[1])


def test_word_vectors(tmp_path):
    (tmp_path / "v.txt").write_text("sang" + " 0.5" * 16 + "\nmet 1 2\n")
    system = make("profilereg", TINY | {"vectors": str(tmp_path / "v.txt")})
    system.set_up([document("[Ada:s] sang .")])
    assert (system.network.embedding.weight[system.vocabulary.words.index("sang")] == 0.5).all()
    with pytest.raises(InputError, match="line 2: has 2 numbers"):
        system.set_up([document("[Ada:s] met .")])


@pytest.mark.parametrize(
    ("accuracies", "f1s", "converged"),
    [
        ([30, 40, 45, 46, 45, 46], [40, 60, 70, 71, 72, 70], True),
        ([30, 30, 30, 31, 27, 36], [60, 70, 70, 70, 70, 70], False),  # its last is far the best
        ([30, 32, 34, 36, 38, 40], [60, 70, 70, 70, 70, 70], False),
        ([30] * 6, [42] * 6, False),  # it has never written a pronoun
        ([30] * 6, [42, 42, 42, 42, 50, 56], False),  # it has only begun to write pronouns
        ([30] * 3, [70] * 3, False),  # too few epochs to tell
    ],
)
def test_a_model_records_whether_dev_had_stopped_improving(accuracies, f1s, converged):
    history = [{"dev_accuracy": a, "dev_f1": f} for a, f in zip(accuracies, f1s, strict=True)]
    assert Progress(history=history).details(torch.nn.Linear(1, 1))["converged"] is converged


@pytest.mark.parametrize(
    ("kind", "reference"),
    [
        ("adam", partial(torch.optim.Adam, fused=True)),
        ("adadelta", partial(torch.optim.Adadelta, rho=0.95)),
    ],
)
def test_the_optimiser_takes_pytorchs_steps(kind, reference):
    torch.manual_seed(0)
    ours = torch.nn.Linear(3, 2)
    theirs = copy.deepcopy(ours)
    optimiser = Optimiser(ours, Schedule(optimiser=kind, clip=0.5))
    expected = reference(theirs.parameters(), lr=0.1)
    for inputs in torch.randn(5, 4, 3):
        optimiser.update(ours(inputs).square().sum(), rate=0.1)
        expected.zero_grad()
        theirs(inputs).square().sum().backward()
        torch.nn.utils.clip_grad_norm_(theirs.parameters(), 0.5)
        expected.step()
    torch.testing.assert_close(ours.state_dict(), theirs.state_dict(), atol=0, rtol=0)


class Killed(Exception):
    pass


@pytest.mark.parametrize("change", [None, "data", "settings", "seed", "code"])
def test_a_checkpoint_is_used_only_for_the_same_run(tmp_path, monkeypatch, change):
    settings = TINY | {"dropout": 0.2, "batch_size": 3, "checkpoint_seconds": 0}
    settings |= {"epochs": 2, "max_length": 3}
    update = Optimiser.update

    def train(checkpoint, change=None, kill_at=None):
        steps = []

        def counted(*arguments):
            if len(steps) == kill_at:
                raise Killed
            steps.append(1)
            return update(*arguments)

        monkeypatch.setattr(Optimiser, "update", counted)
        runtime = Runtime(gpu=False, checkpoint=checkpoint, code_digest=str(change == "code"))
        own = settings | ({"clip": 1} if change == "settings" else {})
        system = make("att-meta", own, seed=2 if change == "seed" else 1, runtime=runtime)
        system.fit(MIXED[7 if change == "data" else 6 : 12], MIXED[:2])
        return system.network.state_dict(), len(steps)

    with pytest.raises(Killed):
        train(tmp_path / "run.safetensors", kill_at=3)
    resumed, steps = train(tmp_path / "run.safetensors", change)
    clean, all_steps = train(None, change)
    torch.testing.assert_close(resumed, clean, atol=0, rtol=0)
    assert steps == (all_steps if change else all_steps - 3)
    assert (tmp_path / "run.outdated").exists() == bool(change)


def test_dropout_drops_its_share_and_keeps_the_mean():
    torch.manual_seed(0)
    dropped = Dropout(0.3)(torch.ones(301, 333))
    assert (dropped == 0).float().mean().item() == pytest.approx(0.3, abs=0.01)
    assert dropped.mean().item() == pytest.approx(1, abs=0.01)
    assert Dropout(0.3).eval()(dropped) is dropped


def test_dev_is_scored_by_the_pronouns_of_its_language():
    pairs = [("er", "er"), ("anna", "anna"), ("sie", "anna")]
    assert dev_scores(pairs, language_for("de"))["dev_f1"] == pytest.approx(200 / 3)
