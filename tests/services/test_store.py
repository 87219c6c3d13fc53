"""The store, the journal and the feed, in this process, on both back ends."""

import asyncio
import socket
import time
from contextlib import aclosing, nullcontext
from types import SimpleNamespace

import pytest
from eventsourcing.persistence import IntegrityError

from gaiden_platform.feed import follow, outbox
from gaiden_platform.ids import SHARDS, new_id, shard_of
from gaiden_platform.journal import Journal
from gaiden_platform.platform import connect
from gaiden_platform.settings import Settings
from gaiden_platform.shards import LEASE_S, Shards
from gaiden_platform.store import open_store
from gaiden_platform.store.database import Fence, Fenced, Pending
from gaiden_platform.store.log import Cursor, Restored
from tests.conftest import empty_servers
from tests.services.plays import refusal


@pytest.fixture(scope="module", params=["embedded", "cluster"])
def settings(request, tmp_path_factory):
    with empty_servers() if request.param == "cluster" else nullcontext({}) as servers:
        urls = {name.removeprefix("GAIDEN_").lower(): url for name, url in servers.items()}
        yield Settings(data=str(tmp_path_factory.mktemp("store")), **urls)


@pytest.fixture
async def platform(settings):
    async with connect(settings, "test") as platform:
        yield platform


@pytest.fixture
def log(platform):
    return platform.store.matches


@pytest.fixture
def shards(platform, log):
    return Shards("battle", log, platform.bus, platform.cache)


def record(stream, version, state=b""):
    return Pending(stream, version, "test", state)


async def all_shards(log):
    return Fence((1 << SHARDS) - 1, sum((await log.claim(range(SHARDS))).values()))


async def test_a_former_owner_cannot_append(log):
    stream, fence = new_id(), await all_shards(log)
    await log.append([record(stream, 0)], fence)

    await log.claim([shard_of(stream)])

    with pytest.raises(Fenced):
        await log.append([record(stream, 1)], fence)
    assert len(log.stream(stream)) == 1


async def test_a_batch_with_a_conflict_stores_nothing_and_leaves_no_gap(log):
    old, new, fence = new_id(), new_id(), await all_shards(log)
    await log.append([record(old, 0)], fence)
    head = log.head()

    with pytest.raises(IntegrityError):
        await log.append([record(new, 0), record(old, 0)], fence)
    await log.append([record(old, 1)], fence)

    assert [(each.position, each.stream) for each in log.page(head)] == [(head + 1, old)]


async def test_a_failed_commit_evicts_every_stream_in_it(settings, log, shards):
    async def load(stream):
        return [each.state for each in await log.read(stream)]

    journal = Journal(shards, load, settings)
    innocent, overtaken = new_id(), new_id()
    async with journal.running():
        streams = {key: await journal.get(key) for key in (innocent, overtaken)}
        await log.append([record(overtaken, 0, b"theirs")], shards.fence)

        answers = [
            journal.append(key, [*kept, b"ours"], record(key, 0), "done") for key, kept in streams.items()
        ]

        assert journal.ready(innocent) is None
        assert [await refusal(answer) for answer in answers] == ["busy", "busy"]
        assert (await journal.get(innocent), await journal.get(overtaken)) == ([], [b"theirs"])


async def test_a_replica_that_wakes_from_a_stall_serves_no_stream_that_it_has_lost(
    settings, log, shards, monkeypatch
):
    async def load(stream):
        return "as it was"

    journal, stream = Journal(shards, load, settings), new_id()
    await shards._renew()
    await shards._rebalance()
    assert await journal.get(stream) == "as it was"

    await log.claim([shard_of(stream)])
    woken = time.monotonic() + LEASE_S
    monkeypatch.setattr("gaiden_platform.shards.time", SimpleNamespace(monotonic=lambda: woken))

    assert [await refusal(journal.get(stream)) for _ in range(2)] == ["busy", "busy"]


def test_a_connection_probes_a_primary_that_has_gone_silent(cluster):
    with (
        open_store(Settings(postgres_url=cluster.env["GAIDEN_POSTGRES_URL"])) as store,
        store.database._datastore.get_connection() as connection,
        socket.socket(fileno=socket.dup(connection.fileno())) as line,
    ):
        options = socket.TCP_KEEPIDLE, socket.TCP_KEEPINTVL, socket.TCP_KEEPCNT
        assert line.getsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE)
        assert [line.getsockopt(socket.IPPROTO_TCP, option) for option in options] == [5, 2, 3]


async def test_a_count_is_given_back_but_never_below_nothing(platform):
    cache, key = platform.cache, new_id()
    await cache.uncount(key)
    assert [await cache.count(key, 600) for _ in range(2)] == [1, 2]

    for _ in range(3):
        await cache.uncount(key)

    assert await cache.count(key, 600) == 1


async def test_a_consumer_gets_each_record_once_whether_or_not_it_was_published(platform, log, shards):
    stream = new_id()
    versions = []

    async def read_to(count):
        while len(versions) < count:
            versions.extend(each.version for each in await anext(feed) if each.stream == stream)

    async with shards.held(), aclosing(follow(log, platform.bus, Cursor())) as feed:
        await log.append([record(stream, 0)], shards.fence)
        await read_to(1)
        async with outbox(shards, platform.bus):
            await log.append([record(stream, n, bytes(100_000)) for n in range(1, 20)], shards.fence)
            await asyncio.sleep(0.5)
            await read_to(20)
        await log.append([record(stream, 20)], shards.fence)
        await read_to(21)

    assert versions == list(range(21))


async def test_a_consumer_notices_another_history(log):
    await log.append([record(new_id(), 0, b"after the restore")], await all_shards(log))

    for cursor in (Cursor(log.head(), mark=1), Cursor(log.head() + 1, mark=1)):
        with pytest.raises(Restored):
            log.after(cursor)
