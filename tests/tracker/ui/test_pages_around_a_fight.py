"""The pages before and after a fight."""

from rules.core.items import Item
from tests.table import Table
from tracker.importers.findings import Report, Skipped
from tracker.store.fights import Save


async def test_a_new_pc_comes_first_under_the_plus(screen, fight):
    async with screen(fight) as app:
        await app.type("+")
        assert "› new PC" in app.text


async def test_armor_is_found_with_or_without_that_word_and_other_gear_is_said_to_have_no_numbers(screen, store, fight):
    store.library.keep_item("genesys", Item(kind="armor", name="Leather Armor", options={"soak": "1"}), None)
    async with screen(fight) as app:
        await app.type("+Zed", "<enter>")
        form = app.app.screen.prompt
        form._focus(form._at_key("gear"))
        await app.type("Leather | Rope")
        assert "Only a name, with no numbers: Rope." in app.text
        await app.type("<enter>")
        assert app.encounter.report()["combatants"]["Zed"]["soak"] == 3 and app["Zed"].gear == ("Rope",)


async def test_learning_asks_what_it_cost(screen, fight):
    async with screen(fight.play("add pc Ann xp=20")) as app:
        await app.type("gl", "Grit", "<enter>")
        assert "How much XP" in app.text
        await app.type("5", "<enter>")
        assert (app["Ann"].xp, app["Ann"].talents[0].name) == (15, "Grit")


async def test_an_evenings_second_fight_takes_over_the_destiny_pool(screen, store):
    first = Table("genesys", "First").play("house setting=starwars", "add pc Ann", "add rival Orc", "destiny Ann =ll")
    store.keep(Save(store.fights, first.play("start", "end").encounter))
    async with screen(Table("genesys", "Second").play("house setting=starwars", "add rival Imp")) as app:
        await app.type("pi")
        assert "keep the pool of First" in app.text and "begin a new session" in app.text
        await app.type("<enter>")
        assert app.state.story_points == (2, 0), app.text


async def test_the_party_page_counts_life_as_what_is_left(screen, store):
    store.keep(Save(store.fights, Table("specops").play("add soldier Fox", "start", "life Fox -1", "end").encounter))
    async with screen() as app:
        await app.type("p")
        assert "Life 3/4" in app.text


def test_an_imports_report_begins_with_what_needs_the_gm():
    warnings = ['Orc: the skill "Mele" is read as Melee.', "Orc: Axe has no crit rating."]
    report = Report(skipped=[Skipped("notes.txt", "it is no book")], warnings=warnings)
    assert [lines[0] for lines in report.sections().values()] == [*warnings[::-1], "Skipped notes.txt: it is no book"]


async def test_a_fear_check_by_hand_is_not_asked_for_again_by_a_suggestion(screen, duel):
    async with screen(duel.play("edit Baron abilities='Terrifying 2'", "fear Kit 2 =s").turn("Baron")) as app:
        await app.type("A")
        assert "Terrifying" not in app.text.partition("Suggested turn")[2]


async def test_word_keys_move_and_delete_in_a_text_box(screen, duel):
    async with screen(duel) as app:
        await app.type(":note one two three", "<ctrl+left>", "<ctrl+left>", "<ctrl+delete>", "2", "<enter>")
        assert app.last_line == "note one 2 three"


async def test_the_map_stays_readable_under_a_move_and_its_marks_go_after_a_turn(screen):
    table = Table("specops").play("map 12x6", "add support Fox at=A1", "add soldier Guard side=enemy at=L6 life=1 pp=0")
    table.play(
        "add soldier Ox at=A6", "add soldier Cook side=enemy at=L1", "start", "turn Ox", "attack Guard =3", "next"
    )
    async with screen(table.play("turn Fox")) as app:
        assert "× shot" in app.text and "gu" in app.text.split("\n")[9][:43]
        await app.type(":throw smoke C3", "<enter>", "m")
        assert "≈+" in app.text and "≈ smoke" in app.text
        await app.type("<escape>", "nNN")
        assert "×" not in app.text
