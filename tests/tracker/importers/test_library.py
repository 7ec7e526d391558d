import json
import tomllib

import msgspec
import pytest
from msgspec.structs import replace

from rules import Refusal
from rules.core.dice import Dice
from rules.genesys.game import GAME
from tests.table import Table
from tests.tracker.importers import shapes
from tracker.data_folder import StoreLookup
from tracker.forecast.plays import play_out
from tracker.games import game_named
from tracker.importers import import_files
from tracker.store import Store, own_toml
from tracker.store.entries import Entry


@pytest.fixture
def write(tmp_path):
    def file(name, data):
        path = tmp_path / "files" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(data))
        return path

    return file


BY_NAME = [shapes.STAR_WARS[0] | {"weapons": ["Flail"]}]


def reeve(store, source=""):
    return store.library.find("genesys", shapes.NAME, source)


@pytest.mark.parametrize("order", [1, -1])
def test_weapons_are_found_whichever_file_is_imported_first(store, write, order):
    for path in [write("a/fen.json", BY_NAME), write("b/arms.json", shapes.WEAPONS)][::order]:
        import_files([path], store.library)
    assert reeve(store).combatant().weapons[0].damage == 2


@pytest.mark.parametrize("place", ["a/weapons.json", "weapons.json"])
def test_weapons_are_found_beside_the_file_or_one_folder_up(store, write, place):
    write(place, shapes.WEAPONS)
    assert import_files([write("a/fen.json", BY_NAME)], store.library).warnings == []
    assert reeve(store).combatant().weapons[0].damage == 2


def test_a_weapon_with_no_numbers_is_kept_by_name(store, write):
    assert "Flail has no numbers" in import_files([write("fen.json", BY_NAME)], store.library).warnings[0]
    assert [(weapon.name, weapon.damage) for weapon in reeve(store).combatant().weapons] == [("Flail", None)]


def test_importing_again_updates_and_keeps_the_gms_edits(store, write):
    import_files([write("fen.json", shapes.STAR_WARS)], store.library)
    store.library.edit(reeve(store), replace(reeve(store).combatant(), name="The Reeve", soak=9))
    import_files(
        [write("fen.json", [shapes.STAR_WARS[0] | {"derived": {"soak": 1, "wounds": 30, "strain": 5}}])], store.library
    )
    (entry,) = store.library.search("", source="fen")
    assert (entry.name, entry.combatant().soak, entry.combatant().wound_threshold) == ("The Reeve", 9, 30)


def test_one_name_in_two_sources_stays_apart(store, write):
    import_files([write("fen.json", shapes.STAR_WARS), write("book.json", shapes.GENESYSREF)], store.library)
    with pytest.raises(Refusal, match='from="The Fen Book"'):
        reeve(store)
    assert reeve(store, "the fen").source == "The Fen Book"


def test_one_name_twice_in_a_file_keeps_both(store, write):
    twice = [*shapes.STAR_WARS, shapes.STAR_WARS[0] | {"type": "Rival"}]
    assert [e.name for e in import_files([write("fen.json", twice)], store.library).imported] == [
        shapes.NAME,
        f"{shapes.NAME} (2)",
    ]


def test_a_folder_is_imported_with_progress_past_a_bad_file(store, write):
    seen, folder = [], write("deep/book.json", shapes.GENESYSREF).parents[1]
    write("bad.json", "nothing")
    report = import_files([folder], store.library, lambda *progress: seen.append(progress))
    assert (len(report.imported), len(report.skipped), report.refused) == (1, 1, [])
    assert seen == [(0, 2, "bad.json"), (1, 2, "book.json")]


@pytest.mark.parametrize(
    ("text", "first"), [("toll", "Toll bandits"), ("queen barrow", "Barrow queen"), ("skeletns", "Barrow skeletons")]
)
def test_search_forgives_word_order_and_a_slip(store, text, first):
    assert store.library.search(text, "genesys")[0].name == first


def test_what_ships_is_enough_for_a_first_evening(store):
    kinds = [entry.kind for entry in store.library.search("", "genesys")]
    assert (kinds.count("pc"), len(kinds) - 4, len(store.library.search("", "specops"))) == (4, 20, 8)


def round_trip(store, tmp_path):
    (tmp_path / "out.toml").write_text(own_toml.written(store.library.entries()), encoding="utf-8")
    report = import_files([tmp_path / "out.toml"], Store(tmp_path / "second").library)
    assert report.skipped == []
    both = store.library.entries(), report.imported
    return [{entry.key: game_named(entry.ruleset).sheet(entry.combatant()) for entry in found} for found in both]


def test_the_library_exports_what_it_imports(store, tmp_path):
    before, after = round_trip(store, tmp_path)
    assert before == after


def test_every_real_stat_block_imports_can_fight_and_survives_an_export(store, samples, tmp_path):
    report = import_files([samples], store.library)
    assert [skip.name for skip in report.skipped] == ["adversary_schema.json"]
    assert len(report.imported) > 150
    for entry in report.imported:
        fight = Table("genesys", lookup=StoreLookup(store, game_named("genesys")))
        fight.play(
            f"add {json.dumps(entry.name, ensure_ascii=False)} from={json.dumps(entry.source)} side=npc as Foe",
            "add Tor",
            "start",
        )
        for weapon in fight["Foe"].weapons:
            refusal = fight.encounter.why_not(
                f"force attack Tor by=Foe with {json.dumps(weapon.name, ensure_ascii=False)}"
            )
            assert refusal is None or (weapon.damage is None and "no numbers" in refusal.why), entry.name
        assert play_out(fight.encounter.game, fight.encounter.game.tactics(fight.state, True), fight.state, Dice(1))
    before, after = round_trip(store, tmp_path)
    assert before == after


def test_a_toml_export_keeps_wounds_injuries_and_notes(duel, store, cli, tmp_path):
    duel.play(
        "wounds Kit +3",
        "strain Kit +2",
        "crit Kit =97",
        "limb Kit left arm",
        "item Kit Bow",
        f"note {'7' * 5000} on=Kit",
    )
    kit = duel.encounter.game.carried(duel["Kit"])
    kit = msgspec.structs.replace(kit, weapons=(msgspec.structs.replace(kit.weapons[0], notes="Yew; (old)"),))
    store.library.add("genesys", kit)
    (tmp_path / "out.toml").write_text(cli("library", "--toml", "Kit")[1], encoding="utf-8")
    assert cli("import", tmp_path / "out.toml", "--saves", tmp_path / "other")[0] == 0
    assert Store(tmp_path / "other").library.find("genesys", "Kit").combatant() == kit


def test_the_export_has_the_things_of_every_source(cli, store, tmp_path):
    (tmp_path / "mine.toml").write_text('source = "Fens"\n[[genesys-armor]]\nname = "Eel mail"\nsoak = 2\n')
    cli("import", tmp_path / "mine.toml")
    assert 'name = "Eel mail"\nsource = "Fens"' in cli("library", "--toml")[1]


@pytest.mark.parametrize("own", ["", "soak = 3\n"], ids=["as format 3 wrote it", "as it is written now"])
def test_an_export_keeps_its_totals(own):
    table = tomllib.loads(
        f"""
        name = "Ann"
        soak = 5
        weapons = "Bow (Ranged; Damage 8; Critical 3; Range Long)"
        [now]
        {own}armor = [{{name = "Coat", soak = 2, worn = true}}]
        weapons = [{{name = "Bow", attachments = [{{name = "Sight", damage = 1}}]}}]
        """
    )
    ann = own_toml.combatant_from(GAME, table)
    assert (ann.soak, GAME.sheet(ann)["soak"], ann.weapons[0].damage) == (3, "5", 7)
    written = tomllib.loads(own_toml.written([Entry.of("genesys", "Fens", ann)]))["genesys"][0]
    assert own_toml.combatant_from(GAME, written) == ann
