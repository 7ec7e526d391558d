"""The script words of vehicles."""

from functools import partial

from rules.core.draft import Command
from rules.core.verbs import Verbs
from rules.genesys.model.setting import STANDARD
from rules.genesys.model.state import Combatant, State, Words
from rules.genesys.turn import verbs as turn
from rules.genesys.turn.maneuvers import Maneuver, Move
from rules.genesys.turn.reading import read_extras, read_maneuver
from rules.genesys.vehicles import actions, crew, damage, piloting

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
    return piloting.ChangeSpeed(
        by=sign * (words.number("change of speed", 1, 20) if words.plain else 1), **read_maneuver(words)
    )


verb.add("accelerate [N]", _HELP["accelerate"], partial(_speed, sign=1))
verb.add("decelerate [N]", _HELP["decelerate"], partial(_speed, sign=-1))
verb.add("evade", _HELP["evade"], lambda words: piloting.Evade(**read_maneuver(words)))


@verb("brace · brace N [crit VEHICLE]", _HELP["brace"])
def _brace(words: Words) -> Command:
    if not words.plain:
        return piloting.Brace(**read_maneuver(words))
    return damage.Absorb(words.number("system strain", 1, 10), _vehicle(words) if words.take("crit") else "")


@verb("travel closer|away WHO", _HELP["travel"])
def _travel(words: Words) -> Command:
    direction = -1 if words.choice(["closer", "away"], "direction") == "closer" else 1
    return piloting.Travel(other=words.who(), direction=direction, who=words.by())


def _in_a_vehicle(words: Words, word: str) -> Command:
    """For someone who is aboard, `move` moves the vehicle and `dismount` leaves it."""
    command = turn.verb.by_word[word].read(words)
    if not isinstance(command, Maneuver) or not words.state.combatants[command.who].aboard:
        return command
    if isinstance(command, Move):
        return piloting.Steer(who=command.who, pay=command.pay, other=command.other, direction=command.direction)
    return crew.BailOut(who=command.who, pay=command.pay)


for _word in ("move", "dismount"):
    verb.add(turn.verb.by_word[_word].usage, turn.verb.by_word[_word].help, partial(_in_a_vehicle, word=_word))


def _action(words: Words, kind: type[actions.CrewAction]) -> Command:
    return kind(who=words.by(), extras=read_extras(words))


for _kind in actions.PLAIN_CHECKS:
    verb.add(f"{_kind.WORD} [=R]", _HELP[_kind.WORD], partial(_action, kind=_kind))

verb.add(
    "outfly VEHICLE [=R]",
    _HELP["outfly"],
    lambda words: actions.Outfly(target=_vehicle(words), who=words.by(), extras=read_extras(words)),
)


@verb("repair VEHICLE hull|system|HIT [by=WHO] [=R]", _HELP["repair"])
def _repair(words: Words) -> Command:
    state, name = words.state, _vehicle(words)
    hits = {hit.name: hit for hit in reversed(state.combatants[name].injuries)}
    what = words.choice(["hull", "system", *hits], "thing to repair")
    return actions.Repair(who=words.by(), name=name, what=what, hit=hits.get(what), extras=read_extras(words))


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
    lambda words: piloting.SetTerrain(_vehicles(words), words.number("setback", 0, 3)),
)
