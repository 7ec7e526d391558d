"""A sheet that grows: XP, and talents that are learnt."""

from msgspec.structs import replace

from rules.core import limits
from rules.core.draft import Command
from rules.core.facts import Fact
from rules.core.names import did_you_mean, listed
from rules.core.refusal import Refusal
from rules.core.state import Who
from rules.core.words import quote
from rules.genesys.features import joining
from rules.genesys.features.names import read_feature
from rules.genesys.model import tracks
from rules.genesys.model.features import row_of
from rules.genesys.model.state import CHARACTERISTICS, Combatant, Draft, Feature, Words

_FIELDS = {"wounds": "wound_threshold", "strain": "strain_threshold", "soak": "soak"}
_DEFENSES = ("melee defense", "ranged defense")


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


def _raised(who: Combatant, what: str, by: int) -> Combatant:
    """Brawn is a part of soak."""
    if what in _DEFENSES:
        return replace(
            who, defense=tuple(now + by * (kind == what) for now, kind in zip(who.defense, _DEFENSES, strict=True))
        )
    field = _FIELDS.get(what, what)
    who = replace(who, **{field: getattr(who, field) + by})
    return replace(who, soak=who.soak + by) if what == "brawn" else who


def _one_rank_more(known: Feature, new: Feature) -> Feature:
    choices = tuple(dict.fromkeys([*known.choices, *new.choices]))
    written = f"{known.name} {known.rank + 1}" + (f" ({', '.join(choices)})" if choices else "")
    if own_text := read_feature(known.written).text:
        written += f": {own_text}"
    return replace(known, rank=known.rank + 1, choices=choices, written=written)


class Learn(Command, frozen=True):
    who: str
    talent: Feature

    def _adds(self, draft: Draft, is_new: bool) -> list[tuple[str, int]]:
        row, who = row_of(draft.state.setting, self.talent), draft[self.who]
        adds = list(row.adds) if row else []
        if row and not is_new and not (row.ranked or adds or row.name == "Defensive Training"):
            draft.forbid(f"{self.who} has {row.name} already, and it has no ranks.")
        if self.talent.key == "armor master" and is_new and any(armor.worn for armor in who.armor):
            adds.append(("soak", 1))
        if "chosen" in dict(adds):
            chosen = [choice.lower() for choice in self.talent.choices if choice.lower() in CHARACTERISTICS]
            if not chosen:
                raise Refusal(f"Name the characteristic in brackets, as in {self.talent.name} (Agility).")
            return [(chosen[0], by) for _, by in adds]
        return adds

    def resolve(self, draft: Draft) -> None:
        who = draft[self.who]
        known = next((talent for talent in who.talents if talent.key == self.talent.key), None)
        adds = self._adds(draft, is_new=known is None)
        learnt = _one_rank_more(known, self.talent) if known else replace(self.talent, is_added=True)
        talents = tuple(learnt if each is known else each for each in who.talents) if known else (*who.talents, learnt)
        for what, by in adds:
            who = _raised(who, what, by)
        draft.put(self.who, tracks.restated(replace(who, talents=talents)))
        changes = ", ".join(f"{what} {by:+d}" for what, by in adds)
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
    talent = joining.joined(typed, who, words.lookup)
    is_theirs = any(each.key == talent.key for each in who.talents)
    if not (is_theirs or talent.key in table or talent.text or talent.own):
        hint = did_you_mean(typed.name, table.names())
        raise Refusal(f'There is no talent "{typed.name}".{hint} For your own, add a colon and what it does.')
    return Learn(who.name, talent)
