"""The parts of a line that the words of several subjects share."""

import re

from msgspec.structs import replace

from rules.core.names import key_of, pick, split_list, whole
from rules.genesys.dice.notation import read_changes
from rules.genesys.model.features import running
from rules.genesys.model.state import BANDS, Words
from rules.genesys.model.stats import band_number, skill_name
from rules.genesys.turn.rolls import Extras, Using


def _way_called(words: Words, typed: str) -> str:
    """Return the way of this name that a feature in the fight has, or ""."""
    state = replace(words.state, paused=())
    ways = (use.way for who in state.combatants.values() for _, row in running(state, who) for use in row.uses)
    return next((each for each in ways if each.lower() == typed.lower()), "")


def _using(words: Words, item: str) -> Using:
    """As in `Ink Spray (water) x2 by Squid`. Brackets that name none of its ways are a part of the feature's name."""
    found = re.fullmatch(r"(?i)((.+?)(?: \(([^()]+)\))?)(?: x([0-9]{1,2}))?(?: by (.+))?", item)
    assert found
    whole_name, name, bracket, times, by = found.groups("")
    way = bracket and _way_called(words, bracket)
    return Using(running_key(words, name if way else whole_name), int(times or 1) or 1, by and words.named(by), way)


def running_key(words: Words, typed: str) -> str:
    """Of a feature that someone in the fight has, or that one of theirs includes."""
    state = replace(words.state, paused=())
    keys = [each.feature.key for who in state.combatants.values() for each in running(state, who)]
    return pick(key_of(typed), keys, "feature here called")


def read_extras(words: Words) -> Extras:
    changes, secret = [], False
    while True:
        if words.peek().startswith(tuple("+-^~<")):
            changes.append(words.text("dice"))
        elif not secret and words.take("secret"):
            secret = True
        else:
            break
    story_point = words.setting("story", ("own", "foe", "both"))
    using = tuple(_using(words, item) for item in split_list(words.option("using") or "", ","))
    without = tuple(running_key(words, item) for item in split_list(words.option("without") or "", ","))
    return Extras(read_changes(" ".join(changes)), story_point, secret, words.result(), using, without)


def read_skill(words: Words, who: str = "") -> str:
    """One that they have, or with no name that anyone has; or else one of the setting's."""
    state = words.state
    owners = [state.combatants[who]] if who else state.combatants.values()
    if ":" in words.peek() or "(" in words.peek():
        return skill_name(words.text("skill"))
    return words.choice([*(skill for owner in owners for skill in owner.skills), *state.setting.skills], "skill")


def read_difficulty(words: Words) -> int:
    """As a number, as so many p, or by its name."""
    if words.peek()[:1].isdigit():
        return words.number("difficulty", 0, 10)
    if re.fullmatch("p+", words.peek()):
        return len(words.text("difficulty"))
    names = words.state.setting.sheet.difficulties
    return names.index(words.choice(names, "difficulty"))


def read_maneuver(words: Words) -> dict[str, str]:
    return {"who": words.by(), "pay": words.setting("pay", ("action", "strain"))}


def read_times(words: Words) -> int:
    """`x2`, where it stands next."""
    if re.fullmatch(r"[xX][0-9]+", words.peek()):
        return whole(words.text("count")[1:], "the count", 1, 20)
    return 1


def read_band(words: Words) -> int:
    words.expect(BANDS)
    return band_number(words.text("range"))
