"""Talents, abilities and gear from the screen."""

from rules.core.items import Item
from rules.genesys.model.totals import total


async def test_a_turn_opens_with_what_they_can_do_and_a_talent_takes_two_keys(screen, duel):
    async with screen(duel.play("edit Kit talents='Berserk, Second Wind, Stalker, Whistler'")) as app:
        assert "t Berserk, Whistler" in app.text
        await app.type("t1")
        assert (app.last_line, app.state.turn.maneuvers) == ("use Berserk by=Kit", 1)
        assert "Berserk used" in app.text


async def test_a_check_that_was_read_from_a_text_takes_three_keys_and_shows_the_text(screen, duel):
    duel.play("edit Kit abilities='Hymn: As an action, make a Hard Verse check to calm the river.'")
    async with screen(duel) as app:
        await app.press("t", "1", "enter")
        assert (app.state.roll.pool, "calm the river" in app.text) == ("ggppp", True)


async def test_a_talent_on_the_strip_is_one_key_and_one_step(screen, duel):
    async with screen(duel.play("edit Kit talents='Crippling Blow, Quick Strike 1'")) as app:
        await app.type("ae")
        assert "✓ Crippling Blow" in app.text
        await app.type("/1s", "<enter>")
        assert (app.state.roll.pool, app["Baron"].effects[0].condition) == ("gggppp", "lamed")
        await app.type("u")
        assert (app.state.turn.action, app["Baron"].effects) == (False, ())


async def test_a_maneuver_that_costs_strain_asks_how_much(screen, duel):
    async with screen(duel.play("edit Kit talents='Side Step 2'")) as app:
        await app.type("m12")
        assert app["Kit"].strain == 2


async def test_the_criticals_prompt_shows_its_modifiers_and_deadeye_follows(screen, duel):
    duel.play("edit Kit talents='Lethal Blows 2, Deadeye'", "edit Baron talents=Durable", "attack Baron =saaa")
    async with screen(duel) as app:
        await app.type("x")
        assert "Baron · +10" in app.text and "+ 20 Lethal Blows 2 − 10 Durable 1" in app.text
        await app.type("1", "<enter>", "Q1")
        assert [injury.name for injury in app["Baron"].injuries] == ["Minor Nick"]


async def test_rapid_reaction_is_offered_at_initiative(screen, fight):
    async with screen(fight.play("add pc Kit talents='Rapid Reaction 2'", "add rival Orc")) as app:
        await app.type("iees", "<enter>")
        assert (app["Kit"].initiative, app["Kit"].strain) == (((3, 0),), 2)


async def test_a_natural_rolls_again_from_the_spend_menu(screen, duel):
    async with screen(duel.play("edit Kit talents='Natural (Ranged)'", "attack Baron =f")) as app:
        await app.type("Qss", "<enter>")
        assert app["Baron"].wounds == 7


async def test_a_reading_is_corrected_for_good(screen, duel, store):
    async with screen(duel.play("edit Kit abilities='Hymn: As an action, make a Hard Verse check.'")) as app:
        await app.type("tc1")
        assert "(offered as it was read. As an action, with a Hard Verse check.)" in app.text
        await app.type("<tab>", "<tab>", "<right>", "<tab>", "maneuver", "<enter>")
    assert store.library.items("genesys")[0].options == {
        "as": "maneuver",
        "rule": "As an action, make a Hard Verse check.",
    }


async def test_gear_and_talents_are_found_equipped_and_completed(screen, duel, store):
    store.library.keep_item("genesys", Item(kind="armor", name="Eel Mail", options={"soak": "2"}))
    store.library.keep_item("genesys", Item(kind="talent", name="Reed Walker", text="Quiet in the fen."))
    async with screen(duel) as app:
        await app.type("geeel", "<enter>")
        assert total(app["Kit"], "soak") == 4
        await app.type("ga/reed")
        assert (total(app["Kit"], "soak"), "Quiet in the fen." in app.text) == (2, True)
        await app.type("<escape>", "tnreed", "<right>", "<enter>")
        assert app["Kit"].talents[0].text == "Quiet in the fen."


async def test_an_outcome_is_offered_with_its_numbers_and_one_key_applies_it(screen, duel):
    rule = (
        "As an action, make an opposed Charm vs Cool check. If successful, the target suffers 1 strain per [success]."
    )
    async with screen(duel.play(f"edit Kit abilities='Glare: {rule}'"), size=(80, 24)) as app:
        await app.type("t1ss", "<enter>")
        assert "Y apply Baron: 2 strain" in app.text
        await app.type("Y")
        assert (app.last_line, app["Baron"].strain) == ("apply", 2)
