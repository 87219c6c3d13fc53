"""Faults of our own making: a rule that raises, a store that has been tampered with, a wrong setting."""

import sqlite3
import subprocess
from contextlib import closing

import pytest
from prometheus_client import REGISTRY

from gaiden_battle.service import running
from gaiden_cli.client import Client
from gaiden_cli.processes import environment
from gaiden_content import shipped
from gaiden_engine import campaign
from gaiden_engine.core.dice import Dice
from gaiden_engine.core.ruleset import fold
from gaiden_engine.tactics.ruleset import TACTICS
from gaiden_platform.formats import SAVE_SETTLED, Launch, read_step
from gaiden_platform.ids import new_id
from gaiden_platform.messages import EnsureMatch, PlayCommand, ReportMismatch, Watcher
from gaiden_platform.platform import connect
from gaiden_platform.settings import Settings
from tests.commands import GAIDEN
from tests.conftest import embedded_game
from tests.services.plays import GUARD, fight, launched, refusal, refusal_to_start


class BreaksOnce(type(TACTICS)):
    broken = True

    def resolve(self, play, command, seat):
        super().resolve(play, command, seat)
        if self.broken:
            self.broken = False
            raise ZeroDivisionError


def first_battle(edition):
    save = fold(campaign.Save(), campaign.new_game(edition.content, [], Dice(1)))
    fold(save, campaign.decide(edition.content, save, campaign.ORDERS.parse({"type": "launch"}), Dice(1)))
    return Launch(TACTICS.name, edition.digest, save.battle.setup, ["me"], None, True)


async def test_a_rule_that_raises_midway_spoils_nothing(tmp_path):
    edition, match = shipped(), new_id()
    launch = first_battle(edition)
    guard = PlayCommand(match, "me", Watcher("test", 1), "guard", 0, GUARD)

    async with (
        connect(Settings(data=str(tmp_path)), "test") as here,
        running(here, {TACTICS.name: BreaksOnce()}),
    ):
        await here.store.editions.keep(edition)
        await here.bus.ask(EnsureMatch(match, launch))
        with pytest.raises(ZeroDivisionError):
            await here.bus.ask(guard)
        confirmed = await here.bus.ask(guard)
        opening = read_step(here.store.matches.stream(match)[0].state)

    state = fold(TACTICS.blank(edition.content, launch.setup), TACTICS.events.unpack(opening.events))
    TACTICS.apply(state, TACTICS.commands.parse(GUARD), Dice(confirmed["seed"]))
    assert (confirmed["version"], confirmed["checksum"]) == (1, TACTICS.checksum(state))


async def test_a_replica_that_has_yet_to_notice_a_takeover_calls_no_later_command_stale(tmp_path):
    match = new_id()
    ahead = PlayCommand(match, "me", Watcher("test", 1), "guard", 1, GUARD)
    async with connect(Settings(data=str(tmp_path)), "test") as here, running(here, {TACTICS.name: TACTICS}):
        await here.store.editions.keep(shipped())
        await here.bus.ask(EnsureMatch(match, first_battle(shipped())))
        assert await refusal(here.bus.ask(ahead)) == "stale"

        here.store.database.execute("UPDATE shards SET epoch = epoch + 1")

        assert await refusal(here.bus.ask(ahead)) == "busy"


async def test_a_mismatch_counts_once_and_only_for_a_move_that_exists(tmp_path):
    match, before = new_id(), REGISTRY.get_sample_value("gaiden_mismatches_total")
    async with connect(Settings(data=str(tmp_path)), "test") as here, running(here, {TACTICS.name: TACTICS}):
        await here.store.editions.keep(shipped())
        await here.bus.ask(EnsureMatch(match, first_battle(shipped())))
        for version in (0, 0, 99):
            await here.bus.ask(ReportMismatch(match, "me", version, 5))

    assert REGISTRY.get_sample_value("gaiden_mismatches_total") == before + 1


async def test_the_audit_finds_a_battle_that_was_paid_twice(tmp_path):
    with embedded_game(tmp_path) as game:
        async with Client(game.url) as player:
            await player.guest()
            save, match = await launched(player)
            await fight(player, match)
            await player.view(save)
    assert game.json("audit") == {"problems": [], "saves": 1, "finished": 1, "settling": 0}

    with closing(sqlite3.connect(tmp_path / "data" / "gaiden.db")) as database, database:
        copy = "INSERT INTO saves SELECT originator_id, 3, topic, state, NULL FROM saves WHERE topic = ?"
        database.execute(copy, [SAVE_SETTLED])

    audited = game.run("audit")
    assert audited.code == 1
    assert match in audited.out


@pytest.mark.parametrize(
    ("arguments", "env", "cause"),
    [
        (["audit", "--data", "/nowhere"], {}, "/nowhere holds no store"),
        (["serve"], {"GAIDEN_RATE_SCALE": "lots"}, "GAIDEN_RATE_SCALE is 'lots'"),
        (["service", "battle"], {}, "GAIDEN_POSTGRES_URL"),
        (["service", "bank"], {}, "there is no service 'bank'"),
        (["bench", "load", "--url", "nonsense"], {}, "--url is 'nonsense'"),
    ],
)
def test_bad_input_is_named_without_a_traceback(arguments, env, cause):
    done = subprocess.run([*GAIDEN, *arguments], env=environment(env), capture_output=True, text=True)

    assert (done.returncode, cause in done.stderr, "Traceback" in done.stderr) == (2, True, False)


def test_one_store_has_one_server(embedded):
    assert "another server is using this store" in refusal_to_start(embedded, "serve")
