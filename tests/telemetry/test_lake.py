"""Each record lands exactly once, whatever befalls the writer, the files or the store."""

import itertools
import json
import shutil
import subprocess
from pathlib import Path
from unittest.mock import patch

import polars
import pytest
from msgspec.structs import replace

from gaiden_content import shipped
from gaiden_engine.campaign.save import Gear
from gaiden_platform.settings import load_settings
from gaiden_platform.store import open_store
from gaiden_platform.store.log import Cursor
from gaiden_telemetry.intake import FULL_BATCH, Intake
from gaiden_telemetry.lake import MANIFEST, MOST_SMALL, ROW_GROUP, Lake, Part
from tests.commands import GAIDEN, printed
from tests.telemetry.kit import (
    careers,
    caught_up,
    entries,
    expected_totals,
    records,
    rows,
    steps,
    stock,
    totals,
)


class Crash(BaseException):
    pass


def batches(size):
    with open_store(load_settings()) as store:
        intake = Intake(store, store.matches, Cursor())
        while page := store.matches.page(intake.batch.until.position, size):
            intake.take(page)
            yield intake.cut()


def commands_seen_from_outside(lake):
    files = list(lake.folder.glob("commands/*/*.parquet"))
    return sorted(polars.read_parquet(files).select("match", "version").rows()) if files else []


def commands_given(count=None):
    return sorted((record.stream, record.version) for record in steps()[:count] if record.state.command)


def test_a_batch_that_comes_again_or_too_early_is_turned_away(store, tmp_path):
    lake = Lake(tmp_path / "lake")
    first, second, third = itertools.islice(batches(10), 3)

    assert [lake.append(batch) for batch in (first, first, third, second)] == [True, False, False, True]
    assert commands_seen_from_outside(lake) == commands_given(20)


def test_a_crash_at_any_step_of_a_write_and_a_merge_loses_and_doubles_nothing(embedded_store, tmp_path):
    ready = Lake(tmp_path / "ready")
    *earlier, last = itertools.islice(batches(4), MOST_SMALL)
    for batch in earlier:
        ready.append(batch)

    for survived in itertools.count():
        lake = Lake(shutil.copytree(ready.folder, tmp_path / f"lake-{survived}"))
        changes = itertools.count()

        def dying(change, changes=changes, survived=survived):
            def mortal(*arguments):
                if next(changes) >= survived:
                    raise Crash
                return change(*arguments)

            return mortal

        try:
            with patch.multiple(Path, replace=dying(Path.replace), unlink=dying(Path.unlink)):
                lake.append(last)
            break
        except Crash:
            seen = commands_seen_from_outside(lake)
            assert len(seen) == len(set(seen))
            lake.append(last)
            assert commands_seen_from_outside(lake) == commands_given(4 * MOST_SMALL)

    assert survived > 2 * MOST_SMALL
    assert len(list(lake.folder.glob("commands/*/*"))) == 1


def test_files_are_not_merged_from_under_a_reader(embedded_store, tmp_path):
    lake = Lake(tmp_path / "lake")
    first, *others, last = itertools.islice(batches(3), MOST_SMALL + 2)
    lake.append(first)

    with lake.reading() as manifest:
        for batch in others:
            lake.append(batch)
        assert all((lake.folder / part.path).exists() for part in manifest.parts)
    lake.append(last)

    assert len(list(lake.folder.glob("events/*/*"))) == 1
    assert commands_seen_from_outside(lake) == commands_given(3 * (MOST_SMALL + 2))


@pytest.mark.parametrize(
    ("records", "rows", "merged"),
    [(FULL_BATCH, ROW_GROUP, False), (FULL_BATCH, 100, True), (100, ROW_GROUP, True)],
)
def test_a_light_file_is_merged_unless_a_full_batch_gave_it_many_rows(records, rows, merged):
    assert Part("events/day=2027-01-01/a.parquet", 1, records, rows, bytes=1000).is_small == merged


def test_a_lake_that_another_process_has_refilled_is_not_emptied_again(embedded_store, tmp_path):
    lake = Lake(tmp_path / "lake")
    first, lost = itertools.islice(batches(10), 2)
    lake.append(first)

    assert lake.forget(first.log, lost.until) == first.until
    assert commands_seen_from_outside(lake) == commands_given(10)
    assert lake.forget(first.log, first.until) == Cursor()
    assert commands_seen_from_outside(lake) == []


def test_queries_that_catch_up_at_once_agree(store):
    command = [*GAIDEN, "query", "SELECT count(*) AS n FROM commands", "--json"]
    racers = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(3)]

    assert [json.loads(racer.communicate()[0]) for racer in racers] == [[{"n": len(commands_given())}]] * 3


def test_catching_up_carries_on_in_the_middle_of_a_match(empty_store):
    stock(records()[:30])
    assert totals() == expected_totals(records()[:30])

    stock(records()[30:])
    assert totals() == expected_totals(records())


@pytest.mark.parametrize(
    "mishap",
    [
        lambda folder: next(folder.glob("events/*/*")).unlink(),
        lambda folder: next(folder.glob("events/*/*")).write_bytes(b"cut"),
        lambda folder: (folder / MANIFEST).write_text("{"),
        lambda folder: (folder / MANIFEST).write_text('{"layout": "of another release"}'),
        shutil.rmtree,
    ],
)
def test_damaged_files_are_made_anew(embedded_store, mishap):
    mishap(caught_up().folder)

    assert totals() == expected_totals(records())


def test_a_rebuild_gives_the_same_rows_and_spares_files_that_are_not_its_own(store):
    folder = caught_up().folder
    old = set(folder.rglob("*.parquet"))
    own = next(folder.glob("events/*")) / "notes.txt"
    own.write_text("mine")

    summary = json.loads(printed("telemetry", "rebuild", "--json"))

    assert summary["records"] == len(records())
    assert old.isdisjoint(folder.rglob("*.parquet"))
    assert own.exists()
    assert totals() == expected_totals(records())


@pytest.mark.parametrize("later", [0, 2], ids=["shorter", "as long again"])
def test_what_a_restored_store_no_longer_holds_leaves_the_tables(empty_store, tmp_path, later):
    kept, lost = careers()[0].records, careers()[1].records[:20]
    since = careers()[later].records if later else []
    stock(kept)
    printed("backup", tmp_path / "backup")
    stock(lost)
    assert totals() == expected_totals(kept + lost)

    printed("restore", tmp_path / "backup", "--replace")
    stock(since)

    assert totals() == expected_totals(kept + since)


def test_what_a_later_release_adds_stops_no_batch(tmp_path, adopt):
    adopt({"GAIDEN_DATA": tmp_path})
    created, opening, tables = entries()[0], steps()[0], json.loads(shipped().json)
    gear = Gear(1, "iron_sword", 10)
    facts = [("gold_changed", [5, "luck", "more"]), ("gear_gained", [[*gear, "more"], "luck"]), ("wish", [])]
    launch = replace(opening.state.launch, content="later")
    tables["items"][0]["lustre"] = 1
    later = [
        created._replace(state=replace(created.state, facts=facts)),
        opening._replace(state=replace(opening.state, launch=launch)),
    ]
    stock(later)
    with open_store(load_settings()) as store:
        store.database.execute("INSERT INTO editions VALUES ('later', ?)", json.dumps(tables).encode())

    found = rows(
        "SELECT count(*) FROM facts", "SELECT asset, amount FROM ledger", "SELECT edition FROM matches"
    )

    assert found == [[[3]], [["gold", 5]], [["later"]]]
