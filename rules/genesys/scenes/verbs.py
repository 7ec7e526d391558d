"""The script words of scenes."""

from rules.core.draft import Command
from rules.core.names import folded, one_line
from rules.core.refusal import Refusal
from rules.core.verbs import Verbs
from rules.genesys.model.state import Combatant, State, Words
from rules.genesys.scenes import fear, hazards, social
from rules.genesys.scenes.group import GroupCheck
from rules.genesys.turn.line_parts import read_difficulty, read_extras, read_skill

verb = Verbs[State, Combatant]()


@verb(
    "group SKILL DIFFICULTY WHO [and WHO]... [+DICE] [=R/R/...]",
    "The same check for several, at no cost. A result that is left empty is rolled.",
)
def _group(words: Words) -> Command:
    skill, difficulty = read_skill(words), read_difficulty(words)
    return GroupCheck(skill=skill, difficulty=difficulty, who=words.several(), extras=read_extras(words))


@verb(
    "sway WHO|crowd with SKILL [crowd=N] [by=WHO] [+DICE] [=R]",
    "Talk someone round, against the skill that resists yours. crowd= is the number of listeners, for a fixed "
    "difficulty.",
)
def _sway(words: Words) -> Command:
    who, crowd = words.by(), words.amount("crowd", 0, 1, 1_000_000)
    is_nobody = "crowd" not in map(folded, words.state.combatants) and words.take("crowd")
    listener = "" if is_nobody else words.who()
    if is_nobody and not crowd:
        raise Refusal("Say how many are listening, as in crowd=20.")
    words.take("with")
    skill = words.choice(words.state.setting.scenes.opposed, "skill to sway with")
    return social.Sway(who=who, listener=listener, skill=skill, crowd=crowd, extras=read_extras(words))


@verb(
    "motive WHO strength|flaw|desire|fear|goal [TEXT] [learnt=yes|no]",
    "What moves someone. The players see it once it is learnt.",
)
def _motive(words: Words) -> Command:
    who, kind = words.who(), words.choice(words.state.setting.scenes.motives, "motive")
    learnt = words.setting("learnt", ("yes", "no"))
    text = one_line(words.rest())
    return social.SetMotive(
        who=who, kind=kind, text=text if text or not learnt else None, learnt=learnt == "yes" if learnt else None
    )


@verb(
    "fear WHO [and WHO]... N [source=WHO] [+DICE] [=R/R/...] · fear WHO as OUTCOME",
    "A fear check of difficulty N for each, with its outcome applied. `as` picks another outcome for the last one.",
)
def _fear(words: Words) -> Command:
    who = words.several()
    if words.take("as"):
        return fear.PickOutcome(who[0], words.choice(words.state.setting.scenes.fears, "outcome"))
    source = words.option("source")
    difficulty = read_difficulty(words)
    return fear.FearCheck(
        who=who, difficulty=difficulty, source=words.named(source) if source else "", extras=read_extras(words)
    )


@verb("fall WHO short|medium|long|extreme [=R]", "A fall, eased by Athletics or Coordination.")
def _fall(words: Words) -> Command:
    who, height = words.who(), words.choice(words.state.setting.scenes.falls, "height")
    return hazards.Falling(who=who, height=height, extras=read_extras(words))


@verb(
    "hazard WHO [and WHO]... fire|acid|air N · hazard WHO suffocation|vacuum",
    "N wounds as each of their turns starts, with no soak. It lasts until `clear`, or until N is set to 0.",
)
def _hazard(words: Words) -> Command:
    who, hazard = words.several(), words.choice(words.state.setting.scenes.hazards, "hazard")
    is_rated = hazard not in ("suffocation", "vacuum") or bool(words.plain)
    return hazards.Hazard(who, hazard, words.number("rating", 0, 99) if is_rated else 1)
