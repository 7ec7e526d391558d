"""The README's moving picture: one turn of the real app, as an SVG whose frames take turns."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

from screenshots.scenes import Scene
from tracker.store import Store

# The keys that lead to each frame, and for how many seconds it stays.
_FRAMES = (((), 2), (("4", "a"), 3), (tuple("ssaaa"), 2), (("enter",), 3), (("x",), 2), (("enter",), 3), (("n",), 2))
_SCENE = Scene("open", "genesys-demo", size=(96, 26))


def without_fonts(svg: str) -> str:
    """The picture fetches no font: it uses one that the viewer has."""
    return re.sub(r"\s*@font-face \{[^}]*\}", "", svg)


def _in_turns(frames: list[str]) -> str:
    """With reduced motion, the first frame stays."""
    whole, begins, styles, groups = sum(seconds for _, seconds in _FRAMES), 0, [], []
    for number, (frame, (_, seconds)) in enumerate(zip(frames, _FRAMES, strict=True)):
        start, end = 100 * begins / whole, 100 * (begins + seconds) / whole
        shown = f"0% {{opacity: 0}} {start:.2f}% {{opacity: 1}} {end:.2f}%, 100% {{opacity: 0}}"
        styles.append(
            f"@keyframes f{number} {{{shown}}} #f{number} {{animation: f{number} {whole}s step-end infinite}}"
        )
        groups.append(f'<g id="f{number}" opacity="{int(not number)}">{frame}</g>')
        begins += seconds
    box = re.findall(r'viewBox="[^"]*"', frames[0])[0]
    style = f"<style>@media (prefers-reduced-motion: no-preference) {{{' '.join(styles)}}}</style>"
    return f'<svg xmlns="http://www.w3.org/2000/svg" {box}>{style}{"".join(groups)}</svg>\n'


async def moving_picture() -> str:
    frames = []
    with TemporaryDirectory() as folder:
        async with _SCENE.app(Store(Path(folder))).run_test(size=_SCENE.size) as pilot:
            for keys, _ in _FRAMES:
                await Scene("open", keys=keys).play(pilot)
                frames.append(without_fonts(pilot.app.export_screenshot(simplify=True)))
    return _in_turns(frames)
