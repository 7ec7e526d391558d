"""A replay to share: one HTML file with the TV's page, its fights, and nothing that it asks a network for."""

import html
import re
from base64 import b64encode
from collections.abc import Iterator, Sequence
from hashlib import sha256
from importlib.resources import files

import msgspec

from rules.core.game import Json
from tracker.fight.encounter import Encounter
from tracker.phones.tv import frame_of

# Each comes after those that it imports.
_SCRIPTS = ("taps", "dom", "faces", "board", "ranges", "camera", "stage", "replay")
_STYLES = ("tv", "board", "faces")
# The tones of the facts that the timeline marks, and as what.
_MARKED = {"round": "round", "critical": "critical", "fall": "fall", "death": "fall"}


def _change(old: object, new: object) -> object:
    """The new value in a list of one; or where both have the same parts, the changes of those that differ."""
    if isinstance(old, dict) and isinstance(new, dict) and list(old) == list(new):
        return {key: _change(old[key], value) for key, value in new.items() if old[key] != value}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return {str(at): _change(old[at], value) for at, value in enumerate(new) if old[at] != value}
    return [new]


def _moments_of(fight: Encounter) -> Iterator[tuple[Json, list[tuple[str, str]]]]:
    """From the end of its preparation: each frame, with what the timeline marks there."""
    was_at, last = fight.step, len(fight.path)
    for number in range(1, last + 1):
        if number == last or fight.state_at(number + 1).round:
            fight.seek(number)
            facts = [fact for fact in fight.step_at(number).facts if fact.tone() in _MARKED]
            yield frame_of(fight), [(_MARKED[fact.tone()], fact.words()) for fact in facts]
    fight.seek(None if was_at == last else was_at)


def _stored(fights: Sequence[Encounter]) -> str:
    steps, moments, before = list[object](), list[object](), None
    for fight in fights:
        for frame, marks in _moments_of(fight):
            if change := _change(before, frame):
                steps.append(change)
            moments += [(len(steps) - 1, *mark) for mark in marks]
            before = frame
    # No text of a user's can then close the element that this stands in.
    return msgspec.json.encode({"steps": steps, "moments": moments}).decode().replace("<", "\\u003c")


def _joined(names: Sequence[str], suffix: str) -> str:
    page = files("tracker.phones").joinpath("page")
    text = "\n".join(page.joinpath(f"{name}.{suffix}").read_text(encoding="utf-8") for name in names)
    return re.sub(r"(?m)^import .*\n|^export ", "", text)


def _hash(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"


def replay_page(title: str, fights: Sequence[Encounter]) -> str:
    """It holds all that these fights do, so for players they are projections."""
    script, style = _joined(_SCRIPTS, "js"), _joined(_STYLES, "css")
    policy = f"default-src 'none'; script-src {_hash(script)}; style-src {_hash(style)}; img-src data:"
    return (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        '<meta name="color-scheme" content="dark">\n<link rel="icon" href="data:,">\n'
        f"<title>{html.escape(title)}</title>\n<style>{style}</style>\n"
        "<body>\n<noscript>This replay needs JavaScript. Open it in a browser, and not in a preview.</noscript>\n"
        f'<script type="application/json" id="fight">{_stored(fights)}</script>\n'
        f'<script type="module">{script}</script>\n</html>\n'
    )
