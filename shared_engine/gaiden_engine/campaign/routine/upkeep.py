"""The routine's care for wounds, potions, bounties and empty places in the party."""

from gaiden_engine.campaign import bounties, orders, roster, route
from gaiden_engine.campaign.alchemy import BOTTLE
from gaiden_engine.campaign.merchant import stock
from gaiden_engine.campaign.resting import healing_of
from gaiden_engine.campaign.routine.errands import Errands
from gaiden_engine.campaign.save import Chore, Save
from gaiden_engine.campaign.stations import ALCHEMIST, tier_of, why_closed
from gaiden_engine.campaign.visit import lacking
from gaiden_engine.content.book import Content

POTIONS_KEPT = 6
POTION_WORTH_A_TURN = 35  # Percent of a hero's HP.
BADLY_HURT = 60


def potions(content: Content, save: Save) -> list[str]:
    """The healing potions in the bag, weakest first."""
    return sorted(
        (item for item in save.bag if healing_of(content, item)), key=lambda item: healing_of(content, item)
    )


def work_bounties(errands: Errands) -> None:
    """Holds the contract that the stages ahead would finish soonest, and none that they cannot."""
    content, save = errands.content, errands.save
    if save.contract:
        errands.attempt(orders.ClaimBounty(), Chore("claimed", save.contract.bounty))
    stages = list(route.route(content))
    ahead = stages[stages.index(route.next_stage(content, save)) :]
    foes = [foe for stage in ahead for foe in route.foes_of(content, content.stages[stage])]

    def finished_at(bounty: str, kills: int = 0) -> int | None:
        row = content.bounties[bounty]
        places = [place for place, foe in enumerate(foes) if foe == row.enemy]
        return places[row.kills - kills - 1] if 0 < row.kills - kills <= len(places) else None

    # A contract with kills on it is the player's own work, and is left alone.
    if save.contract and not save.contract.kills and finished_at(save.contract.bounty) is None:
        errands.attempt(orders.AbandonBounty(), Chore("abandoned", save.contract.bounty))
    posted = bounties.posted(content, save)
    possible = [(place, row.gold, row.id) for row in posted if (place := finished_at(row.id)) is not None]
    if possible:
        bounty = min(possible)[-1]
        errands.attempt(orders.AcceptBounty(bounty), Chore("accepted", bounty))


def fill_party(errands: Errands) -> None:
    """Summons only for a place that nobody in reserve could take."""
    save = errands.save
    if len(save.roster) < orders.LARGEST_PARTY:
        for hero in errands.content.summons:
            if errands.attempt(orders.SummonHero(hero), Chore("summoned", hero=hero)):
                return


def _badly_hurt(errands: Errands, kind: str) -> bool:
    hp, most = roster.health(errands.content, errands.save, errands.save.roster[kind])
    return hp * 100 < most * BADLY_HURT


def tend_wounds(errands: Errands) -> None:
    content, save = errands.content, errands.save
    if errands.attempt(orders.Rest(), Chore("rested")):
        return
    tent = next((item for item in save.bag if content.items[item].rests), "")
    if tent and sum(_badly_hurt(errands, kind) for kind in save.party) > 1:
        errands.attempt(orders.UseItem(tent), Chore("used", tent))
    for kind in save.party:
        while _badly_hurt(errands, kind) and (held := potions(content, save)):
            if not errands.attempt(orders.UseItem(held[0], kind), Chore("used", held[0], kind)):
                break


def staple_potions(content: Content, save: Save) -> list[str]:
    """The weakest potion for sale that is worth a turn in battle, and then the weaker ones."""
    typical_hp = sum(roster.health(content, save, hero)[1] for hero in save.members()) // len(save.party)
    sold = sorted((healing_of(content, item), item) for item in stock(content) if healing_of(content, item))
    enough = next((heal for heal, _ in sold if heal * 100 >= typical_hp * POTION_WORTH_A_TURN), None)
    return [item for heal, item in reversed(sold) if enough is None or heal <= enough]


def stock_potions(errands: Errands) -> None:
    content, save = errands.content, errands.save
    for potion in staple_potions(content, save):
        heal = healing_of(content, potion)
        held = sum(amount for item, amount in save.bag.items() if healing_of(content, item) >= heal)
        for _ in range(POTIONS_KEPT - held):
            if not _brew(errands, potion) and not errands.attempt(
                orders.Buy({potion: 1}), Chore("bought", potion)
            ):
                break


def _brew(errands: Errands, potion: str) -> bool:
    content, save = errands.content, errands.save
    if why_closed(content, save, ALCHEMIST):
        return False
    for recipe in content.recipes.values():
        if recipe.makes == potion and recipe.tier <= tier_of(save, ALCHEMIST):
            if (
                lacking(save, recipe.inputs) == {BOTTLE: 1}
                and save.gold >= recipe.gold + content.items[BOTTLE].cost
            ):
                errands.attempt(orders.Buy({BOTTLE: 1}), Chore("bought", BOTTLE))
            if errands.attempt(orders.Brew(recipe.id), Chore("brewed", potion, amount=recipe.amount)):
                return True
    return False
