"""The skeleton of a station: tabs, each a list with a detail and an action for the chosen entry."""

from collections.abc import Callable, Mapping
from typing import Any, Generic, NamedTuple, TypeVar

import js

from gaiden_web.camp.offers import refuse
from gaiden_web.camp.screen import CampScreen, panes, particulars
from gaiden_web.kit.html import Child, Html, act, flag, h
from gaiden_web.kit.parts import button, menu_row
from gaiden_web.shell import dom
from gaiden_web.shell.cues import cue
from gaiden_web.shell.router import router

T = TypeVar("T")
#: Gives the attributes of the control that chooses an entry, by its key.
Chooser = Callable[[str], dict[str, Any]]

_ROWS_AT_A_TIME = 60
_STEPS = {"ArrowUp": -1, "ArrowDown": 1}


class Row(NamedTuple):
    picture: Child
    label: Child
    note: Child = None
    value: Child = None
    dim: bool = False


def tile(*picture: Child, selected: bool = False, **attributes: object) -> Html:
    """An entry of a grid, where `menu_row` is one of a list."""
    return h("button.tile", *picture, aria_current="true" if selected else None, **attributes)


class Tab(Generic[T]):
    label = ""
    empty = "Nothing here."
    height = 16  # Of the detail on a phone, in rems.
    paged = True

    def closed(self) -> str:
        """When it will open. Empty once it has."""
        return ""

    def entries(self) -> Mapping[str, T]:
        raise NotImplementedError

    def row(self, entry: T) -> Row:
        raise NotImplementedError

    def detail(self, entry: T) -> Child:
        raise NotImplementedError

    def action(self, entry: T) -> Child:
        return None

    def carried_out(self) -> None:
        """An order went through."""

    def seen_to(self, entry: T) -> bool:
        """Whether the order just given leaves nothing to do with an entry that is still listed."""
        return False

    def listing(self, entries: Mapping[str, T], chooser: Chooser) -> Child:
        rows = ((key, self.row(entry)) for key, entry in entries.items())
        return [
            menu_row(label, picture=picture, note=note, value=value, data_dim=dim, **chooser(key))
            for key, (picture, label, note, value, dim) in rows
        ]


class Station(CampScreen):
    """By keyboard, the arrows choose an entry, Enter goes to its action, and Escape comes back."""

    def __init__(self, *parts: str) -> None:
        super().__init__(*parts)
        self.tabs: Mapping[str, Tab[Any]] = {}
        self.tab = ""
        self.chosen = ""
        self._entries: Mapping[str, Any] = {}
        self._keys: list[str] = []
        self._shown = _ROWS_AT_A_TIME
        self._ordering = False

    def make_tabs(self) -> Mapping[str, Tab[Any]]:
        return {}

    def first_tab(self) -> str:
        return next((part for part in self.parts if part in self.tabs and not self.tabs[part].closed()), "")

    def first_choice(self) -> str:
        return self.advice.target if self.advice else ""

    async def load(self) -> None:
        await super().load()
        self.tabs = self.make_tabs()
        self.tab = self.first_tab() or next(iter(self.tabs), "")

    def shown(self) -> None:
        self._reveal()

    def above(self) -> Child:
        """What stands between the header and the tabs."""
        return None

    def tab_strip(self) -> Child:
        each = (
            h(
                "button.tab",
                tab.label,
                on=act(refuse, f"{closed}.") if (closed := tab.closed()) else act(self.open, key),
                aria_pressed=flag(key == self.tab),
                aria_disabled=flag(closed),
                data_cue="ui.select",
            )
            for key, tab in self.tabs.items()
        )
        return h(".tabs", each, role="group", aria_label=self.title) if len(self.tabs) > 1 else None

    def body(self) -> Child:
        tab = self.tabs[self.tab]
        entries = self._entries = tab.entries()
        if not entries:
            self._keys = []
            return self.above(), self.tab_strip(), panes(h("p.nothing", tab.empty), None, None)
        self._settle_choice([*entries])
        keys = self._keys[: self._shown] if tab.paged else self._keys
        left = len(entries) - len(keys)
        more = button(f"Show more ({left:,} left)", on=act(self.show_more), tone="quiet", cls="more")
        listing = tab.listing({key: entries[key] for key in keys}, self._chooser), more if left else None
        return self.above(), self.tab_strip(), panes(listing, *self._about_chosen(), tab.height)

    def _about_chosen(self) -> tuple[Child, Child]:
        tab, entry = self.tabs[self.tab], self._entries[self.chosen]
        action = tab.action(entry)
        pointed = action and self.advice and self.advice.target in ("", self.chosen)
        return tab.detail(entry), h(".actions.pointed", action) if pointed else action

    def _settle_choice(self, keys: list[str]) -> None:
        """An entry that an order took away, or saw to, hands the choice to the one that took its place."""
        self.chosen = self.chosen or self.first_choice()
        if self.chosen not in keys or (
            self._ordering and self.tabs[self.tab].seen_to(self._entries[self.chosen])
        ):
            place = self._keys.index(self.chosen) if self.chosen in self._keys and self._ordering else 0
            self.chosen = keys[min(place, len(keys) - 1)]
        self._keys = keys
        self._shown = max(self._shown, keys.index(self.chosen) + 2)

    def _chooser(self, key: str) -> dict[str, Any]:
        chosen, advice = key == self.chosen, self.advice
        pointed = advice and advice.target == key and not (advice.ready and chosen)
        return {
            "on": act(self.choose, key),
            "data_key": key,
            "selected": chosen,
            "autofocus": chosen,
            "aria_describedby": "detail" if chosen else None,
            "cls": "pointed" if pointed else None,
            "data_cue": "ui.select",
        }

    def open(self, tab: str) -> None:
        """The address names the tab, so that Back and a reload return to it."""
        self.tab, self.chosen, self._shown = tab, "", _ROWS_AT_A_TIME
        self._keys = []
        router.rename("/".join([*(part for part in router.path.split("/") if part not in self.tabs), tab]))
        self.refresh()
        dom.by_id("listing").scrollTop = 0
        self._reveal()

    def choose(self, key: str) -> None:
        self._select(key)
        if not js.event.detail and (
            control := dom.find("#action .offer:last-child") or dom.find(".detail button")
        ):
            control.focus()  # It was pressed with a key.

    def _select(self, key: str) -> None:
        """Draws only the detail again if it can, so that a long list keeps up with a held key."""
        self.chosen = key
        control = dom.find(f'#listing [data-key="{js.CSS.escape(key)}"]')
        if control and not self.advice:
            for name, value in (("aria-current", "true"), ("aria-describedby", "detail")):
                dom.find(f"#listing [{name}]").removeAttribute(name)
                control.setAttribute(name, value)
            dom.render(dom.find(".detail"), particulars(*self._about_chosen()))
        else:
            self.refresh()
        self._reveal()

    def show_more(self) -> None:
        self._shown += _ROWS_AT_A_TIME
        self.refresh()

    async def carry_out(self, order: object, done: str) -> None:
        """One guided step may lead to the next."""
        self._ordering = True
        try:
            await super().carry_out(order, done)
        finally:
            self._ordering = False
        if self.showing and self.advice and self.advice.target in self._keys:
            self._select(self.advice.target)

    def carried_out(self) -> None:
        self.tabs[self.tab].carried_out()
        self.refresh()
        self._reveal()

    def _current(self) -> dom.Element:
        return dom.find("#listing [aria-current]") if self.showing else None

    def _reveal(self) -> None:
        if current := self._current():
            current.scrollIntoView(dom.js_value({"block": "nearest"}))

    def key(self, event: dom.Event) -> bool:
        if event.key not in _STEPS or not event.target.matches("#listing .row[aria-current]"):
            return False
        place = self._keys.index(self.chosen) + _STEPS[event.key]
        if not 0 <= place < len(self._keys):
            return False
        self._select(self._keys[place])
        self._current().focus()
        cue("ui.select")
        return True

    def back(self) -> bool:
        escaped = js.event.type == "keydown" and dom.find(".detail:focus-within") and self._current()
        if escaped:
            escaped.focus()
        return bool(escaped)
