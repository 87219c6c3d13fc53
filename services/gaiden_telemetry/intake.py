"""Restates stored records as the tables' rows."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import msgspec

from gaiden_engine import campaign
from gaiden_engine.core.catalog import Packed
from gaiden_engine.rulesets import RULESETS
from gaiden_platform.formats import Entry, Launch, Step, Stored, read_entry
from gaiden_platform.ids import DAY_MS
from gaiden_platform.store import Store
from gaiden_platform.store.log import Cursor, Log
from gaiden_telemetry.origins import Origins
from gaiden_telemetry.rows import Rows
from gaiden_telemetry.tables import TABLES

FULL_BATCH = 8192  # Records. Their events make a file that needs no compacting.
LONGEST_ID = 40  # Longer text in a row of content is prose.

_COMMAND_FIELDS: dict[tuple[str, str], tuple[str, ...]] = {
    (ruleset.name, name): shape._fields
    for ruleset in RULESETS.values()
    for name, shape in ruleset.commands.shapes.items()
}


class _PackedStep(Step):
    """Its events' values wait as MessagePack, which takes less room and no time of the collector's."""

    events: list[tuple[str, msgspec.Raw]]


_read_packed_step = msgspec.msgpack.Decoder(_PackedStep).decode


class Batch:
    """The rows for a run of one log's records."""

    def __init__(self, log: str, after: Cursor) -> None:
        self.log = log
        self.after = self.until = after
        self.rows: dict[tuple[str, int], Rows] = {}  # By table and day.
        self.editions: dict[str, tuple[int, bytes]] = {}  # When each was first seen, and its JSON.

    def __len__(self) -> int:
        return self.until.position - self.after.position

    def add(
        self, table: str, line: dict[str, Any], catalog: str = "", records: Iterable[Packed] = ()
    ) -> None:
        partition = table, line["time"] // DAY_MS
        if partition not in self.rows:
            self.rows[partition] = Rows(TABLES[table])
        self.rows[partition].add(line, catalog, records)


class Intake:
    def __init__(self, store: Store, log: Log, after: Cursor) -> None:
        self.batch = Batch(log.name, after)
        self._store = store
        self._read = self._read_step if log is store.matches else self._read_entry
        self._origins = Origins(store.matches)
        self._editions: set[str] = set()

    def take(self, records: Sequence[Stored]) -> None:
        """May read the store. If that fails, the batch is spoiled."""
        for record in records:
            self._read(record)
        if records:
            self.batch.until = Cursor.at(records[-1])

    def cut(self) -> Batch:
        """Hands over the batch, and begins the next."""
        batch, self.batch = self.batch, Batch(self.batch.log, self.batch.until)
        return batch

    def _read_step(self, record: Stored) -> None:
        step, match, add = _read_packed_step(record.state), record.stream, self.batch.add
        origin = self._origins.of(match, step)
        launch = origin.launch
        keys = {
            "match": match,
            "version": record.version,
            "time": step.at,
            "ruleset": launch.ruleset,
            "bot": launch.bot,
        }
        add("events", keys, launch.ruleset, step.events)
        if command := step.command:
            values = [*map(command.get, _COMMAND_FIELDS.get((launch.ruleset, command["type"]), ()))]
            player = {"account": launch.seats[step.seat], "seat": step.seat, "stage": origin.stage}
            if step.by_bot:
                player |= {"account": None, "bot": True}
            add("commands", keys | player, launch.ruleset, [(command["type"], values)])
        if step.launch:
            add("matches", keys | _summary(launch, step))
            if launch.content not in self._editions:
                self.batch.editions[launch.content] = step.at, self._store.editions.unparsed(launch.content)
                self._editions.add(launch.content)
        if ending := step.ending:
            end = {"began": origin.began, "commands": record.version, "result": ending.result}
            add("battles", {**keys, **_summary(launch, step), **end, "won": ending.won})

    def _read_entry(self, record: Stored) -> None:
        entry, add = read_entry(record.state), self.batch.add
        keys = {
            "save": record.stream,
            "version": record.version,
            "time": entry.at,
            "account": entry.account,
            "bot": entry.bot,
            "action": action(record, entry),
            "match": entry.launched or entry.settled,
        }
        add("entries", keys)
        add("facts", keys, "save", entry.facts)
        for name, values in entry.facts:
            if fact := _known_part(name, values):
                for change in campaign.ledger(fact):
                    add("ledger", keys | change._asdict())


def _known_part(name: str, values: Sequence[Any]) -> campaign.Fact | None:
    """A newer release may store a fact or a field that this one lacks. Its telemetry rebuilds the tables."""
    shape: Any = campaign.FACTS.shapes.get(name)
    try:
        return msgspec.convert(values[: len(shape._fields)], shape) if shape else None
    except msgspec.ValidationError:
        return None


def action(record: Stored, entry: Entry) -> str:
    return str(entry.order["type"]) if entry.order else record.topic.split(".")[1]


def _summary(launch: Launch, step: Step) -> dict[str, Any]:
    labels = step.labels or {}
    return {
        "account": next(filter(None, launch.seats), None),
        "seats": launch.seats,
        "save": launch.save,
        "edition": launch.content,
        "rules": step.rules,
        "labels": _as_json(labels),
        **{name: labels.get(name) for name in ("stage", "mode", "difficulty")},
    }


def content_lines(edition: str, time: int, data: bytes) -> Iterator[dict[str, Any]]:
    for kind, rows in msgspec.json.decode(data).items():
        for row in rows:
            if "name" in row:
                keys = {"id": row.pop("id"), "name": row.pop("name")}
                details = _as_json({field: value for field, value in row.items() if _brief(value)})
                yield {"edition": edition, "time": time, "kind": kind, **keys, "details": details}


def _as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _brief(value: object) -> bool:
    if isinstance(value, list):
        return all(map(_brief, value))
    return isinstance(value, int) or (isinstance(value, str) and len(value) <= LONGEST_ID)
