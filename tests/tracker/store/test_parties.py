import subprocess
import sys

import pytest

from rules.genesys.model import distances
from tests.table import Table
from tracker.data_folder import StoreLookup
from tracker.fight import branches
from tracker.store import Store
from tracker.store.fights import Save


def new(store, game="genesys", campaign="River"):
    fight = Table(game, campaign=campaign)
    fight.encounter.lookup = StoreLookup(store, fight.encounter.game)
    return fight


def party(store, campaign="River"):
    return {c.name: c.wounds for c in Store(store.folder).parties.members(new(store).encounter.game, campaign)}


@pytest.fixture
def ended(store):
    fight = new(store).play("add pc Ann", "add rival Thug", "start", "wounds Ann +4", "strain Ann +2", "crit Ann =86")
    fight.play("condition Ann prone", "end")
    with Save(store.fights, fight.encounter) as save:

        def keep():
            store.parties.carry(save.write(), fight.state)

        keep()
        fight.keep = keep
        yield fight


def test_wounds_strain_and_injuries_carry_into_the_next_fight(ended, store):
    following = new(store).play("party")
    assert (list(following.state.combatants), following["Ann"].wounds, following["Ann"].strain) == (["Ann"], 4, 2)
    assert (following.conditions("Ann"), following.pool("check Cool 0 by=Ann")) == ([], "ggp")
    assert (following.play("rest")["Ann"].wounds, following["Ann"].strain) == (3, 0)


def test_a_squad_keeps_life_and_pp_and_has_full_magazines(store):
    lines = (
        "add soldier Fox",
        "add soldier Guard side=enemy",
        "start",
        "turn Fox",
        "attack Guard =0",
        "pp star",
        "life Fox -1",
        "end",
    )
    store.keep(Save(store.fights, new(store, "specops").play(*lines).encounter))
    following = new(store, "specops").play("party")
    assert (following["Fox"].life, following["Fox"].pp, following["Fox"].ammo("primary")) == (3, 1, 4)
    assert following.play("rest")["Fox"].pp == 2


def test_campaigns_live_side_by_side(ended, store):
    store.keep(Save(store.fights, new(store, campaign="Stars").play("add pc Ann", "end").encounter))
    assert (party(store), party(store, "stars")) == ({"Ann": 4}, {"Ann": 0})


def test_healing_after_the_end_counts_and_an_undone_end_does_not(ended, store):
    ended.play("wounds Ann -1").keep()
    assert party(store) == {"Ann": 3}
    ended.encounter.undo()
    ended.encounter.undo()
    ended.keep()
    assert party(store) == {}


def test_an_old_fight_never_overwrites_what_a_later_one_did(ended, store):
    store.keep(Save(store.fights, new(store).play("party", "wounds Ann +3", "end").encounter))
    ended.play("note an afterthought").keep()
    assert party(store) == {"Ann": 7}


def test_forks_and_rematches_leave_the_party_alone_unless_asked(ended, store):
    fork, rematch = branches.fork(ended.encounter, 4), branches.rematch(ended.encounter)
    for encounter in (fork, rematch):
        encounter.do("end")
    store.keep(Save(store.fights, fork))
    assert party(store) == {"Ann": 4}
    second = branches.fork(new(store).play("party", "wounds Ann +1", "end").encounter, 4)
    second.carries = True
    store.keep(Save(store.fights, second))
    assert party(store) == {"Ann": 5}


def test_a_kill_between_the_save_and_the_party_is_made_good_exactly_once(store):
    fight = new(store).play("add pc Ann", "wounds Ann +4", "end")
    with Save(store.fights, fight.encounter) as save:
        save.write()
    assert party(store) == {"Ann": 4}
    game = fight.encounter.game
    store.parties.update(game, "River", lambda members: list(map(game.rested, members)))
    assert party(store) == {"Ann": 3}


def test_party_and_library_changes_from_two_processes_are_all_kept(store):
    program = (
        "import sys, pathlib; from tracker.store import Store; from tracker.games import game_named\n"
        "store, game = Store(pathlib.Path(sys.argv[1])), game_named('genesys')\n"
        "for n in range(15):\n"
        "    pc = game.created(f'{sys.argv[2]}{n}', {'kind': 'pc'})\n"
        "    store.parties.add(game, 'River', pc); store.library.add('genesys', pc)"
    )
    writers = [subprocess.Popen([sys.executable, "-c", program, store.folder, name]) for name in "AB"]
    assert [writer.wait() for writer in writers] == [0, 0]
    assert len(party(store)) == len(store.library.search("", source="My own")) == 30


@pytest.mark.parametrize("damage", ["{", '{"about": {"1": {"format": 1}}, "parties": {"1": {"campaign": 7}}}'])
def test_a_damaged_party_file_is_read_from_its_last_good_copy_and_then_set_aside(ended, store, damage):
    ended.play("note again").keep()
    (store.folder / "parties.json").write_text(damage)
    assert party(store) == {"Ann": 4}
    assert [path.read_text() for path in store.folder.glob("parties.json.damaged-*")] == [damage]


@pytest.mark.parametrize(("lines", "name"), [(("party", "rename Ann Anna"), "Anna"), (("add pc ANN",), "Ann")])
def test_a_member_under_a_new_name_is_not_in_the_party_twice(ended, store, lines, name):
    following = new(store).play(*lines, "end")
    store.keep(Save(store.fights, following.encounter))
    assert list(party(store)) == [name]
    with store.fights.open(store.fights.list()[0]) as save:
        save.encounter.undo()
        save.write()
    assert party(store) == {"Ann": 4}


def test_renaming_a_namesake_who_did_not_come_from_the_party_leaves_the_member(ended, store):
    store.keep(Save(store.fights, new(store).play("add pc Ann", "rename Ann Bo", "end").encounter))
    assert party(store) == {"Ann": 4, "Bo": 0}


def test_a_prepared_fight_catches_up_with_the_party_and_keeps_where_they_stand(ended, store):
    prepared = new(store).play("party", "add rival Thug", "range Ann Thug long", "init Ann =ss", "conceal Ann 1")
    ended.play("wounds Ann +3", "crit Ann =52")
    ended.keep()
    ann = prepared.play("rename Ann Anna", "party")["Anna"]
    assert (list(prepared.state.combatants), ann.wounds, len(ann.injuries)) == (["Anna", "Thug"], 7, 2)
    assert (distances.band(ann, prepared["Thug"]), ann.initiative) == (3, ((2, 0),))
    assert prepared.conditions("Anna") == ["disoriented", "concealed"]
    assert "already here" in prepared.encounter.why_not("party").why


def test_a_prepared_mission_catches_up_with_the_squad_and_loses_its_dead(store):
    store.keep(Save(store.fights, new(store, "specops").play("add soldier Fox", "add heavy Ox", "end").encounter))
    prepared = new(store, "specops").play("map 5x5", "party", "place Fox C3")
    store.keep(Save(store.fights, new(store, "specops").play("party", "life Fox -2", "fatal Ox", "end").encounter))
    prepared.play("party")
    assert [(c.name, c.life, c.at) for c in prepared.state.combatants.values()] == [("Fox", 2, "C3")]


def test_once_a_fight_has_started_the_party_does_not_undo_its_wounds(ended, store):
    following = new(store).play("party", "start", "wounds Ann +1")
    assert "already here" in following.encounter.why_not("party").why
