"""A Spec Ops pool as a phone shows it, and a result as a phone sends it."""

from rules.core.draft import Command
from rules.core.game import Game
from rules.core.names import listed
from rules.core.refusal import Refusal
from rules.specops.combat import attack
from rules.specops.combat.explosives import Detonate, Use
from rules.specops.combat.options import parts_of
from rules.specops.field.grid import name_of
from rules.specops.model import Soldier, State
from rules.specops.turn import dice
from tracker.phones.phone_ui import Pool


def pool(game: Game[State, Soldier], state: State, command: Command) -> Pool | None:
    parts = parts_of(state, command)
    if parts is None:
        return None
    count = dice.pool(parts, state.house)
    chance = f"{float(1 - dice.star_chances(count, state.house)[0]):.0%} for a star"
    if isinstance(command, attack.Attack) and not command.suppress:
        chance = f"{float(1 - attack.damage_chances(state, command.plan(state))[0]):.0%} to hurt"
    shown = Pool("d" * count, [(f"{part.dice:+d}", part.source) for part in parts], chance)
    command = command.use if isinstance(command, Detonate) else command
    if not isinstance(command, Use):
        return shown
    area = command.area(state)
    caught = listed([each.name for each in area.caught], "and") or "nobody whom you can see"
    catches = f"At {command.tile} it catches {caught}." if command.tile else f"It catches {caught}."
    shown = shown._replace(area=tuple(map(name_of, area.tiles)), catches=catches)
    is_harmless = command.what == "smoke"
    shown = shown._replace(catches_a_friend=not is_harmless and any(each.side == "squad" for each in area.caught))
    return shown._replace(chance="") if is_harmless else shown


def result(pool_: str, tapped: str) -> str:
    """A letter for each face: s for a star, m for a moon and k for a skull."""
    if set(tapped) - set("smk") or len(tapped) > len(pool_):
        raise Refusal("These dice cannot show that. Count again.")
    return f"{tapped.count('s')}{'m' * tapped.count('m')}{'k' * tapped.count('k')}"
