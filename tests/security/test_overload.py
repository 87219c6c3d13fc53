"""Past each bound the answer is `busy`, while the work ahead of it is still held up."""

import asyncio
import threading
from contextlib import asynccontextmanager

import pytest

from gaiden_battle import service as battle
from gaiden_content import shipped
from gaiden_engine.core.ruleset import Refused
from gaiden_engine.elements.ruleset import ELEMENTS
from gaiden_engine.rulesets import RULESETS
from gaiden_platform.cache import MOST_KEYS, MemoryCache
from gaiden_platform.formats import Launch
from gaiden_platform.ids import new_id
from gaiden_platform.journal import MOST_IN_A_COMMIT, Journal
from gaiden_platform.messages import EnsureMatch, PlayCommand, Request, Watcher
from gaiden_platform.nats_bus import MOST_IN_FLIGHT
from gaiden_platform.platform import connect
from gaiden_platform.settings import Settings
from gaiden_platform.shards import Shards
from gaiden_platform.store.database import MOST_WAITING, Pending
from gaiden_platform.store.editions import Editions
from gaiden_save.accounts import MOST_HASHES_WAITING, Passwords
from tests.services.plays import refusal


class Unheard(Request[None]):
    service = "nobody"


@pytest.fixture
def urls(cluster):
    return {name: cluster.env[f"GAIDEN_{name.upper()}"] for name in ("nats_url", "redis_url", "postgres_url")}


@asynccontextmanager
async def journal_in(folder, **settings):
    async def load(key):
        return None

    async with connect(Settings(data=str(folder), **settings), "test") as here:
        journal = Journal(Shards("battle", here.store.matches, here.bus, here.cache), load, here.settings)
        async with journal.running():
            yield journal


def begin(journal, key):
    return journal.append(key, "stream", Pending(key, 0, "test", b""), "stored")


async def test_a_full_commit_turns_the_next_record_away_and_stores_the_rest(tmp_path):
    async with journal_in(tmp_path) as journal:
        answers = [begin(journal, new_id()) for _ in range(MOST_IN_A_COMMIT)]

        with pytest.raises(Refused, match="busy"):
            begin(journal, new_id())
        assert set(await asyncio.gather(*answers)) == {"stored"}


async def test_a_lone_player_waits_for_no_company_even_at_a_launch(tmp_path):
    async with journal_in(tmp_path, commit_ms=1e9) as journal:
        for key in (new_id(), new_id()):
            assert await begin(journal, key) == "stored"
            assert await journal.append(key, "stream", Pending(key, 1, "test", b""), "moved") == "moved"


async def test_a_replica_keeps_only_its_newest_streams_in_memory(tmp_path):
    keys = [new_id() for _ in range(5)]
    async with journal_in(tmp_path, resident=3) as journal:
        await asyncio.gather(*(begin(journal, key) for key in keys))

        assert [key for key in keys if journal.ready(key)] == keys[-3:]


async def test_a_match_takes_only_so_many_commands(tmp_path, monkeypatch):
    monkeypatch.setattr(battle, "MOST_COMMANDS", 2)
    match, account, tab = new_id(), new_id(), Watcher("test", 1)
    setup = ELEMENTS.arrange(shipped().content, [{}])
    async with connect(Settings(data=str(tmp_path)), "test") as here, battle.running(here, RULESETS):
        await here.store.editions.keep(shipped())
        await here.bus.ask(
            EnsureMatch(match, Launch("elements", shipped().digest, setup, [account], None, True))
        )

        async def end_turn(version):
            return await here.bus.ask(
                PlayCommand(match, account, tab, str(version), version, {"type": "end_turn"})
            )

        await end_turn(0)
        await end_turn(1)

        assert await refusal(end_turn(2)) == "too_long"
        await here.bus.ask(PlayCommand(match, account, tab, "last", 2, {"type": "concede"}))
        assert await refusal(end_turn(3)) == "over"


def test_every_game_can_be_given_up_past_that():
    assert all(ruleset.commands.shapes.keys() & battle.GIVING_UP for ruleset in RULESETS.values())


async def test_a_store_that_is_far_behind_or_closed_is_busy(tmp_path):
    caught_up = threading.Event()
    async with connect(Settings(data=str(tmp_path)), "test") as here:
        database = here.store.database
        waiting = asyncio.gather(*(database.writing(caught_up.wait) for _ in range(MOST_WAITING)))
        await asyncio.sleep(0)
        try:
            assert await refusal(database.writing(int)) == "busy"
        finally:
            caught_up.set()
        assert all(await waiting)
    assert await refusal(database.writing(int)) == "busy"


async def test_a_rush_of_matches_shares_one_copy_of_their_content(urls):
    async with connect(Settings(**urls), "test") as here:
        await here.store.editions.keep(shipped())
        restarted = Editions(here.store.database)

        editions = await asyncio.gather(*(restarted.read(shipped().digest) for _ in range(3)))

    assert editions[0] is editions[1] is editions[2]


async def test_only_so_many_passwords_wait_to_be_hashed():
    passwords = Passwords()
    waiting = [asyncio.create_task(passwords.hash("correct horse")) for _ in range(MOST_HASHES_WAITING)]
    await asyncio.sleep(0)

    assert await refusal(passwords.hash("correct horse")) == "busy"
    for task in waiting:
        task.cancel()


async def test_only_so_many_requests_wait_on_the_bus(urls):
    async with connect(Settings(**urls), "overloaded") as here:
        waiting = [here.bus.ask(Unheard()) for _ in range(MOST_IN_FLIGHT)]

        with pytest.raises(Refused, match="busy"):
            here.bus.ask(Unheard())
        assert {each.code for each in await asyncio.gather(*waiting, return_exceptions=True)} == {"busy"}


async def test_the_cache_in_memory_forgets_rather_than_grows():
    cache = MemoryCache()
    for number in range(MOST_KEYS + 1):
        await cache.put(str(number), b"kept", 600)

    assert (await cache.get("0"), await cache.get(str(MOST_KEYS))) == (None, b"kept")
