"""What magic brings to the game."""

from rules.core.game import Json, Page, Subject
from rules.core.items import ItemKind
from rules.core.names import listed
from rules.genesys.combat import subject
from rules.genesys.magic import books, implements, options, spell_builds, spell_effects, summons, verbs
from rules.genesys.model.setting import STANDARD
from rules.genesys.model.spell_rows import SpellRow
from rules.genesys.model.state import BANDS, Combatant, Draft, State


def _spell_page(spell: SpellRow) -> Page:
    who = listed(spell.skills) or "Any magic skill"
    lasts = " It lasts to the end of the caster's next turn, and concentrating keeps it up." if spell.lasts else ""
    reach = "" if spell.name == "utility" else f", {BANDS[spell.reach]} range"
    additions = [
        (f"{each.name} +{each.cost}", f"{each.skill} only. {each.text}" if each.skill else each.text)
        for each in spell.additions
    ]
    return Page(
        f"Spell: {spell.name}",
        ((spell.name, f"{who}; difficulty {spell.base}{reach}. {spell.text}{lasts}"), *additions),
    )


def _pages(state: State) -> list[Page]:
    setting, magic = state.setting, state.setting.magic
    casting = (
        ("a spell", f"An action, for {magic.strain} strain, of difficulty {magic.most_difficult} at most."),
        ("K", f"The caster's rank in {state.house.magic_knowledge or 'their best Knowledge'}."),
        *((word, verbs.verb.by_word[word].help) for word in ("concentrate", "counterspell")),
        *((label, f"{dice} on the spell.") for label, dice in magic.penalties.values()),
    )
    return [
        Page("Magic", casting),
        *map(_spell_page, magic.spells.values()),
        Page("Advantage on a spell", subject.spends(setting, False, "spell")),
        Page("Threat on a spell", subject.spends(setting, True, "spell")),
        Page(
            "Implements", tuple((name, f"+{row.damage} damage. {row.text}") for name, row in magic.implements.items())
        ),
    ]


def _describe(state: State, who: Combatant) -> Json:
    return {} if who.veiled else {"spells": [spell.name for spell in who.spells]}


def _leaves(draft: Draft, who: str) -> None:
    draft.set(delayed=tuple(roll for roll in draft.state.delayed if who not in (roll.who, *roll.targets)))


def _fight_ends(draft: Draft, _: str) -> None:
    draft.set(delayed=())


def _has_magic(state: State) -> bool:
    return bool(state.delayed) or any(
        who.summoner or spell_builds.is_a_caster(state.setting, who) for who in state.combatants.values()
    )


SUBJECT = Subject(
    verbs=verbs.verb,
    offers=options.offers,
    on={
        "rolled again": spell_effects.work,
        "turn starts": summons.follow,
        "round begins": spell_effects.work_what_waited,
        "step ends": summons.send_back,
        "leaves": _leaves,
        "fight ends": _fight_ends,
    },
    only_if={"turn starts": _has_magic, "round begins": _has_magic, "step ends": _has_magic},
    pages=_pages,
    describe=_describe,
    items={
        "spell": ItemKind(books.OPTIONS, books.spell_from),
        "implement": ItemKind(
            implements.OPTIONS, lambda item: implements.implement_from(STANDARD, item.name, item.options)
        ),
    },
)
