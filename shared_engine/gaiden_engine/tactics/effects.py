"""The dispatcher: what every skill, spell, item and enemy charge does.

To add an effect, give `Ability` a field, write a function here, and list it under that field's name in
`_ON_TARGET` or `_ON_USER`, in the order in which it should happen.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from gaiden_engine.content.abilities import Ability
from gaiden_engine.core.grid import NOWHERE, Cell
from gaiden_engine.tactics import (
    board,
    buffs,
    damage,
    formulas,
    mana,
    movement,
    rolls,
    shoves,
    targeting,
    timeline,
)
from gaiden_engine.tactics.events.abilities import AbilityResolved, Scanned
from gaiden_engine.tactics.events.board import Revived
from gaiden_engine.tactics.events.combat import Noted
from gaiden_engine.tactics.events.flow import BattleEnded
from gaiden_engine.tactics.events.timeline import CastLanded
from gaiden_engine.tactics.state import GRID, Action, Battle, Unit


@dataclass(slots=True)
class Touch:
    """One ability reaching one unit."""

    action: Action
    user: Unit
    ability: Ability
    anchor: Cell
    target: Unit
    blow: int = 0  # The damage that has reached the target's body.
    missed: bool = False

    @property
    def friendly(self) -> bool:
        return self.user.hero == self.target.hero

    @property
    def spared(self) -> bool:
        """An ability that both harms and heals never harms a friend."""
        return self.friendly and self.ability.heal > 0


def resolve(action: Action, user: Unit, ability: Ability, anchor: Cell, line: tuple[Cell, ...] = ()) -> None:
    """Works an ability out, now. `line` holds the tiles that a line locked when it was cast."""
    battle = action.state
    tiles = line or targeting.tiles(battle, user, ability, anchor)
    targets = targeting.targets(battle, user, ability, tiles)
    if ability.lance and targets:
        targets, anchor = targets[:1], board.nearest_tile(targets[0], tiles[0])
        tiles = tiles[: tiles.index(anchor) + 1]
    action.emit(AbilityResolved(user.id, ability.id, anchor, tiles, tuple([unit.id for unit in targets])))
    on_target = [effect for field, effect in _ON_TARGET if getattr(ability, field)]
    on_user = [effect for field, effect in _ON_USER if getattr(ability, field)]
    if not targets and not on_user:
        action.emit(Noted(user.id, "dodged" if line else "missed"))
    for target in targets:
        if not user.hp and not battle.heroes():
            return
        touch = Touch(action, user, ability, anchor, target)
        for effect in on_target if target.hp else ():
            # A drain still feeds on the foe that it has just killed.
            if not touch.missed and (target.hp or effect is _heal):
                effect(touch)
    for effect in on_user:
        if user.hp:
            effect(Touch(action, user, ability, anchor, user))


def land_casts(action: Action) -> Iterator[tuple[Unit, Ability]]:
    """Resolves each cast whose time has come, oldest first, and yields it afterwards."""
    battle = action.state
    while key := _due(battle):
        cast = battle.casts[key]
        caster, ability = battle.units[cast.owner], battle.content.abilities[cast.ability]
        target = None if cast.line else battle.units.get(cast.target)
        anchor = target.cell if target and target.hp and cast.cell not in target.cells else cast.cell
        action.emit(CastLanded(caster.id, key))
        # A line that had no room to form strikes its target alone.
        resolve(action, caster, ability, anchor, cast.line or ((anchor,) if ability.shape == "line" else ()))
        yield caster, ability


def _due(battle: Battle) -> int | None:
    for key, cast in battle.casts.items():
        if not cast.left and not buffs.is_halted(battle, battle.units[cast.owner]):
            return key
    return None


def _revival(battle: Battle, user: Unit) -> tuple[Unit | None, Cell]:
    """The first fallen hero, and the free tile nearest the user."""
    fallen = next((unit for unit in battle.units.values() if unit.hero and not unit.hp), None)
    return fallen, board.nearest(user.cell, (cell for cell in GRID.cells if board.is_free(battle, cell)))


def can_revive(battle: Battle, user: Unit) -> bool:
    fallen, cell = _revival(battle, user)
    return fallen is not None and cell != NOWHERE


def _power(touch: Touch, stat: int, perk: int) -> tuple[list[int], int]:
    """A hero's skills and spells grow with a stat. Items and foes, a lance aside, keep their numbers."""
    if touch.ability.lance:
        return [], formulas.shot_power(touch.user.sheet.level)
    if touch.user.hero and touch.ability.kind != "item":
        return [100 + perk], formulas.caster_power(stat)
    return [], 1000


def _scan(touch: Touch) -> None:
    touch.action.emit(Scanned(touch.target.id))


def _cleanse(touch: Touch) -> None:
    if touch.friendly or touch.ability.filter == "enemy":
        buffs.strip(touch.action, touch.target, "cleansed", lambda buff: buff.harmful == touch.friendly)


def _cure(touch: Touch) -> None:
    buffs.strip(touch.action, touch.target, "cleansed", lambda buff: buff.id == touch.ability.cure)


def _steal(touch: Touch) -> None:
    stats = touch.user.sheet.stats
    if touch.user.hero and not touch.friendly and touch.target.form != "corpse":
        stolen = touch.action.dice.chance(2 * stats.lck + stats.agi)
        touch.action.emit(Noted(touch.target.id, "stolen" if stolen else "no_steal"))
        mana.mint(touch.action, touch.target.id, int(stolen), "steal")


def _flat_damage(touch: Touch) -> int:
    battle, ability, sheet = touch.action.state, touch.ability, touch.user.sheet
    resisted = damage.resistance(touch.target, ability.element)
    if not ability.damage or 0 in resisted:
        return 0
    brawn = ability.kind == "skill" and ability.element == "physical"
    percents, power = _power(touch, sheet.stats.str if brawn else sheet.stats.int, sheet.perks.spell)
    percents += (
        resisted
        + damage.outgoing(battle, touch.user)
        + damage.incoming(battle, touch.target, ability.element)
    )
    amount = max(1, formulas.scaled(ability.damage, percents, power))
    return (
        formulas.scaled(amount, [ability.bane_damage]) if ability.bane in touch.target.sheet.tags else amount
    )


def _damage(touch: Touch) -> None:
    action, user, target, element = touch.action, touch.user, touch.target, touch.ability.element
    if touch.spared:
        return
    rolled: tuple[int, bool] | None = (0, False)
    if touch.ability.magic:
        rolled = rolls.attack(action, user, target, element, user.sheet.stats.int, target.sheet.stats.wis, [])
    if rolled is None:
        touch.missed = True
        return
    buffs.melt(action, target, element)
    amount = rolled[0] + _flat_damage(touch)
    if not amount:
        action.emit(Noted(target.id, "immune"))
        return
    if any(element in dict(buff.conducts) for buff in buffs.borne(action.state, target)):
        action.emit(Noted(target.id, "shock"))
    if damage.hit(action, user, target, amount, element, touch.ability.id, rolled[1]) and target.hp:
        touch.blow = amount
        for buff in action.state.content.buffs.values():
            if buff.inflicted_by and action.dice.chance(dict(buff.inflicted_by).get(element, 0)):
                buffs.inflict(action, target, buff.id)


def _magic(touch: Touch) -> None:
    if not touch.ability.damage:  # Otherwise `_damage` is listed already, and deals both parts as one hit.
        _damage(touch)


def _knock_back(touch: Touch) -> None:
    if touch.target is not touch.user and not touch.spared:
        shoves.knock_back(touch.action, touch.user, touch.target, touch.ability.knockback, touch.blow)


def _pull(touch: Touch) -> None:
    if touch.target is not touch.user and touch.user.hp:
        shoves.pull(touch.action, touch.user, touch.target, touch.ability.pull)


def _swap(touch: Touch) -> None:
    if touch.target is not touch.user and touch.user.hp:
        shoves.swap(touch.action, touch.user, touch.target)


def _heal(touch: Touch) -> None:
    """A heal lands only on the user's side. Aimed at enemies alone, it is a drain."""
    drains = touch.ability.filter == "enemy" or touch.ability.shape == "enemies"
    if touch.friendly or drains:
        sheet = touch.user.sheet
        amount = formulas.scaled(touch.ability.heal, *_power(touch, sheet.stats.wis, sheet.perks.healing))
        damage.heal(
            touch.action, touch.target if touch.friendly else touch.user, amount, touch.user, touch.ability.id
        )


def _hasten(touch: Touch) -> None:
    """An attack that hastens does so for its user, never for the foe that it hits."""
    if touch.friendly or not touch.ability.damage:
        timeline.hasten(touch.action, touch.target, touch.ability.hasten, touch.ability.id)


def _follow_through(touch: Touch) -> None:
    ability = touch.ability
    if ability.teleport or (ability.damage and ability.filter == "enemy"):
        timeline.hasten(touch.action, touch.user, ability.hasten, ability.id)


def _delay(touch: Touch) -> None:
    if not touch.spared:
        timeline.delay(touch.action, touch.target, touch.ability.delay)


def _buff(touch: Touch) -> None:
    ability = touch.ability
    harmful = touch.action.state.content.buffs[ability.buff].harmful
    if ability.heal and harmful == touch.friendly:
        return
    if touch.action.dice.chance(ability.buff_chance):
        buffs.inflict(touch.action, touch.target, ability.buff)


def _teleport(touch: Touch) -> None:
    if touch.action.state.board[touch.anchor]:
        touch.action.emit(Noted(touch.user.id, "blocked"))
    else:
        movement.move(touch.action, touch.user, touch.anchor, "teleport")


def _revive(touch: Touch) -> None:
    fallen, cell = _revival(touch.action.state, touch.user)
    if fallen and cell != NOWHERE and touch.user.hero:
        touch.action.emit(Revived(fallen.id, cell, min(touch.ability.revive, fallen.sheet.max_hp)))
        movement.arrive(touch.action, fallen)


def _orbs(touch: Touch) -> None:
    if touch.user.hero:
        mana.mint(touch.action, touch.user.id, touch.ability.orbs, "ability")


def _step_back(touch: Touch) -> None:
    shoves.step_back(touch.action, touch.user, touch.ability.step_back)


def _escape(touch: Touch) -> None:
    touch.action.emit(BattleEnded("escaped", touch.action.state.actions + 1))


Effects = tuple[tuple[str, Callable[[Touch], None]], ...]

_ON_TARGET: Effects = (
    ("scan", _scan),
    ("cleanse", _cleanse),
    ("cure", _cure),
    ("steal", _steal),
    ("damage", _damage),
    ("magic", _magic),
    ("knockback", _knock_back),
    ("pull", _pull),
    ("swap", _swap),
    ("heal", _heal),
    ("hasten", _hasten),
    ("delay", _delay),
    ("buff", _buff),
)
_ON_USER: Effects = (
    ("teleport", _teleport),
    ("hasten", _follow_through),
    ("revive", _revive),
    ("orbs", _orbs),
    ("step_back", _step_back),
    ("escape", _escape),
)
EFFECT_FIELDS = tuple(dict.fromkeys(field for field, _ in _ON_TARGET + _ON_USER))
