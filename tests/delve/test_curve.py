"""One curve for every way in: what it asks, what it pays, and how far gear and skill carry a party."""

from statistics import mean

import pytest

from gaiden_engine.bots import BOTS
from gaiden_engine.bots.delve import dive, play_delve
from gaiden_engine.campaign.delve import curve, plans
from gaiden_engine.campaign.gear import rank_of
from gaiden_engine.campaign.orders import EnterDelve
from gaiden_engine.campaign.save import Run
from tests.commands import gaiden
from tests.delve.kit import CONTENT, Delver


def plan(*run):
    return plans.next_floor(CONTENT, Run(*run))


def test_a_height_fights_as_the_same_depth_does_and_every_fifth_is_a_boss():
    for floor in range(1, 61):
        assert plan("tower", floor).profile == plan("delve", floor).profile
        assert plan("tower", floor).boss == plan("delve", floor).boss == (floor % 5 == 0)


def test_the_dial_and_a_rifts_tier_add_only_danger():
    assert [plan("delve", 1, tier).danger for tier in (0, 1, 5, 10, 11)] == [100, 180, 500, 900, 1215]
    assert {plan("delve", 7, tier).depth for tier in range(21)} == {7}
    assert [plan("abyssal_rift", tier).danger for tier in (1, 2, 3)] == [150, 240, 384]
    assert [plan("avarice_rift", tier, 1).danger for tier in (1, 2, 3)] == [180, 270, 405]
    assert plan("delve", 1, 10).profile[:3] == (4, 300, 300)
    assert [plan("abyssal_rift", 1, 0, cleared).boss for cleared in range(5)] == [False] * 4 + [True]


def test_rewards_are_neutral_at_danger_1_and_capped_at_9():
    assert curve.rewards(100) == (100, 0, 100, 0)
    assert curve.rewards(900) == curve.rewards(10**9) == (300, 8, 200, 50)


def paid(challenger, samples=100):
    """The mean gold, pieces, gear level and rarity of the first boss's floor."""
    game = Delver(depth=4, seed=challenger)
    game.order(EnterDelve("delve", 5, challenger))
    launched, runs = game.save, []
    for _ in range(samples):
        game.save = launched.copy()
        game.end()
        runs.append(game.save.run)
    gear = [piece for run in runs for piece in run.haul.gear if piece.roll]
    rarity = mean(rank_of(CONTENT, piece) for piece in gear)
    return mean(run.gold for run in runs), len(gear) / samples, mean(g.roll.level for g in gear), rarity


def test_more_danger_pays_more_up_to_the_cap():
    gold, pieces, level, rarity = zip(*map(paid, (0, 5, 11, 20)), strict=True)
    assert gold == (80, 160, 240, 240)
    assert level == (5, 9, 13, 13)
    assert [each / pieces[0] for each in pieces] == pytest.approx([1, 2, 3, 3], rel=0.1)
    assert rarity[0] < rarity[1] < rarity[2] == pytest.approx(rarity[3], abs=0.1)


def test_a_party_in_rarer_gear_goes_deeper():
    def depth(rarity):
        games = (Delver(seed, depth=5, level=8, rarity=rarity) for seed in range(6))
        return mean(dive(game, BOTS["quick"], start=6).depth for game in games)

    common, epic, mythic = map(depth, ("common", "epic", "mythic"))
    assert common + 2 < epic < mythic - 2


def test_skill_goes_deeper_and_nothing_stalls():
    def dives(bot, seeds):
        return [dive(Delver(seed, depth=5, level=3), BOTS[bot], start=2) for seed in range(seeds)]

    played = dives("masher", 12), dives("casual", 5), dives("greedy", 2)
    masher, casual, greedy = (mean(each.depth for each in dived) for dived in played)
    assert masher < casual < greedy
    assert not any(each.stalled for dived in played for each in dived)


def test_a_bot_can_take_a_rift_which_ends_at_its_boss():
    game = Delver(depth=3, level=20, rarity="mythic")
    assert dive(game, BOTS["quick"], way="avarice_rift").depth == 4
    assert play_delve(CONTENT, BOTS["masher"], 0, way="abyssal_rift") == (0, 0, False)


def test_sim_delve_reports_its_runs():
    result = gaiden("sim", "delve", "--bot", "masher", "--seeds", "0:1", "--json")
    assert (result.code, result.json["runs"], result.json["stalls"]) == (0, 1, 0)
    assert result.json["floors"][-1] == {"depth": result.json["mean_depth"] + 1, "tries": 1, "win_rate": 0}


def test_sim_delve_takes_any_way_but_a_race():
    result = gaiden("sim", "delve", "--way", "vigil")
    assert (result.code, "tower" in result.err) == (2, True)
