"""The six skill trees. A node is unlocked exactly when its hero knows what it grants."""

from typing import NamedTuple

from gaiden_engine.campaign.equipment import TRAINING_NAMES, trainings
from gaiden_engine.campaign.facts.heroes import Learned, Trained
from gaiden_engine.campaign.orders import Unlock
from gaiden_engine.campaign.save import Member
from gaiden_engine.campaign.visit import Visit, find
from gaiden_engine.content.book import Content
from gaiden_engine.content.camp import SkillNode, SkillTree
from gaiden_engine.core.ruleset import Refused
from gaiden_engine.tactics.sheets import stats_at

CLASS_SKILL_COST = 2
CROSS_TRAINED = 3  # The points in another tree from which a build is said to draw on it.


class NodeView(NamedTuple):
    node: SkillNode
    title: str
    unlocked: bool
    barred: str  # Why it cannot be unlocked now. Empty if it can, or already is.


class TreeView(NamedTuple):
    tree: SkillTree
    home: bool
    closed: str  # What it takes to enter. Empty if it is open.
    invested: int
    nodes: list[NodeView]


def title_of(content: Content, name: str) -> str:
    return TRAINING_NAMES.get(name) or content.abilities[name].name


def view(content: Content, hero: Member, tree: SkillTree) -> TreeView:
    """A tree as one hero stands in it. Its home tree also holds its class's own skills."""
    row = content.heroes[hero.kind]
    home = tree.role == row.role
    nodes = {node.name: node for node in tree.nodes}
    for skill in row.skills if home else ():
        nodes.setdefault(skill, SkillNode(skill, cost=CLASS_SKILL_COST, branch=row.name))
    has = (*hero.known, *trainings(content, hero))
    invested = sum(node.cost for node in nodes.values() if node.name in hero.known + hero.trained)
    stat = getattr(stats_at(row, hero.level), tree.stat)
    closed = (
        ""
        if home or stat >= tree.threshold
        else f"Opens at {tree.threshold} {tree.stat.upper()}, without gear."
    )

    def barred(node: SkillNode) -> str:
        lacking = [title_of(content, name) for name in node.after if name not in has]
        short = (node.any_of or len(node.after)) - (len(node.after) - len(lacking))
        if short > 0:
            return f"Needs {f'{short} more of ' if short < len(lacking) else ''}{', '.join(lacking)}."
        if invested < node.invested:
            return f"Needs {node.invested} points in this tree."
        return f"Needs {node.cost} skill point{'s' * (node.cost > 1)}." if hero.points < node.cost else ""

    views = [
        NodeView(node, title_of(content, name), name in has, "" if name in has else closed or barred(node))
        for name, node in nodes.items()
    ]
    return TreeView(tree, home, closed, invested, views)


def views(content: Content, hero: Member) -> list[TreeView]:
    """Every tree: the home tree, then the others by what the hero has in them."""
    trees = [view(content, hero, tree) for tree in content.trees.values()]
    return sorted(trees, key=lambda tree: (not tree.home, -tree.invested))


def build_summary(content: Content, hero: Member) -> str:
    """Such as "Paladin · Guardian 7 / Cleric 3 — a tank who heals"."""
    row = content.heroes[hero.kind]
    studied = [tree for tree in views(content, hero) if tree.invested]
    points = " / ".join(f"{tree.tree.name} {tree.invested}" for tree in studied)
    crossed = [tree.tree.role for tree in studied if not tree.home and tree.invested >= CROSS_TRAINED]
    tail = f" who {content.roles[crossed[0]].verb}" if crossed else ""
    return f"{row.name}{f' · {points}' if points else ''} — {content.roles[row.role].noun}{tail}"


def unlock(visit: Visit, order: Unlock) -> None:
    hero = visit.hero(order.hero)
    tree = view(visit.content, hero, find(visit.content.trees, order.tree, "skill tree"))
    node, title, unlocked, barred = find({row.node.name: row for row in tree.nodes}, order.node, "skill")
    if unlocked:
        raise Refused("already_known", f"{title} is already known.")
    if barred:
        raise Refused("node_locked", barred)
    visit.emit((Trained if node.trains else Learned)(hero.kind, node.name, node.cost))
