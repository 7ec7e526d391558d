"""What talents and abilities bring to the game."""

from rules.core.game import Page, Subject
from rules.core.verbs import Verbs
from rules.genesys.features import reactions
from rules.genesys.model.state import Combatant, State

verb = Verbs[State, Combatant]()
verb.add("parry", "The target of a melee hit parries it, for 3 strain.", lambda words: reactions.Parry())


def _pages(state: State) -> list[Page]:
    rows = state.setting.features.values()
    return [Page("Talents", tuple((f"{row.name} N" if row.ranked else row.name, row.text) for row in rows))]


SUBJECT = Subject(verbs=verb, pages=_pages)
