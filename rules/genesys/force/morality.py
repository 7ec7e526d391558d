"""Obligation and Duty as a session starts, and Conflict until it ends."""

from rules.core.draft import Command
from rules.core.facts import Fact
from rules.core.refusal import Refusal
from rules.core.state import Who
from rules.genesys.combat.injuries import roll_die
from rules.genesys.model import effects, tracks
from rules.genesys.model.features import count_use, is_used_up
from rules.genesys.model.modifier import Effect, on_sheet
from rules.genesys.model.state import Combatant, Draft, State
from rules.genesys.turn.rolls import results_for

# For each: the threshold that it changes, and by how much for every PC. The one whose share it is has twice that.
_SHARES = {"obligation": ("strain threshold", -1), "duty": ("wound threshold", 1)}
DARK_BELOW, _HIGHEST = 30, 100


class ShareRolled(Fact, frozen=True, tag="share rolled"):
    kind: str
    total: int
    # Nobody, where it fell in no share.
    who: Who = ""
    change: int = 0

    def words(self) -> str:
        if not self.who:
            return f"{self.kind.title()} {self.total} falls on nobody"
        changes = f"{_SHARES[self.kind][0]} {2 * self.change:+d}, and {self.change:+d} for the others"
        return f"{self.kind.title()} {self.total} falls on {self.who}: {changes}"

    def is_for_the_recap(self) -> bool:
        return True


class Conflicted(Fact, frozen=True, tag="conflicted"):
    SAYS = "{who} has {total} Conflict"
    who: Who
    total: int


class MoralityChanged(Fact, frozen=True, tag="morality changed"):
    who: Who
    rolled: int
    conflict: int
    now: int

    def words(self) -> str:
        side = ", which is the dark side" if self.now < DARK_BELOW else ""
        return f"{self.who} rolls {self.rolled} against {self.conflict} Conflict: Morality {self.now}{side}"

    def is_for_the_recap(self) -> bool:
        return True


def players(state: State) -> list[Combatant]:
    return [who for who in state.combatants.values() if who.is_a_player and who.state != "dead"]


def have(state: State, kind: str) -> list[Combatant]:
    """Those who have Obligation, Duty or Morality."""
    return [who for who in players(state) if getattr(who, kind) or (kind == "morality" and who.morality == 0)]


class RollShare(Command, frozen=True):
    LINE = "{kind} ={result}"
    kind: str
    result: str | None = None

    def resolve(self, draft: Draft) -> None:
        if not (holders := have(draft.state, self.kind)):
            raise Refusal(f"No PC has any {self.kind.title()} on their sheet.")
        name, (stat, change) = self.kind.title(), _SHARES[self.kind]
        total = left = roll_die(draft, holders[0].name, name, 100, self.result)
        struck = next((who.name for who in holders if (left := left - getattr(who, self.kind)) <= 0), "")
        change *= 2 if total % 11 == 0 or total == _HIGHEST else 1
        for who in players(draft.state):
            amount = change * (2 if who.name == struck else 1)
            effects.drop(draft, who.name, lambda effect: effect.name == name)
            if struck:
                text, modifiers = f"{stat} {amount:+d}", (on_sheet(stat, amount),)
                effects.put(draft, who.name, Effect(name=name, text=text, modifiers=modifiers, ends=("session",)))
            tracks.restate(draft, who.name)
        draft.announce(ShareRolled(self.kind, total, struck, change if struck else 0))


class AddConflict(Command, frozen=True):
    who: str
    amount: int

    def resolve(self, draft: Draft) -> None:
        total = max(0, draft[self.who].conflict + self.amount)
        draft.change(self.who, conflict=total)
        draft.log(Conflicted(self.who, total), public=draft.in_party(self.who))


class SettleMorality(Command, frozen=True):
    result: str | None = None

    def resolve(self, draft: Draft) -> None:
        if not (everyone := have(draft.state, "morality")):
            raise Refusal("No PC has Morality on their sheet.")
        if all(is_used_up(draft.state, who, "morality") for who in everyone):
            draft.forbid("Morality has been settled in this session.")
        for who, typed in zip(everyone, results_for([each.name for each in everyone], self.result), strict=True):
            rolled = roll_die(draft, who.name, "Morality", 10, typed)
            now = max(0, min(_HIGHEST, (who.morality or 0) + rolled - who.conflict))
            draft.change(who.name, morality=now, conflict=0)
            count_use(draft, who.name, "morality", "session")
            draft.announce(MoralityChanged(who.name, rolled, who.conflict, now))
