"""The live battle: a match, the stage that shows it, and the player's controls."""

import asyncio

import js

from gaiden_engine.core.ruleset import Refused
from gaiden_engine.tactics.commands import Command, Retreat
from gaiden_engine.tactics.ruleset import TACTICS
from gaiden_engine.tactics.state import Battle
from gaiden_web.kit.html import Child, act, flag, h
from gaiden_web.kit.parts import button, glyph, icon, icon_button
from gaiden_web.match import pace
from gaiden_web.match.connection import Match, Update
from gaiden_web.replay import sharing
from gaiden_web.shell import dom, overlays
from gaiden_web.shell.router import Redirect, Screen, router
from gaiden_web.shell.session import session
from gaiden_web.shell.settings import settings
from gaiden_web.shell.updates import updates
from gaiden_web.tactics import auto, hints, pause
from gaiden_web.tactics.controls.keyboard import Keyboard
from gaiden_web.tactics.controls.orders import Orders
from gaiden_web.tactics.controls.pointer import Pointer
from gaiden_web.tactics.playback import SCRIPT
from gaiden_web.tactics.stage import Stage, layout
from gaiden_web.tutorial.tutor import Tutor


class BattleScreen(Screen):
    music = "battle"
    match: Match[Battle]

    async def load(self) -> None:
        await session.require_save()
        if not session.match:
            raise Redirect("results")
        self.match = Match(TACTICS, session.match)
        try:
            self._first = await self.match.update()
        except BaseException:
            self.match.close()
            raise
        self.title, self.land = self.match.state.setup.title, self.match.state.setup.biome

    def view(self) -> Child:
        guard = button(
            icon("checked-shield"),
            "Guard",
            on=act(self.guard),
            cls="guard",
            tip="Protect every hero, and wait out the next enemy turn.",
        )
        return layout(
            self.match.state,
            left=icon_button(glyph("pause"), "Pause", act(self.pause)),
            right=h(".line#pace"),
            beside_timeline=guard,
            bar=h("#bar", role="group", aria_label="Abilities"),
        )

    def refresh(self) -> None:
        """The stage keeps itself up to date, and must not be drawn afresh under a drag."""

    def overtaken(self) -> None:
        """The match tells of its own end."""

    def shown(self) -> None:
        self.stage = Stage(self.match.state.copy())
        self.orders = Orders(self.stage, self._submit)
        self._tutor = Tutor(self.orders, self._await_player)
        self.auto = False
        self._pointer, self._keyboard = Pointer(self.orders), Keyboard(self.orders)
        self._running = asyncio.Event()  # Clear while paused.
        self._running.set()
        self._retreating = False
        self._waiting: asyncio.Task[None] | None = None
        self._draw_pace()
        self.spawn(self._run())

    def resized(self) -> None:
        self.stage.sync()  # A side pane may have come into view.

    def left(self) -> None:
        self.orders.cancel()
        self.match.close()

    async def _run(self) -> None:
        update: Update[Battle] = self._first
        if self.match.version:
            overlays.toast("Back where you left off.")
        while True:
            self._hand_over(to_player=False)
            if update.state:
                self.stage.jump(update.state)
            if self.auto:  # The engine has had this frame.
                await auto.rest(self._running)
            await SCRIPT.play(self.stage, update.events, self._running)
            self._tutor.witness(update.events)
            if self.match.settled:
                if self.stage.state.phase != "fighting":
                    break
                self._hand_over(to_player=True)
            try:
                update = await self.match.update()
            except Refused:  # The player may have signed out, or deleted this game, somewhere else.
                session.close()
                router.go("", replace=True)
                raise
        await session.open(session.save_id)
        router.go("results", replace=True)

    def _hand_over(self, to_player: bool) -> None:
        if self.orders.open and not to_player:
            self.orders.cancel()
        self.orders.open = to_player
        self.stage.board.setAttribute("data-move", self.match.version if to_player else "")
        self.stage.board.setAttribute("aria-busy", flag(not to_player))
        if to_player and not self.auto:
            updates.take()
            overlays.say("Your move.")
        self._await_player()

    def _submit(self, command: Command) -> None:
        js.gaiden.warm()  # By now the player has all that they were waiting for.
        self.match.submit(command)
        self.orders.open, self.stage.card = False, None
        self._hand_over(to_player=False)

    def _await_player(self) -> None:
        """Starts afresh whatever happens if the player does nothing."""
        if self._waiting:
            self._waiting.cancel()
        self.stage.stir(self.auto or not self.orders.open or bool(self.orders.drag))
        self._waiting = self.spawn(self._unprompted()) if self.orders.open else None

    async def _unprompted(self) -> None:
        await self._running.wait()
        teaching = self._tutor.attend(wanted=not self.auto)
        if self._retreating or self.auto:
            command = Retreat() if self._retreating else await auto.ponder(self.stage.state, self._running)
            self._waiting = None
            self.orders.cancel()
            self.orders.give(command)
        elif teaching:
            await self._tutor.remind()
        elif settings.hints and hints.wanted(session.save):
            newcomer = not self.stage.state.actions and not session.save.cleared
            await asyncio.sleep(1 if newcomer else hints.IDLE_SECONDS)
            if not self.orders.drag and not self.orders.aim and self._running.is_set():
                hints.show(self.stage)

    def pointer(self, event: dom.Event) -> None:
        self._pointer.handle(event)
        if event.type == "pointerup":
            self._await_player()

    def swept(self, pointer: int, x: float, y: float, across: float, down: float) -> bool:
        self._pointer.moved(pointer, x, y, across, down)
        return True

    def key(self, event: dom.Event) -> bool:
        self._await_player()
        if self._keyboard.handle(event):
            return True
        key = event.key.lower()
        if key in ("i", "p"):
            self.spawn(self.stage.show_details() if key == "i" else self.pause())
        elif key in ("a", "s"):
            (self.toggle_auto if key == "a" else self.next_speed)()
        return key in ("i", "p", "a", "s")

    def back(self) -> bool:
        if not self.orders.cancel():
            self.spawn(self.pause())
        return True

    def guard(self) -> None:
        self.orders.guard()

    def toggle_auto(self) -> None:
        self.auto = not self.auto
        overlays.say(f"Auto {'on' if self.auto else 'off'}.")
        self._draw_pace()
        self._await_player()

    def next_speed(self) -> None:
        pace.next_speed()
        self._draw_pace()

    def _draw_pace(self) -> None:
        dom.redraw(
            dom.by_id("pace"),
            pace.speed_button(act(self.next_speed)),
            pace.auto_button(act(self.toggle_auto), self.auto),
        )

    async def pause(self) -> None:
        self.orders.cancel()
        self._running.clear()
        try:
            choice = await pause.menu(self.stage)
            if choice == "share":
                await sharing.share(self.match.id)
        finally:
            self._running.set()
        if not self.showing:  # The results came, and closed the menu.
            return
        if choice == "title":
            router.go("", replace=True)
        self._retreating |= choice == "retreat"
        self._draw_pace()
        self._await_player()
