"""Critical injuries: the roll, and what each row of the table does."""

from msgspec.structs import replace

from rules.draft import Command
from rules.events import Rolled
from rules.genesys import effects, gear, harm
from rules.genesys.model import Combatant, Effect, House, Injury, InjuryRow, Step
from rules.genesys.stats import flagged, talent
from rules.genesys.story import pass_point
from rules.genesys.tables import CRITICALS
from rules.names import whole
from rules.refusal import Refusal

_STAT_BY_D10 = ("brawn",) * 3 + ("agility",) * 3 + ("intellect", "cunning", "presence", "willpower")


def table(house: House) -> tuple[InjuryRow, ...]:
    return house.criticals or CRITICALS


def row_for(house: House, total: int) -> InjuryRow:
    return next(row for row in table(house) if row.high is None or total <= row.high)


def next_modifier(combatant: Combatant) -> int:
    return 10 * (len(combatant.injuries) - talent(combatant, "durable"))


def _die(step: Step, who: str, what: str, sides: int, typed: str | None) -> int:
    kind = f"d{sides}"
    if typed is None:
        number = int(step.dice.roll(kind, lambda random: str(random.randint(1, sides))))
    else:
        number = 100 if typed == "00" and sides == 100 else whole(typed, f"the bare {kind}", 1, sides)
    step.log.append(Rolled(who, f"{who}, {what}", kind, "", str(number), f"{kind} {number}", typed is not None))
    return number


def inflict(step: Step, who: str, modifier: int, typed: str | None, by: str = "") -> None:
    """Roll a critical injury and apply it. `typed` is the bare d100, and after a slash the d10 that two rows need."""
    victim = step[who]
    if victim.state == "dead":
        raise Refusal(f"{who} is dead.")
    if victim.kind == "minion":
        step.tell(f"A critical fells one of {who}", who, kind="critical")
        harm.suffer(step, who, victim.wound_threshold + 1, "wounds", by=by, cause="critical")
        return
    d100, _, d10 = (typed or "").partition("/")
    modifier += next_modifier(victim)
    while True:
        bare = _die(step, who, "critical", 100, None if typed is None else d100)
        total = max(1, bare + modifier)
        row = row_for(step.state.house, total)
        again = row.effect and "bleeding" in row.effect.flags and flagged(victim, "bleeding")
        # A house table's last row has no other side to be rerolled into.
        if not again or row is row_for(step.state.house, max(1, 1 + modifier)) is row_for(
            step.state.house, 100 + modifier
        ):
            break
        if typed is not None:
            step.forbid(f"{who} already has {row.name}, so a total of {total} is rolled again.")
            break
    number = 1 + max((injury.number for injury in victim.injuries), default=0)
    limb = "ask" if row.does in ("cripple", "maim") else ""
    injury = Injury(number=number, name=row.name, total=total, severity=row.severity, text=row.text, limb=limb)
    step.change(who, injuries=(*victim.injuries, injury))
    detail = f"{bare} {'−' if modifier < 0 else '+'} {abs(modifier)} = {total}" if modifier else str(total)
    step.tell(f"{who}: {row.name}, {row.text}".rstrip(", "), who, kind="critical", detail=detail)
    _apply(step, who, row, injury, by, d10 or None)


def _apply(step: Step, who: str, row: InjuryRow, injury: Injury, by: str, d10: str | None) -> None:
    if row.condition and row.effect is None:
        effects.put(step, who, effects.condition(row.condition))
    elif row.effect is not None:
        base = effects.condition(row.condition, turns=row.effect.turns) if row.condition else row.effect
        effects.put(step, who, replace(base, name=row.name, text=row.text, injury=injury.number))
    if row.strain:
        harm.suffer(step, who, row.strain, "strain", cause=row.name)
    match row.does:
        case "drop":
            gear.let_go(step, who)
        case "story point" if step.state.story_points[step[who].side != "pc"]:
            pass_point(step, step[who].side)
        case "again" if by and by == step.state.active:
            again = Effect(name=row.name, text="may attack again", by=who, flags=("extra attack",), ends=("this turn",))
            effects.put(step, by, again)
        case "weaken" | "weaken for good":
            stat = _STAT_BY_D10[_die(step, who, row.name, 10, d10) - 1]
            step.tell(f"{who} loses 1 {stat.title()}", who)
            if row.does == "weaken":
                lost = Effect(name=row.name, text=f"−1 {stat.title()}", stats={stat: -1}, injury=injury.number)
                effects.put(step, who, lost)
            else:
                step.change(who, **{stat: max(1, getattr(step[who], stat) - 1)})
        case "kill":
            harm.kill(step, who)


def heal(step: Step, who: str, injury: Injury) -> None:
    step.change(who, injuries=tuple(other for other in step[who].injuries if other.number != injury.number))
    effects.drop(step, who, lambda effect: effect.injury == injury.number)
    step.tell(f"{who} is healed of {injury.name}", who)


class Critical(Command, frozen=True):
    """Roll the oldest critical that is owed, or else a new one."""

    who: str
    result: str | None = None
    modifier: int = 0

    def resolve(self, step: Step) -> None:
        owed = step[self.who].owed
        step.change(self.who, owed=owed[1:])
        inflict(step, self.who, self.modifier + (owed[0] if owed else 0), self.result)


class PickLimb(Command, frozen=True):
    who: str
    limb: str

    def resolve(self, step: Step) -> None:
        injuries = step[self.who].injuries
        injury = next((injury for injury in injuries if injury.limb == "ask"), None)
        if injury is None:
            raise Refusal(f"{self.who} has no injury that waits for a limb.")
        step.change(self.who, injuries=tuple(replace(i, limb=self.limb) if i is injury else i for i in injuries))
        part = self.limb.split()[-1]
        if row_for(step.state.house, injury.total).does == "maim":
            effect = Effect(
                name=f"no {self.limb}", flags=("permanent", "lost arm") if part == "arm" else ("permanent",)
            )
        else:
            text = f"checks with the {self.limb} are one harder"
            effect = Effect(name=injury.name, text=text, dice={part: "+p"}, injury=injury.number)
        effects.put(step, self.who, effect)
        step.tell(f"{self.who}: {injury.name}, {self.limb}", self.who)
