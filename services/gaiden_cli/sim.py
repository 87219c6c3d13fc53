"""`gaiden sim`: bots play, on every core, with no server."""

import re
from collections.abc import Callable, Sequence
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from gaiden_cli.console import Json, exit_if, print_json, print_table, tracked
from gaiden_platform.settings import BadInput

if TYPE_CHECKING:
    from gaiden_engine.bots.campaign import Run, Try
    from gaiden_engine.bots.sparring import Result
    from gaiden_engine.content.book import Content

T = TypeVar("T")

MOST_SEEDS = 100_000

app = typer.Typer(help="Have bots play, to measure balance and find stalls.", no_args_is_help=True)


class BotName(StrEnum):
    greedy = "greedy"
    casual = "casual"
    masher = "masher"


Seeds = Annotated[str, typer.Option(metavar="A:B", help="One run for each seed from A to B−1.")]
Folder = Annotated[
    Path | None,
    typer.Option(
        "--content", metavar="DIR", exists=True, file_okay=False, help="In place of the shipped rows."
    ),
]

_content: "Content"  # A worker's, set as it starts.


def seed_range(text: str) -> range:
    bounds = re.fullmatch(r"\s*([0-9]{1,15})\s*:\s*([0-9]{1,15})\s*", text)
    seeds = range(*map(int, bounds.groups())) if bounds else range(0)
    if not 0 < len(seeds) <= MOST_SEEDS:
        raise BadInput(f"--seeds is {text!r}: expected A:B, such as 0:20, for 1 to {MOST_SEEDS} runs")
    return seeds


def _start_worker(content: "Content") -> None:
    global _content
    _content = content


def _play(play: Callable[..., T], seed: int) -> T:
    return play(_content, seed=seed)


def played(play: Callable[..., T], content: "Content", seeds: range) -> list[T]:
    """`play(content, seed=seed)` for each seed, in order."""
    from concurrent.futures import ProcessPoolExecutor

    with ProcessPoolExecutor(initializer=_start_worker, initargs=(content,)) as pool:
        return list(tracked(pool.map(partial(_play, play), seeds), "Playing", len(seeds)))


def _stage_figures(stage: str, tries: Sequence["Try"]) -> dict[str, Any]:
    """A stage that no run reached has 0 tries, and 0 for its other figures."""
    made = max(1, len(tries))
    return {
        "id": stage,
        "tries": len(tries),
        "win_rate": round(sum(attempt.won for attempt in tries) / made, 3),
        "mean_actions": round(sum(attempt.actions for attempt in tries) / made, 1),
        "mean_level": round(sum(attempt.level for attempt in tries) / made, 1),
    }


@app.command()
def campaign(
    bot: BotName = BotName.greedy, seeds: Seeds = "0:10", folder: Folder = None, json: Json = False
) -> None:
    """Play the main campaign, with the camp routine between battles and up to four tries a stage."""
    from gaiden_content import edition_in, shipped
    from gaiden_engine.bots import BOTS
    from gaiden_engine.bots.campaign import play_campaign
    from gaiden_engine.campaign.route import main_stages

    numbers = seed_range(seeds)
    content = (edition_in(folder) if folder else shipped()).content
    runs: list[Run] = played(partial(play_campaign, bot=BOTS[bot]), content, numbers)
    stages = [
        _stage_figures(stage, [attempt for run in runs for attempt in run.tries if attempt.stage == stage])
        for stage in main_stages(content)
    ]
    finished = sum(run.finished for run in runs)
    stalled = [seed for seed, run in zip(numbers, runs, strict=True) if run.stalled]
    if json:
        print_json(
            {
                "runs": len(runs),
                "finished": finished,
                "stalls": len(stalled),
                "stalled_seeds": stalled,
                "stages": stages,
            }
        )
    else:
        print_table(list(stages[0]), [list(stage.values()) for stage in stages])
        print(f"{bot} finished {finished} of {len(runs)} runs. Stalled seeds: {stalled or 'none'}.")
    exit_if(stalled)


@app.command()
def delve(
    bot: BotName = BotName.greedy,
    seeds: Seeds = "0:10",
    challenger: Annotated[int, typer.Option(min=0, max=20, help="The tier of the Challenger dial.")] = 0,
    way: Annotated[str, typer.Option(help="Another way in, such as tower. Not a race.")] = "delve",
    folder: Folder = None,
    json: Json = False,
) -> None:
    """Delve from the first floor until wiped out, with a party fresh from the first expedition."""
    from gaiden_content import edition_in, shipped
    from gaiden_engine.bots import BOTS
    from gaiden_engine.bots.delve import play_delve

    numbers = seed_range(seeds)
    content = (edition_in(folder) if folder else shipped()).content
    if "delve" not in content.ways:
        raise BadInput(f"{folder}: this content has no Delve")
    if way not in (ways := [row.id for row in content.ways.values() if row.kind != "race"]):
        raise BadInput(f"--way: expected one of {', '.join(ways)}")
    dives = played(partial(play_delve, bot=BOTS[bot], challenger=challenger, way=way), content, numbers)
    depths = [dive.depth for dive in dives]
    mean = round(sum(depths) / len(depths), 2)
    floors = [
        {"depth": depth, "tries": tries, "win_rate": round(sum(each >= depth for each in depths) / tries, 3)}
        for depth in range(1, max(depths) + 2)
        if (tries := sum(each >= depth - 1 for each in depths))
    ][: content.ways[way].floors or None]
    stalled = [seed for seed, dive in zip(numbers, dives, strict=True) if dive.stalled]
    if json:
        pace = round(sum(dive.actions for dive in dives) / max(1, sum(depths)), 1)
        figures = {"runs": len(dives), "mean_depth": mean, "deepest": max(depths), "mean_actions": pace}
        print_json(figures | {"stalls": len(stalled), "stalled_seeds": stalled, "floors": floors})
    else:
        print_table(list(floors[0]), [list(floor.values()) for floor in floors])
        print(
            f"{bot} cleared {mean} floors a run, over {len(dives)} runs. Stalled seeds: {stalled or 'none'}."
        )
    exit_if(stalled)


def _match_figures(results: Sequence["Result"]) -> dict[str, Any]:
    wins = sum(result.won for result in results)
    return {
        "matches": len(results),
        "wins": wins,
        "win_rate": round(wins / len(results), 3),
        "stalls": sum(result.stalled for result in results),
        "commands": sum(result.commands for result in results),
    }


@app.command()
def match(
    ruleset: Annotated[str, typer.Option(metavar="NAME", help="The game to play.")] = "tactics",
    seeds: Seeds = "0:200",
    folder: Folder = None,
    json: Json = False,
) -> None:
    """Play whole matches with a bot in every seat, each from a setup that its seed picks."""
    from gaiden_content import edition_in, shipped
    from gaiden_engine.bots.sparring import SPARRING, spar

    if ruleset not in SPARRING:
        raise BadInput(f"--ruleset is {ruleset!r}: expected one of {', '.join(SPARRING)}")
    numbers = seed_range(seeds)
    results = played(
        partial(spar, name=ruleset), (edition_in(folder) if folder else shipped()).content, numbers
    )
    stages = [
        {"id": stage, **_match_figures([result for result in results if result.stage == stage])}
        for stage in sorted({result.stage for result in results})
    ]
    total = _match_figures(results)
    stalled = [seed for seed, result in zip(numbers, results, strict=True) if result.stalled]
    if json:
        print_json(total | {"stalled_seeds": stalled, "stages": stages})
    else:
        print_table(list(stages[0]), [list(stage.values()) for stage in stages])
        print(f"Bots won {total['wins']} of {len(results)} matches. Stalled seeds: {stalled or 'none'}.")
    exit_if(stalled)
