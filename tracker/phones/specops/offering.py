"""What a player can do in a Spec Ops fight, from their phone, and with which dice."""

from collections.abc import Callable, Iterator
from functools import partial

from rules.core.game import Game
from rules.core.names import listed
from rules.core.refusal import Refusal
from rules.core.words import BareShelf
from rules.specops.combat import attack, explosives, harm, power
from rules.specops.field import fog, grid, paths
from rules.specops.field.cover import in_words, sides_covered
from rules.specops.model import Soldier, State
from rules.specops.turn import dice, order, terrain
from tracker.fight.language import parse
from tracker.phones.deeds import Deed, Field, Option, Picked, Pool, Sides, names, naming

_ACTION, _MOVE, _PP = "Action", "Move", "For 1 PP"


def _at_a_tile(verb: str, tail: str, picked: Picked) -> str:
    return f"{verb} {picked.one('tile')}{tail}"


def _moves(state: State, who: Soldier) -> Iterator[Deed]:
    def tiles(moves: int) -> list[Field]:
        found = sorted(paths.reach(state, who, moves))
        covered = [bool(sides_covered(state.map, tile, state.house.corners)) for tile in found]
        options = [Option(grid.name_of(t), note="by cover" if c else "") for t, c in zip(found, covered, strict=True)]
        return [Field("tile", "Tile", options, "tile")]

    stop = " stop" if fog.is_foggy(state) else ""
    if state.turn.moves and (fields := tiles(state.turn.moves))[0].options:
        yield Deed("move", "Move", partial(_at_a_tile, "move", stop), fields, group=_MOVE)
    if who.pp and not state.turn.ran and (fields := tiles(state.turn.moves + 1))[0].options:
        yield Deed("run", "Run", partial(_at_a_tile, "pp run", stop), fields, "1 PP", _MOVE)
    for door in () if state.turn.door else terrain.doors_beside(state, who):
        word = "open" if grid.terrain(state.map, grid.tile_of(door)) == grid.DOOR else "close"
        yield Deed(f"{word} {door}", f"{word.title()} the door at {door}", f"{word} {door}", group=_MOVE)


def _shots(state: State, who: Soldier, enemies: list[Soldier]) -> Iterator[Deed]:
    targets = [enemy for enemy in enemies if attack.in_sight(state, who, enemy)]
    plans = {each.name: attack.Attack(who=who.name, target=each.name).plan(state) for each in targets}

    def target(among: list[Soldier]) -> Field:
        return Field("target", "Target", names(among, lambda e: f"{in_words(plans[e.name].cover)}, {e.veiled}"))

    guns = [
        Option(slot, who.gun(slot).name, f"{who.ammo(slot)} left") for slot in ("primary", "sidearm") if who.ammo(slot)
    ]
    if any(each.at and paths.beside(who, each) for each in targets):
        guns.append(Option("melee"))
    if targets and guns:
        fields = [target(targets), Field("weapon", "Weapon", guns)]
        yield Deed("attack", "Attack", _shot, fields, group=_ACTION, rolls=True)
    gun = who.gun("primary")
    covered = [each for each in targets if plans[each.name].cover.kind != "none"]
    if covered and 0 < gun.suppress <= who.ammo("primary"):
        yield Deed("suppress", "Suppress", naming("suppress"), [target(covered)], group=_ACTION, rolls=True)


def _shot(picked: Picked) -> str:
    return f"attack {picked.who('target')} with {picked.one('weapon')}"


def _throws(state: State, who: Soldier, enemies: list[Soldier]) -> Iterator[Deed]:
    """At someone's tile. Any other is the GM's to enter."""
    friends = [each for each in state.combatants.values() if each.side == who.side and each.fighting]
    for what in (*explosives.THROWN, *([who.kit.launcher] if who.kit.launcher else ())):
        uses = [
            (explosives.Use(who=who.name, what=what, tile=each.at), each)
            for each in (friends if what == "smoke" else enemies)
            if each.at and who.at
        ]
        options = [
            Option(use.tile, f"{each.name} at {use.tile}", f"catches {listed([c.name for c in area.caught], 'and')}")
            for use, each in uses
            if not (area := use.area(state)).problems
        ]
        if options:
            verb, label = (
                (f"throw {what}", f"Throw {what}") if what in explosives.THROWN else ("launch", f"Fire {what}")
            )
            fields = [Field("tile", "At", options)]
            yield Deed(what, label, partial(_at_a_tile, verb, ""), fields, group=_ACTION, rolls=True)


def _care(state: State, who: Soldier) -> Iterator[Deed]:
    near = [c for c in state.combatants.values() if c.side == who.side and c.present and paths.beside(who, c)]
    if bleeding := [each for each in near if each is not who and each.effect(harm.BLEEDING)]:
        yield Deed(
            "stabilize", "Stabilize", naming("stabilize"), [Field("target", "Whom", names(bleeding))], group=_ACTION
        )
    hurt = [each for each in near if each.life < each.most_life]
    if hurt and who.kit.first_aid and who.pp:
        yield Deed("aid", "First aid", naming("aid"), [Field("target", "Whom", names(hurt))], "1 PP", _ACTION, True)


def deeds(sides: Sides[State, Soldier]) -> Iterator[Deed]:
    state, who = sides.seen, sides.who

    def theirs(words: str) -> Callable[[Picked], str]:
        return lambda picked: words + picked.name(who.name)

    if who.pp and any(each.name == sides.real_name for each in power.can_save(sides.real)):
        yield Deed("kevlar", "Kevlar save", theirs("kevlar "), group=_PP, rolls=True)
    if who.pp and any(roll.who == who.name for roll in dice.open_rolls(state)):
        yield Deed("star", "Add a star", theirs("pp star by="), group=_PP)
    if not state.round and state.house.initiative == "agility":
        if sides.real.combatants[sides.real_name].initiative is None:
            yield Deed("init", "Initiative", theirs("init "), rolls=True)
    if who in order.candidates(state):
        yield Deed("turn", "Take my turn", theirs("turn "))
    if state.active != who.name:
        return
    used = [
        Field("weapon", "Weapon", [Option(slot, who.gun(slot).name) for slot in who.weapons if who.fired.get(slot)])
    ]
    if who.fighting and who.at and state.map:
        yield from _moves(state, who)
    if who.fighting and state.turn.action:
        enemies = [c for c in state.combatants.values() if c.side != who.side and c.fighting and fog.is_seen(state, c)]
        yield from (*_shots(state, who, enemies), *_throws(state, who, enemies), *_care(state, who))
        if used[0].options and not state.turn.moved:
            yield Deed("reload", "Reload", lambda p: f"reload {p.one('weapon')}", used, "the whole turn", _ACTION)
    if who.fighting and who.pp and used[0].options:
        yield Deed("quick reload", "Quick reload", lambda p: f"pp reload {p.one('weapon')}", used, group=_PP)
    yield Deed("next", "End my turn", "next")


def pool(game: Game[State, Soldier], state: State, line: str) -> Pool | None:
    command, chance = parse(line, game, state, BareShelf()), ""
    if isinstance(command, attack.Attack):
        plan = command.plan(state)
        parts = plan.parts
        chance = "" if command.suppress else f"{float(1 - attack.damage_chances(state, plan)[0]):.0%} to hurt"
    elif isinstance(command, explosives.Use | power.Aid | power.Kevlar | order.Initiative):
        traits: dict[type, str] = {power.Kevlar: "might", order.Initiative: "agility"}
        parts = dice.trait_parts(state, state.combatants[command.who], traits.get(type(command), "wisdom"))
    else:
        return None
    count = dice.pool(parts, state.house)
    chance = chance or f"{float(1 - dice.star_chances(count, state.house)[0]):.0%} for a star"
    return Pool("d" * count, [(f"{part.dice:+d}", part.source) for part in parts], chance)


def result(pool_: str, tapped: str) -> str:
    """A letter for each face: s for a star, m for a moon and k for a skull."""
    if set(tapped) - set("smk") or len(tapped) > len(pool_):
        raise Refusal("These dice cannot show that. Count again.")
    return f"{tapped.count('s')}{'m' * tapped.count('m')}{'k' * tapped.count('k')}"
