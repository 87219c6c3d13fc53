"""What a save holds: only the present, so it stays small however long the game is played.

These records are stored. One may gain a field, last and with a default, but never lose or move one.
"""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from gaiden_engine.content.items import ARMOR, Rarity
from gaiden_engine.content.values import Trigger
from gaiden_engine.tactics.setup import Difficulty, Setup

SLOTS = ("weapon", *ARMOR, "relic", "relic", "relic")
NOTHING = 0  # The uid in an empty slot.
FULL_HP = 0  # It grows with gear, so healing that is counted in HP stores a number instead.
NORMAL = Difficulty()


#: An effect of the vocabulary in `loot.mods`, and its amount.
Mod = tuple[str, int]


class Roll(NamedTuple):
    """All the numbers of a rolled piece. It takes none from its item, so a rebalance leaves it alone."""

    rarity: Rarity
    level: int
    base: tuple[Mod, ...]
    affixes: tuple[Mod, ...] = ()
    grant: str = ""  # An ability.
    trigger: Trigger | None = None


class Gear(NamedTuple):
    """One piece of gear: its item, and all that was rolled for it or has happened to it."""

    uid: int
    item: str
    durability: int = 0
    full: int = 0  # Its durability when new. 0 never wears.
    repairs: int = 0
    mastery: int = 0  # A masterwork's bonus, in percent.
    plus: int = 0
    enchant: str = ""
    paid: int = 0  # What it cost second-hand, which is then all that the Merchant thinks it worth.
    roll: Roll | None = None
    locked: bool = False  # It cannot be sold, salvaged or melted.

    @property
    def broken(self) -> bool:
        return self.full > 0 and self.durability == 0


class Haul(NamedTuple):
    """Loot that has been rolled. Its gear has no uids until it is banked."""

    gear: tuple[Gear, ...] = ()
    items: tuple[tuple[str, int], ...] = ()  # Keys and materials.

    def plus(self, other: "Haul") -> "Haul":
        items = dict(self.items)
        for item, amount in other.items:
            items[item] = items.get(item, 0) + amount
        return Haul(self.gear + other.gear, tuple(items.items()))


class Discovery(NamedTuple):
    """The Codex's entry for a rolled item."""

    found: int
    best: Rarity


class Member(NamedTuple):
    """A hero of the roster, which has at most one of each class."""

    kind: str
    level: int
    xp: int  # In all.
    points: int  # Skill points not yet spent.
    known: tuple[str, ...]
    bar: tuple[str, ...]
    hp: int = FULL_HP
    trained: tuple[str, ...] = ()  # Beside its role's trainings.
    worn: tuple[int, ...] = (NOTHING,) * len(SLOTS)


class Launch(NamedTuple):
    number: int  # Counts this save's battles, from 1.
    ruleset: str
    setup: Setup


class Expedition(NamedTuple):
    """An expedition between two of its battles."""

    theme: str
    won: int
    orbs: int
    gold: int  # Already paid. It only sizes the bonus for finishing.


class Sighting(NamedTuple):
    scanned: bool = False
    defeated: int = 0


class Contract(NamedTuple):
    bounty: str
    kills: int = 0


class Bargain(NamedTuple):
    item: str
    price: int
    durability: int
    full: int


class CrucibleRecord(NamedTuple):
    best: int = 0
    runs: int = 0
    waves: int = 0


class Run(NamedTuple):
    """A run in the Delve, and all that it has yet to bank."""

    way: str
    start: int  # A ladder's first floor, a rift's tier, or the first day of a race.
    challenger: int = 0
    cleared: int = 0  # Floors.
    actions: int = 0
    orbs: int = 0
    gold: int = 0
    haul: Haul = Haul()
    newest: int = 0  # How many of the haul's last pieces came from the last floor.
    matches: tuple[str, ...] = ()  # A race's floors.


Parting = Literal["extracted", "bailed", "wiped", "finished"]


class Homecoming(NamedTuple):
    """How the last run ended."""

    run: Run
    parting: Parting
    gold: int  # Kept.
    new_best: bool
    old_best: int


class DelveRecord(NamedTuple):
    best: int = 0  # The furthest floor of a ladder, or tier of a rift, that was extracted from.
    challenger: int = 0  # The highest tier of the dial at which that was done.
    banked: int = 0  # Runs.
    lost: int = 0


class RaceRecord(NamedTuple):
    period: int  # The first day of the last race finished.
    actions: int  # The fewest in it.
    streak: int  # Races finished in a row.


class Conversation(NamedTuple):
    dialogue: str
    node: str
    companion: str  # Who speaks as `$with`.
    recruit: str  # Who speaks as `$recruit`.


class LevelUp(NamedTuple):
    hero: str
    before: int
    after: int
    xp_before: int
    xp_after: int
    points: int


class Report(NamedTuple):
    """What a battle came to, for the results and level-up screens."""

    number: int
    mode: str
    stage: str
    result: str
    waves: int
    actions: int
    gold: int
    xp: int  # For each hero.
    loot: dict[str, int]
    level_ups: tuple[LevelUp, ...] = ()
    broken: tuple[str, ...] = ()  # Items.
    joined: tuple[str, ...] = ()  # Guests who stay.
    will_return: tuple[str, ...] = ()  # Guests who fell.
    recipes: tuple[str, ...] = ()  # Newly discovered.
    stations: tuple[str, ...] = ()  # Newly open.
    bounty_kills: int = 0
    unlocked: str = ""  # A stage.
    finished: bool = False  # The expedition.
    bonus: int = 0  # For finishing it, beside `gold`.
    new_best: bool = False  # In the Crucible.


class Chore(NamedTuple):
    """One thing that the camp routine did."""

    verb: str
    subject: str = ""
    hero: str = ""
    amount: int = 1
    gold: int = 0  # Signed.


@dataclass
class Save:
    gold: int = 0
    bag: dict[str, int] = field(default_factory=dict)  # Everything but gear.
    gear: dict[str, Gear] = field(default_factory=dict)  # By uid, worn or not.
    last_uid: int = 0
    roster: dict[str, Member] = field(default_factory=dict)
    party: tuple[str, ...] = ()

    cleared: tuple[str, ...] = ()
    cycle: int = 0  # New Games+ begun.
    difficulty: Difficulty = NORMAL
    expedition: Expedition | None = None
    battles: int = 0  # Launched.
    battle: Launch | None = None
    report: Report | None = None
    bestiary: dict[str, Sighting] = field(default_factory=dict)
    crucible: CrucibleRecord = field(default_factory=CrucibleRecord)
    contract: Contract | None = None
    claimed: tuple[str, ...] = ()

    keepers: tuple[str, ...] = ()
    station_xp: dict[str, int] = field(default_factory=dict)
    recipes: tuple[str, ...] = ()  # Discovered ahead of their station's tier.
    shelf: tuple[Bargain, ...] = ()
    wagons: dict[str, int] = field(default_factory=dict)
    summoned: int = 0
    chores: tuple[Chore, ...] = ()  # Of the last camp routine.

    flags: tuple[str, ...] = ()
    crawls: tuple[str, ...] = ()
    dialogues: tuple[str, ...] = ()  # Played to their end.
    conversation: Conversation | None = None
    tips: tuple[str, ...] = ()
    lessons: tuple[str, ...] = ()  # "tutorial", "forge" and "armor", once done.
    codex: dict[str, Discovery] = field(default_factory=dict)  # By item.

    run: Run | None = None
    homecoming: Homecoming | None = None
    records: dict[str, DelveRecord] = field(default_factory=dict)  # By way.
    races: dict[str, RaceRecord] = field(default_factory=dict)

    earned: int = 0  # All the gold that has ever come in.

    def copy(self) -> "Save":
        """Shares everything but the tables, as nothing else is changed in place."""
        twin = object.__new__(Save)
        twin.__dict__ = {
            name: part.copy() if type(part) is dict else part for name, part in vars(self).items()
        }
        return twin

    def piece(self, uid: int) -> Gear:
        return self.gear[str(uid)]

    def members(self) -> list[Member]:
        """The party, in order."""
        return [self.roster[kind] for kind in self.party]
