"""A unit's numbers, worked out from its class, level, passives and gear."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from gaiden_engine.content.abilities import Ability
from gaiden_engine.content.book import Content
from gaiden_engine.content.classes import Enemy, Family, Hero
from gaiden_engine.content.values import NO_PERKS, NO_STATS, Perks, Stats, Tag
from gaiden_engine.core.numbers import rounded
from gaiden_engine.tactics.setup import Difficulty, HeroSpec, Piece, SetBonus


class Sheet(NamedTuple):
    kind: str  # A hero or enemy class.
    level: int
    max_hp: int
    stats: Stats
    tags: tuple[Tag, ...]
    brain: str = ""
    power: int = 0  # Its weapon's damage.
    perks: Perks = NO_PERKS


def max_hp(vit: int, level: int) -> int:
    return 12 + 5 * vit + level


def stats_at(row: Hero | Enemy, level: int) -> Stats:
    """A class's own stats at a level, before passives and gear."""
    stats = Stats._make(
        base + gain * (level - 1) // 10 for base, gain in zip(row.stats, row.growth, strict=True)
    )
    for milestone in row.milestones:
        if milestone.level <= level:
            stats = stats.plus(milestone.stats)
    return stats


def hero_sheet(content: Content, spec: HeroSpec, gear: Sequence[Piece] | None = None) -> Sheet:
    """A hero in `gear`, which by default is what its spec wears."""
    row = content.heroes[spec.kind]
    gear = spec.gear if gear is None else gear
    sets = [piece.armor_set for piece in gear]
    bonuses = [bonus for bonus in spec.set_bonuses if sets.count(bonus.armor_set) >= bonus.pieces]
    worn, perks = _summed([*gear, *bonuses])
    passives = dict.fromkeys(row.passives + spec.passives)
    learned, perks = _summed([content.abilities[passive] for passive in passives], perks)
    stats = (spec.stats or stats_at(row, spec.level)).plus(learned).plus(worn)
    stats = _viable(stats._replace(spd=stats.spd + worn.agi // 2))
    power = sum(piece.power for piece in gear)
    return Sheet(
        row.id, spec.level, max_hp(stats.vit, spec.level), stats, ("humanoid",), "", power, perks.capped()
    )


def enemy_sheet(content: Content, kind: str, level: int, difficulty: Difficulty) -> Sheet:
    row = content.enemies[kind]
    family = content.families[row.family]
    passives = tuple([content.abilities[passive] for passive in family.passives + row.passives])
    return _enemy_sheet(row, family, passives, level, difficulty)


@lru_cache(maxsize=4096)
def _enemy_sheet(
    row: Enemy, family: Family, passives: tuple[Ability, ...], level: int, difficulty: Difficulty
) -> Sheet:
    learned, perks = _summed(passives, family.perks)
    stats = stats_at(row, level).plus(learned)
    stats = _viable(stats._replace(spd=rounded(stats.spd * difficulty.enemy_speed, 100)))
    hp = max(1, rounded(max_hp(stats.vit, level) * difficulty.enemy_hp, 100))
    return Sheet(row.id, level, hp, stats, family.tags + row.tags, family.brain, 0, perks.capped())


def _summed(parts: Iterable[Piece | SetBonus | Ability], perks: Perks = NO_PERKS) -> tuple[Stats, Perks]:
    stats = NO_STATS
    for part in parts:
        if part.stats != NO_STATS:
            stats = stats.plus(part.stats)
        if part.perks != NO_PERKS:
            perks = perks.plus(part.perks)
    return stats, perks


def _viable(stats: Stats) -> Stats:
    """No stat is negative, and STR, VIT and SPD are at least 1."""
    return Stats._make(map(max, stats, Stats(str=1, vit=1, spd=1)))
