"""`gaiden migrate`, `gaiden backup` and `gaiden restore`."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, redirect_stdout
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gaiden_cli.console import Data, Json, print_json, progress
from gaiden_cli.output import whole_file
from gaiden_platform.settings import load_settings

if TYPE_CHECKING:
    from gaiden_platform.store.backups import Summary

PIPE = Path("-")


def migrate(data: Data = None, json: Json = False) -> None:
    """Create the store, or bring it up to this release's schema. It is safe to repeat, and beside servers."""
    from gaiden_platform.store import open_store, schema

    with open_store(load_settings(data), create=True):
        if json:
            print_json({"schema": schema.VERSION})
        else:
            print(f"The store is at schema version {schema.VERSION}.")


def backup(
    file: Annotated[Path, typer.Argument(help="A new file, or - for standard output.")],
    data: Data = None,
    json: Json = False,
) -> None:
    """Copy the store as it stands at one moment, while the game runs on."""
    from gaiden_platform.store.backups import back_up

    settings, piped = load_settings(data), file == PIPE
    with (
        nullcontext(sys.stdout.buffer) if piped else whole_file(file, precious=True) as output,
        _counting() as count,
    ):
        summary = back_up(settings, output, count)
        output.flush()
    with redirect_stdout(sys.stderr if piped else sys.stdout):
        _report("Backed up", summary, json)


def restore(
    file: Annotated[
        Path, typer.Argument(help="From `gaiden backup` on either back end, or - for standard input.")
    ],
    replace: Annotated[bool, typer.Option("--replace", help="Erase what the store holds now.")] = False,
    data: Data = None,
    json: Json = False,
) -> None:
    """Fill a store from a backup. Running services pause until it is done."""
    from gaiden_platform.store import backups

    settings, piped = load_settings(data), file == PIPE
    name = "standard input" if piped else str(file)
    with nullcontext(sys.stdin.buffer) if piped else file.open("rb") as source, _counting() as count:
        summary = backups.restore(settings, source, name, count, replace=replace)
    _report("Restored", summary, json)


@contextmanager
def _counting() -> Iterator[Callable[[int], object]]:
    with progress() as bars:
        bar = bars.add_task("Copying", total=None)
        yield lambda rows: bars.advance(bar, rows)


def _report(verb: str, summary: "Summary", json: bool) -> None:
    rows, moment = summary.rows, datetime.fromtimestamp(summary.at // 1000, UTC).isoformat()
    if json:
        print_json({"at": moment, "rows": dict(rows)})
    else:
        print(
            f"{verb} {rows['accounts']:,} accounts, {rows['saves']:,} records of saves "
            f"and {rows['matches']:,} of matches, as of {moment}."
        )
