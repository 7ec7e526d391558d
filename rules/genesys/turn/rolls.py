"""Rolling a pool, and the rolls that are open."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial

from msgspec.structs import replace

from rules.core.facts import Die, Fact, Rolled
from rules.core.game import Json
from rules.core.names import counted
from rules.core.refusal import Refusal
from rules.core.state import Value
from rules.core.words import Writer
from rules.genesys.dice import faces, pools
from rules.genesys.dice.notation import read_symbols
from rules.genesys.dice.odds import could_lie_there
from rules.genesys.dice.pools import Part, assemble
from rules.genesys.model.features import features_of
from rules.genesys.model.state import Draft, Roll, State

# What a roll notes as spent once Force points of the roller's own side, and of the other, have been paid from it.
POINTS_PAID = ("points", "the other side")


class Using(Value, frozen=True):
    """A feature that is used on a check. With no `who`, it is the roller's, or else their target's."""

    key: str
    times: int = 1
    who: str = ""
    # Which of its uses, where several fit the check.
    way: str = ""

    @property
    def name(self) -> str:
        return f"{self.key} ({self.way})" if self.way else self.key


class Extras(Value, frozen=True):
    """What the GM may put on any check."""

    dice: str = ""
    # Who spends a story point on it: "own" upgrades the check, "foe" its difficulty, or "both".
    story: str = ""
    secret: bool = False
    result: str | None = None
    using: tuple[Using, ...] = ()
    # The keys of the features that are switched off for it.
    without: tuple[str, ...] = ()

    def words(self, write: Writer) -> Iterable[str]:
        used = [f"{each.name} x{each.times} by {write.real_name(each.who)}".removesuffix(" by ") for each in self.using]
        features = write.option("using", ", ".join(used)), write.option("without", ", ".join(self.without))
        secret = write.flag("secret", self.secret)
        return self.dice, *features, write.option("story", self.story), secret, write.result(self.result)


class PoolRolled(Rolled, frozen=True, kw_only=True, tag="pool rolled"):
    automatic: str = ""
    parts: tuple[Part, ...] = ()
    # What the players are told in place of the thing's name, if that is a secret.
    seen_as: str = ""

    def as_seen(self) -> Fact:
        return Rolled.as_seen(replace(self, thing=self.seen_as or self.thing))

    def summary(self) -> str:
        return faces.result_in_words(self.result + self.automatic, self.pool)

    def dice_thrown(self, own_only: bool = False) -> tuple[Die, ...]:
        shown = [face.strip("-") for face in self.result.split()]
        if self.typed or not self.pool:
            dice: list[Die] = [(die, None) for die in self.pool]
        else:
            # Each triumph of a super-characteristic has added a proficiency die.
            dice = list(zip(self.pool.ljust(len(shown), "y"), shown, strict=False))
        return tuple(die for die in dice if not (own_only and die[0] in "rpk"))

    def symbols(self) -> str:
        success, advantage, triumph, despair = faces.cancel(self.result + self.automatic)
        points = "".join(point * self.result.count(point) for point in faces.POINTS)
        return (
            "s" * success + "f" * -success + "a" * advantage + "h" * -advantage + "t" * triumph + "d" * despair + points
        )

    def margin(self) -> int:
        return faces.cancel(self.result + self.automatic).success

    def detail(self) -> str:
        return " · ".join(f"{pools.shown(part.change).lstrip('+')} {part.source}" for part in self.parts)


@lru_cache(maxsize=4096)
def _made_of(parts: tuple[Part, ...]) -> tuple[str, str, tuple[Part, ...], float, bool]:
    """The pool, its automatic symbols, the parts that change anything, its mean successes, and whether it is super."""
    pool, automatic = assemble(parts)
    named = tuple(part for part in parts if len(part.change) > 1)
    return pool, automatic, named, faces.mean_successes(pool), any(part.is_super for part in parts)


# It is given what the dice show, and returns the symbols that are added for that.
Reaction = Callable[[dict[str, int]], list[Part]]


def throw(
    draft: Draft,
    about: PoolRolled,
    parts: list[Part],
    typed: str | None,
    secret: bool = False,
    reaction: Reaction | None = None,
) -> Roll:
    """Roll a pool, or take the table's result for it, and log it. `about` says whose it is, and what for."""
    pool, automatic, named, mean, is_super = _made_of(tuple(parts))
    throwing = partial(faces.throw_super if is_super else faces.throw, pool)
    rolled = draft.dice.roll("check", throwing) if typed is None else read_symbols(typed) or "-"
    shown = faces.cancel(rolled)
    result = faces.cancel(rolled + automatic) if automatic else shown
    roll = Roll(
        who=about.who,
        pool=pool,
        automatic=automatic,
        is_super=is_super,
        secret=secret,
        success=result.success,
        advantage=result.advantage,
        triumph=result.triumph,
        despair=result.despair,
        light=rolled.count("l"),
        dark=rolled.count("n"),
    )
    if reaction and (added := reaction(counts_of(roll))):
        automatic, named = automatic + assemble(added)[1], (*named, *added)
        roll = replace(roll, **faces.cancel(rolled + automatic)._asdict())
    fact = replace(
        about,
        pool=pool,
        automatic=automatic,
        parts=named,
        result=rolled,
        typed=typed is not None,
        score=shown.success,
        expected=mean,
    )
    draft.log(fact, public=not secret)
    if typed is not None and not could_lie_there(pool + "y" * rolled.count("t") * is_super, rolled):
        draft.warn(f"{pool or 'An empty pool'} cannot show {rolled}; taken as typed.")
    return roll


def the_same_pool(roll: Roll, source: str) -> Part:
    return Part("+" + roll.pool + roll.automatic, source, roll.is_super)


def symbols_of(roll: Roll) -> str:
    """Those that it has to spend."""
    left = "a" * roll.advantage + "t" * roll.triumph + "h" * -roll.advantage + "d" * roll.despair
    return left + "l" * roll.light + "n" * roll.dark if roll.light or roll.dark else left


def opened(roll: Roll) -> Roll:
    return replace(roll, open=True, left=symbols_of(roll))


def could_change_it(state: State, who: str) -> bool:
    """Return whether they have a feature to use on a roll of their own."""
    return "rolled" in features_of(state, state.combatants[who]).timings


def _has_just_rolled(draft: Draft, who: str) -> bool:
    """Where several roll in one step, features go off for each of them, and may answer any."""
    return any(isinstance(fact, PoolRolled) and fact.who == who for fact in draft.facts)


def keep(draft: Draft, roll: Roll) -> None:
    """A new roll takes the place of its owner's last. Those of others stay for as long as something is pending."""
    kept: tuple[Roll, ...] = ()
    for other in draft.state.rolls:
        if not other.open or other.who == roll.who:
            continue
        if other.left or other.hits or could_change_it(draft.state, other.who) or _has_just_rolled(draft, other.who):
            kept += (other,)
    draft.state = replace(draft.state, rolls=(*kept, roll))


def update(draft: Draft, who: str, /, **values: object) -> None:
    rolls: tuple[Roll, ...] = ()
    for roll in draft.state.rolls:
        rolls += (replace(roll, **values) if roll.who == who else roll,)
    draft.state = replace(draft.state, rolls=rolls)


def open_rolls(state: State) -> list[Roll]:
    """Newest first."""
    return [roll for roll in reversed(state.rolls) if roll.open]


def open_roll(state: State, who: str = "") -> Roll | None:
    """Someone's, or with no name the newest."""
    for roll in reversed(state.rolls):
        if roll.open and who in ("", roll.who):
            return roll
    return None


def _closed(roll: Roll) -> Roll:
    return replace(
        roll,
        open=False,
        left="",
        hits=(),
        weapons=(),
        spent=(),
        activated=(),
        targets=(),
        traces=(),
        skill="",
        patient="",
        casting=None,
        power=None,
        feature="",
        follows=(),
        kinds=(),
    )


def all_closed(state: State) -> State:
    return replace(state, rolls=(_closed(state.rolls[-1]),), paused=()) if state.rolls else state


def close_around(draft: Draft, who: str) -> None:
    """Close every roll that someone made or was the target of."""
    rolls = []
    for roll in draft.state.rolls:
        if who not in (
            roll.who,
            *roll.targets,
            *(name for each in roll.follows for name in (each.who, *each.targets)),
            *(hit.target for hit in roll.hits),
            *(was.name for trace in roll.traces for was, _ in trace.sheets),
            *(weapon.mount for weapon in roll.weapons),
        ):
            rolls.append(roll)
        elif roll is draft.state.roll:
            rolls.append(replace(_closed(roll), secret=roll.secret or draft[who].hidden))
    draft.set(rolls=tuple(rolls))


def reported(roll: Roll) -> Json:
    return {key: getattr(roll, key) for key in ("pool", "success", "advantage", "triumph", "despair")}


def without(left: str, symbols: str) -> str:
    for symbol in symbols:
        left = left.replace(symbol, "", 1)
    return left


def take_symbols(draft: Draft, who: str, symbols: str) -> None:
    if roll := open_roll(draft.state, who):
        update(draft, who, left=without(roll.left, symbols))


def note_as_spent(draft: Draft, who: str, *words: str) -> None:
    if roll := open_roll(draft.state, who):
        update(draft, who, spent=(*roll.spent, *words))


def counts_of(roll: Roll) -> dict[str, int]:
    """Return its symbols after cancelling, by the names that a measure has for them."""
    counts = {"success": roll.success, "failure": -roll.success, "advantage": roll.advantage, "threat": -roll.advantage}
    counts |= {"triumph": roll.triumph, "despair": roll.despair, "light": roll.light, "dark": roll.dark}
    return {name: count for name, count in counts.items() if count > 0}


def results_for(names: Sequence[str], typed: str | None) -> list[str | None]:
    """`ssa/f/` has one result for each name, and an empty one is rolled."""
    if typed is None:
        return [None] * len(names)
    results = typed.split("/")
    if len(results) != len(names):
        given = counted(len(results), "result")
        raise Refusal(f"There are {len(names)} names and {given}. Part them with /, and leave one empty to roll it.")
    return [result or None for result in results]
