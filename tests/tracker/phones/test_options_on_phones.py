"""Whatever the GM can do for a PC, that PC's phone can ask for."""

import pytest

from tests.table import Table
from tests.tracker.phones.hosts import Host
from tracker.phones.calls import Declared
from tracker.store import examples

SHOT = {"target": "Baron", "weapon": "Bow"}


def line_for(table, name, option, **picks):
    host = Host(getattr(table, "encounter", table))
    assert host.phone(name).ask(option, **picks) is None
    host.allow()
    return host.last_line


def test_dodge_is_offered_once_an_attack_is_declared_and_for_as_much_as_they_like(duel):
    host = Host(duel.play("edit Kit talents='Dodge 2'").turn("Baron").encounter)
    kit = host.phone("Kit")
    assert "use Dodge" not in kit.options
    host.attack = Declared("Baron", "Kit")
    assert kit.me["alert"] == "Baron attacks you"
    kit.ask("use Dodge", times="2")
    host.allow()
    assert (host.last_line, duel["Kit"].strain) == ("use Dodge x2 by=Kit", 2)


def test_the_declared_attack_of_someone_hidden_changes_no_byte(duel):
    host = Host(duel.play("edit Kit talents='Dodge 2'", "hide Baron").turn("Baron").encounter)
    kit = host.phone("Kit")
    before, host.attack = kit.screen, Declared("Baron", "Kit")
    assert kit.screen == before


def test_improved_parry_hits_back_at_someone_by_the_name_that_players_know(duel):
    duel.play("edit Kit talents='Parry 1, Parry (Improved)'", "range Kit Baron engaged", "alias Baron Stranger")
    duel.play("weapon Kit Axe skill=Melee damage=6")
    host = Host(duel.turn("Baron").play("attack Kit =sshhh", "parry").encounter)
    kit = host.phone("Kit")
    (key,) = [key for key in kit.options if "Improved" in key]
    assert kit.ask(key) is None
    host.allow()
    assert duel["Baron"].wounds > 0 and b"Baron" not in kit.received


def test_a_talent_on_a_check_is_paid_for_as_often_as_the_player_says(duel):
    duel.play('feature Kit Focus as=check on=attack strain="up to 3" dice=+b')
    assert line_for(duel, "Kit", "attack", **SHOT, **{"with focus": "focus x2"}).endswith('using="focus x2"')
    assert duel["Kit"].strain == 2


def test_two_weapons_and_auto_fire_at_several(duel):
    duel.play("weapon Kit Gun damage=5 crit=3 range=long qualities=Auto-fire", "add rival Thug")
    picks = {"target": "Baron", "weapon": "Gun", "second": "Bow", "with": "autofire", "others": ["Thug", "Baron"]}
    assert line_for(duel, "Kit", "attack", **picks) == "attack Baron with Gun and Bow autofire and Thug"


def test_any_check_in_their_turn_or_outside_it(duel):
    assert line_for(duel, "Kit", "check", skill="Stealth", difficulty="3") == "check Stealth 3"
    assert duel.state.turn.action
    assert line_for(duel.play("next"), "Kit", "check", skill="Cool", difficulty="0") == "check Cool 0 by=Kit"


def test_a_second_maneuver_can_be_paid_with_the_action(duel):
    assert line_for(duel.play("aim"), "Kit", "guard", pay="action") == "guard pay=action"


def test_a_check_that_is_owed_is_rolled_with_their_own_dice(duel):
    duel.play("edit Baron skills='Arcana 3'").turn("Baron").play("cast attack Kit with Range and Poisonous =ss")
    host = Host(duel.encounter)
    kit = host.phone("Kit")
    kit.ask("resist", "table")
    host.allow()
    assert kit.me["rolling"]["pool"]["dice"] == "ggppp"


def test_a_heal_reaches_more_targets_and_the_injury_that_is_picked(fight):
    fight.play("add pc Ann willpower=4 skills='Divine 3'", "add pc Bo", "add pc Cy", "range Ann Bo and Cy engaged")
    fight.play("wounds Bo +5", "wounds Cy +4", "crit Bo =5", "crit Bo =47", "init Ann =9s", "start", "turn Ann")
    mild = fight["Bo"].injuries[0].name
    line = line_for(fight, "Ann", "cast heal", target="Bo", others="Cy", effects="Heal Critical", injury=mild)
    assert line == f'cast heal mend="{mild}" Bo and Cy with "Additional Target" and "Heal Critical"'


def test_words_that_a_trusted_player_types_wait_for_the_gm_and_stay_words(duel):
    host = Host(duel.encounter)
    kit = host.phone("Kit")
    host.room.seats[0].trusted = True
    assert kit.ask("ability", text="=ssss").startswith("Answer in a few words")
    kit.ask("ability", text='a "cry" by=Baron\nend')
    host.room.poll()
    assert kit.me["waiting"]
    host.allow()
    assert host.last_line == r'ability "a \"cry\" by=Baron end"'


def test_a_pilot_flies_from_their_phone():
    chase = examples.load("chase-demo")
    pilot = next(who.craft.pilot for who in chase.state.combatants.values() if who.side == "pc" and who.craft.pilot)
    chase.do(f"force turn {pilot}")
    assert {"decelerate", "evade", "drive", "outfly"} <= set(Host(chase).phone(pilot).options)


@pytest.fixture
def raid():
    table = Table("specops").play('map "......../..h..h../........"', "add support Fox at=B2", "add heavy Ox at=B1")
    return table.play("add soldier Guard side=enemy at=G2 life=9", "start")


def test_a_throw_goes_to_any_tile_and_shows_its_area(raid):
    fox = Host(raid.play("turn Fox").encounter).phone("Fox")
    pool = fox.look("frag", tile="H3")["pool"]
    assert (pool["area"], pool["catches"]) == (["G2", "H2", "G3", "H3"], "At H3 it catches Guard.")
    assert line_for(raid, "Fox", "smoke", tile="E1") == "throw smoke E1"
    assert "star" not in fox.options


def test_c4_is_planted_and_drawn(raid):
    assert line_for(raid.play("turn Ox"), "Ox", "plant", tile="C1") == "plant C1"
    assert Host(raid.encounter).phone().screen["view"]["board"]["charges"] == ["C1"]


def test_a_reaction_shot_is_the_players_to_take(raid):
    raid.play("turn Ox", "suppress Guard =3", "next", "turn Fox", "next", "turn Guard", "move E3")
    host = Host(raid.encounter)
    ox = host.phone("Ox")
    assert {"reaction", "hold"} <= set(ox.options)
    ox.ask("reaction", "table")
    host.allow()
    ox.ask("reaction", "result", "ss")
    host.room.poll()
    assert host.last_line == "reaction =2"
