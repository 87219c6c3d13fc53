"""Which replica owns which shard. Leases only pick the owner; epochs in the store enforce it."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from hashlib import sha256

import structlog
from prometheus_client import Gauge

from gaiden_platform.bus import Bus
from gaiden_platform.cache import Cache
from gaiden_platform.ids import SHARDS
from gaiden_platform.messages import RosterChanged
from gaiden_platform.store.database import Fence
from gaiden_platform.store.log import Log
from gaiden_platform.tasks import repeating

LEASE_S = 2.0
TICK_S = 0.5

HELD = Gauge("gaiden_shards", "Shards that this replica holds.", ["log"])

logger = structlog.get_logger()


class Roster:
    """A service's owner for each shard. When a replica comes or goes, only its own share moves."""

    def __init__(self, cache: Cache, service: str) -> None:
        self.group = f"replicas:{service}"
        self.owners: list[str] = []  # By shard; empty until a replica has been seen.
        self._cache = cache
        self._members: list[str] = []

    async def refresh(self) -> None:
        members = await self._cache.members(self.group)
        # Without the cache nobody seems to be there, and everyone carries on as they were.
        if members and members != self._members:
            self._members = members
            self.owners = [_owner(shard, members) for shard in range(SHARDS)]


def _owner(shard: int, members: list[str]) -> str:
    return max(members, key=lambda member: sha256(f"{member}/{shard}".encode()).digest())


class Shards:
    """The shards of one log that this replica holds."""

    def __init__(self, service: str, log: Log, bus: Bus, cache: Cache) -> None:
        self.log = log
        self.epochs: dict[int, int] = {}
        self.fence = Fence(0, 0)
        self.on_loss: Callable[[set[int]], None] = lambda lost: None
        self.doubt = asyncio.Event()  # Set it to have the holdings checked at once.
        self._checked = 0.0  # When the store was last asked, and agreed with the holdings.
        self._bus = bus
        self._cache = cache
        self._roster = Roster(cache, service)
        HELD.labels(log.name).set_function(lambda: len(self.epochs))
        bus.listen(RosterChanged, lambda _: self.doubt.set())

    @property
    def leading(self) -> bool:
        """True of one replica, which does the work that is not sharded."""
        return 0 in self.epochs

    @property
    def overdue(self) -> bool:
        """Whether a lease could have run out since the holdings were checked, as during a stall."""
        return time.monotonic() - self._checked > LEASE_S - TICK_S

    async def check(self) -> dict[int, int]:
        """Every shard's epoch in the store."""
        asked = time.monotonic()
        stored = await self.log.epochs()
        if self.epochs.items() <= stored.items():
            self._checked = asked
        return stored

    @asynccontextmanager
    async def held(self) -> AsyncIterator[None]:
        await self._renew()
        await self._rebalance()
        try:
            async with repeating(self._renew, TICK_S), repeating(self._rebalance, TICK_S, self.doubt):
                yield
        finally:
            self._hold({})
            await self._cache.lease(self._roster.group, self._bus.name, 0)
            self._bus.tell(RosterChanged())

    async def _renew(self) -> None:
        if await self._bus.reachable() or await self._all_cut_off():
            await self._cache.lease(self._roster.group, self._bus.name, LEASE_S)

    async def _all_cut_off(self) -> bool:
        """Tells the others that this replica is off the bus. If they all are, moving shards helps nobody.

        Both leases outlast the moments between one replica's losing or finding a server and another's.
        """
        cut_off = f"{self._roster.group}:cut-off"
        await self._cache.lease(cut_off, self._bus.name, LEASE_S)
        return set(await self._cache.members(self._roster.group)) <= set(await self._cache.members(cut_off))

    async def _rebalance(self) -> None:
        await self._roster.refresh()
        due = {shard for shard, owner in enumerate(self._roster.owners) if owner == self._bus.name}
        stored = await self.check()
        self._hold({shard: stored[shard] for shard in due if self.epochs.get(shard) == stored[shard]})
        if (wanted := due - self.epochs.keys()) and (claimed := await self.log.claim(wanted)):
            self._hold(self.epochs | claimed)
            self._bus.tell(RosterChanged())

    def _hold(self, epochs: dict[int, int]) -> None:
        if epochs == self.epochs:
            return
        lost = self.epochs.keys() - epochs.keys()
        self.epochs = epochs
        self.fence = Fence(sum(1 << shard for shard in epochs), sum(epochs.values()))
        logger.info("shards moved", log=self.log.name, held=len(epochs))
        if lost:
            self.on_loss(lost)
