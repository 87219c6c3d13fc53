"""What a run stakes, keeps and opens."""

from collections import Counter

import pytest

from gaiden_engine.campaign import balances, ledger, roster, why_refused
from gaiden_engine.campaign.delve import gate
from gaiden_engine.campaign.orders import Descend, Embark, EnterDelve, Equip, Extract, SetDifficulty, SetParty
from gaiden_engine.campaign.save import DelveRecord
from tests.delve.kit import CONTENT, PARTY, Delver


def gains(game, before):
    return +(Counter(balances(game.save)) - Counter(before))


def test_nothing_but_experience_is_owned_until_it_is_extracted():
    game = Delver()
    before = balances(game.save)
    game.clear(3, gold=100, xp=7, loot={"healing_potion": 1})
    assert gains(game, before) == {"xp": 3 * 7 * 5}
    haul = game.save.run.haul
    assert haul.gear

    game.order(Extract())
    caches = 40 + 63 + 90  # 30 + 10 a depth, and a quarter more for each floor behind.
    pieces = Counter(gear.item for gear in haul.gear) + Counter(dict(haul.items))
    assert gains(game, before) == {"xp": 105, "gold": 300 + caches, **pieces}
    assert pieces["healing_potion"] == 3
    assert game.save.records == {"delve": DelveRecord(best=3, banked=1)}
    assert why_refused(CONTENT, game.save, Extract()) == "No run is under way."
    entered = Counter()
    for asset, amount, _ in (entry for fact in game.facts for entry in ledger(fact)):
        entered[asset] += amount
    assert entered == balances(game.save)


@pytest.mark.parametrize(("phase", "gold"), [("retreated", 45), ("escaped", 45), ("defeat", 0)])
def test_bailing_out_keeps_15_percent_of_the_gold_and_a_wipe_only_experience(phase, gold):
    game = Delver()
    before = balances(game.save)
    game.clear(1, gold=160).order(Descend())
    game.end(phase, gold=100, xp=9, loot={"healing_potion": 1}, hp=0)
    assert gains(game, before) == +Counter(xp=45, gold=gold)
    assert (game.save.run, game.save.records["delve"]) == (None, DelveRecord(lost=1))
    assert not any(roster.missing_hp(CONTENT, game.save, hero) for hero in game.save.members())


def test_wounds_and_orbs_carry_down_after_a_breather_and_gear_does_not_wear():
    game = Delver(rarity="common").clear(1, hp=10, orbs=5)
    game.order(Descend())
    most = [roster.sheet_of(CONTENT, game.save, hero).max_hp for hero in game.save.members()]
    assert [hero.hp for hero in game.setup.party] == [10 + each * 35 // 100 for each in most]
    assert game.setup.orbs == 5
    assert any(gear.durability for gear in game.save.gear.values())
    assert {piece.durability for hero in game.setup.party for piece in hero.gear} == {0}


@pytest.mark.parametrize("order", [Embark(), EnterDelve(), SetParty(PARTY[:2]), Equip(PARTY[0], 1, 0)])
def test_the_camp_is_out_of_reach_between_floors(order):
    assert why_refused(CONTENT, Delver().clear(1).save, order) == "Extract from your run first."


def test_the_delve_opens_after_the_first_expedition_and_the_other_ways_by_depth():
    def open_at(depth):
        save = Delver(depth=depth).save
        return {way.id for way in CONTENT.ways.values() if not gate.why_shut(CONTENT, save, way)}

    opens = {"avarice_rift": 3, "tower": 5, "vigil": 6, "abyssal_rift": 8, "convergence": 12}
    for depth in range(13):
        assert open_at(depth) == {"delve", *(way for way, at in opens.items() if at <= depth)}
    save = Delver().save
    assert why_refused(CONTENT, save, EnterDelve("tower")) == "Extract from Depth 5 to open it."
    assert why_refused(CONTENT, save, EnterDelve("delve", 2)) == "You can begin no further on than Depth 1."
    save.cleared = save.cleared[:2]
    assert "not open yet" in why_refused(CONTENT, save, EnterDelve())


def test_a_height_is_not_a_depth():
    game = Delver(depth=5).clear(9, "tower", 1, 2)
    game.order(Extract())
    assert game.save.records == {"delve": DelveRecord(5), "tower": DelveRecord(9, 2, 1)}
    assert why_refused(CONTENT, game.save, EnterDelve("abyssal_rift"))
    assert not why_refused(CONTENT, game.save, EnterDelve("tower", 10))
    assert why_refused(CONTENT, game.save, EnterDelve("delve", 7))


def test_only_a_rifts_boss_opens_its_next_tier():
    game, second = Delver(depth=3), EnterDelve("avarice_rift", 2)
    game.clear(3, "avarice_rift").order(Extract())
    assert why_refused(CONTENT, game.save, second)
    game.clear(4, "avarice_rift")
    assert "last floor" in why_refused(CONTENT, game.save, Descend())
    game.order(Extract())
    assert not why_refused(CONTENT, game.save, second)
    assert not why_refused(CONTENT, Delver(depth=8).save, second)


def test_a_party_that_carries_400_pieces_must_extract():
    game = Delver().clear(1, "delve", 1, 10)
    while len(game.save.run.haul.gear) < 400:
        game.order(Descend())
        game.end()
    assert "carry no more" in why_refused(CONTENT, game.save, Descend())


def test_the_campaigns_difficulty_has_no_say():
    game = Delver()
    game.order(SetDifficulty("custom", 50, 50, 50))
    game.order(EnterDelve())
    assert game.setup.difficulty[1:] == (100,) * 6
