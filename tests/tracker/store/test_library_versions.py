"""Whatever the library replaces is named, and can be brought back."""

import json

import pytest
from msgspec.structs import replace

from rules.core.items import Item
from tests.table import Table
from tracker.data_folder import StoreLookup
from tracker.games import game_named
from tracker.importers import import_files
from tracker.store import Store, own_toml

GAME = game_named("genesys")


@pytest.fixture
def book(tmp_path, store):
    def imported(folder, brawn=2, skills="Melee 1, Cool 1"):
        path = tmp_path / folder / "adversaries.csv"
        path.parent.mkdir(exist_ok=True)
        path.write_text(f'Name,Type,Brawn,Wounds,Skills\nGuard,rival,{brawn},10,"{skills}"\n')
        return import_files([path], store.library)

    return imported


def guards(store):
    return {entry.source: entry.combatant().brawn for entry in store.library.entries() if entry.name == "Guard"}


def run(cli, *lines, save=True, game="genesys"):
    code, out, said = cli("run", "-", "--json", *["--save"] * save, stdin="\n".join([f"new {game} T", *lines]))
    assert code == 0, said
    return json.loads(out), said


def files(store):
    return {path: path.read_bytes() for path in store.folder.rglob("*") if path.is_file()}


def test_two_files_of_one_name_are_two_sources(store, book):
    book("bookA", 2)
    assert "the source of this one is bookB/adversaries" in book("bookB", 4).warnings[-1]
    book("bookB", 5)
    assert guards(store) == {"adversaries": 2, "bookB/adversaries": 5}


def test_what_an_import_replaces_is_named_and_can_be_brought_back(store, book):
    book("bookA", 2)
    assert (book("bookA", 2).replaced, book("bookA", 3).replaced) == ([], ["Guard"])
    store.library.bring_back(store.library.versions()[0])
    assert (guards(store), store.library.versions()[0].entry.combatant().brawn) == ({"adversaries": 2}, 3)


def test_one_edited_skill_hides_no_change_to_the_others(store, book):
    (entry,) = book("bookA").imported
    store.library.edit(entry, GAME.edited(entry.combatant(), {"skills": "Melee 4, Cool 1"}))
    report = book("bookA", skills="Melee 2, Cool 3, Stealth 1")
    assert report.imported[0].combatant().skills == {"Melee": 4, "Cool": 3, "Stealth": 1}
    assert "Guard, skills Melee: your 4 stays, and the file now says 2." in report.warnings


def test_a_backup_undoes_no_later_edit_of_the_gms_own(store, cli, tmp_path):
    entry = store.library.add("genesys", GAME.created("Guard", {}))
    store.library.keep_item("genesys", Item(kind="talent", name="Wary", text="Old."))
    (tmp_path / "backup.toml").write_text(cli("library", "--toml")[1], encoding="utf-8")
    store.library.edit(entry, GAME.edited(entry.combatant(), {"brawn": "5"}))
    store.library.keep_item("genesys", Item(kind="talent", name="Wary", text="New."))
    assert "though the file differs: Wary and Guard" in cli("import", tmp_path / "backup.toml")[1]
    assert (guards(store), store.library.items_named("genesys", "Wary")[0].text) == ({"My own": 5}, "New.")


def test_a_file_of_ones_own_that_is_corrected_and_imported_again_counts(store, tmp_path):
    for text in ("Old.", "New."):
        (tmp_path / "mine.toml").write_text(f'[[genesys-talent]]\nname = "Wary"\ntext = "{text}"')
        import_files([tmp_path / "mine.toml"], store.library)
    assert store.library.items_named("genesys", "Wary")[0].text == "New."


def test_a_second_map_of_one_name_says_what_it_replaces_and_undo_brings_that_back(store, cli):
    run(cli, "map 2x1", "keep Yard", game="specops")
    run(cli, "map 3x1", "keep Yard", "undo", game="specops")
    assert store.library.items_named("specops", "Yard")[0].options["rows"] == ".."
    assert "This replaces the library's map Yard" in run(cli, "map 4x1", "keep Yard", game="specops")[1]
    assert store.library.versions()[0].held.options["rows"] == ".."


@pytest.mark.parametrize(
    ("more", "hows"),
    [
        (["feature Hag Wary on=attack damage=+9"], ["auto", "text", "text"]),
        (["feature Hag Wary on=attack damage=+9 for all"], ["auto", "auto", "auto"]),
        (["feature Hag Wary on=attack damage=+9 for all", "undo"], ["text", "text", "text"]),
        (["feature Hag Wary on=attack damage=+9 for all", "undo", "redo"], ["auto", "auto", "auto"]),
        (["feature Hag Wary on=attack damage=+9 for all", "amend 4 strike"], ["text", "text", "text"]),
    ],
)
def test_a_row_is_one_combatants_unless_it_is_for_all(cli, more, hows):
    here = run(cli, "add rival Hag talents=Wary", "add rival Orc talents=Wary", *more)[0]["combatants"]
    later = run(cli, "add rival Imp talents=Wary")[0]["combatants"]
    assert [who["features"][0]["how"] for who in (here | later).values()] == hows


def test_a_run_without_save_leaves_the_data_folder_as_it_was(store, cli, tmp_path):
    (tmp_path / "one.csv").write_text("Name,Type,Brawn,Wounds\nEel,rival,3,10\n")
    lines = [f"import {tmp_path / 'one.csv'}", "add Eel", "add pc Ann", "session begin"]
    lines += ["feature Ann Keen dice=+b for all", "add pc Bo talents=Keen", "end", "session end"]
    assert run(cli, *lines, save=False)[0]["combatants"]["Bo"]["features"][0]["how"] == "auto"
    assert not store.folder.exists()
    run(cli, *lines)
    assert [fight.name for fight in store.fights_of(store.parties.all()[0], 1)] == ["T"]
    before = files(store)
    run(cli, "map 2x2", "keep Yard", "session begin", "add soldier Fox", "end", save=False, game="specops")
    assert files(store) == before


def test_a_script_that_is_refused_saves_nothing(store, cli):
    assert cli("run", "-", "--save", stdin="new specops T\nmap 2x2\nkeep Yard\nnew specops U\nnonsense")[0] == 1
    assert not store.folder.exists()


def test_a_corrected_text_reaches_the_stat_blocks_and_the_party(store, cli, tmp_path):
    book = 'source = "Fen"\n[[genesys-talent]]\nname = "Wary"\ntext = "Old."\n'
    book += '[[genesys]]\nname = "Eel"\ntalents = "Wary"\n[[genesys]]\nname = "Newt"\ntalents = "Wary: Old."\n'
    book += '[[genesys]]\nname = "Toad"\ntalents = "Wary: Its own."\n'
    (tmp_path / "fen.toml").write_text(book)
    import_files([tmp_path / "fen.toml"], store.library)
    run(cli, "add pc Ann talents=Wary", "end")
    store.library.keep_item("genesys", Item(kind="talent", name="Wary", text="New."))
    fight = Table("genesys", lookup=StoreLookup(store, GAME)).play("party", "add Eel", "add Newt", "add Toad")
    assert [who.talents[0].text for who in fight.state.combatants.values()] == ["New.", "New.", "New.", "Its own."]


def foe(store):
    return store.library.find("genesys", "Warden")


@pytest.mark.parametrize("into_a_new_folder", [False, True])
def test_a_backup_keeps_which_values_are_the_gms_edits(store, tmp_path, into_a_new_folder):
    sheet, backup = tmp_path / "foes.csv", tmp_path / "backup.toml"
    sheet.write_text("name,type,wounds,soak\nWarden,rival,12,3\n")
    import_files([sheet], store.library)
    store.library.edit(foe(store), replace(foe(store).combatant(), wound_threshold=17))
    backup.write_text(own_toml.written([foe(store)]))
    store = Store(tmp_path / "new") if into_a_new_folder else store
    import_files([backup], store.library)
    sheet.write_text("name,type,wounds,soak\nWarden,rival,12,4\n")
    import_files([sheet], store.library)
    assert (foe(store).combatant().wound_threshold, foe(store).combatant().soak, foe(store).is_edited) == (17, 4, True)


def test_the_last_change_is_what_was_just_made_and_never_what_an_import_left_out(store, tmp_path):
    library, backup = store.library, tmp_path / "backup.toml"
    first = library.add("genesys", game_named("genesys").created("Warden", {"wounds": "10"}))
    backup.write_text(own_toml.written([first]))
    library.edit(first, replace(first.combatant(), wound_threshold=33))
    library.keep_item("genesys", Item(kind="ability", name="Apex", text="Mine."))
    import_files([backup], library)
    library.bring_back(library.last_change())
    assert (library.items_named("genesys", "Apex"), foe(store).combatant().wound_threshold) == ([], 33)
