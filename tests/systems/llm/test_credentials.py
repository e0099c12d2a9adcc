"""Which credentials a row sends, and to whom. Only mock servers on loopback are contacted."""

import json
import logging

import pytest
from helpers import texts
from mock_llm import KEY, MockServer, Response, completion, error, failure, texts_about

import regbench
from regbench.errors import InputError
from regbench.systems.base import save_model
from regbench.systems.llm.credentials import Credentials
from regbench.systems.llm.settings import LlmSettings

NO_KEY = {"Authorization": "Bearer none"}
NAMED = {"api_key_env": "OPENAI_API_KEY"}


@pytest.fixture(autouse=True)
def secrets(monkeypatch, tmp_path):
    """Everything that the `openai` package or an HTTP library takes from the environment."""
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    for name in ("ORG_ID", "PROJECT_ID", "ADMIN_KEY", "WEBHOOK_SECRET"):
        monkeypatch.setenv(f"OPENAI_{name}", f"secret-{name}")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Token: secret\nAuthorization: Bearer secret")
    (tmp_path / "netrc").write_text("default login me password secret\n")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))


def headers_for(base_url, **settings):
    """The credentials that would go to an address. Nothing is sent."""
    return Credentials(LlmSettings(base_url=base_url, **settings)).headers


@pytest.mark.parametrize("is_local", [True, False])
@pytest.mark.parametrize(
    ("settings", "key"),
    [({}, "none"), ({"api_key_env": None}, "none"), ({"api_key_env": "MINE"}, "own"), (NAMED, KEY)],
)
def test_a_server_gets_only_the_key_that_is_named(
    row, server, monkeypatch, settings, key, is_local
):
    monkeypatch.setattr("regbench.systems.llm.server.is_loopback", lambda _: is_local)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("MINE", " own\n")
    monkeypatch.setenv("OPENAI_BASE_URL", f"{server.url}/elsewhere")
    server.script = lambda *_: error(404, "No such thing", "model_not_found")
    assert "has no model" in failure(row(**settings), texts_about(1))
    assert len(server.headers) == 2  # with the request for the list of models
    for headers in server.headers:
        assert headers.pop("Authorization") == f"Bearer {key}"
        assert "secret" not in str(headers)
        assert KEY not in str(headers)


@pytest.mark.parametrize("host", ["api.openai.com", "API.OpenAI.com:443", "eu.api.openai.com"])
def test_openai_gets_its_own_credentials_unless_the_row_wants_no_key(host):
    assert headers_for(f"https://{host}/v1/") == {
        "Authorization": f"Bearer {KEY}",
        "OpenAI-Organization": "secret-ORG_ID",
        "OpenAI-Project": "secret-PROJECT_ID",
    }
    assert headers_for(f"https://{host}/v1", api_key_env=None) == NO_KEY


@pytest.mark.parametrize(
    "base_url",
    [
        "http://api.openai.com/v1",
        "https://api.openai.com:8443/v1",
        "https://api.openai.com.invalid/v1",
        "https://api.openai.com@models.invalid/v1",
        "https://models.invalid/api.openai.com/v1",
        "https://models.invalid\\.api.openai.com/v1",
        "https://myapi.openai.com/v1",
        "https://api-openai.com/v1",
        "https://api.open\N{CYRILLIC SMALL LETTER A}i.com/v1",
    ],
)
def test_an_address_that_only_looks_like_openai_s_gets_nothing(base_url):
    assert headers_for(base_url) == NO_KEY


def test_a_model_saved_by_0_2_0_does_not_send_the_key_that_was_its_default(row, server, tmp_path):
    save_model(row(**NAMED), "llm", tmp_path / "model")
    first, second = texts_about(2)
    regbench.predict(regbench.load(tmp_path / "model"), first)
    record = json.loads((tmp_path / "model/prompt.json").read_text())
    del record["api_key_env"]
    (tmp_path / "model/prompt.json").write_text(json.dumps(record))
    regbench.predict(regbench.load(tmp_path / "model"), second)
    assert [h["Authorization"] for h in server.headers] == [f"Bearer {KEY}", "Bearer none"]


def test_a_missing_or_damaged_key_is_explained(row, server, monkeypatch):
    server.script = lambda *_: error(401, "Invalid API Key", 401, "authentication_error")
    assert "wants a key; name the environment variable" in failure(row(), texts_about(1))
    assert "not accept the key in OPENAI_API_KEY" in failure(row(**NAMED), texts_about(1))
    assert "ABSENT, for the key, is not set" in failure(row(api_key_env="ABSENT"), texts_about(1))
    monkeypatch.setenv("MINE", f"{KEY}\n{KEY}")
    assert failure(row(api_key_env="MINE"), texts_about(1)) == (
        "llm: the key in MINE has a space or a character that no key has."
    )
    assert len(server.requests) == 2


@pytest.mark.parametrize(
    "response",
    [
        error(401, f"Incorrect API key provided: {KEY}."),
        error(401, f"Incorrect API key provided: {KEY[:12]}********{KEY[-4:]}."),
        Response(500, f"<pre>Authorization: Bearer%20{KEY}</pre>"),
        Response(200, {"headers": {"authorization": f"Bearer {KEY}"}}),
        completion(f'{{"1": "{KEY}", "2": "she"}}'),
        completion(f"You sent {KEY}"),
    ],
)
def test_a_key_that_the_server_repeats_is_hidden(row, server, tmp_path, caplog, response):
    caplog.set_level(logging.INFO, "regbench")
    server.script = lambda *_: response
    try:
        shown = " ".join(texts(row(**NAMED), *texts_about(1)))
    except InputError as fault:
        shown = str(fault)
    assert "[key]" in shown
    stored = (tmp_path / "answers/answers.sqlite").read_text("latin-1")
    assert KEY[:12] not in shown + caplog.text + stored


@pytest.mark.parametrize("status", [302, 307])
def test_text_for_loopback_follows_no_redirect_and_no_proxy(row, server, monkeypatch, status):
    with MockServer() as elsewhere:
        for name in ("http_proxy", "HTTP_PROXY", "all_proxy"):
            monkeypatch.setenv(name, elsewhere.url.removesuffix("/v1"))
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        moved = (("Location", f"{elsewhere.url}/chat/completions"),)
        server.script = lambda *_: Response(status, "", moved)
        assert "redirects elsewhere" in failure(row(**NAMED), texts_about(1))
        assert (len(server.requests), elsewhere.headers) == (1, [])
