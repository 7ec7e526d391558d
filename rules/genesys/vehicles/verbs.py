"""The script words of vehicles."""

from functools import partial

from msgspec.structs import asdict

from rules.core.draft import Command
from rules.core.verbs import Verbs
from rules.genesys.combat import verbs as combat
from rules.genesys.model import zones
from rules.genesys.model.setting import STANDARD
from rules.genesys.model.state import Combatant, State, Words
from rules.genesys.turn import verbs as turn
from rules.genesys.turn.line_parts import read_difficulty, read_extras, read_maneuver
from rules.genesys.vehicles import actions, chase, crew, damage, maneuvers, moves, stations

verb = Verbs[State, Combatant]()
_HELP = STANDARD.vehicles.words


def _vehicle(words: Words) -> str:
    return words.choice((name for name, who in words.state.combatants.items() if who.traits.is_vehicle), "vehicle")


def _vehicles(words: Words) -> tuple[str, ...]:
    names = [_vehicle(words)]
    while words.take("and"):
        names.append(_vehicle(words))
    return tuple(dict.fromkeys(names))


@verb(
    "board WHO VEHICLE [pilot] [exposed]",
    "Get in, or change seats. In their own turn it is a maneuver. Someone who is exposed can be hit there.",
)
def _board(words: Words) -> Command:
    who, vehicle, exposed = words.who(), _vehicle(words), words.take("exposed")
    pilot, pay = words.take("pilot"), words.setting("pay", ("action", "strain"))
    return crew.Board(who=who, vehicle=vehicle, pilot=pilot, exposed=exposed or words.take("exposed"), pay=pay)


@verb("bail [WHO]", "Get out of a vehicle. In their own turn it is a maneuver.")
def _bail(words: Words) -> Command:
    who = words.maybe(words.state.combatants, "combatant") or words.by()
    return crew.BailOut(who=who, pay=words.setting("pay", ("action", "strain")))


def _speed(words: Words, sign: int) -> Command:
    return maneuvers.ChangeSpeed(
        by=sign * (words.number("change of speed", 1, 20) if words.plain else 1), **read_maneuver(words)
    )


verb.add("accelerate [N]", _HELP["accelerate"], partial(_speed, sign=1))
verb.add("decelerate [N]", _HELP["decelerate"], partial(_speed, sign=-1))
verb.add("evade", _HELP["evade"], lambda words: maneuvers.Evade(**read_maneuver(words)))


@verb("brace · brace N [crit VEHICLE]", _HELP["brace"])
def _brace(words: Words) -> Command:
    if not words.plain:
        return maneuvers.Brace(**read_maneuver(words))
    return damage.Absorb(words.number("system strain", 1, 10), _vehicle(words) if words.take("crit") else "")


verb.add("punch", _HELP["punch"], lambda words: maneuvers.Punch(**read_maneuver(words)))
verb.add("stay", _HELP["stay"], lambda words: maneuvers.StayOnTarget(**read_maneuver(words)))


@verb("angle ZONE ZONE", _HELP["angle"])
def _angle(words: Words) -> Command:
    paid = read_maneuver(words)
    sides = zones.names(words.state.setting, maneuvers.vehicle_of(words.state, paid["who"]))
    return maneuvers.AngleShields(source=words.choice(sides, "zone"), to=words.choice(sides, "zone"), **paid)


def _course(words: Words) -> tuple[int, tuple[str, ...]]:
    """Away may name several, or nobody for every enemy vehicle."""
    if words.choice(["closer", "away"], "direction") == "closer":
        return -1, (words.who(),)
    words.expect(words.state.combatants)
    return 1, words.several() if words.plain else ()


@verb("travel closer WHO · travel away [WHO [and WHO]...]", _HELP["travel"])
def _travel(words: Words) -> Command:
    direction, others = _course(words)
    return moves.Travel(others=others, direction=direction, who=words.by())


def _is_aboard(words: Words) -> bool:
    mover = words.options.get("by")
    who = words.state.combatants.get(words.named(mover) if mover else words.state.active or "")
    return bool(who and who.aboard)


def _move(words: Words) -> Command:
    """For someone who is aboard, it moves the vehicle."""
    if not _is_aboard(words):
        return turn.verb.by_word["move"].read(words)
    direction, others = _course(words)
    return moves.Steer(others=others, direction=direction, **read_maneuver(words))


def _dismount(words: Words) -> Command:
    is_aboard = _is_aboard(words)
    return crew.BailOut(**read_maneuver(words)) if is_aboard else turn.verb.by_word["dismount"].read(words)


for _word, _read in (("move", _move), ("dismount", _dismount)):
    verb.add(turn.verb.by_word[_word].usage, turn.verb.by_word[_word].help, _read)


@verb("chase QUARRY PURSUER [and PURSUER]... [DIFFICULTY] [=R/R/...]", _HELP["chase"])
def _chase(words: Words) -> Command:
    quarry, *pursuers = (words.state.combatants[name].aboard or name for name in (words.who(), *words.several()))
    is_stated = bool(words.plain) and words.peek()[:1] not in "+-^~<" and words.peek() != "secret"
    difficulty = read_difficulty(words) if is_stated else 0
    return chase.ChaseRound(quarry=quarry, pursuers=tuple(pursuers), difficulty=difficulty, extras=read_extras(words))


def _spend(words: Words, action: str) -> Command | None:
    """The word after the action's own, where it spends on that action's open roll."""
    wanted = [word for word, spend in stations.SPENDS.items() if spend[0] == action]
    word = words.peek().lower()
    if word not in wanted or word in map(str.lower, words.state.combatants):
        return None
    words.take(word)
    return stations.CrewSpend(words.by(), word, words.rest())


@verb("scan VEHICLE [=R] · scan damage", _HELP["scan"])
def _scan(words: Words) -> Command:
    return _spend(words, "scan") or stations.Scan(targets=(_vehicle(words),), who=words.by(), extras=read_extras(words))


@verb("hack VEHICLE [zone=ZONE] [=R] · hack strain · hack weapon [NAME]", _HELP["hack"])
def _hack(words: Words) -> Command:
    if spend := _spend(words, "hack"):
        return spend
    target = _vehicle(words)
    zone = words.setting("zone", zones.names(words.state.setting, words.state.combatants[target]))
    return stations.Hack(targets=(target,), zone=zone, who=words.by(), extras=read_extras(words))


verb.add(
    "jam VEHICLE [and VEHICLE]... [=R]",
    _HELP["jam"],
    lambda words: stations.Jam(targets=_vehicles(words), who=words.by(), extras=read_extras(words)),
)


@verb("barrage [VEHICLE] with WEAPON [=R] · barrage adds|grazes|hits", _HELP["barrage"])
def _barrage(words: Words) -> Command:
    if spend := _spend(words, "barrage"):
        return spend
    if not words.take("with"):
        return stations.ConcentratedBarrage(**asdict(combat.verb.by_word["attack"].read(words)))
    who = words.by()
    weapon = words.choice((each.name for each in maneuvers.vehicle_of(words.state, who).weapons), "weapon")
    return stations.BlanketBarrage(who=who, weapon=weapon, extras=read_extras(words))


def _action(words: Words, kind: type[actions.CrewAction]) -> Command:
    return kind(who=words.by(), extras=read_extras(words))


for _kind in (*actions.PLAIN_CHECKS, stations.Spoof):
    verb.add(f"{_kind.WORD} [=R]", _HELP[_kind.WORD], partial(_action, kind=_kind))

verb.add(
    "outfly VEHICLE [=R]",
    _HELP["outfly"],
    lambda words: actions.Outfly(target=_vehicle(words), who=words.by(), extras=read_extras(words)),
)


@verb("repair VEHICLE hull [manual]|system|emergency|HIT|PART [by=WHO] [=R]", _HELP["repair"])
def _repair(words: Words) -> Command:
    state, name = words.state, _vehicle(words)
    hits = {hit.name: hit for hit in reversed(state.combatants[name].injuries)}
    what = words.choice(
        ["hull", "system", "emergency", *hits, *actions.broken_parts(state.combatants[name])], "thing to repair"
    )
    manual, who = what == "hull" and words.take("manual"), words.by()
    return actions.Repair(who=who, name=name, what=what, hit=hits.get(what), manual=manual, extras=read_extras(words))


verb.add(
    "collide VEHICLE [and VEHICLE] glancing|head-on [=D100/D100]",
    _HELP["collide"],
    lambda words: damage.Collide(
        _vehicles(words), words.choice(damage.WAYS_TO_COLLIDE, "kind of collision"), words.result()
    ),
)
verb.add(
    "terrain VEHICLE [and VEHICLE]... 0|1|2|3",
    _HELP["terrain"],
    lambda words: maneuvers.SetTerrain(_vehicles(words), words.number("setback", 0, 3)),
)
