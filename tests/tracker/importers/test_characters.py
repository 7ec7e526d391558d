"""The players' own files."""

import json
import re
from zipfile import ZIP_DEFLATED, ZIP_LZMA, ZipFile

import pytest

from rules.core import limits
from rules.core.items import Item
from rules.core.words import NoLookup
from rules.genesys.features.names import read_feature
from rules.genesys.game import GAME
from tests.table import Table
from tests.tracker.importers.generators import character, data_set, hyperdrive, written, xml
from tracker.between_fights import party_as_a_fight, play_on_the_party
from tracker.data_folder import StoreLookup
from tracker.fight.language import parse
from tracker.importers import import_files
from tracker.importers.oggdude import gear, keys, ships, species
from tracker.importers.oggdude.character_block import CharacterBlock
from tracker.store import Store, character_updates


@pytest.fixture
def files(tmp_path):
    return written(
        tmp_path / "files", {"vex.xml": character()} | {f"data/{name}": text for name, text in data_set().items()}
    )


def sheet(store, name):
    return store.library.find("genesys", name).combatant()


def test_a_character_comes_in_whole(store, files):
    report = import_files([files], store.library)
    vex = GAME.sheet(sheet(store, "Vex"))
    assert report.skipped == [] and [entry.name for entry in report.characters] == ["Vex", "Vex's skiff"]
    wanted = {"kind": "pc", "brawn": "3", "soak": "5", "strain": "13", "skills": "Ranged (Heavy) 3", "xp": "30"}
    wanted |= {"talents": "Force Rating | Grit | Parry | Sly", "abilities": "Force Power: Move (hurl, strength 2) |"}
    wanted |= {"stock": "Bomb 2, Stimpack 3", "obligation": "15", "morality": ""}
    assert {key: vex[key] for key in wanted} == wanted
    assert vex["weapons"].startswith("Long gun (Ranged (Heavy); Damage 10; Critical 3; Range Long; Pierce 2)")
    assert sheet(store, "Vex").armor[0].worn and sheet(store, "Vex").talents[-1].own.modifiers[0].dice == "+b"
    (gun,) = sheet(store, "Vex's skiff").weapons
    assert (gun.name, gun.is_close, gun.battery) == ("Bow gun", True, 2)


@pytest.mark.parametrize("order", [("vex.xml", "data"), ("data/Vehicles", "vex.xml", "data/Weapons.xml", "data")])
def test_any_order_gives_the_same_sheets(store, files, tmp_path, order):
    whole = Store(tmp_path / "whole")
    import_files([files], whole.library)
    for name in order:
        import_files([files / name], store.library)
    assert all(sheet(store, name) == sheet(whole, name) for name in ("Vex", "Vex's skiff", "Skiff"))


def test_without_the_data_set_it_says_what_is_missing_and_the_member_is_completed_later(store, files):
    report = import_files([files / "vex.xml"], store.library)
    assert any("LONGGUN" in each and "DataCustom" in each for each in report.warnings)
    character_updates.make(
        store.parties,
        GAME,
        "Rim",
        character_updates.update_from(GAME, store.parties.of(GAME, "Rim"), sheet(store, "Vex")),
    )
    store.parties.update(GAME, "Rim", lambda members: [GAME.edited(each, {"wounds_now": "4"}) for each in members])
    import_files([files / "data"], store.library, parties=store.parties)
    vex, vehicle = store.parties.members(GAME, "Rim")
    assert vehicle.weapons and not vehicle.is_a_person
    assert ([each.name for each in vex.weapons], vex.wounds, vex.stock["Bomb"]) == (["Long gun", "Bomb"], 4, 2)


def test_a_data_set_in_another_language_matches_by_key(store, tmp_path):
    import_files(
        [written(tmp_path / "de", data_set("Langgewehr", "Zähigkeit") | {"v.xml": character()})], store.library
    )
    assert (sheet(store, "Vex").weapons[0].name, sheet(store, "Vex").talents[1].key) == ("Langgewehr", "grit")


def test_importing_again_keeps_wounds_stock_and_the_gms_edits(store, files):
    def update():
        import_files([files], store.library)
        return character_updates.update_from(GAME, store.parties.of(GAME, "Rim"), sheet(store, "Vex"))

    character_updates.make(store.parties, GAME, "Rim", update())
    played = {"wounds_now": "4", "stock": "Bomb 2, Stimpack 1", "soak": "6", "xp": "45"}
    store.parties.update(GAME, "Rim", lambda members: [GAME.edited(each, played) for each in members])
    written(files, {"vex.xml": character(grits=2, xp=45, spent=10, stimpacks=2)})
    assert update().changes == ["strain: 13 → 14", "talents: now Grit 2; no longer Grit", "xp: 45 → 35"]
    undo = character_updates.make(store.parties, GAME, "Rim", update())
    (vex,) = store.parties.members(GAME, "Rim")
    assert (vex.wounds, vex.stock["Stimpack"], vex.strain_threshold, update().changes) == (4, 1, 14, [])
    assert GAME.sheet(vex)["soak"] == "6"
    undo()
    assert len(update().changes) == 3


@pytest.mark.parametrize(
    ("played", "file", "expected"),
    [
        ([], {"stimpacks": 5}, {"stock": "Bomb 2, Stimpack 5"}),
        (["stock Vex Stimpack -2"], {"stimpacks": 5}, {"stock": "Bomb 2, Stimpack 3"}),
        (["stock Vex Stimpack +2"], {"stimpacks": 5}, {"stock": "Bomb 2, Stimpack 5"}),
        (["xp Vex +15"], {"spent": 10}, {"xp": "35"}),
        (["xp Vex +15"], {"xp": 45, "spent": 20}, {"xp": "25"}),
        (["xp Vex +15", "xp Vex -20"], {"spent": 5}, {"xp": "25"}),
        (["learn Vex Grit"], {"grits": 2}, {"strain": "14", "talents": "Force Rating | Grit 2 | Parry | Sly"}),
        (["learn Vex Grit"], {"stimpacks": 4}, {"strain": "14", "talents": "Force Rating | Grit 2 | Parry | Sly"}),
    ],
)
def test_what_the_table_and_the_file_have_each_changed_counts_once(store, files, played, file, expected):
    def update():
        import_files([files], store.library)
        found = character_updates.update_from(GAME, store.parties.of(GAME, "Rim"), sheet(store, "Vex"))
        character_updates.make(store.parties, GAME, "Rim", found)

    update()
    for line in played:
        state = party_as_a_fight(store, GAME, "Rim")
        play_on_the_party(store, GAME, state, parse(line, GAME, state, NoLookup()))
    written(files, {"vex.xml": character(**file)})
    for _ in range(2):
        update()
        assert GAME.sheet(store.parties.members(GAME, "Rim")[0]).items() >= expected.items()


def test_a_zip_is_read_without_its_pictures_which_count_for_no_limit(store, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 100_000)
    with ZipFile(tmp_path / "set.zip", "w", ZIP_DEFLATED) as archive:
        for name, text in (data_set() | {"Images/big.png": "x" * 200_000, "../up.xml": character()}).items():
            archive.writestr(f"DataCustom/{name}", text)
    assert import_files([tmp_path / "set.zip"], store.library).skipped == [] and sheet(store, "Skiff")
    with ZipFile(tmp_path / "big.zip", "w", ZIP_DEFLATED) as archive:
        archive.writestr("Weapons.xml", " " * 200_000)
    assert "more than the limit" in import_files([tmp_path / "big.zip"], store.library).refused[0]


def test_hyperdrive_adds_the_free_ranks_and_takes_its_files_name(store, tmp_path):
    import_files([written(tmp_path, {"Rook.json": hyperdrive()}) / "Rook.json"], store.library)
    rook = GAME.sheet(sheet(store, "Rook"))
    wanted = {
        "kind": "pc",
        "brawn": "3",
        "wounds": "14",
        "skills": "Cool 2, Brawl 1",
        "talents": "Grit 2",
        "stock": "Bomb 2",
    }
    assert {key: rook[key] for key in wanted} == wanted


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ('<!DOCTYPE a [<!ENTITY b "c">]><Character>&b;</Character>', "DTD"),
        ("<Character><Skills>", "not valid XML"),
        ("<a>" * 100 + "</a>" * 100, "nested"),
        ("<Adversary><Name>Orc</Name></Adversary>", "GM Tools"),
        (
            json.dumps(
                {"name": "A", "characteristics": [], "attributes": [{"type": "[nds character attribute] soak"}]}
            ),
            "RPG Sessions",
        ),
        (json.dumps([{"character": {"name": "A", "masterSkills": {}}}]), "Genesys Emporium"),
        (
            json.dumps({"name": "A", "type": "character", "system": {"stats": {"wounds": {"max": 12}}}}),
            "Foundry's Star Wars",
        ),
    ],
)
def test_what_is_not_read_is_named(store, tmp_path, text, why):
    assert why in import_files([written(tmp_path, {"a.xml": text}) / "a.xml"], store.library).refused[0]


def test_an_attachment_that_is_typed_into_a_weapon_is_put_on_it(cli, files):
    (files / "fight.txt").write_text(
        "import data\nnew genesys A\nadd pc Ann\nweapon Ann Gun damage=6 qualities=Barrel\n"
    )
    (gun,) = json.loads(cli("run", files / "fight.txt", "--json")[1])["combatants"]["Ann"]["weapons"]
    assert (gun["damage"], gun["qualities"], gun["attachments"]) == (7, {}, ["Barrel"])


def with_species(folder, species, **more):
    files = data_set() | {"Kin.xml": xml("Species", {"Key": "KIN", "Name": "Kin"} | species)}
    extra = "".join(xml(tag, value) for tag, value in ({"Species": {"SpeciesKey": "KIN"}} | more).items())
    vex = re.sub("<(Species|Morality)>.*</\\1>", "", character()).replace("</Character>", extra + "</Character>")
    return written(folder, files | {"vex.xml": vex})


def test_a_species_gives_its_talents_ranks_dice_and_silhouette(store, tmp_path):
    def choice(name, **option):
        return {"Key": name, "Name": name, "Options": {"Option": {"Key": "ONLY"} | option}}

    species = {
        "TalentModifiers": {"TalentModifier": {"Key": "GRIT", "RankAdd": 1}},
        "SkillModifiers": {"SkillModifier": {"Key": "COOL", "RankStart": 1}},
        "OptionChoices": {
            "OptionChoice": [
                choice("Size", Description="Kin have a silhouette of 0."),
                choice("Nose", DieModifiers={"DieModifier": {"SkillKey": "PERC", "BoostCount": 1}}),
            ]
        },
    }
    import_files([with_species(tmp_path / "files", species)], store.library)
    vex = sheet(store, "Vex")
    assert (vex.silhouette, vex.skills["Cool"], vex.talents[-1].written) == (0, 1, "Grit 2")
    assert [each.own.modifiers[0].dice for each in vex.abilities if each.name == "Nose"] == ["+b"]


def test_morality_is_its_value_and_npcs_are_named(store, tmp_path):
    morality = {"ModifiedMorality": 25, "MoralityValue": 96}
    folder = with_species(tmp_path / "files", {}, Morality=morality, NPCs={"Adversary": {"Name": "Pet"}})
    report = import_files([folder], store.library)
    assert sheet(store, "Vex").morality == 96 and any("NPCs are not imported: Pet" in each for each in report.warnings)


@pytest.mark.parametrize(
    ("mods", "options", "text"),
    [
        ([{"key": "CUMBERSOME", "count": -2}], {"removes": "Cumbersome 2"}, ""),
        ([{"key": "BREACH", "count": 1, "qualset": "true"}], {"sets": "Breach 1"}, ""),
        ([{"key": "REMQUALSUNDER"}, {"key": "SUBQUALVICIOUS", "count": 2}], {"removes": "Sunder, Vicious 2"}, ""),
        (
            [{"key": "ENCSUB"}, {"key": "SOAKSET"}, {"key": "QUICKDR"}],
            {},
            "Not applied: encumbrance, SOAKSET, Quick Draw.",
        ),
    ],
)
def test_a_mod_is_applied_or_named(mods, options, text):
    assert (gear.attachment_options(mods), gear.left_to_the_gm(mods)) == (options, text)


def test_every_upgrade_and_species_of_the_public_data_set_is_read(samples, store):
    import_files([samples.parent / "books" / "oggdude-data.zip"], store.library)
    for key, record in store.library.parts("oggdude abilities").items():
        if upgrade := keys.upgrade(key, record.get("name", "")):
            assert read_feature(f"Force Power: Enhance ({upgrade})").choices == (upgrade,)
    small = 0
    for record in store.library.parts("oggdude species").values():
        block = CharacterBlock("Kin")
        species.give(block, [record], {})
        small += block.values.get("silhouette") == 0
        assert len(block._talents) >= len(keys.children(record, "talentmodifiers", "talentmodifier"))
    assert small == 11
    assert sheet(store, "DS-1 Death Star").wound_threshold == 1000


def test_a_person_s_weapon_on_a_vehicle_is_of_personal_scale():
    gun = {"name": "Gun", "type": "Energy Weapon", "skillkey": "RANGHVY", "damage": 11, "crit": 3}
    bike = {"name": "Bike", "silhouette": 2, "hulltrauma": 3, "vehicleweapons": [{"key": "GUN"}]}
    assert "Personal Scale" in ships.vehicle_block(bike, {"GUN": gun}).weapons[0].qualities


def test_a_talents_text_is_that_of_the_fights_setting(store):
    for source in ("A fantasy book", "OggDude"):
        store.library.keep_item("genesys", Item(kind="talent", name="Sly", source=source, text=f"From {source}."))
    for setting, source in (("genesys", "A fantasy book"), ("starwars", "OggDude")):
        fight = Table("genesys", lookup=StoreLookup(store, GAME)).play(
            f"house setting={setting}", "add pc Ann talents=Sly"
        )
        assert fight["Ann"].talents[0].text == f"From {source}."


def test_an_ability_keeps_its_own_text_in_a_fight_of_the_other_setting(store):
    for source in ("A fantasy book", "OggDude"):
        store.library.keep_item("genesys", Item(kind="ability", name="Sting", source=source, text=f"From {source}."))
    starwars = Table("genesys", lookup=StoreLookup(store, GAME)).play("house setting=starwars")
    store.library.add("genesys", starwars.play("add rival Wasp abilities=Sting")["Wasp"])
    fight = Table("genesys", lookup=StoreLookup(store, GAME)).play("add Wasp")
    assert fight["Wasp"].abilities[0].text == "From OggDude."


def test_what_is_in_a_zip_is_read_or_named(store, tmp_path):
    (tmp_path / "folder").mkdir()
    path = tmp_path / "folder" / "party.zip"
    with ZipFile(path, "w") as archive:
        archive.writestr("Zo??.xml", character("Zoe"))
        archive.writestr("more.zip", "")
        archive.writestr("bad.xml", character("Bad"), ZIP_LZMA)
        damaged = archive.getinfo("bad.xml").header_offset + 60
    # As macOS writes a name: in UTF-8, with no flag that says so.
    data = bytearray(path.read_bytes().replace(b"Zo??", "Zoë".encode()))
    data[damaged : damaged + 20] = b"\xff" * 20
    path.write_bytes(data)
    report = import_files([path.parent], store.library)
    assert [(entry.name, entry.source) for entry in report.characters] == [("Zoe", "Zoë")]
    assert [each.name for each in report.skipped] == ["bad.xml", "more.zip"]
