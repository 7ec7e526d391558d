from random import Random

import pyte
import pytest
from rich.color import ColorSystem
from rich.style import Style

from tracker.ui.kit.short_frames import ShortFrames

STYLES = [
    "#c0c0c0 on #101010",
    "bold #ff8000 on #101010",
    "#c0c0c0 on #303060",
    "reverse red",
    "italic",
    "underline bold",
    "on blue",
    "",
]


def looks(screen):
    """The ink of a plain blank cannot be seen."""
    cells = [screen.buffer[y][x] for y in range(screen.lines) for x in range(screen.columns)]
    cells = [cell.bg if cell.data == " " and not (cell.reverse or cell.underscore) else cell for cell in cells]
    return cells, screen.cursor.x, screen.cursor.y, screen.cursor.attrs


def frame_of(random, colors):
    frame = ""
    for _ in range(3):
        frame += f"\x1b[{random.randint(1, 4)};{random.choice([1, 5, 9])}H"
        for _ in range(3):
            style = Style.parse(random.choice(STYLES)).copy()
            text = random.choice(["Mira", "Mira", "    ", "│ 7 ", " " * 12, "Bo" + " " * 10, "龍王"])
            frame += style.render(text, color_system=colors)
    return frame + "\x1b[1;1H"


@pytest.mark.parametrize("colors", [ColorSystem.TRUECOLOR, ColorSystem.EIGHT_BIT, ColorSystem.STANDARD])
def test_shortened_frames_draw_the_same_picture(colors):
    random, frames = Random(1), ShortFrames()
    whole, short = pyte.Screen(50, 4), pyte.Screen(50, 4)
    earlier = [frame_of(random, colors) for _ in range(12)]
    for frame in random.choices(earlier, k=100):
        pyte.Stream(whole).feed(frame)
        pyte.Stream(short).feed(frames.shortened(frame))
        assert looks(short) == looks(whole)


def test_what_is_shown_already_is_not_sent_again_until_the_terminal_may_have_lost_it():
    frames, frame = ShortFrames(), "\x1b[2;1H\x1b[31mMira\x1b[0m\x1b[31m 7\x1b[0m\x1b[1;1H"
    assert frames.shortened(frame) == "\x1b[2;1H\x1b[31mMira 7\x1b[1;1H\x1b[0m"
    assert frames.shortened(frame) == "\x1b[1;1H"
    assert frames.shortened(frame.replace("7", "8")) == "\x1b[2;5H\x1b[31m 8\x1b[1;1H\x1b[0m"
    frames.shortened("\x1b[?1049h")
    assert "Mira" in frames.shortened(frame)


def test_a_frame_that_is_too_wide_for_the_terminal_is_not_relied_on():
    frames = ShortFrames()
    frames.resize(4, 1)
    frames.shortened("\x1b[1;1H\x1b[31mMira\x1b[0m\x1b[32m│\x1b[0m")
    assert "Mira" in frames.shortened("\x1b[1;1H\x1b[31mMira\x1b[0m")
