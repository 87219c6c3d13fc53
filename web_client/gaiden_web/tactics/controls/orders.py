"""What the player is in the middle of, whichever device they use, and the command that it comes to."""

import asyncio
from collections.abc import Callable

from gaiden_engine.core.grid import NOWHERE, Cell
from gaiden_engine.core.ruleset import Refused
from gaiden_engine.tactics import mana, slots
from gaiden_engine.tactics.commands import Command, Guard, Use
from gaiden_engine.tactics.state import NOBODY, Unit
from gaiden_web.kit.html import Child, act, h
from gaiden_web.kit.parts import button
from gaiden_web.shell import dom
from gaiden_web.shell.cues import cue
from gaiden_web.shell.layer import Panel
from gaiden_web.shell.overlays import say, toast
from gaiden_web.shell.settings import settings
from gaiden_web.tactics import effects
from gaiden_web.tactics.controls import bar
from gaiden_web.tactics.controls.aim import Aim
from gaiden_web.tactics.controls.drag import Drag
from gaiden_web.tactics.stage import Stage
from gaiden_web.tactics.tokens import face

HELD = "#held > .at"  # The picture of the lifted hero.


class Orders:
    def __init__(self, stage: Stage, submit: Callable[[Command], None]) -> None:
        self.stage = stage
        self.open = False  # Whether it is the player's move.
        self.drag: Drag | None = None
        self.aim: Aim | None = None
        self._submit = submit
        self._hero = NOBODY  # Whose bar shows. It stays while a foe's card does.
        self._bar = Panel("bar")
        self._timer: asyncio.Handle | None = None
        self._lifted_at = 0.0
        stage.after_sync = self._sync_bar

    @property
    def hero(self) -> Unit | None:
        battle = self.stage.state
        options = (battle.units.get(self.stage.chosen), battle.units.get(self._hero), *battle.heroes())
        return next((unit for unit in options if unit and unit.hero and unit.hp), None)

    def lift(self, cell: Cell) -> bool:
        """Starts to drag the hero on a tile, if there is one that can move."""
        stage = self.stage
        hero = stage.state.unit_at(cell)
        if not self.open or not hero or not hero.hero or not slots.can_act(stage.state, hero):
            return False
        self.cancel()
        self.drag = Drag(stage, hero)
        dom.render(dom.by_id("held"), h(".at", face(stage.state, hero, "fill")))
        if settings.drag_timer and not stage.state.setup.ranked:
            self._lifted_at = dom.now()
            self._timer = asyncio.get_running_loop().call_later(mana.DRAG_TIMER_MS / 1000, self.drop)
            dom.append(dom.by_id("held"), h(".drag-timer", h("i"), style=f"--life:{mana.DRAG_TIMER_MS}ms"))
        stage.stir(True)
        stage.sync()
        cue("lift")
        return True

    def drop(self) -> None:
        if drag := self.drag:
            move = drag.end(self._let_go())
            effects.animate(self.stage.token(move.unit), "settle", 0.15)
            if drag.stirred:
                self.give(move)
            else:
                self.cancel()

    def press_slot(self, slot: int) -> None:
        battle, hero, again = self.stage.state, self.hero, self.aim and self.aim.slot == slot
        if not self.open or not hero or slot >= len(hero.bar):
            return
        self.cancel()
        ability = slots.ability_in(battle, hero, slot)
        if again:
            return
        if (status := slots.status(battle, hero, slot)) != "ready":
            toast(slots.REASONS[status], bad=True)
        elif ability is None:
            self.give(Use(hero.id, slot))
        elif not (aim := Aim(self.stage, hero, slot, ability)).legal:
            toast("No valid target.", bad=True)
        else:
            self.aim, self.stage.chosen = aim, hero.id
            self._aimed(aim)

    def pick(self, cell: Cell) -> None:
        """Aims at a tile, or confirms if it is aimed there already."""
        if not (aim := self.aim):
            return
        if cell == aim.at:
            self.confirm()
        elif cell in aim.legal:
            aim.at = cell
            cue("ui.select")
            self._aimed(aim)
        else:
            cue("ui.error")
            say("Not a valid target.")

    def confirm(self) -> None:
        if (aim := self.aim) and aim.at != NOWHERE:
            self.cancel()
            self.give(aim.command)

    def guard(self) -> None:
        self.cancel()
        self.give(Guard())

    def cancel(self) -> bool:
        """Puts everything back. Returns whether the player was in the middle of anything."""
        drag, aim = self.drag, self.aim
        if drag:
            drag.end(self._let_go())
        if aim:
            aim.end()
        if self.open:
            self.aim, self.stage.card, self.stage.slid = None, None, {}
            self.stage.mark()
            self.stage.sync()
        return bool(drag or aim)

    def give(self, command: Command) -> None:
        if not self.open:
            return
        try:
            self._submit(command)
        except Refused as refusal:
            self.cancel()
            if refusal.code != "free_drag":
                toast(refusal.reason, bad=True)

    def _aimed(self, aim: Aim) -> None:
        if aim.at != NOWHERE and not settings.confirm:
            self.confirm()
        else:
            say(aim.show())
            self.stage.sync()

    def _let_go(self) -> int:
        """Returns the milliseconds that were left on the drag timer."""
        self.drag, timer, self._timer = None, self._timer, None
        dom.render(dom.by_id("held"))
        self.stage.stir(False)
        if not timer:
            return 0
        timer.cancel()
        return max(0, mana.DRAG_TIMER_MS - int((dom.now() - self._lifted_at) * 1000))

    def _sync_bar(self) -> None:
        battle, hero, aim = self.stage.state, self.hero, self.aim
        if aim:
            self._bar.show((aim, aim.at), lambda: self._choices(aim))
        elif hero:
            self._hero = hero.id
            self._bar.show(bar.look(battle, hero), lambda: bar.bar(battle, hero, self.press_slot))

    def _choices(self, aim: Aim) -> Child:
        """While the player aims, these take the slots' place."""
        go = f"{aim.verb} {aim.ability.name}" if aim.verb != "Go" else aim.verb
        return (
            button("Cancel", on=act(self.cancel), data_cue="ui.cancel"),
            button(
                go, on=act(self.confirm), tone="primary", disabled=aim.at == NOWHERE, data_cue="ui.confirm"
            ),
        )
