"""The screen of a match that belongs to no save: its playback, its orders, Auto, the menu and the end."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, Generic, NamedTuple, Protocol

from gaiden_engine.core.ruleset import Refused, Ruleset, State
from gaiden_web.kit.html import Child, Html, act, h
from gaiden_web.kit.parts import button, glyph, icon, icon_button, menu_row
from gaiden_web.match import pace, telling
from gaiden_web.match.connection import Match
from gaiden_web.match.player import Script, View
from gaiden_web.options import preferences
from gaiden_web.replay import sharing
from gaiden_web.shell import dom, overlays, tasks
from gaiden_web.shell.layer import Panel
from gaiden_web.shell.router import Redirect, Screen, router
from gaiden_web.shell.session import session
from gaiden_web.shell.settings import settings
from gaiden_web.shell.updates import updates

_MOST_BEHIND = 12  # Updates. Past that, as after a dropped connection, playback does not wait.


class Picture(View, Protocol):
    def jump(self, state: Any) -> None: ...


class GivingUp(NamedTuple):
    label: str  # Its first word confirms it.
    note: str
    command: object


class LiveScreen(Screen, ABC, Generic[State]):
    """Its view needs an `#auto`. The element named `board` says when the picture has caught up."""

    music = "battle"
    ruleset: Ruleset[State]
    script: Script[Any]
    lobby: str  # The path that leads here.
    board: str
    rules: Mapping[str, str]
    stepping_away: str  # What becomes of the match meanwhile.
    giving_up: GivingUp

    @abstractmethod
    def mount(self) -> Picture:
        """Its view is on the page."""

    @property
    @abstractmethod
    def open(self) -> bool:
        """Whether the player may give an order now."""

    @abstractmethod
    def draw_controls(self) -> None: ...

    @abstractmethod
    def take_stock(self) -> None:
        """An update has been shown."""

    @abstractmethod
    async def conclude(self) -> None:
        """The match is over, and its end has been shown."""

    async def load(self) -> None:
        if not self.parts:
            raise Redirect(self.lobby)
        if not session.profile:  # After a reload. The settings are the account's.
            await session.recognise()
        self.match: Match[State] = Match(self.ruleset, self.parts[0])
        try:
            self._first = await self.match.update()
        except BaseException:
            self.match.close()
            raise

    def menu_button(self) -> Html:
        return icon_button(glyph("pause"), "Menu", act(self.menu))

    def refresh(self) -> None:
        """The picture keeps itself up to date."""

    def shown(self) -> None:
        self.auto = self.playing = self._quitting = False
        self._hurried = 0  # Updates that stand between the player and the sight of their own order.
        self._auto_panel = Panel("auto")
        self._picture = self.mount()
        self.spawn(self._run())

    def left(self) -> None:
        self.match.close()

    async def _run(self) -> None:
        update, picture = self._first, self._picture
        while True:
            self.playing = True
            if update.state:
                picture.jump(update.state)
            self._draw()
            for seconds in self.script.beats(picture, update.events):
                if not self._hurried and self.match.backlog < _MOST_BEHIND:
                    await asyncio.sleep(seconds * 100 / settings.speed)
            self.playing, self._hurried = False, max(0, self._hurried - 1)
            self._carry_on()
            if self.match.settled and self.ruleset.outcome(picture.state):
                break
            try:
                update = await self.match.update()
            except Refused:
                router.go("", replace=True)
                raise
        await self.conclude()

    def _carry_on(self) -> None:
        self.take_stock()
        if self.match.settled and not self.playing and not self.ruleset.outcome(self.match.state):
            if self._quitting:
                self._quitting = False
                self.give(self.giving_up.command)
            elif not self.auto:
                updates.take()
            elif self.open:
                self.give(self.ruleset.stand_in(self.match.state, self.match.seat))
        self._draw()

    def _draw(self) -> None:
        self.draw_controls()
        self._auto_panel.show(self.auto, lambda: pace.auto_button(act(self.toggle_auto), self.auto))
        idle = self.match.settled and not self.playing
        dom.by_id(self.board).setAttribute("data-settled", self.match.version if idle else "")

    def give(self, command: object | None) -> None:
        if command is None or self.match.awaiting:
            return
        ahead = self.match.backlog + self.playing
        try:
            self.match.submit(command)
        except Refused as refusal:
            tasks.report(refusal)
        else:
            self._hurried = ahead
            self.given(command)

    def given(self, command: Any) -> None:
        """An order is on its way."""

    def toggle_auto(self) -> None:
        self.auto = not self.auto
        overlays.say(f"Auto {'on' if self.auto else 'off'}.")
        self._carry_on()

    def back(self) -> bool:
        if staying := not self.ruleset.outcome(self._picture.state):
            self.spawn(self.menu())
        return staying

    async def menu(self) -> None:
        quitting, warning, _ = self.giving_up
        choices = {
            "": ("Resume", "crosshair", None),
            "rules": ("How to play", "help", None),
            "settings": ("Settings", "cog", None),
            "share": ("Share a link to watch", "film-strip", None),
            "leave": ("Step away", "exit-door", self.stepping_away),
        }
        if not self.ruleset.outcome(self.match.state):
            choices["quit"] = (quitting, "tombstone", warning)
        rows = (
            menu_row(label, on=act(overlays.answer, choice), picture=icon(picture), note=note)
            for choice, (label, picture, note) in choices.items()
        )
        if self.auto:
            self.toggle_auto()
        choice = await overlays.dialog(self.title, h("div", rows))
        if choice == "rules":
            await telling.show_rules(self.rules)
        elif choice == "settings":
            pane = h(".pause-pane.scroll", preferences.panel(framed=False), tabindex=0, data_tab="options")
            await overlays.dialog("Settings", pane, overlays.close_button())
        elif choice == "share":
            await sharing.share(self.match.id)
        elif choice == "leave":
            router.back(self.lobby)
        elif choice and await overlays.confirm(
            f"{quitting}?", warning, yes=quitting.split()[0], tone="danger"
        ):
            self._quitting = True  # An order may still be on its way.
            self._carry_on()

    async def sum_up(self, title: str, line: str, figures: Mapping[str, Child], again: str = "") -> bool:
        """Offers the replay and the way out. True if the player asks instead for what `again` offers."""
        choice = await overlays.dialog(
            title,
            h("p", line),
            h("div", (menu_row(name, value=h("b.number", figure)) for name, figure in figures.items())),
            button(again, on=act(overlays.answer, "again"), tone="primary") if again else None,
            h(
                ".actions",
                button("Watch again", on=act(overlays.answer, "watch")),
                button("Done", on=act(overlays.answer, ""), tone="" if again else "primary"),
            ),
        )
        if choice == "watch":
            router.go(f"replay/{self.match.id}", replace=True)
        elif not choice:
            router.back(self.lobby)
        return choice == "again"
