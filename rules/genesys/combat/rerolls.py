"""Changing a roll after it has been made: what came of it is taken back, and comes anew."""

from msgspec.structs import replace

from rules.genesys.combat import hits
from rules.genesys.dice.faces import Result, cancel
from rules.genesys.model import tracks
from rules.genesys.model.state import Draft, Roll
from rules.genesys.turn import rolls
from rules.genesys.turn.rolls import PoolRolled

# The kinds of roll whose subjects listen for "rolled again", or that have no result to apply.
PURPOSES = ("check", "opposed", "attack", "treatment", "recovery", "spell", "talk")


def take_back(draft: Draft, roll: Roll) -> None:
    for hit in roll.hits:
        if hit.dealt:
            hits.weaken(draft, roll, hit, hit.damage, "taken back")
    for before in roll.before:
        draft.change(before.who, wounds=before.wounds, strain=before.strain)
        if before.effects is not None:
            state = "dead" if before.dead else "up"
            draft.change(before.who, effects=before.effects, injuries=before.injuries, state=state)
    draft.set(saves=tuple(save for save in draft.state.saves if save.who not in [hit.target for hit in roll.hits]))
    for name in (*(hit.target for hit in roll.hits), *(before.who for before in roll.before)):
        tracks.restate(draft, name)


def _put_in_its_place(draft: Draft, roll: Roll, result: Result) -> None:
    rolls.keep(draft, rolls.opened(replace(roll, hits=(), **result._asdict())))
    draft.happen("rolled again", roll.who)


def roll_again(draft: Draft, roll: Roll, typed: str | None) -> None:
    take_back(draft, roll)
    about = PoolRolled(who=roll.who, thing=f"{roll.skill} again")
    new = rolls.throw(draft, about, [rolls.the_same_pool(roll, "the same pool")], typed, roll.secret)
    roll = replace(roll, light=new.light, dark=new.dark)
    _put_in_its_place(draft, roll, Result(new.success, new.advantage, new.triumph, new.despair))


def change_symbols(draft: Draft, roll: Roll, added: str, removed: str = "") -> None:
    take_back(draft, roll)
    had = roll.success, roll.advantage, roll.triumph, roll.despair
    changed = zip(had, cancel(added), cancel(removed), strict=True)
    _put_in_its_place(draft, roll, Result(*(was + more - less for was, more, less in changed)))


def is_untouched(roll: Roll) -> bool:
    """Nothing has come of it yet that could not be taken back."""
    healed_an_injury = roll.purpose == "treatment" and not roll.before
    answered = any(hit.parried or hit.critical for hit in roll.hits)
    return not (roll.spent or answered or healed_an_injury) and roll.purpose in PURPOSES
