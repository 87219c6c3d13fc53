"""What a floor of the Delve adds to a battle: hazards, elites, and a quota in place of a bare board."""

from collections.abc import Sequence
from typing import NamedTuple

from gaiden_engine.content.delve import EliteAffix
from gaiden_engine.tactics.events.board import TrapPlaced
from gaiden_engine.tactics.events.floors import QuarryMarked
from gaiden_engine.tactics.formulas import scaled
from gaiden_engine.tactics.setup import Floor, Setup
from gaiden_engine.tactics.sheets import Sheet
from gaiden_engine.tactics.state import GRID, Action, Battle, Unit

ELITE_HP = 200  # Percent.
BOSS_HP = 400


class Quota(NamedTuple):
    kills: int
    elites: int  # Among them.


def lay_hazards(action: Action, floor: Floor) -> None:
    for place, trap in floor.hazards:
        action.emit(TrapPlaced(GRID.cell(*place), trap))


def mark(action: Action, foe: Unit, affixes: tuple[str, ...]) -> None:
    """Only a wave's own foes are marked, so what they lay, call or leave neither pads nor holds a floor."""
    sheet = None
    if affixes:
        sheet = _elite(foe.sheet, [action.state.content.elite_affixes[affix] for affix in affixes])
    elif "boss" in foe.sheet.tags:
        sheet = foe.sheet._replace(max_hp=scaled(foe.sheet.max_hp, [BOSS_HP]))
    action.emit(QuarryMarked(foe.id, affixes, sheet))


def _elite(sheet: Sheet, affixes: Sequence[EliteAffix]) -> Sheet:
    might, stats, perks = [affix.might for affix in affixes], sheet.stats, sheet.perks
    for affix in affixes:
        perks = perks.plus(affix.perks)
    stats = stats._replace(
        str=scaled(stats.str, might),
        int=scaled(stats.int, might),
        spd=max(1, scaled(stats.spd, [affix.speed for affix in affixes])),
    )
    hp = max(1, scaled(sheet.max_hp, [ELITE_HP, *(affix.hp for affix in affixes)]))
    return sheet._replace(max_hp=hp, stats=stats, perks=perks.capped())


def _stands(battle: Battle, key: int) -> bool:
    return key in battle.units and battle.units[key].hp > 0


def hunted(battle: Battle) -> bool:
    """Whether a marked foe still stands."""
    return any(_stands(battle, key) for key, _ in reversed(battle.quarry))


def quota(setup: Setup) -> Quota:
    spawns = [spawn for wave in setup.waves for spawn in wave.spawns]
    return Quota(len(spawns), sum(bool(spawn.affixes) for spawn in spawns))


def slain(battle: Battle) -> Quota:
    fallen = [affixes for key, affixes in battle.quarry if not _stands(battle, key)]
    return Quota(len(fallen), sum(map(bool, fallen)))


def affixes_of(battle: Battle, unit: Unit) -> list[EliteAffix]:
    """Empty unless it is an elite."""
    rows = battle.content.elite_affixes
    return [rows[affix] for key, affixes in battle.quarry if key == unit.id for affix in affixes]
