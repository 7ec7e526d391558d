"""Initiative: slots that belong to sides, turns and rounds."""

from msgspec.structs import replace

from rules.draft import Command
from rules.genesys import effects, harm, hits, pool, stats
from rules.genesys.model import Combatant, Roll, Slot, State, Step, Turn
from rules.genesys.pool import Extras, Part
from rules.genesys.turn import require_up
from rules.names import listed
from rules.refusal import Refusal
from rules.roster import require_running, require_startable


def initiative_parts(state: State, who: Combatant, skill: str, dice: str = "") -> list[Part]:
    ability, skill, stat = pool.skill_part(state, who, skill)
    return [ability, *pool.effect_parts(who, pool.tags(skill, stat), who, lasting_only=True), Part(dice, "GM")]


def _order(slot: Slot) -> tuple[int, int, bool]:
    return -slot.success, -slot.advantage, slot.side != "pc"


def _insert(step: Step, slot: Slot) -> None:
    """The current turn stays current."""
    state = step.state
    at = sum(_order(other) <= _order(slot) for other in state.slots)
    step.set(slots=(*state.slots[:at], slot, *state.slots[at:]), slot=state.slot + (at <= state.slot))


def _withdraw(step: Step, who: str) -> None:
    """Take back the slot that a combatant rolled last, so that they can roll it again."""
    state = step.state
    rolled = (*step[who].initiative[-1], who)
    at = next((at for at, s in enumerate(state.slots) if (s.success, s.advantage, s.roller) == rolled), None)
    if at is None:
        return
    if at == state.slot and state.slots[at].taken:
        raise Refusal(f"The slot that {who} rolled is being played. Roll it again after `next`.")
    step.set(slots=state.slots[:at] + state.slots[at + 1 :], slot=state.slot - (at < state.slot))


def _roll(step: Step, who: str, skill: str, extras: Extras, second: bool = False) -> Roll:
    parts = initiative_parts(step.state, step[who], skill, extras.dice)
    roll = pool.throw(step, who, f"{who}, {skill} for initiative", parts, extras.result, extras.secret)
    kept = step[who].initiative if second else step[who].initiative[:-1]
    if step.state.round:
        if step[who].initiative and not second:
            _withdraw(step, who)
        _insert(step, Slot(step[who].side, roll.success, roll.advantage, who))
    step.change(who, initiative=(*kept, (roll.success, roll.advantage)))
    return roll


def arrive(step: Step, who: str) -> None:
    """A latecomer rolls Vigilance at once; `init` replaces that roll with the table's."""
    if not step.state.running or any(slot.roller == who for slot in step.state.slots):
        return
    for result in step[who].initiative:
        _insert(step, Slot(step[who].side, *result, who))
    if not step[who].initiative:
        _roll(step, who, "Vigilance", Extras())


class Initiative(Command, frozen=True):
    who: str
    skill: str = "Vigilance"
    extras: Extras = Extras()
    second: bool = False

    def resolve(self, step: Step) -> None:
        who = step[self.who]
        if who.waiting and step.state.round:
            raise Refusal(f"{who.name} is waiting out of the fight: `reveal` them first.")
        if self.second and not who.initiative:
            raise Refusal(f"{who.name} has no first slot yet: `init` rolls it.")
        if self.second and (who.kind != "nemesis" or len(who.initiative) > 1):
            step.forbid("Only a nemesis is given a second slot, and only one.")
        step.set(roll=_roll(step, self.who, self.skill, self.extras, self.second))


class Start(Command, frozen=True):
    def resolve(self, step: Step) -> None:
        require_startable(step)
        present = [name for name, combatant in step.combatants.items() if not combatant.waiting]
        for name in present:
            if not step[name].initiative:
                step.set(roll=_roll(step, name, "Vigilance", Extras()))
        slots = [Slot(step[name].side, *result, name) for name in present for result in step[name].initiative]
        step.set(slots=tuple(sorted(slots, key=_order)), slot=0, round=1)
        step.tell("Round 1", kind="round")


def turns_left(state: State, who: Combatant) -> int:
    return (len(who.initiative) or 1) - state.acted.count(who.name) if who.fighting else 0


def ready(state: State, side: str) -> list[Combatant]:
    """Those of a side who have not yet acted."""
    acted = state.acted
    everyone = state.combatants.values()
    return [c for c in everyone if c.side == side and c.fighting and (c.name not in acted or turns_left(state, c) > 0)]


def _must_wait(state: State, who: Combatant) -> bool:
    later = any(slot.side == who.side for slot in state.slots[state.slot + 1 :])
    return later and any(not stats.flagged(c, "last slot") for c in ready(state, who.side))


def candidates(state: State) -> list[Combatant]:
    """Who may take the current slot."""
    if not state.running or state.active or state.slot >= len(state.slots):
        return []
    found = ready(state, state.slots[state.slot].side)
    return [c for c in found if not (stats.flagged(c, "last slot") and _must_wait(state, c))]


def _turn_starts(step: Step, who: str) -> None:
    for effect in step[who].effects:
        if effect.wounds and "soaked" in effect.flags:
            harm.hurt(step, who, effect.wounds, step[who].soak, "wounds", by=effect.by, cause=effect.name)
        elif effect.wounds:
            harm.suffer(step, who, effect.wounds, "wounds", cause=effect.name)
            effects.trigger(step, who, "damage")
        if effect.strain:
            harm.suffer(step, who, effect.strain, "strain", cause=effect.name)


def end_turn(step: Step) -> None:
    state = step.state
    if state.active:
        effects.tick(step, state.active)
    for name, combatant in step.combatants.items():
        if combatant.effects:
            effects.trigger(step, name, "this turn")
    roll = state.roll and replace(state.roll, open=False, left="", hits=(), weapons=(), spent=(), targets=())
    step.set(active=None, turn=Turn(), roll=roll)


def _end_round(step: Step, typed: str | None) -> None:
    for shot in step.state.guided:
        parts = [Part("+" + "g" * shot.weapon.qualities["Guided"], "Guided"), Part("+pp", "average")]
        roll = pool.throw(step, shot.who, f"{shot.who} → {shot.target}, guided {shot.weapon.name}", parts, typed)
        typed = None
        step.set(roll=roll)
        if roll.success > 0:
            hits.land(step, shot.who, shot.target, shot.weapon, roll.success, stun=False)
    for name in list(step.combatants):
        combatant = step[name]
        if not combatant.effects or not combatant.present:
            continue
        if name not in step.state.acted and combatant.state == "out" and stats.tracks_strain(combatant):
            # The incapacitated take no turn, but still burn and bleed.
            _turn_starts(step, name)
            effects.tick(step, name)
        dooms = [effect.doom for effect in step[name].effects]
        if 1 in dooms:
            harm.kill(step, name)
        if any(dooms):
            step.change(name, effects=tuple(replace(e, doom=e.doom - 1) if e.doom else e for e in step[name].effects))
    slots = tuple([replace(slot, taken="") for slot in step.state.slots])
    step.set(round=step.state.round + 1, slot=0, slots=slots, acted=(), guided=())
    step.tell(f"Round {step.state.round}", kind="round")


def _anyone_ready(state: State, side: str) -> bool:
    for combatant in state.combatants.values():  # noqa: SIM110, since a generator costs a forecast several percent
        if combatant.side == side and turns_left(state, combatant) > 0:
            return True
    return False


def _next_open(state: State, first: int) -> int | None:
    return next((at for at in range(first, len(state.slots)) if _anyone_ready(state, state.slots[at].side)), None)


def _advance(step: Step, typed: str | None = None) -> None:
    at = _next_open(step.state, step.state.slot + 1)
    if at is None:
        _end_round(step, typed)
        at = _next_open(step.state, 0)
    step.set(slot=at or 0)


def pass_over(step: Step) -> None:
    """A slot that nobody has taken is passed over once its side has nobody left to act."""
    state = step.state
    if not state.active and state.running and state.slots:
        waits = state.slot < len(state.slots) and (
            state.slots[state.slot].taken or _anyone_ready(state, state.slots[state.slot].side)
        )
        if not waits and any(step[name].fighting for name in step.combatants):
            later = _next_open(state, state.slot + 1)
            if later is not None or state.acted or state.slot:
                _advance(step)


class TakeTurn(Command, frozen=True):
    who: str

    def resolve(self, step: Step) -> None:
        require_running(step)
        if step.state.active:
            step.forbid(f"It is {step.state.active}'s turn: `next` ends it.")
        if step.state.active or step.state.slots[step.state.slot].taken:
            end_turn(step)
            _advance(step)
        state, who = step.state, step[self.who]
        slot = state.slots[state.slot]
        require_up(step, self.who, "take a turn")
        if who.waiting:
            raise Refusal(f"{who.name} is waiting out of the fight: `reveal` them first.")
        if who.side != slot.side:
            others = listed(c.name for c in candidates(state))
            step.forbid(f"This slot belongs to the {slot.side.upper()}s: {others or 'nobody'} can take it.")
        elif who.fighting and turns_left(state, who) <= 0:
            step.forbid(f"{who.name} has already acted this round.")
        elif (source := stats.flagged(who, "last slot")) and _must_wait(state, who):
            step.forbid(f"{who.name} can only take the side's last slot ({source}).")
        slots = (*state.slots[: state.slot], replace(slot, taken=self.who), *state.slots[state.slot + 1 :])
        step.set(active=self.who, acted=(*state.acted, self.who), slots=slots, turn=Turn())
        step.tell(f"{self.who}'s turn", self.who, kind="turn")
        _turn_starts(step, self.who)


class Next(Command, frozen=True):
    # For a guided shot that is rolled as the round ends.
    result: str | None = None

    def resolve(self, step: Step) -> None:
        require_running(step)
        if not step.state.slots[step.state.slot].taken:
            step.tell("The slot goes unused", secret=True)
        before = step.state
        end_turn(step)
        _advance(step, self.result)
        if self.result is not None and not (before.guided and step.state.round > before.round):
            raise Refusal(f"Nothing is rolled here, so ={self.result[:20]} has no place.")
