"""The replies that were paid for, in SQLite. Each is on the disk before anything else sees it.

A reply is found by a digest of the address, the model, the messages, the schema and the parameters.
The prompts are not stored.
"""

import fcntl
import json
import logging
import sqlite3
import threading
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import msgspec

from regbench.errors import InputError
from regbench.storage.files import check_version, digest
from regbench.systems.llm.answers import Reply
from regbench.systems.llm.request import Request

log = logging.getLogger("regbench")
CACHE_VERSION = 1
_TABLES = f"""
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS replies (
        request TEXT PRIMARY KEY, model TEXT, reply TEXT, run TEXT, tokens INTEGER
    );
    CREATE TABLE IF NOT EXISTS failed_requests (run TEXT, tokens INTEGER);
    PRAGMA user_version = {CACHE_VERSION};
    COMMIT;
"""


class Cache:
    """The file of cached replies. Threads may share it, and a look-up writes nothing."""

    def __init__(self, folder: str) -> None:
        self.file = Path(folder).expanduser() / "answers.sqlite"
        self._lock = threading.Lock()

    @contextmanager
    def _database(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock, closing(sqlite3.connect(self.file, timeout=60)) as database, database:
                check_version(_version(database), CACHE_VERSION, "answers", self.file)
                yield database
        except sqlite3.Error as error:
            raise InputError(f"the cache of answers cannot be used: {error}", self.file) from None

    def get(self, request: Request) -> Reply | None:
        if not self.file.exists():
            return None
        with self._database() as database:
            query = "SELECT reply FROM replies WHERE request = ?"
            row = _version(database) and database.execute(query, [request.key()]).fetchone()
        return msgspec.convert(json.loads(row[0]), Reply) if row else None

    def put(self, request: Request, reply: Reply, run_id: str) -> None:
        """Store a reply, in place of any failed one to the same request."""
        stored = json.dumps(msgspec.structs.asdict(reply))
        tokens = reply.prompt_tokens + reply.completion_tokens
        with self._database() as database:
            database.execute(
                "INSERT OR REPLACE INTO replies VALUES (?, ?, ?, ?, ?)",
                [request.key(), request.model, stored, run_id, tokens],
            )

    def forget(self, requests: Iterable[Request]) -> None:
        """Delete the replies to these requests, but keep what they cost."""
        keys = [[request.key()] for request in requests]
        with self._database() as database:
            cost = "INSERT INTO failed_requests SELECT run, tokens FROM replies WHERE request = ?"
            database.executemany(cost, keys)
            database.executemany("DELETE FROM replies WHERE request = ?", keys)

    def add_cost(self, run_id: str, tokens: int) -> None:
        """Count a failed request, which may have been billed, towards its run's budget."""
        with self._database() as database:
            database.execute("INSERT INTO failed_requests VALUES (?, ?)", [run_id, tokens])

    def spent(self, run_id: str) -> tuple[int, int]:
        """Count the requests and the tokens that one run has used so far."""
        with self._database() as database:
            costs = "SELECT run, tokens FROM replies UNION ALL SELECT * FROM failed_requests"
            query = f"SELECT COUNT(*), TOTAL(tokens) FROM ({costs}) WHERE run = ?"
            requests, tokens = database.execute(query, [run_id]).fetchone()
        return requests, int(tokens)

    @contextmanager
    def lock_server(self, address: str) -> Iterator[None]:
        """Make jobs take turns at a server, so that its limits hold and no request is repeated.

        It first writes to the cache, so that nothing is paid for that could not be kept.
        """
        try:
            self.file.parent.mkdir(parents=True, exist_ok=True)
            turn = self.file.with_name(f".{digest(address)}.lock").open("a")
        except OSError as error:
            cause = f"cannot hold the cache of answers: {error.strerror}"
            raise InputError(cause, self.file.parent) from None
        with turn:
            with self._database() as database:
                database.executescript(_TABLES)
            with suppress(OSError):  # the file system has no locks
                try:
                    fcntl.flock(turn, fcntl.LOCK_EX | fcntl.LOCK_NB)
                except BlockingIOError:
                    log.info("Waiting for another job to finish with %s.", address)
                    fcntl.flock(turn, fcntl.LOCK_EX)
            yield


def _version(database: sqlite3.Connection) -> int:
    """Return the cache's format version, which is zero until its tables are made."""
    return int(database.execute("PRAGMA user_version").fetchone()[0])
