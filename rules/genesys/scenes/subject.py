"""What scenes bring to the game."""

from rules.core.game import Json, Page, Subject
from rules.genesys.combat import subject
from rules.genesys.dice.faces import symbols_in_words
from rules.genesys.model.rows import Fall, FearRow
from rules.genesys.model.state import Combatant, Draft, State
from rules.genesys.model.stats import flagged
from rules.genesys.scenes import fear, social, verbs
from rules.genesys.scenes.hazards import bring_down, could_be_in_the_air, stay_aloft, suffocate
from rules.genesys.turn import rolls


def _report(state: State) -> Json:
    return {"last_group": {roll.who: rolls.reported(roll) for roll in state.group}}


def _describe(state: State, who: Combatant) -> Json:
    return {"motives": {motive.kind: motive.text for motive in who.motives}} if who.motives else {}


def _leaves(draft: Draft, who: str) -> None:
    fears = tuple(fear for fear in draft.state.fears if who not in (fear.who, fear.source))
    draft.set(group=tuple(roll for roll in draft.state.group if roll.who != who), fears=fears)


def _fall(fall: Fall) -> str:
    harm = (
        f"Wounds past the threshold, with +{fall.critical} on the critical"
        if fall.critical
        else f"{fall.damage} damage"
    )
    return f"{harm}; {fall.strain} strain."


def _fear(row: FearRow) -> str:
    shown = " or ".join(map(symbols_in_words, filter(None, row.symbols)))
    return f"{'Success' if row.passed else 'Failure'}{f' with {shown}' if shown else ''}: {row.label}."


def _pages(state: State) -> list[Page]:
    setting, scenes = state.setting, state.setting.scenes
    crowds = ", ".join(f"{2 + at} for up to {most}" for at, most in enumerate(scenes.crowds))
    talk = (
        *((skill, f"Opposed by {opposed}.") for skill, opposed in scenes.opposed.items()),
        ("a crowd", f"A difficulty of {crowds} listeners, and 5 for more."),
        ("success", "1 strain on the listener, and 1 for each success. Past half their threshold they waver."),
        ("failure", "2 strain on the speaker."),
    )
    hazards = (
        *((f"{height} fall", _fall(fall)) for height, fall in scenes.falls.items()),
        ("landing", "Average Athletics or Coordination: 1 damage less for each success, 1 strain for each advantage."),
        ("fire, acid, bad air N", "N wounds as each of their turns starts, with no soak."),
        ("suffocation", "3 strain as each of their turns starts; once incapacitated, a critical each round."),
    )
    return [
        Page("Talking", talk),
        Page("Advantage in a talk", subject.spends(setting, False, "talk")),
        Page("Threat in a talk", subject.spends(setting, True, "talk")),
        Page("Fear", tuple((word, _fear(row)) for word, row in scenes.fears.items())),
        Page("Hazards", hazards),
    ]


def _could_suffocate(state: State) -> bool:
    """Only the GM, or what befalls a vehicle, takes anyone's air."""
    return any(who.aboard or flagged(who, "suffocating") or flagged(who, "vacuum") for who in state.combatants.values())


SUBJECT = Subject(
    verbs=verbs.verb,
    offers=social.offers,
    on={
        "leaves": _leaves,
        "rolled again": social.settle,
        "turn starts": suffocate,
        "faces fear": fear.face,
        "command ends": bring_down,
        "turn ends": stay_aloft,
    },
    only_if={"command ends": could_be_in_the_air, "turn ends": could_be_in_the_air, "turn starts": _could_suffocate},
    pages=_pages,
    report=_report,
    describe=_describe,
)
