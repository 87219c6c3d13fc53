"""What the two databases have in common."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

import msgspec
import structlog
from eventsourcing.persistence import (
    ApplicationRecorder,
    IntegrityError,
    PersistenceError,
    ProgrammingError,
)

from gaiden_platform.failures import busy
from gaiden_platform.ids import SHARDS

T = TypeVar("T")
Row = Any  # Indexed by the column's name.

LOGS = ("matches", "saves")
MOST_WAITING = 2000

logger = structlog.get_logger()


class Pending(msgspec.Struct, gc=False):
    """The recorders' StoredEvent with one more field, at a twentieth of the cost of making one."""

    originator_id: str
    originator_version: int
    topic: str
    state: bytes
    request: str | None = None  # If set, the record can be found by it, and its stream takes it once.


class Fence(NamedTuple):
    """The shards that a writer holds. Epochs only rise, so a takeover of any of them changes the sum."""

    shards: int  # A bit for each.
    epochs: int  # Their sum.


class Fenced(PersistenceError):
    """Another replica has taken one of the writer's shards. Nothing was written."""


@contextmanager
def busy_if_away() -> Iterator[None]:
    try:
        yield
    except (Fenced, IntegrityError, ProgrammingError):
        raise
    except PersistenceError as error:
        logger.warning("store unavailable", error=str(error))
        raise busy() from error


def tables(blob: str, position: str) -> list[str]:
    """The schema, in the SQL that both databases speak. The logs have the recorders' columns.

    `position` declares the column that orders a log, where the database has none built in.
    """
    statements = [
        "CREATE TABLE IF NOT EXISTS shards ("
        "log text NOT NULL, shard integer NOT NULL, epoch bigint NOT NULL, PRIMARY KEY (log, shard))",
        "CREATE TABLE IF NOT EXISTS cursors ("
        "consumer text PRIMARY KEY, position bigint NOT NULL, mark bigint NOT NULL)",
        f"CREATE TABLE IF NOT EXISTS editions (digest text PRIMARY KEY, json {blob} NOT NULL)",
        "CREATE TABLE IF NOT EXISTS snapshots ("
        f"save text PRIMARY KEY, shape bigint NOT NULL, state {blob} NOT NULL)",
        "CREATE TABLE IF NOT EXISTS accounts ("
        "id text PRIMARY KEY, created bigint NOT NULL, bot boolean NOT NULL, "
        "staff boolean NOT NULL DEFAULT false, name text, folded_name text UNIQUE, password text, "
        "settings text NOT NULL DEFAULT '{}')",
        "CREATE TABLE IF NOT EXISTS sessions ("
        "key text PRIMARY KEY, account text NOT NULL, expires bigint NOT NULL)",
        "CREATE INDEX IF NOT EXISTS sessions_by_account ON sessions (account)",
        "CREATE TABLE IF NOT EXISTS bans (account text PRIMARY KEY)",
        "CREATE TABLE IF NOT EXISTS staff_actions ("
        "id text PRIMARY KEY, at bigint NOT NULL, staff text NOT NULL, action text NOT NULL, "
        "account text NOT NULL, detail text NOT NULL, reason text NOT NULL, outcome text NOT NULL)",
        "CREATE INDEX IF NOT EXISTS staff_actions_by_account ON staff_actions (account)",
        "CREATE INDEX IF NOT EXISTS staff_actions_by_time ON staff_actions (at)",
        "CREATE TABLE IF NOT EXISTS slots ("
        "account text NOT NULL, slot integer NOT NULL, save text NOT NULL UNIQUE, "
        "PRIMARY KEY (account, slot))",
        "CREATE TABLE IF NOT EXISTS links ("
        "token text PRIMARY KEY, account text NOT NULL, match text NOT NULL, created bigint NOT NULL, "
        "UNIQUE (account, match))",
        "CREATE TABLE IF NOT EXISTS rooms ("
        "id text PRIMARY KEY, host text NOT NULL, request text NOT NULL, code text UNIQUE, "
        f"expires bigint NOT NULL, state {blob} NOT NULL, UNIQUE (host, request))",
        "CREATE INDEX IF NOT EXISTS rooms_by_expiry ON rooms (expires)",
        "CREATE TABLE IF NOT EXISTS match_index ("
        "id text PRIMARY KEY, ruleset text NOT NULL, stage text NOT NULL, labels text NOT NULL, "
        "players text NOT NULL, bot boolean NOT NULL, began bigint NOT NULL, result text, won boolean)",
        "CREATE TABLE IF NOT EXISTS match_seats ("
        "account text NOT NULL, match text NOT NULL, PRIMARY KEY (account, match))",
        "CREATE TABLE IF NOT EXISTS mismatches ("
        "match text NOT NULL, move bigint NOT NULL, checksum bigint NOT NULL, at bigint NOT NULL, "
        "PRIMARY KEY (match, move))",
    ]
    for log in LOGS:
        shards = ", ".join(f"('{log}', {shard}, 0)" for shard in range(SHARDS))
        statements += [
            f"CREATE TABLE IF NOT EXISTS {log} ("
            "originator_id text NOT NULL, originator_version bigint NOT NULL, topic text NOT NULL, "
            f"state {blob} NOT NULL, request text, {position}"
            "UNIQUE (originator_id, originator_version))",
            f"CREATE UNIQUE INDEX IF NOT EXISTS {log}_by_request ON {log} (originator_id, request) "
            "WHERE request IS NOT NULL",
            f"INSERT INTO shards VALUES {shards} ON CONFLICT DO NOTHING",
        ]
    return statements


class Database(ABC):
    """Each statement is a transaction of its own, so that a paused process never holds a lock.

    The coroutines raise `busy` when the database is out of reach, far behind or closed.
    """

    position: str  # The column that orders a log.

    def __init__(self, threads: int) -> None:
        self._threads = ThreadPoolExecutor(threads, "store")
        self._waiting = 0
        self._closed = False

    @abstractmethod
    def recorder(self, log: str) -> ApplicationRecorder:
        """Its `insert_events` takes a `fence`, and stores the whole batch in one statement."""

    @abstractmethod
    def execute(self, sql: str, *values: object) -> Sequence[Row]:
        """Blocks. A value's place is marked `?`."""

    def tuples(self, sql: str, *values: object) -> Iterable[Sequence[Any]]:
        """Like `execute`, for many rows that are read by place."""
        return self.execute(sql, *values)

    @abstractmethod
    def between_appends(self, log: str) -> str:
        """An SQL condition that is always true, and keeps its statement from overlapping an append."""

    @abstractmethod
    def scrub(self) -> bool:
        """Does what the database allows to remove deleted rows from its files. False if it is held up."""

    def close(self) -> None:
        self._closed = True
        self._threads.shutdown()

    async def select(self, sql: str, *values: object) -> Sequence[Row]:
        return await self.reading(lambda: self.execute(sql, *values))

    async def change(self, sql: str, *values: object) -> Sequence[Row]:
        return await self.writing(lambda: self.execute(sql, *values))

    async def reading(self, work: Callable[[], T]) -> T:
        return await self.writing(work)

    async def writing(self, work: Callable[[], T]) -> T:
        if self._waiting >= MOST_WAITING or self._closed:
            raise busy()
        self._waiting += 1
        try:
            with busy_if_away():
                return await asyncio.get_running_loop().run_in_executor(self._threads, work)
        finally:
            self._waiting -= 1
