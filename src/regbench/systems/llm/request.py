"""One request to the server, with its key in the cache and its size."""

import hashlib
import json
import math
import re
from dataclasses import dataclass
from typing import Any, NamedTuple

Message = dict[str, str]
_BYTES_PER_TOKEN = 3.2  # names, numbers and JSON take more tokens than prose does
_TOKENS_PER_MESSAGE = 5
# Tokenisers first split a text into words, numbers, signs and spaces, and no token spans two such
# pieces. All that is not ASCII counts as a letter here, which can only give fewer pieces.
_LETTER = r"[^\0-@\[-`{-\x7f]"
_SIGN = r"[!-/:-@\[-`{-~]"
_PIECE = re.compile(rf"(?:{_SIGN}| )?{_LETTER}+(?:'{_LETTER}+)?|[0-9]+| ?{_SIGN}+\n*|\s+")


def about_tokens(text: str) -> int:
    """Estimate a text's tokens from its length, since each model has its own tokeniser."""
    return math.ceil(len(text.encode(errors="replace")) / _BYTES_PER_TOKEN)


def fewest_tokens(text: str) -> int:
    """Return a count of tokens that the text reaches with any usual tokeniser."""
    return len(_PIECE.findall(text))


class Dialect(NamedTuple):
    """The parts of OpenAI's API that a server has. They are no part of a request's key."""

    has_schema: bool
    has_system_role: bool = True
    has_max_completion_tokens: bool = True


@dataclass(frozen=True)
class Request:
    address: str
    model: str
    messages: list[Message]
    parameters: dict[str, Any]
    response_format: dict[str, Any] | None
    answer_limit: int  # in tokens
    document_id: str  # for messages

    def key(self) -> str:
        """Return its key in the cache. If this changes, users pay for every answer again."""
        asked = [self.address, self.model, self.messages, self.parameters, self.response_format]
        return hashlib.sha256(json.dumps(asked, sort_keys=True).encode()).hexdigest()

    def body(self, dialect: Dialect) -> dict[str, Any]:
        """Return the JSON to send, without the features that the server lacks."""
        messages = self.messages
        if messages[0]["role"] == "system" and not dialect.has_system_role:
            system, first, *rest = messages
            messages = [first | {"content": f"{system['content']}\n\n{first['content']}"}, *rest]
        body = {"model": self.model, "messages": messages} | self.parameters
        if "max_completion_tokens" in body and not dialect.has_max_completion_tokens:
            body["max_tokens"] = body.pop("max_completion_tokens")
        return body | ({"response_format": self.response_format} if dialect.has_schema else {})

    def prompt_tokens(self) -> int:
        """Estimate the tokens of the prompt."""
        return sum(about_tokens(m["content"]) + _TOKENS_PER_MESSAGE for m in self.messages)

    def fewest_prompt_tokens(self) -> int:
        """Return a count of tokens that the whole prompt reaches with any usual tokeniser."""
        pieces = sum(fewest_tokens(message["content"]) for message in self.messages)
        # The estimate stands in for the count of a server that gives none, so it must pass.
        return min(pieces, self.prompt_tokens())
