"""Conditions, healing, weapons and the other small menus."""

from functools import partial

from rules.core.items import Item
from rules.core.names import listed, possessive, whole
from rules.core.stock import singular
from rules.core.words import quote
from rules.genesys.combat import injuries, recovery
from rules.genesys.features.gear import PutOn, TakeOff
from rules.genesys.force.points import owing_destiny
from rules.genesys.model import items, totals
from rules.genesys.model.state import BANDS, Armor, Combatant, Injury, Weapon
from rules.genesys.model.stock import stock_of
from rules.genesys.sheets import notation
from rules.genesys.sheets.equipment import GEAR
from rules.genesys.sheets.weapon_lines import WEAPON_OPTIONS
from rules.genesys.turn.conditions import Clear, Inflict
from rules.genesys.turn.initiative import Initiative
from rules.genesys.turn.story import SpendStoryPoint
from rules.genesys.turn.verbs import ENDINGS, SCOPES
from tracker.ui.board import roster
from tracker.ui.board.questions import AskAboutChosen, clearing, command_item, item_for_chosen, pick_who
from tracker.ui.genesys import spend_menu
from tracker.ui.genesys.dice.results import D100
from tracker.ui.genesys.dice.roll_strip import PlainCheck, Treatment
from tracker.ui.genesys.force import roll_destiny
from tracker.ui.genesys.sheets import belongings
from tracker.ui.genesys.table import Controller
from tracker.ui.genesys.vehicles import vehicle_menus
from tracker.ui.kit.form import Field, Form
from tracker.ui.kit.menu import Menu, MenuItem, Offers
from tracker.ui.kit.prompt import Ask
from tracker.ui.pages.editor import options
from tracker.ui.pages.items import ItemPicker

RECOVERY = "A simple check of Cool or Discipline. Each success recovers 1 strain."
_CONDITION_KEYS = {"p": "prone", "s": "staggered", "i": "immobilized", "d": "disoriented", "g": "guarded", "c": "cover"}
_CONDITION_KEYS |= {"t": "difficult terrain", "f": "flying"}


def _who(controller: Controller, name: str = "") -> Combatant:
    return controller.state.combatants[name or controller.who]


def critical_prompt(controller: Controller, who: Combatant, typed: str = "") -> D100:
    owed = [("+", modifier, "from the blow") for modifier in who.owed[:1] if modifier]
    prompt = D100(
        controller, who.name, owed + injuries.modifiers_of(controller.state, who), lambda _: injuries.Critical(who.name)
    )
    prompt.typed = typed
    return prompt


def critical(controller: Controller) -> None:
    """A limb that was put off comes first, then a roll that is owed, then one that can be bought, then a new one."""
    if maimed := injuries.waiting_for_a_limb(controller.state):
        controller.ask(limb_menu(controller, maimed))
        return
    owed = [c for c in controller.state.combatants.values() if c.owed]
    if not owed and spend_menu.buy_a_critical(controller):
        return
    who = _who(controller) if _who(controller).owed or not owed else owed[0]
    if who.traits.is_group:
        controller.do(injuries.Critical(who.name))
    else:
        controller.ask(critical_prompt(controller, who))


def limb_menu(controller: Controller, who: Combatant) -> Menu:
    keyed = zip("JKLMNOQWX", injuries.limbs_of(controller.state.setting, who), strict=False)
    limbs = [command_item(controller, key, limb, injuries.PickLimb(who.name, limb)) for key, limb in keyed]
    menu = Offers(f"Which of {possessive(who.name)} {'weapons' if who.traits.is_vehicle else 'limbs'}?", limbs)
    menu.topics = (f"d100 {who.name}",)
    return menu


def _own_condition(controller: Controller) -> None:
    def submit(values: dict[str, str]) -> None:
        name = quote(values.pop("name"))
        controller.enter_for_chosen(
            "condition", f"{name} {options({key: text for key, text in values.items() if text})}"
        )

    fields = [
        Field(
            "name",
            "Name",
            hint=f"Your own, which the player sees, or one of: {', '.join(controller.state.setting.conditions)}.",
            wide=True,
        ),
        Field("dice", "Dice", hint="+k adds a setback, -b removes a boost, ^p upgrades the difficulty."),
        Field("on", "On", "check", choices=SCOPES),
        Field("does", "Does", hint="Anything else, as in: +2 defense, +1 Brawn, deals +2 damage.", wide=True),
        Field("turns", "Turns", hint="How many of their turns it lasts."),
        Field("until", "Or until", choices=("", *ENDINGS), hint="←→ their next " + listed(ENDINGS)),
    ]
    form = Form(f"A condition on {listed(controller.chosen, 'and')}", fields, submit)
    controller.show(form)


def _rated_condition(controller: Controller, name: str, rating: str) -> None:
    if name == "concealed":
        controller.enter_for_chosen("conceal", rating)
    else:
        controller.enter_for_chosen("condition", quote(f"{name} {whole(rating, 'the rating', 1, 20)}"))


def conditions(controller: Controller) -> None:
    bearers: dict[str, list[str]] = {}
    for name in controller.chosen:
        for effect in _who(controller, name).effects:
            if not effect.injury:
                bearers.setdefault(effect.condition or effect.name, []).append(name)
    known = controller.state.setting.conditions
    choices = [
        item_for_chosen(controller, key, name, Inflict(controller.chosen, known[name]))
        for key, name in _CONDITION_KEYS.items()
    ]
    for key, name, question in (("h", "concealed", "From 1 to 3."), ("e", "encumbered", "By how much?")):
        text = f"{known[name].text}."
        ask = Ask(name.capitalize(), f"{question} {text}", partial(_rated_condition, controller, name))
        choices.append(MenuItem(key, name, partial(controller.ask, ask), text=text))
    text = "Any other condition, with its dice and how long it lasts."
    choices.append(MenuItem("o", "timed, or your own", partial(_own_condition, controller), text=text))
    choices += clearing(controller, bearers, Clear)
    controller.ask(Menu(f"Conditions: {listed(controller.chosen, 'and')}", choices))


def _treat(controller: Controller, title: str, injury: Injury | None = None) -> None:
    patient = controller.who

    def by(name: str) -> None:
        controller.ask(
            Treatment(controller, f"{name}: {title}", recovery.Medicine(who=name, patient=patient, injury=injury))
        )

    medics = recovery.medics(controller.state, _who(controller))
    if medics[:1] == [controller.state.active] and controller.state.active != controller.who:
        medics = medics[:1]
    pick_who(controller, "Who makes the Medicine check?", medics, by, default="".join(medics[:1]))


def _heal_injury(controller: Controller, who: Combatant, number: int) -> None:
    name, decree = who.injuries[number - 1].name, recovery.Heal(who.name, who.injuries[number - 1])
    by_check = MenuItem(
        "m",
        "by a Medicine check",
        partial(_treat, controller, f"heal {name}", who.injuries[number - 1]),
        text="As hard as the injury is severe. It is tried once a week.",
    )
    controller.ask(
        Menu(f"Heal {possessive(who.name)} {name}", [by_check, command_item(controller, "d", "by decree", decree)])
    )


def recover(controller: Controller, name: str) -> None:
    controller.ask(PlainCheck(controller, f"{name} recovers strain", recovery.Recover(who=name)))


def _dose(controller: Controller, patient: Combatant) -> MenuItem:
    """From whoever's turn it is. Between turns it is their own, unless only someone else of their side has one."""
    state = controller.state

    def given_by(giver: Combatant) -> recovery.Painkiller:
        return recovery.Painkiller(who=giver.name, patient=patient.name, is_a_patch=recovery.is_mended(state, patient))

    def left(giver: Combatant) -> int | None:
        return stock_of(giver).get(given_by(giver).item(state))

    giver = state.combatants[state.active] if state.active else patient
    if not state.active and left(giver) == 0:
        giver = next((each for each in state.combatants.values() if each.side == patient.side and left(each)), giver)
    dose, note = given_by(giver), f"{patient.painkillers} so far today"
    note += "" if left(giver) is None else f"; {giver.name} has {left(giver)}"
    return command_item(controller, "p", singular(dose.item(state)), dose, note)


def healing(controller: Controller) -> None:
    who = _who(controller)
    if who.traits.is_vehicle:
        vehicle_menus.repairs(controller, who)
        return
    choices = [
        _dose(controller, who),
        MenuItem(
            "m",
            "Mechanics" if recovery.is_mended(controller.state, who) else "Medicine",
            partial(_treat, controller, f"treat {who.name}"),
            text="Once in an encounter: each success heals a wound, and each advantage a strain.",
        ),
        MenuItem("r", "recover strain", partial(recover, controller, who.name), "after the fight", RECOVERY),
        *(
            MenuItem(
                str(n),
                f"heal {injury.name}",
                partial(_heal_injury, controller, who, n),
                text=f"{injury.name}: {injury.text}.",
            )
            for n, injury in enumerate(who.injuries[:9], 1)
        ),
    ]
    controller.ask(Menu(f"Heal {who.name}", choices))


def story(controller: Controller) -> None:
    title = f"{controller.state.house.story_point.capitalize()}s"
    both = Ask(title, "The players' and the GM's, as in 3 1.", lambda text: controller.enter(f"story {text}"))
    spend = [
        command_item(controller, "p", "the players spend one", SpendStoryPoint("pc")),
        command_item(controller, "g", "the GM spends one", SpendStoryPoint("npc")),
    ]
    if owing_destiny(controller.state):
        spend.append(
            MenuItem(
                "d",
                "roll destiny",
                partial(roll_destiny, controller),
                text="Each player rolls a Force die for the pool.",
            )
        )
    controller.ask(
        Menu(title, [*spend, MenuItem("s", "set both", partial(controller.ask, both), text="Type what each side has.")])
    )


def _weapon_form(controller: Controller, who: str, weapon: Weapon | None) -> None:
    def submit(values: dict[str, str]) -> None:
        name = weapon.name if weapon else values.pop("name")
        line = f"weapon {quote(who)} {quote(name)} "
        kept = {key: text for key, text in values.items() if text or key == "qualities"}
        controller.enter(line + ("remove=yes" if kept.pop("keep", "") == "remove" else options(kept)))

    shown = weapon or Weapon(name="", range="")
    fields = [
        *([Field("name", "Name")] if weapon is None else []),
        Field(
            "skill",
            "Skill",
            shown.skill,
            choices=("Melee", "Ranged", "Brawl", "Gunnery", "Ranged (Light)", "Ranged (Heavy)"),
        ),
        Field("damage", "Damage", notation.write_damage(shown), "7, or +2 to add Brawn."),
        Field("crit", "Crit", "" if shown.crit is None else str(shown.crit or "-")),
        Field("range", "Range", shown.range, choices=BANDS),
        Field("hands", "Hands", "1" if shown.one_handed else "2" if shown.two_handed else "", WEAPON_OPTIONS["hands"]),
        *([Field("keep", "Keep it", "keep", choices=("keep", "remove"))] if weapon is not None else []),
        Field("qualities", "Qualities", notation.write_qualities(shown.qualities), "Pierce 1, Vicious 2", wide=True),
    ]
    controller.show(Form(f"{possessive(who)} {shown.name or 'new weapon'}", fields, submit))


def _equip(controller: Controller, who: Combatant) -> None:
    def equip(item: Item) -> None:
        controller.enter(f"equip {quote(who.name)} {quote(item.name)} from={quote(item.source)}")

    controller.show(ItemPicker(controller.shell, controller.game, f"Equip {who.name}", GEAR, equip))


def _armor_choice(controller: Controller, who: Combatant, key: str, armor: Armor) -> MenuItem:
    label, command = ("take off", TakeOff) if armor.worn else ("put on", PutOn)
    return command_item(controller, key, f"{label} {armor.name}", command(who.name, armor))


def weapons(controller: Controller) -> None:
    who = _who(controller)
    name = quote(who.name)

    def asked(title: str, hint: str, verb: str) -> None:
        controller.ask(Ask(title, hint, lambda text: controller.enter(f"{verb} {name} {text}")))

    hint = f"Such as {listed(items.carried_by(who), most=4) or 'Armor'}. One step worse; or end with damage=undamaged."
    choices = [
        *(
            MenuItem(
                str(n),
                weapon.name,
                partial(_weapon_form, controller, who.name, weapon),
                text="Correct this weapon, or remove it.",
            )
            for n, weapon in enumerate(totals.weapons_of(who)[:9], 1)
        ),
        MenuItem(
            "e",
            "equip from the library",
            partial(_equip, controller, who),
            text="A weapon, armor or gear from your books.",
        ),
        *(_armor_choice(controller, who, key, armor) for key, armor in zip("aAB", who.armor, strict=False)),
        MenuItem("n", "new weapon", partial(_weapon_form, controller, who.name, None), text="Type its numbers."),
        MenuItem(
            "t",
            "attachments",
            partial(belongings.attachments, controller, who),
            text="Fit one to a weapon or to armor, or take one off.",
        ),
        MenuItem("k", "stock", partial(roster.stock_menu, controller), text=roster.STOCK_HELP),
        *(
            [MenuItem("l", "learn a talent", partial(belongings.learn, controller, who), text=belongings.LEARNING)]
            if who.in_the_party
            else []
        ),
        MenuItem(
            "d",
            "damage an item",
            partial(asked, f"Which item of {who.name}?", hint, "item"),
            text="It becomes one step worse.",
        ),
        *(
            [
                MenuItem(
                    "s",
                    "split the group",
                    partial(asked, f"Split {who.name}", "How many leave?", "split"),
                    text="Some of them become a group of their own.",
                )
            ]
            if who.traits.is_group
            else []
        ),
        *(
            [command_item(controller, "s", "a second slot", Initiative(who.name, second=True))]
            if who.traits.second_slot
            else []
        ),
    ]
    controller.ask(Menu(f"{who.name}: weapons and gear", choices))


_HINTS = {"wounds": "3 adds three, with no soak; -3 heals three.", "strain": "2 adds two; -2 heals two."}


def damage(controller: Controller) -> AskAboutChosen:
    return AskAboutChosen(
        controller, "Damage to", "Soak is taken off. Add the word strain for strain damage.", "damage"
    )


def adjust(controller: Controller, track: str) -> AskAboutChosen:
    return AskAboutChosen(controller, f"{track.title()} of", _HINTS[track], track, signed=True)
