"""Real processes in a pseudo-terminal: kills, signals, faults and odd terminals."""

import os
import shutil
import signal
import subprocess
import sys

import pytest

from benchmarks.kills import kill_at_random
from benchmarks.terminal import ROUNDKEEPER, Terminal


def steps(store):
    return store.fights.read(store.fights.list()[0]).step


@pytest.mark.parametrize("seed", range(3))
def test_a_kill_keeps_every_step_that_was_shown_as_saved(tmp_path, seed):
    shown, kept = kill_at_random(tmp_path, seed)
    assert kept >= shown > 48


@pytest.mark.parametrize("how", [signal.SIGHUP, signal.SIGTERM])
def test_a_hang_up_or_sigterm_loses_nothing_and_frees_the_lock(store, how):
    slow_disk = "import os, time; os.fsync = lambda _: time.sleep(0.2); from tracker.cli import main; main(['demo'])"
    with Terminal([sys.executable, "-c", slow_disk]) as terminal:
        terminal.until("Mira's turn").send(":note a\r:note b\r:note c\r").until("step 51")
        terminal.child.kill(how)
        assert terminal.ended() == 128 + how
    store.keep(store.fights.open(store.fights.list()[0]))
    assert steps(store) == 51


def test_a_fault_saves_restores_the_terminal_and_names_a_log(store):
    broken = "from tracker.ui.board import roster; roster.Picker = None; from tracker.cli import main; main(['demo'])"
    with Terminal([sys.executable, "-c", broken], size=(200, 24)) as terminal:
        assert terminal.until("Mira's turn").send("n+").ended() == 70
    after = terminal.received.rpartition(b"\x1b[?1049l")[2].decode()
    assert "Everything is saved" in after and "Traceback" not in after and "roundkeeper-crash.log" in after
    assert ("TypeError" in (store.folder / "roundkeeper-crash.log").read_text(), steps(store)) == (True, 49)


@pytest.mark.parametrize("escape", [False, True])
def test_quitting_does_not_wait_for_a_forecast(escape):
    """One batch is so long here that the test would never end if it did."""
    endless = (
        "from tracker.ui.pages import forecast_page as f; from tracker.forecast import workers as w; "
        "f.PLAYS = 10**7; w.batch_size = lambda _: 10**6; from tracker.cli import main; main()"
    )
    with Terminal([sys.executable, "-c", endless, "demo", "specops"]) as terminal:
        terminal.until("Ox's turn").send("f").until("Playing it out")
        if escape:
            terminal.send("\x1b").until("Combatants")
        assert terminal.send("\x11").ended() == 0


def test_a_second_login_takes_over_from_one_that_hangs(store):
    with Terminal([*ROUNDKEEPER, "demo"]) as old:
        old.until("step 48 saved").child.kill(signal.SIGSTOP)
        with Terminal([*ROUNDKEEPER, "open", "Toll"]) as new:
            new.until("open in another terminal").send("t").until("Mira's turn").send("n").until("step 49 saved")
            old.child.kill(signal.SIGCONT)
            old.send("uu").until("taken over")
    assert steps(store) == 49


def test_a_file_size_limit_stops_saving_and_leaves_the_old_save_whole(store):
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("this system cannot change another process's limits")
    with Terminal([*ROUNDKEEPER, "demo"]) as terminal:
        pid, unlimited = terminal.until("step 48 saved").child.pid, resource.RLIM_INFINITY
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (1000, unlimited))
        terminal.send("n").until("NOT SAVING")
        assert steps(store) == 48
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
        terminal.until("step 49 saved")
    assert steps(store) == 49


def test_in_a_read_only_folder_play_goes_on_and_saving_resumes(store, cli):
    # Root may write anywhere, unless it gives that up.
    humble = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] * (os.getuid() == 0)
    if humble and (not shutil.which("setpriv") or subprocess.run([*humble, "true"], capture_output=True).returncode):
        pytest.skip("root cannot be kept from writing here")
    cli("run", "-", "--save", stdin="new genesys Toll\nadd Mira")
    folders = [store.fights.folder, store.fights.folder / ".locks"]
    for folder in folders:
        folder.chmod(0o555)
    refused = subprocess.run([*humble, *ROUNDKEEPER, "run", "-", "--save"], input=b"new genesys X", capture_output=True)
    assert (refused.returncode, refused.stderr.count(b"\n"), b"Permission denied" in refused.stderr) == (1, 1, True)
    with Terminal([*humble, *ROUNDKEEPER, "open", "Toll"]) as terminal:
        terminal.until("step 2 saved").send("w3\r").until("NOT SAVING: Permission denied").until(" 3/12")
        for folder in folders:
            folder.chmod(0o755)
        terminal.until("step 3 saved")
    assert steps(store) == 3


@pytest.mark.parametrize(
    ("settings", "absent"),
    [
        ({"TERM": "xterm", "COLORTERM": ""}, (b"38;2;", b"38;5;")),
        ({"NO_COLOR": "1"}, (b"38;2;", b"38;5;", b"[31m", b";31m")),
        ({"LANG": "C"}, tuple(bytes([byte]) for byte in range(128, 256))),
        ({"COLORFGBG": "0;15"}, (b"48;2;18;18;18",)),
    ],
    ids=["16 colours", "NO_COLOR", "not UTF-8", "light"],
)
def test_odd_terminals(settings, absent):
    with Terminal([*ROUNDKEEPER, "demo", "specops"], env=os.environ | settings) as terminal:
        terminal.until("Ox's turn")
        start = terminal.received.index(b"Pump house")
        terminal.send("a1\r").until("step 12 saved")
    assert [code for code in absent if code in terminal.received[start:]] == []


def test_bytes_that_are_not_utf8_and_pasted_text_do_no_harm(store):
    with Terminal([*ROUNDKEEPER, "demo"], env=os.environ | {"LC_ALL": "C"}) as terminal:
        terminal.until("step 48 saved").send("\x1b[200~nnnn\x1b[201~").until("not taken as keys")
        terminal.send(b":note caf\xe9 \r").until("step 49 saved")
    assert steps(store) == 49


@pytest.mark.skipif(not shutil.which("tmux"), reason="tmux is not installed")
def test_in_tmux_a_fight_outlasts_its_terminal(store):
    tmux = ["tmux", "-u", "-f", os.devnull, "-L", f"roundkeeper-test-{os.getpid()}"]
    try:
        with Terminal([*tmux, "new-session", " ".join([*ROUNDKEEPER, "demo"])], size=(80, 25)) as terminal:
            terminal.until("Mira's turn").send("n").until("step 49 saved")
        with Terminal([*tmux, "attach"], size=(80, 25)) as terminal:
            terminal.until("NPC slot").send("4").until("step 50 saved")
    finally:
        subprocess.run([*tmux, "kill-server"], check=False)
    assert steps(store) == 50
