"""Everyone's ranges follow a move, and what the GM has stated stands."""

import os
from contextlib import suppress
from itertools import combinations, permutations
from random import Random

import pytest

from rules import Refusal
from rules.genesys.model import distances
from rules.genesys.model.state import BANDS
from tests.table import Table

NAMES = ("Ann", "Bo", "Cy", "Orc", "Imp", "Hag", "Elk")


def apart(fight, one, other):
    return distances.steps(distances.distance(fight[one], fight[other]))


def ranges(fight, who):
    return fight.json(who)["ranges"]


def crowd():
    fight = Table("genesys").play(*(f"add pc {name}" for name in NAMES[:3]), "add rival Orc", "add rival Imp")
    return fight.play('add rival Hag abilities="Flyer"', "add rival Elk side=pc")


def random_step(fight, random):
    """Return a line, and the two whose range it states, if it does."""
    one, other = random.sample(list(fight.state.combatants), 2)
    if random.random() < 0.15:
        return f"range {one} {other} {random.choice(BANDS[:5])}", (one, other)
    way = random.choice(["closer", "closer", "away"])
    others = ["force mount Elk by=Cy", "force dismount by=Cy", f"twin {one}", f"force move {way} {other} fly by=Hag"]
    return random.choice([f"force move {way} {other} by={one}"] * 12 + others[: 2 if " " in one else 4]), ()


@pytest.mark.parametrize("seed", range(int(os.environ.get("FIGHTS", 6))))
def test_ranges_keep_the_triangle_and_engagements_share_them_and_stated_ones_stand(seed):
    fight, random, stated = crowd(), Random(seed), {}
    for _ in range(120):
        line, pair = random_step(fight, random)
        before = fight.state
        with suppress(Refusal):
            fight.play(line)
        if fight.state is before:
            continue
        everyone = list(fight.state.combatants)
        if pair and any(who.ranges for who in fight.state.combatants.values()):
            # Neither could be placed, so the GM has said something that cannot be.
            fight.encounter.undo()
            continue
        if pair:
            stated[frozenset(pair)] = distances.band(*(fight[name] for name in pair))
        elif "by=" in line:
            mover = before.combatants[line.rpartition("by=")[2]] if " " not in line.rpartition("by=")[2] else None
            moved = {mover.name, mover.riding, mover.rider} if mover else set(everyone)
            stated = {each: band for each, band in stated.items() if not each & moved}
        for one, other, third in permutations(everyone, 3):
            assert apart(fight, one, third) <= apart(fight, one, other) + apart(fight, other, third), line
        for one, other in combinations(everyone, 2):
            if distances.band(fight[one], fight[other]) == distances.ENGAGED:
                assert ranges(fight, one) | {one: "engaged"} == ranges(fight, other) | {other: "engaged"}, line
        for each, band in stated.items():
            now = distances.band(*(fight[name] for name in each))
            assert now == band or {now, band} == {distances.ENGAGED, distances.SHORT}, line


def test_the_log_names_who_was_placed_and_one_undo_takes_it_back():
    fight = crowd().play("range Ann Orc long")
    assert "Orc is placed at long range from Ann" in fight.log and ranges(fight, "Orc")["Bo"] == "long"
    fight.encounter.undo()
    assert ranges(fight, "Orc")["Bo"] == "medium"


def test_whoever_has_the_turn_is_the_one_who_is_placed():
    fight = crowd().play("init Ann =9s", "start", "turn Ann", "range Ann Orc short")
    assert (ranges(fight, "Ann")["Imp"], ranges(fight, "Ann")["Bo"]) == ("short", "medium")


def test_two_melees_are_placed_whole():
    fight = crowd().play("range Ann Orc engaged", "range Bo Imp engaged", "range Ann Bo long")
    assert {ranges(fight, name)["Orc"] for name in ("Bo", "Imp")} == {"long"}


def test_a_newcomer_joins_the_largest_group_of_their_side_or_else_stands_off():
    fight = crowd().play("range sides long", "range Orc Ann engaged", "add rival Rat")
    assert (ranges(fight, "Rat")["Imp"], ranges(fight, "Rat")["Orc"]) == ("short", "long")
    fight = crowd().play("range sides short", "add rival Rat")
    assert set(ranges(fight, "Rat").values()) == {"medium"}


def test_a_mount_goes_with_its_rider_and_a_crew_with_its_vehicle():
    fight = crowd().play("add vehicle Car speed=3", "board Imp Car pilot", "mount Elk by=Cy", "range sides long")
    fight.play("force move closer Orc by=Cy", "force accelerate by=Imp", *["force move closer Ann by=Imp"] * 2)
    assert (ranges(fight, "Elk")["Orc"], ranges(fight, "Elk")["Cy"]) == ("medium", "engaged")
    assert (ranges(fight, "Imp")["Bo"], ranges(fight, "Imp")["Car"], ranges(fight, "Imp")["Orc"]) == (
        "short",
        "engaged",
        "long",
    )


def test_a_move_saves_no_more_among_many_than_among_few():
    def bytes_of_a_move(count):
        fight = crowd().play(*(f"add rival Rat{number}" for number in range(count)), "range sides long")
        return len(repr(fight.play("force move closer Orc by=Ann").encounter.steps[-1]))

    assert bytes_of_a_move(100) <= bytes_of_a_move(3) + 10
