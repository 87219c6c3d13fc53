"""Dragging, aiming and pausing, at the start of Green Valley I."""

from playwright.sync_api import expect

from gaiden_engine.tactics import slots, targeting
from gaiden_engine.tactics.state import GRID

PALADIN, BARBARIAN, CLERIC = GRID.cell(1, 6), GRID.cell(4, 6), GRID.cell(2, 7)
# Hurried, the whole battle may be over by the next look.
PAST_THE_FIRST_WAVE = "() => !document.getElementById('progress-line')?.textContent.includes('Wave 1/')"


def last_command(player):
    return player.opened()["records"][-1]["command"]


def test_a_finger_drags_and_a_drag_that_goes_nowhere_is_free(visit, embedded):
    player = visit(embedded, has_touch=True, is_mobile=True).start()

    player.by_touch(BARBARIAN)
    expect(player.page.locator("#card")).to_contain_text("Barbarian")
    player.by_touch(PALADIN, GRID.cell(1, 5), PALADIN)
    player.by_touch(PALADIN, GRID.cell(2, 6), CLERIC)

    assert player.await_move(0) == 1
    assert last_command(player)["path"] == [GRID.cell(2, 6), CLERIC]
    assert player.battle().unit_at(GRID.cell(2, 6)).sheet.kind == "cleric"


def test_the_tap_after_a_flick_counts(visit, embedded):
    player = visit(embedded, has_touch=True, is_mobile=True).start()
    box = player.page.get_by_role("button", name="Pause").bounding_box()

    player.by_touch(*(GRID.cell(0, y) for y in range(4)))
    player.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    expect(player.page.get_by_role("dialog", name="Paused")).to_be_visible()


def test_a_lifted_hero_stays_under_the_pointer_and_on_the_board(visit, embedded):
    player = visit(embedded).start()
    (x, y), (u, _) = player.points(PALADIN, BARBARIAN)
    tile = (u - x) / 3
    middle = """([x, y]) => {
        const box = document.querySelector("#held > .at").getBoundingClientRect();
        return Math.hypot(box.x + box.width / 2 - x, box.y + box.height / 2 - y) < 2;
    }"""
    player.hold(PALADIN)

    for pointer, hero in ((x + 0.3 * tile, x + 0.3 * tile), (1, x - 1.2 * tile)):
        player.page.mouse.move(pointer, y)
        player.page.wait_for_function(middle, arg=[hero, y], polling=30)

    player.page.mouse.up()
    player.await_move(0)
    assert last_command(player)["path"] == [GRID.cell(0, 6)]


def test_only_a_fast_flick_slips_diagonally(visit, embedded):
    player = visit(embedded).start()
    mouse = player.context.new_cdp_session(player.page)

    def stroke(start, end, seconds):
        (x, y), (u, v) = player.points(start, end)
        for step, kind in enumerate(["mousePressed", *["mouseMoved"] * 3, "mouseReleased"]):
            done = min(step, 3) / 3
            place = {"x": x + (u - x) * done, "y": y + (v - y) * done, "timestamp": 2e9 + seconds * done}
            mouse.send("Input.dispatchMouseEvent", {"type": kind, "button": "left", "clickCount": 1} | place)
            player.page.evaluate("new Promise(requestAnimationFrame)")

    stroke(PALADIN, GRID.cell(0, 5), seconds=0.06)
    player.await_move(0)
    assert last_command(player)["path"] == [GRID.cell(0, 5)]

    stroke(BARBARIAN, GRID.cell(5, 7), seconds=1.5)
    player.await_move(1)
    assert len(last_command(player)["path"]) == 2


def test_the_drag_timer_drops_the_hero(visit, embedded):
    player = visit(embedded, settings={"drag_timer": True}).start()

    player.hold(PALADIN, GRID.cell(0, 6))

    player.await_move(0)
    assert last_command(player)["path"] == [GRID.cell(0, 6)]
    assert last_command(player)["ms_left"] < 50


def test_an_aim_spends_nothing_until_it_is_confirmed(visit, embedded):
    player = visit(embedded).start()
    battle = player.battle()
    cleric = battle.unit_at(CLERIC)
    slot = cleric.bar.index("grand_elixir")
    allies = targeting.aims(battle, cleric, slots.ability_in(battle, cleric, slot))
    player.tap(CLERIC)

    player.page.locator(".slot.unaffordable").first.click(force=True)
    player.await_toast("Not enough mana")
    player.press("Grand Elixir")
    expect(player.page.locator(".mark.legal")).to_have_count(len(allies))
    player.tap(PALADIN)
    expect(player.page.locator("#card")).to_contain_text("On Paladin?")
    player.press("Cancel")
    assert player.battle().actions == 0

    player.press("Grand Elixir")
    player.tap(BARBARIAN)
    player.tap(BARBARIAN)
    player.await_move(0)
    assert last_command(player) == {"type": "use", "unit": cleric.id, "slot": slot, "at": BARBARIAN}


def test_the_back_button_pauses_and_a_retreat_is_confirmed(visit, embedded):
    player = visit(embedded).start()

    player.page.evaluate("history.back()")

    expect(player.page.get_by_role("dialog", name="Paused")).to_be_visible()
    player.press("Retreat")
    expect(player.page.get_by_role("dialog", name="Retreat?")).to_be_visible()
    player.press("Retreat")
    assert player.await_move(0) is None
    assert player.save().report.result == "retreated"


def test_what_moves_after_a_dialog_has_closed_can_still_be_pressed(visit, embedded):
    """Chromium may start an animation from a style that it kept while a dialog made the element inert."""
    player = visit(embedded).start()
    page = player.page

    def shake():
        page.locator("#screen, #board").evaluate_all("""async all => {
            await Promise.all(all.map(each => each.animate({translate: ["1px", "0px"]}, 50).finished));
        }""")

    shake()
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Resume").hover()
    page.request_gc()
    player.press("Resume")
    page.locator("#board").hover()
    shake()

    assert page.evaluate("at => board.contains(document.elementFromPoint(...at))", player.points(PALADIN)[0])


def test_a_click_counts_though_its_button_is_drawn_afresh_under_the_mouse(visit, embedded):
    player = visit(embedded)
    page = player.page
    page.goto("/#/settings")
    ember = page.get_by_role("button", name="Ember")
    ember.hover()

    page.mouse.down()
    player.python("from gaiden_web.shell.router import router; router.screen.refresh()")
    page.mouse.up()

    expect(ember).to_have_attribute("aria-pressed", "true")


def test_a_newcomer_gets_a_hint_and_auto_plays_on(visit, embedded):
    player = visit(embedded, settings={"hints": True}).start()
    player.press("Skip")
    player.press("Skip them")
    expect(player.page.locator("#card h2")).to_have_text("Hint")
    expect(player.page.locator("#card")).to_contain_text("to the glowing tile")

    player.hurry()
    player.press("Auto")

    player.page.wait_for_function(PAST_THE_FIRST_WAVE, polling=30)
