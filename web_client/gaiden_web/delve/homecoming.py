"""How a run ended: what was banked or lost, what that opened, and a race's board."""

from gaiden_engine.campaign import save
from gaiden_engine.campaign.delve import gate, runs
from gaiden_engine.campaign.orders import EnterDelve, EnterRace
from gaiden_web.delve import parts
from gaiden_web.delve.board import Board
from gaiden_web.kit.html import Child, act, h
from gaiden_web.kit.parts import button, counted, gold, icon, menu_row, window
from gaiden_web.loot.rows import haul_list
from gaiden_web.results import verdict_page
from gaiden_web.shell.router import Screen, router
from gaiden_web.shell.session import session

_PARTINGS = {
    "extracted": ("Extracted!", "The haul is in your bag, and the party is rested."),
    "bailed": ("Bailed out", f"The party keeps its experience and {runs.BAIL_SHARE}% of the gold."),
    "wiped": ("Wiped out", "The party keeps only its experience."),
}


class Homecoming:
    def __init__(self, screen: Screen, end: save.Homecoming) -> None:
        self._end, self._way = end, session.content.ways[end.run.way]
        self.won = end.parting in ("extracted", "finished")
        self.board = Board(screen, self._way) if self._way.kind == "race" else None

    def view(self) -> Child:
        end = self._end
        back = button(
            "The gate",
            on=act(router.return_to, gate.DELVE),
            tone="primary" if self.won else "",
            autofocus=self.won,
        )
        again = button(
            "Try again", on=act(self.again), tone="" if self.won else "primary", autofocus=not self.won
        )
        windows: Child
        if self.board:
            headline, terms = "No score", "Race as often as you like. Only your best counts."
            if self.won:
                headline = counted(end.run.actions, "action")
                terms = "A new best!" if end.new_best else "Your best finish is on the board."
            windows = self._haul("Prize") if end.gold else None, self.board.view()
            return verdict_page(self._way.name, headline, terms, windows, (again, back), self.won)
        onward = (button(name, on=act(router.go, name.lower())) for name in ("Equip", "Forge"))
        ways = (onward, back) if self.won else (back, again)
        news = [menu_row(text, picture=icon(picture)) for picture, text in self._news()]
        windows = (
            window(news, cls="news") if news else None,
            self._haul("Banked" if self.won else "Left behind"),
        )
        return verdict_page(self._way.name, *_PARTINGS[end.parting], windows, ways, self.won)

    def _news(self) -> list[tuple[str, str]]:
        content, end, way = session.content, self._end, self._way
        if not end.new_best:
            return []
        best = runs.reached(content, end.run)
        news = [("laurels-trophy", f"A new record: {parts.mark_of(way, best)}.")]
        if way.id == gate.DELVE:
            ways = content.ways.values()
            news += [
                (each.icon, f"{each.name} is open.") for each in ways if end.old_best < each.opens_at <= best
            ]
            if soon := min(
                (each for each in ways if each.opens_at > best), key=lambda w: w.opens_at, default=None
            ):
                news.append(("padlock", f"{soon.name} opens at {parts.mark_of(way, soon.opens_at)}."))
        return news

    def _haul(self, title: str) -> Child:
        end, haul = self._end, self._end.run.haul
        if not (end.gold or end.run.gold):
            return None
        amount = end.gold if self.won else max(0, end.run.gold - end.gold)
        return window(
            h(".line", h("span.grow", "Gold"), gold(amount)),
            h("div", haul_list(haul)),
            h(".line", h("span.grow", "Gold carried out"), gold(end.gold))
            if end.parting == "bailed"
            else None,
            title=title,
            cls="stack haul",
            data_lost=not self.won,
        )

    async def again(self) -> None:
        run = self._end.run
        await parts.set_out(
            EnterRace(run.way) if self.board else EnterDelve(run.way, run.start, run.challenger)
        )
