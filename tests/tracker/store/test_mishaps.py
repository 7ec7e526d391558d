"""Folders that vanish, files that are cut, and two terminals at once."""

import re
import shutil

import pytest
from msgspec.structs import replace

from rules.core.refusal import Refusal
from tracker.games import game_named
from tracker.store import Store, autosave
from tracker.store.autosave import Autosave
from tracker.store.claim import Busy
from tracker.store.fights import Save

GAME = game_named("genesys")


def pc(name, **options):
    return GAME.created(name, {"kind": "pc"} | options)


@pytest.fixture
def saving(duel, store, monkeypatch):
    monkeypatch.setattr(autosave, "RETRY_SECONDS", 0.01)
    saving = Autosave(store, Save(store.fights, duel.encounter))
    assert saving.settle()
    yield saving
    saving.close()


@pytest.mark.parametrize("gone", ["", "fights", "fights/.locks", "fights/fight-test.json"])
@pytest.mark.parametrize("lines", [(), ("aim",)])
def test_a_folder_that_vanishes_is_no_rival_and_the_fight_is_saved_anew(saving, duel, store, tmp_path, gone, lines):
    (store.folder / gone).rename(tmp_path / "elsewhere")
    assert not saving.save.taken_over
    duel.play(*lines)
    assert saving.settle()
    with pytest.raises(Busy):
        store.fights.open(store.fights.find("Test"))
    assert (saving.close(), store.fights.read(store.fights.find("Test")).state) == (True, duel.state)


def test_a_lost_lock_is_not_taken_back_over_what_a_rival_wrote(duel, store):
    with Save(store.fights, duel.encounter) as first:
        first.write()
        with store.fights.open(store.fights.find("Test"), take_over=True) as second:
            second.encounter.do("note second")
            second.write()
        shutil.rmtree(store.fights.folder / ".locks")
        with pytest.raises(Busy):
            first.write()


def test_a_fight_of_which_only_the_backup_is_left_is_listed_and_recovered(duel, store, cli):
    with Save(store.fights, duel.encounter) as save:
        save.write()
        duel.play("aim")
        save.write()
    save.path.unlink()
    assert "is missing" in cli("list")[1]
    assert "after step 9 is missing" in cli("recover", "Test")[1]


@pytest.mark.parametrize("file", ["library.json", "parties.json"])
@pytest.mark.parametrize("mishap", ["damaged", "missing"])
def test_falling_back_on_a_backup_is_said(store, cli, file, mishap):
    for name in ("Ann", "Bo"):
        store.library.add("genesys", pc(name))
        store.parties.add(GAME, "River", pc(name))
    path = store.folder / file
    path.write_text(path.read_text()[:50]) if mishap == "damaged" else path.unlink()
    code, _, said = cli("run", "-", stdin="new genesys T campaign=River\nparty\nadd Ann as Twin")
    assert code == 0
    assert re.fullmatch(
        f"{file} is {mishap}, so {file}.bak is used. Whatever was changed after .* may be missing.\n", said
    )


@pytest.mark.parametrize("file", ["library.json", "parties.json"])
@pytest.mark.parametrize(
    "wrong",
    ['"brawn":"three"', '"brawn":[3]', '"skills":7', '"kind":"wizard"', '"weapons":[{"name":"x","range":"far"}]'],
)
def test_valid_json_of_the_wrong_types_is_damaged(store, cli, file, wrong):
    store.library.add("genesys", pc("Ann", brawn="3"))
    store.parties.add(GAME, "River", pc("Ann", brawn="3"))
    path = store.folder / file
    path.write_text(path.read_text().replace('"brawn":3', wrong))
    code, _, said = cli("run", "-", stdin="new genesys T campaign=River\nparty\nadd Ann as Twin")
    assert (code, "is damaged" in said, said.count("\n")) == (1, True, 1)


def test_a_read_only_save_is_not_written_over(duel, store):
    with Save(store.fights, duel.encounter) as save:
        save.write()
        save.path.chmod(0o444)
        before = save.path.read_bytes()
        duel.play("aim")
        with pytest.raises(PermissionError, match="read-only"):
            save.write()
    assert save.path.read_bytes() == before


def test_a_library_that_is_a_link_stays_one(store, tmp_path):
    shared = Store(tmp_path / "shared")
    shared.library.add("genesys", pc("Ann"))
    store.folder.mkdir()
    (store.folder / "library.json").symlink_to(shared.folder / "library.json")
    store.library.add("genesys", pc("Bo"))
    assert (store.folder / "library.json").is_symlink()
    assert [entry.name for entry in shared.library.search("", source="My own")] == ["Ann", "Bo"]


def test_an_edit_of_a_library_entry_keeps_what_another_terminal_changed(store):
    entry = store.library.add("genesys", pc("Ann"))
    Store(store.folder).library.edit(entry, replace(entry.combatant(), soak=7))
    kept = store.library.edit(entry, replace(entry.combatant(), brawn=4)).combatant()
    assert (kept.soak, kept.brawn) == (7, 4)
    with pytest.raises(Refusal, match="soak changed elsewhere"):
        store.library.edit(entry, replace(entry.combatant(), soak=5))


def test_the_gm_is_told_where_a_moved_data_folder_and_the_fight_are(saving, duel, store, tmp_path):
    store.folder.rename(tmp_path / "elsewhere")
    duel.play("aim")
    assert saving.settle() and saving.is_apart
    (said,) = store.take_notices()
    assert str(saving.save.path) in said and str(tmp_path / "elsewhere") in said


def test_what_a_kill_left_of_a_write_is_removed(duel, store, monkeypatch):
    store.keep(Save(store.fights, duel.encounter))
    names = [".library.json.format-2", ".library.json", "fights/.fight-test.json.format-2", "fights/.fight-gone.json"]
    for name in names:
        (store.folder / f"{name}.0123abcd.tmp").write_text("half")
    store.library.add("genesys", pc("Ann"))
    store.fights.open(store.fights.find("Test")).close()
    store.remove_leftovers()
    assert [path.name for path in store.folder.rglob("*.tmp")] == [".fight-gone.json.0123abcd.tmp"]
    monkeypatch.setattr("tracker.store.disk.LONGEST_WRITE_SECONDS", -1)
    store.remove_leftovers()
    assert list(store.folder.rglob("*.tmp")) == []
