from tests.table import Table


async def test_moving_and_shooting_a_remembered_target_takes_four_keys_beside_the_arrows(screen):
    async with screen("specops") as app:
        await app.type(":edit Ox primary=4", "<enter>", "4a0", "<enter>", ":force turn Ox", "<enter>", "1")
        await app.press("m", "down", "right", "enter", "a", "enter")
        assert (app["Ox"].at, app.last_line) == ("C4", "attack Sentry")


async def test_targeting_shows_the_trait_the_cover_and_the_exact_chances(screen):
    async with screen("specops") as app:
        await app.type("a")
        assert all(text in app.text for text in ("2 dice Agility 2", "half cover at H6", "miss 75%  1 limb 25%"))


async def test_moving_warns_of_a_reaction_shot_and_then_asks_for_it(screen):
    async with screen("specops") as app:
        await app.type("s1", "<enter>", ":force turn Sentry", "<enter>", "m", "<down>")
        assert "no reaction shot" in app.text
        await app.type("<right>")
        assert "draws a reaction shot from Ox" in app.text
        await app.type("<enter>", "1", "<enter>")
        assert (app["Sentry"].at, app["Sentry"].life) == ("J7", 2)


async def test_a_throw_shows_the_friends_in_its_area_first(screen):
    async with screen("specops") as app:
        await app.type("tf", "<home>")
        assert "friends in it: Fox" in app.text
        await app.type("3", "<enter>", "<enter>", "k1", "<enter>")
        assert (app["Fox"].life, app["Fox"].pp) == (3, 1)


async def test_a_grave_hit_is_made_fatal_with_one_key(screen):
    async with screen("specops") as app:
        await app.type(":edit Sentry life=9", "<enter>", "a=4", "<enter>", "<enter>")
        assert "dies in 2 turns" in app.text
        await app.press("F")
        assert app["Sentry"].state == "dead"


async def test_a_click_points_and_a_second_click_moves(screen):
    async with screen("specops") as app:
        await app.type("m")
        for _ in range(2):
            await app.click("▓▓· · · ██, , , , ▒▒", dx=-12)
        assert app["Ox"].at == "A4"


async def test_the_editor_paints_places_undoes_and_saves(screen, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with screen(Table("specops").play("add soldier Fox")) as app:
        await app.type("Mn4x3", "<enter>", " ", "<right>", "<down>", "h", "<right>", "#uf", "<right>", "ps", "<enter>")
        assert ((tmp_path / "test.map").read_text(), app["Fox"].at) == ("hh..\nhhF.\n....\n", "D2")


async def test_a_large_map_scrolls_to_the_cursor(screen):
    async with screen(Table("specops").play("map 100x100", "add soldier Fox at=A1")) as app:
        await app.type("mcv100")
        assert "CV" in app.text and "\n100" in app.text and "\n 1 " not in app.text


async def test_with_no_map_cover_and_range_are_one_key_each(screen):
    async with screen(
        Table("specops").play("add soldier Fox", "add soldier Guard side=enemy", "start", "turn Fox")
    ) as app:
        await app.type("acr2", "<enter>")
        assert (app["Guard"].life, app.state.roll.trait) == (3, "might")
