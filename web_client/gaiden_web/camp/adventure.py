"""Adventure: the expeditions, the difficulty and New Game+."""

from collections.abc import Mapping
from typing import Any

from gaiden_engine.campaign import adventure, difficulty
from gaiden_engine.campaign.adventure import StageRow
from gaiden_engine.campaign.orders import AbandonExpedition, NewGamePlus, SetDifficulty
from gaiden_engine.campaign.route import finished, next_stage
from gaiden_engine.content.camp import Preset
from gaiden_engine.content.stages import Theme
from gaiden_web.camp import things
from gaiden_web.camp.bounties import contract_strip
from gaiden_web.camp.offers import choice, offer, settled
from gaiden_web.camp.station import Chooser, Row, Station, Tab
from gaiden_web.kit.html import Act, Child, act, h
from gaiden_web.kit.parts import icon, listed, menu_row, stepper
from gaiden_web.shell.router import router
from gaiden_web.shell.session import session
from gaiden_web.story import flow

Land = tuple[Theme, list[StageRow]]

ABANDONING = (
    "You keep all that you have won, but lose the bonus for finishing, and the expedition starts over."
)
_CUSTOM = Preset(difficulty.CUSTOM, "Custom", "Rewards rise no higher than the foes earn.")
_MULTIPLIERS = {
    "enemy_hp": "Foes' HP",
    "enemy_damage": "Foes' damage",
    "enemy_speed": "Foes' speed",
    "gold": "Gold",
    "xp": "Experience",
    "drops": "Drops",
}


class Expeditions(Tab[Land]):
    label = "Expeditions"
    height = 22

    def entries(self) -> Mapping[str, Land]:
        return {land[0].id: land for land in adventure.expeditions(session.content, session.save)}

    def row(self, entry: Land) -> Row:
        theme, stages = entry
        trip, cleared = session.save.expedition, [row.cleared for row in stages]
        note = "Completed" if cleared.count(True) == len(theme.stages) else f"Lv {stages[0].level}"
        if trip and trip.theme == theme.id:
            note = f"Battle {trip.won + 1} of {len(theme.stages)} · {trip.orbs} mana carried"
        stars = [_star(place < cleared.count(True)) for place in range(len(theme.stages))]
        return Row(h("span.thumb", data_land=theme.biome), theme.name, note, stars)

    def listing(self, entries: Mapping[str, Land], chooser: Chooser) -> Child:
        ahead = adventure.stages_ahead(session.content, session.save)
        teaser = menu_row(f"{ahead} more ahead…", picture=icon("padlock"), data_dim=True)
        return super().listing(entries, chooser), teaser if ahead else None

    def detail(self, entry: Land) -> Child:
        theme, stages = entry
        terms = f"{len(theme.stages)} battles. Wounds and mana carry over, and finishing pays a bonus."
        locked = (
            h(".line.dim", icon("padlock"), session.content.stages[stage].name)
            for stage in theme.stages[len(stages) :]
        )
        postcard = h(".postcard", h("h2", theme.name), h("p.note", terms), data_land=theme.biome)
        return postcard, map(_stage, stages), locked

    def action(self, entry: Land) -> Child:
        theme, stages = entry
        trip = session.save.expedition
        if trip and trip.theme == theme.id:
            onward = act(flow.go_on, next_stage(session.content, session.save))
            turn_back = offer("Abandon", AbandonExpedition(), warning=ABANDONING, tone="")
            return turn_back, choice("Next battle", onward)
        return choice("Set out", act(flow.go_on, stages[0].stage.id), stages[0].closed)


def _star(lit: bool) -> Child:
    return icon("round-star", "star lit" if lit else "star")


def _stage(row: StageRow) -> Child:
    foes = listed(session.content.enemies[foe].name for foe in row.foes)
    name = h("b.grow", row.stage.name, h("span.unseen", ", cleared") if row.cleared else None)
    return h(
        ".leg",
        h(
            ".line",
            _star(row.cleared),
            name,
            h("span.note", f"Lv {row.level} · {len(row.stage.waves)} waves"),
        ),
        things.chips(h("span.note", "Drops"), map(things.item_chip, row.drops)),
        h("p.note", f"Scouts report {foes}.") if foes else None,
    )


class Difficulties(Tab[Preset]):
    label = "Difficulty"
    height = 25

    def __init__(self) -> None:
        self.custom = SetDifficulty(difficulty.CUSTOM, *session.save.difficulty[1:])

    def entries(self) -> Mapping[str, Preset]:
        return {**session.content.difficulties, _CUSTOM.id: _CUSTOM}

    def row(self, entry: Preset) -> Row:
        current = session.save.difficulty.name == entry.id
        return Row(None, entry.name, entry.text, h("b.good", "In use") if current else None)

    def _order(self, entry: Preset) -> SetDifficulty:
        return self.custom if entry is _CUSTOM else SetDifficulty(entry.id)

    def detail(self, entry: Preset) -> Child:
        chosen = difficulty.chosen(session.content, self._order(entry))

        def line(field: str, label: str) -> Child:
            now = getattr(chosen, field)
            value: Child = h("b.number", f"×{now / 100:g}")
            if entry is _CUSTOM:
                value = stepper(label, value, self._step(field, now, -1), self._step(field, now, 1))
            return menu_row(label, value=value, cls="multiplier")

        return h("div", (line(*each) for each in _MULTIPLIERS.items()))

    def _step(self, field: str, now: int, way: int) -> Act | None:
        """None where the next step would change nothing, as for a reward at its ceiling."""
        step = next((step for step in difficulty.STEPS[::way] if (step - now) * way > 0), now)
        moved = difficulty.chosen(session.content, self._with(field, step))
        return act(self.adjust, field, step) if getattr(moved, field) != now else None

    def _with(self, field: str, value: Any) -> SetDifficulty:
        return self.custom._replace(**{field: value})

    def adjust(self, field: str, value: int) -> None:
        self.custom = self._with(field, value)
        router.screen.refresh()

    def action(self, entry: Preset) -> Child:
        order = self._order(entry)
        if difficulty.chosen(session.content, order) == session.save.difficulty:
            return settled("In use")
        done = f"{entry.name} difficulty, from the next battle on."
        return offer(f"Play on {entry.name}", order, done=done)


class Again(Tab[int]):
    label = "New Game+"
    height = 22

    def entries(self) -> Mapping[str, int]:
        return {"again": session.save.cycle + 1}

    def row(self, entry: int) -> Row:
        return Row(icon("cycle"), f"New Game+ {entry}", "Walk the road again.")

    def detail(self, entry: int) -> Child:
        return (
            h("h2", "The road again"),
            h("p", "You keep every hero, all gear and gold, the wagons and their keepers."),
            h(
                "p",
                f"Stages and story start over, with foes {adventure.LEVELS_A_CYCLE} levels higher.",
            ),
        )

    def action(self, entry: int) -> Child:
        warning = "Every stage closes again, and this cannot be undone."
        return offer("Begin New Game+", NewGamePlus(), warning=warning, done="The road begins again.")


class AdventureScreen(Station):
    station = "adventure"

    def make_tabs(self) -> Mapping[str, Tab[Any]]:
        tabs: dict[str, Tab[Any]] = {"expeditions": Expeditions(), "difficulty": Difficulties()}
        return tabs | ({"again": Again()} if finished(session.content, session.save) else {})

    def first_choice(self) -> str:
        save = session.save
        if self.tab == "difficulty":
            return save.difficulty.name
        return save.expedition.theme if save.expedition else ""

    def above(self) -> Child:
        return contract_strip()

    def carried_out(self) -> None:
        if self.tab == "again":
            self.tabs = self.make_tabs()
            self.open("expeditions")
