"""`gaiden query`."""

import shutil
import sys
from enum import StrEnum
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Annotated

import msgspec
import typer

from gaiden_cli.console import Data, Json
from gaiden_cli.output import whole_file
from gaiden_cli.remote import Remote, Token, Url
from gaiden_cli.telemetry import caught_up
from gaiden_platform.settings import BadInput, load_settings
from gaiden_telemetry.jobs import Format, Result

WIDEST_TABLE = 200  # Characters, where there is no terminal to measure.
FEW_COLUMNS = 3


class Output(StrEnum):
    table = "table"
    json = "json"
    csv = "csv"
    parquet = "parquet"


_FORMATS: dict[str, Format] = {"table": "results", "json": "json", "csv": "csv", "parquet": "parquet"}


def query(
    sql: Annotated[str, typer.Argument(help="One DuckDB SELECT, or - to read it from standard input.")],
    format: Annotated[
        Output | None, typer.Option(help="By default a table, or as the file is named.")
    ] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="A file to write.")] = None,
    data: Data = None,
    url: Url = None,
    token: Token = None,
    json: Json = False,
) -> None:
    """Run read-only SQL over telemetry. Start with "SHOW TABLES" and "DESCRIBE events"."""
    form = _format(format, output, json)
    try:
        sql = (sys.stdin.buffer.read() if sql == "-" else sql.encode()).decode("utf-8-sig")
    except UnicodeError:
        raise BadInput("the SQL is not UTF-8 text") from None

    def ask(out: IO[bytes]) -> None:
        if remote := Remote.chosen(url, token, data):
            out.write(remote.call("/api/staff/query", {"sql": sql, "format": form}))
        else:
            from gaiden_telemetry import queries

            settings = load_settings(data)
            queries.run(caught_up(settings), settings, [sql], form, out)

    if output:
        with whole_file(output) as file:
            ask(file)
        return
    # Through a file, so that a query that fails halfway prints nothing and a slow reader cannot time it out.
    with TemporaryFile() as file:
        ask(file)
        file.seek(0)
        if form == "results":
            _show(*msgspec.json.decode(file.read(), type=list[Result]))
        else:
            shutil.copyfileobj(file, sys.stdout.buffer)


def _format(chosen: Output | None, output: Path | None, json: bool) -> Format:
    if json and chosen not in (None, Output.json):
        raise BadInput(f"--json and --format {chosen} do not go together")
    name = "json" if json else chosen or (output.suffix.lower().lstrip(".") if output else "table")
    if output and name not in ("json", "csv", "parquet"):
        raise BadInput(f"{output}: name it .json, .csv or .parquet, or give one of those as --format")
    if name == "parquet" and not output and sys.stdout.isatty():
        raise BadInput("Parquet is not for a terminal: give -o FILE")
    return _FORMATS[name]


def _show(result: Result) -> None:
    rows = [[_text(cell) for cell in row] for row in result.rows]
    widths = [max(map(len, cells)) for cells in zip(result.columns, *rows, strict=True)]
    room = shutil.get_terminal_size((WIDEST_TABLE, 0)).columns
    if sum(widths) + 2 * len(widths) <= room or len(widths) <= FEW_COLUMNS:
        numeric = [any(type(row[at]) in (int, float) for row in result.rows) for at in range(len(widths))]
        for row in (result.columns, ["─" * min(width, room) for width in widths], *rows):
            cells = zip(row, widths, numeric, strict=True)
            print(
                "  ".join(
                    cell.rjust(size) if right else cell.ljust(size) for cell, size, right in cells
                ).rstrip()
            )
    else:  # Folded to fit, ids could not be copied.
        for row in rows:
            print("  ".join(f"{name}={cell}" for name, cell in zip(result.columns, row, strict=True) if cell))
    if result.cut:
        print(f"These are the first {len(rows)} rows. --json, --format csv or -o FILE gives them all.")
    else:
        print("1 row" if len(rows) == 1 else f"{len(rows)} rows")


def _text(cell: object) -> str:
    if cell is None:
        return ""
    return cell if isinstance(cell, str) and cell.isprintable() else msgspec.json.encode(cell).decode()
