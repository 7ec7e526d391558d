"""A sheet that grows: XP, and talents that are learnt."""

from msgspec.structs import replace

from rules.core import limits
from rules.core.draft import Command
from rules.core.facts import Fact
from rules.core.names import did_you_mean, listed
from rules.core.refusal import Refusal
from rules.core.state import Who
from rules.core.words import quote
from rules.genesys.features import book_texts
from rules.genesys.features.names import read_feature
from rules.genesys.model import totals, tracks
from rules.genesys.model.feature_rows import FeatureRow
from rules.genesys.model.features import row_of
from rules.genesys.model.state import CHARACTERISTICS, Bonus, Combatant, Draft, Feature, Words
from rules.genesys.model.totals import with_soak


class XpAwarded(Fact, frozen=True, tag="xp awarded"):
    who: tuple[Who, ...]
    amount: int

    def words(self) -> str:
        return f"{listed(self.who, 'and', 12)}: {self.amount:+d} XP"

    def is_for_the_recap(self) -> bool:
        return True


class Learnt(Fact, frozen=True, tag="learnt"):
    SAYS = "{who} learns {talent}"
    DETAIL = "{changes}"
    who: Who
    talent: str
    changes: str = ""

    def is_for_the_recap(self) -> bool:
        return True


class AwardXp(Command, frozen=True):
    who: tuple[str, ...]
    amount: int

    def resolve(self, draft: Draft) -> None:
        if not self.who:
            raise Refusal("No player's character is here.")
        for name in self.who:
            draft.change(name, xp=draft[name].xp + self.amount)
        draft.announce(XpAwarded(self.who, self.amount))


def read_xp(words: Words) -> Command:
    everyone = words.state.combatants.values()
    party = tuple(who.name for who in everyone if who.is_a_player and who.state != "dead")
    who = party if words.take("party") else words.several()
    return AwardXp(who, words.number("XP", -limits.NUMBER))


def has_ranks(row: FeatureRow | None) -> bool:
    """Whether a talent can be learnt more than once. One with no row can."""
    return row is None or row.ranked or bool(row.adds) or row.name == "Defensive Training"


def with_rank(talent: Feature, rank: int) -> Feature:
    written = talent.name if rank == 1 else f"{talent.name} {rank}"
    if talent.choices:
        written += f" ({', '.join(talent.choices)})"
    if own_text := read_feature(talent.written).text:
        written += f": {own_text}"
    return replace(talent, rank=rank, written=written)


def with_one_rank_more(who: Combatant, talent: Feature, bonus: Bonus) -> Combatant:
    known = next((each for each in who.talents if each.key == talent.key), None)
    if known is None:
        return replace(who, talents=(*who.talents, replace(talent, is_added=True, bonuses=(bonus,))))
    choices = tuple(dict.fromkeys([*known.choices, *talent.choices]))
    higher = with_rank(replace(known, choices=choices, bonuses=(*known.bonuses, bonus)), known.rank + 1)
    return replace(who, talents=tuple(higher if each is known else each for each in who.talents))


def with_fewer_ranks(who: Combatant, talent: Feature, count: int, earlier: Feature | None) -> Combatant:
    """Take back the last ranks that were learnt of a talent. `earlier` is that talent from before they were."""
    lower = with_rank(replace(talent, bonuses=talent.bonuses[:-count]), talent.rank - count)
    if earlier and earlier.rank == lower.rank:
        lower = replace(lower, written=earlier.written, choices=earlier.choices)
    talents = (lower if each is talent else each for each in who.talents)
    return replace(who, talents=tuple(each for each in talents if each is not lower or lower.rank > 0))


class Learn(Command, frozen=True):
    who: str
    talent: Feature
    # What it has cost, which is taken off their XP.
    xp: int = 0

    def _bonus(self, row: FeatureRow | None) -> Bonus:
        if row is None or "chosen" not in dict(row.adds):
            return row.adds if row else ()
        chosen = [choice.lower() for choice in self.talent.choices if choice.lower() in CHARACTERISTICS]
        if not chosen:
            raise Refusal(f"Name the characteristic in brackets, as in {self.talent.name} (Agility).")
        return with_soak(tuple((chosen[0], amount) for _, amount in row.adds))

    def resolve(self, draft: Draft) -> None:
        before, row = draft[self.who], row_of(draft.state.setting, self.talent)
        if not has_ranks(row) and any(talent.key == self.talent.key for talent in before.talents):
            draft.forbid(f"{self.who} has {self.talent.name} already, and it has no ranks.")
        after = with_one_rank_more(before, self.talent, self._bonus(row))
        draft.put(self.who, tracks.restated(replace(after, xp=after.xp - self.xp)))
        if self.xp > before.xp:
            draft.warn(f"{self.who} had only {before.xp} XP, and has spent {self.xp}.")
        gains = {number: amount - totals.total(before, number) for number, amount in totals.totals(after).items()}
        changes = ", ".join(f"{number} {amount:+d}" for number, amount in (gains | {"XP": -self.xp}).items() if amount)
        learnt = next(talent for talent in after.talents if talent.key == self.talent.key)
        draft.log(Learnt(self.who, learnt.written.partition(":")[0], changes), public=draft.in_party(self.who))


def read_learn(words: Words) -> Command:
    who, table = words.state.combatants[words.who()], words.state.setting.features
    if not words.plain:
        words.expect(map(quote, [*table.names(), *words.lookup.item_names("talent")]))
    typed = read_feature(words.name())
    if typed.rank != 1:
        raise Refusal("`learn` gives one rank at a time. Leave the number out.")
    if typed.key in table and not typed.text:
        typed = read_feature(table[typed.key].name + (f" ({', '.join(typed.choices)})" if typed.choices else ""))
    talent = book_texts.joined(typed, who, words.lookup, words.state.house.world)
    is_theirs = any(each.key == talent.key for each in who.talents)
    if not (is_theirs or talent.key in table or talent.text or talent.own):
        hint = did_you_mean(typed.name, table.names())
        raise Refusal(f'There is no talent "{typed.name}".{hint} For your own, add a colon and what it does.')
    return Learn(who.name, talent, words.amount("xp", 0, 0, limits.NUMBER))
