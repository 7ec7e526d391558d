"""The dice that a command would roll."""

from rules.core.draft import Command
from rules.specops.combat import attack, explosives, power
from rules.specops.model import State
from rules.specops.turn import dice, order


def parts_of(state: State, command: Command) -> list[dice.Part] | None:
    """None for a command that rolls nothing."""
    match command:
        case attack.Attack():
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
