"""The table prompt: history, completion and a status bar."""

from collections.abc import Iterator
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory

from referee import Reply, Table
from referee.storage.home import data_folder
from referee.views import Line
from referee_cli import home
from referee_cli.screen import print_reply, printable
from referee_cli.sitting import answer, is_skipped

MENU_LINES = 4
LEAVING = ("quit", "exit")


class _TableCompleter(Completer):
    def __init__(self, table: Table) -> None:
        self.table = table

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        length, words = self.table.complete(document.text_before_cursor)
        return (Completion(word, -length) for word in words)


class _DiscreetHistory(FileHistory):
    """Takes a line only by `keep`, once its reply has said that it holds no secret."""

    def append_string(self, string: str) -> None:
        pass

    def keep(self, line: str) -> None:
        with suppress(OSError):
            super().append_string(line)

    def load_history_strings(self) -> Iterator[str]:
        with suppress(OSError):
            yield from super().load_history_strings()


def sit_down(table: Table, as_json: bool = False) -> None:
    history = _DiscreetHistory(data_folder() / f"history-{table.game}")
    session: PromptSession[str] = PromptSession(
        lambda: printable(f"{table.position.active}> "),
        history=history,
        completer=_TableCompleter(table),
        complete_while_typing=False,
        reserve_space_for_menu=MENU_LINES,
        bottom_toolbar=lambda: printable(f" {table.status()}"),
    )
    opening = table.opening()
    opening.blocks.insert(1, Line("`help` lists the verbs, Tab completes, Ctrl-D leaves.", "quiet"))
    print_reply(opening, as_json)
    for typed in _typed(session):
        for line in (line for line in typed.splitlines() if not is_skipped(line)):
            reply = answer(table, line)
            if not reply.secret:
                history.keep(line)
            print_reply(reply, as_json)
    home.keep_last_answer(table)
    print_reply(Reply(blocks=[Line("The game is saved. `referee` goes on with it.", "quiet")]), as_json)


def _typed(session: PromptSession[str]) -> Iterator[str]:
    """What is entered until the player leaves. A paste may hold several lines. Ctrl-C only clears the line."""
    while True:
        try:
            typed = session.prompt()
        except KeyboardInterrupt:
            continue
        except EOFError:
            return
        if typed.strip().lower() in LEAVING:
            return
        yield typed
