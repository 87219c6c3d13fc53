"""The HTTP routes under `/api`."""

from typing import Any

import msgspec
from litestar import MediaType, Request, Response, Router, delete, get, post, put
from litestar.openapi import ResponseSpec
from litestar.params import FromPath, FromQuery

from gaiden_engine.core.ruleset import Refused
from gaiden_engine.protocol import SLOTS, Credentials, Failure, NewSave, Order, Profile, Receipt, SaveView
from gaiden_gateway import limits
from gaiden_gateway.limits import address, limit_unless_busy
from gaiden_gateway.sessions import COOKIE, Session, Sessions, new_cookie
from gaiden_platform import messages
from gaiden_platform.failures import invalid
from gaiden_platform.names import folded
from gaiden_platform.platform import Platform
from gaiden_platform.web import CONFLICT, STATUS

Asked = Request[Any, Any, Any]

COOKIE_DAYS = 400  # The most that browsers keep one. The session behind it expires on the server.
HEADERS = {"cache-control": "no-store", "x-content-type-options": "nosniff"}
FAILURES = {
    status: ResponseSpec(Failure, generate_examples=False, description="A failure.")
    for status in {*STATUS.values(), CONFLICT}
}


class JsonRequest(Request[Any, Any, Any]):
    async def json(self) -> Any:
        """Within the limits, and of exactly the handler's types: Litestar would take "0" for 0."""
        data = self.route_handler.parsed_fn_signature.parameters["data"]
        return limits.shaped(limits.read_json(await self.body()), data.annotation)


#: The options of an API route that is in no Router.
USUAL: dict[str, Any] = {"responses": FAILURES, "request_class": JsonRequest, "response_headers": HEADERS}


def encoded_json(encoded: Any) -> Response[Any]:
    """For what a service has encoded already."""
    return Response(msgspec.Raw(encoded), media_type=MediaType.JSON)


def _with_cookie(response: Response[Profile], request: Asked, cookie: str) -> Response[Profile]:
    secure = request.scope["scheme"] == "https"
    response.set_cookie(COOKIE, cookie, COOKIE_DAYS * 86_400, httponly=True, samesite="lax", secure=secure)
    return response


class Api:
    def __init__(self, platform: Platform, sessions: Sessions) -> None:
        self._platform = platform
        self._sessions = sessions
        self._account = sessions.account
        self._ask = platform.bus.ask

    def __deepcopy__(self, memo: object) -> "Api":
        return self  # Litestar copies a router, with whatever its handlers are bound to.

    def router(self) -> Router:
        routes = [
            post("/guest", status_code=200, responses=FAILURES)(self.guest),
            post("/register", status_code=200, responses=FAILURES)(self.register),
            post("/login", status_code=200, responses=FAILURES)(self.log_in),
            post("/logout", status_code=204, responses=FAILURES)(self.log_out),
            get("/me", responses=FAILURES)(self.me),
            delete("/me", responses=FAILURES)(self.erase),
            put("/me/settings", responses=FAILURES)(self.keep_settings),
            get("/me/export", responses=FAILURES)(self.export),
            post("/saves", status_code=200, responses=FAILURES)(self.create_save),
            get("/saves/{save:str}", responses=FAILURES)(self.view_save),
            delete("/saves/{save:str}", responses=FAILURES)(self.delete_save),
            post("/saves/{save:str}/orders", status_code=200, responses=FAILURES)(self.place_order),
        ]
        return Router("/api", route_handlers=routes, request_class=JsonRequest, response_headers=HEADERS)

    async def guest(self, request: Asked, bot: FromQuery[bool] = False) -> Response[Profile]:
        """Starts a guest's session, unless the caller has one. Bots say so, for the analysts."""
        try:
            return await self.me(request, renew=True)
        except Refused as refused:
            if refused.code != "unauthorized":
                raise
        await limits.limit(self._platform, limits.GUESTS_PER_ADDRESS, "guest", address(request))
        cookie, key = new_cookie()
        return await self._welcome(request, cookie, key, await self._ask(messages.CreateGuest(key, bot)))

    async def register(self, request: Asked, data: Credentials) -> Response[Profile]:
        """Gives a guest's account a name and password."""
        account = await self._account(request)
        await limits.limit(self._platform, limits.PASSWORDS_PER_ADDRESS, "password", address(request))
        await self._ask(messages.Register(account, data["name"], data["password"]))
        return await self._profile(account)

    async def log_in(self, request: Asked, data: Credentials) -> Response[Profile]:
        """Starts a session on a named account."""
        limits.check_origin(request, self._platform.settings)
        async with (
            limit_unless_busy(self._platform, limits.PASSWORDS_PER_ADDRESS, "password", address(request)),
            limit_unless_busy(self._platform, limits.LOGINS_PER_NAME, "login", folded(data["name"])),
        ):
            cookie, key = new_cookie()
            identity = await self._ask(messages.LogIn(key, data["name"], data["password"]))
            return await self._welcome(request, cookie, key, identity)

    async def log_out(self, request: Asked, everywhere: FromQuery[bool] = False) -> Response[None]:
        """Ends this session, or all of the account's."""
        session = await self._sessions.asking(request)
        only = None if everywhere else session.key
        return await self._farewell(session, await self._ask(messages.LogOut(session.identity.account, only)))

    async def me(self, request: Asked, renew: FromQuery[bool] = False) -> Response[Profile]:
        """The caller's account and save slots. Renew the cookie only where no login can cross the answer."""
        response = await self._profile(await self._account(request))
        return _with_cookie(response, request, request.cookies[COOKIE]) if renew else response

    async def erase(self, request: Asked) -> Response[None]:
        """Deletes the account for good, with its name, password, settings, sessions and slots."""
        session = await self._sessions.asking(request)
        return await self._farewell(session, await self._ask(messages.EraseAccount(session.identity.account)))

    async def keep_settings(self, request: Asked, data: dict[str, Any]) -> Response[Profile]:
        """Replaces the account's settings, which only the client reads."""
        account = await self._account(request)
        await self._ask(messages.KeepSettings(account, msgspec.json.encode(data).decode()))
        return await self._profile(account)

    async def export(self, request: Asked) -> Response[dict[str, Any]]:
        """The account, its saves and their histories, as a file."""
        account = await self._account(request)
        async with limit_unless_busy(self._platform, limits.EXPORTS_PER_ACCOUNT, "export", account):
            response = encoded_json(await self._ask(messages.ExportAccount(account)))
        response.set_header("content-disposition", 'attachment; filename="gaiden.json"')
        return response

    async def create_save(self, request: Asked, data: NewSave) -> Response[SaveView]:
        """Begins a game in an empty slot. The same id again gets the same save."""
        identity = (await self._sessions.asking(request)).identity
        if data["slot"] not in range(SLOTS):
            raise invalid(f"The slots are 0 to {SLOTS - 1}.")
        id = limits.request_id(data["id"])
        create = messages.CreateSave(identity.account, identity.bot, id, data["slot"], data["party"])
        return encoded_json(await self._ask(create))

    async def view_save(self, request: Asked, save: FromPath[str]) -> Response[SaveView]:
        """A save as it stands, with any finished battle settled."""
        return encoded_json(
            await self._ask(messages.ViewSave(await self._account(request), limits.known(save, "save")))
        )

    async def delete_save(self, request: Asked, save: FromPath[str]) -> None:
        """Deletes a save and empties its slot."""
        await self._ask(messages.DeleteSave(await self._account(request), limits.known(save, "save")))

    async def place_order(self, request: Asked, save: FromPath[str], data: Order) -> Response[Receipt]:
        """Carries out an order once, however often it is sent."""
        account, save = await self._account(request), limits.known(save, "save")
        id, version = limits.request_id(data["id"]), limits.whole(data["version"], "version")
        return Response(await self._ask(messages.PlaceOrder(account, save, id, version, data["order"])))

    async def _profile(self, account: str) -> Response[Profile]:
        return encoded_json(await self._ask(messages.ReadProfile(account)))

    async def _welcome(
        self, request: Asked, cookie: str, key: str, who: messages.Identity
    ) -> Response[Profile]:
        self._sessions.admit(key, who)
        return _with_cookie(await self._profile(who.account), request, cookie)

    async def _farewell(self, session: Session, ended: list[str]) -> Response[None]:
        await self._sessions.end([session.key, *ended])
        response = Response(None)
        response.delete_cookie(COOKIE)
        return response
