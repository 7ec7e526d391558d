"""Sheets as people type them."""

import pytest


def test_a_blank_soak_and_defense_count_the_armor_that_is_listed(fight):
    fight.play("add pc Ann gear='Heavy clothing (+1 soak, 1 defense)'", "add pc Bo soak=2 gear='Coat (+1 soak)'")
    assert (fight.json("Ann")["soak"], fight.json("Ann")["defense"], fight.json("Bo")["soak"]) == (3, [1, 1], 2)
    assert (fight.play("unequip Ann Heavy").json("Ann")["soak"], fight.json("Ann")["defense"]) == (2, [0, 0])


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("Force Power: Move, Force Power: Sense", ["Force Power: Move", "Force Power: Sense"]),
        ("Flyer, Force Power: Move, Swarm", ["Flyer", "Force Power: Move", "Swarm"]),
        ("Force Power: Move: Lifts, then throws, Force Power: Sense", ["Force Power: Move", "Force Power: Sense"]),
        ("Flyer, Evil Eye: As an action, stares.", ["Flyer", "Evil Eye"]),
    ],
)
def test_commas_part_abilities_unless_they_stand_in_a_description(fight, typed, names):
    assert [each.name for each in fight.play(f"add pc Ann abilities='{typed}'")["Ann"].abilities] == names


def test_commas_part_motives_too(fight):
    fight.play("add rival Hag motives='desire: gold, and more, fear: fire'")
    assert [(each.kind, each.text) for each in fight["Hag"].motives] == [("desire", "gold, and more"), ("fear", "fire")]


@pytest.mark.parametrize("typed", ["Melee (2), Cool (3)", "Melee [2], Cool: 3", "melee(2), Cool 3"])
def test_a_rank_may_stand_in_brackets(fight, typed, cli, store, tmp_path):
    (tmp_path / "a.csv").write_text(f'Name,Type,Brawn,Wounds,Skills\nEel,rival,2,9,"{typed}"\n')
    cli("import", tmp_path / "a.csv")
    imported = store.library.find("genesys", "Eel").combatant()
    assert fight.play(f"add pc Ann skills='{typed}'")["Ann"].skills == imported.skills == {"Melee": 2, "Cool": 3}


def test_a_skill_that_names_its_characteristic_serves_for_the_plain_one(duel):
    duel.play("edit Kit brawn=1 agility=4 skills='Lightsaber (Agility) 2'")
    duel.play("weapon Kit Saber skill=Lightsaber damage=6 crit=2", "range Kit Baron engaged")
    assert duel.pool("attack Baron with Saber") == "yyggpp"


def test_the_ratings_of_a_quality_that_is_listed_twice_add_up(duel):
    duel.play("weapon Kit Bow qualities='Pierce 1, Accurate 1, pierce (2)'")
    assert duel["Kit"].weapons[0].qualities == {"Pierce": 3, "Accurate": 1}


def test_armor_may_give_two_defenses_and_other_dice_to_each_skill(duel):
    duel.play("equip Kit Cloak defense=0/2 dice='+k; +b' on='Charm; Stealth'")
    assert (duel.json("Kit")["defense"], duel.pool("check Charm 0"), duel.pool("check Stealth 0")) == (
        [0, 2],
        "ggk",
        "gggb",
    )


@pytest.mark.parametrize(
    ("effect", "why"),
    [
        ('{ modifiers = [{ dice = "+k", per = "ranks" }] }', "Did you mean rank?"),
        ('{ modifiers = [{ at = "turn start", stat = "wuonds", amount = 1 }] }', "Did you mean wounds?"),
        ("{ stats = { brawm = -1 } }", "Did you mean brawn?"),
        ('{ modifiers = [{ dice = "+k", when = ["foes many"] }] }', "needs a number"),
        ('{ by = "Nobody" }', "`by` is filled in during play"),
    ],
)
@pytest.mark.parametrize("row", ['[[criticals]]\nlow = 1\nname = "Ouch"', "[spells.curse]"])
def test_a_house_file_that_names_what_the_rules_do_not_know_is_refused(cli, tmp_path, row, effect, why):
    (tmp_path / "house.toml").write_text(f"{row}\neffect = {effect}")
    code, _, said = cli("run", "-", stdin=f"new genesys T\nhouse {tmp_path / 'house.toml'}")
    assert (code, why in said, "The effect of" in said) == (1, True, True)


def test_a_row_for_an_unknown_kind_of_check_is_refused_or_doubted(duel):
    duel.refuses("feature Kit Keen on=atack dice=+b", "Did you mean attack?")
    assert '"Juggling" is no kind of check' in duel.play("feature Kit Keen on=juggling dice=+b").log
