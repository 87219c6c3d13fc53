"""In a rolling upgrade, what a later release has added gets `busy`, so that one of its replicas is asked."""

import json

import pytest
from msgspec.structs import replace

from gaiden_battle import service as battle
from gaiden_cli.bench import history
from gaiden_content import shipped
from gaiden_engine.rulesets import RULESETS
from gaiden_platform.formats import MATCH_ENDED, Stored, encode
from gaiden_platform.ids import new_id
from gaiden_platform.messages import (
    EnsureMatch,
    OpenMatch,
    PlaceOrder,
    PriceOrder,
    SettleMatch,
    Trade,
    Watcher,
)
from gaiden_platform.platform import connect
from gaiden_platform.settings import Settings
from gaiden_platform.shards import Shards
from gaiden_save.saves import Saves
from gaiden_save.settler import _settle
from tests.services.plays import POTION, refusal
from tests.telemetry.kit import careers

NEW_FIELD, NEW_KIND = ("gold_changed", [5, "luck", "more"]), ("wish_granted", [])


@pytest.fixture
async def here(tmp_path):
    async with connect(Settings(data=str(tmp_path)), "test") as platform:
        yield platform


@pytest.fixture
def records():
    """A save and its first battle, which has ended and is not yet settled."""
    every = careers()[0].records
    last = next(place for place, record in enumerate(every) if record.topic == MATCH_ENDED)
    return [record._replace(state=replace(record.state)) for record in every[: last + 1]]


@pytest.fixture
async def later_edition(here):
    tables = json.loads(shipped().json)
    tables["items"][0]["lustre"] = 1
    await here.store.database.change("INSERT INTO editions VALUES ('later', ?)", json.dumps(tables).encode())
    return "later"


def saves_of(here):
    return Saves(here, shipped(), Shards("save", here.store.saves, here.bus, here.cache))


@pytest.mark.parametrize("fact", [NEW_FIELD, NEW_KIND])
async def test_a_fact_in_a_save_or_from_the_shop(here, records, fact):
    async def price(request):
        return Trade(shipped().digest, [fact])

    known, later = (
        records[0],
        records[0]._replace(stream=new_id(), state=replace(records[0].state, facts=[fact])),
    )
    await history.keep(here.store, shipped(), [known, later])
    await here.bus.serve({PriceOrder: price})
    saves, account = saves_of(here), known.state.account

    async with saves.journal.running():
        assert await refusal(saves.own(account, later.stream)) == "busy"
        assert await refusal(saves.place(PlaceOrder(account, known.stream, "a", 0, POTION))) == "busy"


async def test_an_event_a_setup_or_an_edition_of_a_match(here, records, later_edition):
    opening = next(record for record in records if getattr(record.state, "launch", None))
    opening.state.events, launch = [NEW_KIND], opening.state.launch
    await history.keep(here.store, shipped(), [opening])

    async with battle.running(here, RULESETS):
        for request in (
            OpenMatch(opening.stream, launch.seats[0], Watcher("test", 1), 0),
            EnsureMatch(new_id(), replace(launch, setup=[*launch.setup, "more"])),
            EnsureMatch(new_id(), replace(launch, content=later_edition)),
        ):
            assert await refusal(here.bus.ask(request)) == "busy"


@pytest.mark.parametrize("added_to", ["save", "edition", "outcome"])
async def test_the_settler_does_not_pass_over_a_match(here, records, later_edition, added_to):
    launching = next(record.state for record in records if getattr(record.state, "launched", None))
    match, version, topic, last = records[-1]
    if added_to == "save":
        launching.facts = [*launching.facts, NEW_FIELD]
    elif added_to == "edition":
        launching.content = later_edition
    else:
        last.ending = replace(last.ending, details=[*last.ending.details, "more"])
    await history.keep(here.store, shipped(), records)
    saves = saves_of(here)
    await here.bus.serve({SettleMatch: saves.settle})

    async with saves.journal.running():
        assert await refusal(_settle(here.bus, Stored(1, match, version, topic, encode(last)))) == "busy"
