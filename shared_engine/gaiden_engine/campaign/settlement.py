"""What a party keeps from a battle, by how it ended."""

from typing import NamedTuple

from gaiden_engine.campaign import (
    bestiary,
    bounties,
    caravan,
    crucible,
    equipment,
    levels,
    merchant,
    recipes,
    roster,
)
from gaiden_engine.campaign.delve import races, runs
from gaiden_engine.campaign.facts import Fact
from gaiden_engine.campaign.facts.goods import GearWorn
from gaiden_engine.campaign.facts.heroes import BarSet, Equipped, XpGained
from gaiden_engine.campaign.facts.journey import ExpeditionSet, Settled, StageCleared
from gaiden_engine.campaign.facts.story import KeeperJoined
from gaiden_engine.campaign.route import route, unlocked
from gaiden_engine.campaign.save import FULL_HP, NOTHING, SLOTS, Expedition, LevelUp, Report, Save
from gaiden_engine.campaign.stations import open_stations
from gaiden_engine.campaign.visit import Visit
from gaiden_engine.content.book import Content
from gaiden_engine.core.dice import Dice
from gaiden_engine.core.records import read
from gaiden_engine.core.ruleset import Outcome, Refused
from gaiden_engine.tactics.setup import Results, Setup, Survivor

RETREAT_SHARE = 50
EXPEDITION_BONUS = 50
_WEAPON = SLOTS.index("weapon")


class Terms(NamedTuple):
    haul: int  # The percent of gold and loot that is kept.
    xp: bool
    lasting: bool  # Kills and wear count.
    healed: bool


TERMS = {
    "victory": Terms(haul=100, xp=True, lasting=True, healed=False),
    "defeat": Terms(haul=0, xp=True, lasting=False, healed=True),
    "retreated": Terms(haul=RETREAT_SHARE, xp=True, lasting=False, healed=True),
    "escaped": Terms(haul=0, xp=False, lasting=False, healed=False),
}
CRUCIBLE_TERMS = Terms(haul=100, xp=True, lasting=True, healed=True)
#: On a floor of the Delve the haul is the run's, and only clearing it leaves the party there.
FLOOR_TERMS = {won: Terms(haul=0, xp=True, lasting=won, healed=not won) for won in (True, False)}


def settle(content: Content, save: Save, outcome: Outcome, dice: Dice, match: str = "") -> list[Fact]:
    """The facts that close the save's battle. `save` is left as it was."""
    if save.battle is None:
        raise Refused("no_battle", "There is no battle to settle.")
    setup, results = save.battle.setup, read(Results, outcome.details)
    endless = setup.mode == crucible.MODE
    won = results.phase == "victory"
    terms = FLOOR_TERMS[won] if save.run else CRUCIBLE_TERMS if endless else TERMS[results.phase]
    visit = Visit(content, save, dice)
    course = (
        save.battle.number,
        setup.mode,
        setup.stage,
        results.phase,
        results.waves_cleared,
        results.actions,
    )
    if save.run and setup.ranked:  # The party was lent, so nothing of the save's own is touched.
        races.settle_floor(visit, save.run, results, match)
        visit.emit(Settled(Report(*course, gold=0, xp=0, loot={})))
        return visit.events

    used = {item: min(amount, save.bag.get(item, 0)) for item, amount in results.used.items()}
    visit.spend({item: amount for item, amount in used.items() if amount}, "battle")
    gold, loot = _take_haul(visit, results, terms.haul, setup.mode)
    kills = results.kills if terms.lasting else {}
    bestiary.study(visit, results, kills)
    bounty_kills = bounties.tally(visit, kills)
    broken = _wear_gear(visit, results) if terms.lasting else ()
    xp = results.xp if terms.xp else 0
    level_ups = _gain_xp(visit, xp, setup.mode)
    _carry_wounds(visit, results, [up.hero for up in level_ups], terms.healed)
    guests = [hero for hero in results.heroes if hero.guest and hero.kind not in save.roster]
    joined = _welcome(visit, guests) if won else ()

    new_best = endless and crucible.record(visit, results.waves_cleared)
    bonus = None if endless or save.run else _travel_on(visit, setup, results)
    if save.run:
        runs.settle_floor(visit, save, setup, results)
    merchant.restock(visit)
    for keeper in content.keepers.values():
        if 0 < keeper.joins_by <= save.battles and keeper.id not in save.keepers:
            visit.emit(KeeperJoined(keeper.id))

    after = visit.state
    was_open = open_stations(content, save)
    report = Report(
        *course,
        gold=gold,
        xp=xp,
        loot=loot,
        level_ups=level_ups,
        broken=broken,
        joined=joined,
        will_return=tuple([guest.kind for guest in guests if guest.kind not in joined]),
        recipes=after.recipes[len(save.recipes) :],
        stations=tuple([station for station in open_stations(content, after) if station not in was_open]),
        bounty_kills=bounty_kills,
        unlocked="".join(unlocked(content, after)[len(save.cleared) + 1 :]),
        finished=bonus is not None,
        bonus=bonus or 0,
        new_best=new_best,
    )
    visit.emit(Settled(report))
    return visit.events


def _take_haul(visit: Visit, results: Results, share: int, reason: str) -> tuple[int, dict[str, int]]:
    gold = results.gold * share // 100
    visit.earn(gold, reason)
    loot = {item: kept for item, amount in results.loot.items() if (kept := amount * share // 100)}
    for item, amount in loot.items():
        visit.receive(item, amount, reason)
        recipes.discover_from(visit, item)
    return gold, loot


def _wear_gear(visit: Visit, results: Results) -> tuple[str, ...]:
    """Follows the battle's weapon swaps and wear, and returns the items that broke."""
    save = visit.state
    for survivor in results.heroes:
        if not survivor.guest and roster.spare_uids(save.roster[survivor.kind].bar):
            _follow_swaps(visit, survivor)
    worn = tuple([(uid, left) for uid, left in results.durability if left != save.piece(uid).durability])
    if worn:
        visit.emit(GearWorn(worn))
    broken = [save.piece(uid) for uid, left in worn if not left]
    for gear in broken:
        equipment.release(visit, gear.uid)
    return tuple([gear.item for gear in broken])


def _follow_swaps(visit: Visit, survivor: Survivor) -> None:
    hero = visit.state.roster[survivor.kind]
    weapons = (hero.worn[_WEAPON], *roster.spare_uids(hero.bar))
    wielded = next((uid for uid in survivor.worn if uid in weapons), NOTHING)
    if wielded != hero.worn[_WEAPON]:
        visit.emit(Equipped(hero.kind, _WEAPON, wielded))
    if survivor.bar != hero.bar:
        visit.emit(BarSet(hero.kind, survivor.bar))


def _gain_xp(visit: Visit, xp: int, reason: str) -> tuple[LevelUp, ...]:
    """Each of the party gains it all, standing or not."""
    level_ups = []
    for hero in visit.state.members() if xp else ():
        level = levels.level_for(hero.xp + xp, hero.level)
        points = levels.points_between(hero.level, level)
        visit.emit(XpGained(hero.kind, xp, level, points, reason))
        if level > hero.level:
            level_ups.append(LevelUp(hero.kind, hero.level, level, hero.xp, hero.xp + xp, points))
    return tuple(level_ups)


def _carry_wounds(visit: Visit, results: Results, levelled: list[str], healed: bool) -> None:
    save = visit.state
    for survivor in results.heroes:
        if survivor.guest:
            continue
        kind, hp = survivor.kind, max(1, survivor.hp)
        hero = save.roster[kind]
        unhurt = hero.hp == FULL_HP and hp >= roster.sheet_of(visit.content, save, hero).max_hp
        roster.set_hp(visit, kind, FULL_HP if healed or unhurt or kind in levelled else hp)


def _welcome(visit: Visit, guests: list[Survivor]) -> tuple[str, ...]:
    standing = {guest.kind: guest.level for guest in guests if guest.hp > 0}
    for kind, level in standing.items():
        roster.join(visit, kind, "guest", levels.xp_at(level))
    return tuple(standing)


def _travel_on(visit: Visit, setup: Setup, results: Results) -> int | None:
    """Moves the expedition on or ends it. Returns the bonus if this battle finished it."""
    content, save = visit.content, visit.state
    theme = route(content)[setup.stage]
    won = theme.stages.index(setup.stage) + 1
    gold = results.gold + (save.expedition.gold if save.expedition else 0)
    victory = results.phase == "victory"
    if victory and setup.stage not in save.cleared:
        visit.emit(StageCleared(setup.stage))
    if victory and won < len(theme.stages):
        visit.emit(ExpeditionSet(Expedition(theme.id, won, results.orbs, gold)))
        return None
    if save.expedition:
        visit.emit(ExpeditionSet(None))
    if not victory:
        return None
    bonus = gold * (EXPEDITION_BONUS + caravan.benefit(content, save, "expedition_bonus")) // 100
    visit.earn(bonus, "expedition")
    roster.heal_everyone(visit)
    return bonus
