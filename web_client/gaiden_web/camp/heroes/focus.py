"""The hero whom Status, Equip, Abilities and Skills are about, who stays chosen from one to the next."""

from gaiden_engine.campaign.save import Member
from gaiden_web.camp import people
from gaiden_web.camp.station import Station
from gaiden_web.kit.html import Child, act, h
from gaiden_web.kit.parts import glyph, icon_button, window
from gaiden_web.shell import overlays
from gaiden_web.shell.router import router
from gaiden_web.shell.session import session


class HeroScreen(Station):
    kind = ""

    def about(self) -> Child:
        """What this screen has to say under the hero's name."""
        return people.health(hero())

    def above(self) -> Child:
        return window(
            icon_button(glyph("back"), "Previous hero", act(self.turn, -1), data_cue="ui.select"),
            people.face(hero()),
            h(".grow", h("h2", people.name(hero()), h("span.note", f" Lv {hero().level}")), self.about()),
            icon_button(
                h("span.mirrored", glyph("back")), "Next hero", act(self.turn, 1), data_cue="ui.select"
            ),
            cls="banner",
        )

    def turn(self, way: int) -> None:
        heroes = people.everyone()
        HeroScreen.kind = heroes[(heroes.index(hero()) + way) % len(heroes)].kind
        overlays.say(people.name(hero()))
        self.turned()

    def turned(self) -> None:
        self.open(self.tab)


def show_status(kind: str) -> None:
    HeroScreen.kind = kind
    router.go("status")


def hero() -> Member:
    save = session.save
    return save.roster.get(HeroScreen.kind) or save.members()[0]
