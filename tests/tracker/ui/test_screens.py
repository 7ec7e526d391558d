"""The screens around a fight."""

import errno
import os

import pytest
from rich.cells import cell_len

from tests.table import Table
from tests.tracker.importers import shapes
from tracker.games import game_named
from tracker.store import Store, autosave
from tracker.store.fights import Save
from tracker.ui.app import Roundkeeper


def keep(store, fight):
    store.keep(Save(store.fights, fight.encounter))
    return store.fights.find(fight.encounter.name)


def names(store):
    return [fight.name for fight in store.fights.list()]


async def test_enter_resumes_in_the_middle_of_a_turn(screen, duel):
    async with screen(duel) as app:
        await app.type("assaa", "<enter>")
    async with screen() as app:
        await app.press("enter")
        assert "Kit has 2 advantage to spend" in app.text


async def test_the_first_run_teaches_six_keys(screen):
    async with screen() as app:
        for step, keys in enumerate([["<enter>"], ["a", "<enter>"], ["n"], ["3"], ["1d5", "<enter>"], ["u"]], 1):
            await app.type(*keys)
            assert f"{step}/6" in app.text


async def test_home_searches_renames_copies_deletes_and_restores(screen, store, duel):
    keep(store, duel)
    keep(store, Table("specops", "Yard"))
    async with screen() as app:
        await app.type("/genes", "<enter>")
        assert "Yard" not in app.text
        await app.type("eYard", "<enter>", "c", "<escape>")
        assert sorted(names(store)) == ["Yard", "Yard (2)", "Yard (2) (2)"]
        await app.type("x")
        assert len(names(store)) == 2
        await app.type("b", "<enter>")
        assert len(names(store)) == 3


async def test_a_party_is_entered_once_and_joins_with_one_key(screen):
    async with screen() as app:
        await app.type("pnRiver", "<enter>", "+Tor", "<enter>", "<enter>", "<escape>", "nFord", "<enter>", "p")
        assert (app.state.campaign, list(app.state.combatants)) == ("River", ["Tor"])
        await app.type("w4", "<enter>", "EEq", "pZ")
        assert " 3/15" in app.text


async def test_the_library_imports_filters_edits_and_duplicates(screen, store, tmp_path):
    (tmp_path / "fen.json").write_text(shapes.as_json(shapes.GENESYSREF))
    async with screen() as app:
        await app.type("l", "<ctrl+o>", f"{tmp_path}/fe", "<enter>")
        await app.until("Imported 1 entry")
        await app.type("<escape>", "ren the", "<enter>", "<tab>", "5", "<enter>")
        assert "The Fen Book · with your edits" in app.text and "Brawn 5" in app.text
        await app.type("<ctrl+d>", "<enter>", "<ctrl+u>", "<ctrl+s>")
        assert "My own · 1" in app.text
        await app.type("<tab>")
        assert "pc · My own · 0" in app.text


async def test_replay_moves_by_step_turn_round_search_and_click_and_never_writes(screen, store, duel):
    saved = keep(store, duel.play("attack Baron =saaa", "spend crit =43").turn("Kit").play("aim"))
    before = saved.path.read_bytes()
    async with screen() as app:
        for keys, step in (
            (["r"], 8),
            (["<right>"], 9),
            (["]"], 13),
            (["}"], 14),
            (["/bowled", "<enter>"], 11),
            (["g3", "<enter>"], 3),
        ):
            await app.type(*keys)
            assert f"step {step} of 16" in app.text
        await app.type("<end>", "2w")
        assert "Kit aims" not in app.text
        await app.click("♦")
        await app.type("w+++ ")
        await app.until("step 16 of 16")
        await app.type("<home>", "gr1", "<enter>", "f")
        assert (app.encounter.name, saved.path.read_bytes()) == ("Test from step 8", before)


async def test_a_step_is_amended_from_the_list_after_a_preview(screen, duel):
    async with screen(duel.play("attack Baron =sss", "next")) as app:
        await app.type("l", "<up>", "e", " damage=5", "<enter>")
        assert "Baron: wounds 8 → 3" in app.text and app["Baron"].wounds == 8
        await app.type("<enter>")
        assert app["Baron"].wounds == 3
        await app.type("lb", "<enter>")
        assert app["Baron"].wounds == 8


async def test_a_recap_is_exported_and_never_over_another_file(screen, duel, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "test.md").write_text("mine")
    async with screen(duel) as app:
        await app.type("EWm", "<enter>")
        assert ((tmp_path / "test.md").read_text(), (tmp_path / "test-2.md").read_text()[:6]) == ("mine", "# Test")


async def test_a_forecast_firms_up_and_leaves_the_fight_alone(screen, duel, monkeypatch):
    monkeypatch.setattr("tracker.forecast.forecasts.PLAYS", 40)
    async with screen(duel) as app:
        await app.type("f")
        await app.until("of 40 plays")
        await app.type("<escape>")
        assert app.encounter.step == 9


async def test_the_players_view_follows_the_fight_and_takes_no_lock(store, duel):
    saved = keep(store, duel)
    from tests.tracker.ui.driving import Driver

    async with Roundkeeper(Store(store.folder), "watch", [None]).run_test(size=(120, 36)) as pilot:
        app = Driver(pilot)
        await app.until("unhurt")
        with store.fights.open(saved) as save:
            save.encounter.do("attack Baron =saa")
            save.write()
        await app.until("setback on target")
        assert "/40" not in app.text


async def test_a_fight_that_is_open_elsewhere_can_be_taken_over(screen, store, duel):
    async with screen(duel) as app:
        with store.fights.open(store.fights.find("Test"), take_over=True):
            await app.type("n")
            assert (app.encounter.step, "taken over" in app.text) == (9, True)
            await app.type("q", "<enter>")
            assert "open in another terminal" in app.text
            await app.type("tn")
            assert app.encounter.step == 10


async def test_a_damaged_save_offers_its_last_good_copy(screen, store, duel):
    with Save(store.fights, duel.encounter) as save:
        save.write()
        duel.play("next")
        save.write()
    save.path.write_text("{")
    async with screen() as app:
        await app.type("<enter>")
        assert "last good copy" in app.text
        await app.type("<enter>")
        assert app.encounter.step == 9


async def test_a_ruined_party_file_does_not_stop_a_fight(screen, store):
    store.folder.mkdir()
    (store.folder / "parties.json").write_text("{")
    async with screen() as app:
        await app.type("nFord", "<enter>", "p")
        await app.until(" saved")
        assert "damaged" in app.text


async def test_on_a_full_disk_play_goes_on_and_quitting_offers_another_place(
    screen, store, duel, monkeypatch, tmp_path
):
    def full(descriptor):
        if os.fstat(descriptor).st_ino in {path.stat().st_ino for path in store.fights.folder.glob(".*.tmp")}:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(autosave, "RETRY_SECONDS", 0.02)
    async with screen(duel) as app:
        monkeypatch.setattr(os, "fsync", full)
        await app.type("n")
        await app.until("NOT SAVING: No space left on device")
        await app.type("2q", str(tmp_path / "stick"), "<enter>")
    assert store.fights.read(store.fights.find(str(tmp_path / "stick" / "fight-test.json"))).step == 11


async def test_keys_come_from_the_config_file_and_the_theme_is_remembered(screen, store, duel):
    store.folder.mkdir()
    (store.folder / "config.toml").write_text('[keys]\nnext = "j"\nnxet = "k"\n')
    async with screen(duel) as app:
        assert "j end turn" in app.text and "Did you mean next?" in app.text
        await app.type("j")
        assert app.last_line == "next"
        await app.type("<ctrl+p>", "theme nord", "<enter>")
    async with screen() as app:
        assert app.app.theme == "nord"


async def test_a_small_terminal_shows_a_pane_at_a_time(screen):
    async with screen("genesys", size=(50, 16)) as app:
        seen = []
        for _ in range(4):
            seen += [
                title for title in ("Initiative", "Combatants", "Critical injuries", "Dice log") if title in app.text
            ]
            await app.type("z")
        assert sorted(seen) == ["Combatants", "Critical injuries", "Dice log", "Initiative"]


async def test_wide_characters_keep_the_columns_straight(screen, duel):
    async with screen(duel.play("rename Kit 龍の騎士さま龍の騎士さま", "rename Baron e\u0301🐉x")) as app:
        cards = [row for row in app.text.split("\n") if "0/" in row]
        assert len({cell_len(row[: row.index("0/")]) for row in cards}) == 1
        assert set(map(cell_len, app.text.split("\n"))) == {80}


async def test_a_prepared_fight_takes_the_party_as_it_is_now(screen):
    async with screen() as app:
        await app.type("pnRiver", "<enter>", "+Tor", "<enter>", "<enter>", "<escape>", "nLater", "<enter>", "p")
        assert "up to date" not in app.text
        await app.type("qnSooner", "<enter>", "pw4", "<enter>", "EEq", "<down>", "<enter>")
        assert (app.encounter.name, app["Tor"].wounds) == ("Later", 4)
        await app.type("u")
        assert app["Tor"].wounds == 0 and "p brings Tor up to date" in app.text


async def test_a_campaign_is_found_again_in_any_letter_case(screen, store):
    async with screen() as app:
        await app.type("pnStraße", "<enter>", "nSTRASSE", "<enter>")
        assert [party.campaign for party in store.parties.all()] == ["Straße"]


async def test_a_new_combatants_kind_may_be_cut_short(screen, fight):
    async with screen(fight) as app:
        await app.type("+Zzz", "<enter>")
        await app.click("Kind")
        await app.type("nem", "<enter>")
        assert app["Zzz"].kind == "nemesis"


async def test_the_crit_tracker_counts_durable_against_the_next_roll(screen, fight):
    async with screen(fight.play("add pc Tor talents='Durable 1'", "crit Tor =50")) as app:
        assert "next roll" not in app.text


@pytest.mark.parametrize(
    ("first", "then", "ann"),
    [
        (["r"], ["u"], (3, 9, 2)),
        (["<down>", "<enter>", "5"], ["<enter>"], (5, 9, 2)),
        (["<down>", "x"], ["u"], (3, 2, 2)),
    ],
)
async def test_the_party_page_keeps_what_another_terminal_changed_meanwhile(screen, store, first, then, ann):
    game = game_named("genesys")
    store.parties.add(game, "River", game.created("Ann", {"kind": "pc", "wounds_now": "3", "strain_now": "2"}))
    async with screen() as app:
        await app.type("p", *first)
        other = Store(store.folder).parties
        other.update(game, "River", lambda members: [game.edited(member, {"soak": "9"}) for member in members])
        other.add(game, "River", game.created("Bo", {"kind": "pc"}))
        await app.type(*then)
    members = store.parties.members(game, "River")
    assert [member.name for member in members] == ["Ann", "Bo"]
    assert (members[0].wounds, members[0].soak, members[0].strain) == ann


async def test_the_app_says_when_it_falls_back_on_a_backup(screen, store):
    for name in ("Ann", "Bo"):
        store.library.add("genesys", game_named("genesys").created(name, {}))
    (store.folder / "library.json").write_text("{")
    async with screen() as app:
        await app.type("l")
        assert "library.json is damaged" in app.text


async def test_a_fight_with_a_long_name_in_another_script_is_exported(screen, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with screen(Table("genesys", "龍" * 80)) as app:
        await app.type("EWm", "<enter>")
    assert "龍" * 80 in next(tmp_path.glob("*.md")).read_text(encoding="utf-8")
