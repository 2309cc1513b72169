"""The `referee` command. Each subcommand imports only what it uses, because start-up is most of its time."""

import gc
import os
import sys
from copy import copy
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

from referee import Invalid, RefereeError, Reply, __version__
from referee.chance.progress import watching
from referee.games import find_game, find_id, game_ids
from referee_cli.screen import EXIT_STATUS, ProgressBar, is_closed_pipe, print_reply, stop_printing

if TYPE_CHECKING:
    from referee.engine.sums import Family

app = typer.Typer(rich_markup_mode=None, context_settings={"help_option_names": ["-h", "--help"]})
OBJECTS_PER_COLLECTION = 100_000  # more than start-up makes, so that it never stops to look for garbage
FREE_TEXT = {"ignore_unknown_options": True}  # so that `set bob.authority -4` needs no quotes

GameId = Annotated[
    str, typer.Argument(metavar="GAME", help="An id from `referee games`, or a part of one.", autocompletion=game_ids)
]
Save = Annotated[Path | None, typer.Option("--save", metavar="FILE", help="The game's file; by default the last game.")]
Json = Annotated[bool, typer.Option("--json", help="Print each reply as one JSON object.")]
Seed = Annotated[int | None, typer.Option(metavar="N", help="Makes the referee's dice repeatable.")]


def finish(reply: Reply, as_json: bool) -> NoReturn:
    print_reply(reply, as_json)
    raise typer.Exit(EXIT_STATUS[reply.status])


@app.callback(invoke_without_command=True)
def alone(
    context: typer.Context, version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False
) -> None:
    """An unofficial referee for board games. Alone, it resumes the last game or starts one."""
    if version:
        print(f"referee {__version__}")
        raise typer.Exit
    if context.invoked_subcommand:
        return
    if not _on_a_terminal():
        print(context.get_help())
        return
    from referee_cli.prompt import sit_down
    from referee_cli.welcome import welcome

    sit_down(welcome())


def _on_a_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


@app.command()
def games(as_json: Json = False) -> None:
    """List the games, with their player counts and options."""
    from referee.setup.games import list_games

    finish(list_games(), as_json)


@app.command()
def new(
    game: Annotated[
        str, typer.Argument(metavar="GAME", help="Without it, you are asked.", autocompletion=game_ids)
    ] = "",
    players: Annotated[list[str] | None, typer.Argument(metavar="PLAYER...", help="In turn order.")] = None,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="By default, in your data folder.")] = None,
    seed: Seed = None,
    option: Annotated[list[str] | None, typer.Option("--option", "-o", metavar="KEY=VALUE", help="An option.")] = None,
    as_json: Json = False,
) -> None:
    """Start a game. The first player named begins."""
    from referee.blocks import Drawing, Line
    from referee_cli.games import start

    if not game:
        if as_json or not _on_a_terminal():
            raise Invalid("Name the game and its players: `referee new GAME PLAYER...`. `referee games` lists them.")
        from referee_cli.prompt import sit_down
        from referee_cli.welcome import walk_through

        sit_down(walk_through(save, seed, option or []))
        return
    table = start(game, players or [], save, seed, option or [])
    reply = table.opening()
    reply.blocks += [Drawing([f"Saved as {table.path}"]), Line("`referee play` opens the table.", "tip")]
    reply.value = {"game": table.game, "players": table.players, "save": str(table.path)}
    finish(reply, as_json)


@app.command()
def play(save: Save = None, as_json: Json = False) -> None:
    """Open the table prompt, or read lines from a pipe."""
    from referee_cli import recent_games

    table = recent_games.open_table(save)
    recent_games.mark_recent(table)
    if sys.stdin.isatty():
        from referee_cli.prompt import sit_down

        sit_down(table, as_json)
    else:
        from referee_cli.sitting import read_pipe

        raise typer.Exit(read_pipe(table, as_json))


@app.command()
def serve(
    save: Save = None,
    host: Annotated[str | None, typer.Option(metavar="ADDRESS", help="By default, all of this machine's.")] = None,
    port: Annotated[int | None, typer.Option(metavar="N", min=0, max=65535, help="0 takes a free one.")] = None,
    name: Annotated[str, typer.Option("--name", metavar="NAME", help="A host name for the addresses.")] = "",
    as_json: Json = False,
) -> None:
    """Seat the players on their phones, and give the table a screen."""
    from referee_cli import recent_games
    from referee_cli.phones import Phones, serve_unattended

    table = recent_games.open_table(save)
    recent_games.mark_recent(table)
    phones = Phones(table)
    invitation = phones.start(host, port, name)
    if as_json or not _on_a_terminal():
        serve_unattended(phones, invitation, as_json)
        return
    from referee_cli.prompt import TablePrompt

    print_reply(invitation)
    TablePrompt(table, phones=phones).run()


@app.command(context_settings=FREE_TEXT)
def do(line: Annotated[list[str], typer.Argument(metavar="LINE...")], save: Save = None, as_json: Json = False) -> None:
    """Play one line, as at the prompt."""
    from referee_cli import recent_games
    from referee_cli.sitting import answer

    if " ".join(line).lower().split() == ["phones"]:
        raise Invalid("The phones need a program that stays: `referee serve`, or `phones` at the prompt.")
    table = recent_games.open_table(save)
    version = table.version
    reply = answer(table, " ".join(line))
    if table.version != version or reply.status == "refused":  # a move, and not just a look at an old game
        recent_games.mark_recent(table)
    recent_games.keep_last_answer(table)
    finish(reply, as_json)


@app.command("import")
def import_(
    log: Annotated[str, typer.Argument(metavar="LOG", help="A text file, or - for standard input.")] = "-",
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="By default, in your data folder.")] = None,
    as_json: Json = False,
) -> None:
    """Make a saved game from a log of the Star Realms app."""
    from referee_cli.importing import import_game

    finish(import_game(log, save), as_json)


@app.command()
def saves(as_json: Json = False) -> None:
    """List the saved games, newest first."""
    from referee_cli.games import list_saves

    finish(list_saves(), as_json)


@app.command(context_settings=FREE_TEXT)
def rule(
    game: GameId,
    question: Annotated[list[str] | None, typer.Argument(metavar="[QUESTION]...")] = None,
    as_json: Json = False,
) -> None:
    """Look up a rule or a card. Without a question, show the contents."""
    from referee.rules.questions import look_up

    finish(look_up(find_id(game), " ".join(question or [])), as_json)


def _calculate(game: str, family: "Family", words: list[str], seed: int | None = None) -> Reply:
    from referee.calculating import calculate

    return calculate(find_game(game), family, words, seed=seed)


@app.command()
def calc(
    game: GameId,
    words: Annotated[list[str] | None, typer.Argument(metavar="[NAME [KEY=VALUE]...]")] = None,
    as_json: Json = False,
) -> None:
    """Do one of a game's sums, with its working. Without a name, list them."""
    finish(_calculate(game, "calc", words or []), as_json)


@app.command()
def battle(
    game: GameId,
    words: Annotated[list[str] | None, typer.Argument(metavar="[MODE ATTACKERS DEFENDERS [KEY=VALUE]...]")] = None,
    dice: Annotated[str | None, typer.Option(metavar='"6 2 5"', help="Real dice, in the order rolled.")] = None,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """Fight one battle, roll by roll. Without a mode, list them."""
    rolled = [f"dice={dice}"] if words and dice is not None else []
    finish(_calculate(game, "battle", [*(words or []), *rolled], seed), as_json)


@app.command()
def odds(
    game: GameId,
    words: Annotated[list[str] | None, typer.Argument(metavar="[MODE [ATTACKERS DEFENDERS] [KEY=VALUE]...]")] = None,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """Give the chances of a draw, roll or battle. Without a mode, list them."""
    finish(_calculate(game, "odds", words or [], seed), as_json)


@app.command()
def report(
    output: Annotated[Path, typer.Option(metavar="FILE.html", help="The page to write.")],
    save: Save = None,
    as_json: Json = False,
) -> None:
    """Write the game so far as one self-contained web page."""
    from referee_cli import recent_games
    from referee_cli.games import write_report

    finish(write_report(recent_games.open_table(save), output), as_json)


@app.command()
def model(as_json: Json = False) -> None:
    """Download the optional model that helps `rule` with unusual wording."""
    from referee.blocks import Line
    from referee.rules.rulebooks import learn_meanings

    for step in learn_meanings():
        print(f"{step}...", file=sys.stderr)
    finish(Reply(blocks=[Line("Look-ups now go by meaning too, offline. Run this again after an upgrade.")]), as_json)


def main() -> NoReturn:
    gc.set_threshold(OBJECTS_PER_COLLECTION)
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # closed by the caller
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115 (it stays open to the end)
    try:
        status = run(sys.argv[1:])
        sys.stdout.flush()
        sys.stderr.flush()
    except OSError as error:  # a save's own troubles never come this far
        stop_printing()
        if is_closed_pipe(error):
            sys.exit(0)
        print(f"The referee stopped: {error}. Every accepted line is saved; `log` lists them.", file=sys.stderr)
        sys.exit(EXIT_STATUS["invalid"])
    os._exit(status)  # all is written, so Python is spared taking its modules apart


def run(arguments: list[str]) -> int:
    """Carries out a command line, and returns its exit status."""
    try:
        with watching(ProgressBar()):
            return int(_narrowed(arguments)(arguments, prog_name="referee", standalone_mode=False) or 0)
    except SystemExit as leaving:
        if not is_closed_pipe(leaving.__context__):  # for which Typer exits 1, as in `referee --help | head`
            raise
        return 0
    except typer.Abort:
        return 130
    except typer.TyperException as misuse:
        reply = Reply.turning_down(Invalid(f"{misuse.format_message()} See `referee --help`."))
    except RefereeError as error:
        reply = Reply.turning_down(error)
    print_reply(reply, "--json" in arguments)
    return EXIT_STATUS[reply.status]


def _narrowed(arguments: list[str]) -> typer.Typer:
    """The program with only the command that is named, since Typer builds a parser for every one that it has."""
    named = [it for it in app.registered_commands if it.callback and [it.name or it.callback.__name__] == arguments[:1]]
    narrowed = copy(app)
    narrowed.registered_commands = named or app.registered_commands
    return narrowed
