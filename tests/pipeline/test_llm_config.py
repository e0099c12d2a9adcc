"""The rows of `llm` in the config. Nothing here opens a connection."""

import pytest
from helpers import ROOT, SAMPLE
from workflows import configure

from regbench.errors import InputError
from regbench.pipeline.config.loading import load_config
from regbench.pipeline.config.project import Project
from regbench.systems.llm.address import is_loopback

ROW = {"base_url": "http://127.0.0.1:1/v1", "model": "m"}
REMOTE = ROW | {"base_url": "https://models.invalid/v1"}
SECRET = "sk_4f9d2c7b1e8a6035"


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("regbench.pipeline.config.plugins.registered", dict)  # a slow search

    def loaded(rows, corpus=(), corpora=(), **settings):
        webnlg = {"systems": ["only-name", *rows]} | dict(corpus)
        configure(tmp_path, {"webnlg": webnlg} | dict(corpora), systems=rows, **settings)
        return Project(load_config(ROOT, [], {}))

    return loaded


def test_a_row_with_a_limit_is_a_trial_and_no_row_of_the_tables(project):
    rows = {"llm": ROW | {"title": "Mine"}, "llm-b": ROW}
    loaded = project(rows, {"settings": {"llm-b": {"limit": 9}}})
    assert (loaded.rows("webnlg"), loaded.trials("webnlg")) == (["only-name", "llm"], {"llm-b": 9})
    assert loaded.titles("webnlg") == {"only-name": "OnlyName", "llm": "Mine", "llm-b": "llm-b"}
    with pytest.raises(InputError, match="a trial is scored beside other systems"):
        project({"llm": ROW | {"limit": 9}}, {"systems": ["llm"]})


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"model": "m"}, "llm needs a base_url and a model"),
        (ROW | {"exmples": 3}, "exmples: there is no such key; did you mean examples"),
        (ROW | {"limit": 0}, "limit: expected `int` >= 1"),
        (ROW | {"budget": {"dollars": 5}}, "unknown field `dollars`"),
        (ROW | {"base_url": "localhost:8080"}, "should be the address of a server"),
        (ROW | {"base_url": "http://127.0.0.1:port"}, "should be the address of a server"),
        (ROW | {"base_url": f"http://me:{SECRET}@127.0.0.1/v1"}, "no user, password or query"),
        (ROW | {"base_url": f"http://127.0.0.1/v1?key={SECRET}"}, "no user, password or query"),
        (ROW | {"api_key": SECRET}, "a key does not belong in the config"),
        (ROW | {"parameters": {"api_key": SECRET}}, "a key does not belong in the config"),
        (ROW | {"api_key_env": SECRET}, "the name of an environment variable"),
        (ROW | {"parameters": {"stream": True}}, "regbench sets this itself"),
        (ROW | {"cache": "results/answers"}, "should be outside results/"),
        (ROW | {"prompt": "absent.txt"}, "absent.txt: cannot be read"),
        (ROW | {"prompt": "prompt.txt"}, "prompt.txt, line 2: there is no field {txt}"),
    ],
)
def test_a_faulty_row_is_refused_with_its_line(project, tmp_path, settings, message):
    (tmp_path / "prompt.txt").write_text("Fill\n{txt}")
    with pytest.raises(InputError, match=r"config\.yaml, line \d+: ") as caught:
        project({"llm": settings})
    assert message in str(caught.value)
    assert SECRET not in str(caught.value)


def test_licensed_text_goes_only_to_loopback_unless_it_may_be_shared(project):
    licensed = {"licensed": True}
    for corpus, row in [
        (licensed, REMOTE),
        (licensed, REMOTE | {"limit": 1}),
        (licensed | {"settings": {"llm": REMOTE}}, ROW),
    ]:
        with pytest.raises(InputError, match="base_url: the text of webnlg is licensed"):
            project({"llm": row}, corpus)
    assert "llm" in project({"llm": ROW}, licensed).running("webnlg")
    assert "llm" in project({"llm": REMOTE}, licensed, share_licensed=True).running("webnlg")


def test_licensed_text_is_not_sent_as_examples_for_another_corpus(project):
    corpora = {"vareg": {"systems": ["llm"]}, "grec-msr": {"licensed": True}}
    with pytest.raises(InputError, match="the text of grec-msr is licensed"):
        project({"llm": REMOTE}, corpora=corpora)


def test_loopback_is_told_by_its_spelling():
    assert all(is_loopback(f"http://{host}:1/v1") for host in ("127.0.0.2", "[::1]", "LocalHost"))
    others = ("127.0.0.1.invalid", "localhost.invalid", "192.0.2.1", "models.invalid/127.0.0.1")
    assert not any(is_loopback(f"http://{host}/v1") for host in others)


def test_a_plugin_or_handed_in_predictions_may_be_named_llm(project):
    plugins = {"llm": {"source": f"{ROOT}/examples/last_name.py:LastName"}}
    loaded = project({"llm": {"anything": 1, "limit": 3}}, plugins=plugins)
    assert loaded.running("webnlg") == ["only-name", "llm"]
    handed_in = {"predictions": {"llm": str(SAMPLE)}}
    assert project({}, handed_in).rows("webnlg") == ["only-name", "llm"]
