"""The turns and the map of a Spec Ops fight, and a player's own card."""

from rules.core.game import Json
from rules.core.names import counted, listed, possessive
from rules.specops.combat import harm
from rules.specops.field import fog, grid
from rules.specops.field.cover import SMOKE_SPREAD
from rules.specops.model import TRAITS, Soldier, State
from rules.specops.turn import order
from tracker.phones.phone_ui import Card
from tracker.views.initials import initials


def turns(state: State) -> list[Json]:
    rows = []
    for who in (who for group in order.groups(state) for who in group if who.fighting and state.round):
        mark = "now" if who.name == state.active else "done" if who.name in state.acted else ""
        rows.append({"name": who.name, "party": who.side == "squad", "mark": mark})
    return rows


def banner(state: State) -> str:
    if state.active:
        return f"{possessive(state.active)} turn"
    is_the_squads = any(who.side == "squad" for who in order.candidates(state))
    return "The squad acts" if is_the_squads else "The enemy acts"


def summary(state: State, who: Soldier) -> str:
    health = who.veiled or ("dead" if who.state == "dead" else f"Life {who.life} of {who.most_life}")
    place = who.at and f"{'at' if fog.is_seen(state, who) else 'last seen at'} {who.at}"
    bleeding = None if who.veiled else who.effect(harm.BLEEDING)
    left = f"{counted(bleeding.turns, 'turn')} to live" if bleeding else ""
    return ", ".join(filter(None, [health, place, *harm.conditions(who), left]))


def situation(state: State, who: Soldier) -> str:
    if who.state != "up":
        return "You are dead." if who.state == "dead" else "You are out of action."
    if state.dash and state.dash.who == who.name:
        return "You have broken cover. The GM rolls the reaction shot first."
    if who.pinned_by:
        return f"{listed(who.pinned_by, 'and')} has you pinned: a move out of cover draws a shot."
    if not state.running or state.active == who.name:
        return ""
    return "You have acted in this round." if who.name in state.acted else "Your turn is still to come in this round."


def board(state: State) -> Json | None:
    if not state.map:
        return None
    smoke = {tile for each in state.smoke for tile in grid.around(state.map, grid.tile_of(each.at), *SMOKE_SPREAD)}
    smoke = {tile for tile in smoke if grid.terrain(state.map, tile) != grid.UNSEEN}
    placed = [who for who in state.combatants.values() if who.at and who.state != "dead"]
    labels = initials(tuple(state.combatants))
    tokens = {
        who.at: {
            "name": who.name,
            "label": labels[who.name].capitalize(),
            "party": who.side == "squad",
            "down": not who.fighting,
        }
        | {"remembered": not fog.is_seen(state, who)}
        for who in sorted(placed, key=lambda who: fog.is_seen(state, who))
    }
    return {"rows": list(state.map), "smoke": sorted(map(grid.name_of, smoke)), "tokens": tokens} | {
        "charges": [charge.at for charge in state.charges if charge.at]
    }


def card(state: State, who: Soldier) -> Card:
    tracks = [("Life", who.life, who.most_life), ("PP", who.pp, who.most_pp)]
    guns = [who.gun(slot) for slot in who.weapons]
    tracks += [(gun.name[:1].upper() + gun.name[1:], who.ammo(gun.slot), gun.magazine) for gun in guns]
    kit = {"explosives": who.kit.explosives, "smoke": who.kit.smoke, "first aid": who.kit.first_aid}
    timed = {effect.name: f"{counted(effect.turns, 'turn')} left" for effect in who.effects if effect.turns}
    lists = {
        "Conditions": [(who.state, "")] * (who.state != "up")
        + [(name, timed.get(name, "")) for name in harm.conditions(who)],
        "Stock": [(name, f"{count} left") for name, count in who.stock.items()],
        "Kit": [(name, "") for name, has in kit.items() if has],
    }
    return Card(tracks, [(trait.title(), str(getattr(who, trait))) for trait in TRAITS], lists)
