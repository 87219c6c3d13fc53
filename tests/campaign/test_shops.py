"""The stations that trade."""

import pytest

from gaiden_content import shipped
from gaiden_engine.campaign import blacksmith, gear, is_trade, merchant, orders, recipes, resting, stations
from gaiden_engine.campaign.save import Bargain, Expedition
from gaiden_engine.campaign.visit import MOST_GEAR, Visit
from gaiden_engine.core.dice import Dice
from tests.campaign.world import CONTENT, Game

MASTER = {"blacksmith": 450, "alchemist": 450}


class LuckyDice(Dice):
    def _roll(self, sides, flat):
        return 0


def test_the_shop_prices_trades_and_the_save_decides_the_rest():
    assert all(
        map(is_trade, (orders.Buy({}), orders.Forge("sword"), orders.Rest(), orders.SummonHero("thief")))
    )
    assert not any(map(is_trade, (orders.Embark(), orders.Learn("knight", "spark"), orders.RunRoutine())))


def test_stations_open_one_at_a_time_and_say_when():
    save = Game().save
    assert [
        stations.why_closed(CONTENT, save, name) for name in ("inn", "blacksmith", "enchantress", "summon")
    ] == [
        "Joins after Vale_1",
        "Joins when gear wears below 60%",
        "Joins at Dune",
        "Opens after Vale_2",
    ]
    game = Game(keepers=("blacksmith",))
    game.do(orders.Repair(game.give("sword", durability=50)))
    assert game.refusal(orders.Forge("lantern")) == game.refusal(orders.Buy({"potion": 1})) == "closed"


def test_a_cart_is_bought_whole_or_not_at_all():
    game = Game.settled_in()
    assert game.refusal(orders.Buy({"ore": 1, "potion": 6})) == "no_room"
    assert game.refusal(orders.Buy({"ore": 1, "sword": 10})) == "not_enough_gold"
    assert game.refusal(orders.Buy({"gem": 1})) == "unknown"
    game.do(orders.Buy({"potion": 5, "sword": 2}))
    assert (game.save.gold, game.save.bag, list(game.save.gear)) == (675, {"potion": 20}, ["1", "2"])


def test_the_merchant_pays_half_and_less_for_wear():
    game = Game.settled_in()
    worn, held = game.give("sword", durability=50), game.give("sword", "knight")
    assert game.refusal(orders.Sell(gear=(held,))) == "in_use"
    assert game.refusal(orders.Sell(gear=(worn, worn))) == "unknown"
    assert game.refusal(orders.Sell({"potion": 16})) == "not_enough_items"
    game.do(orders.Sell({"potion": 3}, (worn,)))
    assert game.save.gold == 1000 + 3 * 12 + 25


def test_the_shelf_holds_four_worn_pieces_at_a_discount():
    for seed in range(30):
        visit = Visit(CONTENT, Game().save, Dice(seed))
        merchant.restock(visit)
        assert len({bargain.item for bargain in visit.state.shelf}) == 4
        for item, price, durability, full in visit.state.shelf:
            assert 35 * CONTENT.items[item].cost <= 100 * price <= 60 * CONTENT.items[item].cost
            assert 10 * full <= 100 * durability <= 40 * full


def test_a_bargain_leaves_the_shelf_and_resells_at_a_loss_even_repaired():
    game = Game.settled_in(shelf=(Bargain("sword", 35, 40, 100),))
    game.do(orders.BuyBargain("sword"), orders.Repair(1), orders.Sell(gear=(1,)))
    assert (game.save.gold, game.save.shelf) == (1000 - 35 - 18 + 17, ())


@pytest.mark.parametrize(
    ("left", "repairs", "wagons", "price", "restored"),
    [
        (50, 0, {}, 15, 100),
        (49, 1, {}, 24, 99),
        (48, 2, {}, 39, 98),
        (50, 0, {"repair_discount": 1}, 12, 100),
    ],
)
def test_each_repair_costs_more_and_restores_less(left, repairs, wagons, price, restored):
    game = Game.settled_in(wagons=wagons)
    uid = game.give("sword", durability=left, repairs=repairs)
    game.do(orders.Repair(uid))
    assert (1000 - game.save.gold, game.save.piece(uid).durability) == (price, restored)
    assert game.refusal(orders.Repair(uid)) == "nothing_to_do"


@pytest.mark.parametrize(
    ("item", "left", "scrap"),
    [
        ("sword", 100, {"ore": 2, "pelt": 1}),
        ("sword", 60, {"ore": 1}),
        ("sword", 0, {"ore": 1}),
        ("axe", 100, {"ore": 3}),
    ],
)
def test_salvage_returns_half_the_recipe_less_wear(item, left, scrap):
    game = Game.settled_in(bag={})
    game.do(orders.Salvage((game.give(item, durability=left),)))
    assert (game.save.bag, game.save.gear) == (scrap, {})


def test_a_masterwork_has_better_stats_and_a_quarter_more_durability():
    game = Game.settled_in(bag={"ore": 10, "pelt": 2})
    assert blacksmith.masterwork_chance(CONTENT, game.save) == 50 + 2 * 30
    assert blacksmith.masterwork_chance(CONTENT, Game(station_xp=MASTER).save) == 50 + 2 * 30 + 100
    game.do(orders.Forge("sword"))
    game.do(orders.Forge("sword"), dice=LuckyDice())
    plain, fine = (gear.piece_of(CONTENT, piece) for piece in game.save.gear.values())
    assert (plain.name, plain.stats.str, plain.durability) == ("Sword", 10, 100)
    assert (fine.name, fine.stats.str, fine.power, fine.durability) == ("★ Sword", 11, 11, 125)
    assert (game.save.gold, game.save.bag) == (920, {})


def test_upgrades_and_an_enchantment_derive_from_the_base_weapon():
    game = Game.settled_in(bag={"ore": 3, "gem": 1}, station_xp={"blacksmith": 149, "alchemist": 449})
    uid = game.give("sword")
    upgrade, enchant = orders.UpgradeWeapon(uid), orders.EnchantWeapon(uid, "blazing")
    assert game.refusal(upgrade) == game.refusal(enchant) == "tier_too_low"
    game.save.station_xp = dict(MASTER)
    game.do(upgrade, upgrade, upgrade, enchant)
    sword = game.save.piece(uid)
    piece = gear.piece_of(CONTENT, sword)
    assert (piece.name, piece.stats.str, piece.perks.lifesteal) == ("Blazing Sword +3", 10 + 7 + 4, 5)
    assert (gear.cost_of(CONTENT, sword), gear.rarity_of(CONTENT, sword)) == (100 + 50 + 120, "uncommon")
    assert (game.save.gold, game.refusal(upgrade)) == (1000 - 3 * 40 - 150, "at_best")


def test_a_bottled_brew_costs_only_its_bottle_but_for_the_three_strong_ones():
    fees = {row.makes: row.gold for row in shipped().content.recipes.values() if row.id.startswith("bottled")}
    free = dict.fromkeys(("healing_potion", "mana_potion", "antidote_vial", "eye_drops"), 0)
    assert fees == free | {"greater_antidote": 10, "restorative": 15, "mana_draught": 5}


def test_a_rarer_reagent_brews_a_stronger_potion_for_the_same_gold():
    game = Game.settled_in(bag={"empty_bottle": 3, "pelt": 2, "gem": 1})
    game.do(orders.Brew("potion", times=2), orders.Brew("potion", potent=True))
    assert (game.save.bag, game.save.gold) == ({"potion": 2, "elixir": 1}, 985)
    assert game.refusal(orders.Brew("sword")) == game.refusal(orders.Forge("potion")) == "wrong_station"


def test_a_recipe_is_hidden_then_hinted_then_discovered_by_its_rarest_input_or_a_scroll():
    def wand(game):
        rows = recipes.listings(CONTENT, game.save, "blacksmith")
        return [(row.discovered, row.locked) for row in rows if row.recipe.id == "wand"]

    game = Game.settled_in()
    assert wand(game) == []
    game.fight(loot={"ore": 2})
    assert wand(game) == [(False, True)]
    assert game.fight(loot={"gem": 1}).recipes == ("wand",)
    reader = Game.settled_in(bag={"notes": 2})
    reader.do(orders.UseItem("notes"))
    assert wand(game) == wand(reader) == [(True, True)]
    assert reader.refusal(orders.UseItem("notes")) == "already_known"


def test_the_inn_charges_half_a_gold_an_hp_and_more_on_the_road():
    game = Game.settled_in()
    assert game.refusal(orders.Rest()) == "nothing_to_do"
    game.change("knight", hp=20)
    game.do(orders.SetParty(("brute",)))
    assert resting.inn_price(CONTENT, game.save) == 22
    game.save.expedition = Expedition("vale", 1, 0, 0)
    game.do(orders.ImproveWagon("road_inn_price"), orders.Rest())
    assert (game.save.gold, game.save.roster["knight"].hp) == (1000 - 100 - 43, 63)
    assert game.refusal(orders.ImproveWagon("road_inn_price")) == "at_best"


def test_each_summon_costs_250_more_and_arrives_at_the_mean_experience():
    game = Game.settled_in()
    game.change("knight", xp=450, level=4)
    game.do(orders.SummonHero("thief"), orders.SummonHero("ronin"))
    assert (game.save.gold, game.save.members()[3][:4]) == (250, ("thief", 3, 150, 2))
    assert game.refusal(orders.SummonHero("thief")) == "already_joined"


def test_gear_won_with_a_full_bag_is_sold_on_the_spot():
    game = Game.settled_in()
    game.fight("retreated", loot={"ring": 2 * (MOST_GEAR + 1)})
    assert (len(game.save.gear), game.save.gold) == (MOST_GEAR, 1050)
    assert game.refusal(orders.Buy({"sword": 1})) == "no_room"
