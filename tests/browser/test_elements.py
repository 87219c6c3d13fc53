"""Elements in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from gaiden_engine.elements.commands import Draw, EndTurn, Place, Rest, Roll, Take
from gaiden_engine.elements.ruleset import ELEMENTS
from tests.elements.kit import CONTENT, folded, measured

SHOWN = "version => +(document.getElementById('bout')?.dataset.settled || -1) >= version"
KEYS = {Draw: "d", Roll: "r", EndTurn: "e"}
HOLDS_MESSAGES = """WebSocket = class extends WebSocket {
    send(text) {
        window.held ? held.push(() => this.readyState == this.OPEN && super.send(text)) : super.send(text);
    }
}"""
# Acts out whole runs with no waiting, and notes wherever the page and the state differ.
REHEARSAL = """
import json, js
from gaiden_engine.bots.sparring import bout
from gaiden_engine.elements.ruleset import ELEMENTS
from gaiden_web.elements.playback import SCRIPT
from gaiden_web.shell.router import router

def names(selector):
    return [each.textContent for each in js.document.querySelectorAll(f"{selector} .playing-card > b")]

table, unseen, wrong = router.screen.table, set(ELEMENTS.events.shapes.values()), []
content = table.state.content
for seed in range(60):
    before = None
    for run, _, _, _, events in bout(content, "elements", seed):
        if unseen & (kinds := set(map(type, events))):
            unseen -= kinds
            table.jump(before or ELEMENTS.blank(content, run.setup))
            for _ in SCRIPT.beats(table, events):
                pass
            for place, cards in (("#hand", run.hand), ("#slots", run.slots)):
                if names(place) != [content.cards[card].name for card in cards if card]:
                    wrong.append(f"{seed}: {place}")
            icons = {use.getAttribute("href") for use in js.document.querySelectorAll("#page use")}
            wrong += (name for name in icons if not js.document.querySelector(name))
        before = run.copy()
    if not unseen:
        break
json.dumps([kind.__name__ for kind in unseen] + wrong)
"""


def shown(player, version=0):
    """Waits for the page to show this version, and returns the run as the server holds it."""
    player.page.wait_for_function(SHOWN, arg=version, polling=20)
    return folded(player.opened(player.page.url.rpartition("/")[2]))


def sit_down(player, pair):
    player.page.goto("/")
    player.press("Elements")
    player.press(pair)
    player.press("Sit down")
    return shown(player)


def give(page, run, command):
    if isinstance(command, Place):
        page.locator(f"#slot-{command.slot} button").dispatch_event("click")
        page.keyboard.press(str(run.hand.index(command.card) + 1))
    elif isinstance(command, Take | Rest):
        name = "Rest" if isinstance(command, Rest) else CONTENT.cards[command.card].name
        page.locator("#prizes").get_by_role("button", name=name).first.click()
    else:
        page.keyboard.press(KEYS[type(command)])


def play_out(player):
    version = 0
    while not (run := shown(player, version)).over:
        hp = [str(fighter.hp) for fighter in reversed(run.fighters)]
        assert player.page.locator(".hit-points b").all_inner_texts() == hp
        give(player.page, run, ELEMENTS.stand_in(run, 0))
        version += 1
    return run


def test_a_player_wins_a_run_and_watches_it_again(rigged, visit):
    ann = visit(rigged)
    sit_down(ann, "Wildfire")
    ann.hurry()

    for _ in range(5):  # The dice are the same every time, but a change of content may cost a run.
        if play_out(ann).phase == "victory":
            break
        lost = ann.page.url
        ann.press("Play again")
        expect(ann.page).not_to_have_url(lost)
        expect(ann.page.locator("#bout")).to_have_attribute("data-phase", "placing")

    expect(ann.page.get_by_role("dialog")).to_contain_text(re.compile(r"The table is yours.*3 of 3"))
    assert ann.context.request.get("/api/replays").json()[0]["mismatches"] == []
    ann.press("Watch again")
    expect(ann.page.locator("#transport")).to_be_visible()
    ann.page.keyboard.press("End")
    expect(ann.page.locator("#rival .hit-points b")).to_have_text("0")
    ann.press("Back")
    expect(ann.page.get_by_role("button", name="Wildfire")).to_contain_text("Won")
    assert (
        ann.context.request.get("/api/me").json()["settings"][
            f"elements.best.{next(iter(CONTENT.ladders))}.wildfire"
        ]
        == 3
    )


def test_the_odds_shown_are_those_rolled_and_a_reload_resumes_the_run(rigged, visit):
    ann = visit(rigged)
    page = ann.page
    sit_down(ann, "Delta")
    expect(page.locator("#prompt .teaching")).to_contain_text("a card fires when")

    for cards, percent in enumerate((23.4, 43.8, 60.9, 75.0), 1):
        page.locator("#hand button").first.click()
        run = shown(ann, cards)
        expect(page.locator("#odds")).to_have_text(f"{percent}%to fire in 2 rolls · {12.5 * cards}% each")
        assert measured(run, 3000) == pytest.approx(percent, abs=3.7)  # Four standard errors.

    page.locator("#slot-1 button").click()
    run = shown(ann, 5)
    before = page.locator("#felt, #hand, #energy").all_inner_texts()
    page.reload()
    assert shown(ann, 5) == run
    assert page.locator("#felt, #hand, #energy").all_inner_texts() == before
    page.keyboard.press("b")
    expect(page.locator("#spoken")).to_contain_text("Slot 2: empty.")

    page.keyboard.type("1r")  # The roll comes before the server has answered the placing.
    assert all(shown(ann, 7).slots)
    expect(page.locator("#energy")).to_contain_text("3 energy")
    expect(page.locator("#prompt .teaching")).to_have_count(0)
    assert ann.python(REHEARSAL) == "[]"


def test_the_menu_has_the_settings_and_concedes_behind_an_unanswered_order(rigged, visit):
    ann = visit(rigged)
    page = ann.page
    page.add_init_script(HOLDS_MESSAGES)
    sit_down(ann, "Delta")
    page.reload()
    shown(ann)

    ann.press("Menu")
    ann.press("Settings")
    with page.expect_response(lambda answer: "ember" in (answer.request.post_data or "")):
        ann.press("Ember")
    assert ann.context.request.get("/api/me").json()["settings"]["theme"] == "ember"
    ann.press("Close")

    page.evaluate("window.held = []")
    page.locator("#hand button").first.click()
    ann.press("Menu")
    ann.press("Concede")
    page.get_by_role("dialog", name="Concede").get_by_role("button", name="Concede").click()
    ann.await_presses()
    page.evaluate("const sends = held; held = null; sends.forEach(send => send())")

    assert shown(ann, 2).over
