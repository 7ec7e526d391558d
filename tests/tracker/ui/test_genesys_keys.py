"""The first tests hold the design's key counts."""

from tests.table import KNIFE
from tests.tracker.importers import shapes


async def test_an_npc_attacks_its_last_target_in_two_keys(screen, duel):
    duel.play("add pc Decoy", "weapon Baron Sling damage=30 crit=9").turn("Baron").play(
        "attack Kit with Sling =-"
    ).turn("Baron")
    async with screen(duel) as app:
        await app.press("a", "enter")
        assert app.last_line == "attack Kit with Sling"
        assert bool(app["Kit"].wounds) == (app.state.roll.success > 0)


async def test_a_pc_attacks_a_chosen_target_in_three_keys_and_the_symbols(screen, duel):
    async with screen(duel.play("add rival Thug")) as app:
        await app.press("3", "a", *"ssa", "enter")
        assert app["Thug"].wounds == 7
        assert "Kit has 1 advantage to spend" in app.text


async def test_a_critical_is_bought_rolled_and_applied_in_two_keys(screen, duel):
    async with screen(duel.play("attack Baron =saaa")) as app:
        await app.press("x", "enter")
        assert app["Baron"].injuries[0].name in app.text


async def test_seven_damage_to_anyone_in_four_keys_and_undo_in_one(screen, duel):
    async with screen(duel) as app:
        await app.press("2", "d", "7", "enter")
        assert app["Baron"].wounds == 5
        await app.press("u")
        assert app["Baron"].wounds == 0


async def test_the_next_slot_is_given_in_two_keys_even_past_the_ninth_card(screen, duel):
    async with screen(duel.play("add rival Thug count=10")) as app:
        await app.press("n")
        key, name = [(choice.key, choice.label) for choice in app.app.fight.prompt.choices][-1]
        await app.press(key)
        assert app.state.active == name == "Thug 10"


async def test_four_skeletons_join_in_four_keys_beside_the_search(screen, duel):
    async with screen(duel) as app:
        await app.press("+", *"skel", "enter", "4", "enter")
        assert app["Barrow skeletons"].members == 4


async def test_the_strip_explains_each_die_and_one_key_changes_any(screen, duel):
    async with screen(duel) as app:
        await app.type("a")
        assert all(text in app.text for text in ("◆◆◆ Ranged 0, Agility 3", "◇◇ medium", "hit 60%", "m aim 67%"))
        await app.type("bbB]}kA", "<right>", "s", "<enter>")
        assert (app.state.roll.pool, app.state.roll.advantage) == ("yggbrppk", 1)


async def test_a_melee_attack_offers_to_engage(screen, duel):
    async with screen(duel.turn("Baron")) as app:
        await app.type("a")
        assert "engages:" in app.text
        await app.type("s", "<enter>")
        assert app["Kit"].wounds == 4


async def test_a_pc_with_no_weapon_is_asked_for_its_numbers_once(screen, fight):
    async with screen(
        fight.play("add pc Ann", "add rival Thug wounds=30", "init Ann =sss", "start", "turn Ann")
    ) as app:
        await app.type("a7 3", "<enter>", "s", "<enter>", "as!")
        assert app["Thug"].wounds == 12


async def test_a_refusal_gives_its_reason_and_one_key_allows_it(screen, duel):
    async with screen(duel.play("condition Kit immobilized")) as app:
        await app.type("ma")
        assert "Kit cannot aim: they are immobilized" in app.text
        await app.type("!")
        assert app.last_line == "force aim"


async def test_dodge_and_parry_are_offered_only_to_those_who_have_them(screen, duel):
    async with screen(duel.play(KNIFE, "range Kit Baron engaged").turn("Baron")) as app:
        await app.type("a")
        assert "Dodge" not in app.text
        await app.type("s", "<enter>")
        assert "Parry" not in app.text
        await app.type("u:edit Kit talents='Dodge 1, Parry 1'", "<enter>", "a")
        assert "v Kit: Dodge" in app.text
        await app.type("vss", "<enter>", "y")
        assert (app["Kit"].wounds, app["Kit"].strain) == (2, 4)


async def test_the_gm_is_asked_for_a_limb_and_reminded_as_a_turn_starts(screen, duel):
    async with screen(duel) as app:
        await app.type("2x97", "<enter>")
        assert "Which of Baron's limbs?" in app.text
        await app.type("Jx", "99", "<enter>", "L", ":crit Baron +20 =99", "<enter>", "n2")
        assert "Baron takes 1 wound" in app.text


async def test_a_guided_shot_can_be_typed_in(screen, duel):
    duel.play("weapon Kit Bow qualities='Guided 2'", "attack Baron =aaa", "spend Guided").turn("Baron")
    async with screen(duel) as app:
        await app.type("Qs", "<enter>")
        assert (app["Baron"].wounds, app.state.round) == (6, 2)


async def test_initiative_is_one_screen(screen, fight):
    async with screen(fight.play("add pc Ann", "add pc Bo", "add rival Thug")) as app:
        await app.type("ircss", "<enter>", "sssa", "<enter>", "<enter>")
        assert [(slot.roller, slot.success) for slot in app.state.slots][:1] == [("Bo", 3)]
        assert (app.state.round, app.encounter.step_at(6).line) == (1, "init Ann cool =ss")


async def test_a_check_is_made_from_the_screen(screen, duel):
    async with screen(duel) as app:
        await app.type("cste", "<enter>", "vvig", "<enter>", "s", "<enter>")
        assert app.last_line == "check Stealth vs Baron Vigilance =s"


async def test_forms_add_a_combatant_and_a_weapon_and_correct_a_value(screen, fight):
    async with screen(fight) as app:
        await app.type('+[red]Ægir "the Red"[/]', "<enter>", "<tab>", "4", "<enter>")
        (name,) = app.state.combatants
        assert (name, app[name].soak, name in app.text) == ('[red]Ægir "the Red"[/]', 4, True)
        await app.type("gnAxe", "<tab>", "Melee", "<tab>", "+3", "<tab>", "3", "<enter>", "ex", "<enter>")
        assert "must be a whole number" in app.text
        await app.type("<backspace>", "5", "<enter>")
        assert (app[name].wounds, app[name].weapons[0].adds_brawn) == (5, True)


async def test_damage_and_a_condition_go_on_several_at_once(screen, duel):
    async with screen(duel) as app:
        await app.type("1 2 d5", "<enter>", "1 2 op")
        assert [(app[name].wounds, app[name].effects[0].name) for name in ("Kit", "Baron")] == [(3, "prone")] * 2


async def test_the_command_line_completes_and_remembers(screen, duel):
    async with screen(duel) as app:
        await app.type(":wou", "<tab>", "Ba", "<tab>", "+2", "<enter>", ":", "<up>", "<enter>")
        assert app["Baron"].wounds == 4
        await app.type(":zz", "<tab>", "<ctrl+u>", "pa", "<tab>", "<ctrl+u>", "mou", "<tab>")
        assert ": mount" in app.text


async def test_the_mouse_selects_presses_keys_and_corrects_a_value(screen, duel):
    async with screen(duel) as app:
        await app.click("0/40")
        await app.click("0/40")
        await app.type("9", "<enter>")
        assert app["Baron"].wounds == 9
        await app.click("n end turn")
        assert app.state.active is None


async def test_pasted_text_is_never_keys_and_a_stat_block_opens_in_the_editor(screen, duel):
    async with screen(duel) as app:
        await app.paste("nnnu")
        assert (app.encounter.step, "not taken as keys" in app.text) == (9, True)
        await app.paste(
            shapes.PASTED.replace("SOAK VALUE ", "").replace("4 14", "14").replace("Pierce 2", "Defensive 1")
        )
        await app.until("? Soak")
        await app.type("<enter>")
        assert app.encounter.report()["combatants"][shapes.NAME]["defense"] == [1, 0]


async def test_house_rules_the_reference_and_the_help(screen, duel):
    async with screen(duel) as app:
        await app.type("H", "<ctrl+u>", "book", "<enter>", "/hamstr")
        assert (app.state.house.engaged_ranged, "no free maneuver" in app.text) == ("book", True)
        await app.type("<escape>", "?story")
        assert "Story points" in app.text


async def test_the_footer_shows_only_keys_that_work_now(screen, duel):
    async with screen(duel) as app:
        assert "a attack" in app.text
        await app.type("n")
        assert "a attack" not in app.text and "d damage" in app.text


async def test_the_palette_runs_an_action(screen, duel):
    async with screen(duel) as app:
        await app.press("ctrl+p", *"next")
        await app.until("End the turn")
        await app.press("enter")
        await app.until("NPC slot")
        assert app.state.active is None


async def test_when_no_weapon_reaches_the_strip_offers_the_main_one(screen, fight):
    weapons = "Axe (Melee; Damage +3; Critical 3) | Dart (Ranged; Damage 3; Critical 4; Range Short)"
    fight.play(f"add pc Ann weapons='{weapons}'", "add rival Thug", "init Ann =s", "init Thug =-", "start", "turn Ann")
    async with screen(fight) as app:
        await app.type("a")
        assert "Ann attacks Thug · Axe · engaged" in app.text and "engages:" in app.text
