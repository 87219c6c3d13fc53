"""What the gateway refuses before any service hears of it: too much, too fast, or from another site."""

import asyncio
import hashlib
import math
import re
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from ipaddress import IPv6Address
from typing import Any, NamedTuple, TypeVar

import msgspec
from cachetools import LRUCache
from litestar.connection import ASGIConnection

from gaiden_engine.core.ruleset import Refused
from gaiden_platform.failures import invalid, not_found
from gaiden_platform.ids import is_id
from gaiden_platform.platform import Platform
from gaiden_platform.settings import Settings

T = TypeVar("T")
Connection = ASGIConnection[Any, Any, Any, Any]

MOST_NESTING = 8
MOST_NUMBER = 2**53
MOST_ADDRESSES = 50_000
LOTS = 10


class Rate(NamedTuple):
    most: int
    seconds: int


#: For a session. A player makes a few moves a second at most.
MESSAGES = Rate(200, 5)
REQUESTS = Rate(200, 10)

#: A first visit takes about 25, and a school has one address.
STRANGERS_PER_ADDRESS = Rate(12_000, 60)
GUESTS_PER_ADDRESS = Rate(120, 60)
PASSWORDS_PER_ADDRESS = Rate(30, 60)
LOGINS_PER_NAME = Rate(10, 60)
EXPORTS_PER_ACCOUNT = Rate(5, 60)

_is_request_id = re.compile(r"[\w-]{1,64}", re.ASCII).fullmatch
_ANY_JSON = msgspec.json.Decoder()


class Allowance:
    """A rate that is taken often. Asking the shared cache at every message would cost as much as the command.

    So each gateway counts for itself, and tells the others of every tenth of the rate that it has spent.
    """

    __slots__ = ("_ends", "_key", "_lot", "_platform", "_seconds", "_spent", "_telling")

    def __init__(self, platform: Platform, rate: Rate, key: str) -> None:
        self._platform, self._seconds, self._key = platform, rate.seconds, key
        self._lot = math.ceil(rate.most * platform.settings.rate_scale / LOTS)
        self._ends, self._spent = 0.0, 0
        self._telling: asyncio.Task[None] | None = None

    def take(self) -> bool:
        if (now := time.monotonic()) >= self._ends:
            self._ends, self._spent = now + self._seconds, 0
        self._spent += 1
        if self._spent > LOTS * self._lot:
            return False
        if not self._spent % self._lot:
            self._telling = asyncio.create_task(self._tell())
        return True

    async def _tell(self) -> None:
        if await self._platform.cache.count(f"rate:{self._seconds}:{self._key}", self._seconds) >= LOTS:
            self._spent += LOTS * self._lot


class Strangers:
    """The rate, by address, of what no session answers for: files, and cookies and tokens to be looked up."""

    def __init__(self, platform: Platform) -> None:
        self._platform = platform
        self._allowances: LRUCache[str, Allowance] = LRUCache(MOST_ADDRESSES)

    def count(self, connection: Connection) -> None:
        """Raises Refused."""
        who = address(connection)
        if who not in self._allowances:
            self._allowances[who] = Allowance(self._platform, STRANGERS_PER_ADDRESS, _hashed(who))
        if not self._allowances[who].take():
            raise too_fast()


def address(connection: Connection) -> str:
    """Whom a rate is counted against. One IPv6 subscriber has a whole /64 of addresses to choose from."""
    host = connection.client.host if connection.client else ""
    try:
        long = IPv6Address(host)
    except ValueError:
        return host
    return str(long.ipv4_mapped or long.packed[:8].hex())


def too_fast() -> Refused:
    return Refused("too_fast", "That is too many tries. Wait a minute.")


async def limit(platform: Platform, rate: Rate, what: str, who: str) -> None:
    """Counts a try in the shared cache, where `who` is only ever a hash."""
    most = max(1, rate.most * platform.settings.rate_scale)
    if await platform.cache.count(_key(what, who), rate.seconds) > most:
        raise too_fast()


@asynccontextmanager
async def limit_unless_busy(platform: Platform, rate: Rate, what: str, who: str) -> AsyncIterator[None]:
    """Gives the try back on `busy`, which is resent. Only where such a try gains the caller nothing."""
    await limit(platform, rate, what, who)
    try:
        yield
    except Refused as refused:
        if refused.code == "busy":
            await platform.cache.uncount(_key(what, who))
        raise


def check_origin(connection: Connection, settings: Settings) -> None:
    """A browser says which site's page is asking. Other programs send no origin."""
    origin = connection.headers.get("origin")
    if origin is None or origin.partition("://")[2] == connection.headers.get("host"):
        return
    if origin not in [allowed.strip().rstrip("/") for allowed in settings.origins.split(",") if allowed]:
        raise Refused("forbidden", "Pages on other sites may not call this server.")


def read_json(text: bytes, decoder: msgspec.json.Decoder[Any] = _ANY_JSON) -> Any:
    try:
        if text.count(b"[") + text.count(b"{") > MOST_NESTING:
            _check_nesting(_ANY_JSON.decode(text), MOST_NESTING)
        return decoder.decode(text)
    except RecursionError:
        raise _too_deep() from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise invalid(str(error)) from None


def shaped(value: object, shape: type[T]) -> T:
    try:
        return msgspec.convert(value, shape)
    except msgspec.ValidationError as error:
        raise invalid(str(error)) from None


def request_id(id: str) -> str:
    if not _is_request_id(id):
        raise invalid("An id has 1 to 64 letters, digits, hyphens and underscores.")
    return id


def whole(number: int, name: str) -> int:
    if not 0 <= number < MOST_NUMBER:
        raise invalid(f"The {name} is out of range.")
    return number


def known(id: str, what: str) -> str:
    if not is_id(id):
        raise not_found(what)
    return id


def _key(what: str, who: str) -> str:
    return f"rate:{what}:{_hashed(who)}"


def _hashed(who: str) -> str:
    return hashlib.sha256(who.encode()).hexdigest()[:32]


def _check_nesting(value: object, levels: int) -> None:
    if isinstance(value, dict | list):
        if not levels:
            raise _too_deep()
        for part in value.values() if isinstance(value, dict) else value:
            _check_nesting(part, levels - 1)


def _too_deep() -> Refused:
    return invalid(f"JSON may nest {MOST_NESTING} levels deep.")
