"""Putting lasting effects on, and taking them off when their time comes."""

from collections.abc import Callable

from msgspec.structs import replace

from rules.draft import Command
from rules.genesys.model import Effect, Ending, Flag, Step
from rules.genesys.tables import CONDITIONS
from rules.names import counted
from rules.refusal import Refusal

_ENDINGS: dict[Ending, str] = {
    "check": "next check",
    "attack": "next attack",
    "move": "until moving",
    "this turn": "this turn",
    "melee against": "next melee attack",
    "source down": "while it is on",
}


PLAIN_TO_SEE = frozenset({*CONDITIONS, "burning"})


def time_left(effect: Effect) -> str:
    if effect.doom:
        return "end of this round" if effect.doom == 1 else "end of next round"
    if effect.turns:
        return counted(effect.turns, "turn")
    ending = next((_ENDINGS[end] for end in effect.ends if end in _ENDINGS), "")
    return ending or ("for good" if "permanent" in effect.flags else "until healed" if effect.injury else "")


def _is_secret(step: Step, who: str, condition: str) -> bool:
    """Players see an enemy's standard conditions, and not those in the GM's own words."""
    return step[who].side != "pc" and condition not in PLAIN_TO_SEE


def put(step: Step, who: str, effect: Effect) -> None:
    """A second dose of a timed condition adds to its time, and one of an untimed condition replaces it."""
    effects = step[who].effects
    if effect.turns and step.state.active == who:
        effect = replace(effect, begun=True)
    for at, old in enumerate(effects):
        if not effect.condition or old.condition != effect.condition:
            continue
        if effect.turns and old.turns:
            longer = replace(
                old,
                turns=old.turns + effect.turns,
                wounds=max(old.wounds, effect.wounds),
                ends=tuple(dict.fromkeys(old.ends + effect.ends)),
                injury=old.injury if old.injury == effect.injury else 0,
            )
            step.change(who, effects=(*effects[:at], longer, *effects[at + 1 :]))
            return
        if not (effect.turns or old.turns or effect.injury or old.injury):
            effects = effects[:at] + effects[at + 1 :]
            break
    step.change(who, effects=(*effects, effect))


def drop(step: Step, who: str, ended: Callable[[Effect], bool]) -> tuple[Effect, ...]:
    effects = step[who].effects
    gone = tuple(filter(ended, effects))
    if gone:
        step.change(who, effects=tuple(effect for effect in effects if not ended(effect)))
    return gone


def drop_condition(step: Step, who: str, condition: str) -> tuple[Effect, ...]:
    return drop(step, who, lambda effect: effect.condition == condition)


def use_up(step: Step, who: str, flag: Flag) -> Effect | None:
    """Take off the first effect with this flag, and only that one."""
    effects = step[who].effects
    for at, effect in enumerate(effects):
        if flag in effect.flags:
            step.change(who, effects=effects[:at] + effects[at + 1 :])
            return effect
    return None


def trigger(step: Step, who: str, happened: Ending) -> tuple[Effect, ...]:
    """End the effects that last until this happens."""
    for effect in step.combatants[who].effects:
        if happened in effect.ends:
            return drop(step, who, lambda effect: happened in effect.ends)
    return ()


def tick(step: Step, who: str) -> None:
    """One of the bearer's turns has ended."""
    if not any(effect.turns for effect in step[who].effects):
        return
    kept = []
    for effect in step[who].effects:
        if effect.begun:
            kept.append(replace(effect, begun=False))
        elif effect.turns != 1:
            kept.append(replace(effect, turns=effect.turns - 1) if effect.turns else effect)
        elif effect.condition:
            step.tell(f"{who} is no longer {effect.condition}", who, secret=_is_secret(step, who, effect.condition))
    step.change(who, effects=tuple(kept))


def condition(name: str, source: str = "", turns: int | None = None) -> Effect:
    effect = CONDITIONS[name]
    return replace(effect, name=source or name, turns=effect.turns if turns is None else turns)


class Inflict(Command, frozen=True):
    """Put a condition, known or made up, on anyone."""

    who: tuple[str, ...]
    effect: Effect

    def resolve(self, step: Step) -> None:
        for name in self.who:
            put(step, name, self.effect)
            secret = _is_secret(step, name, self.effect.condition)
            step.tell(f"{name} is {self.effect.condition}", name, detail=time_left(self.effect), secret=secret)


class Clear(Command, frozen=True):
    who: str
    name: str

    def resolve(self, step: Step) -> None:
        if not drop(step, self.who, lambda effect: self.name in (effect.condition, effect.name)):
            raise Refusal(f"{self.who} is not {self.name}.")
        step.tell(f"{self.who} is no longer {self.name}", self.who, secret=_is_secret(step, self.who, self.name))
