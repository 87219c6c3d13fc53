"""The Camp's menu: the party, the road ahead, and every station, open or not."""

from gaiden_engine.campaign import resting, stations, story
from gaiden_engine.campaign.loot.forge import keys_held
from gaiden_engine.campaign.route import next_stage, route
from gaiden_engine.campaign.save import Member
from gaiden_engine.content.camp import Station
from gaiden_web.camp import people
from gaiden_web.camp.heroes.focus import show_status
from gaiden_web.camp.screen import new_mark
from gaiden_web.kit.html import Child, Html, act, h
from gaiden_web.kit.parts import button, duration, gold, icon, icon_button, menu_row, window
from gaiden_web.shell.router import Redirect, Screen, router
from gaiden_web.shell.session import session
from gaiden_web.story import flow

_SKILLS = Station("skills", "Skills", "Spend skill points.", icon="family-tree")
_ROUTINE = Station("routine", "Camp Routine", "Have the usual chores done for you.", icon="campfire")
_OUTBREAK = Station(
    "outbreak", "Outbreak", "Clear a town of zombies, with a friend or a bot.", icon="raise-zombie"
)


class HubScreen(Screen):
    title = "Camp"

    async def load(self) -> None:
        await session.require_save()
        if (path := await flow.next_path(flow.CAMP)) != flow.CAMP:
            raise Redirect(path)

    def view(self) -> Child:
        save = session.save
        rows = [row for row in session.content.stations.values() if row.id != "adventure"]
        arriving = [row for row in rows if row.keeper or row.cleared]
        arriving.sort(key=lambda row: (not row.keeper, row.cleared))
        own = [row for row in rows if row not in arriving]
        own.insert([row.id for row in own].index("abilities") + 1, _SKILLS)
        head = h(
            "header.page-head",
            icon_button(icon("exit-door"), "Title screen", act(router.go, ""), tip="Your game is saved."),
            h("h1", "Camp"),
            gold(save.gold),
            icon_button(icon("film-strip"), "Past battles", act(router.go, "replays"), tip="Past battles"),
            icon_button(icon("cog"), "Settings", act(router.go, "settings"), tip="Settings"),
        )
        menus = (window(map(_station, menu), cls="menu") for menu in ([*own, _ROUTINE, _OUTBREAK], arriving))
        tally = h(
            "p.reckoning.note",
            h("span", "Played ", h("b", duration(session.played_s))),
            h("span", "Gold earned ", h("b", f"{save.earned:,}")),
        )
        party = window(map(_hero, save.members()), tally, cls="troop", aria_label="Party")
        return h(".page.camp", head, h(".hub", h(".hub-menus.scroll", party, menus), _road()))


def _hero(hero: Member) -> Html:
    return h(
        "button.trooper",
        people.face(hero),
        h("b", people.name(hero)),
        h("span.level", f"Lv {hero.level}"),
        people.health(hero),
        on=act(show_status, hero.kind),
    )


def _station(row: Station) -> Html:
    content, save = session.content, session.save
    closed = row.id in content.stations and stations.why_closed(content, save, row.id)
    if closed:
        return menu_row(row.name, picture=icon("padlock"), note=closed, data_dim=True)
    note, new = _standing(row.id)
    new = new or (row.id in content.tips and row.id not in save.tips)
    label = row.name, new_mark(new)
    return menu_row(label, on=act(router.go, row.id), picture=icon(row.icon), note=note, tip=row.text)


def _standing(station: str) -> tuple[Child, bool]:
    """A few words on a station, and whether something there is waiting."""
    content, save = session.content, session.save
    match station:
        case "skills" if points := sum(hero.points for hero in save.members()):
            return f"{points} to spend", True
        case "forge" if keys := keys_held(content, save):
            return f"{keys} to open", True
        case "talk":
            return None, any(talk.new for talk in story.talks(content, save))
        case "inn":
            price = resting.inn_price(content, save)
            return "Closed on the road" if price is None else gold(price) if price else "Rested", False
        case "bounties" if save.contract:
            goal = content.bounties[save.contract.bounty].kills
            return f"{save.contract.kills} of {goal}", save.contract.kills >= goal
        case "delve" if record := save.records.get(station):
            return f"Best: depth {record.best}" if record.best else None, False
        case "crucible" if save.expedition:
            return "Closed on the road", False
        case "crucible" if save.crucible.runs:
            return f"Best: {save.crucible.best} cleared", False
    return None, False


def _road() -> Html:
    content, save = session.content, session.save
    stage = content.stages[next_stage(content, save)]
    theme = route(content)[stage.id]
    cycle = f"New Game+ {save.cycle} · " if save.cycle else ""
    progress = f"{cycle}{len(save.cleared)} of {len(route(content))} stages cleared"
    if trip := save.expedition:
        progress = f"Battle {trip.won + 1} of {len(theme.stages)} · {trip.orbs} mana carried"
    return window(
        h(".grow", h("h2", stage.name), h("p.note", progress)),
        button(
            icon(content.stations["adventure"].icon),
            "Adventure",
            on=act(router.go, "adventure"),
            tone="primary",
            autofocus=True,
        ),
        cls="road vista",
        data_land=theme.biome,
    )
