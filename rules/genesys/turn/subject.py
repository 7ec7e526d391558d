"""What turns bring to the game."""

from rules.core.game import Page, Subject
from rules.genesys.dice.faces import FACES, NAMES
from rules.genesys.model import effects
from rules.genesys.model.state import CHARACTERISTICS, Draft, State
from rules.genesys.turn import initiative, order, rolls, story, verbs


def _joins(draft: Draft, who: str) -> None:
    story.count_player(draft, who, 1)


def _leaves(draft: Draft, who: str) -> None:
    if draft.state.active == who:
        order.end_turn(draft)
    if not draft.state.round:
        story.count_player(draft, who, -1)
    for name, other in draft.combatants.items():
        effects.drop(draft, name, lambda effect: effect.by == who and "source down" in effect.ends)
        ranges = {far: apart for far, apart in other.ranges.items() if far != who}
        draft.change(name, ranges=ranges, last_target="" if other.last_target == who else other.last_target)
    rolls.close_around(draft, who)
    initiative.leave(draft, who)
    draft.set(passed_boosts=tuple(name for name in draft.state.passed_boosts if name != who))


def _fight_ends(draft: Draft, _: str) -> None:
    order.end_turn(draft)
    for name in draft.combatants:
        effects.drop(draft, name, lambda effect: not effects.outlasts_the_fight(effect))
    draft.set(passed_boosts=())


def _step_ends(draft: Draft, _: str) -> None:
    for combatant in draft.combatants.values():
        for effect in combatant.effects:
            if effect.by and "source down" in effect.ends and not draft[effect.by].fighting:
                effects.drop(draft, combatant.name, effect.__eq__)
    order.pass_over(draft)
    order.begin_fixed_turn(draft)


def _pages(state: State) -> list[Page]:
    setting = state.setting
    skills = {stat: [skill for skill, of in setting.skills.items() if of == stat] for stat in CHARACTERISTICS}
    return [
        Page("Maneuvers", tuple(setting.sheet.maneuvers.items())),
        Page("Conditions", tuple((name, effect.text) for name, effect in setting.conditions.items())),
        Page("Skills", tuple((stat.title(), ", ".join(names)) for stat, names in skills.items())),
        Page("Dice", tuple((f"{die} {name}", " ".join(FACES[die])) for die, name in NAMES.items())),
    ]


SUBJECT = Subject(
    verbs=verbs.verb,
    on={
        "joins": _joins,
        "arrives": initiative.arrive,
        "leaves": _leaves,
        "fight ends": _fight_ends,
        "step ends": _step_ends,
    },
    pages=_pages,
)
