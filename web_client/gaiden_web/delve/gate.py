"""The Delve's gate: every way in with its record, today's races, and the Forge beside them."""

from gaiden_engine.campaign.delve import curve, gate, plans, races
from gaiden_engine.campaign.loot.forge import keys_held
from gaiden_engine.campaign.save import Run
from gaiden_engine.content.delve import Way
from gaiden_web.camp.screen import CampScreen, new_mark
from gaiden_web.delve import parts
from gaiden_web.kit.html import Child, Html, act, h
from gaiden_web.kit.parts import button, counted, icon
from gaiden_web.shell.router import router
from gaiden_web.shell.session import session


class GateScreen(CampScreen):
    station = gate.DELVE
    land = "cavern"

    def body(self) -> Child:
        content, save = session.content, session.save
        keys = keys_held(content, save)
        links = (
            ("forge", content.stations["forge"].icon, "Forge", False),
            ("forge/chests", "locked-chest", "Chests", keys),
            ("equip", content.stations["equip"].icon, "Equip", False),
            ("codex", content.stations["codex"].icon, "Codex", False),
        )
        shortcuts = (
            button(icon(picture), h("span", name, new_mark(waiting)), on=act(router.go, path))
            for path, picture, name, waiting in links
        )
        cards = map(self._card, sorted(content.ways.values(), key=_prominence))
        return h(".folio.scroll.ways", cards), h(".actions.shortcuts", shortcuts)

    def _card(self, way: Way) -> Html:
        content, save = session.content, session.save
        start = parts.calendar(way)[0] if way.kind == "race" else gate.furthest_start(save, way)
        land = plans.next_floor(content, Run(way.id, start)).biome.land
        if shut := gate.why_shut(content, save, way):
            words = h(".grow", h("h2", way.name), h("p.note", way.text), h("p.feat", f"{shut}."))
            return h(".window.vista.way", icon("padlock"), words, data_land=land, data_dim=True)
        standing, waiting = _race_standing(way) if way.kind == "race" else _record(way)
        return h(
            "button.window.vista.way",
            parts.emblem(way),
            h(
                "span.grow",
                h("b.name", way.name, new_mark(waiting)),
                h("span.note", way.text),
                h("span.feat", standing),
            ),
            on=act(router.go, f"{'race' if way.kind == 'race' else 'descent'}/{way.id}"),
            data_land=land,
            data_way=way.id,
            autofocus=way.id == gate.DELVE,
        )


def _prominence(way: Way) -> tuple[bool, bool]:
    """The races, once they are open, come straight after the Delve itself."""
    shut = bool(gate.why_shut(session.content, session.save, way))
    return shut, shut or (way.id != gate.DELVE and way.kind != "race")


def _record(way: Way) -> tuple[str, bool]:
    record = gate.record_of(session.save, way.id)
    if not record.best:
        return "No record yet", not (record.banked or record.lost)
    dial = f" on {curve.challenge_name(record.challenger)}" if record.challenger else ""
    return f"Best: {parts.mark_of(way, record.best)}{dial}", False


def _race_standing(way: Way) -> tuple[str, bool]:
    period, seconds = parts.calendar(way)
    best, streak = races.best_in(session.save, way.id, period), races.streak(session.save, way, period)
    words = [counted(best, "action") if best else "Prize unclaimed", f"{parts.time_left(seconds)} left"]
    return " · ".join(words + [f"{streak} in a row"] * (streak > 1)), not best
