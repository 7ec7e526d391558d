"""What follows a roll: parrying it, adding to it, spending its symbols, and the criticals that it leaves owed."""

from collections.abc import Iterator

from rules.core.tactics import Plan, Response
from rules.genesys.combat import spend_menu
from rules.genesys.combat.attack import Attack
from rules.genesys.combat.outcome_kinds import caught_in_the_blast
from rules.genesys.combat.spend import Spend
from rules.genesys.features import timing
from rules.genesys.features.reactions import UseOnRoll
from rules.genesys.features.use import UseFeature
from rules.genesys.model import stats
from rules.genesys.model.state import Combatant, Roll, State
from rules.genesys.tactics.approach import spare_strain
from rules.genesys.tactics.estimates import adds_harm
from rules.genesys.turn.feature_use import FeatureUse
from rules.genesys.turn.features_on_a_check import offered_for

# A hit of so many wounds is worth the strain of a parry even to someone who is tired.
_A_HEAVY_HIT = 4
# More would bring more advantage, and that more boosts again.
_MOST_BOOSTS = 2
# The first of these that fits.
_FOR_A_DESPAIR = ("break", "lose", "fall")


def _offered(way: FeatureUse, wanted: bool, times: int = 1, remark: str = "") -> Response:
    price = way.price(times)
    label = f"{way.row.name}{f' ×{times}' if times > 1 else ''}{remark}{f' ({price})' if price else ''}"
    command = UseOnRoll(way=way, times=times) if way.use.at in timing.ON_A_ROLL else UseFeature(way=way, times=times)
    return Response(way.who.name, command, label, wanted, paid=bool(price))


def defenses(state: State, plan: Plan, attack: Attack) -> Iterator[Response]:
    target = state.combatants[plan.target]
    for way in offered_for(attack.situation(state)):
        if way.who is target and not way.use.provided and not stats.has_effect(target, way.row.name):
            worth_it = min(way.most_times, spare_strain(target) // way.use.strain) if way.use.strain else 1
            yield from (_offered(way, times == worth_it, times) for times in range(1, way.most_times + 1))


def _is_wanted(state: State, opening: timing.Opening) -> bool:
    way, roll, hit = opening
    use, who = way.use, way.who
    if use.provided or use.points:
        return False
    if use.at == "struck" and hit:
        if not who.traits.has_strain:
            return False
        is_felled = stats.room(who, "wounds") < 0
        if use.strain >= stats.room(who, "strain") - (0 if is_felled else 2):
            return False
        return is_felled or hit.dealt >= _A_HEAVY_HIT or use.strain <= spare_strain(who)
    if use.strain > max(0, spare_strain(who)) or use.does("hits around", *timing.CHANGE_A_RESULT[1:]):
        return False
    if use.does("rolls again"):
        return roll is not None and roll.success <= 0 and bool(roll.weapons)
    if use.at == "hit" and hit:
        # Its symbols go to a critical first.
        has_symbols_to_spare = not use.symbols or (roll is not None and not spend_menu.critical_hit(roll))
        target = state.combatants[hit.target]
        return target.fighting and target.side != who.side and has_symbols_to_spare
    if use.at in ("ally struck", "vehicle struck") and hit:
        return hit.dealt >= _A_HEAVY_HIT
    # A story point is kept for what decides a fight.
    return use.at in ("parried", "falling") or (bool(use.outcomes) and not use.story)


def features(state: State, roll: Roll) -> Iterator[Response]:
    for opening in timing.answers(state, roll) if roll.purpose != "initiative" else ():
        nth = roll.hits.index(opening.hit) + 1 if opening.hit else 1
        if not opening.way.use.does("picks the injury"):
            yield _offered(opening.way, _is_wanted(state, opening), remark=f" on hit {nth}" if nth > 1 else "")


def _qualities(state: State, roll: Roll, target: Combatant) -> tuple[list[str], list[str]]:
    """Those that are bought before a critical, and those after it."""
    before, after = ["second"] * (len(roll.weapons) > 1 and bool(roll.hits[0].dealt)), []
    for name in roll.weapons[0].qualities:
        quality = state.setting.qualities.get(name)
        if quality is None or not quality.cost:
            continue
        if adds_harm(quality) and roll.hits[0].dealt:
            before.append(name)
        elif quality.does == "hits around":
            caught = caught_in_the_blast(state, roll, target.name, roll.weapons[0])
            standing = [state.combatants[name] for name in caught if state.combatants[name].state != "dead"]
            if any(each.fighting for each in standing) and all(each.side == target.side for each in standing):
                before.append(name)
        elif quality.does in ("condition", "strain"):
            after.append(name)
    return before, after


def _for_threat(state: State, roll: Roll) -> Iterator[Response]:
    roller, threat = state.combatants[roll.who], roll.left.count("h")
    if threat and roll.casting:
        has_strain_to_spare = stats.room(roller, "strain") > 2 * stats.room(roller, "wounds")
        word, track = ("drain", "strain") if has_strain_to_spare else ("sear", "wounds")
        yield Response(roll.who, Spend(word=word, times=threat), f"suffer {track} for threat")
    elif threat and roller.traits.has_strain:
        yield Response(roll.who, Spend(word="suffer", times=threat), f"suffer {threat} strain for threat")
    for word in _FOR_A_DESPAIR if "d" in roll.left and not roll.casting else ():
        if (offer := spend_menu.offer(state, roll, word)) and not offer.blocked:
            yield Response(roll.who, Spend(word=word, rare_first=True), f"for the despair: {offer.row.label}")


def _on_the_target(state: State, roll: Roll) -> list[str]:
    """What could be bought against whom it hit, in the order in which they would."""
    hit = roll.hits[0]
    target, crit = state.combatants[hit.target], hit.weapon.crit or 0
    # A despair may have sent the shot into an ally.
    if not target.fighting or target.side == state.combatants[roll.who].side:
        return []
    critical = ["crit"] if "t" in roll.left or len(roll.hits) > 1 or roll.left.count("a") >= crit else []
    if len(roll.weapons) == 1 and not roll.weapons[0].qualities:
        return critical
    before, after = _qualities(state, roll, target)
    return before + critical + after


def _has_an_ally(state: State, who: Combatant) -> bool:
    for other in state.combatants.values():
        if other.side == who.side and other is not who and other.holds_the_field:
            return True
    return False


def spends(state: State, roll: Roll) -> Iterator[Response]:
    left = roll.left
    if "h" in left or "d" in left:
        yield from _for_threat(state, roll)
    if "a" not in left and "t" not in left:
        return
    for word in _on_the_target(state, roll) if roll.hits and roll.weapons else ():
        offer = spend_menu.offer(state, roll, word)
        if offer and not offer.blocked and offer.price(left) is not None:
            yield Response(roll.who, Spend(word=word), f"buy {'a critical' if word == 'crit' else word}")
    if advantage := left.count("a"):
        roller = state.combatants[roll.who]
        if roller.strain and roller.traits.has_strain and not spend_menu.is_between_ships(state, roll):
            yield Response(roll.who, Spend(word="strain", times=min(advantage, roller.strain)), "recover strain")
        elif "boost-next" not in roll.spent and _has_an_ally(state, roller):
            yield Response(roll.who, Spend(word="boost-next", times=min(advantage, _MOST_BOOSTS)), "pass on a boost")
