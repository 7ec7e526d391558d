"""The script words of shooting, explosives, power points and harm."""

from functools import partial

from rules.core import limits
from rules.core.draft import Command
from rules.core.names import valid_name, whole
from rules.core.plain import PlainRoll
from rules.core.refusal import Refusal
from rules.core.verbs import Verbs
from rules.specops.combat import alarm, ammunition, attack, blows, explosives, harm, power
from rules.specops.combat.cover_fire import FireAtCover
from rules.specops.field import grid, paths
from rules.specops.model import COVERS, SLOTS, TRAITS, TURNS_TO_LIVE, UNAWARE, Dash, Effect, Soldier, State, Words
from rules.specops.turn.movement import Move
from rules.specops.turn.verbs import read_extra, read_tile

verb = Verbs[State, Soldier]()


def _weapon(words: Words) -> str:
    return words.choice(attack.WEAPONS, "weapon") if words.take("with") else "primary"


def _names_a_tile(words: Words) -> bool:
    """A soldier who is called K9 comes before the tile."""
    names = map(str.lower, words.state.combatants)
    return bool(words.state.map) and grid.is_tile(words.peek()) and words.peek().lower() not in names


def _shoot(words: Words, suppress: bool) -> Command:
    who = words.by()
    tile = read_tile(words) if _names_a_tile(words) else ""
    there = paths.occupant(words.state, tile) if tile else None
    if tile and there is None and not suppress:
        weapon = _weapon(words)
        return FireAtCover(who=who, tile=tile, weapon=weapon, extra=read_extra(words), result=words.result())
    if tile and there is None:
        raise Refusal(f"There is nobody to suppress at {tile}.")
    return attack.Attack(
        who=who,
        target=there.name if there else words.who(),
        weapon=_weapon(words),
        suppress=suppress,
        flanked=words.take("flanked"),
        cover=words.setting("cover", COVERS),
        range=words.setting("range", ("close", "long")),
        extra=read_extra(words),
        result=words.result(),
    )


verb.add(
    "attack WHO|TILE [with sidearm|melee] [flanked] [cover=none|half|full|smoke] [range=close|long] [+DICE] [=N]",
    "Shoot someone, or wear half cover away. The map gives trait, cover and flanking, unless they are stated. "
    "=2mk is two stars, a moon and a skull.",
    partial(_shoot, suppress=False),
)
verb.add("suppress WHO [cover=] [range=] [+DICE] [=N]", "Pin a target that has cover.", partial(_shoot, suppress=True))
verb.add(
    "stop [WHO]",
    "Stop suppressing. It costs nothing.",
    lambda words: attack.Stop(words.who() if words.plain else words.actor()),
)
verb.add(
    "reaction [hold] [=N]",
    "Take the free shot at a pinned soldier who moves, or hold fire.",
    lambda words: attack.Reaction(words.result(), words.take("hold")),
)
verb.add(
    "reload [primary|sidearm|launcher]",
    "Reload one weapon. It takes the whole turn.",
    lambda words: ammunition.Reload(words.by(), words.maybe(SLOTS, "weapon")),
)


def _use(words: Words, who: str, what: str) -> explosives.Use:
    """At a tile, or at someone's tile; off the map, at all who are named."""
    tile, state = "", words.state
    targets: tuple[str, ...] = ()
    if state.map and grid.is_tile(words.peek()):
        tile = read_tile(words)
    elif what != "C4" or words.peek()[:1] not in ("", "+", "-"):
        if state.map and not words.plain:
            raise Refusal("The tile is missing.")
        targets = words.several()
        if len(targets) == 1 and what != "C4" and state.combatants[targets[0]].at:
            tile, targets = state.combatants[targets[0]].at, ()
    return explosives.Use(
        who=who, what=what, tile=tile, targets=targets, extra=read_extra(words), result=words.result()
    )


verb.add(
    "throw frag|flashbang|smoke TILE|WHO [and WHO]... [=N]",
    "Throw at a tile. Off the map, name those whom it catches.",
    lambda words: _use(words, words.by(), words.choice(explosives.THROWN, "grenade")),
)


@verb("launch TILE|WHO [and WHO]... [=N]", "Fire the Heavy's rocket or the Support's grenade launcher.")
def _launch(words: Words) -> Command:
    who = words.by()
    return _use(words, who, explosives.launcher_of(words.state.combatants[who]))


verb.add(
    "plant TILE",
    "Place C4 on a neighbouring tile. On a wall or a door it is a breach.",
    lambda words: explosives.Plant(words.by(), read_tile(words) if words.state.map else ""),
)
verb.add(
    "detonate [TILE|WHO [and WHO]...] [=N]",
    "Set off C4.",
    lambda words: explosives.Detonate(_use(words, words.by(), "C4")),
)
verb.add("stabilize WHO", "Stop a neighbour's bleeding.", lambda words: power.Stabilize(words.by(), words.who()))
verb.add(
    "aid WHO [=N]", "A Support's first aid, for 1 PP.", lambda words: power.Aid(words.by(), words.who(), words.result())
)
verb.add(
    "kevlar WHO [=N]",
    "Save against the hit just taken, for 1 PP.",
    lambda words: power.Kevlar(words.who(), words.result()),
)


@verb(
    "pp star [by=WHO]|reload [WEAPON]|run [TILE]|other TEXT|restore [WHO]",
    "Spend a power point, or give them back. A run with a tile goes there at once, with all its moves.",
)
def _power(words: Words) -> Command:
    match words.choice(("star", "reload", "run", "other", "restore"), "use of a PP"):
        case "star":
            named = words.option("by")
            return power.AddStar(words.named(named) if named else "")
        case "reload":
            return power.QuickReload(words.by(), words.maybe(SLOTS, "weapon"))
        case "run":
            who = words.by()
            return power.Run(who, Move(Dash(who, read_tile(words)), words.take("stop")) if words.plain else None)
        case "other":
            return power.SpendOther(words.by(), words.rest())
    squad = tuple(name for name, soldier in words.state.combatants.items() if soldier.side == "squad")
    return power.Restore(words.several() if words.plain else squad)


@verb("restore [WHO [and WHO]...]", "Between missions: all Life and PP come back to the living of the squad.")
def _restore(words: Words) -> Command:
    return power.RestoreSquad(words.several() if words.plain else ())


@verb("check might|agility|wisdom [free] [by=WHO] [+DICE] [=N]", "Roll a trait for anything else.")
def _check(words: Words) -> Command:
    who, trait, free = words.by(), words.choice(TRAITS, "trait"), words.take("free")
    return power.Check(who=who, trait=trait, free=free, extra=read_extra(words), result=words.result())


@verb("roll DICE|d100|2d10+3 [=N]", "Roll that many action dice, or plain ones, into the log.")
def _roll(words: Words) -> Command:
    result, text = words.result(), words.rest()
    return power.LooseRoll(whole(text, "dice", 0, limits.DICE), result) if text.isdigit() else PlainRoll(text, result)


verb.add(
    "damage WHO [and WHO]... N",
    "A hit on anyone at any time, read by its tier.",
    lambda words: blows.Damage(words.several(), words.number("damage")),
)
verb.add(
    "life WHO +N|-N",
    "Give or take Life, with no tier.",
    lambda words: harm.AdjustLife(words.several(), words.signed("Life")),
)
verb.add("fatal WHO", "Make a wound fatal.", lambda words: harm.Fatal(words.who()))
verb.add(
    "unaware WHO [and WHO]...",
    "Mark someone as open to surprise, until they are attacked, are caught in a blast, or attack.",
    lambda words: harm.Inflict(words.several(), Effect(UNAWARE)),
)


@verb("wake WHO [and WHO]...|all", "Raise the alarm: they are no longer unaware.")
def _wake(words: Words) -> Command:
    if "all" not in map(str.lower, words.state.combatants) and words.take("all"):
        return alarm.Wake(tuple(who.name for who in alarm.unaware(words.state)))
    return alarm.Wake(words.several())


def _condition(words: Words, stops_bleeding: bool) -> Command:
    who, name = words.several(), valid_name(words.name().lower())
    length = words.amount("turns", 0, 0, 99) or (TURNS_TO_LIVE if name == harm.BLEEDING else 0)
    return harm.Inflict(who, Effect(name, words.amount("dice", 0, -10, 10), length), stops_bleeding)


verb.add(
    "status WHO TEXT [dice=-1] [turns=N]",
    "A status in your own words, in place of a grave hit's bleeding.",
    partial(_condition, stops_bleeding=True),
)
verb.add(
    "condition WHO [and WHO]... NAME [dice=-1] [turns=N]",
    "Put a condition on anyone, with dice for their rolls and a length.",
    partial(_condition, stops_bleeding=False),
)


@verb("clear WHO NAME", "Take a condition off.")
def _clear(words: Words) -> Command:
    who = words.who()
    name = words.choice(harm.conditions(words.state.combatants[who]), f"condition on {who} called")
    return (
        attack.Stop(who) if name == "suppressing" and words.state.combatants[who].suppressing else harm.Clear(who, name)
    )
