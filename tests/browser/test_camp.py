"""Every station of the Camp, used as a player would use it, and checked against the server's save."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from gaiden_engine.campaign import equipment, orders, roster
from gaiden_engine.campaign.facts.goods import GoldChanged
from gaiden_engine.campaign.facts.journey import ContractSet
from gaiden_engine.campaign.facts.story import KeeperJoined
from gaiden_engine.campaign.save import Contract
from gaiden_engine.campaign.visit import MOST_GEAR
from tests.browser.driver import Player
from tests.browser.journeys import CONTENT, Journey, rich

ITEMS = CONTENT.items


class Camper:
    def __init__(self, player):
        self.player, self.page = player, player.page

    def enter(self, station):
        self.page.goto("/#/camp")
        self.page.locator(".hub").get_by_role("button", name=station).first.click()
        expect(self.page.get_by_role("heading", level=1)).to_have_text(station)
        return self.player.save()

    def tab(self, name):
        self.page.locator(".tabs").get_by_role("button", name=name).first.click()

    def row(self, text):
        return self.page.locator("#listing").get_by_role("button", name=re.compile(f"^{text}")).first

    def action(self, name):
        return self.page.locator("#action").get_by_role("button", name=name).first

    @contextmanager
    def ordering(self):
        with self.page.expect_response("**/orders") as answer:
            yield
        assert answer.value.ok
        self.player.await_presses()

    def do(self, name, confirm=False):
        """Presses an action, and returns the save that it leads to."""
        with self.ordering():
            self.action(name).click()
            if confirm:
                self.page.get_by_role("dialog").get_by_role("button", name=name).click()
        save = self.player.save()
        expect(self.page.locator(".page-head .gold .number")).to_have_text(f"{save.gold:,}")
        return save


@pytest.fixture(scope="module")
def camper(browser, embedded):
    player = Player(browser, embedded.url, reduced_motion="reduce")
    journey = rich().add(ContractSet(Contract("wolf_pack", CONTENT.bounties["wolf_pack"].kills)))
    journey.plant(player, embedded)
    yield Camper(player)
    player.close()


@pytest.fixture
def camp(camper):
    """One visit to a Camp with everything open, which the tests share."""
    yield camper
    assert camper.player.faults == []


def gained(before, after):
    return {
        item: n for item in before.bag | after.bag if (n := after.bag.get(item, 0) - before.bag.get(item, 0))
    }


def spent(inputs, times=1):
    return {item: -amount * times for item, amount in inputs.items()}


def test_items_give_a_potion_to_a_wounded_hero(camp):
    before = camp.enter("Items")
    camp.row("Healing Potion").click()
    after = camp.do("Give it to the Paladin")
    assert (
        after.roster["paladin"].hp == before.roster["paladin"].hp + CONTENT.abilities["healing_potion"].heal
    )
    assert gained(before, after) == {"healing_potion": -1}


def test_the_inn_heals_everyone_and_then_says_why_it_is_not_needed(camp):
    before = camp.enter("Inn")
    after = camp.do("Rest")
    assert after.gold < before.gold
    assert not any(roster.missing_hp(CONTENT, after, hero) for hero in after.roster.values())
    expect(camp.action("Rest")).to_be_disabled()
    expect(camp.action("Rest")).to_contain_text("Everyone is healthy.")


def test_the_merchant_fills_a_cart_and_buys_a_stack_back(camp):
    before = camp.enter("Merchant")
    for name in ("Antidote", "Antidote", "Eye Drops"):
        camp.row(name).click()
        camp.action("More in the cart").click()
    bought = camp.do("Buy 3")
    assert gained(before, bought) == {"antidote_vial": 2, "eye_drops": 1}
    assert before.gold - bought.gold == 2 * ITEMS["antidote_vial"].cost + ITEMS["eye_drops"].cost

    camp.tab("Sell")
    camp.row("Bat Wing").click()
    camp.action("All").click()
    sold = camp.do("Sell")
    assert "bat_wing" not in sold.bag
    assert sold.gold - bought.gold == bought.bag["bat_wing"] * (ITEMS["bat_wing"].cost // 2)


def test_a_double_click_takes_one_bargain(camp):
    before = camp.enter("Merchant")
    camp.tab("Bargains")
    camp.action("Snap it up").hover()
    with camp.ordering():
        camp.page.mouse.down()
        camp.page.mouse.up()
    expect(camp.page.locator("#listing .row")).to_have_count(len(before.shelf) - 1)
    camp.page.mouse.down(click_count=2)
    camp.page.mouse.up(click_count=2)
    after = camp.enter("Items")
    assert (after.gold, after.shelf) == (before.gold - before.shelf[0].price, before.shelf[1:])


def test_the_blacksmith_repairs_forges_upgrades_and_salvages(camp):
    before = camp.enter("Blacksmith")
    repaired = camp.do("Repair it")
    [(was, now)] = [
        (gear, repaired.gear[uid]) for uid, gear in before.gear.items() if repaired.gear[uid] != gear
    ]
    assert (now.durability, now.repairs) == (was.full - was.repairs, was.repairs + 1)

    camp.tab("Forge")
    camp.tab("Weapons")
    camp.page.locator("#listing .row").nth(1).click()
    name = camp.page.locator("#listing .row .row-label").nth(1).inner_text()
    forged = camp.do("Forge it")
    made = ITEMS[forged.piece(forged.last_uid).item]
    assert (made.name, made.kind) == (name, "weapon")
    assert gained(repaired, forged) == spent(CONTENT.recipes[made.id].inputs)

    camp.tab("Upgrade")
    upgraded = camp.do("Upgrade to")
    assert (
        sum(gear.plus for gear in upgraded.gear.values())
        == sum(gear.plus for gear in forged.gear.values()) + 1
    )

    camp.tab("Salvage")
    salvaged = camp.do("Salvage one", confirm=True)
    assert len(salvaged.gear) == len(upgraded.gear) - 1
    assert min(gained(upgraded, salvaged).values()) > 0


def test_the_alchemist_brews_two_potent_batches(camp):
    before, recipe = camp.enter("Alchemist"), CONTENT.recipes["healing_potion"]
    camp.row(f"Healing Potion.*{', '.join(ITEMS[item].name for item in recipe.inputs)}").click()
    camp.page.get_by_role("switch", name="Potent").click()
    camp.action("More batches").click()
    after = camp.do("Brew")
    assert gained(before, after) == spent(recipe.potent.inputs, 2) | {
        recipe.potent.makes: 2 * recipe.potent.amount
    }


def test_the_enchantress_binds_the_chosen_essence(camp):
    before = camp.enter("Enchantress")
    camp.tab("Rimed")
    after = camp.do("Enchant it")
    assert [gear.enchant for gear in after.gear.values() if gear.enchant] == ["ice"]
    assert gained(before, after) == spent(CONTENT.enchants["ice"].inputs)


def test_equip_compares_swaps_and_removes(camp):
    camp.enter("Equip")
    camp.row("Oak Club").click()
    expect(camp.page.locator(".changes .bad").first).to_contain_text("-")
    armed = camp.do("Equip it")
    assert armed.piece(armed.members()[0].worn[0]).item == "oak_club"
    assert camp.do("Remove").members()[0].worn[0] == 0


def test_abilities_are_bought_and_put_on_the_bar_beside_a_spare_weapon(camp):
    before = camp.enter("Abilities")
    camp.tab("Learn")
    learned = camp.do("Learn it")
    [new] = set(learned.members()[0].known) - set(before.members()[0].known)
    assert learned.gold < before.gold

    camp.tab("Known")
    camp.row(CONTENT.abilities[new].name).click()
    camp.tab("Slot 2")
    camp.do("Put in slot 2")
    camp.tab("Weapons")
    camp.tab("Slot 5")
    bar = camp.do("Put in slot 5").members()[0].bar
    assert bar[1] == new
    assert bar[4].startswith("weapon:")


def test_a_skill_is_unlocked_and_shows_on_the_status_sheet(camp):
    before = camp.enter("Skills").members()[0]
    after = camp.do("Unlock for").members()[0]
    [new] = set(after.known) - set(before.known)
    assert after.points < before.points

    camp.enter("Status")
    expect(camp.page.get_by_role("region", name="Sheet")).to_contain_text(CONTENT.abilities[new].name)


def test_a_summoned_hero_takes_a_place_in_the_party(camp):
    before = camp.enter("Summon Circle")
    camp.row("Ronin").click()
    assert camp.do("Summon").gold == before.gold - 250 * (1 + before.summoned)

    camp.enter("Party")
    camp.row("Cleric").click()
    camp.do("To reserve")
    camp.row("Ronin").click()
    assert camp.do("Add to party").party == (*(kind for kind in before.party if kind != "cleric"), "ronin")


def test_a_bounty_is_claimed_and_the_next_one_taken(camp):
    before = camp.enter("Bounties")
    assert camp.do("Claim").gold == before.gold + CONTENT.bounties["wolf_pack"].gold
    camp.row("The Vampire Lord").click()
    assert CONTENT.bounties[camp.do("Accept").contract.bounty].name == "The Vampire Lord"


def test_scouts_from_the_caravan_name_the_foes_ahead(camp):
    camp.enter("Caravan")
    camp.row("Scouts").click()
    assert camp.do("Build").wagons["scouts"] == 1
    camp.enter("Adventure")
    expect(camp.page.locator("#detail")).to_contain_text("Scouts report")


def test_a_custom_difficulty_pays_no_more_than_its_foes_earn(camp):
    camp.enter("Adventure")
    camp.tab("Difficulty")
    camp.row("Custom").click()
    expect(camp.page.get_by_role("button", name="More Gold")).to_be_disabled()
    camp.player.press("Less Foes' HP")
    assert camp.do("Play on Custom").difficulty == ("custom", 75, 100, 100, 90, 90, 90)


def test_the_bestiary_tells_only_of_foes_that_were_met(camp):
    save = camp.enter("Bestiary")
    camp.row("Wolf$").click()
    expect(camp.page.locator("#detail")).to_contain_text(f"{save.bestiary['wolf'].defeated} defeated")
    camp.row("Unknown").click()
    expect(camp.page.locator("#detail")).to_contain_text("You have not met this foe yet.")


def test_a_talk_is_heard_and_leads_back_to_the_fire(camp):
    before = camp.enter("Talk")
    camp.action("Sit and talk").click()
    expect(camp.page.locator(".dialogue")).to_be_visible()
    camp.player.skip_to("talk")
    assert len(camp.player.save().dialogues) == len(before.dialogues) + 1


def test_the_routine_lists_what_it_did(camp):
    camp.enter("Camp Routine")
    after = camp.do("Run the routine")
    expect(camp.page.get_by_role("heading", name="Done")).to_be_visible()
    assert after.chores
    expect(camp.page.locator("#listing .row")).to_have_count(len(after.chores))


def test_a_potion_is_bought_by_keyboard_alone(camp):
    before, keys = camp.enter("Merchant"), camp.page.keyboard
    expect(camp.page.locator("#listing .row").first).to_be_focused()
    keys.press("ArrowDown")
    keys.press("ArrowDown")
    expect(camp.row("Healing Potion")).to_be_focused()
    keys.press("Enter")
    with camp.ordering():
        keys.press("Enter")
    camp.player.await_toast("Bought Healing Potion")
    assert gained(before, camp.player.save()) == {"healing_potion": 1}
    keys.press("Escape")
    expect(camp.row("Healing Potion")).to_be_focused()
    keys.press("Escape")
    expect(camp.page.get_by_role("heading", name="Camp", exact=True)).to_be_visible()


def test_a_held_enter_sells_nothing_and_back_returns_to_the_tab(camp):
    before, keys = camp.enter("Merchant"), camp.page.keyboard
    camp.tab("Sell")
    camp.page.locator("#listing [aria-current]").focus()

    for _ in range(4):
        keys.down("Enter")
    keys.up("Enter")

    expect(camp.page.locator("#action .offer").last).to_be_focused()
    camp.player.await_presses()
    assert camp.player.save() == before
    camp.page.goto("/#/credits")
    expect(camp.page.get_by_role("heading", level=1)).to_have_text("Credits")
    camp.player.press("Back")
    expect(camp.page.locator(".tab[aria-pressed=true]")).to_have_text("Sell")


def test_the_hero_stays_chosen_from_screen_to_screen_and_arrows_scroll_the_sheet(camp):
    first, second, *_ = (CONTENT.heroes[kind].name for kind in camp.enter("Status").party)
    camp.player.press("Back")
    camp.page.locator(".trooper").first.click()
    expect(camp.page.locator(".banner h2").last).to_contain_text(first)

    camp.player.press("Next hero")
    camp.player.press("Equip")
    expect(camp.page.get_by_role("heading", level=1)).to_have_text("Equip")
    camp.player.press("Back")

    expect(camp.page.get_by_role("heading", level=1)).to_have_text("Status")
    expect(camp.page.locator(".banner h2").last).to_contain_text(second)
    sheet = camp.page.get_by_role("region", name="Sheet")
    sheet.press("ArrowDown")
    camp.page.wait_for_function("sheet => sheet.scrollTop > 0", arg=sheet.element_handle(), polling=30)
    expect(sheet).to_be_focused()


def test_a_tip_that_takes_no_focus_is_read_by_a_key(camp):
    camp.enter("Status")
    tip = camp.page.locator("#tip")
    camp.page.mouse.move(0, 0)  # Whatever appears under the mouse puts a tip away.

    camp.page.keyboard.press("?")

    text = camp.page.locator(".chip[data-tip]").first.get_attribute("data-tip")
    expect(tip).to_contain_text(text)
    expect(camp.page.locator("#spoken")).to_contain_text(text)
    camp.page.keyboard.press("x")
    expect(tip).to_be_hidden()


def test_a_crucible_run_is_left_and_recorded(camp):
    camp.enter("Crucible")
    camp.action("Enter the Crucible").click()
    camp.player.await_move()
    camp.player.press("Pause")
    camp.page.get_by_role("dialog").locator(".danger").click()
    camp.page.get_by_role("dialog").locator(".danger").click()
    expect(camp.page.get_by_role("heading", name="Run over")).to_be_visible()
    assert camp.player.save().crucible.runs == 1
    camp.player.press("Camp")
    expect(camp.page.get_by_role("button", name="Crucible")).to_contain_text("Best")


def test_tips_guide_the_first_repair_forge_and_brew(visit, embedded):
    journey = Journey().give({"iron_sword": 1}, wear=ITEMS["iron_sword"].durability // 2)
    journey.order(orders.Equip("paladin", 0, journey.save.last_uid))
    journey.give(CONTENT.recipes["tallow_lantern"].inputs).give(CONTENT.recipes["bottled_antidote"].inputs)
    journey.add(KeeperJoined("blacksmith"), KeeperJoined("alchemist"), GoldChanged(100, "story"))
    camp = Camper(journey.plant(visit(embedded), embedded))
    tip, pointed = camp.page.get_by_role("note"), camp.page.locator(".pointed .primary")

    camp.enter("Blacksmith")
    expect(tip).to_contain_text("The Paladin's Iron Sword is down to 50%")
    with camp.ordering():
        pointed.click()
    expect(tip).to_be_hidden()
    camp.tab("Forge")
    expect(tip).to_contain_text("Tallow Lantern")
    with camp.ordering():
        pointed.click()
    expect(tip).to_contain_text("Forge armour")
    with camp.ordering():
        camp.player.press("Got it")
    expect(tip).to_be_hidden()
    camp.enter("Alchemist")
    with camp.ordering():
        pointed.click()
    expect(tip).to_be_hidden()

    save = camp.enter("Items")
    assert set(save.tips) == {"blacksmith", "weapon", "armor", "alchemist"}
    assert save.piece(1).repairs == 1
    assert equipment.holders(save)[save.last_uid] == "cleric"
    assert gained(journey.save, save)["antidote_vial"] == 1


def test_a_closed_station_says_when_it_opens_and_a_full_bag_is_listed_in_parts(visit, embedded):
    camp = Camper(Journey().give({"iron_sword": MOST_GEAR}).plant(visit(embedded), embedded))
    camp.page.goto("/#/caravan")
    expect(camp.page.locator(".hub .row", has_text="Bounties")).to_contain_text("Opens after Green Valley II")

    camp.enter("Items")
    camp.tab("Gear")
    rows = camp.page.locator("#listing .row")
    expect(rows).to_have_count(60)
    camp.player.press("Show more (1,940 left)")
    expect(rows).to_have_count(120)
