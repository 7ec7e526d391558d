"""Windows, macOS and USB sticks, simulated from their documented behaviour."""

import ctypes
import errno
import ntpath
import os
import re
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from rules.core.refusal import Refusal
from tracker.forecast import workers
from tracker.store import disk
from tracker.store.fights import Save
from tracker.ui import launch
from tracker.ui.pages import files


@pytest.mark.parametrize("arguments", [["odds", "ggpp"], ["run", "-"]])
def test_a_pipe_in_a_windows_code_page_gets_stand_ins(arguments):
    script = "new genesys Café\nadd pc 龍\nadd rival Orc\nstart\nforce attack Orc by=龍 =s".encode()
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run(
        [sys.executable, "-m", "tracker", *arguments], input=script, capture_output=True, env=environment
    )
    assert done.returncode == 0
    assert re.search("####|Café", done.stdout.decode("cp1252"))


def test_a_csv_export_has_the_mark_that_excel_needs(duel, store, cli):
    store.keep(Save(store.fights, duel.encounter))
    assert cli("export", "Test", "--format", "csv")[1].startswith('\ufeff"step"')


def test_a_rename_over_a_file_that_a_reader_holds_is_tried_again(tmp_path, monkeypatch):
    refusals, replace = [PermissionError(13, "Access is denied")] * 3, Path.replace

    def as_windows(source, target):
        if refusals:
            raise refusals.pop()
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", as_windows)
    disk.write_whole(tmp_path / "save", b"new")
    assert (tmp_path / "save").read_bytes() == b"new"


def test_windows_gets_at_most_61_workers(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert [workers.worker_count(wanted) for wanted in (2, 200)] == [2, 61]


@pytest.mark.parametrize(("event", "saves"), [(0, False), (2, True), (5, True), (6, True)])
def test_closing_a_windows_console_saves(monkeypatch, event, saves):
    handlers, saved = [], []
    kernel = SimpleNamespace(SetConsoleCtrlHandler=lambda handler, _: handlers.append(handler))
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setattr(ctypes, "WINFUNCTYPE", ctypes.CFUNCTYPE, raising=False)
    launch.on_console_closing(lambda: saved.append(True))
    assert (handlers[0](event), bool(saved)) == (0, saves)


def test_the_file_picker_takes_backslashes_and_drives(tmp_path, monkeypatch):
    (tmp_path / "books" / "older").mkdir(parents=True)
    (tmp_path / "books" / "ogres.json").touch()
    monkeypatch.setattr(files, "os", SimpleNamespace(path=ntpath))
    monkeypatch.setattr(files, "located", lambda typed: tmp_path / typed.removeprefix("C:\\").replace("\\", "/"))
    assert files.matching_paths("C:\\books\\o") == ["C:\\books\\older\\", "C:\\books\\ogres.json"]


def test_macos_syncs_past_the_drives_cache(tmp_path, monkeypatch):
    fcntl, asked = pytest.importorskip("fcntl"), []
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda _, command: asked.append(command))
    disk.write_whole(tmp_path / "save", b"new")
    assert asked == [51, 51]


def test_the_side_files_of_macos_are_no_fights(duel, store):
    store.keep(Save(store.fights, duel.encounter))
    for name in ("._fight-test.json", "._fight-test.json.bak"):
        (store.fights.folder / name).write_bytes(b"\0\5\26\7")
    assert [fight.name for fight in store.fights.list()] == ["Test"]


def test_a_stick_with_no_links_gets_its_backup_and_its_lock(duel, store, monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.EPERM, "Operation not permitted")

    for kind in ("link", "symlink"):
        monkeypatch.setattr(os, kind, refuse)
    with Save(store.fights, duel.encounter) as save:
        save.write()
        before = save.path.read_bytes()
        duel.play("aim")
        save.write()
        with pytest.raises(Refusal, match="open in another terminal"):
            store.fights.open(store.fights.find("Test"))
    assert disk.backup_of(save.path).read_bytes() == before


async def test_garbage_is_collected_again_once_the_app_has_started(store, monkeypatch):
    done = []
    monkeypatch.setattr(launch.gc, "freeze", lambda: None)
    monkeypatch.setattr(launch.gc, "enable", lambda: done.append(True))
    async with launch._Guarded(store).run_test() as pilot:
        await pilot.pause()
    assert done
