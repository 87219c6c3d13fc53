"""Which rule decides each order, and where."""

from collections.abc import Callable
from typing import Any, NamedTuple

from gaiden_engine.campaign import (
    abilities,
    adventure,
    alchemy,
    blacksmith,
    bounties,
    caravan,
    crucible,
    difficulty,
    equipment,
    guidance,
    merchant,
    orders,
    resting,
    roster,
    routine,
    story,
    trees,
)
from gaiden_engine.campaign.delve import races, runs
from gaiden_engine.campaign.delve.gate import DELVE
from gaiden_engine.campaign.facts import Fact
from gaiden_engine.campaign.loot import bench, forge
from gaiden_engine.campaign.save import Save
from gaiden_engine.campaign.stations import WORKSHOP, why_closed
from gaiden_engine.campaign.visit import Visit
from gaiden_engine.content.book import Content
from gaiden_engine.core.dice import FLAT, Dice
from gaiden_engine.core.ruleset import Refused

SHOPS = (
    "merchant",
    "blacksmith",
    WORKSHOP,
    "alchemist",
    "enchantress",
    "inn",
    "summon",
    "caravan",
    forge.FORGE,
)


class Rule(NamedTuple):
    decide: Callable[[Visit, Any], None]
    station: str = ""  # Must be open.
    in_battle: bool = False  # It touches neither the party nor the bag, so a battle need not end first.
    in_run: bool = False  # It can be given between two floors of the Delve.


RULES: dict[type, Rule] = {
    orders.Embark: Rule(adventure.embark),
    orders.EnterCrucible: Rule(crucible.enter, "crucible"),
    orders.EnterDelve: Rule(runs.enter, DELVE),
    orders.EnterRace: Rule(races.enter, DELVE),
    orders.Descend: Rule(runs.descend, in_run=True),
    orders.Extract: Rule(runs.extract, in_run=True),
    orders.AbandonExpedition: Rule(adventure.abandon),
    orders.SetDifficulty: Rule(difficulty.set_difficulty, in_battle=True),
    orders.NewGamePlus: Rule(adventure.new_game_plus),
    orders.AcceptBounty: Rule(bounties.accept, "bounties"),
    orders.AbandonBounty: Rule(bounties.abandon, "bounties"),
    orders.ClaimBounty: Rule(bounties.claim, "bounties"),
    orders.Buy: Rule(merchant.buy, "merchant"),
    orders.Sell: Rule(merchant.sell, "merchant"),
    orders.BuyBargain: Rule(merchant.buy_bargain, "merchant"),
    orders.Repair: Rule(blacksmith.repair, "blacksmith"),
    orders.Forge: Rule(blacksmith.forge, WORKSHOP),
    orders.UpgradeWeapon: Rule(blacksmith.upgrade, WORKSHOP),
    orders.Salvage: Rule(forge.salvage, WORKSHOP),
    orders.Craft: Rule(forge.craft, forge.FORGE),
    orders.CraftNamed: Rule(forge.craft_named, forge.FORGE),
    orders.Rework: Rule(bench.rework, forge.FORGE),
    orders.Smelt: Rule(forge.smelt, forge.FORGE),
    orders.OpenChest: Rule(forge.open_chest, forge.FORGE),
    orders.Lock: Rule(equipment.lock),
    orders.Brew: Rule(alchemy.brew, "alchemist"),
    orders.EnchantWeapon: Rule(alchemy.enchant, "enchantress"),
    orders.Rest: Rule(resting.rest, "inn"),
    orders.SummonHero: Rule(roster.summon, "summon"),
    orders.ImproveWagon: Rule(caravan.improve, "caravan"),
    orders.UseItem: Rule(resting.use_item, in_run=True),
    orders.Equip: Rule(equipment.equip),
    orders.Assign: Rule(abilities.assign),
    orders.Learn: Rule(abilities.learn),
    orders.Unlock: Rule(trees.unlock),
    orders.SetParty: Rule(roster.set_party),
    orders.RunRoutine: Rule(lambda visit, _: routine.run(visit, decide)),
    orders.SeeCrawl: Rule(story.see_crawl, in_battle=True),
    orders.BeginDialogue: Rule(story.begin),
    orders.Answer: Rule(story.answer),
    orders.DismissTip: Rule(guidance.dismiss_tip, in_battle=True),
    orders.ReplayTips: Rule(guidance.replay_tips, in_battle=True),
    orders.FinishTutorial: Rule(guidance.finish_tutorial, in_battle=True),
}


def is_trade(order: object) -> bool:
    """Whether the shop prices this order. The save decides the rest itself."""
    return RULES[type(order)].station in SHOPS


def decide(content: Content, save: Save, order: object, dice: Dice, day: int = 0) -> list[Fact]:
    """The facts that an order comes to. `save` is left as it was. Raises Refused, whatever the dice."""
    rule = RULES[type(order)]
    if save.battle and not rule.in_battle:
        raise Refused("in_battle", "Finish your battle first.")
    if save.run and not (rule.in_battle or rule.in_run):
        raise Refused("in_run", "Extract from your run first.")
    if rule.station and (closed := why_closed(content, save, rule.station)):
        raise Refused("closed", f"That is not open yet. {closed}.")
    visit = Visit(content, save, dice, day)
    rule.decide(visit, order)
    return visit.events


def why_refused(content: Content, save: Save, order: object) -> str:
    """What to say on a disabled button. Empty if the order would be accepted."""
    try:
        decide(content, save, order, FLAT)
    except Refused as refusal:
        return refusal.reason
    return ""
