"""Who is playing, and their open save, which only the server's receipts change."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Any

from gaiden_engine.campaign import FACTS, ORDERS, Fact, Save
from gaiden_engine.content.book import Content
from gaiden_engine.core.records import read
from gaiden_engine.core.ruleset import Refused, fold
from gaiden_engine.protocol import NewSave, Order, Profile, Receipt, SaveView
from gaiden_web.shell import api, dom, storage
from gaiden_web.shell.router import Redirect, router

_LAST_SAVE = "gaiden.save"


class Session:
    content: Content
    save: Save

    def __init__(self) -> None:
        self.profile: Profile | None = None
        self.save_id = ""
        self.version = 0
        self.match: str | None = None  # The battle that the save is in.
        self.played_s = 0  # When the save was last read.
        self._ordering = asyncio.Lock()
        self._amending = asyncio.Lock()

    async def recognise(self) -> Profile | None:
        """Asks who the player is. A stranger stays one until `sign_in`."""
        try:
            if self.profile or _remembered():
                self._know(await api.call("GET", "/api/me" if self.profile else "/api/me?renew=true"))
        except Refused as refusal:
            if refusal.code != "unauthorized":
                raise
            self.forget()
        return self.profile

    async def sign_in(self, path: str = "/api/guest", body: object = None) -> Profile:
        """By default keeps the browser's account, or starts a guest's."""
        profile: Profile = await api.call("POST", path, body)
        self._know(profile)
        return profile

    def _know(self, profile: Profile) -> None:
        if self.profile and self.profile["account"] != profile["account"]:
            self.forget()
        known, self.profile = self.profile, profile
        _remember(_remembered() or "none")
        for greet in () if known else arrivals:
            greet(profile)

    def close(self) -> None:
        """The next screen that needs a save will ask the server afresh."""
        self.save_id, self.match = "", None

    def forget(self) -> None:
        self.close()
        self.profile = None
        _remember("")

    async def amend_settings(self, changes: Callable[[dict[str, Any]], dict[str, Any]]) -> None:
        """`changes` is given the account's settings as they are now, as another device may add some."""
        async with self._amending:
            profile: Profile = await api.call("GET", "/api/me")
            wanted = profile["settings"] | changes(profile["settings"])
            if wanted != profile["settings"]:
                await api.call("PUT", "/api/me/settings", wanted)
            if self.profile and self.profile["account"] == profile["account"]:
                self.profile["settings"] = wanted

    def latest_save(self) -> str:
        """The save last played here, or else the account's first. Empty if it has none."""
        saves = [slot["save"] for slot in self.profile["slots"] if slot] if self.profile else []
        return _remembered() if _remembered() in saves else next(iter(saves), "")

    async def require_save(self) -> None:
        """For a screen's `load`: opens the latest save after a reload, or sends the player to the title."""
        if not self.save_id:
            await self.recognise()
            if not self.latest_save():
                raise Redirect("")
            await self.open(self.latest_save())

    async def create(self, slot: int, party: Sequence[str] = ()) -> None:
        """With no party, the starting trio."""
        new = NewSave(id=dom.unique_id(), slot=slot, party=list(party))
        await self._take(await api.call("POST", "/api/saves", new))

    async def open(self, save_id: str) -> None:
        """Also how the open save is read again, as it must be after a battle."""
        await self._take(await api.call("GET", f"/api/saves/{save_id}"))

    async def order(self, order: object) -> list[Fact]:
        """Has an order carried out once, folds its facts into `save` and redraws the screen.

        Raises Refused. If the save changed elsewhere it is read again, and the player decides afresh.
        """
        async with self._ordering:
            body = Order(id=dom.unique_id(), version=self.version, order=ORDERS.describe(order))
            try:
                receipt: Receipt = await api.call("POST", f"/api/saves/{self.save_id}/orders", body)
            except Refused as refusal:
                if refusal.code != "stale":
                    raise
                await self.open(self.save_id)
                router.screen.overtaken()
                raise Refused("stale", "This game was played elsewhere. It is up to date now.") from refusal
            facts = FACTS.unpack(receipt["facts"])
            fold(self.save, facts)
            self.version, self.match = receipt["version"], receipt["match"] or self.match
        router.screen.refresh()
        return facts

    async def _take(self, view: SaveView) -> None:
        self.content = await api.edition(view["content"])
        self.save = read(Save, view["state"])
        self.save_id, self.version, self.match = view["save"], view["version"], view["match"]
        self.played_s = view["played_s"]
        _remember(self.save_id)


def _remembered() -> str:
    return storage.read(_LAST_SAVE)


def _remember(save_id: str) -> None:
    storage.write(_LAST_SAVE, save_id)


session = Session()
#: Called with the profile of an account that was not playing here before.
arrivals: list[Callable[[Profile], object]] = []
