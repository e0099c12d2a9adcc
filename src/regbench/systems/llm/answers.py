"""The shape of an answer, and what can be used of a reply."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from msgspec import Struct

from regbench.language.registry import ENGLISH
from regbench.language.tokens import normalise

Choices = Sequence[tuple[str, ...]]  # for each gap; an empty tuple allows any words
# A retry quotes the fault, so the words for faults are part of the keys in the cache.
CUT_OFF = "cut off"
REFUSED = "refused"
_GAP = re.compile(r"\[\d+:")
_OBJECT_START = re.compile(r'\{\s*"')


class Reply(Struct, frozen=True, kw_only=True):
    """What the cache keeps of one request."""

    content: str = ""
    finish_reason: str = ""
    refusal: str = ""
    model: str = ""  # as the server names it
    structured: bool = False  # whether the request had a schema
    prompt_tokens: int = 0
    completion_tokens: int = 0


class Reading(NamedTuple):
    expressions: dict[int, str]  # those that can be used, by the gap's number
    fault: str = ""  # why some gap has none


def as_answer(expressions: Sequence[str]) -> str:
    """Write expressions as the JSON object that the model should reply with."""
    return json.dumps(dict(enumerate(expressions, 1)), ensure_ascii=False)


def response_format(choices: Choices) -> dict[str, Any]:
    """Build the JSON schema of an answer, which has a key for each gap and no other.

    Gaps share their lists of choices, since servers limit the size of a schema. A list with a
    quotation mark is left to `read_reply`, since not every server takes one in an enum.
    """
    listed = [c for c in dict.fromkeys(choices) if c and not any('"' in text for text in c)]
    names = {wordings: f"choices{number}" for number, wordings in enumerate(listed, 1)}
    properties = {
        str(number): {"$ref": f"#/$defs/{names[c]}"} if c in names else {"type": "string"}
        for number, c in enumerate(choices, 1)
    }
    schema: dict[str, Any] = {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }
    if names:
        schema["$defs"] = {name: {"type": "string", "enum": list(c)} for c, name in names.items()}
    return {
        "type": "json_schema",
        "json_schema": {"name": "expressions", "strict": True, "schema": schema},
    }


def read_reply(reply: Reply, choices: Choices) -> Reading:
    """Take the usable expressions from a reply, and name its fault if any gap has none."""
    if reply.refusal or reply.finish_reason == "content_filter":
        return Reading({}, REFUSED)
    answer = _last_object(reply.content)
    expressions = {
        number: expression
        for number, wordings in enumerate(choices, 1)
        if (expression := _expression(answer.get(str(number)), wordings))
    }
    if len(expressions) == len(choices):
        return Reading(expressions)
    if reply.finish_reason == "length":
        return Reading(expressions, CUT_OFF)
    if not answer:
        return Reading({}, "not JSON")
    if any(str(number) not in answer for number in range(1, len(choices) + 1)):
        return Reading(expressions, "missing a gap")
    return Reading(expressions, "not among the choices" if any(choices) else "not an expression")


def without_thinking(content: str) -> str:
    """Remove a reasoning model's `<think>` block, even if it lacks one of its tags."""
    return content.rpartition("</think>")[2].partition("<think>")[0]


def _last_object(content: str) -> dict[str, Any]:
    """Find the answer among the prose or the code fence that a model may put around it."""
    content = without_thinking(content)
    objects = []
    for start in _OBJECT_START.finditer(content):
        with suppress(ValueError, RecursionError):
            objects.append(json.JSONDecoder(strict=False).raw_decode(content, start.start())[0])
    numbered = [answer for answer in objects if any(map(str.isdecimal, answer))]
    return next(reversed(numbered or objects), {})


def _expression(value: object, wordings: tuple[str, ...]) -> str:
    """Return the value as an expression, or an empty string if it cannot fill the gap."""
    if isinstance(value, int) and not isinstance(value, bool):  # a year, written as a number
        value = str(value)
    if not isinstance(value, str):
        return ""
    text = " ".join(value.split())
    if wordings:
        alike = [
            wording
            for wording in wordings
            if normalise(wording, ENGLISH) == normalise(text or "_", ENGLISH)
        ]
        return text if text in wordings else next(iter(alike), "")
    is_damaged = re.search("[\0-\x1f\ud800-\udfff]", text)
    return "" if is_damaged or _GAP.search(text) else text
