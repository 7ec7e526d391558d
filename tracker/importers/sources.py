"""The source of a file that names none of its own: its name, and its folder's too if another file has that name."""

from pathlib import Path
from zlib import crc32

from rules.core import limits
from rules.core.game import Json
from rules.core.names import folded, one_line, unused


def _plain(path: Path) -> str:
    return one_line(path.stem)[: limits.NAME] or "Imported"


def _about(path: Path, text: str) -> Json:
    return {"path": one_line(str(path.resolve())), "checksum": crc32(text.encode(errors="replace"))}


def _is_the_same(known: Json, file: Json) -> bool:
    """The same place; the same content; or moved, along with its folder."""
    if known["path"] == file["path"] or known["checksum"] == file["checksum"]:
        return True
    old = Path(known["path"])
    return old.parts[-2:] == Path(file["path"]).parts[-2:] and not old.exists()


class Sources:
    def __init__(self, files: Json) -> None:
        # The file that each source last came from.
        self.files = dict(files)

    def name_for(self, path: Path, text: str) -> str:
        plain, file = _plain(path), _about(path, text)
        namesakes = {
            s: known for s, known in self.files.items() if folded(_plain(Path(known["path"]))) == folded(plain)
        }
        same_place = [source for source, known in namesakes.items() if known["path"] == file["path"]]
        same_file = [source for source, known in namesakes.items() if _is_the_same(known, file)]
        if same_file:
            return (same_place or same_file)[0]
        if folded(plain) not in map(folded, self.files):
            return plain
        return unused(one_line(f"{path.resolve().parent.name[:30]}/{plain}")[: limits.NAME], self.files)

    def was_not_unicode(self, source: str) -> bool:
        return bool(self.files.get(source, {}).get("encoding"))

    def note(self, source: str, path: Path, text: str, encoding: str) -> list[str]:
        """Remember the file, with its encoding unless that is Unicode. Return what the report says of it."""
        is_new = source not in self.files
        self.files[source] = _about(path, text) | {"encoding": encoding}
        if is_new and source != _plain(path):
            return [f"Another file is called {one_line(path.name)} too, so the source of this one is {source}."]
        return []
