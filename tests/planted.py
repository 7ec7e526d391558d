"""Random fights with one word in every place that players must never see."""

import re
from contextlib import suppress
from itertools import islice
from random import Random

from rules.core.refusal import Refusal
from rules.genesys.turn.rolls import open_roll
from tests.random_fights import line_with, opened, random_line, verbs_of
from tracker.fight.branches import amend

PLANTED = "xyzzy"
# The steps in which the secrets are planted are left alone.
_SET_UP = 40
_SHARED = [
    "note xyzzy",
    "page aloud=xyzzy treasure=xyzzy",
    "remind 2 xyzzy",
    "note xyzzy on={who}",
    "edit {who} notes=xyzzy description=xyzzy",
    "turn Xyzzy",
    "damage Xyzzy and {who} 1",
    "condition Zed xyzzycurse turns=1",
    "clear Zed xyzzycurse",
    "attack Xyzzy",
    "attack {who} by=Xyzzy",
    "twin Xyzzyvader",
    "remove Xyzzyvader",
    "damage Xyzzyvader 1",
    "rename Xyzzyvader Xyzzylord",
    "attack {who} by=Xyzzyvader",
]
_SECRETS = {
    "genesys": [
        "edit Zed talents='Parry 1 | Xyzzy 2: Xyzzy.' abilities=Xyzzy gear=Xyzzy skills='Xyzzy/cunning 1'",
        "feature Zed Xyzzyglare for=enemies dice=+k as='any time' text=xyzzy",
        "use Xyzzyglare by=Zed",
        "feature Zed Xyzzyfang on=attack damage=+2 as=hit",
        "use Xyzzyfang by=Zed",
        "equip Zed Xyzzymail soak=1",
        "edit Zed spells='Xyzzybolt: An Easy Arcana check inflicts 3 damage +1, xyzzy. | Xyzzyhex: An Easy Arcana "
        "check, xyzzy; sustain by concentrating.'",
        "cast Xyzzybolt {who} by=Zed =s",
        "cast Xyzzyhex {who} by=Zed =s",
        "cast curse Xyzzy by=Bo =s",
        "cast curse {who} by=Xyzzy =s",
        "cast utility xyzzy by=Zed =s",
        "implement Zed Xyzzy",
        "motive Zed fear xyzzy",
        "fear {who} 2 source=Xyzzy",
        "board Xyzzy Bikes pilot",
        "board Xyzzy Cart",
        "item Zed Xyzzy",
        "attack Zed by=Ann with A =ssaaatt",
        "spend destroy Xyzzy",
        "spend Sunder Xyzzy",
        "spend drop Xyzzy",
        "spend edge xyzzy",
        "spend other 1a xyzzy",
        "spend boost Xyzzy",
        "spend opening Xyzzy",
        "ability xyzzy",
        "interact xyzzy",
        "check Xyzzy 2 by=Zed secret",
        "check Cool vs Xyzzy Cool by=Ann",
        "condition Zed xyzzyhex dice=+k on=against",
        "attack {who} by=Ann with A autofire and Xyzzy =ssaaaa",
        "spend Auto-fire Xyzzy",
        "range {who} Xyzzy engaged",
        "move closer Xyzzy",
        "medicine Xyzzy by=Ann",
    ],
    "specops": [
        "pp other by=Zed xyzzy",
        "status Zed xyzzy dice=-1",
        "suppress {who} by=Xyzzy =2",
        "suppress Xyzzy by=Ann =2",
        "throw smoke Xyzzy and {who} by=Bo",
        "throw frag Xyzzy and {who} by=Ann =2",
        "plant C3 by=Xyzzy",
        "aid Xyzzy by=Bo",
    ],
}
_HIDDEN = {
    "genesys": "add nemesis Xyzzy hide=yes wounds=90 weapons='Xyzzy (Ranged; Damage 6; Crit 2; Range Long; Burn 2)'",
    "specops": "add heavy Xyzzy side=enemy hide=yes life=90 at=J6",
}
_DISGUISED = {"genesys": "rival Xyzzyvader", "specops": "soldier Xyzzyvader side=enemy"}
# These would make a secret known by the GM's own word.
_GIVES_AWAY = re.compile(
    r"(reveal|rename|split|alias) .?Xyzzy(?!vader)|reveal all|alias .?Xyzzy|edit Zed side|rename Zed"
)


def _names_an_item_of_the_partys(encounter, line):
    if not re.search("(destroy|Sunder|drop) Xyzzy", line):
        return False
    roll = open_roll(encounter.state)
    return not (roll and roll.target == "Zed")


def planted_lines(encounter, random):
    game = encounter.game.key
    yield _HIDDEN[game]
    yield f"add {_DISGUISED[game]} hide=yes"
    yield "alias Xyzzyvader Monk"
    yield "reveal Xyzzyvader"
    while True:
        line = random_line(encounter, random)
        if random.random() < 0.25:
            line = line_with(random.choice(verbs_of(encounter.game)), encounter, random)
        if random.random() < 0.4:
            who = random.choice(list(encounter.state.combatants))
            line = "force " + random.choice(_SHARED + _SECRETS[game]).format(who=who)
        if not _GIVES_AWAY.search(line) and not _names_an_item_of_the_partys(encounter, line):
            yield line


def play_or_look_back(encounter, line, random):
    """Play the line. Now and then it is undone, or takes the place of one of the last few steps."""
    chance = random.random() if encounter.step > _SET_UP else 1
    with suppress(Refusal):
        if chance < 0.04:
            amend(encounter, encounter.step - random.randrange(3), line).make()
        else:
            encounter.do(line)
            if chance < 0.1:
                encounter.undo()


def planted_fight(game, seed, lines=300):
    encounter, random = opened(game, seed), Random(seed)
    for line in islice(planted_lines(encounter, random), lines):
        play_or_look_back(encounter, line, random)
    return encounter
