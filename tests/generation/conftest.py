import pytest
from helpers import SAMPLE, make, read_splits

from regbench.generation import parser as parsers
from regbench.language.registry import ENGLISH
from regbench.systems.base import save_model


@pytest.fixture(autouse=True)
def no_results_or_parser(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("REGBENCH_MODEL", raising=False)
    monkeypatch.setenv("REGBENCH_SPACY_MODEL", "none")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


@pytest.fixture(scope="session")
def model(tmp_path_factory):
    system = make("ranker", {"iterations": 30, "min_entities": 2, "hidden_size": 16, "passes": 30})
    system.fit(read_splits("conllu", SAMPLE / "gum")["train"], [])
    save_model(system, "ranker", folder := tmp_path_factory.mktemp("model") / "ranker")
    return folder


@pytest.fixture(scope="session")
def spacy_model(data, tmp_path_factory):
    model = ENGLISH.spacy_model
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("REGBENCH_MIRROR", str(data))
        return parsers.cached(model.name, model) / model.folder


@pytest.fixture
def parser(no_results_or_parser, spacy_model, monkeypatch):
    """Parse with the real model, which is loaded once for all tests."""
    monkeypatch.setenv("REGBENCH_SPACY_MODEL", str(spacy_model))
