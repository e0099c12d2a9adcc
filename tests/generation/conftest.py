import pytest
from helpers import SAMPLE, make, read_splits

from regbench.corpora.download.fetch import fetch
from regbench.language.registry import ENGLISH
from regbench.systems.base import save_model


@pytest.fixture(autouse=True)
def no_results_or_parser(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("regbench.generation.models.find_spec", lambda _: None)
    monkeypatch.delenv("REGBENCH_MODEL", raising=False)
    monkeypatch.delenv("REGBENCH_SPACY_MODEL", raising=False)


@pytest.fixture(scope="session")
def model(tmp_path_factory):
    system = make("ranker", {"iterations": 30, "min_entities": 2, "hidden_size": 16, "passes": 30})
    system.fit(read_splits("conllu", SAMPLE / "gum")["train"], [])
    save_model(system, "ranker", folder := tmp_path_factory.mktemp("model") / "ranker")
    return folder


@pytest.fixture(scope="session")
def spacy_model(data, tmp_path_factory):
    fetch(
        ENGLISH.spacy_model.name,
        ENGLISH.spacy_model,
        folder := tmp_path_factory.mktemp("spacy") / "model",
        data,
    )
    return folder / ENGLISH.spacy_model.folder
