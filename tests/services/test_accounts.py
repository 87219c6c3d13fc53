import asyncio
import secrets
import sqlite3
import time
from contextlib import closing

import pytest

from gaiden_cli.client import Client
from gaiden_content import shipped
from gaiden_platform.ids import DAY_MS
from gaiden_platform.messages import CreateGuest, EraseAccount, Identify
from gaiden_platform.platform import connect
from gaiden_platform.settings import Settings
from gaiden_platform.shards import Shards
from gaiden_save import accounts as module
from gaiden_save.saves import Saves
from tests.conftest import embedded_game
from tests.services.plays import GUARD, launched, refusal


@pytest.fixture
def credentials():
    return {"name": f"Åsa <b> {secrets.token_hex(4)}", "password": "correct horse"}


@pytest.fixture
async def here(tmp_path):
    async with connect(Settings(data=str(tmp_path), session_days=1), "test") as platform:
        yield platform


@pytest.fixture
async def accounts(here):
    saves = Saves(here, shipped(), Shards("save", here.store.saves, here.bus, here.cache))
    return module.Accounts(here, saves, "")


async def test_a_guest_takes_a_name_and_carries_on_elsewhere(player, visitor, credentials):
    save = (await player.new_save())["save"]
    await player.call("PUT", "/api/me/settings", {"volume": 3})
    named = await player.call("POST", "/api/register", credentials)
    phone = await visitor()

    assert (
        await refusal(phone.call("POST", "/api/login", credentials | {"password": "x"})) == "wrong_password"
    )
    profile = await phone.call(
        "POST", "/api/login", credentials | {"name": f" {credentials['name'].upper()} "}
    )

    assert profile == named == await player.call("POST", "/api/register", credentials)
    assert (profile["name"], profile["settings"]) == (credentials["name"], {"volume": 3})
    assert (await phone.view(save))["save"] == save


async def test_a_name_is_free_and_printable_and_a_password_long(player, visitor, credentials):
    await player.call("POST", "/api/register", credentials)
    rival = await visitor()
    await rival.guest()

    for change, code in [
        ({"name": credentials["name"].lower()}, "name_taken"),
        ({"name": "nul\0here"}, "invalid"),
        ({"name": "x" * 25}, "invalid"),
        ({"password": "short"}, "invalid"),
    ]:
        assert await refusal(rival.call("POST", "/api/register", credentials | change)) == code
    assert await refusal(rival.call("POST", "/api/login", credentials | {"name": "a\0b"})) == "wrong_password"


async def test_logging_out_everywhere_ends_an_open_socket(player, visitor, credentials):
    _, match = await launched(player)
    await player.open(match)
    await player.call("POST", "/api/register", credentials)
    phone, tablet = await visitor(), await visitor()
    for device in (phone, tablet):
        await device.call("POST", "/api/login", credentials)

    await tablet.call("POST", "/api/logout")
    assert await refusal(tablet.call("GET", "/api/me")) == "unauthorized"
    await player.command(match, 0, GUARD)

    await phone.call("POST", "/api/logout?everywhere=true")
    assert await refusal(player.command(match, 1, GUARD)) == "unauthorized"
    assert await refusal(player.call("GET", "/api/me")) == "unauthorized"


async def test_an_export_has_the_history_and_no_password(player, credentials):
    save, match = await launched(player)
    await player.call("POST", "/api/register", credentials)

    export = await player.call("GET", "/api/me/export")

    (exported,) = export["saves"]
    assert (export["profile"]["name"], exported["now"]["save"]) == (credentials["name"], save)
    assert [entry["launched"] for entry in exported["history"]] == [None, match]
    assert "argon2" not in str(export)


async def test_deleting_an_account_erases_its_name(game, player, visitor, credentials):
    await player.new_save()
    await player.call("POST", "/api/register", credentials)

    await player.call("DELETE", "/api/me")

    assert await refusal((await visitor()).call("POST", "/api/login", credentials)) == "wrong_password"
    unique = credentials["name"].split()[-1].encode()
    assert not [file for file in game.folder.glob("data/gaiden.db*") if unique in file.read_bytes()]
    await player.guest()
    assert (await player.call("POST", "/api/register", credentials))["slots"] == [None] * 3


async def test_guessing_is_limited_and_sessions_expire(tmp_path, credentials):
    five_seconds = str(5 / 86_400)
    with embedded_game(tmp_path, GAIDEN_RATE_SCALE="1", GAIDEN_SESSION_DAYS=five_seconds) as game:
        async with Client(game.url) as player:
            await player.guest()
            codes = [await refusal(player.call("POST", "/api/login", credentials)) for _ in range(11)]
            await asyncio.sleep(5)

            assert codes == ["wrong_password"] * 10 + ["too_fast"]
            assert await refusal(player.call("GET", "/api/me")) == "unauthorized"


async def test_a_short_session_is_extended_by_use(accounts, monkeypatch):
    first = (await accounts.create_guest(CreateGuest("key", False))).expires
    monkeypatch.setattr(module, "now_ms", lambda: first - DAY_MS // 2)

    assert (await accounts.identify(Identify("key"))).expires == first + DAY_MS // 2


async def test_a_name_erased_during_a_backup_holds_up_no_writer_and_goes_with_the_sweep(
    here, accounts, tmp_path, monkeypatch
):
    def on_disk():
        return any(b"Forgettable" in file.read_bytes() for file in tmp_path.glob("gaiden.db*"))

    monkeypatch.setattr(module, "SCRUB_PAUSE_S", 0)
    database, account = here.store.database, (await accounts.create_guest(CreateGuest("key", False))).account
    database.execute("UPDATE accounts SET name = 'Forgettable'")
    with closing(sqlite3.connect(tmp_path / "gaiden.db")) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM accounts").fetchall()
        await accounts.erase(EraseAccount(account))
        began = time.monotonic()
        database.scrub()
        assert time.monotonic() - began < 5  # SQLite's patience with a reader.
    assert on_disk()

    await accounts.sweep()

    assert not on_disk()
    assert database.execute("PRAGMA busy_timeout")[0][0] == 5000


async def test_erasing_a_guest_scrubs_nothing(here, accounts, monkeypatch):
    monkeypatch.setattr(here.store.database, "scrub", None)
    account = (await accounts.create_guest(CreateGuest("key", False))).account

    assert await accounts.erase(EraseAccount(account)) == ["key"]
