"""Wounds and strain, and who is left standing."""

from rules.draft import Command
from rules.events import Harmed
from rules.genesys import effects
from rules.genesys.model import Combatant, Effect, Step
from rules.genesys.stats import flagged, tracks_strain, wound_threshold
from rules.names import counted


def standing(combatant: Combatant) -> tuple[int, str]:
    """How many members are left, and whether the combatant is up. A threshold must be exceeded, not just reached."""
    members = 1
    if combatant.kind == "minion":
        members = max(0, combatant.count - max(0, combatant.wounds - 1) // combatant.wound_threshold)
    if combatant.state == "dead":
        return members, "dead"
    exhausted = tracks_strain(combatant) and combatant.strain > combatant.strain_threshold
    return members, "out" if exhausted or combatant.wounds > wound_threshold(combatant) else "up"


def restate(step: Step, who: str) -> None:
    before = step[who]
    members, state = standing(before)
    if (members, state) == (before.members, before.state):
        return
    step.change(who, members=members, state=state)
    if state != before.state and state == "up":
        step.tell(f"{who} is back in the fight", who)
    elif state != before.state:
        step.tell(f"{who} is {'incapacitated' if tracks_strain(before) else 'defeated'}", who, kind="fall")
    elif members < before.members:
        step.tell(f"{who}: {before.members - members} down, {members} left", who, kind="fall")


def kill(step: Step, who: str) -> None:
    step.change(who, state="dead", owed=())
    step.tell(f"{who} dies", who, kind="death")


def owe(step: Step, who: str, modifier: int = 0, count: int = 1) -> None:
    step.change(who, owed=step[who].owed + (modifier,) * count)
    step.tell(f"{who} is owed {counted(count, 'critical roll')}", who)


def most_wounds(combatant: Combatant) -> int:
    return 2 * combatant.wound_threshold if tracks_strain(combatant) else 9999


def suffer(
    step: Step, who: str, amount: int, track: str, *, by: str = "", cause: str = "", detail: str = "", vicious: int = 0
) -> None:
    """Take wounds or strain that soak has had its say on. Rivals and minions take strain as wounds."""
    before = step[who]
    if not tracks_strain(before):
        track = "wounds"
    step.log.append(Harmed(who, amount, track, by, cause, detail))
    if track == "strain":
        step.change(who, strain=before.strain + amount)
    else:
        step.change(who, wounds=max(before.wounds, min(most_wounds(before), before.wounds + amount)))
    restate(step, who)
    if track == "wounds" and tracks_strain(before) and before.state != "dead":
        was, now = before.wounds - before.wound_threshold, step[who].wounds - before.wound_threshold
        if was <= 0 < now:
            owe(step, who, 10 * vicious)
        if flagged(before, "bleeding") and (more := max(0, now) // 5 - max(0, was) // 5):
            owe(step, who, count=more)


def hurt(
    step: Step,
    who: str,
    damage: int,
    soak: int,
    track: str,
    *,
    by: str = "",
    cause: str = "",
    sum_: str = "",
    vicious: int = 0,
) -> tuple[Effect, ...]:
    """Damage through soak. Returns the effects, such as an aim, that it interrupted."""
    dealt = max(0, damage - soak)
    suffer(step, who, dealt, track, by=by, cause=cause, detail=f"{sum_ or damage} − {soak} soak", vicious=vicious)
    return effects.trigger(step, who, "damage") if dealt else ()


def recover(step: Step, who: str, amount: int, track: str) -> None:
    if not tracks_strain(step[who]):
        track = "wounds"
    healed = min(amount, getattr(step[who], track))
    step.change(who, **{track: getattr(step[who], track) - healed})
    what = counted(healed, "wound") if track == "wounds" else f"{healed} strain"
    step.tell(f"{who} recovers {what}", who, secret=step[who].side != "pc")
    restate(step, who)


def why_no_strain(combatant: Combatant) -> str:
    """Why the combatant cannot choose to suffer strain, or ""."""
    if combatant.kind == "minion":
        return "minions cannot choose to suffer strain"
    source = flagged(combatant, "no strain")
    return source and f"{source} rules out choosing to suffer strain"


def pay_strain(step: Step, who: str, amount: int, cause: str, advice: str = "") -> None:
    if why := why_no_strain(step[who]):
        step.forbid(f"{who} cannot pay {amount} strain for {cause}: {why}.{advice}")
    suffer(step, who, amount, "strain", cause=cause)


class Damage(Command, frozen=True):
    who: tuple[str, ...]
    amount: int
    track: str = "wounds"

    def resolve(self, step: Step) -> None:
        for name in self.who:
            hurt(step, name, self.amount, step[name].soak, self.track)


class Adjust(Command, frozen=True):
    """Wounds or strain, up or down, with no soak."""

    who: tuple[str, ...]
    track: str
    amount: int

    def resolve(self, step: Step) -> None:
        for name in self.who:
            if self.amount <= 0:
                recover(step, name, -self.amount, self.track)
                continue
            suffer(step, name, self.amount, self.track)
            if self.track == "wounds":
                effects.trigger(step, name, "damage")
