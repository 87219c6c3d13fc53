"""Back, reloads, second presses and second tabs, each of which must leave the player where they belong."""

from playwright.sync_api import expect

from gaiden_engine.campaign import orders
from tests.browser.journeys import Journey, after, rich

# Keeps the page from hearing who the player is until `release()`.
SLOW_LINE = """() => {
    const plain = fetch, held = new Promise(resolve => window.release = resolve);
    window.fetch = async (url, options) => (url == "/api/me" && await held, plain(url, options));
}"""


def arrive(player, screen):
    expect(player.page.locator("body")).to_have_attribute("data-screen", screen)


def order_elsewhere(player, order):
    view = player.save_view()
    body = {"id": "elsewhere", "version": view["version"], "order": order}
    assert player.context.request.post(f"/api/saves/{view['save']}/orders", data=body).ok


def test_play_pressed_while_another_screen_loads_starts_no_game_later(visit, embedded):
    player = visit(embedded)
    player.page.add_init_script("addEventListener('DOMContentLoaded', () => play.click())")
    player.page.goto("/#/credits")

    player.press("Back")

    expect(player.page.get_by_role("button", name="Choose your heroes")).to_be_visible()
    assert player.context.cookies() == []


def test_a_slow_link_that_is_pressed_twice_is_left_by_one_back(visit, embedded):
    player = after(1).hear_story().plant(visit(embedded), embedded)
    player.page.goto("/#/camp")
    arrive(player, "camp")
    player.page.evaluate(SLOW_LINE)

    player.press("Settings")
    player.press("Settings")
    player.page.evaluate("release()")

    arrive(player, "settings")
    player.press("Back")
    arrive(player, "camp")


def test_a_reload_during_the_last_blows_still_shows_the_results(visit, embedded):
    player = Journey().order(orders.Embark()).fight("defeat").plant(visit(embedded), embedded)

    player.page.goto("/#/battle")

    player.skip_to("results")
    expect(player.page.get_by_role("heading", name="Defeat")).to_be_visible()


def test_a_shop_gives_way_to_a_battle_that_another_tab_began(visit, embedded):
    player = rich().plant(visit(embedded), embedded)
    player.forgive(409)
    player.page.goto("/#/merchant")
    arrive(player, "merchant")
    order_elsewhere(player, {"type": "launch"})

    player.page.locator("#action .offer").last.click()

    player.await_toast("played elsewhere")
    player.await_move()


def test_a_run_of_the_delve_ends_at_its_gate_by_whatever_way_it_was_resumed(visit, embedded):
    player = rich().plant(visit(embedded), embedded)
    player.page.goto("/#/delve")
    player.page.locator("[data-way=delve]").click()
    player.press("Enter Depth")
    player.await_move()
    player.press("Pause")
    player.press("Save and quit")
    player.press("Continue")
    player.await_move()
    player.hurry()
    player.press("Pause")
    for _ in range(2):
        player.page.get_by_role("dialog").locator(".danger").click()

    player.press("The gate")

    arrive(player, "delve")


def test_a_long_dialog_opens_at_its_top_and_is_heard(visit, embedded):
    player = visit(embedded, size=(360, 480)).start()

    player.press("Details")

    pane = player.page.locator("#dialog[open] .scroll")
    assert pane.evaluate("pane => [pane.scrollHeight > pane.clientHeight, pane.scrollTop]") == [True, 0]
    player.python("from gaiden_web.shell.overlays import say; say('Copied.')")
    expect(player.page.locator("#dialog [role=status]", has_text="Copied.")).to_have_count(1)
