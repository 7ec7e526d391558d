"""What turns bring to the game."""

from msgspec.structs import replace

from rules.core.game import Page, Subject
from rules.genesys.dice.faces import FACES, NAMES
from rules.genesys.model import effects, tracks
from rules.genesys.model.modifier import Effect
from rules.genesys.model.state import CHARACTERISTICS, Combatant, Draft, State
from rules.genesys.model.stats import standard_stat
from rules.genesys.turn import initiative, mounts, options, order, outcome_kinds, outcomes, places, rolls, story, verbs


def _joins(draft: Draft, who: str) -> None:
    story.count_player(draft, who, 1)
    places.find_a_place(draft, who)


def _needs_its_source(effect: Effect) -> bool:
    return (
        effect.by_source or "source down" in effect.ends or "source's turn" in effect.ends or "release" in effect.ends
    )


def _without_source(effect: Effect, who: str) -> Effect:
    """What a feature left on someone keeps no name that would have to be hidden from the players."""
    if effect.by == who and "from a feature" in effect.flags:
        return replace(effect, by="", name=effect.condition or "a lasting effect", text="", spell="")
    return effect


def _leaves(draft: Draft, who: str) -> None:
    if draft.state.active == who:
        order.end_turn(draft)
    mounts.part(draft, who)
    if not draft.state.round:
        story.count_player(draft, who, -1)
    for name, other in draft.combatants.items():
        effects.drop(draft, name, lambda effect: effect.by == who and _needs_its_source(effect))
        draft.change(name, effects=tuple(_without_source(effect, who) for effect in draft[name].effects))
        draft.change(name, last_target="" if other.last_target == who else other.last_target)
    places.disengage(draft, who)
    places.unpin(draft, [who])
    rolls.close_around(draft, who)
    initiative.leave(draft, who)
    draft.set(passed_boosts=tuple(name for name in draft.state.passed_boosts if name != who))


def _rolled_again(draft: Draft, who: str) -> None:
    initiative.rolled_again(draft, who)
    outcomes.follow_again(draft, who)


def _fight_ends(draft: Draft, _: str) -> None:
    order.end_turn(draft)
    draft.happen("last turn has ended")
    for name in draft.combatants:
        mounts.part(draft, name)
        tracks.end_with_a_fall(draft, name)
        effects.drop(draft, name, lambda effect: not effects.outlasts_the_fight(effect))
        tracks.restate(draft, name)
    draft.set(passed_boosts=())


def _end_what_cannot_last(draft: Draft, who: Combatant) -> None:
    """Effects whose source has fallen, and those that end with a fall of their own."""
    for effect in who.effects:
        if effect.by and _needs_its_source(effect) and not draft[effect.by].fighting:
            effects.drop(draft, who.name, effect.__eq__)
    if who.state != "up":
        tracks.end_with_a_fall(draft, who.name)


def _settle_effects(draft: Draft) -> None:
    """A fall may end effects on anyone. An effect that has come or gone may have kept its bearer up."""
    before, concerned = draft.before.combatants, []
    for name, who in draft.changed.items():
        was = before.get(name)
        if was is None or who.state != was.state or who.waiting != was.waiting:
            concerned = list(draft.combatants)
            break
        if who.effects is not was.effects:
            concerned.append(name)
    for name in concerned:
        if (one := draft.combatants.get(name)) and one.effects:
            _end_what_cannot_last(draft, one)
        if one and draft.combatants[name].effects is not before.get(name, one).effects:
            tracks.restate(draft, name)
            tracks.owe_for_a_sunk_threshold(draft, before.get(name, one))


def _step_ends(draft: Draft, _: str) -> None:
    if draft.changed:
        _settle_effects(draft)
    if draft.state.active is None:
        # The end of a turn has itself found the next open slot.
        if draft.changed or not draft.before.active:
            order.pass_over(draft)
        order.begin_fixed_turn(draft)


def _pages(state: State) -> list[Page]:
    setting, offered = state.setting, state.house.offered_skills()
    skills = {
        stat: [skill for skill in offered if (setting.skills.get(skill) or standard_stat(skill)) == stat]
        for stat in CHARACTERISTICS
    }
    return [
        Page("Maneuvers", tuple(setting.sheet.maneuvers.items())),
        Page("Conditions", tuple((name, effect.text) for name, effect in setting.conditions.items())),
        Page("Skills", tuple((stat.title(), ", ".join(names)) for stat, names in skills.items())),
        Page("Dice", tuple((f"{die} {name}", " ".join(FACES[die])) for die, name in NAMES.items())),
    ]


SUBJECT = Subject(
    declares=(outcome_kinds,),
    verbs=verbs.verb,
    offers=options.offers,
    on={
        "joins": _joins,
        "arrives": initiative.arrive,
        "leaves": _leaves,
        "rolled again": _rolled_again,
        "fight ends": _fight_ends,
        "command ends": mounts.unseat,
        "step ends": _step_ends,
    },
    only_if={"command ends": lambda state: any(who.riding for who in state.combatants.values())},
    pages=_pages,
)
