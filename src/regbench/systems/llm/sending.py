"""Getting the replies for all passages, and stopping early if the model gives none of use."""

import logging
import threading
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed

from regbench.errors import InputError
from regbench.systems.llm.answers import CUT_OFF
from regbench.systems.llm.cache import Cache
from regbench.systems.llm.client import Client
from regbench.systems.llm.exchange import Exchange
from regbench.systems.llm.gate import StoppedError
from regbench.systems.llm.settings import LlmSettings
from regbench.systems.progress import Meter

log = logging.getLogger("regbench")
_FAILURES_AT_THE_START = 5
_FAILURES_IN_A_ROW = 20
_QUOTED_CHARACTERS = 200


class Sender:
    def __init__(self, settings: LlmSettings, cache: Cache, run_id: str) -> None:
        self.settings, self.cache = settings, cache
        self.client = Client(settings, cache, run_id)
        self._faults_told: set[str] = set()
        self._failed_in_a_row: list[Exchange] = []
        self._lock = threading.Lock()

    def finish_all(self, exchanges: Sequence[Exchange]) -> None:
        """Send the requests of every unfinished exchange.

        The longest prompt goes first and alone, so that most faults cost one request. Passages go
        one by one until some reply is of use. After a failure or Ctrl-C, the requests in flight
        are awaited and their replies are kept.
        """
        waiting = [exchange for exchange in exchanges if not exchange.is_finished]
        longest = max(waiting, key=lambda exchange: exchange.request().prompt_tokens())
        waiting.sort(key=lambda exchange: exchange is not longest)
        pool = ThreadPoolExecutor(self.settings.concurrency)
        try:
            for count, first in enumerate(waiting, 1):
                pool.submit(self._finish, first).result()
                if any(exchange.has_expressions for exchange in exchanges):
                    break
                if count in (_FAILURES_AT_THE_START, len(waiting)):
                    raise self._give_up(waiting[:count], "the first")
            jobs = [pool.submit(self._finish, e) for e in waiting if not e.is_finished]
            meter = Meter(self.settings.model, len(jobs))
            for job in as_completed(jobs):
                job.result()
                meter.advance()
        finally:
            self.client.gate.stop()
            pool.shutdown(cancel_futures=True)

    def _finish(self, exchange: Exchange) -> None:
        try:
            while not exchange.is_finished:
                self._advance(exchange)
            with self._lock:
                failed = [] if exchange.has_expressions else [*self._failed_in_a_row, exchange]
                self._failed_in_a_row = failed
            if len(failed) >= _FAILURES_IN_A_ROW:
                raise self._give_up(failed, "the last")
        except StoppedError:
            pass
        except BaseException:
            self.client.gate.stop()
            raise

    def _advance(self, exchange: Exchange) -> None:
        attempt = self.client.ask(exchange)
        if attempt.failure and len(exchange.attempts) == self.settings.retries:
            raise InputError(attempt.failure.explain(attempt.request, attempt.reply))
        exchange.attempts.append(attempt)
        if (fault := attempt.reading.fault) and fault not in self._faults_told:
            self._faults_told.add(fault)
            hint = " If many are, raise `answer_tokens`." if fault == CUT_OFF else ""
            log.info("Note: a reply for %s was %s.%s", exchange.document_id, fault, hint)

    def _give_up(self, failed: Sequence[Exchange], which: str) -> InputError:
        """Drop the replies for these passages from the cache, and return the error to raise."""
        fault = Counter(exchange.best().fault for exchange in failed).most_common(1)[0][0]
        reply = failed[-1].attempts[-1].reply
        self.cache.forget(attempt.request for exchange in failed for attempt in exchange.attempts)
        passages = f"{len(failed)} passages" if len(failed) > 1 else "passage"
        return InputError(
            f"{which} {passages} got no usable answer ({fault}). The last reply was "
            f"{(reply.refusal or reply.content)[:_QUOTED_CHARACTERS]!r}. Check `model`, `prompt`, "
            "`structured`, `answer_tokens` and `parameters`"
        )
