"""One passage's requests. Each follows from the replies before it, so the cache can replay them."""

from collections.abc import Sequence
from typing import NamedTuple

from regbench.systems.llm.address import plain_address
from regbench.systems.llm.answers import (
    CUT_OFF,
    Reading,
    Reply,
    as_answer,
    read_reply,
    response_format,
)
from regbench.systems.llm.cache import Cache
from regbench.systems.llm.examples import Example
from regbench.systems.llm.passages import Passage
from regbench.systems.llm.prompt import Prompt
from regbench.systems.llm.reply_failures import Failure, reply_failure
from regbench.systems.llm.request import Message, Request, about_tokens
from regbench.systems.llm.settings import LlmSettings

_SPARE_TOKENS_PER_GAP = 20


class Attempt(NamedTuple):
    request: Request
    reply: Reply
    reading: Reading
    failure: Failure | None  # of the server or the settings, and not of the model


class Exchange:
    def __init__(
        self, passage: Passage, prompt: Prompt, examples: Sequence[Example], settings: LlmSettings
    ) -> None:
        self.settings = settings
        self.question = prompt.question(passage.fields())
        self.document_id = passage.document.id
        self.choices = passage.choices() if prompt.has("choices") else [()] * len(passage.gaps)
        self.answer_tokens = about_tokens(as_answer([gap.entity.label for gap in passage.gaps]))
        self.ample_tokens = 2 * self.answer_tokens + _SPARE_TOKENS_PER_GAP * len(self.choices)
        self.attempts: list[Attempt] = []
        self.opening: list[Message] = []
        if prompt.instructions:
            self.opening.append({"role": "system", "content": prompt.instructions})
        for example in examples:
            if example.passage != passage.text:  # a text may be in train and in test
                self.opening.append({"role": "user", "content": example.question})
                self.opening.append({"role": "assistant", "content": example.answer})

    @property
    def is_answered(self) -> bool:
        """Whether the last reply fills every gap."""
        return bool(self.attempts) and not self.attempts[-1].reading.fault

    @property
    def is_finished(self) -> bool:
        return self.is_answered or len(self.attempts) > self.settings.retries

    @property
    def has_expressions(self) -> bool:
        """Whether any reply fills any gap."""
        return any(attempt.reading.expressions for attempt in self.attempts)

    def judge(self, request: Request, reply: Reply) -> Attempt:
        """Read a reply, and tell whether the server or the settings have spoilt it."""
        reading = read_reply(reply, self.choices)
        failure = reply_failure(request, reply, reading, self.settings, self.ample_tokens)
        return Attempt(request, reply, reading, failure)

    def replay(self, cache: Cache) -> None:
        """Take the cached replies, but leave failures among them to be asked again.

        A failure stays if a retry after it was answered, since that answer is paid for.
        """
        while not self.is_finished and (reply := cache.get(request := self.request())):
            self.attempts.append(self.judge(request, reply))
        failures = [attempt.failure for attempt in self.attempts]
        if not any(failures) or (self.is_answered and not failures[-1]):
            return
        # A reply that ran out of tokens is harmless as long as a retry has more of them.
        is_spoilt = self.is_finished and failures[-1]
        if is_spoilt or set(failures) - {None, Failure.OUT_OF_TOKENS}:
            del self.attempts[[bool(failure) for failure in failures].index(True) :]

    def best(self) -> Reading:
        """Return the reading that fills the most gaps, and of those the last."""
        readings = [attempt.reading for attempt in reversed(self.attempts)]
        return max(readings, key=lambda reading: len(reading.expressions))

    def request(self) -> Request:
        """Build the next request. A retry names the fault, or it would fail in the same way."""
        settings, question = self.settings, self.question
        faults = [attempt.reading.fault for attempt in self.attempts]
        if faults:
            question += (
                f"\n\nReply {len(faults)} could not be used: it was {faults[-1]}. Write only a "
                f"JSON object, with a short expression for each gap from 1 to {len(self.choices)}."
            )
        limit = (settings.answer_tokens or self.ample_tokens) * 2 ** faults.count(CUT_OFF)
        parameters = {"temperature": settings.temperature, settings.answer_tokens_as: limit}
        return Request(
            address=plain_address(settings.base_url),
            model=settings.model,
            messages=[*self.opening, {"role": "user", "content": question}],
            parameters={k: v for k, v in parameters.items() if v is not None} | settings.parameters,
            response_format=response_format(self.choices) if settings.structured else None,
            answer_limit=limit,
            document_id=self.document_id,
        )
