"""Swaying someone, and what moves them."""

from msgspec.structs import replace

from rules.core.draft import Command
from rules.core.facts import Fact, Harmed
from rules.core.names import possessive
from rules.core.state import Who
from rules.genesys.dice.pools import Part
from rules.genesys.model import effects, stats, tracks
from rules.genesys.model.situation import Situation, checking
from rules.genesys.model.state import Combatant, Draft, Motive, State
from rules.genesys.turn import rolls
from rules.genesys.turn.checks import PoolCommand, opposed_by
from rules.genesys.turn.economy import require_other, require_up
from rules.genesys.turn.rolls import PoolRolled


class MotiveSet(Fact, frozen=True, tag="motive set"):
    who: Who
    motive: Motive

    def words(self) -> str:
        said = f"{possessive(self.who)} {self.motive.kind}" + (" is known" if self.motive.learnt else "")
        return f"{said}: {self.motive.text}" if self.motive.text else said


def patience(who: Combatant) -> int:
    """How much strain a talk can give them before they are swayed."""
    return stats.strain_threshold(who) if who.traits.has_strain else stats.wound_threshold(who)


def _weary(draft: Draft, who: str, amount: int, cause: str, by: str = "") -> None:
    """Those who have no strain track keep count all the same, and take no wound."""
    harm = Harmed(who, amount, "strain", by=by, cause=cause)
    if draft[who].traits.has_strain:
        tracks.suffer(draft, harm)
    else:
        draft.announce(harm)
        draft.change(who, strain=draft[who].strain + amount)


def _give_way(draft: Draft, listener: str) -> None:
    who = draft[listener]
    now = "swayed" if who.strain > patience(who) else "wavering" if 2 * who.strain > patience(who) else ""
    if now and not stats.has(who, now):
        effects.drop_condition(draft, listener, "wavering")
        effects.afflict(draft, listener, draft.state.setting.condition(now))


def settle(draft: Draft, who: str) -> None:
    """What comes of someone's open roll, if it is a talk."""
    roll = rolls.open_roll(draft.state, who)
    if roll is None or roll.purpose != "talk":
        return
    rolls.note_tracks(draft, who, who, *roll.targets, in_full=True)
    if roll.success <= 0:
        _weary(draft, who, 2, "a rebuff")
        return
    for listener in roll.targets:
        _weary(draft, listener, 1 + roll.success, roll.skill, who)
        _give_way(draft, listener)


class Sway(PoolCommand, frozen=True, kw_only=True):
    who: str
    listener: str
    skill: str
    # How many are listening, if it is a crowd.
    crowd: int = 0

    def situation(self, state: State) -> Situation:
        return checking(state, state.combatants[self.who], self.skill, state.combatants.get(self.listener))

    def difficulty_parts(self, state: State) -> list[Part]:
        scenes = state.setting.scenes
        if self.crowd:
            level = 2 + sum(self.crowd > most for most in scenes.crowds)
            return [Part("+" + "p" * level, f"a crowd of {self.crowd}")]
        return [opposed_by(state, state.combatants[self.listener], scenes.opposed[self.skill])]

    def resolve(self, draft: Draft) -> None:
        require_other(self.who, self.listener, "sway")
        require_up(draft, self.who, "speak")
        about = PoolRolled(who=self.who, purpose="talk", thing=self.skill, targets=(self.listener,))
        self.roll(draft, about if self.listener else replace(about, targets=(), place="a crowd"), target=self.listener)
        settle(draft, self.who)


class SetMotive(Command, frozen=True, kw_only=True):
    who: str
    kind: str
    text: str | None = None
    learnt: bool | None = None

    def resolve(self, draft: Draft) -> None:
        motives = {motive.kind: motive for motive in draft[self.who].motives}
        old = motives.get(self.kind, Motive(self.kind, ""))
        new = Motive(
            self.kind, old.text if self.text is None else self.text, old.learnt if self.learnt is None else self.learnt
        )
        kept = (motives | {self.kind: new}).values()
        draft.change(self.who, motives=tuple(motive for motive in kept if motive.text or motive.learnt))
        draft.log(MotiveSet(self.who, new), public=new.learnt)


def spent(draft: Draft, who: str) -> None:
    roll = rolls.open_roll(draft.state, who)
    if roll is None or roll.purpose != "talk":
        return
    word = roll.spent[-1]
    if draft.state.setting.spends[word].asks == "motive":
        owner, _, kind = roll.spent_on.rpartition(" ")
        SetMotive(who=owner, kind=kind, learnt=True).resolve(draft)
    elif word == "breathe" and draft[who].traits.has_strain:
        tracks.recover(draft, who, 1, "strain")
    elif word == "breathe":
        draft.change(who, strain=max(0, draft[who].strain - 1))
    elif word == "falter":
        _weary(draft, who, 1, "threat")
    elif word == "cue":
        draft.set(passed_boosts=(*draft.state.passed_boosts, who))
    elif word == "mask" and (known := [motive for motive in draft[who].motives if motive.learnt]):
        SetMotive(who=who, kind=known[-1].kind, learnt=False).resolve(draft)
