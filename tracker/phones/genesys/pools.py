"""A Genesys pool as a phone shows it, and a result as a phone sends it."""

from rules.core.game import Game
from rules.core.refusal import Refusal
from rules.core.words import BareShelf
from rules.genesys.dice import pools
from rules.genesys.dice.notation import read_symbols
from rules.genesys.dice.odds import could_lie_there, odds
from rules.genesys.dice.pools import Part
from rules.genesys.model.state import Combatant, State
from rules.genesys.scenes.group import GroupCheck
from rules.genesys.turn.checks import PoolCommand, prepared
from rules.genesys.turn.initiative import Initiative, initiative_parts
from tracker.fight.language import parse
from tracker.phones.deeds import Pool


def _parts(game: Game[State, Combatant], state: State, line: str) -> list[Part] | None:
    command = parse(line, game, state, BareShelf())
    if isinstance(command, Initiative):
        return initiative_parts(state, state.combatants[command.who], command.skill)
    if isinstance(command, GroupCheck):
        return command.check_of(state, command.who[0]).parts(state)
    return command.parts(prepared(game, state, command).state) if isinstance(command, PoolCommand) else None


def pool(game: Game[State, Combatant], state: State, line: str) -> Pool | None:
    """Its chance is that of a success, which no soak has a part in."""
    parts = _parts(game, state, line)
    if parts is None:
        return None
    dice, automatic = pools.assemble(parts)
    sources = [(pools.shown(part.change), part.source) for part in parts if len(part.change) > 1]
    return Pool(dice, sources, f"{float(odds(dice, automatic).success):.0%} to succeed")


def result(dice: str, tapped: str) -> str:
    symbols = read_symbols(tapped or "-")
    if not could_lie_there(dice, symbols):
        raise Refusal("These dice cannot show that. Count again.")
    return symbols or "-"
