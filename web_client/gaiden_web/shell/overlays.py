"""What appears over a screen: toasts, the connection notice, dialogs, and words for a screen reader."""

import asyncio

from gaiden_web.kit.html import Child, Html, act, h
from gaiden_web.kit.parts import Tone, button, window
from gaiden_web.shell import dom
from gaiden_web.shell.cues import cue

_MOST_TOASTS = 3
_MOST_SPOKEN = 12
_waiting: list[asyncio.Future[str]] = []
_notices: dict[str, str] = {}


def toast(*message: Child, bad: bool = False) -> None:
    if bad:
        cue("ui.error")
    if bad and _waiting:  # Whatever is outside an open dialog is dimmed, and a screen reader skips it.
        dom.render(dom.by_id("dialog-error"), *message)
        return
    dom.push(dom.by_id("toasts"), h(".toast.fleeting", *message, cls="bad" if bad else ""), _MOST_TOASTS)


def say(text: str) -> None:
    """Tells a screen reader something that the page only shows. It hears nothing from behind a dialog."""
    dom.push_soon(dom.by_id("dialog-spoken" if _waiting else "spoken"), h("p", text), _MOST_SPOKEN)


def notice(topic: str, text: str = "") -> None:
    """A quiet line that stays until its topic is given no text."""
    if _notices.get(topic, "") != text:
        _notices[topic] = text
        dom.render(dom.by_id("notice"), next(filter(None, _notices.values()), ""))


async def dialog(title: str, *body: Child) -> str:
    """Shows a window until something calls `answer`. Escape, Back or a press outside answers ""."""
    answer("")
    asked: asyncio.Future[str] = asyncio.get_running_loop().create_future()
    _waiting.append(asked)
    redraw_dialog(title, *body)
    dom.by_id("dialog").showModal()
    dom.find("#dialog .scroll").scrollTop = 0  # The first control has the focus, and may be at the very end.
    dom.by_id("page").classList.add("behind-dialog")
    return await asked


def redraw_dialog(title: str, *body: Child) -> None:
    heading, error = h("h2.window-title#dialog-title", title), h("p#dialog-error", role="status")
    spoken = h(".unseen#dialog-spoken", role="status")
    dom.redraw(dom.by_id("dialog"), window(heading, h(".stack.scroll", *body), error, spoken))


def answer(choice: str) -> bool:
    """Closes the dialog, and tells whether one was open."""
    if not _waiting:
        return False
    dom.by_id("dialog").close()
    dom.by_id("page").classList.remove("behind-dialog")
    dom.render(dom.by_id("dialog"))
    if not (asked := _waiting.pop()).done():
        asked.set_result(choice)
    return True


def close_button() -> Html:
    return button("Close", on=act(answer, ""), data_cue="ui.cancel")


async def confirm(
    title: str, *body: Child, yes: str = "Yes", no: str = "Cancel", tone: Tone = "primary"
) -> bool:
    choices = h(
        ".actions",
        button(no, on=act(answer, ""), data_cue="ui.cancel"),
        button(yes, on=act(answer, "yes"), tone=tone, data_cue="ui.confirm"),
    )
    return bool(await dialog(title, h("div", *body), choices))
