"""`gaiden telemetry`, and what `gaiden query` shares with it."""

import gc
import gzip
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gaiden_cli.console import Data, Json, print_json, print_table, progress, tracked
from gaiden_cli.output import whole_file
from gaiden_platform.settings import BadInput, Settings, load_settings

if TYPE_CHECKING:
    from gaiden_telemetry.lake import Lake

app = typer.Typer(help="Rebuild the telemetry tables, or export training data.", no_args_is_help=True)

Ruleset = Annotated[str | None, typer.Option(help="Only this game.")]
Stage = Annotated[str | None, typer.Option(help="Only this stage.")]
Bots = Annotated[bool | None, typer.Option("--bots/--players", help="Only bots, or only players.")]


@app.command()
def rebuild(data: Data = None, json: Json = False) -> None:
    """Make the Parquet files anew from the event store. The game may go on running."""
    manifest = caught_up(load_settings(data), anew=True).manifest()
    summary = {
        "records": sum(cursor.position for cursor in manifest.cursors.values()),
        "files": len(manifest.parts),
        "bytes": sum(part.bytes for part in manifest.parts),
    }
    _report(summary, json)


@app.command()
def training(
    output: Annotated[Path, typer.Option("--output", "-o", help="JSON Lines, compressed if named .gz.")],
    ruleset: Ruleset = None,
    stage: Stage = None,
    bots: Bots = None,
    data: Data = None,
    json: Json = False,
) -> None:
    """Export each move of each finished match: the state before it, the command, and the outcome."""
    from gaiden_platform.formats import Launch
    from gaiden_platform.store import open_store
    from gaiden_telemetry.training import matches

    def wanted(launch: Launch, labels: dict[str, str]) -> bool:
        return ruleset in (None, launch.ruleset) and stage in (None, labels.get("stage"))

    check_ruleset(ruleset)
    summary = {"matches": 0, "moves": 0}
    with (
        open_store(load_settings(data)) as store,
        whole_file(output) as file,
        gzip.GzipFile("", "wb", 3, file) if output.suffix == ".gz" else nullcontext(file) as out,
    ):
        for lines in tracked(matches(store, wanted, bots), "Exporting"):
            out.write(b"".join(line + b"\n" for line in lines))
            summary["matches"] += 1
            summary["moves"] += len(lines)
    _report(summary, json)


def check_ruleset(name: str | None) -> None:
    from gaiden_engine.rulesets import RULESETS

    if name is not None and name not in RULESETS:
        raise BadInput(f"--ruleset is {name!r}: choose from {', '.join(RULESETS)}")


def caught_up(settings: Settings, *, anew: bool = False) -> "Lake":
    from gaiden_platform.store import open_store
    from gaiden_telemetry.catch_up import catch_up
    from gaiden_telemetry.lake import Lake

    gc.set_threshold(50_000)  # A batch is many small objects, none of which the collector can free.
    lake = Lake(settings.parquet_folder)
    with open_store(settings) as store, progress() as bars:
        if anew:
            lake.empty()
        bar = bars.add_task("Reading the store", total=None)
        catch_up(store, lake, lambda done, total: bars.update(bar, completed=done, total=total))
    return lake


def _report(summary: dict[str, int], json: bool) -> None:
    if json:
        print_json(summary)
    else:
        print_table(list(summary), [list(summary.values())])
