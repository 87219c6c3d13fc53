"""How each kind of foe moves and strikes.

To add a brain, write a function here under `@brain`, and name it in a family's `brain` field. The text
is what the player reads on the foe's card. The verbs are `Foe`'s: `hunt`, `evade`, `follow`, `walk`,
`surface` and `attack`. A score rates a tile, and one step towards a goal is worth `TILE`.
"""

from collections.abc import Callable
from typing import NamedTuple

from gaiden_engine.core.grid import Cell
from gaiden_engine.tactics import board
from gaiden_engine.tactics.enemies import charges, prey, wardens
from gaiden_engine.tactics.enemies.foe import TILE, Foe
from gaiden_engine.tactics.packs import bolts, lances, tethers
from gaiden_engine.tactics.state import Unit

Think = Callable[[Foe], None]

_SAFE_DISTANCE = 3
_AMBUSH_RANGE = 2


class Brain(NamedTuple):
    think: Think
    text: str


BRAINS: dict[str, Brain] = {}


def brain(text: str) -> Callable[[Think], Think]:
    def add(think: Think) -> Think:
        BRAINS[think.__name__] = Brain(think, text)
        return think

    return add


def _keeps_away(foe: Foe, cell: Cell) -> int:
    return -TILE * abs(foe.nearest_hero(cell) - _SAFE_DISTANCE)


def _stays_beside(foe: Foe, cell: Cell, ally: Unit) -> int:
    return -TILE * foe.gap(cell, ally)


@brain("Closes on its prey")
def hunter(foe: Foe) -> None:
    foe.hunt()


@brain("Marks the tiles of each move before it lands")
def warden(foe: Foe) -> None:
    wardens.take_turn(foe)


@brain("Moves with its kin")
def pack(foe: Foe) -> None:
    kin = [ally for ally in foe.allies() if ally.family.id == foe.unit.family.id]
    foe.hunt(lambda cell: 15 * sum([foe.gap(cell, ally) == 1 for ally in kin]))


@brain("Lies still until a hero comes close")
def ambusher(foe: Foe) -> None:
    if foe.last_stand or foe.nearest_hero(foe.unit.cell) <= _AMBUSH_RANGE:
        foe.hunt()
    else:
        foe.attack()


@brain("Strikes, then darts away")
def skirmisher(foe: Foe) -> None:
    if foe.heroes_beside(foe.unit.cell):
        foe.attack()
        foe.walk(lambda cell: TILE * foe.nearest_hero(cell))
    else:
        foe.hunt()


@brain("Keeps its distance")
def kiter(foe: Foe) -> None:
    foe.evade(lambda cell: _keeps_away(foe, cell))


@brain("Stays beside its most valuable ally")
def guardian(foe: Foe) -> None:
    def worth(ally: Unit) -> tuple[bool, ...]:
        casts = bool(ally.row.charge or ally.family.charge)
        return (
            "boss" in ally.sheet.tags or bool(ally.row.phases),
            casts,
            ally.sheet.brain in ("commander", "medic"),
        )

    wards = [ally for ally in foe.allies() if ally.sheet.brain != "guardian"]
    if not wards:
        foe.hunt()
        return
    ward = max(wards, key=worth)
    foe.evade(lambda cell: 2 * _stays_beside(foe, cell, ward) - foe.gap(cell, foe.prey))


@brain("Charges in, heedless of pincers")
def berserker(foe: Foe) -> None:
    foe.hunt(flees_below=0, wary=False)


@brain("Hunts the wounded, and flees at half health")
def scavenger(foe: Foe) -> None:
    foe.hunt(flees_below=50)


@brain("Hangs back to lay traps in your way")
def trapper(foe: Foe) -> None:
    foe.evade(lambda cell: _keeps_away(foe, cell) - foe.gap(cell, foe.prey))


@brain("Moves every other turn")
def sluggish(foe: Foe) -> None:
    if foe.unit.turns % 2:
        foe.hunt()
    else:
        foe.attack()


@brain("Leaps over units and blocks")
def hopper(foe: Foe) -> None:
    foe.hunt(leaps=True)


@brain("Appears beside its prey every second turn")
def blinker(foe: Foe) -> None:
    if foe.unit.turns % 2 or not foe.surface("blink"):
        foe.hunt()


@brain("Tunnels to its prey every third turn")
def burrower(foe: Foe) -> None:
    if foe.unit.turns % 3 or not foe.surface("burrow"):
        foe.hunt()


@brain("Dives where it touches the most heroes")
def bomber(foe: Foe) -> None:
    foe.hunt(lambda cell: 5 * TILE * foe.heroes_beside(cell), flees_below=0, wary=False)


@brain("Tends its most wounded ally, away from heroes")
def medic(foe: Foe) -> None:
    allies = foe.allies()
    if not allies:
        kiter(foe)
        return
    patient = min(allies, key=lambda ally: 1000 * ally.hp // ally.sheet.max_hp)
    foe.evade(
        lambda cell: 2 * _stays_beside(foe, cell, patient) + 6 * min(foe.nearest_hero(cell), _SAFE_DISTANCE)
    )


@brain("Leads from behind its troops")
def commander(foe: Foe) -> None:
    def screened(cell: Cell) -> bool:
        hero = min(foe.heroes, key=lambda hero: foe.gap(cell, hero))
        return any(foe.gap(cell, ally) + board.distance(ally, hero) <= foe.gap(cell, hero) for ally in allies)

    allies = foe.allies()
    foe.evade(lambda cell: _keeps_away(foe, cell) + 8 * screened(cell))


@brain("Seeks single combat")
def duelist(foe: Foe) -> None:
    foe.hunt(lambda cell: -5 * TILE * max(0, foe.heroes_beside(cell) - 1))


@brain("Stalks casters, and avoids crowds")
def stalker(foe: Foe) -> None:
    bystanders = [hero for hero in foe.heroes if hero is not foe.prey]
    foe.hunt(lambda cell: -15 * sum([foe.gap(cell, hero) == 1 for hero in bystanders]))


@brain("Keeps its allies near, and heroes far")
def keeper(foe: Foe) -> None:
    def score(cell: Cell) -> int:
        near = [
            ward
            for ward in wards
            if foe.gap(cell, ward) <= tethers.RANGE and board.in_sight(foe.battle, cell, ward.cell)
        ]
        nearest = min([foe.gap(cell, ward) for ward in wards], default=0)
        return 3 * TILE * min(len(near), tethers.MOST_WARDS) - 6 * nearest + _keeps_away(foe, cell)

    wards = [ally for ally in foe.allies() if tethers.may_ward(ally)]
    if foe.last_stand:
        foe.follow()
    elif wards:
        foe.walk(score)
    tethers.bind(foe.action, foe.unit)


@brain("Looks for a clear row or column")
def sniper(foe: Foe) -> None:
    if foe.last_stand:
        foe.hunt()
        return
    foe.walk(lambda cell: 5 * TILE * bool(lances.marks(foe.battle, cell)) + _keeps_away(foe, cell))
    if not charges.start(foe, foe.heroes_beside(foe.unit.cell) > 0):
        foe.attack()


@brain("Backs off to where it can fire")
def gunner(foe: Foe) -> None:
    if not foe.last_stand:
        foe.walk(lambda cell: 5 * TILE * bool(bolts.marks(foe.battle, cell)) + _keeps_away(foe, cell))
    if marks := bolts.marks(foe.battle, foe.unit.cell):
        bolts.fire(foe.action, foe.unit, prey.choose(foe.battle, foe.unit, marks))
    elif foe.last_stand:
        foe.hunt()
    else:
        foe.attack()


@brain("Never moves")
def sentinel(foe: Foe) -> None:
    foe.attack()


@brain("Never retreats")
def relentless(foe: Foe) -> None:
    foe.hunt(flees_below=0)
