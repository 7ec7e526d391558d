"""The commands that roll dice outside any fight."""

import click

from tracker.cli.options import Options, command, json_option


@command("roll")
@click.argument("pool", nargs=-1, required=True)
@json_option
def _roll(options: Options, pool: tuple[str, ...], as_json: bool) -> None:
    """Roll a pool (yygpp, 2 ability 1 setback) or plain dice (2d10+3)."""
    from tracker.views.pools import rolled

    options.answer(as_json, *rolled(" ".join(pool), options.seed))


@command("odds")
@click.argument("pool", nargs=-1, required=True)
@json_option
def _odds(options: Options, pool: tuple[str, ...], as_json: bool) -> None:
    """The exact chances of a pool."""
    from tracker.views.pools import chances

    options.answer(as_json, *chances(" ".join(pool)))
