import copy
import csv
import io
import json
import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as some

from rules import Refusal
from rules.core import limits
from tests.tracker.importers import shapes
from tracker.importers import formats, pasted
from tracker.importers.findings import Findings
from tracker.importers.markup import plain


def sheet(rows, delimiter=","):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return out.getvalue()


JSON = {"genesysref": shapes.GENESYSREF, "star wars": shapes.STAR_WARS, "foundry": shapes.FOUNDRY}
SHEETS = {"columns": shapes.IN_COLUMNS, "rows": shapes.IN_ROWS}
TEXTS = {name: shapes.as_json(data) for name, data in JSON.items()} | {
    name: sheet(rows) for name, rows in SHEETS.items()
}
TEXTS |= {"toml": shapes.TOML, "pasted": shapes.PASTED}
SAVED = {
    "clean": str.encode,
    "BOM": lambda text: text.encode("utf-8-sig"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-be"),
    "in a code fence": lambda text: f"```text\n{text}\n```\n".encode(),
    "trailing spaces": lambda text: text.replace("\n", "  \n").encode(),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "empty rows": lambda text: ("\n" + re.sub("(?<!-)\n", "\n\n", text)).encode(),
    "capitals": lambda text: (
        text.upper()
        .replace(shapes.NAME.upper(), shapes.NAME)
        .replace("FLAIL", "Flail")
        .replace("ADVERSARY 1", "Adversary 1")
        .replace('"ADVERSARY",', '"Adversary",')
        .encode()
    ),
}


@pytest.fixture
def imported(cli, tmp_path):
    def read(data, name="file.dat"):
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        code, out, err = cli("import", tmp_path / name, "--json")
        return json.loads(out) | {"code": code, "error": err}

    return read


def is_the_reeve(report):
    (found,) = report["imported"]
    warnings = [warning for warning in report["warnings"] if "is read as Windows-1252" not in warning]
    assert ({key: found[key] for key in shapes.EXPECTED}, warnings, report["skipped"]) == (shapes.EXPECTED, [], [])


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("form", TEXTS)
def test_each_format_is_read_the_same_however_it_was_saved(imported, form, saved):
    is_the_reeve(imported(SAVED[saved](TEXTS[form])))


@pytest.mark.parametrize("form", [*JSON, "toml"])
def test_numbers_may_be_text(imported, form):
    is_the_reeve(imported(re.sub(r"(?<=[:=] )([0-9]+)", r'"\1"', TEXTS[form])))


@pytest.mark.parametrize("delimiter", ";\t")
@pytest.mark.parametrize("form", SHEETS)
def test_a_sheet_may_have_another_separator_a_title_a_margin_and_decimals(imported, form, delimiter):
    rows = [["", *(f"{cell},0" if isinstance(cell, int) else cell for cell in row)] for row in SHEETS[form]]
    is_the_reeve(imported(sheet([["My monsters, autumn"], [], *rows, ["", ""]], delimiter)))


@pytest.mark.parametrize("form", JSON)
def test_json_may_have_a_comment_above_it_and_whole_numbers_with_a_point(imported, form):
    is_the_reeve(imported("// From the autumn campaign\n" + re.sub(r"(?<=: )([0-9]+)", r"\1.0", TEXTS[form])))


def test_the_labels_may_be_in_any_column(imported):
    is_the_reeve(imported(sheet(row[::-1] for row in shapes.IN_COLUMNS)))


def test_a_line_of_totals_is_not_an_adversary(imported):
    report = imported(sheet([*shapes.IN_ROWS, ["Total", "", 3, 2]]))
    assert (len(report["imported"]), report["skipped"][0]["name"]) == (1, "Total")


def test_one_bad_entry_does_not_stop_the_rest_and_a_doubt_is_a_warning(imported):
    odd = copy.deepcopy(shapes.STAR_WARS[0]) | {"name": "Odd", "type": "", "derived": {"soak": "lots", "wounds": "9"}}
    odd["weapons"][0] |= {"range": "Enaged", "critical": "-"}
    report = imported(json.dumps([{"characteristics": {}}, 7, odd, {"name": "Empty"}]))
    assert [skip["name"] for skip in report["skipped"]] == ["entry 1", "entry 2", "Empty"]
    assert [(c["kind"], c["soak"], c["weapons"][0]["range"], c["weapons"][0]["crit"]) for c in report["imported"]] == [
        ("rival", 3, "engaged", 0)
    ]
    assert all(word in " ".join(report["warnings"]) for word in ("lots", "enaged", "no type"))


def test_a_foundry_character_has_its_armor_effects_wounds_and_injuries(imported):
    actor = copy.deepcopy(shapes.FOUNDRY) | {"type": "character"}
    actor["system"] |= {"soak": 0, "wounds": {"value": 6, "max": 14}}
    actor["items"] += [
        {"type": "armor", "name": "Coat", "system": {"soak": 1, "defense": 1, "state": "equipped"}},
        {"type": "armor", "name": "Spare", "system": {"soak": 5, "state": "carried"}},
        {"type": "injury", "name": "Slightly Dazed", "system": {}},
    ]
    actor["effects"] = [
        {"disabled": off, "changes": [{"key": "system.wounds.max", "mode": 2, "value": "2"}]} for off in (True, False)
    ]
    (found,) = imported(json.dumps(actor))["imported"]
    assert [found[key] for key in ("kind", "soak", "defense", "wounds", "wound_threshold", "conditions")] == [
        "pc",
        4,
        [2, 1],
        6,
        16,
        ["disoriented"],
    ]


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"", "empty"),
        (b'{"adversary": [', "line 1"),
        (b'{"colour": "red"}', "not of GenesysRef"),
        (b"PK\x03\x04", "Save the sheet as CSV"),
        (bytes(range(256)), "not a text file"),
        (b"[" * 100 + b"]" * 100, "64 levels"),
        (b"[" * 100_000, "64 levels"),
        (b'{"adversary": [' + b"{}," * limits.ENTRIES + b"{}]}", "the limit is 50,000"),
        (b'Name,Brawn,Soak\n"Open,1,2\n', "quote"),
        (b"Name,Brawn,Soak,Soak\nA,1,2,3\n", "two columns for soak"),
        (b"[[genesys]]\nname =", "not valid TOML"),
        (b"Dear diary", "format is not known"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(imported, data, why):
    report = imported(data)
    assert (report["code"], report["imported"], report["error"].count("\n")) == (1, [], 1)
    assert why in report["error"]


def test_a_file_past_the_size_limit_is_refused(imported, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 100)
    assert "larger than the limit" in imported(shapes.TOML)["error"]


@pytest.mark.parametrize(
    ("marked", "text"),
    [
        ("add {@dice boost|2} or {@symbols aat}", "add [2 boost] or [2 advantage][triumph]"),
        ("a {@difficulty Hard|Cool} with {@gear rope|a rope|x}", "a Hard Cool check with a rope"),
        ("spend :threat::threat: at 10:30:00", "spend [2 threat] at 10:30:00"),
        ("<p>One &amp; <b>two</b></p><p>a < b\x1b</p>", "One & two a < b"),
    ],
)
def test_markup_becomes_plain_text(marked, text):
    assert plain(marked) == text


def test_a_pasted_block_marks_what_it_had_to_guess():
    block = pasted.read(
        "FEN RATS\nBrawn: 1 Agility: 3 Soak 1 WT 2\nSkills (group only): Brawl\n"
        "Equipment: Teeth (Brawl; Damage 2; Critical –; Auto‑fire), club"
    )
    rats = block.finish()
    assert (rats.name, rats.kind, rats.agility, rats.wound_threshold) == ("Fen Rats", "minion", 3, 2)
    assert [(w.name, w.damage, w.crit, w.qualities) for w in rats.weapons] == [
        ("Teeth", 2, 0, {"Auto-fire": 0}),
        ("Club", None, None, {}),
    ]
    assert {field for field, _ in block.doubts} == {"intellect", "cunning", "willpower", "presence", "weapons"}


def test_a_misspelt_range_does_not_cost_a_pasted_weapon_its_numbers():
    block = pasted.read(shapes.PASTED.replace("Engaged", "Shrot"))
    assert ([(w.damage, w.range) for w in block.weapons], block.doubts) == (
        [(2, "short")],
        [("weapons", "Flail has the range shrot, taken as short")],
    )


def reads_or_refuses(text):
    findings = Findings("fuzz")
    with suppress(Refusal):
        formats.read_text(text, findings)
    for find in findings.finds:
        assert find.combatant.name and "\x1b" not in repr(find.combatant).replace("\\x1b", "\x1b")


VALUES = some.recursive(
    some.none()
    | some.booleans()
    | some.integers()
    | some.floats()
    | some.text(max_size=12)
    | some.sampled_from(["-", "3", "Melee", "minion"]),
    lambda inner: (
        some.lists(inner, max_size=3)
        | some.dictionaries(some.sampled_from(["name", "ranks", "system", "x"]), inner, max_size=3)
    ),
    max_leaves=6,
)


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


@pytest.mark.parametrize("form", JSON)
@given(some.data())
def test_fuzzed_json_is_read_or_refused(form, data):
    document = json.loads(TEXTS[form])
    for holder, key in data.draw(some.lists(some.sampled_from(list(places(document))), min_size=1, max_size=6)):
        holder[key] = data.draw(VALUES)
    reads_or_refuses(json.dumps(document))


@pytest.mark.parametrize("form", ["columns", "rows", "toml", "pasted"])
@given(
    some.lists(
        some.tuples(some.integers(0, 400), some.integers(0, 9), some.text('(),;:"\n\t+-/09²é\x1b[]=', max_size=4)),
        max_size=6,
    )
)
def test_fuzzed_text_is_read_or_refused(form, cuts):
    text = TEXTS[form]
    for at, length, new in cuts:
        text = text[:at] + new + text[at + length :]
    reads_or_refuses(text)


@pytest.mark.parametrize(
    ("copied", "item", "more", "threshold"),
    [
        (1, {}, {}, 16),
        (0, {}, {}, 16),
        (0, {"state": "equipped"}, {}, 16),
        (0, {"state": "carried"}, {}, 16),
        (0, {"state": "dropped"}, {}, 14),
        (0, {}, {"disabled": True}, 14),
        (0, {}, {"transfer": False}, 14),
    ],
)
def test_an_effect_on_a_foundry_item_counts_once_while_it_is_in_force(imported, copied, item, more, threshold):
    effect = {"name": "Tough", "changes": [{"key": "system.wounds.max", "mode": 2, "value": "2"}]} | more
    actor = copy.deepcopy(shapes.FOUNDRY) | {"type": "character", "effects": [effect] * copied}
    actor["system"]["wounds"] = {"max": 14}
    actor["items"].append({"type": "gear", "name": "Charm", "system": item, "effects": [effect]})
    assert imported(json.dumps(actor))["imported"][0]["wound_threshold"] == threshold


def rival(**fields):
    return {"name": "Thug", "type": "Rival", "derived": {"soak": 2, "wounds": 9}, "characteristics": {}} | fields


@pytest.mark.parametrize(
    ("written", "meant"),
    [("Innacurate 1", {"Inaccurate": 1}), ("Cumbersom 3", {"Cumbersome": 3}), ("Disoriant 2", {"Disorient": 2})],
)
def test_a_misspelt_quality_is_matched_with_a_note(imported, written, meant):
    weapon = {"name": "Club", "skill": "Melee", "damage": 4, "critical": 4, "range": "Engaged", "qualities": [written]}
    report = imported(json.dumps([rival(weapons=[weapon])]))
    assert report["imported"][0]["weapons"][0]["qualities"] == meant
    assert f"is read as {next(iter(meant))}" in " ".join(report["warnings"])


@pytest.mark.parametrize(
    ("written", "meant"), [("Negotiate", "Negotiation"), ("Pilot (Space)", "Piloting (Space)"), ("Hiding", "Hiding")]
)
def test_a_misspelt_skill_is_matched_with_a_note(imported, written, meant):
    report = imported(json.dumps([rival(skills={written: 2})]))
    assert report["imported"][0]["skills"] == {meant: 2}
    assert ("is read as" in " ".join(report["warnings"])) == (written != meant)


def test_whatever_is_not_read_is_named(imported):
    warnings = " ".join(imported(json.dumps({"adversary": [rival(omens=["x"])], "career": [{}]}))["warnings"])
    assert "omens" in warnings and "career" in warnings


def test_a_kind_of_knowledge_and_a_skill_with_a_comma_are_read_as_the_skills_that_they_are(imported):
    sage = copy.deepcopy(shapes.STAR_WARS[0]) | {"type": "Rival", "skills": {"Lore": 3, "Ranged,Light": 1}}
    assert imported(json.dumps([sage]))["imported"][0]["skills"] == {"Knowledge (Lore)": 3, "Ranged (Light)": 1}
