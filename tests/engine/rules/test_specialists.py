"""Each specialist's threat, and its counters."""

import pytest

from gaiden_engine.bots import BOTS
from gaiden_engine.core.dice import FLAT
from gaiden_engine.core.ruleset import Play
from gaiden_engine.tactics import floors
from gaiden_engine.tactics.packs import bolts, lances, shields
from gaiden_engine.tactics.ruleset import TACTICS
from gaiden_engine.tactics.state import GRID
from tests.engine.rules.kit import CONTENT, FULL, READY, Loaded, battle_from, caster, enemy, skill, spell

KEEPER = {"specialty": "tether", "brain": "keeper", "move": 0, "pack": "p"}
WARD = {"pack": "p", "vit": 50}
PIERCER = {"specialty": "lance", "charge": "piercing_lance", "ip": READY}
BULWARK = {"specialty": "shield", "facing": "W"}
BEAST = {"specialty": "split", "splits": "grunt", "hp": 1, "pack": "p"}
TRACER = {"specialty": "tracer", "brain": "gunner", "move": 0, "ip": READY, "spd": 1}
SMITER = caster(skill(damage=100))
IN_THE_ZONE = {"ip": 700}


def tethered(fight, keeper="k"):
    letters = {key: letter for letter, key in fight.run.ids.items()}
    return "".join(letters[key] for key in fight[keeper].tethers)


def test_a_tether_turns_a_hit_of_100_into_70():
    assert battle_from("k x . A", k=KEEPER, x=WARD, A=SMITER).use("A", "x").lost("x") == 70


@pytest.mark.parametrize(
    ("drawing", "others", "bound"),
    [
        ("k x y z . A", {}, "xy"),
        ("k . . x y A", {}, "x"),
        ("k # x\ny\nA", {}, "y"),
        ("k x y . A", {"x": {"tags": ["boss"]}}, "y"),
        ("k x y . A", {"x": KEEPER | {"pack": "q"}}, "y"),
    ],
)
def test_a_keeper_binds_the_two_nearest_in_sight_within_three_but_no_boss_or_keeper(drawing, others, bound):
    assert tethered(battle_from(drawing, k=KEEPER, **others)) == bound


def test_a_keeper_does_not_shelter_itself_and_two_do_not_stack():
    fight = battle_from("k x j . A", k=KEEPER | WARD, j=KEEPER | {"pack": "q"}, x=WARD, A=SMITER)

    assert fight.use("A", "x").use("A", "k").lost("xk") == (70, 100)


@pytest.mark.parametrize(("protection", "lost"), [(85, 70), (50, 50)])
def test_of_a_tether_and_protection_the_stronger_applies(protection, lost):
    row = {
        "id": "protection",
        "name": "P",
        "harmful": False,
        "lasts": 1,
        "unit": "turns",
        "taken": protection,
    }
    ward = WARD | {"buffs": ["protection"]}
    fight = battle_from("k x . A", k=KEEPER, x=ward, A=SMITER, rows={"buffs": [row]})

    assert fight.use("A", "x").lost("x") == lost


@pytest.mark.parametrize(("keeper", "blow"), [({}, 4), ({"hp": 1}, 7), (IN_THE_ZONE, 7)])
def test_killing_or_stunning_a_keeper_ends_its_tethers_before_the_very_next_hit(keeper, blow):
    fight = battle_from(". k x B\nA", k=KEEPER | keeper, x={"pack": "p"}).drag("A", "N")

    assert fight.lost("x") == 2 * blow
    assert tethered(fight) == ("" if keeper else "x")


@pytest.mark.parametrize(("drawing", "path"), [("k . . x A", "W"), ("k . x\n. # A", "N")])
def test_dragging_a_ward_out_of_range_or_sight_breaks_its_tether(drawing, path):
    fight = battle_from(drawing, k=KEEPER, x=WARD, A=SMITER)
    assert tethered(fight) == "x"

    assert fight.drag("A", path).use("A", "x").lost("x") == 100


def test_a_keeper_binds_again_on_its_turn_and_never_strikes():
    fight = battle_from("x k A\n. . B", k=KEEPER | IN_THE_ZONE, x=WARD, A=caster(skill(damage=1)))
    assert tethered(fight.use("A", "k")) == ""

    assert tethered(fight.wait()) == "x"
    assert fight.lost("A") == 0


def test_a_keeper_closes_on_a_lone_hero_and_still_never_strikes():
    fight = battle_from("A . k . x", k=KEEPER | {"move": 1, "ip": READY}, x=WARD).wait()

    assert (fight.at("k"), tethered(fight), fight.lost("A")) == ((1, 0), "x", 0)


def test_a_keeper_supports_no_pincer():
    soldier = {"tags": ["humanoid"]}
    fight = battle_from("x A y\nk", x=soldier | {"ip": READY}, y=soldier, k=KEEPER).wait()

    assert fight.saw("pincer_formed", "supporters") == [""]


def test_tethers_hold_through_grace_and_drop_when_the_pack_advances():
    slow = {"spd": 1}
    fight = battle_from(". . . . k x\nA\n. #", k=KEEPER | slow, x=WARD | slow).drag("A", "S").wait()

    assert (tethered(fight), tethered(fight.wait())) == ("x", "")


@pytest.mark.parametrize("ip", [READY, 780])  # Its turn comes on the first tick of an action, or the last.
def test_a_locked_line_waits_one_action_and_hits_only_the_first_hero_on_it(ip):
    fight = battle_from("x y . A B", x=PIERCER | {"ip": ip}).wait()
    (cast,) = fight.battle.casts.values()
    assert (cast.line, fight.lost("AB")) == ((1, 2, 3, 4, 5), (0, 0))

    assert fight.wait().lost("yAB") == (0, 20, 0)


def test_a_line_s_victim_follows_a_drag_that_has_not_been_dropped():
    fight = battle_from("x . A B\n.", x=PIERCER).guard()
    (cast,) = fight.battle.casts.values()
    aside = {fight["A"].id: GRID.cell(2, 1)}

    assert [lances.victim(fight.battle, cast, slid) for slid in ({}, aside)] == [fight["A"], fight["B"]]


def test_guarding_hands_back_control_before_the_shot():
    fight = battle_from("x . A", x=PIERCER).guard()

    assert (len(fight.battle.casts), fight.lost("A")) == (1, 0)


def test_a_hero_steps_off_a_line_which_does_not_follow():
    fight = battle_from("x . . A", x=PIERCER).wait().drag("A", "S")

    assert (fight.lost("A"), fight.saw("noted", "note")) == (0, ["dodged"])


def test_another_hero_can_take_the_shot():
    assert battle_from("x . . A\n. . B", x=PIERCER).wait().drag("B", "N").lost("AB") == (0, 20)


def test_stone_stops_a_line():
    assert battle_from("x . A # B", x=PIERCER).wait().drag("A", "S").lost("AB") == (0, 0)
    assert battle_from("x # A\n. B", x=PIERCER).wait().battle.casts == {}


@pytest.mark.parametrize("blow", [skill(damage=1), skill(buff="sleep")])
def test_a_stun_cancels_the_shot(blow):
    fight = battle_from("x . . A", x=PIERCER | {"spd": 25}, A=caster(blow)).wait()

    assert (fight.use("A", "x").saw("cast_cancelled"), fight.lost("A")) == (["x"], 0)


def test_shoving_a_piercer_spoils_its_aim():
    fight = battle_from("x . . A\n. B", x=PIERCER).wait().drag("B", "W N")

    assert (fight.saw("cast_cancelled"), fight.lost("A")) == (["x"], 0)


@pytest.mark.parametrize(
    ("drawing", "locked"), [("x . A . y", ["A"]), ("x . A . y\n.\n. . . . B", ["A", "B"])]
)
def test_only_one_piercer_charges_at_each_hero(drawing, locked):
    assert battle_from(drawing, x=PIERCER, y=PIERCER).wait().saw("cast_queued", "target") == locked


def test_a_piercer_walks_to_a_line_and_locks_it_in_one_turn():
    fight = battle_from("x\n. . . A\n. . . . . B", x=PIERCER | {"brain": "sniper"}).wait()

    assert (fight.at("x"), fight.saw("cast_queued", "target")) == ((0, 1), ["A"])


def test_greedy_steps_off_a_locked_line():
    fight = battle_from("x . . A . .\n.\n. . . . . B", x=PIERCER | {"level": 3, "vit": 99}).wait()
    assert lances.locked(fight.battle)

    TACTICS.apply(fight.battle, BOTS["greedy"](fight.battle, FLAT), FLAT)

    assert fight.lost("AB") == (0, 0)


FRONT_AND_BACK = ". x B\nA"


def test_a_strike_from_the_front_hits_the_generator_and_one_from_behind_the_body():
    fight = battle_from(FRONT_AND_BACK, x=BULWARK).drag("A", "N")

    assert (fight["x"].generator, fight.lost("x")) == (40 - 7, 7)


def test_a_pincer_on_its_flanks_lands_whole():
    fight = battle_from("A .\n. x\n. B", x=BULWARK).drag("A", "E")

    assert (fight["x"].generator, fight.lost("x")) == (40, 14)


@pytest.mark.parametrize(
    ("tile", "covered"),
    [((2, 3), True), ((2, 4), True), ((1, 6), True), ((2, 5), False), ((3, 4), False), ((4, 3), False)],
)
def test_the_front_is_sixty_degrees_to_either_side(tile, covered):
    """From (3, 3) facing west these lie at 0°, 45°, 56°, 63°, 90° and 180°."""
    bulwark = battle_from(".\n.\n.\nA . . x", x=BULWARK)["x"]

    assert shields.covers(bulwark, GRID.cell(*tile)) is covered


@pytest.mark.parametrize(("strength", "left"), [(39, 1), (40, 0), (90, 0)])
def test_the_generator_breaks_at_40_and_passes_nothing_on(strength, left):
    fight = battle_from(FRONT_AND_BACK, x=BULWARK | {"vit": 9}, A={"str": strength}).drag("A", "N")

    assert (fight["x"].generator, fight.saw("damaged", "source")) == (left, ["B"])


def test_a_critical_does_no_more_to_the_generator():
    fight = battle_from(FRONT_AND_BACK, x=BULWARK | {"vit": 5}, A={"str": 30})

    assert fight.drag("A", "N", Loaded(strikes=["critical"]))["x"].generator == 10


def test_a_broken_shield_is_open_for_40_ticks_and_then_restored_whole():
    fight = battle_from(FRONT_AND_BACK, x=BULWARK | {"vit": 99, "spd": 1}, A={"str": 99}).drag("A", "N")
    assert fight["x"].generator == 0

    fight.drag("A", "S N")
    assert fight.saw("damaged", "source") == ["B", "A", "B"]
    assert (fight.battle.clock, fight.saw("generator_restored", "generator")) == (40, [40])


def test_breaking_the_generator_costs_a_bulwark_its_wind_up():
    fight = battle_from(FRONT_AND_BACK, x=BULWARK | {"ip": 950}, A={"str": 60}).drag("A", "N")

    assert fight.saw("pushed_back", "ip")[0] == 650


@pytest.mark.parametrize("ability", [spell(damage=10), skill(damage=10)])
def test_abilities_go_round_a_shield(ability):
    assert battle_from("A x", x=BULWARK, A=caster(ability)).use("A", "x").lost("x") == 10


def test_a_stun_from_behind_opens_the_shield_to_the_front():
    fight = battle_from("A x .\n. . B", x=BULWARK | IN_THE_ZONE).drag("B", "N")

    assert (fight["x"].generator, fight.lost("x")) == (40, 14)


def test_a_bulwark_turns_only_at_the_end_of_its_turn():
    fight = battle_from("A . x", x=BULWARK | IN_THE_ZONE).drag("A", "S E E")

    assert "NESW"[fight["x"].facing] == "W"
    assert "NESW"[fight.wait()["x"].facing] == "S"


def test_greedy_flanks_a_bulwark():
    fight = battle_from(". . C\n. A x\n.\n. . . . B", x=BULWARK)

    TACTICS.apply(fight.battle, BOTS["greedy"](fight.battle, FLAT), FLAT)

    assert {fight.at(hero) for hero in "ABC"} >= {(2, 0), (2, 2)}
    assert fight.lost("x") >= 14


def children(fight):
    return [unit for unit in fight.battle.foes() if unit.sheet.kind == "grunt"]


def test_a_splinterbeast_leaves_two_children_of_its_level_and_pack_which_pay_nothing():
    fight = battle_from(". x . A", x=BEAST | {"level": 4}, A=caster(skill(damage=999, shape="enemies")))

    fight.use("A")
    assert [(child.sheet.level, child.pack, child.hp) for child in children(fight)] == [
        (4, "p", FULL + 3)
    ] * 2
    paid = fight.battle.xp, fight.battle.gold

    fight.use("A", dice=Loaded(24))  # The chance of a pickup.
    assert (fight.battle.phase, fight.battle.kills, fight.pickups()) == ("victory", {"foe_x": 1}, [])
    assert (fight.battle.xp, fight.battle.gold) == paid
    assert "grunt" in fight.battle.seen


def test_a_child_never_splits_whatever_its_class():
    rows = {"enemies": [enemy("chip", splits="chip")]}
    fight = battle_from(
        "x . A", x=BEAST | {"splits": "chip"}, A=caster(skill(damage=999, shape="enemies")), rows=rows
    )

    assert fight.use("A").use("A").battle.phase == "victory"


def test_hemming_a_splinterbeast_in_leaves_room_for_only_one_child():
    fight = battle_from(". x B\nA C", x=BEAST).drag("A", "N").wait()

    assert [GRID.xy[child.cell] for child in children(fight)] == [(1, 0)]


def test_a_splinterbeast_that_dies_of_poison_splits_too():
    assert len(children(battle_from(". x . A", x=BEAST | {"buffs": ["poisoned"]}).wait())) == 2


def flight(fight):
    return [GRID.xy[cell] for cell in fight.saw("bolt_moved", "to")]


LANE = ". . x\n.\n.\n.\n.\n. . A"


def test_a_bolt_weaves_a_tile_every_ten_ticks_and_hits_once():
    fight = battle_from(LANE, x=TRACER).wait()  # Fired on tick 1.
    shown = bolts.course(fight.battle, bolts.in_flight(fight.battle)[0])

    assert [len(flight(fight.wait())) for _ in range(3)] == [3, 5, 5]
    assert flight(fight) == [(3, 1), (2, 2), (1, 3), (2, 4), (2, 5)]
    assert [GRID.xy[cell] for cell in shown] == flight(fight)[1:]
    assert (fight.lost("A"), fight.battle.bolts) == (4, ())  # 6 × 0.7 = 4.2.


def test_an_elites_bolt_does_9():
    fight = battle_from(LANE, x=TRACER)
    plain = next(key for key, affix in CONTENT.elite_affixes.items() if not affix.perks.starts_with)
    floors.mark(Play(fight.battle, FLAT), fight["x"], (plain,))

    assert fight.wait(3).lost("A") == 9


def test_a_bolt_grows_with_its_shooters_level_and_guard_softens_it():
    fight = battle_from(LANE, x=TRACER | {"level": 13}).wait(2)
    assert bolts.in_flight(fight.battle)[0].damage == 42  # 4.2 × (1 + 0.75 × 12).

    assert fight.guard().saw("damaged", "amount") == [36]


def test_a_bolt_follows_its_hero():
    fight = battle_from(LANE, x=TRACER).wait().drag("A", "E E E").wait()

    assert (flight(fight)[-1], fight.lost("A")) == ((5, 5), 4)


def test_stone_stops_a_bolt():
    fight = battle_from(". . x\n.\n.\n.\n# #\n. . A", x=TRACER).wait().drag("A", "W W").wait()

    assert (fight.saw("bolt_ended", "why"), fight.lost("A")) == (["block"], 0)


@pytest.mark.parametrize("path", ["W W", "W N"])  # Into its course, or onto the bolt itself.
def test_a_bolt_hits_the_first_hero_in_its_way(path):
    drawing = ". . x\n.\n. . . . B\n.\n.\n. . A"
    fight = battle_from(drawing, x=TRACER | {"targeting": "weakest"}, A={"hp": 50}).wait().drag("B", path)

    assert (fight.saw("damaged"), fight.battle.bolts) == (["B"], ())


def test_a_bolt_flies_over_foes():
    fight = battle_from(". . x\n. . . y\n. . A", x=TRACER).wait(2)

    assert (flight(fight), fight.lost("yA")) == ([(3, 1), (2, 2)], (0, 4))


def test_a_bolt_can_be_outrun():
    fight = battle_from(LANE, x=TRACER).wait(2).drag("A", "E E E N N N N N").drag("A", "S S S S S S S").wait()

    assert (len(flight(fight)), fight.saw("bolt_ended", "why"), fight.lost("A")) == (8, ["spent"], 0)


def test_a_bolt_outlives_its_shooter():
    fight = battle_from(LANE + " . . y", x=TRACER, A=SMITER).wait().use("A", "x").wait()

    assert (fight.hp("x"), fight.saw("damaged")) == (0, ["x", "A"])


def test_a_tracer_holds_its_fire_with_a_hero_at_its_muzzle():
    assert battle_from("x\n. A . . B", x=TRACER).wait().battle.bolts == ()
