"""The tactics try whatever the subjects offer."""

import dataclasses
from collections import Counter

import pytest

from rules.core.dice import Dice
from rules.core.draft import Command
from rules.core.facts import Harmed
from rules.core.game import Subject
from rules.core.options import Offer, named
from rules.core.verbs import Verbs
from rules.genesys.game import GAME
from rules.genesys.model import tracks
from rules.genesys.turn.economy import use_action
from tests.rules.genesys.test_starships import ships
from tests.rules.genesys.test_tactics import AXE, BOW, begun, best, lines
from tracker.data_folder import StoreLookup
from tracker.forecast.plays import play_out
from tracker.store.fights import Save
from tracker.views.players import projection


def weighed(table):
    plans = GAME.tactics(table.state).suggestions(table.state)
    return [step.label for plan in plans for step in plan.steps]


class Smite(Command, frozen=True):
    who: str
    target: str

    def resolve(self, draft):
        use_action(draft, self.who, "smite")
        tracks.suffer(draft, Harmed(self.target, 9, "wounds"))


def test_a_rule_that_the_tactics_have_never_heard_of_is_used_on_the_right_side(fight):
    def offers(state, who):
        whom = named("target", "Whom", [name for name in state.combatants if name != who.name])
        yield Offer("smite", "smite", "action", lambda picks: Smite(who.name, picks.one("target")), [whom])

    game = dataclasses.replace(GAME, subjects=(*GAME.subjects, Subject(verbs=Verbs(), offers=offers)))
    state = begun(fight, f"add rival Orc {BOW}", "add rival Imp", f"add pc Ann {BOW}").state
    plans = list(game.tactics(state).suggestions(state))
    assert (plans[0].rolled, plans[0].steps[-1].label) == (Smite("Orc", "Ann"), "smite Ann")
    assert Smite("Orc", "Imp") not in [plan.rolled for plan in plans]


def test_an_ability_that_was_read_from_its_text_is_used_after_the_move_that_it_needs(fight):
    text = "Drain: As an action, an engaged target suffers 8 wounds."
    begun(fight, f'add rival Orc abilities="{text}"', f"add pc Ann {AXE}", "range Orc Ann short")
    assert [step.label for step in best(fight).steps] == ["close on Ann", "use Drain on Ann"]
    assert fight.play("auto")["Ann"].wounds == 8


def test_a_painkiller_goes_to_a_friend_and_is_taken_by_someone_who_cannot_act(fight):
    begun(fight, f"add nemesis Orc {BOW} stock='painkiller 1'", f"add nemesis Ogre {AXE}", f"add pc Ann {BOW}")
    assert "painkiller Ogre" in lines(fight.play("range Orc Ogre engaged", "wounds Ogre +9"))
    assert lines(fight.play("wounds Ogre -9", "wounds Orc +9", "condition Orc staggered")) == ["painkiller"]
    assert lines(fight.play("stock Orc painkiller 0")) == []


def test_whoever_is_ensnared_out_of_reach_breaks_free(fight):
    begun(fight, "add pc Ann weapons='Net, Ranged, 1, crit 6, medium, Ensnare 3'", f"add rival Orc {AXE}", first="Ann")
    fight.play("attack Orc =saa", "spend Ensnare", "next", "turn Orc")
    assert lines(fight)[-1].startswith("check Athletics")


def test_a_crew_weighs_its_stations():
    table = ships("genesys").play("edit Bo skills='Mechanics 1, Computers 1, Leadership 1'")
    table.play("wounds Ark +9", "range Ark Wasp short", "attack Wasp with Gun =f", "next", "turn Bo")
    assert {"damage control (hull)", "hack enemy's systems on Wasp", "fire discipline"} <= set(weighed(table))


@pytest.mark.parametrize(
    "hindrance",
    [
        "edit Orc abilities='Ponderous: Cannot spend more than one maneuver moving per turn.'",
        "condition Orc 'difficult terrain'",
    ],
)
def test_whoever_moves_slowly_plans_one_move(fight, hindrance):
    begun(fight, f"add nemesis Orc {AXE}", "add pc Ann").play(hindrance)
    assert [line.split()[:2] for line in lines(fight)] == [["move", "closer"]]
    assert fight.play("auto").json("Orc")["ranges"]["Ann"] == "short"


def test_a_turn_is_planned_anew_once_its_target_has_fallen(fight):
    spit = "Spit: As a maneuver, a target within medium range suffers 9 wounds."
    begun(fight, f'add rival Orc {BOW} abilities="{spit}"', f"add pc Ann wounds=4 {BOW}", "add pc Bo wounds=90")
    assert lines(fight)[-1].startswith("attack Ann")
    assert "attack Bo with Bow" in [step.line for step in fight.play("auto").encounter.steps]


@pytest.fixture
def conjurers(fight, store):
    fight.encounter.lookup = StoreLookup(store, GAME)
    caster = "cunning=4 skills='Primal 4' strain=30"
    return begun(fight, f"add nemesis Orc {caster}", f"add pc Ann soak=9 {caster}", "add pc Bo soak=0 wounds=40")


def test_a_caster_conjures_their_usual_creature_with_what_it_needs(conjurers):
    assert not any("conjure" in label for label in weighed(conjurers))
    conjurers.refuses("conjures Orc 'Bridge captain'", "only a minion or a rival")
    conjurers.play("conjures Orc 'Tower marksman'")
    assert "cast conjure with Medium Summon (Tower marksman)" in weighed(conjurers)
    assert not any("conjure" in label for label in weighed(conjurers.play("conjures Orc none")))


def test_the_last_creature_becomes_the_usual_one_which_is_saved_and_kept_from_the_players(conjurers, store):
    conjurers.play("cast conjure 'Marsh hounds' =f")
    store.keep(Save(store.fights, conjurers.encounter))
    opened = store.fights.read(store.fights.list()[0])
    assert opened.state.combatants["Orc"].conjures.name == "Marsh hounds"
    assert projection(opened).state.combatants["Orc"].conjures is None
    opened.do("force cast conjure 'Marsh hounds' =s")
    assert opened.state.combatants["Marsh hounds"].summoner == "Orc"


def test_plays_in_which_both_sides_conjure_one_creature_do_not_depend_on_each_other(fight, store):
    fight.encounter.lookup = StoreLookup(store, GAME)
    caster = "cunning=5 skills='Primal 5' strain=14 soak=13"
    fight.play(f"add nemesis Orc {caster}", f"add pc Ann {caster}", "add pc Bo wounds=6", "add rival Imp wounds=6")
    state = fight.play("conjures Orc 'Tower marksman'", "conjures Ann 'Tower marksman'", "range Ann Imp extreme").state
    game, shared = GAME.for_plays_of(state), GAME.tactics(state, lasting=True)
    together = [play_out(game, shared, state, Dice(seed)) for seed in range(3)]
    alone = [play_out(game, GAME.tactics(state, lasting=True), state, Dice(seed)) for seed in range(3)]
    assert sum(together, Counter()) == sum(alone, Counter())
    assert "Tower marksman" in shared.sheets.conjured


def test_nothing_is_bought_against_an_ally_whom_a_despair_has_hit_and_two_boosts_at_most_are_passed_on(fight):
    begun(fight, f"add rival Orc {BOW}", "add rival Imp wounds=30", "add pc Ann", "range Imp Ann engaged")
    fight.play("attack Ann =ssaaaaad", "auto")
    assert fight["Imp"].wounds and not fight["Imp"].injuries and fight.state.passed_boosts == ("Orc", "Orc")


def test_an_untrained_check_that_would_likely_fail_is_not_tried():
    table = ships("genesys").play("range Ark Wasp short", "attack Wasp with Gun =f", "next", "turn Bo")
    assert "direct fire" not in weighed(table)


def test_nobody_steps_out_of_a_disabled_starship_and_its_side_has_lost():
    table = ships().play("edit Wasp skill='Piloting (Space)'", "strain Wasp +21", "next", "turn Bo", "next", "turn Rex")
    assert "bail out" not in weighed(table)
    assert play_out(GAME, GAME.tactics(table.state, lasting=True), table.state, Dice(0))["result", "wins"] == 1


def test_guns_that_reach_only_close_range_count():
    table = ships().play("edit Wasp weapons='Laser, Gunnery, 9, crit 3, close'")
    assert not any("Rex has no attack" in each for each in GAME.tactics(table.state).caveats(table.state))


def test_a_vehicle_is_copied_with_its_crew_and_so_makes_a_fight_harder():
    table = ships().play("range Ark Wasp long")
    assert ("twin Wasp",) in [change.lines for change in GAME.changes(table.state)]
    table.refuses("twin Rex", "copied with its crew")
    table.play("twin Wasp")
    assert (table["Wasp 2"].craft.pilot, table["Rex 2"].aboard, table["Wasp 2"].craft.speed) == ("Rex 2", "Wasp 2", 3)
    assert [table.json("Rex 2")["ranges"][name] for name in ("Ark", "Ann")] == ["long", "long"]
    assert table.json("Rex 2")["ranges"].get("Wasp") != "engaged"


@pytest.mark.parametrize("taken", range(12, 21))
def test_no_pilot_disables_their_own_vehicle(taken):
    table = ships(speed=1).play("range Ark Wasp extreme", f"strain Ark +{taken}", "auto")
    assert table["Ark"].strain <= max(taken, 15) and table["Ark"].state == "up"


def test_a_mechanic_weighs_the_system_strain_as_well_as_the_hull():
    table = ships().play("edit Bo skills='Mechanics 3'", "strain Ark +12", "next", "turn Bo")
    assert "damage control (system)" in weighed(table)


def test_whoever_is_fleeing_only_runs(fight):
    begun(fight, f"add pc Ann {BOW}", "add rival Imp", "add rival Orc", "range Ann Imp short", first="Ann")
    fight.play("fear Ann 3 source=Orc =fhh")
    assert weighed(fight) == ["back away from Orc"] * 2


def test_a_creature_appears_as_far_from_everyone_as_its_caster_is(conjurers):
    conjurers.play("range Orc Ann long", "cast conjure 'Marsh hounds' =s")
    assert [conjurers.json("Marsh hounds")["ranges"][name] for name in ("Ann", "Orc")] == ["long", "engaged"]


@pytest.mark.parametrize(("harm", "what"), [("strain Wasp +24", "system"), ("wounds Wasp +35", "hull")])
def test_the_crew_of_a_disabled_starship_try_to_repair_it(harm, what):
    table = ships().play("edit Wasp skill='Piloting (Space)'", harm, "next", "turn Bo", "next", "turn Rex")
    assert lines(table)[-1] == f"repair Wasp {what}"
    assert table.play("auto")["Wasp"].treated == (what == "hull")


def test_a_fight_is_won_once_the_enemys_only_starship_is_disabled():
    table = ships().play("edit Wasp skill='Piloting (Space)'", "wounds Wasp +35", "next", "turn Bo", "next", "turn Rex")
    table.play("repair Wasp hull =f", "next").turn("Rex")
    assert "repaired only once" in best(table).reason
    assert table.play("end").state.outcome == "won"


def test_nobody_concentrates_on_a_spell_whose_bearer_has_fallen(fight):
    begun(fight, 'add nemesis Orc intellect=4 skills="Arcana 3"', f"add pc Ann {BOW}", f"add pc Bo wounds=30 {BOW}")
    fight.play("range Orc Ann short", "cast curse Ann =ss").turn("Orc")
    assert "concentrate" in lines(fight)
    assert "concentrate" not in lines(fight.play("wounds Ann +11"))


def test_the_last_gunner_of_a_round_shoots_rather_than_directs_fire():
    table = ships().play("edit Rex presence=5 skills='Leadership 5'", "range Ark Wasp short", "next", "turn Bo")
    table.play("next", "turn Rex")
    assert next(GAME.tactics(table.state).plans(table.state, table["Rex"])).steps[-1].label.startswith("shoot Ark")


def test_nobody_plans_to_fire_a_pistol_from_inside_a_starship():
    table = ships().play("weapon Bo Pistol damage=60 crit=3 range=extreme", "range Ark Wasp extreme", "next", "turn Bo")
    assert not any("Pistol" in label for label in weighed(table))


def test_the_armed_crew_of_a_closed_truck_with_no_gun_gets_out(fight):
    truck = "add vehicle Truck silhouette=3 speed=2 hull=9 system=9 skill=Driving"
    begun(fight, f"add rival Orc {BOW}", "add pc Ann", truck, "board Orc Truck pilot")
    assert weighed(fight)[0] == "bail out"


def test_a_pilot_who_must_ready_the_gun_and_close_in_gives_up_the_action_for_a_maneuver():
    table = ships("genesys").play("weapon Ark Gun range=short qualities='Prepare 2'", "weapon Ark Dart remove=yes")
    table.play("range Ark Wasp strategic", "auto")
    assert table.state.active != "Ann" and table.json("Ark")["ranges"]["Wasp"] != "strategic"
