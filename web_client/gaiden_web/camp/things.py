"""How items, gear and abilities are shown, wherever they turn up."""

from collections.abc import Iterable, Iterator, Mapping

from gaiden_engine.campaign import bestiary, equipment, recipes
from gaiden_engine.campaign import gear as pieces
from gaiden_engine.campaign.loot.mods import POWER, bonus_of
from gaiden_engine.campaign.save import Gear, Mod
from gaiden_engine.content.abilities import Ability
from gaiden_engine.content.items import ARMOR, Item, Rarity
from gaiden_engine.content.values import NO_PERKS, Perks, Stats, Trigger
from gaiden_web.kit.html import Child, Html, h
from gaiden_web.kit.parts import chip, gauge, icon, listed, pips, rare
from gaiden_web.kit.portraits import ability_portrait, hero_portrait, item_portrait
from gaiden_web.shell.session import session
from gaiden_web.tactics.words import seconds

_PERKS = {
    "pincer": "+{}% pincer damage",
    "spell": "+{}% skill damage",
    "healing": "+{}% healing",
    "critical": "+{}% critical chance",
    "lifesteal": "{}% lifesteal",
    "berserk": "+{}% damage under half HP",
    "hide": "{}% less physical damage",
    "shelter": "Allies beside take {}% less",
    "regen": "+{} HP a turn",
    "regen_share": "+{}% HP a turn",
    "double_attack": "Second strike at {}%",
    "counter": "Counters at {}%",
    "start_orbs": "+{} starting mana",
    "bank": "+{} room for mana",
}
_MOMENTS = {
    "pincer": "In a pincer",
    "critical": "On a critical",
    "kill": "On a kill",
    "hurt": "When hurt",
    "skill": "After an ability",
}
_FAMES = {"named": "Named", "artifact": "Artifact", "relic": "True relic"}
_MOST_NAMED = 4
_SHAPES = {"self": "Self", "single": "One target", "enemies": "All foes", "allies": "All allies"}


def heading(picture: Child, name: Child, *notes: Child) -> Html:
    """The top of a detail."""
    return h(".heading", picture, h(".grow", h("h2", name), (h(".note", note) for note in notes if note)))


def flavour(text: str) -> Child:
    return h("p.flavour", text) if text else None


def chips(*each: Child) -> Html:
    return h(".wrap", each)


def perk_words(perks: Perks) -> Iterator[str]:
    buffs = session.content.buffs
    for element, taken in perks.resist:
        change = f"{abs(taken - 100)}% {'more' if taken > 100 else 'less'} {element} damage taken"
        yield change if taken else f"Immune to {element}"
    yield from (f"{proc.chance}% to inflict {buffs[proc.buff].name}" for proc in perks.procs)
    yield from (text.format(value) for name, text in _PERKS.items() if (value := getattr(perks, name)))
    yield from (f"Starts with {buffs[buff].name}" for buff in perks.starts_with)
    yield from (f"Grants {session.content.abilities[skill].name}" for skill in perks.grants)
    yield from map(_trigger_words, perks.triggers)


def _trigger_words(trigger: Trigger) -> str:
    odds = f", {trigger.chance}%" if trigger.chance < 100 else ""
    return f"{_MOMENTS[trigger.on]}{odds}: {session.content.abilities[trigger.id].name}"


def mod_words(mod: Mod) -> str:
    return f"Power {mod[1]:+}" if mod[0] == POWER else bonus_words(*bonus_of([mod])[1:])


def power_lines(grant: str, trigger: Trigger | None) -> Iterator[Html]:
    """A granted skill and a trigger, as lines among a piece's affixes."""
    abilities = session.content.abilities
    told = [(f"Grants {abilities[grant].name}", abilities[grant])] if grant else []
    told += [(_trigger_words(trigger), abilities[trigger.id])] if trigger else []
    for words, ability in told:
        yield h("li.power", icon(ability.icon), h("span", h("b", words, ". "), ability.text))


def stat_words(stats: Stats) -> list[str]:
    return [f"{name.upper()} {value:+}" for name, value in zip(Stats._fields, stats, strict=True) if value]


def bonus_words(stats: Stats, perks: Perks) -> str:
    return ", ".join([*stat_words(stats), *perk_words(perks)])


def bonus_chips(stats: Stats, perks: Perks = NO_PERKS) -> Child:
    return map(chip, stat_words(stats)), (chip(text, tint="var(--gold)") for text in perk_words(perks))


def item_name(item: Item) -> Html:
    return rare(item.name, item.rarity)


def item_picture(item: Item, size: str = "small") -> Html:
    """A battle item has the colour of what it does, as on the bar."""
    ability = session.content.abilities.get(item.id)
    return ability_portrait(ability, size) if ability else item_portrait(item.icon, item.rarity, size)


def item_chip(item_id: str) -> Html:
    item = session.content.items[item_id]
    return chip(icon(item.icon or "swap-bag"), item.name, tint=f"var(--{item.rarity})")


def kind_of(item: Item) -> str:
    if item.kind in ARMOR:
        return f"{item.training} armour, {item.kind}".capitalize()
    return f"{item.training or ''} {item.kind}".strip().capitalize()


def rolled_kind(item: Item, rarity: Rarity) -> str:
    fame = item.rolled.fame if item.rolled else None
    plain = f"{rarity} {kind_of(item).lower()}"
    return f"{_FAMES[fame]}, {plain if fame == 'named' else rarity}" if fame else plain.capitalize()


def gear_kind(gear: Gear) -> str:
    item = session.content.items[gear.item]
    if gear.roll:
        return f"{rolled_kind(item, gear.roll.rarity)} · Level {gear.roll.level}"
    armor_set = f" · {session.content.armor_sets[item.armor_set].name} set" if item.armor_set else ""
    return kind_of(item) + armor_set


def item_detail(item: Item) -> Child:
    return gear_detail(pieces.new_gear(item), suits(item)) if item.is_gear else stack_detail(item)


def stack_detail(item: Item) -> tuple[Child, ...]:
    owned = f"{kind_of(item)} · You have {session.save.bag.get(item.id, 0)}"
    ability = session.content.abilities.get(item.id)
    effect = h("p", ability.text) if ability and ability.text != item.text else None
    return heading(item_picture(item, ""), item_name(item), owned), effect, _uses(item), flavour(item.text)


def _uses(item: Item) -> Child:
    content, save = session.content, session.save
    using = (row for row in content.recipes.values() if item.id in row.inputs)
    made = (content.items[row.makes].name for row in using if recipes.is_discovered(content, save, row))
    mined = (
        f"Dropped on the Delve's {vein.id} floors."
        for vein in content.veins.values()
        if vein.material == item.id
    )
    lines = (_a_few("Goes into", made), _droppers(item.id), *mined)
    return [h("p.note", line) for line in lines if line]


def _droppers(item: str) -> str:
    """The foes that the party has met and that carry it."""
    content = session.content
    met = (foe for foe in session.save.bestiary if foe in content.enemies)
    carrying = (content.enemies[foe] for foe in met if item in bestiary.drops_of(content, foe))
    return _a_few("Dropped by", (content.families[foe.family].name for foe in carrying))


def _a_few(lead: str, names: Iterable[str]) -> str:
    each = [*dict.fromkeys(names)]
    if len(each) > _MOST_NAMED:
        each[_MOST_NAMED - 1 :] = [f"{len(each) - _MOST_NAMED + 1} more"]
    return f"{lead} {listed(each)}." if each else ""


def gear_name(gear: Gear) -> Html:
    return rare(pieces.name_of(session.content, gear), pieces.rarity_of(session.content, gear))


def precious_among(gear: Iterable[Gear]) -> str:
    """The end of a warning, if any of these pieces deserves one."""
    content = session.content
    names = (pieces.name_of(content, piece) for piece in gear if pieces.is_precious(content, piece))
    return _a_few(" That includes", names)


def gear_picture(gear: Gear, size: str = "small") -> Html:
    rarity = "junk" if gear.broken else pieces.rarity_of(session.content, gear)
    return item_portrait(session.content.items[gear.item].icon, rarity, size)


def wear(gear: Gear) -> Child:
    bar = gauge(gear.durability, gear.full, "wear")
    figures = h("span.unseen", "Durability "), f"{gear.durability}/{gear.full}"
    return h("span.meter", bar, h("span", figures)) if gear.full else None


def gear_summary(gear: Gear) -> str:
    piece = pieces.piece_of(session.content, gear)
    return ", ".join(([f"Power {piece.power}"] if piece.power else []) + stat_words(piece.stats))


def gear_brief(gear: Gear) -> Child:
    """One line under its name."""
    if not gear.roll:
        return wear(gear) or gear_summary(gear)
    extras = ["Skill"] * bool(gear.roll.grant) + ["Trigger"] * bool(gear.roll.trigger)
    return " · ".join([f"Lv {gear.roll.level}", *map(mod_words, gear.roll.base[:2]), *extras])


def _bonuses(gear: Gear) -> tuple[Child, Child]:
    """A rolled piece lists its affixes apart from the rest."""
    roll = gear.roll
    bare = gear._replace(roll=roll._replace(affixes=(), grant="", trigger=None)) if roll else gear
    piece = pieces.piece_of(session.content, bare)
    base = chips(chip(f"Power {piece.power}") if piece.power else None, bonus_chips(piece.stats, piece.perks))
    if not roll:
        return base, None
    affixes = (h("li", mod_words(mod)) for mod in roll.affixes)
    return base, h("ul.affixes", affixes, power_lines(roll.grant, roll.trigger))


def gear_detail(gear: Gear, *more: Child) -> tuple[Child, ...]:
    """`more` is what the screen has to say of it, which comes before its story."""
    content = session.content
    item = content.items[gear.item]
    passive = None
    if item.passive:
        when = "" if pieces.has_passive(content, gear) else f"At +{len(content.upgrades)}, "
        passive = h("p.note", f"{when}{item.passive.name}: {', '.join(perk_words(item.passive.perks))}.")
    return (
        heading(gear_picture(gear, ""), gear_name(gear), gear_kind(gear), wear(gear)),
        *_bonuses(gear),
        more,
        passive,
        flavour(item.text),
    )


def suits(item: Item) -> Child:
    """Who in the party would be better off with it."""
    content, save = session.content, session.save
    gaining = [hero.kind for hero in save.members() if equipment.suitability(content, save, hero, item)]
    faces = (
        h("span", hero_portrait(content.heroes[kind], "small"), role="img", aria_label=name, tip=name)
        for kind in gaining
        if (name := content.heroes[kind].name)
    )
    return h(".wrap.note", (h("span.good", "Better for"), faces) if gaining else "No gain for the party.")


def bundle(items: Mapping[str, int], needed: bool = True) -> Html:
    """Materials: those that are `needed` are counted against the bag."""

    def line(item: Item, amount: int) -> Html:
        held = session.save.bag.get(item.id, 0)
        count = h("b", f"{held:,}/{amount:,}", cls="good" if held >= amount else "bad")
        source = _droppers(item.id) if needed and held < amount else ""
        return h(
            "li",
            item_picture(item),
            h("span.grow", item.name),
            count if needed else f"×{amount}",
            tip=source or None,
        )

    return h("ul.bundle", (line(session.content.items[item], amount) for item, amount in items.items()))


def ability_summary(ability: Ability) -> str:
    if ability.kind == "passive":
        return "Passive"
    shape = _SHAPES.get(ability.shape) or ability.shape.title()
    timing = [f"{seconds(ability.cast)} base cast"] * bool(ability.cast)
    timing += [f"Cooldown {ability.cooldown}"] * bool(ability.cooldown)
    return " · ".join([ability.kind.title(), shape, *timing])


def ability_figures(ability: Ability) -> Html:
    figures = [
        chip(f"{ability.damage} {ability.element} damage", tint=f"var(--{ability.element})")
        if ability.damage
        else None,
        chip(f"Heals {ability.heal}", tint="var(--heal)") if ability.heal else None,
        chip(session.content.buffs[ability.buff].name) if ability.buff else None,
    ]
    return chips(figures, bonus_chips(ability.stats, ability.perks))


def ability_detail(ability: Ability) -> Child:
    cost = pips(ability.cost) if ability.cost else None
    return (
        heading(ability_portrait(ability), (ability.name, " ", cost), ability_summary(ability)),
        h("p", ability.text),
        ability_figures(ability),
    )
