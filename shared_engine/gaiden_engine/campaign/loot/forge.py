"""The Forge's making and unmaking: crafting, named recipes, salvage and chests."""

from collections import Counter
from collections.abc import Iterable

from gaiden_engine.campaign import blacksmith, equipment, roster
from gaiden_engine.campaign.facts.goods import StationPractised
from gaiden_engine.campaign.gear import fame_of, score_of
from gaiden_engine.campaign.loot import drops, rolling
from gaiden_engine.campaign.orders import Craft, CraftNamed, OpenChest, Salvage, Smelt
from gaiden_engine.campaign.save import Gear, Save
from gaiden_engine.campaign.stations import BLACKSMITH
from gaiden_engine.campaign.visit import Visit, find
from gaiden_engine.content.book import Content
from gaiden_engine.content.items import Component, NamedRecipe, Rarity
from gaiden_engine.content.loot import ASH, Price, Source
from gaiden_engine.core.ruleset import Refused

FORGE = "forge"
CRAFT, CHEST = "craft", "chest"  # Reasons in the ledger.


def craft_price(content: Content, rarity: Rarity) -> Price:
    price = find(content.grades, rarity, "rarity").craft
    if price is None:
        raise Refused("too_rare", f"The Forge can make nothing {rarity}. That must be found.")
    return price


def craft(visit: Visit, order: Craft) -> None:
    content = visit.content
    price, vein = craft_price(content, order.rarity), find(content.veins, order.element, "element")
    visit.check_gear_room(1)
    visit.spend({ASH: price.ash, vein.material: price.material}, CRAFT)
    visit.pay(price.gold, CRAFT)
    level, kinds = roster.party_level(visit.state), rolling.KINDS[order.category]
    visit.receive_gear(rolling.roll_gear(content, visit.dice, order.rarity, level, vein.id, kinds), CRAFT)


def recipes(content: Content) -> dict[str, NamedRecipe]:
    """By the item that each makes."""
    return {
        item.id: recipe for item in rolling.famous(content) if (recipe := rolling.pattern_of(item).recipe)
    }


def meltable(content: Content, save: Save, component: Component) -> list[Gear]:
    """The loose, unlocked pieces that would do, weakest first. A rarity never takes a named piece."""

    def fits(gear: Gear) -> bool:
        if component.item:
            return gear.item == component.item
        return gear.roll is not None and gear.roll.rarity == component.rarity and not fame_of(content, gear)

    fitting = [gear for gear in equipment.loose_gear(save) if not gear.locked and fits(gear)]
    return sorted(fitting, key=lambda gear: (not gear.broken, score_of(content, gear)))


def fuel(content: Content, save: Save, component: Component, but: int = 0) -> list[Gear]:
    """The pieces that the Forge would melt for a component, sparing the uid `but`. There may be too few."""
    return [gear for gear in meltable(content, save, component) if gear.uid != but][: component.amount]


def component_words(content: Content, component: Component) -> str:
    if component.item:
        return content.items[component.item].name
    return f"{component.rarity} Delve piece{'s' * (component.amount > 1)}"


def melt(visit: Visit, component: Component, reason: str, but: int = 0) -> None:
    pieces = fuel(visit.content, visit.state, component, but)
    if short := component.amount - len(pieces):
        wanted = component_words(visit.content, component._replace(amount=short))
        raise Refused("not_enough_items", f"You still need {short} {wanted}, loose and unlocked.")
    for gear in pieces:
        equipment.part_with(visit, gear, reason)


def craft_named(visit: Visit, order: CraftNamed) -> None:
    content = visit.content
    recipe = find(recipes(content), order.item, "recipe")
    item = content.items[order.item]
    visit.spend({ASH: recipe.ash, **recipe.inputs}, CRAFT)
    visit.pay(recipe.gold, CRAFT)
    for component in recipe.components:
        melt(visit, component, CRAFT)
    if not recipe.components:
        visit.check_gear_room(1)
    gear = rolling.roll_item(content, visit.dice, item, item.rarity, roster.party_level(visit.state))
    visit.receive_gear(gear, CRAFT)


def salvage_total(content: Content, pieces: Iterable[Gear]) -> dict[str, int]:
    total: Counter[str] = Counter()
    for gear in pieces:
        for item, amount in blacksmith.salvage_yield(content, gear).items():
            total[item] += amount
    return total


def smelt(visit: Visit, order: Smelt | Salvage) -> None:
    pieces = []
    for uid in order.gear:
        pieces.append(visit.piece(uid))
        equipment.part_with(visit, pieces[-1], "salvage")
    for item, amount in salvage_total(visit.content, pieces).items():
        visit.receive(item, amount, "salvage")


def salvage(visit: Visit, order: Salvage) -> None:
    """The same work at the Blacksmith's, who learns from it."""
    smelt(visit, order)
    visit.emit(StationPractised(BLACKSMITH, blacksmith.SALVAGE_XP * len(order.gear)))


def chests(content: Content) -> dict[str, Source]:
    return {source.id: source for source in content.sources.values() if source.key}


def keys_held(content: Content, save: Save) -> int:
    return sum(save.bag.get(chest.key, 0) for chest in chests(content).values())


def chest_site(save: Save) -> drops.Site:
    return drops.Site(level=roster.party_level(save))


def open_chest(visit: Visit, order: OpenChest) -> None:
    chest = find(chests(visit.content), order.chest, "chest")
    visit.check_gear_room(order.times)
    visit.spend({chest.key: order.times}, CHEST)
    drops.bank(
        visit,
        drops.roll_drop(visit.content, visit.dice, chest.id, chest_site(visit.state), order.times),
        CHEST,
    )
