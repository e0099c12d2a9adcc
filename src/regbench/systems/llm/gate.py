"""When a request may go out: within the budget, after any pause, and before a failure."""

import threading
import time

from regbench.errors import InputError
from regbench.systems.llm.settings import Limits


class StoppedError(Exception):
    """Another request has failed, and its error is the one to tell."""


class Gate:
    """Admits the requests of all threads. One in flight counts with the most that it can cost."""

    def __init__(self, budget: Limits, concurrency: int, requests: int, tokens: int) -> None:
        self.budget, self.requests, self.tokens = budget, requests, tokens
        self._concurrency = concurrency
        self._in_flight: list[int] = []
        self._paused_until = 0.0
        self._is_stopped = False
        self._changed = threading.Condition()

    def _exceeded(self, most_tokens: int) -> str:
        requests = self.requests + len(self._in_flight) + 1
        tokens = self.tokens + sum(self._in_flight) + most_tokens
        return self.budget.exceeded_by(requests, tokens)

    def enter(self, most_tokens: int) -> None:
        """Wait until a request may be sent, or fail if the budget has no room for it."""
        with self._changed:
            while not self._is_stopped:
                pause, exceeded = self._paused_until - time.monotonic(), self._exceeded(most_tokens)
                if exceeded and not self._in_flight:
                    raise InputError(
                        f"the budget of {exceeded} allows no further request, after "
                        f"{self.requests:,} requests and {self.tokens:,} tokens in this run. "
                        "Raise `budget`, or run again to spend it once more"
                    )
                if pause <= 0 and not exceeded and len(self._in_flight) < self._concurrency:
                    self._in_flight.append(most_tokens)
                    return
                self._changed.wait(pause if pause > 0 else None)
            raise StoppedError

    def leave(self, most_tokens: int, billed_tokens: int | None) -> None:
        """Record the end of a request. One that was not billed does not count."""
        with self._changed:
            self._in_flight.remove(most_tokens)
            if billed_tokens is not None:
                self.requests += 1
                self.tokens += billed_tokens
            self._changed.notify_all()

    def pause(self, seconds: float) -> None:
        with self._changed:
            self._paused_until = max(self._paused_until, time.monotonic() + seconds)

    def halve_concurrency(self) -> None:
        with self._changed:
            self._concurrency = max(self._concurrency // 2, 1)

    def stop(self) -> None:
        with self._changed:
            self._is_stopped = True
            self._changed.notify_all()
