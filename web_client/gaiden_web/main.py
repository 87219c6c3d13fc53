"""Where the boot script hands over."""

import gc

import js

from gaiden_web.options import sync
from gaiden_web.shell import input as page_input
from gaiden_web.shell import turns
from gaiden_web.shell.router import router
from gaiden_web.shell.settings import settings
from gaiden_web.sound.speaker import speaker


async def main() -> None:
    turns.install()
    settings.load()
    page_input.install()
    sync.install()
    await router.start()
    js.gaiden.pressedPlay = False  # Only the first screen may act on it.
    speaker.install()
    # Without this, each full collection walks all the code and content, and drops two frames.
    gc.freeze()
    gc.enable()
