"""The stored runs are what today's data, settings and code give, and the pages show them.

Building the preset `stored` checks the data and the settings, since a mismatch stops it.
"""

import os
from contextlib import chdir

import pytest
from helpers import ROOT
from workflows import run

from regbench.coreference.finished_texts import finish
from regbench.coreference.resolver import checked_chains, new_resolver
from regbench.evaluation.coreference import ORIGINAL
from regbench.language.registry import ENGLISH
from regbench.pipeline.config.loading import load_config
from regbench.pipeline.config.project import Project
from regbench.pipeline.config.resolvers import resolver_entries
from regbench.pipeline.rule_inputs.systems import layers_needed
from regbench.reference.results import Results
from regbench.storage.datasets import read_dataset
from regbench.storage.stored_chains import read_chains
from regbench.storage.stored_runs import SUFFIX, read_stored_predictions
from regbench.systems.base import system_class
from regbench.systems.blind import predict_blind
from regbench.systems.probes import TOLERANCE, is_slow, probe
from regbench.systems.runs import system_of, with_first_seed
from regbench.systems.writers import one_text_for_each_writer

pytestmark = pytest.mark.xdist_group("stored")
PROJECT = Project(load_config(ROOT, [], {"preset": "stored"}, as_module=True))
# The first fold and seed are computed anew. The others have the same code.
RUNS = [
    (part, name)
    for corpus in PROJECT.available
    for part in [PROJECT.trained_on(corpus)[0], *PROJECT.borrowed(corpus)]
    for file in sorted(PROJECT.stored.file(part, "any").parent.glob(f"*{SUFFIX}"))
    if (name := file.name.removesuffix(SUFFIX)) == with_first_seed(name)
]


def versions(part, name):
    """A stored run's files with every seed and in every fold, by the target that writes each."""
    folds = PROJECT.trained_on(part.partition("/")[0])
    return {
        f"results/stored/{fold}/store/{run}.txt": PROJECT.stored.file(fold, run)
        for fold in (folds if part in folds else [part])
        for run in PROJECT.stored.runs(fold, name)
        if PROJECT.stored.file(fold, run).is_file()  # folds are stored one by one
    }


def refresh(targets):
    config = "preset=stored baselines=trained 'seeds=[1,2,3,4,5]'"
    return f"to refresh it: regbench run {' '.join(targets)} --config {config}"


@pytest.fixture(scope="module")
def built(data, tmp_path_factory):
    with chdir(folder := tmp_path_factory.mktemp("stored")):
        targets = Results().targets()
    run(folder, "--config", "preset=stored", "--", *targets, REGBENCH_MIRROR=str(data))
    return folder


def documents(built, part, name, split):
    results = built / "results/stored"
    layers = [
        results / part.partition("/")[0] / f"dataset/{layer}.json"
        for layer in layers_needed(PROJECT, part, name)
    ]
    return read_dataset(results / part / f"dataset/{split}.parquet", layers)


def test_the_pages_show_what_the_stored_runs_give(built):
    with chdir(built):
        files = Results().files()
    outdated = [path.name for path, text in files.items() if path.read_text() != text]
    assert outdated == [], "run `python -m regbench.reference.results`"


@pytest.mark.parametrize(("part", "name"), [r for r in RUNS if is_slow(system_of(r[1]))])
def test_a_slow_system_starts_as_it_did(built, part, name):
    settings = PROJECT.stored.settings(part, name)
    found = probe(system_of(name), settings, documents(built, part, name, "train"))
    assert found
    stale = [
        target
        for target, file in versions(part, name).items()
        if found != pytest.approx(PROJECT.stored.record(file).probe, rel=TOLERANCE)
    ]
    assert not stale, refresh(stale)


@pytest.mark.parametrize(("part", "name"), [r for r in RUNS if not is_slow(system_of(r[1]))])
def test_a_quick_system_writes_what_it_did(built, part, name):
    entry, needs = PROJECT.systems[name], PROJECT.needs(part, name)
    system = system_class(entry.target)(PROJECT.settings(part, name))
    learned = (documents(built, part, name, s) if s in needs else [] for s in ("train", "dev"))
    system.fit(*([t for d in split for t in one_text_for_each_writer(d)] for split in learned))
    test = documents(built, part, name, "test")
    stored = read_stored_predictions(PROJECT.stored.file(part, name), "test", test)
    alike = [
        (p.text.split(), p.form) == (stored[slot].text.split(), stored[slot].form)
        for slot, p in predict_blind(system, test).items()
    ]
    # Another version of a learning library may turn a few near ties.
    least = len(stored) * (1 if entry.env == "base" else 0.98)
    assert sum(alike) >= least, refresh(versions(part, name))


def test_no_resolver_has_to_run(built):
    ran = list(built.glob("results/stored/logs/*/resolve/*/*.log"))
    assert not ran, "the chains are of other runs; run: regbench run store --config preset=stored"


def test_the_rules_resolver_finds_the_chains_that_it_did(built):
    file = PROJECT.stored.file("gum", "chains/test/rules")
    texts = [finish(d).text for d in documents(built, "gum-default", "only-name", "test")[:3]]
    tagger = built / "results/downloads" / ENGLISH.spacy_model.name / ENGLISH.spacy_model.folder
    resolver = new_resolver(resolver_entries(PROJECT)["rules"].target, tagger)
    found = checked_chains(resolver, texts, ["a", "b", "c"])
    for ours, stored in zip(found, read_chains(file)[ORIGINAL], strict=False):
        assert sorted(map(sorted, ours)) == sorted(map(sorted, stored)), (
            f"delete {file.parent}, and run: regbench run store --config preset=stored"
        )


def test_the_stored_runs_are_small():
    sizes = [os.path.getsize(file) for file in (ROOT / "baselines").rglob(f"*{SUFFIX}")]
    assert 0 < sum(sizes) < 5.5e6
