import asyncio
import os
from pathlib import Path
from tempfile import TemporaryDirectory

from screenshots import phone, turn, tv
from screenshots.scenes import SCENES, Scene
from tracker.store import Store


async def picture(scene: Scene) -> str:
    with TemporaryDirectory() as folder:
        async with scene.app(Store(Path(folder))).run_test(size=scene.size) as pilot:
            await scene.play(pilot)
            svg = pilot.app.export_screenshot(simplify=True)
    return turn.without_fonts(svg)


if __name__ == "__main__":
    os.environ.update(COLORTERM="truecolor", COLORFGBG="")
    os.environ.pop("NO_COLOR", None)
    for name, scene in SCENES.items():
        Path(__file__).with_name(f"{name}.svg").write_text(asyncio.run(picture(scene)), encoding="utf-8")
        print(name)
    Path(__file__).with_name("phones.png").write_bytes(asyncio.run(phone.pictures()))
    Path(__file__).with_name("tv.png").write_bytes(asyncio.run(tv.picture()))
    Path(__file__).with_name("turn.svg").write_text(asyncio.run(turn.moving_picture()), encoding="utf-8")
