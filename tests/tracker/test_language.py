import json
import re
from contextlib import suppress
from random import Random

import pytest

from rules.core import limits
from rules.core.refusal import Refusal
from rules.core.words import quote, tokens
from rules.genesys.sheets.notation import write_weapon
from tests.random_fights import opened, random_line
from tracker.fight.language import completions
from tracker.games import GAMES
from tracker.ui.settings import read_config

AWKWARD = ["[red]Bob[/]", 'Ægir "the Red"', "O'Neil", "a=b", "中文", "back\\slash", "with", "pc", "1"]


@pytest.mark.parametrize("name", AWKWARD)
def test_any_name_can_be_written_and_is_kept_as_typed(fight, name):
    assert [token.text for token in tokens(quote(name))] == [name]
    assert fight.play(f"add pc {quote(name)}", f"wounds {quote(name)} +1")[name].wounds == 1


def test_words_are_case_insensitive_and_a_name_may_be_cut_short(duel):
    assert duel.play("ATTACK ba WITH b =SS")["Baron"].wounds == 7


def test_control_codes_never_get_into_a_name(fight):
    assert list(fight.play('add pc "A\x1b[31m\x07B\u202e"').state.combatants) == ["AB"]


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("atack Baron", "Did you mean attack?"),
        ("attack Barn", "Did you mean Baron?"),
        ("attack Baron =sx", '"sx" is not a result'),
        ("attack Baron +z", "not a change of dice"),
        ("add pc Ann brawm=3", "Did you mean brawn=?"),
        ("add pc Ann brawn=three", 'not "three"'),
        ("add pc Ann skills=Rangd", "Did you mean Ranged?"),
        ("add pc kit", "already a kit"),
        ('add pc "Ann', "never closed"),
        ("wounds Kit 3", "with a sign"),
        ("crit Kit =101", "from 1 to 100"),
        ("next please", "one word too many"),
        ("note", "The note is empty"),
        (f"add pc {'x' * 81}", "at most 80"),
        ("add minion Mob count=101", "from 1 to 100"),
        ("note " + "x" * limits.LINE, "at most 20,000"),
    ],
)
def test_a_mistake_gets_one_line_that_says_what_was_probably_meant(duel, line, why):
    duel.refuses(line, why)


def test_the_limits_on_combatants_and_steps(fight, monkeypatch):
    fight.play(*["add rival Thug count=100"] * 5).refuses("add pc One", "at most 500")
    monkeypatch.setattr(limits, "STEPS", 6)
    fight.refuses("note more", "at most 6 steps")


def test_a_new_name_follows_a_combatant_everywhere(duel):
    duel.play("range Kit Baron short", "attack Baron =saa", "rename Kit Cat", "rename Baron Duke", "spend setback")
    assert (duel.state.active, duel["Cat"].last_target, duel.pool("attack Duke")) == ("Cat", "Duke", "gggp")


@pytest.mark.parametrize(
    ("line", "options"),
    [
        ("att", ["attack", "attach"]),
        ("attack b", ["Baron", "by="]),
        ("force attack Baron with ", ["Bow", "Unarmed"]),
        ("edit Kit so", ["soak="]),
    ],
)
def test_completion_knows_what_comes_next(duel, line, options):
    assert completions(line, duel.encounter.game, duel.state, duel.encounter.lookup)[1] == options


def test_a_weapons_name_may_hold_a_comma(fight):
    fight.play('add rival Cat weapons="Long, sharp claws (Melee (Light), Damage 4, Crit 3), Tail"')
    assert [(weapon.name, weapon.damage) for weapon in fight["Cat"].weapons] == [
        ("Long, sharp claws", 4),
        ("Tail", None),
    ]


@pytest.mark.parametrize("name", ["\u200b", "\u200b \u2060", "\u3164", "\u0301"])
def test_a_name_must_be_visible(fight, name):
    fight.refuses(f"add pc {quote(name)}", "can be seen")


@pytest.mark.parametrize("game", GAMES)
def test_a_number_of_5000_digits_anywhere_is_refused_or_kept_as_text(game):
    encounter, random, tried = opened(game, 1), Random(1), 0
    for _ in range(600):
        line = random_line(encounter, random)
        for number in re.finditer("[0-9]+", line):
            tried += 1
            with suppress(Refusal):
                encounter.do(line[: number.start()] + "9" * 5000 + line[number.end() :])
        with suppress(Refusal):
            encounter.do(line)
    assert tried > 100 and json.dumps(encounter.report())


@pytest.mark.parametrize("number", ["9" * 5000, "0x" + "f" * 5000])
def test_a_number_of_5000_digits_in_a_file_is_refused(tmp_path, cli, number):
    (tmp_path / "house.toml").write_text(f"defense_cap = {number}")
    assert "thousands of digits" in cli("run", "-", stdin=f"new genesys T\nhouse {tmp_path / 'house.toml'}")[2]
    (tmp_path / "config.toml").write_text(f"[keys]\nnext = {number}")
    with pytest.raises(Refusal, match="thousands of digits"):
        read_config(tmp_path / "config.toml")


@pytest.mark.parametrize(
    ("text", "why"),
    [('[key]\nnext = "j"', "means nothing"), ('next = "j"', "means nothing"), ('[keys]\nundo = "ctlr+z"', "ctrl\\+z")],
)
def test_a_slip_in_the_config_is_named(tmp_path, text, why):
    (tmp_path / "config.toml").write_text(text)
    with pytest.raises(Refusal, match=why):
        read_config(tmp_path / "config.toml")


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("Dagger, +1, crit 3, Accurate 1", "Dagger (Melee; Damage +1; Critical 3; Range Engaged; Accurate 1)"),
        ("Bow, 7, 3, long", "Bow (Ranged; Damage 7; Critical 3; Range Long)"),
        ("Sling; Ranged; damage 4; crit 4", "Sling (Ranged; Damage 4; Critical 4; Range Medium)"),
        ("Long, thin knife, Brawn +1, crit 2", "Long, thin knife (Melee; Damage +1; Critical 2; Range Engaged)"),
    ],
)
def test_a_weapon_is_read_as_a_book_writes_it(fight, written, read):
    fight.play(f"add pc Ann weapons={quote(written)}", "add pc Bo", f"weapon Bo {quote(written)}")
    assert [write_weapon(fight[name].weapons[0]) for name in ("Ann", "Bo")] == [read, read]


def test_the_pools_of_discord_bots_are_read(duel):
    assert duel.play("roll 2eA 1eP 1eD eS").log.count("[yggpk]") == 1


def test_a_no_break_space_in_a_typed_name_is_a_space(fight):
    fight.play("add rival 'Old man'", "wounds 'Old\xa0man' +1", "wounds Old\xa0man +1", "note x on='old\u202fman'")
    assert (fight["Old man"].wounds, fight["Old man"].notes) == (2, "x")


def test_a_comment_may_end_a_line_of_a_script(cli):
    script = "new genesys T  # one\nadd rival Guard #2 # two\nnote 'a # b' on=G\nwounds G +1 #\nundo # no"
    assert "Guard #2: a # b" in cli("run", "-", stdin=script)[1]


def test_copies_take_the_next_number_and_none_is_given_out_twice(fight):
    fight.play("add rival Wolf count=2", "twin 'Wolf 1'", "remove 'Wolf 3'", "twin 'Wolf 2'", "add rival Wolf count=2")
    fight.play("add rival 'Unit 731' count=2", "add rival Orc", "twin Orc")
    names = ["Wolf 1", "Wolf 2", "Wolf 4", "Wolf 5", "Wolf 6", "Unit 731 1", "Unit 731 2", "Orc", "Orc 2"]
    assert list(fight.state.combatants) == names
