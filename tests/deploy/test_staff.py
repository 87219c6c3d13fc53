"""Staff find, read, give and ban, and each is on the record."""

import asyncio
import json
from dataclasses import replace

import pytest

from gaiden_cli.client import Client
from gaiden_cli.load import Bot, Tally
from gaiden_engine.core.ruleset import Refused
from tests.deploy.conftest import PASSWORD, register
from tests.deploy.kit import commands, shell
from tests.resending import say_async


@pytest.fixture
async def mod(game):
    async with Client(game.url) as client:
        client.profile = await register(client, "Mod")
        game.json("staff", "grant", client.profile["name"])
        yield client


def about(player):
    return f"/api/staff/players/{player.profile['account']}"


def gift(id, item, amount=1, slot=0):
    return {"id": id, "slot": slot, "item": item, "amount": amount, "reason": "Lost in an outage"}


async def code_of(call):
    with pytest.raises(Refused) as refused:
        await call
    return refused.value.code


async def test_the_runbooks_commands_help_and_ban_a_player_on_the_record(game, ada, tmp_path):
    async with Client(game.url) as client:
        staff = (await register(client, "Grace"))["name"]
    name, account = ada.profile["name"], ada.profile["account"]
    lines = [
        line.replace("Grace", f"'{staff}'").replace("Ada", f"'{name}'")
        for line in commands("Help or ban a player")
    ]
    lines = [line.replace("https://gaiden.example.com", game.url) for line in lines]

    printed = shell([*lines, "gaiden player record --json --last 20"], tmp_path, game.env)

    record = [each for each in json.loads(printed.splitlines()[-1])[::-1] if each["staff"] == staff]
    deeds = [(each["action"], each["outcome"]) for each in record if each["action"] not in ("find", "look")]
    assert deeds == [("ledger", "done"), ("give", "done"), ("ban", "done"), ("unban", "done")]
    assert record[0]["action"] == "find" and record[0]["detail"] == account
    assert f"Gave 3 healing_potion to {name}." in printed and "+200" in printed


async def test_a_gift_in_mid_battle_is_given_once_and_the_books_still_balance(game, ada, mod):
    save = ada.save["save"]
    match = (await ada.order(save, ada.save["version"], {"type": "launch"}))["match"]

    await asyncio.gather(*(mod.call("POST", f"{about(ada)}/gifts", gift("a", "gold", 500)) for _ in range(4)))
    await mod.call("POST", f"{about(ada)}/gifts", gift("b", "Iron Sword", 2))
    assert (await ada.view(save))["state"]["gold"] == 200 + 500
    await Bot(ada, Tally(), seed=1).fight(match)
    await ada.view(save)

    given = [("gold", 500), ("iron_sword", 1), ("iron_sword", 1)]
    ledger = await mod.call("GET", f"{about(ada)}/ledger")
    assert [
        (line["asset"], line["amount"]) for line in ledger["lines"][::-1] if line["reason"] == "gift"
    ] == given
    assert ledger["balances"]["gold"] == sum(
        line["amount"] for line in ledger["lines"] if line["asset"] == "gold"
    )
    rows = game.json(
        "query", f"SELECT asset, amount FROM ledger WHERE save = '{save}' AND reason = 'gift' ORDER BY 1"
    )
    assert [(row["asset"], row["amount"]) for row in rows] == given
    problems = game.run("audit", "--json").json["problems"]  # Other tests' saves share the store.
    assert [problem for problem in problems if save in problem or match in problem] == []


async def test_a_long_ledger_comes_in_pages_that_miss_nothing(game, ada, mod):
    for number in range(1, 56):
        await mod.call("POST", f"{about(ada)}/gifts", gift(f"n{number}", "gold", number))
    token = game.json("staff", "token", mod.profile["name"])["token"]
    desk = replace(game, env={"GAIDEN_URL": game.url, "GAIDEN_TOKEN": token})

    lines = desk.json("player", "ledger", ada.save["save"])["lines"]

    assert [line["amount"] for line in lines if line["asset"] == "gold"] == [200, *range(1, 56)]


async def test_what_cannot_be_done_is_refused_and_changes_nothing(ada, mod):
    await mod.call("POST", f"{about(ada)}/gifts", gift("used", "gold"))
    before = await ada.view(ada.save["save"])
    wrong = [
        (gift("a", "moon"), "unknown"),
        (gift("b", "healing_potion", 1000), "no_room"),
        (gift("c", "gold", -5), "invalid"),
        (gift("d", "gold", slot=2), "not_found"),
        (gift("e", "gold") | {"reason": " "}, "invalid"),
        (gift("f", "gold\0"), "invalid"),
        (gift("used", "gold", 2), "invalid"),
    ]

    for body, code in wrong:
        assert await code_of(mod.call("POST", f"{about(ada)}/gifts", body)) == code
    assert await code_of(ada.call("POST", f"{about(ada)}/gifts", gift("g", "gold"))) == "forbidden"
    assert await code_of(ada.order(before["save"], before["version"], {"type": "gift"})) == "invalid"
    ban = {"id": "h", "banned": True, "reason": "A slip"}
    assert await code_of(mod.call("POST", f"{about(mod)}/ban", ban)) == "is_staff"

    assert await ada.view(ada.save["save"]) == before
    outcomes = {each["outcome"] for each in (await mod.call("GET", about(ada)))["record"]}
    assert outcomes == {"done", "unknown", "no_room"}
    await mod.call("POST", f"{about(ada)}/gifts", gift("a", "gold"))  # A refusal does not use up its id.


async def test_a_player_is_found_by_name_save_or_match_and_wildcards_are_text(ada, mod):
    match = (await ada.order(ada.save["save"], ada.save["version"], {"type": "launch"}))["match"]

    async def found(text):
        return [player["account"] for player in await mod.call("POST", "/api/staff/players", {"text": text})]

    for text in (ada.profile["name"][2:].upper(), ada.profile["account"], ada.save["save"], match):
        assert await found(text) == [ada.profile["account"]]
    assert await found(ada.profile["name"].replace(" ", "_")) == await found("Ada%") == []


async def test_a_ban_ends_sessions_and_idle_sockets_until_it_is_lifted(game, ada, mod):
    credentials = {"name": ada.profile["name"], "password": PASSWORD}
    match = (await ada.order(ada.save["save"], ada.save["version"], {"type": "launch"}))["match"]
    socket = await ada.http.ws_connect(f"{game.url}/ws")
    assert (await say_async(socket, type="open", match=match, since=0))["type"] == "opened"

    await mod.call("POST", f"{about(ada)}/ban", {"id": "a", "banned": True, "reason": "Abuse"})

    assert (await socket.receive_json())["code"] == "unauthorized"
    await socket.receive()
    assert socket.closed
    assert await code_of(ada.call("GET", "/api/me")) == "unauthorized"
    assert await code_of(ada.call("POST", "/api/login", credentials)) == "banned"

    await mod.call("POST", f"{about(ada)}/ban", {"id": "b", "banned": False, "reason": "Appeal"})
    await mod.call(
        "POST", f"{about(ada)}/ban", {"id": "a", "banned": True, "reason": "Abuse"}
    )  # A late twin.

    assert await code_of(ada.call("GET", "/api/me")) == "unauthorized"
    await ada.call("POST", "/api/login", credentials)
    assert (await ada.view(ada.save["save"]))["match"] == match
