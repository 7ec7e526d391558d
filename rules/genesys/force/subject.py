"""What the Force brings to the game."""

from rules.core.draft import Command
from rules.core.game import Page, Subject
from rules.core.names import one_line
from rules.core.verbs import Verbs
from rules.genesys.force import options
from rules.genesys.force.points import Channel, Commit, Destiny
from rules.genesys.model.features import force_dice
from rules.genesys.model.state import Combatant, State, Words

verb = Verbs[State, Combatant]()


@verb(
    "channel N [TEXT] [by=WHO]",
    "Spend Force points of an open roll, their own side's first. Each of the other side's costs 1 strain, and all of "
    "those together a story point.",
)
def _channel(words: Words) -> Command:
    named = words.option("by")
    return Channel(words.number("number of points", 1, 99), one_line(words.rest()), words.named(named) if named else "")


verb.add(
    "commit WHO N",
    "Say how many of their Force dice are committed, and so are not rolled.",
    lambda words: Commit(words.who(), words.number("number of dice", 0, 20)),
)
verb.add(
    "destiny WHO [=R]",
    "As a session starts: a Force die, whose light points go to the players and whose dark ones to the GM.",
    lambda words: Destiny(words.who(), words.result()),
)


def _pages(state: State) -> list[Page]:
    is_wanted = state.house.world == "starwars" or any(force_dice(state, who) for who in state.combatants.values())
    return [Page("The Force", tuple((word, each.help) for word, each in verb.by_word.items()))] if is_wanted else []


SUBJECT = Subject(verbs=verb, offers=options.offers, pages=_pages)
