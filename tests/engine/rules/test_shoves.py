"""Movement that abilities cause: knockback, pull, swap, step back and teleport."""

import pytest

from tests.engine.rules.kit import battle_from, board, caster, skill

BASHER = caster("shield_bash")  # A blow of 12, and two tiles.


@pytest.mark.parametrize(
    ("before", "after", "lost"),
    [
        ("A x . . .", "A . . x .", 12),
        ("A x . #", "A . x #", 12 + 18 + 12),
        (". . . . A x", ". . . . A x", 12 + 18 + 12),
        ("A x * . .", "A . . x *", 12),
        ("A x * #", "A x * #", 12 + 8 + 6),
    ],
)
def test_knockback_slides_a_foe_slams_it_into_stone_or_pushes_the_amplifier(before, after, lost):
    fight = battle_from(before, A=BASHER).use("A", "x")

    assert (fight.board, fight.lost("x")) == (board(after), lost)


@pytest.mark.parametrize(("other", "lost"), [("y", 14), ("B", 0)])
def test_a_crash_also_hurts_the_foe_that_is_run_into_but_never_a_hero(other, lost):
    fight = battle_from(f"A x . {other}", A=BASHER).use("A", "x")

    assert (fight.at("x"), fight.lost("x" + other)) == ((2, 0), (12 + 14, lost))


def test_a_slam_adds_the_damage_dealt_and_pushes_no_icon():
    fight = battle_from("A x #", A=caster("shield_bash", str=20), x={"ip": 900}).use("A", "x")

    assert fight.saw("damaged", "amount") == [15, 18 + 15]  # 12 × 1.28 = 15.4.
    assert fight.saw("pushed_back") == ["x"]


def test_a_blow_that_a_plate_takes_adds_nothing_to_a_slam():
    fight = battle_from("A x #", A=BASHER, x={"plate": 30}).use("A", "x")

    assert (fight["x"].plate, fight.lost("x")) == (30 - 12, 18)


def test_a_pickup_behind_the_amplifier_is_a_wall():
    fight = battle_from("A x * .", A=BASHER, pickups={(3, 0): "mana_shard"}).use("A", "x")

    assert (fight.board, fight.lost("x")) == (board("A x *"), 12 + 14)


@pytest.mark.parametrize("effect", [{"knockback": 1}, {"pull": 1}, {"swap": True}])
@pytest.mark.parametrize("foe", [{"class": "gravestone"}, {"segments": 1}, None])
def test_remains_snakes_and_large_foes_will_not_budge(effect, foe):
    fight = battle_from("A . x" if foe else "A . x x\n. . x x", A=caster(skill(**effect)), x=foe or {})

    assert (fight.use("A", "x").at("x"), fight.saw("noted", "note")) == ((2, 0), ["wont_budge"])


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("A . . . . x", "A . x"),
        ("A . . x", "A x"),
        ("A . # . x", "A . # x"),
        ("A . * . x", "A . * x"),
        ("A . y . x", "A . y x"),
    ],
)
def test_a_pull_stops_beside_its_user_or_before_anything_in_the_way(before, after):
    assert battle_from(before, A=caster("grappling_hook")).use("A", "x").board == board(after)


def test_a_pull_follows_the_longer_axis():
    drawing = """
        A .
        . .
        . .
        . x
    """

    assert battle_from(drawing, A=caster(skill(pull=2))).use("A", "x").at("x") == (1, 1)


def test_a_user_who_has_just_fallen_pulls_nobody():
    drawing = """
        x . B
        A . .
        y . .
    """
    fight = battle_from(drawing, A=caster("undertow", hp=1), x={"hp": 1, "death_burst": 5}).use("A", "x")

    assert (fight.hp("A"), fight.at("y")) == (0, (0, 2))


def test_a_pulled_hero_springs_a_trap():
    fight = battle_from("A . B x", A=caster(skill(filter="ally", pull=1)), traps={(1, 0): "caltrops"})

    assert fight.use("A", "B").lost("B") == 8


def test_a_swap_trades_tiles_and_forms_no_pincer():
    fight = battle_from("B y x . A", A=caster(skill(swap=True))).use("A", "x")

    assert (fight.board, fight.lost("xy")) == (board("B y A . x"), (0, 0))


@pytest.mark.parametrize(
    ("before", "traps", "after"),
    [
        ("x A . . . y", {}, "x . . A . y"),
        ("x A . B", {}, "x . A B"),
        ("x A . .", {(3, 0): "caltrops"}, "x . A"),
        ("A x", {}, "A x"),
    ],
)
def test_a_step_back_goes_straight_away_from_the_nearest_foe_over_free_tiles(before, traps, after):
    assert battle_from(before, A=caster("disengage"), traps=traps).use("A").board == board(after)


def test_a_teleport_collects_a_pickup_and_closes_a_pincer():
    fight = battle_from("B x . . A", A={"bar": ["teleport"]}, pickups={(2, 0): "mana_shard"})

    assert (fight.use("A", (2, 0)).lost("x"), fight.battle.orbs) == (14, 7)


def test_a_teleport_that_hastens_does_so_as_it_lands():
    assert battle_from("A . x", A=caster("fade_step")).use("A", (5, 5)).saw("hastened") == ["A"]
