"""The SQLite file of a study: its tables, its format version, and its transactions."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from regbench.errors import InputError
from regbench.storage.files import check_version

# The tables that each format version added. No version has changed an earlier table.
_TABLES = {
    1: (
        "settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
        """raters (
            pseudonym TEXT PRIMARY KEY, participant TEXT NOT NULL UNIQUE,
            token TEXT NOT NULL UNIQUE, list INTEGER NOT NULL, status TEXT NOT NULL,
            step INTEGER NOT NULL, started REAL NOT NULL, active REAL NOT NULL,
            platform TEXT NOT NULL, demographics TEXT NOT NULL, reason TEXT NOT NULL)""",
        """answers (
            pseudonym TEXT NOT NULL REFERENCES raters ON DELETE CASCADE, step INTEGER NOT NULL,
            item INTEGER NOT NULL, digest TEXT NOT NULL, original_on_left INTEGER NOT NULL,
            scores TEXT NOT NULL, comment TEXT NOT NULL, answered REAL NOT NULL,
            PRIMARY KEY (pseudonym, step))""",
    ),
    2: (
        "erased (fingerprint TEXT PRIMARY KEY) WITHOUT ROWID",  # so it keeps no order
        """screens (
            pseudonym TEXT NOT NULL REFERENCES raters ON DELETE CASCADE, step INTEGER NOT NULL,
            part INTEGER NOT NULL, item INTEGER NOT NULL, question TEXT NOT NULL,
            characters INTEGER NOT NULL, visit TEXT NOT NULL, done INTEGER NOT NULL,
            milliseconds REAL, void TEXT NOT NULL, answer TEXT NOT NULL, is_right INTEGER,
            PRIMARY KEY (pseudonym, step, part))""",
    ),
    3: (
        """questions (
            text TEXT NOT NULL, number INTEGER NOT NULL, wording TEXT NOT NULL,
            answers TEXT NOT NULL, PRIMARY KEY (text, number))""",
    ),
}
VERSION = max(_TABLES)


class Database:
    """One SQLite file, which is opened anew for each transaction."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.Lock()  # threads take turns here rather than poll the file's lock

    @contextmanager
    def transaction(self, writing: bool = False) -> Iterator[sqlite3.Connection]:
        """Open a transaction, of which all reaches the disk or none. Reading changes no file."""
        place = self.path if writing or self.path.exists() else ":memory:"
        try:
            with self._lock, closing(sqlite3.connect(place, 30, isolation_level=None)) as sql:
                for pragma in ("synchronous = EXTRA", "foreign_keys = ON", "secure_delete = ON"):
                    sql.execute(f"PRAGMA {pragma}")
                sql.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
                self._upgrade(sql, writing)
                yield sql
                sql.commit()
        except sqlite3.DatabaseError as error:
            raise InputError(f"cannot be used: {error}", self.path) from None

    def _upgrade(self, sql: sqlite3.Connection, writing: bool) -> None:
        """Add the tables of later versions. A reader only gets empty stand-ins for them."""
        stored = sql.execute("PRAGMA user_version").fetchone()[0]
        check_version(stored, VERSION, "ratings", self.path)
        for version in range(stored + 1, VERSION + 1):
            for table in _TABLES[version]:
                sql.execute(f"CREATE {'TABLE' if writing else 'TEMP TABLE'} {table}")
        if writing and stored < VERSION:
            sql.execute(f"PRAGMA user_version = {VERSION}")

    def copy_to(self, path: Path) -> None:
        """Make a consistent copy, even while the study is live."""
        try:
            with (
                closing(sqlite3.connect(self.path, 30)) as source,
                closing(sqlite3.connect(path)) as copy,
            ):
                source.backup(copy)
        except sqlite3.DatabaseError as error:
            raise InputError(f"cannot be copied: {error}", self.path) from None


def setting(sql: sqlite3.Connection, name: str) -> str | None:
    row = sql.execute("SELECT value FROM settings WHERE name = ?", (name,)).fetchone()
    return row[0] if row else None


def keep_setting(sql: sqlite3.Connection, name: str, value: str | None, default: str) -> str:
    """Store and return the value, or else the stored one, or else the default."""
    value = value or setting(sql, name) or default
    sql.execute("REPLACE INTO settings VALUES (?, ?)", (name, value))
    return value
