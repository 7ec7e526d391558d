"""Spec Ops, as the application sees it: a list of its subjects."""

from msgspec.structs import replace

from rules.core.game import Game, Subject, listeners_of
from rules.core.tactics import Tactics
from rules.core.verbs import Verbs
from rules.specops import redaction
from rules.specops.combat import power
from rules.specops.combat import subject as combat
from rules.specops.field import fog
from rules.specops.model import Soldier, State
from rules.specops.sheets import between_fights, edit, house, kits, subject
from rules.specops.sheets import subject as sheets
from rules.specops.tactics import line_ups
from rules.specops.turn import subject as turn

# It comes last, so that the squad sees what the others have made of a step.
SIGHT = Subject(verbs=Verbs[State, Soldier](), on={"step ends": fog.settle, "leaves": fog.leave})
SUBJECTS = (sheets.SUBJECT, turn.SUBJECT, combat.SUBJECT, SIGHT)


def _tactician() -> type[Tactics[State, Soldier]]:
    from rules.specops.tactics.tactician import Tactician

    return Tactician


GAME: Game[State, Soldier] = Game(
    key="specops",
    title="Spec Ops",
    state=State,
    combatant=Soldier,
    subjects=SUBJECTS,
    listeners=listeners_of(SUBJECTS),
    party="squad",
    track="damage",
    critical="bleeds",
    house=lambda state: house.settings(state.house),
    with_house=lambda state, settings: replace(state, house=house.with_rules(state.house, settings)),
    kind=lambda soldier: soldier.kind,
    hurt=subject.hurt,
    created=edit.created,
    sheet=edit.sheet,
    edited=edit.edited,
    lasts=lambda soldier: soldier.side == "squad",
    carried=between_fights.carried,
    rested=between_fights.rested,
    rejoined=between_fights.rejoined,
    merged=between_fights.merged,
    reimported=lambda base, member, file: between_fights.merged(base, member, file, ()),
    refreshed=lambda soldier: replace(soldier, pp=soldier.most_pp),
    enlisted=lambda soldier: replace(soldier, side="squad"),
    aftermath=subject.aftermath,
    undecided_death=power.undecided_death,
    fresh=between_fights.fresh,
    redaction=redaction.SpecOpsRedaction,
    as_secret_as=redaction.as_secret_as,
    in_view=redaction.in_view,
    joined=lambda who, lookup, setting: kits.joined(who, lookup),
    might=lambda soldier: (soldier.most_life + soldier.most_pp) * (soldier.might + soldier.agility),
    tactician=_tactician,
    thresholds=line_ups.thresholds,
    stand_in_kind=lambda soldier: soldier.side,
    what_ifs=line_ups.what_ifs,
    changes=line_ups.changes,
)
