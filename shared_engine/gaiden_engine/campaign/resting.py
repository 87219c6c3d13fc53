"""The Inn, and the items that can be used at camp."""

from gaiden_engine.campaign import caravan, recipes, roster
from gaiden_engine.campaign.facts.goods import RecipeDiscovered
from gaiden_engine.campaign.orders import Rest, UseItem
from gaiden_engine.campaign.save import Save
from gaiden_engine.campaign.visit import Visit, find
from gaiden_engine.content.book import Content
from gaiden_engine.core.numbers import ceiling
from gaiden_engine.core.ruleset import Refused


def _wounds(content: Content, save: Save) -> int:
    return sum(roster.missing_hp(content, save, hero) for hero in save.roster.values())


def _check_wounded(visit: Visit) -> None:
    if not _wounds(visit.content, visit.state):
        raise Refused("nothing_to_do", "Everyone is healthy.")


def inn_price(content: Content, save: Save) -> int | None:
    """Half a gold for each missing HP of the roster. None on the road without a Medic Wagon."""
    share = caravan.benefit(content, save, "road_inn_price") if save.expedition else 100
    return ceiling(_wounds(content, save) * share, 200) if share else None


def rest(visit: Visit, order: Rest) -> None:
    price = inn_price(visit.content, visit.state)
    if price is None:
        raise Refused("on_the_road", "The Inn is closed during an expedition. A tent still works.")
    _check_wounded(visit)
    visit.pay(price, "inn")
    for hero in visit.state.roster.values():
        if missing := roster.missing_hp(visit.content, visit.state, hero):
            roster.set_hp(visit, hero.kind, hero.hp + missing)


def healing_of(content: Content, item: str) -> int:
    """The HP that an item gives one hero at camp."""
    ability = content.abilities.get(item)
    return ability.heal if ability and ability.kind == "item" and ability.filter == "ally" else 0


def use_item(visit: Visit, order: UseItem) -> None:
    content, save = visit.content, visit.state
    item = find(content.items, order.item, "item")
    visit.spend({item.id: 1}, "camp")
    if item.rests:
        _check_wounded(visit)
        roster.heal_everyone(visit)
    elif item.teaches:
        if recipes.is_discovered(content, save, content.recipes[item.teaches]):
            raise Refused("already_known", "You already know that recipe.")
        visit.emit(RecipeDiscovered(item.teaches))
    elif heal := healing_of(content, item.id):
        hp, most = roster.health(content, save, visit.hero(order.hero))
        if hp == most:
            raise Refused("nothing_to_do", f"The {content.heroes[order.hero].name} is not hurt.")
        roster.set_hp(visit, order.hero, min(hp + heal, most))
    else:
        raise Refused("no_use_here", f"The {item.name} cannot be used at camp.")
