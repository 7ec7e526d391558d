"""Using a feature on a roll that is open: to add to a hit, to turn one aside, or to roll again."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.core.draft import Command
from rules.core.names import listed, pick
from rules.core.price import Price
from rules.core.refusal import Refusal
from rules.core.writing import Writer
from rules.genesys.combat import activating, hits, injuries, rerolls
from rules.genesys.dice.faces import symbols_in_words
from rules.genesys.dice.pools import assemble
from rules.genesys.features import openings, results
from rules.genesys.features.openings import Opening
from rules.genesys.model import distances, moments, stats, totals
from rules.genesys.model.applying import applying
from rules.genesys.model.situation import Situation
from rules.genesys.model.state import Draft, Hit, Roll, State
from rules.genesys.turn import rolls
from rules.genesys.turn.outcomes import counts_of
from rules.genesys.turn.using import FeatureUse, announce_use, leave_on, pay_strain_for


def _damage_change(draft: Draft, way: FeatureUse, roll: Roll, hit: Hit, times: int) -> int:
    situation = replace(openings.situation_of(draft.state, roll, hit), who=way.who)
    changes = applying(situation, "damage", way.use.modifiers, way.row.name, way.rank(times))
    if any(each.modifier.how == "halve" for each in changes):
        return -(hit.damage // 2)
    per_success = [replace(each, times=roll.success) if each.modifier.per == "success" else each for each in changes]
    return moments.total(per_success) * (hit.per_point if way.use.at == "vehicle struck" else 1)


def _hit_back(draft: Draft, way: FeatureUse, roll: Roll, hit: Hit, target: str) -> None:
    """With their own best weapon in melee. A shot is sent on as it came, with its successes."""
    who, weapon = draft[way.who.name], hit.weapon
    if hit.melee:
        in_hand = [
            each
            for each in (*totals.weapons_of(who), stats.UNARMED)
            if stats.is_melee(each) and stats.is_usable(who, each)
        ]
        weapon = max(in_hand, key=lambda each: stats.base_damage(who, each), default=stats.UNARMED)
    else:
        weapon = replace(weapon, damage=stats.base_damage(draft[roll.who], weapon), adds_brawn=False, boons=())
    if not hit.melee and target not in [each.name for each in openings.within_reach(draft.state, way)]:
        draft.forbid(f"{way.row.name} does not reach {target}.")
    hits.land(draft, who.name, target, weapon, 0 if hit.melee else roll.success, stun=False, kind="base")


def _sweep(draft: Draft, roll: Roll, hit: Hit) -> None:
    for other in distances.engaged_with(draft.state, draft[hit.target]):
        if other.fighting and other.name != roll.who:
            activating.add_hit(draft, roll, other.name, hit.weapon, "base")


class UseOnRoll(Command, frozen=True, kw_only=True):
    way: FeatureUse
    times: int = 1
    # For one that picks an injury: its name.
    injury: str = ""
    # For one that makes another hit: on whom, if not on the usual one.
    target: str = ""
    result: str | None = None

    def words(self, write: Writer) -> Iterable[str]:
        return (
            *self.way.words(write, self.times, filter(None, [self.target])),
            write.text(self.injury),
            write.result(self.result),
        )

    def resolve(self, draft: Draft) -> None:
        way = self.way
        opening = openings.opening_on_a_roll(draft.state, way)
        if opening is None or opening.roll is None:
            raise Refusal(f"There is no roll that {way.who.name} could use {way.row.name} on. {way.row.text}".strip())
        roll, symbols = opening.roll, opening.symbols()
        if symbols is None:
            draft.forbid(
                f"{way.row.name} takes {way.price()}; what is left is {symbols_in_words(roll.left) or 'nothing'}."
            )
        announce_use(draft, way, self.times)
        self._change_the_roll(draft, roll)
        rolls.take_symbols(draft, roll.who, symbols or "")
        draft.paid.append(Price(symbols=symbols or ""))
        if way.use.at not in openings.TURNING_ASIDE and way.use.does != "rolls again":
            rolls.update(draft, roll.who, spent=(*roll.spent, openings.mark_of(way)))
        if opening.hit:
            self._change_the_hit(draft, roll, opening.hit)
        if way.use.on == "target" and (target := opening.hit.target if opening.hit else roll.target):
            leave_on(draft, way, target, self.times)
        if way.use.does == "hits around":
            blast = stats.quality_that(draft.state.setting, roll.weapons[0], way.use.does)
            rolls.update(draft, roll.who, spent=(*roll.spent, way.feature.key, blast))
            activating.activate(draft, roll, roll.weapons[0], blast, "")
        if way.use.outcomes:
            self._follow(draft, roll, opening.hit)
        pay_strain_for(draft, way, self.times)

    def _follow(self, draft: Draft, roll: Roll, hit: Hit | None) -> None:
        targets = (roll.who,) if roll.who != self.way.who.name else (hit.target,) if hit else roll.targets[:1]
        counts = counts_of(roll) | {"dealt": hit.dealt if hit else 0}
        results.follow(draft, self.way, results.pending_of(self.way, targets, counts, self.times))

    def _change_the_roll(self, draft: Draft, roll: Roll) -> None:
        way = self.way
        if way.use.does == "rolls again":
            rerolls.roll_again(draft, roll, self.result)
        elif way.use.does == "adds symbols":
            situation = Situation(draft.state, way.who)
            added = applying(situation, "pool", way.use.modifiers, way.row.name, way.rank(self.times))
            rerolls.change_symbols(draft, roll, assemble(moments.parts_of(added))[1])

    def _change_the_hit(self, draft: Draft, roll: Roll, hit: Hit) -> None:
        way = self.way
        change = _damage_change(draft, way, roll, hit, self.times)
        if change < 0:
            hits.weaken(draft, roll, hit, -change, way.row.name)
        elif change:
            hits.strengthen(draft, roll, hit, change, way.row.name)
        match way.use.does:
            case "hits back":
                _hit_back(draft, way, roll, hit, self.target or roll.who)
            case "hits again":
                activating.add_hit(draft, roll, hit.target, roll.weapons[-1])
                rolls.update(draft, roll.who, spent=(*roll.spent, openings.mark_of(way), "second"))
            case "hits all engaged":
                for other in distances.engaged_enemies(draft.state, draft[roll.who]):
                    if other.name != hit.target:
                        activating.add_hit(draft, roll, other.name, hit.weapon)
            case "hits another":
                others = openings.others_to_hit(draft.state, way, roll)
                if not (self.target or others):
                    raise Refusal(f"There is nobody else whom {way.row.name} could hit.")
                if self.target not in ("", *others):
                    draft.forbid(f"{way.row.name} does not reach {self.target}, or they are harder to hit.")
                activating.add_hit(draft, roll, self.target or others[0], hit.weapon)
            case "sweeps":
                _sweep(draft, roll, hit)
            case "picks the injury":
                rows = {row.name: row for row in injuries.others_as_severe(draft.state.setting, draft[hit.target])}
                if not self.injury:
                    raise Refusal(f"Name the injury: {listed(rows, most=20)}.")
                injuries.exchange(draft, hit.target, rows[pick(self.injury, rows, "injury as severe called")], roll.who)


def parries(state: State) -> list[Opening]:
    """The latest hits that their targets have the talent and the means to turn aside."""
    struck = [roll for roll in rolls.open_rolls(state) if roll.hits]
    return [each for roll in struck for each in openings.answers(state, roll) if each.way.use.at == "struck"]


class Parry(Command, frozen=True):
    def resolve(self, draft: Draft) -> None:
        found = parries(draft.state)
        if not found:
            raise Refusal(
                "There is no hit to parry. It takes Parry, 3 strain, and a melee hit with damage and no critical yet."
            )
        UseOnRoll(way=found[0].way).resolve(draft)
