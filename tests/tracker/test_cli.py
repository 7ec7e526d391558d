import json
import subprocess
import sys

import pytest

SCRIPT = '# A comment\nnew genesys "Toll"\nadd pc Mira\n\nadd rival Thug\nstart\nwounds Mira +3\nundo\nredo\n'


def test_run_prints_the_keys_that_other_programs_rely_on(cli):
    report = json.loads(cli("run", "-", "--json", stdin=SCRIPT)[1])
    assert {"name", "ruleset", "step", "round", "active", "slots", "slot", "story_points", "last_roll"} <= set(report)
    assert (report["step"], report["combatants"]["Mira"]["wounds"]) == (5, 3)


def test_a_seed_makes_a_run_repeatable(cli):
    runs = [cli("run", "-", "--seed", seed, stdin=SCRIPT + "roll 9d100") for seed in (1, 1, 2)]
    assert runs[0] == runs[1] != runs[2]


def test_a_refused_line_is_named_and_nothing_is_saved(cli):
    assert cli("run", "-", "--save", stdin=SCRIPT + "turn Mra") == (
        1,
        "",
        'line 10: There is no combatant "Mra". Did you mean Mira?\n',
    )
    assert json.loads(cli("list", "--json")[1]) == []


def test_a_saved_fight_is_listed_shown_and_exported(cli):
    assert "saved as Toll (2)" in [cli("run", "-", "--save", stdin=SCRIPT) for _ in range(2)][1][2]
    assert [fight["name"] for fight in json.loads(cli("list", "--json")[1])] == ["Toll (2)", "Toll"]
    assert "wounds 3/10" in cli("show", "toll")[1]
    assert "wounds 3/10" not in cli("show", "toll", "--at", 4)[1]
    assert cli("export", "Toll", "--format", "md")[1].startswith("# Toll\n")
    assert "Thug" not in json.loads(cli("export", "Toll", "--format", "json", "--players")[1])["damage_by_round"]


def test_the_data_folder_may_be_named_before_or_after_the_command(cli, tmp_path):
    cli("--saves", tmp_path / "other", "run", "-", "--save", stdin=SCRIPT)
    assert "Toll" in cli("list", "--saves", tmp_path / "other")[1]
    assert "Toll" not in cli("list")[1]


def test_amend_is_a_script_word_too(cli):
    report = json.loads(cli("run", "-", "--json", stdin=SCRIPT + "amend 5 wounds Mira +1")[1])
    assert report["combatants"]["Mira"]["wounds"] == 1


def test_roll_and_odds(cli):
    assert json.loads(cli("odds", "2g", "2p", "--json")[1])["success"] == pytest.approx(0.435059, abs=1e-6)
    assert "Net advantage" in cli("odds", "ggpp")[1]
    assert json.loads(cli("roll", "PAADD", "--json")[1])["pool"] == "yggpp"
    assert 5 <= json.loads(cli("roll", "2d10+3", "--json")[1])["total"] <= 23


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (["roll", "pad"], "two ways"),
        (["odds", "41g"], "at most 40"),
        (["run", "missing.txt"], "There is no file"),
        (["run", "-"], "no fight"),
        (["show", "nothing"], "no saved fight"),
        (["import", "."], "holds no"),
        (["demo"], "needs a terminal"),
        (["shwo"], "No such command"),
    ],
)
def test_bad_input_gets_one_line(cli, arguments, why, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    code, out, err = cli(*arguments)
    assert (bool(code), out, err.count("\n"), why in err) == (True, "", 1, True)


def test_a_folder_that_cannot_be_written_is_one_line_and_exit_1(cli, tmp_path):
    (tmp_path / "file").touch()
    code, _, err = cli("run", "-", "--save", "--saves", tmp_path / "file" / "below", stdin=SCRIPT)
    assert (code, err.count("\n"), "Not a directory" in err) == (1, 1, True)


def test_version_and_shell_completion(cli):
    assert cli("--version")[1].startswith("roundkeeper 1.")
    assert "_ROUNDKEEPER_COMPLETE" in cli("completion", "zsh")[1]


def test_commands_with_no_screen_never_import_textual():
    program = (
        "import sys; from tracker.cli import main\n"
        "for line in ('run - --save', 'roll gg', 'show Toll', '--help'): main(line.split())\n"
        "assert 'textual' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", program], input=SCRIPT, text=True, capture_output=True).returncode == 0
