"""Make the example saves from their scripts: `uv run python -m saves.rebuild`."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from tracker.files import read_text
from tracker.script import run_script
from tracker.store import Store
from tracker.store.fights import Save

HERE = Path(__file__).parent


def rebuild(script: Path) -> None:
    with TemporaryDirectory() as folder:
        store = Store(Path(folder))
        (encounter,), _ = run_script(read_text(script), store, seed=1, beside=script.parent)
        encounter.id = script.stem
        with Save(store.fights, encounter) as save:
            save.write(updated="2026-12-25T00:00:00+00:00")
        shutil.copyfile(store.fights.list()[0].path, HERE / f"{script.stem}.json")


if __name__ == "__main__":
    for path in sorted(HERE.glob("scripts/*.txt")):
        rebuild(path)
