"""A feature's row from the options of a `feature` line."""

import re
from collections.abc import Mapping
from typing import get_args

from msgspec import DecodeError, json
from msgspec.structs import replace

from rules.core.names import closest, pick, split_list, valid_name, whole, yes_or_no
from rules.core.refusal import Refusal
from rules.core.words import quote, tokens
from rules.genesys.dice.notation import read_changes, read_symbols
from rules.genesys.features import row_checks, row_words
from rules.genesys.model import stats
from rules.genesys.model.feature_rows import FeatureRow, Limit, Use
from rules.genesys.model.features import skill_tag
from rules.genesys.model.modifier import Effect, Ending, Modifier, Moment
from rules.genesys.model.outcome_rows import Outcome
from rules.genesys.model.setting import STANDARD
from rules.genesys.model.spell_rows import SpellRow
from rules.genesys.model.state import BANDS, CHARACTERISTICS

OPTIONS = {
    "as": "always, or when it is used: action, maneuver, turn, any time, check, against, hit, rolled, their roll. "
    "text: it does nothing.",
    "on": "The checks that it counts for: attack, melee, ranged, social, check, against, or skills.",
    "dice": "+b adds a boost, -k removes a setback, ^g upgrades, <p makes it easier, +a adds an advantage.",
    "damage": "Added to a hit, as in +2; or the base damage of an attack spell.",
    "critical": "Added to the criticals that they inflict, as in +10; or the crit rating of an attack spell.",
    "check": "Hard Leadership, or Charm vs Discipline.",
    "roller": "target, if it is the target who makes the check.",
    "for": "allies or enemies, if the dice go on their next check.",
    "force": "yes, if their Force dice are rolled, with its check or alone.",
    "reroll": "yes, if it rolls a check again.",
    "strain": "Its price, as in 2, or up to 3.",
    "story": "yes, if it takes a story point.",
    "spend": "Its price in symbols, as in 2a or t.",
    "limit": "Once in a round, an encounter or a session.",
    "spell": "For a spell: attack, heal, curse, augment, barrier or dispel if it works as one of those, or else note.",
    "qualities": "Of an attack spell, as in Burn 2, Knockdown.",
    "reach": "Of a spell: engaged, short, medium, long or extreme.",
    "lasts": "yes, if concentrating keeps the spell up.",
    "ranked": "no, if its dice and numbers do not grow with its rank.",
    "rule": "What it does, in a book's words: When this character hits, the target suffers 2 strain. The other fields "
    "correct what is read from that.",
    "row": "The rule as data, which keeping the picks from a text fills in. The other fields correct it.",
}
_TIMINGS = (
    "always",
    "text",
    "action",
    "maneuver",
    "turn",
    "any time",
    "check",
    "against",
    "hit",
    "rolled",
    "their roll",
)
_KINDS_OF_CHECK = ("attack", "melee", "ranged", "social", "magic", "fear", "initiative", *CHARACTERISTICS)
_EASIEST_FIRST = STANDARD.sheet.difficulties


def options_in(written: str) -> dict[str, str]:
    return {token.key: token.text for token in tokens(written) if token.key}


def _skill(text: str) -> str:
    skill = stats.skill_name(text)
    if not stats.standard_stat(skill) and (near := closest(skill, STANDARD.skills, 0.8)):
        raise Refusal(f'There is no skill "{skill}". Did you mean {near}?')
    return valid_name(skill)


def _kind_of_check(text: str) -> str:
    """`melee` is a kind of attack, and `skill Melee` the skill."""
    if text.lower() in _KINDS_OF_CHECK:
        return text.lower()
    skill = _skill(text.removeprefix("skill "))
    if not stats.standard_stat(skill) and (near := closest(skill, (*_KINDS_OF_CHECK, "check", "against"), 0.8)):
        raise Refusal(f'There is no kind of check "{text}". Did you mean {near}?')
    return skill_tag(skill)


def skills_in(on: str) -> list[str]:
    kinds = split_list(re.sub(r"(?i)\bagainst\b", "", on), ",|")
    return [_skill(kind.removeprefix("skill ")) for kind in kinds if kind.lower() not in (*_KINDS_OF_CHECK, "check")]


def _when(on: str) -> tuple[str, ...]:
    kinds = [kind for kind in split_list(on, ",|") if kind.lower() not in ("check", "against")]
    either = "|".join(map(_kind_of_check, kinds))
    return (either,) if either else ()


def _with_check(use: Use, text: str) -> Use:
    if opposed := re.fullmatch(r"(?i)(.+) (?:vs\.?|versus) (.+)", text):
        return replace(use, skill=_skill(opposed[1]), opposed=_skill(opposed[2]), on="anyone")
    level, _, skill = text.partition(" ")
    if not skill or not (level.isdecimal() or level.lower() in _EASIEST_FIRST):
        raise Refusal(f'"{text[:30]}" is not a check. Type Hard Leadership, or Charm vs Discipline.')
    difficulty = whole(level, "the difficulty", 0, 10) if level.isdecimal() else _EASIEST_FIRST.index(level.lower())
    if skill.lower() == "fear":
        return replace(use, skill="Discipline", difficulty=str(difficulty), is_a_fear_check=True)
    return replace(use, skill=_skill(skill), difficulty=str(difficulty))


def _priced(options: Mapping[str, str]) -> Use:
    strain = options.get("strain", "0").lower()
    amount = whole(strain.removeprefix("up to"), "strain", 0, 20)
    spend = [read_symbols(price) for price in re.split(r"\bor\b|,", options.get("spend", "")) if price.strip()]
    if set("".join(spend)) - set("athd"):
        raise Refusal("What is spent is advantage, triumph, threat or despair, as in 2a or t.")
    limits = {limit: limit for limit in get_args(Limit) if limit}
    return Use(
        strain=1 if strain.startswith("up to") else amount,
        up_to=str(amount) if strain.startswith("up to") else "",
        story=yes_or_no(options.get("story", "no"), "story"),
        force=yes_or_no(options.get("force", "no"), "force"),
        symbols=tuple(spend),
        limit=limits[pick(options["limit"], limits, "limit")] if "limit" in options else "",
    )


def _modifiers(options: Mapping[str, str]) -> tuple[Modifier, ...]:
    per = "rank" if yes_or_no(options.get("ranked", "yes"), "ranked") else ""
    found = [Modifier(dice=read_changes(options["dice"]), per=per)] if "dice" in options else []
    moments: tuple[Moment, ...] = ("damage", "critical")
    for at in moments:
        if at in options:
            found.append(Modifier(at=at, amount=whole(options[at], at, -200, 200), per=per))
    return tuple(found)


def _usual_timing(options: Mapping[str, str], price: Use) -> str:
    if "check" in options:
        return "any time" if "roller" in options else "action"
    if price.force:
        return "action"
    if "reroll" in options:
        return "rolled"
    if price.symbols:
        return "their roll" if set(price.symbols[0]) <= set("hd") else "rolled"
    if "for" in options:
        return "any time"
    if price == Use():
        return "always"
    return "check" if options.keys() & {"dice", "damage", "critical"} else "any time"


def _use(options: Mapping[str, str], use: Use, when: tuple[str, ...], modifiers: tuple[Modifier, ...]) -> Use:
    if "check" in options:
        use = _with_check(replace(use, modifiers=modifiers), options["check"])
        if pick(options.get("roller", "self"), ("self", "target"), "roller") == "target":
            if use.opposed:
                raise Refusal("An opposed check is rolled by whoever has the feature.")
            return replace(use, resisted=True, on="anyone", most="all")
        return use
    if yes_or_no(options.get("reroll", "no"), "reroll"):
        return replace(use, at="rolled", when=when, outcomes=(Outcome(on="self", does="rolls again"),))
    if use.at in ("check", "against", "hit", "rolled", "their roll"):
        if use.at in ("rolled", "their roll") and "dice" in options:
            use = replace(use, outcomes=(Outcome(on="self", does="adds symbols"),))
        return replace(use, when=when, modifiers=modifiers)
    if "for" in options:
        is_for_allies = pick(options["for"], ("allies", "enemies"), "side") == "allies"
        use = replace(use, on="allies" if is_for_allies else "enemies", most="all")
    ends: tuple[Ending, ...] = ("attack",) if any(each.at != "pool" for each in modifiers) else ("check",)
    lasting = Effect(modifiers=tuple(replace(each, when=when) for each in modifiers), ends=ends)
    return replace(
        use, outcomes=(Outcome(on="target" if "for" in options else "self", effect=lasting),) if modifiers else ()
    )


def _quality(written: str) -> str:
    name, _, rating = written.rpartition(" ")
    name, rating = (name, rating) if rating.isdecimal() else (written, "")
    return f"{pick(name, STANDARD.qualities, 'quality')} {rating}".strip()


def _spell(options: Mapping[str, str]) -> SpellRow:
    check = _with_check(Use(), options.get("check", ""))
    if check.opposed:
        raise Refusal("A spell's check has a difficulty, as in Hard Arcana.")
    like = pick(
        options["spell"],
        ("note", *(name for name in STANDARD.magic.spells if name not in ("conjure", "utility"))),
        "spell",
    )
    return replace(
        STANDARD.magic.spells.get(like, SpellRow()),
        published=True,
        additions=(),
        skills=(check.skill,),
        base=int(check.difficulty),
        reach=BANDS.index(pick(options.get("reach", "extreme"), BANDS, "range")),
        lasts=yes_or_no(options.get("lasts", "no"), "lasts") or like in ("curse", "augment", "barrier"),
        damage=whole(options.get("damage", "0"), "damage"),
        crit=whole(options.get("critical", "0"), "the crit rating", 0, 20),
        qualities=tuple(map(_quality, split_list(options.get("qualities", "")))),
    )


def read(name: str, text: str) -> FeatureRow:
    # Most starts read no text, and the table of phrases takes a moment to build.
    from rules.genesys.features.prose import reader

    return reader.read(name, text)


def _corrected(row: FeatureRow, options: Mapping[str, str]) -> FeatureRow:
    """The row of a rule, with what the other options say of its first use."""
    price, use = _priced(options), row.uses[0] if row.uses else None
    if (
        use is None
        and options.keys() & {"as", "check", "strain", "story", "spend", "limit"}
        and options.get("as") != "always"
    ):
        if not row.modifiers:
            raise Refusal("Nothing in the rule is used, so it has no time, price or check.")
        first, bare = row.modifiers[0], tuple(replace(each, when=(), against=False) for each in row.modifiers)
        use, row = (
            Use(at="against" if first.against else "check", when=first.when, modifiers=bare),
            replace(row, modifiers=()),
        )
    if use is None:
        return row
    fields = {
        "strain": ("strain", "up_to"),
        "story": ("story",),
        "spend": ("symbols",),
        "limit": ("limit",),
        "force": ("force",),
    }
    use = replace(
        use, **{field: getattr(price, field) for key in fields.keys() & options.keys() for field in fields[key]}
    )
    if "check" in options:
        use = _with_check(replace(use, opposed=""), options["check"])
    if "roller" in options:
        is_resisted = pick(options["roller"], ("self", "target"), "roller") == "target"
        use = replace(use, resisted=is_resisted, on="anyone" if is_resisted and use.on == "self" else use.on)
    if "as" in options and options["as"] != "always":
        use = replace(use, at=pick(options["as"], _TIMINGS[2:], "time to use it"))
    return replace(row, uses=(use, *row.uses[1:]))


def _from_a_rule(row: FeatureRow, options: Mapping[str, str]) -> FeatureRow:
    understood = read(row.name, options["rule"])
    if understood.how == "text":
        raise Refusal(f'No rule could be read from "{options["rule"][:60]}". docs/talents.md has the phrases.')
    return replace(_corrected(understood, options), written=row.written, is_read=False)


def _from_data(written: str) -> FeatureRow:
    try:
        row = json.decode(written, type=FeatureRow)
    except DecodeError as error:
        raise Refusal(f"That is no row: {error}.") from None
    row_checks.require_a_sound_row(row)
    return replace(row, text=row_words.in_words(row))


def row_from(name: str, given: Mapping[str, str]) -> FeatureRow:
    options = {key: given[key].strip() for key in OPTIONS if given.get(key, "").strip()}
    row = FeatureRow(name=name, written=" ".join(f"{key}={quote(text)}" for key, text in options.items()))
    if "spell" in options:
        return replace(row, spell=_spell(options))
    if "row" in options and options.get("as") != "text":
        return replace(_corrected(_from_data(options["row"]), options), name=name, written=row.written)
    says_what_it_does = options.keys() & {"dice", "damage", "critical", "for", "on", "reroll"}
    if "rule" in options and options.get("as") != "text" and not says_what_it_does:
        return _from_a_rule(row, options)
    price, on, modifiers = _priced(options), options.get("on", ""), _modifiers(options)
    timing = pick(options["as"], _TIMINGS, "time to use it") if "as" in options else _usual_timing(options, price)
    is_against = "against" in on.lower()
    when = _when(re.sub(r"(?i)\bagainst\b", "", on)) or (("attack",) if is_against else ())
    if timing == "text":
        return replace(row, written="as=text")
    if timing == "always":
        if price != Use() or "check" in options:
            raise Refusal("What always applies has no price, limit or check. Say when it is used, as in as=action.")
        return replace(row, modifiers=tuple(replace(each, when=when, against=is_against) for each in modifiers))
    use = replace(price, at="against" if is_against and timing == "check" else timing)
    return replace(row, uses=(_use(options, use, when, modifiers),))
