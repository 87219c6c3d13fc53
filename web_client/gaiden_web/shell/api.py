"""HTTP calls to the gateway. Each is safe to repeat, so a busy server or a lost connection is waited out."""

import asyncio
import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import js
from pyodide.ffi import JsException

from gaiden_engine.content.book import Content, load
from gaiden_engine.core.ruleset import Refused
from gaiden_web.shell import dom
from gaiden_web.shell.overlays import notice

RECONNECTING = "Reconnecting…"
_PATIENCE_S = 15  # After which a call is given up, and made again with twice as long.
MOST_PATIENCE_S = 130  # Longer than the gateway itself waits.
#: By digest. A return visit starts with the shipped one already here.
editions: dict[str, Content] = {}


def pauses() -> Iterator[float]:
    """Seconds between tries: longer each time, and uneven so that players do not all return at once."""
    pause = 0.15
    while True:
        yield pause * (0.5 + js.Math.random())
        pause = min(2 * pause, 2.5)


async def call(method: str, path: str, body: object = None, patience_s: int = _PATIENCE_S) -> Any:
    """The answer's JSON, or None if it is empty. Raises Refused with the server's code and reason."""
    options: dict[str, object] = {"method": method}
    if body is not None:
        options |= {"body": json.dumps(body), "headers": {"Content-Type": "application/json"}}
    try:
        for tries, pause in enumerate(pauses()):
            signal = js.AbortSignal.timeout(1000 * patience_s)
            with suppress(JsException):
                response = await js.fetch(path, dom.js_value(options | {"signal": signal}))
                text = await response.text()
                if response.ok:
                    return json.loads(text or "null")
                if (failure := _failure(response.status, text)).code != "busy":
                    raise failure
            if signal.aborted:
                patience_s = min(2 * patience_s, MOST_PATIENCE_S)
            if tries:
                notice(path, RECONNECTING)
            await asyncio.sleep(pause)
    finally:
        notice(path)


async def edition(digest: str) -> Content:
    """The content that a save or a match names."""
    if digest not in editions:
        editions[digest] = load(await call("GET", f"/content/{digest}.json"))
    return editions[digest]


def _failure(status: int, text: str) -> Refused:
    with suppress(ValueError, KeyError, TypeError):
        failure = json.loads(text)
        return Refused(failure["code"], failure["reason"])
    # It came from a proxy, not from the gateway.
    return Refused("busy" if status in (502, 503, 504) else "failed", f"The server answered {status}.")
