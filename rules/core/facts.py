"""The log. A fact is a typed value with an audience, and its words are made when it is shown.

A fact is stored under its `tag`, which is part of the save format along with its fields. Its class may be renamed.
"""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Annotated, ClassVar, Literal, NamedTuple

from msgspec.structs import asdict, replace

from rules.core.names import possessive
from rules.core.state import Value, Who, field_types, holds_names, is_marked, renamed

Audience = Literal["gm", "table"]
Tone = Literal[
    "", "round", "turn", "critical", "fall", "death", "rescue", "breakthrough", "note", "warning", "forced", "amendment"
]

# Parts of a fact that is announced. Players never get a Secret, and get a Private only about one of their own.
Secret = Annotated[str, "secret"]
Private = Annotated[str, "private"]


class Sight(NamedTuple):
    """Whom the players can see at one step, and which of those are their own."""

    seen: frozenset[str]
    party: frozenset[str]
    health: bool = True
    # Under fog: whether a tile is in their view.
    sees_tile: Callable[[str], bool] | None = None


class Fact(Value, frozen=True, kw_only=True, tag="fact"):
    """`SAYS` and `DETAIL` are filled in with the fields. The detail is for the GM alone, whatever the audience."""

    SAYS: ClassVar[str] = ""
    DETAIL: ClassVar[str] = ""
    TONE: ClassVar[Tone] = ""
    audience: Audience = "gm"

    def words(self) -> str:
        return self.SAYS.format_map(asdict(self))

    def detail(self) -> str:
        return self.DETAIL.format_map(asdict(self))

    def tone(self) -> Tone:
        return self.TONE

    def sentence(self) -> str:
        return " · ".join(filter(None, [self.words(), self.detail()]))

    def names(self) -> tuple[str, ...]:
        """Everyone whom it is about: the fields that are declared as `Who`."""
        found: list[str] = []
        for field in _fields_with_names(type(self)):
            value = getattr(self, field)
            found += [value] if isinstance(value, str) else value
        return tuple(dict.fromkeys(filter(None, found)))

    def tiles(self) -> tuple[str, ...]:
        """The places that it tells of. Under fog, players learn of it only if they see them all."""
        return ()

    def with_name(self, old: str, new: str) -> "Fact":
        return renamed(self, old, new)

    def for_players(self, sight: Sight) -> "Fact | None":
        """What players learn of it. It is built anew from its words, so that no other field can get through."""
        names = self.names()
        if self.audience != "table" or not sight.seen.issuperset(names):
            return None
        if sight.sees_tile and not all(map(sight.sees_tile, self.tiles())):
            return None
        withheld = _fields_marked(type(self), "secret")
        if not sight.party.issuperset(names[:1]):
            withheld += _fields_marked(type(self), "private")
        return replace(self, **dict.fromkeys(withheld, "")).as_seen()

    def words_under(self, roll: "Rolled") -> str:
        """Return its words for the block of a roll, whose first line has named the roller and the weapon."""
        return self.words()

    def is_a_receipt(self) -> bool:
        """Whether it only records what was chosen, and the facts after it say what came of that."""
        return False

    def merged_with(self, later: "Fact") -> "list[Fact] | None":
        """Return what the log shows in place of the two, if they are told as one. It is empty if they cancel."""
        return None

    def is_for_the_recap(self) -> bool:
        """Whether a session's recap says it in so many words, as it does an award of XP."""
        return False

    def as_seen(self) -> "Fact":
        if self.is_for_the_recap():
            return ForTheRecap(self.words(), self.names(), audience="table")
        return Sentence(self.words(), self.names(), self.tone(), audience="table")


@cache
def _fields_with_names(kind: type) -> tuple[str, ...]:
    return tuple(field for field, hint in field_types(kind).items() if holds_names(hint))


@cache
def _fields_marked(kind: type, mark: str) -> tuple[str, ...]:
    return tuple(field for field, hint in field_types(kind).items() if is_marked(hint, mark))


def kinds_of_fact(*packages: str, below: type[Fact] = Fact) -> Iterator[type[Fact]]:
    """Every kind that the modules of these packages declare."""
    for kind in below.__subclasses__():
        if kind.__module__.startswith(packages):
            yield kind
        yield from kinds_of_fact(*packages, below=kind)


class Sentence(Fact, frozen=True, tag="sentence"):
    """A fact of which only the words are known: one from a save of format 1, or one as players are told it."""

    text: str
    who: tuple[Who, ...] = ()
    kind: Tone = ""
    aside: str = ""
    # Others whom the text names.
    mentions: tuple[Who, ...] = ()

    def words(self) -> str:
        return self.text

    def detail(self) -> str:
        return self.aside

    def tone(self) -> Tone:
        return self.kind

    def with_name(self, old: str, new: str) -> Fact:
        return replace(renamed(self, old, new), text=self.text.replace(old, new))


Purpose = Literal["loose", "attack", "check", "opposed", "initiative", "treatment", "recovery", "spell", "talk"]
_PURPOSES: dict[Purpose, str] = {
    "loose": "Roll {thing}",
    "attack": "{who} → {targets}, {thing}",
    "check": "{who}, {thing}",
    "opposed": "{who}, {thing} against {targets}",
    "initiative": "{who}, {thing} for initiative",
    "treatment": "{who} treats {targets}",
    "recovery": "{who} recovers",
    "spell": "{who} casts {thing}",
    "talk": "{who}, {thing} on {targets}",
}


# A die's letter, and those of the symbols on its face; or None, where the result was typed as a whole.
Die = tuple[str, str | None]


class Rolled(Fact, frozen=True, kw_only=True, tag="rolled"):
    """One roll. `result` is written as it would be typed; `score` is what the dice gave, against `expected`."""

    who: Who = ""
    purpose: Purpose = "check"
    targets: tuple[Who, ...] = ()
    # The tile that it is aimed at, and the weapon or skill.
    place: str = ""
    thing: str = ""
    # "check", or the die, such as "d100".
    kind: str = "check"
    pool: str = ""
    result: str = ""
    typed: bool = False
    score: int = 0
    expected: float | None = None

    def what(self) -> str:
        targets = self.place or ", ".join(self.targets)
        return _PURPOSES[self.purpose].format(who=self.who, targets=targets, thing=self.thing).rstrip()

    def summary(self) -> str:
        return self.result

    def verdict(self) -> str:
        if self.purpose != "attack" or not self.targets:
            return ""
        return "hit" if self.margin() > 0 else "miss"

    def is_a_check_in_play(self) -> bool:
        """Someone's check, other than for initiative. Spec Ops names that as its `thing`."""
        return self.kind == "check" and bool(self.who) and "initiative" not in (self.purpose, self.thing)

    def dice_thrown(self, own_only: bool = False) -> tuple[Die, ...]:
        """With `own_only`, without those that the other side adds."""
        return ()

    def symbols(self) -> str:
        """A letter for each that is left, once they have cancelled."""
        return ""

    def margin(self) -> int:
        """The successes or stars that it came to."""
        return self.score

    def words(self) -> str:
        return f"{self.what()}: {self.summary()}"

    def sentence(self) -> str:
        rolled = f"{self.words()} [{self.pool}]" if self.pool else self.words()
        return " · ".join(filter(None, [rolled, self.detail()]))

    def as_seen(self) -> Fact:
        """A pool, and the count of its faces, would give away the enemy's skill and defense."""
        seen = RollInWords(who=self.who, targets=self.targets, kind=self.kind, head=self.what(), said=self.summary())
        # The tile that it is aimed at, and with what, are in those words already.
        seen = replace(seen, place=self.place, thing=self.thing) if self.place else seen
        return replace(seen, purpose=self.purpose, score=self.margin(), left=self.symbols(), audience="table")

    def for_players(self, sight: Sight) -> Fact | None:
        seen = super().for_players(sight)
        is_the_partys = isinstance(seen, RollInWords) and self.who in sight.party
        return replace(seen, dice=self.dice_thrown(own_only=True)) if seen and is_the_partys else seen


class DieRolled(Rolled, frozen=True, kw_only=True, tag="die rolled"):
    """Plain numbered dice."""

    def summary(self) -> str:
        return f"{self.kind} {self.result}" if self.who else self.result


class RollInWords(Rolled, frozen=True, kw_only=True, tag="roll in words"):
    """To a roll what a `Sentence` is to other facts."""

    head: str
    said: str = ""
    dice: tuple[Die, ...] = ()
    left: str = ""

    def dice_thrown(self, own_only: bool = False) -> tuple[Die, ...]:
        return self.dice

    def symbols(self) -> str:
        return self.left

    sources: str = ""

    def what(self) -> str:
        return self.head

    def summary(self) -> str:
        return self.said

    def detail(self) -> str:
        return self.sources

    def with_name(self, old: str, new: str) -> Fact:
        return replace(renamed(self, old, new), head=self.head.replace(old, new))


# One term of a sum: its sign, its size and its source.
Term = tuple[str, int, str]
# A blow from outside; a price that was chosen; something that keeps hurting; or anything else.
Manner = Literal["hit", "paid", "lasting", ""]


def sum_in_words(terms: tuple[Term, ...]) -> str:
    """It is worked from left to right, so a sum that is then multiplied or divided gets brackets."""
    said, is_a_sum = "", False
    for sign, amount, source in terms:
        if sign in ("×", "÷") and is_a_sum:
            said, is_a_sum = f"({said})", False
        is_a_sum = is_a_sum or (bool(said) and sign in ("+", "−"))
        said = f"{said} {f'{sign} {amount} {source}'.strip()}".strip()
    return said


class HarmSeen(Fact, frozen=True, tag="harm seen"):
    """An enemy's harm as players are told it."""

    SAYS = "{who} {looks}"
    who: Who
    looks: str
    by: Who = ""


class Harmed(Fact, frozen=True, tag="harmed"):
    """Damage taken. A negative amount takes back part of an earlier hit."""

    who: Who
    amount: int
    track: str
    how: Manner = ""
    by: Who = ""
    cause: str = ""
    terms: tuple[Term, ...] = ()
    remark: str = ""

    def words(self) -> str:
        track = "wound" if self.track == "wounds" and abs(self.amount) == 1 else self.track
        text = f"{self.who} {'is spared' if self.amount < 0 else 'takes'} {abs(self.amount)} {track}"
        return f"{text} ({self.cause})" if self.cause else text

    def detail(self) -> str:
        return ": ".join(filter(None, [sum_in_words(self.terms), self.remark]))

    def words_under(self, roll: Rolled) -> str:
        is_its_hit = self.how == "hit" and self.by == roll.who and self.amount >= 0 and self.cause in roll.what()
        return replace(self, cause="").words() if is_its_hit else self.words()

    def merged_with(self, later: Fact) -> list[Fact] | None:
        """Two hits stay apart, since each has its own sum. One that is read by its tier and has grown is still one."""
        if (
            not isinstance(later, Harmed)
            or replace(later, amount=self.amount, terms=self.terms, remark=self.remark) != self
        ):
            return None
        has_grown = bool(self.remark and self.terms) and later.amount > 0
        is_one_price = not self.terms and self.how != "hit"
        return [replace(later, amount=self.amount + later.amount)] if has_grown or is_one_price else None

    def for_players(self, sight: Sight) -> Fact | None:
        if self.audience != "table" or self.who not in sight.seen:
            return None
        if self.who not in sight.party:
            looks = self._looks()
            if not sight.health:
                looks = "is hit" if self.how == "hit" and self.amount >= 0 else ""
            by = self.by if self.by in sight.seen else ""
            return HarmSeen(self.who, looks, by, audience="table") if looks else None
        # A fire goes on burning after whoever lit it has left, and they may have been hidden.
        known = not self.by or self.by in sight.seen
        by, cause = (self.by, self.cause) if known else ("", "")
        return Harmed(self.who, self.amount, self.track, self.how, by, cause, audience="table")

    def _looks(self) -> str:
        """What can be seen of an enemy's harm. A price that they pay, and strain that no blow dealt, cannot."""
        if self.how == "hit":
            if self.amount < 0:
                return "turns part of it aside"
            return "is hit" if self.amount else "is unharmed"
        if self.how == "paid" or self.track == "strain" or not self.amount:
            return ""
        return "weakens" if self.how == "lasting" else "is hurt"


class ForTheRecap(Sentence, frozen=True, tag="for the recap"):
    def is_for_the_recap(self) -> bool:
        return True


class Began(Fact, frozen=True, tag="began"):
    SAYS = "A new fight"
    game: str


class Rematched(Fact, frozen=True, tag="rematched"):
    SAYS = "A rematch"


class Amended(Fact, frozen=True, tag="amended"):
    TONE = "amendment"
    step: int
    was: str
    struck: bool = False
    # Why each later step that was left out no longer holds.
    broken: tuple[str, ...] = ()

    def words(self) -> str:
        return f"The step after step {self.step - 1} is struck" if self.struck else f"Step {self.step} is amended"

    def detail(self) -> str:
        return " · ".join([f"it was: {self.was}", *self.broken])


class GotBack(Fact, frozen=True, tag="got back"):
    SAYS = "The steps that once followed step {step} are back"
    TONE = "amendment"
    step: int


class Forced(Fact, frozen=True, tag="forced"):
    SAYS = "Forced: {why}"
    TONE = "forced"
    why: str


class Doubted(Fact, frozen=True, tag="doubted"):
    """Something that was taken as typed, though it looks like a slip."""

    SAYS = "{why}"
    TONE = "warning"
    why: str


class RoundBegan(Fact, frozen=True, tag="round began"):
    SAYS = "Round {number}"
    TONE = "round"
    number: int


class TurnBegan(Fact, frozen=True, tag="turn began"):
    TONE = "turn"
    who: Who

    def words(self) -> str:
        return f"{possessive(self.who)} turn"


class Died(Fact, frozen=True, tag="died"):
    SAYS = "{who} dies"
    TONE = "death"
    who: Who

    def merged_with(self, later: Fact) -> list[Fact] | None:
        return [] if isinstance(later, Survived) and later.who == self.who else None


class Survived(Fact, frozen=True, tag="survived"):
    SAYS = "{who} is alive after all"
    who: Who


def as_a_state(condition: str) -> str:
    """Return a condition as it reads after "is"."""
    return f"in {condition}" if condition in ("cover", "difficult terrain") else condition


class ConditionEnded(Fact, frozen=True, tag="condition ended"):
    who: Who
    condition: str

    def words(self) -> str:
        return f"{self.who} is no longer {as_a_state(self.condition)}"
