"""The cluster's cache."""

from collections.abc import Mapping
from itertools import chain
from typing import Any

from redis import ReadOnlyError, RedisError
from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from gaiden_platform.cache import Cache, MemoryCache, Ranking
from gaiden_platform.settings import bad_url

PATIENCE_S = 1.0
CONNECTIONS = 16

_COUNT = """
    local count = redis.call('INCR', KEYS[1])
    if count == 1 then redis.call('PEXPIRE', KEYS[1], ARGV[1]) end
    return count"""
_UNCOUNT = "return tonumber(redis.call('GET', KEYS[1]) or 0) > 0 and redis.call('DECR', KEYS[1]) or 0"
# Leases run on Redis's clock, so the replicas' own need not agree.
_NOW = "local time = redis.call('TIME'); local now = time[1] * 1000 + math.floor(time[2] / 1000)"
_LEASE = f"{_NOW}; redis.call('ZADD', KEYS[1], now + ARGV[2], ARGV[1])"
_MEMBERS = (
    f"{_NOW}; redis.call('ZREMRANGEBYSCORE', KEYS[1], 0, now); return redis.call('ZRANGE', KEYS[1], 0, -1)"
)
# A ranking's mark is its first member, so that neither can be lost without the other.
_RANK = """
    if ARGV[1] == '' then redis.call('DEL', KEYS[1])
    elseif redis.call('ZREM', KEYS[1], ARGV[1]) == 0 then return 0 end
    redis.call('ZADD', KEYS[1], -1, ARGV[2])
    for at = 4, #ARGV, 2 do redis.call('ZADD', KEYS[1], 'LT', ARGV[at + 1], ARGV[at]) end
    return redis.call('PEXPIRE', KEYS[1], ARGV[3])"""
_RANKING = """
    return {redis.call('ZRANGE', KEYS[1], 0, ARGV[2], 'WITHSCORES'), redis.call('ZCARD', KEYS[1]),
            redis.call('ZRANK', KEYS[1], ARGV[1]) or 0, redis.call('ZSCORE', KEYS[1], ARGV[1]) or '0'}"""


class RedisCache(Cache):
    def __init__(self, url: str) -> None:
        try:
            pool = BlockingConnectionPool.from_url(
                url,
                max_connections=CONNECTIONS,
                timeout=PATIENCE_S,
                socket_timeout=PATIENCE_S,
                socket_connect_timeout=PATIENCE_S,
                retry=Retry(NoBackoff(), 1),
                retry_on_error=[ReadOnlyError],  # After a failover, only a new connection finds the primary.
            )
        except ValueError:
            raise bad_url("GAIDEN_REDIS_URL") from None
        self._redis = Redis.from_pool(pool)
        self._own_counts = MemoryCache()  # So that an outage does not lift the limits.
        self._own_rankings = MemoryCache()  # Nor empty the leaderboards.

    async def get(self, key: str) -> bytes | None:
        value: bytes | None = await self._call("GET", _key(key))
        return value

    async def put(self, key: str, value: bytes, seconds: float) -> None:
        await self._call("SET", _key(key), value, "PX", _ms(seconds))

    async def count(self, key: str, seconds: float) -> int:
        count: int | None = await self._call("EVAL", _COUNT, 1, _key(key), _ms(seconds))
        return count or await self._own_counts.count(key, seconds)

    async def uncount(self, key: str) -> None:
        if await self._call("EVAL", _UNCOUNT, 1, _key(key)) is None:
            await self._own_counts.uncount(key)

    async def lease(self, group: str, member: str, seconds: float) -> None:
        await self._call("EVAL", _LEASE, 1, _key(group), member, _ms(seconds))

    async def members(self, group: str) -> list[str]:
        return sorted(member.decode() for member in await self._call("EVAL", _MEMBERS, 1, _key(group)) or ())

    async def rank(self, key: str, after: str, mark: str, scores: Mapping[str, int], seconds: float) -> None:
        arguments = after, mark, _ms(seconds), *chain.from_iterable(scores.items())
        if await self._call("EVAL", _RANK, 1, _key(key), *arguments) is None:
            await self._own_rankings.rank(key, after, mark, scores, seconds)

    async def ranking(self, key: str, member: str, most: int) -> Ranking:
        answer = await self._call("EVAL", _RANKING, 1, _key(key), member, most)
        if answer is None:
            return await self._own_rankings.ranking(key, member, most)
        rows, size, place, score = answer
        top = [
            (name.decode(), int(float(points))) for name, points in zip(rows[2::2], rows[3::2], strict=True)
        ]
        own = (place - 1, int(float(score))) if place else None
        return Ranking(rows[0].decode() if rows else "", max(0, size - 1), top, own)

    async def reachable(self) -> bool:
        """One that is full or read-only still answers a ping, but renews no lease."""
        return bool(await self._call("SET", _key("reachable"), "", "PX", 1000))

    async def aclose(self) -> None:
        await self._redis.aclose()

    async def _call(self, *command: object) -> Any:
        try:
            return await self._redis.execute_command(*command)  # type: ignore[no-untyped-call]
        except (RedisError, OSError):
            return None


def _key(key: str) -> str:
    return f"gaiden:{key}"


def _ms(seconds: float) -> int:
    return round(seconds * 1000)
