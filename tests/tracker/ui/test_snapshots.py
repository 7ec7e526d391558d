"""After a change that is meant, `uv run pytest --snapshot-update`, and look at each picture that changed."""

import pytest

from screenshots.scenes import SCENES

SIZES = {"80x24": (80, 24), "160x48": (160, 48)}
BOTH = ("genesys", "spend-menu", "specops", "specops-move")


@pytest.mark.parametrize(
    ("name", "size"),
    [
        *((name, size) for name in BOTH for size in SIZES),
        *((name, "80x24") for name in ("home", "replay", "library", "players", "raid", "spell", "chase")),
    ],
)
def test_snapshot(snap_compare, store, name, size):
    scene = SCENES[name]
    assert snap_compare(scene.app(store), terminal_size=SIZES[size], run_before=scene.play)
