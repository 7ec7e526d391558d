"""A hit: its damage, the soak against it, and what it leaves on the target."""

from typing import NamedTuple

from msgspec.structs import replace

from rules.core.facts import Harmed, Term
from rules.genesys.model import effects, moments, stats, tracks
from rules.genesys.model.moments import Applied, Situation
from rules.genesys.model.state import Combatant, Draft, Hit, Roll, State, Weapon
from rules.genesys.turn import rolls
from rules.genesys.turn.building import tags


class Reckoning(NamedTuple):
    """What a hit with one weapon on one target comes to, for any number of successes."""

    base: int
    changes: list[Applied]
    soak: int
    track: str

    def damage(self, successes: int) -> int:
        return max(0, self.base + successes + moments.total(self.changes))

    def dealt(self, successes: int) -> int:
        return max(0, self.damage(successes) - self.soak)

    def terms(self, successes: int) -> tuple[Term, ...]:
        changes = [("+" if each.amount > 0 else "−", abs(each.amount), each.source) for each in self.changes]
        return ("", self.base, ""), ("+", successes, ""), *changes


def kind_of(weapon: Weapon) -> str:
    return "melee" if stats.is_melee(weapon) else "ranged"


def striking(state: State, who: Combatant, target: Combatant, weapon: Weapon) -> Situation:
    skill = weapon.skill or "Ranged"
    stat = stats.stat_of(state.setting, who, skill)
    return Situation(state, who, tags(state.setting, skill, stat, kind_of(weapon)), target, weapon)


def reckon(state: State, who: Combatant, target: Combatant, weapon: Weapon, stun: bool = False) -> Reckoning:
    situation = striking(state, who, target, weapon)
    soak = max(0, target.soak + moments.total(moments.asked(situation, "soak")))
    strains = stun or stats.quality_that(state.setting, weapon, "deals strain")
    changes = moments.asked(situation, "damage")
    return Reckoning(stats.base_damage(who, weapon), changes, soak, "strain" if strains else "wounds")


def critical_bonus(state: State, who: Combatant, target: Combatant, weapon: Weapon) -> list[Applied]:
    """What the attacker and their weapon add to a critical roll."""
    situation = striking(state, who, target, weapon)
    return [each for each in moments.asked(situation, "critical") if not each.modifier.against]


def land(draft: Draft, by: str, target: str, weapon: Weapon, successes: int, stun: bool, around: str = "") -> Hit:
    """One hit. Soak counts once for each. `around` names the quality whose rating is the damage, for a blast."""
    state, victim = draft.state, draft[target]
    reckoning = reckon(state, draft[by], victim, weapon, stun)
    if around:
        reckoning = reckoning._replace(base=weapon.qualities[around])
    damage = reckoning.damage(successes)
    harm = Harmed(target, damage, reckoning.track, "hit", by, around or weapon.name, reckoning.terms(successes))
    # Only a hit that takes them past the threshold makes a critical owed.
    crosses = damage > stats.room(victim, "wounds")
    critical = moments.total(critical_bonus(state, draft[by], victim, weapon)) if crosses else 0
    interrupted = tracks.hurt(draft, harm, reckoning.soak, critical)
    if holds := stats.quality_that(state.setting, weapon, "holds"):
        held = state.setting.condition(state.setting.qualities[holds].condition, holds, turns=0)
        effects.put(draft, target, replace(held, by=by, ends=("source down",)))
    track = tracks.track_for(victim, reckoning.track)
    return Hit(
        target=target,
        weapon=weapon,
        damage=damage,
        soak=reckoning.soak,
        track=track,
        before=getattr(victim, track),
        owed_before=len(victim.owed),
        interrupted=interrupted,
        melee=not around and stats.is_melee(weapon),
    )


def weaken(draft: Draft, roll: Roll, hit: Hit, blocked: int, cause: str) -> None:
    """Take part of a hit back, as if it had been that much less before soak."""
    who = hit.target
    weaker = replace(hit, damage=max(0, hit.damage - blocked), parried=True)
    most = tracks.most_wounds(draft[who]) if hit.track == "wounds" else hit.before + hit.dealt
    spared = min(most, hit.before + hit.dealt) - min(most, hit.before + weaker.dealt)
    victim = draft.change(who, **{hit.track: max(0, getattr(draft[who], hit.track) - spared)})
    if victim.wounds <= stats.wound_threshold(victim):
        draft.change(who, owed=victim.owed[: hit.owed_before])
    if not weaker.dealt:
        draft.change(who, effects=draft[who].effects + hit.interrupted)
    terms = ("", hit.damage, ""), ("−", blocked, cause.lower()), ("−", hit.soak, "soak")
    draft.announce(Harmed(who, weaker.dealt - hit.dealt, hit.track, "hit", roll.who, cause, terms))
    rolls.update(draft, roll.who, hits=tuple(weaker if other is hit else other for other in roll.hits))
