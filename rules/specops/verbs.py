"""The script words of Spec Ops."""

import re
from functools import partial

from msgspec.structs import replace

from rules import limits
from rules.draft import Command
from rules.names import valid_name, whole
from rules.plain import PlainRoll
from rules.refusal import Refusal
from rules.roster import Add
from rules.specops import ammunition, attack, explosives, grid, harm, movement, power, report, sheets, turns
from rules.specops.model import CLASSES, COVERS, MAGAZINES, TRAITS, TURNS_TO_LIVE, Dash, Effect, State
from rules.stock import copies, from_library
from rules.words import Verbs, Words

Line = Words[State]
verb = Verbs()


def _tile(words: Line, text: str | None = None) -> str:
    return grid.name_of(grid.on_map(words.state.map, words.text("tile") if text is None else text))


def _extra(words: Line) -> int:
    return words.number("dice", -limits.DICE, limits.DICE) if re.match(r"[+-][0-9]", words.peek()) else 0


@verb('map FILE · map "ROW/ROW/..." · map 20x12', "Load a map, type one in, or set its size.")
def _map(words: Line) -> Command:
    text = words.rest()
    if not text:
        raise Refusal("The map is missing: a file, its rows with / between them, or a size such as 20x12.")
    if size := re.fullmatch(r"(?i)([0-9]{1,9}) ?x ?([0-9]{1,9})", text):
        return movement.SetMap(grid.resized(words.state.map, int(size[1]), int(size[2])))
    is_rows = 4 * len(re.findall("[.,hF#/]", text)) >= 3 * len(text) and not re.search(
        r"[a-z]{2}\b", text.replace("h", ".")
    )
    return movement.SetMap(grid.read_map(text.replace("/", "\n") if is_rows else words.shelf.read(text)))


@verb("paint TILE[:TILE] outdoors|indoors|half|full|wall", "Change a tile or a rectangle, at any time.")
def _paint(words: Line) -> Command:
    corners = [grid.on_map(words.state.map, name) for name in words.text("tile").split(":", 1)]
    return movement.Paint(corners[0], corners[-1], grid.TERRAIN[words.choice(grid.TERRAIN, "terrain")])


verb.add(
    "place WHO TILE",
    "Put someone on a tile. It is not a move.",
    lambda words: movement.Place(words.who(), _tile(words)),
)


@verb(
    'add soldier|heavy|support NAME side=squad|enemy [at=C4 might= agility= wisdom= life= pp=] · add "IN THE LIBRARY"',
    "Bring in a new soldier, or one from the library. count= makes numbered copies, on the tiles around at=.",
)
def _add(words: Line) -> Command:
    words.expect(CLASSES)
    if words.peek().lower() in CLASSES and not words.plain[0].quoted:
        kind = words.text("class")
        soldier = sheets.created(words.name(), {"kind": kind} | words.given(sheets.OPTIONS))
    else:
        soldier = sheets.edited(from_library(words), words.given(sheets.OPTIONS))
    first, *others = copies(words, soldier, words.option("count"))
    if first.at:
        movement.require_room(words.state, "", first.at)
    free = map(grid.name_of, movement.reach(words.state, first)[1:]) if first.at else iter(())
    return Add((first, *(replace(other, at=next(free, "")) for other in others)))


verb.add(
    "edit WHO KEY=VALUE...",
    "Correct any value: those of `add`, and life_now, pp_now, primary, sidearm, launcher, cover and state.",
    lambda words: sheets.Edit(words.who(), words.given(sheets.OPTIONS + sheets.CURRENT)),
)
verb.add(
    "init WHO [=N]",
    "With initiative=agility, roll or type a place.",
    lambda words: turns.Initiative(words.who(), words.result()),
)
verb.add("start", "Begin round 1, with full magazines.", lambda words: turns.Start())
verb.add("turn WHO", "Begin someone's turn.", lambda words: turns.TakeTurn(words.who()))
verb.add("next", "End the turn.", lambda words: turns.Next())


@verb("move TILE · move [cover=none|half|full]", "The turn's move. Off the map, say what cover it ends in.")
def _move(words: Line) -> Command:
    who = words.by()
    if words.plain or words.state.combatants[who].at:
        return movement.Move(Dash(who, _tile(words)))
    return movement.Move(Dash(who, cover=words.setting("cover", COVERS) or "none"))


def _shoot(words: Line, suppress: bool) -> Command:
    return attack.Attack(
        who=words.by(),
        target=words.who(),
        weapon=words.choice(attack.WEAPONS, "weapon") if words.take("with") else "primary",
        suppress=suppress,
        flanked=words.take("flanked"),
        cover=words.setting("cover", COVERS),
        range=words.setting("range", ("close", "long")),
        extra=_extra(words),
        result=words.result(),
    )


verb.add(
    "attack WHO [with sidearm|melee] [flanked] [cover=none|half|full|smoke] [range=close|long] [+DICE] [=N]",
    "Shoot. The map gives trait, cover and flanking, unless they are stated. =2mk is two stars, a moon and a skull.",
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
    lambda words: ammunition.Reload(words.by(), words.maybe(MAGAZINES, "weapon")),
)


def _use(words: Line, who: str, what: str) -> explosives.Use:
    """At a tile, or at someone's tile; off the map, at all who are named."""
    tile, state = "", words.state
    targets: tuple[str, ...] = ()
    if state.map and grid.is_tile(words.peek()):
        tile = _tile(words)
    elif what != "C4" or words.peek()[:1] not in ("", "+", "-"):
        if state.map and not words.plain:
            raise Refusal("The tile is missing.")
        targets = words.several()
        if len(targets) == 1 and what != "C4" and state.combatants[targets[0]].at:
            tile, targets = state.combatants[targets[0]].at, ()
    return explosives.Use(who=who, what=what, tile=tile, targets=targets, extra=_extra(words), result=words.result())


verb.add(
    "throw frag|flashbang|smoke TILE|WHO [and WHO]... [=N]",
    "Throw at a tile. Off the map, name those whom it catches.",
    lambda words: _use(words, words.by(), words.choice(explosives.THROWN, "grenade")),
)


@verb("launch TILE|WHO [and WHO]... [=N]", "Fire the Heavy's rocket or the Support's grenade launcher.")
def _launch(words: Line) -> Command:
    who = words.by()
    return _use(words, who, explosives.launcher_of(words.state.combatants[who]))


verb.add(
    "plant TILE",
    "Place C4 on a neighbouring tile.",
    lambda words: explosives.Plant(words.by(), _tile(words) if words.state.map else ""),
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


@verb("pp star|reload [WEAPON]|run|other TEXT|restore [WHO]", "Spend a power point, or give them back.")
def _power(words: Line) -> Command:
    match words.choice(("star", "reload", "run", "other", "restore"), "use of a PP"):
        case "star":
            return power.AddStar()
        case "reload":
            return power.QuickReload(words.by(), words.maybe(MAGAZINES, "weapon"))
        case "run":
            return power.Run(words.by())
        case "other":
            return power.SpendOther(words.by(), words.rest())
    squad = tuple(name for name, soldier in words.state.combatants.items() if soldier.side == "squad")
    return power.Restore(words.several() if words.plain else squad)


@verb("check might|agility|wisdom [free] [by=WHO] [+DICE] [=N]", "Roll a trait for anything else.")
def _check(words: Line) -> Command:
    who, trait, free = words.by(), words.choice(TRAITS, "trait"), words.take("free")
    return power.Check(who=who, trait=trait, free=free, extra=_extra(words), result=words.result())


@verb("roll DICE|d100|2d10+3 [=N]", "Roll that many action dice, or plain ones, into the log.")
def _roll(words: Line) -> Command:
    result, text = words.result(), words.rest()
    return power.LooseRoll(whole(text, "dice", 0, limits.DICE), result) if text.isdigit() else PlainRoll(text, result)


verb.add(
    "damage WHO [and WHO]... N",
    "A hit on anyone at any time, read by its tier.",
    lambda words: harm.Damage(words.several(), words.number("damage")),
)
verb.add(
    "life WHO +N|-N",
    "Give or take Life, with no tier.",
    lambda words: harm.AdjustLife(words.several(), words.signed("Life")),
)
verb.add("fatal WHO", "Make a wound fatal.", lambda words: harm.Fatal(words.who()))
verb.add(
    "unaware WHO [and WHO]...",
    "Mark someone as open to surprise, until they are attacked.",
    lambda words: harm.Inflict(words.several(), Effect(attack.UNAWARE)),
)


def _condition(words: Line, stops_bleeding: bool) -> Command:
    who, name = words.several(), valid_name(words.name().lower())
    length = words.amount("turns", 0, 0, 99) or TURNS_TO_LIVE * (name == harm.BLEEDING)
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
def _clear(words: Line) -> Command:
    who = words.who()
    name = words.choice(report.conditions(words.state.combatants[who]), f"condition on {who} called")
    return (
        attack.Stop(who) if name == "suppressing" and words.state.combatants[who].suppressing else harm.Clear(who, name)
    )
