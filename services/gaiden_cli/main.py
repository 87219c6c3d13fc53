"""The `gaiden` command. Its modules import what is heavy inside their commands, so it starts quickly."""

import os
import sys

import typer

from gaiden_cli import (
    audit,
    content,
    players,
    query,
    scenario,
    serve,
    sim,
    staff,
    tail,
    telemetry,
    upkeep,
)
from gaiden_cli.bench import commands as bench
from gaiden_cli.chaos import command as chaos
from gaiden_cli.console import BAD_INPUT, printable
from gaiden_cli.replay import commands as replay
from gaiden_engine.core.records import Invalid
from gaiden_engine.core.ruleset import Refused
from gaiden_platform.settings import BadInput

app = typer.Typer(
    help="Gaiden: an online tactics RPG.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

app.command()(serve.serve)
app.command()(serve.service)
app.command()(serve.up)
app.command()(upkeep.migrate)
app.command()(upkeep.backup)
app.command()(upkeep.restore)
app.command()(audit.audit)
app.command()(chaos.chaos)
app.command()(scenario.scenario)
app.add_typer(content.app, name="content")
app.add_typer(sim.app, name="sim")
app.add_typer(replay.app, name="replay")
app.command()(query.query)
app.command()(tail.tail)
app.add_typer(telemetry.app, name="telemetry")
app.add_typer(staff.app, name="staff")
app.add_typer(players.app, name="player")
app.add_typer(bench.app, name="bench")


def main() -> None:
    try:
        app()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Or the flush at exit fails too.
    except OSError as error:
        _refuse(f"{error.filename}: {error.strerror}" if error.filename else error)
    except (BadInput, Invalid, Refused) as error:
        _refuse(error)


def _refuse(cause: object) -> None:
    print(*map(printable, f"gaiden: {cause}".split("\n")), sep="\n", file=sys.stderr)
    sys.exit(BAD_INPUT)
