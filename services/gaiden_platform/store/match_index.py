"""Finds matches by who played them, where, when and to what end. It is made from the log alone."""

import json
from collections.abc import Sequence
from typing import Annotated

import msgspec

from gaiden_engine.replay.record import Listed
from gaiden_platform.formats import MATCH_BEGAN, MATCH_ENDED, Stored, read_step
from gaiden_platform.ids import now_ms
from gaiden_platform.names import folded
from gaiden_platform.store.database import Database
from gaiden_platform.store.log import PAGE, Log

UNFINISHED = "unfinished"
_CONSUMER = "matches/index"

Word = Annotated[str, msgspec.Meta(pattern=r"^[^\x00]{0,64}$")]


class Search(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A match must fit every field that is set."""

    player: Word = ""  # An account's id or name.
    stage: Word = ""
    ruleset: Word = ""
    outcome: Word = ""  # A ruleset's word for it, or UNFINISHED.
    since: Annotated[int, msgspec.Meta(ge=0, lt=2**53)] = 0  # Milliseconds since 1970.
    until: Annotated[int, msgspec.Meta(ge=0, lt=2**53)] = 0
    mismatched: bool = False
    before: Word = ""  # The last id of the page before. Ids begin with the time, so the newest come first.
    limit: Annotated[int, msgspec.Meta(ge=1, le=PAGE)] = PAGE


_CONDITIONS = {
    "player": "id IN (SELECT match FROM match_seats WHERE account IN "
    "(SELECT id FROM accounts WHERE folded_name = ? UNION SELECT ?))",
    "stage": "stage = ?",
    "ruleset": "ruleset = ?",
    "outcome": f"coalesce(result, '{UNFINISHED}') = ?",
    "since": "began >= ?",
    "until": "began < ?",
    "mismatched": "id IN (SELECT match FROM mismatches)",
    "before": "id < ?",
}


class News:
    """What a page of the log adds to the index. Every row is written for good, so writers may overlap."""

    def __init__(self, database: Database, page: list[Stored], head: int) -> None:
        self._database = database
        self.more = len(page) == PAGE
        self._position = page[-1].position if self.more else head
        self._matches: list[Sequence[object]] = []
        self._seats: list[Sequence[object]] = []
        self._endings: list[Sequence[object]] = []
        for record in page:
            step, match = read_step(record.state), record.stream
            if launch := step.launch:
                labels = step.labels or {}
                about = labels.get("stage", ""), json.dumps(labels), json.dumps(launch.seats)
                self._matches.append((match, launch.ruleset, *about, launch.bot, step.at))
                self._seats += ((account, match) for account in launch.seats if account)
            if step.ending:
                self._endings.append((match, step.ending.result, step.ending.won))

    def keep(self) -> None:
        """Blocks."""
        self._for_rows(
            "INSERT INTO match_index (id, ruleset, stage, labels, players, bot, began) "
            "VALUES {} ON CONFLICT DO NOTHING",
            self._matches,
        )
        self._for_rows("INSERT INTO match_seats VALUES {} ON CONFLICT DO NOTHING", self._seats)
        self._for_rows(
            "UPDATE match_index SET result = column2, won = column3 FROM (VALUES {}) AS ended "
            "WHERE id = column1",
            self._endings,
        )
        self._for_rows(
            "INSERT INTO cursors VALUES {} ON CONFLICT (consumer) DO UPDATE SET position = excluded.position",
            [(_CONSUMER, self._position, 0)],
        )

    def _for_rows(self, sql: str, rows: list[Sequence[object]]) -> None:
        if rows:
            places = ", ".join([f"({_places(len(rows[0]))})"] * len(rows))
            self._database.execute(sql.format(places), *(value for row in rows for value in row))


class MatchIndex:
    """Its methods block."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self._execute = log.database.execute

    def news(self) -> News | None:
        """The next page that the index lacks."""
        kept = self._execute("SELECT position FROM cursors WHERE consumer = ?", _CONSUMER)
        position, head = kept[0]["position"] if kept else 0, self._log.head()
        if position >= head:
            return None
        return News(self._log.database, self._log.page(position, PAGE, (MATCH_BEGAN, MATCH_ENDED)), head)

    def find(self, search: Search) -> list[Listed]:
        conditions, values = ["true"], []
        for name, condition in _CONDITIONS.items():
            if value := getattr(search, name):
                conditions.append(condition)
                values += [folded(value)] * 2 if name == "player" else [value] * condition.count("?")
        rows = self._execute(
            "SELECT *, (SELECT max(originator_version) FROM matches WHERE originator_id = id) AS commands "
            f"FROM match_index WHERE {' AND '.join(conditions)} ORDER BY id DESC LIMIT ?",
            *values,
            search.limit,
        )
        found = {
            row["id"]: Listed(
                id=row["id"],
                ruleset=row["ruleset"],
                labels=json.loads(row["labels"]),
                players=json.loads(row["players"]),
                bot=bool(row["bot"]),
                began=row["began"],
                commands=row["commands"],
                result=row["result"],
                won=None if row["result"] is None else bool(row["won"]),
                mismatches=[],
            )
            for row in rows
        }
        sql = f"SELECT match, move FROM mismatches WHERE match IN ({_places(len(found))}) ORDER BY move"
        for row in self._execute(sql, *found) if found else ():
            found[row["match"]].mismatches.append(row["move"])
        return list(found.values())

    def keep_mismatch(self, match: str, move: int, checksum: int) -> bool:
        """Keeps the first report of a client about a move that exists. False for any other."""
        kept = self._execute(
            "INSERT INTO mismatches SELECT originator_id, originator_version, ?, ? FROM matches "
            "WHERE originator_id = ? AND originator_version = ? ON CONFLICT DO NOTHING RETURNING move",
            checksum,
            now_ms(),
            match,
            move,
        )
        return bool(kept)


def _places(count: int) -> str:
    return ", ".join("?" * count)
