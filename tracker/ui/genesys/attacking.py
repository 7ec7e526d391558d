"""The attack strip."""

from typing import Any, cast

from msgspec.structs import replace

from rules.dice import Dice
from rules.draft import play
from rules.genesys import attack, maneuvers, ranges, stats, turn
from rules.genesys.attack import Attack
from rules.genesys.chances import chances
from rules.genesys.game import GAME
from rules.genesys.model import BANDS, Combatant, State, Weapon
from rules.genesys.pool import Part
from rules.names import pick
from rules.refusal import Refusal
from rules.words import quote
from tracker.ui.board.asking import targets_for
from tracker.ui.board.desk import Desk
from tracker.ui.genesys.rolling import DICE_KEYS, RollPrompt, figures
from tracker.ui.kit.lines import Line, Span, joined, key_hint, percent
from tracker.ui.kit.prompt import Ask, Keys, cycled


class AttackPrompt(RollPrompt):
    def __init__(self, desk: Desk, target: str) -> None:
        super().__init__(desk)
        self.who = desk.actor
        self.others: list[str] = []
        self.autofire = self.stun = False
        self.chosen = self.second = ""
        self.aim_at(target)

    def aim_at(self, target: str) -> None:
        self.target, self.dodge = target, 0
        # The range that the GM has chosen on the strip. It becomes a step when the attack does.
        self.band: int | None = None
        self.desk.select(target)

    @property
    def attacker(self) -> Combatant:
        return cast(Combatant, self.desk.state.combatants[self.who])

    @property
    def known_band(self) -> int:
        return ranges.band(self.attacker, self.desk.state.combatants[self.target])

    def _at(self, band: int | None) -> State:
        state: State = self.desk.state
        if band is None or band == self.known_band:
            return state
        return play(GAME, state, ranges.SetRange(self.who, self.target, band), Dice(0)).state

    @property
    def weapon(self) -> Weapon:
        state = self._at(self.band)
        named = next((weapon for weapon in attack.arsenal(self.attacker) if weapon.name == self.chosen), None)
        return named or attack.usual_weapon(state, state.combatants[self.who], state.combatants[self.target])

    @property
    def wanted_band(self) -> int:
        """A melee attack takes it that the two are engaged, and says so."""
        if self.band is not None:
            return self.band
        return ranges.ENGAGED if self.weapon.range == "engaged" else self.known_band

    def head(self) -> str:
        words = [
            f"attack {quote(self.target)} with {quote(self.weapon.name)}",
            *[f"and {quote(self.second)}"] * bool(self.second),
        ]
        words += ["autofire", *(f"and {quote(name)}" for name in self.others if name != self.target)] * self.autofire
        return " ".join(words + ["stun"] * self.stun + [f"dodge={self.dodge}"] * bool(self.dodge))

    def _what_if(self, state: State, command: Attack) -> list[Line]:
        who, tries = state.combatants[self.who], []
        aims = [effect for effect in who.effects if effect.condition == "aiming"]
        if turn.maneuver_price(state, who) in ("free", "bought", "strain") and not any(
            "bb" in str(e.dice) for e in aims
        ):
            effects = (*(e for e in who.effects if e not in aims), maneuvers.aim(False, bool(aims)))
            tries.append(
                (
                    "m",
                    "aim",
                    replace(state, combatants=state.combatants | {self.who: replace(who, effects=effects)}),
                    command,
                )
            )
        if state.story_points[who.side != "pc"] and "own" not in self.story:
            extras = replace(command.extras, story="both" if self.story else "own")
            tries.append(("o", "story", state, replace(command, extras=extras)))
        return [key_hint(key, f"{label} {percent(chances(s, c, c.plan(s)).hit)}") for key, label, s, c in tries]

    def preview(self) -> tuple[list[Part], list[Line], Line]:
        state, band = self._at(self.wanted_band), self.wanted_band
        command: Any = self.desk.encounter.parse(self.line(result=False))
        plan = command.plan(state)
        odds, weapon, target = chances(state, command, plan), self.weapon, state.combatants[self.target]
        weapons = " and ".join(each.name for each in plan.weapons) + " (stun)" * self.stun
        also = "".join(f", {name}" for name in self.others if name != self.target and self.autofire)
        self.title = f"{self.who} attacks {self.target}{also} · {weapons} · {BANDS[band]}"
        shown = [("hit", percent(odds.hit)), ("crit", percent(odds.critical)), ("out", percent(odds.takes_out))]
        shown += [("dmg", f"{odds.damage:.1f}"), ("triumph", percent(odds.triumph)), ("despair", percent(odds.despair))]
        if weapon.damage is None:
            shown = shown[:1] + shown[4:]
        dodge = [key_hint("v", f"{target.name} may dodge")] * bool(attack.most_dodge(target, weapon) > self.dodge)
        engages = band == ranges.ENGAGED and state is not self.desk.state
        spent = not turn.can_act(state, self.attacker) and not stats.flagged(self.attacker, "extra attack")
        problem = next(iter(plan.problems), "No action is left." * spent)
        offers = [[Span("engages first", "warn")] * engages, *dodge, *self._what_if(state, command) * (not self.typed)]
        return plan.parts, figures(*shown), [Span(f"{problem} ! allows it.", "bad")] if problem else joined(offers)

    def hints(self) -> Keys:
        weapon = self.weapon
        own = [("↑↓", "target"), ("←→", "range"), ("w", "weapon")]
        own += [("x", "auto-fire")] * ("Auto-fire" in weapon.qualities) + [("+", "also this target")] * self.autofire
        later = [
            ("W", "second weapon"),
            ("m", "aim first"),
            *[("z", "stun")] * attack.can_stun(weapon),
            ("v", "target dodges"),
        ]
        return [*own, *DICE_KEYS[:2], *later, *DICE_KEYS[2:]]

    def _numbers(self, weapon: str) -> None:
        def answer(text: str) -> None:
            damage, crit, band, *_ = [*text.replace(",", " ").split(), "", "", ""]
            close = damage.startswith("+") or self.known_band == ranges.ENGAGED
            reach = pick(band, BANDS, "range") if band else "" if weapon else "engaged" if close else "extreme"
            if text or weapon:
                numbers = f"damage={quote(damage)} crit={quote(crit or '-')}" + f" range={reach}" * bool(reach)
                self.desk.do(f"weapon {quote(self.who)} {quote(weapon or 'Weapon')} {numbers}")
            self.chosen = (weapon or "Weapon") if text else stats.UNARMED.name
            self.desk.ask(self)

        hint = "Damage and crit, as in 7 3, or +2 3 to add Brawn. A range may follow." + " Enter alone: unarmed." * (
            not weapon
        )
        self.desk.ask(Ask(f"{self.who}'s {weapon or 'weapon'}: asked only once", hint, answer))

    def open(self) -> None:
        if not self.attacker.weapons and not self.attacker.last_weapon:
            self._numbers("")
        elif self.weapon.damage is None:
            self._numbers(self.weapon.name)
        else:
            self.desk.ask(self)

    def _close_in(self) -> str:
        """The line that makes the range what the strip shows: a free maneuver if that will do."""
        known = self.known_band
        step = f"move closer {quote(self.target)}"
        if self.wanted_band == known:
            return ""
        free = turn.maneuver_price(self.desk.state, self.attacker) == "free" and not stats.has(self.attacker, "aiming")
        if self.band is None and known == ranges.SHORT and free and not self.desk.encounter.why_not(step):
            return step
        return f"range {quote(self.who)} {quote(self.target)} {BANDS[self.wanted_band]}"

    def submit(self) -> None:
        line = self.line()
        refusal = self.desk.encounter.why_not(line)
        if refusal and not refusal.forcible:
            raise refusal
        if first := self._close_in():
            self.desk.do(first)
        self.desk.do(line)

    def press(self, key: str) -> bool:
        names = [weapon.name for weapon in attack.arsenal(self.attacker)]
        match key:
            case "enter" if self.weapon.damage is None:
                self._numbers(self.weapon.name)
            case "up" | "down" | "tab":
                self.aim_at(cycled(targets_for(self.desk, self.who), self.target, -1 if key == "up" else 1))
            case "left" | "right":
                self.band = max(0, min(len(BANDS) - 1, self.wanted_band + (1 if key == "right" else -1)))
            case "w":
                self.chosen = cycled(names, self.weapon.name)
                self.autofire = self.stun = False
            case "W":
                self.second = cycled([*names, ""], self.second)
            case "x":
                self.autofire = not self.autofire
            case "+" if self.autofire:
                self.others = [name for name in self.others if name != self.target] + [self.target] * (
                    self.target not in self.others
                )
            case "z":
                self.stun = not self.stun
            case "v":
                self.dodge = (self.dodge + 1) % (
                    attack.most_dodge(self.desk.state.combatants[self.target], self.weapon) + 1
                )
            case "m":
                self.desk.do("aim")
            case _:
                return super().press(key)
        return True

    def point(self, at: Any) -> None:
        if at != self.who:
            self.aim_at(at)


def begin(desk: Desk) -> None:
    """At the selected card, or else the last target, or else the nearest enemy."""
    who: Combatant = desk.state.combatants[desk.actor]
    targets = [desk.state.combatants[name] for name in targets_for(desk, who.name)]
    if not targets:
        raise Refusal("There is nobody to attack.")
    usual = min(targets, key=lambda c: (c.side == who.side, c.name != who.last_target, ranges.band(who, c)))
    AttackPrompt(
        desk,
        desk.selected if desk.selected != who.name and desk.state.combatants[desk.selected].fighting else usual.name,
    ).open()
