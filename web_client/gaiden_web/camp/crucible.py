"""The Crucible's gate: what it is, who waits inside, and the record."""

from gaiden_engine.campaign import crucible, roster, why_refused
from gaiden_engine.campaign.orders import EnterCrucible
from gaiden_web.camp import things
from gaiden_web.camp.offers import choice
from gaiden_web.camp.screen import CampScreen, panes
from gaiden_web.kit.html import Child, act, h
from gaiden_web.kit.parts import figures, menu_row, number
from gaiden_web.kit.portraits import enemy_portrait, portrait
from gaiden_web.shell.session import session
from gaiden_web.story import flow


class CrucibleScreen(CampScreen):
    station = "crucible"

    def body(self) -> Child:
        content, save = session.content, session.save
        faces = {enemy.family: enemy for enemy in reversed(content.enemies.values())}
        families = [content.families[family] for family in crucible.families(content, save)]
        waiting = (menu_row(row.name, picture=enemy_portrait(faces[row.id], row)) for row in families)
        record = {
            "Best run": save.crucible.best,
            "Runs": save.crucible.runs,
            "Waves in all": save.crucible.waves,
        }
        fire = portrait(content.stations[self.station].icon, "thing", "var(--fire)")
        detail = (
            things.heading(
                fire, "Endless waves", f"From Lv {roster.party_level(save)}, a level higher each wave"
            ),
            h("p", "Fight until you fall or leave. Either way you keep everything, and come back rested."),
            figures({label: number(value) for label, value in record.items()}),
        )
        enter = choice("Enter the Crucible", act(self.enter), why_refused(content, save, EnterCrucible()))
        return panes((h("h2.window-title", "Who waits inside"), waiting), detail, enter)

    async def enter(self) -> None:
        await session.order(EnterCrucible())
        await flow.go_on(flow.CAMP)
