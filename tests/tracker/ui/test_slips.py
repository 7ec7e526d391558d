"""Typed input is checked before it lands, and a slip is cheap to mend."""

import pytest
from textual._xterm_parser import XTermParser

from rules import Refusal
from tests.table import Table
from tracker.games import game_named
from tracker.store.fights import Save
from tracker.ui.kit.escape import keep_escapes
from tracker.ui.kit.form import Field, Form


@pytest.fixture
def crowd(duel):
    """Card 7 is Thug 5."""
    return duel.play("add rival Thug count=5")


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        ("7pssah", 'attack "Thug 5" with Bow +p =ssah'),
        ("7=s", 'attack "Thug 5" with Bow =s'),
        ("3ssa", 'attack "Thug 1" with Bow =ssa'),
        ("3 sa", 'attack "Thug 1" with Bow =sa'),
        ("7", 'attack "Thug 5" with Bow'),
        ("3s1a", "attack Baron with Bow =3s1a"),
        ("=2ss", "attack Baron with Bow =2ss"),
    ],
)
async def test_a_number_picks_the_target_where_that_is_what_it_must_mean(screen, crowd, keys, line):
    async with screen(crowd) as app:
        await app.type("a", keys, "<enter>")
        assert (app.last_line, app.app.fight.controller.selected) == (line, "Kit")


@pytest.mark.parametrize(("keys", "line"), [("at", "attack Baron with Bow =t"), ("it", "init Kit vigilance =t")])
async def test_a_result_that_the_pool_cannot_show_needs_a_second_enter(screen, duel, keys, line):
    async with screen(duel) as app:
        await app.type(keys)
        assert "cannot show 1 success" in app.text
        await app.type("<enter>")
        assert app.last_line == "turn Kit" and "Enter again" in app.text
        await app.type("<enter>")
        assert app.last_line == line


@pytest.mark.parametrize(("keys", "line"), [("H7", "throw flashbang H7"), ("h71", "throw flashbang H7 =1")])
async def test_a_typed_tile_aims_a_throw(screen, keys, line):
    async with screen("specops") as app:
        await app.type("tb", keys, "<enter>")
        assert app.last_line == line


async def test_a_spend_menu_that_was_put_away_stays_away_until_asked_for(screen, duel):
    async with screen(duel) as app:
        await app.type("ccool", "<enter>", "aa", "<enter>", "<escape>", "2w3", "<enter>", "1s2", "<enter>")
        assert (app["Baron"].wounds, app["Kit"].strain, "to spend" in app.text) == (3, 2, False)
        await app.type("$")
        assert "Kit has 2 advantage to spend" in app.text


async def test_ending_a_turn_says_what_was_left_and_how_to_get_it_back(screen, duel):
    async with screen(duel.play("attack Baron =ssaaad")) as app:
        await app.type("n")
        assert app.state.active is None
        assert "Kit left 1 despair and enough for a critical unspent" in app.text
        await app.type("u$")
        assert "to spend" in app.text


async def test_moving_closer_goes_toward_an_enemy(screen, fight):
    fight.play(
        "add pc Ann", "add pc Bo", "add rival Orc", "init Ann =s", "init Bo =-", "init Orc =-", "start", "turn Ann"
    )
    async with screen(fight) as app:
        await app.type("mm", "<enter>")
        assert app.last_line == "move closer Orc"


async def test_medicine_is_rolled_by_the_best_medic(screen, fight):
    async with screen(fight.play("add pc Ann", "add pc Bo", "add pc Doc skills='Medicine 2'", "wounds Ann +3")) as app:
        await app.type("hm", "<enter>", "s", "<enter>")
        assert app.last_line == "medicine Ann by=Doc =s"


async def test_leaving_a_correction_changes_nothing(screen, duel):
    async with screen(duel.play("attack Baron =ss", "next")) as app:
        await app.type("l", "<left>", "<enter>")
        assert "Correcting: Kit attacks Baron" in app.text and "keeps ss" in app.text
        await app.type("<escape>")
        assert (app.encounter.step, app["Baron"].wounds) == (11, 7)


@pytest.mark.parametrize(
    ("line", "keys", "corrected"),
    [
        ("damage Baron 5", ["4"], "damage Baron 4"),
        ("wounds Baron +5", ["<up>"], "wounds Kit +5"),
        ("check Cool 2 =s", ["<right>"], "check Cool 3 =s"),
        ("crit Baron =12", ["<backspace>", "7"], "crit Baron =17"),
        ("force attack Kit by=Baron with Unarmed =s", ["ss"], "force attack Kit with Unarmed engage by=Baron =ss"),
    ],
)
async def test_each_kind_of_step_reopens_its_own_strip(screen, duel, line, keys, corrected):
    async with screen(duel.play(line)) as app:
        await app.type("l", "<enter>", *keys, "<enter>", "<enter>")
        assert app.encounter.step_at(10).line == corrected


async def test_a_spec_ops_shot_and_move_reopen_their_strips(screen):
    fight = Table("specops").play("map 9x3", "add soldier Fox at=A1", "add soldier Gus side=enemy at=H1")
    fight.play("add soldier Hal side=enemy at=H3", "start", "turn Fox", "move B1", "attack Gus =2")
    async with screen(fight) as app:
        await app.type(
            "l", "<enter>", "H3", "<enter>", "<enter>", "l", "<up>", "<up>", "<enter>", "C2", "<enter>", "<enter>"
        )
        assert (app["Fox"].at, app["Gus"].life, app["Hal"].life) == ("C2", 4, 2)


async def test_a_new_name_is_never_taken_for_a_near_one(screen, fight):
    async with screen(fight) as app:
        await app.type("+Skeletns", "<enter>")
        assert "New combatant" in app.text


async def test_typing_replaces_a_default_name(screen):
    async with screen(Table("specops")) as app:
        await app.type("+", "<end>", "<down>", "<enter>", "Bull", "<enter>")
        assert list(app.state.combatants) == ["Bull"]


async def test_a_sheet_left_with_escape_is_a_draft_after_a_restart(screen, fight, store):
    async with screen(fight) as app:
        await app.type("+Kestrel", "<enter>", "3 2 2 4 1 2", "<escape>")
    async with screen() as app:
        await app.type("<enter>", "+", "<enter>", "<enter>", "+")
        assert (app["Kestrel"].cunning, "draft" in app.text) == (4, False)


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        (["<tab>", "x", "<down>"], "Brawn: Brawn must be"),
        (["1 1 1 1 1 1", "<tab>", "Rangd 2", "<down>"], 'Skills: There is no skill "Rangd"'),
        (["1 1 1 1 1 1", "<tab>", "<tab>", "Axe, +3, crit lots", "<up>"], "Weapon: The crit of Axe"),
    ],
)
async def test_an_error_names_its_field(screen, fight, keys, said):
    async with screen(fight) as app:
        await app.type("+Zed", "<enter>", *keys, "<enter>")
        assert said in app.text


async def test_a_sheet_shows_sums_and_hints_as_it_is_typed(screen, fight):
    async with screen(fight) as app:
        await app.type("+Zed", "<enter>", "1 1 1 1 1 1", "<tab>", "Melee (Light) 2", "<tab>")
        await app.type("Maul, Melee (Heavy), +4, crit 3, Defensive 1")
        assert "in which Zed has no rank" in app.text and "melee 0 + 1 Maul = 1" in app.text


async def test_the_spend_menu_keeps_its_prices_at_80_columns(screen, duel):
    async with screen(duel.play("attack Baron =saaat")) as app:
        assert all(price in app.text for price in ("1 advantage", "2 advantage", "3 advantage"))


async def test_a_second_weapon_is_never_the_first_and_all_boosts_read_as_none(screen, duel):
    async with screen(duel.play("crit Kit =68")) as app:
        await app.type("aW")
        assert "Bow and Unarmed" in app.text and "no ■ Scattered Senses" in app.text


async def test_a_menu_key_can_be_rebound_and_a_slip_in_it_is_named(screen, duel, store):
    store.folder.mkdir()
    (store.folder / "config.toml").write_text('[menus]\nguard = "a"\n"move closr" = "z"')
    async with screen(duel) as app:
        await app.type("m")
        assert "g aim" in app.text and "Did you mean move closer?" in app.text
        await app.type("a")
        assert app.last_line == "guard"


async def test_a_session_begins_and_ends_with_one_key(screen, duel, store):
    async with screen(duel) as app:
        await app.type("@", "a", "s", "<enter>", "EE", "@")
        assert "Session 1 has ended" in app.text and "Kit: not a scratch" in app.text
        await app.type("u")
    assert store.parties.all()[0].session.number == 1


async def test_a_range_within_one_vehicle_is_refused_and_the_strip_stays(screen):
    async with screen("chase") as app:
        await app.type("a2", "<right>")
        assert "not in one vehicle" in app.text and "Ines attacks Bram" in app.text


async def test_a_refusal_while_drawing_is_shown_and_ends_nothing(screen, duel, monkeypatch):
    def refuse(prompt):
        raise Refusal("Not today.")

    monkeypatch.setattr("tracker.ui.genesys.attack_strip.AttackPrompt.hints", refuse)
    async with screen(duel) as app:
        await app.type("a")
        assert "Not today." in app.text


async def test_every_choice_under_the_names_of_those_who_are_marked_is_for_them_all(screen, duel):
    async with screen(duel.play("condition Kit and Baron prone")) as app:
        await app.type("1 2 o1")
        assert app["Kit"].effects == app["Baron"].effects == ()
        await app.type("1 2 Fls-", "<enter>", "-", "<enter>")
        assert app["Kit"].wounds == app["Baron"].wounds > 0


async def test_marked_soldiers_are_all_cleared_and_all_fatally_hit(screen):
    squad = Table("specops").play("add soldier Fox", "add soldier Ox", "unaware Fox and Ox")
    async with screen(squad) as app:
        await app.type("1 2 o1")
        assert app["Fox"].effects == app["Ox"].effects == ()
        await app.type("1 2 oF")
        assert app["Fox"].state == app["Ox"].state == "dead"


async def test_a_fire_is_put_out_from_the_menu(screen, duel):
    duel.play("weapon Kit Bow qualities='Burn 3'", "attack Baron =saa", "spend Burn").turn("Baron")
    async with screen(duel) as app:
        await app.type("mfs", "<enter>")
        assert (app.last_line, app["Baron"].effects) == ("check Coordination 2 =s", ())


async def test_what_a_fight_and_the_party_do_not_agree_on_is_settled_at_its_end(screen, store):
    game = game_named("genesys")
    store.parties.add(game, "", game.created("Ann", {"kind": "pc"}))
    async with screen(Table("genesys").play("add pc Ann brawn=4")) as app:
        await app.type("EE")
        assert "Test had its own Ann, who did not come from the party." in app.text
        await app.type("Q2")
        assert "The party takes its hurts" in app.text
    assert [who.brawn for who in store.parties.members(game, "")] == [4]


async def test_a_campaign_is_renamed_binned_and_restored_from_the_screen(screen, store):
    store.keep(Save(store.fights, Table("genesys", campaign="River").play("add pc Ann", "end").encounter))
    async with screen() as app:
        await app.type("peDelta", "<enter>", "x")
        assert "Delta is in the bin, with 1 fight." in app.text
        await app.type("<escape>", "b", "<enter>")
    assert [party.campaign for party in store.parties.all()] == [store.fights.list()[0].header.campaign] == ["Delta"]


async def test_an_earlier_version_is_brought_back_from_the_screen(screen, store):
    store.library.remove(store.library.add("genesys", game_named("genesys").created("Eel", {})))
    async with screen() as app:
        await app.type("l", "<ctrl+r>")
        assert "Removed" in app.text
        await app.type("<enter>")
    assert store.library.find("genesys", "Eel").source == "My own"


async def test_more_stars_than_dice_are_doubted_and_pick_no_target(screen):
    raid = Table("specops").play("add soldier Fox", "add soldier Guard side=enemy count=2", "start", "turn Fox")
    async with screen(raid) as app:
        await app.type("a3", "<enter>")
        assert "Not possible" in app.text and app.last_line == "turn Fox"


@pytest.mark.parametrize(("keys", "line"), [(("=", "<enter>"), "throw frag G1 =2"), (("<enter>",), "throw frag G12")])
async def test_stars_after_a_tile_are_not_taken_for_another_tile_unasked(screen, keys, line):
    raid = Table("specops").play("map 12x12", "add heavy Ox at=G6", "add soldier Guard side=enemy at=A1")
    async with screen(raid.play("start", "turn Ox")) as app:
        await app.type("tfg12", "<enter>")
        assert "G1 with 2 stars" in app.text
        await app.type(*keys)
        assert app.last_line == line


async def test_a_quick_reload_asks_which_weapon(screen):
    raid = Table("specops").play("add heavy Ox", "add soldier Guard side=enemy life=9", "start", "turn Ox")
    async with screen(raid.play("attack Guard =0", "force launch Guard =0")) as app:
        await app.type("xrL")
        assert app["Ox"].fired == {"primary": 1}


async def test_a_kevlar_save_in_a_suggested_turn_can_be_typed(screen):
    raid = Table("specops").play("add soldier Fox life=9", "add soldier Guard side=enemy might=9 agility=9 pp=0")
    async with screen(raid.play("start", "turn Fox", "next")) as app:
        await app.type("A", "<enter>", "k")
        assert "kevlar" in app.text and "type stars" in app.text
        await app.type("1", "<enter>")
        assert [step.line for step in app.encounter.steps[-2:]] == ["kevlar Fox =1", "next"]


async def test_undo_takes_back_a_session_that_was_begun_by_a_slip(screen, store, fight):
    async with screen(fight.play("add pc Ann")) as app:
        await app.type("@")
        assert store.parties.of(fight.encounter.game, "").session
        await app.type("u")
        assert not store.parties.of(fight.encounter.game, "").sessions and "Ann" in app.state.combatants


async def test_closing_in_is_priced_without_the_defenders_dodge(screen, duel):
    duel.play("edit Kit talents='Dodge 2'", "range Kit Baron short", "next", "turn Baron")
    async with screen(duel) as app:
        await app.type("avv")
        assert "engages: 1 maneuver" in app.text and "maneuver, 2 strain" not in app.text


@pytest.mark.parametrize("width", [40, 60, 76])
def test_a_form_draws_its_fields_however_long_their_labels_are(width):
    form = Form("Speeds", [Field(name, name * 70, value) for name, value in ("a7", "b8")], print)
    drawn = ["".join(span.text for span in line) for line in form.lines(width, 10)]
    assert "7" in drawn[0] and "8" in drawn[1] and max(map(len, drawn)) <= width


@pytest.mark.parametrize(
    ("packets", "keys"),
    [
        (["a\x1bm"], ["a", "escape", "m"]),
        (["\x1b", "+\x1b\r"], ["escape", "plus", "escape", "enter"]),
        (["\x1bb\x1b[A\x1b\x1bOB"], ["escape", "b", "up", "escape", "down"]),
    ],
)
def test_esc_is_kept_when_it_comes_with_the_next_key(packets, keys):
    keep_escapes()
    parser = XTermParser()
    assert [event.key for packet in packets for event in parser.feed(packet)] == keys


async def test_enter_after_a_hit_does_not_roll_it_again(screen, duel):
    duel.play('edit Kit talents="Natural (Ranged)"', "attack Baron =ssa")
    async with screen(duel) as app:
        assert "Natural" in app.text and "Enter Natural" not in app.text


async def test_a_copy_has_its_originals_short_name(screen, fight):
    fight.play("add pc Ann", 'add minion "Imperial Stormtrooper" count=2', 'twin "Imperial Stormtrooper"', "start")
    async with screen(fight) as app:
        assert "Stormtrooper 2" in app.text and "Imperial 2" not in app.text
