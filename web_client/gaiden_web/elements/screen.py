"""The live run."""

from collections import deque
from collections.abc import Callable

from gaiden_engine.elements import damage, odds, turns
from gaiden_engine.elements.commands import Command, Concede, Draw, EndTurn, Lift, Place, Rest, Roll, Take
from gaiden_engine.elements.ruleset import ELEMENTS
from gaiden_engine.elements.state import PAID_DRAW, PLAYER, Run
from gaiden_web.elements import lobby, memory, words
from gaiden_web.elements.playback import SCRIPT
from gaiden_web.elements.table import Presses, Table, layout
from gaiden_web.kit.html import Child, act, h
from gaiden_web.kit.parts import button, icon
from gaiden_web.match import pace
from gaiden_web.match.live import GivingUp, LiveScreen
from gaiden_web.shell import dom
from gaiden_web.shell.layer import Panel
from gaiden_web.shell.settings import settings

Wish = Callable[[Run], Command | None]


class BoutScreen(LiveScreen[Run]):
    title = "Elements"
    ruleset, script, rules = ELEMENTS, SCRIPT, words.RULES
    lobby, board = "elements", "bout"
    stepping_away = "The run waits for you."
    giving_up = GivingUp("Concede the run", "It counts as a loss.", Concede())

    def view(self) -> Child:
        return layout(left=self.menu_button(), right=(h("#speed"), h("#auto")), bar=h(".actions.grow#orders"))

    def mount(self) -> Table:
        self.table = Table(self.match.state.copy(), Presses(self.play, self.press_slot, self.choose))
        self.table.lesson = "" if memory.taught() else words.TEACHING
        self.table.synced = self.draw_controls
        self._orders, self._speed = Panel("orders"), Panel("speed")
        self._arranging = False  # Whether the last command left the turn in the player's hands.
        self._wishes: deque[Wish] = deque()
        return self.table

    @property
    def open(self) -> bool:
        shown, real = self.table.state, self.match.state
        current = (shown.rung, shown.turn, shown.phase) == (real.rung, real.turn, real.phase)
        return current and not (self.match.awaiting or self.table.tumbling or real.over)

    def _wish(self, wish: Wish) -> None:
        """A press that comes before the server has answered the last placing waits its turn."""
        if self.open and not self._wishes:
            self.give(wish(self.match.state))
        elif self._arranging:
            self._wishes.append(wish)

    def take_stock(self) -> None:
        while self._wishes and self.open:
            self.give(self._wishes.popleft()(self.match.state))

    def given(self, command: Command) -> None:
        self._arranging = isinstance(command, Place | Lift | Draw)
        if not self._arranging:
            self._wishes.clear()
        if isinstance(command, Roll) and not self.auto:
            self.table.lesson = ""
            memory.note_taught()

    def play(self, card: str) -> None:
        self._wish(lambda run: self._placing(card) if card in run.hand else None)

    def _placing(self, card: str) -> Place | None:
        """With nowhere to put the card, it is read instead."""
        if self.table.target is None:
            self.table.read_card(card)
            return None
        return Place(card, self.table.target)

    def press_slot(self, slot: int) -> None:
        """Takes back its card, reads one that is stuck, or aims at it if it is empty."""

        def wish(run: Run) -> Command | None:
            if slot in run.fresh:
                return Lift(slot)
            self.table.aim = slot
            self.table.read_slot(slot)
            self.table.sync()
            return None

        self._wish(wish)

    def choose(self, place: int) -> None:
        prizes = self.match.state.prizes
        if self.open and not self.playing and place <= len(prizes):
            self.give(Take(prizes[place]) if place < len(prizes) else Rest())

    def draw(self) -> None:
        self._wish(lambda run: Draw())

    def roll(self) -> None:
        self._wish(lambda run: Roll())

    def end_turn(self) -> None:
        self._wish(lambda run: EndTurn())

    def take_back(self) -> None:
        self._wish(lambda run: Lift(run.fresh[-1]) if run.fresh else None)

    def next_speed(self) -> None:
        pace.next_speed()
        self.draw_controls()

    def draw_controls(self) -> None:
        run = self.table.state
        self._speed.show(settings.speed, lambda: pace.speed_button(act(self.next_speed)))
        rerolling = run.phase == "rolling" and odds.rolls_left(run) and not self.table.tumbling
        choosing = run.phase == "placing" or rerolling
        look = choosing and (run.phase, run.turn, run.energy, run.hand, run.throw, run.slots.copy())
        self._orders.show(look, lambda: self._choices(run) if choosing else self._resting())

    def _choices(self, run: Run) -> Child:
        matched, can_roll = odds.locked(run) is not None, odds.rolls_left(run) and any(run.slots)
        block = damage.block_gain(run, PLAYER, turns.bracing(run))
        dear = run.energy == PAID_DRAW and not turns.why_no_draw(run)
        return (
            button(
                _priced("Draw", "forgo the roll" if dear else f"{PAID_DRAW} energy"),
                on=act(self.draw),
                disabled=bool(turns.why_no_draw(run)),
                cls="urged" if turns.short_of_cards(run) else "",
            ),
            button(
                _priced("Fire!" if matched else "End turn", f"+{block} Block"),
                on=act(self.end_turn),
                tone="primary" if matched else "",
            ),
            button(
                icon("rolling-dices"),
                _priced("Roll" if run.phase == "placing" else "Reroll", f"{run.roll_cost} energy"),
                on=act(self.roll),
                disabled=not can_roll,
                tone="primary" if can_roll and not matched else "",
            ),
        )

    def _resting(self) -> Child:
        """They ignore a press but are not disabled, which would lose the keyboard's focus every turn."""
        orders = {"Draw": self.draw, "End turn": self.end_turn, "Roll": self.roll}
        return [button(label, on=act(order), aria_disabled="true") for label, order in orders.items()]

    def key(self, event: dom.Event) -> bool:
        key = event.key.lower()
        keys = {
            "d": self.draw,
            "r": self.roll,
            "e": self.end_turn,
            "backspace": self.take_back,
            "a": self.toggle_auto,
            "s": self.next_speed,
        }
        if key not in keys and key not in [*"12345678"]:
            return self.table.key(key)
        if key in keys:
            keys[key]()
        elif self.table.state.phase == "prize":
            self.choose(int(key) - 1)
        else:
            self._wish(
                lambda run: self._placing(run.hand[int(key) - 1]) if int(key) <= len(run.hand) else None
            )
        return True

    async def conclude(self) -> None:
        run = self.table.state
        await memory.note_wins(run.setup, run.wins)
        player = run.fighters[PLAYER]
        figures = {
            "Bouts won": f"{run.wins} of {len(run.ladder.rungs)}",
            "HP left": f"{player.hp} of {player.most}",
            f"Best with {run.pair.name}": f"{memory.best(run.setup)} of {len(run.ladder.rungs)}",
        }
        if await self.sum_up(*words.ENDINGS[run.phase], figures, again="Play again"):
            await lobby.sit_down(run.setup, replace=True)


def _priced(label: str, price: str) -> Child:
    return h("span", label, " ", h("small", price))
