"""The real program in a pseudo-terminal."""

import sys
import time
from collections.abc import Mapping, Sequence
from typing import Self

import pexpect
import pyte

ROUNDKEEPER = (sys.executable, "-m", "tracker")


class Terminal:
    def __init__(
        self, command: Sequence[object], size: tuple[int, int] = (80, 24), env: Mapping[str, str] | None = None
    ) -> None:
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.received = b""
        self.child = pexpect.spawn(str(command[0]), list(map(str, command[1:])), dimensions=size[::-1], env=env)
        self.child.delaybeforesend = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.child.close(force=True)

    def read(self, seconds: float) -> bool:
        """False once the program has closed the terminal."""
        try:
            data = self.child.read_nonblocking(1 << 16, seconds)
        except pexpect.TIMEOUT:
            return True
        except pexpect.EOF:
            return False
        self.received += data
        self._stream.feed(data)
        return True

    @property
    def text(self) -> str:
        return "\n".join(self.screen.display)

    def until(self, text: str) -> Self:
        deadline = time.monotonic() + 30
        while text not in self.text:
            assert self.read(0.05) and time.monotonic() < deadline, f"{text!r} never came:\n{self.text}"
        return self

    def send(self, keys: str | bytes) -> Self:
        self.child.send(keys)
        return self

    def resize(self, width: int, height: int) -> Self:
        self.screen.resize(height, width)
        self.child.setwinsize(height, width)
        return self

    def ended(self) -> int | None:
        deadline = time.monotonic() + 60
        while self.read(0.05):
            assert time.monotonic() < deadline, f"it never ended:\n{self.text}"
        self.child.wait()
        status: int | None = self.child.exitstatus
        return status
