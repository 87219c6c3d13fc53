"""Runs the matches of any ruleset, and confirms a command only once it is durable."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Mapping
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

import msgspec
import structlog
from prometheus_client import Counter

from gaiden_battle.match import Match
from gaiden_battle.replays import archive
from gaiden_battle.stand_ins import StandIns
from gaiden_engine.core.records import Invalid
from gaiden_engine.core.ruleset import Refused, Ruleset
from gaiden_engine.protocol import Confirmed, Opened, Record
from gaiden_platform.failures import busy, busy_if_unreadable, not_found, stale
from gaiden_platform.feed import outbox
from gaiden_platform.formats import Ending, Launch, read_step
from gaiden_platform.journal import Journal
from gaiden_platform.messages import (
    CloseMatch,
    EnsureMatch,
    FetchContent,
    MatchAdvanced,
    OpenMatch,
    PlayCommand,
    ReportMismatch,
    ToMatch,
    Watcher,
)
from gaiden_platform.platform import Platform
from gaiden_platform.shards import Shards
from gaiden_platform.store.match_index import MatchIndex

MOST_WATCHERS = 32
MOST_COMMANDS = 10_000  # In one match. Only taking a move back again and again comes near it.
GIVING_UP = ("retreat", "abandon", "concede")  # One of these may follow, or a save would wait for ever.

MISMATCHES = Counter("gaiden_mismatches", "Checksums that clients have reported as different from ours.")

logger = structlog.get_logger()


@asynccontextmanager
async def running(platform: Platform, rulesets: Mapping[str, Ruleset[Any]]) -> AsyncIterator[None]:
    shards = Shards("battle", platform.store.matches, platform.bus, platform.cache)
    battles = Battles(platform, rulesets, shards)
    await platform.bus.serve(
        {
            EnsureMatch: battles.ensure,
            OpenMatch: battles.open,
            CloseMatch: battles.close,
            PlayCommand: battles.play,
            ReportMismatch: battles.note_mismatch,
            FetchContent: battles.content,
        }
    )
    async with battles.journal.running(), outbox(shards, platform.bus), archive(platform, shards):
        yield


class Battles:
    def __init__(self, platform: Platform, rulesets: Mapping[str, Ruleset[Any]], shards: Shards) -> None:
        self._store = platform.store
        self._bus = platform.bus
        self._rulesets = rulesets
        self.journal = Journal(shards, self._load, platform.settings)
        self._stand_ins = StandIns(self.journal, self._commit, platform.settings)

    async def ensure(self, request: EnsureMatch) -> Ending | None:
        content = (await self._store.editions.read(request.launch.content)).content
        if match := await self.journal.get(request.match):
            return match.ending
        with busy_if_unreadable(request.match):
            match = self._blank(request.match, request.launch, content)
        record = match.begin()
        return await self.journal.append(match.id, match, record, match.ending)

    async def open(self, request: OpenMatch) -> Opened:
        match = await self._existing(request)
        seat = match.seat_of(request.account)
        _watch(match, request.watcher)
        if match.ruleset.seats > 1:
            self._stand_ins.attend(match, seat)
        return {
            "type": "opened",
            "match": match.id,
            "ruleset": match.launch.ruleset,
            "rules": match.ruleset.version,
            "content": match.launch.content,
            "setup": msgspec.msgpack.decode(match.launch.setup),
            "seat": seat,
            "covered": self._stand_ins.covered(match),
            "records": await self._records(match, request.since),
        }

    async def close(self, request: CloseMatch) -> None:
        match = await self.journal.get(request.match, read=False)
        if match and request.watcher in match.watchers:
            match.watchers.remove(request.watcher)

    def play(self, request: PlayCommand) -> Awaitable[Confirmed]:
        """The usual command finds its match ready, and needs no task."""
        match = self.journal.ready(request.match)
        return self._play(match, request) if match else self._play_when_ready(request)

    async def note_mismatch(self, request: ReportMismatch) -> None:
        (await self._existing(request)).seat_of(request.account)
        match, version, checksum = request.match, request.version, request.checksum
        keep = MatchIndex(self._store.matches).keep_mismatch
        if await self._store.database.writing(partial(keep, match, version, checksum)):
            MISMATCHES.inc()
            logger.warning("mismatch", match=match, version=version, checksum=checksum)

    async def content(self, request: FetchContent) -> bytes:
        return await self._store.editions.json(request.digest)

    async def _play_when_ready(self, request: PlayCommand) -> Confirmed:
        return await self._play(await self._existing(request), request)

    def _play(self, match: Match, request: PlayCommand) -> Awaitable[Confirmed]:
        seat = match.seat_of(request.account)
        if request.id in match.answers:
            return _at_once(match.confirmation(request.id, seat))
        if match.ruleset.seats > 1:
            self._stand_ins.attend(match, seat)
        if request.version > match.version:
            return self.journal.refuse_ahead(match.id, "match", match.version)
        # A command may have crossed other seats' commands, but not one of its own seat's.
        if request.version < match.moved[seat]:
            raise stale("match", match.version)
        return self._commit(match, request.id, seat, request.command, request.watcher)

    def _commit(
        self, match: Match, id: str, seat: int, command: dict[str, Any], player: Watcher | None = None
    ) -> Awaitable[Confirmed]:
        if match.ending:
            raise Refused("over", "The match is over.")
        if match.version >= MOST_COMMANDS + (command.get("type") in GIVING_UP):
            raise Refused("too_long", f"A match may take {MOST_COMMANDS:,} commands. Give this one up.")
        try:
            record = match.play(id, seat, command)
        except (Invalid, Refused):
            raise
        except Exception:
            self.journal.evict(match.id)
            raise
        stored = self.journal.append(match.id, match, record, match.confirmation(id, seat))
        if match.watchers != [player]:
            if player:
                _watch(match, player)
            news = partial(self._tell_others, match, match.last_record(), player)
            stored.add_done_callback(news)
        return stored

    def _tell_others(
        self, match: Match, record: Record, player: Watcher | None, stored: asyncio.Future[Any]
    ) -> None:
        if not stored.cancelled() and not stored.exception():
            for watcher in match.watchers:
                if watcher != player:
                    self._bus.tell(MatchAdvanced(watcher.socket, match.id, record), to=watcher.gateway)

    async def _records(self, match: Match, since: int) -> list[Record]:
        count = match.version + 1 - since
        if count <= 1:
            return [match.last_record()] * max(count, 0)
        stored = await self._store.matches.read(match.id, since, count)
        return [read_step(record.state).record(record.originator_version) for record in stored]

    async def _existing(self, request: ToMatch[Any]) -> Match:
        if match := await self.journal.get(request.match):
            return match
        raise not_found("match")

    async def _load(self, id: str) -> Match | None:
        records = await self._store.matches.read(id)
        if not records:
            return None
        launch = read_step(records[0].state).launch
        assert launch
        match = self._blank(id, launch, (await self._store.editions.read(launch.content)).content)
        match.recover(records)
        return match

    def _blank(self, id: str, launch: Launch, content: object) -> Match:
        if launch.ruleset not in self._rulesets:
            raise busy()  # A later release, which is being rolled out, has it.
        return Match(id, launch, self._rulesets[launch.ruleset], content)


def _watch(match: Match, watcher: Watcher) -> None:
    if watcher not in match.watchers:
        match.watchers = [*match.watchers, watcher][-MOST_WATCHERS:]


async def _at_once(confirmed: Confirmed) -> Confirmed:
    return confirmed
