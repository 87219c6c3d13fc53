"""The page's only listeners for presses and keys, which find the element's act or ask the screen."""

import asyncio

import js

from gaiden_web.kit.html import perform
from gaiden_web.shell import dom, overlays, tasks, tooltips
from gaiden_web.shell.cues import cue
from gaiden_web.shell.router import router

ARROWS = {"ArrowUp": (0, -1), "ArrowRight": (1, 0), "ArrowDown": (0, 1), "ArrowLeft": (-1, 0)}
_REPEATING = {*ARROWS, "Tab", "Home", "End", "PageUp", "PageDown"}
_under_way: set[str] = set()


class _Mouse:
    down_on: dom.Element = None


def install() -> None:
    dom.listen("click", _clicked)
    dom.listen("mousedown", _mouse_down)
    dom.listen("mouseup", _mouse_up)
    dom.listen("submit", _submitted)
    dom.listen("input", lambda event: router.screen.typed(event))
    dom.listen("keydown", _keyed)
    dom.listen("cancel", lambda event: overlays.answer(""), capture=True)
    for name in ("pointerdown", "pointerup", "pointercancel"):
        dom.listen(name, _pointed)
    dom.on_pointer_move(lambda *numbers: router.screen.swept(*numbers), _pointed)
    tooltips.install()


def _run(action: str, *more: object) -> None:
    """A second press of something that is still at work does nothing, so a double click buys once."""
    if action in _under_way:
        return
    try:
        work = perform(action, *more)
    except Exception as error:
        tasks.report(error)
    else:
        if asyncio.iscoroutine(work):
            _under_way.add(action)
            tasks.spawn(work).add_done_callback(lambda _: _under_way.discard(action))


def _clicked(event: dom.Event) -> None:
    if tooltips.held_open():
        return
    if event.target.matches("dialog"):
        overlays.answer("")
    elif pressed := event.target.closest("[data-act]"):
        cue(pressed.getAttribute("data-cue") or "ui.click")
        _run(pressed.getAttribute("data-act"))


def _mouse_down(event: dom.Event) -> None:
    _Mouse.down_on = None if event.button else event.target.closest("[data-act]")


def _mouse_up(event: dom.Event) -> None:
    """A browser gives no click if the button has been drawn afresh while the mouse was down on it."""
    was, _Mouse.down_on = _Mouse.down_on, None
    now = was and not was.isConnected and event.target.closest("[data-act]")
    if now and now.getAttribute("data-act") == was.getAttribute("data-act"):
        _clicked(event)


def _submitted(event: dom.Event) -> None:
    event.preventDefault()
    values = {box.name: box.value for box in event.target.querySelectorAll("input")}
    _run(event.target.getAttribute("data-submit"), values)


def _pointed(event: dom.Event) -> None:
    router.screen.pointer(event)


def _keyed(event: dom.Event) -> None:
    # Chrome's autofill sends a keydown that has no key.
    if not hasattr(event, "key") or event.ctrlKey or event.metaKey or event.altKey:
        return
    if _held(event) or tooltips.key(event):
        event.preventDefault()
    elif event.key == "Escape":
        router.escape()
        event.preventDefault()
    elif not event.target.matches("input") and _used(event):
        event.preventDefault()


def _held(event: dom.Event) -> bool:
    """Only the keys that move about repeat, or a held Enter would sell one thing after another."""
    return bool(event.repeat and event.key not in _REPEATING and not event.target.matches("input"))


def _used(event: dom.Event) -> bool:
    dialog = dom.find("dialog[open]")
    if not dialog and router.screen.key(event):
        return True
    if event.key not in ARROWS or _can_scroll(event.target, ARROWS[event.key][1]):
        return False
    return _move_focus(dialog or dom.by_id("screen"), *ARROWS[event.key])


def _can_scroll(pane: dom.Element, down: int) -> bool:
    room = pane.scrollHeight - pane.clientHeight - pane.scrollTop if down > 0 else pane.scrollTop
    return bool(down and room >= 1 and pane.matches(".scroll"))


def _move_focus(scope: dom.Element, across: int, down: int) -> bool:
    """Moves to the nearest control in a direction, as a console menu's cursor does."""
    controls = [*scope.querySelectorAll("button:not(:disabled), input, a[href]")]
    active = js.document.activeElement
    if active in controls:
        x, y = _centre(active)
        ahead = []
        for index, control in enumerate(controls):
            u, v = _centre(control)
            along, aside = (u - x) * across + (v - y) * down, abs((u - x) * down + (v - y) * across)
            if along > 4 and control.offsetWidth:
                ahead.append((along + aside * (0.3 if down else 3), index))
        controls = [controls[min(ahead)[1]]] if ahead else []
    if controls:
        controls[0].focus()
        cue("ui.select")
    return bool(controls)


def _centre(element: dom.Element) -> tuple[float, float]:
    box = element.getBoundingClientRect()
    return box.left + box.width / 2, box.top + box.height / 2
