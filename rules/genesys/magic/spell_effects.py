"""What a spell does once it has been rolled."""

from msgspec.structs import replace

from rules.core.facts import Fact, Private
from rules.core.names import folded, possessive
from rules.core.state import Who
from rules.genesys.combat import activating, hits, injuries, saves
from rules.genesys.features import results
from rules.genesys.magic import building, conjuring
from rules.genesys.model import effects, stats, tracks
from rules.genesys.model.features import is_marked_as
from rules.genesys.model.modifier import Effect, Modifier
from rules.genesys.model.state import Casting, Combatant, Draft, OwedCheck, Pending, Roll
from rules.genesys.turn import conditions, rolls
from rules.genesys.turn.outcomes import counts_of


class SpellLaid(Fact, frozen=True, tag="spell laid"):
    who: Who
    spell: Private
    on: Who

    def words(self) -> str:
        return f"{self.on} is under {possessive(self.who)} {self.spell or 'spell'}"


class SpellEnded(Fact, frozen=True, tag="spell ended"):
    who: Who
    spell: Private = ""

    def words(self) -> str:
        return f"The {self.spell or 'spell'} on {self.who} ends"


class SpellNoted(Fact, frozen=True, tag="spell noted"):
    """What the engine does not apply."""

    SAYS = "{spell}: {text}"
    TONE = "note"
    spell: str
    text: str


class Resurrected(Fact, frozen=True, tag="resurrected"):
    SAYS = "{who} lives again"
    who: Who


def spells_on(who: Combatant) -> list[str]:
    return list(dict.fromkeys(effect.spell for effect in who.effects if effect.spell))


def lasting(roll: Roll, casting: Casting, effect: Effect) -> Effect:
    """To the end of the caster's next turn, or until they fall."""
    name = casting.spell.name
    flags = (*effect.flags, "from a feature") if casting.spell.published else effect.flags
    return replace(effect, name=effect.name or name, spell=name, by=roll.who, turns=1, by_source=True, flags=flags)


def _with_knowledge(effect: Effect, knowledge: int) -> Effect:
    modifiers = [replace(m, amount=m.amount * knowledge, per="") if m.per == "rank" else m for m in effect.modifiers]
    return replace(effect, modifiers=tuple(modifiers))


def _lay(draft: Draft, roll: Roll, casting: Casting, target: str) -> None:
    spell = casting.spell
    main = replace(
        spell.effect or Effect(), text=", ".join(addition.name for addition in spell.additions if addition.effect)
    )
    if spell.does == "barrier":
        less = roll.success if casting.has("stronger") else 1 + (roll.success - 1) // 2
        shield = Modifier(at="damage", against=True, amount=-less)
        main = replace(main, modifiers=(*main.modifiers, shield), text=f"hits do {less} less, {main.text}".strip(", "))
    added = [replace(each.effect, name=each.name) for each in spell.additions if each.effect]
    effects.drop(draft, target, lambda effect: effect.spell == spell.name and effect.by == roll.who)
    for effect in (main, *added):
        for condition in effect.resists:
            effects.drop_condition(draft, target, condition)
        effects.put(draft, target, lasting(roll, casting, _with_knowledge(effect, casting.knowledge)))
    draft.log(SpellLaid(roll.who, spell.name, target), public=not roll.secret)


def _dispel(draft: Draft, target: str) -> None:
    for spell in spells_on(draft[target]):
        draft.announce(SpellEnded(target, "" if spell not in draft.state.setting.magic.spells else spell))
    effects.drop(draft, target, lambda effect: bool(effect.spell))


def ailments(who: Combatant) -> list[str]:
    """The conditions that Restoration could end."""
    harmless = ("from a maneuver", "permanent")
    found = [effect for effect in who.effects if effect.condition and not set(harmless) & set(effect.flags)]
    return list(dict.fromkeys(e.condition for e in found if e.condition not in ("mounted", "augmented", "warded")))


def _named(subject: str, names: list[str]) -> str:
    return next((name for name in names if subject and folded(name).startswith(folded(subject))), "".join(names[:1]))


def _heal(draft: Draft, roll: Roll, casting: Casting, target: str, strain: int) -> None:
    patient = draft[target]
    if patient.state == "dead":
        if casting.has("resurrects"):
            effects.drop(draft, target, lambda effect: bool(effect.doom))
            draft.change(
                target,
                state="up",
                wounds=stats.wound_threshold(patient),
                strain=min(patient.strain, stats.strain_threshold(patient)),
            )
            draft.announce(Resurrected(target))
        return
    tracks.recover(draft, target, roll.success + building.implement_of(draft[roll.who], casting.spell).heals, "wounds")
    if strain and patient.traits.has_strain:
        tracks.recover(draft, target, strain, "strain")
    if casting.has("restores") and (condition := _named(casting.subject, ailments(patient))):
        conditions.Clear(target, condition).resolve(draft)
    worst_first = sorted(patient.injuries, key=lambda injury: -injury.severity)
    if casting.has("heals a critical") and (name := _named(casting.subject, [injury.name for injury in worst_first])):
        injuries.heal(draft, target, next(injury for injury in worst_first if injury.name == name))


def work_on(draft: Draft, roll: Roll, target: str, strain: int = 0) -> None:
    """On one target. An attack's first hit has landed already."""
    casting = roll.casting
    assert casting
    if casting.spell.does == "attack":
        activating.add_hit(draft, roll, target, roll.weapons[0])
        return
    rolls.note_tracks(draft, roll.who, target, in_full=True)
    if casting.spell.does == "heal":
        _heal(draft, roll, casting, target, strain)
    elif casting.spell.does == "dispel":
        _dispel(draft, target)
    elif casting.spell.lasts:
        _lay(draft, roll, casting, target)


def _after_an_attack(draft: Draft, roll: Roll, casting: Casting) -> None:
    for hit in roll.hits:
        if casting.has("poisons") and hit.dealt and not is_marked_as(draft.state, draft[hit.target], "no poison"):
            dose = casting.knowledge
            saves.owe(
                draft,
                OwedCheck(
                    who=hit.target, cause="poison", skills=("Resilience",), difficulty=3, wounds=dose, strain=dose
                ),
            )
    if stats.flagged(draft[roll.targets[0]], "reflects spells") and (roll.despair or roll.advantage <= -3):
        rolls.note_tracks(draft, roll.who, roll.who)
        hits.land(draft, roll.who, roll.who, roll.weapons[0], max(0, roll.success), stun=False)


def _paid_for(draft: Draft, roll: Roll, casting: Casting) -> tuple[tuple[str, ...], int]:
    """The targets that it reaches, and the advantage that is left. Each past the second takes one."""
    if not casting.has("more targets"):
        return roll.targets, max(0, roll.advantage)
    reached = roll.targets[: 2 + max(0, roll.advantage)]
    spent = max(0, len(reached) - 2)
    rolls.take_symbols(draft, roll.who, "a" * spent)
    rolls.update(draft, roll.who, targets=reached)
    return reached, max(0, roll.advantage) - spent


def work(draft: Draft, who: str) -> None:
    """What comes of someone's open roll, if it is a spell."""
    roll = rolls.open_roll(draft.state, who)
    if roll is None or roll.casting is None:
        return
    casting, spell = roll.casting, roll.casting.spell
    if spell.does == "attack":
        _after_an_attack(draft, roll, casting)
    if spell.outcomes:
        results.withdraw(draft, who, spell.name)
        results.offer(
            draft,
            Pending(who=who, source=spell.name, outcomes=spell.outcomes, targets=roll.targets, counts=counts_of(roll)),
        )
    if roll.success <= 0:
        return
    notes = [spell.text if spell.published or (spell.does == "note" and spell.name != "utility") else ""]
    notes += [
        f"{each.name}: {each.text}" for each in spell.additions if not (each.does or each.effect or each.qualities)
    ]
    if text := " ".join(filter(None, [casting.subject if spell.does == "note" else "", *notes])):
        draft.log(SpellNoted(spell.name, text))
    if spell.does == "conjure":
        for _ in range(2 if casting.has("more summoned") else 1):
            conjure(draft, roll)
    elif spell.does != "attack":
        reached, advantage = _paid_for(draft, roll, casting)
        for target in reached or ((who,) if spell.lasts else ()):
            work_on(draft, roll, target, advantage)
        if spell.does == "heal":
            rolls.take_symbols(draft, who, "a" * advantage)


def conjure(draft: Draft, roll: Roll) -> None:
    casting = roll.casting
    assert casting
    stays = building.implement_of(draft[roll.who], casting.spell).keeps_summoned and casting.creature is not None
    effect = lasting(roll, casting, Effect())
    if casting.creature is None:
        rolls.note_tracks(draft, roll.who, roll.who, in_full=True)
        effects.put(draft, roll.who, replace(effect, text=casting.subject or "a tool"))
        return
    text = "obeys, for a maneuver" if casting.has("obeys") else "follows its own nature"
    name = conjuring.bring(draft, roll.who, casting.creature)
    rolls.note_tracks(draft, roll.who, name, in_full=True)
    effects.put(draft, name, replace(effect, text=text, turns=0 if stays else 1))
