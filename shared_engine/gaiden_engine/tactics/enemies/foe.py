"""One foe during its turn: what it can see, and the verbs that brains are written in.

A foe walks one step at a time, to whichever tile scores best. A tile nearer its goal is worth `TILE`.
"""

from collections.abc import Callable

from gaiden_engine.core.grid import DIRECTIONS, EAST, NOWHERE, SOUTH, Cell
from gaiden_engine.tactics import board, buffs, movement, pincers, strikes
from gaiden_engine.tactics.enemies import prey, traps
from gaiden_engine.tactics.events.board import Motion
from gaiden_engine.tactics.packs import sight
from gaiden_engine.tactics.state import AMPLIFIER, BLOCK, EMPTY, GRID, Action, Unit, footprint

Score = Callable[[Cell], int]

TILE = 10
_IN_REACH = 20
_STAYING = -5
_SANDWICHED = -1000
_CLOSES_PINCER = 500
_SUPPORTS_PINCER = 250
_SHOVES_AMPLIFIER = 40
_CLEVER = ("weakest", "threat")  # The personalities that know to shove it.
_FLEES_BELOW = 30  # Percent of full HP.


class Foe:
    def __init__(self, action: Action, unit: Unit) -> None:
        self.action = action
        self.battle = action.state
        self.unit = unit
        self.heroes = self.battle.heroes()
        known = sight.known(self.battle, unit) if unit.pack else self.heroes
        self.prey = prey.choose(self.battle, unit, known or self.heroes)
        #: A lone hero cannot pincer, so nobody flees it, hides from it or waits for it.
        self.last_stand = len(self.heroes) == 1

    # What it can see.

    def gap(self, cell: Cell, other: Unit) -> int:
        """How far `other` would be, if this foe stood on `cell`."""
        return board.gap(cell, self.unit.size, board.nearest_tile(other, cell))

    def nearest_hero(self, cell: Cell) -> int:
        return min([board.gap(cell, self.unit.size, hero.cell) for hero in self.heroes])

    def heroes_beside(self, cell: Cell) -> int:
        return sum([board.gap(cell, self.unit.size, hero.cell) == 1 for hero in self.heroes])

    def allies(self) -> list[Unit]:
        return [unit for unit in self.battle.foes() if unit is not self.unit and unit.form == "fighter"]

    # What it can do.

    def hunt(
        self,
        taste: Score | None = None,
        *,
        flees_below: int = _FLEES_BELOW,
        wary: bool = True,
        leaps: bool = False,
    ) -> None:
        """Closes on its prey, or flees if badly hurt, and then attacks. `taste` adds to each tile's score."""
        if self._below(flees_below) and not self.last_stand:
            self.walk(lambda cell: TILE * self.gap(cell, self.prey), wary=wary, leaps=leaps)
        else:
            approach = self._approach()
            self.walk(
                (lambda cell: approach(cell) + taste(cell)) if taste else approach, wary=wary, leaps=leaps
            )
        self.attack()

    def evade(self, score: Score) -> None:
        """As `hunt`, but by its own score in place of closing in, unless it must make its last stand."""
        if self.last_stand or self._below(_FLEES_BELOW):
            self.hunt()
        else:
            openings = self._openings()
            self.walk(lambda cell: score(cell) + openings(cell))
            self.attack()

    def follow(self) -> None:
        """Walks towards its prey, and no more."""
        self.walk(self._approach())

    def walk(self, score: Score, *, wary: bool = True, leaps: bool = False) -> None:
        """Takes up to its family's number of steps. A wary foe keeps out from between two heroes."""
        unit = self.unit
        if not unit.hp or buffs.is_immobile(self.battle, unit):  # A counter or a Clutch has stopped it.
            return
        for _ in range(unit.family.move):
            origin, rated = unit.cell, self.rate(score, wary, leaps)
            best = max(rated, key=rated.__getitem__)
            if best == origin:
                return
            movement.move(self.action, unit, best, "step" if GRID.distance[origin][best] == 1 else "leap")
            if unit.family.trail:
                traps.leave_trail(self.action, unit, origin)

    def rate(self, score: Score, wary: bool, leaps: bool) -> dict[Cell, int]:
        """Its own tile and each that one step could take it to, with what they are worth."""
        unit, rated = self.unit, {}
        for cell in (unit.cell, *self._steps(), *(self._leaps() if leaps else ())):
            rated[cell] = score(cell) + (_STAYING if cell == unit.cell else 0)
            if wary and unit.size == 1 and self._sandwiched(cell):
                rated[cell] += _SANDWICHED
        return rated

    def surface(self, how: Motion) -> bool:
        """Appears on a free tile beside its prey, and attacks. False if there is none, or no need."""
        unit = self.unit
        sides = [
            cell
            for cell in GRID.cells
            if board.has_room(self.battle, cell, unit.size) and self.gap(cell, self.prey) == 1
        ]
        if not sides or unit.tail or self.gap(unit.cell, self.prey) == 1:
            return False
        movement.move(self.action, unit, min(sides, key=self._sandwiched), how)
        self.attack()
        return True

    def attack(self) -> None:
        """Closes any pincer that it is an end of, or else strikes its pick of the heroes in reach."""
        unit = self.unit
        if pincers.can_pincer(unit) and (held := self._pincers_from(unit.cell)):
            pincers.resolve(self.action, held, unit)
        elif heroes := [
            hero for hero in self.heroes if hero.hp and reaches(self.action, unit, unit.cell, hero)
        ]:
            target = prey.choose(self.battle, unit, heroes)
            strikes.assault(
                self.action, unit, target, "melee" if self.gap(unit.cell, target) == 1 else "ranged", []
            )

    def _below(self, percent: int) -> bool:
        return 100 * self.unit.hp < percent * self.unit.sheet.max_hp

    def _approach(self) -> Score:
        unit, target, openings = self.unit, self.prey, self._openings()
        # Against a lone hero it finds its way round whatever lies between them.
        routes = GRID.routes(target.cell, self._passable) if self.last_stand and unit.size == 1 else {}

        def score(cell: Cell) -> int:
            gap = len(routes[cell]) if cell in routes else board.gap(cell, unit.size, target.cell)
            if reaches(self.action, unit, cell, target):
                return _IN_REACH - TILE * (1 + abs(unit.family.reach - gap)) + openings(cell)
            return -TILE * gap + openings(cell)

        return score

    def _openings(self) -> Score:
        """What a tile is worth for closing a pincer, supporting one, or shoving the amplifier."""
        unit, battle = self.unit, self.battle
        flanks = pincers.can_pincer(unit)
        held = [pincer for pincer in pincers.find(battle, heroes=False) if not pincer.includes(unit)]
        support = [side for pincer in held for end in pincer[:2] for side in GRID.beside[end.cell]]
        clever = battle.amplifier != NOWHERE and prey.personality(unit.family, unit.sheet) in _CLEVER

        def score(cell: Cell) -> int:
            total = _CLOSES_PINCER if flanks and self._pincers_from(cell) else 0
            if cell in support:
                total += _SUPPORTS_PINCER
            if clever and cell == battle.amplifier:
                total += _SHOVES_AMPLIFIER
            return total

        return score

    def _pincers_from(self, cell: Cell) -> list[pincers.Pincer]:
        return [pincer for way in DIRECTIONS if (pincer := pincers.along(self.battle, self.unit, cell, way))]

    def _passable(self, cell: Cell) -> bool:
        return self.battle.board[cell] in (EMPTY, AMPLIFIER, self.unit.id)

    def _steps(self) -> list[Cell]:
        """A small foe needs a tile with no unit on it. A large one shoves heroes out of its way."""
        unit = self.unit
        if unit.size == 1:
            return [cell for cell in GRID.beside[unit.cell] if self._passable(cell)]
        return [
            cell
            for cell in GRID.beside[unit.cell]
            if board.fits(cell, unit.size) and all(map(self._yields, footprint(cell, unit.size)))
        ]

    def _yields(self, cell: Cell) -> bool:
        key = self.battle.board[cell]
        return self._passable(cell) or (key != BLOCK and self.battle.units[key].hero)

    def _leaps(self) -> list[Cell]:
        landings = [ray[1] for ray in GRID.rays[self.unit.cell] if len(ray) > 1]
        return (
            []
            if board.immovable(self.unit)
            else [cell for cell in landings if self.battle.board[cell] == EMPTY]
        )

    def _sandwiched(self, cell: Cell) -> bool:
        sides, taken = GRID.ahead[cell], [hero.cell for hero in self.heroes]
        return any(sides[way] in taken and sides[(way + 2) % 4] in taken for way in (EAST, SOUTH))


def reaches(action: Action, unit: Unit, cell: Cell, hero: Unit) -> bool:
    """Whether a foe on `cell` could strike a hero: beside it, or within its reach and in sight."""
    gap = board.gap(cell, unit.size, hero.cell)
    return gap == 1 or (
        gap <= unit.family.reach
        and any(board.in_sight(action.state, tile, hero.cell) for tile in footprint(cell, unit.size))
    )
