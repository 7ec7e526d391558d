import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.table import Table
from tracker.store import Store

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

SHARED = Path(__file__).parents[2] / "shared"


@pytest.fixture(autouse=True)
def surroundings(tmp_path, monkeypatch):
    """No test sees the user's data folder, or depends on their terminal."""
    for name in ("NO_COLOR", "COLORFGBG", "LC_ALL", "LC_CTYPE", *(key for key in os.environ if "TEXTUAL_" in key)):
        if name != "TEXTUAL_SNAPSHOT_TEMPDIR":
            monkeypatch.delenv(name, raising=False)
    chosen = {"ROUNDKEEPER_SAVES": str(tmp_path / "data"), "LANG": "C.UTF-8", "TERM": "xterm-256color"}
    # The header's chance would come at no fixed moment. Its own tests shorten the wait again.
    monkeypatch.setattr("tracker.ui.board.chance.QUIET_SECONDS", 3600)
    # No test listens on a real network, whatever keys it presses.
    monkeypatch.setattr("ifaddr.get_adapters", list)
    for name, value in (chosen | {"COLORTERM": "truecolor"}).items():
        monkeypatch.setenv(name, value)


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "data")


@pytest.fixture
def samples():
    if not SHARED.is_dir():
        pytest.skip("the real files are not beside this clone")
    return SHARED / "samples"


@pytest.fixture
def fight():
    return Table("genesys")


@pytest.fixture
def duel(fight):
    """It is Kit's turn. Kit's bow rolls gggpp at Baron, for 7 + successes against soak 2."""
    return fight.play(
        "add pc Kit agility=3 wounds=20 strain=12",
        "weapon Kit Bow skill=Ranged damage=7 crit=3 range=long",
        "add nemesis Baron wounds=40 strain=12",
        "weapon Baron Sword skill=Melee damage=+3 crit=3",
        "init Kit =ss",
        "init Baron =s",
        "start",
        "turn Kit",
    )


@pytest.fixture
def cli(capsysbinary, monkeypatch):
    """Runs the command in this process. Returns its exit code, output and errors."""
    import io

    from tracker.cli import main

    def run(*arguments, stdin=""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        try:
            main(list(map(str, arguments)))
            code = 0
        except SystemExit as stop:
            code = stop.code
        out, err = capsysbinary.readouterr()
        return code, out.decode(), err.decode()

    return run
