"""What a server's error means. Servers word the same fault differently, so several signs count."""

import math
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from email.utils import mktime_tz, parsedate_tz

_NO_CREDIT = re.compile("insufficient_quota|credit_balance|spend_limit|billing_not_active")
_TOO_LONG = re.compile("context[ _](length|size|window)|prompt is too long|request too large")
_CONTEXT_FULL = re.compile("context size has been exceeded")
_SYSTEM_ROLE = re.compile(
    r"system.{0,3}(role|message|prompt|instruction)|role.*\bsystem\b|developer instruction"
    "|roles must alternate"
)
_FILTERED = re.compile("content_filter|content_policy|invalid_prompt")
_SCHEMA = re.compile("response.?format|json.?schema|structured.output")
_NO_MODEL = re.compile(
    "model_not_found|(invalid|unknown) model|model.*(not found|not exist|not a valid)"
)
_ADVICE = {
    "temperature": "set `temperature: null`",
    "max_completion_tokens": "set `answer_tokens_as: max_tokens`, or lower `answer_tokens`",
}


@dataclass
class ServerError(Exception):
    status: int  # of HTTP; 0 if no reply arrived
    message: str
    code: str = ""  # the error's code, type and param
    retry_after: float | None = None  # in seconds
    may_be_billed: bool = False

    def _says(self, pattern: re.Pattern[str]) -> bool:
        return bool(pattern.search(f"{self.code} {self.message}".lower()))

    @property
    def is_out_of_credit(self) -> bool:
        return self.status == 402 or self._says(_NO_CREDIT)

    @property
    def is_too_long(self) -> bool:
        return self.status == 413 or self._says(_TOO_LONG)

    @property
    def is_context_full(self) -> bool:
        """Whether the requests that llama.cpp runs at once have filled their shared context."""
        return self._says(_CONTEXT_FULL)

    @property
    def is_filtered(self) -> bool:
        return self.status == 400 and self._says(_FILTERED)

    @property
    def rejects_schema(self) -> bool:
        return self.status in (400, 422, 500, 501) and self._says(_SCHEMA)

    @property
    def rejects_system_role(self) -> bool:
        return self.status in (400, 422, 500) and self._says(_SYSTEM_ROLE) and not self.is_too_long

    @property
    def is_unknown_model(self) -> bool:
        return self.status in (400, 403, 404, 422) and self._says(_NO_MODEL)

    @property
    def is_rate_limit(self) -> bool:
        return self.status == 429

    @property
    def may_pass(self) -> bool:
        """Whether the same request may succeed later."""
        if self.is_context_full:
            return True
        is_passing = self.status in (0, 408, 409, 429) or self.status >= 500
        return is_passing and not (self.is_out_of_credit or self.is_too_long or self.rejects_schema)

    @property
    def advice(self) -> str:
        if self.rejects_schema:
            return "set `structured: false`"
        return next((text for name, text in _ADVICE.items() if self._says(re.compile(name))), "")


def retry_after(headers: Mapping[str, str]) -> float | None:
    """Return the seconds that a server asks to wait, from seconds, milliseconds or a date."""
    for name, per_second in (("retry-after-ms", 1000), ("retry-after", 1)):
        with suppress(ValueError):
            if 0 <= (delay := float(headers.get(name, ""))) < math.inf:
                return delay / per_second
    with suppress(ValueError, OverflowError):
        if date := parsedate_tz(headers.get("retry-after", "")):
            return max(mktime_tz(date) - time.time(), 0)
    return None
