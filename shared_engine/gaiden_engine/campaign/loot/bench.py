"""The workbench. Whatever it makes of a piece, a chest could have dropped."""

from collections.abc import Callable
from typing import NamedTuple

from gaiden_engine.campaign.blacksmith import toughened
from gaiden_engine.campaign.facts.goods import GearReworked
from gaiden_engine.campaign.loot import forge, rolling
from gaiden_engine.campaign.orders import Rework
from gaiden_engine.campaign.save import Gear, Mod, Roll
from gaiden_engine.campaign.visit import Visit
from gaiden_engine.content.book import Content
from gaiden_engine.content.items import GRADES, Component, Item, Rarity
from gaiden_engine.content.loot import ASH, Price, WorkId
from gaiden_engine.core.dice import Dice
from gaiden_engine.core.numbers import ceiling
from gaiden_engine.core.ruleset import Refused

MELTED_TO_ASCEND = 2
ON_AN_AFFIX: tuple[WorkId, ...] = ("temper", "recast")
FOR_THE_NAMED: tuple[WorkId, ...] = ("reforge", "temper")


class Job(NamedTuple):
    content: Content
    dice: Dice
    item: Item
    roll: Roll
    affix: int  # The one that was chosen.

    def with_affix(self, mod: Mod) -> Roll:
        affixes = self.roll.affixes
        return self.roll._replace(affixes=(*affixes[: self.affix], mod, *affixes[self.affix + 1 :]))


def _next_rarity(rarity: Rarity) -> Rarity:
    return GRADES[min(GRADES.index(rarity) + 1, len(GRADES) - 1)]


def _temper(job: Job) -> Roll:
    effect = job.roll.affixes[job.affix][0]
    return job.with_affix(rolling.roll_amount(job.content, job.dice, job.item, job.roll, effect))


def _augment(job: Job) -> Roll:
    return rolling.add_affixes(job.content, job.dice, job.item, job.roll, 1)


def _inscribe(job: Job) -> Roll:
    return job.roll._replace(grant=rolling.roll_grant(job.content, job.dice, job.roll.grant))


def _ascend(job: Job) -> Roll:
    rarity = _next_rarity(job.roll.rarity)
    roll = job.roll._replace(rarity=rarity, base=rolling.base_of(job.item, rarity, job.roll.level))
    lacking = job.content.grades[rarity].affixes[0] - len(roll.affixes)
    return rolling.add_affixes(job.content, job.dice, job.item, roll, lacking)


_WORKS: dict[WorkId, Callable[[Job], Roll]] = {
    "reforge": lambda job: rolling.fresh_affixes(job.content, job.dice, job.item, job.roll),
    "temper": _temper,
    "recast": lambda job: job.with_affix(_augment(job).affixes[-1]),
    "augment": _augment,
    "inscribe": _inscribe,
    "rescribe": _inscribe,
    "erase_skill": lambda job: job.roll._replace(grant=""),
    "awaken": lambda job: job.roll._replace(trigger=rolling.roll_trigger(job.content, job.dice)),
    "erase_trigger": lambda job: job.roll._replace(trigger=None),
    "ascend": _ascend,
}


def why_not(content: Content, gear: Gear, work: WorkId, affix: int = 0) -> str:
    """Why a piece cannot take a work, whatever is paid. Empty if it can."""
    item, roll = content.items[gear.item], gear.roll
    if roll is None:
        return "The workbench takes only Delve gear."
    if gear.broken:
        return "That is broken, and good only for salvage."
    if rolling.pattern_of(item).fame and work not in FOR_THE_NAMED:
        return "A named piece can only be reforged, tempered or salvaged."
    if work in ON_AN_AFFIX and affix >= len(roll.affixes):
        return "It has no such affix." if roll.affixes else "It has no affixes."
    return next((reason for unfit, reason in _bars(content, item, roll, work, affix) if unfit), "")


def _bars(content: Content, item: Item, roll: Roll, work: WorkId, affix: int) -> list[tuple[object, str]]:
    """What could stand in a work's way, each with whether it does."""
    grade = content.grades[roll.rarity]

    def varies(effect: str) -> bool:
        low, high = rolling.span_of(content, item, roll, effect) or (0, 0)
        return low < high

    match work:
        case "reforge" if rolling.pattern_of(item).fame:
            return [(not any(varies(effect) for effect, _ in roll.affixes), "Its affixes never vary.")]
        case "temper":
            return [(not varies(roll.affixes[affix][0]), "That affix has only one amount.")]
        case "augment":
            return [(len(roll.affixes) >= grade.affixes[1], "It has all the affixes that its rarity allows.")]
        case "inscribe":
            unable = not rolling.grant_chance(content, item, roll.rarity)
            gate = "Only a weapon or a relic that is epic or better can grant a skill."
            return [(unable, gate), (roll.grant, "It already grants a skill.")]
        case "rescribe" | "erase_skill":
            return [(not roll.grant, "It grants no skill.")]
        case "awaken":
            gate = "Only a piece that is legendary or better can have a trigger."
            return [(not grade.triggers, gate), (roll.trigger, "It already has a trigger.")]
        case "erase_trigger":
            return [(not roll.trigger, "It has no trigger.")]
        case "ascend":
            return [
                (not content.grades[_next_rarity(roll.rarity)].craft, "The Forge can raise it no higher.")
            ]
    return []


def price(content: Content, roll: Roll, work: WorkId) -> Price:
    row = content.works[work]
    grade = content.grades[_next_rarity(roll.rarity) if work == "ascend" else roll.rarity]
    return Price(ceiling(grade.worth * row.gold, 100), ceiling(grade.ash * row.ash, 100))


def to_ascend(roll: Roll) -> Component:
    """What ascending melts."""
    return Component(rarity=roll.rarity, amount=MELTED_TO_ASCEND)


def rework(visit: Visit, order: Rework) -> None:
    content, gear, work = visit.content, visit.piece(order.uid), order.work
    if (reason := why_not(content, gear, work, order.affix)) or gear.roll is None:
        raise Refused("unfit", reason)
    item, cost = content.items[gear.item], price(content, gear.roll, work)
    visit.spend({ASH: cost.ash}, work)
    visit.pay(cost.gold, work)
    if work == "ascend":
        forge.melt(visit, to_ascend(gear.roll), work, but=gear.uid)
    roll = _WORKS[work](Job(content, visit.dice, item, gear.roll, order.affix))
    if work == "ascend":
        durability = rolling.durability_of(content, item, roll.rarity)
        gear = gear._replace(durability=durability, full=durability, repairs=0)
        gear = toughened(gear) if gear.mastery else gear
    visit.emit(GearReworked(gear._replace(roll=roll), work))
