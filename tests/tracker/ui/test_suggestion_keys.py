from tests.rules.specops.test_sheet import mission
from tests.table import Table

BOW = 'agility=3 skills="Ranged 2" weapons="Bow, 7, crit 3, long"'


def npc_slot(fight, *talents):
    fight.play(
        f"add rival Orc {BOW}", f"add rival Imp {BOW}", f'add pc Ann wounds=30 {BOW} talents="{", ".join(talents)}"'
    )
    return fight.play("init Orc =sss", "init Ann =ss", "init Imp =s", "start")


async def test_an_npcs_whole_turn_takes_two_keys_and_one_undo(screen, fight):
    async with screen(npc_slot(fight)) as app:
        before = app.state
        await app.press("A")
        assert "Orc: take cover, shoot Ann, 70%: there is nobody else" in app.text
        await app.press("enter")
        assert (app.state.acted, app.state.active) == (("Orc",), None) and "PC slot" in app.text
        await app.press("u")
        assert app.state == before and "steps. U puts it back" in app.text


async def test_the_key_again_shows_the_next_best_and_any_other_leaves_the_turn_to_the_gm(screen, fight):
    async with screen(npc_slot(fight)) as app:
        await app.press("A", "A")
        assert "Imp: take cover" in app.text
        await app.press("1")
        assert (app.last_line, app.state.active) == ("turn Orc", "Orc")


async def test_the_key_for_the_enemy_side_does_nothing_else_on_a_suggestion_for_a_pc(screen, duel):
    async with screen(duel) as app:
        before = app.last_line
        await app.press("A", "S")
        assert "No enemy is next to act" in app.text and app.last_line == before


async def test_it_pauses_where_a_player_has_a_choice(screen, fight):
    async with screen(npc_slot(fight, "Dodge 2")) as app:
        before = app.state
        await app.press("A", "enter")
        assert "Ann's choice" in app.text and "Dodge ×2 (2 strain)" in app.text and app.last_line == "cover"
        await app.press("2")
        assert (app["Ann"].strain, app.last_line, app.state.roll.pool.count("r")) == (2, "next", 2)
        await app.press("u")
        assert app.state == before


async def test_the_squad_is_asked_about_kevlar(screen):
    fight = Table("specops").play(
        "add soldier Fox life=9", "add soldier Guard side=enemy agility=10", "start", "next side"
    )
    async with screen(fight) as app:
        await app.press("A", "enter")
        assert "a kevlar save (1 PP)" in app.text
        await app.press("enter")
        assert (app["Fox"].pp, app.state.round) == (2, 2)


async def test_the_forecast_page_tunes_the_fight_and_one_key_applies_a_line_up(screen, fight, monkeypatch):
    monkeypatch.setattr("tracker.forecast.forecasts.PLAYS", 80)
    fight.play(f"add pc Ann {BOW}", 'add minion Imps wounds=4 skills=Ranged weapons="Dart, 4, crit 4, long"')
    async with screen(fight) as app:
        before = app.state
        await app.type("ft", "50", "<enter>")
        await app.until("1 apply")
        assert app.text.index("! No range is set") > app.text.index("The party wins")
        await app.press("1")
        assert app.state != before and "takes it back" in app.text
        await app.press("u")
        assert app.state == before


async def test_the_whole_side_goes_on_after_a_players_choice(screen, fight):
    bow = 'wounds=90 weapons="Bow, 7, crit 9, long"'
    fight.play(f"add pc Ann {bow} talents='Dodge 1'", f"add rival Orc {bow}", f"add rival Imp {bow}")
    fight.play("init Orc =sss", "init Imp =ss", "init Ann =-", "start")
    async with screen(fight) as app:
        await app.press("A", "S")
        assert "Ann's choice" in app.text and len(app.state.acted) == 1
        await app.press("1")
        assert "Ann's choice" in app.text and len(app.state.acted) == 2
        await app.press("enter")
        assert "The enemy's turns" in app.text and app.state.active is None


async def test_with_no_enemy_standing_the_suggestion_is_to_end_the_fight(screen, duel, store):
    async with screen(duel.play("strain Baron +13")) as app:
        await app.type("AS")
        assert "No enemy fights on" in app.text
        await app.type("<enter>")
        assert (app.state.outcome, app.state.round) == ("won", 1)


async def test_a_fight_with_a_reinforcement_to_come_is_not_offered_an_end(screen, duel):
    async with screen(duel.play("add rival Late", "hide Late round=1", "strain Baron +13")) as app:
        assert "end the fight" not in app.text
        await app.type("A", "<enter>")
        assert app["Late"].fighting


async def test_a_death_that_kevlar_has_undone_is_left_out_of_the_summary(screen):
    async with screen(mission().play("attack Guard =4", "kevlar Guard =3", "next"), size=(160, 40)) as app:
        assert "kevlar" in app.text and "Guard dies" not in app.text


async def test_the_key_that_leaves_the_enemys_turns_answers_no_question_behind_them(screen, fight):
    fight.play("add pc Kit wounds=90 soak=20", "add rival Imp", "add rival Orc", "crit Kit =98")
    async with screen(fight.play("init Imp =3s", "init Orc =2s", "init Kit =s", "start")) as app:
        await app.type("AS")
        assert "The enemy's turns" in app.text
        await app.type("3")
        assert app["Kit"].injuries[0].limb == "ask" and "Which of Kit's limbs" in app.text


async def test_a_critical_that_has_been_rolled_is_no_longer_said_to_be_owed(screen, duel):
    async with screen(duel.play("add rival Imp", "wounds Baron +41", "crit Baron =1", "next"), size=(160, 40)) as app:
        assert "Minor Nick" in app.text and "is owed" not in app.text
