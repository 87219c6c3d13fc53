"""The live match. The player may give orders while a partner's are still being shown."""

from gaiden_engine.core.grid import NOWHERE, Cell
from gaiden_engine.outbreak import combat, movement
from gaiden_engine.outbreak.commands import Abandon, Attack, Command, EndTurn, Forgo, Move
from gaiden_engine.outbreak.ruleset import OUTBREAK
from gaiden_engine.outbreak.state import HORDE, Siege, Unit
from gaiden_engine.outbreak.terrain import path_to
from gaiden_web.kit.html import Child, act, h
from gaiden_web.kit.parts import button, icon
from gaiden_web.match.live import GivingUp, LiveScreen
from gaiden_web.outbreak import lessons, words
from gaiden_web.outbreak.field import Field, layout
from gaiden_web.outbreak.playback import SCRIPT
from gaiden_web.shell import dom, overlays
from gaiden_web.shell.cues import cue
from gaiden_web.shell.layer import Panel
from gaiden_web.shell.settings import settings


class SiegeScreen(LiveScreen[Siege]):
    ruleset, script, rules = OUTBREAK, SCRIPT, lessons.RULES
    lobby, board = "outbreak", "town"
    stepping_away = "A bot plays for you while your partner stays."
    giving_up = GivingUp("Abandon the town", "Ends the match for both squads.", Abandon())

    async def load(self) -> None:
        await super().load()
        self.title, self.land = self.match.state.town.name, self.match.state.town.biome

    def view(self) -> Child:
        return layout(
            self.match.state, left=self.menu_button(), right=h("#auto"), bar=h(".actions.grow#orders")
        )

    def mount(self) -> Field:
        self.field = Field(self.match.state.copy(), self.match.seat)
        self.field.press, self.field.advice = self.act_on, self._advice
        self._orders = Panel("orders")
        self._lesson, self._round = "", 0
        self.field.camera.fit()
        return self.field

    def resized(self) -> None:
        actor = self.field.actor
        self.field.camera.fit(actor.cell if actor else NOWHERE)

    @property
    def open(self) -> bool:
        shown, match = self.field.state, self.match
        return not match.awaiting and shown.round == match.state.round and shown.to_act(match.seat)

    def take_stock(self) -> None:
        """Passes from a survivor who has nothing left to do to one who has."""
        field = self.field
        field.covered = self.match.covered
        if self.open and not (field.actor and self._has_more(field.actor)):
            squad = field.state.standing(self.match.seat)
            self._choose(next(filter(self._has_more, squad), squad[0]))
        elif self.open and field.actor and self._round != field.state.round:
            field.camera.follow(field.actor.cell)  # It may have been left on a zombie's victim.
        self._round = field.state.round
        self._redraw()

    def _has_more(self, unit: Unit) -> bool:
        return unit.attack == "ready" or movement.moves_left(self.field.state, unit) > 0

    def _choose(self, unit: Unit) -> None:
        self.field.chosen, self.field.cursor = unit.id, NOWHERE
        self.field.camera.follow(unit.cell)
        overlays.say(words.readiness(self.field.state, unit))

    def _advice(self) -> tuple[str, bool]:
        siege, actor = self.field.state, self.field.actor
        if actor:
            return self._lesson or words.readiness(siege, actor), bool(self._lesson)
        if siege.phase == "zombies":
            return "The zombies are coming…", False
        waiting = siege.phase == "squads" and siege.round and not siege.to_act(self.match.seat)
        return "Waiting for the other squad…" if waiting else "", False

    def draw_controls(self) -> None:
        siege, actor = self.field.state, self.field.actor
        armed = bool(actor and actor.attack == "ready")
        spent = bool(actor and armed and not movement.moves_left(siege, actor))
        stuck = bool(actor and spent and not combat.targets(siege, actor, actor.cell))
        squad = siege.standing(self.match.seat)
        shots = any(unit.attack == "ready" and combat.targets(siege, unit, unit.cell) for unit in squad)
        done = not shots and all(unit.walked or unit.attack != "ready" for unit in squad)
        self._orders.show(
            (bool(actor), armed, stuck, done),
            lambda: (
                button(
                    icon("sprint"),
                    h("span", "Move again ", h("small", "(forgo attack)")),
                    on=act(self.forgo),
                    disabled=not armed,
                    cls="urged" if stuck else "",
                ),
                button("End turn", on=act(self.end_turn), disabled=not actor, tone="primary" if done else ""),
            ),
        )

    def given(self, command: Command) -> None:
        if not self.auto:
            lessons.note(command)
        self.field.cursor = NOWHERE

    def act_on(self, cell: Cell) -> None:
        """Chooses, attacks or moves, whichever suits the square."""
        field = self.field
        actor, unit = field.actor, field.state.occupied().get(cell)
        if unit and unit.side == self.match.seat:
            cue("ui.select")
            self._choose(unit)
            self._redraw()
        elif actor and self.open and unit and unit.side == HORDE:
            field.point(cell)
            self.give(Attack(actor.id, unit.id))
        elif actor and self.open and not unit and cell in (reach := movement.reach(field.state, actor)):
            self.give(Move(actor.id, path_to(reach, cell)))
        else:
            field.steer(cell)

    def _redraw(self) -> None:
        field = self.field
        lesson = lessons.due(field.state, field.actor) if field.actor and not self.auto else ""
        if lesson and lesson != self._lesson:
            overlays.say(lesson)
        self._lesson = lesson
        field.sync()
        self.draw_controls()

    def forgo(self) -> None:
        if self.open and self.field.actor:
            self.give(Forgo(self.field.actor.id))

    def end_turn(self) -> None:
        if self.open:
            self.give(EndTurn())

    def next_survivor(self) -> None:
        if squad := self.field.state.standing(self.match.seat):
            self.act_on(next((unit for unit in squad if unit.id > self.field.chosen), squad[0]).cell)

    def next_target(self) -> None:
        field, actor = self.field, self.field.actor
        cells = sorted(foe.cell for foe in combat.targets(field.state, actor, actor.cell)) if actor else []
        if cells:
            field.steer(next((cell for cell in cells if cell > field.cursor), cells[0]))
        else:
            overlays.toast("No zombie is in range and in sight.")

    def pointer(self, event: dom.Event) -> None:
        field = self.field
        if (cell := field.camera.pressed(event)) != NOWHERE:
            # A finger has no hover and covers a square, so its first press only shows what would happen.
            unit = field.state.occupied().get(cell)
            own = unit and unit.side == self.match.seat
            field.confirming = event.pointerType == "touch" and settings.confirm
            if field.confirming and cell != field.cursor and not own:
                field.point(cell)
            else:
                self.act_on(cell)
        elif event.type == "pointermove" and event.pointerType == "mouse" and not event.buttons:
            field.point(field.camera.cell_under(event))

    def key(self, event: dom.Event) -> bool:
        key = event.key.lower()
        keys = {
            "n": self.next_survivor,
            "t": self.next_target,
            "f": self.forgo,
            "e": self.end_turn,
            "a": self.toggle_auto,
        }
        if key in ("enter", " ") and self.field.cursor != NOWHERE and not event.target.matches("button"):
            self.act_on(self.field.cursor)
        elif key in keys:
            keys[key]()
        elif not self.field.key(event.key):
            return False
        dom.by_id("town").focus(preventScroll=True)
        return True

    async def conclude(self) -> None:
        siege = self.field.state
        figures: dict[str, Child] = {
            "Zombies slain": f"{siege.slain()} of {siege.town.population}",
            "Survivors": f"{len(siege.survivors())} of {len(siege.units) - siege.risen()}",
            "Rounds": siege.round,
        }
        await self.sum_up(*words.ENDINGS[siege.phase], figures)
