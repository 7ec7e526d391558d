"""Magazines and reloading."""

from msgspec.structs import replace

from rules.core.draft import Command
from rules.core.facts import Fact
from rules.core.names import possessive
from rules.core.price import Price
from rules.core.refusal import Advised, Refusal
from rules.core.state import Who
from rules.specops.model import Draft, Soldier
from rules.specops.turn import order


class Reloaded(Fact, frozen=True, tag="reloaded"):
    SAYS = "{who} reloads the {weapon}"
    who: Who
    weapon: str


def why_empty(who: Soldier, weapon: str, cost: int) -> str:
    if not cost or who.ammo(weapon) >= cost:
        return ""
    if weapon not in who.weapons:
        return f"Only a Heavy or a Support has a {weapon}."
    has = f"has {who.ammo(weapon)} left, and this takes {cost}" if who.ammo(weapon) else "is empty"
    return Advised(f"{possessive(who.name)} {weapon} {has}.", "`reload` takes the turn; `pp reload` takes no time.")


def fire(draft: Draft, who: str, weapon: str, cost: int) -> None:
    if cost:
        fired = draft[who].fired
        draft.change(who, fired={**fired, weapon: min(draft[who].gun(weapon).magazine, fired.get(weapon, 0) + cost)})


def to_reload(who: Soldier, weapon: str = "") -> str:
    """The weapon that is named, or else the first that is empty, or else the first that is not full."""
    used = [each for each in who.weapons if who.fired.get(each) and weapon in ("", each)]
    if not used:
        raise Refusal(f"{who.name} has no {weapon or 'weapon'} that needs reloading.")
    return min(used, key=lambda each: who.ammo(each) > 0)


def load(draft: Draft, who: str, weapon: str) -> None:
    draft.change(who, fired={other: count for other, count in draft[who].fired.items() if other != weapon})
    draft.announce(Reloaded(who, weapon))


class Reload(Command, frozen=True):
    LINE = "reload {weapon} {by}"
    who: str
    weapon: str = ""

    def resolve(self, draft: Draft) -> None:
        weapon = to_reload(draft[self.who], self.weapon)
        if draft.state.running:
            if draft.state.turn.moved:
                why = f"Reloading takes the whole turn, and {self.who} has moved."
                draft.forbid(Advised(why, "`pp reload` takes no time."))
            order.use_action(draft, self.who, "reload")
            if draft.state.active == self.who:
                draft.paid.append(Price(moves=draft.state.turn.moves))
                draft.set(turn=replace(draft.state.turn, moves=0, ran=True))
        load(draft, self.who, weapon)
