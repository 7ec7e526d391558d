"""The spell builder, the menu that leads to it, and the choice of a creature to conjure."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from rules.core.game import Game
from rules.core.names import listed, possessive
from rules.core.refusal import Refusal
from rules.core.words import quote
from rules.genesys.combat.attack_preview import chances
from rules.genesys.dice.odds import odds_of
from rules.genesys.dice.pools import Part
from rules.genesys.magic import implements, spell_builds, spell_words
from rules.genesys.magic.cast import Cast
from rules.genesys.magic.options import spell_offer
from rules.genesys.magic.repertoire import Known, library_spells, spell_called
from rules.genesys.magic.spell_effects import spells_on
from rules.genesys.magic.summons import CONJURED_KINDS
from rules.genesys.model.spell_rows import Addition, Implement
from rules.genesys.model.state import Combatant
from rules.genesys.turn.checks import prepared
from tracker.store.entries import Entry
from tracker.ui.genesys.dice.roll_strip import DICE_KEYS, RollPrompt, figures
from tracker.ui.genesys.table import Controller
from tracker.ui.kit.form import Field, Form
from tracker.ui.kit.lines import Line, Span, flow, inked, key_hint, paragraph, percent
from tracker.ui.kit.menu import Menu, MenuItem
from tracker.ui.kit.prompt import Ask, Keys, Pointed, cycled
from tracker.ui.pages.editor import options
from tracker.ui.pages.library import Browser
from tracker.ui.shell import Shell


class CreaturePicker(Browser):
    title = "Pick the creature"
    makes_new = False

    def __init__(self, shell: Shell, game: Game, then: Callable[[Entry], object]) -> None:
        super().__init__(shell, game)
        self._then = then

    def kinds(self) -> Sequence[str]:
        return CONJURED_KINDS

    def entries(self) -> list[Entry]:
        return [entry for entry in super().entries() if entry.kind in CONJURED_KINDS]

    def hints(self) -> Keys:
        return [("enter", "pick the creature"), *super().hints()]

    def choose(self, chosen: Entry) -> None:
        self.close()
        self._then(chosen)

    def paste_block(self, text: str) -> None:
        raise Refusal("Only what is in the library can be conjured.")


# Keys that the dice leave free.
_EFFECT_KEYS = "cimquvxzCIMUVXZ"
_PENALTY_KEYS = dict(zip(",.;~", ("hands", "voice", "armor", "distracted"), strict=True))
# A tool or a note; a caster's usual creature; or one of the library.
Subject = str | Combatant | Entry
_SPELL_KEYS = {
    "attack": "a",
    "augment": "g",
    "barrier": "b",
    "conjure": "j",
    "curse": "c",
    "dispel": "d",
    "heal": "h",
    "utility": "u",
}


def _keys_for(additions: Sequence[Addition]) -> dict[str, Addition]:
    """By its first letter where that is free, or else by another of its letters, or else by any key."""
    keys: dict[str, str] = {}
    for letters in (slice(1), slice(None), None):
        for name in (addition.name for addition in additions if addition.name not in keys):
            wanted = name[letters].lower() + name[letters].upper() if letters else _EFFECT_KEYS
            if free := [key for key in wanted if key in _EFFECT_KEYS and key not in keys.values()]:
                keys[name] = free[0]
    return {keys[addition.name]: addition for addition in additions if addition.name in keys}


class SpellPrompt(RollPrompt):
    targets_keys = "N"

    def __init__(
        self, controller: Controller, who: str, name: str, added: Sequence[str] = (), subject: Subject = ""
    ) -> None:
        super().__init__(controller)
        self.who, self.name, self.subject = who, name, subject
        self.row, self.built = spell_called(self.caster, name, controller.state, controller.encounter.lookup)
        self.offer = spell_offer(controller.state, self.caster, Known(name, self.row, self.built))
        self.chosen = [
            each.name for each in self.row.additions if each.name in added and each.does not in spell_builds.AS_NEEDED
        ]
        self.skill, self.mend, self.autofire, self._highlighted = "", "", False, ""
        self.penalties = list[str]()
        self.targets = self._usual_targets()

    @classmethod
    def of(cls, controller: Controller, cast: Cast) -> "SpellPrompt":
        casting = cast.casting
        subject = casting.creature or (casting.subject if casting.spell.on == "nobody" else "")
        prompt = cls(controller, cast.who, cast.called[0], cast.called[1:], subject)
        prompt.targets, prompt.skill, prompt.penalties = list(cast.targets), cast.skill, list(cast.penalties)
        prompt.autofire = cast.autofire
        prompt.fill(cast.extras)
        return prompt

    @property
    def caster(self) -> Combatant:
        return self.controller.state.combatants[self.who]

    def _candidates(self) -> list[str]:
        return self.offer.values_of("target") or [self.who]

    def _usual_targets(self) -> list[str]:
        controller = self.controller
        if self.row.on == "nobody" or (
            self.row.on == "anyone" and self.row.does == "note" and controller.selected == self.who
        ):
            return []
        if controller.marked or controller.selected != self.who:
            return list(controller.chosen)
        return [self.who] if self.row.on == "ally" and self.row.does != "heal" else self._candidates()[:1]

    def takes_card(self, name: str) -> bool:
        return self.row.on != "nobody"

    def point(self, at: Pointed) -> None:
        if isinstance(at, str) and self.row.on != "nobody":
            self.targets = list(dict.fromkeys([*self.targets[:-1], at]))

    def close(self) -> None:
        super().close()
        self.controller.marked = ()
        self.controller.select_actor()

    def head(self) -> Cast:
        picks = {"target": self.targets, "effects": self.chosen, "skill": [self.skill], "penalty": self.penalties}
        picks |= {"what": [self.subject if isinstance(self.subject, str) else ""], "injury": [self.mend]}
        cast = self.offer.made(picks | {"with": ["autofire"] if self.autofire else []})
        assert isinstance(cast, Cast)
        if isinstance(self.subject, str):
            return cast
        creature = self.subject.combatant() if isinstance(self.subject, Entry) else self.subject
        return replace(cast, casting=replace(cast.casting, creature=creature))

    def submit(self) -> None:
        """A spell or a creature of the library is named in a line, so that its step keeps it."""
        state = self.controller.state
        if isinstance(self.subject, Entry):
            self.controller.enter(f"{self.command().line(state)} from={quote(self.subject.source)}")
        elif self.row.name in state.setting.magic.spells or self.row.published:
            super().submit()
        else:
            self.controller.enter(self.command().line(state))

    def _offered(self) -> dict[str, Addition]:
        skills = (
            [self.skill]
            if self.skill
            else spell_builds.skills_for(self.controller.state.setting, self.caster, self.row)
        )
        return _keys_for(spell_builds.left_to_add(self.row, self.built, skills))

    def _explanation(self) -> str:
        addition = next((each for each in self._offered().values() if each.name == self._highlighted), None)
        if addition is None:
            return f"{self.row.text} Tab explains each effect." if self._offered() else self.row.text
        return f"{addition.name}: {spell_words.addition_in_words(self.controller.state, self.caster, addition)}"

    def choice_lines(self, width: int) -> list[Line]:
        if self.row.published:
            return paragraph(self.row.text, width, "italic")
        by_cost: dict[int, list[Line]] = {}
        for key, addition in self._offered().items():
            cost = spell_builds.costs(self.caster, replace(self.row, additions=(addition,)))[0]
            chosen = [Span(key, "key", key), Span(f" ✓{addition.name}", "bold good", key)]
            hint = chosen if addition.name in self.chosen else key_hint(key, addition.name)
            by_cost.setdefault(cost, []).append(inked(hint, "selected") if addition.name == self._highlighted else hint)
        groups = [
            [[Span(f"{cost} harder: " if cost else "free: ", "muted"), *first], *rest]
            for cost, (first, *rest) in sorted(by_cost.items())
        ]
        effects = flow((hint for group in groups for hint in group), width, " ")
        return [*effects, *paragraph(self._explanation(), width, "italic")]

    def preview(self) -> tuple[list[Part], list[Line], Line]:
        cast = replace(self.head(), extras=self.extras())
        state, spell = prepared(self.controller.game, self.controller.state, cast).state, cast.casting.spell
        on = (
            f" on {listed(self.targets, 'and', 3)}"
            if self.targets
            else f" {getattr(self.subject, 'name', self.subject)}".rstrip()
        )
        self.title = f"{self.who}: {self.name}{on} · {cast.skill} · difficulty {spell_builds.level(self.caster, spell)}"
        parts, problems = cast.parts(state), cast.problems(state)
        shown = [("success", percent(float(odds_of(parts).success)))]
        if attack := cast.attack(state):
            shown.append(("damage", f"{chances(state, attack, attack.plan(state)).damage:.1f}"))
        elif spell.does == "heal":
            shown.append(("heals", f"{cast.expected_healing(state):.1f}"))
        elif spell.does == "dispel":
            ends = [name for target in self.targets for name in spells_on(state.combatants[target])]
            shown.append(("ends", listed(ends, "and") or "nothing"))
        if self.mend:
            shown.append(("mends", self.mend))
        return parts, figures(*shown), [Span(f"{problems[0]} ! allows it.", "bad")] if problems else []

    def hints(self) -> Keys:
        keys = [("↑↓", "target"), ("tab", "explain"), ("+", "another target"), ("&", "keep this build")]
        if self.offer.values_of("skill"):
            keys.append(("←→", "skill"))
        if self._mendable():
            keys.append(("W", "what to mend"))
        penalties = self.controller.state.setting.magic.penalties
        keys += [(key, penalties[word][0]) for key, word in _PENALTY_KEYS.items()]
        in_words = partial(spell_words.addition_in_words, self.controller.state, self.caster)
        effects = [(key, f"{each.name}: {in_words(each)}") for key, each in self._offered().items()]
        return [*keys, ("|", "auto-fire"), *DICE_KEYS, *effects]

    def _mendable(self) -> list[str]:
        """Return the injuries and the ailments of the first target that the effects which are chosen could end."""
        mending = [each for each in self.offer.choices if each.name in ("injury", "ailment")]
        values = [value for each in mending if set(each.needs) <= set(self.chosen) for value in each.values]
        return [each.value for each in values if "".join(self.targets[:1]) in each.note.split(", ")]

    def _keep(self, name: str) -> None:
        added = " and ".join(map(quote, [*self.built, *self.head().called[1:]]))
        self.controller.enter(
            f"spell {quote(self.who)} {quote(name)} {quote(self.row.name)}" + (f" with {added}" if added else "")
        )
        self.controller.ask(self)

    def press(self, key: str) -> bool:
        if addition := self._offered().get(key):
            self.take_card()
            self.chosen, self._highlighted = _toggled(self.chosen, addition.name), addition.name
        elif key in ("tab", "shift+tab") and self._offered():
            names = [each.name for each in sorted(self._offered().values(), key=lambda each: each.cost)]
            self._highlighted = cycled(names, self._highlighted, 1 if key == "tab" else -1)
        elif key in _PENALTY_KEYS:
            self.penalties = _toggled(self.penalties, _PENALTY_KEYS[key])
        elif key in ("up", "down", "+") and self.row.on != "nobody":
            kept = self.targets if key == "+" else self.targets[:-1]
            if others := [name for name in self._candidates() if name not in kept]:
                self.targets = [*kept, cycled(others, "".join(self.targets[-1:]), -1 if key == "up" else 1)]
        elif key == "backspace" and len(self.targets) > 1 and not (self.typed.text or self.changes):
            self.targets.pop()
        elif key in ("left", "right"):
            self.skill = cycled(self.offer.values_of("skill") or [""], self.head().skill)
        elif key == "W" and self._mendable():
            self.mend = cycled(self._mendable(), self.mend)
        elif key == "|":
            self.autofire = not self.autofire
        elif key == "&" and not (self.row.published or self.controller.amending):
            self.controller.ask(Ask("Keep this build as", f"It stays on {possessive(self.who)} sheet.", self._keep))
        else:
            return super().press(key)
        return True


def _toggled(names: list[str], name: str) -> list[str]:
    return [each for each in names if each != name] if name in names else [*names, name]


def _pick_a_creature(controller: Controller, then: Callable[[Entry], object]) -> None:
    controller.show(CreaturePicker(controller.shell, controller.game, then))


def _what_to_conjure(controller: Controller, who: Combatant, strip: Callable[[Subject], object]) -> None:
    def keep(creature: Entry) -> None:
        controller.enter(f"conjures {quote(who.name)} {quote(creature.name)} from={quote(creature.source)}")

    tool = Ask("Which tool or weapon?", "", lambda text: strip(text or "a tool"))
    choices = [
        MenuItem("c", "a creature", partial(_pick_a_creature, controller, strip)),
        MenuItem("t", "a tool", partial(controller.ask, tool)),
        MenuItem("u", "name their usual creature", partial(_pick_a_creature, controller, keep), "(no spell)"),
    ]
    if who.conjures:
        choices.insert(0, MenuItem("enter", who.conjures.name, partial(strip, who.conjures)))
    controller.ask(Menu("Conjure", choices))


def open_strip(controller: Controller, who: Combatant, name: str, added: Sequence[str] = ()) -> None:
    def strip(subject: Subject = "") -> None:
        controller.ask(SpellPrompt(controller, who.name, name, added, subject))

    row = spell_called(who, name, controller.state, controller.encounter.lookup)[0]
    if row.does == "conjure":
        _what_to_conjure(controller, who, strip)
    elif row.on == "nobody" and not row.published:
        controller.ask(Ask(f"{possessive(who.name)} {name}", "What it does, for the log.", strip))
    else:
        strip()


def _caster_here(controller: Controller) -> Combatant:
    who = controller.state.combatants[controller.state.active or controller.who]
    if not spell_builds.is_a_caster(controller.state.setting, who):
        raise Refusal(f"{who.name} has no rank in {listed(controller.state.setting.magic.skills)}.")
    return who


def menu(controller: Controller) -> None:
    who, setting = _caster_here(controller), controller.state.setting
    offered = [each.id.removeprefix("cast ") for each in controller.options(who.name) if each.id.startswith("cast ")]
    books = [row for row in library_spells(controller.encounter.lookup) if spell_builds.skills_for(setting, who, row)]
    others = [*(spell.name for spell in who.spells if not spell.off), *offered, *(row.name for row in books)]
    numbered = zip(
        "123456789ABCDEFGH", (name for name in dict.fromkeys(others) if name not in _SPELL_KEYS), strict=False
    )
    keyed = [*numbered, *((_SPELL_KEYS[name], name) for name in dict.fromkeys(others) if name in _SPELL_KEYS)]

    def text_of(name: str) -> str:
        return spell_called(who, name, controller.state, controller.encounter.lookup)[0].text or "Its strip comes next."

    choices = [
        MenuItem(key, name, partial(open_strip, controller, who, name), text=partial(text_of, name))
        for key, name in keyed
    ]
    if who.last_spell and who.last_spell[0] in others:
        name, *added = who.last_spell
        choices.insert(
            0,
            MenuItem(
                "enter",
                f"{name} again",
                partial(open_strip, controller, who, name, added),
                ", ".join(added),
                partial(text_of, name),
            ),
        )
    controller.ask(
        Menu(
            f"{who.name} casts",
            [
                *choices,
                MenuItem(
                    "i",
                    "implement",
                    partial(_implement, controller, who),
                    text="The staff, wand or ring that they cast with.",
                ),
            ],
        )
    )


def _implement(controller: Controller, who: Combatant) -> None:
    held = who.implement or Implement()

    def submit(values: dict[str, str]) -> None:
        name = values.pop("name") or "none"
        given = {key: text for key, text in values.items() if text and (name == held.name or text != before[key])}
        controller.enter(f"implement {quote(who.name)} {quote(name)} {options(given) if name != 'none' else ''}")

    before = {"damage": str(held.damage or ""), "free": ", ".join(held.free)}
    kinds = listed(controller.state.setting.magic.implements)
    fields = [Field("name", "Name", held.name, f"With {kinds} in it, it has that kind's values.", wide=True)]
    fields += [Field(key, key.title(), before[key], hint, key == "free") for key, hint in implements.OPTIONS.items()]
    controller.show(Form(f"{possessive(who.name)} implement", fields, submit), "small")
