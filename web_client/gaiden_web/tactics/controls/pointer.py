"""The mouse and the finger."""

from gaiden_engine.core.grid import NOWHERE, Cell
from gaiden_engine.core.numbers import clamp
from gaiden_engine.tactics.state import GRID
from gaiden_web.shell import dom
from gaiden_web.tactics.controls.drag import Drag
from gaiden_web.tactics.controls.orders import HELD, Orders
from gaiden_web.tactics.controls.steps import STEP_AT
from gaiden_web.tactics.marks import Point, centre

_REACH = (0.3, 0.3), (GRID.width - 0.3, GRID.height - 0.3)  # The corners of where a hero is carried.
_ABOVE_FINGER = 0.45  # Tiles.


class Pointer:
    def __init__(self, orders: Orders) -> None:
        self._orders = orders
        self._id: int | None = None  # Of the pointer that is down on the board.
        self._early: Cell = NOWHERE  # Pressed before it was the player's move.
        self._carried: Drag | None = None
        self._left = self._top = self._tile = self._rise = 0.0
        dom.keep_touches(orders.stage.board)

    def handle(self, event: dom.Event) -> None:
        """A pointer went down or up, or was cancelled."""
        kind = event.type
        if kind == "pointerdown":
            if event.isPrimary and not event.button and event.target.closest("#board"):
                self._pressed(event)
        elif self._id is not None and event.pointerId == self._id:
            self._id = None
            if kind == "pointerup":
                self._orders.drop()
            elif self._orders.drag:
                self._orders.cancel()

    def _pressed(self, event: dom.Event) -> None:
        orders, board = self._orders, self._orders.stage.board
        box = board.parentElement.getBoundingClientRect()  # The board itself may be shaking.
        self._left, self._top = box.left + board.offsetLeft, box.top + board.offsetTop
        self._tile = board.offsetWidth / GRID.width
        self._rise = _ABOVE_FINGER if event.pointerType == "touch" else 0
        self._id, self._early = event.pointerId, NOWHERE
        x, y = self._point(event.clientX, event.clientY)
        cell = GRID.cell(clamp(int(x), 0, GRID.width - 1), clamp(int(y), 0, GRID.height - 1))
        board.removeAttribute("data-keys")
        board.setPointerCapture(self._id)
        if orders.aim:
            orders.pick(cell)
        elif not self._lift(event.pointerId, cell):
            orders.stage.inspect(cell)
            self._early = NOWHERE if orders.open else cell

    def moved(self, pointer: int, left: float, top: float, across: float, down: float) -> None:
        """In pixels, and pixels a second."""
        orders, tile = self._orders, self._tile
        if pointer != self._id:
            return
        if self._early != NOWHERE and orders.open:
            self._lift(pointer, self._early)
            self._early = NOWHERE
        if (drag := orders.drag) and drag is self._carried:
            x, y = self._point(left, top)
            (west, north), (east, south) = _REACH
            drag.follow((min(max(x, west), east), min(max(y, north), south)), (across / tile, down / tile))
            dom.calm(*self._pixels(*centre(drag.cell)), STEP_AT * tile)

    def _lift(self, pointer: int, cell: Cell) -> bool:
        if lifted := self._orders.lift(cell):
            self._carried = self._orders.drag
            bounds = [pixels for corner in _REACH for pixels in self._pixels(*corner)]
            dom.carry(dom.find(HELD), pointer, self._pixels(0.5, 0.5 + self._rise), bounds)
        return lifted

    def _point(self, left: float, top: float) -> Point:
        return (left - self._left) / self._tile, (top - self._top) / self._tile

    def _pixels(self, x: float, y: float) -> tuple[float, float]:
        return self._left + x * self._tile, self._top + y * self._tile
