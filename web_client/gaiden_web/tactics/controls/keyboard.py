"""A cursor on the board, so that a whole battle can be played, and heard, by keys."""

from gaiden_engine.core.grid import NOWHERE, Cell
from gaiden_engine.tactics.state import GRID
from gaiden_web.shell import dom
from gaiden_web.shell.cues import cue
from gaiden_web.shell.input import ARROWS
from gaiden_web.shell.overlays import say
from gaiden_web.tactics import words
from gaiden_web.tactics.controls.orders import HELD, Orders
from gaiden_web.tactics.tokens import PLACES

_STEPS = ARROWS | {"Home": (-1, -1), "PageUp": (1, -1), "End": (-1, 1), "PageDown": (1, 1)}

KEYS = (
    ("Arrows", "Move the cursor, or a lifted hero"),
    ("Enter", "Lift, drop, aim and confirm"),
    ("Home End PgUp PgDn", "Move diagonally"),
    ("N", "Next hero, or next target"),
    ("1–6", "Use a slot"),
    ("G", "Guard"),
    ("I", "Details of the chosen unit"),
    ("?", "Explain each mark in turn"),
    ("B", "Read the board aloud"),
    ("A S", "Auto, and speed"),
    ("P", "Pause"),
    ("Esc", "Cancel, or pause"),
)


class Keyboard:
    def __init__(self, orders: Orders) -> None:
        self._orders = orders
        self._cursor: Cell = NOWHERE

    def handle(self, event: dom.Event) -> bool:
        orders, key = self._orders, event.key
        if self._cursor == NOWHERE:
            self._cursor = orders.hero.cell if orders.hero else 0
        if key in _STEPS:
            self._step(*_STEPS[key])
        elif key in ("Enter", " ") and not event.target.closest("button"):
            self._choose()
        elif key in ("1", "2", "3", "4", "5", "6"):
            orders.press_slot(int(key) - 1)
            if aim := orders.aim:
                self._cursor = aim.legal[0] if aim.at == NOWHERE else aim.at
        elif key.lower() == "n" and not orders.drag:
            self._next()
        elif key.lower() == "g":
            orders.guard()
        elif key.lower() == "b":
            say(words.describe_board(orders.stage.state))
        else:
            return False
        board = orders.stage.board
        board.setAttribute("data-keys", self._cursor)
        board.focus()
        dom.by_id("cursor").style.cssText = PLACES[self._cursor]
        if orders.drag:
            x, y = (tiles * board.offsetWidth / GRID.width for tiles in GRID.xy[self._cursor])
            dom.find(HELD).style.transform = f"translate({x}px,{y}px)"
        return True

    def _step(self, across: int, down: int) -> None:
        if drag := self._orders.drag:
            stepped = drag.step(across, down)
            self._cursor = drag.cell
            say(drag.describe() if stepped else "Blocked.")
            return
        x, y = GRID.xy[self._cursor]
        if (cell := GRID.cell(x + across, y + down)) != NOWHERE:
            self._visit(cell)

    def _next(self) -> None:
        aim = self._orders.aim
        stops = aim.legal if aim else sorted(hero.cell for hero in self._orders.stage.state.heroes())
        if stops:
            self._visit(next((cell for cell in stops if cell > self._cursor), stops[0]))

    def _visit(self, cell: Cell) -> None:
        self._cursor = cell
        if not self._orders.aim:
            self._orders.stage.inspect(cell)
        cue("ui.select")
        say(words.describe_tile(self._orders.stage.state, cell))

    def _choose(self) -> None:
        orders = self._orders
        if orders.aim:
            orders.pick(self._cursor)
        elif orders.drag:
            orders.drop()
        elif orders.lift(self._cursor):
            say(f"Lifted {orders.stage.name(orders.stage.lifted)}. Arrow keys drag, and Enter drops.")
        else:
            self._visit(self._cursor)
