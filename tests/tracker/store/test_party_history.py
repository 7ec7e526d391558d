"""A fight gives the party what it changed, and takes back only that."""

import json
import shutil
import tempfile
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from rules import Refusal
from tests.table import Table
from tracker.data_folder import StoreLookup
from tracker.fight import branches
from tracker.games import game_named
from tracker.store import Store, campaigns
from tracker.store.fights import Save

GAME = game_named("genesys")


class Played(Table):
    """A fight of the campaign, which is saved after each change as the app does."""

    def __init__(self, store, *lines, game="genesys", name="Fight"):
        super().__init__(game, name, campaign="River", lookup=StoreLookup(store, game_named(game)))
        self.store, self.save = store, Save(store.fights, self.encounter)
        self.play(*lines)

    def play(self, *lines):
        for line in lines:
            getattr(self.encounter, line)() if line in ("undo", "redo") else self.encounter.do(line)
            self.keep()
        return self

    def keep(self):
        self.store.parties.carry(self.save.write(), self.state)


def members(store, campaign="River", game=GAME):
    return {who.name: who for who in Store(store.folder).parties.members(game, campaign)}


def edit(store, name, **options):
    member = members(store)[name]
    store.parties.edit(GAME, "River", [(member, GAME.edited(member, options))])


@pytest.fixture
def river(store):
    store.parties.add(GAME, "River", GAME.created("Mira", {"kind": "pc", "wounds": "12", "skills": "Ranged 2"}))
    return store


def test_a_skill_that_is_added_while_a_fight_is_paused_stays(river):
    paused = Played(river, "party", "start", "wounds Mira +3", "edit Mira skills='Ranged 3'")
    edit(river, "Mira", skills="Ranged 2, Cool 1")
    paused.play("end")
    assert (members(river)["Mira"].skills, members(river)["Mira"].wounds) == ({"Ranged": 3, "Cool": 1}, 3)


def test_wounds_add_up_and_injuries_join_with_their_effects(river):
    one, two = Played(river, "party", "start"), Played(river, "party", "start")
    one.play("wounds Mira +7", "crit Mira =47", "end")
    two.play("wounds Mira +7", "crit Mira =57", "end")
    following = Played(river, "party")
    assert (following["Mira"].wounds, following["Mira"].state) == (14, "out")
    assert [injury.name for injury in following["Mira"].injuries] == ["Head Ringer", "Agonizing Wound"]
    following.play("wounds Mira -9", "heal Mira 2")
    assert [following.pool(f"check {skill} 0 by=Mira") for skill in ("Perception", "Athletics")] == ["ggp", "gg"]


def test_whoever_died_in_one_fight_stays_dead_when_the_other_ends(river):
    one, two = Played(river, "party", "start"), Played(river, "party", "start")
    one.play("crit Mira +100 =99", "end")
    two.play("wounds Mira +13", "end")
    assert members(river)["Mira"].state == "dead"


def test_a_squads_losses_add_up(store):
    Played(store, "add soldier Fox life=5", "end", game="specops")
    one, two = (Played(store, "party", "life Fox -2", "pp other by=Fox x", game="specops") for _ in range(2))
    one.play("end")
    two.play("life Fox -1", "end")
    fox = members(store, game=game_named("specops"))["Fox"]
    assert (fox.life, fox.state, fox.pp) == (0, "out", 0)


def test_undo_and_redo_in_an_old_fight_leave_the_party_as_it_is(river):
    old = Played(river, "party", "wounds Mira +4", "crit Mira =47", "end")
    Played(river, "party", "wounds Mira -4", "heal Mira 1", "rename Mira Myra", "end")
    Played(river, "party", "wounds Myra +1", "end")
    before = members(river)
    assert (members(old.play("undo").store)["Myra"].wounds, members(old.play("redo").store)) == (1, before)


def test_a_fight_that_takes_the_party_again_comes_after_what_it_took(river):
    first = Played(river, "party", "note x on=Mira", "end", "undo", "undo")
    Played(river, "party", "wounds Mira +4", "end")
    first.play("party", "wounds Mira -3", "end")
    assert members(river)["Mira"].wounds == 1


def test_someone_who_comes_late_does_not_hide_what_the_others_have_had(river):
    running = Played(river, "party", "start", "wounds Mira +1")
    Played(river, "party", "add pc Bo", "wounds Mira +4", "end")
    running.play("party", "end")
    assert members(river)["Mira"].wounds == 5


def test_where_both_set_one_value_the_gm_is_shown_both_and_may_take_either(river):
    paused = Played(river, "party", "start", "edit Mira soak=5")
    edit(river, "Mira", soak="3")
    paused.play("end")
    (question,) = river.parties.questions(GAME, "River")
    assert question.text == "Mira, soak: Fight made it 5, while the party had made it 3."
    for answer, soak in (("earlier", 3), (None, 5), ("later", 5)):
        river.parties.answer(GAME, "River", question, answer)
        assert (members(river)["Mira"].soak, len(river.parties.questions(GAME, "River"))) == (soak, answer is None)


def test_a_prepared_fight_says_where_it_and_the_party_differ(river):
    prepared = Played(river, "party", "edit Mira soak=5")
    edit(river, "Mira", soak="3", wounds_now="2")
    assert "Mira, soak: 5 in this fight, which stays; 3 in the party." in prepared.play("party").log
    assert (prepared["Mira"].soak, prepared["Mira"].wounds) == (5, 2)


@pytest.mark.parametrize(
    ("answer", "brawn"),
    [(None, {"Mira": 2}), ("member", {"Mira": 2}), ("newcomer", {"Mira": 4}), ("both", {"Mira": 2, "Mira 2": 4})],
)
def test_a_namesake_replaces_a_member_only_if_the_gm_says_so(river, answer, brawn):
    Played(river, "add pc Mira brawn=4", "end")
    river.parties.answer(GAME, "River", river.parties.questions(GAME, "River")[0], answer)
    assert {name: who.brawn for name, who in members(river).items()} == brawn


def test_a_save_that_was_ended_elsewhere_changes_nothing_until_the_gm_asks(river, tmp_path):
    friend = Store(tmp_path / "friend")
    friend.parties.add(GAME, "River", GAME.created("Mira", {"kind": "pc"}))
    theirs = Played(friend, "party", "wounds Mira +5", "add pc Zed", "end")
    river.fights.folder.mkdir()
    shutil.copy(theirs.save.path, river.fights.folder)
    river.fights.rename(river.fights.list()[0], "Theirs")
    before = members(river)
    with river.open(river.fights.list()[0]) as save:
        for change in (save.encounter.undo, save.encounter.redo):
            change()
            river.parties.carry(save.write(), save.encounter.state)
        assert list(before) == ["Mira"] and members(river) == before
        save.encounter.carries = True
        river.keep(save)
    assert {name: who.wounds for name, who in members(river).items()} == {"Mira": 5, "Zed": 0}


def test_the_fights_of_one_script_follow_on_from_each_other(river, cli):
    script = "new genesys A campaign=River\nparty\nwounds Mira +2\nend\nnew genesys B campaign=River\nparty\nend"
    for arguments, wounds in (((), 0), (("--save",), 2)):
        out = cli("run", "-", "--json", *arguments, stdin=script)[1]
        assert (json.loads(out)["combatants"]["Mira"]["wounds"], members(river)["Mira"].wounds) == (2, wounds)


def test_a_script_that_is_saved_again_replaces_nobody_and_says_so(store, cli):
    script = "new genesys A campaign=River\nadd pc Mira\nend"
    cli("run", "-", "--save", stdin=script)
    edit(store, "Mira", brawn="5")
    assert "had its own Mira, who did not come from the party" in cli("run", "-", "--save", stdin=script)[2]
    assert members(store)["Mira"].brawn == 5


def test_a_renamed_campaign_keeps_its_party_and_its_fights(river):
    ended, paused = Played(river, "party", "wounds Mira +1", "end"), Played(river, "party River", "wounds Mira +2")
    with pytest.raises(Refusal, match="open in another terminal"):
        campaigns.rename(river, river.parties.of(GAME, "River"), "Delta")
    ended.save.close(), paused.save.close()
    campaigns.rename(river, river.parties.of(GAME, "River"), "Delta")
    assert [fight.header.campaign for fight in river.fights.list()] == ["Delta", "Delta"]
    with river.open(river.fights.list()[0]) as save:
        branches.amend(save.encounter, 2, save.encounter.step_at(2).line).make()
        save.encounter.do("end")
        river.keep(save)
    assert (members(river), members(river, "Delta")["Mira"].wounds) == ({}, 3)


def test_a_campaign_goes_to_the_bin_with_its_fights_and_comes_back(river):
    Played(river, "party", "wounds Mira +1", "end").save.close()
    binned = campaigns.delete(river, river.parties.of(GAME, "River"))
    assert (river.parties.all(), river.fights.list(), members(river)) == ([], [], {})
    campaigns.restore(river, binned)
    assert (len(river.fights.list()), members(river)["Mira"].wounds) == (1, 1)


DONE = Counter()


class Campaign(RuleBasedStateMachine):
    """The party is checked against plain sums: over the fights that stand ended, and the edits."""

    def __init__(self):
        super().__init__()
        self.store = Store(Path(tempfile.mkdtemp()))
        self.store.parties.add(GAME, "River", GAME.created("Mira", {"kind": "pc", "wounds": "900"}))
        self.fights, self.edited_wounds, self.skills = [], 0, set()

    def teardown(self):
        for fight in self.fights:
            fight.save.close()
        shutil.rmtree(self.store.folder)

    with_a_fight = precondition(lambda self: self.fights)
    pick = st.integers(0, 3)

    def fight(self, at):
        return self.fights[at % len(self.fights)]

    @precondition(lambda self: len(self.fights) < 4)
    @rule()
    def begin(self):
        self.fights.append(Played(self.store, "party", "start"))

    @rule(wounds=st.integers(1, 5))
    def edit_on_the_partys_page(self, wounds):
        mira = members(self.store)["Mira"]
        self.skills.add(skill := f"Craft{len(self.skills)}x")
        self.edited_wounds += wounds
        skills = GAME.sheet(mira)["skills"] + f", {skill}/cunning 1"
        edit(self.store, "Mira", wounds_now=str(mira.wounds + wounds), skills=skills)

    @with_a_fight
    @rule(at=pick, line=st.sampled_from(["wounds Mira +1", "wounds Mira +3", "crit Mira =1", "end", "end"]))
    def play(self, at, line):
        if not self.fight(at).encounter.why_not(line):
            self.fight(at).play(line)
            DONE[line] += 1

    @with_a_fight
    @rule(at=pick)
    def undo_or_redo(self, at):
        fight = self.fight(at)
        if fight.encounter.undone or fight.encounter.step > 3:
            DONE["undo or redo"] += 1
            fight.play("redo" if fight.encounter.undone else "undo")

    @with_a_fight
    @rule(at=pick, line=st.sampled_from([None, "wounds Mira +2"]))
    def amend(self, at, line):
        fight = self.fight(at)
        if fight.encounter.step > 3 and fight.encounter.step_at(4).line:
            branches.amend(fight.encounter, 4, line).make()
            fight.keep()
            DONE["amend"] += 1

    @with_a_fight
    @rule(at=pick)
    def be_killed_before_the_party_is_written(self, at):
        fight = self.fight(at)
        fight.encounter.do("wounds Mira +1" if fight.state.outcome else "end")
        fight.save.write()
        DONE["kill"] += 1

    @invariant()
    def the_party_has_the_sum_of_it_all(self):
        wounds, injuries = self.edited_wounds, 0
        for fight in (fight for fight in self.fights if fight.state.outcome):
            wounds += fight["Mira"].wounds - fight.state.party_taken[0].wounds
            injuries += len(fight["Mira"].injuries) - len(fight.state.party_taken[0].injuries)
        mira = members(self.store)["Mira"]
        assert (mira.wounds, len(mira.injuries), set(mira.skills)) == (wounds, injuries, self.skills)
        assert len({injury.number for injury in mira.injuries}) == injuries


def test_no_order_of_edits_fights_undos_amendments_and_kills_loses_anything(monkeypatch):
    monkeypatch.setattr("tracker.store.disk._sync", lambda descriptor: None)
    run_state_machine_as_test(Campaign, settings=settings(max_examples=40, stateful_step_count=30))
    assert min(DONE[what] for what in ("end", "crit Mira =1", "undo or redo", "amend", "kill")) >= 3


def test_an_amendment_that_changes_a_settled_value_asks_again(store):
    Played(store, "add pc Mira", "add rival Orc", "start", "end", name="First")
    fight = Played(store, "party", "add rival Orc", "edit Mira soak=4", "start")
    edit(store, "Mira", soak="6")
    fight.play("end")
    store.parties.answer(GAME, "River", store.parties.questions(GAME, "River")[0], "earlier")
    assert store.parties.questions(GAME, "River") == []
    branches.amend(fight.encounter, 4, "edit Mira soak=5").make()
    fight.keep()
    assert [question.what for question in store.parties.questions(GAME, "River")] == ["soak"]


def test_a_member_who_is_left_out_for_a_namesake_is_named(store):
    Played(store, "add pc Mira", "add rival Orc", "start", "end", name="First")
    with pytest.raises(Refusal, match="The party's Mira is left out"):
        Played(store, "add pc Mira", "party")
