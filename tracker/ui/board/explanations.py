"""What an entry of a menu will do here and now. It is found by playing the command on a copy of the fight."""

from rules.core.dice import Dice
from rules.core.draft import Command, play
from rules.core.facts import Rolled
from rules.core.names import agreeing
from rules.core.options import Option
from rules.core.refusal import Refusal
from tracker.fight.language.parser import first_word, usages
from tracker.ui.controller import Controller
from tracker.ui.game_ui import game_ui_of

_MOST_FACTS = 4


def as_sentences(*parts: str) -> str:
    sentences = (part[:1].upper() + part[1:] for part in parts if part)
    return " ".join(each if each.endswith((".", "?", "!")) else f"{each}." for each in sentences)


def _help_for(controller: Controller, command: Command) -> str:
    word = first_word(command.line(controller.state))[0]
    return (usages(None) | usages(controller.game)).get(word, ("", ""))[1].replace("`", "")


def what_it_does(controller: Controller, command: Command, text: str = "") -> str:
    """Say why a command is refused, or else what comes of it. If dice decide that, `text` or its help says it."""
    state = controller.state
    try:
        draft = play(controller.game, state, command, Dice(0))
    except Refusal as refusal:
        return as_sentences(controller.in_keys(refusal.why), text)
    if any(isinstance(fact, Rolled) for fact in draft.facts) or not draft.facts:
        return as_sentences(text or _help_for(controller, command))
    who = getattr(command, "who", "")
    further = game_ui_of(controller.game).consequences(state, draft.state, who if isinstance(who, str) else "")
    said = [fact.words() for fact in draft.facts if fact.tone() not in ("turn", "round") and not fact.is_a_receipt()]
    plurals = [each.name for each in state.combatants.values() if each.is_plural]
    outcome = agreeing(as_sentences(*said[:_MOST_FACTS], *further), plurals)
    return outcome or as_sentences(text) or _help_for(controller, command)


def explanation(controller: Controller, option: Option) -> str:
    if any(choice.takes == "text" for choice in option.still_open()):
        return as_sentences(option.offer.text or "You say in a few words what it is")
    if option.blocked:
        return as_sentences(controller.in_keys(option.blocked.why), option.offer.text)
    return what_it_does(controller, option.command, option.offer.text)
