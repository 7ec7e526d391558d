"""A fight gives the party what it changed, and takes back only that."""

import json
import shutil
from contextlib import suppress

import pytest

from rules import Refusal
from tests.table import Table
from tracker.between_fights import party_as_a_fight, play_on_the_party
from tracker.data_folder import StoreLookup
from tracker.fight import branches
from tracker.fight.language import parse
from tracker.games import game_named
from tracker.store import Store, campaigns, storage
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
    assert [each.text for each in river.parties.questions(GAME, "River")] == ["Theirs had a Mira from another party."]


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


def mira(store, campaign="River"):
    return GAME.describe(GAME.state(), members(store, campaign)["Mira"])


def on_the_page(store, line):
    state = party_as_a_fight(store, GAME, "River")
    play_on_the_party(store, GAME, state, parse(line, GAME, state, StoreLookup(store, GAME)))


@pytest.mark.parametrize(("line", "wounds", "state"), [("wounds Mira +9", 9, "up"), ("crit Mira +100 =99", 0, "dead")])
def test_what_happened_to_a_member_counts_though_they_were_removed(river, line, wounds, state):
    Played(river, "party", "start", line, "remove Mira", "end")
    assert (mira(river)["wounds"], mira(river)["state"]) == (wounds, state)


def test_a_member_who_was_removed_comes_back_as_they_left(river):
    fight = Played(river, "party", "add rival Orc", "start", "wounds Mira +4", "remove Mira", "party")
    assert fight["Mira"].wounds == 4
    assert mira(fight.play("wounds Mira +1", "end").store)["wounds"] == 5


def test_a_newcomer_who_is_removed_after_the_end_stays_in_the_party(river):
    Played(river, "add pc Bo", "add pc Slip", "remove Slip", "wounds Bo +2", "end", "remove Bo")
    assert {name: who.wounds for name, who in members(river).items()} == {"Mira": 0, "Bo": 2}


def test_a_paused_fight_that_is_copied_to_a_new_folder_brings_its_party(river, tmp_path):
    new, paused = Store(tmp_path / "new"), Played(river, "party", "start", "wounds Mira +3")
    new.fights.folder.mkdir(parents=True)
    shutil.copy(paused.save.path, new.fights.folder)
    with new.open(new.fights.list()[0]) as save:
        for line in ("end", "rest", "xp party +5"):
            save.encounter.do(line)
            new.parties.carry(save.write(), save.encounter.state)
    assert (mira(new)["wounds"], mira(new)["xp"]) == (2, 5)


def test_a_fight_in_the_bin_follows_its_renamed_campaign(river):
    Played(river, "party", "wounds Mira +4", "xp party +10", "end").save.close()
    river.fights.delete(river.fights.list()[0])
    campaigns.rename(river, river.parties.of(GAME, "River"), "Delta")
    river.restore(river.fights.list(binned=True)[0])
    with river.open(river.fights.list()[0]) as save:
        for change in (save.encounter.undo, save.encounter.redo):
            change()
            river.parties.carry(save.write(), save.encounter.state)
    assert [party.campaign for party in river.parties.all()] == ["Delta"]
    assert (mira(river, "Delta")["wounds"], mira(river, "Delta")["xp"]) == (4, 10)


@pytest.mark.parametrize("writes", range(4))
def test_a_kill_at_any_write_of_a_rename_leaves_one_campaign(store, monkeypatch, writes):
    for lines in (["add rival Orc"], ["add pc Mira", "end"], ["party", "start"]):
        Played(store, *lines).save.close()
    written, write_whole = [], storage.write_whole

    def write_or_die(*given):
        if len(written) == writes:
            raise KeyboardInterrupt
        written.append(write_whole(*given))

    monkeypatch.setattr(storage, "write_whole", write_or_die)
    with suppress(KeyboardInterrupt):
        campaigns.rename(store, store.parties.of(GAME, "River"), "Delta")
    monkeypatch.undo()
    again = Store(store.folder)
    names = {again.fights.read(fight).state.campaign for fight in again.fights.list()}
    assert names == {party.campaign for party in again.parties.all()} == {"Delta" if writes == 3 else "River"}


def test_a_new_campaign_gets_nothing_from_the_fights_of_one_that_had_its_name(river):
    Played(river, "party", "start", "wounds Mira +5").save.close()
    campaigns.delete(river, river.parties.of(GAME, "River"))
    river.parties.add(GAME, "River", GAME.created("Mira", {"kind": "pc"}))
    river.restore(river.fights.list(binned=True)[0])
    with river.open(river.fights.list()[0]) as save:
        save.encounter.do("end")
        river.keep(save)
    assert (mira(river)["wounds"], mira(river, "River 2")["wounds"]) == (0, 5)


def both(store, first, second):
    fights = [Played(store, "party", "add minion Orcs weapons='Axe, +2, crit 3' gear=Rope") for _ in range(2)]
    for fight, lines in zip(fights, (first, second), strict=True):
        fight.play("wounds Orcs +99", "end", *lines)
    assert store.parties.questions(GAME, "River") == []
    return mira(store)


def test_equal_attachments_from_two_fights_add_up(river):
    edit(river, "Mira", weapons="Bow, Ranged, 7, crit 3, long")
    (bow,) = both(river, ["attach Mira Bow Sight damage=+1"], ["attach Mira Bow String damage=+1"])["weapons"]
    assert (bow["damage"], bow["attachments"]) == (9, ["Sight", "String"])


def test_armor_from_a_fight_and_a_talent_from_the_page_each_add_their_soak(river):
    paused = Played(river, "party", "start", "equip Mira Coat soak=1")
    on_the_page(river, "learn Mira Enduring")
    assert mira(paused.play("end").store)["soak"] == 4


def test_of_two_suits_the_later_is_worn(river):
    assert both(river, ["equip Mira Coat soak=1"], ["equip Mira Mail soak=2"])["soak"] == 4


def test_two_fights_that_each_loot_an_axe_give_two(river):
    lines = ["loot Orcs Axe by=Mira", "loot Orcs Rope by=Mira", "weapon Mira Sling damage=4"]
    assert [weapon["name"] for weapon in both(river, lines, lines)["weapons"]] == ["Axe", "Sling", "Axe 2"]
    assert members(river)["Mira"].gear == ("Rope", "Rope")


def test_ranks_and_xp_add_up_below_zero_too(river):
    lines = ["learn Mira Toughened", "xp Mira -10"]
    sheet = both(river, lines, lines)
    assert (sheet["talents"], sheet["wound_threshold"], sheet["xp"]) == (["Toughened 2"], 16, -20)
