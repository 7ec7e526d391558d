"""Reading and writing the words of one script line. Lines are for people and for the save: code passes commands."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from string import Formatter
from typing import Any, Generic, NamedTuple, NoReturn, Protocol

from rules.core import limits
from rules.core.items import Item
from rules.core.names import closest, folded, listed, pick, valid_name, whole
from rules.core.refusal import Refusal
from rules.core.state import C, S

_TOKEN = re.compile(
    r"""(?:(?P<key>[A-Za-z][A-Za-z0-9_-]*|)=)?
        (?: "(?P<double>(?:\\.|[^"\\])*)"(?!\S) | '(?P<single>[^']*)'(?!\S) | [“”](?P<curly>[^”]*)”(?!\S)
          | (?P<bare>\S*) )""",
    re.VERBOSE,
)


class Token(NamedTuple):
    # None for a plain word, "" for a typed result, else the option's name.
    key: str | None
    text: str
    start: int
    end: int
    quoted: bool


def tokens(line: str) -> list[Token]:
    found = []
    for match in _TOKEN.finditer(line):
        if match.group():
            text = match["bare"] or match["single"] or match["curly"] or ""
            if match["double"]:
                text = re.sub(r'\\(["\\])', r"\1", match["double"])
            key = None if match["key"] is None else match["key"].lower()
            found.append(Token(key, text, match.start(), match.end(), match["bare"] is None))
    return found


def without_comment(line: str) -> str:
    """A comment begins at a # that stands alone, outside quotes. So Guard #2 is a name, and a map keeps its walls."""
    found = tokens(line) if "#" in line else []
    return line[: next((token.start for token in found if line[token.start : token.end] == "#"), len(line))].rstrip()


def quote(text: str) -> str:
    """The text as one word of a line."""
    if re.fullmatch(r"[^\s\"'“”=\\]+", text) and text != "#":
        return text
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


class Lookup(Protocol[C]):
    """What a line may ask for from outside the fight. The rules themselves open no file."""

    def names(self) -> Sequence[str]: ...
    def names_in_the_books(self, kind: str) -> Sequence[str]: ...
    def entry(self, name: str, source: str) -> C: ...
    def party(self, campaign: str) -> Sequence[C]: ...
    def shared(self, campaign: str) -> dict[str, tuple[int, ...]]: ...
    def read(self, path: str) -> str: ...
    def item_names(self, *kinds: str) -> Sequence[str]: ...
    def items(self, name: str) -> Sequence[Item]: ...


class Chosen(NamedTuple):
    """What some words of a line were taken to mean, and where they stand. An actor who is not named has no place."""

    value: str
    is_combatant: bool
    start: int = 0
    end: int = 0


class Words(Generic[S, C]):
    """A cursor over a line. Whatever a verb asks for after the last word is noted in `expected`, for completion."""

    def __init__(self, line: str, state: S, lookup: Lookup[C]) -> None:
        self.line, self.state, self.lookup = line, state, lookup
        self.all = tokens(line)
        self.plain = [token for token in self.all if token.key is None]
        self.options = {token.key: token.text for token in self.all if token.key is not None}
        self.expected: list[str] = []
        self.chosen: list[Chosen] = []
        self._asked: list[str] = []

    def peek(self) -> str:
        return self.plain[0].text if self.plain else ""

    def text(self, what: str) -> str:
        if not self.plain:
            raise Refusal(f"The {what} is missing.")
        token = self.plain.pop(0)
        if not token.quoted and token.text.startswith(('"', "“")):
            raise Refusal(f"The quote before {token.text[1:21]} is never closed.")
        return token.text

    def expect(self, options: Iterable[str]) -> None:
        if not self.plain:
            self.expected += options

    def take(self, word: str) -> bool:
        """Step over this word if it comes next."""
        self.expect([word])
        found = bool(self.plain) and self.peek().lower() == word
        if found:
            del self.plain[0]
        return found

    def choice(self, options: Iterable[str], what: str) -> str:
        names = options if isinstance(options, dict) else list(options)
        self.expect(map(quote, names))
        if not self.plain and names:
            raise Refusal(f"The {what} is missing: {listed(names)}.")
        before = self.plain[:]
        found = self._of_several_words(names) or pick(self.text(what), names, what)
        start, end = before[0].start, before[len(before) - len(self.plain) - 1].end
        self.chosen.append(Chosen(found, found in self.state.combatants, start, end))
        return found

    def _of_several_words(self, names: Collection[str]) -> str:
        """A whole name needs no quotes, even if it has several words."""
        longer = {folded(name): name for name in reversed(list(names)) if " " in name} if self.plain[1:] else {}
        for count in range(min(len(self.plain), 6), 1, -1) if longer else ():
            typed = folded(" ".join(self.line[self.plain[0].start : self.plain[count - 1].end].split()))
            if typed in longer:
                del self.plain[:count]
                return longer[typed]
        return ""

    def maybe(self, options: Iterable[str], what: str) -> str:
        """A choice that may be left out at the end of the line."""
        names = list(options)
        self.expect(map(quote, names))
        return self.choice(names, what) if self.plain else ""

    def who(self) -> str:
        return self.choice(self.state.combatants, "combatant")

    def named(self, text: str) -> str:
        """The combatant that an option names."""
        found = pick(text, self.state.combatants, "combatant")
        token = next((token for token in self.all if token.key and token.text == text), None)
        self.chosen.append(
            Chosen(found, True, token.start + len(f"{token.key}=") if token else 0, token.end if token else 0)
        )
        return found

    def several(self) -> tuple[str, ...]:
        names = [self.who()]
        while self.take("and"):
            names.append(self.who())
        return tuple(dict.fromkeys(names))

    def actor(self) -> str:
        if self.state.active is None:
            raise Refusal(
                "It is nobody's turn. " + ("`turn WHO` begins one." if self.state.running else "`start` first.")
            )
        self.chosen.append(Chosen(self.state.active, True))
        return self.state.active

    def by(self) -> str:
        """Who does it: `by=WHO`, or else whoever's turn it is."""
        named = self.option("by")
        return self.named(named) if named else self.actor()

    def name(self, until: str = "") -> str:
        """A new name: one quoted word, or all the words as they were typed, up to an option or the word `until`."""
        run = self.plain[:1]
        for token in self.plain[1:]:
            if self.line[run[-1].end : token.start].strip() or (token.text.lower() == until and not token.quoted):
                break
            run.append(token)
        first = self.text("name")
        del self.plain[: len(run) - 1]
        return valid_name(self.line[run[0].start : run[-1].end] if len(run) > 1 else first)

    def number(self, what: str, low: int = 0, high: int = limits.NUMBER) -> int:
        return whole(self.text(what), what, low, high)

    def signed(self, what: str) -> int:
        if self.peek().isdecimal():
            raise Refusal(f"Give the {what} with a sign: +{self.peek()[:9]} or -{self.peek()[:9]}.")
        return self.number(what, -limits.NUMBER)

    def rest(self) -> str:
        """All that is left, as it was typed. Options that stand in it are part of the text."""
        left = [token for token in self.all if token in self.plain or token.key in self.options]
        self.plain, self.options = [], {}
        if len(left) == 1 and left[0].key is None:
            return left[0].text
        return self.line[left[0].start : left[-1].end] if left else ""

    def option(self, key: str) -> str | None:
        self._asked.append(key)
        if key and key not in self.options:
            self.expect([f"{key}="])
        return self.options.pop(key, None)

    def given(self, keys: Iterable[str]) -> dict[str, str]:
        return {key: value for key in keys if (value := self.option(key)) is not None}

    def amount(self, key: str, default: int, low: int = 0, high: int = limits.NUMBER) -> int:
        text = self.option(key)
        return default if text is None else whole(text, key, low, high)

    def setting(self, key: str, options: Iterable[str]) -> str:
        text = self.option(key)
        return "" if text is None else pick(text, options, f"{key}= value")

    def result(self) -> str | None:
        """What lay on the table, or None to roll."""
        typed = self.option("")
        if typed == "":
            raise Refusal("Nothing follows the =. Type the result straight after it, or leave it out to roll.")
        return typed

    def finish(self) -> None:
        """Refuse whatever the verb did not read, so that no typing mistake passes in silence."""
        keys = [token.key for token in self.all if token.key in self._asked]
        if twice := next((key for key in keys if keys.count(key) > 1), None):
            raise Refusal(f"{twice}= is given twice.")
        if keys.count("") > 1:
            raise Refusal("There are two results. Type one, with no space in it.")
        if "" in self.options:
            raise Refusal(f"Nothing is rolled here, so ={self.options[''][:20]} has no place.")
        for key in self.options:
            near = closest(key, self._asked)
            raise Refusal(f"There is no option {key}= here." + (f" Did you mean {near}=?" if near else ""))
        if self.plain:
            raise Refusal(f'"{self.peek()[:40]}" is one word too many.')


class NoLookup:
    """For a fight with no data folder."""

    def names(self) -> Sequence[str]:
        return ()

    def names_in_the_books(self, kind: str) -> Sequence[str]:
        return ()

    def entry(self, name: str, source: str) -> NoReturn:
        raise Refusal(f'There is no library here to take "{name}" from.')

    def party(self, campaign: str) -> Sequence[NoReturn]:
        return ()

    def shared(self, campaign: str) -> dict[str, tuple[int, ...]]:
        return {}

    def read(self, path: str) -> str:
        raise Refusal(f"There is no folder here to read {path} from.")

    def item_names(self, *kinds: str) -> Sequence[str]:
        return ()

    def items(self, name: str) -> Sequence[Item]:
        return ()


class Writer:
    """The parts that lines share. `real_names` is for a command that names combatants as the players know them."""

    def __init__(self, state: Any, real_names: Mapping[str, str] | None = None) -> None:
        self.state, self._real_names = state, real_names or {}

    def who(self, name: str) -> str:
        return quote(self._real_names.get(name, name)) if name else ""

    def several(self, names: Iterable[str]) -> str:
        return " and ".join(map(self.who, names))

    def real_name(self, name: str) -> str:
        return self._real_names.get(name, name)

    def by(self, name: str) -> str:
        """Whoever's turn it is needs no naming."""
        return "" if name in ("", self.state.active) else f"by={self.who(name)}"

    def text(self, text: str) -> str:
        return quote(text) if text else ""

    def option(self, key: str, value: object) -> str:
        return f"{key}={quote(str(value))}" if value else ""

    def flag(self, word: str, is_set: object) -> str:
        return word if is_set else ""

    def _value(self, value: Any) -> object:
        if hasattr(value, "words"):
            return " ".join(filter(None, value.words(self)))
        if isinstance(value, tuple):
            return self.several(value)
        return value if isinstance(value, int) else self.who(value or "")

    def filled(self, template: str, command: Any) -> list[str]:
        """Fill the gaps of a line from a command's fields. `{by}` names its actor, and an empty option is left out."""
        if not template:
            raise NotImplementedError(f"{type(command).__name__} has no line.")
        gaps = {name for _, name, _, _ in Formatter().parse(template) if name}
        values = {gap: self.by(command.who) if gap == "by" else self._value(getattr(command, gap)) for gap in gaps}
        words = (word.format_map(values) for word in template.split())
        return [word for word in words if not word.endswith("=")]

    def result(self, typed: str | None) -> str:
        return f"={typed}" if typed else ""
