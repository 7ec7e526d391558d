"""Make the example saves from their scripts: `uv run python -m saves.rebuild`."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from tracker.data_folder import DataFolder
from tracker.fight.script import run_script
from tracker.files import read_text
from tracker.store import Store
from tracker.store.fights import Save

HERE = Path(__file__).parent


def rebuild(name: str, script: str) -> None:
    with TemporaryDirectory() as folder:
        store = Store(Path(folder))
        (encounter,), _ = run_script(script, DataFolder(store, HERE / "scripts"), seed=1)
        encounter.id = name
        with Save(store.fights, encounter) as save:
            save.write(updated="2026-12-25T00:00:00+00:00")
        shutil.copyfile(store.fights.list()[0].path, HERE / f"{name}.json")


def scripts() -> dict[str, str]:
    """A finished fight carries on from where its game's demo stops."""
    found = {path.stem: read_text(path) for path in sorted(HERE.glob("scripts/*.txt"))}
    return {
        name: (found[name.replace("-finished", "-demo")] if name.endswith("-finished") else "") + text
        for name, text in found.items()
    }


if __name__ == "__main__":
    for example in scripts().items():
        rebuild(*example)
