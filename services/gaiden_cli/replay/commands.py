"""The commands and their options."""

from collections.abc import Callable, Iterable
from inspect import Signature, signature
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gaiden_cli.console import Data, Json, exit_if, print_json
from gaiden_cli.output import whole_file
from gaiden_cli.remote import Token, Url
from gaiden_platform.settings import BadInput

if TYPE_CHECKING:
    from gaiden_cli.replay.archives import Library

app = typer.Typer(help="Find, watch, check and fork matches.", no_args_is_help=True)

_NAMING = "A match's id, `latest`, an exported file or a link."
One = Annotated[str, typer.Argument(metavar="MATCH", help=_NAMING)]
Many = Annotated[list[str] | None, typer.Argument(metavar="[MATCH]...", help=_NAMING)]
Output = Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="Else standard output.")]
Player = Annotated[str, typer.Option(help="An account's name or id.")]
Stage = Annotated[str, typer.Option(help="A stage's id, such as green_valley_1.")]
Ruleset = Annotated[str, typer.Option(help="Such as tactics.")]
Outcome = Annotated[str, typer.Option(help="Such as victory, defeat, retreated or unfinished.")]
Since = Annotated[str, typer.Option(metavar="DATE", help="Begun on or after this date or time; UTC.")]
Until = Annotated[str, typer.Option(metavar="DATE", help="Begun on or before it.")]
Limit = Annotated[int | None, typer.Option(min=1, max=10**9, help="Only this many of the newest.")]


def _with_library(command: Callable[..., None]) -> Callable[..., None]:
    """Typer sees the options that say where matches are, in place of the command's first parameter."""

    def run(*, data: Data = None, url: Url = None, token: Token = None, **options: object) -> None:
        from gaiden_cli.replay.archives import Library

        with Library(data, url, token) as library:
            command(library, **options)

    (_, *own), (*shared, _) = (signature(each).parameters.values() for each in (command, run))
    run.__name__, run.__doc__ = command.__name__, command.__doc__
    run.__signature__ = Signature([*own, *shared])  # type: ignore[attr-defined]
    return run


@app.command("list")
@_with_library
def list_matches(
    library: "Library",
    player: Player = "",
    stage: Stage = "",
    ruleset: Ruleset = "",
    outcome: Outcome = "",
    since: Since = "",
    until: Until = "",
    mismatched: Annotated[
        bool, typer.Option("--mismatched", help="Only where a client's checksum differed.")
    ] = False,
    limit: Limit = None,
    json: Json = False,
) -> None:
    """Find matches, newest first."""
    from gaiden_cli.replay import listing

    search = listing.search(player, stage, ruleset, outcome, since, until, mismatched)
    matches = islice(library.archive.search(search), limit)
    if json:
        print_json(list(matches))
    else:
        listing.print_matches(matches, whole=limit is not None)


@app.command()
@_with_library
def show(
    library: "Library",
    match: One,
    move: Annotated[int | None, typer.Option(min=0, help="Start here; when piped, print only this.")] = None,
    json: Json = False,
) -> None:
    """Step through a match. When piped, print every move."""
    from gaiden_cli.replay import showing

    found = library.sound(match)
    showing.show(found, found.move if move is None else move, json)


@app.command()
@_with_library
def export(
    library: "Library",
    match: One,
    output: Output = None,
    json: Json = False,
) -> None:
    """Write a match and its content as one JSON Lines file, which needs no store."""
    from gaiden_engine.replay.file import lines

    found = library.sound(match)
    replay = found.replay
    _write("".join(lines(replay, found.tables())), output, replay.match, len(replay.moves) - 1, json)


@app.command()
@_with_library
def verify(
    library: "Library",
    matches: Many = None,
    every: Annotated[bool, typer.Option("--all", help="Every stored match, finished or not.")] = False,
    json: Json = False,
) -> None:
    """Run the commands again, and report the first place where each match differs."""
    from gaiden_cli.replay import verdicts

    if not matches and not every:
        raise BadInput("name a match or a file, or give --all")
    report = verdicts.verify(library, matches or [], every)
    if json:
        print_json(report)
    else:
        print(report)
    exit_if(report.diverged)


@app.command()
@_with_library
def diff(
    library: "Library",
    content: Annotated[Path, typer.Option(metavar="DIR", help="A changed copy of the content folder.")],
    matches: Many = None,
    every: Annotated[bool, typer.Option("--all", help="Every stored match: the default.")] = False,
    bot: Annotated[str, typer.Option(help="Finishes each match from where it parts.")] = "greedy",
    tries: Annotated[int, typer.Option(min=1, max=1000, help="How often, each with other dice.")] = 1,
    player: Player = "",
    stage: Stage = "",
    outcome: Outcome = "",
    since: Since = "",
    until: Until = "",
    limit: Limit = None,
    json: Json = False,
) -> None:
    """Run matches under changed content: where does each first part, and which outcomes flip?"""
    from gaiden_cli.replay import comparing, listing

    trial = comparing.Trial(content, bot, tries)
    search = listing.search(player, stage, "", outcome, since, until)
    names: Iterable[str] = matches or []
    if every or not matches:
        names = (*names, *(listed.id for listed in islice(library.archive.search(search), limit)))
    report = trial.compare(library, list(names))
    if json:
        print_json(report)
    else:
        print(report)


@app.command()
@_with_library
def fork(
    library: "Library",
    match: One,
    move: Annotated[
        int | None, typer.Option(min=0, help="Start from the position after this move; 0 is the opening.")
    ] = None,
    commands: Annotated[
        int | None, typer.Option(min=0, help="Keep only this many of those after it.")
    ] = None,
    pin: Annotated[
        bool, typer.Option("--pin", help="Carry every row used, so that no change of content reaches it.")
    ] = False,
    output: Output = None,
    json: Json = False,
) -> None:
    """Turn a position into a scenario file that expects what followed."""
    from gaiden_cli.replay import forking

    if json and output is None:
        raise BadInput("a scenario is TOML, so --json needs --output")
    found = library.sound(match)
    forked = forking.fork(found, (found.move or 0) if move is None else move, commands, pin)
    _write(forked.text, output, found.replay.match, forked.commands, json)
    if forked.failure:
        typer.echo(f"gaiden: under this release's rules the scenario fails at {forked.failure}", err=True)
    exit_if(forked.failure)


def _write(text: str, output: Path | None, match: str, commands: int, json: bool) -> None:
    if output is None:
        print(text, end="")
        return
    with whole_file(output) as file:
        file.write(text.encode())
    if json:
        print_json({"id": match, "file": str(output), "commands": commands})
    else:
        print(f"Wrote {output}, with {commands} commands of match {match}.")
