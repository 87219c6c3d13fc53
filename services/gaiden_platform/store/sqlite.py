"""The embedded store: one SQLite file, synced on every commit."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar, cast

from eventsourcing.persistence import IntegrityError, OperationalError, PersistenceError, StoredEvent
from eventsourcing.sqlite import (
    SQLiteApplicationRecorder,
    SQLiteConnection,
    SQLiteConnectionPool,
    SQLiteCursor,
    SQLiteDatastore,
)

from gaiden_platform.settings import BadInput
from gaiden_platform.store import schema
from gaiden_platform.store.database import Database, Fenced, Pending, Row, tables

T = TypeVar("T")

FILE = "gaiden.db"


class _Pool(SQLiteConnectionPool):
    def _create_connection(self) -> SQLiteConnection:
        connection = super()._create_connection()
        connection.cursor().execute("PRAGMA synchronous = FULL")
        connection.cursor().execute("PRAGMA secure_delete = ON")
        return connection


class _Datastore(SQLiteDatastore):
    def __init__(self, file: Path) -> None:
        self.pool = _Pool(db_name=file.resolve().as_uri())
        self.originator_id_type = "text"

    @contextmanager
    def transaction(self, *, commit: bool) -> Iterator[SQLiteCursor]:
        """For one statement. BEGIN and COMMIT would each wait for the busy event loop to yield."""
        try:
            with self.get_connection(commit=commit) as connection:
                yield connection.cursor()
        except sqlite3.IntegrityError as error:
            raise IntegrityError(error) from error
        except sqlite3.DatabaseError as error:
            raise OperationalError(error) from error


class _Recorder(SQLiteApplicationRecorder):
    def _insert_events(self, c: SQLiteCursor, stored_events: Sequence[StoredEvent], **kwargs: Any) -> None:
        log = self.events_table_name
        values: list[object] = []
        for event in cast(Sequence[Pending], stored_events):
            values += (event.originator_id, event.originator_version, event.topic, event.state, event.request)
        rows = ",".join(["(?,?,?,?,?)"] * len(stored_events))
        c.execute(
            f"INSERT INTO {log} SELECT * FROM (VALUES {rows}) "
            f"WHERE (SELECT sum(epoch) FROM shards WHERE log = '{log}' AND ? >> shard & 1) = ?",
            (*values, *kwargs["fence"]),
        )
        if not c.sqlite_cursor.rowcount:
            raise Fenced


class SQLite(Database):
    position = "rowid"

    def __init__(self, folder: Path, *, create: bool) -> None:
        super().__init__(threads=1)
        file = folder / FILE
        if not create and not file.is_file():
            raise BadInput(f"{folder} holds no store: there is no {FILE} in it")
        self._datastore = _Datastore(file)
        try:
            if create:
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            migration = schema.migration(self._schemas(), tables("blob", position=""), file)
            for statement in migration if create else ():
                self.execute(statement)
            self.execute("SELECT 1 FROM shards LIMIT 1")
        except (OSError, PersistenceError) as error:
            raise BadInput(f"{file}: {error}") from None

    def _schemas(self) -> list[tuple[int, int]]:
        kept = self.execute("SELECT 1 FROM sqlite_master WHERE name = 'schemas'")
        return [tuple(row) for row in self.execute(schema.APPLIED)] if kept else []

    def recorder(self, log: str) -> _Recorder:
        return _Recorder(self._datastore, log)

    def execute(self, sql: str, *values: object) -> Sequence[Row]:
        with self._datastore.transaction(commit=False) as cursor:
            cursor.execute(sql, values)
            rows: list[Row] = cursor.fetchall()
            return rows

    def between_appends(self, log: str) -> str:
        return "true"  # SQLite has one writer at a time.

    def scrub(self) -> bool:
        # Waiting for a reader, such as a backup, would hold up every write.
        with self._datastore.transaction(commit=False) as cursor:
            run = cursor.sqlite_cursor.execute
            ((patience_ms,),) = run("PRAGMA busy_timeout")
            run("PRAGMA busy_timeout = 0")
            try:
                ((held_up, _, _),) = run("PRAGMA wal_checkpoint(TRUNCATE)")
            finally:
                run(f"PRAGMA busy_timeout = {patience_ms}").fetchall()
        return not held_up

    async def reading(self, work: Callable[[], T]) -> T:
        # Readers never wait for the writer, whereas a thread would wait for the event loop at every row.
        return work()

    def close(self) -> None:
        super().close()
        self._datastore.close()
