"""Shows a player who is new, and has paused, a move that they could make."""

from gaiden_engine.bots import BOTS
from gaiden_engine.campaign import Save
from gaiden_engine.core.dice import FLAT
from gaiden_engine.tactics.commands import Move
from gaiden_engine.tactics.preview import preview
from gaiden_web.shell.overlays import say
from gaiden_web.tactics import cards, marks, words
from gaiden_web.tactics.stage import Stage

IDLE_SECONDS = 5
_STAGES_WITH_HINTS = 3


def wanted(save: Save) -> bool:
    return not save.cycle and len(save.cleared) < _STAGES_WITH_HINTS


def show(stage: Stage) -> None:
    battle = stage.state.copy()
    for hero in battle.heroes():
        hero.bar = ()  # Dragging is what a newcomer has to learn, so the bot is left nothing else.
    command = BOTS["greedy"](battle, FLAT)
    text = "Trap a foe between two heroes."
    if isinstance(command, Move) and command.path:
        stage.chosen = command.unit
        stage.mark(marks.suggestion((stage.unit(command.unit).cell, *command.path)))
        drag = f"Drag {stage.name(command.unit)} to the glowing tile"
        closes = preview(battle, command.unit, command.path).pincers
        text = f"{drag} to close a pincer." if closes else f"{text} {drag} to set it up."
        say(f"The glowing tile is {words.tile_name(command.path[-1])}.")
    stage.card = cards.thing_card("lantern-flame", "gold", "Hint", text)
    stage.sync()
    say(f"Hint: {text}")
