"""Whole rounds, and the moments in which a phone could lose or bend what a player entered."""

from playwright.async_api import expect

from tests.table import Table
from tests.tracker.phones.browsers import MARKUP, allow, evening, needs_chromium

pytestmark = needs_chromium


async def test_a_round_of_genesys(store, fight):
    bow = 'agility=3 wounds=30 weapons="Bow, 7, crit 3, long"'
    fight.play(f"add pc Ann {bow}", f"add pc Bo {bow}", f'add rival "{MARKUP}" {bow}', f'init "{MARKUP}" =-')
    async with evening(store, fight, "Ann", "Bo") as (gm, ann, bo):
        await gm.press("down", "t", "escape", "i")
        await ann.page.get_by_label("Cool").check()
        for phone, symbols in ((ann, ["Success"] * 2), (bo, ["Success"])):
            await phone.shows("2 ability")
            await phone.tap("My dice", *symbols, "Send the result")
            await phone.shows("The GM has your result")
        await gm.until("=ss · from their phone")
        await gm.press("g")
        assert [step.line for step in gm.encounter.steps[-3:-1]] == ["init Ann cool =ss", "init Bo vigilance =s"]

        await ann.tap("Take the slot")
        await allow(gm, "Ann: take the slot")
        await ann.tap("Attack")
        await ann.shows("Ranged 0, Agility 3: 3 ability")
        await ann.assert_that_it_suits_a_thumb()
        await gm.press("d")
        await ann.tap("My dice")
        await gm.until("1 waiting")
        await gm.press("4")
        assert gm.app.fight.controller.prompt.box.text == "4"
        await gm.press("escape", ",")
        await ann.tap("Success", "Advantage", "Send the result", "Boost next ally")
        await allow(gm, "Ann: boost next ally")
        assert gm[MARKUP].wounds == 6
        await ann.tap("End my turn")
        await allow(gm, "Ann: end my turn")

        await bo.page.reload()
        await bo.tap("Take the slot", "Attack")
        await bo.shows("from Ann: 1 boost")
        await bo.tap("Roll")
        await bo.shows("Bo → ")
        await gm.press("u")
        await bo.shows("The GM has taken a step back.")
        await bo.tap("End my turn", "End it anyway")
        await gm.until("NPC slot")
        await gm.press("A", "enter")
        await ann.shows("round 2")
        await ann.tap("Order")
        await ann.shows(MARKUP)
        assert await ann.page.locator("img").count() == 0

        await gm.press("G", "v")
        await bo.shows("to succeed")
        await bo.tap("My dice", "Failure", "Send the result")
        await gm.until("from their phone")
        await gm.press("r")
        assert gm.last_line == "group Vigilance 2 Ann and Bo =/f"


async def test_a_round_of_spec_ops(store):
    raid = Table("specops").play('map "...#,,,/...+,,,/...#,,,"', "house fog=true", "add soldier Fox at=C2")
    raid.play("add heavy Ox at=A1", "add soldier Guard side=enemy at=G2 life=9", "start")
    async with evening(store, raid, "Fox", "Ox") as (gm, fox, ox):
        await gm.press("t", "down", "t", "escape")
        await ox.tap("Map")
        await expect(ox.page.get_by_role("img", name="Map")).to_have_attribute(
            "aria-label", "Map. Fox at C2, Ox at A1."
        )
        await fox.tap("Take my turn", "Open the door at D2")
        await expect(ox.page.get_by_role("img", name="Guard at G2")).to_be_visible()
        await fox.tap("Move")
        await fox.tap_tile("E2")
        await fox.assert_that_it_suits_a_thumb()
        await fox.tap("Move", "Attack", "My dice", "Star", "Send the result", "Add a star")
        await fox.shows("Fox spends a PP")
        await fox.tap("End my turn")
        await gm.until("passes over Guard: kevlar save")
        await gm.press(",")
        assert (gm["Fox"].at, gm["Guard"].life) == ("E2", 7)

        await ox.page.context.set_offline(True)
        await ox.shows("Trying again")
        await ox.page.context.set_offline(False)
        await expect(ox.page.get_by_text("Trying again")).to_have_count(0)
        await ox.tap("Act", "Take my turn", "End my turn", "End it anyway")
        await gm.until("Enemy: who acts?")
        await gm.press("N")
        await fox.shows("round 2")

        await gm.press("P", "d")
        await fox.shows("The GM has dropped this phone")


async def test_a_second_tap_lands_on_nothing_and_tapped_dice_are_kept(store, duel):
    duel.play("add pc Bo", "init Bo =-")
    async with evening(store, duel, "Kit", "Bo") as (gm, kit, _):
        await gm.press("t", "escape")
        for apart in (100, 300, 500):
            await kit.tap_twice("End my turn", apart)
            await kit.shows("You still have your action")
            await kit.tap("Back")
        assert gm.state.active == "Kit"
        await kit.tap("Attack", "My dice")
        await gm.until("Kit rolling")
        await kit.tap_twice("Send the result", 200)
        await kit.shows("Yes, every die is blank")
        await kit.tap_twice("Success", 100)
        await gm.type(":add rival Thug", "<enter>")
        await kit.shows("2 success")
        await kit.tap("Send the result")
        await gm.until("Kit → Baron")
        assert gm.last_line.endswith("=ss")


async def test_a_parry_from_a_phone_comes_to_the_front_and_outlasts_the_gms_next(store, fight):
    blade = 'wounds=30 weapons="Sword, Melee, 7, crit 3, engaged"'
    fight.play(f"add pc Ann {blade} talents='Parry 1'", "add pc Bo", f"add rival Orc {blade}", "range Ann Orc engaged")
    fight.play("init Orc =sss", "init Ann =s", "init Bo =-", "start", "turn Orc")
    async with evening(store, fight, "Ann", "Bo") as (gm, ann, _):
        await ann.tap("Log")
        await gm.type("<escape>", ":attack Ann =s", "<enter>")
        await ann.tap("Parry")
        await gm.until("(3 strain)")
        await gm.press("n")
        assert gm.state.active == "Orc" and "Ann has asked for" in gm.text
        await gm.press(",")
        assert gm["Ann"].strain == 3


async def test_a_second_tap_neither_takes_a_roll_back_nor_spends_twice(store, duel):
    async with evening(store, duel, "Kit") as (gm, kit):
        await gm.press("escape")
        await kit.tap("Attack")
        await kit.tap_twice("Roll", 200)
        await gm.until("Kit: attack")
        await gm.type(";", "P", "t", "<escape>", ":attack Baron =saaaa", "<enter>")
        await kit.tap_twice("Boost next ally", 450)
        assert gm.state.roll.left == "aaa"


async def test_a_dodge_is_asked_for_on_the_strip_and_in_a_suggested_turn(store, duel):
    duel.play("edit Kit talents='Dodge 2' wounds=40", "range Kit Baron engaged").turn("Baron")
    async with evening(store, duel, "Kit") as (gm, kit):
        await gm.press("escape", "a")
        await kit.shows("Baron attacks you with Sword")
        await kit.tap("Dodge", "Dodge")
        await gm.until("Kit: Dodge, 1 strain")
        await gm.press("enter")
        assert "Kit has asked for Dodge" in gm.text
        await gm.press(",", "enter")
        assert gm["Kit"].strain == 1 and "r" in gm.state.roll.pool
        await gm.press("u", "u", "A", "enter")
        await kit.tap("Dodge")
        await kit.page.get_by_label("2 strain").check()
        await kit.tap("Dodge")
        await gm.until("Kit's phone asks")
        await gm.press("enter")
        assert any(step.line == "use Dodge x2 by=Kit" for step in gm.encounter.steps)


async def test_an_answered_call_says_so_and_outlasts_esc_and_keeps_the_gms_cool(store, fight):
    async with evening(store, fight.play("add pc Ann", "add rival Orc"), "Ann") as (gm, ann):
        await gm.press("escape", "i", "c")
        await expect(ann.page.get_by_label("Cool")).to_be_checked()
        await ann.shows("2 ability")
        await ann.tap("My dice", "Success", "Send the result")
        await ann.shows("✓ The GM has your dice.")
        await ann.tap("Initiative", "Roll")
        await ann.shows("The GM has your dice already")
        await gm.press("escape")
        assert gm.last_line == "init Ann cool =s"


async def test_the_map_is_whole_keeps_its_place_zooms_and_has_tiles_for_a_thumb(store):
    raid = Table("specops").play("map 60x40", "add support Fox at=C3", "add soldier Guard side=enemy at=BH40", "start")
    async with evening(store, raid, "Fox") as (gm, fox):
        await gm.press("t", "escape")
        await fox.tap("Map", "All")
        x, y, _ = await fox.tile("BH40")
        assert 0 < x < 360 and 0 < y < 640
        small, touch = (await fox.tile("A1"))[2], await fox.page.context.new_cdp_session(fox.page)
        for kind, apart in (("touchStart", 20), ("touchMove", 50), ("touchMove", 80), ("touchEnd", 0)):
            fingers = [{"x": 180 + side * apart, "y": 250, "id": side + 1} for side in (-1, 1) if apart]
            await touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        before = await fox.tile("A1")
        assert before[2] > 3 * small and await fox.page.locator("#map .overview").is_visible()
        await gm.type(":place Guard BG39", "<enter>")
        await expect(fox.page.get_by_role("img", name="Guard at BG39")).to_be_visible()
        assert await fox.tile("A1") == before

        await fox.tap("Act", "Take my turn", "Throw smoke")
        await fox.tap_tile("E4")
        await fox.shows("At E4 it catches Fox.")
        assert (await fox.tile("E4"))[2] >= 43.9 and await fox.page.locator("#act .area").get_attribute("d")
        await fox.tap("Roll")
        await fox.shows("Smoke spreads around E4")
