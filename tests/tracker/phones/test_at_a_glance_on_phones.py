"""The TV, the replay and the phones show what happened and what matters now, in a real browser."""

from collections import Counter
from itertools import pairwise

import zxingcpp
from PIL import Image
from playwright.async_api import expect

from tests.table import Table
from tests.tracker.phones.browsers import allow, chromium, evening, hosting, needs_chromium
from tests.tracker.phones.test_tv import opened
from tracker.phones.tv import frame_of
from tracker.store import examples
from tracker.views.live_fight import latest_view

SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll("body :not(svg *, script, option, noscript)")]
    .filter((each) => each.offsetParent && [...each.childNodes].some((node) => node.nodeType === 3 && node.data.trim()))
    .map((each) => parseFloat(getComputedStyle(each).fontSize)))"""
LUMINANCE = (
    """(path) => getComputedStyle(path).fill.match(/[0-9]+/g).slice(0, 3).reduce((sum, each) => sum + +each, 0)"""
)


def frame(table):
    return frame_of(latest_view(table.encounter))


def raid(*guards):
    table = Table("specops").play("map 30x9", "add heavy Ox at=A5", "add soldier Fox at=A1")
    table.play(*(f"add soldier {name} side=enemy at={tile} life=9" for name, tile in guards))
    return table.play("start", "force turn Ox")


def test_the_dice_that_are_drawn_and_the_others_add_up_to_the_result(duel):
    for _ in range(20):
        roll = frame(duel.play("force check Cool 3 +kk ^g ^p"))["roll"]
        shown = Counter([name for _, face in roll["dice"] for name in face]) + Counter(dict(roll["others"]))
        net = dict(roll["net"])
        successes = shown["success"] + shown["triumph"] - shown["failure"] - shown["despair"]
        assert successes == net.get("success", 0) - net.get("failure", 0)
        assert shown["advantage"] - shown["threat"] == net.get("advantage", 0) - net.get("threat", 0)
        assert {die for die, _ in roll["dice"]} <= set("ygb")


def test_the_map_follows_the_latest_deed_and_forgets_old_and_undone_ones():
    table = raid(("Gob", "H5")).play("attack Gob =1", "next", "turn Fox")
    assert frame(table)["shot"] == ["A5", "H5"]
    now = frame(table.play("move C1"))
    assert (now["shot"], now["move"], now["focus"]) == (None, ["A1", "C1"], ["A1", "C1"])
    table.encounter.undo()
    assert frame(table)["move"] is None
    assert frame(table.play("next", "turn Gob", "next", "turn Ox"))["shot"] is None


def test_a_blast_has_its_line_and_its_area_and_names_all_whom_it_hits():
    guards = [(f"G{tile}", tile) for tile in ("E4", "E5", "E6", "F4", "F5", "F6")]
    now = frame(raid(*guards).play("force throw frag F5 =2"))
    assert now["shot"] == ["A5", "F5"] and {"E4", "F6"} <= set(now["area"])
    assert all(any(name in text for text, _ in now["said"]) for name, _ in guards)


def test_the_tv_draws_where_everyone_stands_without_the_hidden(duel):
    duel.play("add rival Spy hide=yes", "range Kit Baron engaged", "range Kit Spy long")
    assert frame(duel)["ranges"]["groups"] == [{"band": "", "parts": [[["Kit", True], ["Baron", False]]]}]


@needs_chromium
async def test_a_tv_can_be_read_beside_a_map_and_colours_threat_as_bad(duel, tmp_path):
    mission = examples.load("specops-demo")
    mission.do("damage Fox 3")
    async with chromium() as browser:
        screen, _ = await opened(browser, tmp_path / "replay.html", mission)
        await screen.page.keyboard.press("End")
        await screen.shows("to live")
        assert min([(await bar.bounding_box())["width"] for bar in await screen.page.locator(".bar").all()]) >= 30
        state = screen.page.locator(".theirs p").first
        assert await state.evaluate("(each) => parseFloat(getComputedStyle(each).fontSize)") >= 16
        screen, _ = await opened(browser, tmp_path / "replay.html", duel.play("attack Baron =ssh").encounter)
        await screen.page.keyboard.press("End")
        colour = "(each) => getComputedStyle(each).color"
        good, bad = [await screen.page.locator(f".result > .{name}").evaluate(colour) for name in ("success", "threat")]
        assert good != bad


@needs_chromium
async def test_a_replay_on_a_phone_has_no_small_text_and_no_small_target(tmp_path):
    async with chromium() as browser:
        for name, size in (("genesys", (360, 640)), ("specops", (360, 640)), ("specops", (640, 360))):
            screen, _ = await opened(browser, tmp_path / "replay.html", examples.load(f"{name}-finished"), size)
            await screen.page.keyboard.press("End")
            await screen.shows("someone falls")
            assert await screen.page.evaluate(SMALLEST_TEXT) >= 14
            for control in await screen.page.locator("footer :is(button, input, select)").all():
                box = await control.bounding_box()
                assert min(box["width"], box["height"]) >= 44
            marks = sorted(
                [(await each.bounding_box())["x"] for each in await screen.page.locator(".timeline span").all()]
            )
            assert marks and all(right - left >= 9 for left, right in pairwise(marks))


@needs_chromium
async def test_an_attack_takes_the_banner_and_says_what_an_answer_would_change(store, duel):
    duel.play("edit Kit talents='Dodge 2, Parry 1'", "weapon Kit Knife skill=Melee damage=+1 crit=3")
    async with evening(store, duel.play("range Kit Baron engaged").turn("Baron"), "Kit") as (gm, kit):
        await gm.press("escape", "a")
        await expect(kit.page.locator(".attacked h1")).to_have_text("⚠ Baron attacks you with Sword")
        await expect(kit.page.locator("button.main", has_text="Dodge")).to_contain_text(
            "up to 2 strain", ignore_case=True
        )
        await gm.type("ss", "<enter>")
        await expect(kit.page.locator(".attacked h1")).to_contain_text("Baron → you, Sword")
        await expect(kit.page.locator("button.main", has_text="Parry")).to_contain_text("Wounds 5 → 2, Strain 0 → 3")


@needs_chromium
async def test_a_pilot_sees_the_ship_and_few_buttons_and_rolls_the_chase(store):
    chase = Table("genesys")
    chase.encounter = examples.load("chase-demo")
    async with evening(store, chase, "Ines") as (gm, ines):
        await gm.press("t", "escape")
        await expect(ines.page.locator("#act .ship")).to_contain_text("speed 4 of")
        await ines.shows("Flying")
        explained = ines.page.locator("#act > .explained > button")
        assert await explained.count() == await explained.locator("small").count() <= 12
        await ines.page.locator("#act summary").click()
        await ines.tap("Bail out")
        await ines.shows("You would leave Petrel")
        await ines.tap("Back")
        assert gm["Ines"].aboard
        await gm.type("Ve3")
        await ines.tap("My dice", "Success", "Send the result")
        await gm.until("from their phone")


@needs_chromium
async def test_a_card_has_powers_and_spells_and_a_creature_is_picked(store, duel):
    duel.play("house setting=starwars", "edit Kit skills='Arcana 2' talents='Force Rating 2'")
    duel.play("feature Kit 'Force Power: Sense' upgrades=defense", "force power Sense with defense")
    duel.play("force cast barrier Kit =s").turn("Baron").turn("Kit")
    async with evening(store, duel, "Kit") as (gm, kit):
        await gm.press("t", "escape")
        await kit.shows("Concentrate on barrier")
        await kit.tap("Cast conjure")
        await expect(kit.page.get_by_role("group", name="Which?").get_by_label("Marsh hounds")).to_be_attached()
        await kit.tap("Back", "Card")
        for text in ("Force powers", "Defense: commits a die", "Committed Force dice", "Spells kept up"):
            await kit.shows(text)


@needs_chromium
async def test_a_player_rolls_their_destiny_and_their_d100_and_nothing_asks_for_no_dice(store, fight):
    bow = 'weapons="Bow, 7, crit 3, long" talents="Force Rating 1" abilities="Force Power: Sense (defense)"'
    fight.play(
        "house setting=starwars", f"add pc Kit {bow}", "add nemesis Baron wounds=40", "init Kit =s", "init Baron =-"
    )
    async with evening(store, fight, "Kit") as (gm, kit):
        await gm.press("t", "escape", "i")
        await kit.tap("My dice", "Light", "Send the result")
        await gm.until("Start the fight")
        assert gm.state.story_points == (1, 0)
        await gm.type("<escape>", ":start", "<enter>", ":turn Kit", "<enter>")
        await kit.tap("Sense")
        await kit.page.get_by_label("defense").check()
        await expect(kit.page.get_by_role("button", name="Do it")).to_be_visible()
        await expect(kit.page.get_by_role("button", name="My dice")).to_be_hidden()
        await kit.tap("Back")
        await gm.type(":attack Baron =st", "<enter>")
        await kit.tap("Critical", "My dice")
        await kit.page.get_by_label("What the dice show").fill("57")
        await kit.tap("Send the result")
        await gm.until("Baron: ")
        assert gm["Baron"].injuries[0].total == 57


@needs_chromium
async def test_a_target_is_picked_on_the_map_and_a_sighting_comes_into_view(store):
    table = raid(("Gob", "D4"), ("Hob", "D6")).play("add soldier Far side=enemy at=AC1 hide=yes", "house fog=true")
    async with evening(store, table, "Ox") as (gm, ox):
        await gm.press("t", "escape")
        await ox.tap("Attack")
        await ox.tap_tile("D6")
        await expect(ox.page.get_by_role("radio", name="Hob")).to_be_checked()
        await ox.shows("without the dice that only the GM knows of")
        await ox.tap("Back", "Map")
        fog, ground = [await ox.page.locator(f"#map .window .{name}").evaluate(LUMINANCE) for name in ("fog", "open")]
        assert ground - fog > 300
        await gm.type(":place Far T5", "<enter>", ":place Fox S5", "<enter>", ":reveal Far", "<enter>")
        await expect(ox.page.get_by_role("img", name="Far at T5")).to_be_visible()
        assert 0 < (await ox.tile("T5"))[0] < 360


@needs_chromium
async def test_nothing_moves_under_a_thumb_and_a_reload_keeps_what_was_tapped(store, duel):
    async def place_of(name):
        return await kit.page.get_by_role("button", name=name).bounding_box()

    async with evening(store, duel, "Kit") as (gm, kit):
        await gm.press("escape")
        await kit.tap("Attack")
        roll = await place_of("Roll")
        await kit.tap("My dice")
        await allow(gm, "Kit: attack")
        await kit.tap(*["Success"] * 9)
        assert (await place_of("Cancel"))["y"] < roll["y"] - 200
        send = await place_of("Send the result")
        await kit.tap("Send the result")
        await kit.shows("These dice cannot show that")
        assert await place_of("Send the result") == send
        await kit.page.reload()
        await kit.shows("9 success")


@needs_chromium
async def test_the_code_on_the_gms_screen_can_be_scanned(store, duel, tmp_path):
    async with chromium() as browser, hosting(store, duel) as gm:
        (tmp_path / "screen.svg").write_text(gm.app.export_screenshot(), encoding="utf-8")
        page = await browser.new_page()
        await page.route("http*://**", lambda route: route.abort())
        await page.goto((tmp_path / "screen.svg").as_uri())
        await page.screenshot(path=tmp_path / "screen.png")
        assert [code.text for code in zxingcpp.read_barcodes(Image.open(tmp_path / "screen.png"))] == [
            gm.app.phones.address
        ]


@needs_chromium
async def test_a_player_sees_what_ails_them_and_what_is_left_to_spend_in_readable_text(store, duel):
    duel.play("condition Kit disoriented 2", "attack Baron =saa")
    async with evening(store, duel, "Kit") as (_, kit):
        await expect(kit.page.locator("#act .states")).to_have_text("disoriented 2")
        await expect(kit.page.get_by_role("heading", name="Spend 2 advantage")).to_be_in_viewport()
        assert await kit.page.evaluate(SMALLEST_TEXT) >= 14


@needs_chromium
async def test_a_throw_opens_on_the_nearest_enemy_and_warns_of_a_friend(store):
    async with evening(store, raid(("Gob", "G5")).play("place Fox G4"), "Ox") as (gm, ox):
        await gm.press("t", "escape")
        await ox.tap("Throw frag")
        await ox.shows("Tap a marked tile.")
        assert 40 < (await ox.tile("G5"))[0] < 320
        await ox.tap_tile("G5")
        await expect(ox.page.locator(".dice .problem")).to_contain_text("Fox")
