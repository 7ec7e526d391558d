"""The attack strip."""

from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from rules.core.dice import Dice
from rules.core.draft import play
from rules.core.names import counted, possessive
from rules.core.options import Offer
from rules.core.refusal import Refusal
from rules.core.words import quote
from rules.genesys.combat import attack_preview
from rules.genesys.combat.attack import Attack, AttackPlan
from rules.genesys.combat.options import attack_offer
from rules.genesys.combat.weapons import can_stun, declared_quality, in_the_arsenal
from rules.genesys.dice.pools import Part
from rules.genesys.model import distances, stats, zones
from rules.genesys.model.distances import ENGAGED, EXTREME, STRATEGIC
from rules.genesys.model.state import BANDS, Combatant, State, Weapon
from rules.genesys.turn import maneuvers, ranges
from tracker.ui.genesys.dice.results import RESULT_KEYS
from tracker.ui.genesys.dice.roll_strip import DICE_KEYS, RollPrompt, figures
from tracker.ui.genesys.table import Controller
from tracker.ui.kit.lines import Line, Span, joined, key_hint, percent
from tracker.ui.kit.prompt import Ask, Keys, Pointed, cycled
from tracker.views.short_names import short_names

# So that the range, which comes after the weapon, stays in sight.
_LONGEST_IN_THE_TITLE = 24


class AttackPrompt(RollPrompt):
    def __init__(self, controller: Controller, target: str, who: str = "") -> None:
        super().__init__(controller)
        self.who = who or controller.actor
        self.damage: int | None = None
        self.others: list[str] = []
        self.autofire = self.stun = False
        self.chosen = self.second = ""
        self._offered: tuple[State, Offer] | None = None
        self.aim_at(target)

    @classmethod
    def of(cls, controller: Controller, attack: Attack) -> "AttackPrompt":
        prompt = cls(controller, attack.target, attack.who)
        prompt.chosen, prompt.second, *_ = (*attack.weapons, "", "")
        prompt.others, prompt.autofire, prompt.stun = list(attack.others), attack.autofire, attack.stun
        prompt.dodge, prompt.band, prompt.damage = attack.dodge, attack.band, attack.damage
        prompt.zone = attack.zone
        prompt.fill(attack.extras)
        return prompt

    def close(self) -> None:
        super().close()
        self.controller.select_actor()

    @property
    def declared(self) -> tuple[str, ...]:
        return self.who, self.target, self.weapon.name

    def takes_card(self, name: str) -> bool:
        return name != self.who and self.controller.state.combatants[name].present

    def aim_at(self, target: str) -> None:
        self.target, self.dodge, self.zone = target, 0, ""
        # The range that the GM has chosen on the strip.
        self.band: int | None = None
        self.controller.select(target)

    @property
    def attacker(self) -> Combatant:
        return self.controller.state.combatants[self.who]

    @property
    def known_band(self) -> int:
        return distances.band(self.attacker, self.controller.state.combatants[self.target])

    def _at(self, band: int | None) -> State:
        if band is None or band == self.known_band:
            return self.controller.state
        return play(
            self.controller.game, self.controller.state, ranges.SetRanges((self.who,), (self.target,), band), Dice(0)
        ).state

    @property
    def offer(self) -> Offer:
        state = self._at(self.band)
        if not self._offered or self._offered[0] is not state:
            self._offered = state, attack_offer(state, state.combatants[self.who])
        return self._offered[1]

    @property
    def weapon(self) -> Weapon:
        return in_the_arsenal(self.controller.state, self.attacker, self.head().weapons[0])

    @property
    def wanted_band(self) -> int:
        if self.band is not None:
            return self.band
        return ENGAGED if self.head().engage else self.known_band

    def head(self) -> Attack:
        """A melee attack closes in first, unless the GM has stated the range."""
        added = [word for word, is_on in (("autofire", self.autofire), ("stun", self.stun)) if is_on]
        picks = {"target": self.target, "weapon": self.chosen, "second": self.second, "zone": self.zone}
        attack = self.offer.made(
            {name: [one] for name, one in picks.items() if one} | {"with": added, "others": self.others}
        )
        assert isinstance(attack, Attack)
        band = None if self.band == self.known_band else self.band
        with_features = replace(attack, extras=self.usings.added_to(attack.extras))
        must_engage = attack.engage and attack_preview.must_engage(self.controller.state, with_features)
        return replace(
            attack, engage=must_engage and self.band is None, band=band, damage=self.damage, dodge=self.dodge
        )

    def _preview(self, state: State, command: Attack) -> attack_preview.Preview:
        return attack_preview.preview(self.controller.game, state, command)

    def _what_if(self, command: Attack, now: attack_preview.Preview) -> list[Line]:
        """Each figure is worked out by doing what its key does."""
        state, offered = self.controller.state, []
        if attack_preview.could_aim(state, self.attacker) and not command.engage:
            with suppress(Refusal):
                aimed = play(self.controller.game, state, maneuvers.Aim(who=self.who), Dice(0)).state
                if (hit := self._preview(aimed, command).chances.hit) != now.chances.hit:
                    offered.append(key_hint("m", f"aim {percent(hit)}"))
        if state.points_of(self.attacker.side) and "own" not in self.story:
            helped = replace(command, extras=replace(command.extras, story="both" if self.story else "own"))
            offered.append(
                key_hint("o", f"{state.house.story_point} {percent(self._preview(state, helped).chances.hit)}")
            )
        return offered

    def _title(self, plan: AttackPlan) -> str:
        weapons = " and ".join(weapon.name for weapon in plan.weapons)
        weapons = short_names((weapons,), _LONGEST_IN_THE_TITLE)[weapons]
        if self.stun:
            weapons += " (stun)"
        is_close = (
            not self.wanted_band and self.weapon.mount and self.controller.state.setting.vehicles.closest == "close"
        )
        band = "close" if is_close else BANDS[self.wanted_band]
        names = short_names(tuple(self.controller.state.combatants), 18)
        targets = ", ".join(names[each] for each in (self.target, *self.head().others))
        return self.controller.in_keys(f"{names[self.who]} attacks {targets} · {weapons} · {band}")

    def _remark(self, command: Attack, now: attack_preview.Preview) -> Line:
        if now.problems:
            return [Span(f"{self.controller.in_keys(now.problems[0])} ! allows it.", "bad")]
        is_an_ally = self.controller.state.combatants[self.target].side == self.attacker.side
        offered = [[Span("an ally", "alarm")]] if is_an_ally else []
        if now.price.maneuvers:
            strain = f", {now.price.strain} strain" if now.price.strain else ""
            price = counted(now.price.maneuvers, "maneuver") + strain
            offered.append([Span(f"engages: {price}", "warn")])
        if not self.typed.text and not self.controller.amending:
            offered += self._what_if(command, now)
        return joined(offered)

    def preview(self) -> tuple[list[Part], list[Line], Line]:
        command = replace(self.head(), extras=self.extras())
        now = self._preview(self.controller.state, command)
        plan, odds = now.plan, now.chances
        self.title = self._title(plan)
        shown = [("hit", percent(odds.hit))]
        if self.weapon.damage is not None:
            shown += [
                ("crit", percent(odds.critical)),
                ("takes them out", percent(odds.takes_out)),
                ("damage", f"{odds.damage:.1f}"),
            ]
        shown += [
            (name, percent(chance)) for name, chance in (("triumph", odds.triumph), ("despair", odds.despair)) if chance
        ]
        return plan.parts, figures(*shown), self._remark(command, now)

    def _as_used(self) -> Weapon:
        """With what the features that are used on this attack give it."""
        with suppress(Refusal):
            if self.usings.used:
                return self._preview(self.controller.state, replace(self.head(), extras=self.extras())).plan.weapons[0]
        return self.weapon

    def _zones(self) -> tuple[str, ...]:
        return zones.names(self.controller.state.setting, self.controller.state.combatants[self.target])

    def hints(self) -> Keys:
        setting = self.controller.state.setting
        keys = [("↑↓", "target"), ("←→", "range"), ("w", "weapon")]
        if declared_quality(setting, self._as_used()):
            keys.append(("x", "auto-fire"))
        if len(self._zones()) > 1:
            keys.append(("Z", "zone"))
        if self.autofire:
            keys.append(("+", "also this target"))
        keys += [("m", "aim first"), ("W", "second weapon")]
        if can_stun(self.controller.state, self.attacker, self.weapon):
            keys.append(("z", "stun"))
        return [*keys, *DICE_KEYS]

    def _give_numbers(self, weapon: str, text: str) -> None:
        if text or weapon:
            damage, crit, band, *_ = [*text.replace(",", " ").split(), "", "", ""]
            numbers = f"damage={quote(damage)} crit={quote(crit or '-')}"
            if band:
                numbers += f" range={stats.band_named(band)}"
            elif not weapon:
                numbers += f" range={attack_preview.guessed_range(damage, self.known_band)}"
            self.controller.enter(
                f"weapon {quote(self.weapon.mount or self.who)} {quote(weapon or 'Weapon')} {numbers}"
            )
        self.chosen = (weapon or "Weapon") if text else stats.UNARMED.name
        self.controller.ask(self)

    def _numbers(self, weapon: str) -> None:
        hint = "Damage and crit, as in 7 3, or +2 3 to add Brawn. A range may follow."
        if not weapon:
            hint += " Enter alone: unarmed."
        title = f"{possessive(self.who)} {weapon or 'weapon'}: asked only once"
        self.controller.ask(Ask(title, hint, partial(self._give_numbers, weapon)))

    def open(self) -> None:
        if not (self.attacker.weapons or self.attacker.last_weapon or self.weapon.mount):
            self._numbers("")
        elif self.weapon.damage is None:
            self._numbers(self.weapon.name)
        else:
            self.controller.ask(self)

    def press(self, key: str) -> bool:
        names = self.offer.values_of("weapon")
        if key not in (*RESULT_KEYS, "backspace"):
            self.take_card()
        match key:
            case "enter" if self.weapon.damage is None:
                self._numbers(self.weapon.name)
            case "up" | "down" | "tab":
                self.aim_at(cycled(self.offer.values_of("target"), self.target, -1 if key == "up" else 1))
            case "left" | "right":
                furthest = STRATEGIC if self.weapon.range == BANDS[STRATEGIC] else EXTREME
                band = max(0, min(furthest, self.wanted_band + (1 if key == "right" else -1)))
                # A range that cannot be, as within one vehicle, is refused before the strip takes it.
                self._at(band)
                self.band = band
            case "w":
                self.chosen = cycled(names, self.weapon.name)
                self.autofire = self.stun = False
                self.second = "" if self.second == self.chosen else self.second
            case "W":
                self.second = cycled([*(name for name in names if name != self.weapon.name), ""], self.second)
            case "x" if self.autofire or declared_quality(self.controller.state.setting, self._as_used()):
                self.autofire = not self.autofire
            case "+" if self.autofire:
                self.others = list(self.head().others) if self.target in self.others else [*self.others, self.target]
            case "Z":
                self.zone = cycled([*self._zones()[1:], zones.FORE, ""], self.zone)
            case "z":
                self.stun = not self.stun
            case "m" if not self.controller.amending:
                self.chosen = self.weapon.name
                self.controller.do(maneuvers.Aim(who=self.who))
            case _:
                return super().press(key)
        return True

    def point(self, at: Pointed) -> None:
        if isinstance(at, str) and at != self.who:
            self.aim_at(at)


def begin(controller: Controller) -> None:
    """At the selected card if that is an enemy's, or else the last target, or else the nearest enemy."""
    who = controller.state.combatants[controller.actor]
    if (
        stats.flagged(selected := controller.state.combatants[controller.who], "extra action")
        and selected.side == who.side
    ):
        # Such as the mount of a Cavalier.
        who = selected
    usual = attack_offer(controller.state, who).values_of("target")[0]
    selected = controller.state.combatants[controller.selected]
    is_picked = selected.fighting and selected.side != who.side
    AttackPrompt(controller, selected.name if is_picked else usual, who.name).open()
