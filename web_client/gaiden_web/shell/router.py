"""Screens, and moving between them. The address's fragment names one, such as `#/merchant/sell`."""

import asyncio
import json
from collections.abc import Coroutine
from importlib import import_module
from typing import Any
from urllib.parse import quote, unquote

import js

from gaiden_engine.core.ruleset import Refused
from gaiden_web.kit.html import Child
from gaiden_web.routes import HOME, ROUTES
from gaiden_web.shell import dom, overlays, tasks, tooltips
from gaiden_web.shell.cues import cue
from gaiden_web.shell.settings import settings
from gaiden_web.shell.updates import updates


class Redirect(Exception):
    """Raised by `Screen.load` to show another path in its place."""


class Screen:
    """Override `view`, and call `refresh` when what it shows has changed."""

    title = "Gaiden"
    land = "camp"  # The backdrop: title, camp or a biome.
    music = "camp"

    def __init__(self, *parts: str) -> None:
        self.parts = parts  # What follows the route's name in the path.
        self.showing = False
        self._tasks: set[asyncio.Task[Any]] = set()

    async def load(self) -> None:
        """Fetches what `view` needs, while the last screen still shows. May raise Redirect."""

    def view(self) -> Child:
        raise NotImplementedError

    def shown(self) -> None:
        """It is on the page."""

    def left(self) -> None:
        """It is leaving the page, and its tasks have been cancelled."""

    def back(self) -> bool:
        """Back or Escape was pressed. True keeps the player here, as when it closed a pane."""
        return False

    def key(self, event: dom.Event) -> bool:
        """True if it used the key."""
        return False

    def pointer(self, event: dom.Event) -> None:
        """A pointer went down, moved, went up or was cancelled."""

    def swept(self, pointer: int, x: float, y: float, across: float, down: float) -> bool:
        """A pointer moved, at so many pixels a second. True if it has no need of the event, which is dear."""
        return False

    def typed(self, event: dom.Event) -> None:
        """The value of an `input` element changed."""

    def resized(self) -> None:
        """The window has changed size, or the device has been turned."""

    def overtaken(self) -> None:
        """The save has been played elsewhere, and so the player may no longer belong here."""
        router.go(router.path, replace=True)

    def refresh(self) -> None:
        if self.showing:
            dom.redraw(dom.by_id("screen"), self.view())
            _name_view()

    def spawn(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        """Runs `work` for no longer than the screen shows."""
        task = tasks.spawn(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def close(self) -> None:
        self.showing = False
        for task in [*self._tasks]:
            task.cancel()
        self.left()


class Router:
    """Each history entry holds the paths behind it, which tell Back from Forward and outlast a reload."""

    def __init__(self) -> None:
        self.screen = Screen()
        self.path = ""
        self._trail: list[str] = []  # The path of each entry, up to the present one.
        self._leaving = False
        self._opening: asyncio.Task[None] | None = None

    async def start(self) -> None:
        dom.listen("popstate", self._travelled)
        dom.listen("resize", lambda _: self.screen.resized())
        self._trail = [*json.loads(js.history.state or "[]"), _address()]
        await self._open(_address())

    def came_from(self, path: str) -> bool:
        """Whether Back leads there."""
        return self._trail[-2:-1] == [path]

    def go(self, path: str, replace: bool = False) -> None:
        """With `replace`, Back will skip the screen that is showing, as it should a finished battle."""
        pressed_again = path == self._trail[-1] and self._opening and not self._opening.done()
        if replace or not pressed_again:
            self._remember(path, replace)
            self._show(path)

    def return_to(self, path: str) -> None:
        """Leaves a finished screen for another, which is then in the history once."""
        self.back() if self.came_from(path) else self.go(path, replace=True)

    def rename(self, path: str) -> None:
        """Changes the address, and leaves the screen as it is."""
        self.path = path
        self._remember(path, replace=True)

    def back(self, otherwise: str = HOME) -> None:
        """Leaves for the screen before, or for `otherwise` if the player came straight here."""
        if len(self._trail) > 1:
            self._leaving = True
            js.history.back()
        else:
            self.go(otherwise, replace=True)

    def escape(self) -> None:
        if not self._stays() and len(self._trail) > 1:
            self.back()

    def _stays(self) -> bool:
        return overlays.answer("") or self.screen.back()

    def _remember(self, path: str, replace: bool) -> None:
        behind = self._trail[:-1] if replace else self._trail
        self._trail = [*behind, path]
        write = js.history.replaceState if replace else js.history.pushState
        write(json.dumps(behind), "", f"#/{quote(path)}")

    def _travelled(self, event: dom.Event) -> None:
        behind = json.loads(event.state) if event.state else self._trail  # A typed address has no state.
        going_back = len(behind) + 1 < len(self._trail) and not self._leaving
        self._trail, self._leaving = [*behind, _address()], False
        if going_back and self._stays():
            self._remember(self.path, replace=False)
        else:
            self.go(_address(), replace=True)

    def _show(self, path: str) -> None:
        updates.take()
        tasks.spawn(updates.glance())
        if self._opening:
            self._opening.cancel()
        self._opening = tasks.spawn(self._open(path))

    async def _open(self, path: str) -> None:
        name, *parts = path.split("/")
        module, _, kind = ROUTES.get(name, ROUTES[""]).partition(":")
        screen: Screen = getattr(import_module(f"gaiden_web.{module}"), kind)(*parts)
        try:
            await screen.load()
        except Redirect as redirect:
            if not path:  # The player saw the title, so Back should find it.
                self._remember(path, replace=True)
                self._remember(path, replace=False)
            path = redirect.args[0]
        except Refused as refusal:
            if not path:
                raise
            tasks.report(refusal)
            path = ""
        else:
            self._remember(path, replace=True)
            self._present(screen, path, name if name in ROUTES else "")
            return
        await self._open(path)

    def _present(self, screen: Screen, path: str, name: str) -> None:
        overlays.answer("")
        tooltips.put_away()
        self.screen.close()
        self.screen, self.path, screen.showing = screen, path, True
        for side in ("left", "right"):
            dom.render(dom.by_id(side))
        page = js.document.body.dataset
        page.screen, page.land = name or "title", screen.land
        js.document.title = screen.title if screen.title == "Gaiden" else f"{screen.title} · Gaiden"
        stage = dom.by_id("screen")
        dom.render(stage, screen.view())
        _name_view()
        if not settings.still:
            stage.animate(dom.js_value({"opacity": [0, 1]}), 180)
        if first := stage.querySelector("[data-autofocus]"):
            first.focus(preventScroll=True)
        overlays.say(screen.title)
        cue(f"music.{screen.music}")
        screen.shown()


def _name_view() -> None:
    """Lets the page's frame be styled for what it holds. With `:has`, each insertion would restyle it all."""
    view = dom.by_id("screen").firstElementChild
    js.document.body.dataset.view = view.className if view else ""


def _address() -> str:
    return unquote(js.location.hash).removeprefix("#").strip("/")


router = Router()
