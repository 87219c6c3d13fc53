"""The logs' records with their fields named, for whoever watches them live."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any

import msgspec

from gaiden_engine.campaign import FACTS, ORDERS
from gaiden_engine.core.catalog import Catalog, Packed
from gaiden_engine.rulesets import RULESETS
from gaiden_platform.formats import Stored, read_entry, read_step
from gaiden_platform.store import Store
from gaiden_telemetry.intake import action
from gaiden_telemetry.origins import Origins

PAGE = 200

_CATALOGS = [FACTS, ORDERS, *(each for game in RULESETS.values() for each in (game.commands, game.events))]
#: Every name that a record's action or one of its events can have.
TYPES = {"began", "created", "settled", "deleted", "gift"}.union(*(catalog.shapes for catalog in _CATALOGS))


class News(msgspec.Struct):
    after: dict[str, int]  # What to ask for next.
    records: list[dict[str, Any]]


class Newsreader:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._origins = Origins(store.matches)

    def after(self, positions: dict[str, int]) -> News:
        """Blocks. A log that `positions` leaves out is read from its end."""
        news = News({}, [])
        for log, describe in ((self._store.matches, self._step), (self._store.saves, _entry)):
            head = log.head()
            position = max(0, min(positions.get(log.name, head), head))
            page = log.page(position, PAGE)
            news.after[log.name] = page[-1].position if page else position
            news.records += ({"log": log.name, "position": each.position, **describe(each)} for each in page)
        return news

    def _step(self, record: Stored) -> dict[str, Any]:
        step = read_step(record.state)
        launch, _, stage = self._origins.of(record.stream, step)
        ruleset = RULESETS.get(launch.ruleset)
        return {
            "time": timestamp(step.at),
            "match": record.stream,
            "version": record.version,
            "ruleset": launch.ruleset,
            "stage": stage,
            "save": launch.save,
            "account": None if step.by_bot else launch.seats[step.seat],
            "bot": launch.bot or step.by_bot,
            "action": step.command["type"] if step.command else "began",
            "command": step.command,
            "events": described(ruleset.events if ruleset else Catalog(), step.events),
            "result": step.ending and step.ending.result,
        }


def _entry(record: Stored) -> dict[str, Any]:
    entry = read_entry(record.state)
    return {
        "time": timestamp(entry.at),
        "save": record.stream,
        "version": record.version,
        "match": entry.launched or entry.settled,
        "account": entry.account,
        "bot": entry.bot,
        "action": action(record, entry),
        "events": described(FACTS, entry.facts),
    }


def timestamp(ms: int) -> str:
    return datetime.fromtimestamp(ms / 1000, UTC).isoformat(timespec="milliseconds")


def described(catalog: Catalog[Any], records: Iterable[Packed]) -> list[dict[str, Any]]:
    return [_describe(catalog, name, values) for name, values in records]


def _describe(catalog: Catalog[Any], name: str, values: object) -> dict[str, Any]:
    """A record that only another release can read keeps its name, and its fields in order."""
    try:
        return catalog.describe(msgspec.convert(values, catalog.shapes[name]))
    except (KeyError, msgspec.ValidationError):
        return {"type": name, "fields": values}
