"""A bot's dive: down from the first floor, and on down until it is wiped out or its rift ends."""

from typing import NamedTuple

from gaiden_engine.bots.campaign import Playthrough, Traveller
from gaiden_engine.bots.players import BOTS, Bot
from gaiden_engine.campaign import Save, orders
from gaiden_engine.campaign.delve.gate import DELVE
from gaiden_engine.campaign.delve.runs import why_no_further
from gaiden_engine.campaign.facts.delve import DelveRecorded
from gaiden_engine.campaign.save import DelveRecord
from gaiden_engine.content.book import Content


class Dive(NamedTuple):
    depth: int  # The last one cleared.
    actions: int  # On the floors cleared.
    stalled: bool


def dive(game: Playthrough, bot: Bot, start: int = 1, challenger: int = 0, way: str = DELVE) -> Dive:
    def downwards(save: Save) -> object | None:
        return orders.Descend() if save.run and not why_no_further(game.content, save.run) else None

    game.order(orders.EnterDelve(way, start, challenger))
    stalled = not (game.fight(bot) and game.follow(downwards, bot))
    run = game.save.homecoming.run if game.save.homecoming else game.save.run
    assert run
    return Dive(start + run.cleared - 1, run.actions, stalled)


def play_delve(content: Content, bot: Bot, seed: int, challenger: int = 0, way: str = DELVE) -> Dive:
    """Whoever dives, `greedy` wins the first expedition, so that a seed gives every bot the same party."""
    game, traveller = Playthrough(content, seed), Traveller(content, content.stations[DELVE].cleared)
    if not game.follow(traveller.next_order, BOTS["greedy"]):
        return Dive(0, 0, stalled=True)
    if len(game.save.cleared) < traveller.stages:
        return Dive(0, 0, stalled=False)
    game.order(orders.RunRoutine())
    game.add([DelveRecorded(DELVE, DelveRecord(content.ways[way].opens_at))])
    return dive(game, bot, challenger=challenger, way=way)
