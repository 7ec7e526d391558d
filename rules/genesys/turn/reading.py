"""The parts of a line that the words of several subjects share."""

import re

from rules.core.names import whole
from rules.genesys.dice.notation import read_changes
from rules.genesys.model.state import Words
from rules.genesys.model.stats import skill_name
from rules.genesys.turn.rolls import Extras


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
    return Extras(read_changes(" ".join(changes)), story_point, secret, words.result())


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
