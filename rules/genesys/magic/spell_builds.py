"""Who can cast what, and how hard a spell is with what is added to it."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from rules.core.names import pick, possessive
from rules.genesys.dice.pools import Part
from rules.genesys.model import distances, stats
from rules.genesys.model.features import free_effects, is_marked_as
from rules.genesys.model.modifier import Effect, Modifier
from rules.genesys.model.setting import Setting
from rules.genesys.model.spell_rows import Addition, Implement, SpellRow
from rules.genesys.model.state import BANDS, WEAR, Casting, Combatant, State, Weapon
from rules.genesys.turn.pool_parts import better_skill

_WORN = {"minor": "+k", "moderate": "+p"}
_HEAVY_ARMOR = 2
AS_NEEDED = ("range", "close", "revives", "resurrects")


def magic_skills(setting: Setting, who: Combatant) -> list[str]:
    return [skill for skill in setting.magic.skills if who.skills.get(skill)]


def is_a_caster(setting: Setting, who: Combatant) -> bool:
    return bool(who.spells or magic_skills(setting, who))


def skills_for(setting: Setting, who: Combatant, spell: SpellRow, added: Iterable[Addition] = ()) -> list[str]:
    """Those of theirs that can cast it with these additions."""
    if spell.published:
        return list(spell.skills)
    only = {addition.skill for addition in added if addition.skill}
    return [s for s in magic_skills(setting, who) if s in (spell.skills or [s]) and only <= {s}]


def usual_skill(state: State, who: Combatant, spell: SpellRow, added: Sequence[Addition] = ()) -> str:
    able = skills_for(state.setting, who, spell, added) or skills_for(state.setting, who, spell)
    return better_skill(state, who, able or spell.skills or state.setting.magic.skills)


def knowledge(state: State, who: Combatant) -> int:
    kinds = [skill for skill in who.skills if stats.base_skill(skill) == "Knowledge"]
    if state.house.magic_knowledge:
        insight = [kind for kind in kinds if "Forbidden" in kind and is_marked_as(state, who, "dark insight")]
        kinds = [state.house.magic_knowledge, *insight]
    return max((stats.rank(who, kind) for kind in kinds), default=0)


def implement_of(who: Combatant, spell: SpellRow) -> Implement:
    """One that does nothing, if they have none to use."""
    usable = who.implement and who.wear.get(who.implement.name, 0) < WEAR.index("major") and not spell.published
    return who.implement if usable and who.implement else Implement()


def costs(who: Combatant, spell: SpellRow) -> list[int]:
    """Of each of the spell's additions, after what the implement takes off."""
    implement, found = implement_of(who, spell), []
    free = [*implement.free, *free_effects(who)]
    for addition in spell.additions:
        if addition.name in free:
            free.remove(addition.name)
            found.append(0)
        else:
            found.append(
                max(0, addition.cost - 1) if addition.skill and addition.skill == implement.favors else addition.cost
            )
    return found


def level(who: Combatant, spell: SpellRow) -> int:
    return spell.base + sum(costs(who, spell))


def with_additions(spell: SpellRow, names: Iterable[str]) -> SpellRow:
    offered = {addition.name: addition for addition in spell.additions}
    return replace(
        spell, additions=tuple(offered[pick(name, offered, f"effect of {spell.name} called")] for name in names)
    )


def left_to_add(spell: SpellRow, built: Sequence[str], skills: Sequence[str]) -> list[Addition]:
    """What a caster with these skills may choose. The rest is added by itself, when the targets need it."""
    usable = [each for each in spell.additions if each.skill in ("", *skills) and each.name not in built]
    return [each for each in usable if each.does not in AS_NEEDED]


def needed_for(spell: SpellRow, who: Combatant, targets: Sequence[Combatant]) -> list[str]:
    """The additions without which it would not reach these targets."""
    bands = [distances.band(who, target) for target in targets if target is not who]
    wanted = ["range"] * max(0, max(bands, default=0) - spell.reach)
    if spell.does == "attack" and distances.ENGAGED in bands:
        wanted.append("close")
    if len(targets) > 1 and spell.does != "attack":
        wanted.append("more targets")
    if spell.does == "heal":
        wanted += [{"out": "revives", "dead": "resurrects"}[state] for state in {t.state for t in targets} - {"up"}]
    by_trait = {str(addition.does): addition.name for addition in spell.additions}
    return [by_trait[trait] for trait in wanted if trait in by_trait]


def _countered_by(state: State, who: Combatant) -> str:
    for other in state.combatants.values():
        if other.side != who.side and other.fighting and stats.flagged(other, "counterspell"):
            if distances.band(who, other) <= distances.MEDIUM:
                return other.name
    return ""


def is_encumbered(who: Combatant) -> bool:
    """By heavy armor, or by a shield that they hold."""
    if any(armor.worn and armor.total_soak >= _HEAVY_ARMOR for armor in who.armor):
        return True
    return any("shield" in weapon.name.lower().split() and stats.is_usable(who, weapon) for weapon in who.weapons)


def difficulty_parts(state: State, who: Combatant, spell: SpellRow, penalties: Iterable[str]) -> list[Part]:
    implement = implement_of(who, spell)
    parts = [Part("+" + "p" * spell.base, spell.name)]
    for addition, cost in zip(spell.additions, costs(who, spell), strict=True):
        parts.append(Part("+" + "p" * addition.cost, addition.name))
        if cost < addition.cost:
            parts.append(
                Part(
                    "<" + "p" * (addition.cost - cost),
                    "a talent" if addition.name in free_effects(who) else implement.name,
                )
            )
    wear = WEAR[who.wear.get(implement.name, 0)]
    parts += [Part(implement.dice, implement.name), Part(_WORN.get(wear, ""), f"{wear} damage")]
    penalties = [*penalties, *(["armor"] if is_encumbered(who) else [])]
    if is_marked_as(state, who, "casts in armor"):
        penalties = [each for each in penalties if each not in ("armor", "hands")]
    for penalty in dict.fromkeys(penalties):
        label, dice = state.setting.magic.penalties[penalty]
        parts.append(Part(dice, label))
    if counter := _countered_by(state, who):
        parts.append(Part("^p", f"{possessive(counter)} counterspell"))
    return parts


def weapon_of(state: State, who: Combatant, casting: Casting, skill: str) -> Weapon:
    spell, implement = casting.spell, implement_of(who, casting.spell)
    qualities: dict[str, int] = {}
    for written in (*spell.qualities, *(each for addition in spell.additions for each in addition.qualities)):
        name, _, rating = written.rpartition(" ")
        if rating == "K" and casting.knowledge:
            qualities[name] = qualities.get(name, 0) + casting.knowledge
        elif rating.isdecimal():
            qualities[name] = qualities.get(name, 0) + int(rating)
        elif rating != "K":
            qualities.setdefault(written, 0)
    boons = [replace(addition.effect, name=addition.name) for addition in spell.additions if addition.effect]
    if implement.damage:
        boons.append(
            Effect(name=implement.name, modifiers=(Modifier(at="damage", stat="base", amount=implement.damage),))
        )
    own = stats.characteristic(who, stats.stat_of(state.setting, who, skill)) * (2 if casting.has("doubles") else 1)
    return Weapon(
        name="a spell" if spell.published and who.side != "pc" else spell.name if spell.published else "attack spell",
        skill=skill,
        damage=spell.damage if spell.published else own,
        crit=max([spell.crit, *(addition.crit for addition in spell.additions)]) or None,
        range=BANDS[max(distances.SHORT, min(distances.STRATEGIC, spell.farthest))],
        qualities=qualities,
        boons=tuple(boons),
    )
