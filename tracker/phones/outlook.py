"""One moment of a fight, as the phones may know it.

All that a phone is told follows from the players' projection: its offers, its pools, its odds and the reasons why it is
refused. The fight itself gives only the dice of a roll that the GM has allowed or called for, with no name for them.
"""

import re

from rules.core.dice import Dice
from rules.core.draft import play
from rules.core.refusal import Refusal
from rules.core.roster import Renamed
from rules.core.words import BareShelf
from tracker.fight.encounter import Encounter
from tracker.fight.language import parse
from tracker.phones.calls import Call
from tracker.phones.deeds import Deed, Field, Option, Picks, Pool, Sides, handset_of
from tracker.phones.seats import Asked, Seat
from tracker.phones.showing import party_alone, view_of
from tracker.views.following import LOG_STEPS, latest_view
from tracker.views.players import known_as

# The key of the deed that answers the GM's call.
CALL = "call"


def _with_the_rest(seen: Pool, dice: str) -> Pool:
    return seen if dice == seen.dice else Pool(dice, [*seen.sources, ("", "and what the GM adds")], "", seen.price)


def _without_advice(why: str) -> str:
    """What a refusal says about lines is for the GM."""
    return " ".join(part for part in re.split(r"(?<=\.) ", why) if not re.search("[`=]", part)) or "Not now."


class Outlook:
    def __init__(self, encounter: Encounter, call: Call | None) -> None:
        self.encounter, self.game, self.call = encounter, encounter.game, call
        self.handset, self._real = handset_of(self.game), encounter.states[encounter.head]
        seen = latest_view(encounter)
        if not self._real.round and not self._real.outcome:
            seen = party_alone(seen)
        self.view, self._aliases = view_of(seen), known_as(encounter)
        self.real_names = {alias: name for name, alias in self._aliases.items()}
        self._seen = self.handset.with_house_rules(seen.state, self._real)

    def characters(self) -> dict[str, str]:
        """Those whom a player could be: as the players know them, and their real names."""
        party = [who for who in self._seen.combatants.values() if who.side == self.game.party and who.state != "dead"]
        return {who.name: self.real_names.get(who.name, who.name) for who in party if self.game.kind(who) != "vehicle"}

    def name_now(self, names: list[str]) -> str:
        """That of a character who has had these, after a rename or in another fight; or ""."""
        steps = [self.encounter.steps[id_ - 1] for id_ in self.encounter.path[-LOG_STEPS:]]
        renames = [fact for step in steps for fact in step.facts if isinstance(fact, Renamed)]
        known = [*names, *(fact.who for fact in renames if fact.was in names)]
        party = [who for who in self._real.combatants.values() if who.side == self.game.party]
        return next((who.name for who in party if who.name in known or who.party_name in known), "")

    def has(self, name: str) -> bool:
        return name in self._real.combatants

    def lay(self, seat: Seat) -> object:
        """Give a seat its card and its deeds. Its result stays the same for as long as those deeds do."""
        who, call = self._seen.combatants.get(self._aliases.get(seat.name, seat.name)), self.call
        if who is None or who.side != self.game.party or not self.has(seat.name):
            return None
        seat.shown_as, seat.card = who.name, self.handset.card(self._seen, who)._asdict()
        if call and seat.name in call.names:
            fields = [Field("choice", "With", list(map(Option, call.choices)))] if call.choices else []
            seat.deeds = {CALL: Deed(CALL, call.title, "", fields, rolls=True)}
            return self.encounter.id, call.title, call.dice(seat.name, "")
        sides = Sides(self._seen, who, self._real, seat.name)
        seat.deeds = {deed.key: deed for deed in self.handset.deeds(sides)}
        described = [deed.described() for deed in seat.deeds.values()]
        return described and (self.encounter.id, self.handset.moment(self._seen, who), described)

    def pool(self, seat: Seat, deed: Deed, picks: Picks) -> Pool | None:
        """It refuses a roll that the players can see that the rules forbid."""
        game, choice = self.game, "".join(picks.get("choice", ()))
        if not deed.rolls:
            return None
        try:
            if deed.key == CALL and self.call:
                pool = self.handset.pool(game, self._seen, self.call.line(seat.shown_as, choice))
                return pool and _with_the_rest(pool, self.call.dice(seat.name, choice))
            line = deed.line_for(picks, {})
            if deed.fields:
                play(game, self._seen, parse(line, game, self._seen, BareShelf()), Dice(0))
            return self.handset.pool(game, self._seen, line)
        except Refusal as refusal:
            raise Refusal(_without_advice(refusal.why)) from None

    def whole_pool(self, seat: Seat, asked: Asked) -> Pool:
        """The dice as the GM would call them out. A Refusal is for the GM."""
        if refusal := self.encounter.why_not(asked.line):
            raise refusal
        real, seen = self.handset.pool(self.game, self._real, asked.line), self.pool(seat, asked.deed, asked.picks)
        if real is None or seen is None:
            raise Refusal("Nothing is rolled for that.")
        return _with_the_rest(seen, real.dice)
