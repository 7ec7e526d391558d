"""The key counts of the design. Each test presses the real keys, and says how many it may."""

from tests.table import Table


async def press_at_most(app, most, *keys):
    assert len(keys) <= most
    await app.press(*keys)


async def test_a_pc_attacks_a_chosen_target_by_its_number_on_the_strip(screen, duel):
    async with screen(duel.play("add rival Thug")) as app:
        await press_at_most(app, 4 + 3, "a", "3", *"ssa", "enter")
        assert app["Thug"].wounds == 7


async def test_a_group_check_for_a_party_of_four(screen, fight):
    fight.play(*(f"add pc {name}" for name in ("Ann", "Bo", "Cy", "Di")), "add rival Orc")
    async with screen(fight) as app:
        await press_at_most(app, 6 + 6, "G", "v", *"ss", "enter", "f", "enter", *"sa", "enter", "h", "enter")
        assert app.last_line == "group Vigilance 2 Ann and Bo and Cy and Di =ss/f/sa/h"
        assert "Success: Ann and Cy. Failure: Bo and Di." in app.text


async def test_the_target_of_an_attack_two_turns_ago_is_corrected(screen, duel):
    duel.play("add rival Thug", "init Thug =-", "attack Baron =ssa", "spend strain", "next")
    duel.play("turn Baron", "check Cool 2 =saa", "spend strain", "spend strain", "next")
    duel.play("turn Thug", "check Cool 2 =fa", "spend strain", "next", "turn Kit")
    async with screen(duel) as app:
        await press_at_most(app, 8, "l", "left", "left", "left", "enter", "3", "enter", "enter")
        assert (app["Baron"].wounds, app["Thug"].wounds, app.state.round, app.state.active) == (0, 7, 2, "Kit")


async def test_a_new_pc_is_one_screen_with_no_tab_through_fields_left_alone(screen, fight):
    async with screen(fight) as app:
        await app.type("+Kestrel", "<enter>", "3 2 2 4 1 2", "<tab>", "Melee (Light) 2, Stealth 1", "<tab>")
        await app.type("Dagger, +1, crit 3, Accurate 1", "<enter>")
        kestrel = app.encounter.report()["combatants"]["Kestrel"]
    assert (list(kestrel["characteristics"].values()), kestrel["kind"]) == ([3, 2, 2, 4, 1, 2], "pc")
    assert kestrel["skills"] == {"Melee (Light)": 2, "Stealth": 1}
    dagger = {"name": "Dagger", "skill": "Melee (Light)", "damage": 4, "crit": 3, "range": "engaged"}
    assert kestrel["weapons"] == [dagger | {"qualities": {"Accurate": 1}}]


async def test_move_and_shoot(screen):
    async with screen("raid") as app:
        await app.press("D")
        await press_at_most(app, 5, "m", "tab", "enter", "a", "enter")
        assert (app["Fox"].at, app.last_line, app.state.roll.dice) == ("K7", "attack Mechanic", 4)


async def test_a_sides_turns_are_ended(screen):
    async with screen("raid") as app:
        await press_at_most(app, 2, "N")
        assert (app.state.active, len(app.state.acted)) == (None, 3)


async def test_a_room_of_8_by_8_with_a_door(screen):
    async with screen(Table("specops").play("map 18x10")) as app:
        await press_at_most(app, 14, "M", "B", "2", "space", "I", "9", "o", "B", "5", "+")
        assert app.state.map[1:5] == (".########" + "." * 9, *[".#,,,,,,#" + "." * 9] * 2, ".+,,,,,,#" + "." * 9)
        assert app.state.map[8] == app.state.map[1]


async def test_everyone_starts_at_long_range(screen, fight):
    fight.play("add pc Ann", "add pc Bo", "add rival Orc", "add rival Imp")
    async with screen(fight) as app:
        await press_at_most(app, 4, "r", "s", "l")
        await app.type("rv")
        assert app.text.count("long") == 4


async def test_the_whole_enemy_side_plays_as_suggested(screen):
    squad = Table("specops").play("add soldier Fox side=squad life=40 pp=0", "add soldier A side=enemy")
    squad.play("add soldier B side=enemy", "add soldier C side=enemy", "start", "next side")
    async with screen(squad) as app:
        await press_at_most(app, 2, "A", "S")
        assert (app.state.round, app.state.active) == (2, None)
        assert all(f"{name} → Fox" in app.text for name in "ABC")


async def test_an_ambush_of_three_groups(screen, fight):
    fight.play("add pc Ann", "add pc Bo", "add minion Archers count=4", "add rival Wolf", "add rival Cub")
    async with screen(fight) as app:
        await press_at_most(app, 10, "r", "s", "l", "4", "space", "5", "space", "r", "a", "s")
        assert "[" not in app.text and "Ann, Bo, Wolf, Cub ── long ── Archers" in app.text
