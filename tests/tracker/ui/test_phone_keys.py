import segno

from tracker.games import game_named
from tracker.ui.board.fight import action_table
from tracker.ui.board.join_page import code_of
from tracker.ui.game_ui import game_ui_of


def test_the_code_is_drawn_square_for_square():
    address = "http://192.168.1.9:7355/abcdefghjkmn/"
    rows = [[glyph in dark for glyph in line] for line in code_of(address) for dark in ("▀█", "▄█")]
    assert rows[:-1] == [list(map(bool, row)) for row in segno.make_qr(address, error="l").matrix_iter(border=4)]


async def test_it_is_off_until_the_key_says_where_it_listens_and_can_be_switched_off(screen, store, monkeypatch):
    monkeypatch.setattr("tracker.phones.networks.USUAL_PORT", 0)
    async with screen("genesys") as app:
        await app.press(",")
        assert app.app.phones is None and "No phone has joined. P lets them." in app.text
        await app.press("P")
        first = app.app.phones.address
        assert first in app.text and "127.0.0.1 (this machine" in app.text and " ▄▄▄▄▄ " in app.text
        await app.press("r")
        assert first not in app.text and app.app.phones.address in app.text
        await app.press("x")
        assert app.app.phones is None and "phone" not in app.text


async def test_a_mistake_in_the_settings_is_named_and_starts_nothing(screen, store):
    store.folder.mkdir(exist_ok=True)
    (store.folder / "config.toml").write_text("[phones]\nport = 99999\n")
    async with screen("genesys") as app:
        await app.press("P")
        assert app.app.phones is None and "[phones] has host, port and address" in app.text


def test_a_key_that_the_user_chose_before_an_action_had_it_stays_theirs():
    table = action_table(game_ui_of(game_named("genesys")), {"attack": "A", "party": "P"})
    assert [table[name].key for name in ("attack", "party", "suggest", "phones")] == ["A", "P", "a", "p"]


async def test_behind_a_forwarded_port_the_code_has_the_address_that_players_reach(screen, store):
    store.folder.mkdir(exist_ok=True)
    (store.folder / "config.toml").write_text('[phones]\nhost = "127.0.0.1"\nport = 0\naddress = "192.168.1.20"\n')
    async with screen("genesys") as app:
        await app.press("P")
        assert "http://192.168.1.20:" in app.text and "Listening on 127.0.0.1" in app.text
