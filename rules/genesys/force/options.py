"""What the Force offers: a power, and spending the points of an open roll."""

from collections.abc import Iterator
from functools import partial

from rules.core.draft import Command
from rules.core.names import counted
from rules.core.options import Choice, Offer, Pick, Picks
from rules.genesys.dice.faces import POINTS
from rules.genesys.features.power_texts import Known
from rules.genesys.force import known_powers, points
from rules.genesys.force.commitments import Release, commitments
from rules.genesys.force.points import Channel
from rules.genesys.force.powers import Power
from rules.genesys.model import crews, distances, stats
from rules.genesys.model.features import force_dice
from rules.genesys.model.state import Combatant, Roll, State
from rules.genesys.turn import rolls
from rules.genesys.turn.options import likeliest_first, target_choice

_LARGEST = 5


def candidates(state: State, who: Combatant, power: Known) -> list[Combatant]:
    """Whom it could be meant for, the likeliest first."""
    present = [other for other in state.combatants.values() if other.present and not crews.why_shut_in(other, who)]
    if power.row.on != "ally":
        return likeliest_first(who, [other for other in present if other.name != who.name and other.state == "up"])
    allies = [other for other in present if other.side == who.side and other.is_a_person]
    if power.row.for_others:
        return sorted((other for other in allies if other is not who), key=partial(distances.band, who))
    return sorted(
        allies,
        key=lambda other: (
            other is not who and distances.band(who, other) > power.reach,
            -other.wounds * power.row.heals,
            other is not who,
        ),
    )


def usual_targets(state: State, who: Combatant, power: Known) -> tuple[str, ...]:
    if power.row.on == "nobody":
        return ()
    first, *rest = candidates(state, who, power) or [who]
    near = [other for other in rest if distances.band(who, other) <= power.reach]
    return tuple(other.name for other in (first, *near[: stats.measure(who, power.row.targets) - 1]))


def usual_upgrades(power: Known) -> tuple[str, ...]:
    """Move hurls if it can, and a power that needs an upgrade has its first."""
    open_to_them = known_powers.to_choose(power)
    return ("hurl",) if "hurl" in open_to_them else tuple(open_to_them[: power.row.needs_an_upgrade])


def usable(who: Combatant) -> list[Known]:
    return [
        each for each in known_powers.powers_of(who).values() if usual_upgrades(each) or not each.row.needs_an_upgrade
    ]


def _power(state: State, who: Combatant, power: Known) -> Offer:
    def make(picks: Picks) -> Command:
        upgrades = picks.all("upgrades") or (usual_upgrades(power) if power.row.needs_an_upgrade else ())
        size = int(picks.one("silhouette")) if picks.one("silhouette") else None
        # Move may be used on a thing, and then nobody is picked.
        targets = picks.all("target") or (() if power.row.on == "anyone" else usual_targets(state, who, power))
        return Power(who=who.name, name=power.row.name, targets=targets, upgrades=upgrades, silhouette=size)

    def note(name: str) -> str:
        price = known_powers.points_for(power, name)
        does = known_powers.upgrade_in_words(who, power, name)
        return f"{does}, {counted(price, 'point')}" if price else does

    whom, choices = target_choice(who, candidates(state, who, power), "On whom?"), []
    if "magnitude" in power.ranks or power.row.targets != "1":
        choices.append(whom._replace(takes="any"))
    elif power.row.on in ("enemy", "ally"):
        choices.append(whom)
    elif power.row.on == "anyone" or power.row.reads_feelings or "leap" in power.ranks:
        choices.append(whom._replace(takes="maybe"))
    if upgrades := [Pick(name, note=note(name)) for name in known_powers.to_choose(power)]:
        choices.append(Choice("upgrades", "With", upgrades, "any"))
    if power.row.lifts and "strength" in power.ranks:
        choices.append(Choice("silhouette", "Silhouette", [Pick(str(size)) for size in range(_LARGEST)], "maybe"))
    return Offer(f"power {power.row.name}", power.row.name, "action", make, choices, text=power.row.text, rolls=True)


def spends(state: State, roll: Roll) -> Iterator[Offer]:
    who, left = roll.who, sum(map(roll.left.count, POINTS))
    if roll.power:
        if points.can_land(roll):
            yield Offer("channel", f"make {roll.power.name} work", "spend", Channel(roll.power.price, who=who))
        return
    if left and points.is_helped(state, roll):
        own = roll.left.count(points.sides(state, who)[0])
        ways = [(count, symbol) for count in dict.fromkeys((own or 1, 1)) for symbol in ("success", "advantage")]
        for count, symbol in ways:
            label = f"{counted(count, 'point')} as {symbol}"
            yield Offer(f"channel {count} {symbol}", label, "spend", Channel(count, who=who, symbol=symbol))
        return
    for count in range(1, min(9, left) + 1):
        yield Offer(f"channel {count}", counted(count, "Force point"), "spend", Channel(count, who=who))


def offers(state: State, who: Combatant) -> Iterator[Offer]:
    if roll := rolls.open_roll(state, who.name):
        yield from spends(state, roll)
    if state.active == who.name and who.features and force_dice(state, who):
        yield from (_power(state, who, power) for power in usable(who))
    for name in dict.fromkeys(each.name for each in reversed(commitments(who))):
        yield Offer(f"release {name}", f"end {name}", "incidental", Release(who.name, name), is_rare=True)
