"""Force dice that are committed, and what lasts for as long as they are."""

from msgspec.structs import replace

from rules.core.draft import Command
from rules.core.facts import Fact
from rules.core.names import counted, pick, possessive
from rules.core.refusal import Refusal
from rules.core.state import Who
from rules.genesys.features.power_texts import Known
from rules.genesys.force.known_powers import powers_of, rank_of, with_what_is_needed
from rules.genesys.model import distances, effects, stats
from rules.genesys.model.effect_words import in_words
from rules.genesys.model.features import force_dice, with_a_rank
from rules.genesys.model.modifier import Effect, Ending, dice_on
from rules.genesys.model.state import CHARACTERISTICS, Combatant, Draft

_HIGHEST = 6
# For each of Sense's: the kind of check and the die that it upgrades, and what uses it up.
_SENSES: dict[str, tuple[str, str, Ending]] = {
    "Sense (defense)": ("against", "p", "attack against"),
    "Sense (offense)": ("attack", "g", "attack"),
}
_READY = "Sense"


class Committed(Fact, frozen=True, tag="committed"):
    who: Who
    dice: int

    def words(self) -> str:
        return f"{self.who} has {counted(self.dice, 'Force die', 'Force dice')} committed"


class LeftTheRange(Fact, frozen=True, tag="left the range"):
    SAYS = "{who} is out of the range of {power}"
    who: Who
    power: str


def commitments(who: Combatant) -> list[Effect]:
    return [effect for effect in who.effects if "commits a die" in effect.flags]


def _senses_with(who: Combatant, upgrade: str) -> bool:
    sense = powers_of(who).get("Sense")
    return sense is not None and upgrade in sense.ranks


def _times_a_round(who: Combatant) -> int:
    return 2 if _senses_with(who, "duration") else 1


def commit(draft: Draft, name: str, effect: Effect, dice: int) -> None:
    """Each die has an effect on them, and the last of these is the one that does something."""
    if stats.has_effect(draft[name], effect.name) and (effect.modifiers or effect.text):
        raise Refusal(f"{name} has a die committed to that already.")
    bare = Effect(name=effect.name, flags=("commits a die",))
    text = with_a_rank(in_words(effect, effect.rank), "N", effect.rank)
    for each in (*[bare] * (dice - 1), replace(effect, text=text, flags=(*effect.flags, *bare.flags))):
        effects.put(draft, name, each)
    Commit(name, draft[name].committed + dice).resolve(draft)


def commit_to(draft: Draft, name: str, power: Known, upgrade: str) -> None:
    who, row = draft[name], power.row.upgrades[upgrade]
    effect = replace(row.effect or Effect(), name=f"{power.row.name} ({upgrade})")
    if upgrade in CHARACTERISTICS and stats.characteristic(who, upgrade) >= _HIGHEST:
        draft.forbid(f"{possessive(name)} {upgrade.title()} is {_HIGHEST} already.")
    commit(draft, name, replace(effect, rank=_times_a_round(who)) if effect.name in _SENSES else effect, row.commits)
    if row.sustains:
        _sustain(draft, name, power, effect.name)


def _sustain(draft: Draft, name: str, power: Known, commitment: str) -> None:
    """What a power has left on anyone now lasts while the dice stay committed and they stay in its range."""

    def is_its(effect: Effect) -> bool:
        return (effect.name, effect.by) == (power.row.name, name)

    bearers = [who for who in draft.combatants.values() if any(map(is_its, who.effects))]
    if not bearers:
        draft.forbid(f"{possessive(name)} {power.row.name} is on nobody, so there is nothing to keep up.")
    bought = with_what_is_needed(draft[name], power, (), bearers, 0).count("range")
    reach = power.reach + bought * max(1, rank_of(draft[name], power, "range"))
    for bearer in bearers:
        for effect in effects.drop(draft, bearer.name, is_its):
            kept_up = replace(effect, name=commitment, turns=0, by_source=False, ends=("release",), reach=reach)
            effects.put(draft, bearer.name, kept_up)


def _end_what_is_out_of_range(draft: Draft, name: str) -> None:
    for bearer in draft.combatants.values():
        for effect in bearer.effects:
            if effect.by == name and effect.reach is not None and distances.band(draft[name], bearer) > effect.reach:
                effects.drop(draft, bearer.name, effect.__eq__)
                draft.log(LeftTheRange(bearer.name, effect.name))


def _end_what_was_released(draft: Draft, name: str) -> None:
    held = {effect.name for effect in commitments(draft[name])}
    for bearer in draft.combatants:
        effects.drop(draft, bearer, lambda each: "release" in each.ends and each.by == name and each.name not in held)


def _keep_ready(draft: Draft, name: str) -> None:
    """A commitment of Sense has as its rank the uses that are left in this round. The next one is an effect too."""
    held = {effect.name: effect for effect in commitments(draft[name])}
    for sense, (scope, die, ending) in _SENSES.items():
        is_ready = [effect for effect in draft[name].effects if effect.name == _READY and ending in effect.ends]
        if sense not in held:
            effects.drop(draft, name, is_ready.__contains__)
        elif held[sense].rank and not is_ready:
            times = 2 if _senses_with(draft[name], "strength") else 1
            ready = Effect(name=_READY, modifiers=(dice_on(scope, "^" + die * times),), ends=(ending,))
            used = [replace(each, rank=each.rank - 1) if each.name == sense else each for each in draft[name].effects]
            draft.change(name, effects=(*used, ready))


def after_a_command(draft: Draft, _: str) -> None:
    for name, who in draft.combatants.items():
        if who.committed or draft.before.combatants.get(name, who).committed:
            _keep_ready(draft, name)
            _end_what_is_out_of_range(draft, name)


def renew_senses(draft: Draft, _: str) -> None:
    """As a round begins."""
    for name, who in draft.combatants.items():
        if who.committed:
            kept = [effect for effect in who.effects if effect.name != _READY]
            times = _times_a_round(who)
            draft.change(name, effects=tuple(replace(e, rank=times) if e.name in _SENSES else e for e in kept))


class Commit(Command, frozen=True):
    """With fewer than before, what the latest ones were committed to ends."""

    LINE = "commit {who} {dice}"
    who: str
    dice: int

    def resolve(self, draft: Draft) -> None:
        if self.dice > (most := force_dice(draft.state, replace(draft[self.who], committed=0))):
            draft.forbid(f"{self.who} has a Force Rating of {most}.")
        released = commitments(draft[self.who])[self.dice :]
        effects.drop(draft, self.who, lambda effect: any(effect is each for each in released))
        draft.change(self.who, committed=self.dice)
        _end_what_was_released(draft, self.who)
        draft.log(Committed(self.who, self.dice), public=draft.in_party(self.who))


class Release(Command, frozen=True):
    """Take back the dice of one commitment, and keep the others."""

    LINE = "release {who} {what}"
    who: str
    what: str

    def resolve(self, draft: Draft) -> None:
        held = [effect.name for effect in commitments(draft[self.who])]
        if not held:
            raise Refusal(f"{self.who} has no die committed to anything.")
        meant = {each for each in held if self.what.lower() in each.lower()}
        name = meant.pop() if len(meant) == 1 else pick(self.what, held, f"commitment of {self.who} called")
        effects.drop(draft, self.who, lambda effect: effect.name == name and "commits a die" in effect.flags)
        Commit(self.who, draft[self.who].committed - held.count(name)).resolve(draft)
