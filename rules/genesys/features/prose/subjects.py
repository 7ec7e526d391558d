"""Phrases that say who is meant, and under which circumstances."""

from re import Match, findall, search

from rules.genesys.features.prose.sentence import NotUnderstood, Sentence, band_in, kinds_in, phrase
from rules.genesys.features.prose.text import holds_a_rule
from rules.genesys.model.state import BANDS

_ALLIES = r"all(?:y|ies|ied)|subordinates?|friendly|followers|companions"
_ENEMIES = r"enem(?:y|ies)|opponents?|foes?|adversar(?:y|ies)|attackers?|pcs?"
# A noun that is none of these, in a text that has no "self", is the owner's own name.
OTHERS = (
    rf"\b(?:{_ALLIES}|{_ENEMIES}|targets?|victims?|characters?|individuals?|anyone|anybody|whoever|creatures|beings|those"
    r"|riders?|handlers?|owners?|trainers?|operators?|pilots?|gunners?|crew|users?|wearers?|wielders?|masters?|hosts?"
    r"|mounts?|minions?|groups?|other|gm|person|people|members?|operatives)\b"
)
_WITHIN = r"(?:within|in|at|at up to) (?:BAND or )?(?P<band>BAND) range(?: of THEM)?|(?P<engaged>engaged with THEM)"


def side_in(words: str) -> str:
    return "allies" if search(_ALLIES, words) else "enemies" if search(_ENEMIES, words) else "anyone"


def _reach(found: Match[str]) -> int:
    return 0 if found["engaged"] or "engaged" in found["who"] else band_in(found["band"])


@phrase(
    r",|and|but|then|also|in addition|additionally|either|to the results?(?: of)?|(?:during|in) the same turn",
    "As a maneuver, heals 1 wound, and also heals 1 strain.",
)
def _joint(sentence: Sentence, found: Match[str]) -> None:
    """It says nothing by itself."""


@phrase(r"(?:may|can)(?: choose to)?(?: use this (?:talent|ability) to)?", "May add [boost] to Charm checks.")
def _may(sentence: Sentence, found: Match[str]) -> None:
    sentence.is_a_choice = True


@phrase(r"self|you", "This character adds [boost] to Charm checks.")
def _self(sentence: Sentence, found: Match[str]) -> None:
    sentence.now_about(on="self", reach=5, most="")
    sentence.is_they, sentence.has_a_subject = False, True


@phrase(r"they|it|he|she", "They add [boost] to Charm checks.")
def _they(sentence: Sentence, found: Match[str]) -> None:
    sentence.is_they = sentence.has_a_subject = True


@phrase(
    r"(?:(?:an?|the)(?: [\w-]+){1,3}?|(?!(?:all|any|each|may|can|must|and|then|also|but) )[a-z][\w-]+(?: [\w-]+)??)"
    r"(?= (?:may|can|adds?|gains?|upgrades?|decreases?|suffers? no|removes?|reduces?|deals?|increases?|cannot) )",
    "A marsh hag adds [boost] to Stealth checks.",
)
def _by_their_name(sentence: Sentence, found: Match[str]) -> None:
    is_at_the_start = found.start() == 0 or found.string[: found.start()].endswith(", ")
    if sentence.names_its_owner or not is_at_the_start or search(OTHERS, found[0]) or holds_a_rule(found[0]):
        raise NotUnderstood
    if search(r"\b(?:self|you|they|it|he|she|if|when|while)\b", found[0]):
        raise NotUnderstood
    _self(sentence, found)


@phrase(
    r"(?:the|that) (?:SOMEONE|ally|group|minion group)(?!'s)",
    "As an action, choose one target. The target suffers 2 strain.",
)
def _the_target(sentence: Sentence, found: Match[str]) -> None:
    sentence.now_about(on="target", reach=5, most="")
    sentence.is_they = False


@phrase(
    r"(?:against|targeting|on|chooses?|selects?|targets?|direct)? ?(?:1|an?) "
    r"(?P<who>(?:(?:living|engaged|other|friendly|allied|enemy) )*(?:SOMEONE|ally|minion group))"
    rf"(?: (?:{_WITHIN})| in the encounter)?(?: to(?= ))?",
    "As an action, choose one ally within short range. That ally heals 2 strain.",
)
def _one_target(sentence: Sentence, found: Match[str]) -> None:
    if sentence.parts or sentence.use.on != "self":
        raise NotUnderstood
    is_a_subject = found[0][:1] in "1a" and not found[0].startswith("against")
    if is_a_subject and sentence.at == "any time" and not found[0].startswith("1"):
        # Of a fear on sight, "a character" is each of them.
        sentence.now_about(on="enemies", reach=_reach(found))
        return
    only = ("target group",) if "group" in found["who"] else ()
    sentence.opens(on=side_in(found["who"]), reach=_reach(found), only=only)
    if is_a_subject:
        sentence.now_about(on="target")


@phrase(
    r"(?P<self>self and )?(?:(?:all|any|each|every|other|of|THEIR) )*"
    r"(?P<who>(?:(?:engaged|friendly|allied|enemy|[a-z]+(?= allies)) )*"
    r"(?:allies|subordinates|enemies|opponents|foes|attackers|targets|characters|anyone|everyone"
    r"|(?<=each )(?:ally|SOMEONE)))"
    rf"(?: (?:{_WITHIN})| in the encounter)?",
    "Allies within short range add [boost] to their combat checks.",
)
def _several(sentence: Sentence, found: Match[str]) -> None:
    side = side_in(found["who"])
    sentence.now_about(on="side" if found["self"] and side == "allies" else side, reach=_reach(found), most="")
    sentence.is_they = False


@phrase(
    rf"for each <s>(?: the check generates)?, 1 (?P<who>ally|SOMEONE)(?: (?:{_WITHIN}))?",
    "May make an Easy Charm check. For each [success], one ally within short range heals 1 strain.",
)
def _one_for_each_success(sentence: Sentence, found: Match[str]) -> None:
    sentence.now_about(on=side_in(found["who"]), reach=_reach(found), most="success", result="success")


@phrase(
    r"(?:to )?combined checks (?:they make )?to attack with 2 (?P<melee>melee )?weapons",
    "Adds [advantage] to combined checks to attack with two weapons.",
)
def _with_two_weapons(sentence: Sentence, found: Match[str]) -> None:
    sentence.narrow(("two weapons", "melee") if found["melee"] else ("two weapons",))


@phrase(
    r"(?:(?:to|on|from|of|for|with|when making|while making|when performing|when self makes) )?"
    r"(?:the results? of )?CHECKS",
    "When making a Brawl check, adds [boost].",
)
def _checks(sentence: Sentence, found: Match[str]) -> None:
    sentence.narrow(kinds_in(found))
    if found["next"]:
        sentence.change_last(until="next attack" if "attack" in kinds_in(found) else "next check")


@phrase(r"(?:checks? )?to determine initiative(?: order)?", "Adds [success] to checks to determine Initiative.")
def _initiative(sentence: Sentence, found: Match[str]) -> None:
    sentence.narrow(("initiative",))


@phrase(
    r"(?:made )?(?:targeting|against|that targets?|to hit) THEM",
    "Enemies add [setback] to combat checks targeting this creature.",
)
def _against_them(sentence: Sentence, found: Match[str]) -> None:
    if sentence.context.on == "target" and not found[0].endswith("self"):
        raise NotUnderstood
    sentence.narrow(against=True)
    if sentence.parts and sentence.parts[-1].on in ("enemies", "anyone"):
        sentence.change_last(on="self", reach=5)


@phrase(
    r"(?:(?:when|while) )?(?:against|targeting|attacking|on|to|that targets?) (?:an? )?"
    r"(?:(CONDITION(?: or CONDITION)?) SOMEONEs?|SOMEONEs? (?:that|who) (?:is|are) (CONDITION(?: or CONDITION)?))",
    "Deals 2 additional damage to targets that are prone.",
)
def _against_the_helpless(sentence: Sentence, found: Match[str]) -> None:
    conditions = findall("prone|staggered|immobilized|disoriented", found[1] or found[2])
    sentence.narrow(("|".join(f"target {each}" for each in conditions),))


@phrase(
    r"(?:when )?(?:against|targeting|attacking) (?:an? |any )?SOMEONEs? (?:that|who) ha(?:s|ve) not (?:yet )?"
    r"(?:acted|taken (?:a|their) turn)(?: yet)?(?: (?:during|in) (?:the|this) (?:current )?encounter)?",
    "Adds [boost] to combat checks against a target that has not yet acted.",
)
def _against_the_unready(sentence: Sentence, found: Match[str]) -> None:
    sentence.narrow(("target fresh",))


@phrase(r"(?:against|targeting) (?:an? )?minion(?:s| groups?)?", "Adds [boost] to combat checks against minions.")
def _against_minions(sentence: Sentence, found: Match[str]) -> None:
    sentence.narrow(("target group",))


@phrase(
    r"(?:against SOMEONEs? )?(?:at|within) (?:(BAND) or )?(BAND) range",
    "Adds [boost] to ranged attacks at long or extreme range.",
)
def _at_a_range(sentence: Sentence, found: Match[str]) -> None:
    bands = BANDS[: BANDS.index(found[2]) + 1] if "within" in found[0] else filter(None, found.groups())
    sentence.narrow(("|".join(f"range {band}" for band in bands),))


@phrase(
    r"(?:if self (?:has )?(?:performed a move maneuver|moved)"
    r"|(?P<charged>after (?:performing|using) a maneuver to engage (?:the|an?) SOMEONE))"
    r"(?: (?:in|during) the same turn| this turn)?",
    "If this creature moved this turn, it adds [boost] to melee attacks.",
)
def _having_moved(sentence: Sentence, found: Match[str]) -> None:
    sentence.narrow(("self charged" if found["charged"] else "self moved",))


@phrase(
    r"(?:while|when|once|if) (?:self |it |they )?(?:is |are )?"
    r"(wounded|mounted|flying|prone|suffering (?:from )?(?:any wounds|a critical injury))",
    "While wounded, deals 1 additional damage.",
)
def _while_they_are(sentence: Sentence, found: Match[str]) -> None:
    sentence.require_their_own()
    state = "injured" if "critical" in found[1] else "wounded" if "wound" in found[1] else found[1]
    sentence.narrow((f"self {state}",))


@phrase(
    r"unless the weapon has the (\w+)(?: or (\w+))? (?:item )?quality(?: \(regardless[^)]*\))?",
    "Halve the damage dealt to it before applying soak, unless the weapon has the Blast or Burn quality.",
)
def _unless_a_quality(sentence: Sentence, found: Match[str]) -> None:
    sentence.narrow(unless=("|".join(f"quality {name.title()}" for name in found.groups() if name),))
