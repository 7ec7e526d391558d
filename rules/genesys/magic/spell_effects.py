"""What a spell does once it has been rolled."""

from msgspec.structs import replace

from rules.core.facts import Fact, Private
from rules.core.names import folded, possessive
from rules.core.state import Who
from rules.genesys.combat import hits, rerolls
from rules.genesys.features import waiting
from rules.genesys.magic import spell_builds, summons
from rules.genesys.model import effects, stats
from rules.genesys.model.modifier import Effect
from rules.genesys.model.outcome_rows import Outcome
from rules.genesys.model.state import Casting, Combatant, Draft, Roll
from rules.genesys.turn import conditions, outcomes, rolls, traces
from rules.genesys.turn.outcomes import Landing, kind

_THREAT_TO_REFLECT = 3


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
    TONE = "rescue"
    SAYS = "{who} lives again"
    who: Who


def spells_on(who: Combatant) -> list[str]:
    return list(dict.fromkeys(effect.spell for effect in who.effects if effect.spell))


@kind("dispels", "the spells on them end")
def _dispel(draft: Draft, landing: Landing) -> None:
    for spell in spells_on(draft[landing.on]):
        draft.announce(SpellEnded(landing.on, spell if spell in draft.state.setting.magic.spells else ""))
    effects.drop(draft, landing.on, lambda effect: bool(effect.spell))


def ailments(who: Combatant) -> list[str]:
    """The conditions that Restoration could end."""
    harmless = ("from a maneuver", "permanent")
    found = [effect for effect in who.effects if effect.condition and not set(harmless) & set(effect.flags)]
    return list(dict.fromkeys(e.condition for e in found if e.condition not in ("mounted", "augmented", "warded")))


@kind("restores", "one condition ends")
def _restore(draft: Draft, landing: Landing) -> None:
    named = folded(landing.pending.subject)
    for condition in sorted(ailments(draft[landing.on]), key=lambda name: not folded(name).startswith(named))[:1]:
        conditions.Clear(landing.on, condition).resolve(draft)


@kind("resurrects", "lives again", is_for_the_dead=True)
def _resurrect(draft: Draft, landing: Landing) -> None:
    patient = draft[landing.on]
    effects.drop(draft, patient.name, lambda effect: bool(effect.doom))
    strain = min(patient.strain, stats.strain_threshold(patient))
    draft.change(patient.name, state="up", wounds=stats.wound_threshold(patient), strain=strain)
    draft.announce(Resurrected(patient.name))


@kind("conjures", "what is conjured appears")
def _conjure(draft: Draft, landing: Landing) -> None:
    caster, casting = landing.owner, landing.casting(draft)
    effect = Effect(name=casting.spell.name, spell=casting.spell.name, by=caster, turns=1, by_source=True)
    if casting.creature is None:
        effects.put(draft, caster, replace(effect, text=casting.subject or "a tool"))
        return
    stays = spell_builds.implement_of(draft[caster], casting.spell).keeps_summoned
    text = "obeys, for a maneuver" if casting.has("obeys") else "follows its own nature"
    name = summons.bring(draft, caster, casting.creature)
    effects.put(draft, name, replace(effect, text=text, turns=0 if stays else 1))


@kind("spreads the spell", "the spell works on them too", is_for_the_dead=None)
def _spread(draft: Draft, landing: Landing) -> None:
    roll, casting = landing.roll(draft), landing.casting(draft)
    rolls.update(draft, roll.who, targets=(*roll.targets, landing.on))
    if casting.spell.does == "attack":
        hits.add_to(draft, roll, landing.on, roll.weapons[0])
    else:
        _work_on(draft, roll, casting, (landing.on,), advantage=0)


@kind("delays the spell", "the spell works as the next round begins")
def _delay(draft: Draft, landing: Landing) -> None:
    roll = rerolls.take_back(draft, landing.roll(draft))
    draft.set(delayed=(*draft.state.delayed, replace(roll, left="", spent=())))


@kind("turns the spell", "the spell works on them instead")
def _turn(draft: Draft, landing: Landing) -> None:
    roll = rerolls.take_back(draft, landing.roll(draft))
    _work_anew(draft, replace(roll, targets=(landing.on, *roll.targets[1:])))


def _work_anew(draft: Draft, roll: Roll) -> None:
    rolls.keep(draft, roll)
    draft.happen("rolled again", roll.who)


def work_what_waited(draft: Draft, _: str) -> None:
    """Work the delayed spells as a round begins. That of a caster who has fallen is lost."""
    for roll in draft.state.delayed:
        if draft[roll.who].fighting:
            _work_anew(draft, roll)
    if draft.state.delayed:
        draft.set(delayed=())


def _as_a_secret(outcome: Outcome) -> Outcome:
    """The players do not learn the name of an enemy's own spell from what it leaves on them."""
    effect = outcome.effect or Effect()
    return replace(outcome, effect=replace(effect, flags=(*effect.flags, "from a feature")))


def _work_on(draft: Draft, roll: Roll, casting: Casting, targets: tuple[str, ...], advantage: int) -> None:
    spell = casting.spell
    # A spell that lasts and has no outcome still stands on its target's card.
    own = spell.outcomes or ((Outcome(),) if spell.lasts and spell.does != "attack" else ())
    found = (*own, *(outcome for addition in spell.additions for outcome in addition.outcomes))
    counts = rolls.counts_of(roll) | {f"with {addition.name}": 1 for addition in spell.additions}
    counts |= {"advantage": advantage, "its healing": spell_builds.implement_of(draft[roll.who], spell).heals}
    if spell.lasts and spell.does not in ("attack", "conjure"):
        for target in targets:
            # It takes the place of the caster's last, and nobody is under two augments.
            effects.drop(
                draft, target, lambda old: old.spell == spell.name and (old.by == roll.who or spell.name == "augment")
            )
            draft.log(SpellLaid(roll.who, spell.name, target), public=not roll.secret)
    pending = outcomes.of_a_roll(
        roll,
        spell.name,
        tuple(map(_as_a_secret, found)) if spell.published else found,
        origin="spell",
        rank=casting.knowledge,
        targets=targets,
        counts=counts,
        subject=casting.subject,
    )
    outcomes.apply(draft, pending)


def _paid_for(draft: Draft, roll: Roll, casting: Casting) -> tuple[tuple[str, ...], int]:
    """Return the targets that it reaches, and the advantage that is left after each extra one has taken one."""
    free, buys_more = (2, True) if casting.has("more targets") else (casting.spell.targets, casting.spell.buys_targets)
    if not free:
        return roll.targets, max(0, roll.advantage)
    reached = roll.targets[: free + max(0, roll.advantage) * buys_more]
    spent = max(0, len(reached) - free)
    rolls.take_symbols(draft, roll.who, "a" * spent)
    rolls.update(draft, roll.who, targets=reached)
    return reached, max(0, roll.advantage) - spent


def _note(draft: Draft, casting: Casting) -> None:
    """Log what of the spell is left to the GM."""
    spell = casting.spell
    notes = [casting.subject] if spell.does == "note" else []
    if spell.published or (spell.does == "note" and spell.name != "utility"):
        notes.append(spell.text)
    for each in spell.additions:
        if not (each.does or each.effect or each.outcomes or each.qualities):
            notes.append(f"{each.name}: {each.text}")
    if text := " ".join(filter(None, notes)):
        draft.log(SpellNoted(spell.name, text))


def work(draft: Draft, who: str) -> None:
    """Apply what comes of someone's open roll, if it is a spell. An attack's hit has landed already."""
    roll = rolls.open_roll(draft.state, who)
    if roll is None or roll.casting is None:
        return
    casting, spell = roll.casting, roll.casting.spell
    with traces.Tracing(draft, who):
        is_reflected = roll.despair or roll.advantage <= -_THREAT_TO_REFLECT
        if spell.does == "attack" and is_reflected and stats.flagged(draft[roll.targets[0]], "reflects spells"):
            hits.land(draft, who, who, roll.weapons[0], max(0, roll.success))
        if spell.offered:
            waiting.withdraw(draft, who, spell.name)
            waiting.offer(draft, outcomes.of_a_roll(roll, spell.name, spell.offered, origin="feature"))
        if roll.success <= 0:
            return
        _note(draft, casting)
        if spell.does == "attack":
            _work_on(draft, roll, casting, tuple(hit.target for hit in roll.hits if hit.dealt), advantage=0)
            return
        reached, advantage = _paid_for(draft, roll, casting)
        _work_on(draft, roll, casting, reached or ((who,) if spell.lasts else ()), advantage)
        if spell.does == "heal":
            rolls.take_symbols(draft, who, "a" * advantage)
