import pytest

from rules import Refusal
from tests.table import Table
from tracker.data_folder import StoreLookup
from tracker.fight import branches


def test_subscribers_hear_of_every_change_until_they_stop(duel):
    heard = []
    stop = duel.encounter.subscribe(lambda: heard.append(duel.encounter.step))
    duel.play("aim").encounter.undo()
    duel.encounter.seek(2)
    stop()
    duel.encounter.redo()
    assert heard == [10, 9, 2]


def test_redo_gives_the_same_dice_and_rolling_again_gives_new_ones(duel):
    first = duel.play("roll 20d100").log
    duel.encounter.undo()
    duel.encounter.redo()
    assert duel.log == first
    duel.encounter.undo()
    assert duel.play("roll 20d100").log != first


def test_the_first_step_cannot_be_undone(fight):
    with pytest.raises(Refusal, match="nothing to undo"):
        fight.encounter.undo()


@pytest.fixture
def played(duel):
    """Step 10 is a hit for 8 through soak; a rolled attack and more follow."""
    return duel.play("attack Baron =sssaaa", "spend crit =86", "next", "turn Baron", "check Cool 2", "wounds Baron +1")


def test_an_amendment_shows_what_will_change_before_it_is_made(played):
    amendment = branches.amend(played.encounter, 10, "attack Baron damage=7 =sssaaa")
    assert (amendment.differences(), amendment.broken, played["Baron"].wounds) == (["Baron: wounds 9 → 6"], [], 9)
    rolled = played.state.roll
    amendment.make()
    assert (played["Baron"].wounds, played.state.roll) == (6, rolled)


def test_an_amendment_names_steps_that_no_longer_hold_and_pools_that_differ(played):
    amendment = branches.amend(played.encounter, 10, None)
    assert amendment.broken[0].startswith("Step 11, `spend crit =86`, no longer holds")
    assert amendment.repooled == ["Step 14, `check Cool 2`, had ggppp and would have ggpp."]


def test_a_turn_that_no_longer_takes_place_does_not_use_up_another(played):
    played.play("next", "turn Kit")
    amendment = branches.amend(played.encounter, 10, "wounds Baron +41")
    assert any("Baron no longer has this turn" in why for why in amendment.broken)
    assert (amendment.state.round, amendment.state.active) == (2, "Kit")


def test_an_amendment_is_undone_and_redone_in_one_step(played):
    before = played.state
    branches.amend(played.encounter, 10, None).make()
    after = played.state
    played.encounter.undo()
    assert played.state == before != after
    played.encounter.redo()
    assert played.state == after


def test_steps_that_were_played_over_can_be_got_back(played):
    before = played.state
    for _ in range(2):
        played.encounter.undo()
    (branch,) = branches.played_over(played.play("aim").encounter)
    assert (branch.after, branch.lines) == (13, ("check Cool 2", "wounds Baron +1"))
    branches.get_back(played.encounter, branch)
    assert played.state == before
    assert [other.lines for other in branches.played_over(played.encounter)] == [("aim",)]


def test_amending_needs_no_library_entry_or_file_that_a_step_once_used(store, tmp_path):
    (tmp_path / "yard.map").write_text("..h\n...\n")
    fight = Table("specops")
    fight.encounter.lookup = StoreLookup(store, fight.encounter.game, tmp_path)
    fight.play("note first", "map yard.map", "add Fox at=A1")
    fight.encounter.lookup = Table("specops").encounter.lookup
    amendment = branches.amend(fight.encounter, 2, None)
    assert (amendment.broken, amendment.state) == ([], fight.state)


def test_a_fork_plays_on_from_a_step_and_leaves_the_old_fight_alone(played):
    before, fork = played.state, branches.fork(played.encounter, 9)
    fork.do("attack Baron =s")
    assert (fork.state.combatants["Baron"].wounds, fork.carries, played.state) == (6, False, before)


def test_a_rematch_is_the_same_line_up_unhurt(played):
    state = branches.rematch(played.encounter).state
    assert (state.round, list(state.combatants)) == (0, ["Kit", "Baron"])
    assert (state.combatants["Baron"].wounds, state.combatants["Baron"].weapons) == (0, played["Baron"].weapons)


@pytest.mark.parametrize(
    ("lines", "correction", "wounds", "broken"),
    [
        (["add rival 'Guard captain'", "add rival Guard", "wounds Guard +5"], None, {"Guard captain": 0}, 1),
        (["add rival Gus", "add rival Gu", "check Cool 1 by=Gu", "force wounds Gu +1"], None, {"Gus": 0}, 2),
        (["add rival Guard", "note x", "wounds Gu +5"], "add rival Gus", {"Guard": 5, "Gus": 0}, 0),
        (["note x", "add rival Gaurd", "wounds Gaurd +5"], "add rival Guard", {"Guard": 5}, 0),
        (["add rival Orc", "rename Orc Ugg", "wounds Ugg +5"], None, {"Orc": 5}, 0),
        (
            ["add rival Orc", "twin Orc", "twin Orc", "wounds 'Orc 2' +2", "wounds Orc 3 +3"],
            None,
            {"Orc": 0, "Orc 2": 3},
            1,
        ),
    ],
)
def test_after_an_amendment_a_step_means_whom_it_meant(fight, lines, correction, wounds, broken):
    amendment = branches.amend(fight.play(*lines).encounter, 3, correction)
    amendment.make()
    assert ({name: who.wounds for name, who in fight.state.combatants.items()}, len(amendment.broken)) == (
        wounds,
        broken,
    )
    branches.amend(fight.encounter, 2, fight.encounter.step_at(2).line).make()
    assert {name: who.wounds for name, who in fight.state.combatants.items()} == wounds


def test_after_an_amendment_a_struck_weapon_is_not_taken_for_another(duel):
    duel.play("weapon Kit Axe damage=9 crit=3 range=long", "weapon Kit Axes damage=1 crit=3 range=long")
    amendment = branches.amend(duel.play("attack Baron with Axe =s").encounter, 10, None)
    assert "There is no Axe any more" in amendment.broken[0]


def test_striking_someone_keeps_the_others_part_in_a_shared_step(fight):
    fight.play("add pc Ann", "add rival Rake", "add rival Cur", "hide Rake and Ann", "condition Ann and Cur prone")
    amendment = branches.amend(fight.encounter, 2, None)
    everyone = amendment.state.combatants
    assert (amendment.broken, everyone["Rake"].hidden, everyone["Cur"].effects[0].condition) == ([], True, "prone")
    assert "Rake: hidden True → False" in branches.amend(fight.encounter, 5, None).differences()
