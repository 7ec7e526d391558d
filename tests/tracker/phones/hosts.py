"""A GM's app with no screen, and phones with no network."""

from itertools import count
from uuid import uuid4

import msgspec

from rules import Refusal
from tracker.phones.messages import DECODER
from tracker.phones.room import Phone
from tracker.phones.table import Seating
from tracker.store.addresses import Address


class Host:
    def __init__(self, encounter):
        self.current, self.busy, self.said = encounter, False, []
        self.room, self.attack = Seating(self, Address()), None

    def encounter(self):
        return self.current

    def call(self):
        return None

    def declared(self):
        return self.attack

    def keep(self):
        pass

    def is_busy(self):
        return self.busy

    def do(self, line):
        self.current.do(line)

    def say(self, text):
        self.said.append(text)

    def repaint(self):
        pass

    def allow(self):
        self.room.allow(self.room.line[0])

    def phone(self, name=""):
        phone = Handheld(self.room)
        if name:
            assert phone.send(type="join", name=name) is None
        return phone

    @property
    def last_line(self):
        return self.current.step_at(self.current.step).line


class Handheld:
    """`received` has every byte that it was given."""

    def __init__(self, room):
        self.room, self.phone, self.received, self._ids = room, Phone(room.token, uuid4().hex), b"", count()

    def _kept(self, message):
        self.received += msgspec.json.encode(message)
        return msgspec.json.decode(msgspec.json.encode(message))

    def send(self, **message):
        try:
            return self._kept(self.room.receive(self.phone, DECODER.decode(msgspec.json.encode(message))))
        except Refusal as refusal:
            return self._kept(refusal.why)

    @property
    def screen(self):
        self.room.refresh()
        return self._kept(self.room.screen(self.phone))

    @property
    def me(self):
        return self.screen["me"]

    @property
    def options(self):
        return [option["key"] for option in self.me["options"]]

    def look(self, option, **picks):
        return self.send(type="look", option=option, picks=_listed(picks))

    def ask(self, option, dice="app", result="", stamp=None, id=None, **picks):
        stamp = self.me["stamp"] if stamp is None else stamp
        id_ = id or str(next(self._ids))
        return self.send(
            type="intent", id=id_, stamp=stamp, option=option, picks=_listed(picks), dice=dice, result=result
        )


def _listed(picks):
    return {field: [picked] if isinstance(picked, str) else picked for field, picked in picks.items()}
