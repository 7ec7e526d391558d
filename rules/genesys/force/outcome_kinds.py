"""What each Force power does, once its points are paid."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.core.facts import Fact
from rules.core.names import listed, possessive
from rules.core.state import Who
from rules.genesys.combat import hits
from rules.genesys.combat.attack import Attack, strike
from rules.genesys.features.power_texts import Known
from rules.genesys.force import commitments, known_powers
from rules.genesys.model import distances, effects, moments, stats, tracks
from rules.genesys.model.features import with_a_rank
from rules.genesys.model.modifier import Effect
from rules.genesys.model.situation import Situation
from rules.genesys.model.state import BANDS, Combatant, Draft, PowerUse, Roll, Weapon
from rules.genesys.turn import mounts, outcomes, places, ranges, rolls
from rules.genesys.turn.maneuvers import Moved
from rules.genesys.turn.outcomes import Landing, kind

_QUALITY_RATING = 2
_DAMAGE_PER_SILHOUETTE, _LEAST_HURLED = 10, 5


class PowerWorked(Fact, frozen=True, tag="power worked"):
    who: Who
    power: str
    on: tuple[Who, ...] = ()
    text: str = ""

    def words(self) -> str:
        return f"{possessive(self.who)} {self.power} works" + (f" on {listed(self.on, 'and')}" if self.on else "")

    def detail(self) -> str:
        return self.text


def _bought(who: Combatant, power: Known, use: PowerUse, upgrade: str) -> int:
    """Its rank, times how often it was bought."""
    return max(1, known_powers.rank_of(who, power, upgrade)) * use.upgrades.count(upgrade)


def weapon_of(who: Combatant, power: Known, use: PowerUse) -> Weapon:
    """For a power that is an attack."""
    weapon = Weapon(name=use.name, skill="Discipline", range=BANDS[distances.STRATEGIC])
    if "hurl" in use.upgrades:
        return replace(
            weapon, name="hurled object", crit=None, damage=max(_LEAST_HURLED, _DAMAGE_PER_SILHOUETTE * use.silhouette)
        )
    more = _bought(who, power, use, "strength")
    qualities = {name.title(): _QUALITY_RATING for name in ("burn", "ensnare") if name in use.upgrades}
    damage, crit = (stats.measure(who, power.row.numbers.get(each, "0")) for each in ("damage", "crit"))
    qualities |= {"Searing": 0} if "strain" in power.ranks else {}
    return replace(weapon, damage=damage + more, crit=1 if "mastery" in use.upgrades else crit, qualities=qualities)


@kind("power attack", "the power's attack hits", is_at_once=True)
def _strike(draft: Draft, landing: Landing) -> None:
    """Several objects that are hurled hit as auto-fire does."""
    roll = replace(landing.roll(draft), weapons=(landing.weapon,))
    counts = landing.pending.counts
    if "with hurl" in counts and "with magnitude" in counts:
        several = replace(landing.weapon, qualities={"Auto-fire": 0})
        strike(draft, replace(roll, autofire=True, weapons=(several,), most_hits=1 + counts["with magnitude"]))
        return
    strike(draft, roll)
    for name in roll.targets[1:]:
        hits.add_to(draft, roll, name, landing.weapon)


def _after_moves(who: Combatant, apart: distances.Apart, direction: int, moves: int) -> distances.Apart:
    for _ in range(moves):
        if direction > 0 or apart[0] != distances.ENGAGED:
            apart = ranges.after_a_maneuver(who, apart, direction, 1)
    return apart


@kind("leaps", "leaps")
def _leap(draft: Draft, landing: Landing) -> None:
    """It covers as much ground as moving from engaged to its range does."""
    who, counts = draft[landing.on], landing.pending.counts
    power = known_powers.power_called(who, landing.pending.source)
    band = known_powers.base_reach(who, power, ("leap",)) + counts.get("with range", 0)
    moves = 1 + distances.steps((min(band, distances.EXTREME), 0))
    named = [draft[name] for name in landing.pending.targets if name != who.name]
    enemies = [other for other in draft.combatants.values() if other.fighting and other.side != who.side]
    if not (named or enemies):
        return
    mark = min(named or enemies, key=lambda other: distances.band(who, other))
    was = distances.distance(who, mark)
    lands_beside = named and "with toward" not in counts
    apart = (distances.ENGAGED, 0) if lands_beside else _after_moves(who, was, -1 if named else 1, moves)
    if apart != was:
        mounts.part(draft, who.name)
        places.move(draft, who.name, mark.name, apart)
        ranges.note_the_move(draft, who.name, mark.name)
        draft.announce(Moved(who.name, mark.name, bool(named), apart))
    effects.trigger(draft, who.name, "move")
    tracks.suffer_at(draft, who.name, "move")


@kind("commits a die", "commits {amount} of their Force dice{for_this}")
def _commit(draft: Draft, landing: Landing) -> None:
    """The amount is the number of dice. The effect is on whoever commits them."""
    effect = replace(landing.outcome.effect or Effect(), name=landing.pending.source, rank=landing.pending.rank)
    commitments.commit(draft, landing.owner, effect, landing.amount)


def attack_of(who: Combatant, power: Known, use: PowerUse, target: str) -> Attack:
    return Attack(who=who.name, target=target, weapon=weapon_of(who, power, use))


def counts_of(who: Combatant, power: Known, use: PowerUse, dark: int) -> dict[str, int]:
    """Return the numbers that a power's outcomes can ask for, beside those of its roll."""
    counts = {f"its {name}": max(1, known_powers.rank_of(who, power, name)) for name in power.ranks}
    counts |= {f"with {name}": _bought(who, power, use, name) for name in use.upgrades}
    for name, number in power.row.numbers.items():
        # An upgrade of the same name may have the number as its rank.
        counts[f"its {name}"] = max(counts.get(f"its {name}", 0), 1)
        if counts[f"its {name}"] == 1:
            counts[f"its {name}"] = stats.measure(who, number)
    return counts | {"its price": use.price} | ({"with dark points": dark} if dark else {})


def _what_it_tells(who: Combatant, power: Known, use: PowerUse, targets: Sequence[str]) -> list[str]:
    """For a power that the GM describes: what this use does, with what was bought added up."""
    row, bought = power.row, list(dict.fromkeys(use.upgrades))
    if row.lifts and bought:
        return []
    notes = [] if any(row.upgrades[name].is_another_use for name in bought) else [row.text.rstrip(".")]
    if known_powers.reads_feelings(power, bought):
        reach = BANDS[min(distances.EXTREME, power.reach + _bought(who, power, use, "range"))]
        notes = ["Senses how they feel" if targets else f"Senses the living within {reach} range"]
        bought = [name for name in bought if name != "range"]
    notes += [with_a_rank(row.upgrades[name].text, "N", _bought(who, power, use, name)) for name in bought]
    return [note[0].upper() + note[1:] for note in notes]


def _name_the_shrouded(draft: Draft, who: Combatant, power: str) -> None:
    """Tell the GM whom a power that is used on nobody in particular does not find."""
    for other in [other for other in draft.combatants.values() if other.effects and other is not who]:
        if moments.why_banned(Situation(draft.state, who, frozenset([f"power {power.lower()}"]), other)):
            draft.warn(f"{power} does not find {other.name}.")


def land(draft: Draft, roll: Roll, power: Known, use: PowerUse, dark: int) -> None:
    """Apply a power whose points are paid. `dark` is how many of them were dark."""
    who, row = draft[roll.who], power.row
    notes = _what_it_tells(who, power, use, roll.targets) if row.is_told else []
    worked = PowerWorked(who.name, use.name, roll.targets, ". ".join(filter(None, [*notes, power.rest])))
    draft.log(worked, public=draft.in_party(who.name) and not roll.secret)
    if row.is_told and not roll.targets:
        _name_the_shrouded(draft, who, use.name)
    counts = rolls.counts_of(roll) | counts_of(who, power, use, dark)
    weapon = weapon_of(who, power, use)
    outcomes.apply(draft, outcomes.of_a_roll(roll, use.name, row.outcomes, counts=counts, weapon=weapon, harm=row.harm))
