"""Getting one reply: waiting out the failures that may pass, and explaining those that will not."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches

from regbench.errors import InputError, first_few
from regbench.systems.llm.answers import Reply
from regbench.systems.llm.cache import Cache
from regbench.systems.llm.exchange import Attempt, Exchange
from regbench.systems.llm.gate import Gate
from regbench.systems.llm.reply_failures import Failure
from regbench.systems.llm.request import Dialect, Request
from regbench.systems.llm.server import Server
from regbench.systems.llm.server_errors import ServerError
from regbench.systems.llm.settings import LlmSettings

log = logging.getLogger("regbench")
FIRST_PAUSE = 0.5  # in seconds; it doubles with each failure
_RESENDS = 5
_RESENDS_AT_RATE_LIMIT = 8  # the pauses add up to two minutes, and most limits are per minute
_LONGEST_PAUSE = 900
_PADDING_TOKENS = 200


class Client:
    """All threads of a job share one client."""

    def __init__(self, settings: LlmSettings, cache: Cache, run_id: str) -> None:
        self.settings, self.cache, self.run_id = settings, cache, run_id
        self.server = Server(settings)
        self.gate = Gate(settings.budget, settings.concurrency, *cache.spent(run_id))
        self._dialect = Dialect(has_schema=bool(settings.structured))
        self._replies = 0
        self._longest_whole_prompt = 0  # by its estimated tokens

    def ask(self, exchange: Exchange) -> Attempt:
        """Send an exchange's next request until the model answers it, and cache the reply.

        The only failure that this returns is a lack of tokens, which a retry may mend.
        """
        request, failures = exchange.request(), 0
        most_tokens = request.prompt_tokens() + request.answer_limit
        while True:
            self.gate.enter(most_tokens)
            billed, dialect, replies_before = None, self._dialect, self._replies
            try:
                reply = self._complete(request, dialect)
                billed = reply.prompt_tokens + reply.completion_tokens
                attempt = exchange.judge(request, reply)
                if self._ollama_has_cut(request, reply, dialect):
                    attempt = attempt._replace(failure=Failure.PROMPT_CUT)
                if attempt.failure is None or attempt.failure is Failure.OUT_OF_TOKENS:
                    self._keep(request, reply)
                    return attempt
                self.cache.add_cost(self.run_id, billed)
                failures += 1
                if not attempt.failure.may_pass or failures > _RESENDS:
                    raise InputError(attempt.failure.explain(request, reply))
                self._pause(_backoff(failures), "a reply was empty or broken off")
            except ServerError as error:
                if error.may_be_billed:
                    billed = most_tokens
                    self.cache.add_cost(self.run_id, billed)
                if not self._adapt(error, dialect):
                    # A rate limit that lets other requests through is no reason to give up.
                    is_moving = error.is_rate_limit and self._replies > replies_before
                    failures = 1 if is_moving else failures + 1
                    self._pause_or_give_up(request, error, failures)
            finally:
                self.gate.leave(most_tokens, billed)

    def _complete(self, request: Request, dialect: Dialect) -> Reply:
        try:
            reply = self.server.complete(request, dialect)
        except ServerError as error:
            if error.is_filtered:  # some servers report with an error what others put in a reply
                return Reply(finish_reason="content_filter", structured=dialect.has_schema)
            raise
        if self.server.is_ollama or reply.completion_tokens > 2 * request.answer_limit:
            self._dialect = self._dialect._replace(has_max_completion_tokens=False)
        return reply

    def _ollama_has_cut(self, request: Request, reply: Reply, dialect: Dialect) -> bool:
        """Tell whether Ollama has dropped the prompt's first turn, as it does to fit its context.

        One turn may be too little to show in a single count. So the longest prompt is sent again
        with more words in that turn, and the count must grow.
        """
        is_longest = request.prompt_tokens() > self._longest_whole_prompt
        if not (self.server.is_ollama and self.settings.check_usage and is_longest):
            return False
        messages = [dict(message) for message in request.messages]
        next(m for m in messages if m["role"] == "user")["content"] += " and" * _PADDING_TOKENS
        padded = replace(request, messages=messages, parameters={"max_tokens": 1})
        counted = self.server.complete(padded, dialect._replace(has_schema=False)).prompt_tokens
        if counted < reply.prompt_tokens + _PADDING_TOKENS // 2:
            return True
        self._longest_whole_prompt = request.prompt_tokens() + _PADDING_TOKENS // 2
        return False

    def _adapt(self, error: ServerError, sent: Dialect) -> bool:
        """Do without the feature that the server has rejected, and return whether there is one."""
        if error.rejects_schema and sent.has_schema and self.settings.structured == "auto":
            self._dialect = self._dialect._replace(has_schema=False)
            log.info("Note: %s takes no schema, so it gets none.", self.server.address)
        elif error.rejects_system_role and sent.has_system_role:
            self._dialect = self._dialect._replace(has_system_role=False)
            log.info("Note: the model has no system role, so the instructions go in a user's turn.")
        else:
            return False
        return True

    def _keep(self, request: Request, reply: Reply) -> None:
        """Cache a reply. Stop if it is another model's, since llama.cpp answers to any name."""
        is_other = not self._replies and reply.model not in ("", request.model)
        if is_other and self._serves_only(reply.model):
            corrected = replace(request, model=reply.model)
            if not self.cache.get(corrected):
                self.cache.put(corrected, reply, self.run_id)
            raise InputError(self._no_such_model([reply.model]))
        self.cache.put(request, reply, self.run_id)
        self._replies += 1

    def _serves_only(self, model: str) -> bool:
        """Tell whether the server has this model alone, and the row's `model` does not name it."""
        wanted = self.settings.model
        if wanted.lower() in model.lower():  # as with a date, a tag or a file's ending
            return False
        models = self.server.models()
        return list(models) == [model] and wanted not in models[model]

    def _pause_or_give_up(self, request: Request, error: ServerError, failures: int) -> None:
        is_down = error.status == 0 and not error.may_be_billed and not self._replies
        allowed = _RESENDS_AT_RATE_LIMIT if error.is_rate_limit else _RESENDS
        seconds = error.retry_after or _backoff(failures)
        if is_down or not error.may_pass or failures > allowed or seconds > _LONGEST_PAUSE:
            raise InputError(self._explain(request, error)) from None
        if error.is_context_full:
            self.gate.halve_concurrency()
        self._pause(seconds, f"HTTP {error.status}" if error.status else error.message)

    def _pause(self, seconds: float, cause: str) -> None:
        self.gate.pause(seconds)
        log.info("Note: waiting %.1f seconds for %s (%s).", seconds, self.server.address, cause)

    def _no_such_model(self, models: Sequence[str]) -> str:
        close = get_close_matches(self.settings.model, models, n=5)
        offer = f"; it has {first_few(dict.fromkeys([*close, *models]), 5)}" if models else ""
        return f"{self.server.address} has no model {self.settings.model}{offer}"

    def _explain(self, request: Request, error: ServerError) -> str:
        server, said = self.server.address, f"(HTTP {error.status}: {error.message})"
        if error.status == 0:
            verb = "does not reply" if error.may_be_billed else "cannot be reached"
            return f"{server} {verb} ({error.message}); is the server running?"
        if error.status == 401:
            return f"{server} {self.server.credentials.why_refused()} {said}"
        if error.is_out_of_credit:
            return f"the account at {server} has no credit left {said}"
        if error.is_too_long:
            return (
                f"the prompt for {request.document_id}, of about {request.prompt_tokens():,} "
                f"tokens and {request.answer_limit:,} for the reply, is past the context length "
                f"of {request.model} {said}; raise it on the server, or lower `examples`, "
                "`passage_slots`, `passage_words`, `context_words` or `answer_tokens`"
            )
        if error.is_unknown_model:
            return f"{self._no_such_model(list(self.server.models()))} {said}"
        if 300 <= error.status < 400:
            return f"{server} redirects elsewhere; set `base_url` to the final address"
        if error.status in (200, 404, 405):
            return f"{server} gives no chat completions {said}; `base_url` usually ends in /v1"
        if error.may_pass and (error.retry_after or 0) > _LONGEST_PAUSE:
            return f"{server} asks for a pause of {error.retry_after:,.0f} seconds {said}"
        if error.may_pass:
            return f"{server} keeps failing on {request.document_id} {said}"
        advice = f"; {error.advice}" if error.advice else ""
        return f"{server} refuses the request {said}{advice}"


def _backoff(failures: int) -> float:
    return FIRST_PAUSE * 2.0 ** (failures - 1)
