"""Keeps the streams in use in memory, and commits their new records in groups."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any, Generic, NoReturn, TypeVar

import structlog
from prometheus_client import Counter, Gauge, Histogram

from gaiden_platform.failures import busy, busy_if_unreadable, stale
from gaiden_platform.ids import shard_of
from gaiden_platform.settings import Settings
from gaiden_platform.shards import Shards
from gaiden_platform.store.database import Pending

T = TypeVar("T")
Answer = TypeVar("Answer")

MOST_IN_A_COMMIT = 2000

RECORDS = Counter("gaiden_records", "Records stored.", ["log"])
FAILED_COMMITS = Counter("gaiden_failed_commits", "Commits that were refused or lost.", ["log"])
COMMIT_SECONDS = Histogram("gaiden_commit_seconds", "The time that a commit takes.", ["log"])
RESIDENT = Gauge("gaiden_resident", "Matches or saves in memory.", ["log"])

logger = structlog.get_logger()


class _Group:
    """Records that will be committed together, and the answer that each one releases."""

    def __init__(self) -> None:
        self.records: list[Pending] = []
        self.answers: list[tuple[str, asyncio.Future[Any], object]] = []
        self.over = asyncio.Event()


def _alone(waiting: list[Pending], last: list[Pending]) -> bool:
    """Whether the records that wait and those of the last commit look like one player's, with no company."""
    if len(waiting) != 1 or len(last) > 1:
        return False
    (record,) = waiting
    begins_a_stream = record.originator_version == 0
    return begins_a_stream or not last or last[0].originator_id == record.originator_id


class Journal(Generic[T]):
    """A stream is handed out only while all of it is durable, so nobody sees what might yet be lost.

    Change a stream and `append` the record with no `await` since `ready` or `get` gave it.
    """

    def __init__(
        self, shards: Shards, load: Callable[[str], Awaitable[T | None]], settings: Settings
    ) -> None:
        self._shards = shards
        self._load = load
        self._room = settings.resident
        self._window_s = settings.commit_ms / 1000
        self._resident: OrderedDict[str, T] = OrderedDict()
        self._unsettled: dict[str, asyncio.Event] = {}  # Being loaded or committed.
        self._group = _Group()
        self._filling = asyncio.Event()
        self._loop = asyncio.get_running_loop()
        shards.on_loss = self._surrender
        RESIDENT.labels(shards.log.name).set_function(self._resident.__len__)

    def ready(self, key: str) -> T | None:
        """The stream, if it is in memory and settled."""
        return None if key in self._unsettled else self._resident.get(key)

    async def get(self, key: str, *, read: bool = True) -> T | None:
        """The stream, or None if there is none. Without `read`, None if it is not in memory."""
        if self._shards.overdue:
            await self._vouch(key)
        while unsettled := self._unsettled.get(key):
            await unsettled.wait()
        if key in self._resident:
            return self._resident[key]
        epoch = self._epoch(key)
        if not read:
            return None
        self._unsettled[key] = loading = asyncio.Event()
        try:
            with busy_if_unreadable(key):
                stream = await self._load(key)
        finally:
            del self._unsettled[key]
            loading.set()
        if epoch != self._epoch(key):
            raise busy()
        if stream is not None:
            self._keep(key, stream)
        return stream

    def append(self, key: str, stream: T, record: Pending, answer: Answer) -> asyncio.Future[Answer]:
        """Gives `answer` once the record is durable. Otherwise it gives `busy`, and the stream is evicted."""
        group = self._group
        if len(group.records) >= MOST_IN_A_COMMIT:
            self.evict(key)
            raise busy()
        self._keep(key, stream)
        self._unsettled[key] = group.over
        future: asyncio.Future[Answer] = self._loop.create_future()
        group.records.append(record)
        group.answers.append((key, future, answer))
        self._filling.set()
        return future

    async def refuse_ahead(self, key: str, what: str, version: int) -> NoReturn:
        """For a request past `version`. It may be this replica that is behind, and `stale` is final."""
        await self._vouch(key)
        raise stale(what, version)

    def evict(self, key: str) -> None:
        self._resident.pop(key, None)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with self._shards.held():
            committer = asyncio.create_task(self._commit_forever())
            try:
                yield
            finally:
                committer.cancel()

    async def _vouch(self, key: str) -> None:
        """Raises `busy` if another replica has taken the stream, as during a stall of this one's."""
        held = self._epoch(key)
        if (await self._shards.check())[shard_of(key)] != held:
            self._shards.doubt.set()
            raise busy()

    def _epoch(self, key: str) -> int:
        epoch = self._shards.epochs.get(shard_of(key))
        if epoch is None:
            raise busy()
        return epoch

    def _keep(self, key: str, stream: T) -> None:
        self._resident[key] = stream
        self._resident.move_to_end(key)
        if len(self._resident) > self._room:
            self._resident.popitem(last=False)

    async def _commit_forever(self) -> None:
        last: list[Pending] = []
        while True:
            await self._filling.wait()
            await asyncio.sleep(0 if _alone(self._group.records, last) else self._window_s)
            group = self._take_group()
            last = group.records
            stored = False
            try:
                stored = bool(group.records) and await self._commit(group.records)
            finally:
                self._release(group, stored)

    def _take_group(self) -> _Group:
        group, self._group = self._group, _Group()
        self._filling.clear()
        return group

    async def _commit(self, records: list[Pending]) -> bool:
        log = self._shards.log
        began = time.perf_counter()
        try:
            await log.append(records, self._shards.fence)
        except Exception as error:
            logger.warning("commit failed", log=log.name, records=len(records), error=repr(error))
            FAILED_COMMITS.labels(log.name).inc()
            self._shards.doubt.set()
            return False
        RECORDS.labels(log.name).inc(len(records))
        COMMIT_SECONDS.labels(log.name).observe(time.perf_counter() - began)
        return True

    def _release(self, group: _Group, stored: bool) -> None:
        for key, future, answer in group.answers:
            del self._unsettled[key]
            if not stored:
                self.evict(key)
            if future.cancelled():
                continue
            if stored:
                future.set_result(answer)
            else:
                future.set_exception(busy())
        group.over.set()

    def _surrender(self, lost: set[int]) -> None:
        # The next commit's fence will not cover these shards, so it must not carry their records.
        self._release(self._take_group(), stored=False)
        for key in [key for key in self._resident if shard_of(key) in lost]:
            self.evict(key)
