"""What a vehicle offers those aboard, and those who could board it."""

from collections.abc import Callable, Iterator
from functools import partial

from rules.core.draft import Command
from rules.core.names import counted
from rules.core.options import Choice, Offer, Pick, Picks, named
from rules.genesys.combat import spend_menu as spends
from rules.genesys.model import crews, distances, stats, totals, zones
from rules.genesys.model.state import Combatant, Roll, State
from rules.genesys.turn import rolls
from rules.genesys.turn.options import as_a_maneuver, has_a_maneuver, maneuver, target_choice
from rules.genesys.vehicles import actions, crew, damage, maneuvers, stations
from rules.genesys.vehicles.moves import Steer, Travel, bands_to_travel, quarry

_KEYS = {"drive": "d", "copilot": "c", "plot": "p", "boost": "s", "direct": "t", "spoof": "m"}
MEASURED_FROM_A_MARK = ("steer closer", "steer away", "travel closer", "travel away", "outfly", "scan", "hack", "jam")
_BY_HAND = "hull, by hand"
_SEATS = (
    Pick("pilot", "as the pilot", key="p"),
    Pick("crew", "as crew", key="c"),
    Pick("pilot exposed", "pilot, exposed", key="P"),
    Pick("crew exposed", "crew, exposed", key="C"),
)


def _marks(state: State, who: Combatant) -> Choice:
    """Whom a move can be measured from, their quarry first."""
    hunted = quarry(state, who)
    others = [c for c in state.combatants.values() if c.present and not c.aboard and c.name != who.aboard]
    return target_choice(who, sorted(others, key=lambda other: other is not hunted))


def _toward(kind: Callable[..., Command], who: str, direction: int, picks: Picks) -> Command:
    return kind(who=who, others=picks.all("target"), direction=direction)


def _marks_for(state: State, who: Combatant, direction: int) -> Choice:
    """A move away that names nobody is from every enemy vehicle."""
    marks = _marks(state, who)
    return marks if direction < 0 else marks._replace(label="From only these", takes="any", asked=False)


def _speed(who: str, sign: int, picks: Picks) -> Command:
    return maneuvers.ChangeSpeed(who=who, by=sign * int(picks.one("by")))


def _piloting(state: State, who: Combatant, vehicle: Combatant) -> Iterator[Offer]:
    name, craft, table = who.name, vehicle.craft, state.setting.vehicles
    for word, key, sign, most in (
        ("accelerate", "+", 1, crews.top_speed(vehicle) - craft.speed),
        ("decelerate", "-", -1, craft.speed),
    ):
        steps = [
            Pick(str(by), f"to {craft.speed + sign * by}", key=str(by))
            for by in range(1, min(9, most, table.most_change) + 1)
        ]
        yield maneuver(word, word, key, partial(_speed, name, sign), Choice("by", f"From speed {craft.speed}", steps))
    yield maneuver("evade", "evade", "v", maneuvers.Evade(who=name))
    yield maneuver("brace", "brace", "c", maneuvers.Brace(who=name))
    if "punch" in table.maneuvers and craft.speed + 1 < crews.top_speed(vehicle):
        yield maneuver("punch", "punch it", "P", maneuvers.Punch(who=name))
    if "stay" in table.maneuvers:
        yield maneuver("stay", "stay on target", "T", maneuvers.StayOnTarget(who=name))
    for way, label, key, direction in (("closer", "closer to", "m", -1), ("away", "away", "w", 1)):
        make = partial(_toward, Steer, name, direction)
        yield maneuver(f"steer {way}", label, key, make, _marks_for(state, who, direction))


def _angling(state: State, who: Combatant, vehicle: Combatant) -> Iterator[Offer]:
    has = zones.defenses(state.setting, vehicle)
    moves = [Pick(f"{one} {other}", f"{one} to {other}") for one in has for other in has if has[one] and one != other]

    def make(picks: Picks) -> Command:
        source, to = picks.one("zones").split()
        return maneuvers.AngleShields(who=who.name, source=source, to=to)

    if moves and "angle" in state.setting.vehicles.maneuvers:
        yield maneuver("angle", "angle shields", "z", make, Choice("zones", "Move 1 defense", moves))


def _maneuvers(state: State, who: Combatant, vehicle: Combatant) -> Iterator[Offer]:
    if vehicle.craft.pilot == who.name:
        yield from _piloting(state, who, vehicle)
    else:
        yield maneuver("controls", "take the controls", "p", crew.Board(who=who.name, vehicle=vehicle.name, pilot=True))
    yield from _angling(state, who, vehicle)


def forced_moves(state: State, who: Combatant) -> Iterator[Offer]:
    """For the pilot, once a round. A forced move does not count as a maneuver."""
    vehicle = state.combatants.get(who.aboard)
    if vehicle and vehicle.craft.pilot == who.name and (bands := bands_to_travel(state, vehicle)):
        for way, label, key, direction in (("closer", "close on", "<", -1), ("away", "pull away", ">", 1)):
            make, marks = partial(_toward, Travel, who.name, direction), _marks_for(state, who, direction)
            yield Offer(f"travel {way}", label, "move", make, [marks], key, counted(bands, "band"))


def repairs(who: Combatant, vehicle: Combatant) -> Offer:
    hits = {hit.name: hit for hit in reversed(vehicle.injuries)}
    tracks = (("hull", vehicle.wounds), ("system", vehicle.strain))
    values = [Pick(what, note=f"{taken} to mend", key=what[0]) for what, taken in tracks if taken] + list(
        map(Pick, hits)
    )

    values += map(Pick, actions.broken_parts(vehicle))
    if stats.room(vehicle, "wounds") < 0:
        values.append(Pick("emergency", "emergency repairs", "Hard Mechanics", "e"))
    if vehicle.wounds:
        values.append(Pick(_BY_HAND, note="Hard Athletics", key="m"))

    def make(picks: Picks) -> Command:
        manual = picks.one("what") == _BY_HAND
        what = "hull" if manual else picks.one("what")
        return actions.Repair(who=who.name, name=vehicle.name, what=what, hit=hits.get(what), manual=manual)

    return Offer(
        "repair", "repair", "action", make, [Choice("what", f"Repair {vehicle.name}", values)], "r", rolls=True
    )


def as_the_setting_has_it(state: State, offer: Offer) -> Offer:
    """Give it the name and the description that the setting has for it."""
    table = state.setting.vehicles
    text = offer.text or table.words.get(offer.id, "").removeprefix("With vehicles=starwars, ")
    return offer._replace(label=table.names.get(offer.id, offer.label), text=text[:1].upper() + text[1:])


def checks(state: State, who: Combatant) -> Iterator[Offer]:
    return (as_the_setting_has_it(state, offer) for offer in _checks(state, who))


def _checks(state: State, who: Combatant) -> Iterator[Offer]:
    if not who.aboard:
        return
    others = [each for each in state.combatants.values() if each.side != who.side]
    # Players do not know the enemy's weapons, and may expect missiles.
    has_missiles = any(
        each.veiled or any("Guided" in weapon.qualities for weapon in totals.weapons_of(each)) for each in others
    )
    for kind in (*actions.PLAIN_CHECKS, *([stations.Spoof] if has_missiles else [])):
        yield Offer(kind.WORD, kind.WORD, "action", kind(who=who.name), key=_KEYS[kind.WORD], rolls=True)
    marks = _marks(state, who)
    rivals = marks._replace(values=[each for each in marks.values if state.combatants[each.value].traits.is_vehicle])
    if rivals.values:
        yield Offer(
            "outfly",
            "outfly",
            "action",
            lambda picks: actions.Outfly(who=who.name, target=picks.one("target")),
            [rivals],
            "f",
            rolls=True,
        )
        for word, key, station in (
            ("scan", "n", stations.Scan),
            ("hack", "h", stations.Hack),
            ("jam", "j", stations.Jam),
        ):
            yield Offer(word, word, "action", partial(_at_vehicles, station, who.name), [rivals], key, rolls=True)
    yield from _barrages(state, who, rivals)


def _at_vehicles(station: Callable[..., Command], who: str, picks: Picks) -> Command:
    return station(who=who, targets=picks.all("target"))


def _barrages(state: State, who: Combatant, rivals: Choice) -> Iterator[Offer]:
    vehicle = state.combatants[who.aboard]
    if not vehicle.weapons or any(stations.why_no_barrage(state, vehicle)):
        return

    def blanket(picks: Picks) -> Command:
        return stations.BlanketBarrage(who=who.name, weapon=picks.one("weapon"))

    def concentrated(picks: Picks) -> Command:
        return stations.ConcentratedBarrage(who=who.name, target=picks.one("target"), weapons=picks.all("weapon"))

    every = named("weapon", "With", [each.name for each in vehicle.weapons])
    yield Offer("blanket barrage", "blanket barrage", "action", blanket, [every], "B", rolls=True)
    batteries = named("weapon", "With", [each.name for each in vehicle.weapons if each.battery > 1])
    if batteries.values and rivals.values:
        yield Offer("barrage", "concentrated barrage", "action", concentrated, [rivals, batteries], "C", rolls=True)


def crew_spends(state: State, roll: Roll) -> Iterator[Offer]:
    """On a scan, a hack or a barrage. Threat and despair are the GM's to spend."""
    for word in stations.spends_open_to(state, roll):
        _, price, label = stations.SPENDS[word]
        armed = [each.name for each in state.combatants[roll.targets[0]].weapons] if word == "weapon" else []

        def make(picks: Picks, word: str = word) -> Command:
            return stations.CrewSpend(roll.who, word, picks.one("weapon"))

        choices = [named("weapon", "Which?", armed)] if armed else []
        yield Offer(f"crew {word}", label, "spend", make, choices, gm_only=price[0] in "hd")


def seats(state: State, who: Combatant) -> Iterator[Offer]:
    """Getting in and out. Outside their turn it is the GM's word, and no maneuver."""
    if who.traits.is_vehicle:
        return

    def make(picks: Picks) -> Command:
        seat = picks.one("seat").split()
        return crew.Board(who=who.name, vehicle=picks.one("vehicle"), pilot="pilot" in seat, exposed="exposed" in seat)

    vehicles = [each for each in state.combatants.values() if each.traits.is_vehicle and each.present]
    vehicles.sort(key=lambda each: each.side != who.side)
    has_a_pilot = bool(vehicles and vehicles[0].side == who.side and vehicles[0].craft.pilot)
    likeliest_seats = sorted(_SEATS, key=lambda seat: has_a_pilot and "pilot" in seat.value)
    choices = named("vehicle", "Which?", [each.name for each in vehicles]), Choice("seat", "Seat", likeliest_seats)
    yield maneuver("board", "change seats" if who.aboard else "board", "b", make, *choices, is_rare=bool(who.aboard))
    if who.aboard:
        yield maneuver("bail", "bail out", "o", crew.BailOut(who=who.name))


def bracing(state: State, roll: Roll) -> Iterator[Offer]:
    """Against a roll that has hit a braced vehicle."""
    found = damage.braced_hit(state)
    if found is None or found[0] != roll:
        return
    vehicle = state.combatants[found[1].target]

    def how_much(label: str, each: int) -> list[Choice]:
        amounts = range(1, min(9, vehicle.silhouette) + 1)
        return [Choice("strain", label, [Pick(str(n), f"−{each * n}", key=str(n)) for n in amounts])]

    def absorb(critical_on: str, picks: Picks) -> Command:
        return damage.Absorb(int(picks.one("strain")), critical_on)

    yield Offer("absorb", f"{vehicle.name} braces", "reaction", partial(absorb, ""), how_much("Off the hit", 1), "y")
    if any(offer.word == "crit" for offer in spends.affordable(state, roll)):
        make, choices = partial(absorb, vehicle.name), how_much("Off the critical", 10)
        yield Offer("absorb critical", "braces for a critical", "reaction", make, choices)


def offers(state: State, who: Combatant) -> Iterator[Offer]:
    if who.traits.is_vehicle:
        return
    vehicle = state.combatants.get(who.aboard)
    if has_a_maneuver(state, who):
        found = [*(_maneuvers(state, who, vehicle) if vehicle else ()), *seats(state, who)]
        yield from (as_a_maneuver(state, who, as_the_setting_has_it(state, offer)) for offer in found)
    if vehicle is None:
        near = distances.engaged_with(state, who) if state.active == who.name else []
        yield from [repairs(who, each) for each in near if each.traits.is_vehicle and each.side == who.side][:1]
        return
    if roll := rolls.open_roll(state, who.name):
        yield from crew_spends(state, roll)
    if state.active == who.name:
        yield from (*forced_moves(state, who), *checks(state, who), as_the_setting_has_it(state, repairs(who, vehicle)))
    if vehicle.craft.pilot == who.name and (hit := damage.braced_hit(state)) and hit[1].target == vehicle.name:
        yield from bracing(state, hit[0])
