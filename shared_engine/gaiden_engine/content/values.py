"""The small types that rows are written in. Content has no fractions: shares are whole percents."""

from typing import Annotated, Literal, NamedTuple

from gaiden_engine.core.records import Within


class Ref(NamedTuple):
    """Annotates a text as the id of a row in a table. An empty text refers to nothing."""

    table: str


Id = Annotated[str, Within(1, 48)]
Name = Annotated[str, Within(1, 40)]
Icon = str  # A name in the game-icons.net set.
Amount = Annotated[int, Within(0, 99_999)]
Chance = Annotated[int, Within(0, 100)]
Percent = Annotated[int, Within(0, 1000)]
Level = Annotated[int, Within(1, 999)]
Tiles = Annotated[int, Within(0, 12)]
Place = tuple[Annotated[int, Within(0, 5)], Annotated[int, Within(0, 7)]]  # Column, row.
Points = Annotated[int, Within(-999, 99_999)]

AbilityId = Annotated[str, Ref("abilities")]
BuffId = Annotated[str, Ref("buffs")]
EnemyId = Annotated[str, Ref("enemies")]
HeroId = Annotated[str, Ref("heroes")]
ItemId = Annotated[str, Ref("items")]
StageId = Annotated[str, Ref("stages")]
TrapId = Annotated[str, Ref("traps")]

Element = Literal["physical", "fire", "ice", "lightning", "poison", "holy", "dark", "arcane"]
Moment = Literal["pincer", "critical", "kill", "hurt", "skill"]
Role = Literal["tank", "striker", "ranged", "mage", "healer", "support"]
Tag = Literal["humanoid", "beast", "undead", "mechanical", "magic", "flying", "ooze", "plant", "boss"]


class Stats(NamedTuple):
    str: Points = 0
    vit: Points = 0
    agi: Points = 0
    spd: Points = 0
    sta: Points = 0
    int: Points = 0
    wis: Points = 0
    lck: Points = 0

    def plus(self, other: "Stats") -> "Stats":
        return Stats(*(mine + theirs for mine, theirs in zip(self, other, strict=True)))


class Proc(NamedTuple):
    """A buff that a landed strike may inflict."""

    buff: BuffId
    chance: Chance


class Trigger(NamedTuple):
    """An ability that goes off by itself, for nothing, at one of its bearer's moments."""

    id: AbilityId
    on: Moment
    chance: Chance
    force: Percent = 0  # The share of its bearer's attack that joins the ability's damage and healing.


class Perks(NamedTuple):
    """Every always-on effect, whether a passive, a piece of gear, a set or a family grants it."""

    resist: tuple[tuple[Element, Percent], ...] = ()  # Damage taken, in percent. 0 is immunity.
    procs: tuple[Proc, ...] = ()
    pincer: Percent = 0  # More damage as a pincer's attacker.
    spell: Percent = 0  # More damage from skills and spells.
    healing: Percent = 0  # More healing from skills and spells.
    critical: Chance = 0  # Added to the chance of a critical strike.
    lifesteal: Chance = 0  # The share of damage dealt that heals the dealer.
    berserk: Percent = 0  # More damage while under half HP.
    hide: Chance = 0  # Less damage from physical blows.
    shelter: Chance = 0  # Less damage to adjacent allies. Only the strongest shelter counts.
    regen: Amount = 0  # HP regained a turn.
    regen_share: Chance = 0  # Percent of full HP regained a turn.
    double_attack: Percent = 0  # The strength of a second strike.
    counter: Percent = 0  # The strength of a strike back.
    start_orbs: Tiles = 0
    bank: Tiles = 0  # More room for orbs.
    starts_with: tuple[BuffId, ...] = ()
    grants: tuple[AbilityId, ...] = ()  # The first takes a sixth slot on a hero's bar.
    triggers: tuple[Trigger, ...] = ()

    def plus(self, other: "Perks") -> "Perks":
        """Numbers add up and lists join."""
        return Perks._make(mine + theirs for mine, theirs in zip(self, other, strict=True))  # type: ignore[operator]

    def capped(self) -> "Perks":
        over = {name: most for name, most in MOST_PERKS.items() if getattr(self, name) > most}
        return self._replace(**over) if over else self  # type: ignore[arg-type]


#: Each perk that is a number, and the most of it that a unit can have.
MOST_PERKS = {
    "pincer": 1000,
    "spell": 1000,
    "healing": 1000,
    "critical": 100,
    "lifesteal": 100,
    "berserk": 1000,
    "hide": 75,
    "shelter": 75,
    "regen": 9999,
    "regen_share": 25,
    "double_attack": 300,
    "counter": 300,
    "start_orbs": 12,
    "bank": 12,
}
NO_STATS = Stats()
NO_PERKS = Perks()
