import gzip
import json

from msgspec.structs import replace

from gaiden_engine.core.records import plain
from gaiden_platform.formats import BOT_MARK
from tests.commands import gaiden, printed
from tests.telemetry.kit import careers, moments, steps, stock


def test_each_move_has_the_state_before_it_the_command_and_the_outcome(store, tmp_path):
    before = {}
    for match, _, version, battle, _ in moments():
        units = {str(key): (unit.sheet.kind, unit.cell, unit.hp) for key, unit in battle.units.items()}
        before.setdefault((match, version), (list(battle.board), battle.orbs, units))
    ends = {record.stream: record for record in steps() if record.state.ending}
    given = {(record.stream, record.version): record.state for record in steps() if record.state.command}

    summary = json.loads(printed("telemetry", "training", "-o", tmp_path / "moves.jsonl", "--json"))

    moves = [json.loads(line) for line in (tmp_path / "moves.jsonl").read_text().splitlines()]
    assert summary == {"matches": 7, "moves": len(given)}
    assert sorted((move["match"], move["version"]) for move in moves) == sorted(given)
    for move in moves:
        key, state, end = (move["match"], move["version"]), move["state"], ends[move["match"]]
        units = {id: (unit["sheet"]["kind"], unit["cell"], unit["hp"]) for id, unit in state["units"].items()}
        assert (state["board"], state["orbs"], units) == before[key]
        assert move["command"] == plain(given[key].command)
        assert move["events"] == [{"type": name, **plain(event)} for name, event in given[key].events]
        assert move["outcome"] == {
            "result": end.state.ending.result,
            "won": end.state.ending.won,
            "moves_left": end.version - move["version"],
        }


def test_it_can_be_narrowed_to_bots_and_compressed(embedded_store, tmp_path):
    printed("telemetry", "training", "-o", tmp_path / "moves.jsonl.gz", "--bots")

    with gzip.open(tmp_path / "moves.jsonl.gz") as lines:
        assert {json.loads(line)["match"] for line in lines} == {
            step.stream for step in steps(careers()[2].records)
        }


def test_a_stand_ins_move_is_a_bots_though_the_match_is_a_players(tmp_path, adopt):
    adopt({"GAIDEN_DATA": tmp_path})
    played = [step for step in steps() if step.stream == steps()[0].stream]
    played[2] = played[2]._replace(state=replace(played[2].state, id=f"{BOT_MARK}2"))
    stock(played)

    def versions(whose):
        printed("telemetry", "training", "-o", tmp_path / "moves.jsonl", whose)
        return [json.loads(line)["version"] for line in (tmp_path / "moves.jsonl").read_text().splitlines()]

    assert (versions("--players"), versions("--bots")) == ([1, *range(3, len(played))], [2])


def test_an_unknown_ruleset_is_bad_input(embedded_store, tmp_path):
    done = gaiden("telemetry", "training", "-o", tmp_path / "moves.jsonl", "--ruleset", "tactic")

    assert (done.code, "choose from tactics" in done.err) == (2, True)
    assert not (tmp_path / "moves.jsonl").exists()
