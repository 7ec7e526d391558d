"""The manual's examples run, its links lead somewhere, and what is generated is up to date."""

import doctest
import re
import shutil
from pathlib import Path

import pytest

from docs import generate
from saves import rebuild
from screenshots import first_evening
from tracker.data_folder import DataFolder
from tracker.fight.script import run_script
from tracker.store import examples
from tracker.ui.settings import read_config

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def blocks(page):
    """Each fenced block: its language, the file that it names, and its text."""
    return re.findall(r"(?ms)^```(\w+) ?(\S*)\n(.*?)^```", page.read_text(encoding="utf-8"))


def pages_with(wanted):
    return pytest.mark.parametrize(
        "page", [page for page in PAGES if any(map(wanted, blocks(page)))], ids=lambda page: page.stem
    )


@pytest.fixture
def files(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for _, name, text in blocks(page):
        if name:
            (tmp_path / name).write_text(text, encoding="utf-8")
    return [name for _, name, _ in blocks(page) if name]


@pages_with(lambda block: block[0] == "roundkeeper")
def test_the_scripts_run(page, files, cli):
    for language, _, text in blocks(page):
        if language == "roundkeeper":
            assert cli("run", "-", "--seed", 1, stdin=text)[::2] == (0, "")


@pytest.mark.parametrize("page", sorted(ROOT.glob("docs/formats/*.md")), ids=lambda page: page.stem)
def test_the_example_of_each_format_imports_with_no_warning(page, files, cli):
    assert re.fullmatch(r"(Of .*\n)*Imported [12] entr(y|ies)[^;]*; 0 skipped, 0 warnings.\n", cli("import", *files)[1])


@pytest.mark.parametrize("page", [ROOT / "docs" / "commands.md"])
def test_the_page_of_commands_is_up_to_date(page, files):
    assert page.read_text(encoding="utf-8") == generate.page()
    assert read_config(Path(files[0])).keys == {"next": "j", "undo": "ctrl+z"}


def test_the_python_example_runs():
    assert doctest.testfile(str(ROOT / "docs" / "architecture.md"), module_relative=False, encoding="utf-8").failed == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("name", rebuild.scripts())
def test_each_example_save_is_what_its_script_plays(name, store):
    (played,), warnings = run_script(rebuild.scripts()[name], DataFolder(store, ROOT / "saves" / "scripts"), seed=1)
    assert (examples.load(name).report(), warnings) == (played.report(), [])
    assert bool(played.state.outcome) == name.endswith("finished")


async def test_the_guide_to_a_first_evening_can_be_followed_word_for_word(store, tmp_path, monkeypatch):
    (tmp_path / "docs").mkdir()
    shutil.copy(ROOT / "docs" / "marsh.csv", tmp_path / "docs")
    monkeypatch.chdir(tmp_path)
    missing = []
    async for step, app in first_evening.followed(store):
        shown = "\n".join(strip.text for strip in app.screen._compositor.render_strips())
        missing += [f"{step.shows}\n{shown}"] * (step.shows not in shown)
    assert missing == [] and len(first_evening.steps()) > 20
    assert "<title>Causeway" in next(tmp_path.glob("*replay.html")).read_text(encoding="utf-8")
