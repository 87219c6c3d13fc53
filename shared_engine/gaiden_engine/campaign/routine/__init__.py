"""The camp routine: a sensible visit to every open station, the most pressing needs first."""

from gaiden_engine.campaign.facts.goods import RoutineRan
from gaiden_engine.campaign.routine import outfitting, schooling, upkeep
from gaiden_engine.campaign.routine.errands import Decide, Errands
from gaiden_engine.campaign.save import Chore
from gaiden_engine.campaign.trees import title_of
from gaiden_engine.campaign.visit import Visit
from gaiden_engine.content.book import Content

_ROUNDS = (
    upkeep.work_bounties,
    upkeep.tend_wounds,
    outfitting.mend,
    upkeep.stock_potions,
    upkeep.fill_party,
    schooling.spend_points,
    outfitting.wear_the_best,
    outfitting.shop,
    schooling.learn_spells,
    schooling.arrange_bars,
)


def run(visit: Visit, decide: Decide) -> None:
    errands = Errands(visit, decide)
    for go_round in _ROUNDS:
        go_round(errands)
    visit.emit(RoutineRan(tuple(errands.chores)))


def describe(content: Content, chore: Chore) -> str:
    """A chore in words, without its gold."""
    hero = f"the {content.heroes[chore.hero].name}" if chore.hero else ""
    match chore.verb:
        case "rested":
            return "Rested at the Inn"
        case "summoned":
            return f"Summoned {hero}"
        case "claimed" | "abandoned" | "accepted":
            return f"{chore.verb.title()} the bounty {content.bounties[chore.subject].name}"
        case "learned":
            return f"Taught {hero} {title_of(content, chore.subject)}"
        case "slotted":
            return f"Put {title_of(content, chore.subject)} on {hero}'s bar"
    amount = f" ×{chore.amount}" if chore.amount > 1 else ""
    return f"{chore.verb.title()} {content.items[chore.subject].name}{amount}{f' for {hero}' if hero else ''}"
