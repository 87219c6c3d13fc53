"""Equipment, bars, skill trees, the party and the camp routine."""

import pytest

from gaiden_engine.campaign import abilities, equipment, orders, roster, routine, trees
from gaiden_engine.campaign.save import Bargain, Contract
from tests.campaign.world import CONTENT, Game


def sheet(game, kind):
    return roster.sheet_of(CONTENT, game.save, game.save.roster[kind])


def done(game):
    game.do(orders.RunRoutine())
    return [routine.describe(CONTENT, chore) for chore in game.save.chores]


def test_gear_needs_its_slot_and_its_training():
    game = Game()
    sword = game.give("sword")
    assert game.refusal(orders.Equip("knight", 1, sword)) == "wrong_slot"
    assert game.refusal(orders.Equip("priest", 0, sword)) == "untrained"
    assert game.refusal(orders.Assign("priest", 4, f"weapon:{sword}")) == "untrained"
    game.change("priest", points=1)
    game.do(orders.Unlock("priest", "healer", "martial"), orders.Equip("priest", 0, sword))
    assert (sheet(game, "priest").stats.str, sheet(game, "priest").power) == (20, 10)


def test_a_piece_has_one_holder():
    game = Game()
    sword, ring = game.give("sword", "knight"), game.give("ring", "knight", 6)
    game.do(orders.Assign("brute", 4, f"weapon:{sword}"), orders.Equip("knight", 8, ring))
    assert game.save.roster["knight"].worn == (0,) * 8 + (ring,)
    game.do(orders.Equip("brute", 0, sword))
    assert (game.save.roster["brute"].worn[0], game.save.roster["brute"].bar[4]) == (sword, "")


def test_a_comparison_counts_the_set_bonus_that_a_piece_would_complete():
    game = Game()
    game.give("head", "knight", 1)
    torso = game.save.piece(game.give("torso"))
    before, after, (progress,) = equipment.compare(CONTENT, game.save, game.save.roster["knight"], 2, torso)
    assert (before.stats.str, after.stats.str, after.max_hp - before.max_hp, progress[1:]) == (
        10,
        13,
        5,
        (1, 2),
    )


def test_gold_buys_general_spells_and_universal_skills_only():
    game = Game(gold=600)
    offered = abilities.learnable(CONTENT, game.save.roster["knight"])
    assert [(row.id, abilities.price(row)) for row in offered] == [("spark", 280), ("sprint", 300)]
    assert game.refusal(orders.Assign("knight", 2, "spark")) == "not_for_the_bar"
    game.do(
        orders.Learn("knight", "spark"),
        orders.Assign("knight", 2, "spark"),
        orders.Assign("knight", 0, "spark"),
    )
    assert (game.save.gold, game.save.roster["knight"].bar) == (320, ("spark", "potion", "jab", "", ""))


def test_a_node_needs_its_forerunners_and_points_and_its_passive_goes_to_battle():
    game = Game()
    game.change("knight", points=5)
    tough, smite, arcane, lunge = (
        orders.Unlock("knight", "tank", name) for name in ("tough", "smite", "arcane", "lunge")
    )
    assert game.refusal(smite) == "node_locked"
    game.do(tough)
    assert (game.refusal(tough), game.refusal(arcane)) == ("already_known", "node_locked")
    game.do(lunge, arcane)
    assert (game.save.roster["knight"].points, game.refusal(smite)) == (1, "node_locked")
    game.do(orders.Embark())
    assert (game.save.battle.setup.party[0].passives, sheet(game, "knight").max_hp) == (("tough",), 73)


def test_another_role_s_tree_opens_at_its_stat():
    game = Game()
    game.change("knight", points=3, level=2)
    assert game.refusal(orders.Unlock("knight", "mage", "nova")) == "node_locked"
    game.change("knight", level=3)
    game.do(orders.Unlock("knight", "mage", "nova"))
    assert trees.build_summary(CONTENT, game.save.roster["knight"]).startswith("Knight · Mage 3")


def test_a_training_is_points_in_a_tree_only_if_it_was_bought_there():
    game = Game()
    game.change("priest", points=1)
    game.do(orders.Unlock("priest", "healer", "martial"))
    born, taught = (
        trees.view(CONTENT, game.save.roster[kind], CONTENT.trees["healer"]) for kind in ("brute", "priest")
    )
    assert [(tree.invested, tree.nodes[0].unlocked) for tree in (born, taught)] == [(0, True), (1, True)]
    assert trees.build_summary(CONTENT, game.save.roster["brute"]) == "Brute — a striker"


def test_a_party_is_distinct_heroes_of_the_roster():
    game = Game()
    assert game.refusal(orders.SetParty(("knight", "knight"))) == "repeated"
    assert game.refusal(orders.SetParty(("thief",))) == "unknown"


def test_a_potion_heals_one_hero_and_a_tent_everyone():
    game = Game(bag={"potion": 1, "tent": 1, "ore": 1})
    assert game.refusal(orders.UseItem("potion", "knight")) == "nothing_to_do"
    assert game.refusal(orders.UseItem("ore")) == "no_use_here"
    game.change("knight", hp=5)
    game.change("brute", hp=5)
    game.do(orders.UseItem("potion", "knight"))
    assert [hero.hp for hero in game.save.members()] == [55, 5, 0]
    game.do(orders.UseItem("tent"))
    assert [hero.hp for hero in game.save.members()] == [0, 0, 0]


@pytest.mark.parametrize(
    "heal",
    [
        lambda game: game.do(orders.UseItem("potion", "knight")),
        lambda game: game.do(orders.Rest()),
        lambda game: game.fight(hp={"knight": 63}),
    ],
    ids=["potion", "inn", "battle"],
)
def test_healing_with_gear_off_does_not_fill_the_hp_that_the_gear_adds(heal):
    game = Game(keepers=("innkeeper",))
    helm = game.give("head", "knight", 1)  # 5 HP on top of 63.
    game.change("knight", hp=60)
    game.do(orders.Equip("knight", 1, 0))
    heal(game)
    game.do(orders.Equip("knight", 1, helm))
    assert roster.health(CONTENT, game.save, game.save.roster["knight"]) == (63, 68)


def test_the_inn_gives_nothing_to_a_hero_whose_wound_is_hidden_by_taking_gear_off():
    game = Game.settled_in()
    game.change("knight", hp=64)
    game.change("brute", hp=61)
    game.do(orders.Rest())
    game.give("head", "knight", 1)
    assert (game.save.gold, roster.health(CONTENT, game.save, game.save.roster["knight"])) == (999, (64, 68))


def test_the_routine_uses_no_station_that_is_closed():
    game = Game(bag={}, gold=270)
    game.give("sword", "knight", durability=5)
    game.give("axe")
    game.change("knight", hp=5, points=3)
    assert done(game) == [
        "Taught the Knight Tough",
        "Taught the Knight Smite",
        "Put Smite on the Knight's bar",
        "Equipped Axe for the Brute",
    ]


def test_the_routine_mends_rests_and_brews_before_it_buys():
    game = Game.settled_in(bag={"pelt": 2}, gold=0, shelf=(), contract=Contract("cull", 3))
    game.give("sword", "knight", durability=20)
    game.give("axe", durability=0)
    game.change("knight", hp=23)
    assert done(game)[:7] == [
        "Claimed the bounty Cull",
        "Rested at the Inn",
        "Salvaged Axe",
        "Repaired Sword for the Knight",
        "Bought Empty_Bottle ×2",
        "Brewed Potion ×2",
        "Bought Potion ×3",
    ]
    assert sum(chore.gold for chore in game.save.chores) == game.save.gold


def test_the_routine_buys_no_bargain_that_is_about_to_break():
    game = Game(
        keepers=("merchant",), gold=90, shelf=(Bargain("axe", 35, 24, 100), Bargain("head", 30, 13, 50))
    )
    assert done(game) == ["Bought Head for the Knight"]


def test_the_routine_takes_only_a_bounty_that_the_road_ahead_can_finish():
    assert done(Game.settled_in(gold=0)) == ["Accepted the bounty Cull"]
    assert done(Game.settled_in(gold=0, claimed=("cull",))) == []


def test_the_routine_drops_a_bounty_that_the_road_cannot_finish():
    game = Game.settled_in(gold=0, contract=Contract("hunt"))
    assert done(game) == ["Abandoned the bounty Hunt", "Accepted the bounty Cull"]
