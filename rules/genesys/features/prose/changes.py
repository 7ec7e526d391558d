"""Phrases that change dice, damage, a number on the sheet, or what a turn allows."""

from re import Match, findall

from msgspec.structs import replace

from rules.genesys.dice.faces import NAMES
from rules.genesys.features.prose.sentence import NotUnderstood, Sentence, kinds_in, phrase
from rules.genesys.features.prose.text import number_in
from rules.genesys.model.modifier import Effect, Flag, Modifier, on_sheet

_STEPS = r"(?P<times>once|twice|by NUMBER|NUMBER (?:steps?|times))"


def _steps(words: str) -> int:
    return number_in(words.removeprefix("by ").split()[0])


def _flag(sentence: Sentence, flag: Flag, **fields: object) -> None:
    sentence.add(effect=Effect(flags=(flag,)), **fields)


@phrase(
    r"(?P<verb>add|gain|get|suffer|receive|remov)(?:e|s|es|ing)? (?:up to |an additional )?(?P<dice>DICE)",
    "Adds [2 boost] to Stealth checks.",
)
def _dice(sentence: Sentence, found: Match[str]) -> None:
    dice, removes = found["dice"].strip("<>"), found["verb"] == "remov"
    if "w" in dice or (removes and set(dice) - set(NAMES)):
        raise NotUnderstood
    sentence.modify(Modifier(dice=("-" if removes else "+") + dice))


@phrase(
    r"(?:grant|giv)(?:e|s|es|ing)? them (DICE)",
    "As a maneuver, may give orders to allies within medium range, granting them [boost] on their next check.",
)
def _granted(sentence: Sentence, found: Match[str]) -> None:
    if sentence.context.on == "self":
        raise NotUnderstood
    sentence.modify(Modifier(dice="+" + found[1].strip("<>")))


@phrase(r"give orders to", "As a maneuver, may give orders to allies, granting them [boost] on their next check.")
def _orders(sentence: Sentence, found: Match[str]) -> None:
    """Those whom it reaches are named next."""


@phrase(
    r"(?P<verb>upgrade|downgrade|reduce|decrease|increase)s? (?:the |THEIR )?(?P<what>ability|difficulty)"
    rf"(?: of CHECKS(?P<against> (?:made )?(?:targeting|against|that targets?) THEM)?)?"
    rf"(?P<unseen> (?:to|that|involving|related to) [a-z' -]+?)? {_STEPS}(?P<floor>,? to a minimum of easy)?",
    "Reduces the difficulty of Survival checks by one, to a minimum of Easy.",
)
def _steps_of_a_pool(sentence: Sentence, found: Match[str]) -> None:
    sentence.is_unseen |= bool(found["unseen"])
    die = "g" if found["what"] == "ability" else "p"
    lowers = "-" if die == "g" else "_" if found["floor"] else "<"
    sign = {"upgrade": "^", "downgrade": "~", "increase": "+"}.get(found["verb"], lowers)
    sentence.modify(
        Modifier(dice=sign + die * _steps(found["times"]), when=kinds_in(found), against=bool(found["against"]))
    )
    if found["against"] and sentence.context.on in ("enemies", "anyone"):
        sentence.change_last(on="self", reach=5)
    if found["next"]:
        sentence.change_last(until="next check")


@phrase(
    r"(?:deal|inflict|add)s? (?:an additional )?(?:\+([0-9]{1,2})|(NUMBER)(?= additional| extra| to the))"
    r"(?: additional| extra| to the)? damage"
    r"(?: of (?:1 hit of )?)?(?: ?(?:with )?(?:any )?successful)?",
    "Inflicts 1 additional damage with successful melee attacks.",
)
def _more_damage(sentence: Sentence, found: Match[str]) -> None:
    sentence.modify(Modifier(at="damage", amount=number_in(found[1] or found[2])))


@phrase(
    r"(?:increases? )?the (?:base )?damage of (?:THEIR attack (?=spells))?CHECKS (?P<is>is increased )?by "
    r"(?P<more>NUMBER)",
    "Increases the damage of its attacks by 2.",
)
def _raised_damage(sentence: Sentence, found: Match[str]) -> None:
    if bool(found["is"]) == found[0].startswith("increase"):
        raise NotUnderstood
    sentence.modify(Modifier(at="damage", amount=number_in(found["more"]), when=kinds_in(found)))


@phrase(
    r"halves? (?:the|all) damage (?:dealt to|inflicted on) (?:THEM|the \w+)(?: before (?:applying )?soak)?"
    r"|reduces? (?:the|all) damage (?:they|it|self) (?:takes?|suffers?)(?P<unseen> from [a-z ]+?)? by (?P<less>NUMBER)",
    "Reduces all damage it takes by 2.",
)
def _less_damage(sentence: Sentence, found: Match[str]) -> None:
    sentence.is_unseen |= bool(found["unseen"])
    less = Modifier(amount=-number_in(found["less"])) if found["less"] else Modifier(how="halve")
    sentence.modify(replace(less, at="damage", against=True))


@phrase(
    r"adds? (NUMBER) to (?:all |any |the )?(?:results? of (?:all |any )?)?critical (?:injury|injuries|hit)"
    r"(?: results?| rolls?)?"
    r"(?: (?:that )?(?:they|it|self) (inflicts?|suffers?))",
    "Adds +10 to Critical Injury results that it inflicts.",
)
def _on_criticals(sentence: Sentence, found: Match[str]) -> None:
    sentence.modify(Modifier(at="critical", amount=number_in(found[1]), against=found[2].startswith("suffer")))


@phrase(
    r"when making an attack targeting self, the critical rating of any weapons used counts? as (NUMBER) higher",
    "When making an attack targeting this vehicle, the Critical rating of any weapons used counts as 1 higher.",
)
def _harder_to_cripple(sentence: Sentence, found: Match[str]) -> None:
    sentence.modify(Modifier(at="weapon", stat="crit change", amount=number_in(found[1]), against=True))


@phrase(
    r"(?:deals?|inflicts?) \+([2-9]) damage per <s> instead of \+1",
    "Deals +2 damage per [success] instead of +1.",
)
def _more_for_each_success(sentence: Sentence, found: Match[str]) -> None:
    sentence.modify(Modifier(at="damage", amount=int(found[1]) - 1, per="success"))


@phrase(r"ha(?:ve|s) a critical rating of ([1-6])", "Brawl attacks have a Critical rating of 3.")
def _critical_rating(sentence: Sentence, found: Match[str]) -> None:
    if not sentence.scope.when:
        raise NotUnderstood
    sentence.modify(Modifier(at="weapon", stat="crit", amount=int(found[1])))


@phrase(
    r"(?:add|gain|ha[sv])e?s? 1 rank in SKILL"
    r"|choose any magic action allowed (?:for )?by the SKILL skill, and may select "
    r"additional spell effects, as normal|the spells? (?:they use|it uses) most often (?:is|are) [a-z ]+",
    "Add 1 rank in Survival.",
)
def _on_the_sheet_already(sentence: Sentence, found: Match[str]) -> None:
    sentence.add(effect=Effect())


_NUMBERS_OF_A_SHEET = r"STAT|soak|(?:melee |ranged )?defense|(?:wound|strain) threshold|(?:top |maximum )speed|handling"


def _of_the_sheet(sentence: Sentence, stats: list[str], amount: int) -> None:
    names = [each for stat in stats for each in (("melee defense", "ranged defense") if stat == "defense" else (stat,))]
    sentence.modify(*(on_sheet("speed" if name.endswith("speed") else name, amount) for name in names))


@phrase(
    rf"(?P<verb>increase|reduce|decrease)s? (?:THEIR|the) (?P<one>{_NUMBERS_OF_A_SHEET})"
    rf"(?: and (?P<other>{_NUMBERS_OF_A_SHEET}))?"
    r"(?: value| rating)? by (?P<by>NUMBER)(?:,? to a minimum of 1)?",
    "As a maneuver, increases its Brawn and Agility by one for 2 rounds.",
)
def _raised_or_lowered(sentence: Sentence, found: Match[str]) -> None:
    sign = 1 if found["verb"] == "increase" else -1
    _of_the_sheet(sentence, [each for each in (found["one"], found["other"]) if each], sign * number_in(found["by"]))


@phrase(
    rf"(?:(?:gain|get|add|ha[sv])e?s? )?([+-][0-9]{{1,2}})(?: to THEIR)? ({_NUMBERS_OF_A_SHEET})(?: value)?",
    "As a maneuver, gains +2 defense until the end of its next turn.",
)
def _plus_or_minus(sentence: Sentence, found: Match[str]) -> None:
    _of_the_sheet(sentence, [found[2]], int(found[1]))


@phrase(
    r"(?:perform|take|make) a second maneuver(?: (?:during|on|in) THEIR turn)? without suffering strain",
    "May perform a second maneuver without suffering strain.",
)
def _second_maneuver(sentence: Sentence, found: Match[str]) -> None:
    _flag(sentence, "hasted")


@phrase(
    r"(?:perform|take|make)s? (?:an?|1) (?:(?:immediate|free|additional|extra) )+(?:combat check )?(maneuver|action)"
    r"|(?:perform|take)s? (?:an?|1) (maneuver|action) as an out-of-turn incidental",
    "As a maneuver, choose one ally. That ally may perform an immediate free maneuver.",
)
def _one_more(sentence: Sentence, found: Match[str]) -> None:
    _flag(sentence, "extra action" if "action" in found.groups() else "extra maneuver", until="this turn ends")


@phrase(
    r"(?:loses? THEIR|cannot (?:perform|take) (?:an?|THEIR)) free maneuver(?: (?:on|during) THEIR next turn)?",
    "As an action, choose one enemy. That enemy loses their free maneuver.",
)
def _one_fewer(sentence: Sentence, found: Match[str]) -> None:
    _flag(sentence, "no free maneuver", until="their next turn ends")


@phrase(r"cannot (?:(?:perform|spend) maneuvers to )?move(?! \w)", "Cannot perform maneuvers to move.")
def _rooted(sentence: Sentence, found: Match[str]) -> None:
    _flag(sentence, "no move")


@phrase(
    r"(?:never|cannot) (?:spend|perform|use) more than 1 maneuver (?:moving|to move)(?: per turn| in a turn)?",
    "Can never spend more than one maneuver moving per turn.",
)
def _slow(sentence: Sentence, found: Match[str]) -> None:
    _flag(sentence, "one move")


@phrase(r"(?:fly|hover)s?(?: and hover)?|flies", "Can fly.")
def _flies(sentence: Sentence, found: Match[str]) -> None:
    _flag(sentence, "flies")
    if found[0].startswith("hover"):
        _flag(sentence, "hovers")


@phrase(
    r"(?:(?:do(?:es)? not|never) suffers?(?: the| any)?(?: usual)?|suffers? no) (?:movement )?penalties "
    r"(?:for|when|from) (?:moving|traveling) through difficult terrain"
    r"|ignores? (?:the effects of )?(?:difficult )?terrain",
    "Suffers no penalties when moving through difficult terrain.",
)
def _sure_footed(sentence: Sentence, found: Match[str]) -> None:
    _flag(sentence, "sure-footed")


@phrase(
    r"(?:cannot be|(?:is |are )?immune to being) (CONDITION(?:,? (?:or |and )?CONDITION)*)",
    "Cannot be knocked prone or immobilized.",
)
def _immune_to_a_condition(sentence: Sentence, found: Match[str]) -> None:
    sentence.add(effect=Effect(resists=tuple(findall("prone|staggered|immobilized|disoriented", found[1]))))


@phrase(r"(?:is |are )?immune to (?:all )?(fear|poisons?)(?: and toxins| checks)?", "Is immune to fear.")
def _immune(sentence: Sentence, found: Match[str]) -> None:
    _flag(sentence, "no fear" if found[1] == "fear" else "no poison")


@phrase(
    r"do(?:es)? not need to breathe(?:, eat,? or drink)?(?: \([^)]*\))?"
    r"(?:,? and can survive (?:in (?:a )?vacuum)?(?: (?:and|or) )?(?:underwater)?)?",
    "Does not need to breathe.",
)
def _no_breath(sentence: Sentence, found: Match[str]) -> None:
    _flag(sentence, "no breath")


@phrase(
    r"when (?:an? |the )?[\w ]{1,24} directs THEIR mount, the mount may perform an action and a maneuver[^.]*",
    "When this character directs their mount, the mount may perform an action and a maneuver.",
)
def _mount_acts(sentence: Sentence, found: Match[str]) -> None:
    _flag(sentence, "mount acts")


@phrase(
    r"does not increase (?:the )?difficulty of combined checks to attack with (?:both )?"
    r"(?:THEIR \w+ and \w+|2 weapons)",
    "Does not increase the difficulty of combined checks to attack with two weapons.",
)
def _two_weapons(sentence: Sentence, found: Match[str]) -> None:
    sentence.modify(Modifier(dice="<p", when=("two weapons",)))
