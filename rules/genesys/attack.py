"""The combat check: which weapon, what pool, and who is hit."""

from typing import NamedTuple

from msgspec.structs import replace

from rules.draft import Command
from rules.genesys import effects, gear, harm, hits, pool, ranges, stats
from rules.genesys.model import BANDS, WEAR, Combatant, State, Step, Weapon
from rules.genesys.pool import Extras, Part
from rules.genesys.tables import QUALITIES, SHEET
from rules.genesys.turn import after_action, require_other, require_up, use_action
from rules.refusal import Refusal

_AGAINST = {kind: frozenset({"against", f"{kind} against"}) for kind in ("melee", "ranged")}


class Plan(NamedTuple):
    """An attack before it is rolled."""

    weapons: tuple[Weapon, ...]
    parts: list[Part]
    # The rules that stand in its way.
    problems: list[str]
    # The ally who is hit on a despair, or "".
    bystander: str


def arsenal(who: Combatant) -> tuple[Weapon, ...]:
    return who.weapons if gear.weapon_named(who, stats.UNARMED.name) else (*who.weapons, stats.UNARMED)


def why_unusable(state: State, who: Combatant, weapon: Weapon) -> str:
    qualities = weapon.qualities
    if weapon.dropped:
        return f"{weapon.name} is on the ground. `interact` picks it up."
    if (wear := who.wear.get(weapon.name, 0)) >= 3:
        return f"{weapon.name} is unusable ({WEAR[wear]})."
    if weapon.empty:
        return f"{weapon.name} is out of ammunition."
    if "Limited Ammo" in qualities and weapon.fired >= qualities["Limited Ammo"]:
        return f"{weapon.name} is empty (Limited Ammo). `reload` first."
    if (short := qualities.get("Prepare", 0) - weapon.prepared) > 0:
        return f"{weapon.name} is not ready: `prepare` {short} more."
    if state.round < weapon.ready_in_round:
        return f"{weapon.name} cannot fire again until round {weapon.ready_in_round} (Slow-Firing)."
    if weapon.skill.startswith("Gunnery") and ranges.engaged_enemies(state, who):
        return f"{who.name} cannot use Gunnery while engaged with an enemy."
    return ""


def why_out_of_reach(who: Combatant, weapon: Weapon, target: Combatant) -> str:
    band = ranges.band(who, target)
    if band <= BANDS.index(weapon.range):
        return ""
    needs = "needs an engaged target" if weapon.range == "engaged" else f"reaches {weapon.range} range"
    return f"{weapon.name} {needs}, and {target.name} is at {BANDS[band]}."


def usual_weapon(state: State, who: Combatant, target: Combatant) -> Weapon:
    """The last weapon used if it will do; else the first that will, a melee one first when engaged.

    If none will do, it is the last used or the first listed.
    """
    engaged = ranges.band(who, target) == ranges.ENGAGED
    ranked = sorted(
        who.weapons, key=lambda w: (w.name != who.last_weapon, w.damage is None, engaged != stats.is_melee(w))
    )
    for weapon in [stats.UNARMED, *ranked] if who.last_weapon == stats.UNARMED.name else [*ranked, stats.UNARMED]:
        if not why_unusable(state, who, weapon) and not why_out_of_reach(who, weapon, target):
            return weapon
    return min(who.weapons, key=lambda w: (w.name != who.last_weapon, w.damage is None), default=stats.UNARMED)


def most_dodge(target: Combatant, weapon: Weapon) -> int:
    if target.state != "up" or harm.why_no_strain(target):
        return 0
    return stats.talent(target, "dodge") + stats.talent(
        target, "defensive stance" if stats.is_melee(weapon) else "side step"
    )


def can_stun(weapon: Weapon) -> bool:
    return weapon.name == stats.UNARMED.name or "Stun Setting" in weapon.qualities


def _difficulty(state: State, who: Combatant, weapon: Weapon, band: int) -> list[Part]:
    if stats.is_melee(weapon):
        return [Part("+" + "p" * SHEET.melee_difficulty, "melee")]
    parts = [Part("+" + "p" * SHEET.range_difficulty[BANDS[band]], BANDS[max(band, ranges.SHORT)])]
    if band == ranges.ENGAGED or ranges.engaged_enemies(state, who):
        light = weapon.one_handed or weapon.skill == "Ranged (Light)"
        parts.append(Part("+p" if light and state.house.engaged_ranged == "book" else "+pp", "while engaged"))
    return parts


def _weapon_parts(who: Combatant, weapon: Weapon) -> list[Part]:
    parts = []
    for name, rating in weapon.qualities.items():
        quality = QUALITIES.get(name)
        if quality and quality.dice:
            parts.append(Part("+" + quality.dice[1:] * max(1, rating), name))
        elif quality and quality.needs and (short := rating - stats.characteristic(who, quality.needs)) > 0:
            parts.append(Part("+" + "p" * short, f"{name} {rating}"))
    if (wear := who.wear.get(weapon.name, 0)) in (1, 2):
        parts.append(Part("+k" if wear == 1 else "+p", f"{WEAR[wear]} damage"))
    return parts


def _target_parts(state: State, who: Combatant, target: Combatant, kind: str) -> list[Part]:
    parts = []
    if abs(larger := target.silhouette - who.silhouette) >= 2:
        parts.append(Part("<p", "larger target") if larger > 0 else Part("+p", "smaller target"))
    if adversary := stats.talent(target, "adversary"):
        parts.append(Part("^" + "p" * adversary, f"Adversary {adversary}"))
    defense = stats.defense(target)[kind == "ranged"]
    if kind == "ranged" and state.house.guarded_vs_ranged and not stats.flagged(target, "no defense"):
        defense += stats.has(target, "guarded")
    if defense := min(defense, state.house.defense_cap):
        parts.append(Part("+" + "k" * defense, "defense"))
    return parts + pool.effect_parts(target, _AGAINST[kind], who)


class Attack(Command, frozen=True, kw_only=True):
    who: str
    target: str
    weapons: tuple[str, ...] = ()
    autofire: bool = False
    # Further targets that are declared for auto-fire.
    others: tuple[str, ...] = ()
    stun: bool = False
    dodge: int = 0
    # The hit's damage before soak, where the table says other than the weapon and the successes do.
    damage: int | None = None
    extras: Extras = Extras()

    def plan(self, state: State) -> Plan:
        who, target = state.combatants[self.who], state.combatants[self.target]
        named = {weapon.name: weapon for weapon in arsenal(who)} if self.weapons else {}
        weapons = tuple(named[name] for name in self.weapons) or (usual_weapon(state, who, target),)
        first = weapons[0]
        kind = "melee" if stats.is_melee(first) else "ranged"
        allies = [c for c in ranges.engaged_with(state, target) if c.side == who.side and c is not who and c.fighting]
        bystander = allies[0].name if allies and kind == "ranged" else ""
        if self._repeats(who) and state.roll and state.roll.who == self.who:
            parts = [Part("+" + state.roll.pool + state.roll.automatic, "the same pool again")]
            return Plan(weapons, [*parts, Part(self.extras.dice, "GM")], [], bystander)

        ability, skill, stat = pool.skill_part(state, who, *[weapon.skill or "Ranged" for weapon in weapons])
        band = max([ranges.band(who, state.combatants[name]) for name in (self.target, *self.others)])
        difficulty = _difficulty(state, who, first, band)
        if len(weapons) > 1:
            both = difficulty, _difficulty(state, who, weapons[1], band)
            difficulty = [*max(both, key=lambda found: len(pool.assemble(found)[0])), Part("+p", "two weapons")]
        parts = [ability, *difficulty]
        if self.autofire:
            parts.append(Part("+p", "auto-fire"))
        if bystander:
            parts.append(Part("^p", f"{bystander} is in the way"))
        if self.dodge:
            parts.append(Part("^" + "p" * self.dodge, "dodge"))
        parts += _weapon_parts(who, first) + _target_parts(state, who, target, kind)
        parts += pool.common_parts(state, who, pool.tags(skill, stat, kind), self.extras)
        return Plan(weapons, parts, self._problems(state, weapons), bystander)

    def _repeats(self, who: Combatant) -> bool:
        return any("extra attack" in effect.flags and effect.by == self.target for effect in who.effects)

    def _problems(self, state: State, weapons: tuple[Weapon, ...]) -> list[str]:
        who, target, first = state.combatants[self.who], state.combatants[self.target], weapons[0]
        found = []
        for weapon in weapons:
            found.append(why_unusable(state, who, weapon))
            found += [why_out_of_reach(who, weapon, state.combatants[name]) for name in (self.target, *self.others)]
        if not target.present or (target.state == "out" and not stats.tracks_strain(target)):
            found.append(f"{target.name} is not in the fight.")
        if self.autofire and "Auto-fire" not in first.qualities:
            found.append(f"{first.name} does not have Auto-fire.")
        if self.stun and not can_stun(first):
            found.append(f"{first.name} has no Stun Setting.")
        if len(weapons) > 1 and stats.flagged(who, "lost arm"):
            found.append(f"{who.name} has lost an arm, and cannot use two weapons.")
        if self.dodge and self.dodge > (most := most_dodge(target, first)):
            found.append(f"{target.name} can dodge this attack for at most {most}.")
        return [problem for problem in found if problem]

    def resolve(self, step: Step) -> None:
        who = self.who
        require_other(who, self.target, "attack")
        plan = self.plan(step.state)
        for weapon in plan.weapons:
            if weapon.damage is None:
                raise Refusal(
                    f'{weapon.name} has no numbers yet: weapon "{who}" "{weapon.name}" damage=6 crit=3 gives them.'
                )
        if self._repeats(step[who]):
            require_up(step, who, "attack")
            effects.use_up(step, who, "extra attack")
        else:
            use_action(step, who, "attack")
        for problem in plan.problems:
            step.forbid(problem)
        if self.dodge:
            harm.suffer(step, self.target, self.dodge, "strain", cause="dodging")
        called = bool(stats.flagged(step[who], "called shot"))
        first = plan.weapons[0]
        roll = pool.make_check(step, who, f"{who} → {self.target}, {first.name}", plan.parts, self.extras)
        self._wear_off(step, plan.weapons)

        left, victim = pool.spendable(roll), self.target
        if roll.success > 0 and roll.despair and plan.bystander:
            left, victim = left.replace("d", "", 1), plan.bystander
            step.tell(f"The despair sends the shot into {victim}", victim)
        if self.damage is not None:
            first = replace(first, damage=self.damage - roll.success, adds_brawn=False)
        landed = (hits.land(step, who, victim, first, roll.success, self.stun),) if roll.success > 0 else ()
        roll = replace(roll, open=True, left=left, targets=(self.target, *self.others), weapons=plan.weapons)
        step.set(roll=replace(roll, hits=landed, autofire=self.autofire, stun=self.stun, called=called))
        after_action(step, who)

    def _wear_off(self, step: Step, weapons: tuple[Weapon, ...]) -> None:
        """What making the attack uses up, hit or miss."""
        who = self.who
        step.change(who, last_target=self.target, last_weapon=weapons[0].name)
        effects.trigger(step, who, "attack")
        if stats.is_melee(weapons[0]):
            effects.trigger(step, self.target, "melee against")
        if not all(map(stats.is_melee, weapons)) and ranges.engaged_enemies(step.state, step[who]):
            effects.put(step, who, effects.condition("exposed"))
        for weapon in weapons:
            if "Limited Ammo" in weapon.qualities:
                gear.change_weapon(step, who, weapon.name, fired=weapon.fired + 1)
            if weapon.prepared:
                gear.change_weapon(step, who, weapon.name, prepared=0)
            if wait := weapon.qualities.get("Slow-Firing"):
                gear.change_weapon(step, who, weapon.name, ready_in_round=step.state.round + wait + 1)
