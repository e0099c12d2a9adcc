"""From documents to predictions, asking the server only for what the cache lacks."""

import logging
import uuid
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import compress
from pathlib import Path
from typing import NamedTuple

import msgspec

from regbench.discourse import Document, Prediction
from regbench.errors import InputError
from regbench.storage.files import digest, read_record, write_record
from regbench.systems.base import System
from regbench.systems.llm.address import address_fault, plain_address
from regbench.systems.llm.cache import Cache
from regbench.systems.llm.examples import Example, draw_examples
from regbench.systems.llm.exchange import Exchange
from regbench.systems.llm.passages import Passage, passages
from regbench.systems.llm.prompt import Prompt, read_prompt
from regbench.systems.llm.reply_failures import Failure, cut_among
from regbench.systems.llm.sending import Sender
from regbench.systems.llm.settings import OPENAI_KEY_VARIABLE, LlmSettings
from regbench.systems.llm.usage import Usage, counted
from regbench.systems.realise import as_name

log = logging.getLogger("regbench")
Plan = list[tuple[Passage, Exchange]]  # passages that read alike share an exchange


class Estimate(NamedTuple):
    """What is still to be sent, if no answer needs a retry."""

    requests: int
    prompt_tokens: int
    answer_tokens: int
    cached: int

    @property
    def tokens(self) -> int:
        return self.prompt_tokens + self.answer_tokens

    def __str__(self) -> str:
        return (
            f"{counted(self.requests, 'request')} to send, with about {self.prompt_tokens:,} "
            f"tokens in and {self.answer_tokens:,} out; {self.cached:,} answered from the cache"
        )


class Llm(System):
    settings_type = LlmSettings
    settings: LlmSettings
    prompt: Prompt
    examples: list[Example]
    usage: Usage  # of the last call to `predict`
    row = "llm"  # its name in messages

    @cached_property
    def run_id(self) -> str:
        """The id under which a budget is spent. The workflow gives all jobs of a row the same."""
        return uuid.uuid4().hex

    @cached_property
    def cache(self) -> Cache:
        return Cache(self.settings.cache)

    def fit(self, train: Sequence[Document], dev: Sequence[Document]) -> None:
        self.prompt = read_prompt(self.settings.prompt)
        self.examples = draw_examples(train, self.prompt, self.settings)

    def estimate(self, documents: Sequence[Document]) -> Estimate:
        """Estimate what `predict` would send, without sending anything."""
        return self._estimate(_exchanges(self._plan([d.without_answers() for d in documents])))

    def predict(self, documents: Sequence[Document]) -> dict[str, Prediction]:
        plan = self._plan(documents)
        exchanges = _exchanges(plan)
        estimate = self._estimate(exchanges)
        log.info("%s: %s.", self.row, estimate)
        if limit := self.settings.budget.exceeded_by(estimate.requests, estimate.tokens):
            log.info("Note: %s will stop at its budget of %s.", self.row, limit)
        if estimate.requests:
            self._ask(exchanges)
        self.usage = self._usage(plan)
        predictions = {}
        for passage, exchange in plan:
            expressions = exchange.best().expressions
            for number, gap in enumerate(passage.gaps, 1):
                text = expressions.get(number)
                predictions[gap.reference.id] = Prediction(text) if text else as_name(gap)
        return predictions

    def _plan(self, documents: Sequence[Document]) -> Plan:
        if fault := address_fault(self.settings.base_url):
            raise InputError(f"{self.row}: base_url {fault}")
        plan: Plan = []
        by_request: dict[str, Exchange] = {}
        for passage in (p for document in documents for p in passages(document, self.settings)):
            exchange = Exchange(passage, self.prompt, self.examples, self.settings)
            plan.append((passage, by_request.setdefault(exchange.request().key(), exchange)))
        return plan

    def _replay(self, exchanges: Sequence[Exchange]) -> list[Exchange]:
        """Give the exchanges their cached replies, and return those that are still unfinished."""
        for exchange in exchanges:
            exchange.replay(self.cache)
        for exchange in self._with_cut_prompts(exchanges):
            exchange.attempts.clear()
        if not any(exchange.has_expressions for exchange in exchanges):
            for exchange in exchanges:  # what fails every time shows a fault in the setup
                exchange.attempts.clear()
        return [exchange for exchange in exchanges if not exchange.is_finished]

    def _with_cut_prompts(self, exchanges: Sequence[Exchange]) -> list[Exchange]:
        asked = [exchange for exchange in exchanges if exchange.attempts]
        last = [(e.attempts[-1].request, e.attempts[-1].reply) for e in asked]
        return list(compress(asked, cut_among(last))) if self.settings.check_usage else []

    def _estimate(self, exchanges: Sequence[Exchange]) -> Estimate:
        unanswered = self._replay(exchanges)
        return Estimate(
            requests=len(unanswered),
            prompt_tokens=sum(exchange.request().prompt_tokens() for exchange in unanswered),
            answer_tokens=sum(exchange.answer_tokens for exchange in unanswered),
            cached=len(exchanges) - len(unanswered),
        )

    def _ask(self, exchanges: Sequence[Exchange]) -> None:
        with self.cache.lock_server(plain_address(self.settings.base_url)):
            try:
                if self._replay(exchanges):  # another job may have asked in the meantime
                    Sender(self.settings, self.cache, self.run_id).finish_all(exchanges)
                if cut := self._with_cut_prompts(exchanges):
                    last = cut[0].attempts[-1]
                    raise InputError(Failure.PROMPT_CUT.explain(last.request, last.reply))
            except InputError as error:
                done = [exchange for exchange in exchanges if exchange.is_answered]
                kept = (
                    f" The answers so far, for {len(done):,} of {len(exchanges):,} passages, are "
                    f"kept in {self.cache.file}."
                )
                cause = str(error) if str(error).endswith("?") else f"{error}."
                raise InputError(f"{self.row}: {cause}{kept if done else ''}") from None

    def _usage(self, plan: Plan) -> Usage:
        replies = [attempt.reply for exchange in _exchanges(plan) for attempt in exchange.attempts]
        readings = [exchange.best() for _, exchange in plan]
        references = sum(len(passage.gaps) for passage, _ in plan)
        return Usage(
            model=self.settings.model,
            examples=len(self.examples),
            prompt=digest(msgspec.to_builtins(self.prompt))[:8],
            attempts=self.settings.retries + 1,
            counts={
                "passages": len(plan),
                "retried": len([exchange for _, exchange in plan if len(exchange.attempts) > 1]),
                "references": references,
                "unfilled": references - sum(len(reading.expressions) for reading in readings),
                "requests": len(replies),
                "structured": len([reply for reply in replies if reply.structured]),
                "prompt_tokens": sum(reply.prompt_tokens for reply in replies),
                "completion_tokens": sum(reply.completion_tokens for reply in replies),
            },
            faults=dict(Counter(reading.fault for reading in readings if reading.fault)),
        )

    def save(self, folder: Path) -> None:
        content = msgspec.to_builtins({"prompt": self.prompt, "examples": self.examples})
        content["api_key_env"] = self.settings.api_key_env
        write_record(folder / "prompt.json", "prompt", content, indent=1)

    def load(self, folder: Path) -> None:
        content = read_record(folder / "prompt.json", "prompt")
        self.prompt = msgspec.convert(content["prompt"], Prompt)
        self.examples = msgspec.convert(content["examples"], list[Example])
        # Release 0.2.0 saved this variable as the default, so it does not show the user's choice.
        if "api_key_env" not in content and self.settings.api_key_env == OPENAI_KEY_VARIABLE:
            self.settings = msgspec.structs.replace(self.settings, api_key_env="auto")


def _exchanges(plan: Plan) -> list[Exchange]:
    return list(dict.fromkeys(exchange for _, exchange in plan))
