"""Plays a score. Each beat goes to the audio thread a little before it is due. A bar would cost a frame."""

import asyncio
import json
from functools import cache
from itertools import cycle
from typing import NamedTuple

import js

from gaiden_web.shell import dom
from gaiden_web.sound.effects import DRUMS
from gaiden_web.sound.mixer import Mixer
from gaiden_web.sound.notation import Instrument, Note, Score, beats, hertz

_AHEAD_SECONDS = 0.8
_CLOCK_STEP_SECONDS = 0.1  # The audio clock moves in steps, and waking before it has would be wasted.
_FADE_SECONDS = 0.6
_SILENT_AFTER = 6  # Time constants of a fall, by when it is 52 dB down.


class Voice(NamedTuple):
    """The times are constants of exponential curves, in seconds."""

    harmonics: tuple[float, ...]
    level: float
    attack: float
    decay: float
    sustain: float  # A share of `level`.
    release: float
    pan: float = 0


VOICES: dict[Instrument, Voice] = {
    "flute": Voice((1, 0.22, 0.1, 0.03), 0.17, 0.025, 0.6, 0.65, 0.06),
    "horn": Voice((1, 0.6, 0.36, 0.18, 0.08, 0.03), 0.19, 0.018, 0.25, 0.65, 0.05),
    "harp": Voice((1, 0.4, 0.14, 0.08, 0.03), 0.13, 0.003, 0.25, 0, 0.2, pan=-0.35),
    "strings": Voice((1, 0.45, 0.28, 0.16, 0.1, 0.05), 0.045, 0.12, 1, 0.85, 0.15, pan=0.35),
    # Phones cannot play the fundamental, so the overtones carry it.
    "bass": Voice((1, 0.55, 0.25, 0.1), 0.17, 0.006, 0.3, 0.45, 0.04),
}


class Beat(NamedTuple):
    """Ready to play. Its times are in seconds from its start."""

    seconds: float
    notes: str  # As JSON.
    drums: list[tuple[float, str]]


class Band:
    """One performance."""

    def __init__(self, mixer: Mixer, score: Score) -> None:
        self._mixer = mixer
        self._loops = score.loops
        self._output = mixer.gain(mixer.hall)
        players = {}
        for name, voice in VOICES.items():
            seat = mixer.context.createStereoPanner()
            seat.pan.value = voice.pan
            seat.connect(self._output)
            players[name] = (mixer.wave(voice.harmonics), seat)
        self._players, self._sound = dom.js_value(players), js.gaiden.sound
        self.beats = timed(score)

    async def perform(self) -> None:
        """Fades out when cancelled. While the context is suspended its clock stands still."""
        context, due = self._mixer.context, 0.0
        try:
            for beat in cycle(self.beats) if self._loops else self.beats:
                due = self.schedule(beat, max(due, context.currentTime + 0.05))
                await self._until(due - _AHEAD_SECONDS)
            await self._until(due + _SILENT_AFTER * VOICES["harp"].release)
        finally:
            self._output.gain.setTargetAtTime(0, context.currentTime, _FADE_SECONDS / _SILENT_AFTER)
            asyncio.get_running_loop().call_later(_FADE_SECONDS, self._output.disconnect)

    def schedule(self, beat: Beat, when: float) -> float:
        """Returns when the beat ends."""
        self._sound(self._mixer.context, self._players, beat.notes, when)
        for start, drum in beat.drums:
            self._mixer.play(DRUMS[drum], self._output, when + start)
        return when + beat.seconds

    async def _until(self, moment: float) -> None:
        while (wait := moment - self._mixer.context.currentTime) > 0:  # noqa: ASYNC110 (a clock has no event)
            await asyncio.sleep(wait + _CLOCK_STEP_SECONDS)


@cache
def timed(score: Score) -> list[Beat]:
    eighth = 30 / score.tempo
    return [
        Beat(
            beat.length * eighth,
            json.dumps([_played(note, eighth) for note in beat.notes]),
            [(start * eighth, drum) for start, drum in beat.drums],
        )
        for beat in beats(score)
    ]


def _played(note: Note, eighth: float) -> object:
    """As `notes.js` takes it. Each curve is a level to aim for, from when, and how slowly."""
    voice, start, held = VOICES[note.instrument], note.start * eighth, 0.94 * note.length * eighth
    level = voice.level * (0.85 if note.start % 2 else 1)  # Off the beat is lighter.
    curves = (
        (level, start, voice.attack),
        (level * voice.sustain, start + min(4 * voice.attack, held / 2), voice.decay),
        (0, start + held, voice.release),
    )
    return note.instrument, hertz(note.pitch), start, start + held + _SILENT_AFTER * voice.release, curves
