"""What the Force brings to the game."""

from rules.core.draft import Command
from rules.core.game import Page, Subject
from rules.core.names import counted, one_line
from rules.core.verbs import Verbs
from rules.genesys.force import commitments, known_powers, morality, options, powers
from rules.genesys.force.points import Channel, Destiny
from rules.genesys.model.features import force_dice
from rules.genesys.model.power_rows import PowerRow, power_table
from rules.genesys.model.state import Combatant, State, Words
from rules.genesys.turn.line_parts import read_extras

verb = Verbs[State, Combatant]()


@verb(
    "channel N [TEXT] [as=success|advantage] [by=WHO]",
    "Spend Force points of an open roll, their own side's first. Each of the other side's costs 1 strain, and all of "
    "those together a story point. For a power that waits, N is its whole price. `as=` is for Enhance and Influence.",
)
def _channel(words: Words) -> Command:
    named = words.option("by")
    points, symbol = words.number("number of points", 1, 99), words.setting("as", ("success", "advantage"))
    return Channel(points, one_line(words.rest()), words.named(named) if named else "", symbol)


@verb(
    "power NAME [WHO [and WHO]...] [with UPGRADE [and UPGRADE]...] [silhouette=N] [=R]",
    "Use a Force power. It works at once if their own side's points pay for it; and else `channel` can add the others.",
)
def _power(words: Words) -> Command:
    who = words.state.combatants[words.by()]
    known = known_powers.powers_of(who)
    power = known_powers.power_called(who, words.choice(known, "Force power") if known else "")
    names_someone = words.plain and words.peek().lower() not in ("with", "secret") and words.peek()[:1] not in "+-^~<"
    words.expect(words.state.combatants)
    targets, upgrades = words.several() if names_someone else (), list[str]()
    while words.take("and" if upgrades else "with"):
        upgrades.append(words.choice(power.row.upgrades, "upgrade"))
    size = words.amount("silhouette", 0, 0, 10) if "silhouette" in words.options else None
    return powers.Power(
        who=who.name,
        name=power.row.name,
        targets=targets,
        upgrades=tuple(upgrades),
        silhouette=size,
        extras=read_extras(words),
    )


verb.add(
    "commit WHO N",
    "Say how many of their Force dice are committed, and not rolled. With fewer, what the last were for ends.",
    lambda words: commitments.Commit(words.who(), words.number("number of dice", 0, 20)),
)
verb.add(
    "release WHO TEXT",
    "End the commitment of Force dice that TEXT names, such as `brawn`, and keep their others.",
    lambda words: commitments.Release(words.who(), one_line(words.rest())),
)
verb.add(
    "destiny WHO [=R]",
    "As a session starts: a Force die, whose light points go to the players and whose dark ones to the GM.",
    lambda words: Destiny(words.who(), words.result()),
)
verb.add(
    "obligation [=D100]",
    "As a session starts. In a PC's share, it takes 2 off their strain threshold and 1 off the others'. "
    "Doubles double it.",
    lambda words: morality.RollShare("obligation", words.result()),
)
verb.add(
    "duty [=D100]",
    "The same, and it raises the wound thresholds.",
    lambda words: morality.RollShare("duty", words.result()),
)
verb.add(
    "conflict WHO +N|-N",
    "Give Conflict. A dark point on the light side, Harm and Unleash each give 1 by themselves.",
    lambda words: morality.AddConflict(words.who(), words.signed("amount")),
)
verb.add(
    "morality [=D10/D10/...]",
    "As a session ends, each Morality changes by a d10 less the Conflict. Below 30 is the dark side.",
    lambda words: morality.SettleMorality(words.result()),
)


def _power_in_words(row: PowerRow) -> str:
    upgrades = (
        f"{name.title()}{f' ({each.points})' if each.points else ''}: {each.text}."
        for name, each in row.upgrades.items()
    )
    return " ".join([f"{counted(row.points, 'point')}.", row.text, *upgrades])


def _pages(state: State) -> list[Page]:
    is_wanted = state.house.world == "starwars" or any(force_dice(state, who) for who in state.combatants.values())
    if not is_wanted:
        return []
    return [
        Page("The Force", tuple((word, each.help) for word, each in verb.by_word.items())),
        Page("Force powers", tuple((name, _power_in_words(row)) for name, row in power_table().items())),
    ]


def _has_a_force_user(state: State) -> bool:
    return any(who.committed or known_powers.powers_of(who) for who in state.combatants.values())


SUBJECT = Subject(
    verbs=verb,
    offers=options.offers,
    only_if={"command ends": _has_a_force_user, "round begins": _has_a_force_user},
    pages=_pages,
    on={
        "rolled again": powers.settle,
        "round begins": commitments.renew_senses,
        "command ends": commitments.after_a_command,
    },
)
