"""Write commands.md from the tables that the program itself uses: `uv run python docs/generate.py`."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import click

from tracker.cli import cli
from tracker.fight.language import usages
from tracker.games import GAMES, game_named
from tracker.ui.board import actions, replay
from tracker.ui.controller import Action
from tracker.ui.game_ui import game_ui_of
from tracker.ui.genesys.dice.roll_strip import DICE_KEYS
from tracker.ui.kit.lines import KEY_NAMES
from tracker.ui.pages.reference import EVERYWHERE

_INTRODUCTION = """# Commands and keys

<!-- Made by docs/generate.py. -->

## The command line

Every command takes `--saves DIR`, `--seed N` and `--ascii`. A saved fight is named by its name, by any unique beginning
of it, or by the path of its file. A refusal is one line on standard error, and exit code 1.
"""
_KEYS = """## Keys

To change a key, write the action's name under `[keys]` in `config.toml`, in the [data folder](saves.md). A choice in a
menu goes under `[menus]` by its label. Another action or choice that had the key gets the one that is given up. A dice
strip's keys are
fixed.

```toml config.toml
[keys]
next = "j"
undo = "ctrl+z"

[menus]
"move closer" = "t"
```
"""
_LANGUAGE = """## The script language

The same lines work in a script and after `:` in the app. One line is one step, but for `undo`, `redo` and `import`.

- Words are case-insensitive. A name may be quoted, or cut to any unique beginning.
  In a script, a `#` that begins the line or stands alone begins a comment.
- `=...` is what lay on the table; without it the dice are rolled.
  A result that the pool cannot show is taken with a warning.
- `by=WHO` on a check, an attack or a maneuver names who does it, if it is not their turn.
- `add` also takes `from=SOURCE`, and `hide=yes` or `hide=waiting`.
- Genesys pools are `yygbrpk`, `2y 1g 2p`, `2 ability`, Foundry's `PAABDCS` or Discord's `2eA 1eP`.
  Results are `=ssah`, `=2s1a` or `=-`;
  `t` brings its success with it, and `d` its failure.
- Genesys `+DICE`: `+b` adds, `-k` removes, `^g` and `^p` upgrade, `~g` and `~p` downgrade, `<p` lowers the difficulty
  before any upgrade, and `+a` is an automatic symbol. A second maneuver costs 2 strain, unless it ends in `pay=action`.
"""
_JSON = """## JSON

`run` and `show` print one object with `--json`; a combatant in `import` has the same keys. Keys may be added, and
none is ever taken away.

| Where | Keys |
|---|---|
| any fight | `name`, `ruleset`, `campaign`, `step`, `round`, `active`, `outcome`, `combatants`, `last_roll` |
| any combatant | `name`, `side`, `kind`, `state` (`up`, `out` or `dead`), `conditions`, `stock` |
| Genesys fight | `slots`, `slot`, `story_points`, `last_group`; in it by name, and in `last_roll`: \
`pool`, `success`, `advantage`, `triumph`, `despair` |
| Genesys combatant | `wounds`, `wound_threshold`, `strain`, `strain_threshold`, `soak`, `defense`, `members`, \
`silhouette`, `characteristics`, `skills`, `talents`, `weapons`, `crits`, `crits_owed`, `ranges`, \
`xp`, `obligation`, `duty`, `morality`, `conflict`, \
`features [{name, rank, kind, how, full}]`, `spells`, `motives`; and `aboard`, in a vehicle |
| Genesys vehicle | a combatant's keys, with hull as `wounds`, system strain as `strain` and armor as `soak`; and \
`speed`, `max_speed`, `handling`, `pilot`, `crew`, `compromised`, `zones` |
| Spec Ops fight | `map`, `smoke`, `reaction_owed`; in `last_roll`: `trait`, `dice`, `stars`, `moons`, `skulls` |
| Spec Ops combatant | `life`, `pp`, `at`, `ammo`, `might`, `agility`, `wisdom` |
| `import` | `imported`, `skipped` (each with `name` and `why`), `warnings`, `replaced`, `left_out` |
| `odds` | `pool`, `success`, `triumph`, `despair`, `successes`, `advantages`; chances are fractions of 1 |
| `forecast` | `caveats`, `plays`, `party_wins`, `interval`, `party_loses`, `stalemate`, `round_limit`, `rounds`, \
`pcs`, `what_if`; with `--target`, `target`, `target_reached` and `suggestions [{lines, party_wins, change}]` |
| `view.json` of `serve` | the fight's keys as players may see them, without `step`; and `banner`, `order`, \
`everyone`, `log`, `board` |
| `export --format json` | the fight's keys, and `summary`, `tallies`, `damage_by_round`, `rolls`, `log` |
"""


def _table(headings: str, rows: Iterable[Iterable[str]]) -> str:
    lines = ("| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |" for row in rows)
    return "\n".join([f"| {headings} |", "|---" * (headings.count("|") + 1) + "|", *lines, ""])


def _keys(rows: Iterable[tuple[str, str]]) -> str:
    return _table("Key | Does", ((f"`{KEY_NAMES.get(key, key)}`", text) for key, text in rows))


def _actions(found: Iterable[Action]) -> str:
    rows = ((f"`{KEY_NAMES.get(a.key, a.key)}`" if a.key else "none", a.name, a.help) for a in found)
    return _table("Key | Action | Does", rows)


def _words(found: dict[str, tuple[str, str]]) -> str:
    return _table("Line | Does", ((f"`{usage.replace(' · ', '`, `')}`", text) for usage, text in found.values()))


def _command(name: str, command: click.Command) -> tuple[str, str]:
    arguments = command.collect_usage_pieces(click.Context(command))[1:]
    flags = (flag for option in command.params if option.expose_value for flag in option.opts if flag.startswith("--"))
    return f"`{' '.join([name, *arguments, *(f'[{flag}]' for flag in flags)])}`", command.help or ""


def _parts() -> Iterator[str]:
    games = list(map(game_named, GAMES))
    yield from (
        _INTRODUCTION,
        _table("Command | Does", (_command(*item) for item in sorted(cli.commands.items()))),
        _KEYS,
    )
    yield from ("### In any fight\n", _actions(actions.SHARED), _keys(EVERYWHERE))
    for game in games:
        yield from (f"### In {game.title}\n", _actions(game_ui_of(game).actions))
    yield from ("### On a Genesys dice strip\n", _keys(DICE_KEYS), "### In a replay\n", _keys(replay.KEYS))
    yield from (_LANGUAGE, "### Both games\n", _words(usages(None)))
    for game in games:
        yield from (f"### {game.title}\n", _words(usages(game)))
    yield _JSON


def page() -> str:
    return "\n".join(_parts())


if __name__ == "__main__":
    Path(__file__).with_name("commands.md").write_text(page(), encoding="utf-8")
