"""The event store, which is the only truth: SQLite when embedded, PostgreSQL on a cluster."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from eventsourcing.persistence import PersistenceError

from gaiden_platform.settings import BadInput, Settings
from gaiden_platform.store.database import Database
from gaiden_platform.store.editions import Editions
from gaiden_platform.store.log import Log


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.matches = Log(database, "matches")
        self.saves = Log(database, "saves")
        self.editions = Editions(database)


@contextmanager
def open_store(settings: Settings, *, create: bool = False) -> Iterator[Store]:
    """Raises BadInput if the store cannot be reached, fails later or, without `create`, does not exist."""
    database: Database
    if settings.embedded:
        from gaiden_platform.store.sqlite import SQLite

        database = SQLite(Path(settings.data), create=create)
    elif not settings.postgres_url:
        raise BadInput("a cluster's store needs GAIDEN_POSTGRES_URL")
    else:
        from gaiden_platform.store.postgres import Postgres

        database = Postgres(settings.postgres_url, create=create)
    with closing(database):
        try:
            yield Store(database)
        except PersistenceError as error:
            place = settings.data if settings.embedded else "GAIDEN_POSTGRES_URL"
            cause = str(error).partition("\n")[0]
            raise BadInput(f"{place}: {cause}") from None
