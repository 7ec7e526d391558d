"""Everything that a released format stored still opens. The fixtures are kept for good, and never made again."""

import gzip
import json
import re
import shutil
import tomllib
from pathlib import Path

import pytest
from msgspec import to_builtins
from msgspec.json import decode, encode

from tests.table import Table
from tracker.fight import branches
from tracker.games import GAMES, game_named
from tracker.store import Store, own_toml
from tracker.store.fights import Save
from tracker.store.storage import Newer, tables_of
from tracker.store.upgrades import FORMAT, from_1, from_2
from tracker.ui.settings import Memory, read_config
from tracker.views import plain_text
from tracker.views.players import projection
from tracker.views.recap import FORMATS

FIXTURES = Path(__file__).parents[2] / "fixtures" / "format-1"
FORMAT_2 = FIXTURES.with_name("format-2")
FORMAT_3 = FIXTURES.with_name("format-3")
RELEASED = [FIXTURES, FORMAT_2, FORMAT_3]
FIGHTS = [(folder, path.name) for folder in RELEASED for path in sorted((folder / "data/fights").glob("*.json"))]
each_fight = pytest.mark.parametrize(("folder", "file"), FIGHTS, ids=lambda value: getattr(value, "name", value))


@pytest.fixture
def folder():
    return FIXTURES


@pytest.fixture
def old(tmp_path, folder):
    return Store(shutil.copytree(folder / "data", tmp_path / "old"))


def printed(folder, file):
    return json.loads(gzip.decompress((folder / "printed" / f"{file}.gz").read_bytes()))


def listing(store, file):
    return store.fights.find(str(store.fights.folder / file))


def contents(store):
    return {path: path.read_bytes() for path in store.folder.rglob("*.json*") if ".locks" not in path.parts}


@pytest.mark.parametrize("game", GAMES)
def test_a_save_of_format_1_opens_whole(game, store):
    """These files are kept for good, and never made again."""
    encounter = store.fights.read(store.fights.find(str(FIXTURES / f"format-1-{game}.json")))
    expected = json.loads((FIXTURES / f"format-1-{game}.expected.json").read_text())
    for report in expected:
        encounter.seek(report["step"])
        assert holds(json.loads(json.dumps(encounter.report())), report)
    assert len(encounter.path) == expected[-1]["step"]


def holds(found, expected):
    """Later versions may add keys. How far a feature runs depends on the release's rows, and is not saved."""
    if isinstance(expected, dict):
        unsaved = ("full", "how") if expected.get("how") == "text" else ("full",)
        return all(holds(found[key], value) for key, value in expected.items() if key not in unsaved)
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(holds, found, expected))
    if isinstance(expected, str) and ("×" in expected or "÷" in expected):
        # A sum that is multiplied has brackets now.
        return re.sub(r"[()]", "", found) == re.sub(r"[()]", "", expected)
    return found == expected or (isinstance(expected, str) and found == as_said_now(expected))


def as_said_now(text):
    text = re.sub("(is|no longer) (cover|difficult terrain)", r"\1 in \2", text.replace("s's", "s'"))
    text = re.sub("A critical fells one of (.*)", r"\1: a critical fells one of them", text)
    return re.sub("A new fight of .*", "A new fight", text.replace("bleeds out", "bleeds to death"))


@each_fight
def test_a_fight_shows_at_every_step_what_it_showed_then(old, folder, file):
    encounter, then = old.fights.read(listing(old, file)), printed(folder, file)
    # The recap's own sentences are made anew by each release.
    for section in ("What happened", "Turning points", "The dice"):
        then["json"].get("summary", {}).pop(section, None)
    assert holds(json.loads(FORMATS["json"](encounter)), then["json"])
    shown = plain_text.standing(encounter) + "\n"
    assert then["show"] in (shown, shown.replace(" · Star Wars · ", " · Genesys · "))
    assert list(map(str, branches.played_over(encounter))) == then["played over"]
    assert len(encounter.path) == len(then["reports"])
    for report in then["reports"]:
        encounter.seek(report["step"])
        assert holds(json.loads(json.dumps(encounter.report())), report), report["step"]


@each_fight
def test_players_are_told_of_an_old_fight_nothing_that_they_were_not_told_then(old, folder, file):
    now = {as_said_now(fact.words()) for _, fact in projection(old.fights.read(listing(old, file))).log()}
    then = {as_said_now(entry["text"]) for entry in printed(folder, file)["players"]["log"]}
    assert {words for words in now - then if not words.endswith((" weakens", " is hurt"))} == set()
    # Of a fight that has not started, they were once told who the foes are.
    assert len(now & then) >= 0.8 * len(then) or not printed(folder, file)["players"]["round"]


@pytest.mark.parametrize("name", ["Every field", "Every tile"])
def test_an_old_fight_is_amended_forked_and_played_on(old, name):
    encounter = old.fights.read(old.fights.find(name))
    step = next(number for number, fact in encounter.log() if fact.tone() == "turn")
    fork = branches.fork(encounter, step)
    fork.do("next")
    assert (fork.step, fork.state.active) == (step + 1, None)
    last = encounter.step_at(len(encounter.path)).line
    amendment = branches.amend(encounter, next(n for n, _ in encounter.log() if n > step), "note instead")
    amendment.make()
    assert "instead" in plain_text.log(encounter) and last in [each.line for each in amendment.steps]


def test_an_old_slot_that_was_taken_stays_taken(old):
    encounter = old.fights.read(old.fights.find("A fork"))
    assert [encounter.state.taker(at) for at in range(2)] == ["Ann", ""]


def test_old_talents_and_effects_still_work(old):
    fight = Table("genesys")
    fight.encounter = branches.fork(old.fights.read(old.fights.find("Every field")), 36)
    assert fight.play("parry").log.endswith("Ann takes 3 strain (Parry)")
    assert fight.pool("attack Mob with Repeater by=Ann").count("k") == 2


@pytest.mark.parametrize("folder", RELEASED)
def test_the_parties_and_the_library_hold_what_they_held(old, folder):
    games = {party.campaign: game_named(party.ruleset) for party in old.parties.all()}
    now = {
        campaign: [game.describe(game.state(), member) for member in old.parties.members(game, campaign)]
        for campaign, game in games.items()
    }
    assert holds(json.loads(json.dumps(now)), json.loads((folder / "printed" / "parties.json").read_text()))
    then = tomllib.loads((folder / "printed" / "library.toml").read_text(encoding="utf-8"))
    today = tomllib.loads(own_toml.written(old.library.entries()))
    for game, tables in ((game, then[game]) for game in GAMES):
        by_name = {table["name"]: table for table in today[game]}
        own = [table for table in tables if table["source"] != "Roundkeeper" or table["name"] == "Mira"]
        assert all(holds(by_name[table["name"]], table) for table in own)
    assert "Ferryman" in {table["name"] for table in then["genesys"]}


def test_the_keys_and_the_memory_are_read(old):
    assert read_config(old.folder / "config.toml").keys == {"next": "j", "undo": "ctrl+z"}
    memory = Memory(old.folder / "memory.json", [])
    assert (memory.theme, memory.history) == ("textual-light", ["start", "note hello"])


@pytest.mark.parametrize("folder", RELEASED)
def test_reading_rewrites_nothing(old):
    before = contents(old)
    for fight in old.fights.list():
        old.fights.open(fight).close()
    assert old.parties.all() and old.library.entries()
    assert contents(old) == before


def test_the_first_write_keeps_the_old_file_beside_the_new(old):
    before, game = contents(old), game_named("genesys")
    fight = old.fights.find("Only prepared")
    for text in ("one", "two"):
        with old.fights.open(fight) as save:
            save.encounter.do(f"note {text}")
            save.write()
        old.library.add("genesys", game.created(text, {}))
        old.parties.add(game, "Marches", game.created(text, {"kind": "pc"}))
    for path in (fight.path, old.folder / "library.json", old.folder / "parties.json"):
        assert [kept.read_bytes() for kept in path.parent.glob(f"{path.name}.format-*")] == [before[path]]
        assert f'"format":{FORMAT}' in path.read_text()
    assert old.fights.read(fight).state == save.encounter.state


@pytest.mark.parametrize(
    ("known", "unknown"),
    [
        ('"format":', '"mood":1,"format":'),
        ('"parent":1,', '"parent":1,"mood":1,'),
        ('"agility":3', '"agility":3,"mood":1'),
        ('"values":{', '"values":{"mood":1,'),
        ('"type":"turn began"', '"type":"sneezed"'),
    ],
)
def test_a_fight_with_unknown_fields_is_newer_and_not_damaged(duel, store, known, unknown):
    store.keep(Save(store.fights, duel.encounter))
    path = store.fights.list()[0].path
    path.write_text(path.read_text().replace(known, unknown))
    for attempt in (store.fights.open, store.fights.recover):
        with pytest.raises(Newer, match="newer Roundkeeper"):
            attempt(store.fights.list()[0])


@pytest.mark.parametrize("file", ["library.json", "parties.json"])
@pytest.mark.parametrize(("known", "unknown"), [('"format":1', '"format":99'), ('"brawn":3', '"mood":3')])
def test_a_library_or_party_with_unknown_fields_is_newer_and_never_written_over(old, file, known, unknown):
    path, game = old.folder / file, game_named("genesys")
    path.write_text(newer := path.read_text().replace(known, unknown))
    with pytest.raises(Newer, match="newer Roundkeeper"):
        old.library.add("genesys", game.created("New", {}))
        old.parties.add(game, "Marches", game.created("New", {}))
    assert path.read_text() == newer


in_format_2 = pytest.mark.parametrize("folder", [FORMAT_2])


def members(store):
    return {who.name: who for who in store.parties.members(game_named("genesys"), "Fens")}


@pytest.mark.parametrize("folder", [FORMAT_2, FORMAT_3])
def test_the_sessions_and_the_items_are_as_they_were(old, folder):
    sessions = {
        party.campaign: [[fight.name for fight in old.fights_of(party, each.number)] for each in party.sessions]
        for party in old.parties.all()
    }
    assert sessions == json.loads((folder / "printed" / "sessions.json").read_text())
    for game, items in json.loads((folder / "printed" / "items.json").read_text()).items():
        assert all(item in to_builtins(old.library.items(game)) for item in items)


@in_format_2
@pytest.mark.parametrize("name", ["Spells kept up", "A chase", "After the rest"])
def test_undo_and_redo_in_a_fight_that_format_2_carried_leave_the_party_as_it_is(old, name):
    before = members(old)
    with old.open(old.fights.find(name)) as save:
        for change in (save.encounter.undo, save.encounter.redo):
            change()
            old.parties.carry(save.write(), save.encounter.state)
    assert members(old) == before


@in_format_2
def test_undoing_a_fight_that_format_2_carried_takes_back_only_what_it_did(old):
    before = members(old)
    with old.open(old.fights.find("After the rest")) as save:
        save.encounter.undo()
        old.keep(save)
    now = members(old)
    assert (len(before["Wren"].injuries), now["Wren"].injuries) == (1, ())
    assert now["Wren"].notes == "Edited on the party page"
    # It healed 1 by the rest, dealt 2, and gave a new name.
    assert now["Osric"].wounds == before["Sir Osric"].wounds - 1


@in_format_2
def test_a_fight_that_format_2_paused_adds_to_what_the_party_has_had_since(old):
    game, wren = game_named("genesys"), members(old)["Wren"]
    old.parties.edit(game, "Fens", [(wren, game.edited(wren, {"wounds_now": str(wren.wounds + 2), "soak": "7"}))])
    with old.open(old.fights.find("Paused")) as save:
        branches.amend(save.encounter, 3, "add rival 'Fen hag'").make()
        save.encounter.do("end")
        old.keep(save)
    assert (members(old)["Wren"].wounds, game.sheet(members(old)["Wren"])["soak"]) == (wren.wounds + 3, "7")
    assert list(members(old)) == ["Wren", "Ines", "Punt", "Sir Osric"]


def test_a_fight_that_format_1_prepared_gives_the_party_what_it_changed(old):
    game = game_named("genesys")
    before = {who.name: who.wounds for who in old.parties.members(game, "Marches")}
    with old.open(old.fights.find("Only prepared")) as save:
        for line in ("wounds Ann +1", "end"):
            save.encounter.do(line)
        old.keep(save)
    after = {who.name: who.wounds for who in old.parties.members(game, "Marches")}
    assert (after["Ann"], old.parties.questions(game, "Marches")) == (before["Ann"] + 1, [])


def upgraded_from_1():
    data = FIXTURES / "data"
    files = {path.name: (from_1.fight, path) for path in sorted((data / "fights").glob("*.json"))}
    files |= {
        "parties.json": (from_1.parties, data / "parties.json"),
        "library.json": (from_1.library, data / "library.json"),
    }
    return {name: decode(encode(upgrade(tables_of(path.read_bytes())))) for name, (upgrade, path) in files.items()}


def without_readings(value):
    """What is read from a feature's text gets better from release to release."""
    if isinstance(value, dict):
        return {key: without_readings(each) for key, each in value.items() if key not in ("reading", "differs")}
    return list(map(without_readings, value)) if isinstance(value, list) else value


def test_the_upgrade_from_format_1_gives_what_it_always_gave():
    """It reads talents and gear by today's rules, and the next upgrade expects format 2 of it."""
    pinned = json.loads(gzip.decompress((FIXTURES / "as-format-2.json.gz").read_bytes()))
    assert without_readings(upgraded_from_1()) == without_readings(pinned)


def test_a_star_wars_fight_of_format_2_keeps_its_rules_when_it_is_amended(fight):
    step = {"parent": b"0", "line": b'"house setting=starwars"', "events": b"[]"}
    from_2.fight({"steps": {"1": step}})
    house = fight.play(json.loads(bytes(step["line"]))).state.house
    assert (house.world, house.injuries, house.vehicles) == ("starwars", "genesys", "genesys")
