"""What combat brings to the game."""

from msgspec.structs import replace

from rules.core.game import Subject
from rules.specops.combat import alarm, attack, harm, options, reference, verbs
from rules.specops.model import Draft
from rules.specops.turn import dice, order


def _fight_ends(draft: Draft, _: str) -> None:
    """The squad looks after its own once the shooting stops."""
    dice.close_all(draft)
    order.refill(draft)
    for name, soldier in draft.combatants.items():
        draft.put(name, replace(harm.without(soldier, harm.BLEEDING), suppressing=""))
    draft.set(dash=None, smoke=())


def _step_ends(draft: Draft, _: str) -> None:
    attack.settle_suppression(draft)
    alarm.forget_the_woken(draft)
    if draft.state.running:
        order.roll_missing_initiative(draft)
        if not draft.state.active and draft.state.acted and any(s.fighting for s in draft.combatants.values()):
            state = draft.state
            order.advance(draft)
            if draft.state is not state:
                attack.settle_suppression(draft)


SUBJECT = Subject(
    verbs=verbs.verb,
    offers=options.offers,
    on={"turn ends": harm.turn_ends, "fight ends": _fight_ends, "step ends": _step_ends},
    pages=reference.pages,
)
