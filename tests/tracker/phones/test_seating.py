import pytest

from rules import Refusal
from tests.table import KNIFE, Table
from tests.tracker.phones.hosts import Host
from tracker.store import examples

SHOT = {"target": "Baron", "weapon": "Bow"}


@pytest.fixture
def host(duel):
    return Host(duel.play("add pc Bo", "init Bo =-").encounter)


def test_an_intent_waits_for_the_gm_and_becomes_the_line_that_a_key_would_make(host):
    kit, step = host.phone("Kit"), host.current.step
    assert kit.ask("attack", **SHOT, **{"with": ["story point"]}) is None
    host.room.poll()
    assert (host.current.step, kit.me["waiting"]) == (step, "attack, Baron, Bow, a story point")
    host.allow()
    assert (host.last_line, kit.me["waiting"]) == ("attack Baron with Bow story=own", None)


def test_a_trusted_players_intent_goes_straight_through_but_not_while_the_gm_has_a_strip_open(host):
    kit = host.phone("Kit")
    host.room.seats[0].trusted, host.busy = True, True
    kit.ask("aim")
    host.room.poll()
    assert host.last_line != "aim"
    host.busy = False
    host.room.poll()
    assert host.last_line == "aim"


def test_real_dice_take_one_key_and_a_result_that_they_cannot_show_is_refused(host):
    kit = host.phone("Kit")
    assert "No roll of yours" in kit.ask("attack", "result", "ss", **SHOT)
    kit.ask("attack", "table", **SHOT)
    host.allow()
    assert kit.me["rolling"]["pool"]["dice"] == "gggpp"
    assert "cannot show" in kit.ask("attack", "result", "t")
    kit.ask("attack", "result", "ssaaa")
    host.room.poll()
    assert host.last_line == "attack Baron with Bow =ssaaa"
    kit.ask("spend crit")
    host.allow()
    assert len(host.current.state.combatants["Baron"].injuries) == 1


def test_one_that_is_sent_twice_or_is_stale_does_nothing_and_the_phone_is_told(host):
    kit = host.phone("Kit")
    stamp = kit.me["stamp"]
    kit.ask("aim", id="one")
    assert "sent twice" in kit.ask("aim", id="one")
    assert "already" in kit.ask("aim")
    host.allow()
    assert "moved on" in kit.ask("aim", stamp=stamp)
    kit.ask("attack", **SHOT)
    host.do("next")
    with pytest.raises(Refusal, match="no longer fits"):
        host.allow()
    assert host.last_line == "next" and "moved on" in kit.me["notice"][1] and not host.room.line


def test_what_the_gm_keeps_to_themselves_changes_no_screen_and_makes_nothing_stale(host):
    kit = host.phone("Kit")
    before = kit.screen
    for line in ("note Soon.", "add rival Spy hide=waiting", "edit Baron soak=5"):
        host.do(line)
    host.current.undo()
    assert kit.screen == before


@pytest.mark.parametrize(
    "picks",
    [
        {"target": "Bo", "weapon": "Bow"},
        {"target": "Baron =ssss", "weapon": "Bow"},
        {"target": "Baron", "weapon": "Bow", "with": ["damage=99"]},
        {"target": "Baron", "weapon": "Bow", "by": "Bo"},
        {"target": ["Baron", "Baron"], "weapon": "Bow"},
        {"weapon": "Bow"},
    ],
)
def test_only_what_is_offered_can_be_picked(host, picks):
    assert host.phone("Kit").ask("attack", **picks) and not host.room.line


def test_a_phone_acts_only_for_its_own_character(host):
    bo, stranger = host.phone("Bo"), host.phone()
    assert bo.options == ["check"] and "nothing was done" in bo.ask("next")
    assert stranger.screen["free"] == ["Kit"] and "not free" in stranger.send(type="join", name="Baron")
    assert "not free" in stranger.send(type="join", name="Bo")
    assert stranger.ask("next", stamp=1) == "Pick your character first."


def test_the_gm_turns_one_down_drops_a_player_and_renews_the_address(host):
    kit, room = host.phone("Kit"), host.room
    stranger = host.phone()
    kit.ask("aim")
    room.turn_down(room.line[0])
    assert kit.me["notice"][1] == "The GM says no."
    room.renew()
    assert [bool(room.why_shut_out(each.phone)) for each in (stranger, host.phone(), kit)] == [True, False, False]
    room.drop(room.seats[0])
    assert kit.screen["is_dropped"] and room.why_shut_out(kit.phone).startswith("The GM has dropped this phone.")


def test_a_player_stays_joined_through_a_rename_the_home_screen_and_the_next_fight(host):
    kit = host.phone("Kit")
    host.do("rename Kit Kat")
    assert kit.me["name"] == "Kat"
    host.current.undo()
    assert kit.me["name"] == "Kit" and kit.me["notice"][1] == "The GM has taken a step back."
    host.current = None
    assert kit.me["card"] is None
    host.current = Table("genesys").play("add pc Kit wounds=17", "start").encounter
    assert kit.me["card"]["tracks"][0] == ["Wounds", 0, 17] and kit.options == ["check", "turn"]


def test_a_fight_that_is_being_prepared_shows_only_the_party():
    ambush = Table("specops", "Xyzzy").play('map "..h."', "add soldier Fox at=A1", "add soldier Xyzzy side=enemy at=D1")
    fox = Host(ambush.encounter).phone("Fox")
    assert fox.screen["view"]["board"] is None and fox.me["card"] and b"Xyzzy" not in fox.received


def test_an_alias_is_all_that_the_phone_knows_and_the_line_has_the_real_name(host):
    host.do("alias Baron Stranger")
    kit = host.phone("Kit")
    kit.ask("attack", target="Stranger", weapon="Bow")
    host.allow()
    assert host.last_line == "attack Baron with Bow" and kit.me and b"Baron" not in kit.received


def test_a_player_parries_from_their_phone(duel):
    duel.play(KNIFE, "edit Kit talents='Parry 1'", "range Kit Baron engaged").turn("Baron").play("attack Kit =ss")
    host = Host(duel.encounter)
    host.phone("Kit").ask("answer Parry")
    host.allow()
    assert (duel["Kit"].wounds, duel["Kit"].strain) == (2, 3)


def test_a_spell_gets_the_range_that_it_needs():
    host = Host(examples.load("magic-demo"))
    wren = host.phone("Wren")
    pool = wren.look("cast attack", target="Mire witch", effects=["Fire"])["pool"]
    assert pool["dice"] == "yyggpp" and ["<p", "Alder staff"] in pool["sources"]
    too_much = wren.look("cast attack", target="Hounds", effects=["Empowered", "Poisonous", "Fire"])
    assert too_much["problem"] == "The difficulty would be 6, and a spell's is 5 at most."
    wren.ask("cast attack", target="Mire witch", effects=["Fire"])
    host.allow()
    assert host.last_line == 'cast attack "Mire witch" with Range and Fire'


def test_the_price_of_closing_in_is_shown_before_a_melee_attack(host):
    pool = host.phone("Kit").look("attack", target="Baron", weapon="Unarmed")["pool"]
    assert pool["price"] == "Its price: 2 maneuvers, 2 strain."


def test_real_dice_outlast_what_does_not_change_their_roll(host):
    kit = host.phone("Kit")
    kit.ask("attack", "table", **SHOT)
    host.allow()
    stamp = kit.me["stamp"]
    host.do("wounds Bo +2")
    host.do("add rival Thug")
    assert kit.ask("attack", "result", "ss", stamp=stamp) is None
    host.room.poll()
    assert host.last_line == "attack Baron with Bow =ss"


def test_real_dice_do_not_count_for_a_pool_that_has_changed_and_both_are_told(host):
    kit = host.phone("Kit")
    kit.ask("attack", "table", **SHOT)
    host.allow()
    host.do("edit Baron defense=2")
    assert kit.me["rolling"] is None and "has changed" in kit.me["notice"][1] and "has changed" in host.said[-1]


def test_ending_a_turn_names_what_is_left_and_waits_for_the_gms_threat(host):
    def warning():
        return next(option["warning"] for option in kit.me["options"] if option["key"] == "next")

    kit = host.phone("Kit")
    assert warning() == "You still have your action."
    host.do("attack Baron =sth")
    assert warning() == "You still have symbols to spend."
    host.room.seats[0].trusted = True
    kit.ask("next")
    host.room.poll()
    assert host.last_line != "next" and kit.me["waiting"]
    host.allow()
    assert host.last_line == "next"


def test_tokens_have_labels_that_differ():
    raid = Table("specops").play("map 5x2", "add soldier Fox at=A1", "add soldier Sentry side=enemy at=C1")
    fox = Host(raid.play("add soldier Sergeant side=enemy at=D1", "start").encounter).phone("Fox")
    assert [token["label"] for token in fox.screen["view"]["board"]["tokens"].values()] == ["Fo", "Se", "Sr"]


def test_no_screen_is_sent_between_a_step_and_its_new_options(host):
    kit = host.phone("Kit")
    host.room.seats[0].trusted = True
    kit.ask("attack", **SHOT)
    next(True for _ in range(9) if host.room.poll())
    assert "attack" not in host.room.seats[0].options
