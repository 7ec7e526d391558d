"""What a crew does at the sensors, the computers and the batteries."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from rules.core.draft import Command
from rules.core.facts import Fact, Harmed
from rules.core.names import listed
from rules.core.price import Price
from rules.core.refusal import Refusal
from rules.core.state import Who
from rules.core.writing import Writer
from rules.genesys.combat import hits, weapons
from rules.genesys.combat.attack import Attack
from rules.genesys.dice.faces import symbols_in_words
from rules.genesys.dice.odds import odds_of
from rules.genesys.dice.pools import Part
from rules.genesys.model import effects, stats, totals, tracks, zones
from rules.genesys.model.modifier import Effect, Modifier, on_sheet
from rules.genesys.model.state import Combatant, Draft, Roll, State, Weapon
from rules.genesys.turn import rolls
from rules.genesys.turn.building import difficulty_part, skill_part
from rules.genesys.vehicles.actions import AVERAGE, HARD, CrewAction
from rules.genesys.vehicles.piloting import Piloted, vehicle_of

_FASTEST_FOR_A_BARRAGE = 3
# For each word that spends on a crew's open roll: the action that it follows, its price, and what it buys.
SPENDS = {
    "damage": ("scan", "aa", "learn how hurt it is"),
    "strain": ("hack", "aa", "a system strain"),
    "weapon": ("hack", "t", "a weapon is out for a round"),
    "adds": ("barrage", "a", "add the battery's number"),
    "grazes": ("barrage", "hh", "the barrage hits for half"),
    "hits": ("barrage", "d", "the barrage hits in full"),
}


class Scanned(Fact, frozen=True, tag="scanned"):
    vehicle: Who
    found: str

    def words(self) -> str:
        return f"The scan of {self.vehicle}: {self.found}"


class _AtVehicles(CrewAction, frozen=True, kw_only=True):
    targets: tuple[str, ...]

    def words(self, write: Writer) -> Iterable[str]:
        return self.WORD, write.several(self.targets), write.by(self.who), *self.extras.words(write)

    def problems(self, state: State) -> Iterator[str]:
        if self.vehicle(state).name in self.targets:
            yield f"It is another vehicle that one can {self.WORD}."

    def settle(self, draft: Draft, vehicle: str, roll: Roll) -> None:
        rolls.update(draft, self.who, targets=self.targets, feature=self.WORD if roll.success > 0 else "")
        super().settle(draft, vehicle, roll)


class Scan(_AtVehicles, frozen=True, kw_only=True):
    WORD = "scan"

    def skill(self, state: State) -> str:
        return "Perception"

    def difficulty_parts(self, state: State) -> list[Part]:
        return [difficulty_part(state.setting, HARD)]

    def succeed(self, draft: Draft, vehicle: Combatant, successes: int) -> None:
        target = draft[self.targets[0]]
        armed = listed(
            [f"{each.name} ({weapons.in_words(target, each)})" for each in totals.weapons_of(target)], "and", 12
        )
        found = (
            f"hull {stats.member_threshold(target)}, system {stats.strain_threshold(target)}; {armed or 'no weapons'}"
        )
        draft.log(Scanned(target.name, found), public=draft.in_party(self.who) and not self.extras.secret)


class Hack(_AtVehicles, frozen=True, kw_only=True):
    WORD = "hack"
    zone: str = ""

    def words(self, write: Writer) -> Iterable[str]:
        return *super().words(write), write.option("zone", self.zone)

    def skill(self, state: State) -> str:
        return "Computers"

    def difficulty_parts(self, state: State) -> list[Part]:
        return [difficulty_part(state.setting, HARD)]

    def succeed(self, draft: Draft, vehicle: Combatant, successes: int) -> None:
        target = draft[self.targets[0]]
        zone = self.zone or zones.usual(draft.state, draft[self.who], target)
        less = on_sheet(zones.stat_of(zone), -draft.state.setting.vehicles.hack)
        effect = Effect(name=f"{zone} shield hacked", modifiers=(less,), by=self.who, turns=successes, by_source=True)
        effects.put(draft, target.name, effect)
        draft.announce(Piloted(target.name, f"has its {zone} shield hacked"))


class Jam(_AtVehicles, frozen=True, kw_only=True):
    WORD = "jam"

    def skill(self, state: State) -> str:
        return "Computers"

    def succeed(self, draft: Draft, vehicle: Combatant, successes: int) -> None:
        roll = rolls.open_roll(draft.state, self.who)
        reached = self.targets[: 1 + (roll.left.count("a") if roll else 0)]
        rolls.take_symbols(draft, self.who, "a" * (len(reached) - 1))
        level = difficulty_part(draft.state.setting, min(5, AVERAGE + (successes - 1) // 2)).source
        for name in reached:
            text = f"its comms need a check of Computers, {level}"
            effects.put(draft, name, Effect(name="jammed", condition="jammed", text=text))
            draft.announce(Piloted(name, f"is jammed: {text}"))


class Spoof(CrewAction, frozen=True, kw_only=True):
    WORD = "spoof"

    def skill(self, state: State) -> str:
        """Whichever is likeliest to succeed."""
        who, levels = state.combatants[self.who], state.setting.vehicles.spoof.skills

        def chance(skill: str) -> float:
            parts = [skill_part(state, who, skill)[0], difficulty_part(state.setting, levels[skill])]
            return float(odds_of(parts).success)

        return max(levels, key=chance)

    def difficulty_parts(self, state: State) -> list[Part]:
        return [difficulty_part(state.setting, state.setting.vehicles.spoof.skills[self.skill(state)])]

    def succeed(self, draft: Draft, vehicle: Combatant, successes: int) -> None:
        by_advantage = draft.state.setting.vehicles.spoof.more_for == "advantage"
        more = _pairs_of_advantage(draft, self.who) if by_advantage else (successes - 1) // 2
        harder = Modifier(against=True, when=("quality Guided",), dice="^" + "p" * (1 + more))
        effect = Effect(
            name="spoofing", condition="spoofing", modifiers=(harder,), by=self.who, ends=("source's turn",)
        )
        effects.put(draft, vehicle.name, effect)
        draft.announce(Piloted(vehicle.name, "spoofs missiles"))


def _pairs_of_advantage(draft: Draft, who: str) -> int:
    """They are taken off the roll."""
    roll = rolls.open_roll(draft.state, who)
    pairs = roll.left.count("a") // 2 if roll else 0
    rolls.take_symbols(draft, who, "aa" * pairs)
    return pairs


def why_no_barrage(state: State, vehicle: Combatant) -> Iterator[str]:
    if vehicle.silhouette <= state.setting.vehicles.nimble:
        yield f"{vehicle.name} is too small for a barrage."
    if vehicle.craft.speed > _FASTEST_FOR_A_BARRAGE:
        yield f"A barrage takes speed {_FASTEST_FOR_A_BARRAGE} or less."


class BlanketBarrage(CrewAction, frozen=True, kw_only=True):
    WORD = "barrage"
    weapon: str

    def words(self, write: Writer) -> Iterable[str]:
        return self.WORD, "with", write.text(self.weapon), write.by(self.who), *self.extras.words(write)

    def _fired(self, state: State) -> Weapon:
        return next(each for each in weapons.mounted(state, state.combatants[self.who]) if each.name == self.weapon)

    def skill(self, state: State) -> str:
        return "Gunnery"

    def problems(self, state: State) -> Iterator[str]:
        yield from why_no_barrage(state, self.vehicle(state))
        yield from filter(None, [weapons.why_unusable(state, state.combatants[self.who], self._fired(state))])

    def settle(self, draft: Draft, vehicle: str, roll: Roll) -> None:
        weapons.fire(draft, self.who, self._fired(draft.state))
        super().settle(draft, vehicle, roll)

    def succeed(self, draft: Draft, vehicle: Combatant, successes: int) -> None:
        dice = "^" + "p" * (1 + _pairs_of_advantage(draft, self.who))
        effect = Effect(
            name="blanket barrage",
            modifiers=(Modifier(against=True, when=("small craft",), dice=dice),),
            flags=("barrage",),
            rank=self._fired(draft.state).damage or 0,
            by=self.who,
            turns=1,
            by_source=True,
        )
        effects.put(draft, vehicle.name, effect)
        draft.announce(Piloted(vehicle.name, "lays a blanket barrage"))


class ConcentratedBarrage(Attack, frozen=True, kw_only=True):
    def words(self, write: Writer) -> Iterable[str]:
        return "barrage", *list(super().words(write))[1:]

    def resolve(self, draft: Draft) -> None:
        state, weapon = draft.state, self.wielded(draft.state)[0]
        problems = list(why_no_barrage(state, vehicle_of(state, self.who)))
        if draft[self.target].silhouette <= state.setting.vehicles.nimble:
            problems.append(f"{self.target} is too small for a concentrated barrage.")
        if not weapon.mount or weapon.battery < 2:
            problems.append(
                f'A barrage takes a battery of two or more, as "Battery 2" among the qualities of {weapon.name} says.'
            )
        for problem in problems:
            draft.forbid(problem)
        super().resolve(draft)
        rolls.update(draft, self.who, feature="barrage")


def _flown_into(state: State, roll: Roll) -> Effect | None:
    """The blanket barrage that a small vehicle's attack has gone through."""
    if not (roll.weapons and roll.weapons[0].mount and roll.targets):
        return None
    is_small = state.combatants[roll.weapons[0].mount].silhouette <= state.setting.vehicles.nimble
    barrages = (effect for effect in state.combatants[roll.targets[0]].effects if "barrage" in effect.flags)
    return next(barrages, None) if is_small else None


def spends_open_to(state: State, roll: Roll) -> list[str]:
    """Those that it has the symbols for."""
    if _flown_into(state, roll):
        fitting = ["grazes", "hits"]
    elif roll.feature == "barrage":
        fitting = ["adds"] if roll.hits else []
    else:
        fitting = [word for word, (action, _, _) in SPENDS.items() if action == roll.feature]
    once = [word for word in fitting if word not in roll.spent or word not in ("adds", "damage")]
    return [word for word in once if roll.left.count(SPENDS[word][1][0]) >= len(SPENDS[word][1])]


class CrewSpend(Command, frozen=True):
    who: str
    word: str
    weapon: str = ""

    def words(self, write: Writer) -> Iterable[str]:
        return SPENDS[self.word][0], self.word, write.text(self.weapon), f"by={write.who(self.who)}"

    def resolve(self, draft: Draft) -> None:
        action, price, _ = SPENDS[self.word]
        roll = rolls.open_roll(draft.state, self.who)
        if roll is None or self.word not in spends_open_to(draft.state, roll):
            raise Refusal(f"That takes {symbols_in_words(price)} on the open roll of a {action}.")
        rolls.take_symbols(draft, self.who, price)
        rolls.update(draft, self.who, spent=(*roll.spent, self.word))
        draft.paid.append(Price(symbols=price))
        self._buy(draft, roll, draft[roll.targets[0]])

    def _buy(self, draft: Draft, roll: Roll, target: Combatant) -> None:
        match self.word:
            case "damage":
                found = f"{target.wounds} hull and {target.strain} system strain taken"
                draft.log(Scanned(target.name, found), public=draft.in_party(self.who) and not roll.secret)
            case "strain":
                tracks.suffer(draft, Harmed(target.name, 1, "strain", cause="a hack"))
            case "weapon":
                names = [each.name for each in target.weapons if self.weapon in ("", each.name)]
                if not names:
                    raise Refusal(f"{target.name} has no such weapon.")
                out = Effect(name=weapons.out_for_a_while(names[0]), by=self.who, turns=1, by_source=True)
                effects.put(draft, target.name, out)
                draft.announce(Piloted(target.name, "has a weapon out for a round"))
            case "adds":
                hits.strengthen(draft, roll, roll.hits[0], roll.weapons[0].battery, "barrage")
            case _ if barrage := _flown_into(draft.state, roll):
                damage = barrage.rank if self.word == "hits" else -(-barrage.rank // 2)
                attacker = draft[roll.weapons[0].mount]
                harm = Harmed(attacker.name, damage, "wounds", "hit", cause="barrage")
                tracks.hurt(draft, replace(harm, by=barrage.by), stats.soak(attacker))
