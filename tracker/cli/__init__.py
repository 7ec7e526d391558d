"""The `roundkeeper` command. Textual is imported only by the commands that open the app."""

import codecs
import gc
import io
import os
import sys

import click

from rules.core.names import one_line
from rules.core.refusal import Refusal
from tracker.cli import app, dice, fights, library
from tracker.cli.options import Options, cli, command
from tracker.glyphs import locale_is_utf8, stand_in_for

__all__ = ["cli", "main"]

# Each of these adds its commands as it is imported.
SUBJECTS = (app, fights, library, dice)


@command("completion")
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
def _completion(options: Options, shell: str) -> None:
    """Shell completion: eval "$(roundkeeper completion bash)"."""
    from click.shell_completion import shell_complete

    shell_complete(cli, {}, "roundkeeper", "_ROUNDKEEPER_COMPLETE", f"{shell}_source")


def _forgive_the_encoding() -> None:
    """Windows writes a pipe in its own code page. A letter that it lacks gets a stand-in, and stops nothing."""
    codecs.register_error("stand-in", stand_in_for)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="stand-in")


def _run(arguments: list[str] | None, options: Options) -> None:
    try:
        cli.main(arguments, "roundkeeper", obj=options, standalone_mode=False)
    finally:
        for notice in options.store.take_notices():
            options.say(notice, err=True)


def main(arguments: list[str] | None = None) -> None:
    # Fights are frozen values with no cycles. At Python's own rate, collections would slow the start and the keys.
    gc.set_threshold(20_000, 20, 100)
    options = Options(ascii=not locale_is_utf8())
    _forgive_the_encoding()
    try:
        _run(arguments, options)
        sys.stdout.flush()
    except click.ClickException as error:
        options.say(one_line(error.format_message()) + " See `roundkeeper --help`.", err=True)
        sys.exit(error.exit_code)
    except click.Abort:
        sys.exit(130)
    except Refusal as refusal:
        options.say(one_line(refusal.why), err=True)
        sys.exit(1)
    except BrokenPipeError:
        # The reader has had enough, as `head` does. Python would complain again as it flushes on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except OSError as error:
        options.say(f"Cannot {f'use {error.filename}' if error.filename else 'write'}: {error.strerror}.", err=True)
        sys.exit(1)
