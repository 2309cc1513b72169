"""The table prompt: history, completion, a check of the line as it is typed, and a status bar."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import filterfalse, takewhile

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.history import FileHistory
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.output import DummyOutput
from prompt_toolkit.utils import is_dumb_terminal

from referee import Reply, Table
from referee.blocks import Block, Line
from referee.home import data_folder
from referee_cli import recent_games
from referee_cli.dumb import Row
from referee_cli.interrupting import Interruptions
from referee_cli.peeking import peek
from referee_cli.phones import Phones, read_command
from referee_cli.printable import fitted, printable
from referee_cli.screen import print_reply
from referee_cli.sitting import answer, is_skipped, shielded

MENU_LINES = 5
LEAVING = ("quit", "exit")
MASKED = "This line holds a secret, so it is masked. Ctrl-T shows it."
KEYS = "Say or ask anything. Try `help` or `phones`. Tab completes, Ctrl-D leaves."
MARKS = {"ok": "ok: ", "asks": "ok: ", "refused": "no: ", "invalid": "... "}


class _TableCompleter(Completer):
    def __init__(self, table: Table) -> None:
        self.table = table

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        with shielded():
            found = self.table.host.completions(document.text_before_cursor)
            yield from (Completion(word, -found.length, display_meta=meaning) for word, meaning in found.words.items())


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


class TablePrompt:
    """The prompt erases each line when it is entered, and prints it again only if it holds no secret."""

    def __init__(self, table: Table, as_json: bool = False, phones: Phones | None = None) -> None:
        self.table, self.as_json = table, as_json
        self.hidden = False
        self._recognised = False  # the line in hand has been found to hold a secret
        self._again = ""  # the line to bring back for editing
        self.history = _DiscreetHistory(data_folder() / f"history-{table.game}")
        self._typed: dict[str, str] = {}  # by its wording in the log, to bring back after `undo`
        self._verdict = lru_cache(maxsize=8)(self._check)
        self._row = Row() if is_dumb_terminal() else None  # prompt-toolkit would neither mask nor erase there
        keys = KeyBindings()
        keys.add("c-t")(lambda _: setattr(self, "hidden", not self.hidden))
        keys.add("c-c")(lambda event: event.current_buffer.reset())
        keys.add("c-d")(lambda event: event.app.exit(exception=EOFError))
        self.session: PromptSession[str] = PromptSession(
            self._message,
            history=self.history,
            completer=_TableCompleter(table),
            complete_while_typing=False,
            reserve_space_for_menu=MENU_LINES,
            bottom_toolbar=None if self._row else self._toolbar,
            is_password=Condition(lambda: self.hidden),
            key_bindings=keys,
            erase_when_done=True,
            output=DummyOutput() if self._row else None,
        )
        self.session.app.before_render += lambda _: self._mask_a_secret()
        self.session.app.after_render += lambda _: self._draw_row()
        self._news = Interruptions(self.session.app, self._print_news)
        self.phones = phones or Phones(table)
        self.phones.tell_host = self._news.add

    def _print_news(self, blocks: list[Block]) -> None:
        """What the phones have played may have opened or closed a secret question."""
        if self._row:
            self._row.show("")
        if not self.as_json:
            print_reply(Reply(blocks=blocks))
        if not self.session.default_buffer.text:
            self.hidden = self.table.host.is_asked_a_secret
        self._verdict.cache_clear()

    def _mask_a_secret(self) -> None:
        """Before the key that gives it away is drawn. It happens once a line, so that Ctrl-T can show it again."""
        typed = self.session.default_buffer.text
        if self._recognised and not typed:
            self.hidden, self._recognised = self.table.host.is_asked_a_secret, False
        elif typed.strip() and not (self.hidden or self._recognised or read_command(typed)) and self._verdict(typed)[1]:
            self.hidden = self._recognised = True

    def _message(self) -> str:
        return printable(f"{self.table.active}{' (hidden)' if self.hidden else ''}> ")

    def _draw_row(self) -> None:
        if self._row:
            typed = self.session.default_buffer.text
            self._row.show(self._message() + ("*" * len(typed) if self.hidden else typed))

    def run(self) -> None:
        for line in takewhile(lambda line: line.strip().lower() not in LEAVING, self._lines()):
            try:
                self._again = self._answer(line)
            except KeyboardInterrupt:  # during a long sum
                print_reply(Reply(blocks=[Line("Stopped. `log` says what stands.", "quiet")]), self.as_json)
        self.phones.stop()
        recent_games.keep_last_answer(self.table)
        parting = self.table.host.parting()
        saved = Reply(blocks=[Line("The game is saved. `referee` goes on with it.", "quiet")])
        print_reply(parting if parting.blocks else saved, self.as_json)

    def _lines(self) -> Iterator[str]:
        """Until Ctrl-D. A line brought back is selected, so that typing replaces it."""
        while True:
            self.hidden, self._recognised = self.table.host.is_asked_a_secret, False
            self._verdict.cache_clear()
            again, self._again = self._again, ""
            try:
                typed = self.session.prompt(default="" if self._row else again, pre_run=self._begin)
            except (EOFError, KeyboardInterrupt):
                return
            finally:
                if self._row:
                    self._row.show("")
            yield from filterfalse(is_skipped, typed.splitlines())  # a paste may hold several

    def _begin(self) -> None:
        self._select_all()
        self._news.deliver_soon()

    def _select_all(self) -> None:
        buffer = self.session.default_buffer
        if buffer.text:
            buffer.cursor_position = 0
            buffer.start_selection()
            buffer.cursor_position = len(buffer.text)
            if buffer.selection_state:
                buffer.selection_state.enter_shift_mode()

    def _answer(self, line: str) -> str:
        """Returns the line to bring back for editing: one that was turned down or undone."""
        asked, reply = self.table.active, self.phones.answer(line)
        with self.table.held():  # so that a phone's line is never taken for this one
            logged = self.table.log
            reply = reply or answer(self.table, line)
            now_logged = self.table.log
        secret = reply.secret or (self.hidden and not read_command(line))
        if not self.as_json:
            print(printable(f"{asked}> {'(wiped, as it holds a secret)' if secret else line}"))
        if not secret:
            self.history.keep(line)
        if not self.as_json and (reply.fleeting or (secret and not reply.accepted)):
            peek(reply)
        else:
            print_reply(reply, self.as_json)
        if len(now_logged) < len(logged):
            return self._typed.get(logged[len(now_logged)], "")
        if len(now_logged) > len(logged):
            self._typed.setdefault(now_logged[-1], "" if secret else line)
        return "" if reply.accepted or secret else line

    def _toolbar(self) -> str:
        typed = self.session.default_buffer.text
        width = self.session.output.get_size().columns - 2
        is_checked = typed.strip() and not self.hidden and not read_command(typed)
        tip = MASKED if self.hidden and self._recognised else self.phones.status or KEYS
        rows = [self._verdict(typed)[0] if is_checked else tip, self.table.status(width)]
        return "\n".join(f" {fitted(row, width)}" for row in rows)

    def _check(self, typed: str) -> tuple[str, bool]:
        """What the bar says of the line, and whether it surely holds a secret."""
        with shielded():
            reply = self.table.host.preview(typed)
            is_secret = (reply.secret and reply.status != "invalid") or self.table.host.holds_a_secret(typed)
            if reply.secret or is_secret:
                return f"This line {'holds' if is_secret else 'may hold'} a secret. Ctrl-T hides it.", is_secret
            return MARKS[reply.status] + reply.text if reply.text else "", False
        return "", False


def sit_down(table: Table, as_json: bool = False) -> None:
    print_reply(table.opening(), as_json)
    TablePrompt(table, as_json).run()
