"""Marker strings and numbers, none of which may reach the players."""

import os
import re

import msgspec
import pytest

from rules.core.facts import Died, Sight
from tests.planted import PLANTED, planted_fight
from tests.random_fights import random_fight
from tests.table import Table
from tracker.store.fights import Save
from tracker.views import plain_text
from tracker.views.live_fight import Follower
from tracker.views.players import projection
from tracker.views.recap import FORMATS

SECRETS = {
    "genesys": [
        "add pc Mira notes=MARKER description=MARKER weapons='Bow (Ranged; Damage 700; Crit 2; Range Long)'",
        "add nemesis Baron wounds=977 strain=966 soak=155 defense=3/3 talents='Adversary 2, MARKER' gear=MARKER",
        "weapon Baron MARKERsword damage=944 crit=2",
        "add rival MARKERspy hide=yes wounds=900",
        "add minion MARKERhorde hide=waiting count=4",
        "add minion Mob count=3 wounds=933",
        "init Mira =sss",
        "init MARKERspy =ss",
        "init Baron =s",
        "init Mob =-",
        "start",
        "note MARKER",
        "note MARKER on=Mira",
        "turn Mira",
        "attack Baron =ssaa",
        "force attack MARKERspy =s",
        "next",
        "turn MARKERspy",
        "range MARKERspy Mira engaged",
        "attack Mira =ssaa",
        "spend setback",
        "next",
        "turn Baron",
        "check Stealth 2 secret =sssssssss",
        "condition Baron MARKERcurse",
        "clear Baron MARKERcurse",
        "wounds Baron -111",
        "wounds Mob +940",
        "edit Baron soak=922",
        "rename MARKERspy MARKERagent",
        "remove MARKERhorde",
    ],
    "specops": [
        'map "......../...h..../........"',
        "add soldier Mira at=A2 notes=MARKER",
        "add heavy Baron side=enemy at=E2 life=97 pp=96 description=MARKER",
        "add heavy MARKERspy side=enemy at=H3 hide=yes",
        "start",
        "turn Mira",
        "attack Baron =3",
        "note MARKER",
        "next",
        "turn MARKERspy",
        "move G3",
        "plant F3",
        "next",
        "turn Baron",
        "pp other MARKER",
        "condition Baron MARKERcurse",
        "life Baron +1",
        "force attack Mira by=MARKERspy =1",
    ],
}
NUMBERS = (
    "977",
    "966",
    "155",
    "944",
    "933",
    "922",
    "940",
    "111",
    "547",
    "9 successes",
    ":97",
    ":96",
    ":95",
    "G3",
    "F3",
    "H3",
)


def all_of(seen):
    return msgspec.json.encode([seen.steps, [seen.state_at(number) for number in seen.path]])


def told(fight):
    return [fact.words() for _, fact in projection(fight.encounter).log()]


@pytest.mark.parametrize("game", SECRETS)
def test_no_secret_gets_through_at_any_step(game):
    seen = projection(Table(game).play(*SECRETS[game]).encounter)
    seen.id = ""
    everything = all_of(seen).decode() + "".join(f(seen) for f in FORMATS.values())
    assert "marker" not in everything.lower()
    assert [number for number in NUMBERS if number in all_of(seen).decode()] == []
    assert "Baron is hit" in everything


def test_enemies_show_as_a_word_and_a_count_and_the_hidden_have_no_slot():
    report = projection(Table("genesys").play(*SECRETS["genesys"]).encounter).report()
    mob = {"name": "Mob", "side": "npc", "state": "up", "health": "hurt", "conditions": [], "members": 2}
    assert (report["combatants"]["Mob"], report["slots"]) == (mob, ["pc", "npc", "npc"])


@pytest.mark.parametrize(
    "lines",
    [
        ("add rival MARKER", "init MARKER", "wounds MARKER +1", "hide MARKER", "start"),
        ("add rival MARKER", "remove MARKER", "start"),
        ("add rival MARKER", "rename MARKER Merchant"),
        ("start", "add rival MARKER", "range MARKER Ann short", "hide MARKER", "remove MARKER"),
        ("start", "add rival MARKER", "force turn MARKER", "force attack Ann", "hide MARKER"),
    ],
)
def test_hiding_reaches_back_over_the_steps_before_it(fight, lines):
    seen = projection(fight.play("add pc Ann", *lines).encounter)
    assert b"MARKER" not in all_of(seen)


def test_someone_who_is_revealed_appears_only_then(fight):
    fight.play("add pc Ann", "add rival Spy", "hide Spy", "start", "reveal Spy")
    assert [words for words in told(fight) if "Spy" in words] == ["Spy appears"]


def test_a_hidden_name_inside_a_visible_one_hides_nothing_more(fight):
    fight.play("add rival Guard hide=yes", "add rival 'Guard 2'", "start")
    assert [words for words in told(fight) if "joins" in words] == ["Guard 2 joins"]


def test_watching_follows_steps_undo_and_the_next_fight_but_not_one_in_preparation(duel, store):
    follower = Follower(store.fights)
    assert follower.poll() is None
    with Save(store.fights, duel.encounter) as save:
        for change, wounds in ((lambda: duel.play("wounds Kit +2"), 2), (duel.encounter.undo, 0)):
            change()
            save.write()
            assert (follower.poll().state.combatants["Kit"].wounds, follower.poll()) == (wounds, None)
    following = Table("specops", "Next").play("add soldier Fox")
    with Save(store.fights, following.encounter) as save:
        save.write()
        assert follower.poll() is None
        following.play("start")
        save.write()
    assert follower.poll().name == "Next"


def test_watching_a_named_fight_moves_on_only_once_it_has_ended(duel, store):
    with Save(store.fights, duel.encounter) as save:
        save.write()
        follower = Follower(store.fights, store.fights.find("Test"))
        store.keep(Save(store.fights, Table("genesys", "Other").play("add pc Ann", "start").encounter))
        assert (follower.poll().name, follower.poll()) == ("Test", None)
        duel.play("end")
        save.write()
    assert follower.poll().state.outcome == "ended"
    store.keep(Save(store.fights, Table("genesys", "Next").play("add pc Ann", "start").encounter))
    assert follower.poll().name == "Next"


def test_a_fire_does_not_name_the_hidden_one_who_lit_it_and_left(fight):
    fight.play("add pc Ann wounds=30", "add rival MARKER hide=yes", "weapon MARKER Oil damage=5 qualities='Burn 2'")
    fight.play("init MARKER =s", "init Ann =-", "start", "turn MARKER", "attack Ann =saa", "spend Burn", "next")
    seen = projection(fight.play("remove MARKER", "turn Ann").encounter)
    assert seen.state.combatants["Ann"].wounds == 7
    assert b"MARKER" not in all_of(seen)


def test_an_enemys_gear_is_not_named_when_it_is_damaged(duel):
    duel.play("item Baron Amulet", "item Kit Bow")
    assert [words for words in told(duel) if "damage" in words] == ["Kit's Bow has minor damage"]


def test_a_hidden_name_inside_a_weapons_hides_no_roll(duel):
    duel.play("add rival Sniper hide=yes", "weapon Kit 'Sniper Rifle' damage=5", "attack Baron with Sniper =s")
    assert "Kit → Baron, Sniper Rifle: 1 success" in told(duel)


def test_only_a_hit_is_told_as_a_hit(duel):
    duel.play("crit Baron +100 =35").turn("Baron").play("aim", "aim", "strain Baron +1")
    assert told(duel)[-4:] == ["Baron's turn", "Baron weakens", "Baron aims", "Baron keeps aiming"]


def test_a_fact_is_for_the_gm_alone_unless_it_is_announced():
    everyone = Sight(frozenset({"Kit"}), frozenset({"Kit"}))
    assert Died("Kit").for_players(everyone) is None
    assert Died("Kit", audience="table").for_players(everyone).words() == "Kit dies"


@pytest.mark.parametrize("seed", range(int(os.environ.get("FIGHTS", 6))))
@pytest.mark.parametrize("game", SECRETS)
def test_a_word_planted_in_every_secret_place_of_a_random_fight_reaches_no_player(game, seed):
    encounter = planted_fight(game, seed)
    assert PLANTED in FORMATS["md"](encounter).lower()
    for seen in (projection(encounter), projection(encounter, last=40)):
        outputs = [all_of(seen).decode(), plain_text.log(seen), *(recap(seen) for recap in FORMATS.values())]
        assert re.findall(f".{{0,80}}{PLANTED}.{{0,40}}", "".join(outputs).lower()) == []


def test_players_know_a_foe_by_its_alias_from_the_beginning_until_it_is_lifted(duel):
    duel.play("attack Baron =s", "rename Baron Duke", "alias Duke 'Hooded man'").turn("Duke").play("aim")
    seen = projection(duel.encounter)
    assert not re.search(b"Baron|Duke", all_of(seen))
    assert (seen.state.active, told(duel)[-1]) == ("Hooded man", "Hooded man aims")
    assert told(duel.play("alias Duke", "guard"))[-1] == "Duke takes a guarded stance"
    duel.refuses("alias Duke kit", "already a kit")


def test_enemies_health_can_be_hidden_altogether(duel):
    duel.play("attack Baron =s", "wounds Baron +30", "health hidden")
    assert not re.search(b"hurt", all_of(projection(duel.encounter)))
    assert projection(duel.encounter).report()["combatants"]["Baron"]["health"] == "up"


@pytest.mark.parametrize("game", ["genesys", "specops"])
def test_the_foes_of_a_fight_that_has_not_started_are_not_shown(game, store):
    lines = ["add pc Ann", "add rival MARKER", "init MARKER =s"]
    fight = Table(game).play(*(lines if game == "genesys" else ["add heavy Ann", "add heavy MARKER side=enemy"]))
    store.keep(Save(store.fights, fight.encounter))
    seen = Follower(store.fights, store.fights.find("Test")).poll()
    assert (list(seen.state.combatants), b"MARKER" in all_of(seen)) == (["Ann"], False)
    assert "MARKER" in projection(fight.play("start").encounter).state.combatants


def test_someone_whom_the_party_talks_to_is_shown_with_no_start(fight):
    fight.play("add pc Ann", "add rival Hag", "add rival Orc", "sway Hag with Charm by=Ann =s")
    assert list(projection(fight.encounter).state.combatants) == ["Ann", "Hag"]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("game", ["genesys", "specops"])
def test_the_view_that_is_kept_from_step_to_step_is_the_one_made_anew(game, seed, monkeypatch):
    encounter = random_fight(game, seed)
    kept = projection(encounter)
    monkeypatch.setattr("rules.core.redaction.Redaction.lasts", False)
    monkeypatch.setattr("rules.specops.redaction.SpecOpsRedaction.lasts", False)
    assert kept.steps == projection(encounter).steps and len(kept.steps) > 5


@pytest.mark.parametrize(
    ("options", "has_secrets"),
    [((), False), (("--format", "html"), False), (("--gm",), True), (("--format", "json"), True)],
)
def test_a_plain_recap_is_the_players_version(duel, store, cli, options, has_secrets):
    store.keep(Save(store.fights, duel.play("note MARKER", "add rival MARKER2 hide=yes", "end").encounter))
    assert ("MARKER" in cli("export", "Test", *options)[1]) == has_secrets


@pytest.mark.parametrize("last", ["clear Kit Xyzzyglare", "remove Baron"])
def test_what_an_enemys_feature_left_is_never_told_by_its_name(duel, last):
    duel.play("feature Baron Xyzzyglare for=enemies dice=+k as='any time'", "use Xyzzyglare Kit by=Baron", last)
    assert b"Xyzzy" not in all_of(projection(duel.encounter))


@pytest.mark.parametrize(("game", "kind"), [("genesys", "rival"), ("specops", "soldier")])
def test_a_copy_of_someone_with_an_alias_is_numbered_under_that_alias(game, kind):
    fight = Table(game).play(f"add {kind} Vader side={'npc' if game == 'genesys' else 'enemy'}", "alias Vader Monk")
    fight.play("start", "twin Vader", "remove Vader")
    assert b"Vader" not in all_of(projection(fight.encounter)) and {"Monk 2 joins", "Monk leaves the fight"} <= set(
        told(fight)
    )


def test_a_weapon_that_is_named_after_its_owner_does_not_give_an_alias_away(duel):
    duel.play('weapon Baron "Baron\'s Bow" skill=Ranged damage=9 crit=3 range=long', "alias Baron Monk").turn("Baron")
    duel.play('attack Kit with "Baron\'s Bow" =s')
    assert b"Baron" not in all_of(projection(duel.encounter)) and "Kit takes 8 wounds (Bow)" in told(duel)


def test_a_shot_while_engaged_does_not_give_a_hidden_enemy_away(fight):
    fight.play('add pc Ann weapons="Bow, 7, crit 3, long"', "add rival Orc", "add rival Lurker", "hide Lurker")
    fight.play("range Ann Lurker engaged", "start", "force turn Ann", "attack Orc =f")
    assert fight.conditions("Ann") == ["exposed"]
    assert projection(fight.encounter).state.combatants["Ann"].effects == ()
