"""Spending advantage, triumph, threat and despair."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.core.draft import Command
from rules.core.facts import Fact, Harmed, Secret
from rules.core.price import Price
from rules.core.refusal import Refusal
from rules.core.state import Who
from rules.core.writing import Writer
from rules.genesys.combat import activating, hits, injuries, offers
from rules.genesys.combat.offers import SpendOffer
from rules.genesys.dice.faces import symbols_in_words
from rules.genesys.model import effects, items, moments, stats, tracks
from rules.genesys.model.modifier import Effect, on_sheet
from rules.genesys.model.state import WEAR, Draft, Roll
from rules.genesys.turn import rolls


class Spent(Fact, frozen=True, tag="spent"):
    who: Who
    symbols: str
    label: str
    # Whom it is spent on; or the item, the kind of defense or the note.
    on: Who = ""
    thing: Secret = ""
    note: str = ""

    def words(self) -> str:
        text = f"{self.who}, for {symbols_in_words(self.symbols) or 'the hit'}: {self.label}"
        subject = self.on or self.thing
        return f"{text} ({subject})" if subject else text

    def detail(self) -> str:
        return self.note


class BenefitLost(Fact, frozen=True, tag="benefit lost"):
    SAYS = "{who} loses the benefit of {effect}"
    who: Who
    effect: str


def _roll(draft: Draft, who: str) -> Roll:
    roll = rolls.open_roll(draft.state, who)
    if roll is None:
        whose = f"{who} has" if who else "There is"
        raise Refusal(f"{whose} no roll to spend from. Symbols last until their next roll or the end of the turn.")
    return roll


class Spend(Command, frozen=True, kw_only=True):
    word: str
    # Whose roll; with no name, the newest that is open.
    who: str = ""
    # Whom or what the choice asks for: a combatant, an item, melee or ranged, or a note.
    subject: str = ""
    times: int = 1
    rare_first: bool = False
    result: str | None = None

    def words(self, write: Writer) -> Iterable[str]:
        state = write.state
        row, subject = state.setting.spends.get(self.word), write.text(self.subject)
        if row and row.asks == "motive":
            owner, _, kind = self.subject.rpartition(" ")
            subject = f"{write.who(owner)} {kind}"
        elif self.subject in state.combatants:
            subject = write.who(self.subject)
        yield from ("spend", write.text(self.word), write.flag(f"x{self.times}", self.times > 1), subject)
        yield from (write.flag("pay=triumph", self.rare_first), write.option("by", write.real_name(self.who)))
        yield write.result(self.result)

    def resolve(self, draft: Draft) -> None:
        # A critical is paid for several times to make one roll worse; anything else is simply bought again.
        if self.word == "crit":
            self._buy_once(draft, payments=self.times)
            return
        for _ in range(self.times):
            self._buy_once(draft, payments=1)

    def _buy_once(self, draft: Draft, payments: int) -> None:
        roll = _roll(draft, self.who)
        offer = offers.offer(draft.state, roll, self.word)
        if offer is None:
            raise Refusal(f"{self.word} is not a quality that can be activated on this roll.")
        if offer.row.on == "target" and not roll.targets:
            raise Refusal(f"Cannot spend on {offer.row.label}: {offer.blocked}.")
        if offer.blocked:
            draft.forbid(f"Cannot spend on {offer.row.label}: {offer.blocked}.")
        paid, left = "", roll.left
        for _ in range(payments):
            price = self._pay(draft, left, offer)
            paid, left = paid + price, rolls.without(left, price)
        rolls.update(draft, roll.who, left=left, spent=(*roll.spent, self.word), spent_on=self.subject)
        self._log(draft, roll, offer, paid)
        if offer.weapon:
            activating.activate(draft, roll, offer.weapon, self.word, self.subject)
        else:
            self._buy(draft, roll, offer)

    def _pay(self, draft: Draft, left: str, offer: SpendOffer) -> str:
        price = offer.price(left, self.rare_first)
        if price is None:
            has = symbols_in_words(left) or "nothing"
            draft.forbid(f"The price of {offer.row.label} is {offer.price_in_words()}; what is left is {has}.")
        draft.paid.append(Price(symbols=price or ""))
        return price or ""

    def _log(self, draft: Draft, roll: Roll, offer: SpendOffer, paid: str) -> None:
        on, thing = (self.subject, "") if self.subject in draft.combatants else ("", self.subject)
        spent = Spent(roll.who, paid, offer.row.label, on, thing)
        # A quality's rating is one of the enemy's numbers.
        gives_away = offer.weapon is not None and not draft.in_party(roll.who)
        draft.log(spent, public=not (roll.secret or gives_away or offer.row.asks in ("note", "motive")))

    def _buy(self, draft: Draft, roll: Roll, offer: SpendOffer) -> None:
        who, target, row = roll.who, roll.target, offer.row
        if row.asks in ("ally", "enemy"):
            is_ally = draft[self.subject].side == draft[who].side
            if is_ally != (row.asks == "ally"):
                draft.forbid(f"{self.subject} is not an {row.asks} of {who}.")
        if row.effect:
            bearer = target if row.on == "target" else who
            effects.put(draft, self.subject if row.asks else bearer, row.effect)
        if row.scene:
            draft.happen("spent", who)
        match self.word:
            case "crit":
                self._critical(draft, roll)
            case "second" if roll.weapons:
                activating.add_hit(draft, roll, target, roll.weapons[-1])
            case "hobble":
                effects.put(draft, target, draft.state.setting.condition("immobilized", "hobbled"))
            case "disarm" | "drop":
                items.let_go(draft, target, self.subject)
            case "strain" if draft[who].traits.has_strain:
                tracks.recover(draft, who, 1, "strain")
            case "boost-next":
                draft.set(passed_boosts=(*draft.state.passed_boosts, who))
            case "maneuver":
                draft.set(turn=replace(draft.state.turn, bought=draft.state.turn.bought + 1))
            case "defense":
                stat = f"{self.subject} defense"
                effects.put(draft, who, Effect(name=f"+1 {stat}", modifiers=(on_sheet(stat, 1),), turns=1))
            case "destroy":
                items.Wear(target, self.subject, WEAR.index("destroyed")).resolve(draft)
            case "suffer":
                tracks.suffer(draft, Harmed(who, 1, "strain", "paid", cause="threat"))
            case "lose" if lost := effects.use_up(draft, who, "from a maneuver"):
                draft.log(BenefitLost(who, lost.name), public=effects.is_public(draft, who, lost.condition))
            case "fall":
                effects.put(draft, who, draft.state.setting.condition("prone"))
            case "jam" if roll.weapons:
                items.change_weapon(draft, roll.weapons[0].mount or who, roll.weapons[0].name, empty=True)
            case "break" if roll.weapons:
                items.Wear(who, roll.weapons[0].name).resolve(draft)

    def _critical(self, draft: Draft, roll: Roll) -> None:
        hit = offers.critical_hit(roll)
        weapon = hit.weapon if hit else next(iter(roll.weapons), stats.UNARMED)
        victim = hit.target if hit else roll.target
        marked = tuple(replace(other, critical=True) if other is hit else other for other in roll.hits)
        rolls.update(draft, roll.who, hits=marked)
        bonus = moments.total(hits.critical_bonus(draft.state, draft[roll.who], draft[victim], weapon))
        injuries.inflict(draft, victim, 10 * (self.times - 1) + bonus, self.result, roll.who)


class SpendOther(Command, frozen=True):
    """Something that the table does not list: a cost and a note."""

    symbols: str
    note: str
    who: str = ""

    def resolve(self, draft: Draft) -> None:
        roll = _roll(draft, self.who)
        if set(self.symbols) - set("athd") or not self.symbols:
            raise Refusal("The cost is in advantage, triumph, threat or despair, as in 2a or d.")
        if any(self.symbols.count(symbol) > roll.left.count(symbol) for symbol in self.symbols):
            has = symbols_in_words(roll.left) or "nothing"
            draft.forbid(f"That costs {symbols_in_words(self.symbols)}; what is left is {has}.")
        rolls.take_symbols(draft, roll.who, self.symbols)
        draft.log(Spent(roll.who, self.symbols, "something else", note=self.note), public=not roll.secret)
