"""The script words that all games share."""

from rules.core import briefing, limits, roster, stock
from rules.core.draft import Command
from rules.core.names import valid_name
from rules.core.party import JoinParty
from rules.core.plain import PlainRoll
from rules.core.refusal import Refusal
from rules.core.verbs import Verbs
from rules.core.words import Words
from tracker.files import read_toml

verb: Verbs = Verbs()
_LAST_ROUND = 999

# Words that are not themselves steps of a fight.
ABOUT_THE_FIGHT = {
    "new": ("new genesys|specops NAME [campaign=NAME]", "Begin a new fight. This is step 1."),
    "undo": ("undo", "Take back the last step."),
    "redo": ("redo", "Put it back, with the same dice."),
    "amend": ("amend STEP LINE|strike", "Correct or strike an earlier step; later ones are decided again."),
    "import": ("import FILE...", "Read adversaries from files or folders into the library."),
    "session": ("session begin|end", "A game session of the campaign. Story points last from fight to fight in it."),
    "auto": ("auto", "Play this turn, or the next, as the tactics would. One undo takes all its steps back."),
    "force": ("force LINE", "Do what a rule forbids. It is marked in the log."),
}


@verb(
    "party [CAMPAIGN] [only=changes]",
    "Bring in the campaign's party, as the last fight left them. Before the start, it also updates those who are here.",
)
def _party(words: Words) -> Command:
    campaign = words.name() if words.plain else words.state.campaign
    only_news = words.setting("only", ["changes"])
    if not (members := words.lookup.party(campaign)):
        raise Refusal("This campaign has no party yet. Whoever fights on the players' side joins it as the fight ends.")
    return JoinParty(campaign, tuple(members), words.lookup.shared(campaign), bool(only_news))


@verb("house KEY=VALUE... · house FILE", "Set house rules, here or from a TOML file. They are saved with the fight.")
def _house(words: Words) -> Command:
    settings: dict[str, object] = {}
    if words.plain:
        path = words.text("file")
        settings = read_toml(words.lookup.read(path), path)
    return roster.SetHouse(settings | words.given(list(words.options)))


@verb("campaign house KEY=VALUE...", "Set house rules for this fight, and for each later one of its campaign.")
def _campaign(words: Words) -> Command:
    words.choice(["house"], "word after `campaign`")
    if words.plain:
        raise Refusal("A campaign holds rules that are written KEY=VALUE. `house FILE` reads a file for one fight.")
    return roster.SetCampaignHouse(words.given(list(words.options)))


@verb("note TEXT [on=WHO]", "A note for the GM alone: in the log, and with on= on someone's card too.")
def _note(words: Words) -> Command:
    names = (words.option("on") or "").split("|") if words.all and words.all[-1].key == "on" else []
    return roster.Note(words.rest(), tuple(words.named(name) for name in names))


@verb(
    "hide WHO [and WHO]... [waiting] [round=N]",
    "Keep someone from the players' view. Reinforcements wait: they have no turn, and are offered in their round.",
)
def _hide(words: Words) -> Command:
    who, waiting, due = words.several(), words.take("waiting"), words.amount("round", 0, 1, _LAST_ROUND)
    return briefing.Expect(who, due) if due else roster.Hide(who, waiting)


verb.add(
    "page [aloud=TEXT] [objectives=TEXT] [treasure=TEXT]",
    "Write your own page of the encounter. Players see none of it.",
    lambda words: briefing.WritePage(words.given(list(briefing.PARTS))),
)
verb.add(
    "remind ROUND [TEXT]",
    "A reminder that comes up in its round, for you alone. With no text, that round has none.",
    lambda words: briefing.Remind(words.number("round", 1, _LAST_ROUND), words.rest()),
)
verb.add(
    "recap [TEXT]",
    "Your own paragraph for the recap. Players read it.",
    lambda words: briefing.WriteRecap(words.rest()),
)


@verb("roll d100|2d10+3 [=N]", "Roll plain dice into the log.")
def _roll(words: Words) -> Command:
    result = words.result()
    return PlainRoll(words.rest(), result)


verb.add("reveal WHO [and WHO]...", "Show them, and bring them in.", lambda words: roster.Reveal(words.several()))
verb.add("remove WHO [and WHO]...", "Take someone out of the fight.", lambda words: roster.Remove(words.several()))
verb.add("rename WHO NAME", "Give a new name.", lambda words: roster.Rename(words.who(), valid_name(words.name())))
verb.add(
    "alias WHO [NAME]",
    "The name that the players know someone by. With none, they learn the real one.",
    lambda words: roster.Alias(words.who(), words.name() if words.plain else ""),
)
verb.add(
    "health hidden|shown",
    "Whether the players see how hurt their enemies are.",
    lambda words: roster.HideHealth(words.choice(["hidden", "shown"], "choice") == "hidden"),
)
verb.add(
    "rest [NIGHTS]",
    "A rest for the party, before or after a fight.",
    lambda words: roster.Rest(words.number("number of nights", 1, limits.NIGHTS) if words.plain else 1),
)
verb.add(
    "stock WHO ITEM N|+N|-N|none",
    "How many someone has of something. A use takes one, and is refused at 0. With no count there is no limit.",
    stock.read_stock_line,
)
verb.add(
    "end [won|lost|escaped]",
    "End the fight. The party takes its hurts into the next.",
    lambda words: roster.End(words.maybe(["won", "lost", "escaped"], "outcome")),
)
