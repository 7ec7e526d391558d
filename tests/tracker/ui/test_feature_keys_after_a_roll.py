"""The keys for what features offer around a roll."""

import re

from tests.rules.genesys.own_rows import using


def key_of(app, label):
    return re.search(rf"(\S) {re.escape(label)}", app.text)[1]


async def test_a_saber_is_thrown_from_where_its_owner_stands_and_the_keys_stay_put(screen, duel):
    duel.play("edit Kit talents='Force Rating 2, Saber Throw' weapons='Saber, Lightsaber, damage 6, crit 2, engaged'")
    async with screen(duel) as app:
        await app.press("a")
        assert "engages" in app.text
        await app.press(key_of(app, "Saber Throw"))
        assert "engages" not in app.text
        await app.press("s", "l", "l", "enter")
        hit, back = key_of(app, "Saber Throw (hit)"), key_of(app, "Saber Throw (return)")
        assert "apply" not in app.text
        await app.press(hit, back, "n")
        state = app.app.fight.controller.state
        assert (state.combatants["Baron"].wounds, state.combatants["Kit"].strain) == (5, 0)
        assert not state.combatants["Kit"].weapons[0].dropped


async def test_what_the_gm_must_judge_is_not_applied_along_with_what_is_due(screen, duel):
    scorch = 'outcomes = [{ on = "self", does = "wounds", amount = "9" }]'
    using(duel, "Kit", f'at = "rolls"\nprovided = "if the sun shines"\n{scorch}', "Pallor")
    venom = 'outcomes = [{ result = "failure", does = "strain", amount = "2" }]'
    using(duel, "Kit", f'at = "hits"\nskill = "Resilience"\ndifficulty = "2"\nresisted = true\n{venom}', "Venom")
    async with screen(duel.play("attack Baron =s")) as app:
        await app.press("Y", "f", "enter")
        state = app.app.fight.controller.state
        assert (state.combatants["Kit"].wounds, state.combatants["Baron"].strain) == (0, 2)
        assert "if the sun shines" in app.text
        await app.press("Y")
        assert app.app.fight.controller.state.combatants["Kit"].wounds == 9


async def test_enter_pays_for_a_thrown_sabers_hit(screen, duel):
    duel.play("edit Kit talents='Force Rating 2, Saber Throw' weapons='Saber, Lightsaber, damage 6, crit 2, engaged'")
    async with screen(duel) as app:
        await app.press("a")
        await app.press(key_of(app, "Saber Throw"), "s", "l", "l", "enter")
        assert "apply" not in [option.id for option in duel.encounter.game.options(duel.state, "Kit")]
        await app.press("enter", "n")
        assert app.app.fight.controller.state.combatants["Baron"].wounds == 5


async def test_the_check_strip_opens_for_someone_with_a_skill_that_has_no_characteristic(screen, duel):
    duel.play("force edit Kit skills='Surveillance 3' talents='Dodge 1'")
    async with screen(duel) as app:
        await app.press("c", *"Cool", "enter")
        assert "Cool 0, Presence 2" in app.text
