"""Changing a roll after it has been made: what came of it is taken back, and comes anew."""

from msgspec.structs import replace

from rules.core.facts import Harmed
from rules.genesys.dice.faces import Result, cancel
from rules.genesys.model import tracks
from rules.genesys.model.state import Draft, Roll
from rules.genesys.turn import rolls, traces
from rules.genesys.turn.rolls import PoolRolled

# The kinds of roll whose subjects listen for "rolled again", or that have no result to apply.
PURPOSES = ("check", "opposed", "attack", "treatment", "recovery", "spell", "talk")


def take_back(draft: Draft, roll: Roll) -> Roll:
    """Undo all that came of an open roll, and return the roll as it was before its result was applied."""
    before = traces.snapshot(draft)
    traces.take_back(draft, roll.who)
    for hit in roll.hits:
        if hit.dealt:
            track = tracks.track_called(draft[hit.target], hit.track)
            draft.announce(Harmed(hit.target, -hit.dealt, track, "hit", roll.who, "taken back"))
    traces.tell_the_difference(draft, before, [hit.target for hit in roll.hits if hit.dealt])
    rolls.update(draft, roll.who, hits=())
    return replace(roll, hits=(), traces=())


def _put_in_its_place(draft: Draft, roll: Roll, result: Result) -> None:
    rolls.keep(draft, rolls.opened(replace(roll, **result._asdict())))
    draft.happen("rolled again", roll.who)


def roll_again(draft: Draft, roll: Roll, typed: str | None) -> None:
    roll = take_back(draft, roll)
    about = PoolRolled(who=roll.who, thing=f"{roll.skill} again")
    new = rolls.throw(draft, about, [rolls.the_same_pool(roll, "the same pool")], typed, roll.secret)
    roll = replace(roll, light=new.light, dark=new.dark)
    _put_in_its_place(draft, roll, Result(new.success, new.advantage, new.triumph, new.despair))


def change_symbols(draft: Draft, roll: Roll, added: str, removed: str = "") -> None:
    """Force points that have been spent stay spent."""
    spent = "l" * (roll.light - roll.left.count("l")) + "n" * (roll.dark - roll.left.count("n"))
    roll = take_back(draft, roll)
    had = roll.success, roll.advantage, roll.triumph, roll.despair
    changed = zip(had, cancel(added), cancel(removed), strict=True)
    _put_in_its_place(draft, roll, Result(*(was + more - less for was, more, less in changed)))
    rolls.take_symbols(draft, roll.who, spent)


def is_untouched(roll: Roll) -> bool:
    """Nothing has come of it yet that could not be taken back."""
    healed_an_injury = roll.purpose == "treatment" and not roll.patient
    answered = any(hit.parried or hit.critical for hit in roll.hits)
    return not (roll.spent or answered or healed_an_injury) and roll.purpose in PURPOSES
