"""Genesys, as the application sees it: a list of its subjects."""

from rules.core.game import Game, listeners_of
from rules.core.tactics import Tactics
from rules.genesys import redaction
from rules.genesys.combat import spend_menu
from rules.genesys.combat import subject as combat
from rules.genesys.features import subject as features
from rules.genesys.features import waiting
from rules.genesys.force import subject as force
from rules.genesys.magic import subject as magic
from rules.genesys.model import crews, stock
from rules.genesys.model.state import Combatant, State
from rules.genesys.scenes import subject as scenes
from rules.genesys.sheets import between_fights, edit, equipment, house, merge, report, stand_ins
from rules.genesys.sheets import subject as sheets
from rules.genesys.tactics import line_ups
from rules.genesys.turn import subject as turn
from rules.genesys.vehicles import chase
from rules.genesys.vehicles import subject as vehicles

SUBJECTS = (
    sheets.SUBJECT,
    turn.SUBJECT,
    combat.SUBJECT,
    scenes.SUBJECT,
    features.SUBJECT,
    magic.SUBJECT,
    vehicles.SUBJECT,
    force.SUBJECT,
)


_LAPSES = (spend_menu.left_unspent, waiting.left_unapplied)


def _tactician() -> type[Tactics[State, Combatant]]:
    from rules.genesys.tactics.tactician import Tactician

    return Tactician


GAME: Game[State, Combatant] = Game(
    key="genesys",
    title="Genesys",
    state=State,
    combatant=Combatant,
    subjects=SUBJECTS,
    listeners=listeners_of(SUBJECTS),
    party="pc",
    track="wounds",
    house=lambda state: house.settings(state.house),
    with_house=house.with_house,
    kind=lambda combatant: combatant.kind,
    hurt=report.hurt,
    created=edit.created,
    sheet=edit.sheet,
    edited=edit.edited,
    joined=equipment.joined,
    equipped=equipment.equipped,
    might=stand_ins.danger_of,
    lasts=lambda combatant: combatant.in_the_party,
    carried=between_fights.carried,
    rested=between_fights.rested,
    rejoined=between_fights.rejoined,
    merged=merge.merged,
    reimported=merge.reimported,
    stock=stock.stock_of,
    settings={"Star Wars": {"setting": "starwars"}},
    shared=("story_points",),
    in_the_fight=crews.not_stranded,
    has_got_away=chase.has_the_party_got_away,
    story_point=lambda state: state.house.story_point,
    refreshed=between_fights.refreshed,
    enlisted=between_fights.enlisted,
    aftermath=report.aftermath,
    unspent=lambda before, after: " ".join(filter(None, (each(before, after) for each in _LAPSES))),
    fresh=between_fights.fresh,
    redaction=redaction.GenesysRedaction,
    tactician=_tactician,
    thresholds=line_ups.thresholds,
    stand_in_kind=lambda combatant: combatant.kind,
    what_ifs=line_ups.what_ifs,
    changes=line_ups.changes,
)
