"""A room in which players take a seat and ask to act. The GM has the last word."""

from contextlib import suppress
from time import monotonic, time
from typing import Protocol

from rules.core.game import Json
from rules.core.names import possessive
from rules.core.refusal import Refusal
from tracker.fight.encounter import Encounter
from tracker.phones import owed
from tracker.phones.calls import Call, Declared
from tracker.phones.messages import Intent, Join, Look, Message, Withdraw
from tracker.phones.page_json import WAITING
from tracker.phones.player_snapshot import CALL, PlayerSnapshot
from tracker.phones.requests import Listing
from tracker.phones.room import Phone, Room, is_same
from tracker.phones.seats import Asked, Seat
from tracker.store.addresses import Address, KeptSeat, new_token

MOST_SEATS = 16
# A change waits so many polls, so that the GM's own screen is drawn first.
_POLLS_OF_GRACE = 2
# A phone asks for its screen at least every 5 seconds.
_AWAY_SECONDS = 8
_MOST_KEPT = 32
_BACK = "The GM is back. If you had asked for something, ask again."
_STALE = "The fight has moved on, so nothing was done. Choose again."


class Host(Protocol):
    """What the room asks of the GM's app."""

    def encounter(self) -> Encounter | None: ...
    def call(self) -> Call | None: ...
    def declared(self) -> Declared | None: ...
    def keep(self) -> None: ...
    def is_busy(self) -> bool: ...
    def do(self, line: str) -> None: ...
    def say(self, text: str) -> None: ...
    def repaint(self) -> None: ...


class Seating(Room):
    front_page = "index.html"

    def __init__(self, host: Host, address: Address) -> None:
        super().__init__(address.token)
        self.host, self._former_tokens, self._dropped = host, address.former_tokens[:], address.dropped[:]
        # No screen from an earlier run of the app has a stamp or a notice with a number as high.
        now = int(time())
        self.seats = [
            Seat(kept.names[:], kept.key, kept.trusted, kept.member_id, stamp=now, notice=(now, _BACK))
            for kept in address.seats
        ]
        self.connected: list[Seat] = []
        # Those who wait for the GM, in the order in which they asked.
        self.line: list[Seat] = []
        self._snapshot: PlayerSnapshot | None = None
        # The moment that the phones are shown, and how many polls have found a later one.
        self._shown: object = None
        self._polls = _POLLS_OF_GRACE
        self._steps = 0
        self._has_news = True

    def address(self) -> Address:
        seats = [KeptSeat(seat.names, seat.key, seat.trusted, seat.member_id) for seat in self.seats]
        return Address(self.token, self._former_tokens[-_MOST_KEPT:], seats=seats, dropped=self._dropped[-_MOST_KEPT:])

    def _moment(self) -> object:
        encounter, call = self.host.encounter(), self.host.call()
        called = call and (call.title, call.names, call.command("", ""), list(map(call.chosen, call.names)))
        return encounter, encounter and encounter.head, called, self.host.declared()

    def is_up_to_date(self) -> bool:
        return self._moment() == self._shown

    def poll(self) -> bool:
        connected = [seat for seat in self.seats if seat.heard_at and monotonic() - seat.heard_at < _AWAY_SECONDS]
        if connected != self.connected:
            self.connected = connected
            self.host.repaint()
        if not self.is_up_to_date():
            self._polls += 1
            if self._polls > _POLLS_OF_GRACE:
                self.refresh()
        seat = next((seat for seat in self.line if self._needs_no_key(seat)), None)
        if seat and not self.host.is_busy():
            with suppress(Refusal):
                self.allow(seat)
            self.host.repaint()
        if not self.is_up_to_date():
            # A screen sent now would offer the options of the moment before.
            return False
        has_news, self._has_news = self._has_news, False
        return has_news

    def _keep_reactions(self, line: str) -> None:
        """Refuse a step that would pass over a reaction which a phone has asked for, or is rolling."""
        encounter = self.host.encounter()
        for seat in self.seats:
            asked = seat.asked
            if encounter and asked and asked.is_a_reaction:
                if owed.would_pass_over(encounter, line, seat.name, asked.listing.option):
                    if seat.rolling:
                        raise Refusal(
                            f"{seat.name} is rolling their {asked.listing.option.label}. `refuse` stops that."
                        )
                    raise Refusal(
                        f"{seat.name} has asked for {asked.in_words()}. `allow` allows it, and `refuse` turns it down."
                    )

    def passed_over(self, seat: Seat) -> list[str]:
        """Name the choices of others that would be lost if what this seat waits for were allowed."""
        return self._snapshot.passed_over(seat.waiting, seat.name) if self._snapshot and seat.waiting else []

    def _needs_no_key(self, seat: Seat) -> bool:
        if not (seat.goes_straight_through and seat.waiting and self._snapshot):
            return False
        if seat.waiting.dice:
            return True
        return not (self.passed_over(seat) or self._snapshot.why_not_yet(seat.waiting))

    def refresh(self) -> None:
        moment, encounter = self._moment(), self.host.encounter()
        if moment == self._shown:
            return
        before, steps, waiting = self._snapshot, self._steps, len(self.line)
        self._shown, self._polls = moment, 0
        self._snapshot, self.seen, self.view, self._has_news = None, None, WAITING, True
        if encounter:
            encounter.guard = self._keep_reactions
            self._snapshot = PlayerSnapshot(encounter, self.host.call(), self.host.declared())
            self.seen, self.view, self._steps = self._snapshot.projection, self._snapshot.view, len(encounter.path)
        is_undone = before and before.encounter is encounter and self._steps < steps and self.view != before.view
        for seat in self.seats:
            self._offer(seat)
            if is_undone:
                # It quotes nothing: what was taken back may be a secret that was shown by a slip.
                seat.tell("The GM has taken a step back.")
        if len(self.line) != waiting:
            self.host.repaint()

    def _offer(self, seat: Seat) -> None:
        snapshot = self._snapshot
        if snapshot and not snapshot.has(seat.name):
            name = snapshot.name_now(seat)
            if name and name not in [other.name for other in self.seats]:
                seat.names.append(name)
                self.host.keep()
        if snapshot and (member_id := snapshot.member_id(seat.name)) not in ("", seat.member_id):
            seat.member_id = member_id
            self.host.keep()
        seat.options, seat.barred, seat.situation, seat.alert, seat.card, seat.ranges = {}, [], "", "", None, None
        offered = (snapshot and snapshot.lay(seat)) or None
        has_changed = offered != seat.offered
        if has_changed:
            seat.offered, seat.stamp = offered, seat.stamp + 1
        if seat.answered and not (
            snapshot and snapshot.call and snapshot.call.as_put_to(seat.name) == seat.answered[0]
        ):
            seat.answered = None
        asked = seat.asked
        if asked and asked.dice:
            if not (snapshot and snapshot.still_holds(asked)):
                self._withdraw(seat, "Your roll has changed, so those dice do not count. Choose again.")
                self.host.say(f"{possessive(seat.name)} roll has changed, so their phone's dice do not count.")
        elif asked and has_changed:
            self._withdraw(seat, _STALE)

    def _free(self) -> dict[str, str]:
        taken = [seat.name for seat in self.seats]
        characters = self._snapshot.characters() if self._snapshot else {}
        return {known: name for known, name in characters.items() if name not in taken}

    def seat_of(self, key: str) -> Seat | None:
        return next((seat for seat in self.seats if is_same(seat.key, key)), None)

    def serves_the_page_at(self, token: str) -> bool:
        return any(is_same(each, token) for each in (self.token, *self._former_tokens))

    def why_shut_out(self, phone: Phone) -> str:
        """A new token leaves those alone who have joined."""
        why = "" if self.seat_of(phone.key) else super().why_shut_out(phone)
        return f"The GM has dropped this phone. {why}" if why and phone.key in self._dropped else why

    def screen(self, phone: Phone) -> Json:
        seat, free = self.seat_of(phone.key), self._free()
        if seat:
            seat.heard_at = monotonic()
        characters = self._snapshot.characters() if self._snapshot else {}
        return super().screen(phone) | {
            "me": seat and seat.described(),
            "free": list(free),
            "taken": [
                known for known, name in characters.items() if known not in free and not (seat and seat.name == name)
            ],
            "is_dropped": not seat and phone.key in self._dropped,
        }

    def receive(self, phone: Phone, message: Message) -> Json | None:
        self.refresh()
        seat = self.seat_of(phone.key)
        match message:
            case Join() if phone.key:
                self._join(seat, phone.key, message.name)
            case Look() if seat:
                return self._look(seat, message)
            case Withdraw() if seat:
                self._withdraw(seat, "")
            case Intent() if seat:
                self._ask(seat, message)
            case _:
                raise Refusal("Pick your character first.")
        self._has_news = True
        self.host.repaint()
        return None

    def _join(self, seat: Seat | None, key: str, name: str) -> None:
        free = self._free()
        if name not in free:
            raise Refusal("That character is not free: another phone has it.")
        if seat is None:
            if len(self.seats) >= MOST_SEATS:
                raise Refusal(f"The table is full: {MOST_SEATS} players at most.")
            seat = Seat([free[name]], key)
            self.seats.append(seat)
        self._withdraw(seat, "")
        seat.names, seat.member_id, seat.trusted, seat.stamp = [free[name]], "", False, seat.stamp + 1
        self._offer(seat)
        self.host.keep()

    def _listed(self, seat: Seat, key: str) -> tuple[PlayerSnapshot, Listing]:
        if self._snapshot is None or key not in seat.options:
            raise Refusal(_STALE)
        return self._snapshot, seat.options[key]

    def _look(self, seat: Seat, look: Look) -> Json:
        answer: Json = {"option": look.option, "picks": look.picks, "pool": None, "problem": ""}
        try:
            snapshot, listing = self._listed(seat, look.option)
            pool = snapshot.pool(seat, listing.chosen(look.picks))
        except Refusal as refusal:
            return answer | {"problem": refusal.why}
        return answer | {"pool": pool and pool._asdict()}

    def _ask(self, seat: Seat, intent: Intent) -> None:
        if intent.id in seat.ids:
            raise Refusal("That was sent twice, and counts once.")
        seat.ids.append(intent.id)
        if seat.rolling and self._snapshot and intent.dice == "result" and intent.option != CALL:
            asked, whole = seat.rolling
            line = f"{asked.line} ={self._snapshot.phone_ui.result(whole.dice, intent.result)}"
            seat.rolling, seat.waiting = None, asked._replace(intent=intent, line=line)
            self.line.append(seat)
            return
        if intent.stamp != seat.stamp:
            raise Refusal(_STALE)
        snapshot, listing = self._listed(seat, intent.option)
        if (seat.waiting or seat.rolling) and intent.option != CALL:
            raise Refusal("You have asked for something already. Take that back first.")
        option = listing.chosen(intent.picks)
        pool = snapshot.pool(seat, option)
        if option.id == CALL and snapshot.call and pool:
            typed = snapshot.phone_ui.result(pool.dice, intent.result) if intent.dice == "result" else ""
            if not typed and seat.answered and seat.answered[1]:
                raise Refusal('The GM has your dice already. "My dice" changes them.')
            head = snapshot.encounter.head
            snapshot.call.enter(seat.name, option.picks.one("choice"), typed)
            seat.answered = snapshot.call.as_put_to(seat.name), typed
            if snapshot.encounter.head == head:
                seat.tell("The GM has your result." if typed else "It is rolled when the GM is ready.")
        elif intent.dice == "result" or (intent.dice == "table" and not pool):
            raise Refusal("No roll of yours is waiting for its dice.")
        else:
            seat.waiting = Asked(
                intent, listing, intent.picks, snapshot.line(option), catches=pool.catches if pool else ""
            )
            self.line.append(seat)

    def _withdraw(self, seat: Seat, why: str) -> None:
        seat.waiting = seat.rolling = None
        self.line = [other for other in self.line if other is not seat]
        self._has_news = True
        if why:
            seat.tell(why)

    def allow(self, seat: Seat) -> None:
        """A Refusal is for the GM, and may name what players must not know."""
        self.refresh()
        asked, snapshot = seat.waiting, self._snapshot
        if asked is None or snapshot is None:
            raise Refusal(f"What {seat.name} asked for no longer fits the fight.")
        if refusal := snapshot.why_not_yet(asked):
            raise refusal
        if not asked.is_a_reaction:
            self._keep_reactions(asked.line)
        self._withdraw(seat, "")
        try:
            if asked.intent.dice == "table":
                pool = snapshot.whole_pool(seat, asked)
                seat.rolling = asked._replace(dice=pool.dice), pool
                return
            self.host.do(asked.line)
        except Refusal as refusal:
            seat.tell("That did not go through, for a reason that only the GM can see.")
            self.host.say(f"{seat.name}: {refusal.why}")
            raise
        # A second tap on the same button is stale, even where the option could be done again.
        seat.stamp += 1

    def turn_down(self, seat: Seat) -> None:
        self._withdraw(seat, "The GM says no.")

    def drop(self, seat: Seat) -> None:
        self._withdraw(seat, "")
        self.seats.remove(seat)
        self._dropped.append(seat.key)
        self.host.keep()

    def trust(self, seat: Seat) -> None:
        seat.trusted = not seat.trusted
        self.host.keep()

    def renew(self) -> None:
        self._former_tokens.append(self.token)
        self.token, self._has_news = new_token(), True
        self.host.keep()

    def failed(self, error: Exception) -> None:
        self.host.say(f"The phones met a fault of Roundkeeper's own ({type(error).__name__}). The fight is unharmed.")
