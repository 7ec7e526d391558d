"""Talents, abilities and gear from books, joined to the stat blocks that name them."""

import json
from itertools import permutations

import pytest

from rules.genesys.features import row_words
from tracker.store import Store

BOOK = {
    "_meta": {"source": {"full": "Fen Lore"}},
    "talent": [{"name": "Reed Walker", "description": ["Adds {@dice boost} to {@skill Stealth} checks."]}],
    "adversaryAbility": [{"name": "Croak", "description": "As an action, make a {@difficulty Hard|Coercion}."}, {}],
    "gear": [
        {
            "name": "Gig",
            "type": "weapon",
            "skill": {"name": "Melee"},
            "damage": "+2",
            "critical": 3,
            "range": "Engaged",
            "special": [{"name": "pierce", "value": 1}],
        },
        {
            "name": "Eel Mail",
            "type": "armor",
            "soak": "+2",
            "defense": 1,
            "modifiers": [{"name": "Stealth", "value": "{@dice setback}"}],
        },
        {"name": "Rope", "type": "gear"},
    ],
}
BLOCK = {
    "name": "Toad",
    "type": "rival",
    "characteristics": {"brawn": 3},
    "derived": {"wounds": 9},
    "abilities": ["Croak"],
    "talents": ["Hopper 2"],
}
TALENTS = [
    {"name": "Hopper", "ranked": True, "description": "Add {ranks|boost} to Athletics checks, up to {Brawn} paces."}
]


@pytest.fixture
def files(tmp_path):
    written = {"book": BOOK, "toads": [BLOCK], "talents": TALENTS}
    for name, data in written.items():
        (tmp_path / f"{name}.json").write_text(json.dumps(data))
    return {name: str(tmp_path / f"{name}.json") for name in written}


def run(cli, *lines):
    code, out, err = cli("run", "-", "--json", stdin="\n".join(["new genesys Fen", *lines]))
    assert code == 0, err
    return json.loads(out)


@pytest.mark.parametrize("order", permutations(["book", "toads", "talents"]))
def test_bare_names_get_their_text_in_any_order_of_files(cli, store, files, order):
    for name in order:
        cli("import", files[name])
    hopper, croak = store.library.find("genesys", "Toad").combatant().features
    assert (hopper.text, hopper.written) == ("Add [2 boost] to Athletics checks, up to 3 paces.", "Hopper 2")
    assert row_words.in_words(croak.reading).startswith("As an action, with a Hard Coercion check")


def test_the_report_counts_what_came_and_how_it_runs(cli, files):
    report = json.loads(cli("import", *files.values(), "--json")[1])
    assert (report["features"], report["gear"], len(report["imported"])) == (3, 3, 1)
    assert report["runs"] == {"talents": {"text": 1}, "abilities and spells": {"prompted": 1, "full": 1}}
    assert report["skipped"] == [{"name": "entry 2", "why": "It has no name."}]


def test_a_sheet_is_completed_and_gear_is_equipped_from_the_library(cli, files):
    cli("import", files["book"])
    lines = "add pc Ann talents='Reed Walker' weapons=Gig", "add pc Bo", "equip Bo gig", "equip Bo eel"
    fight = run(cli, *lines, "check Stealth 0 by=Bo =s")
    ann, bo = fight["combatants"].values()
    assert (
        ann["weapons"]
        == bo["weapons"]
        == [{"name": "Gig", "skill": "Melee", "damage": 4, "crit": 3, "range": "engaged", "qualities": {"Pierce": 1}}]
    )
    assert (ann["features"][0]["how"], bo["soak"], bo["defense"], fight["last_roll"]["pool"]) == (
        "auto",
        4,
        [1, 1],
        "ggk",
    )


def test_a_row_of_ones_own_is_kept_exported_and_read_back(cli, store, tmp_path):
    def keep(*lines):
        assert cli("run", "-", "--save", stdin="\n".join(["new genesys T", *lines]))[0] == 0

    keep("add pc Ann", "feature Ann 'Knife Fighter' on=attack dice=+b text='Good with knives.' for all")
    assert run(cli, "add pc Bo talents='knife fighter'")["combatants"]["Bo"]["features"][0]["how"] == "auto"
    kept = store.library.items("genesys")
    (tmp_path / "mine.toml").write_text(cli("library", "knife", "--toml")[1])
    keep("add pc Ann talents='Knife Fighter'", "feature Ann 'Knife Fighter' on= dice= for all")
    assert store.library.items("genesys")[0].options == {}
    cli("import", tmp_path / "mine.toml", "--saves", tmp_path / "other")
    assert Store(tmp_path / "other").library.items("genesys") == kept


def test_a_bad_row_in_a_file_is_named_and_the_rest_is_read(cli, tmp_path):
    (tmp_path / "mine.toml").write_text(
        '[[genesys-talent]]\nname = "A"\ndise = "+b"\n[[genesys-talent]]\nname = "B"\ndice = "+b"'
    )
    out = cli("import", str(tmp_path / "mine.toml"))[1]
    assert 'Skipped A: There is no field "dise". Did you mean dice?' in out and "1 talent" in out


def test_the_real_books_reach_their_shares(cli, samples):
    runs = json.loads(cli("import", str(samples), str(samples.parent / "sourcebooks"), "--json")[1])["runs"]
    talents, abilities = runs.values()
    for counts, share in ((talents, 0.85), (abilities, 0.5)):
        assert counts["full"] >= share * (sum(counts.values()) - counts["full"])


def test_tags_and_power_levels_are_kept_and_searched_with_the_texts(cli, store, tmp_path):
    block = {"type": "rival", "characteristics": {"brawn": 2}, "derived": {"wounds": 5}}
    adversaries = [
        block | {"name": "Barrow Knight", "description": "One of the undead."},
        block | {"name": "Husk", "tags": ["Undead"], "powerLevels": [{"combat": 4}]},
        *(block | {"name": name} for name in ("Lancer Captain", "Old Royal Lancer", "Royal Lancer")),
    ]
    (tmp_path / "book.json").write_text(json.dumps({"adversary": adversaries}))
    cli("import", tmp_path / "book.json")

    def found(text):
        return [entry.name for entry in store.library.search(text, "genesys") if entry.source != "Roundkeeper"]

    assert store.library.find("genesys", "Husk").combatant().tags == ("Undead", "Combat 4")
    assert found("undead") == ["Husk", "Barrow Knight"]
    assert found("lancer") == ["Royal Lancer", "Old Royal Lancer", "Lancer Captain"]
    assert found("description") == []
