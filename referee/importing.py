"""`referee import`: another program's log becomes a game, by ordinary lines."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from referee.engine.game import Game
from referee.errors import Invalid
from referee.games import game_with_logs
from referee.interpreter.draft import Draft, Memory
from referee.interpreter.lines import perform
from referee.record import GameRecord
from referee.setup.players import LONGEST_NAME, MOST_WORDS, player_names
from referee.storage.files import SaveFile
from referee.storage.log import LogEntry
from referee.table import FileName, Table
from referee.verbs import TABLE_VERBS

LARGEST_LOG = 5 * 2**20


def import_log(
    text: str, save: FileName | Callable[[str, Sequence[str]], FileName] | None = None
) -> tuple[Table, list[str]]:
    """The game of a log, and remarks on it. `save` is its file, or makes a name from the game's id and the players.

    Raises Invalid for a log that can't be read, and Refused for one that breaks a rule. Nothing is written then.
    """
    game, notes = game_with_logs(), list[str]()
    transcript = game.transcribe(text, partial(_seated, game, notes))
    position = Table.new(game, transcript.players, options=transcript.options).position
    log: list[LogEntry] = []
    for line in transcript.lines:
        draft = Draft(position, (), (), Memory(), TABLE_VERBS)  # an empty log, so that no line copies the whole
        perform(draft, line)
        draft.close_entry()
        position = draft.position
        log += draft.log
    file = save(game.id, transcript.players) if callable(save) else save
    record = GameRecord(position, None if file is None else SaveFile(file))
    record.log, record.version, record.notices = tuple(log), len(log), []
    record.create_file()
    return Table(record), notes + transcript.notes


def _seated(game: Game[Any], notes: list[str], names: Sequence[str]) -> list[str]:
    """Other programs allow names that a line could not tell from its own words. Those are changed, with a note."""
    seated = [f"Seat {number}" for number, _ in enumerate(names, 1)]
    for seat, name in enumerate(names):
        plain = " ".join(re.sub(r"[\W_]+", " ", name).split()[:MOST_WORDS])[:LONGEST_NAME].strip()
        for candidate in (name, plain, f"Player {plain}"[:LONGEST_NAME]):
            with suppress(Invalid):
                seated = player_names(game, [*seated[:seat], candidate, *seated[seat + 1 :]])
                break
        if seated[seat] != name:
            notes.append(f'"{name}" is called {seated[seat]} here, as a line could not name that player.')
    return seated
