import asyncio

from gaiden_content import shipped
from gaiden_engine.core.ruleset import fold
from gaiden_engine.tactics.ruleset import TACTICS
from tests.services.plays import GUARD, LAUNCH, fight, launched, refusal, restart


async def test_a_confirmed_command_is_the_next_record(player):
    _, match = await launched(player)

    confirmed = await player.command(match, 0, GUARD, id="first")

    opening, guarded = (await player.open(match))["records"]
    assert (opening["version"], opening["command"]) == (0, None)
    assert (guarded["version"], guarded["id"], guarded["command"]) == (1, "first", GUARD)
    assert (guarded["seed"], guarded["checksum"]) == (confirmed["seed"], confirmed["checksum"])
    assert (await player.open(match, since=1))["records"] == [guarded]
    assert (await player.open(match, since=2))["records"] == []


async def test_the_same_id_gets_the_same_answer_even_after_a_crash(game, player):
    _, match = await launched(player)
    first = await player.command(match, 0, GUARD, id="once")
    await player.command(match, 1, GUARD)

    assert await player.command(match, 0, GUARD, id="once") == first
    restart(game, "battle")
    assert await player.command(match, 0, GUARD, id="once") == first
    assert await player.command(match, 2, GUARD, id="once") == first
    assert len((await player.open(match))["records"]) == 3
    await fight(player, match)


async def test_a_refused_command_leaves_no_record(player):
    _, match = await launched(player)
    await player.command(match, 0, GUARD)

    assert await refusal(player.command(match, 0, GUARD)) == "stale"
    assert await refusal(player.command(match, 5, GUARD)) == "stale"
    assert await refusal(player.command(match, 1, {"type": "win"})) == "invalid"
    assert await refusal(player.command(match, 1, {"type": "guard", "times": 10**30})) == "invalid"
    assert len((await player.open(match))["records"]) == 2


async def test_a_number_too_large_to_store_is_invalid_and_changes_nothing(player):
    _, match = await launched(player)
    opened = await player.open(match)
    battle = fold(
        TACTICS.blank(shipped().content, opened["setup"]),
        TACTICS.events.unpack(opened["records"][0]["events"]),
    )
    hero = next(hero for hero in battle.heroes() if hero.cell >= 6 and not battle.board[hero.cell - 6])
    drag = {"type": "move", "unit": hero.id, "path": [hero.cell - 6]}

    assert await refusal(player.command(match, 0, drag | {"ms_left": 2**70})) == "invalid"

    assert (await player.command(match, 0, drag))["version"] == 1


async def test_of_two_tabs_one_moves_and_the_other_is_told(player, visitor):
    _, match = await launched(player)
    other_tab = await visitor()
    other_tab.http.cookie_jar.update_cookies({cookie.key: cookie.value for cookie in player.http.cookie_jar})
    tabs = (player, other_tab)
    for tab in tabs:
        await tab.open(match)

    answers = await asyncio.gather(*(tab.command(match, 0, GUARD) for tab in tabs), return_exceptions=True)

    (loser,) = (tab for tab, answer in zip(tabs, answers, strict=True) if isinstance(answer, Exception))
    while not loser.news:
        await loser.open(match)
    assert [news["record"] for news in loser.news] == (await player.open(match))["records"][1:]


async def test_nobody_reaches_another_players_match_or_save(player, visitor):
    save, match = await launched(player)
    stranger = await visitor()
    await stranger.guest()

    assert await refusal(stranger.open(match)) == "not_found"
    assert await refusal(stranger.command(match, 0, GUARD)) == "not_found"
    assert await refusal(stranger.view(save)) == "not_found"
    assert await refusal(stranger.order(save, 1, LAUNCH)) == "not_found"
    assert await refusal(stranger.call("DELETE", f"/api/saves/{save}")) == "not_found"
    assert await refusal((await visitor()).open(match)) == "unauthorized"
