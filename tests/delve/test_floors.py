"""Any floor can be crossed and finished, and a boss never lands a blow that it did not announce."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gaiden_engine.bots import BOTS
from gaiden_engine.bots.matches import fight, steps
from gaiden_engine.campaign.delve import layout, plans
from gaiden_engine.campaign.save import Run
from gaiden_engine.content.abilities import Ability
from gaiden_engine.content.classes import Phase
from gaiden_engine.content.stages import Spawn
from gaiden_engine.content.values import Perks, Stats
from gaiden_engine.core.dice import FLAT, Dice
from gaiden_engine.core.ruleset import fold
from gaiden_engine.tactics import damage, floors, slots
from gaiden_engine.tactics.commands import Guard, Use
from gaiden_engine.tactics.events.abilities import AbilityResolved
from gaiden_engine.tactics.events.combat import Damaged
from gaiden_engine.tactics.events.timeline import CastQueued
from gaiden_engine.tactics.ruleset import TACTICS
from gaiden_engine.tactics.scenario.fork import Played, fork
from gaiden_engine.tactics.setup import Floor, HeroSpec, Setup, WaveSpec
from gaiden_engine.tactics.state import Action
from tests.delve.kit import CONTENT, MONDAY, PARTY
from tests.engine.rules.test_catalogue import BOSS_MOVES
from tests.replay.test_fork import assert_reproduces

TILES = {(x, y) for x in range(6) for y in range(8)}
CORNERS = {(0, 0), (5, 0), (0, 7), (5, 7)}
STARTS = {(1, 6), (4, 6), (2, 7), (3, 7), (0, 7)}
SEEDS = st.integers(0, 2**40)


@st.composite
def runs(draw, deepest=999):
    way = draw(st.sampled_from([*CONTENT.ways.values()]))
    cleared = draw(st.integers(0, max(0, way.floors - 1)))
    if way.kind == "race":
        return Run(way.id, MONDAY + draw(st.integers(0, 3000)), cleared=cleared)
    start = draw(st.integers(1, deepest if way.kind == "ladder" else deepest // 10))
    return Run(way.id, start, draw(st.integers(0, 20 if deepest == 999 else 3)), cleared)


def floor_of(run, seed):
    return layout.lay_out(CONTENT, plans.next_floor(CONTENT, run), Dice(seed))


def giants(level, strength, health=9999):
    stats = Stats(str=strength, vit=health, spd=30, int=40, wis=40)
    return tuple(HeroSpec(kind, level, bar=CONTENT.heroes[kind].bar, stats=stats) for kind in PARTY)


@given(runs(), SEEDS)
@settings(max_examples=200)
def test_every_floor_can_be_crossed_without_touching_a_hazard_and_has_no_nook(run, seed):
    setup = floor_of(run, seed)
    ground = TILES - set(setup.blocks)
    safe = ground - {place for place, _ in setup.floor.hazards}
    reached = [(1, 6)]
    for x, y in reached:
        reached += {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)} & safe - set(reached)
    assert set(reached) == safe >= STARTS
    for x, y in ground - CORNERS:
        assert {(x - 1, y), (x + 1, y)} <= safe or {(x, y - 1), (x, y + 1)} <= safe
    for wave in setup.waves:
        places = [spawn.at for spawn in wave.spawns]
        assert len(set(places)) == len(places) > 0
        assert set(places) <= safe - CORNERS - STARTS


@given(runs(deepest=60), SEEDS)
@settings(max_examples=150)
def test_a_party_that_kills_what_enters_meets_every_floors_quota(run, seed):
    def smiter(battle, dice):
        able = [hero for hero in battle.heroes() if slots.status(battle, hero, 0) == "ready"]
        return Use(able[0].id, 0, able[0].cell) if able else Guard()

    doom = Ability("doom", "Doom", "skill", shape="enemies", element="arcane", damage=10**7)
    content = CONTENT._replace(abilities=CONTENT.abilities | {"doom": doom})
    setup = floor_of(run, seed)
    party = tuple(hero._replace(bar=("doom",)) for hero in giants(999, 1))
    battle = fight(content, setup._replace(party=party), smiter, seed)
    assert battle.phase == "victory"
    assert floors.slain(battle) == floors.quota(setup)


@pytest.mark.parametrize(
    ("depth", "challenger", "quota"),
    [(1, 0, (6, 0)), (2, 0, (6, 1)), (3, 3, (6, 2)), (5, 0, (1, 0)), (31, 0, (15, 2)), (31, 3, (15, 3))],
)
def test_the_quota_follows_depth_and_danger(depth, challenger, quota):
    assert {floors.quota(floor_of(Run("delve", depth, challenger), seed)) for seed in range(20)} == {quota}


def test_packs_lead_three_in_five_last_waves_from_the_fourth_floor():
    def led(depth):
        lasts = (floor_of(Run("delve", depth), seed).waves[-1] for seed in range(200))
        return sum(any(spawn.pack for spawn in wave.spawns) for wave in lasts)

    assert led(3) == 0
    assert 95 < led(4) < 145


@pytest.mark.parametrize("depth", [5, 14])
def test_a_floor_forks_into_a_scenario_that_plays_on_as_it_did(depth):
    setup = floor_of(Run("delve", depth), 0)._replace(party=giants(20, 60, 400))
    played = [(step.battle.copy(), Played(*step[1:])) for step in steps(CONTENT, setup, BOTS["quick"], 0)]
    for at in (0, len(played) - 3):
        positions, (_, *moves) = zip(*played[at:], strict=True)
        assert_reproduces(fork(positions[0], moves, CONTENT), positions, moves)


def opened(*spawns, content=CONTENT):
    setup = Setup("delve", "", "", giants(1, 10), (WaveSpec(spawns),), floor=Floor(1, 100))
    battle = TACTICS.blank(content, setup)
    TACTICS.start(battle, FLAT)
    return battle


def test_an_elite_has_twice_the_hp_and_its_affixes():
    wolf = Spawn("wolf", (1, 1))
    plain, elite = opened(wolf, wolf._replace(affixes=("hulking", "brutal", "vampiric"))).foes()
    assert (plain.hp, plain.sheet.stats.str) == (18, 20)
    assert (elite.hp, elite.sheet.stats.str, elite.sheet.perks.lifesteal) == (18 * 3, 27, 50)


@pytest.mark.parametrize(("own", "affixes"), [(60, ()), (10, ("vampiric",))])
def test_a_foes_perks_stop_where_a_heros_do(own, affixes):
    wolf = CONTENT.enemies["wolf"]._replace(passives=("lifesteal",))  # 50%, as is Vampiric.
    family = CONTENT.families[wolf.family]._replace(perks=Perks(lifesteal=own))
    content = CONTENT._replace(
        enemies={**CONTENT.enemies, wolf.id: wolf}, families={**CONTENT.families, family.id: family}
    )
    (foe,) = opened(Spawn("wolf", (1, 1), affixes=affixes), content=content).foes()
    assert foe.sheet.perks.lifesteal == 100


def test_what_a_boss_calls_neither_pads_the_quota_nor_holds_the_floor_open():
    battle = opened(Spawn("hollow_stag", (2, 1)))
    (boss,) = battle.foes()
    boss.hp //= 4
    TACTICS.apply(battle, Guard(), FLAT)
    first, second = battle.foes()[1:]
    damage.harm(Action(battle, FLAT), first, 9999, "test")
    assert floors.slain(battle) == (0, 0)
    damage.harm(Action(battle, FLAT), boss, 9999, "test")
    TACTICS.apply(battle, Guard(), FLAT)
    assert battle.phase == "victory"
    assert second.hp


@pytest.mark.parametrize("move", sorted(BOSS_MOVES))
def test_every_move_of_a_boss_hurts_a_party_that_stands_still(move):
    battle = opened(Spawn("hollow_stag", (2, 4)))
    (boss,) = battle.foes()
    boss.row = boss.row._replace(phases=(Phase(100, "", moves=("antler_rush", move)),))
    events = [event for _ in range(6) for event in TACTICS.apply(battle, Guard(), FLAT)]
    assert move in {event.cause for event in events if isinstance(event, Damaged)}


@pytest.mark.parametrize("biome", CONTENT.biomes.values(), ids=CONTENT.biomes)
def test_a_boss_hurts_only_on_tiles_that_it_marked_before_the_players_last_action(biome):
    setup = Setup("delve", "", "", giants(20, 45, 400), (WaveSpec((Spawn(biome.boss, (2, 1), 20),)),))
    setup = setup._replace(floor=Floor(17, 100))
    phases = CONTENT.enemies[biome.boss].phases
    hits, used = 0, set()
    for seed in range(4):
        shown = TACTICS.blank(CONTENT, setup)
        for step in steps(CONTENT, setup, BOTS["quick"], seed):
            bosses = [foe for foe in shown.foes() if foe.sheet.kind == biome.boss]
            ids = [boss.id for boss in bosses]
            marked = {tile for cast in shown.casts.values() if cast.owner in ids for tile in cast.line}
            caught = set()
            for event in step.events:
                if isinstance(event, AbilityResolved) and event.unit in ids:
                    caught = {key for key, unit in shown.units.items() if unit.cell in marked}
                elif isinstance(event, Damaged) and event.source in ids:
                    assert event.unit in caught
                    hits += 1
                elif isinstance(event, CastQueued) and event.unit in ids:
                    assert event.ability in {
                        move for each in phases[: bosses[0].phase] for move in each.moves
                    }
                    used.add(event.ability)
                fold(shown, [event])
    assert hits
    assert set(phases[0].moves) < used
