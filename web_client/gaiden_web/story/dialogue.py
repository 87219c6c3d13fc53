"""A conversation. The save holds the node, and this screen only the line within it."""

import asyncio

from gaiden_engine.campaign import story
from gaiden_engine.campaign.orders import Answer
from gaiden_engine.content.story import Speaker
from gaiden_engine.core.ruleset import Refused
from gaiden_web.camp import tidings
from gaiden_web.kit.html import Child, Html, act, css, h
from gaiden_web.kit.parts import button, menu_row, window
from gaiden_web.kit.portraits import portrait
from gaiden_web.shell import dom, overlays
from gaiden_web.shell.router import Redirect, Screen
from gaiden_web.shell.session import session
from gaiden_web.shell.settings import settings
from gaiden_web.story import flow

Line = tuple[Speaker | None, str]

_LETTER_SECONDS = 0.018
_LINES_KEPT = 30


class DialogueScreen(Screen):
    scene: story.Scene

    async def load(self) -> None:
        await session.require_save()
        scene = story.scene(session.content, session.save)
        if session.match or not scene:
            raise Redirect(flow.CAMP)
        self.goal, self.title = (*self.parts, flow.CAMP)[0], scene.dialogue.title
        if scene.dialogue.backdrop:
            self.land = session.content.themes[scene.dialogue.backdrop].biome
        self._said: list[Line] = []
        self._seats: list[Speaker | None] = [None, None]  # Left and right.
        self._sides: dict[str, int] = {}
        self._last_side = 1
        self._typing: asyncio.Task[None] | None = None
        self._answering = False
        self._enter(scene)

    def _enter(self, scene: story.Scene) -> None:
        self.scene, self._unsaid = scene, [*scene.lines]
        self._say()

    def _say(self) -> None:
        """Someone new takes the seat of whoever did not speak last."""
        speaker, _ = line = self._unsaid.pop(0)
        self._said.append(line)
        if speaker:
            side = self._seats.index(speaker) if speaker in self._seats else 1 - self._last_side
            self._seats[side], self._sides[speaker.id], self._last_side = speaker, side, side

    def shown(self) -> None:
        self._present(typed=True)

    def refresh(self) -> None:
        """It draws itself as each line begins. Drawing again would type the line twice."""

    def view(self) -> Child:
        speaker, _ = self._said[-1]
        cast = (
            h(".actor", portrait(who.icon, "hero", who.color, "fill"), data_speaking=who == speaker)
            for who in self._seats
            if who
        )
        *earlier, _ = self._said[-_LINES_KEPT:]
        boxes = [self._box(line) for line in earlier] + [self._box(self._said[-1], newest=True)]
        skip = button("Skip", on=act(self.skip), tone="quiet", disabled=self._choosing)
        return h(
            ".page.dialogue",
            h("header.page-head", h("h1", self.title), skip),
            h(".cast", cast, aria_hidden="true", on=act(self.advance)),
            h(".talk.scroll", h(".stack", boxes), on=act(self.advance), tabindex=0),
            h("footer.replies", self._replies()),
        )

    @property
    def _choosing(self) -> bool:
        return bool(self.scene.choices) and not self._unsaid

    def _replies(self) -> Child:
        if not self._choosing:
            return button("Next", on=act(self.advance), tone="primary", autofocus=True)
        rows = (
            menu_row(label, on=act(self.answer, number), data_cue="ui.confirm")
            for number, label in self.scene.choices.items()
        )
        return window(rows, role="group", aria_label="Your answer", tabindex=-1, autofocus=True)

    def _box(self, line: Line, newest: bool = False) -> Html:
        speaker, text = line
        words: Child = text
        if newest and self._typing:
            starts = [0, *(place + 1 for place, letter in enumerate(text) if letter == " ")]
            words = [
                h("span", f"{word} ", style=css(after=f"{start * _LETTER_SECONDS:.2f}s"))
                for start, word in zip(starts, text.split(" "), strict=True)
            ]
        return window(
            h("h2", speaker.name) if speaker else None,
            h("p", words),
            cls="line-box newest" if newest else "line-box",
            style=css(tint=speaker.color or "var(--gold)") if speaker else None,
            data_side=self._sides[speaker.id] if speaker else "none",
        )

    def _present(self, typed: bool) -> None:
        if self._typing:
            self._typing.cancel()
        speaker, text = self._said[-1]
        self._typing = self.spawn(self._type(text)) if typed and not settings.still else None
        self._draw()
        overlays.say(f"{speaker.name}: {text}" if speaker else text)

    def _draw(self) -> None:
        if self.showing:
            dom.render(dom.by_id("screen"), self.view())
            dom.find("#screen [data-autofocus]").focus(preventScroll=True)

    async def _type(self, text: str) -> None:
        await asyncio.sleep(len(text) * _LETTER_SECONDS)
        self._typing = None

    async def advance(self) -> None:
        """A tap finishes the line that is being typed, or else goes on."""
        if self._typing:
            self._present(typed=False)
        elif self._unsaid:
            self._say()
            self._present(typed=True)
        elif not self.scene.choices:
            await self.answer(0)

    async def answer(self, number: int) -> None:
        if await self._leave_node(number):
            self._present(typed=True)

    async def skip(self) -> None:
        """Rushes to the next choice, which is never made for the player."""
        while True:
            while self._unsaid:
                self._say()
            if self.scene.choices:
                self._present(typed=False)
                return
            if not await self._leave_node(0):
                return

    async def _leave_node(self, number: int) -> bool:
        """Returns whether another node has begun."""
        if self._answering:
            return False
        self._answering, before = True, session.save.copy()
        try:
            tidings.announce(before, await session.order(Answer(number)))
            if not (scene := story.scene(session.content, session.save)):
                await flow.go_on(self.goal)
                return False
        except Refused:
            self.overtaken()
            raise
        self._answering = False
        self._enter(scene)
        return True

    def key(self, event: dom.Event) -> bool:
        if event.key.startswith("Arrow") and event.target.matches(".replies > .window"):
            dom.find(".replies button").focus()
            return True
        return False

    def back(self) -> bool:
        self.spawn(self.skip())
        return True
