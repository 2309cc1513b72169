"""Showing a secret so that it leaves nothing in the scrollback: on the terminal's second screen, if it has one."""

import asyncio

from prompt_toolkit import Application
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import FormattedTextControl, Layout, Window
from prompt_toolkit.output import DummyOutput, Output
from prompt_toolkit.utils import is_dumb_terminal

from referee import Reply
from referee.blocks import Line
from referee.render.text import layout
from referee_cli.dumb import Row
from referee_cli.printable import printable
from referee_cli.screen import print_reply

SECONDS = 10
ONLY_CLEARING = (Keys.Enter, Keys.ControlJ, Keys.Escape, Keys.ControlC, " ")
NEXT_ROW = " [Enter]"


def peek(reply: Reply) -> None:
    """Until any key is pressed, or the time is up."""
    if is_dumb_terminal():
        _row_by_row(reply)
    else:
        how = f"Any key clears this, and so do {SECONDS} seconds. A letter begins your next line."
        _wait("\n".join(map(printable, [*(line.text for line in layout(reply.blocks)), "", how])))
    outcome = "Shown and cleared." if reply.accepted else "That was turned down, and nothing changed."
    print_reply(Reply(blocks=[Line(outcome, "quiet")]))


def _row_by_row(reply: Reply) -> None:
    row = Row()
    for line in layout(reply.blocks, row.width - len(NEXT_ROW)):
        row.show(line.text + NEXT_ROW)
        if not _wait("", DummyOutput()):
            break
    row.show("")


def _wait(text: str, output: Output | None = None) -> bool:
    """Returns whether the key only clears the text. Any other is left for the prompt to read."""
    keys = KeyBindings()
    window = Window(FormattedTextControl(text), wrap_lines=True)
    screen: Application[bool] = Application(Layout(window), key_bindings=keys, full_screen=True, output=output)

    def close(only_cleared: bool) -> None:
        if not screen.is_done:
            screen.exit(result=only_cleared)

    def pressed(event: KeyPressEvent) -> None:
        (press,) = event.key_sequence
        close(press.key in ONLY_CLEARING)
        if press.key not in ONLY_CLEARING:
            event.key_processor.feed(press, first=True)

    def start_the_clock() -> None:
        asyncio.get_running_loop().call_later(SECONDS, close, False)

    keys.add(Keys.Any, eager=True)(pressed)
    return screen.run(pre_run=start_the_clock)
