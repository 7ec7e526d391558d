"""What each Force power does, once its points are paid."""

from msgspec.structs import replace

from rules.core.facts import Fact
from rules.core.names import listed, possessive
from rules.core.state import Who
from rules.genesys.combat import hits
from rules.genesys.combat.attack import Attack, strike
from rules.genesys.features.power_texts import Known
from rules.genesys.force import known_powers
from rules.genesys.model import distances, stats
from rules.genesys.model.state import BANDS, Combatant, Draft, PowerUse, Roll, Weapon
from rules.genesys.turn import outcomes, rolls
from rules.genesys.turn.outcomes import Landing, kind

_UNLEASHED_CRIT, _QUALITY_RATING = 4, 2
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
            weapon, name="hurled object", crit=0, damage=max(_LEAST_HURLED, _DAMAGE_PER_SILHOUETTE * use.silhouette)
        )
    more = _bought(who, power, use, "strength")
    qualities = {name.title(): _QUALITY_RATING for name in ("burn", "ensnare") if name in use.upgrades}
    return replace(
        weapon, damage=stats.characteristic(who, "willpower") + more, crit=_UNLEASHED_CRIT, qualities=qualities
    )


@kind("power attack", "the power's attack hits", is_at_once=True)
def _strike(draft: Draft, landing: Landing) -> None:
    roll = replace(landing.roll(draft), weapons=(landing.weapon,))
    strike(draft, roll)
    for name in roll.targets[1:]:
        hits.add_to(draft, roll, name, landing.weapon)


def attack_of(who: Combatant, power: Known, use: PowerUse, target: str) -> Attack:
    return Attack(who=who.name, target=target, weapon=weapon_of(who, power, use))


def counts_of(who: Combatant, power: Known, use: PowerUse, dark: int) -> dict[str, int]:
    """Return the numbers that a power's outcomes can ask for, beside those of its roll."""
    counts = {f"its {name}": max(1, known_powers.rank_of(who, power, name)) for name in power.ranks}
    counts |= {f"with {name}": _bought(who, power, use, name) for name in use.upgrades}
    if counts.get("its strain", 0) <= 1:
        # Unless a stat block gives its own number, Bind's strain is the user's Willpower.
        counts["its strain"] = stats.characteristic(who, "willpower")
    return counts | {"its price": use.price} | ({"with dark points": dark} if dark else {})


def land(draft: Draft, roll: Roll, power: Known, use: PowerUse, dark: int) -> None:
    """Apply a power whose points are paid. `dark` is how many of them were dark."""
    who, row = draft[roll.who], power.row
    notes = [row.text] if row.is_told and not (row.outcomes and use.upgrades) else []
    worked = PowerWorked(who.name, use.name, roll.targets, ". ".join(filter(None, [*notes, power.rest])))
    draft.log(worked, public=draft.in_party(who.name) and not roll.secret)
    counts = rolls.counts_of(roll) | counts_of(who, power, use, dark)
    weapon = weapon_of(who, power, use)
    outcomes.apply(draft, outcomes.of_a_roll(roll, use.name, row.outcomes, counts=counts, weapon=weapon))
