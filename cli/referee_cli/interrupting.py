"""Printing above the prompt while it waits, for other threads."""

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress

from prompt_toolkit.application import Application, run_in_terminal

from referee.blocks import Block


class Interruptions:
    """What comes while no prompt is waiting is kept for the next one."""

    def __init__(self, prompt: Application[str], show: Callable[[list[Block]], object]) -> None:
        self._prompt, self._show = prompt, show
        self._waiting: deque[Block] = deque()

    def add(self, blocks: Sequence[Block]) -> None:
        """With no blocks, only the status bar is drawn anew."""
        self._waiting.extend(blocks)
        self.deliver_soon()

    def deliver_soon(self) -> None:
        if loop := self._prompt.loop:
            with suppress(RuntimeError):  # that prompt has just ended
                loop.call_soon_threadsafe(self._deliver, context=self._prompt.context)

    def _deliver(self) -> None:
        if self._waiting and self._prompt.is_running:
            run_in_terminal(self._empty)
        self._prompt.invalidate()

    def _empty(self) -> None:
        if blocks := [self._waiting.popleft() for _ in range(len(self._waiting))]:
            self._show(blocks)
