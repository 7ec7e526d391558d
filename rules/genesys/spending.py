"""Spending advantage, triumph, threat and despair."""

from functools import lru_cache

from msgspec.structs import replace

from rules.draft import Command
from rules.genesys import effects, gear, harm, hits, injuries, offers, ranges, stats
from rules.genesys.dice import SYMBOLS
from rules.genesys.model import WEAR, Effect, Guided, Hit, Roll, Step, Weapon
from rules.genesys.offers import Offer
from rules.genesys.tables import QUALITIES
from rules.names import listed
from rules.refusal import Refusal


@lru_cache(maxsize=256)
def symbols_in_words(symbols: str) -> str:
    return listed([f"{symbols.count(letter)} {name}" for letter, name in SYMBOLS.items() if letter in symbols], "and")


def _roll(step: Step) -> Roll:
    roll = offers.open_roll(step.state)
    if roll is None:
        raise Refusal("There is no roll to spend from. Symbols last until the next roll or the end of the turn.")
    return roll


def _take(step: Step, symbols: str) -> None:
    roll = _roll(step)
    left = roll.left
    for symbol in symbols:
        left = left.replace(symbol, "", 1)
    step.set(roll=replace(roll, left=left))


def _add_hit(step: Step, hit: Hit) -> None:
    step.set(roll=replace(_roll(step), hits=(*_roll(step).hits, hit)))


class Spend(Command, frozen=True, kw_only=True):
    word: str
    # Whom or what the choice asks for: a combatant, an item, melee or ranged, or a note.
    subject: str = ""
    times: int = 1
    rare_first: bool = False
    result: str | None = None

    def resolve(self, step: Step) -> None:
        # A critical is paid for several times to make one roll worse; anything else is simply bought again.
        for _ in range(1 if self.word == "crit" else self.times):
            roll = _roll(step)
            offer = offers.offer(step.state, roll, self.word)
            if offer is None:
                raise Refusal(f"{self.word} is not a quality that can be activated on this roll.")
            if offer.row.on == "target" and not roll.targets:
                raise Refusal(f"Cannot spend on {offer.row.label}: {offer.blocked}.")
            if offer.blocked:
                step.forbid(f"Cannot spend on {offer.row.label}: {offer.blocked}.")
            paid = self._pay(step, offer)
            for _ in range(self.times - 1 if self.word == "crit" else 0):
                paid += self._pay(step, offer)
            step.set(roll=replace(_roll(step), spent=(*roll.spent, self.word)))
            about = f" ({self.subject})" if self.subject else ""
            text = f"{roll.who}, for {symbols_in_words(paid) or 'the hit'}: {offer.row.label}{about}"
            # A quality's rating is one of the enemy's numbers.
            secret = roll.secret or (offer.weapon is not None and step[roll.who].side != "pc") or self.word == "edge"
            step.tell(text, roll.who, secret=secret)
            target = roll.hits[0].target if roll.hits else roll.targets[0] if roll.targets else ""
            if offer.weapon:
                self._activate(step, roll, offer.weapon, target)
            else:
                self._buy(step, roll, offer, target)

    def _pay(self, step: Step, offer: Offer) -> str:
        left = _roll(step).left
        price = offer.price(left, self.rare_first)
        if price is None:
            has = symbols_in_words(left) or "nothing"
            step.forbid(f"The price of {offer.row.label} is {offer.price_in_words()}; what is left is {has}.")
        _take(step, price or "")
        return price or ""

    def _buy(self, step: Step, roll: Roll, offer: Offer, target: str) -> None:
        who, row = roll.who, offer.row
        if row.asks in ("ally", "enemy") and (step[self.subject].side == step[who].side) != (row.asks == "ally"):
            step.forbid(f"{self.subject} is not an {row.asks} of {who}.")
        if row.effect:
            effects.put(step, self.subject if row.asks else target if row.on == "target" else who, row.effect)
        match self.word:
            case "crit":
                self._critical(step, roll, target)
            case "second" if roll.weapons:
                _add_hit(step, hits.land(step, who, target, roll.weapons[-1], max(0, roll.success), roll.stun))
            case "hobble":
                effects.put(step, target, effects.condition("immobilized", "hobbled"))
            case "disarm" | "drop":
                gear.let_go(step, target, self.subject)
            case "strain" if stats.tracks_strain(step[who]):
                harm.recover(step, who, 1, "strain")
            case "boost-next":
                step.set(passed_boosts=(*step.state.passed_boosts, who))
            case "maneuver":
                step.set(turn=replace(step.state.turn, bought=step.state.turn.bought + 1))
            case "defense":
                bonus = (1, 0) if self.subject == "melee" else (0, 1)
                effects.put(step, who, Effect(name=f"+1 {self.subject} defense", defense=bonus, turns=1))
            case "destroy":
                gear.Wear(target, self.subject, len(WEAR) - 1).resolve(step)
            case "suffer":
                harm.suffer(step, who, 1, "strain", cause="threat")
            case "lose" if lost := effects.use_up(step, who, "from a maneuver"):
                step.tell(f"{who} loses the benefit of {lost.name}", who)
            case "fall":
                effects.put(step, who, effects.condition("prone"))
            case "jam" if roll.weapons:
                gear.change_weapon(step, who, roll.weapons[0].name, empty=True)
            case "break" if roll.weapons:
                gear.Wear(who, roll.weapons[0].name).resolve(step)

    def _critical(self, step: Step, roll: Roll, target: str) -> None:
        hit = offers.critical_hit(roll)
        weapon = hit.weapon if hit else next(iter(roll.weapons), stats.UNARMED)
        marked = tuple(replace(other, critical=True) if other is hit else other for other in roll.hits)
        step.set(roll=replace(_roll(step), hits=marked))
        modifier = 10 * (self.times - 1 + weapon.qualities.get("Vicious", 0))
        injuries.inflict(step, hit.target if hit else target, modifier, self.result, roll.who)

    def _activate(self, step: Step, roll: Roll, weapon: Weapon, target: str) -> None:
        who, name, rating, successes = roll.who, self.word, weapon.qualities[self.word], max(0, roll.success)
        if name == "Sunder":
            item = gear.weapon_named(step[target], self.subject)
            if item and "Reinforced" in item.qualities:
                step.forbid(f"{item.name} is Reinforced, and cannot be sundered.")
            gear.Wear(target, self.subject).resolve(step)
            return
        if self.subject and self.subject not in roll.targets:
            step.forbid(f"{self.subject} was not declared as a target before the roll.")
        target = self.subject or target
        match name:
            case "Auto-fire" | "Linked":
                _add_hit(step, hits.land(step, who, target, weapon, successes, roll.stun))
            case "Blast":
                near = [c.name for c in ranges.engaged_with(step.state, step[target]) if c.fighting]
                for victim in near if roll.hits else [target, *near]:
                    _add_hit(step, hits.land(step, who, victim, weapon, successes, roll.stun, blast=rating))
            case "Burn":
                damage = stats.base_damage(step[who], weapon)
                fire = Effect(name=name, condition="burning", wounds=damage, flags=("soaked",), turns=rating, by=who)
                effects.put(step, target, fire)
            case "Stun":
                harm.suffer(step, target, rating, "strain", by=who, cause=name)
            case "Guided":
                step.set(guided=(*step.state.guided, Guided(who, target, weapon)))
            case _ if name in QUALITIES:
                effect = effects.condition(QUALITIES[name].condition, name, rating)
                effects.put(step, target, replace(effect, ends=("escape",)) if name == "Ensnare" else effect)
                step.tell(f"{target} is {effect.condition}", target, detail=effects.time_left(effect))


class SpendOther(Command, frozen=True):
    """Something that the table does not list: a cost and a note."""

    symbols: str
    note: str

    def resolve(self, step: Step) -> None:
        roll = _roll(step)
        if set(self.symbols) - set("athd") or not self.symbols:
            raise Refusal("The cost is in advantage, triumph, threat or despair, as in 2a or d.")
        cost = symbols_in_words(self.symbols)
        if any(self.symbols.count(symbol) > roll.left.count(symbol) for symbol in self.symbols):
            step.forbid(f"That costs {cost}; what is left is {symbols_in_words(roll.left) or 'nothing'}.")
        _take(step, self.symbols)
        step.tell(f"{roll.who}, for {cost}: something else", roll.who, detail=self.note, secret=roll.secret)
