"""Trying each option that a combatant has on a copy of the fight, to see what it changes.

The options are those that the subjects offer to the screen and to phones, so a new rule needs no code here. A trial
is made in a scene of two combatants, set up from the first sheets, and is kept for every play.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, product
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rules.core.dice import Dice
from rules.core.draft import Command, play
from rules.core.names import listed
from rules.core.options import Choice, Group, ListOffers, Offer, Option, Pick
from rules.core.price import Price
from rules.core.refusal import Refusal
from rules.genesys.dice.pools import assemble
from rules.genesys.features.use import UseFeature
from rules.genesys.features.waiting import Apply, is_due
from rules.genesys.force.points import sides
from rules.genesys.force.powers import Power
from rules.genesys.magic.cast import Cast
from rules.genesys.model.distances import ENGAGED, MEDIUM
from rules.genesys.model.modifier import Effect
from rules.genesys.model.state import Combatant, State
from rules.genesys.tactics.estimates import successes
from rules.genesys.tactics.exceptions import TAKES_A_TOUCH, is_a_long_shot, is_left_to_the_planner, is_weighed
from rules.genesys.tactics.matchups import Sheets
from rules.genesys.tactics.trial_results import Swing, Swings
from rules.genesys.tactics.trial_scenes import HURT, Need, scene_of
from rules.genesys.turn.checks import PoolCommand

# Of one option, only so many sets of choices are tried.
_MOST_VARIANTS = 12
# The chance that a target is taken to have against a check that it makes.
_RESISTED = 0.5
Chosen = dict[str, tuple[str, ...]]


class Trial(Struct, frozen=True):
    """One option with its choices, and what came of it when it worked."""

    list_offers: ListOffers[State, Combatant]
    offer: str
    chosen: Chosen
    label: str
    group: Group
    price: Price
    is_a_spell: bool
    chance: float
    swings: list[Swing]
    # Whom it was tried on; and whether it then reaches others too, unless it is told whom.
    on: str
    reaches_several: bool


class _Scene(NamedTuple):
    who: str
    members: int
    aboard: str
    speed: int
    other: str
    band: int
    need: Need
    # What lasts on the other, in a scene that is to show what ends it.
    effect: Effect | None


def _values_to_try(choice: Choice) -> list[Pick | None]:
    """Of amounts the least and the most; and of what may be added, nothing or one thing."""
    if choice.is_optional:
        return [None, *choice.values]
    if all(each.value.isdigit() for each in choice.values):
        return list(dict.fromkeys([*choice.values[:1], *choice.values[-1:]]))
    return list(choice.values)


def _variants(offer: Offer) -> Iterator[list[tuple[Choice, Pick]]]:
    """What is put on a check, such as a story point, is the planner's to add."""
    choices = [
        each
        for each in offer.choices
        if each.asked and each.name != "target" and not each.needs and not each.name.startswith("with")
    ]
    for values in islice(product(*map(_values_to_try, choices)), _MOST_VARIANTS):
        yield [(choice, value) for choice, value in zip(choices, values, strict=True) if value]


def _target_choice(offer: Offer) -> Choice | None:
    return next((each for each in offer.choices if each.name == "target"), None)


def _aimed(offer: Offer, who: Combatant, other: str) -> Chosen | None:
    """The choice that aims it at the other, or None if it is not for them."""
    whom = _target_choice(offer)
    if whom is None:
        return {} if other in (who.name, who.aboard) else None
    if other in [each.value for each in whom.values]:
        return {"target": (other,)}
    return {} if other == who.name and whom.takes == "maybe" else None


def _label(offer: Offer, variant: list[tuple[Choice, Pick]], price: Price) -> str:
    """With a {} for its targets."""
    is_a_thing = offer.label[0].isupper() or offer.id.startswith("use ") or offer.id in ("painkiller", "patch")
    said = f"use {offer.label}" if is_a_thing else offer.label
    added = [pick.label or pick.value for choice, pick in variant if choice.takes == "any"]
    stated = [
        f"{choice.name} {pick.value}" if pick.value.isdigit() and not pick.label else pick.label or pick.value
        for choice, pick in variant
        if choice.takes != "any"
    ]
    said += f"{{}} with {listed(added, 'and')}" if added else "{}"
    said += f" ({', '.join(stated)})" if stated else ""
    return f"{said} for a story point" if price.story_points else said


def targets_of(command: Command) -> tuple[str, ...]:
    """Return the targets that a command picks for itself when none was chosen."""
    return command.targets if isinstance(command, UseFeature | Power) else ()


def _as_it_works(state: State, command: Command, is_a_way_out: bool) -> tuple[float, Command]:
    """The chance that it does, and the command with a usual success typed in."""
    if not isinstance(command, PoolCommand):
        return 1, command
    if isinstance(command, Power):
        if command.commits(state):
            return 1, command
        chance, result = command.chances(state).own, "ss" + sides(state, command.who)[0] * command.use(state).price
    elif isinstance(command, UseFeature) and command.way.use.resisted:
        chance, result = _RESISTED, "f"
    elif isinstance(command, UseFeature) and not command.way.use.skill:
        return 1, command
    else:
        found = successes(parts := command.parts(state))
        chance = sum(found.values())
        if is_a_long_shot(assemble(parts)[0], chance) and not is_a_way_out:
            chance = 0
        result = "s" * round(sum(net * each for net, each in found.items()) / chance) if chance else "f"
    return chance, replace(command, extras=replace(command.extras, result=result))


class Trials:
    def __init__(self, sheets: Sheets) -> None:
        self.sheets, self._swings = sheets, Swings(sheets)
        self._made: dict[tuple[object, ...], list[Trial]] = {}
        self._concerned: dict[tuple[str, str], set[str]] = {}
        sheets.caches += [self._made, self._concerned]

    def _offers(self, state: State, who: str) -> Iterator[tuple[ListOffers[State, Combatant], Offer]]:
        for list_offers in self.sheets.game.offer_lists:
            with suppress(Refusal):
                offers = list(list_offers(state, state.combatants[who]))
                yield from ((list_offers, offer) for offer in offers if is_weighed(offer, state.combatants[who]))

    def _has_a_use(self, state: State, offer: Offer) -> bool:
        with suppress(Refusal):
            plain = {choice.name: (pick.value,) for choice, pick in next(_variants(offer), [])}
            if (whom := _target_choice(offer)) and whom.values and not whom.is_optional:
                plain["target"] = (whom.values[0].value,)
            return not is_left_to_the_planner(Option(self.sheets.game, state, offer, plain).command)
        return False

    def concerned(self, who: Combatant) -> set[str]:
        """Whom any of their options could be for. Most have none, and their turns are then quick to plan."""
        key = who.name, who.aboard
        if key not in self._concerned:
            found = self._concerned[key] = set()
            everyone = list(self.sheets.first.combatants)
            for band in (ENGAGED, ENGAGED + 1) if who.features else (ENGAGED,):
                state = scene_of(self.sheets, who, everyone, band)
                for _, offer in self._offers(state, who.name):
                    if self._has_a_use(state, offer):
                        whom = _target_choice(offer)
                        found.update([who.name, who.aboard], [each.value for each in whom.values] if whom else [])
        return self._concerned[key]

    def _tried(
        self, state: State, list_offers: ListOffers[State, Combatant], offer: Offer, scene: _Scene
    ) -> Iterator[Trial]:
        game, who, whom = self.sheets.game, state.combatants[scene.who], _target_choice(offer)
        aimed, seen = _aimed(offer, who, scene.other), []
        if aimed is None or (offer.id in TAKES_A_TOUCH and scene.other != who.name and scene.band != ENGAGED):
            return
        for variant in _variants(offer):
            chosen = aimed | {choice.name: (pick.value,) for choice, pick in variant}
            with suppress(Refusal):
                command = Option(game, state, offer, chosen).command
                if is_left_to_the_planner(command) or (not aimed and targets_of(command)):
                    return
                chance, working = _as_it_works(state, command, is_a_way_out=scene.effect is not None)
                draft = play(game, state, working, Dice(0))
                last = play(game, draft.state, Apply(), Dice(0)) if any(map(is_due, draft.state.pending)) else draft
                swings = self._swings.between(state, last.state, scene.who, draft.price, draft.hindered | last.hindered)
                # What adds nothing to a simpler variant is left out.
                if chance and swings and swings not in seen:
                    seen.append(swings)
                    yield Trial(
                        list_offers,
                        offer.id,
                        chosen,
                        _label(offer, variant, draft.price),
                        offer.group,
                        draft.price,
                        isinstance(command, Cast),
                        chance,
                        swings,
                        scene.other,
                        reaches_several=whom is not None and whom.takes == "any" and not whom.asked,
                    )
            if scene.effect:
                return

    def _staged(self, who: Combatant, scene: _Scene) -> State:
        """Alone, their range is that to their enemies."""
        if scene.other != who.name:
            return scene_of(self.sheets, who, [scene.other], scene.band, scene.need, scene.effect, scene.speed)
        foes = [each.name for each in self.sheets.foes(who.side)[: 1 if scene.band == ENGAGED else 0]]
        return scene_of(self.sheets, who, [who.name, *foes], scene.band, scene.need, scene.effect, scene.speed)

    def _make(self, who: Combatant, scene: _Scene) -> Iterator[Trial]:
        state = self._staged(who, scene)
        only = None
        if scene.need != HURT:
            # Only what heals depends on that.
            usual = self.on(who, scene.other, scene.band, scene.speed)
            only = {trial.offer for trial in usual if any(each.hurt < 0 for each in trial.swings)}
        for list_offers, offer in self._offers(state, who.name) if only is None or only else ():
            for trial in self._tried(state, list_offers, offer, scene) if only is None or offer.id in only else ():
                own = [each for each in trial.swings if each.who == scene.other]
                if scene.effect and not any(each.ends for each in own):
                    continue
                # What is aimed at nobody is tried both alone and with their vehicle, and counts for one of the two.
                is_for_the_vehicle = any(each.who == who.aboard for each in trial.swings)
                if "target" in trial.chosen or is_for_the_vehicle == (scene.other == who.aboard):
                    yield trial

    def on(
        self, who: Combatant, other: str, band: int, speed: int, need: Need = HURT, effect: Effect | None = None
    ) -> list[Trial]:
        """Of all that they could do for, or to, one other at this range. `speed` is that of their vehicle."""
        if other == who.name and band != ENGAGED:
            band = MEDIUM
        key = who.name, who.members, who.aboard, speed, other, band, need, effect
        if key not in self._made:
            self._made[key] = list(self._make(who, _Scene(*key)))
        return self._made[key]
