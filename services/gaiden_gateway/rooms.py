"""The routes for matches that belong to no save."""

from typing import Any

from litestar import delete, get, post, put
from litestar.handlers import HTTPRouteHandler
from litestar.params import FromPath, FromQuery

from gaiden_engine.protocol import JoinRoom, NewRoom, Room
from gaiden_engine.replay.record import LISTED_AT_ONCE, Listed
from gaiden_gateway import limits
from gaiden_gateway.api import USUAL, Asked
from gaiden_gateway.limits import address, limit_unless_busy
from gaiden_gateway.sessions import Sessions
from gaiden_platform import room_messages as messages
from gaiden_platform.platform import Platform
from gaiden_platform.replay_messages import FindMatches
from gaiden_platform.store.match_index import UNFINISHED, Search

ROOMS_PER_ACCOUNT = limits.Rate(10, 60)
ROOMS_PER_ADDRESS = limits.Rate(60, 60)
#: Guests' accounts are free, so it is the address that keeps codes from being guessed.
#: A guess that is answered `busy` may still have taken a seat, so it counts.
JOINS_PER_ACCOUNT = limits.Rate(10, 60)
JOINS_PER_ADDRESS = limits.Rate(20, 60)


class Rooms:
    def __init__(self, platform: Platform, sessions: Sessions) -> None:
        self._platform = platform
        self._sessions = sessions
        self._account = sessions.account
        self._ask = platform.bus.ask

    def routes(self) -> list[HTTPRouteHandler]:
        return [
            post("/api/rooms", status_code=200, **USUAL)(self.create_room),
            post("/api/rooms/join", status_code=200, **USUAL)(self.join_room),
            get("/api/rooms/{match:str}", **USUAL)(self.view_room),
            put("/api/rooms/{match:str}", **USUAL)(self.choose),
            delete("/api/rooms/{match:str}", **USUAL)(self.leave_room),
            post("/api/rooms/{match:str}/start", status_code=200, **USUAL)(self.start_room),
            get("/api/matches", **USUAL)(self.unfinished),
        ]

    async def create_room(self, request: Asked, data: NewRoom) -> Room:
        """Opens a room with the caller as its host. A match for one player starts at once."""
        who = (await self._sessions.asking(request)).identity
        async with (
            limit_unless_busy(self._platform, ROOMS_PER_ACCOUNT, "room", who.account),
            limit_unless_busy(self._platform, ROOMS_PER_ADDRESS, "room", address(request)),
        ):
            id = limits.request_id(data["id"])
            create = messages.CreateRoom(who.account, who.bot, id, data["ruleset"], data["choice"])
            return await self._ask(create)

    async def join_room(self, request: Asked, data: JoinRoom) -> Room:
        """Takes a free seat, or the one that the caller already has."""
        account = await self._account(request)
        await limits.limit(self._platform, JOINS_PER_ACCOUNT, "join", account)
        await limits.limit(self._platform, JOINS_PER_ADDRESS, "join", address(request))
        return await self._ask(messages.JoinRoom(account, data["code"]))

    async def view_room(self, request: Asked, match: FromPath[str]) -> Room:
        """One of the caller's rooms. Once it has started, its match can be opened."""
        return await self._ask(messages.ViewRoom(await self._account(request), limits.known(match, "room")))

    async def choose(self, request: Asked, match: FromPath[str], data: dict[str, Any]) -> Room:
        """Replaces the caller's choice, if the ruleset accepts it."""
        return await self._ask(
            messages.Choose(await self._account(request), limits.known(match, "room"), data)
        )

    async def leave_room(self, request: Asked, match: FromPath[str]) -> None:
        """Frees the caller's seat. When the host leaves, the room closes."""
        await self._ask(messages.LeaveRoom(await self._account(request), limits.known(match, "room")))

    async def start_room(self, request: Asked, match: FromPath[str]) -> Room:
        """For the host: starts the match, with a bot in each empty seat."""
        return await self._ask(messages.StartRoom(await self._account(request), limits.known(match, "room")))

    async def unfinished(self, request: Asked, ruleset: FromQuery[str] = "") -> list[Listed]:
        """The caller's unfinished matches, newest first."""
        wanted = {"player": await self._account(request), "ruleset": ruleset, "outcome": UNFINISHED}
        matches = await self._ask(FindMatches(limits.shaped(wanted | {"limit": LISTED_AT_ONCE}, Search)))
        for match in matches:
            match.players.clear()
        return matches
