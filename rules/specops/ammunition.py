"""Magazines and reloading."""

from msgspec.structs import replace

from rules.draft import Command
from rules.refusal import Refusal
from rules.specops import turns
from rules.specops.model import MAGAZINES, Soldier, Step


def why_empty(who: Soldier, weapon: str, cost: int) -> str:
    if not cost or who.ammo(weapon) >= cost:
        return ""
    if weapon not in who.weapons:
        return f"Only a Heavy or a Support has a {weapon}."
    has = f"has {who.ammo(weapon)} left, and this takes {cost}" if who.ammo(weapon) else "is empty"
    return f"{who.name}'s {weapon} {has}. `reload` takes the turn; `pp reload` takes no time."


def fire(step: Step, who: str, weapon: str, cost: int) -> None:
    if cost:
        fired = step[who].fired
        step.change(who, fired={**fired, weapon: min(MAGAZINES[weapon], fired.get(weapon, 0) + cost)})


def to_reload(who: Soldier, weapon: str = "") -> str:
    """The weapon that is named, or else the first that is not full."""
    used = [each for each in who.weapons if who.fired.get(each) and weapon in ("", each)]
    if not used:
        raise Refusal(f"{who.name} has no {weapon or 'weapon'} that needs reloading.")
    return used[0]


def load(step: Step, who: str, weapon: str) -> None:
    step.change(who, fired={other: count for other, count in step[who].fired.items() if other != weapon})
    step.tell(f"{who} reloads the {weapon}", who)


class Reload(Command, frozen=True):
    who: str
    weapon: str = ""

    def resolve(self, step: Step) -> None:
        weapon = to_reload(step[self.who], self.weapon)
        if step.state.running:
            if step.state.turn.moved:
                step.forbid(f"Reloading takes the whole turn, and {self.who} has moved. `pp reload` takes no time.")
            turns.use_action(step, self.who, "reload")
            if step.state.active == self.who:
                step.set(turn=replace(step.state.turn, moves=0, ran=True))
        load(step, self.who, weapon)
