"""Each of the Forge's orders. Prices are those of docs/loot.md."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gaiden_engine.campaign import decide, gifts, is_trade, merchant, orders
from gaiden_engine.campaign.checks.loot import loot
from gaiden_engine.campaign.orders import Craft, CraftNamed, Equip, Lock, OpenChest, Rework, Smelt
from gaiden_engine.core.dice import Dice
from gaiden_engine.core.ruleset import Refused
from tests.loot.hoard import CONTENT, MATERIALS, Hoard, rolled
from tests.loot.test_drops import AFFIXES, RARITIES

WORTH = dict(zip(RARITIES, (20, 40, 100, 240, 600, 1500, 4000, 10_000), strict=True))
ASH = dict(zip(RARITIES, (1, 2, 5, 12, 30, 75, 200, 500), strict=True))
THREE = (("str", 3), ("lck", 2), ("pincer", 9))
NOVA = CONTENT.triggers["cinder_nova"]


def legendary(**fields):
    return rolled("falchion", "legendary", **{"affixes": THREE, "grant": "", "trigger": None} | fields)


def worked(gear, work, affix=0, times=40):
    """The rolls that one work gives, under different dice."""
    hoard = Hoard()
    order = Rework(hoard.hold(gear), work, affix)
    return [decide(CONTENT, hoard.save, order, Dice(seed))[-1].gear.roll for seed in range(times)]


@pytest.mark.parametrize(
    ("work", "has", "ash", "gold"),
    [
        ("reforge", {}, 45, 240),
        ("temper", {}, 60, 150),
        ("recast", {}, 90, 300),
        ("augment", {}, 150, 600),
        ("inscribe", {}, 150, 600),
        ("rescribe", {"grant": "meteor"}, 90, 300),
        ("erase_skill", {"grant": "meteor"}, 15, 60),
        ("awaken", {}, 180, 720),
        ("erase_trigger", {"trigger": NOVA}, 15, 60),
        ("ascend", {}, 375, 2250),
    ],
)
def test_a_work_takes_its_exact_price_and_is_refused_for_less(work, has, ash, gold):
    short, poor, hoard = (
        Hoard(gold=gold, ash=ash - 1),
        Hoard(gold=gold - 1, ash=ash),
        Hoard(gold=gold, ash=ash),
    )
    (order,) = {Rework(each.hold(*[legendary(**has)] * 3), work) for each in (short, poor, hoard)}

    hoard.order(order)

    assert is_trade(order) and (hoard.save.gold, hoard.held("ash")) == (0, 0)
    assert (short.refusal(order), poor.refusal(order)) == ("not_enough_items", "not_enough_gold")


def test_reforge_rolls_new_affixes_and_keeps_the_rest():
    gear = legendary(grant="meteor", trigger=NOVA)
    rolls = worked(gear, "reforge")

    assert {roll._replace(affixes=THREE) for roll in rolls} == {gear.roll}
    assert {len(roll.affixes) for roll in rolls} == {3, 4} and len(set(rolls)) > 30


def test_temper_rolls_one_amount_within_its_span():
    """STR is 1–2 when common, and four rarities each add 1."""
    assert {roll.affixes for roll in worked(legendary(), "temper")} == {
        (("str", n), *THREE[1:]) for n in range(1, 7)
    }


def test_recast_trades_one_affix_for_one_that_the_piece_lacks():
    rolls = worked(legendary(), "recast", affix=1)

    assert {roll.affixes[::2] for roll in rolls} == {THREE[::2]}
    assert not {roll.affixes[1][0] for roll in rolls} & set(dict(THREE))


def test_augment_adds_one_affix():
    assert {(roll.affixes[:3], len(dict(roll.affixes))) for roll in worked(legendary(), "augment")} == {
        (THREE, 4)
    }


def test_skills_are_rolled_and_rescribe_never_gives_the_same_again():
    assert len({roll.grant for roll in worked(legendary(), "inscribe")} - {""}) > 10
    assert not {"", "meteor"} & {
        roll.grant for roll in worked(legendary(grant="meteor"), "rescribe", times=100)
    }


def test_awaken_rolls_a_trigger():
    triggers = {roll.trigger for roll in worked(legendary(), "awaken")}

    assert None not in triggers and len(triggers) > 6


def test_each_erasure_takes_only_its_own():
    gear = legendary(grant="meteor", trigger=NOVA)

    assert set(worked(gear, "erase_skill")) == {legendary(trigger=NOVA).roll}
    assert set(worked(gear, "erase_trigger")) == {legendary(grant="meteor").roll}


def test_a_masterwork_ascends_with_a_quarter_more_durability():
    hoard, rare = Hoard(), rolled("falchion", "rare")
    uid = hoard.hold(rare, rare, rare._replace(mastery=10, durability=9, full=375))

    gear = hoard.order(Rework(uid, "ascend")).save.piece(uid)

    assert (gear.mastery, gear.durability, gear.full) == (10, 500, 500)  # 200, × 2 as an epic, × 1.25.


def test_ascend_doubles_the_base_keeps_the_affixes_and_melts_the_two_weakest_that_are_free():
    hoard = Hoard()
    locked, worn, weak, named, strong, middling, uid = (
        hoard.hold(gear)
        for gear in (
            legendary(base=())._replace(locked=True),
            rolled("signet", "legendary", base=(), affixes=()),
            legendary(base=()),
            rolled("winters_vice", base=()),
            legendary(base=(("power", 999),)),
            legendary(base=(("power", 500),)),
            legendary()._replace(durability=5),
        )
    )
    hoard.order(Equip(hoard.save.party[0], 8, worn)).order(Rework(uid, "ascend"))

    gear = hoard.save.piece(uid)
    assert gear.roll[:3] == ("mythic", 1, (("power", 64), ("str", 32)))
    assert (gear.roll.affixes[:3], len(gear.roll.affixes), gear.full) == (THREE, 4, 0)
    left = [each for each in (locked, worn, weak, named, strong, middling) if str(each) in hoard.save.gear]
    assert left == [locked, worn, named, strong]
    assert hoard.refusal(Rework(strong, "ascend")) == "not_enough_items"


@pytest.mark.parametrize(
    ("gear", "work"),
    [
        (rolled("falchion", "mythic"), "ascend"),
        (rolled("falchion", "unspoken"), "ascend"),
        (legendary(affixes=(*THREE, ("agi", 1))), "augment"),
        (rolled("falchion", "rare"), "inscribe"),
        (rolled("cuirass", "mythic"), "inscribe"),
        (legendary(grant="meteor"), "inscribe"),
        (legendary(), "rescribe"),
        (legendary(), "erase_skill"),
        (rolled("falchion", "epic"), "awaken"),
        (legendary(trigger=NOVA), "awaken"),
        (legendary(), "erase_trigger"),
        (legendary(affixes=()), "temper"),
        (legendary(affixes=(("start:empowered", 1),)), "temper"),
        (legendary()._replace(durability=0), "reforge"),
        (legendary()._replace(item="iron_sword", roll=None), "reforge"),
        (rolled("keystone"), "reforge"),
        *((rolled("kilnheart"), work) for work in ("recast", "augment", "rescribe", "erase_skill", "ascend")),
    ],
)
def test_the_bench_refuses_what_no_chest_could_drop_and_what_would_change_nothing(gear, work):
    hoard = Hoard()

    assert hoard.refusal(Rework(hoard.hold(gear, gear, gear), work)) == "unfit"


def test_a_named_piece_is_reforged_within_its_own_affixes():
    amounts = [dict(roll.affixes) for roll in worked(rolled("kilnheart"), "reforge", times=200)]

    assert {tuple(each) for each in amounts} == {("inflict:burning", "berserk")}
    assert {each["berserk"] for each in amounts} == set(range(15, 26))


@pytest.mark.parametrize("salvage", [Smelt, orders.Salvage])
def test_salvage_gives_ash_and_the_materials_of_its_affixes(salvage):
    hoard = Hoard(ash=0, materials=0)
    fiery = (("resist:fire", 5), ("resist:ice", 5))
    uid = hoard.hold(rolled("jack", "uncommon", affixes=fiery), rolled("jack", "epic", affixes=fiery))

    hoard.order(salvage((uid - 1, uid)))

    assert [hoard.held(item) for item in ("ash", "cinder_salt", "rime_shard")] == [2 + 12, 2, 1]
    assert hoard.refusal(salvage((uid,))) == "unknown"


def test_the_forge_salvages_plain_gear_without_the_blacksmith_who_learns_only_from_his_own_work():
    smith, forge = (Hoard().give({"iron_sword": 1}) for _ in range(2))
    forge.save.keepers = ()
    pieces = (forge.save.last_uid,)
    assert forge.refusal(orders.Salvage(pieces)) == "closed"

    smith.order(orders.Salvage(pieces))
    forge.order(Smelt(pieces))

    assert forge.save.bag == smith.save.bag != Hoard().save.bag
    assert (smith.save.station_xp, forge.save.station_xp) == ({"blacksmith": 5}, {})


def test_a_piece_named_twice_is_not_salvaged_twice():
    hoard = Hoard()

    assert hoard.refusal(Smelt((hoard.hold(legendary()),) * 2)) == "unknown"


def test_a_lock_keeps_a_piece_until_it_is_freed():
    hoard = Hoard(gold=0)
    uid = hoard.hold(legendary())
    partings = (Smelt((uid,)), orders.Salvage((uid,)), orders.Sell(gear=(uid,)))

    assert {hoard.order(Lock(uid)).refusal(order) for order in partings} == {"locked"}
    assert hoard.order(Lock(uid, False)).order(partings[-1]).save.gold == 300


def test_craft_makes_the_category_and_rarity_at_the_partys_level_up_to_mythic():
    hoard = Hoard(gold=8000, ash=1600, materials=90)
    assert {hoard.refusal(Craft("relic", rarity, "fire")) for rarity in RARITIES[6:]} == {"too_rare"}

    gear = hoard.order(Craft("relic", "mythic", "fire")).save.piece(hoard.save.last_uid)

    assert (CONTENT.items[gear.item].kind, gear.roll[:2]) == ("relic", ("mythic", 1))
    assert [hoard.save.gold, *map(hoard.held, ("ash", "cinder_salt", "rime_shard"))] == [0, 0, 0, 90]


def test_a_material_triples_the_odds_of_its_elements_affixes():
    save, order = Hoard().save, Craft("armor", "common", "fire")
    rolls = (decide(CONTENT, save, order, Dice(seed))[-1].gear.roll for seed in range(6000))
    effects = [effect for roll in rolls for effect, _ in roll.affixes]

    assert 2.2 < effects.count("resist:fire") / effects.count("resist:ice") < 4  # Of about 400 and 135.


def test_a_named_recipe_melts_its_components():
    hoard = Hoard()
    before, order = len(hoard.save.gear), CraftNamed("worldsplitter")
    hoard.hold(legendary(), legendary())
    assert (hoard.refusal(order), hoard.refusal(CraftNamed("unsaid"))) == ("not_enough_items", "unknown")

    hoard.hold(rolled("hartsplitter"))
    gear = hoard.order(order).save.piece(hoard.save.last_uid)

    assert (gear.item, gear.roll.rarity, gear.roll.grant) == ("worldsplitter", "mythic", "avalanche")
    assert len(hoard.save.gear) == before + 1


def test_a_chest_takes_a_key_and_a_place_in_the_bag():
    hoard = Hoard(keys=4)
    before = len(hoard.save.gear)

    hoard.order(OpenChest("legendary_chest", 3))

    assert hoard.held("legendary_key") == 1 and len(hoard.save.gear) >= before + 3
    assert hoard.refusal(OpenChest("legendary_chest", 2)) == "not_enough_items"
    assert hoard.refusal(OpenChest("boss")) == "unknown"
    hoard.hold(*[legendary()] * (2000 - len(hoard.save.gear)))
    assert {hoard.refusal(OpenChest("basic_chest")), hoard.refusal(Craft("armor", "rare", "ice"))} == {
        "no_room"
    }


def test_a_hero_wears_one_true_relic_and_no_named_piece_twice():
    hoard = Hoard()
    pyre, debt, stone, twin = (
        hoard.hold(rolled(item)) for item in ("pyre_unending", "debt", "keystone", "keystone")
    )
    hero = hoard.save.party[0]
    hoard.order(Equip(hero, 6, pyre)).order(Equip(hero, 7, stone))

    assert {hoard.refusal(Equip(hero, 8, uid)) for uid in (debt, twin)} == {"clash"}
    assert hoard.order(Equip(hero, 6, debt)).save.roster[hero].worn[6:8] == (debt, stone)


def test_a_gift_of_a_rolled_item_is_rolled():
    (fact,) = gifts.give(CONTENT, Hoard().save, "keystone", 1)

    assert fact.gear.roll.rarity == "divine"


def fortune(save):
    """Gold, Ash and material, counting each piece as no less of each than it could be turned into."""
    rolls = [gear.roll for gear in save.gear.values() if gear.roll]
    rows = CONTENT.items
    return (
        2 * save.gold
        + sum(WORTH[gear.roll.rarity] if gear.roll else rows[gear.item].cost for gear in save.gear.values()),
        save.bag.get("ash", 0) + sum(ASH[roll.rarity] for roll in rolls),
        sum(save.bag.get(item, 0) for item in MATERIALS)
        + sum(1 + RARITIES.index(roll.rarity) for roll in rolls),
    )


def any_order(save, dice):
    uid = int(dice.pick([key for key, gear in save.gear.items() if gear.roll] or ["0"]))
    wares = [*merchant.stock(CONTENT)]
    return dice.pick(
        [
            Craft(dice.pick(("weapon", "armor", "relic")), dice.pick(RARITIES), dice.pick([*CONTENT.veins])),
            CraftNamed(dice.pick(("kilnheart", "winters_vice", "worldsplitter"))),
            *(Rework(uid, dice.pick([*CONTENT.works]), dice.between(0, 2)) for _ in range(3)),
            Rework(uid, "ascend"),
            dice.pick([Smelt((uid,)), orders.Salvage((uid,)), orders.Sell(gear=(uid,))]),
            Smelt((save.last_uid,)),
            orders.Buy({dice.pick([*wares, "ash", "basic_key", *MATERIALS]): 1}),
            orders.Sell({dice.pick(("ash", "basic_key", *MATERIALS)): 1}),
            orders.Repair(uid),
        ]
    )


@settings(max_examples=25)
@given(st.integers(0, 2**32))
def test_no_run_of_forge_and_shop_orders_makes_gold_ash_or_material(seed):
    hoard, dice = Hoard(seed, gold=200_000, ash=40_000, materials=400, keys=1), Dice(seed)
    hoard.hold(
        rolled("hartsplitter"), *(rolled("dirk", rarity, seed=n) for rarity in RARITIES for n in range(3))
    )
    done = 0
    for _ in range(120):
        before = fortune(hoard.save)
        try:
            hoard.order(any_order(hoard.save, dice))
        except Refused:
            continue
        done += 1
        assert all(now <= was for now, was in zip(fortune(hoard.save), before, strict=True))
        for gear in hoard.save.gear.values():
            if gear.roll and not CONTENT.items[gear.item].rolled.fame:
                least, most = AFFIXES[RARITIES.index(gear.roll.rarity)]
                assert least <= len(dict(gear.roll.affixes)) == len(gear.roll.affixes) <= most
    assert done > 20


def test_ten_legendaries_cannot_fund_a_rare_pieces_climb_to_mythic():
    hoard = Hoard(ash=0)
    last = hoard.hold(*[legendary()] * 10)
    hoard.order(Smelt(tuple(range(last - 9, last + 1))))
    uid = hoard.hold(*(rolled("dirk", rarity) for rarity in ("legendary", "epic", "rare") for _ in range(3)))

    hoard.order(Rework(uid, "ascend")).order(Rework(uid, "ascend"))

    assert hoard.refusal(Rework(uid, "ascend")) == "not_enough_items"


@pytest.mark.parametrize(
    ("table", "row", "change"),
    [
        ("items", "ash", {"cost": 2}),
        ("items", "basic_key", {"sold": True}),
        ("grades", "rare", {"ash": 26}),
        ("grades", "rare", {"worth": 600}),
        ("works", "ascend", {"ash": 10}),
        ("affixes", "str", {"effect": "strength"}),
    ],
)
def test_the_content_check_names_a_row_that_would_open_a_cycle_or_do_nothing(table, row, change):
    rows = getattr(CONTENT, table)
    content = CONTENT._replace(**{table: rows | {row: rows[row]._replace(**change)}})

    assert [flaw[:2] for flaw in loot(content)] == [(table, row)]
