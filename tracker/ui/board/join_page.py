"""The page on which players join: the code and the address, and who is at the table."""

from collections.abc import Callable
from functools import lru_cache

from rules.core.refusal import Refusal
from tracker.phones.seats import Seat
from tracker.ui.board.phone_host import Hosting
from tracker.ui.kit.lines import Line, Span, beside, paragraph
from tracker.ui.kit.prompt import Cursor, Keys, Prompt

_QUIET_ZONE = 4
_BLOCKS = {(False, False): " ", (True, False): "▀", (False, True): "▄", (True, True): "█"}
# The upper square is always the cell's background, which fills a line of any height. A glyph does not.
_PAINTED = {" ": Span(" ", "code"), "▄": Span("▄", "code"), "▀": Span("▄", "code-dark"), "█": Span(" ", "code-dark")}


@lru_cache(maxsize=2)
def code_of(address: str) -> list[str]:
    """A QR code, with two of its rows in each line. Its dark squares are the ink."""
    import segno

    rows = [list(map(bool, row)) for row in segno.make_qr(address, error="l").matrix_iter(border=_QUIET_ZONE)]
    rows.append([False] * len(rows))
    return [
        "".join(map(_BLOCKS.__getitem__, zip(*pair, strict=True))) for pair in zip(rows[::2], rows[1::2], strict=False)
    ]


class Joining(Prompt):
    title = "Phones"
    frame = "page"

    def __init__(self, hosting: Hosting, stop: Callable[[], object], draws_blocks: bool) -> None:
        self.hosting, self.stop, self.draws_blocks, self.cursor = hosting, stop, draws_blocks, Cursor()

    def _seat(self) -> Seat:
        seats = self.hosting.room.seats
        if not seats:
            raise Refusal("Nobody has joined yet.")
        return seats[min(self.cursor.at, len(seats) - 1)]

    def _row(self, at: int) -> Line:
        room = self.hosting.room
        seat = room.seats[at]
        how = "goes straight through" if seat.trusted else "waits for you"
        return [Span(seat.name, "party"), Span(f" {how}"), Span("" if seat in room.connected else " · away", "warn")]

    def _words(self, width: int, height: int) -> list[Line]:
        hosting = self.hosting
        said = "Players on this network scan the code, or type the address. Anyone who has it can join. "
        said += "For a TV, add tv.html."
        lines = [*paragraph(f"Listening on {hosting.network}", width, "bold"), *paragraph(said, width, "muted"), []]
        count = len(hosting.room.seats)
        return lines + (
            self.cursor.rows(count, self._row, width, height - len(lines)) or [[Span("Nobody has joined yet.")]]
        )

    def lines(self, width: int, height: int) -> list[Line]:
        address, code = self.hosting.address, code_of(self.hosting.address)
        head = paragraph(address, width, "bold key")
        if not self.draws_blocks or len(head) + len(code) > height or len(code[0]) + 30 > width:
            return [
                *head,
                [Span("This terminal cannot show the code.", "muted")],
                *self._words(width, height - len(head) - 1),
            ]
        room = width - len(code[0]) - 2
        drawn = [[_PAINTED[glyph] for glyph in row] for row in code]
        return head + beside([(drawn, len(code[0])), ([[], *self._words(room, height - len(head) - 1)], room)], "  ")

    def hints(self) -> Keys:
        seated = [("t", "trust"), ("d", "drop")] if self.hosting.room.seats else []
        others = [("n", "network")] if len(self.hosting.networks) > 1 else []
        return [*seated, ("r", "new address"), *others, ("x", "switch off")]

    def press(self, key: str) -> bool:
        if key == "t":
            self.hosting.room.trust(self._seat())
        elif key == "d":
            self.hosting.room.drop(self._seat())
        elif key == "r":
            self.hosting.room.renew()
        elif key == "n" and len(self.hosting.networks) > 1:
            self.hosting.next_network()
        elif key == "x":
            self.hosting.keep(is_on=False)
            self.stop()
            self.close()
        elif key in ("enter", "P"):
            self.close()
        else:
            return self.cursor.press(key, len(self.hosting.room.seats))
        return True
