"""One moment of a fight, as the phones may know it.

All that a phone is told follows from the players' projection: its options, pools and odds, and why it is
refused. The fight itself gives only what they could answer, such as a hit to parry, and the dice of a roll that the GM
has allowed or called for, with no name for them.
"""

from rules.core.draft import Command
from rules.core.facts import Harmed
from rules.core.options import Choice, Offer, Option, Picks, named
from rules.core.refusal import Refusal
from rules.core.roster import Renamed
from rules.core.state import Fight
from rules.core.words import NoLookup
from tracker.fight.encounter import Encounter
from tracker.fight.language import parse
from tracker.phones import owed
from tracker.phones.calls import Call, Declared
from tracker.phones.page_json import party_alone, view_of
from tracker.phones.phone_ui import Pool, phone_ui_of
from tracker.phones.requests import Listing, barred, listings, rolls_their_dice
from tracker.phones.seats import Asked, Seat
from tracker.views.live_fight import LOG_STEPS, latest_view
from tracker.views.log_blocks import last_action, result_of
from tracker.views.players import known_as, without_the_name

# The key of the option that answers the GM's call.
CALL = "call"
_NOT_THE_WHOLE_POOL = ", without the dice that only the GM knows of"


def _with_the_rest(seen: Pool, dice: str) -> Pool:
    return (
        seen
        if dice == seen.dice
        else seen._replace(dice=dice, sources=[*seen.sources, ("", "and what only the GM knew of")], chance="")
    )


def _is_against_an_enemy(seen: Fight, option: Option) -> bool:
    """An enemy's sheet is not known to the players, and may change the pool."""
    return any(seen.combatants[name].veiled for name in option.picks.all("target") if name in seen.combatants)


class PlayerSnapshot:
    def __init__(self, encounter: Encounter, call: Call | None, declared: Declared | None = None) -> None:
        self.encounter, self.game, self.call = encounter, encounter.game, call
        self.phone_ui, self._real = phone_ui_of(self.game), encounter.states[encounter.head]
        seen = latest_view(encounter)
        if not self._real.round and not self._real.outcome:
            seen = party_alone(seen)
        self.projection, self.view, self._aliases = seen, view_of(seen), known_as(encounter)
        self.real_names = {alias: name for name, alias in self._aliases.items()}
        self._seen = self.phone_ui.for_options(seen.state, self._real)
        self._passed_over: dict[str, list[str]] = {}
        self._declared = declared if declared and self._known_as(declared.attacker) else None

    def _known_as(self, name: str) -> str:
        """Or "", for someone whom the players cannot see."""
        alias = self._aliases.get(name, name)
        return alias if alias in self._seen.combatants else ""

    def characters(self) -> dict[str, str]:
        """Those whom a player could be: as the players know them, and their real names."""
        party = [who for who in self._seen.combatants.values() if who.side == self.game.party and who.state != "dead"]
        return {who.name: self.real_names.get(who.name, who.name) for who in party if who.is_a_person}

    def member_id(self, name: str) -> str:
        return self._real.combatants[name].member_id if self.has(name) else ""

    def name_now(self, seat: Seat) -> str:
        """Return what a seat's character is called after a rename or in another fight, or "" if they are not here."""
        names = seat.names
        steps = [self.encounter.steps[id_ - 1] for id_ in self.encounter.path[-LOG_STEPS:]]
        renames = [fact for step in steps for fact in step.facts if isinstance(fact, Renamed)]
        known = [*names, *(fact.who for fact in renames if fact.was in names)]
        party = [who for who in self._real.combatants.values() if who.side == self.game.party]
        same_member = [who.name for who in party if seat.member_id and who.member_id == seat.member_id]
        return next(iter(same_member or [who.name for who in party if who.name in known]), "")

    def has(self, name: str) -> bool:
        return name in self._real.combatants

    def _as_they_know_it(self, offer: Offer) -> Offer:
        """An offer of the fight itself, whose choices name only those whom the players see, and as they know them."""

        def known(choice: Choice) -> Choice:
            if choice.name != "target":
                return choice
            seen = [each._replace(value=alias) for each in choice.values if (alias := self._known_as(each.value))]
            return choice._replace(values=seen)

        def make(picks: Picks) -> Command:
            targets = tuple(self.real_names.get(name, name) for name in picks.all("target"))
            return offer.make if isinstance(offer.make, Command) else offer.make(Picks(picks | {"target": targets}))

        return offer._replace(make=make, choices=list(map(known, offer.choices)))

    def _options(self, seat: Seat) -> list[Option]:
        """What answers something that was done to them is read from the fight itself: they know of that."""
        is_attacked = self._declared is not None and self._declared.target == seat.name
        real = [each for each in self.game.offers(self._real, seat.name) if each.is_from_the_fight_itself]
        seen = [each for each in self.game.offers(self._seen, seat.shown_as) if not each.is_from_the_fight_itself]
        theirs = [self._as_they_know_it(each) for each in real if is_attacked or not each.is_before_the_roll]
        who, lookup = self._seen.combatants[seat.shown_as], self.encounter.lookup
        return [
            Option(self.game, state, self.phone_ui.as_listed(self._seen, who, offer, lookup))
            for state, offers in ((self._real, theirs), (self._seen, seen))
            for offer in offers
        ]

    def _with_what_it_changes(self, seat: Seat, listing: Listing) -> Listing:
        """An answer that rolls nothing, such as a Parry, says where it would leave their own wounds and strain."""
        option = listing.option
        if option.offer.group != "reaction" or listing.choices or option.state_after is None:
            return listing
        cards = [self.phone_ui.card(state, state.combatants[seat.name]) for state in (self._real, option.state_after)]
        tracks = zip(cards[0].tracks, cards[1].tracks, strict=False)
        changes = [f"{label} {was} → {now}" for (label, was, _), (_, now, _) in tracks if was != now]
        return listing._replace(note=", ".join(changes) or listing.note)

    def _alert(self, seat: Seat) -> str:
        declared = self._declared
        if declared and declared.target == seat.name:
            attacker = self._known_as(declared.attacker)
            weapon = without_the_name(declared.weapon, declared.attacker, attacker)
            return f"{attacker} attacks you with {weapon}" if weapon else f"{attacker} attacks you"
        answers = [each for each in seat.options.values() if each.option.offer.group == "reaction"]
        action = last_action(self.projection) if answers else None
        if action and action.roll and action.roll.purpose == "attack" and seat.shown_as in action.names():
            if action.roll.who == seat.shown_as:
                return ""
            # What was bought after the roll may have turned a miss into a hit, so the harm says more than the dice.
            harm = sum(each.amount for each in action.facts if isinstance(each, Harmed) and each.who == seat.shown_as)
            result = f"you take {harm}" if harm > 0 else result_of(action.roll)
            return f"{action.roll.what().replace(seat.shown_as, 'you', 1)} · {result}"
        return ""

    def lay(self, seat: Seat) -> object:
        """Give a seat its card and its options. Its result stays the same for as long as those options do."""
        who, call = self._seen.combatants.get(self._aliases.get(seat.name, seat.name)), self.call
        if who is None or who.side != self.game.party or not self.has(seat.name):
            return None
        seat.shown_as, seat.card = who.name, self.phone_ui.card(self._seen, who)._asdict()
        seat.ranges = self.phone_ui.ranges(self._seen, who.name)
        if call and seat.name in call.names:
            usual_first = sorted(call.choices, key=lambda each: each != call.chosen(seat.name))
            choices = [named("choice", "With", usual_first)] if call.choices else []
            offer = Offer(CALL, call.title, "turn", Command(), choices, rolls=True)
            seat.options = {CALL: Listing(Option(self.game, self._seen, offer), choices)}
            return self.encounter.id, call.title, call.dice(seat.name, ""), usual_first
        options = self._options(seat)
        seat.options = {key: self._with_what_it_changes(seat, each) for key, each in listings(options).items()}
        seat.barred = barred([each for each in options if each.state is self._seen])
        seat.situation, seat.alert = self.phone_ui.situation(self._seen, who), self._alert(seat)
        described = [listing.described() for listing in seat.options.values()]
        return described and (self.encounter.id, self.phone_ui.moment(self._seen, who), described)

    def line(self, option: Option) -> str:
        return option.command.line(option.state, self.real_names if option.state is self._seen else {})

    def _called_pool(self, seat: Seat, call: Call, choice: str) -> Pool | None:
        command = call.command(seat.shown_as, choice)
        pool = self.phone_ui.pool(self.game, self._seen, command)
        return pool and _with_the_rest(pool, call.dice(seat.name, choice))

    def pool(self, seat: Seat, option: Option) -> Pool | None:
        """It refuses a roll that the players can see that the rules forbid."""
        if not rolls_their_dice(option.offer):
            return None
        try:
            if option.id == CALL and self.call:
                return self._called_pool(seat, self.call, option.picks.one("choice"))
            if option.blocked:
                raise option.blocked
            # One that answers a hit names its owner as the fight does, and the players may know them otherwise.
            command = option.command
            if option.state is not self._seen:
                line = command.line(self._seen, self._aliases)
                command = parse(line, self.game, self._seen, NoLookup())
            pool, price = self.phone_ui.pool(self.game, self._seen, command), option.price_in_words()
        except Refusal as refusal:
            raise Refusal(refusal.for_players) from None
        if pool and pool.chance and _is_against_an_enemy(self._seen, option):
            pool = pool._replace(chance=pool.chance + _NOT_THE_WHOLE_POOL)
        return pool and pool._replace(price=price and f"Its price: {price}.")

    def still_holds(self, asked: Asked) -> bool:
        """Whether a roll that the GM has allowed can still be made, and with the same dice."""
        if self.encounter.why_not(asked.line):
            return False
        pool = self.phone_ui.pool(self.game, self._real, self.encounter.parse(asked.line))
        return pool is not None and pool.dice == asked.dice

    def passed_over(self, asked: Asked, who: str) -> list[str]:
        if asked.line not in self._passed_over:
            self._passed_over[asked.line] = owed.passed_over(self.encounter, asked.line, who)
        return self._passed_over[asked.line]

    def why_not_yet(self, asked: Asked) -> Refusal | None:
        """While someone unseen has the slot, the players take it for theirs. A request for it waits its turn."""
        return self.encounter.why_not(asked.line) if asked.listing.option.id == "turn" else None

    def whole_pool(self, seat: Seat, asked: Asked) -> Pool:
        """The dice as the GM would call them out. A Refusal is for the GM."""
        if refusal := self.encounter.why_not(asked.line):
            raise refusal
        real = self.phone_ui.pool(self.game, self._real, self.encounter.parse(asked.line))
        seen = self.pool(seat, asked.listing.chosen(asked.picks))
        if real is None or seen is None:
            raise Refusal("Nothing is rolled for that.")
        return _with_the_rest(seen._replace(chance=seen.chance.removesuffix(_NOT_THE_WHOLE_POOL)), real.dice)
