"""What a phone shows is true."""

from itertools import groupby

import pytest

from tests.table import Table
from tests.tracker.phones.hosts import Host


def tiles(phone, key):
    (choice,) = next(option for option in phone.me["options"] if option["key"] == key)["choices"]
    return {each["value"]: each for each in choice["values"]}


def log(phone):
    return [entry["text"] for entry in phone.screen["view"]["log"]]


def in_fog(rows, *lines):
    return Table("specops").play(f'map "{rows}"', "house fog=true", *lines, "start")


def test_the_mark_of_someone_last_seen_blocks_no_path():
    raid = in_fog("..-.../####.#/......", "add soldier Fox at=A1", "add soldier Guard side=enemy at=D1")
    raid.play("turn Fox", "next", "turn Guard", "move F3", "next", "turn Fox")
    fox = Host(raid.encounter).phone("Fox")
    assert fox.screen["view"]["board"]["tokens"]["D1"]["remembered"]
    assert {"D1", "E1"} <= tiles(fox, "move").keys()


def test_smoke_counts_though_its_centre_is_unseen():
    raid = in_fog(".......#../.......#..", "add soldier Fox at=A1", "add support Guard side=enemy at=G1")
    raid.play("turn Fox", "next", "turn Guard", "force throw smoke I1 =1", "next", "turn Fox")
    fox = Host(raid.encounter).phone("Fox")
    assert fox.look("attack", target="Guard", weapon="primary")["pool"]["chance"].startswith(
        "25% to hurt, without the dice"
    )
    assert fox.screen["view"]["board"]["smoke"] == ["G1", "G2", "H1", "H2"]


def test_a_reaction_shot_is_seen_though_its_target_gets_out_of_sight():
    raid = in_fog("...h../####.#/......", "add heavy Ox at=A1", "add soldier Guard side=enemy at=E1 life=9")
    raid.play("turn Ox", "suppress Guard =3", "next", "turn Guard", "move F3", "reaction =1")
    told = log(Host(raid.encounter).phone("Ox"))
    assert any("reaction shot · hit: 1 star" in each for each in told) and not any("F3" in each for each in told)


def test_a_move_that_stops_short_says_why():
    raid = in_fog("....../##.###/##.###", "add soldier Fox at=A1", "add soldier Guard side=enemy at=C3")
    host = Host(raid.play("turn Fox").encounter)
    fox = host.phone("Fox")
    fox.ask("move", tile="F1")
    host.allow()
    assert "Fox stops short of F1, on sighting someone" in log(fox)


def test_an_unaware_enemy_who_is_left_over_stalls_nobody():
    raid = in_fog(
        "...#..", "add soldier Fox at=A1", "add soldier Guard side=enemy at=C1", "add soldier Cook side=enemy at=F1"
    )
    host = Host(raid.play("condition Cook unaware", "turn Fox", "next", "turn Guard", "next").encounter)
    assert host.phone("Fox").ask("turn") is None
    host.allow()
    assert (raid.state.active, raid.state.round) == ("Fox", 2)


def test_someone_pinned_is_told_which_tiles_draw_a_shot_and_cannot_end_the_turn_before_it():
    raid = Table("specops").play(
        'map ".h..../.h..../......"', "add soldier Fox at=A1", "add heavy Guard side=enemy at=F1"
    )
    host = Host(raid.play("start", "turn Fox", "next", "turn Guard", "suppress Fox =3", "next", "turn Fox").encounter)
    fox = host.phone("Fox")
    assert ("warns" in tiles(fox, "move")["A2"], tiles(fox, "move")["A3"]["note"]) == (False, "draws a reaction shot")
    host.do("move A3")
    assert "next" not in fox.options and "reaction shot first" in fox.me["situation"]


def test_a_blown_door_is_not_offered_for_closing():
    raid = in_fog("..+../.....", "add heavy Ox at=B1 life=9", "add soldier Guard side=enemy at=E2 life=9")
    ox = Host(raid.play("turn Ox", "throw frag C2 =1").encounter).phone("Ox")
    assert raid.state.blown and not [key for key in ox.options if key.startswith("close")]


def test_a_card_has_the_turns_left_to_someone_bleeding():
    raid = Table("specops").play(
        "add soldier Fox life=9", "add soldier Guard side=enemy", "start", "condition Fox bleeding"
    )
    assert ["bleeding", "2 turns left"] in Host(raid.encounter).phone("Fox").me["card"]["lists"]["Conditions"]


def test_a_card_says_out_and_lists_a_casters_spells_and_has_the_story_points_before_the_start(fight):
    ann = Host(fight.play("add pc Ann skills='Divine 1'", "story 3 2").encounter).phone("Ann")
    assert ["Story points", "3/2"] in ann.me["card"]["numbers"]
    assert "heal" in dict(ann.me["card"]["lists"]["Spells"])
    fight.play("start", "wounds Ann +30")
    assert ["out", ""] in ann.me["card"]["lists"]["Conditions"] and ann.me["situation"] == "You are out of action."


@pytest.mark.parametrize("spy", ["ssss", "ss", "-"])
def test_the_slot_of_a_hidden_foe_looks_like_the_next_that_players_know_of(spy):
    def shown(*lines):
        fight = Table("genesys").play("add pc Ann", "add rival Orc", "init Ann =s", "init Orc =sss", *lines, "start")
        ann, screens = Host(fight.encounter).phone("Ann"), []
        while fight.state.round < 3:
            view = ann.screen["view"]
            screens.append((view["round"], view["banner"], view["order"], ann.options))
            slot = fight.state.slots[fight.state.slot]
            fight.play("next" if fight.state.active else f"turn {slot.roller}")
        return [each for each, _ in groupby(screens) if each[0] < 3]

    assert shown("add rival Spy hide=yes", f"init Spy ={spy}") == shown()


def test_a_request_for_the_slot_of_a_hidden_foe_waits_its_turn(fight):
    host = Host(fight.play("add pc Ann", "add rival Spy hide=yes", "init Spy =ss", "init Ann =s", "start").encounter)
    ann = host.phone("Ann")
    host.room.trust(host.room.seats[0])
    ann.ask("turn")
    for line in ("turn Spy", "next"):
        host.room.poll()
        assert ann.me["waiting"] and not ann.me["notice"][1]
        fight.play(line)
    host.room.poll()
    assert fight.state.active == "Ann"


def test_an_undo_does_not_repeat_what_was_shown_by_a_slip(duel):
    host = Host(duel.play("add rival Hounds hide=yes").encounter)
    kit = host.phone("Kit")
    host.do("reveal Hounds")
    host.room.refresh()
    host.current.undo()
    assert kit.me["notice"][1] == "The GM has taken a step back." and b"Hounds" not in kit.received


def test_what_cannot_be_done_says_why(duel):
    kit = Host(duel.play("attack Baron =ss").encounter).phone("Kit")
    assert any("attack" in labels and "action" in why for labels, why in kit.me["barred"])
    raid = in_fog("..#..", "add soldier Fox at=A1", "add soldier Guard side=enemy at=E1")
    barred = Host(raid.play("turn Fox").encounter).phone("Fox").me["barred"]
    assert any("attack" in labels and why == "No target is in sight or in reach." for labels, why in barred)
