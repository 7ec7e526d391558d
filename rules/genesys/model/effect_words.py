"""What an effect does, in a few words."""

from rules.genesys.dice.pools import repeated
from rules.genesys.model.modifier import Effect, Modifier

_FLAGS = {
    "hasted": "a second maneuver for no strain",
    "extra maneuver": "a maneuver now",
    "extra action": "an action now",
    "no free maneuver": "no free maneuver",
    "no maneuver": "no maneuver",
    "no action": "no action",
    "no move": "cannot move",
    "no fear": "immune to fear",
    "no poison": "immune to poison",
    "stays up": "stays up",
    "one move": "one move in a turn",
    "sure-footed": "ignores difficult terrain",
    "flies": "flies",
    "no breath": "does not breathe",
    "mount acts": "their mount may act",
}


def _circumstances(modifier: Modifier) -> str:
    return ", ".join(each.replace("skill ", "").replace("|", " or ") for each in modifier.when)


def modifier_in_words(modifier: Modifier, rank: int = 1) -> str:
    times, when = rank if modifier.per == "rank" else 1, _circumstances(modifier)
    per = f" for each {modifier.per}" if modifier.per not in ("", "rank") else ""
    against = " against them" if modifier.against else ""
    against += " for allies" if modifier.for_allies else " for enemies" if modifier.for_enemies else ""
    if modifier.at == "pool":
        return f"{repeated(modifier.dice, times)}{per} on {when or 'checks'}{against}"
    amount = "half" if modifier.how == "halve" else f"{modifier.amount * times:+d}"
    what = (
        modifier.stat
        if modifier.at in ("sheet", "weapon")
        else f"{modifier.stat} at {modifier.at}".removeprefix(" at ")
    )
    return f"{amount} {what}{per}{against}" + (f" ({when})" if when else "")


def in_words(effect: Effect, rank: int = 1) -> str:
    said = [modifier_in_words(each, rank) for each in effect.modifiers]
    said += [_FLAGS[flag] for flag in effect.flags if flag in _FLAGS]
    said += [f"cannot be {condition}" for condition in effect.resists]
    return effect.text or ", ".join(said)
