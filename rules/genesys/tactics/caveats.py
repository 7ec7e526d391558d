"""What a forecast of a Genesys fight leaves out, and what it guesses."""

from collections.abc import Iterator

from rules.core.names import listed, possessive
from rules.core.roster import stem_and_number
from rules.genesys.combat.weapons import arsenal
from rules.genesys.features.power_texts import powers_in
from rules.genesys.model import distances, stats, totals
from rules.genesys.model.feature_rows import Use
from rules.genesys.model.features import how_it_runs, running, runs_in_full
from rules.genesys.model.state import Combatant, State
from rules.genesys.tactics import crew
from rules.genesys.tactics.matchups import Sheets

_MOST_CHECKED = 100
_CAST = ("attack", "heal", "lasting", "barrier", "dispel", "conjure")


def _is_played(use: Use) -> bool:
    """Or is one for a kind of check that no play makes, or for the story alone."""
    if use.outcomes and all(each.does == "story" for each in use.outcomes):
        return True
    if use.does("picks the injury", "disengage", "hits around") or "initiative" in use.when or use.force:
        return False
    if use.at in ("action", "maneuver", "turn", "any time"):
        gives_a_maneuver = any(each.effect and "extra maneuver" in each.effect.flags for each in use.outcomes)
        return bool(use.outcomes or use.is_a_fear_check) and not gives_a_maneuver
    return True


def _unused(sheets: Sheets, who: Combatant) -> list[str]:
    state = sheets.first
    texts = [each for each in who.talents + who.abilities if how_it_runs(state.setting, each) == "text"]
    names = [each.name for each in texts if not (each.off or runs_in_full(state.setting, each))]
    names += [
        row.name
        for feature, row in running(state, who)
        if row.uses and not (any(map(_is_played, row.uses)) or powers_in(feature))
    ]
    cast = [known.name for known in sheets.spells(who) if known.row.does in _CAST or known.row.offered]
    names += [spell.name for spell in who.spells if not spell.off and spell.name not in cast]
    qualities = [
        name for weapon in totals.weapons_of(who) for name in weapon.qualities if name not in state.setting.qualities
    ]
    return list(dict.fromkeys(names + qualities))


def _of_one(sheets: Sheets, who: Combatant) -> Iterator[str]:
    state = sheets.first
    if who.traits.is_vehicle:
        if not crew.is_manned(state, who):
            yield f"{who.name} has no crew, and takes no part."
    elif not who.takes_a_slot:
        yield f"{who.name} is a mount, and never acts."
    else:
        armed = [weapon for weapon in arsenal(state, who) if weapon.damage is not None and weapon is not stats.UNARMED]
        foes = sheets.foes(who.side)
        if not armed and not any(known.row.does == "attack" for known in sheets.spells(who)):
            yield f"{who.name} has no weapon, and fights unarmed."
        elif foes and not any(sheets.usual_strike(who, foe.name) for foe in foes):
            yield f"{who.name} has no attack that can hurt {listed([foe.name for foe in foes])}."
    for weapon, why in sheets.refused.get(who.name, {}).items():
        yield f"Left out: {possessive(who.name)} {weapon}. {why}"
    if blank := [weapon.name for weapon in who.weapons if weapon.damage is None]:
        yield f"No numbers, and so left out: {possessive(who.name)} {listed(blank, 'and')}."
    if not who.conjures and any(known.row.does == "conjure" for known in sheets.spells(who)):
        yield f"{who.name} has no usual creature, and so conjures none."
    if unused := _unused(sheets, who):
        yield f"Never used: {possessive(who.name)} {listed(unused, 'and')}."


def _unstated_ranges(state: State) -> Iterator[str]:
    everyone = [who for who in state.combatants.values() if who.in_the_open]
    pairs = [(one, other) for one in everyone if one.side == "pc" for other in everyone if other.side != "pc"]
    guessed = sum(
        not (one.place or other.place or one.stated or one.ranges) and distances.band(one, other) != 0
        for one, other in pairs
    )
    if guessed:
        which = "between the sides" if guessed == len(pairs) else f"for {guessed} of {len(pairs)} pairs"
        yield f"No range is set {which}, so it is taken as medium."


def _without_copies(everyone: list[Combatant]) -> list[Combatant]:
    """What holds for Guard holds for Guard 2, and is said once."""
    firsts: dict[str, Combatant] = {}
    kept = []
    for who in everyone:
        first = firsts.setdefault(stem_and_number(who.name)[0], who)
        same = ("talents", "abilities", "weapons", "spells", "skills")
        if first is who or who.traits.is_vehicle or any(getattr(who, part) != getattr(first, part) for part in same):
            kept.append(who)
    return kept


def caveats(sheets: Sheets, state: State) -> list[str]:
    fighting = [who for who in state.combatants.values() if who.fighting]
    distinct = _without_copies(fighting)
    found = [caveat for who in distinct[:_MOST_CHECKED] for caveat in _of_one(sheets, who)]
    if unskilled := [who.name for who in fighting if who.takes_a_slot and not who.skills]:
        found.append(f"No skills on the sheet: {listed(unskilled, 'and')}.")
    if len(distinct) > _MOST_CHECKED:
        found.append(f"Only the first {_MOST_CHECKED} sheets were looked over for such things.")
    return found if state.round else found + list(_unstated_ranges(state))
