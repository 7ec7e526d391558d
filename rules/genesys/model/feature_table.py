"""The rows of all talents and abilities. Each is parsed when first asked for, so a start does not grow with them."""

import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from pathlib import Path

from msgspec import ValidationError, convert
from msgspec.structs import replace

from rules.core.names import key_of
from rules.core.refusal import Refusal
from rules.genesys.model.feature_rows import FeatureRow, row_in_full

# A row begins at a heading with no dot in it, such as [Parry] or ["Side Step"].
_HEADING = re.compile(r'^(?=\[(?:"[^"\n]+"|[\w-]+)\]$)', re.MULTILINE)


class FeatureTable(Mapping[str, FeatureRow]):
    """By `Feature.key`."""

    def __init__(self, folder: Path, in_full: Callable[[object], object]) -> None:
        self._folder, self._in_full = folder, in_full
        self._rows: dict[str, FeatureRow] = {}

    @cached_property
    def _written(self) -> dict[str, tuple[str, str, str]]:
        """The name, the file and the text of each."""
        found = {}
        for path in sorted(self._folder.glob("*.toml")):
            for text in _HEADING.split(path.read_text(encoding="utf-8"))[1:]:
                name = text.partition("\n")[0].strip('[]"')
                found[key_of(name)] = name, path.name, text
        return found

    def names(self) -> list[str]:
        return sorted(name for name, _, _ in self._written.values())

    def __getitem__(self, key: str) -> FeatureRow:
        if key not in self._rows:
            name, file, text = self._written[key]
            try:
                row = convert(self._in_full(tomllib.loads(text)[name]), dict[str, object])
                self._rows[key] = replace(convert(row_in_full(row), FeatureRow), name=name)
            except (ValidationError, tomllib.TOMLDecodeError) as error:
                raise Refusal(f"{file}, {name}: {error}") from None
        return self._rows[key]

    def __contains__(self, key: object) -> bool:
        return key in self._written

    def __iter__(self) -> Iterator[str]:
        return iter(self._written)

    def __len__(self) -> int:
        return len(self._written)
