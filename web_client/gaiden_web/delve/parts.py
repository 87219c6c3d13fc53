"""What the Delve's screens share: a floor's preview, the calendar, and the ways in and out."""

import js

from gaiden_engine.campaign.delve import plans
from gaiden_engine.campaign.delve.gate import DELVE, why_shut
from gaiden_engine.campaign.delve.layout import title_of
from gaiden_engine.campaign.save import Run
from gaiden_engine.content.delve import Way
from gaiden_web.camp import things
from gaiden_web.kit.html import Child, Html, h
from gaiden_web.kit.parts import chip, counted, duration, gold, icon
from gaiden_web.kit.portraits import enemy_portrait, portrait
from gaiden_web.loot.odds import odds_table
from gaiden_web.shell.router import Redirect, router
from gaiden_web.shell.session import session

_DAY_S = 86_400


def open_way(parts: tuple[str, ...], race: bool) -> Way:
    """For a screen's `load`: the way that its path names."""
    way = session.content.ways.get("".join(parts))
    if not way or (way.kind == "race") != race or why_shut(session.content, session.save, way):
        raise Redirect(DELVE)
    return way


async def set_out(order: object) -> None:
    await session.order(order)
    router.go("battle", replace=True)


def calendar(way: Way) -> tuple[int, int]:
    """The race that is on, and the seconds left in it, by this device's clock rather than the server's."""
    now = int(js.Date.now()) // 1000
    period = plans.period_of(way, now // _DAY_S)
    return period, (period + way.days) * _DAY_S - now


def time_left(seconds: int) -> str:
    seconds += 60  # A minute that has begun still counts.
    return counted(seconds // _DAY_S, "day") if seconds >= 2 * _DAY_S else duration(seconds)


def times(percent: int) -> str:
    return f"×{percent / 100:,.2f}".rstrip("0").rstrip(".") if percent < 1000 else f"×{percent // 100:,}"


def mark_of(way: Way, number: int) -> str:
    return f"{way.unit if way.kind == 'ladder' else 'Tier'} {number}"


def emblem(way: Way, size: str = "") -> Html:
    return portrait(way.icon, "thing", way.color or "var(--gold)", size)


def floor_preview(run: Run) -> Html:
    """The run's next floor, as the rules will make it."""
    content, plan = session.content, plans.next_floor(session.content, run)
    profile, biome = plan.profile, plan.biome
    boss = content.enemies[biome.boss]
    perils = [
        chip(f"Lv {profile.level} foes"),
        None if plan.boss else chip(counted(profile.waves, "wave")),
        chip(counted(profile.elites, "elite"), tint="var(--gold)")
        if profile.elites and not plan.boss
        else None,
        chip(icon("wolf-trap"), counted(profile.hazards, "hazard")) if profile.hazards else None,
        chip(f"HP {times(profile.hp)}, damage {times(profile.damage)}", tint="var(--foe)"),
    ]
    face = enemy_portrait(boss, content.families[boss.family])
    warning = things.heading(face, boss.name, "A boss. Step off the tiles that it marks.")
    return h(
        "section.window.vista.floor",
        h(".line", h("h2.grow", title_of(plan)), h("span.note", biome.name)),
        warning if plan.boss else things.flavour(biome.lore),
        things.chips(perils),
        data_land=biome.land,
    )


def drop_preview(run: Run) -> Child:
    content = session.content
    bonus = plans.momentum(run)
    return (
        h(".line", h("span.grow", "Gold in the clear cache"), gold(plans.cache_gold(content, run))),
        h("p.note", f"The cache is {bonus}% fuller for the floors behind you.") if bonus else None,
        [odds_table(site, source) for source, site in plans.sites(content, session.save, run).items()],
    )
