"""The page, reached through a few functions so that no element ever holds a Python object."""

import json
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import js
from pyodide.ffi import create_proxy, to_js

from gaiden_web.kit.html import Child, markup

Element = Any
Event = Any


@cache
def _global(name: str, member: str) -> Any:
    """Looking a function up costs more than calling it."""
    return getattr(getattr(js, name), member)


def by_id(name: str) -> Element:
    """The element, or something false if there is none."""
    return _global("document", "getElementById")(name)


def find(selector: str) -> Element:
    return js.document.querySelector(selector)


def render(element: Element, *children: Child) -> None:
    _global("gaiden", "render")(element, markup(children))


def patch(element: Element, *children: Child) -> None:
    """Renders by changing only what differs, which spares the browser most of its styling and layout."""
    _global("gaiden", "patch")(element, markup(children))


def effect(element: Element, child: Child, keyframes: str = "", milliseconds: float = 0) -> None:
    """Appends something fleeting in a frame of its own. Its parts follow `keyframes`, which are JSON."""
    _global("gaiden", "effect")(element, markup(child), keyframes, milliseconds)


def append(element: Element, *children: Child) -> None:
    _global("gaiden", "append")(element, markup(children))


def redraw(element: Element, *children: Child) -> None:
    """Renders, and keeps the focus and the scroll positions where they were."""
    active = js.document.activeElement
    had_focus = element.contains(active) and active.matches("[data-act]")
    place = [*element.querySelectorAll("[data-act]")].index(active) if had_focus else 0
    action = active.getAttribute("data-act")
    scrolled = [pane.scrollTop for pane in element.querySelectorAll(".scroll")]
    render(element, *children)
    for pane, top in zip(element.querySelectorAll(".scroll"), scrolled, strict=False):
        pane.scrollTop = top
    if had_focus and (controls := [*element.querySelectorAll("[data-act]:not(:disabled)")]):
        same = element.querySelector(f'[data-act="{js.CSS.escape(action)}"]:not(:disabled)')
        (same or controls[min(place, len(controls) - 1)]).focus(preventScroll=True)


def listen(name: str, handler: Callable[[Event], object], capture: bool = False) -> None:
    """Hears an event anywhere in the window, for as long as the page lives. Call it once for each."""
    js.addEventListener(name, create_proxy(handler), capture)


def on_pointer_move(
    numbers: Callable[[int, float, float, float, float], bool], whole: Callable[[Event], None]
) -> None:
    """`whole` hears each move that `numbers`, given its pointer, place and velocity, does not take."""
    js.gaiden.onPointerMove(create_proxy(numbers), create_proxy(whole))


def keep_touches(element: Element) -> None:
    """A finger that moves on it makes no gesture of the browser's."""
    js.gaiden.keepTouches(element)


def carry(element: Element, pointer: int, origin: Sequence[float], bounds: Sequence[float]) -> None:
    """The element moves as far as the pointer is from `origin`, within left, top, right and bottom."""
    js.gaiden.carry(element, json.dumps({"pointer": pointer, "origin": origin, "bounds": bounds}))


def calm(x: float, y: float, reach: float) -> None:
    """Python hears nothing of the carrying pointer while it is this near to a place."""
    _global("gaiden", "calm")(x, y, reach)


def js_value(value: object) -> Any:
    """Plain Python data as plain JavaScript data."""
    return to_js(value, dict_converter=js.Object.fromEntries)


def asset(name: str) -> str:
    """The address of a built asset, such as `zzfx.js`."""
    return str(getattr(js.gaiden.urls, name))


def download(name: str, text: str) -> None:
    link = js.document.createElement("a")
    link.href = js.URL.createObjectURL(js.Blob.new(js_value([text]), type="application/octet-stream"))
    link.download = name
    link.click()
    js.URL.revokeObjectURL(link.href)


def unique_id() -> str:
    """`crypto.randomUUID` would need HTTPS, which a game on a home network does not have."""
    return str(js.crypto.getRandomValues(js.Uint8Array.new(12)).to_bytes().hex())


def now() -> float:
    """Seconds since the page began to load."""
    return float(_global("performance", "now")()) / 1000


def push(element: Element, entry: Child, most: int) -> None:
    """Appends to a list that keeps only its latest entries."""
    _global("gaiden", "append")(element, markup(entry), most)


def push_soon(element: Element, entry: Child, most: int) -> None:
    _global("gaiden", "appendSoon")(element, markup(entry), most)


def animate_soon(element: Element, keyframes: Any, milliseconds: float) -> None:
    _global("gaiden", "animateSoon")(element, keyframes, milliseconds)


def matches(media_query: str) -> bool:
    return bool(_media(media_query).matches)


@cache
def _media(query: str) -> Any:
    """The browser keeps it up to date."""
    return js.matchMedia(query)
