"""The cluster's store."""

from collections.abc import Iterable, Sequence
from typing import Any, cast
from zlib import crc32

import psycopg
from eventsourcing.persistence import StoredEvent
from eventsourcing.postgres import PostgresApplicationRecorder, PostgresDatastore
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import tuple_row

from gaiden_platform.settings import BadInput, bad_url
from gaiden_platform.store import schema
from gaiden_platform.store.database import LOGS, Database, Fenced, Pending, Row, tables

CONNECTIONS = 4
PATIENCE_S = 5
#: The user timeout ends a wait for an acknowledgement. Only keepalives end a wait for the answer after it.
OPTIONS = {
    "connect_timeout": PATIENCE_S,
    "tcp_user_timeout": PATIENCE_S * 2000,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 3,
}


def _lock(name: str) -> str:
    return f"pg_advisory_xact_lock({crc32(f'gaiden.{name}'.encode())})"


def _append_function(log: str) -> str:
    """The lock lasts until the commit, which keeps positions in the order that readers see them."""
    return f"""
        CREATE OR REPLACE FUNCTION append_{log}(
            held bigint, epochs bigint,
            streams text[], versions bigint[], topics text[], states bytea[], requests text[]
        ) RETURNS boolean LANGUAGE plpgsql AS $$
        DECLARE
            head bigint;
        BEGIN
            PERFORM {_lock(log)};
            IF (SELECT sum(epoch) FROM shards WHERE log = '{log}' AND held >> shard & 1 = 1)
                IS DISTINCT FROM epochs THEN
                RETURN false;
            END IF;
            SELECT coalesce(max(notification_id), 0) INTO head FROM {log};
            INSERT INTO {log}
            SELECT stream, version, topic, state, nullif(request, ''), head + place
            FROM unnest(streams, versions, topics, states, requests)
                WITH ORDINALITY AS batch (stream, version, topic, state, request, place);
            RETURN true;
        END $$"""


def _migration(connection: psycopg.Connection[Any]) -> list[str]:
    try:
        applied = connection.execute(schema.APPLIED).fetchall()
    except psycopg.errors.UndefinedTable:
        applied = []
    statements = [*tables("bytea", "notification_id bigint PRIMARY KEY, "), *map(_append_function, LOGS)]
    return schema.migration(applied, statements, "the store at GAIDEN_POSTGRES_URL")


class _Recorder(PostgresApplicationRecorder):
    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> None:
        events = cast(Sequence[Pending], stored_events)
        columns = (
            [event.originator_id for event in events],
            [event.originator_version for event in events],
            [event.topic for event in events],
            [event.state for event in events],
            [event.request or "" for event in events],
        )
        sql = f"SELECT append_{self.events_table_name}(%b, %b, %b, %b, %b, %b, %b) AS stored"
        with self.datastore.cursor() as cursor:
            (row,) = cursor.execute(sql.encode(), (*kwargs["fence"], *columns), prepare=True)
        if not row["stored"]:
            raise Fenced


class Postgres(Database):
    position = "notification_id"

    def __init__(self, url: str, *, create: bool) -> None:
        super().__init__(threads=CONNECTIONS)
        try:
            options = OPTIONS | cast(dict[str, Any], conninfo_to_dict(url))
        except (psycopg.Error, UnicodeError):
            raise bad_url("GAIDEN_POSTGRES_URL") from None
        try:
            with psycopg.connect(url, connect_timeout=PATIENCE_S, autocommit=True) as connection:
                if (migration := _migration(connection)) and create:
                    connection.execute(";".join([f"SELECT {_lock('schema')}", *migration]).encode())
                connection.execute("SELECT 1 FROM shards LIMIT 1")
        except psycopg.Error as error:
            raise BadInput(f"GAIDEN_POSTGRES_URL: {str(error).splitlines()[0]}") from None
        self._datastore = PostgresDatastore(
            "", "", "", "", "", connect_timeout=PATIENCE_S, pool_size=CONNECTIONS, originator_id_type="text"
        )
        # The datastore knows five connection options; a URL can carry them all, such as `sslmode`.
        cast(dict[str, Any], self._datastore.pool.kwargs).update(options)
        self._datastore.pool.reconnect_timeout = PATIENCE_S  # Or its backing off outlasts the outage.

    def recorder(self, log: str) -> _Recorder:
        return _Recorder(self._datastore, events_table_name=log)

    def execute(self, sql: str, *values: object) -> Sequence[Row]:
        with self._datastore.cursor() as cursor:
            cursor.execute(sql.replace("?", "%s").encode(), values)
            return cursor.fetchall() if cursor.description else []

    def tuples(self, sql: str, *values: object) -> Iterable[Sequence[Any]]:
        with self._datastore.get_connection() as connection:
            cursor = connection.cursor(binary=True, row_factory=tuple_row)
            return cursor.execute(sql.replace("?", "%s").encode(), values).fetchall()

    def between_appends(self, log: str) -> str:
        return f"(SELECT true FROM {_lock(log)})"

    def scrub(self) -> bool:
        self.execute("VACUUM (SKIP_LOCKED) accounts")
        return True

    def close(self) -> None:
        super().close()
        self._datastore.close()
