"""Passing pictures. Each removes itself, and with reduced motion each keeps its meaning but not its dance."""

import json
import math
from collections.abc import Callable
from functools import cache
from typing import Any

import js

from gaiden_engine.tactics.state import GRID
from gaiden_web.kit.html import Child, Html, css, h
from gaiden_web.kit.parts import icon
from gaiden_web.shell import dom
from gaiden_web.shell.settings import settings
from gaiden_web.tactics import floats
from gaiden_web.tactics.marks import Point

#: An element or purpose: the sign that flares at its impact, and how its sparks fly.
LOOKS = {
    "physical": ("sword-wound", "burst"),
    "fire": ("flame", "rise"),
    "ice": ("snowflake-2", "gather"),
    "lightning": ("lightning-frequency", "burst"),
    "poison": ("bubbles", "rise"),
    "holy": ("sunbeams", "fall"),
    "dark": ("evil-moon", "gather"),
    "arcane": ("magic-swirl", "burst"),
    "heal": ("health-normal", "rise"),
    "mana": ("sparkles", "rise"),
}
#: For each motion, how far to the side of the straight line a projectile is when it is `t` of the way.
_SWERVES: dict[str, Callable[[float], float]] = {
    "bezier": lambda t: 4 * t * (1 - t),
    "homing": lambda t: -9 * t * t * (1 - t),
    "spiral": lambda t: math.sin(t * 2 * math.tau) * (1 - t),
    "twist": lambda t: math.sin(t * 3 * math.tau) * 0.3,
}
#: Each is a list of transforms. These start and end at rest.
_GESTURES = {
    "shake": ["none", "translateX(-.09em)", "translateX(.08em)", "translateX(-.04em)", "none"],
    "quake": ["none", "translate(.06em,-.05em)", "translate(-.06em,.04em)", "translate(.03em,.02em)", "none"],
    "pop": ["none", "scale(1.22)", "none"],
    "punch": ["none", "scale(1.035) rotate(-.7deg)", "scale(1.03) rotate(.4deg)", "none"],
    "dodge": ["none", "translateX(.28em) rotate(8deg)", "none"],
    "leap": ["none", "translateY(-.6em) scale(1.25)", "none"],
}
#: These come to rest, and some fade in as they do.
_ARRIVALS = {
    "drop": (["translateY(-1.2em) scale(1.5)", "scale(.9)", "none"], True),
    "burst": (["translateY(.45em) scale(.5,0)", "translateY(-.3em) scale(1.15)", "none"], False),
    "swoop": (["translate(1em,-3em) rotate(25deg)", "translateY(.1em)", "none"], True),
    "loom": (["translateY(.15em)", "none"], True),
    "grow": (["scale(0)", "scale(1.15)", "none"], False),
    "settle": (["scale(1.18)", "none"], False),
}
_SPARKS = h("i")
_LEGIBLE_SHARE = 0.85  # Of a float's life. After that it has all but faded.
_floats = floats.Floats()


@cache
def _keyframes(transforms: tuple[str, ...], fading_in: bool = False) -> Any:
    return js.JSON.parse(json.dumps({"transform": transforms} | ({"opacity": (0, 1)} if fading_in else {})))


def _milliseconds(seconds: float) -> float:
    return seconds * 100_000 / settings.speed


def animate(element: dom.Element, move: str, seconds: float = 0.28) -> None:
    if not element or settings.still:
        return
    if move in _GESTURES:
        dom.animate_soon(element, _keyframes(tuple(_GESTURES[move])), _milliseconds(seconds))
    else:  # It must not be seen at rest first.
        transforms, fading_in = _ARRIVALS[move]
        element.animate(_keyframes(tuple(transforms), fading_in), _milliseconds(seconds))


def lunge(element: dom.Element, origin: Point, target: Point) -> None:
    if element and not settings.still:
        across, down = ((b > a) - (b < a) for a, b in zip(origin, target, strict=True))
        thrust = f"translate({across * 0.38}em,{down * 0.38}em) scale(1.12)"
        dom.animate_soon(element, _keyframes(("none", thrust, "none")), _milliseconds(0.24))


def show(kind: str, at: Point, *children: Child, tint: str = "#fff", **variables: object) -> None:
    dom.effect(dom.by_id("effects"), _effect(kind, at, children, tint=tint, **variables))


def _effect(kind: str, at: Point, parts: Child, **variables: object) -> Html:
    return h(".fx.fleeting", parts, cls=kind, style=css(x=at[0], y=at[1], **variables))


def sparks(at: Point, tint: str, flight: str = "burst", sign: str = "") -> None:
    """`flight` is burst, gather, rise or fall."""
    show(f"sparks {flight}", at, None if settings.still else _SPARKS, sign and icon(sign), tint=tint)


def impact(at: Point, look: str) -> None:
    sign, flight = LOOKS[look]
    sparks(at, f"var(--{look})", f"{flight} {look}", sign)


def ring(at: Point, tint: str) -> None:
    show("shockwave", at, tint=tint)


def words(at: Point, text: str | int, tint: str = "#fff", kind: str = "remark", picture: str = "") -> None:
    """Floating text, kept inside the board and clear of other text. `kind` is one of `floats.KINDS`."""
    now, life, text = dom.now(), floats.KINDS[kind].life, f" {text}" if picture else str(text)
    if spot := _floats.place(text, at, kind, now, now + _milliseconds(life * _LEGIBLE_SHARE) / 1000):
        show(f"float {kind}", spot, h("span", picture and icon(picture), text), tint=tint, life=life)


def fly(origin: Point, target: Point, tint: str, motion: str, seconds: float, body: Child = None) -> None:
    """A comet, or `body` if there is one."""
    if motion == "strike":
        origin = (target[0] + 0.4, target[1] - 3)
    swerve = None if settings.still else _SWERVES.get(motion)
    across, down = target[0] - origin[0], target[1] - origin[1]
    side = math.copysign(0.8, across) / (math.hypot(across, down) or 1)
    steps = []
    for t in (step / 12 for step in range(13)) if swerve else (0, 1):
        aside = swerve(t) * side if swerve else 0
        steps.append(f"translate({across * t + down * aside:.2f}em,{down * t - across * aside:.2f}em)")
    flight = _effect("flight", origin, h("b", body) if body else [h("i")] * 2, tint=tint, life=seconds)
    dom.effect(dom.by_id("effects"), flight, json.dumps({"transform": steps}), _milliseconds(seconds))


def cut_in(faces: list[Html], title: str, row: float, hostile: bool, kind: str = "") -> None:
    """A band that sweeps across the half of the board where the action is not."""
    band = h(".band", (h(".bust", face) for face in faces), h("strong", title))
    tint = "var(--foe)" if hostile else "var(--tank)"
    show(f"cut-in {kind}", (0, 5.3 if row < GRID.height / 2 else 1.1), band, tint=tint)


def proclaim(title: str, subtitle: str = "", kind: str = "") -> None:
    show(f"proclaim {kind}", (0, 3), h("strong", title), subtitle and h("span", subtitle))


def speech(face: Html, speaker: str, line: str) -> None:
    show("speech", (0, 3), h(".window", h(".bust", face), h("p", h("strong", speaker), line)))


def flash(tint: str) -> None:
    if not settings.still:
        show("flash", (0, 0), tint=tint)


def point_of(name: str) -> Point:
    """The middle of an element outside the board, in the board's own measure."""
    board, box = dom.by_id("board").getBoundingClientRect(), dom.by_id(name).getBoundingClientRect()
    tile = board.width / GRID.width
    return (box.left + box.width / 2 - board.left) / tile, (box.top + box.height / 2 - board.top) / tile
