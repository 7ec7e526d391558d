"""Scenes that are made for a feature's row, in which each of its parts is played once with it and once without it.

Kit has the row. Bo is an ally, and Orc and Imp are enemies. Everyone is hurt, so that healing shows.
"""

from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from rules import Refusal
from rules.core.dice import Dice
from rules.core.draft import Force, play
from rules.core.facts import Rolled
from rules.core.words import NoLookup
from rules.genesys.features.names import feature_key, read_feature
from rules.genesys.game import GAME
from rules.genesys.model.circumstances import read_either
from rules.genesys.model.feature_rows import TRIGGERS, FeatureRow, Use
from rules.genesys.model.measures import BANDS
from rules.genesys.model.modifier import Effect, Modifier
from rules.genesys.model.outcome_rows import Outcome
from rules.genesys.model.setting import STANDARD
from rules.genesys.model.state import Feature, State, Weapon
from rules.genesys.turn.checks import PoolCommand
from rules.genesys.turn.outcomes import OutcomeApplied
from rules.genesys.turn.rolls import Using
from rules.genesys.turn.traces import trace_of
from tracker.fight.language import parse

SKILLS = {skill.lower(): skill for skill in STANDARD.skills}
SKILLS |= {"lightsaber": "Lightsaber", "astrogation": "Astrogation", "cybernetics": "Cybernetics"}
OF_A_KIND = {kind: SKILLS.get(skills[0], skills[0].title()) for kind, skills in STANDARD.sheet.kinds_of_check.items()}
OF_A_KIND |= {stat: skill for skill, stat in reversed(STANDARD.skills.items())} | {"chosen": "Stealth"}
FIGHTING = ("Brawl", "Melee", "Lightsaber", "Ranged", "Gunnery")
STORY = "In the story:"
PEOPLE = ("Kit", "Bo", "Orc", "Imp")
RESULTS = "ssssaaaaatt", "ffhhhhdd", "ss", "ffffaaaatt", "ssssshhhdd"
AT_OTHERS_ROLLS = ("against", "their roll", "struck", "parried", "ally struck", "vehicle struck")
AT_OTHERS_ROLLS += ("is hit", "is wounded", "is targeted")
# What sets off each trigger that follows no roll.
DEEDS = {
    "turn starts": ["next", "turn Kit"],
    "turn ends": ["next"],
    "falls": ["wounds Kit +99"],
    "is engaged": ["range Kit Orc long", "range Kit Orc engaged"],
    "is critically injured": ["crit Kit =5"],
    "aims": ["aim"],
    "assists": ["assist Bo"],
    "moves": ["move away Orc"],
    "guards": ["guard"],
    "another's turn starts": ["next", "turn {}"],
    "another's turn ends": ["next", "turn {}", "next"],
    "another falls": ["wounds {} +99"],
    "uses a power": ["power Influence Orc =ll"],
    "suffers wounds": ["wounds Kit +4"],
    "suffers strain": ["strain Kit +4"],
    "recovers strain": ["recover Kit =ss"],
    "encounter starts": ["hide Kit", "reveal Kit"],
    "round ends": ["next"] * 4,
    "encounter ends": ["end"],
    "story point is spent": ["story players"],
    "another suffers wounds": ["wounds {} +4", "wounds Car +4"],
    "another suffers strain": ["strain {} +4"],
    "another recovers strain": ["recover {} =ss"],
    "another rests": ["end", "rest"],
}
DAZE = Outcome(does="condition", condition="disoriented", rounds="5")
STING = Use(at="any time", on="enemies", harm="poison", outcomes=(DAZE,))
VENOM = FeatureRow(
    name="Venom", uses=(STING, replace(STING, way="resisted", skill="Resilience", difficulty="1", resisted=True))
)


def after(state, *lines):
    for line in lines:
        state = play(GAME, state, Force(parse(line, GAME, state, NoLookup())), Dice(0)).state
    return state


@cache
def opening():
    skills = ", ".join(f"{skill} 2" for skill in SKILLS.values())
    sheet = f'brawn=2 agility=3 intellect=4 cunning=4 willpower=4 presence=4 wounds=60 strain=60 skills="{skills}"'
    return after(
        State(),
        'house skill="Cybernetics:intellect"',
        *(f"add {'pc' if name in PEOPLE[:2] else 'nemesis'} {name} {sheet}" for name in PEOPLE),
        *(
            f"add vehicle {name} side={side} speed=4 wounds=40 strain=40"
            for name, side in (("Car", "pc"), ("Van", "npc"))
        ),
        *(
            "wounds Kit and Bo and Orc and Imp and Car and Van +9",
            "strain Kit and Bo and Orc and Imp and Car and Van +9",
        ),
        *(f"crit {name} =1" for name in PEOPLE),
        *("story 5 5", "init Kit =9s", "start", "turn Kit"),
    )


class Scene(NamedTuple):
    """`facts` are the circumstances that it makes true, each as what it is about and its word."""

    state: State
    facts: list

    def words(self, *abouts):
        return [what for about, what in self.facts if about in abouts]

    @property
    def skill(self):
        kinds = [kind.removeprefix("skill ") for kind in self.words("kind") if kind not in ("melee", "ranged")]
        named = [SKILLS.get(kind) or OF_A_KIND.get(kind) or ("(" in kind and kind.title()) for kind in kinds]
        usual = "Ranged" if {"ranged", "auto-fire"} & set(self.words("kind")) or self.band else "Melee"
        usual = usual if self.is_an_attack else "Piloting" if "vehicle" in kinds else "Cool"
        return next(filter(None, named), "Brawl" if "unarmed" in self.words("named") else usual)

    @property
    def band(self):
        return max(map(BANDS.index, self.words("range")), default=0)

    @property
    def is_an_attack(self):
        kinds = {"attack", "melee", "ranged", "two weapons", "auto-fire", "stun", "blast"}
        return bool(kinds & set(self.words("kind")) or self.words("quality", "named", "harm"))

    def weapon(self):
        asked = [{"blast": "Blast", "auto-fire": "Auto-fire"}.get(kind, "Defensive") for kind in self.words("kind")]
        asked += [{"ion": "Ion", "fire": "Burn"}.get(harm, "Defensive") for harm in self.words("harm")]
        asked += [word for word in self.words("wields") if word in STANDARD.qualities]
        qualities = dict.fromkeys(
            [*self.words("quality"), *asked, "Stun Setting", *["Disorient"] * bool(self.words("answered"))], 3
        )
        name = " ".join(["arm", *self.words("named", "wields", "harm")])
        return Weapon(name=name, skill=self.skill, damage=9, crit=4, range=BANDS[self.band], qualities=qualities)

    def roll(self, by, at, result):
        kinds, weapon = self.words("kind"), self.weapon().name
        if "initiative" in kinds:
            return f"init {by} cool +kk ={result}"
        if "fear" in kinds:
            return f"fear {by} 2 ={result}"
        if "force power" in kinds or "on another" in kinds:
            return f"power Influence {at} with sway by={by} +kk ={result}ll"
        added = [kind for kind in kinds if kind.startswith("with ")]
        if "magic" in kinds or added:
            skill = "skill=Divine" * ("divine" in kinds)
            return f"cast attack {at} {' '.join(added) or 'with Blast'} {skill} by={by} +kk ={result}"
        if not self.is_an_attack:
            return f'check "{self.skill}" vs {at} Cool by={by} +kk ={result}'
        added = {"two weapons": "and Knife", "auto-fire": "autofire", "stun": "stun"}
        weapon = "Turret" if "vehicle" in kinds or "Van" in at or "Car" in at else weapon
        return f'attack {at} with "{weapon}" {" ".join(added.get(kind, "") for kind in kinds)} by={by} +kk ={result}'


def _made_so(state, what):
    """Everyone is made so, since a row's "self" and "target" change places with whose roll it is."""
    if what in ("aboard", "piloting", "vehicle"):
        seats = ("Kit Car pilot", "Bo Car", "Orc Van pilot", "Imp Van")
        return after(
            state, *(f"board {seat} exposed" for seat in seats if not state.combatants[seat.split()[0]].aboard)
        )
    if what in ("wounded", "injured", "fresh", "engaged", "beside an ally", "nemesis", "chooses strain", "caster"):
        return state
    if what in ("outnumbered", "flanked"):
        return after(
            state, "add minion Mob count=9", "add minion Pals count=2 side=pc", "range Kit Mob and Pals engaged"
        )
    if what == "just injured":
        injured = after(state, *(f"crit {name} =60" for name in PEOPLE))
        return replace(injured, loose_critical=trace_of(state, injured))
    if what in ("moved", "charged"):
        return replace(state, turn=replace(state.turn, moves=1, charged=True))
    changes = {
        "spent": {"strain": 59},
        "rival": {"kind": "rival"},
        "uninjured": {"injuries": ()},
        "group": {"kind": "minion", "count": 9, "members": 8, "wound_threshold": 8},
    }
    everyone = dict(state.combatants)
    for name in PEOPLE[1:] if what in ("group", "rival") else everyone:
        marked = {"effects": (*everyone[name].effects, Effect(name=what, condition=what, by="Kit"))}
        if what.startswith("has "):
            marked = {"abilities": (*everyone[name].abilities, Feature(name=what, key=what[4:], written=what))}
        everyone[name] = replace(everyone[name], **changes.get(what, marked))
    state = replace(state, combatants=everyone)
    return after(state, *(f"equip {name} Mail soak=1" for name in PEOPLE)) if what == "armored" else state


def scene_for(row, circumstances, is_an_attack):
    firsts = [read_either(either)[0] for either in circumstances]
    facts = [(each.about, each.what) for each in firsts if not each.is_negated] + [("kind", "attack")] * is_an_attack
    scene, state = Scene(opening(), facts), opening()
    if any(scene.skill.startswith(skill) for skill in FIGHTING):
        scene = scene._replace(facts=[*facts, ("kind", "attack")])
    engaged = [] if "1" in scene.words("foes") or "0" in scene.words("allies") else ["Imp", "Bo"]
    state = after(state, *(f"range Kit {name} engaged" for name in engaged), f"range Kit Orc {BANDS[scene.band]}")
    for number in range(1, int(next(iter(scene.words("allies")), "1").strip("+"))):
        state = after(state, f"add pc Pal{number}", f"range Kit Pal{number} engaged")
    for what in scene.words("self", "target", "under", "from") + ["vehicle"] * bool(
        {"vehicle", "piloted"} & set(scene.words("kind"))
    ):
        state = _made_so(state, what)
    if scene.band and "engaged" in scene.words("target"):
        state = after(state, "range Kit Bo short", "range Bo Orc engaged")
    if state.combatants["Kit"].aboard:
        state = after(state, f"range Car Van {BANDS[scene.band]}")
    if "0" in scene.words("allies"):
        state = after(state, "remove Bo")
    if "3+" in scene.words("foes"):
        state = after(state, "add rival Rat", "range Kit Rat engaged")
    everyone, weapons = dict(state.combatants), (scene.weapon(), Weapon(name="Knife", skill="Melee", damage=7, crit=3))
    for name, who in everyone.items():
        size = int(next(iter(scene.words("silhouette")), str(who.silhouette)).strip("+"))
        own = weapons if who.is_a_person else (replace(weapons[0], name="Turret", skill="Gunnery"),)
        size += 2 * (("smaller" if name == "Kit" else "larger") in scene.words("size"))
        everyone[name] = replace(who, weapons=own, silhouette=size)
    for members in scene.words("members"):
        count = int(members.strip("+"))
        everyone["Kit"] = replace(everyone["Kit"], kind="minion", count=count, members=count)
    return scene._replace(state=replace(state, combatants=everyone))


def given(state, row):
    helpers = [
        Feature(written=name, name=name, key=feature_key(name), rank=2)
        for name in ("Force Rating", "Parry", "Reflect", "Improved Parry", "Center of Being")
    ]
    row = with_its_story_marked(row)
    feature = Feature(
        written=row.name, name=row.name, key=feature_key(row.name), rank=2, choices=("Stealth", "Brawn"), own=row
    )
    helpers.append(read_feature("Force Power: Influence (sway)"))
    venom = Feature(written="Venom", name="Venom", key="venom", own=VENOM)
    everyone = {"Orc": replace(state.combatants["Orc"], talents=(*helpers[::3], helpers[-1], venom))}
    owner = replace(state.combatants["Kit"], talents=(feature, *(each for each in helpers if each.key != feature.key)))
    return replace(state, combatants=state.combatants | everyone | {"Kit": owner})


def what_came_of(state, facts):
    """All that a GM could see, without the row itself."""
    everyone = {name: replace(who, talents=()) for name, who in state.combatants.items()}
    rolls = tuple(replace(roll, traces=()) for roll in state.rolls)
    pools = [(fact.pool, fact.result, getattr(fact, "automatic", "")) for fact in facts if isinstance(fact, Rolled)]
    told = [fact.what for fact in facts if isinstance(fact, OutcomeApplied) and STORY in fact.what]
    return replace(state, combatants=everyone, rolls=rolls), pools, told


def played(state, steps):
    """Play lines, and functions that make a command from the state. Return None if a step cannot be taken."""
    facts = []
    for step in steps:
        try:
            command = Force(parse(step, GAME, state, NoLookup())) if isinstance(step, str) else step(state)
            draft = play(GAME, state, command, Dice(0))
        except Refusal:
            return None
        state, facts = draft.state, facts + draft.facts
    return what_came_of(state, facts)


def key_used(row):
    return row.base if row.base and not row.uses else feature_key(row.name)


def option_of(row, use, result):
    key = row.base if row.changes and use not in row.uses else key_used(row)

    def command(state):
        for option in GAME.options(state, "Kit"):
            way = getattr(option.command, "way", None) if option.id.startswith(("use", "answer")) else None
            if (
                way
                and way.feature.key == key
                and (row.changes or way.use.at == use.at)
                and use.way in ("", way.use.way)
            ):
                if not option.blocked:
                    found = option.command
                    is_rolled = isinstance(found, PoolCommand) and option.offer.rolls
                    own = result + "ll" * use.force if use.skill else "ll"
                    typed = "/".join([result] * len(found.targets)) if use.resisted else own
                    return replace(found, extras=replace(found.extras, result=typed)) if is_rolled else found
        raise Refusal("It is not offered.")

    return command


def using(row, line):
    def command(state):
        check = parse(line, GAME, state, NoLookup())
        return Force(replace(check, extras=replace(check.extras, using=(Using(key_used(row), 1, "Kit"),))))

    return command


def applying(result):
    def command(state):
        checks = [each for each in state.pending if each.skill]
        typed = "/".join([result] * len(checks[0].targets)) if checks else ""
        return parse(f"apply ={typed}" if checks else "apply" if state.pending else "note -", GAME, state, NoLookup())

    return command


AFTERWARDS = {
    "critical": ["spend crit =50"],
    "healing": ["painkiller Kit", "medicine Bo =sa", "recover Kit =s", "repair Car hull =s", "repair Car system =s"],
    "turn start": ["next", "turn Kit"],
    "move": ["move away Orc"],
    "strain": ["attack Kit with Unarmed stun by=Orc =9s"],
    "length": ["use Venom Kit by=Orc"],
}


def scripts_for(scene, row, part, use):
    """Yield the ways of playing the scene in which a modifier or an outcome could show."""
    at = use.at if use else ""
    is_theirs = at in AT_OTHERS_ROLLS or (not use and (part.against or part.for_enemies))
    by = "Orc" if is_theirs else "Bo" if at == "ally's roll" or (not use and part.for_allies) else "Kit"
    targets = ["Bo" if at == "ally struck" else "Kit", "Car"] if is_theirs else ["Orc", "Van"]
    if not use and part.against and (part.for_allies or part.for_enemies):
        by, targets = ("Orc", ["Bo"]) if part.for_allies else ("Bo", ["Orc"])
    for roller, target in [(by, each) for each in targets] + [("Bo", "Orc")] * (at in ("their roll", "against")):
        for result in RESULTS:
            points = "llnn" if getattr(part, "at", "") == "result" else "ll" * (use.points if use else 0)
            roll = scene.roll(roller, target, result + points)
            if "chase" in scene.words("kind"):
                roll = f"chase Kit Orc ={result}/s"
            for name in scene.words("using"):
                roll += f' using="{name or row.name}"'
            apply_if_any = applying(result)
            later = [*AFTERWARDS.get(getattr(part, "at", ""), ()), *["spend Blast"] * ("blast" in scene.words("kind"))]
            if not use and "poison" in scene.words("harm") and part.at == "pool":
                yield ["use Venom Kit by=Orc way=resisted =f"]
            elif not use:
                yield ["fall Kit short =f"] if "fall" in scene.words("harm") else [roll, *later]
            elif at in ("check", "against"):
                yield [using(row, roll), *later]
                yield [f'use "{row.name}" by=Kit way="{use.way}"', roll, *later]
            elif at in TRIGGERS:
                before = {"fells": [f"wounds {target} +48"]}.get(at, [])
                for other in ("Orc", "Bo") if at.startswith("another") else ("",):
                    deeds = [line.format(other) for line in DEEDS[at]] if at in DEEDS else [*before, roll]
                    if at == "another rolls":
                        deeds = [f'check "{scene.skill}" 2 by={other} =s']
                    for resisted in RESULTS[:2] if use.resisted else RESULTS[:1]:
                        yield [*deeds, *["spend crit =50"] * (at == "inflicts a critical"), applying(resisted)]
                if at in ("rolls", "falls"):
                    yield [f'check "{scene.skill}" 2 ={result}' if at == "rolls" else "strain Kit +55", apply_if_any]
            elif at in ("turn", "any time", "action", "maneuver", "falling"):
                fall = ["strain Kit +55"] if at == "falling" else []
                yield [*fall, option_of(row, use, result), apply_if_any]
                yield [roll, option_of(row, use, result), apply_if_any]
                effect = getattr(part, "effect", None) or Effect()
                for lent in [each.stat for each in effect.modifiers if each.stat in STANDARD.skills]:
                    yield [f'edit Bo skills="{lent} 1"', using(row, f'check "{lent}" 2 by=Bo ={result}')]
            elif "its check" in scene.words("kind"):
                for check in [each for each in row.uses if each.skill or each.force]:
                    yield [option_of(row, check, result), option_of(row, use, result), apply_if_any]
            else:
                before = {"critical": ["spend crit =50"], "parried": ["use Parry by=Kit", "use Reflect by=Kit"]}
                answered = [f'use "{name.removeprefix("with ")}" by=Kit' for name in scene.words("answered")]
                if "with dodge" in scene.words("answered"):
                    yield ["use Dodge by=Kit", roll, option_of(row, use, result)]
                if "target there" in use.unless:
                    yield [using(row, f'check "{scene.skill}" 2 ={result}'), option_of(row, use, result)]
                for line in before.get(at, ["note -"]):
                    yield [roll, line, *answered, option_of(row, use, result), apply_if_any]


def with_its_story_marked(row):
    """What happens in the story alone shows only in the log."""

    def marked(outcome):
        return replace(outcome, thing=f"{STORY} {outcome.thing}") if outcome.does == "story" else outcome

    return replace(row, uses=tuple(replace(use, outcomes=tuple(map(marked, use.outcomes))) for use in row.uses))


def parts_of(row):
    """Yield each modifier and outcome, with its use if it has one, and the row without it.

    A use that only pays and rolls, and an improvement on another row, each count as one part.
    """
    for part in row.modifiers:
        yield part, None, replace(row, modifiers=tuple(each for each in row.modifiers if each is not part))
    if row.changes:
        yield Modifier(), STANDARD.features[row.base].uses[0], replace(row, changes=None)
    for use in row.uses:
        if not (use.modifiers or use.outcomes):
            yield Modifier(), use, replace(row, uses=tuple(each for each in row.uses if each is not use))
        for field in ("modifiers", "outcomes"):
            for part in getattr(use, field):
                lesser = replace(use, **{field: tuple(each for each in getattr(use, field) if each is not part)})
                yield part, use, replace(row, uses=tuple(lesser if each is use else each for each in row.uses))


def at_their_best(scene, part):
    """Kit excels in a characteristic or a skill that could stand in for another, and is no player if that matters."""
    at, kit = getattr(part, "at", ""), scene.state.combatants["Kit"]
    if "target player" in part.unless:
        kit = replace(kit, kind="nemesis")
    elif at in ("characteristic", "skill"):
        kit = replace(kit, skills=kit.skills | {part.stat: 5}) if at == "skill" else replace(kit, **{part.stat: 5})
    return scene._replace(state=replace(scene.state, combatants=scene.state.combatants | {"Kit": kit}))


def with_something_to_undo(scene, use):
    """Kit has what the use would shake off, and their vehicle has speed to lose."""
    kit, car = scene.state.combatants["Kit"], scene.state.combatants["Car"]
    for outcome in use.outcomes if use else ():
        if outcome.does == "shakes off":
            kit = replace(kit, effects=(*kit.effects, Effect(name="Woe", harm=outcome.thing)))
        if outcome.does == "slows":
            car = replace(car, craft=replace(car.craft, speed=2))
    return scene._replace(state=replace(scene.state, combatants=scene.state.combatants | {"Kit": kit, "Car": car}))


def is_refused(state, line):
    """A ban shows only on a line that is not forced."""
    return played(state, [lambda now: parse(line, GAME, now, NoLookup())]) is None


def makes_a_difference(row, part, use, without):
    owns = use or Use()
    circumstances = [*part.when, *owns.when, *owns.only]
    circumstances += ["target group"] * (getattr(part, "does", "") in ("join", "raises", "fells members"))
    circumstances += [f"self {part.condition}"] if getattr(part, "does", "") == "clear" else []
    circumstances += ["vehicle"] * (getattr(part, "on", "") in ("vehicle", "pilot") or owns.skill == "control")
    circumstances += [f"self {owns.draws_on}"] * bool(owns.draws_on)
    if any(each.startswith("using") for each in circumstances):
        circumstances += [each for other in row.uses if other.at == "check" for each in other.when]
    circumstances += ["members 5"] * ("members" in getattr(part, "per", ""))
    quality = getattr(part, "stat", "").removeprefix("price ")
    if getattr(part, "at", "") == "weapon" and part.amount < 0 and quality in STANDARD.qualities:
        circumstances.append(f"quality {quality}")
    is_about_a_hit = getattr(part, "at", "pool") in ("damage", "soak", "critical", "weapon", "sheet", "hit")
    is_about_a_hit |= owns.at in ("hit", "critical", "parried") or owns.at.endswith(
        ("struck", "hits", "hit", "wounds", "wounded", "critical", "fells")
    )
    for more in (
        [],
        ["attack"],
        ["self aboard"],
        ["ranged"],
        ["magic"],
        ["target rival"],
        ["self uninjured"],
        ["range short"],
        ["allies 9"],
        ["allies 0"],
        ["lightsaber"],
    ):
        scene = at_their_best(scene_for(row, circumstances + more, is_about_a_hit), part)
        scene = with_something_to_undo(scene, use)
        for script in scripts_for(scene, row, part, use):
            if getattr(part, "at", "") == "ban":
                if is_refused(given(scene.state, row), script[0]) > is_refused(given(scene.state, without), script[0]):
                    return True
                continue
            whole = played(given(scene.state, row), script)
            if whole and whole != played(given(scene.state, without), script):
                return True
    return False
