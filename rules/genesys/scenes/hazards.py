"""Falls, fire, acid, bad air and suffocation; and fliers who come down."""

from msgspec.structs import replace

from rules.core.draft import Command
from rules.core.facts import ConditionEnded, Harmed
from rules.core.names import counted
from rules.core.refusal import Refusal
from rules.genesys.combat import resistance
from rules.genesys.dice.pools import Part
from rules.genesys.model import effects, stats, tracks
from rules.genesys.model.applied_modifiers import applying
from rules.genesys.model.features import is_marked_as
from rules.genesys.model.modifier import Effect, Flag
from rules.genesys.model.situation import Situation, checking
from rules.genesys.model.state import Combatant, Draft, OwedCheck, State
from rules.genesys.turn import economy, mounts, outcomes, rolls
from rules.genesys.turn.checks import PoolCommand
from rules.genesys.turn.maneuvers import Maneuvered
from rules.genesys.turn.outcomes import Landing, kind
from rules.genesys.turn.pool_parts import better_skill, difficulty_part
from rules.genesys.turn.rolls import Extras, PoolRolled

_HOLDING_BREATH: Flag = "holding their breath"
_LANDING = ("Athletics", "Coordination")


class Falling(PoolCommand, frozen=True, kw_only=True):
    LINE = "fall {who} {height} {extras}"
    who: str
    height: str

    def situation(self, state: State) -> Situation:
        who = state.combatants[self.who]
        return checking(state, who, better_skill(state, who, _LANDING)).also("fall")

    def difficulty_parts(self, state: State) -> list[Part]:
        return [difficulty_part(state.setting, 2)]

    def is_spared(self, state: State) -> bool:
        """Nothing spares someone who is not awake."""
        who, flags = state.combatants[self.who], ["no falls"]
        if self.height == "short":
            flags += ["no short falls", *["never thrown"] * bool(who.aboard or stats.has(who, "mounted"))]
        return who.state == "up" and any(is_marked_as(state, who, flag) for flag in flags)

    def resolve(self, draft: Draft) -> None:
        who = self.who
        if draft[who].traits.is_vehicle:
            draft.warn(f"{who} is a vehicle, and takes no fall. If it comes down hard, make that a collision.")
            return
        if self.is_spared(draft.state):
            draft.warn(f"{who} comes to no harm in a fall from {self.height} range.")
            return
        fall = "an extreme fall" if self.height == "extreme" else f"a {self.height} fall"
        about = PoolRolled(who=who, thing=f"{self.situation(draft.state).skill} in {fall}")
        self.roll(draft, about, free=True)
        outcomes.follow_a_roll(draft, who, resistance.landing_from(who, self.height))


def _crash(draft: Draft, who: str, critical: int) -> None:
    before = draft[who]
    wounds = max(0, stats.room(before, "wounds") + 1)
    tracks.suffer(draft, Harmed(who, wounds, "wounds", "hit", cause="fall"), critical)
    if len(draft[who].owed) == len(before.owed) and not before.traits.is_group and before.state != "dead":
        tracks.owe(draft, who, critical)


@kind("lands", "lands from a {thing} fall", is_for_the_dead=None)
def _land(draft: Draft, landing: Landing) -> None:
    who, roll, fall = landing.on, landing.roll(draft), draft.state.setting.scenes.falls[landing.outcome.thing]
    eased, calmed = max(0, roll.success), max(0, roll.advantage)
    rolls.update(draft, who, left=roll.left.replace("a", ""))
    if fall.critical:
        _crash(draft, who, fall.critical)
    else:
        harm = Harmed(who, fall.damage - eased, "wounds", "hit", "", "fall", (("", fall.damage, ""), ("−", eased, "")))
        harm = tracks.lessened(draft.state, harm, "fall", is_damage=True)
        tracks.hurt(draft, harm, tracks.soak_against(draft.state, draft[who], "fall"))
    terms = ("", fall.strain, ""), ("−", calmed, "")
    harm = Harmed(who, max(0, fall.strain - calmed), "strain", cause="fall", terms=terms)
    tracks.suffer(draft, tracks.lessened(draft.state, harm, "fall"))


def endanger(draft: Draft, who: str, hazard: str, rating: int) -> None:
    """A rating of 0 ends it."""
    effect = draft.state.setting.scenes.hazards[hazard]
    had = effects.drop(
        draft, who, lambda other: other.name == hazard or (hazard, other.name) == ("vacuum", _HOLDING_BREATH)
    )
    if not rating and not had:
        raise Refusal(f"{who} is not {effect.condition}.")
    if not rating:
        draft.announce(ConditionEnded(who, effect.condition))
        return
    if source := effects.resisted_by(draft, who, effect.condition):
        draft.warn(f"It does nothing to {who} ({source}).")
        return
    text = effect.text or f"{counted(rating, 'wound')} as each turn starts"
    if "vacuum" in effect.flags:
        breath = stats.characteristic(draft[who], "brawn")
        effects.put(draft, who, Effect(name=_HOLDING_BREATH, flags=(_HOLDING_BREATH,), turns=breath))
    effect = replace(effect, name=hazard, rank=rating, text=text)
    draft.change(who, effects=(*draft[who].effects, effect))
    draft.announce(effects.Afflicted(who, effect))
    if not applying(Situation(draft.state, draft[who]), "turn start", effect.modifiers, hazard, rating):
        draft.warn(f"It does nothing to {who}, who does not breathe.")


class Hazard(Command, frozen=True):
    LINE = "hazard {who} {hazard} {rating}"
    who: tuple[str, ...]
    hazard: str
    rating: int

    def resolve(self, draft: Draft) -> None:
        for name in self.who:
            endanger(draft, name, self.hazard, self.rating)


def suffocate(draft: Draft, who: str) -> None:
    """As their turn starts, or would have: someone who is out takes a critical for each hazard that has felled them."""
    victim = draft[who]
    if victim.state != "out" or is_marked_as(draft.state, victim, "no breath"):
        return
    is_in_vacuum = bool(stats.flagged(victim, "vacuum"))
    has_no_air = stats.flagged(victim, "suffocating") or (is_in_vacuum and not stats.flagged(victim, _HOLDING_BREATH))
    if has_no_air:
        tracks.owe(draft, who)
    if is_in_vacuum and stats.room(victim, "wounds") < 0:
        tracks.owe(draft, who)


def _fall(draft: Draft, who: str, height: str, typed: str | None) -> None:
    """A roll of theirs that is open keeps its symbols."""
    earlier = rolls.open_roll(draft.state, who)
    Falling(who=who, height=height, extras=Extras(result=typed)).resolve(draft)
    if earlier:
        rolls.keep(draft, earlier)


@kind("falls", "a fall from {thing} range")
def _make_them_fall(draft: Draft, landing: Landing) -> None:
    _fall(draft, landing.on, landing.outcome.thing, landing.pending.typed)


def _cannot_stay_up(who: Combatant) -> bool:
    if stats.flagged(who, mounts.CARRIED):
        return not who.riding
    return who.state != "up" or stats.has(who, "prone") or stats.has(who, "immobilized")


def _drop_from_the_air(draft: Draft, name: str) -> None:
    rider = draft[name].rider
    if stats.flagged(draft[name], mounts.CARRIED) and not mounts.lands_well(draft, name):
        effects.put(draft, name, draft.state.setting.condition("prone"))
    effects.drop_condition(draft, name, "flying")
    draft.announce(ConditionEnded(name, "flying"))
    if rider:
        mounts.part(draft, rider)
        _drop_from_the_air(draft, rider)
    if draft[name].state == "up" and not Falling(who=name, height="short").is_spared(draft.state):
        resistance.owe(draft, OwedCheck(who=name, cause=resistance.FALL, skills=_LANDING, difficulty=2))


def bring_down(draft: Draft, _: str) -> None:
    """After any command. Nobody's height is kept, so each owes the check for a short fall, a rider too."""
    for name in [who.name for who in draft.touched()]:
        if stats.has(draft[name], "flying") and _cannot_stay_up(draft[name]):
            _drop_from_the_air(draft, name)


def stay_aloft(draft: Draft, _: str) -> None:
    """As a turn ends. Unless they hover, a flier who has not moved spends a maneuver on circling, or else lands."""
    state = draft.state
    who = state.combatants.get(state.active or "")
    if not (who and stats.has(who, "flying")):
        return
    flier = mounts.legs_of(state, who)
    if state.turn.moves or is_marked_as(state, flier, "hovers") or not is_marked_as(state, flier, "flies"):
        return
    if price := economy.maneuver_price(state, who):
        draft.announce(Maneuvered(who.name, "circle"))
        gives_up_the_action = price in ("strain", "action") and economy.can_act(state, who)
        economy.use_maneuver(draft, who.name, "circle", "action" if gives_up_the_action else "")
        effects.trigger(draft, who.name, "maneuver")
    else:
        mounts.come_down(draft, who.name)
        draft.announce(ConditionEnded(who.name, "flying"))


def could_be_in_the_air(state: State) -> bool:
    """Only a feature, a spell or the GM puts anyone there, and the tactics never take off."""
    return any(
        stats.has(who, "flying") or who.abilities or who.spells or who.conjures for who in state.combatants.values()
    )
