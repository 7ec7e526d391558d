"""A mission from the screen: fog, runs, the shelf, the table's own kit, and the debrief."""

from tests.table import Table
from tracker.games import game_named
from tracker.ui.kit.lines import text_of
from tracker.ui.pages.items import item_lines


def corridor():
    table = Table("specops").play("house fog=true", 'map "......./.#####./.#,,,,./.#####."')
    return table.play("add soldier Fox at=E1", "add soldier Guard side=enemy at=C3", "start", "turn Fox")


async def test_a_sighting_offers_to_stop_the_move(screen):
    async with screen(corridor()) as app:
        await app.type("mG4", "<enter>")
        assert app["Fox"].at == "G3" and "G go on to G4" in app.text
        await app.type("G")
        assert app["Fox"].at == "G4"


async def test_a_tile_of_half_cover_on_the_attack_strip_is_fired_at(screen):
    table = Table("specops").play('map "...h..."', "add soldier Fox at=A1", "add soldier Guard side=enemy at=E1")
    async with screen(table.play("start", "turn Fox")) as app:
        await app.type("aD1")
        assert "3 stars will destroy it" in app.text
        await app.type(" 2", "<enter>")
        assert (app.state.wear, app["Guard"].life) == ({"D1": 2}, 4)


async def test_smoke_shows_no_odds(screen):
    table = Table("specops").play("map 8x8", "add support Fox at=A1", "add soldier Guard side=enemy at=E1")
    async with screen(table.play("start", "turn Fox")) as app:
        await app.type("ts")
        assert "It lands whatever is rolled" in app.text and "%" not in app.text


async def test_one_key_restores_the_squad_after_a_mission(screen):
    table = Table("specops").play("add soldier Fox", "add soldier Ox", "add soldier Kay", "start", "damage Fox 2")
    async with screen(table.play("edit Fox pp_now=0", "life Ox -4", "fatal Kay", "end")) as app:
        await app.type("B")
        assert [(each.life, each.pp, each.state) for each in app.state.combatants.values()][:2] == [(4, 2, "up")] * 2
        assert app["Kay"].state == "dead"


async def test_a_tile_out_of_reach_offers_the_run(screen):
    table = Table("specops").play("map 14x2", "add soldier Fox at=A1", "add soldier Guard side=enemy at=N2")
    async with screen(table.play("start", "turn Fox")) as app:
        await app.type("mK1")
        assert "a run, for 1 PP" in app.text
        await app.press("enter")
        assert (app["Fox"].at, app["Fox"].pp) == ("K1", 1)


async def test_without_fog_a_hidden_enemy_who_shoots_prompts_a_reveal(screen):
    table = Table("specops").play("add soldier Fox", "add soldier Sniper side=enemy hide=yes", "start", "next side")
    async with screen(table.play("turn Sniper", "attack Fox =1")) as app:
        assert "reveal Sniper" in app.text
        await app.press("V")
        assert not app["Sniper"].hidden


async def test_a_map_is_taken_from_the_shelf(screen):
    async with screen(Table("specops").play("add soldier Fox")) as app:
        await app.type("Mb")
        await app.type("bunk", "<enter>")
        assert (app["Fox"].at, app["Doorman"].at) == ("A4", "H4")


async def test_a_weapon_is_taken_from_the_library(screen):
    async with screen(Table("specops").play("add soldier Fox")) as app:
        await app.type("g")
        await app.type("shotg", "<enter>")
        assert app["Fox"].gun("primary").reach == 5


async def test_the_debrief_names_the_dead_and_offers_rest_and_pp(screen):
    table = Table("specops").play("add soldier Fox", "add soldier Wren", "add soldier Guard side=enemy", "start")
    async with screen(table.play("turn Fox", "pp other x", "life Fox -4", "fatal Wren", "end")) as app:
        assert all(
            words in app.text for words in ("Dead: Wren.", "Fox Life 0/4, PP 1", "restore all Life and PP", "rest")
        )
        await app.press("B")
        assert app["Fox"].pp == 2


async def test_twelve_cards_keep_life_pp_and_ammunition_at_80_by_24(screen):
    table = Table("specops").play("map 18x9", "add soldier Fox at=A1")
    table.play(*(f"add soldier 'Border guard {n}' side=enemy unaware=yes at=R{n % 9 + 1}" for n in range(9)))
    table.play("add heavy Gunner side=enemy at=Q1", "add heavy Ox at=A2", "status Fox 'badly shaken' dice=-1")
    async with screen(table.play("start"), size=(80, 24)) as app:
        cards = [row[43:] for row in app.text.split("\n")[3:] if "4/4" in row]
        assert len(cards) == 12 and all("4+2" in card for card in cards)


async def test_the_add_form_opens_on_the_name_and_has_unaware(screen):
    async with screen(Table("specops")) as app:
        await app.type("+", "<end>", "<enter>")
        await app.type("Guard", *["<down>"] * 6, "<tab>", "<tab>")
        assert "unaware" in app.text
        await app.type("un", "<enter>")
        assert app["Guard"].effect("unaware")


async def test_a_refusal_names_keys(screen):
    table = Table("specops").play("add heavy Ox", "add soldier Guard side=enemy life=30", "start", "turn Ox")
    async with screen(table.play("launch Guard =0").turn("Ox")) as app:
        await app.type("2tl", "<enter>")
        assert "`" not in app.text
        assert "[x r]" in app.text


def test_a_map_on_the_shelf_is_drawn_with_its_enemies_and_its_entry(store):
    (bunker,) = store.library.items_named("specops", "Bunker")
    rows = bunker.options["rows"].split()
    drawn = [text_of(line) for line in item_lines(game_named("specops"), bunker, 60)[1 : 1 + len(rows)]]
    assert [row.count("█") for row in drawn] == [2 * row.count("#") for row in rows]
    assert "e" in "".join(drawn) and "▸" in "".join(drawn)
