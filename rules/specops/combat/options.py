"""What combat offers: shots, explosives, reloading, care, and what a PP buys."""

from collections.abc import Iterator
from functools import partial

from rules.core.draft import Command
from rules.core.names import counted, listed
from rules.core.options import Choice, Offer, Pick, Picks, named
from rules.specops.combat import alarm, ammunition, attack, cover_fire, explosives, harm, power
from rules.specops.combat.positions import usual_weapon
from rules.specops.field import fog, grid, paths
from rules.specops.field.cover import in_words
from rules.specops.model import TRAITS, Soldier, State
from rules.specops.turn import dice, order
from rules.specops.turn.options import move_to, tiles_in_reach

_KEYS = {"frag": "f", "flashbang": "b", "smoke": "s"}


def known_enemies(state: State, who: Soldier) -> list[Soldier]:
    """Return those who are fighting, nearest first. Under fog, the squad knows only of those whom it sees."""
    enemies = [each for each in state.combatants.values() if each.side != who.side and each.fighting]
    if who.side == "squad":
        enemies = [enemy for enemy in enemies if fog.is_seen(state, enemy)]
    if who.at:
        enemies.sort(key=lambda enemy: grid.distance(grid.tile_of(who.at), grid.tile_of(enemy.at or who.at)))
    return enemies


def shots(state: State, who: Soldier) -> Iterator[Offer]:
    """Offer the attack, and then suppression."""
    targets = [enemy for enemy in known_enemies(state, who) if attack.in_sight(state, who, enemy)]
    targets.sort(key=lambda enemy: enemy.name != who.last_target)
    covers = {each.name: attack.Attack(who=who.name, target=each.name).plan(state).cover for each in targets}

    def target(among: list[Soldier]) -> Choice:
        places = {each.name: each.at and f"at {each.at}" for each in among}
        notes = {c.name: ", ".join(filter(None, [places[c.name], in_words(covers[c.name]), c.veiled])) for c in among}
        return Choice("target", "Target", [Pick(name, note=note) for name, note in notes.items()])

    def shoot(picks: Picks) -> Command:
        return attack.Attack(who=who.name, target=picks.one("target"), weapon=picks.one("weapon") or usual_weapon(who))

    def suppress(picks: Picks) -> Command:
        return attack.Attack(who=who.name, target=picks.one("target"), weapon=who.suppressing_gun.slot, suppress=True)

    loaded = [slot for slot in ("primary", "sidearm") if who.ammo(slot)]
    guns = [Pick(slot, who.gun(slot).name, f"{who.ammo(slot)} left") for slot in loaded]
    if any(each.at and paths.beside(who, each) for each in targets):
        guns.append(Pick("melee"))
    yield Offer("attack", "attack", "action", shoot, [target(targets), Choice("weapon", "Weapon", guns)], rolls=True)
    covered = [each for each in targets if covers[each.name].kind != "none"]
    yield Offer("suppress", "suppress", "action", suppress, [target(covered)], rolls=True)


def fire_at_cover(state: State, who: Soldier) -> Offer:
    def make(picks: Picks) -> Command:
        return cover_fire.FireAtCover(who=who.name, tile=picks.one("tile"), weapon=usual_weapon(who))

    tiles = [
        Pick(tile, note=f"{counted(cover_fire.stars_to_destroy(state, tile), 'star')} to destroy")
        for tile in cover_fire.half_cover_in_sight(state, who)
    ]
    text = "Every star goes into the half cover, and nobody behind it is hit."
    where = Choice("tile", "At", tiles, "tile")
    return Offer("fire at cover", "fire at half cover", "action", make, [where], "h", text, rolls=True, is_rare=True)


def _use(who: Soldier, what: str, picks: Picks) -> explosives.Use:
    targets = tuple(dict.fromkeys([*picks.all("target"), *picks.all("others")]))
    return explosives.Use(who=who.name, what=what, tile=picks.one("tile"), targets=targets)


def _where(state: State, who: Soldier, what: str, among: list[Soldier]) -> Choice:
    """Any tile in reach, and first those of these people. With no map: whom it catches."""
    if not (state.map and who.at):
        return named("target", "At", [each.name for each in among if not each.at])
    if explosives.why_not_issued(who, what):
        return Choice("tile", "At", [Pick(who.at)], "tile")
    reached = dict.fromkeys(map(grid.name_of, explosives.tiles_in_reach(state, who, what)), "")
    likeliest = {each.at: each.name for each in among if each.at in reached}
    return Choice(
        "tile", "At", [Pick(tile, note=name) for tile, name in (likeliest | reached | likeliest).items()], "tile"
    )


def explosive_offers(state: State, who: Soldier) -> Iterator[Offer]:
    enemies = known_enemies(state, who)
    friends = [each for each in state.combatants.values() if each.side == who.side and each.fighting]
    for what in (*explosives.THROWN, explosives.launcher_of(who)):
        where = _where(state, who, what, friends if what == "smoke" else enemies)
        label = f"throw {what}" if what in explosives.THROWN else f"fire {what}"
        more = [where._replace(name="others", label="It also catches", takes="any")] if where.name == "target" else []
        yield Offer(what, label, "action", partial(_use, who, what), [where, *more], _KEYS.get(what, "l"), rolls=True)
    if who.at:
        near = [grid.name_of(tile) for tile in grid.around(state.map, grid.tile_of(who.at), 1, 1)]
        tiles = named("tile", "Tile", [tile for tile in near if tile != who.at])._replace(takes="tile")
        yield Offer(
            "plant", "plant C4", "action", lambda picks: explosives.Plant(who.name, picks.one("tile")), [tiles], "c"
        )
    elif not state.map:
        yield Offer("plant", "plant C4", "action", explosives.Plant(who.name), key="c")
    if any(not charge.at for charge in explosives.charges_of(state, who)):
        whom = named("target", "At", [each.name for each in enemies])
        caught = [whom, whom._replace(name="others", label="It also catches", takes="any")]
        yield Offer(
            "detonate",
            "detonate C4",
            "action",
            lambda picks: explosives.Detonate(_use(who, "C4", picks)),
            caught,
            "d",
            rolls=True,
        )
    for tile in dict.fromkeys(charge.at for charge in explosives.charges_of(state, who) if charge.at):
        detonate = explosives.Detonate(explosives.Use(who=who.name, what="C4", tile=tile))
        names = listed([each.name for each in detonate.use.area(state).caught], "and") or "nobody"
        yield Offer(
            f"detonate {tile}", f"detonate {tile}", "action", detonate, key="d", text=f"It catches {names}.", rolls=True
        )


def care(state: State, who: Soldier) -> Iterator[Offer]:
    near = [c for c in state.combatants.values() if c.state != "dead" and (paths.beside(who, c) or not state.running)]
    near = sorted([each for each in near if not each.waiting], key=lambda each: each.side != who.side)
    bleeding = named("target", "Whom", [c.name for c in near if c.effect(harm.BLEEDING) and c.name != who.name])
    yield Offer(
        "stabilize",
        "stabilize",
        "action",
        lambda picks: power.Stabilize(who.name, picks.one("target")),
        [bleeding],
        "s",
    )
    hurt = named("target", "Whom", [c.name for c in near if c.life < c.most_life or c.effect(harm.BLEEDING)])
    yield Offer(
        "aid", "first aid", "action", lambda picks: power.Aid(who.name, picks.one("target")), [hurt], "a", rolls=True
    )


def reloads(who: Soldier) -> Iterator[Offer]:
    for slot in [slot for slot in who.weapons if who.fired.get(slot)]:
        gun = who.gun(slot).name
        yield Offer(f"reload {slot}", f"reload the {gun}", "action", ammunition.Reload(who.name, slot), key=slot[0])
        quick = power.QuickReload(who.name, slot)
        yield Offer(f"quick reload {slot}", f"quickly reload the {gun}", "incidental", quick, key=slot[0].upper())


def reactions(state: State, who: Soldier) -> Iterator[Offer]:
    if any(each.name == who.name for each in power.can_save(state)):
        text = "For a PP, roll Might. Each star takes 1 off the damage."
        yield Offer("kevlar", "kevlar save", "reaction", power.Kevlar(who.name), key="k", text=text, rolls=True)
    if who.state != "dead" and any(roll.who == who.name for roll in dice.open_rolls(state)):
        yield Offer("star", "add a star", "reaction", power.AddStar(who.name), key="*")
    if state.dash and attack.reaction_plan(state, state.dash)[0].name == who.name:
        yield Offer("reaction", "reaction shot", "reaction", attack.Reaction(), rolls=True)
        yield Offer("hold", "hold fire", "reaction", attack.Reaction(hold=True))


def _any_check(state: State, who: Soldier) -> Offer:
    """In their turn it is their action, for as long as they have that."""
    is_the_action = state.active == who.name and state.turn.action

    def make(picks: Picks) -> Command:
        is_free = state.active == who.name and (not is_the_action or bool(picks.one("free")))
        return power.Check(who=who.name, trait=picks.one("trait"), free=is_free)

    choices = [Choice("trait", "Trait", [Pick(trait, trait.title()) for trait in TRAITS])]
    if is_the_action:
        choices.append(Choice("free", "It takes", [Pick("free", "no action")], "any", asked=False))
    return Offer(
        "check", "make a check", "action" if is_the_action else "incidental", make, choices, rolls=True, is_rare=True
    )


def other_use_of_a_point(who: Soldier) -> Offer:
    what = Choice("note", "On what?", takes="text")
    return Offer(
        "other",
        "spend a PP",
        "incidental",
        lambda picks: power.SpendOther(who.name, picks.one("note")),
        [what],
        is_rare=True,
    )


def offers(state: State, who: Soldier) -> Iterator[Offer]:
    yield from reactions(state, who)
    if who.effects and not state.active and who.name in (waking := alarm.due(state))[:1]:
        yield Offer("wake", f"wake {listed(waking, 'and')}", "reaction", alarm.Wake(waking), gm_only=True)
    if (who.side == "squad" or state.active == who.name) and who.fighting:
        yield from (_any_check(state, who), other_use_of_a_point(who))
    if state.active != who.name:
        return
    if who.at and who.pp and not state.turn.ran:
        tiles = tiles_in_reach(state, who, state.turn.moves + 1)
        yield Offer("run", "run", "move", lambda picks: power.Run(who.name, move_to(state, who, picks)), [tiles])
    yield from shots(state, who)
    if who.at:
        yield fire_at_cover(state, who)
    yield from explosive_offers(state, who)
    yield from care(state, who)
    yield from reloads(who)


def parts_of(state: State, command: Command) -> list[dice.Part] | None:
    """None for a command that rolls nothing."""
    match command:
        case attack.Attack() | cover_fire.FireAtCover():
            return command.plan(state).parts
        case attack.Reaction() if state.dash:
            return attack.reaction_plan(state, state.dash)[1].parts
        case explosives.Detonate():
            return parts_of(state, command.use)
        case explosives.Use():
            return dice.trait_parts(state, state.combatants[command.who], "wisdom", command.extra)
        case power.Check():
            return dice.trait_parts(state, state.combatants[command.who], command.trait, command.extra)
        case power.Aid():
            return dice.trait_parts(state, state.combatants[command.who], "wisdom")
        case power.Kevlar():
            return dice.trait_parts(state, state.combatants[command.who], "might")
        case order.Initiative():
            return dice.trait_parts(state, state.combatants[command.who], "agility")
    return None
