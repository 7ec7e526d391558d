"""The script words of Genesys."""

import re
from functools import partial

from msgspec.structs import replace

from rules.draft import Command
from rules.genesys import (
    checks,
    dice,
    effects,
    gear,
    harm,
    hits,
    initiative,
    injuries,
    offers,
    ranges,
    recovery,
    sheets,
    spending,
    story,
)
from rules.genesys import maneuvers as moves
from rules.genesys.attack import Attack, arsenal
from rules.genesys.model import BANDS, KINDS, LIMBS, WEAR, Effect, Ending, Injury, State
from rules.genesys.pool import Extras
from rules.genesys.stats import skill_name
from rules.genesys.tables import CONDITIONS, QUALITIES, SHEET, SKILLS, SPENDS
from rules.names import pick, valid_name, whole
from rules.plain import PlainRoll, is_plain
from rules.refusal import Refusal
from rules.roster import Add
from rules.stock import copies, from_library
from rules.words import Verbs, Words

Line = Words[State]
verb = Verbs()
SCOPES = ("check", "attack", "melee", "ranged", "against", "melee against", "ranged against")
ENDINGS: dict[str, tuple[Ending, ...]] = {
    "check": ("check",),
    "attack": ("attack",),
    "move": ("move",),
    "damage": ("damage",),
    "turn": ("this turn",),
    "cleared": (),
}


def _extras(words: Line) -> Extras:
    changes, secret = [], False
    while words.peek()[:1] in tuple("+-^~<") or (not secret and (secret := words.take("secret"))):
        if words.peek()[:1] in tuple("+-^~<"):
            changes.append(words.text("dice"))
    story_point = words.setting("story", ("own", "foe", "both"))
    return Extras(dice.read_changes(" ".join(changes)), story_point, secret, words.result())


def _skill(words: Line, who: str) -> str:
    known = [*words.state.combatants[who].skills, *words.state.house.skills, *SKILLS]
    if ":" in words.peek() or "(" in words.peek():
        return skill_name(words.text("skill"))
    return words.choice(known, "skill")


def _maneuver(words: Line) -> dict[str, str]:
    return {"who": words.by(), "pay": words.setting("pay", ("action", "strain"))}


def _own_weapon(words: Line, who: str) -> str:
    return words.maybe((weapon.name for weapon in words.state.combatants[who].weapons), "weapon")


@verb(
    'add pc|minion|rival|nemesis NAME [brawn= ... skills="Ranged 2"] · add "IN THE LIBRARY" [count=N] [as NAME]',
    "Bring in a new combatant, or one from the library. count= makes a minion group, or numbered copies of others.",
)
def _add(words: Line) -> Command:
    words.expect(KINDS)
    kind = words.text("kind").lower() if words.peek().lower() in KINDS and not words.plain[0].quoted else ""
    stock = None if kind else from_library(words)
    name = stock.name if stock else words.name()
    count = words.option("count")
    options = words.given(option for option in sheets.OPTIONS if option != "count")
    combatant = sheets.edited(stock, options) if stock else sheets.created(name, {"kind": kind} | options)
    if kind:
        sheets.require_known_skills(combatant, words.state.house)
    if combatant.kind == "minion":
        return Add(copies(words, sheets.edited(combatant, {"count": count} if count else {}), None))
    return Add(copies(words, combatant, count))


@verb(
    "weapon WHO NAME skill= damage=7|+2 crit= range= [qualities= hands=1]",
    "Give a weapon, or change it. `remove=yes` takes it away.",
)
def _weapon(words: Line) -> Command:
    who = words.who()
    words.expect(weapon.name for weapon in words.state.combatants[who].weapons)
    return sheets.Arm(who, words.name(), words.given(sheets.WEAPON_OPTIONS), bool(words.setting("remove", ["yes"])))


verb.add(
    "edit WHO KEY=VALUE...",
    "Correct any value: those of `add`, and wounds_now, strain_now and state.",
    lambda words: sheets.Edit(words.who(), words.given(sheets.OPTIONS + sheets.CURRENT)),
)


@verb("split WHO N [as NAME]", "Make N members of a minion group a group of their own.")
def _split(words: Line) -> Command:
    return sheets.Split(words.who(), words.number("number of members", 1), words.name() if words.take("as") else "")


def _initiative(words: Line, second: bool) -> Command:
    who = words.who()
    words.expect(["cool", "vigilance"])
    skill = (
        words.choice(["Cool", "Vigilance"], "skill")
        if words.peek().lower() != "secret" and words.peek().isalpha()
        else "Vigilance"
    )
    return initiative.Initiative(who, skill, _extras(words), second)


verb.add(
    "init WHO [cool|vigilance] [=R]",
    "Roll or type initiative: Cool if ready, else Vigilance.",
    partial(_initiative, second=False),
)
verb.add(
    "slot WHO [cool|vigilance] [=R]",
    "Give a nemesis a second slot, and a second turn in each round.",
    partial(_initiative, second=True),
)
verb.add("start", "Begin round 1. Rolls Vigilance for anyone left.", lambda words: initiative.Start())
verb.add("turn WHO", "Give the current slot to someone.", lambda words: initiative.TakeTurn(words.who()))
verb.add(
    "next [=R]",
    "End the turn. =R is for a guided shot at the round's end.",
    lambda words: initiative.Next(words.result()),
)
verb.add(
    "range WHO WHO engaged|short|medium|long|extreme",
    "Say how far apart two combatants are.",
    lambda words: ranges.SetRange(words.who(), words.who(), BANDS.index(words.choice(BANDS, "range"))),
)

_HELP = SHEET.maneuvers
verb.add(
    "aim [limb]",
    _HELP["aim"],
    lambda words: moves.Aim(limb=bool(words.maybe(["limb", "item"], "aim")), **_maneuver(words)),
)
verb.add("assist WHO", _HELP["assist"], lambda words: moves.Assist(ally=words.who(), **_maneuver(words)))
verb.add("guard", _HELP["guard"], lambda words: moves.Guard(**_maneuver(words)))
verb.add(
    "cover [N]",
    _HELP["cover"],
    lambda words: moves.TakeCover(defense=words.number("defense", 1, 4) if words.plain else 1, **_maneuver(words)),
)


def _posture(words: Line, word: str) -> Command:
    return moves.Posture(word=word, **_maneuver(words))


for _word in ("prone", "stand", "mount", "dismount"):
    verb.add(_word, _HELP[_word], partial(_posture, word=_word))


@verb("move closer|away WHO", _HELP["move"])
def _move(words: Line) -> Command:
    direction = -1 if words.choice(["closer", "away"], "direction") == "closer" else 1
    return moves.Move(other=words.who(), direction=direction, **_maneuver(words))


verb.add("interact [TEXT]", _HELP["interact"], lambda words: moves.Interact(**_maneuver(words), text=words.rest()))


@verb("prepare [WEAPON]", _HELP["prepare"])
def _prepare(words: Line) -> Command:
    paid = _maneuver(words)
    return moves.Prepare(weapon=_own_weapon(words, paid["who"]), **paid)


@verb("reload [WEAPON]", _HELP["reload"])
def _reload(words: Line) -> Command:
    paid = _maneuver(words)
    return moves.Reload(weapon=_own_weapon(words, paid["who"]), **paid)


def _carer(words: Line, patient: str) -> str:
    """Outside anyone's turn, patients look after themselves unless someone is named."""
    return words.by() if words.state.active or "by" in words.options else patient


@verb("painkiller [WHO]", _HELP["painkiller"])
def _painkiller(words: Line) -> Command:
    patient = words.maybe(words.state.combatants, "combatant") or words.actor()
    return recovery.Painkiller(
        patient=patient, who=_carer(words, patient), pay=words.setting("pay", ("action", "strain"))
    )


@verb(
    "attack WHO [with WEAPON [and WEAPON]] [autofire [and WHO]...] [stun] [dodge=N] [+DICE] [story=own|foe|both]"
    " [damage=N] [secret] [=R]",
    "A combat check. The damage lands at once, and `spend` follows. damage= states the hit's damage before soak.",
)
def _attack(words: Line) -> Command:
    who, target = words.by(), words.who()
    names = [weapon.name for weapon in arsenal(words.state.combatants[who])]
    weapons = [words.choice(names, "weapon")] if words.take("with") else []
    if weapons and words.take("and"):
        weapons.append(words.choice(names, "weapon"))
    stun = words.take("stun")
    autofire = words.take("autofire") or words.take("auto-fire")
    others = words.several() if autofire and words.take("and") else ()
    return Attack(
        who=who,
        target=target,
        weapons=tuple(weapons),
        autofire=autofire,
        others=others,
        stun=stun or words.take("stun"),
        dodge=words.amount("dodge", 0, 0, 10),
        damage=None if (damage := words.option("damage")) is None else whole(damage, "damage"),
        extras=_extras(words),
    )


@verb(
    "check SKILL DIFFICULTY|vs WHO SKILL [free] [by=WHO] [+DICE] [=R]",
    "A skill check, plain or opposed. It is the turn's action, unless it is `free` or by someone else.",
)
def _check(words: Line) -> Command:
    who = words.by()
    skill, opponent, opposing, difficulty = _skill(words, who), "", "", 0
    if words.take("vs"):
        opponent = words.who()
        opposing = _skill(words, opponent)
    elif words.peek()[:1].isdigit():
        difficulty = words.number("difficulty", 0, 10)
    elif re.fullmatch("p+", words.peek()):
        difficulty = len(words.text("difficulty"))
    else:
        difficulty = SHEET.difficulties.index(words.choice(SHEET.difficulties, "difficulty"))
    return checks.Check(
        who=who,
        skill=skill,
        difficulty=difficulty,
        opponent=opponent,
        opposing=opposing,
        free=words.take("free"),
        extras=_extras(words),
    )


@verb("roll POOL|d100|2d10+3 [=R]", "Roll any dice into the log.")
def _roll(words: Line) -> Command:
    result, text = words.result(), words.rest()
    return PlainRoll(text, result) if is_plain(text) else checks.LooseRoll(dice.read_pool(text), result)


verb.add("ability TEXT", "Spend the action on an ability.", lambda words: checks.Ability(words.by(), words.rest()))


def _item(words: Line, owner: str) -> str:
    """One of the owner's items, or any other thing that the GM names."""
    items = gear.items(words.state.combatants[owner]) if owner else []
    words.expect(items)
    typed = words.name()
    return next((item for item in sorted(items, key=len) if item.lower().startswith(typed.lower())), typed)


@verb(
    "spend CHOICE|QUALITY [xN] [WHO|ITEM] [pay=triumph] [=D100] · spend other COST NOTE",
    "Spend symbols of the last roll. The rules reference lists the choices.",
)
def _spend(words: Line) -> Command:
    roll = offers.open_roll(words.state)
    qualities = [name for weapon in roll.weapons for name in weapon.qualities] if roll else QUALITIES
    word = words.choice([*SPENDS, *qualities, "other"], "choice")
    if word == "other":
        return spending.SpendOther(dice.read_symbols(words.text("cost")), words.rest())
    times = whole(words.text("count")[1:], "the count", 1, 20) if re.fullmatch(r"[xX][0-9]+", words.peek()) else 1
    rare_first = words.setting("pay", ("advantage", "threat", "triumph", "despair")) in ("triumph", "despair")
    asks = SPENDS[word].asks if word in SPENDS else QUALITIES[word].asks if word in QUALITIES else ""
    target = next(iter([hit.target for hit in roll.hits] or roll.targets), "") if roll else ""
    subject = ""
    if asks in ("ally", "enemy"):
        subject = words.who()
    elif asks == "defense":
        subject = words.choice(["melee", "ranged"], "kind of defense")
    elif asks == "item" or (word in ("drop", "disarm") and words.plain):
        held = gear.held(words.state.combatants[target]) if target and not words.plain else None
        subject = held.name if held else _item(words, target)
    elif asks == "note":
        subject = words.rest()
    elif word not in SPENDS:
        subject = words.maybe(words.state.combatants, "combatant")
    result = words.result() if word == "crit" else None
    return spending.Spend(word=word, subject=subject, times=times, rare_first=rare_first, result=result)


verb.add("parry", "The target of a melee hit parries it, for 3 strain.", lambda words: hits.Parry())
verb.add(
    "damage WHO [and WHO]... N [strain]",
    "Damage through soak, to anyone at any time.",
    lambda words: harm.Damage(words.several(), words.number("damage"), "strain" if words.take("strain") else "wounds"),
)
verb.add(
    "wounds WHO +N|-N",
    "Add or heal wounds, with no soak.",
    lambda words: harm.Adjust(words.several(), "wounds", words.signed("wounds")),
)
verb.add(
    "strain WHO +N|-N",
    "Add or heal strain.",
    lambda words: harm.Adjust(words.several(), "strain", words.signed("strain")),
)


@verb("crit WHO [+N] [=D100[/D10]]", "Roll the oldest critical that WHO is owed, or else a new one.")
def _crit(words: Line) -> Command:
    return injuries.Critical(
        words.who(), modifier=words.signed("modifier") if words.plain else 0, result=words.result()
    )


verb.add(
    "limb WHO left|right arm|leg",
    "Pick the limb for Crippled or Maimed.",
    lambda words: injuries.PickLimb(words.who(), words.choice(LIMBS, "limb")),
)


def _injury(words: Line, who: str) -> Injury:
    suffered = words.state.combatants[who].injuries
    if not suffered:
        raise Refusal(f"{who} has no critical injury.")
    if words.peek().isdigit():
        return suffered[words.number("injury's place in the list", 1, len(suffered)) - 1]
    named = len(suffered) > 1 or (words.peek()[:1].isalpha() and words.peek().lower() not in ("check", "nokit"))
    name = words.choice((injury.name for injury in suffered), "injury") if named else suffered[0].name
    return next(injury for injury in suffered if injury.name == name)


def _treat(words: Line, patient: str, injury: Injury | None) -> Command:
    kit = not words.take("nokit")
    return recovery.Medicine(who=_carer(words, patient), patient=patient, injury=injury, kit=kit, extras=_extras(words))


@verb("heal WHO [INJURY] [check [nokit] [by=WHO] [=R]]", "Heal a critical injury, by decree or by a Medicine check.")
def _heal(words: Line) -> Command:
    who = words.who()
    injury = _injury(words, who)
    checked = words.take("check") or "" in words.options
    return _treat(words, who, injury) if checked else recovery.Heal(who, injury)


verb.add(
    "medicine WHO [nokit] [by=WHO] [=R]",
    "Treat wounds and strain, once for each patient.",
    lambda words: _treat(words, words.who(), None),
)


@verb("recover WHO [cool|discipline] [=R]", "After the fight, recover a strain for each success.")
def _recover(words: Line) -> Command:
    who = words.who()
    skill = words.choice(["Cool", "Discipline"], "skill") if words.peek().isalpha() and words.peek() != "secret" else ""
    return recovery.Recover(who=who, skill=skill, extras=_extras(words))


@verb(
    "condition WHO [and WHO]... NAME [turns=N] [until=check|attack|move|damage|turn|cleared] [dice=+k] [on=attack]",
    "Put a condition on anyone: one that the rules know, or one of your own with its dice and its end.",
)
def _condition(words: Line) -> Command:
    who = words.several()
    words.expect(CONDITIONS)
    name = valid_name(words.name().lower())
    effect = CONDITIONS.get(name) or Effect(name=name, condition=name)
    if until := words.setting("until", ENDINGS):
        effect = replace(effect, ends=ENDINGS[until], turns=0)
    scope = pick(words.option("on") or "check", SCOPES, "kind of check")
    if changes := dice.read_changes(words.option("dice") or ""):
        effect = replace(effect, dice={**effect.dice, scope: changes}, text=f"{changes} on {scope}")
    if words.setting("environment", ["yes"]):
        effect = replace(effect, flags=(*effect.flags, "environment"))
    return effects.Inflict(who, replace(effect, turns=words.amount("turns", effect.turns, 0, 99)))


@verb("conceal WHO [and WHO]... 1|2|3", "Concealment: that many setback on ranged attacks against them.")
def _conceal(words: Line) -> Command:
    who, level = words.several(), words.number("concealment", 1, 3)
    return effects.Inflict(who, replace(CONDITIONS["concealed"], dice={"ranged against": "+" + "k" * level}))


@verb("clear WHO NAME", "Take a condition or any other effect off.")
def _clear(words: Line) -> Command:
    who = words.who()
    names = [name for effect in words.state.combatants[who].effects for name in (effect.condition, effect.name) if name]
    return effects.Clear(who, words.choice(names, f"effect on {who} called"))


@verb("item WHO ITEM [damage=undamaged|minor|moderate|major|destroyed]", "Damage an item one step, or set its damage.")
def _wear(words: Line) -> Command:
    who, level = words.who(), words.setting("damage", WEAR)
    return gear.Wear(who, _item(words, who), WEAR.index(level) if level else None)


@verb("story players|gm · story PLAYERS GM", "Spend a story point outside a check, or set both pools.")
def _story(words: Line) -> Command:
    if words.peek().isdigit():
        return story.SetStoryPoints(words.number("players' points", 0, 99), words.number("GM's points", 0, 99))
    return story.SpendStoryPoint("npc" if words.choice(["players", "gm"], "pool") == "gm" else "pc")
