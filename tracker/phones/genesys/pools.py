"""A Genesys pool as a phone shows it, and a result as a phone sends it."""

from rules.core.draft import Command
from rules.core.game import Game
from rules.core.names import counted, whole
from rules.core.refusal import Refusal
from rules.genesys.combat.injuries import Critical
from rules.genesys.combat.spend import Spend
from rules.genesys.dice import pools
from rules.genesys.dice.notation import read_symbols
from rules.genesys.dice.odds import could_lie_there, odds_of
from rules.genesys.dice.pools import Part
from rules.genesys.force.points import Destiny
from rules.genesys.force.powers import Power
from rules.genesys.model.state import Combatant, State
from rules.genesys.scenes.group import GroupCheck
from rules.genesys.turn.checks import PoolCommand, prepared
from rules.genesys.turn.initiative import Initiative, initiative_parts
from tracker.phones.phone_ui import Pool

# It stands in a pool for the two dice of a critical roll.
D100 = "%"


def _shown(parts: list[Part], has_a_chance: bool = True) -> Pool:
    """Its chance is that of a success, which no soak has a part in."""
    dice = pools.assemble(parts)[0]
    sources = [(pools.shown(part.change), part.source) for part in parts if len(part.change) > 1]
    return Pool(
        dice,
        sources,
        f"{float(odds_of(parts).success):.0%} to succeed" if has_a_chance and dice.strip("w") else "",
    )


def pool(game: Game[State, Combatant], state: State, command: Command) -> Pool | None:
    if isinstance(command, Initiative):
        return _shown(initiative_parts(state, state.combatants[command.who], command.skill), has_a_chance=False)
    if isinstance(command, GroupCheck):
        return _shown(command.check_of(state, command.who[0]).parts(state))
    if isinstance(command, Destiny):
        return Pool("w", [], "")
    if isinstance(command, Critical) or (isinstance(command, Spend) and command.word == "crit"):
        return Pool(D100, [], "")
    if not isinstance(command, PoolCommand):
        return None
    state = prepared(game, state, command).state
    shown = _shown(command.parts(state))
    if not isinstance(command, Power) or command.commits(state):
        return shown
    (own, both), points = command.chances(state), counted(command.use(state).price, "point")
    return shown._replace(chance=f"{points}: it works {own:.0%} of the time, or {both:.0%} with the other side's")


def result(dice: str, tapped: str) -> str:
    if dice == D100:
        return str(100 if tapped == "00" else whole(tapped, "a d100", 1, 100))
    symbols = read_symbols(tapped or "-")
    # A super-characteristic adds a proficiency die for each triumph.
    if not could_lie_there(dice + "y" * symbols.count("t") * ("y" in dice), symbols):
        raise Refusal("These dice cannot show that. Count again.")
    return symbols or "-"
