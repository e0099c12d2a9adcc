"""HTTP calls to an OpenAI-compatible server.

They do not go through the `openai` package, which adds credentials from the environment to a
request for any host.
"""

import json
import os
import re
from contextlib import suppress
from typing import Any

import msgspec
import requests

from regbench.systems.llm.address import is_loopback, plain_address
from regbench.systems.llm.answers import Reply
from regbench.systems.llm.credentials import Credentials
from regbench.systems.llm.request import Dialect, Request, about_tokens
from regbench.systems.llm.server_errors import ServerError, retry_after
from regbench.systems.llm.settings import LlmSettings

_SECONDS_TO_CONNECT = 5
_LONGEST_MESSAGE = 400


class _Message(msgspec.Struct):
    content: str | list[dict[str, Any]] | None = None
    refusal: str | None = None

    def text(self) -> str:
        if isinstance(self.content, list):
            return "".join(str(part.get("text", "")) for part in self.content)
        return self.content or ""


class _Choice(msgspec.Struct):
    message: _Message | None = None
    finish_reason: str | None = None
    error: Any = None


class _Tokens(msgspec.Struct):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class _Completion(msgspec.Struct):
    """The parts of a chat completion that are read. Some servers leave out most of them."""

    choices: list[_Choice] | None = None
    model: str | None = None
    usage: _Tokens | None = None
    system_fingerprint: Any = None
    error: Any = None


class Server:
    def __init__(self, settings: LlmSettings) -> None:
        self.address = plain_address(settings.base_url)
        self.credentials = Credentials(settings)
        self.timeout = settings.timeout
        self.is_ollama = False  # known after its first reply

    def complete(self, request: Request, dialect: Dialect) -> Reply:
        """Send one request, and raise `ServerError` unless a completion comes back."""
        body = self._call("chat/completions", request.body(dialect))
        try:
            completion = msgspec.convert(body, _Completion)
        except msgspec.ValidationError:
            completion = _Completion()
        choice = completion.choices[0] if completion.choices else None
        if error := completion.error or (choice and choice.error):  # gateways send it with 200
            code = str(error.get("code")) if isinstance(error, dict) else ""
            failure = self._error(int(code) if re.fullmatch(r"[45]\d\d", code) else 500, error)
            failure.may_be_billed = choice is not None
            raise failure
        if choice is None:
            raise self._error(200, body)
        self.is_ollama = completion.system_fingerprint == "fp_ollama"
        message, tokens = choice.message or _Message(), completion.usage or _Tokens()
        redact = self.credentials.redact_answer
        return Reply(
            content=redact(message.text()),
            finish_reason=redact(choice.finish_reason or ""),
            refusal=redact(message.refusal or ""),
            model=redact(completion.model or ""),
            structured=dialect.has_schema,
            prompt_tokens=max(tokens.prompt_tokens or 0, 0) or request.prompt_tokens(),
            completion_tokens=max(tokens.completion_tokens or 0, 0) or about_tokens(message.text()),
        )

    def models(self) -> dict[str, list[str]]:
        """Return the server's models with their aliases, or nothing if it gives no list."""
        try:
            listed = self._call("models")["data"]
            return {str(model["id"]): list(model.get("aliases") or ()) for model in listed}
        except (ServerError, LookupError, TypeError):
            return {}

    def _call(self, endpoint: str, payload: dict[str, Any] | None = None) -> Any:
        """Return the body of a successful response, parsed if it is JSON."""
        try:
            with requests.Session() as session:
                # A proxy in front of loopback, or a redirect, would take the text to another host.
                session.trust_env = not is_loopback(self.address)
                response = session.request(
                    "POST" if payload else "GET",
                    f"{self.address}/{endpoint}",
                    json=payload,
                    headers={"User-Agent": "regbench"} | self.credentials.headers,
                    auth=lambda prepared: prepared,  # or a password from ~/.netrc would be added
                    timeout=(_SECONDS_TO_CONNECT, self.timeout),
                    allow_redirects=False,
                    verify=os.environ.get("SSL_CERT_FILE") or True,
                )
        except (OSError, ValueError) as error:
            raise self._connection_error(error) from None
        body = response.content.decode(errors="replace")
        with suppress(ValueError, RecursionError):
            body = json.loads(body)
        if response.status_code >= 300:
            raise self._error(response.status_code, body, retry_after(response.headers))
        return body

    def _error(self, status: int, body: object, delay: float | None = None) -> ServerError:
        if isinstance(body, dict):
            body = body.get("error") or body
        details = body if isinstance(body, dict) else {}
        code = " ".join(str(details.get(name) or "") for name in ("code", "type", "param"))
        message = " ".join(str(details.get("message") or body or "").split())
        message = self.credentials.redact_error(message)[:_LONGEST_MESSAGE]
        return ServerError(status, message, code, delay)

    def _connection_error(self, error: Exception) -> ServerError:
        cause, was_sent = error.args[0] if error.args else error, True
        if isinstance(reason := getattr(cause, "reason", None), Exception):  # it did not connect
            cause, was_sent = reason.__cause__ or reason, False
        elif isinstance(error, requests.Timeout):
            cause = f"no reply came within the `timeout` of {self.timeout:g} seconds"
        elif isinstance(error, ValueError) or not isinstance(error, requests.RequestException):
            was_sent = False  # the address, the proxy or the file of certificates is unusable
        return ServerError(0, self.credentials.redact_error(str(cause)), may_be_billed=was_sent)
