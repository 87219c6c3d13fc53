"""One match in memory, and the steps that it takes. There is no I/O here."""

from collections.abc import Sequence
from typing import Any

import msgspec
from eventsourcing.persistence import StoredEvent

from gaiden_engine.core.dice import Dice
from gaiden_engine.core.ruleset import Ruleset, fold
from gaiden_engine.protocol import Confirmed, Record
from gaiden_platform.failures import invalid, not_found
from gaiden_platform.formats import (
    MATCH_BEGAN,
    MATCH_ENDED,
    MATCH_PLAYED,
    Ending,
    Launch,
    Step,
    encode,
    read_step,
)
from gaiden_platform.ids import new_seed, now_ms
from gaiden_platform.messages import Watcher
from gaiden_platform.store.database import Pending


class Match:
    __slots__ = (
        "_last",
        "answers",
        "ending",
        "id",
        "launch",
        "moved",
        "ruleset",
        "seen",
        "state",
        "version",
        "watchers",
    )

    def __init__(self, id: str, launch: Launch, ruleset: Ruleset[Any], content: object) -> None:
        self.id = id
        # Only `open` reads the setup again, and as objects it would be two fifths of the match's memory.
        self.launch = msgspec.structs.replace(launch, setup=msgspec.Raw(encode(launch.setup)))
        self.ruleset = ruleset
        self.state = ruleset.blank(content, launch.setup)
        self.version = -1
        self.ending: Ending | None = None
        self._last = b""  # As stored. Its events, as objects, would be a third of the match's memory.
        self.answers: dict[str, tuple[int, int, int, int]] = {}  # By id: seat, version, seed and checksum.
        self.watchers: list[Watcher] = []
        self.moved = [0] * len(launch.seats)  # By seat: the version of its last record.
        self.seen: dict[int, float] = {}  # By seat, in a shared match: when its player was last heard from.

    def recover(self, records: Sequence[StoredEvent]) -> None:
        """Folds the stored events. No rule runs, so it does not matter which rules made them."""
        for record in records:
            step = read_step(record.state)
            fold(self.state, self.ruleset.events.unpack(step.events))
            self._advance(step, record.state)

    def begin(self) -> Pending:
        seed = new_seed()
        return self._step("", 0, None, seed, self.ruleset.start(self.state, Dice(seed)))

    def play(self, id: str, seat: int, command: dict[str, Any]) -> Pending:
        """Raises Invalid or Refused with nothing changed. After any other error the state is spoilt."""
        parsed, seed = self.ruleset.commands.parse(command), new_seed()
        try:
            encode(command)  # JSON's numbers have no bound, and the store's have.
        except OverflowError:
            raise invalid("A number is too large.") from None
        events = self.ruleset.apply(self.state, parsed, Dice(seed), seat)
        return self._step(id, seat, command, seed, events)

    def seat_of(self, account: str) -> int:
        try:
            return self.launch.seats.index(account)
        except ValueError:
            raise not_found("match") from None

    def confirmation(self, id: str, seat: int) -> Confirmed:
        mover, version, seed, checksum = self.answers[id]
        if mover != seat:
            raise invalid("Another player's command has that id.")
        return {
            "type": "confirmed",
            "match": self.id,
            "id": id,
            "version": version,
            "seed": seed,
            "checksum": checksum,
        }

    def last_record(self) -> Record:
        return read_step(self._last).record(self.version)

    def _step(self, id: str, seat: int, command: dict[str, Any] | None, seed: int, events: Any) -> Pending:
        ruleset, state = self.ruleset, self.state
        packed = ruleset.events.pack(events)
        step = Step(now_ms(), id, seat, command, seed, ruleset.version, ruleset.checksum(state), packed)
        topic = MATCH_PLAYED
        if command is None:
            topic, step.launch, step.labels = MATCH_BEGAN, self.launch, dict(ruleset.labels(state))
        if outcome := ruleset.outcome(state):
            details = msgspec.to_builtins(outcome.details)  # Settled alike from memory and from the store.
            step.ending = Ending(outcome.result, outcome.won, details, self.launch.save)
            topic, step.labels = MATCH_ENDED, dict(ruleset.labels(state))
        self._advance(step, encode(step))
        return Pending(self.id, self.version, topic, self._last)

    def _advance(self, step: Step, stored: bytes) -> None:
        self.version += 1
        self.ending, self._last = step.ending, stored
        self.moved[step.seat] = self.version
        self.answers[step.id] = step.seat, self.version, step.seed, step.checksum
