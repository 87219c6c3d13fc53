"""What is shared but may be lost: cached sessions, rate counts, replicas' leases and rankings."""

import time
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Mapping
from heapq import nsmallest
from operator import itemgetter
from typing import Any, NamedTuple

from cachetools import TLRUCache

MOST_KEYS = 100_000


class Ranking(NamedTuple):
    mark: str  # What its writer last said that it was complete up to. Empty if there is no such ranking.
    size: int
    top: list[tuple[str, int]]  # Members and their scores, lowest first.
    own: tuple[int, int] | None  # The place, from 0, and the score of the member asked about.


class Cache(ABC):
    """While it is out of reach, it acts as an empty one would."""

    @abstractmethod
    async def get(self, key: str) -> bytes | None: ...

    @abstractmethod
    async def put(self, key: str, value: bytes, seconds: float) -> None: ...

    @abstractmethod
    async def count(self, key: str, seconds: float) -> int:
        """Adds one to a count that ends `seconds` after it began, and returns it."""

    @abstractmethod
    async def uncount(self, key: str) -> None:
        """Takes one from a count, if it has any."""

    @abstractmethod
    async def lease(self, group: str, member: str, seconds: float) -> None:
        """Keeps a member in its group for that long from now. Zero takes it out."""

    @abstractmethod
    async def members(self, group: str) -> list[str]:
        """Those whose leases have not run out, sorted."""

    @abstractmethod
    async def rank(self, key: str, after: str, mark: str, scores: Mapping[str, int], seconds: float) -> None:
        """Keeps each member's lowest score and sets the mark, all at once, if the mark is still `after`.

        An empty `after` begins the ranking afresh. No score is negative, or as much as 2**53.
        """

    @abstractmethod
    async def ranking(self, key: str, member: str, most: int) -> Ranking: ...


class MemoryCache(Cache):
    def __init__(self) -> None:
        self._values: TLRUCache[str, tuple[Any, float]] = TLRUCache(MOST_KEYS, lambda _, kept, now: kept[1])
        self._leases: defaultdict[str, dict[str, float]] = defaultdict(dict)

    async def get(self, key: str) -> bytes | None:
        value: bytes | None = self._values.get(key, (None, 0))[0]
        return value

    async def put(self, key: str, value: bytes, seconds: float) -> None:
        self._values[key] = value, time.monotonic() + seconds

    async def count(self, key: str, seconds: float) -> int:
        count, ends = self._values.get(key, (0, time.monotonic() + seconds))
        self._values[key] = count + 1, ends
        return int(count + 1)

    async def uncount(self, key: str) -> None:
        count, ends = self._values.get(key, (0, 0.0))
        if count:
            self._values[key] = count - 1, ends

    async def lease(self, group: str, member: str, seconds: float) -> None:
        self._leases[group][member] = time.monotonic() + seconds

    async def members(self, group: str) -> list[str]:
        return sorted(member for member, ends in self._leases[group].items() if ends > time.monotonic())

    async def rank(self, key: str, after: str, mark: str, scores: Mapping[str, int], seconds: float) -> None:
        held, kept = self._ranked(key) if after else ("", {})
        if held == after:
            kept.update({member: min(score, kept.get(member, score)) for member, score in scores.items()})
            self._values[key] = (mark, kept), time.monotonic() + seconds

    async def ranking(self, key: str, member: str, most: int) -> Ranking:
        mark, kept = self._ranked(key)
        score = kept.get(member)
        own = None if score is None else (sum(other < score for other in kept.values()), score)
        return Ranking(mark, len(kept), nsmallest(most, kept.items(), key=itemgetter(1)), own)

    def _ranked(self, key: str) -> tuple[str, dict[str, int]]:
        ranked: tuple[str, dict[str, int]] = self._values.get(key, (("", {}), 0))[0]
        return ranked
