"""The credentials that a row may send to its server, and how they are kept out of messages."""

import os
import re

from regbench.errors import InputError
from regbench.systems.llm.address import is_openai
from regbench.systems.llm.settings import OPENAI_KEY_VARIABLE, LlmSettings

_OPENAI_HEADERS = {"OpenAI-Organization": "OPENAI_ORG_ID", "OpenAI-Project": "OPENAI_PROJECT_ID"}
_SHORTEST_SECRET = 12  # local servers take any word as a key, and a text may have that word
_MASKED = re.compile(r"\S*\*{3}\S*")  # as in "Incorrect API key provided: sk-ab***yz"
_HIDDEN = "[key]"


class Credentials:
    """Only OpenAI's own server gets anything from the environment that no setting names."""

    def __init__(self, settings: LlmSettings) -> None:
        to_openai, self.variable = is_openai(settings.base_url), settings.api_key_env
        if self.variable == "auto":
            self.variable = OPENAI_KEY_VARIABLE if to_openai else None
        self.key = _header_value(self.variable) if self.variable else ""
        # A local server that wants no key may be given OpenAI's variable, set or not.
        if not self.key and self.variable not in (None, OPENAI_KEY_VARIABLE):
            raise InputError(f"the environment variable {self.variable}, for the key, is not set")
        self.headers = {"Authorization": f"Bearer {self.key or 'none'}"}
        if to_openai and self.key:
            account = {name: _header_value(variable) for name, variable in _OPENAI_HEADERS.items()}
            self.headers |= {name: value for name, value in account.items() if value}

    def redact_answer(self, text: str) -> str:
        """Hide the key in what the model wrote, unless it is short enough to be a plain word."""
        return text.replace(self.key, _HIDDEN) if len(self.key) >= _SHORTEST_SECRET else text

    def redact_error(self, text: str) -> str:
        """Hide the key in an error message, even if it is short or partly masked."""
        if self.key:
            text = re.sub(rf"(?<!\w){re.escape(self.key)}(?!\w)", _HIDDEN, text)
        return _MASKED.sub(_HIDDEN, self.redact_answer(text))

    def why_refused(self) -> str:
        """Say why the server answered with status 401."""
        if self.key:
            return f"does not accept the key in {self.variable}"
        if self.variable:
            return f"wants a key, and the environment variable {self.variable} is not set"
        return "wants a key; name the environment variable that holds it in `api_key_env`"


def _header_value(variable: str) -> str:
    value = os.environ.get(variable, "").strip()
    if not re.fullmatch("[!-~]*", value):
        raise InputError(f"the key in {variable} has a space or a character that no key has")
    return value
