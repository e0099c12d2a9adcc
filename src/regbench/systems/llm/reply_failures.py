"""Replies that look like the model's answer, but show a failure of the server or the settings."""

import re
from collections.abc import Sequence
from enum import Enum

from regbench.systems.llm.answers import CUT_OFF, REFUSED, Reading, Reply, without_thinking
from regbench.systems.llm.request import Request, about_tokens, fewest_tokens
from regbench.systems.llm.settings import LlmSettings

_FAILED = re.compile("(?i)error|abort")
# The finish reasons with which servers say that the model itself ended its reply.
_ENDED = re.compile("(?i)|stop.*|eos.*|end.*|complete.*|repetition|refusal")
_UNCOUNTED_TOKENS = 100  # a gateway may leave the system message out of its count


class Failure(Enum):
    """Each value explains the failure, with the fields of a `request` and its `reply`."""

    BROKEN_OFF = "the server broke off its reply (finish_reason: {reply.finish_reason!r})"
    EMPTY = (
        "the reply's content was empty. If the server returns the answer as the model's "
        "reasoning, set `structured: false`, or turn reasoning off in `parameters` or on the server"
    )
    PROMPT_CUT = (
        "the server cut the prompt: it read {reply.prompt_tokens:,} tokens of about "
        "{prompt_tokens:,}. Raise its context length (for Ollama, OLLAMA_CONTEXT_LENGTH), or "
        "lower `examples`. If it only counts tokens wrongly, set `check_usage: false`"
    )
    OUT_OF_TOKENS = (
        "the reply ran out of tokens before its answer was complete, with a limit of "
        "{request.answer_limit:,}. Raise `answer_tokens` (a reasoning model needs several "
        "thousand), and see that the server's context has room for them"
    )
    FILTERED = (
        "the server's content filter withheld the answer. Turn the filter off, or set "
        "`score_filtered: true` to count such passages as the model's refusals"
    )

    @property
    def may_pass(self) -> bool:
        """Whether the same request may succeed if it is sent again."""
        return self in (Failure.BROKEN_OFF, Failure.EMPTY)

    def explain(self, request: Request, reply: Reply) -> str:
        cause = self.value.format(
            request=request, reply=reply, prompt_tokens=request.prompt_tokens()
        )
        return f"on {request.document_id}, {cause}"


def reply_failure(
    request: Request, reply: Reply, reading: Reading, settings: LlmSettings, ample_tokens: int
) -> Failure | None:
    """Return the failure that a reply shows, or None if the model alone is answerable for it.

    `ample_tokens` is more than an answer to this request needs.
    """
    if reply.finish_reason == "content_filter":
        return None if settings.score_filtered else Failure.FILTERED
    # Release 0.2.0 cached a server's full context as a cut-off reply with no count of tokens.
    if _FAILED.search(reply.finish_reason) or not reply.prompt_tokens:
        return Failure.BROKEN_OFF
    missing_tokens = request.fewest_prompt_tokens() - reply.prompt_tokens
    if settings.check_usage and missing_tokens > _UNCOUNTED_TOKENS:
        return Failure.PROMPT_CUT
    if reading.fault in ("", REFUSED):
        return None
    text = without_thinking(reply.content)
    if reading.fault == CUT_OFF:
        is_rambling = "{" in text and about_tokens(text[text.index("{") :]) > ample_tokens
        return None if is_rambling else Failure.OUT_OF_TOKENS
    if not text.strip():
        return Failure.EMPTY
    is_left_open = not reply.finish_reason and text.count("{") > text.count("}")
    return Failure.BROKEN_OFF if is_left_open or not _ENDED.fullmatch(reply.finish_reason) else None


def cut_among(replies: Sequence[tuple[Request, Reply]]) -> list[bool]:
    """Tell for each reply whether it counts too few tokens, beside that for the shortest prompt.

    The prompts share their examples, so the shortest shows how many tokens those take. This finds
    smaller cuts than one reply can show.
    """
    counted = [
        pair for pair in replies if pair[1].prompt_tokens not in (0, pair[0].prompt_tokens())
    ]
    if not counted:  # the server gave no counts, so the estimates were stored
        return [False] * len(replies)
    shortest, reply = min(counted, key=lambda pair: len(pair[0].messages[-1]["content"]))
    shared = reply.prompt_tokens - 1.5 * about_tokens(shortest.messages[-1]["content"])
    return [
        request.messages[:-1] == shortest.messages[:-1]
        and reply.prompt_tokens not in (0, request.prompt_tokens())
        and shared + fewest_tokens(request.messages[-1]["content"]) - reply.prompt_tokens
        > _UNCOUNTED_TOKENS
        for request, reply in replies
    ]
