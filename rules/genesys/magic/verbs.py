"""The script words of magic."""

from msgspec.structs import replace

from rules.core.draft import Command
from rules.core.names import folded, key_of, one_line, pick, split_list, valid_name
from rules.core.refusal import Refusal
from rules.core.verbs import Verbs
from rules.core.words import quote
from rules.genesys.dice.notation import read_symbols
from rules.genesys.features import verbs as features
from rules.genesys.magic import cursed_dice, implements, spell_builds, summons
from rules.genesys.magic.cast import Cast, Concentrate, Counterspell
from rules.genesys.magic.repertoire import SetSpell, read_spell, spell_called
from rules.genesys.model.spell_rows import SpellRow
from rules.genesys.model.state import Casting, Combatant, State, Words
from rules.genesys.turn.line_parts import read_extras, read_maneuver, read_times

verb = Verbs[State, Combatant]()


def _spell(words: Words, who: Combatant) -> tuple[str, SpellRow, list[str]]:
    names = [*(spell.name for spell in who.spells if not spell.off), *words.state.setting.magic.spells]
    if not any(folded(name).startswith(folded(words.peek())) for name in names) or not words.plain:
        # A step that is decided again has its spell with it, whatever the library holds by now.
        named = [item.name for item in words.lookup.items(words.peek()) if item.kind == "spell"]
        names += named or words.lookup.item_names("spell")
    name = words.choice(names, "spell")
    return name, *spell_called(who, name, words.state, words.lookup)


def _additions(words: Words, spell: SpellRow) -> list[str]:
    found: list[str] = []
    while words.take("and" if found else "with"):
        found.append(words.choice((addition.name for addition in spell.additions), f"effect of {spell.name} called"))
        found += found[-1:] * (read_times(words) - 1)
    return found


def _has_a_name(words: Words) -> bool:
    return bool(words.plain) and words.peek().lower() not in ("with", "secret") and words.peek()[0] not in "+-^~<"


def _targets(words: Words, who: Combatant, spell: SpellRow) -> tuple[str, ...]:
    words.expect(map(quote, words.state.combatants))
    if spell.on == "nobody":
        return ()
    if _has_a_name(words):
        return words.several()
    if (spell.on == "enemy" and not spell.published) or spell.does in ("attack", "dispel"):
        raise Refusal(f"Name the target of {spell.name}.")
    return (who.name,) if spell.on == "ally" else ()


def _creature(words: Words, who: Combatant) -> Combatant:
    """Their usual one needs no library."""
    name, source = words.name(until="with"), words.option("from") or ""
    if who.conjures and not source and folded(name) == folded(who.conjures.name):
        return who.conjures
    return words.lookup.entry(name, source)


@verb(
    "conjures WHO CREATURE|none [from=SOURCE]",
    "Name the creature of the library that a caster conjures in a suggested turn and in the forecast.",
)
def _conjures(words: Words) -> Command:
    who, name = words.who(), words.name()
    creature = None if name.lower() == "none" else words.lookup.entry(name, words.option("from") or "")
    return summons.NameCreature(who, creature)


@verb(
    "cast SPELL [WHO [and WHO]...] [with EFFECT [and EFFECT]...] [autofire] [skill=] "
    "[penalty=hands,voice,armor,distracted] "
    "[mend=NAME] [+DICE] [=R] · cast conjure CREATURE|tool=NAME · cast utility TEXT",
    "Cast a spell, a build that has been named, or one from the stat block. mend= names the condition or the injury "
    "that a heal ends.",
)
def _cast(words: Words) -> Command:
    who = words.state.combatants[words.by()]
    name, row, built = _spell(words, who)
    creature, subject = None, words.option("tool" if row.does == "conjure" else "mend") or ""
    if row.does == "conjure" and _has_a_name(words):
        creature = _creature(words, who)
    elif row.on == "nobody":
        while _has_a_name(words):
            subject = f"{subject} {words.text('note')}".strip()
    targets, added = _targets(words, who, row), _additions(words, row)
    spell = spell_builds.with_additions(row, built + added)
    named = words.option("skill")
    skill = pick(named, words.state.setting.magic.skills, "magic skill") if named else ""
    penalties = [
        pick(each, words.state.setting.magic.penalties, "penalty") for each in split_list(words.option("penalty") or "")
    ]
    return Cast(
        who=who.name,
        casting=Casting(
            spell=spell,
            knowledge=spell_builds.knowledge(words.state, who),
            creature=creature,
            subject=one_line(subject),
        ),
        skill=skill or spell_builds.usual_skill(words.state, who, row, spell.additions),
        targets=targets,
        penalties=tuple(dict.fromkeys(penalties)),
        autofire=words.take("autofire"),
        called=(name, *added),
        extras=read_extras(words),
    )


@verb("spell WHO NAME SPELL [with EFFECT [and EFFECT]...]", "Name a build, and keep it with the character.")
def _name_a_build(words: Words) -> Command:
    who, name = words.state.combatants[words.who()], valid_name(words.text("name"))
    _, row, built = _spell(words, replace(who, spells=()))
    added = built + _additions(words, row)
    text = " with ".join(filter(None, [row.name, " and ".join(added)]))
    return SetSpell(who.name, read_spell(f"{name.replace(':', '').replace('|', '')}: {text}"))


def use_or_cast(words: Words) -> Command:
    """`use` takes a spell of the stat block too."""
    state, named = words.state, words.options.get("by")
    who = state.combatants.get(words.named(named) if named else state.active or "")
    for count in range(1, min(6, len(words.plain)) + 1):
        typed = key_of(" ".join(token.text for token in words.plain[:count]))
        # A way is for what the spell's symbols buy.
        if who and "way" not in words.options and any(key_of(spell.name) == typed for spell in who.spells):
            return _cast(words)
    return _USE.read(words)


_USE = features.verb.by_word["use"]
verb.add(_USE.usage, _USE.help, use_or_cast)
verb.add(
    "concentrate",
    "A maneuver: the caster's spells last a turn longer.",
    lambda words: Concentrate(**read_maneuver(words)),
)
verb.add(
    "counterspell",
    "A maneuver: enemy spells within medium range are upgraded, to the end of the next turn.",
    lambda words: Counterspell(**read_maneuver(words)),
)


@verb(
    "implement WHO NAME|none [damage=N] [free=EFFECT,...]",
    "Cast with this from now on. A staff, wand, orb, ring, icon or circlet has that kind's values unless you give "
    "others.",
)
def _implement(words: Words) -> Command:
    who = words.who()
    words.expect(words.state.setting.magic.implements)
    name = words.name()
    if name.lower() == "none":
        return implements.Hold(who, None)
    return implements.Hold(who, implements.implement_from(words.state.setting, name, words.given(implements.OPTIONS)))


@verb(
    "twist FACE FACE",
    "Under Misfortune or Doom: turn a die of the open roll from one face to another, as in `twist ss -`.",
)
def _twist(words: Words) -> Command:
    return cursed_dice.Twist(*(read_symbols(words.text("face")) or "-" for _ in range(2)))
