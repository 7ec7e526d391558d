"""The script words of attacks, spending, harm and healing."""

from functools import partial

from rules.core.draft import Command
from rules.core.names import whole
from rules.core.refusal import Refusal
from rules.core.verbs import Verbs
from rules.genesys.combat import hits, injuries, recovery, resistance, spend, spend_menu
from rules.genesys.combat.attack import Attack
from rules.genesys.combat.weapons import arsenal
from rules.genesys.dice.notation import read_symbols
from rules.genesys.model import items, zones
from rules.genesys.model.setting import STANDARD
from rules.genesys.model.state import WEAR, Combatant, Injury, Roll, State, Words
from rules.genesys.model.stats import band_number
from rules.genesys.turn import rolls
from rules.genesys.turn.line_parts import read_extras, read_times

verb = Verbs[State, Combatant]()


def _carer(words: Words, patient: str) -> str:
    """Outside anyone's turn, patients look after themselves unless someone is named."""
    return words.by() if words.state.active or "by" in words.options else patient


def _painkiller(is_a_patch: bool, words: Words) -> Command:
    patient = words.maybe(words.state.combatants, "combatant") or words.actor()
    pay = words.setting("pay", ("action", "strain"))
    return recovery.Painkiller(patient=patient, who=_carer(words, patient), pay=pay, is_a_patch=is_a_patch)


verb.add("painkiller [WHO]", STANDARD.sheet.maneuvers["painkiller"], partial(_painkiller, False))
verb.add("stimpack [WHO]", "The same as `painkiller`.", partial(_painkiller, False))
verb.add("potion [WHO]", "The same as `painkiller`.", partial(_painkiller, False))
verb.add("patch [WHO]", STANDARD.sheet.maneuvers["patch"], partial(_painkiller, True))
verb.add(
    "rest [NIGHTS] [injury=NAME] [=R/R/...]",
    "A rest for the party, before or after a fight. After each full week, whoever has an injury makes a Resilience "
    "check against their mildest, or against the one that is named.",
    recovery.read_rest,
)


@verb(
    "attack WHO [with WEAPON [and WEAPON]] [autofire [and WHO]...] [stun] [engage] [range=BAND] [zone=aft] "
    "[dodge=N] [+DICE] "
    "[story=own|foe|both]"
    " [damage=N] [secret] [=R]",
    "A combat check. The damage lands at once, and `spend` follows. `engage` closes in with maneuvers first; "
    "range= states the range, and damage= the damage before soak.",
)
def _attack(words: Words) -> Command:
    who, target = words.by(), words.who()
    names = [weapon.name for weapon in arsenal(words.state, words.state.combatants[who])]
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
        zone=words.setting("zone", zones.names(words.state.setting, words.state.combatants[target])),
        engage=words.take("engage"),
        band=band_number(band) if (band := words.option("range")) is not None else None,
        dodge=words.amount("dodge", 0, 0, 10),
        damage=None if (damage := words.option("damage")) is None else whole(damage, "damage"),
        extras=read_extras(words),
    )


def _item(words: Words, owner: str) -> str:
    """One of the owner's items, or any other thing that the GM names."""
    carried = items.carried_by(words.state.combatants[owner]) if owner else []
    words.expect(carried)
    typed = words.name()
    return next((item for item in sorted(carried, key=len) if item.lower().startswith(typed.lower())), typed)


def _subject(words: Words, word: str, roll: Roll | None) -> str:
    """Whom or what a choice is spent on."""
    row, target = spend_menu.row_of(words.state, roll, word), roll.target if roll else ""
    if word == "crit":
        weapons = [weapon.name for weapon in roll.weapons] if roll else []
        return words.maybe([*words.state.combatants, *weapons], "combatant or weapon")
    asks = row.asks if row else spend_menu.quality_of(words.state.setting, word).asks
    if asks in ("ally", "enemy", "anyone"):
        return words.who()
    if asks == "motive" and row:
        return f"{words.who()} {words.choice(row.needs, 'motive')}"
    if asks == "component":
        return words.choice(spend_menu.COMPONENTS, "component")
    if asks == "defense":
        return words.choice(["melee", "ranged"], "kind of defense")
    if asks == "item" or (word in ("drop", "disarm") and words.plain):
        held = items.held(words.state.combatants[target]) if target and not words.plain else None
        return held.name if held else _item(words, target)
    if asks == "note":
        return words.rest()
    return "" if row else words.maybe(words.state.combatants, "combatant")


@verb(
    "spend CHOICE|QUALITY [xN] [WHO|ITEM] [pay=triumph] [by=WHO] [=D100] · spend other COST NOTE",
    "Spend symbols of the newest open roll, or of WHO's. The rules reference lists the choices.",
)
def _spend(words: Words) -> Command:
    setting, named = words.state.setting, words.option("by")
    who = words.named(named) if named else ""
    roll = rolls.open_roll(words.state, who)
    qualities = [name for weapon in roll.weapons for name in weapon.qualities] if roll else setting.qualities
    # The words of another scene's table do not get in the way of a word that is cut short.
    scene, typed = spend_menu.scene_of(roll) if roll else "", words.peek().lower()
    choices = [word for word, row in setting.spends.items() if row.scene in ("", scene) or word == typed]
    word = words.choice([*choices, *setting.vehicles.spends, *qualities, "other"], "choice")
    if word == "other":
        return spend.SpendOther(read_symbols(words.text("cost")), words.rest(), who)
    times = read_times(words)
    rare_first = words.setting("pay", ("advantage", "threat", "triumph", "despair")) in ("triumph", "despair")
    subject = _subject(words, word, roll)
    result = words.result() if word == "crit" else None
    return spend.Spend(word=word, who=who, subject=subject, times=times, rare_first=rare_first, result=result)


verb.add(
    "damage WHO [and WHO]... N [strain]",
    "Damage through soak, to anyone at any time.",
    lambda words: hits.Damage(words.several(), words.number("damage"), "strain" if words.take("strain") else "wounds"),
)
verb.add(
    "wounds WHO +N|-N",
    "Add or heal wounds, with no soak.",
    lambda words: hits.Adjust(words.several(), "wounds", words.signed("wounds")),
)
verb.add(
    "strain WHO +N|-N",
    "Add or heal strain.",
    lambda words: hits.Adjust(words.several(), "strain", words.signed("strain")),
)


@verb("crit WHO [+N] [=D100[/D10]]", "Roll the oldest critical that WHO is owed, or else a new one.")
def _crit(words: Words) -> Command:
    return injuries.Critical(
        words.who(), modifier=words.signed("modifier") if words.plain else 0, result=words.result()
    )


@verb(
    "limb WHO left|right arm|leg · limb VEHICLE WEAPON",
    "Pick the limb for Crippled or Maimed, or the weapon that a critical hit damages.",
)
def _limb(words: Words) -> Command:
    who = words.who()
    return injuries.PickLimb(
        who, words.choice(injuries.limbs_of(words.state.setting, words.state.combatants[who]), "limb")
    )


def _injury(words: Words, who: str) -> Injury:
    suffered = words.state.combatants[who].injuries
    if not suffered:
        raise Refusal(f"{who} has no critical injury.")
    if words.peek().isdigit():
        return suffered[words.number("injury's place in the list", 1, len(suffered)) - 1]
    named = len(suffered) > 1 or (words.peek()[:1].isalpha() and words.peek().lower() not in ("check", "nokit"))
    name = words.choice((injury.name for injury in suffered), "injury") if named else suffered[0].name
    return next(injury for injury in suffered if injury.name == name)


def _treat(words: Words, patient: str, injury: Injury | None) -> Command:
    kit = not words.take("nokit")
    return recovery.Medicine(
        who=_carer(words, patient), patient=patient, injury=injury, kit=kit, extras=read_extras(words)
    )


@verb("heal WHO [INJURY] [check [nokit] [by=WHO] [=R]]", "Heal a critical injury, by decree or by a Medicine check.")
def _heal(words: Words) -> Command:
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
def _recover(words: Words) -> Command:
    who = words.who()
    skill = words.choice(["Cool", "Discipline"], "skill") if words.peek().isalpha() and words.peek() != "secret" else ""
    return recovery.Recover(who=who, skill=skill, extras=read_extras(words))


@verb("item WHO ITEM [damage=undamaged|minor|moderate|major|destroyed]", "Damage an item one step, or set its damage.")
def _wear(words: Words) -> Command:
    who, level = words.who(), words.setting("damage", WEAR)
    return items.Wear(who, _item(words, who), WEAR.index(level) if level else None)


verb.add(
    "resist [WHO] [=R]",
    "Make a check that is owed, as against a poison. `next` rolls those that are left.",
    resistance.read_resist,
)
