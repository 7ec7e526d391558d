"""The options of random fights: each is accepted, costs what it says, and is the same for all who read it."""

import os
from contextlib import suppress
from random import Random

import pytest

from rules import Refusal
from rules.core.dice import Dice
from rules.core.draft import decide, play
from rules.core.facts import Harmed, Rolled
from rules.core.options import Offer
from rules.core.price import Price
from rules.genesys.dice.odds import odds
from rules.genesys.dice.pools import assemble
from rules.genesys.game import GAME
from rules.genesys.model import distances
from rules.genesys.scenes.social import Sway
from rules.genesys.turn import options as turn_options
from rules.genesys.turn.checks import PoolCommand, prepared
from rules.genesys.turn.maneuvers import Guard, Move, Posture, TakeCover
from rules.genesys.vehicles.actions import Repair
from rules.genesys.vehicles.stations import Hack, Jam, Scan, Spoof
from tests.random_fights import opened, random_line
from tests.table import Table
from tests.tracker.phones.hosts import Host
from tracker.games import GAMES
from tracker.phones.calls import Declared

random_fights = pytest.mark.parametrize("seed", range(int(os.environ.get("FIGHTS", 3))))


def moments(game, seed, count=150):
    """A fight that goes on by random lines and by random options, with the options of a few at each step."""
    encounter, random = opened(game, seed), Random(seed)
    for _ in range(count):
        with suppress(Refusal):
            encounter.do(random_line(encounter, random))
        names = list(encounter.state.combatants)
        some = {encounter.state.active, *random.sample(names, min(3, len(names)))} - {None}
        options = [option for name in sorted(some) for option in encounter.options(name)]
        yield encounter, options, random
        if options and random.random() < 0.5:
            encounter.do(random.choice(options).line)


def with_any_choices(option, random):
    for at in range(len(option.offer.choices)):
        if option.offer.choices[at].takes == "tile":
            choice = option.offer.choices[at]
            choice = choice._replace(values=option.allowed(choice._replace(values=random.choices(choice.values, k=3))))
        else:
            choice = option.offer.choices[at]._replace(values=option.allowed(option.offer.choices[at]))
        if choice.values and (not choice.is_optional or random.random() < 0.5):
            option = option.choose(choice.name, random.choice(choice.values).value)
    return option


@random_fights
@pytest.mark.parametrize("game", GAMES)
def test_an_option_that_is_not_blocked_is_accepted_with_any_of_its_choices_and_its_line_is_its_command(game, seed):
    kinds = set()
    for encounter, options, random in moments(game, seed):
        for option in random.sample(options, min(4, len(options))):
            option, state = with_any_choices(option, random), encounter.state
            by_line = decide(encounter.game, state, encounter.parse(option.line), Dice(seed))
            assert by_line == decide(encounter.game, state, option.command, Dice(seed)), option.line
            kinds.add(type(option.command))
    assert len(kinds) >= 6


@random_fights
@pytest.mark.parametrize("game", GAMES)
def test_its_price_is_what_is_paid_whatever_the_dice(game, seed):
    priced = 0
    for encounter, options, random in moments(game, seed):
        for option in random.sample(options, min(4, len(options))):
            before, price = encounter.state, option.price
            draft = play(encounter.game, before, encounter.parse(option.line), Dice(random.randrange(99)))
            assert draft.price == price, option.line
            priced += price != Price()
            if draft.state.active != before.active:
                continue
            assert price.actions == (draft.state.turn.action != before.turn.action), option.line
            if game == "specops":
                assert price.pp == sum(who.pp - draft[name].pp for name, who in before.combatants.items())
                continue
            assert price.maneuvers == draft.state.turn.maneuvers - before.turn.maneuvers, option.line
            paid = [fact for fact in draft.facts if isinstance(fact, Harmed) and fact.how == "paid"]
            if option.offer.group != "spend":
                assert price.strain + price.system_strain >= sum(fact.amount for fact in paid), option.line
    assert priced > 20


@random_fights
def test_the_terminal_the_tactics_and_a_phone_have_the_pool_that_is_rolled(seed):
    compared = 0
    for encounter, options, random in moments("genesys", seed, 250):
        state = encounter.state
        rolled = [each for each in options if each.id.startswith(("attack", "cast")) and not each.offer.gm_only]
        if (
            not (rolled and state.active)
            or state.combatants[state.active].side != "pc"
            or state.combatants[state.active].hidden
        ):
            continue
        host = Host(encounter)
        if state.active not in host.phone().screen["free"]:
            continue
        phone = host.phone(state.active)
        for listed in [each for each in phone.me["options"] if each["key"].startswith(("attack", "cast"))][:2]:
            picks = {c["name"]: random.choice(c["values"])["value"] for c in listed["choices"] if c["takes"] == "one"}
            if phone.ask(listed["key"], "table", **picks) or not phone.me["waiting"]:
                continue
            line = host.room.line[0].waiting.line
            with suppress(Refusal):
                host.allow()
                command = encounter.parse(line)
                assert isinstance(command, PoolCommand)
                ready = prepared(encounter.game, state, command).state
                on_the_strip = assemble(command.parts(ready))
                fact = next(f for f in play(encounter.game, state, command, Dice(0)).facts if isinstance(f, Rolled))
                assert phone.me["rolling"]["pool"]["dice"] == on_the_strip[0] == fact.pool, line
                chance = encounter.game.tactics(ready).chance(ready, command)
                # A despair may send a shot that succeeds into an ally.
                assert chance == pytest.approx(float(odds(*on_the_strip).success), abs=0.2 * ("r" in fact.pool) + 1e-9)
                compared += 1
            phone.send(type="withdraw")
    assert compared


@random_fights
@pytest.mark.parametrize("game", GAMES)
def test_no_blocked_option_tells_players_of_script_words(game, seed):
    blocked = 0
    for encounter, _, _ in moments(game, seed, 80):
        for option in encounter.game.options(encounter.state, encounter.state.active) if encounter.state.active else ():
            if option.blocked:
                blocked += 1
                assert not {"`", "="} & set(option.blocked.for_players), option.id
    assert blocked


def labels(fight, who):
    return {option.label: option for option in fight.encounter.options(who)}


def test_taking_a_slot_is_an_option_and_a_second_maneuver_has_its_price(fight):
    fight.play("add pc Kit", "add rival Orc", "init Kit =9s", "start")
    assert [(option.label, option.line) for option in fight.encounter.options("kit")] == [
        ("take the slot", "turn Kit"),
        ("make a check", "check Alchemy 0 by=Kit"),
    ]
    assert fight.encounter.options("Orc") == []
    fight.play("turn Kit", "aim")
    assert labels(fight, "Kit")["guard"].price_in_words() == "2 strain"
    fight.play("guard")
    assert "aim" not in labels(fight, "Kit")


def test_a_maneuver_that_a_talent_makes_free_says_so(fight):
    fight.play('add pc Kit talents="Jump Up"', "add rival Orc", "init Kit =9s", "start", "turn Kit", "prone")
    assert labels(fight, "Kit")["stand"].price_in_words() == "free"


def crewed(silhouette):
    fight = Table("genesys").play("add pc Kit", 'add pc Bo weapons="Knife, +1, crit 3"', "add rival Orc")
    fight.play(f'add vehicle Barge side=pc silhouette={silhouette} speed=3 weapons="Gun, 5, crit 3, short"')
    return fight.play("board Kit Barge pilot", "board Bo Barge", "range Barge Orc long", "init Kit =9s", "init Bo =8s")


def test_a_passenger_is_offered_no_move():
    fight = crewed(3).play("start", "turn Bo")
    assert not [option.line for option in fight.encounter.options("Bo") if option.line.startswith("move")]


def test_the_tactics_plan_one_maneuver_for_a_ship_that_has_one():
    encounter = crewed(5).play("start", "turn Kit").encounter
    plan = next(encounter.game.tactics(encounter.state).suggestions(encounter.state))
    assert [step.label for step in plan.steps] == ["accelerate"]


def test_a_new_maneuver_reaches_a_phone_with_nothing_but_its_offer(fight, monkeypatch):
    def with_one_more(state, who):
        yield from usual(state, who)
        yield Offer("hunker", "hunker down", "maneuver", Guard(who=who.name))

    usual = turn_options._maneuvers
    monkeypatch.setattr(turn_options, "_maneuvers", with_one_more)
    fight.play("add pc Kit", "add rival Orc", "init Kit =9s", "start", "turn Kit")
    assert "hunker" in [option.id for option in GAME.options(fight.encounter.state, "Kit")]
    assert "Hunker down" in [option["label"] for option in Host(fight.encounter).phone("Kit").me["options"]]


@random_fights
@pytest.mark.parametrize("game", GAMES)
def test_every_option_of_a_pc_is_on_their_phone_with_every_choice(game, seed):
    """With nobody hidden. Only threat and despair, and what is rolled in secret, are left to the GM."""
    found = set()
    for encounter, _, _ in moments(game, seed, 100):
        if getattr(encounter.state.house, "fog", False):
            encounter.do("house fog=false")
        state, host = encounter.state, Host(encounter)
        if not state.round or any(who.hidden or who.alias for who in state.combatants.values()):
            continue
        if any(getattr(roll, "secret", False) for roll in state.rolls):
            continue
        for name in host.phone().screen["free"][:3]:
            host.attack = Declared(state.active or name, name)
            listed = {each["key"]: each for each in host.phone(name).me["options"]}
            for option in encounter.options(name):
                assert not option.offer.gm_only or option.id.startswith(("spend", "apply")), option.id
                if not option.offer.gm_only:
                    wanted = {c.name for c in option.offer.choices if c.asked and not c.is_optional}
                    assert option.id in listed, (name, option.line)
                    assert wanted <= {each["name"] for each in listed[option.id]["choices"]}, option.line
                    found.add(option.id.split()[0])
    assert found


def test_neither_an_unknown_skill_nor_a_roll_with_no_target_keeps_options_from_being_listed(duel):
    sweep = (
        "Sweep: May spend [advantage] from a Brawl check to hit an additional engaged opponent that is no more "
        "difficult to hit than the original target, dealing base damage +1 per [success]."
    )
    duel.play(f"edit Kit abilities='{sweep}' weapons='Zorker, Zorking, 5, crit 3, long'")
    assert "aim" in [option.label for option in duel.encounter.options("Kit")]
    duel.play("check Brawl 1 =saa")
    assert "aim" in [option.label for option in duel.encounter.options("Kit")]


def is_someones_own_deed(command, state):
    """A maneuver or an action of whoever's turn it is. The rest of what a script can say is the GM's bookkeeping."""
    return getattr(command, "who", None) == state.active and state.combatants[state.active].fighting


def is_an_enemys_vehicle(other, who):
    return other.traits.is_vehicle and other.present and other.side != who.side


def is_pointless(command, state):
    """The rules allow these, and no option suggests them: the GM points at the card, or types the line."""
    who = state.combatants[command.who]
    if patient := state.combatants.get(getattr(command, "patient", "")):
        is_hurt = patient.wounds if hasattr(patient, "wounds") else patient.life < patient.most_life
        return not is_hurt or patient.side != who.side
    if other := state.combatants.get(getattr(command, "target", "") or getattr(command, "listener", "")):
        is_unseen = getattr(state.house, "fog", False) or (isinstance(command, Sway) and not other.is_a_person)
        return other.side == who.side or not other.in_the_open or is_unseen
    if isinstance(command, Move):
        return not state.combatants[command.other].in_the_open
    if isinstance(command, Repair):
        vehicle = state.combatants[command.name]
        return not (vehicle.wounds or vehicle.strain) or vehicle.side != who.side or distances.band(who, vehicle)
    if isinstance(command, Hack | Jam | Scan):
        return not all(is_an_enemys_vehicle(state.combatants[name], who) for name in command.targets)
    if getattr(who, "aboard", ""):
        return isinstance(command, Posture | TakeCover | Spoof)
    return getattr(state, "map", ()) and not who.at


@random_fights
@pytest.mark.parametrize("game", GAMES)
def test_whatever_the_rules_let_someone_do_in_their_turn_is_among_their_options(game, seed):
    compared = set()
    for encounter, _, random in moments(game, seed, 250):
        state = encounter.state
        for line in [random_line(encounter, random) for _ in range(8)] if state.active else ():
            with suppress(Refusal):
                command = encounter.parse(line)
                price = play(encounter.game, state, command, Dice(0)).price
                if is_someones_own_deed(command, state) and price != Price() and not is_pointless(command, state):
                    options = encounter.game.options(state, state.active)
                    assert type(command) in {type(option.command) for option in options}, line
                    compared.add(type(command))
    assert len(compared) >= 2
