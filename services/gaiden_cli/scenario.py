"""`gaiden scenario`."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from gaiden_cli.console import BAD_INPUT, Json, exit_if, print_json, print_table, printable


def scenario(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Scenario files, in TOML.")],
    json: Json = False,
) -> None:
    """Set up each file's position, play its commands, and check what it expects."""
    from gaiden_content import shipped, toml
    from gaiden_engine.core.records import Invalid
    from gaiden_engine.tactics.scenario.run import Run, mismatches

    unreadable = failed = False
    for file in files:
        try:
            run = Run(shipped().content, toml.parse(toml.read_text(file)))
            result = {"file": str(file), **run.finish()}
        except (toml.Unreadable, Invalid) as error:
            for cause in error.args:
                print(printable(f"gaiden: {file}: {cause}"), file=sys.stderr)
            unreadable = True
            continue
        missed = [str(problem) for problem in mismatches(run.scenario.expect or {}, result)]
        failed |= bool(missed)
        if json:
            print_json(result if run.scenario.expect is None else result | {"mismatches": missed})
        else:
            _show(result)
        for problem in missed:
            print(printable(f"{file}: expect.{problem}"), file=sys.stderr)
    if unreadable:
        raise typer.Exit(BAD_INPUT)
    exit_if(failed)


def _show(result: dict[str, Any]) -> None:
    headline = "{file}: {phase} at tick {clock}. Actions {actions}, orbs {orbs}, charge {charge}."
    print(printable(headline.format(**result)), end="\n\n")
    print(*(printable(f"  {' '.join(row)}") for row in result["board"]), sep="\n")
    units = result["units"].items()
    rows = (
        (printable(key), f"{unit['hp']}/{unit['max_hp']}", unit["ip"], printable(" ".join(unit["buffs"])))
        for key, unit in units
    )
    print_table(("unit", "hp", "ip", "buffs"), rows)
    for index, step in enumerate(result["steps"]):
        if not step["accepted"]:
            print(printable(f"  commands[{index}] was refused: {step['refusal']}"))
