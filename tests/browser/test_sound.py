"""Nobody listens to a test, so these read the scores and measure what the browser renders."""

import re
from typing import get_args

import pytest
from playwright.sync_api import expect

from gaiden_engine.content.values import Element
from gaiden_web.sound.effects import EFFECTS
from gaiden_web.sound.notation import Note, Passage, Score, bars, beats, hertz, pitch_of
from gaiden_web.sound.scores import SCORES
from site_builder.paths import CLIENT

ALOUD = {"mute_music": False, "mute_sound": False}
STUDIO = """
import js
from gaiden_web.shell import dom
from gaiden_web.sound.band import Band
from gaiden_web.sound.effects import EFFECTS
from gaiden_web.sound.mixer import Mixer
from gaiden_web.sound.notation import bars
from gaiden_web.sound.scores import SCORES
from gaiden_web.sound.speaker import speaker

async def studio(seconds):
    zzfx = (await js.gaiden.load(dom.asset("zzfx.js"))).ZZFX
    return Mixer(js.OfflineAudioContext.new(2, int(seconds * 22_000), 22_000), zzfx)

async def render_passage(name, index):
    score = SCORES[name]._replace(passages=(SCORES[name].passages[index],))
    mixer = await studio(sum(bar.length for bar in bars(score)) * 30 / score.tempo)
    band, due = Band(mixer, score), 0
    for beat in band.beats:
        due = band.schedule(beat, due)
    return await mixer.context.startRendering()

async def render_effects(*names):
    mixer = await studio(2.5)
    for name in names:
        mixer.play(EFFECTS[name], mixer.effects, 0.25)
    return await mixer.context.startRendering()
"""
# The peak of a rendering at full volume, and its level in decibels for each quarter of a second.
MEASURE = """async call => {
    const buffer = await gaiden.python.runPythonAsync(`await ${call}`), step = buffer.sampleRate / 4;
    const [left, right] = [0, 1].map(channel => buffer.getChannelData(channel));
    let peak = 0;
    const levels = [];
    for (let start = 0; start + step <= left.length; start += step) {
        let sum = 0;
        for (let at = start; at < start + step; at++) {
            peak = Math.max(peak, Math.abs(left[at]), Math.abs(right[at]));
            sum += (left[at] ** 2 + right[at] ** 2) / 2;
        }
        levels.push(10 * Math.log10(sum / step + 1e-12));
    }
    return { peak, levels };
}"""
HIDE = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
}"""
REPEATS = """
from gaiden_web.shell.cues import cue
played = []
speaker.mixer.play = lambda *sound: played.append(sound)
for _ in range(100):
    cue("hit")
del speaker.mixer.play
len(played)
"""


@pytest.fixture
def studio(visit, embedded):
    player = visit(embedded, settings=ALOUD)
    player.page.goto("/#/credits")
    expect(player.page.get_by_role("heading", name="Credits")).to_be_visible()
    player.python(STUDIO)
    return player


def test_a_bar_comes_to_the_notes_that_it_spells():
    passage = Passage("flute", "A4 - . C#5", "Am", harp="0 1 2 3", bass="0 - - -", drums="k . s .")

    (bar,) = bars(Score(60, (passage,)))

    assert hertz(pitch_of("A4")) == 440
    assert bar.notes[:2] == [Note("flute", 69, 0, 2), Note("flute", 73, 3, 1)]
    assert [note.pitch for note in bar.notes if note.instrument == "harp"] == [57, 60, 64, 69]
    assert [note for note in bar.notes if note.instrument == "bass"] == [Note("bass", 45, 0, 4)]
    assert bar.drums == [(0, "k"), (2, "s")]


def test_a_sound_belongs_to_the_beat_that_it_starts_in():
    passage = Passage("flute", "A4 - - C#5", "Am", harp=". . . .", bass=". . . .", drums="k . s .")

    first, second = beats(Score(60, (passage,)))

    assert (first.length, first.notes[0], first.drums) == (2, Note("flute", 69, 0, 3), [(0, "k")])
    assert second == (2, [Note("flute", 73, 1, 1)], [(0, "s")])


@pytest.mark.parametrize("name", SCORES)
def test_a_tune_keeps_its_metre_and_starts_each_bar_on_its_chord(name):
    score = SCORES[name]
    written = list(bars(score))

    lines = [line for passage in score.passages for line in (passage.harp, passage.bass, passage.drums)]
    assert len({bar.length for bar in written} | {len(line.split()) for line in lines}) == 1
    assert len(written) >= 16 or name in ("victory", "defeat")
    for number, bar in enumerate(written, 1):
        chord = {note.pitch % 12 for note in bar.notes if note.instrument == "strings" and not note.start}
        assert bar.notes[0].pitch % 12 in chord, f"bar {number}"


def test_every_cue_has_a_sound():
    code = "\n".join(path.read_text("utf-8") for path in CLIENT.rglob("*.py"))
    cues = re.findall(r'(?:\bcue\(|\bdata_cue=)"([\w.]+)"', code)
    themes = re.findall(r'\bmusic = "(\w+)"', code)

    assert {*cues, *get_args(Element)} - {"physical"} <= EFFECTS.keys()
    assert {*themes, "defeat"} == SCORES.keys()


def test_the_music_is_level_unbroken_and_does_not_clip(studio):
    for name, index in [
        (name, index) for name, score in SCORES.items() for index in range(len(score.passages))
    ]:
        heard = studio.page.evaluate(MEASURE, f"render_passage({name!r}, {index})")

        levels = sorted(heard["levels"])
        assert 0.2 < heard["peak"] < 0.95, name
        assert -22 < levels[len(levels) // 2] < -12, name
        assert levels[0] > -35, name


def test_each_effect_is_heard_and_soon_over_and_a_pile_of_them_does_not_clip(studio):
    for name in EFFECTS:
        heard = studio.page.evaluate(MEASURE, f"render_effects({name!r})")

        assert 0.05 < heard["peak"] < 0.95, name
        assert max(heard["levels"][0], *heard["levels"][-3:]) < -70, name
    pile = studio.page.evaluate(
        MEASURE, "render_effects('pincer', 'crit', 'hit', 'explosion', 'death', 'boss')"
    )
    assert pile["peak"] < 1


def test_sound_waits_for_a_gesture_follows_the_screen_and_rests_when_hidden_or_muted(visit, embedded):
    player = visit(embedded, settings=ALOUD)
    # Playwright's own calls count as gestures for this flag, though they send no event.
    player.context.add_init_script("Object.defineProperty(navigator, 'userActivation', { value: {} })")
    player.page.goto("/#/settings")
    expect(player.page.get_by_role("heading", name="Settings")).to_be_visible()
    player.python(STUDIO)
    assert player.python("speaker.mixer is None")

    player.press("Less effects")
    player.until("speaker.playing == 'camp' and speaker.mixer.context.state == 'running'")
    player.until("abs(speaker.mixer.effects.gain.value - 0.7**2) < 0.01")

    for hidden, state in ((True, "suspended"), (False, "running")):
        player.page.evaluate(HIDE, hidden)
        player.until(f"speaker.mixer.context.state == {state!r}")

    player.press("Back")
    player.until("speaker.playing == 'title'")
    player.page.goto("/#/settings")
    player.press("Mute music")
    player.until("speaker.playing == ''")


def test_rapid_repeats_of_a_cue_are_thinned(studio):
    studio.page.keyboard.press("x")
    studio.until("bool(speaker.mixer) and speaker.mixer.context.state == 'running'")

    played = studio.python(REPEATS)

    assert 1 <= played <= 10
