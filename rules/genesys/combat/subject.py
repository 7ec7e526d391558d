"""What combat brings to the game."""

from rules.core.game import Subject
from rules.genesys.combat import attack, options, outcome_kinds, recovery, reference, saves, verbs
from rules.genesys.model.state import Draft


def _leaves(draft: Draft, who: str) -> None:
    draft.set(saves=tuple(save for save in draft.state.saves if who not in (save.who, save.source)))
    draft.set(
        guided=tuple(shot for shot in draft.state.guided if who not in (shot.who, shot.target, shot.weapon.mount))
    )


def _rolled_again(draft: Draft, who: str) -> None:
    attack.strike_again(draft, who)
    recovery.treat_again(draft, who)


def _fight_ends(draft: Draft, _: str) -> None:
    draft.set(guided=())


SUBJECT = Subject(
    verbs=verbs.verb,
    declares=(outcome_kinds,),
    offers=options.offers,
    on={
        "leaves": _leaves,
        "round ends": attack.strike_guided,
        "rolled again": _rolled_again,
        "turn ends": saves.roll_what_is_owed,
        "fight ends": _fight_ends,
    },
    pages=reference.pages,
)
