"""Showing a secret on the terminal's second screen, which leaves nothing in the scrollback."""

import asyncio

from prompt_toolkit import Application
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import FormattedTextControl, Layout, Window

from referee import Reply
from referee.blocks import Line
from referee_cli.printable import printable
from referee_cli.screen import print_reply

SECONDS = 10


def peek(reply: Reply) -> None:
    """Until any key is pressed, or the time is up."""
    keys = KeyBindings()
    keys.add("<any>", eager=True)(lambda _: close())
    keys.add("enter")(lambda _: close())
    lines = [*reply.text.split("\n"), "", f"Any key clears this, and so do {SECONDS} seconds."]
    text = FormattedTextControl("\n".join(map(printable, lines)))
    screen: Application[None] = Application(Layout(Window(text, wrap_lines=True)), key_bindings=keys, full_screen=True)

    def close() -> None:
        if not screen.is_done:
            screen.exit()

    def start_the_clock() -> None:
        asyncio.get_running_loop().call_later(SECONDS, close)

    screen.run(pre_run=start_the_clock)
    outcome = "Shown and cleared." if reply.accepted else "That was turned down, and nothing changed."
    print_reply(Reply(blocks=[Line(outcome, "quiet")]))
