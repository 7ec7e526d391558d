"""A hit's damage, and the parry that takes part of it back."""

from msgspec.structs import replace

from rules.draft import Command
from rules.events import Harmed
from rules.genesys import effects, harm, stats
from rules.genesys.model import Hit, State, Step, Weapon
from rules.refusal import Refusal


def track_of(weapon: Weapon, stun: bool) -> str:
    return "strain" if stun or "Stun Damage" in weapon.qualities else "wounds"


def land(step: Step, by: str, target: str, weapon: Weapon, successes: int, stun: bool, blast: int | None = None) -> Hit:
    """One hit. Soak counts once for each."""
    victim = step[target]
    base = stats.base_damage(step[by], weapon) if blast is None else blast
    soak, track = stats.soak_against(victim, weapon), track_of(weapon, stun)
    interrupted = harm.hurt(
        step,
        target,
        base + successes,
        soak,
        track,
        by=by,
        cause=weapon.name if blast is None else "Blast",
        sum_=f"{base} + {successes}",
        vicious=weapon.qualities.get("Vicious", 0),
    )
    if "Tractor" in weapon.qualities:
        effects.put(step, target, replace(effects.condition("immobilized", "Tractor", 0), by=by, ends=("source down",)))
    if not stats.tracks_strain(victim):
        track = "wounds"
    return Hit(
        target=target,
        weapon=weapon,
        damage=base + successes,
        soak=soak,
        track=track,
        before=getattr(victim, track),
        owed_before=len(victim.owed),
        interrupted=interrupted,
        melee=blast is None and stats.is_melee(weapon),
    )


def parriable(state: State) -> Hit | None:
    """The latest hit that its target has the talent and the means to parry."""
    for hit in reversed(state.roll.hits) if state.roll and state.roll.open else ():
        target = state.combatants[hit.target]
        if hit.melee and hit.dealt and not hit.parried and not hit.critical and stats.talent(target, "parry"):
            return None if harm.why_no_strain(target) else hit
    return None


class Parry(Command, frozen=True):
    def resolve(self, step: Step) -> None:
        roll, hit = step.state.roll, parriable(step.state)
        if roll is None or hit is None:
            raise Refusal(
                "There is no hit to parry. It takes Parry, 3 strain, and a melee hit with damage and no critical yet."
            )
        who = hit.target
        blocked = 2 + stats.talent(step[who], "parry")
        weaker = replace(hit, damage=max(0, hit.damage - blocked), parried=True)
        most = harm.most_wounds(step[who]) if hit.track == "wounds" else hit.before + hit.dealt
        spared = min(most, hit.before + hit.dealt) - min(most, hit.before + weaker.dealt)
        victim = step.change(who, **{hit.track: max(0, getattr(step[who], hit.track) - spared)})
        if victim.wounds <= victim.wound_threshold:
            step.change(who, owed=victim.owed[: hit.owed_before])
        if not weaker.dealt:
            step.change(who, effects=step[who].effects + hit.interrupted)
        detail = f"{hit.damage} − {blocked} parry − {hit.soak} soak"
        step.log.append(Harmed(who, weaker.dealt - hit.dealt, hit.track, roll.who, "Parry", detail))
        step.set(roll=replace(roll, hits=tuple(weaker if other is hit else other for other in roll.hits)))
        harm.pay_strain(step, who, 3, "Parry")
