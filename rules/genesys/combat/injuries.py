"""Critical injuries: the roll, and what each row of the table does."""

from msgspec.structs import replace

from rules.core.draft import Command
from rules.core.facts import DieRolled, Fact, Harmed
from rules.core.names import whole
from rules.core.refusal import Refusal
from rules.core.state import Who
from rules.genesys.model import effects, items, moments, tracks
from rules.genesys.model.modifier import Effect, dice_on, on_sheet
from rules.genesys.model.moments import Applied, Situation
from rules.genesys.model.rows import InjuryRow
from rules.genesys.model.setting import Setting
from rules.genesys.model.state import Combatant, Draft, Injury, State
from rules.genesys.model.stats import flagged
from rules.genesys.turn.story import pass_point, points_of

_STAT_BY_D10 = ("brawn",) * 3 + ("agility",) * 3 + ("intellect", "cunning", "presence", "willpower")


class Injured(Fact, frozen=True):
    TONE = "critical"
    who: Who
    injury: Injury
    # The d100, and all that was added to it.
    bare: int
    modifier: int = 0

    def words(self) -> str:
        return f"{self.who}: {self.injury.name}, {self.injury.text}".rstrip(", ")

    def detail(self) -> str:
        if not self.modifier:
            return str(self.injury.total)
        return f"{self.bare} {'−' if self.modifier < 0 else '+'} {abs(self.modifier)} = {self.injury.total}"


class MemberFelled(Fact, frozen=True):
    SAYS = "A critical fells one of {who}"
    TONE = "critical"
    who: Who


class Weakened(Fact, frozen=True):
    who: Who
    stat: str

    def words(self) -> str:
        return f"{self.who} loses 1 {self.stat.title()}"


class LimbHit(Fact, frozen=True):
    SAYS = "{who}: {injury}, {limb}"
    who: Who
    injury: str
    limb: str


class InjuryHealed(Fact, frozen=True):
    SAYS = "{who} is healed of {injury}"
    who: Who
    injury: str


def own_modifiers(state: State, victim: Combatant) -> list[Applied]:
    """What the victim's own features and effects do to a critical roll against them."""
    situation = Situation(state, victim, target=victim)
    return [each for each in moments.asked(situation, "critical") if each.modifier.against]


def next_modifier(state: State, victim: Combatant) -> int:
    return 10 * len(victim.injuries) + moments.total(own_modifiers(state, victim))


def _die(draft: Draft, who: str, what: str, sides: int, typed: str | None) -> int:
    kind = f"d{sides}"
    if typed is None:
        number = int(draft.dice.roll(kind, lambda random: str(random.randint(1, sides))))
    else:
        number = 100 if typed == "00" and sides == 100 else whole(typed, f"the bare {kind}", 1, sides)
    draft.announce(DieRolled(who=who, thing=what, kind=kind, result=str(number), typed=typed is not None))
    return number


def _is_rolled_again(setting: Setting, victim: Combatant, row: InjuryRow, modifier: int) -> bool:
    """Nobody bleeds out twice, unless the table has no other row within the d100's reach."""
    if not (row.effect and "bleeding" in row.effect.flags and flagged(victim, "bleeding")):
        return False
    lowest, highest = setting.injury(max(1, 1 + modifier)), setting.injury(100 + modifier)
    return lowest is not highest


def _roll_bare(draft: Draft, victim: Combatant, modifier: int, typed: str | None) -> int:
    while True:
        bare = _die(draft, victim.name, "critical", 100, typed)
        total = max(1, bare + modifier)
        row = draft.state.setting.injury(total)
        if not _is_rolled_again(draft.state.setting, victim, row, modifier):
            return bare
        if typed is not None:
            draft.forbid(f"{victim.name} already has {row.name}, so a total of {total} is rolled again.")
            return bare


def inflict(draft: Draft, who: str, modifier: int, typed: str | None, by: str = "") -> None:
    """Roll a critical injury and apply it. `typed` is the bare d100, and after a slash the d10 that two rows need."""
    victim = draft[who]
    if victim.state == "dead":
        raise Refusal(f"{who} is dead.")
    if victim.traits.is_group:
        draft.announce(MemberFelled(who))
        tracks.suffer(draft, Harmed(who, victim.wound_threshold + 1, "wounds", "hit", by, "critical"))
        return
    d100, _, d10 = (typed or "").partition("/")
    modifier += next_modifier(draft.state, victim)
    bare = _roll_bare(draft, victim, modifier, None if typed is None else d100)
    total = max(1, bare + modifier)
    row = draft.state.setting.injury(total)
    number = 1 + max((injury.number for injury in victim.injuries), default=0)
    limb = "ask" if row.does in ("cripple", "maim") else ""
    injury = Injury(number=number, name=row.name, total=total, severity=row.severity, text=row.text, limb=limb)
    draft.change(who, injuries=(*victim.injuries, injury))
    draft.announce(Injured(who, injury, bare, modifier))
    _apply(draft, who, row, injury, by, d10 or None)


def _apply(draft: Draft, who: str, row: InjuryRow, injury: Injury, by: str, d10: str | None) -> None:
    if row.condition and row.effect is None:
        effects.put(draft, who, draft.state.setting.condition(row.condition))
    elif row.effect is not None:
        base = draft.state.setting.condition(row.condition, turns=row.effect.turns) if row.condition else row.effect
        effects.put(draft, who, replace(base, name=row.name, text=row.text, injury=injury.number))
    if row.strain:
        tracks.suffer(draft, Harmed(who, row.strain, "strain", cause=row.name))
    match row.does:
        case "drop":
            items.let_go(draft, who)
        case "story point" if points_of(draft.state, draft[who].side):
            pass_point(draft, draft[who].side)
        case "again" if by and by == draft.state.active:
            again = Effect(name=row.name, text="may attack again", by=who, flags=("extra attack",), ends=("this turn",))
            effects.put(draft, by, again)
        case "weaken" | "weaken for good":
            stat = _STAT_BY_D10[_die(draft, who, row.name, 10, d10) - 1]
            draft.announce(Weakened(who, stat))
            if row.does == "weaken":
                lost = Effect(
                    name=row.name, text=f"−1 {stat.title()}", modifiers=(on_sheet(stat, -1),), injury=injury.number
                )
                effects.put(draft, who, lost)
            else:
                draft.change(who, **{stat: max(1, getattr(draft[who], stat) - 1)})
        case "kill":
            tracks.kill(draft, who)


def heal(draft: Draft, who: str, injury: Injury) -> None:
    draft.change(who, injuries=tuple(other for other in draft[who].injuries if other.number != injury.number))
    effects.drop(draft, who, lambda effect: effect.injury == injury.number)
    draft.announce(InjuryHealed(who, injury.name))


class Critical(Command, frozen=True):
    """Roll the oldest critical that is owed, or else a new one."""

    who: str
    result: str | None = None
    modifier: int = 0

    def resolve(self, draft: Draft) -> None:
        owed = draft[self.who].owed
        draft.change(self.who, owed=owed[1:])
        inflict(draft, self.who, self.modifier + (owed[0] if owed else 0), self.result)


def waiting_for_a_limb(state: State) -> Combatant | None:
    return next((who for who in state.combatants.values() if any(each.limb == "ask" for each in who.injuries)), None)


class PickLimb(Command, frozen=True):
    who: str
    limb: str

    def resolve(self, draft: Draft) -> None:
        injuries = draft[self.who].injuries
        injury = next((injury for injury in injuries if injury.limb == "ask"), None)
        if injury is None:
            raise Refusal(f"{self.who} has no injury that waits for a limb.")
        draft.change(self.who, injuries=tuple(replace(i, limb=self.limb) if i is injury else i for i in injuries))
        part = self.limb.split()[-1]
        if draft.state.setting.injury(injury.total).does == "maim":
            effect = Effect(
                name=f"no {self.limb}", flags=("permanent", "lost arm") if part == "arm" else ("permanent",)
            )
        else:
            text = f"checks with the {self.limb} are one harder"
            effect = Effect(name=injury.name, text=text, modifiers=(dice_on(part, "+p"),), injury=injury.number)
        effects.put(draft, self.who, effect)
        draft.announce(LimbHit(self.who, injury.name, self.limb))
