"""Sessions, companions, and a party that changes while a fight waits."""

import json

import pytest

from tests.table import Table
from tracker.data_folder import DataFolder
from tracker.games import game_named
from tracker.store.fights import Save
from tracker.views.players import projection
from tracker.views.recap import FORMATS, summary

GAME = game_named("genesys")


def fight_in(store, name, *lines, keep=True):
    fight = Table("genesys", name, campaign="River", lookup=DataFolder(store).lookup(GAME)).play(*lines)
    if keep:
        store.keep(Save(store.fights, fight.encounter))
    return fight


def test_story_points_last_from_fight_to_fight_in_a_session_and_no_longer(store):
    store.parties.begin_session(GAME, "River")
    fight_in(store, "One", "add pc Ann", "add pc Bo", "story players", "story players", "end")
    assert fight_in(store, "Two", "party", "story gm", "end").state.story_points == (1, 2)
    assert fight_in(store, "Three", "party", keep=False).state.story_points == (1, 2)
    store.parties.end_session(GAME, "River")
    assert fight_in(store, "Four", "party").state.story_points == (2, 1)


def test_a_new_session_gives_a_squad_its_power_points_back(store, cli):
    script = "new specops One campaign=N\nadd soldier Fox\npp other by=Fox x\nend"
    cli("run", "-", "--save", stdin=script)
    out = cli("run", "-", "--json", stdin="new specops Two campaign=N\nsession begin\nparty")[1]
    assert json.loads(out)["combatants"]["Fox"]["pp"] == 2


def test_an_ally_and_a_mount_stay_with_the_party_and_bring_no_story_point(store):
    fight_in(
        store,
        "One",
        "add pc Ann",
        "add rival Guide companion=ally",
        "add rival Pony companion=mount",
        "add rival Orc",
        "end",
    )
    two = fight_in(store, "Two", "party", "start")
    assert (list(two.state.combatants), two.state.story_points) == (["Ann", "Guide", "Pony"], (1, 1))
    assert sorted(slot.roller for slot in two.state.slots) == ["Ann", "Guide"]


def test_a_prepared_fight_takes_what_changed_in_the_party_and_keeps_what_the_gm_changed(store):
    fight_in(store, "One", "add pc Ann", "add pc Bo", "end")
    prepared = fight_in(store, "Later", "party", "edit Ann soak=5", "remove Bo", keep=False)
    fight_in(store, "Sooner", "party", "wounds Ann +3", "add pc Cy", "end")
    prepared.play("party only=changes")
    assert (list(prepared.state.combatants), prepared["Ann"].wounds, prepared["Ann"].soak) == (["Ann", "Cy"], 3, 5)
    store.keep(Save(store.fights, prepared.encounter))
    assert store.fights.read(store.fights.find("Later")).state == prepared.state


@pytest.fixture
def told(duel):
    duel.play("attack Baron =ssaaa", "spend crit =47").turn("Baron").play("force attack Kit with Sword =ff")
    return duel.turn("Kit").play("attack Baron =sss damage=40", "wounds Kit +2", "end")


def test_a_recap_leads_with_what_a_player_would_tell(told):
    lead = dict(summary.of_fight(told.encounter))
    assert lead["What happened"] == [
        "The party beat Baron in 2 rounds.",
        "Round 1: Kit hit Baron for 7.",
        "Round 2: Kit hit Baron for 38. Baron went down.",
    ]
    first, second = lead["Turning points"]
    assert first.startswith("Round 1: Kit's Bow hits Baron. Baron: Head Ringer")
    assert second == "Round 2: Kit's Bow hits Baron. Baron is incapacitated."
    assert lead["Carried away"] == ["Kit: 2 wounds."]
    text = FORMATS["md"](told.encounter)
    assert text.index("Carried away") < text.index("## Round 1")


def test_the_players_recap_has_no_enemy_numbers(told):
    assert dict(summary.of_fight(projection(told.encounter)))["What happened"][1] == "Round 1: Kit hit Baron."


@pytest.mark.parametrize("form", ["md", "html"])
def test_a_session_has_a_recap_of_its_own(store, cli, form):
    store.parties.begin_session(GAME, "River")
    fight_in(store, "Ford", "add pc Ann", "add rival Orc", "start", "wounds Orc +11", "end")
    fight_in(store, "Keep", "party", "add rival Imp", "start", "wounds Ann +2", "end")
    text = cli("export", "Ford", "--session", "--format", form)[1]
    places = [
        text.index(part) for part in ("River, session 1", "beat Orc", "fought Imp", "Ann: 2 wounds", "Before the fight")
    ]
    assert places == sorted(places)
