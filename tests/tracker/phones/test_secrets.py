"""No byte that a phone is given tells what players must not know: not a refusal, a pool or its odds either."""

import os
from contextlib import suppress
from itertools import islice
from random import Random

import pytest

from rules import Refusal
from tests.planted import PLANTED, planted_lines, play_or_look_back
from tests.random_fights import opened
from tests.table import Table
from tests.tracker.phones.hosts import Host
from tracker.games import GAMES


def any_picks(option, random):
    def some(field):
        if field["takes"] == "text":
            return ["a few words"]
        values = [option["value"] for option in field["values"]]
        return random.sample(values, min(len(values), random.randrange(2) if field["takes"] in ("any", "maybe") else 1))

    return {field["name"]: some(field) for field in option["choices"]}


def try_something(host, phone, random):
    """Returns whether the GM's app took it."""
    options = phone.me["options"]
    for option in random.sample(options, min(3, len(options))):
        phone.look(option["key"], **any_picks(option, random))
    if not options or random.random() < 0.4:
        return False
    option = random.choice(options)
    phone.ask(
        option["key"], "table" if option["rolls"] and random.random() < 0.5 else "app", **any_picks(option, random)
    )
    with suppress(Refusal, IndexError):
        step = host.encounter().step
        host.allow()
        if phone.me["rolling"]:
            phone.ask(option["key"], "result", "s")
            host.room.poll()
        phone.send(type="withdraw")
        return host.encounter().step > step
    return False


@pytest.mark.parametrize("seed", range(int(os.environ.get("FIGHTS", 3))))
@pytest.mark.parametrize("game", GAMES)
def test_the_planted_word_reaches_no_phone(game, seed):
    encounter, random = opened(game, seed), Random(seed)
    lines = planted_lines(encounter, random)
    for line in islice(lines, 4):
        encounter.do(line)
    host, taken = Host(encounter), 0
    phones = [host.phone(name) for name in ("Ann", "Bo")]
    for line in islice(lines, 130):
        turn = f"force turn {random.choice(['Ann', 'Bo'])}"
        play_or_look_back(encounter, line if random.random() < 0.9 else turn, random)
        taken += sum(try_something(host, phone, random) for phone in phones)
        received = b"".join(phone.received for phone in phones).lower()
        assert PLANTED.encode() not in received, line
        phones[0].received = phones[1].received = b""
    assert taken > 3


def everything_about_a_shot(*baron):
    fight = Table("genesys").play(
        'add pc Kit agility=3 weapons="Bow, 7, crit 3, long"', "add nemesis Baron", *baron, "init Kit =9s", "start"
    )
    host = Host(fight.play("turn Kit").encounter)
    kit = host.phone("Kit")
    kit.look("attack", target="Baron", weapon="Bow")
    kit.look("attack", target="Baron", weapon="Unarmed")
    kit.ask("attack", "table", target="Baron", weapon="Bow")
    assert kit.me["waiting"]
    return host, kit


def test_a_hidden_talent_soak_and_defense_change_no_byte_until_the_gm_allows_the_roll_and_then_only_its_dice():
    _, plain = everything_about_a_shot()
    host, kit = everything_about_a_shot("edit Baron soak=9 defense=2/2 wounds=44 talents='Adversary 2, Dodge 1'")
    assert kit.received == plain.received
    host.allow()
    sources = [["+ggg", "Ranged 0, Agility 3"], ["+pp", "medium"], ["", "and what only the GM knew of"]]
    assert kit.me["rolling"]["pool"] == {
        "dice": "gggrrkk",
        "sources": sources,
        "chance": "",
        "price": "",
        "area": [],
        "catches": "",
        "catches_a_friend": False,
    }


def test_what_the_fight_itself_refuses_is_told_to_the_gm_alone():
    fight = Table("specops").play('map "...."', "add soldier Fox at=A1", "add soldier Xyzzy side=enemy at=C1 hide=yes")
    host = Host(fight.play("start", "turn Fox").encounter)
    fox = host.phone("Fox")
    assert fox.ask("move", tile="C1") is None
    with pytest.raises(Refusal, match="Xyzzy is at C1"):
        host.allow()
    assert fox.me["notice"][1].endswith("only the GM can see.") and b"Xyzzy" not in fox.received


def test_a_long_phase_in_the_fog_changes_no_byte():
    fight = Table("specops").play('map "..#.."', "house fog=true", "add soldier Fox at=A1")
    fight.play("add soldier Guard side=enemy at=E1", "start", "turn Fox", "next", "turn Guard")
    fox = Host(fight.encounter).phone("Fox")
    before = fox.screen
    fight.play(*["force move D1", "force move E1"] * 30)
    assert fox.screen == before and before["view"]["log"]
