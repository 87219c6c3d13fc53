"""The way to Camp or into a stage, through whatever story is due first.

A goal is `CAMP`, `BACK` or a stage. A story screen has it in its path, and so keeps it over a reload.
"""

from gaiden_engine.campaign import story
from gaiden_engine.campaign.orders import BeginDialogue, Embark
from gaiden_engine.campaign.route import next_stage
from gaiden_engine.content.story import Crawl
from gaiden_web.routes import HOME
from gaiden_web.shell.router import router
from gaiden_web.shell.session import session

CAMP = HOME
BACK = "back"  # To the screen at which a talk began.


async def next_path(goal: str) -> str:
    """Begins the next thing on the way, and returns its screen. The land behind is finished with first."""
    content, save = session.content, session.save
    if session.match:
        return "battle"
    if save.run:
        return "landing"
    if save.conversation:
        return f"dialogue/{goal}"
    ahead = [goal] if goal in content.stages else []
    setting_out = bool(ahead) and (router.came_from(CAMP) or not save.expedition)
    for stage in (*save.cleared[-1:], *ahead):
        due = story.next_story(content, save, stage, setting_out)
        if isinstance(due, Crawl):
            return f"crawl/{due.id}/{goal}"
        if due:
            await session.order(BeginDialogue(due.id))
            return f"dialogue/{goal}"
    if not ahead:
        return CAMP
    await session.order(Embark(goal))
    return "battle"


async def go_on(goal: str) -> None:
    """Takes the place of the screen that is showing, so that Back never returns to a finished one."""
    path = BACK if goal == BACK else await next_path(goal)
    if path == BACK:
        router.back()
    else:
        router.return_to(path)


async def resume() -> str:
    """Where a save that has just been opened carries on. A new one begins its first stage."""
    return await next_path(CAMP if session.save.battles else next_stage(session.content, session.save))
