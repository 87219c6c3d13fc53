"""Panning and zooming the map, by a drag, a pinch or a button, and telling those from a press."""

import math

from gaiden_engine.core.grid import NOWHERE, Cell
from gaiden_engine.outbreak.movement import BASE_MOVE
from gaiden_engine.outbreak.terrain import GRID
from gaiden_web.kit.html import css
from gaiden_web.shell import dom

Point = tuple[float, float]

CLOSEST = 4
ZOOM_STEP = 1.4
_CRAMPED, _ROOMY = 30, 42  # Pixels to a square: too few to press surely, and enough.
_SLOP = 8  # Pixels that a press may wander.


class Camera:
    def __init__(self) -> None:
        self._view, self._town = dom.by_id("view"), dom.by_id("town")
        self._zoom = 1.0
        self._centre: Point = GRID.width / 2, GRID.height / 2  # In squares.
        self._fingers: dict[int, Point] = {}
        self._dragged = False
        self._width = 0
        dom.keep_touches(self._view)

    def fit(self, on: Cell = NOWHERE) -> None:
        """Close up where squares would be too small to press, as on a phone. Once for each width of view."""
        if self._width != self._view.clientWidth:
            self._width, self._zoom = self._view.clientWidth, 1
            self.zoom(_ROOMY / self._tile() if self._tile() < _CRAMPED else 1, on)

    def cell_under(self, event: dom.Event) -> Cell:
        if not event.target.closest("#town"):
            return NOWHERE
        box = self._town.getBoundingClientRect()
        tile = box.width / GRID.width
        return GRID.cell(int((event.clientX - box.left) // tile), int((event.clientY - box.top) // tile))

    def pressed(self, event: dom.Event) -> Cell:
        """Follows a pointer, and gives a cell when it is lifted without having moved the map."""
        finger, at = event.pointerId, (event.clientX, event.clientY)
        if event.type == "pointerdown" and event.target.closest("#town") and not event.button:
            self._dragged = bool(self._fingers)
            self._fingers[finger] = at
        elif finger in self._fingers and event.type == "pointermove":
            self._drag(finger, at)
        elif self._fingers.pop(finger, None) and event.type == "pointerup" and not self._dragged:
            return self.cell_under(event)
        return NOWHERE

    def zoom(self, factor: float, on: Cell = NOWHERE) -> None:
        self._zoom = min(max(self._zoom * factor, 1), CLOSEST)
        self._look(self._centre if on == NOWHERE else middle(on))

    def keep_in_view(self, cell: Cell, margin: float = 2) -> None:
        """Glides no further than it must for `margin` squares to show around the middle of the cell."""
        if self._zoom > 1 and not self._fingers:
            (x, y), (u, v), (across, down) = middle(cell), self._centre, self._half_view()
            self._look((_within(u, x, across - margin), _within(v, y, down - margin)), glide=True)

    def follow(self, cell: Cell) -> None:
        """Shows the unit on a cell, with room for a move in any direction."""
        self.keep_in_view(cell, BASE_MOVE + 1)

    def _drag(self, finger: int, at: Point) -> None:
        was = self._fingers[finger]
        self._dragged = self._dragged or math.dist(was, at) > _SLOP
        if not self._dragged:
            return
        self._fingers[finger] = at
        for other in (point for key, point in self._fingers.items() if key != finger):
            self.zoom(max(1, math.dist(at, other)) / max(1, math.dist(was, other)))
        pixels = self._tile() * len(self._fingers)
        self._look((self._centre[0] - (at[0] - was[0]) / pixels, self._centre[1] - (at[1] - was[1]) / pixels))

    def _tile(self) -> float:
        return float(min(self._view.clientWidth, self._view.clientHeight)) / GRID.width * self._zoom

    def _half_view(self) -> Point:
        return self._view.clientWidth / self._tile() / 2, self._view.clientHeight / self._tile() / 2

    def _look(self, centre: Point, glide: bool = False) -> None:
        self._town.classList.toggle("gliding", glide)
        half, (across, down) = GRID.width / 2, self._half_view()
        self._centre = x, y = _within(centre[0], half, half - across), _within(centre[1], half, half - down)
        self._town.style.cssText = css(zoom=f"{self._zoom:.3f}", cx=f"{x:.3f}", cy=f"{y:.3f}")


def middle(cell: Cell) -> Point:
    x, y = GRID.xy[cell]
    return x + 0.5, y + 0.5


def _within(value: float, anchor: float, leeway: float) -> float:
    return min(max(value, anchor - max(0, leeway)), anchor + max(0, leeway))
