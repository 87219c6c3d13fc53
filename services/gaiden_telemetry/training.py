"""Training data: the state before each move of a finished match, the command, and what came of it."""

import dataclasses
from collections.abc import Callable, Iterator
from typing import Any

import msgspec

from gaiden_engine.content.book import Content
from gaiden_engine.core.records import fields
from gaiden_engine.core.ruleset import fold
from gaiden_engine.rulesets import RULESETS
from gaiden_platform.formats import MATCH_ENDED, Launch, Step, read_step
from gaiden_platform.store import Store

_encode = msgspec.json.Encoder().encode


def matches(
    store: Store, wanted: Callable[[Launch, dict[str, str]], bool], bots: bool | None
) -> Iterator[list[bytes]]:
    """The JSON lines of one match at a time. `wanted` is given its launch and its labels.

    `bots` picks moves rather than matches, as a bot may stand in for a player.
    """
    for last in store.matches.scan([MATCH_ENDED]):
        first = read_step(store.matches.stream(last.stream, limit=1)[0].state)
        assert first.launch
        if first.launch.ruleset in RULESETS and wanted(first.launch, first.labels or {}):
            steps = [read_step(record.state) for record in store.matches.stream(last.stream)]
            if any(_picked(first.launch, step, bots) for step in steps):
                content = store.editions.edition(first.launch.content).content
                yield list(_moves(last.stream, first.launch, content, steps, bots))


def _picked(launch: Launch, step: Step, bots: bool | None) -> bool:
    return bool(step.command) and bots in (None, launch.bot or step.by_bot)


def _moves(
    match: str, launch: Launch, content: Content, steps: list[Step], bots: bool | None
) -> Iterator[bytes]:
    """States are folded from the stored events, so they are the ones that the player saw, under any rules."""
    ruleset, ending = RULESETS[launch.ruleset], steps[-1].ending
    assert ending
    state, picture = ruleset.blank(content, launch.setup), _Picture(content)
    for version, step in enumerate(steps):
        events = [msgspec.convert(values, ruleset.events.shapes[name]) for name, values in step.events]
        if _picked(launch, step, bots):
            yield _encode(
                {
                    "match": match,
                    "version": version,
                    "ruleset": launch.ruleset,
                    "edition": launch.content,
                    "labels": steps[0].labels,
                    "bot": launch.bot or step.by_bot,
                    "seat": step.seat,
                    "state": picture.of(state),
                    "command": step.command,
                    "events": [ruleset.events.describe(event) for event in events],
                    "outcome": {
                        "result": ending.result,
                        "won": ending.won,
                        "moves_left": len(steps) - 1 - version,
                    },
                }
            )
        fold(state, events)


class _Picture:
    """A state as JSON with named fields. The content stands apart, so it is left out and its rows are ids."""

    def __init__(self, content: Content) -> None:
        self._content = content
        self._rows = {type(row) for table in content for row in table.values()}
        # A named tuple never changes, so it is encoded once. Keeping it keeps its id from being reused.
        self._known: dict[int, tuple[object, msgspec.Raw]] = {}

    def of(self, value: Any) -> Any:
        kind = type(value)
        if kind in (int, str, bool):
            return value
        if kind in self._rows:
            return value.id
        if kind in (tuple, list):
            return [self.of(item) for item in value]
        if kind is dict:
            return {key: self.of(item) for key, item in value.items()}
        if isinstance(value, tuple):
            if id(value) not in self._known:
                self._known[id(value)] = value, msgspec.Raw(_encode(self._members(value)))
            return self._known[id(value)][1]
        return self._members(value) if dataclasses.is_dataclass(kind) else value

    def _members(self, record: Any) -> dict[str, Any]:
        shape: Any = type(record)
        members = ((name, getattr(record, name)) for name in fields(shape))
        return {name: self.of(member) for name, member in members if member is not self._content}
