"""The dashboard. Its choices are in its address, `#/staff/WHO/DAYS/STAGE`, so a view can be shared."""

from urllib.parse import quote

from gaiden_engine.core.ruleset import Refused
from gaiden_web.kit.html import Child, act, h
from gaiden_web.kit.parts import button, menu_row, page, tabs, window
from gaiden_web.shell import api, overlays
from gaiden_web.shell.router import Screen, router
from gaiden_web.shell.session import session
from gaiden_web.staff.charts import Chart, draw
from gaiden_web.staff.players import barred

WHO = {"players": "Players", "bots": "Bots", "all": "Both"}
DAYS = {"1": "Today", "7": "Week", "30": "Month", "0": "Ever"}
EVERY_STAGE = "all"


class DashboardScreen(Screen):
    title = "Dashboard"

    def __init__(self, who: str = "", days: str = "", stage: str = EVERY_STAGE, *_: str) -> None:
        super().__init__()
        self.who = who if who in WHO else "players"
        self.days = days if days in DAYS else "0"
        self.stage = stage
        self.stages = {EVERY_STAGE: "All stages"}
        self.charts: list[Chart] = []
        self.trouble: Refused | None = None

    def shown(self) -> None:
        self.spawn(self._fetch())

    async def _fetch(self) -> None:
        stage = "" if self.stage == EVERY_STAGE else quote(self.stage)
        try:
            path = f"/api/staff/dashboard?who={self.who}&days={self.days}&stage={stage}"
            # Asking again sooner would only start the count over.
            answer = await api.call("GET", path, patience_s=api.MOST_PATIENCE_S)
            if not session.profile:
                await session.sign_in()  # So that the replay viewer knows that this is staff.
        except Refused as refusal:
            self.trouble = refusal
        else:
            self.stages |= dict(answer["stages"])
            self.charts = answer["charts"]
        self.refresh()

    def view(self) -> Child:
        if self.trouble:
            return barred(self.title, self.trouble)
        choices = h(
            ".staff-choices",
            tabs(WHO, self.who, self.choose_who, "Whose battles"),
            tabs(DAYS, self.days, self.choose_days, "Period"),
            button(
                self.stages.get(self.stage, self.stage), on=act(self.choose_stage), disabled=not self.charts
            ),
        )
        waiting = window(h("p.dim.centre", "Counting…"), role="status")
        charts = h(".staff-charts", map(self._chart, self.charts)) if self.charts else waiting
        players = button("Players", on=act(router.go, "players"))
        return page(self.title, choices, charts, back=act(router.back), aside=players)

    def _chart(self, chart: Chart) -> Child:
        sql = h("details.staff-sql", h("summary", f"SQL · {chart['ms']} ms"), h("pre", chart["sql"]))
        return window(
            h("p.dim.staff-note", chart["note"]), draw(chart), sql, title=chart["title"], id=chart["id"]
        )

    def choose_who(self, who: str) -> None:
        _open(who, self.days, self.stage)

    def choose_days(self, days: str) -> None:
        _open(self.who, days, self.stage)

    async def choose_stage(self) -> None:
        rows = (
            menu_row(name, on=act(overlays.answer, stage), selected=stage == self.stage)
            for stage, name in self.stages.items()
        )
        if stage := await overlays.dialog("Stage", h("div", rows)):
            _open(self.who, self.days, stage)


def _open(who: str, days: str, stage: str) -> None:
    router.go(f"staff/{who}/{days}/{stage}", replace=True)
