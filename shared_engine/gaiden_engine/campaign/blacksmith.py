"""Forging, upgrading, repairing, and what salvage yields."""

from collections.abc import Mapping
from typing import NamedTuple

from gaiden_engine.campaign import caravan, equipment, recipes
from gaiden_engine.campaign.derived import derived
from gaiden_engine.campaign.facts.goods import GearReworked, StationPractised
from gaiden_engine.campaign.facts.heroes import Equipped
from gaiden_engine.campaign.facts.story import LessonDone
from gaiden_engine.campaign.gear import condition, cost_of, new_gear, upgrade_step
from gaiden_engine.campaign.loot.rolling import affixes_by_effect
from gaiden_engine.campaign.orders import Forge, Repair, UpgradeWeapon
from gaiden_engine.campaign.save import SLOTS, Gear, Roll, Save
from gaiden_engine.campaign.stations import BLACKSMITH, check_tier, tier_of
from gaiden_engine.campaign.visit import Visit, find
from gaiden_engine.content.book import Content
from gaiden_engine.content.items import GRADES, Item, Upgrade
from gaiden_engine.content.loot import ASH
from gaiden_engine.core.numbers import ceiling, rounded
from gaiden_engine.core.ruleset import Refused
from gaiden_engine.tactics.sheets import stats_at

CRAFT_XP, REPAIR_XP, SALVAGE_XP = 20, 10, 5
REPAIR_SHARE = 30  # Percent of a piece's cost, for all of its durability.
MASTERY = (10, 20)
MASTERWORK_DURABILITY = 125


class RepairQuote(NamedTuple):
    gear: Gear
    restores_to: int
    price: int  # 0 if there is nothing to repair.
    uneconomical: bool  # A new piece would cost no more.


class UpgradeQuote(NamedTuple):
    step: Upgrade
    price: int
    result: Gear


def masterwork_chance(content: Content, save: Save) -> int:
    """In a thousand: 5%, with 0.2% for each point of the party's Luck and 5% a tier, up to 35%."""
    luck = sum(stats_at(content.heroes[hero.kind], hero.level).lck for hero in save.members())
    return min(50 + 2 * luck + 50 * (tier_of(save, BLACKSMITH) - 1), 350)


def toughened(gear: Gear) -> Gear:
    """With a masterwork's durability."""
    left, full = (rounded(value * MASTERWORK_DURABILITY, 100) for value in (gear.durability, gear.full))
    return gear._replace(durability=left, full=full)


def _try_masterwork(visit: Visit, gear: Gear) -> Gear:
    eligible = not gear.mastery and visit.content.items[gear.item].kind != "relic"
    if not eligible or not visit.dice.chance(masterwork_chance(visit.content, visit.state), 1000):
        return gear
    return toughened(gear._replace(mastery=visit.dice.between(*MASTERY)))


def forge(visit: Visit, order: Forge) -> None:
    content, save = visit.content, visit.state
    recipe = find(content.recipes, order.recipe, "recipe")
    item = content.items[recipe.makes]
    if not item.is_gear:
        raise Refused("wrong_station", "That is the Alchemist's work.")
    if recipes.awaits_first_forge(content, save, recipe):
        raise Refused("closed", "Armour sets open after your first forged weapon.")
    check_tier(save, BLACKSMITH, recipe.tier)
    visit.check_room(item.id, 1)
    visit.spend(recipe.inputs, "forge")
    visit.pay(recipe.gold, "forge")
    gear = visit.receive_gear(_try_masterwork(visit, new_gear(item)), "forge")
    visit.emit(StationPractised(BLACKSMITH, CRAFT_XP))
    _finish_lesson(visit, item, gear)


def _finish_lesson(visit: Visit, item: Item, gear: Gear) -> None:
    """The first weapon and the first piece of a set go straight to the hero whom they suit."""
    lesson = recipes.FIRST_FORGE if item.kind == "weapon" else recipes.FIRST_ARMOR if item.armor_set else ""
    if lesson and not recipes.has_learned(visit.state, lesson):
        visit.emit(LessonDone(lesson))
        if hero := equipment.suited_hero(visit.content, visit.state, item):
            visit.emit(Equipped(hero.kind, SLOTS.index(item.kind), gear.uid))


def upgrade_quote(content: Content, gear: Gear) -> UpgradeQuote | None:
    """None for anything but a whole weapon with a step left."""
    item = content.items[gear.item]
    if item.kind != "weapon" or gear.broken or gear.plus >= len(content.upgrades):
        return None
    step = upgrade_step(content, gear.plus + 1)
    return UpgradeQuote(
        step, step.gold + item.cost * step.gold_share // 100, gear._replace(plus=gear.plus + 1)
    )


def upgrade(visit: Visit, order: UpgradeWeapon) -> None:
    quote = upgrade_quote(visit.content, visit.piece(order.uid))
    if quote is None:
        raise Refused("at_best", "That cannot be upgraded.")
    check_tier(visit.state, BLACKSMITH, quote.step.tier)
    visit.spend(quote.step.inputs, "upgrade")
    visit.pay(quote.price, "upgrade")
    visit.emit(GearReworked(_try_masterwork(visit, quote.result), "upgrade"))
    visit.emit(StationPractised(BLACKSMITH, CRAFT_XP))


def repair_quote(content: Content, save: Save, gear: Gear) -> RepairQuote:
    """Each repair costs 1.6 times the one before, and lowers the next one's ceiling by 1."""
    ceiling_now = max(1, gear.full - gear.repairs)
    if gear.broken or not gear.full or gear.durability >= ceiling_now:
        return RepairQuote(gear, gear.durability, 0, False)
    cost = cost_of(content, gear)
    share = REPAIR_SHARE * (100 - caravan.benefit(content, save, "repair_discount"))
    work = (ceiling_now - gear.durability) * cost * share * 8**gear.repairs
    price = max(1, ceiling(work, gear.full * 100 * 100 * 5**gear.repairs))
    return RepairQuote(gear, ceiling_now, price, price >= cost)


def gear_in_use(save: Save) -> list[Gear]:
    """Every piece that a hero holds and that can wear, the most worn first."""
    held = (save.piece(uid) for uid in equipment.holders(save))
    return sorted((gear for gear in held if gear.full), key=condition)


def repair(visit: Visit, order: Repair) -> None:
    gear = visit.piece(order.uid)
    if gear.broken:
        raise Refused("broken", "That is past repair, and good only for salvage.")
    quote = repair_quote(visit.content, visit.state, gear)
    if not quote.price:
        raise Refused("nothing_to_do", "That needs no repair.")
    visit.pay(quote.price, "repair")
    visit.emit(GearReworked(gear._replace(durability=quote.restores_to, repairs=gear.repairs + 1), "repair"))
    visit.emit(StationPractised(BLACKSMITH, REPAIR_XP))


@derived
def full_yields(content: Content) -> dict[str, Mapping[str, int]]:
    """What each piece salvages into when new: half of its recipe's inputs, or its rarity's scrap."""
    yields: dict[str, Mapping[str, int]] = {}
    for recipe in content.recipes.values():
        if content.items[recipe.makes].is_gear:
            yields.setdefault(recipe.makes, {item: max(1, n // 2) for item, n in recipe.inputs.items()})
    for item in content.items.values():
        if item.is_gear and not item.rolled and item.id not in yields:
            scrap = content.scrap[item.rarity]
            yields[item.id] = {"weapon": scrap.weapon, "relic": scrap.relic}.get(item.kind, scrap.armor)
    return yields


def _rolled_yield(content: Content, roll: Roll) -> dict[str, int]:
    """Its rarity's Ash, and a material for each elemental affix: one at most for each step above common."""
    known, gives = affixes_by_effect(content), {ASH: content.grades[roll.rarity].ash}
    elements = [known[effect].element for effect, _ in roll.affixes if effect in known]
    veins = [content.veins[element] for element in elements if element in content.veins]
    for vein in veins[: GRADES.index(roll.rarity)]:
        gives[vein.material] = gives.get(vein.material, 0) + 1
    return gives


def salvage_yield(content: Content, gear: Gear) -> dict[str, int]:
    """Less in step with wear, but never less than one of the cheapest material. Ash ignores wear."""
    if gear.roll:
        return _rolled_yield(content, gear.roll)
    whole = full_yields(content)[gear.item]
    left, full = (gear.durability, gear.full) if gear.full else (1, 1)
    scaled = {item: amount * left // full for item, amount in whole.items() if amount * left >= full}
    return scaled or {min(whole, key=lambda item: (content.items[item].cost, item)): 1}
