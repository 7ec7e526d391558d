import dataclasses
import errno
import os

import pytest
from msgspec.structs import replace
from tinydb import TinyDB

from rules import Refusal
from rules.genesys.model.setting import STANDARD, House
from tests.table import Table
from tracker.store import autosave
from tracker.store.autosave import Autosave
from tracker.store.claim import Busy
from tracker.store.fights import Save
from tracker.store.storage import Damaged
from tracker.store.upgrades import FORMAT


@pytest.fixture
def saved(duel, store):
    """It has been written twice, so it has a last good copy."""
    with Save(store.fights, duel.encounter) as save:
        save.write()
        duel.play("attack Baron =saaa", "spend crit =43")
        save.write()
    return store.fights.find("Test")


def test_plain_tinydb_opens_a_save_and_finds_its_format(saved):
    with TinyDB(saved.path, access_mode="r") as database:
        assert (database.table("encounter").all()[0]["format"], len(database.table("steps"))) == (FORMAT, 11)


def test_undo_and_redo_survive_a_restart(saved, store):
    with store.fights.open(saved) as save:
        save.encounter.undo()
        save.write()
    encounter = store.fights.read(saved)
    assert encounter.state.combatants["Baron"].injuries == ()
    encounter.redo()
    assert encounter.state.combatants["Baron"].injuries[0].name == "Bowled Over"


def test_a_save_replays_unchanged_after_a_rule_table_changes(saved, store, duel, monkeypatch):
    changed = tuple(replace(row, name="Changed", strain=9) for row in STANDARD.criticals)
    monkeypatch.setattr(House, "setting", dataclasses.replace(STANDARD, criticals=changed))
    monkeypatch.delitem(vars(duel.state.house), "setting")
    loaded = store.fights.read(saved)
    assert [loaded.state_at(n) for n in loaded.path] == [duel.encounter.state_at(n) for n in duel.encounter.path]
    assert duel.play("crit Baron =1")["Baron"].injuries[-1].name == "Changed"


@pytest.mark.parametrize("name", ["../x", "CON", "a/b\\c", ".", "中文", "x" * 80])
def test_a_name_is_only_a_name_and_never_overwrites(store, name):
    for _ in range(2):
        store.keep(Save(store.fights, Table("genesys", name).encounter))
    second, first = store.fights.list()
    assert (first.name, second.name[-3:], {first.path.parent, second.path.parent}) == (
        name,
        "(2)",
        {store.fights.folder},
    )
    assert first.path.name.startswith("fight") and first.path.read_bytes().isascii()


def test_a_deleted_fight_is_restored_from_the_bin_under_a_free_name(saved, store):
    store.fights.delete(saved)
    store.keep(Save(store.fights, Table("genesys").encounter))
    assert store.fights.restore(store.fights.list(binned=True)[0]) == "Test (2)"
    assert (store.fights.read(store.fights.find("Test (2)")).step, store.fights.list(binned=True)) == (11, [])


def test_a_mailed_save_is_played_as_a_copy(saved, store, tmp_path):
    mailed = saved.path.rename(tmp_path / "mail.json")
    before = mailed.read_bytes()
    store.keep(store.fights.open(store.fights.find(str(mailed))))
    assert (mailed.read_bytes(), store.fights.list()[0].header.steps) == (before, 11)


def test_control_codes_in_a_mailed_save_are_taken_out(saved, store):
    saved.path.write_text(saved.path.read_text().replace("Baron", "Ba\\u001b[2J\\u009bron"))
    assert list(store.fights.read(saved).state.combatants) == ["Kit", "Baron"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[:900],
        lambda data: b"",
        lambda data: data.replace(b'"wounds":6', b'"wounds":"x"'),
        lambda data: b"[]",
    ],
)
def test_a_damaged_save_is_set_aside_and_its_last_good_copy_comes_back(saved, store, damage):
    store.keep(Save(store.fights, Table("genesys", "Other").encounter))
    saved.path.write_bytes(broken := damage(saved.path.read_bytes()))
    assert {fight.name for fight in store.fights.list()} == {"Test", "Other"}
    with pytest.raises(Damaged, match="recover"):
        store.fights.open(store.fights.find("Test"))
    good, said = store.fights.recover(store.fights.find("Test"))
    (aside,) = saved.path.parent.glob("*.damaged-*")
    assert "after step 9 is missing" in said
    assert (aside.read_bytes(), store.fights.read(good).step) == (broken, 9)


def test_a_save_from_a_newer_version_is_refused_by_name(saved, store):
    saved.path.write_text(saved.path.read_text().replace(f'"format":{FORMAT}', '"format":99'))
    for attempt in (store.fights.open, store.fights.recover):
        with pytest.raises(Refusal, match="Test was saved by a newer Roundkeeper"):
            attempt(store.fights.find("Test"))


def test_two_never_both_write(saved, store):
    with store.fights.open(saved) as first:
        with pytest.raises(Busy):
            store.fights.open(saved)
        with store.fights.open(saved, take_over=True) as second:
            second.encounter.do("note second")
            second.write()
        first.encounter.do("note first")
        with pytest.raises(Busy):
            first.write()
    assert store.fights.read(saved).step_at(12).line == "note second"


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_a_failed_write_leaves_the_old_save_whole_and_saving_resumes_by_itself(saved, store, monkeypatch, code):
    def fail(_):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(autosave, "RETRY_SECONDS", 0.01)
    saving, before = Autosave(store, store.fights.open(saved)), saved.path.read_bytes()
    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", fail)
        saving.save.encounter.do("next")
        assert (saving.settle(), saving.problem, saved.path.read_bytes()) == (False, os.strerror(code), before)
    assert any(saving.settle() for _ in range(500))
    assert (store.fights.read(saved).step, saving.close(), list(saved.path.parent.glob(".*.tmp"))) == (12, True, [])
