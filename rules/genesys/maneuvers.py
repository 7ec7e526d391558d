"""The maneuvers of the sheet."""

from msgspec.structs import replace

from rules.draft import Command
from rules.genesys import effects, gear, ranges
from rules.genesys.model import Effect, Step, Weapon
from rules.genesys.stats import has
from rules.genesys.turn import require_other, use_maneuver
from rules.refusal import Refusal


class Maneuver(Command, frozen=True, kw_only=True):
    who: str
    pay: str = ""

    def spend(self, step: Step, doing: str) -> tuple[Effect, ...]:
        """Pay for the maneuver. Returns the effects that it interrupted."""
        use_maneuver(step, self.who, doing, self.pay)
        return effects.trigger(step, self.who, "maneuver")


class Aim(Maneuver, frozen=True, kw_only=True):
    limb: bool = False

    def resolve(self, step: Step) -> None:
        before = [effect for effect in self.spend(step, "aim") if effect.condition == "aiming"]
        twice = any(("called shot" in effect.flags) == self.limb for effect in before)
        effects.put(step, self.who, aim(self.limb, twice))
        step.tell(f"{self.who} {'keeps aiming' if twice else 'aims'}{' for a limb' if self.limb else ''}", self.who)


def aim(limb: bool, twice: bool) -> Effect:
    effect = effects.condition("aiming", "aim")
    if not limb:
        return replace(effect, dice={"attack": "+bb"}, text="two boost on the next attack") if twice else effect
    return replace(
        effect,
        name="called shot",
        text="a hit may hobble or disarm",
        dice={"attack": "+k" if twice else "+kk"},
        flags=(*effect.flags, "called shot"),
    )


class Assist(Maneuver, frozen=True, kw_only=True):
    ally: str

    def resolve(self, step: Step) -> None:
        require_other(self.who, self.ally, "assist")
        if step[self.ally].side != step[self.who].side:
            step.forbid(f"{self.who} cannot assist {self.ally}, who is not an ally.")
        if ranges.band(step[self.who], step[self.ally]) != ranges.ENGAGED:
            step.forbid(f"{self.who} cannot assist {self.ally}: they are not engaged.")
        self.spend(step, "assist")
        effects.put(step, self.ally, Effect(name="assisted", dice={"check": "+b"}, ends=("check",), turns=1))
        step.tell(f"{self.who} assists {self.ally}", self.who, self.ally)


class Guard(Maneuver, frozen=True, kw_only=True):
    def resolve(self, step: Step) -> None:
        self.spend(step, "guard")
        effects.drop_condition(step, self.who, "guarded")
        effects.put(step, self.who, effects.condition("guarded"))
        step.tell(f"{self.who} takes a guarded stance", self.who)


class TakeCover(Maneuver, frozen=True, kw_only=True):
    defense: int = 1

    def resolve(self, step: Step) -> None:
        self.spend(step, "take cover")
        effects.put(step, self.who, replace(effects.condition("cover"), cover=self.defense))
        step.tell(f"{self.who} takes cover", self.who)


_POSTURES = {
    "prone": ("prone", True, "drop prone", "drops prone"),
    "stand": ("prone", False, "stand", "stands up"),
    "mount": ("mounted", True, "mount", "mounts"),
    "dismount": ("mounted", False, "dismount", "dismounts"),
}


class Posture(Maneuver, frozen=True, kw_only=True):
    word: str

    def resolve(self, step: Step) -> None:
        condition, wanted, doing, done = _POSTURES[self.word]
        if has(step[self.who], condition) == wanted:
            step.forbid(f"{self.who} is {'already' if wanted else 'not'} {condition}.")
        self.spend(step, doing)
        effects.drop_condition(step, self.who, condition)
        if wanted:
            effects.put(step, self.who, effects.condition(condition))
        step.tell(f"{self.who} {done}", self.who)


class Move(Maneuver, frozen=True, kw_only=True):
    other: str
    direction: int

    def resolve(self, step: Step) -> None:
        self.spend(step, "move")
        where = ranges.move(step, self.who, self.other, self.direction)
        effects.trigger(step, self.who, "move")
        way = "toward" if self.direction < 0 else "away from"
        step.tell(f"{self.who} moves {way} {self.other}: {where}", self.who, self.other)


class Interact(Maneuver, frozen=True, kw_only=True):
    text: str = ""

    def resolve(self, step: Step) -> None:
        self.spend(step, "interact")
        dropped = [w.name for w in step[self.who].weapons if w.dropped and self.text.lower() in w.name.lower()]
        if dropped:
            gear.change_weapon(step, self.who, dropped[0], dropped=False)
            step.tell(f"{self.who} picks up {dropped[0]}", self.who)
        else:
            step.tell(f"{self.who} interacts" + (f": {self.text}" if self.text else ""), self.who)


class Prepare(Maneuver, frozen=True, kw_only=True):
    weapon: str = ""

    def resolve(self, step: Step) -> None:
        self.spend(step, "prepare")
        slow = [w for w in step[self.who].weapons if w.prepared < w.qualities.get("Prepare", 0)]
        weapon = _first(slow, self.weapon, step[self.who].last_weapon)
        if weapon:
            gear.change_weapon(step, self.who, weapon.name, prepared=weapon.prepared + 1)
        step.tell(f"{self.who} prepares" + (f" {weapon.name}" if weapon else ""), self.who)


class Reload(Maneuver, frozen=True, kw_only=True):
    weapon: str = ""

    def resolve(self, step: Step) -> None:
        used = [w for w in step[self.who].weapons if w.fired or w.empty]
        weapon = _first(used, self.weapon, step[self.who].last_weapon)
        if self.weapon and not weapon:
            raise Refusal(f"{self.weapon} is full.")
        if weapon and weapon.empty:
            step.forbid(f"{weapon.name} is out of ammunition for the rest of the encounter.")
        self.spend(step, "reload")
        if weapon:
            gear.change_weapon(step, self.who, weapon.name, fired=0, empty=False)
        step.tell(f"{self.who} reloads" + (f" {weapon.name}" if weapon else ""), self.who)


def _first(weapons: list[Weapon], named: str, last_used: str) -> Weapon | None:
    found = [weapon for weapon in weapons if weapon.name == (named or last_used)]
    return next(iter(found if named else found + weapons), None)
