"""The commands that run, show and keep fights with no screen."""

import sys

import click

from rules.core import limits
from rules.core.names import listed
from rules.core.refusal import Refusal
from tracker.cli.options import Options, command, json_option, name_argument, players_option, saved_fight
from tracker.data_folder import StoreLookup
from tracker.fight.encounter import Encounter
from tracker.fight.script import run_script
from tracker.files import decoded, located, read_text
from tracker.store import Store
from tracker.trial import Trial
from tracker.views import plain_text
from tracker.views.players import projection

_REPLAY = "replay"


@command("run")
@click.argument("file", type=click.Path(allow_dash=True))
@click.option("--save", is_flag=True, help="Keep the fights, and what they change in the party and the library.")
@json_option
def _run(options: Options, file: str, save: bool, as_json: bool) -> None:
    """Run a script with no UI; - reads standard input."""
    store, path = options.store, None if file == "-" else located(file)
    text = read_text(path) if path else decoded(sys.stdin.buffer.read(limits.FILE_BYTES + 1), "The input")[0]
    trial = Trial(store, path.parent if path else None)
    encounters, remarks = run_script(text, trial, options.seed)
    if save:
        remarks += trial.save()
    for remark in remarks:
        options.say(remark, err=True)
    last = encounters[-1]
    options.answer(as_json, last.report(), "" if as_json else f"{plain_text.log(last)}\n\n{plain_text.standing(last)}")


@command("show")
@name_argument
@click.option("--at", type=int, metavar="STEP", help="As it was after this step.")
@json_option
def _show(options: Options, name: str, at: int | None, as_json: bool) -> None:
    """A saved fight's state."""
    encounter = saved_fight(options, name)
    encounter.seek(at)
    options.answer(as_json, encounter.report(), plain_text.standing(encounter))


@command("list")
@json_option
def _list(options: Options, as_json: bool) -> None:
    """All saved fights, last played first."""
    fights = options.store.fights.list()
    options.answer(as_json, list(map(plain_text.listing_json, fights)), plain_text.listings(fights))


@command("recover")
@name_argument
def _recover(options: Options, name: str) -> None:
    """Set a damaged save aside, and bring back its last good copy."""
    fights = options.store.fights
    options.say(fights.recover(fights.find(name))[1])


def _replay(title: str, fights: list[Encounter]) -> str:
    from tracker.phones.replays import replay_page

    return replay_page(title, fights)


def _session_recap(store: Store, encounter: Encounter, form: str, players: bool) -> str:
    from tracker.views.recap import SESSION_FORMATS, session_title

    party = store.parties.of(encounter.game, encounter.state.campaign)
    carried = party.fights.get(encounter.id)
    if not (carried and carried.session):
        raise Refusal(f"{encounter.name} did not end in any session.")
    if form not in (*SESSION_FORMATS, _REPLAY):
        raise Refusal(f"A session's recap is {listed([*SESSION_FORMATS, _REPLAY])}.")
    fights = [projection(fight) if players else fight for fight in store.fights_of(party, carried.session)]
    title, notes = session_title(party.campaign, carried.session), party.sessions[carried.session - 1].notes
    return _replay(title, fights) if form == _REPLAY else SESSION_FORMATS[form](title, fights, notes)


@command("export")
@name_argument
@click.option(
    "--format", "form", type=click.Choice(["md", "html", _REPLAY, "csv", "json"], case_sensitive=False), default="md"
)
@players_option
@click.option("--gm", is_flag=True, help="With your notes and all that is hidden. CSV and JSON have them anyway.")
@click.option("--session", is_flag=True, help="The whole session in which the fight ended.")
def _export(options: Options, name: str, form: str, players: bool, gm: bool, session: bool) -> None:
    """A recap of a fight, on standard output. Markdown, HTML and a replay are for handing to the players."""
    from tracker.views.recap import FORMATS, HANDED_OUT

    if players and gm:
        raise Refusal("Give --players or --gm, and not both.")
    players = players or (form in (*HANDED_OUT, _REPLAY) and not gm)
    if session:
        text = _session_recap(options.store, saved_fight(options, name), form, players)
    else:
        fight = saved_fight(options, name, players)
        text = _replay(fight.name, [fight]) if form == _REPLAY else FORMATS[form](fight)
    sys.stdout.buffer.write(text.encode())


def _progress(text: str) -> None:
    if sys.stderr.isatty():
        click.echo(f"\r\x1b[K{text}", err=True, nl=False)


@command("forecast")
@name_argument
@click.option("--plays", type=click.IntRange(1, 100_000), default=2000, show_default=True, help="How often to play.")
@click.option("--workers", type=click.IntRange(1, 256), help="Processes to use; all cores if left out.")
@click.option(
    "--target", type=click.FloatRange(1, 99), metavar="PERCENT", help="Find line-ups with this chance to win."
)
@click.option("--thresholds", is_flag=True, help="With --target, let it change wound thresholds, hull and Life too.")
@json_option
def _forecast(
    options: Options, name: str, plays: int, workers: int | None, target: float | None, thresholds: bool, as_json: bool
) -> None:
    """How a fight is likely to go."""
    from tracker.forecast.forecasts import growing
    from tracker.forecast.tuning import Goal, Tuner
    from tracker.forecast.workers import Workers

    encounter, seed = saved_fight(options, name), options.seed or 0
    with Workers(encounter.game, workers) as started:
        for found in growing(started, encounter.state, plays, seed):
            _progress(f"{found.progress:.0%} played; the party wins {found.party_wins:.0%}")
        report, lines = found.report(), found.lines()
        if target:
            tuner = Tuner(started, options.store.library, StoreLookup(options.store, encounter.game), plays, seed)
            for tuning in tuner.tune(encounter.state, found, Goal(target / 100, thresholds)):
                _progress(f"{tuning.progress:.0%} of the search for {target:g}%")
            report, lines = report | tuning.report(), [*lines, "", *tuning.lines()]
    _progress("")
    options.answer(as_json, report, "\n".join([*lines, *found.caveat_lines()]))
