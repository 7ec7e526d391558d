import asyncio
import os
import shutil
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from screenshots import first_evening, phone, turn, tv
from screenshots.scenes import SCENES, Scene
from tracker.store import Store


async def picture(scene: Scene) -> str:
    with TemporaryDirectory() as folder:
        async with scene.app(Store(Path(folder))).run_test(size=scene.size) as pilot:
            await scene.play(pilot)
            svg = pilot.app.export_screenshot(simplify=True)
    return turn.without_fonts(svg)


async def pictures_of_the_guide() -> dict[str, str]:
    found = {}
    with TemporaryDirectory() as folder, chdir(folder):
        shutil.copytree(first_evening.GUIDE.parent, "docs")
        async for step, app in first_evening.followed(Store(Path("data"))):
            while step.picture and app.fight and not (app.fight.controller.state.round or app.fight.chance.is_sure):
                await asyncio.sleep(0.2)
            if step.picture:
                await asyncio.sleep(0.2)
                found[step.picture] = turn.without_fonts(app.export_screenshot(simplify=True))
    return found


if __name__ == "__main__":
    os.environ.update(COLORTERM="truecolor", COLORFGBG="")
    os.environ.pop("NO_COLOR", None)
    for name, scene in SCENES.items():
        Path(__file__).with_name(f"{name}.svg").write_text(asyncio.run(picture(scene)), encoding="utf-8")
        print(name)
    for name, svg in asyncio.run(pictures_of_the_guide()).items():
        Path(__file__).with_name(f"{name}.svg").write_text(svg, encoding="utf-8")
    Path(__file__).with_name("phones.png").write_bytes(asyncio.run(phone.pictures()))
    Path(__file__).with_name("tv.png").write_bytes(asyncio.run(tv.picture()))
    Path(__file__).with_name("turn.svg").write_text(asyncio.run(turn.moving_picture()), encoding="utf-8")
