"""Bytes as text."""

import codecs
import subprocess
import sys

import pytest
from msgspec.structs import replace

from rules import Refusal
from tracker.files import decoded
from tracker.importers import import_files

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
WESTERN = ["Søren the Réeve", "Señor Niño", "Größe Bär", "Åsa", "Père Noël à côté", "Œuf €5 ½", "Ann’s guard"]


def sheet(name, rows=1):
    return "Name,Brawn,Wounds\n" + f"{name},3,12\n" * rows


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize("name", [*WESTERN, "Страж ворот", "山賊", "Orc龍", "🐉"])
def test_unicode_is_read_with_or_without_a_mark(name, encoding):
    for text in (sheet(name), sheet(name, 200)):
        assert decoded(text.encode(encoding), "a.csv") == (text, "")


@pytest.mark.parametrize("name", WESTERN)
def test_windows_1252_is_read_and_named_however_short_the_file(name):
    for text in (sheet(name), sheet(name, 200)):
        assert decoded(text.encode("cp1252"), "a.csv") == (text, "Windows-1252")


@pytest.mark.parametrize("text", ["", "a", "undo\n", "###.#..##\n#..@..!.#\n" * 9, "# coding: cp1252\nadd pc Zoë\n"])
def test_utf_8_need_not_look_like_prose(text):
    assert decoded(text.encode(), "a.txt") == (text, "")


def test_a_utf_8_mark_before_windows_1252_is_dropped():
    assert decoded(codecs.BOM_UTF8 + sheet("Zoë").encode("cp1252"), "a.csv") == (sheet("Zoë"), "Windows-1252")


@pytest.mark.parametrize(
    ("name", "encoding", "called"),
    [
        ("Страж", "cp1251", "Windows-1251"),
        ("Żołnierz", "Windows-1250", "Windows-1250"),
        ("Żołnierz", "latin2", "ISO-8859-2"),
        ("山賊", "sjis", "SHIFT-JIS"),
        ("Größe", "cp850", "CP850"),
        ("Größe", "UTF-16", ""),
    ],
)
def test_an_encoding_that_is_given_is_used(name, encoding, called):
    data = sheet(name).replace("\n", "\r\n").encode(encoding)
    assert decoded(data, "a.csv", encoding) == (sheet(name), called)


@pytest.mark.parametrize(("name", "encoding"), [("Страж", "cp1251"), ("Żołnierz", "cp1250"), ("Größe", "mac-roman")])
def test_a_short_sheet_in_another_encoding_is_not_passed_as_unicode(name, encoding):
    assert decoded(sheet(name).encode(encoding), "a.csv")[1].startswith("Windows-")


@pytest.mark.parametrize(
    ("encoding", "why"),
    [
        ("klingon", 'There is no encoding "klingon"'),
        ("hex", 'There is no encoding "hex"'),
        ("a\0", "There is no encoding"),
        ("utf-8", "a.csv cannot be read as utf-8"),
    ],
)
def test_an_encoding_that_is_unknown_or_does_not_fit_is_refused(encoding, why):
    with pytest.raises(Refusal, match=why):
        decoded(sheet("Zoë").encode("cp1252"), "a.csv", encoding)


def test_the_library_is_not_loaded_before_a_file_is_read():
    code = "import sys, tracker.cli, tracker.files; assert 'charset_normalizer' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Старый страж ворот охраняет мост через реку", "cp1251"),
        ("Ο γέρος φρουρός της πύλης δεν αφήνει κανέναν", "cp1253"),
    ],
)
def test_a_long_sheet_in_another_alphabet_is_read(name, encoding):
    assert decoded(sheet(name, 20).encode(encoding), "a.csv")[0] == sheet(name, 20)


def test_the_report_names_a_guessed_encoding_and_the_option_overrides_it(cli, store, tmp_path):
    (tmp_path / "a.csv").write_bytes(sheet("Żołnierz").encode("cp1250"))
    assert "a.csv is not Unicode, and is read as Windows-1252" in cli("import", tmp_path / "a.csv")[1]
    assert "not Unicode" not in cli("import", tmp_path / "a.csv", "--encoding", "cp1250")[1]
    assert store.library.find("genesys", "Żołnierz")


@pytest.mark.parametrize("second", ["cp1251", "utf-8"])
def test_the_right_encoding_replaces_what_a_wrong_one_garbled_and_keeps_the_edits(store, tmp_path, second):
    text, path = "Name,Type,Brawn,Wounds\nВолк,rival,2,8\nЛиса,rival,2,8\n", tmp_path / "foes.csv"
    path.write_bytes(text.encode("cp1251"))
    garbled = import_files([path], store.library, encoding="cp1252").imported[1]
    store.library.edit(garbled, replace(garbled.combatant(), wound_threshold=9))
    path.write_bytes(text.encode(second))
    import_files([path], store.library, encoding=second.replace("utf-8", ""))
    found = store.library.search("", source="foes")
    assert [(each.name, each.combatant().wound_threshold) for each in found] == [("Волк", 8), ("Лиса", 9)]
